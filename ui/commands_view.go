package ui

import (
	"errors"
	"strings"

	"fyne.io/fyne/v2"

	"diorama/internal/edit"
	"diorama/internal/theme"
	"diorama/internal/widgets"
	"diorama/runtime/field"
	"diorama/runtime/value"
)

const searchEverything = "Search everything…"

func addViewCommands(w *workspace) {
	v := w.viewport
	useTool := func(title, icon, key string, t tool) command {
		return command{menu: "View", section: 2, title: title, icon: icon, keys: key,
			checked: func() bool { return v.tool == t }, run: func() { v.setTool(t) }}
	}
	flip := func(title, icon string, setting switchPref) command {
		return command{menu: "View", section: 4, title: title, icon: icon, checked: func() bool { return w.prefs.on(setting) }, run: func() {
			w.prefs.flip(setting)
			v.Redraw()
		}}
	}
	zoom := func(title, icon, keys string, to func() float64) command {
		return command{menu: "View", section: 3, title: title, icon: icon, keys: keys, enabled: v.steerable, run: func() { v.zoomTo(to()) }}
	}
	w.addCommands(
		command{menu: "Edit", section: 3, title: searchEverything, icon: "search", keys: "Ctrl+K", run: w.search},
		command{menu: "View", section: 9, title: "Bottom panels", icon: "console", keys: "Ctrl+J", checked: w.bottom.Visible, run: w.toggleBottom},
		command{menu: "View", section: 9, title: "Hide all panels", icon: "fit", keys: "F11", checked: func() bool { return w.filled }, run: func() { w.fill(!w.filled) }},
		command{menu: "View", section: 9, title: "Reset the panels", icon: "revert", run: w.resetPanels},
		useTool("Move", "move", "W", moveTool{w.ed}),
		useTool("Rotate", "rotate", "E", rotateTool{w.ed}),
		useTool("Scale", "scale", "R", scaleTool{w.ed}),
		command{menu: "View", section: 3, title: "Frame selection", icon: "fit", keys: "F", enabled: v.steerable, run: v.frame},
		zoom("Zoom in", "zoomIn", "Ctrl+=", func() float64 { return v.shown().zoom * 2 }),
		zoom("Zoom out", "zoomOut", "Ctrl+-", func() float64 { return v.shown().zoom / 2 }),
		zoom("Actual size", "search", "Ctrl+0", func() float64 { return 1 }),
		flip("Show grid", "grid", showGrid),
		flip("Snap to grid", "snap", snapToGrid),
		flip("Show all outlines", "collider", showOutlines),
		command{menu: "View", section: 4, title: "Grid size…", icon: "grid", run: w.askGridSize},
	)
}

func (w *workspace) askGridSize() {
	widgets.Prompt(w.canvas, "Grid size", "The side of a cell, in pixels. Things snap to the corners and the middles of cells.",
		value.FormatNumber(w.prefs.gridSize()), "Set", func(text string) error {
			side, err := field.Number("size", 0, "").Coerce(value.Str(text))
			if err != nil || side.Num() < 1 || side.Num() > 4096 {
				return errors.New("the size is a number from 1 to 4096")
			}
			w.prefs.setGridSize(side.Num())
			w.viewport.Redraw()
			return nil
		})
}

// searchPlace returns where a search of some width stands: at the top, in the middle.
func (s *shell) searchPlace(width float32) fyne.Position {
	return fyne.NewPos((s.canvas.Size().Width-width)/2, 64)
}

// search finds commands, Things, components and blueprints.
func (w *workspace) search() {
	var items []widgets.Item
	for _, c := range w.commands() {
		if item := w.item(c); !item.Disabled && c.title != searchEverything {
			item.Group = "Commands"
			items = append(items, item)
		}
	}
	items = append(items, w.componentItems()...)
	for _, item := range w.newThingItems(w.viewport.middle(), 0) {
		item.Title = "New " + item.Title
		items = append(items, item)
	}
	const width = 520
	widgets.ShowSearch(w.canvas, w.searchPlace(width),
		widgets.Search{Placeholder: "Search commands, Things and components", Items: items, More: w.thingItems, Width: width})
}

// componentItems offers to attach each component to the selection; with none, to find who has it.
func (w *workspace) componentItems() []widgets.Item {
	var items []widgets.Item
	for _, def := range w.ed.Registry().List() {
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
