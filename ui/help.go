package ui

import (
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
		s.manual = manual.NewReader(docs.Files, manual.Load(docs.Files, []string{"tutorial.md", "editor.md"},
			[]string{"architecture.md", "built-ins.md", "extending-the-window.md", "performance.md"}))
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
	columns := [3][]widgets.Line{{{Text: "In the scene", Header: true}}}
	for _, g := range gestures {
		columns[0] = append(columns[0], widgets.Line{Text: g[0], Icon: "cursor", Aside: widgets.KeyText(g[1])})
	}
	for i, menus := range [3][]string{{"File"}, {"Edit", "Thing", "Help"}, {"View", "Play"}} {
		for _, menu := range menus {
			columns[i] = append(columns[i], s.keyLines(menu)...)
		}
	}
	row := widgets.Row(12)
	for _, lines := range columns {
		if len(lines) > 0 {
			list := widgets.NewRows(func() int { return len(lines) }, func(i int) widgets.Line { return lines[i] })
			row.Add(widgets.Sized(min(370, s.canvas.Size().Width/3-30), float32(len(lines))*list.RowHeight, list))
		}
	}
	widgets.ShowDialog(s.canvas, "Keys", row, widgets.Choice{Label: "Close", Look: widgets.Primary})
}

// keyLines lists a menu's shortcuts under its name; nothing if it has none.
func (s *shell) keyLines(menu string) []widgets.Line {
	lines := []widgets.Line{{Text: menu, Header: true}}
	for _, c := range s.commands() {
		if c.menu == menu && c.keys != "" {
			keys := strings.TrimSuffix(c.keys+", "+c.otherKeys, ", ")
			lines = append(lines, widgets.Line{Text: c.title, Icon: c.icon, Aside: widgets.KeyText(keys)})
		}
	}
	if len(lines) == 1 {
		return nil
	}
	return lines
}
