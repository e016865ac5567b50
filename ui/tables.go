package ui

import (
	"path/filepath"
	"slices"
	"strings"

	"diorama/runtime/diag"
	"diorama/runtime/geom"
	"diorama/runtime/table"
	"diorama/ui/internal/tables"
	"diorama/ui/kit/widgets"
)

// addTables adds the page for tables and translations, and the preview of a language.
func addTables(w *workspace) {
	page := tables.New(w.ed)
	page.OnPreview = w.sceneTab.Select
	tab := w.centre.Add("Tables", "grid", page.Content)
	w.wide = append(w.wide, tab)
	w.onPage = append(w.onPage, func() { page.SetShown(tab.Showing()) })
	isTable := func(path string) bool { return slices.Contains(table.Endings, strings.ToLower(filepath.Ext(path))) }
	w.reveals = append(w.reveals, func(place diag.Place) bool {
		if !isTable(place.File) {
			return false
		}
		tab.Select()
		return page.Reveal(filepath.FromSlash(place.File), place.Line, place.Column)
	})
	w.drops = slices.Insert(w.drops, 0, func(path string, _ geom.Vec) bool {
		if isTable(path) {
			tab.Select()
			w.report(page.Import(path))
		}
		return isTable(path)
	})
	w.addCommands(
		command{menu: "View", section: -1, title: tab.Title, icon: tab.Icon, run: tab.Select},
		command{menu: "View", section: 4, title: "Preview a language…", icon: "text",
			enabled: func() bool {
				return w.ed.Project.File() != nil && w.ed.Project.File().Translations != "" || w.ed.Project.Language() != ""
			},
			detail: w.ed.Project.Language,
			run:    func() { widgets.ShowMenu(w.canvas, widgets.PositionOf(w.centre).AddXY(8, 36), page.Languages()...) }})
}
