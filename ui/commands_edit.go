package ui

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"diorama/internal/edit"
	"diorama/runtime/geom"
	"diorama/runtime/value"
	"diorama/runtime/world"
	"diorama/ui/kit/theme"
	"diorama/ui/kit/widgets"
)

func (w *workspace) hasSelection() bool { return len(w.ed.Selection()) > 0 }

func (w *workspace) editing() bool { return !w.ed.Playing() }

func (w *workspace) editingSelection() bool { return w.editing() && w.hasSelection() }

func addEditCommands(w *workspace) {
	ed, copier := w.ed, new(duplicator)
	undo := command{menu: "Edit", title: "Undo", icon: "undo", keys: "Ctrl+Z", detail: ed.UndoLabel,
		enabled: func() bool { return ed.UndoLabel() != "" }, run: func() { w.viewport.cancel(); ed.Undo() }}
	redo := command{menu: "Edit", title: "Redo", icon: "redo", keys: "Ctrl+Shift+Z", otherKeys: "Ctrl+Y", detail: ed.RedoLabel,
		enabled: func() bool { return ed.RedoLabel() != "" }, run: func() { w.viewport.cancel(); ed.Redo() }}
	w.addCommands(undo, redo,
		command{menu: "Edit", section: 1, title: "Cut", icon: "cut", keys: "Ctrl+X", enabled: w.hasSelection, run: w.cut},
		command{menu: "Edit", section: 1, title: "Copy", icon: "copy", keys: "Ctrl+C", enabled: w.hasSelection, run: func() { w.copy() }},
		command{menu: "Edit", section: 1, title: "Paste", icon: "paste", keys: "Ctrl+V", run: w.paste},
		command{menu: "Edit", section: 1, title: "Duplicate", icon: "duplicate", keys: "Ctrl+D", enabled: w.hasSelection, run: func() { w.report(copier.duplicate(ed)) }},
		command{menu: "Edit", section: 1, title: "Delete", icon: "delete", keys: "Delete", enabled: w.hasSelection, run: w.remove},
		command{menu: "Edit", section: 2, title: "Select all", icon: "fit", keys: "Ctrl+A", enabled: w.editing, run: ed.SelectAll},
		command{menu: "Edit", section: 2, title: "Select none", icon: "close", enabled: w.hasSelection, run: func() { ed.Select() }},

		command{menu: "Thing", title: "Add Thing…", icon: "add", keys: "Ctrl+Shift+N", run: func() { w.pickNewThing(w.viewport.middle(), 0) }},
		command{menu: "Thing", title: "Add child…", icon: "add", enabled: w.hasSelection, run: func() {
			if t := ed.Thing(ed.Selection()[0]); t != nil {
				w.pickNewThing(t.Position(), ed.Selection()[0])
			}
		}},
		command{menu: "Thing", section: 1, title: "Rename", icon: "edit", keys: "F2", enabled: w.hasSelection, run: w.hierarchy.rename},
		command{menu: "Thing", section: 1, title: "Group", icon: "folder", keys: "Ctrl+G", enabled: w.editingSelection, run: w.group},
	)
}

// thingMenu lists what can be done with the selection.
func (w *workspace) thingMenu() []widgets.Item {
	items := w.items("Add component…", "Add child…", "Rename")
	for _, group := range [][]string{{"Cut", "Copy", "Paste", "Duplicate", "Delete"}, {"Group", "Arrange…", "Frame selection", "Find uses"}} {
		items = append(items, w.items(group...)...)
		items[len(items)-len(group)].Rule = true
	}
	for _, c := range w.commands() {
		if c.menu == "Thing" && c.section == blueprintSection && c.canRun() {
			item := w.item(c)
			item.Group = "Blueprint"
			items = append(items, item)
		}
	}
	return items
}

func (w *workspace) copy() bool {
	text, err := w.ed.Copy(w.ed.Selection())
	if err == nil {
		fyne.CurrentApp().Clipboard().SetContent(text)
	}
	return w.report(err)
}

func (w *workspace) cut() {
	if w.copy() {
		w.report(w.ed.Remove(w.ed.Selection()))
	}
}

func (w *workspace) paste() {
	_, err := w.ed.Paste(fyne.CurrentApp().Clipboard().Content())
	w.report(err)
}

// group puts the selection under a new Thing at its middle.
func (w *workspace) group() {
	ids := w.ed.Outermost(w.ed.Selection())
	at, _ := pivot(w.ed)
	w.report(w.ed.Do("Group", func() error {
		parent := w.ed.Parent(ids[0])
		index := slices.Index(w.ed.Children(parent), ids[0])
		group, err := w.ed.Add(w.placed(at, parent).With("name", value.Str(w.ed.FreeName("group"))), parent)
		if err == nil {
			err = w.ed.Move([]edit.ID{group}, parent, index)
		}
		if err == nil {
			err = w.ed.Move(ids, group, edit.Last)
		}
		w.ed.Select(group)
		return err
	}))
}

// placed returns the x and y that put a Thing under a parent (0 is the Root) at a point of the world.
func (w *workspace) placed(at geom.Vec, parent edit.ID) value.Value {
	if parent == 0 {
		parent = w.ed.Doc.Root()
	}
	if t := w.ed.Thing(parent); t != nil {
		at = invert(t.Transform()).Apply(at)
	}
	return value.Record(value.M("x", value.Num(snapped(at.X, 0.001))), value.M("y", value.Num(snapped(at.Y, 0.001))))
}

// newThingItems offers a new Thing at a point of the world: an empty one, one for each component that
// gives a look or a view, and the blueprints.
func (w *workspace) newThingItems(at geom.Vec, parent edit.ID) []widgets.Item {
	items := []widgets.Item{{Title: "Empty Thing", Icon: "thing", Group: addGroup, Pick: func() { w.addThing(nil, at, parent) }}}
	for _, def := range w.ed.Doc.Registry().List() {
		if def.Draw == nil && def.View == nil {
			continue
		}
		item := widgets.Item{Title: def.Label, Icon: def.Icon, Color: theme.Category(def.Category), Group: addGroup,
			Keywords: def.Description, Pick: func() { w.addThing(def, at, parent) }}
		if def.Category == interfaceCategory {
			item.Group = controlsGroup
		}
		items = append(items, item)
	}
	if w.editing() {
		items = append(items, widgets.Item{Title: "List", Keywords: "shop inventory hand repeater", Icon: "repeater", Color: theme.Category(interfaceCategory),
			Group: controlsGroup, Pick: func() { w.report(w.addList(at)) }})
	}
	for _, b := range w.ed.Doc.Blueprints.List() {
		items = append(items, widgets.Item{Title: b.ID, Icon: "blueprint", Color: theme.Override, Group: "Place a blueprint",
			Pick: func() { w.place(b.ID, at, parent) }})
	}
	return append(items, w.readyItems()...)
}

const (
	interfaceCategory                   = "Interface"
	addGroup, controlsGroup, readyGroup = "Add a Thing", "Add a control", "Ready-made"
)

// showNewThings shows newThingItems as a menu, after some others. Controls and ready-made menus are a click further in, which keeps it short.
func (w *workspace) showNewThings(place fyne.Position, at geom.Vec, items ...widgets.Item) {
	var further []widgets.Item
	for _, item := range w.newThingItems(at, 0) {
		if item.Group == controlsGroup || item.Group == readyGroup {
			further = append(further, item)
		} else {
			items = append(items, item)
		}
	}
	widgets.ShowMenu(w.canvas, place, append(items, widgets.Item{Title: "Menu or control…", Icon: "panel", Color: theme.Category(interfaceCategory),
		Group: addGroup, Pick: func() { widgets.ShowMenu(w.canvas, place, further...) }})...)
}

func (w *workspace) pickNewThing(at geom.Vec, parent edit.ID) {
	widgets.ShowSearch(w.canvas, w.searchPlace(380), widgets.Search{Placeholder: "Add a Thing", Items: w.newThingItems(at, parent)})
}

// addThing adds a Thing with one component, or for nil with none.
func (w *workspace) addThing(def *world.Definition, at geom.Vec, parent edit.ID) {
	name := "thing"
	if def != nil {
		name = def.ID
	}
	w.sceneTab.Select()
	w.report(w.ed.Do("Add "+name, func() error {
		id, err := w.ed.Add(w.placed(at, parent).With("name", value.Str(w.ed.FreeName(name))), parent)
		if err != nil || def == nil {
			return err
		}
		return w.ed.Attach([]edit.ID{id}, def.ID, value.Value{})
	}))
	w.focusViewport()
}

// titleOf names one Thing, or counts several.
func (w *workspace) titleOf(ids []edit.ID) string {
	if len(ids) == 1 && strings.TrimSpace(w.ed.Name(ids[0])) != "" {
		return w.ed.Name(ids[0])
	}
	return count(len(ids), "Thing")
}
