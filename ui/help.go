package ui

import (
	"slices"
	"strings"

	"diorama/docs"
	"diorama/internal/theme"
	"diorama/internal/widgets"
	"diorama/ui/internal/manual"
)

func (s *shell) helpCommands() []command {
	return []command{
		{menu: "View", section: 9, title: "Light theme", icon: "sun", checked: func() bool { return s.prefs.on(lightTheme) }, run: func() {
			s.prefs.flip(lightTheme)
			s.applyTheme()
		}},
		{menu: "Help", title: "Keys", icon: "input", keys: "F1", run: s.showKeys},
		{menu: "Help", title: "Tutorial", icon: "book", run: func() { s.help("tutorial.md") }},
		{menu: "Help", title: "Manual", icon: "book", run: func() { s.help("editor.md") }},
		{menu: "Help", title: "Component reference", icon: "component", run: func() { s.help("components.md") }},
	}
}

// help opens the manual at a link. Beside a scene it is a page of its own, so that one can go back and
// forth while following it.
func (s *shell) help(link string) {
	if s.manual == nil {
		s.manual = manual.NewReader(manual.Load(docs.Files, "tutorial.md", "editor.md"))
	}
	w := s.open
	if w == nil {
		size := s.canvas.Size()
		s.manual.Open(link)
		widgets.ShowDialog(s.canvas, "Manual", widgets.Box(theme.Panel, widgets.Sized(min(size.Width-120, 1100), size.Height-170, s.manual.Content)),
			widgets.Choice{Label: "Close", Look: widgets.Primary})
		return
	}
	if w.helpTab == nil {
		w.helpTab = w.centre.Add("Manual", "book", s.manual.Content)
		w.helpTab.Tools = widgets.NewIconButton("close", "Close the manual", func() { w.helpTab.SetAvailable(false) })
		w.wide = append(w.wide, w.helpTab)
	}
	s.manual.Open(link)
	w.helpTab.Select()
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
	columns, length := widgets.Row(12), (len(lines)+2)/3
	for part := range slices.Chunk(lines, length) {
		list := widgets.NewRows(func() int { return len(part) }, func(i int) widgets.Line { return part[i] })
		columns.Add(widgets.Grow(widgets.Sized(min(370, s.canvas.Size().Width/3-30), float32(length)*list.RowHeight, list)))
	}
	widgets.ShowDialog(s.canvas, "Keys", columns, widgets.Choice{Label: "Close", Look: widgets.Primary})
}
