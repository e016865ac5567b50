package inspector

import (
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"diorama/internal/edit"
	"diorama/runtime/diag"
	"diorama/runtime/field"
	"diorama/runtime/value"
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
	var offered []*world.Definition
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
		items, offered = append(items, item), append(offered, def)
	}
	if in.OnFlow != nil {
		items = append(items, widgets.Item{Title: "A rule…", Detail: "What happens at a click, a touch or a key, in Object Flow", Group: "More", Icon: "flow",
			Aliases: []string{"rule", "click", "clicked", "event", "logic", "script"}, Pick: in.OnFlow})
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
	widgets.ShowSearch(widgets.CanvasOf(in), at, widgets.Search{Placeholder: "Search components", Items: items, Width: width,
		More: func(query string) []widgets.Item { return in.switchedOn(offered, query) }})
}

// switchedOn offers each component that has a switch of a name, such as "solid", with that switch on.
func (in *Inspector) switchedOn(defs []*world.Definition, name string) (items []widgets.Item) {
	ed, ids, name := in.editor, in.targets, strings.ToLower(strings.TrimSpace(name))
	for _, def := range defs {
		for _, spec := range def.Fields {
			if spec.Type != field.TypeBoolean || spec.Hidden || spec.Default.Bool() || strings.ToLower(spec.Label) != name {
				continue
			}
			item := form.ComponentItem(def, func() {
				in.try(ed.Do("Add "+def.Label, func() error {
					if err := ed.AddComponent(ids, def.ID); err != nil {
						return err
					}
					return ed.Set(ids, def.ID+"."+spec.Name, value.Bool(true))
				}))
				in.Reveal(diag.Place{Component: def.ID})
			})
			item.Title, item.Detail, item.Aliases = def.Label+", with "+spec.Label+" on", spec.Description, []string{name}
			item.Remote = def.Draw != nil // a look is chosen for itself, not for a switch
			items = append(items, item)
		}
	}
	return items
}
