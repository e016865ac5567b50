package ui

import (
	"slices"
	"strings"
	"sync"

	"fyne.io/fyne/v2"

	"diorama/internal/edit"
	"diorama/runtime/diag"
	"diorama/runtime/flow"
	"diorama/ui/kit/form"
	"diorama/ui/kit/theme"
	"diorama/ui/kit/widgets"
)

const searchEverything = "Search everything…"

// searchPlace returns where a search of some width stands: at the top, in the middle.
func (s *shell) searchPlace(width float32) fyne.Position {
	return fyne.NewPos((s.canvas.Size().Width-width)/2, 64)
}

// search finds commands, scenes, Things, components and blueprints, and names and nodes across the project.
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
	symbols, nodes := sync.OnceValue(w.symbolItems), sync.OnceValue(w.nodeItems) // the first letters typed read the other scenes
	more := func(query string) []widgets.Item {
		const most = 30
		if len(strings.TrimSpace(query)) < 2 {
			return w.thingItems(query)
		}
		found := widgets.Rank(nodes(), query)
		return slices.Concat(w.ownItems(), w.thingItems(query), symbols(), found[:min(len(found), most)])
	}
	widgets.ShowSearch(w.canvas, w.searchPlace(width),
		widgets.Search{Placeholder: "Search commands, scenes, Things, components, names and nodes", Items: items, More: more, Width: width})
}

// ownItems lists the components and fields of the one Thing that is selected. Picking one shows its row.
func (w *workspace) ownItems() (items []widgets.Item) {
	ids := w.ed.Selection()
	if len(ids) != 1 || w.ed.Thing(ids[0]) == nil {
		return nil
	}
	for _, i := range w.ed.Thing(ids[0]).Instances() {
		def := i.Definition()
		add := func(title, member, note string) {
			items = append(items, widgets.Item{Title: title, Note: note, Group: "On " + w.titleOf(ids), Own: true, Icon: def.Icon,
				Color: theme.Category(def.Category), Pick: func() { w.ed.Reveal(diag.Place{Record: uint64(ids[0]), Component: def.ID, Member: member}) }})
		}
		add(def.Label, "", "show")
		for _, spec := range def.Fields {
			if !spec.Hidden {
				add(spec.Label, spec.Name, def.Label)
			}
		}
	}
	return items
}

// symbolItems lists the project's variables, inputs, actions, conditions and events. Picking one lists its uses.
func (w *workspace) symbolItems() (items []widgets.Item) {
	for _, s := range w.ed.Symbols() {
		item := form.SymbolItem(w.ed, s, func() { form.ShowUses(w.canvas, w.searchPlace(form.UsesWidth), w.ed, s) })
		item.Note = "find uses"
		items = append(items, item)
	}
	return items
}

func (w *workspace) nodeItems() (items []widgets.Item) {
	for _, f := range w.ed.Nodes() {
		item := form.NodeItem(flow.Scope{Registry: f.Doc.Registry()}, f.Written, func() { w.report(w.ed.GoTo(f)) })
		item.Group, item.Note, item.Remote = "Nodes", form.Whose(f), true
		if f.Doc != w.ed.Doc {
			item.Note += " in " + f.Doc.Title()
		}
		items = append(items, item)
	}
	return items
}

// componentItems offers to attach each component to the selection; with none, to find who has it.
func (w *workspace) componentItems() []widgets.Item {
	var items []widgets.Item
	for _, def := range w.ed.Doc.Registry().List() {
		if def.Always {
			continue
		}
		item := widgets.Item{Title: def.Label, Keywords: def.ID + " component add " + def.Category, Group: "Components",
			Icon: def.Icon, Color: theme.Category(def.Category), Detail: def.Description, Note: "find"}
		item.Pick = func() {
			w.hierarchy.filter.Reset(def.ID)
			w.hierarchy.setFilter(def.ID)
		}
		if ids := w.ed.Selection(); len(ids) > 0 {
			item.Note = "add to " + w.titleOf(ids)
			item.Pick = func() { w.report(w.ed.AddComponent(ids, def.ID)) }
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
