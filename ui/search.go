package ui

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"diorama/internal/edit"
	"diorama/runtime/value"
	"diorama/ui/kit/theme"
	"diorama/ui/kit/widgets"
)

const searchEverything = "Search everything…"

// searchPlace returns where a search of some width stands: at the top, in the middle.
func (s *shell) searchPlace(width float32) fyne.Position {
	return fyne.NewPos((s.canvas.Size().Width-width)/2, 64)
}

// search finds commands, scenes, Things, components and blueprints.
func (w *workspace) search() {
	var items []widgets.Item
	for _, c := range w.commands() {
		if item := w.item(c); !item.Disabled && c.title != searchEverything {
			item.Group = "Commands"
			items = append(items, item)
		}
	}
	items = slices.Concat(items, w.sceneItems(), w.componentItems())
	for _, item := range w.newThingItems(w.viewport.middle(), 0) {
		item.Title = "New " + item.Title
		items = append(items, item)
	}
	const width = 520
	widgets.ShowSearch(w.canvas, w.searchPlace(width),
		widgets.Search{Placeholder: "Search commands, scenes, Things and components", Items: items, More: w.thingItems, Width: width})
}

// componentItems offers to attach each component to the selection; with none, to find who has it.
func (w *workspace) componentItems() []widgets.Item {
	var items []widgets.Item
	for _, def := range w.ed.Doc.Registry().List() {
		if def.Always {
			continue
		}
		item := widgets.Item{Title: def.Label, Keywords: def.ID + " component add " + def.Category, Group: "Components",
			Icon: def.Icon, Color: theme.Category(def.Category), Detail: def.Description, Aside: "find"}
		item.Pick = func() {
			w.hierarchy.filter.Reset(def.ID)
			w.hierarchy.setFilter(def.ID)
		}
		if ids := w.ed.Selection(); len(ids) > 0 {
			item.Aside = "add to " + w.titleOf(ids)
			item.Pick = func() { w.report(w.ed.Attach(ids, def.ID, value.Value{})) }
		}
		items = append(items, item)
	}
	return items
}

// thingItems finds the first few Things whose names hold a query, those named just so before all.
func (w *workspace) thingItems(query string) []widgets.Item {
	const most = 30
	var items []widgets.Item
	if query = strings.ToLower(strings.TrimSpace(query)); query == "" {
		return nil
	}
	for _, t := range w.ed.World().Things()[1:] {
		name := strings.ToLower(t.Name())
		if room := len(items) < most || name == query && len(items) < 2*most; !room || !strings.Contains(name, query) {
			continue
		}
		icon, ink := iconOf(t)
		id := w.ed.IDOf(t)
		items = append(items, widgets.Item{Title: t.Name(), Detail: whereIs(t), Group: "Things", Icon: icon, Color: ink,
			Pick: func() { w.goTo(id) }})
	}
	return items
}

// goTo selects a Thing and brings it into view.
func (w *workspace) goTo(id edit.ID) {
	w.ed.Select(id)
	w.bringIntoView()
}
