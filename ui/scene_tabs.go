package ui

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"diorama/internal/edit"
	"diorama/ui/kit/theme"
	"diorama/ui/kit/widgets"
)

// sceneTabs is the strip of open scenes above the middle pages. With only one open, it is hidden.
type sceneTabs struct {
	w       *workspace
	content fyne.CanvasObject
	row     *fyne.Container
	shows   string // all that the strip's look depends on
}

func newSceneTabs(w *workspace) *sceneTabs {
	t := &sceneTabs{w: w, row: widgets.Row(2)}
	t.content = widgets.Box(theme.Window, widgets.Sized(0, widgets.TabHeight, container.NewHScroll(widgets.Pad(2, 2, t.row))))
	t.content.Hide()
	several := func() bool { return len(w.ed.Tabs()) > 1 }
	w.addCommands(
		command{menu: "View", section: -1, title: "Next scene", icon: "scene", keys: "Ctrl+Next", enabled: several, run: func() { t.step(1) }},
		command{menu: "View", section: -1, title: "Previous scene", icon: "scene", keys: "Ctrl+Prior", enabled: several, run: func() { t.step(-1) }})
	return t
}

func (t *sceneTabs) step(by int) {
	tabs := t.w.ed.Tabs()
	t.w.showScene(tabs[(slices.Index(tabs, t.w.ed.Tab())+by+len(tabs))%len(tabs)].Path())
}

func (t *sceneTabs) sync() {
	w, shows := t.w, fmt.Sprintf("%p", t.w.ed.Tab())
	for _, d := range w.ed.Tabs() {
		shows += fmt.Sprintf("%p%s%v", d, d.Path(), d.Modified())
	}
	if shows == t.shows {
		return
	}
	t.shows, t.row.Objects = shows, nil
	for _, d := range w.ed.Tabs() {
		tab := widgets.NewButton(d.Title(), "scene", func() { w.showScene(d.Path()) }).WithLook(widgets.Flat)
		tab.Tip = w.ed.Project.Name(d.Path())
		tab.SetOn(d == w.ed.Tab())
		tab.SetMarked(d.Modified())
		if t.row.Objects = append(t.row.Objects, tab); d == w.ed.Tab() {
			t.row.Objects = append(t.row.Objects, widgets.NewIconButton("close", "Close "+d.Title(), func() { w.closeScene(d) }).WithKeys("Ctrl+W"))
		}
	}
	t.row.Refresh()
	if several := len(w.ed.Tabs()) > 1; several != t.content.Visible() {
		widgets.SetVisible(t.content, several)
		w.middle.Refresh()
	}
}

// showScene makes one of the project's scenes the current tab, after stopping the game.
func (w *workspace) showScene(path string) {
	w.stop(func() {
		if err := w.ed.OpenScene(path); err != nil {
			w.fail("Cannot open "+w.ed.Project.Name(path), err)
		}
		w.focusViewport()
	})
}

// closeScene takes a tab away. Its changes stay unsaved in the project, so there is nothing to ask unless it is the last.
func (w *workspace) closeScene(d *edit.Document) {
	if len(w.ed.Tabs()) == 1 {
		w.leave(func() { w.show(nil) })
		return
	}
	w.stop(func() { w.report(w.ed.CloseTab(d)) })
}
