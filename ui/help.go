package ui

import (
	"fmt"
	"path/filepath"
	"runtime"

	"diorama/docs"
	"diorama/internal/release"
	"diorama/ui/internal/manual"
	"diorama/ui/kit/theme"
	"diorama/ui/kit/widgets"
)

const manualKeys = "Ctrl+4"

func (s *shell) helpCommands() []command {
	return []command{
		{menu: "View", section: 9, title: "Light theme", icon: "sun", checked: func() bool { return s.prefs.on(lightTheme) }, run: func() {
			s.prefs.flip(lightTheme)
			s.applyTheme()
		}},
		{menu: "Help", title: "Keys", icon: "input", keys: "F1", run: s.showKeys},
		{menu: "Help", title: "Tutorial", icon: "book", run: func() { s.help("tutorial.md") }},
		{menu: "Help", title: "Manual", icon: "book", keys: manualKeys, run: func() { s.help("") }},
		{menu: "Help", title: "Component reference", icon: "component", run: func() { s.help("components.md") }},
		{menu: "Help", section: 1, title: "About Diorama", icon: "info", run: s.showAbout},
	}
}

// help opens the manual at a link, or for "" where it was left. Beside a scene it is a page of its own, so that one can go back and
// forth while following it.
func (s *shell) help(link string) {
	if s.manual == nil {
		s.manual = manual.NewReader(docs.Files)
	}
	w := s.open
	if w == nil {
		size := s.canvas.Size()
		s.manual.Resume(link)
		widgets.ShowDialog(s.canvas, "Manual", widgets.Box(theme.Panel, widgets.Sized(min(size.Width-120, 1100), size.Height-170, s.manual.Content)),
			widgets.Choice{Label: "Close", Look: widgets.Primary})
		return
	}
	if w.helpTab == nil {
		w.helpTab = w.centre.Add("Manual", "book", s.manual.Content)
		w.helpTab.Tools = widgets.NewIconButton("close", "Close the manual", func() { w.helpTab.SetAvailable(false) })
		w.helpTab.Keys, w.wide = manualKeys, append(w.wide, w.helpTab)
	}
	s.manual.Resume(link)
	w.helpTab.Select()
}

func (s *shell) showAbout() {
	widgets.Inform(s.canvas, "Diorama "+release.Version, fmt.Sprintf("An editor for 2D game scenes. This build is for %s/%s, made with %s.\n"+
		"Its settings and unsaved work are in %s.", runtime.GOOS, runtime.GOARCH, runtime.Version(), filepath.Dir(prefsFile())))
}
