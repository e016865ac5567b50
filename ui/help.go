package ui

import (
	"strings"

	"diorama/internal/widgets"
)

func (s *shell) helpCommands() []command {
	return []command{
		{menu: "View", section: 9, title: "Light theme", icon: "sun", checked: func() bool { return s.prefs.on(lightTheme) }, run: func() {
			s.prefs.flip(lightTheme)
			s.applyTheme()
		}},
		{menu: "Help", title: "Keys", icon: "input", keys: "F1", run: s.showKeys},
	}
}

// gestures are the keys and clicks that are no command.
var gestures = [][2]string{
	{"Zoom about the pointer", "Wheel"},
	{"Pan", "Middle drag, Space+drag"},
	{"Select many", "Shift+click, drag a box"},
	{"Select a part of an instance", "Click it again"},
	{"Nudge by 1, by 10", "Arrows, Shift+arrows"},
	{"Keep a move to one axis", "Shift while dragging"},
	{"Snap, or don't", "Ctrl while dragging"},
	{"Cancel a drag", "Escape"},
	{"Select a Thing in play", "Ctrl+click"},
}

// showKeys lists every shortcut.
func (s *shell) showKeys() {
	var lines []widgets.Line
	for _, menu := range menuNames {
		header := []widgets.Line{{Text: menu, Header: true}}
		for _, c := range s.commands() {
			if c.menu == menu && c.keys != "" {
				keys := strings.TrimSuffix(c.keys+", "+c.otherKeys, ", ")
				lines = append(append(lines, header...), widgets.Line{Text: c.title, Icon: c.icon, Aside: widgets.KeyText(keys)})
				header = nil
			}
		}
	}
	mouse := []widgets.Line{{Text: "In the scene", Header: true}}
	for _, g := range gestures {
		mouse = append(mouse, widgets.Line{Text: g[0], Icon: "cursor", Aside: widgets.KeyText(g[1])})
	}
	lines = append(mouse, lines...)
	columns, half := widgets.Row(12), (len(lines)+1)/2
	for _, part := range [][]widgets.Line{lines[:half], lines[half:]} {
		list := widgets.NewRows(func() int { return len(part) }, func(i int) widgets.Line { return part[i] })
		list.RowHeight = 21
		columns.Add(widgets.Sized(380, float32(half)*list.RowHeight, list))
	}
	widgets.ShowDialog(s.canvas, "Keys", columns, widgets.Choice{Label: "Close", Look: widgets.Primary})
}
