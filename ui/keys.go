package ui

import (
	"strings"

	"diorama/ui/kit/theme"
	"diorama/ui/kit/widgets"
)

// gestures are the keys and clicks that no menu lists, each group under its title.
var gestures = map[string][][2]string{
	"In the scene": {
		{"Zoom about the pointer", "Wheel"},
		{"Pan", "Middle drag, Space+drag"},
		{"Select many", "Shift+click, drag a box"},
		{"Select a part of an instance", "Click it again"},
		{"Nudge by 1, by 10", "Arrows, Shift+arrows"},
		{"Resize", "Drag a corner"},
		{"Keep to one axis, or in proportion", "Shift while dragging"},
		{"Snap, or don't", "Ctrl while dragging"},
		{"Cancel a drag", "Escape"},
		{"Select a Thing in play", "Ctrl+click"},
		{"Tiles: brush, rectangle, fill, erase, pick", "B, U, G, X, I"},
	},
	"In a flow": {
		{"Add a node", "Tab, right-click"},
		{"Cut a wire", "Alt+click"},
		{"Tidy, fit", "T, F"},
		{"Breakpoint", "F9"},
	},
}

// showKeys lists every shortcut.
func (s *shell) showKeys() {
	row := widgets.Row(12)
	for _, groups := range [][]string{{"In the scene", "In a flow", "File"}, {"Edit", "View"}, {"Thing", "Play", "Help"}} {
		var lines []widgets.Line
		for _, group := range groups {
			if keys := s.keyLines(group); len(keys) > 0 {
				lines = append(append(lines, widgets.Line{Text: group, Header: true, Color: theme.Accent}), keys...)
			}
		}
		if len(lines) > 0 {
			list := widgets.NewRows(func() int { return len(lines) }, func(i int) widgets.Line { return lines[i] })
			row.Add(widgets.Sized(min(370, s.canvas.Size().Width/3-30), min(float32(len(lines))*list.RowHeight, s.canvas.Size().Height-130), list))
		}
	}
	widgets.ShowDialog(s.canvas, "Keys", row, widgets.Choice{Label: "Close", Look: widgets.Primary})
}

// keyLines lists a group of gestures, or a menu's shortcuts.
func (s *shell) keyLines(group string) (lines []widgets.Line) {
	for _, g := range gestures[group] {
		lines = append(lines, widgets.Line{Text: g[0], Icon: "cursor", Note: widgets.KeyText(g[1])})
	}
	for _, c := range s.menu(group) {
		if c.keys != "" {
			keys := strings.TrimSuffix(c.keys+", "+c.otherKeys, ", ")
			lines = append(lines, widgets.Line{Text: c.title, Icon: c.icon, Note: widgets.KeyText(keys)})
		}
	}
	return lines
}
