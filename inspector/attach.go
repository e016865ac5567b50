package inspector

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"

	"diorama/internal/edit"
	"diorama/runtime/diag"
	"diorama/runtime/world"
	"diorama/ui/kit/form"
	"diorama/ui/kit/widgets"
)

// This file adds components to the selection, and removes them.

// remove detaches a component. If others require it, it names them and asks what to do.
func (in *Inspector) remove(id, label string) {
	ids := in.targets
	detach := func(how world.Removal) func() { return func() { in.try(in.editor.Detach(ids, id, how)) } }
	dependents := in.editor.Dependents(ids, id)
	if len(dependents) == 0 {
		detach(world.Refuse)()
		return
	}
	names, verb, all := labels(dependents), "requires", "Remove both"
	if len(dependents) > 1 {
		verb, all = "require", "Remove them all"
	}
	widgets.Ask(widgets.CanvasOf(in), "Remove "+label+"?", fmt.Sprintf("%s %s %s, and will not work without it.", names, verb, label),
		widgets.Cancel(),
		widgets.Choice{Label: "Remove only this", Do: detach(world.Force)},
		widgets.Choice{Label: all, Look: widgets.Danger, Do: detach(world.Cascade)})
}

// labels lists components as in "Health, Team and Mover".
func labels(defs []*world.Definition) string {
	var text string
	for i, def := range defs {
		if i > 0 && i == len(defs)-1 {
			text += " and "
		} else if i > 0 {
			text += ", "
		}
		text += def.Label
	}
	return text
}

// AddComponent opens the search for a component to attach to the selection.
func (in *Inspector) AddComponent() {
	ed, ids := in.editor, in.targets
	cards := ed.SharedCards(ids)
	has := func(def *world.Definition) bool {
		return slices.ContainsFunc(cards, func(c edit.Card) bool { return c.Definition == def })
	}
	var items []widgets.Item
	for _, def := range form.ByCategory(ed.Doc.Registry()) {
		if def.Always || has(def) {
			continue
		}
		item := form.ComponentItem(def, func() {
			in.try(ed.AddComponent(ids, def.ID))
			in.Reveal(diag.Place{Component: def.ID})
		})
		if also := ed.AlsoAttaches(ids, def.ID); len(also) > 0 {
			item.Note = "adds " + labels(also)
		}
		items = append(items, item)
	}
	if copied := fyne.CurrentApp().Clipboard().Content(); edit.ComponentIn(copied) != "" {
		items = append(items, widgets.Item{Title: "Paste the copied component", Detail: edit.ComponentIn(copied), Group: "More", Icon: "paste",
			Pick: func() { in.try(ed.PasteComponent(ids, copied)) }})
	}
	if in.OnStudio != nil {
		items = append(items, widgets.Item{Title: "New component…", Detail: "Make your own in the Studio", Group: "More", Icon: "studio",
			Pick: func() { in.OnStudio("") }})
	}
	const width = 460
	at := widgets.PositionOf(in.add).AddXY(in.add.Size().Width-width, 0) // it is moved up to fit
	widgets.ShowSearch(widgets.CanvasOf(in), at, widgets.Search{Placeholder: "Search components", Items: items, Width: width})
}
