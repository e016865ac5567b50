package inspector

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"diorama/internal/edit"
	"diorama/internal/form"
	"diorama/internal/theme"
	"diorama/internal/widgets"
	"diorama/runtime/diag"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// componentCard is the card of a live component.
type componentCard struct {
	*section
	def     *world.Definition
	state   edit.Card
	enabled *widgets.Check
	unused  *widgets.Paragraph
}

// cardFor returns the card for a component, which is made once for each Definition.
func (in *Inspector) cardFor(state edit.Card) *componentCard {
	c := in.components[state.Definition]
	if c == nil {
		c = newComponentCard(in, state.Definition)
		maps.DeleteFunc(in.components, func(def *world.Definition, old *componentCard) bool {
			if def.ID == c.def.ID {
				c.card.SetFolded(old.card.Folded())
			}
			return def.ID == c.def.ID
		})
		in.components[c.def] = c
	}
	c.state = state
	c.enabled.Set(state.Enabled, state.Mixed)
	remark := ""
	if state.Source == edit.Overridden {
		remark = "added here"
	}
	c.card.SetState(remark, !state.Enabled && !state.Mixed)
	c.noteUnused()
	return c
}

func newComponentCard(in *Inspector, def *world.Definition) *componentCard {
	c := &componentCard{section: newSection(in, def.ID), def: def, unused: widgets.NewParagraph("", theme.Warning)}
	c.env.Scope.Definition, c.env.Component = def, def
	c.card, c.rows = form.NewComponentCard(def, c.env, c.set)
	c.wire()
	c.enabled = widgets.NewSwitch("Switch "+def.Label+" on or off", func(on bool) {
		in.try(in.editor.SetEnabled(in.targets, def.ID, on))
	})
	help := widgets.NewIconButton("help", "What "+def.Label+" does", func() { showReference(in, def) })
	help.Color = theme.Faint
	c.card.Tools.Objects = []fyne.CanvasObject{help, c.enabled}
	c.card.AddMenu(c.menu)
	if in.Buttons != nil {
		buttons := form.Sentence()
		for _, item := range in.Buttons(def.ID) {
			buttons.Add(widgets.NewButton(item.Title, item.Icon, item.Pick))
		}
		if len(buttons.Objects) > 0 {
			c.card.Body.Objects = slices.Insert(c.card.Body.Objects, 0, fyne.CanvasObject(buttons))
		}
	}
	c.card.Body.Add(c.unused)
	return c
}

// noteUnused names the saved fields that the component does not have.
func (c *componentCard) noteUnused() {
	names := slices.DeleteFunc(c.state.Kept.Fields.Keys(), func(name string) bool { return c.def.Fields.Index(name) >= 0 })
	if widgets.SetVisible(c.unused, len(names) > 0); len(names) > 0 {
		c.unused.SetText("Kept, though it has no such field: " + strings.Join(names, ", "))
	}
}

func (c *componentCard) menu() []widgets.Item {
	ed, ids, id := c.editor, c.targets, c.def.ID
	cards := ed.SharedCards(ids)
	at := slices.IndexFunc(cards, func(card edit.Card) bool { return card.Definition == c.def })
	copied := fyne.CurrentApp().Clipboard().Content()
	var items []widgets.Item
	item := func(title, icon string, disabled bool, do func() error) {
		items = append(items, widgets.Item{Title: title, Icon: icon, Disabled: disabled, Pick: func() { c.try(do()) }})
	}
	item("Reset", "revert", false, func() error { return ed.ResetComponent(ids, id) })
	item("Copy", "copy", false, c.copy)
	item("Paste values", "paste", edit.ComponentIn(copied) != id, func() error { return ed.PasteComponent(ids, copied) })
	item("Move up", "up", at <= 0 || ed.Playing(), func() error { return ed.MoveComponent(ids, id, -1) })
	item("Move down", "down", at == len(cards)-1 || ed.Playing(), func() error { return ed.MoveComponent(ids, id, 1) })
	if ed.Playing() {
		item("Keep these values", "pin", false, func() error { return ed.Keep(ids, id) })
	} else if c.isOverridden() {
		item("Revert to the blueprint's", "revert", false, func() error { return ed.Revert(ids, id) })
		item("Apply to the blueprint", "apply", len(ids) > 1, func() error { return ed.Apply(ids, id) })
	}
	if c.OnStudio != nil {
		title := "See in Studio"
		if c.def.IsProject() {
			title = "Edit in Studio"
		}
		items = append(items, widgets.Item{Title: title, Icon: "studio", Pick: func() { c.OnStudio(id) }})
	}
	return append(items, widgets.Item{Title: "Remove", Icon: "delete", Color: theme.Error, Pick: func() { c.remove(id, c.def.Label) }})
}

func (c *componentCard) isOverridden() bool {
	return slices.ContainsFunc(c.editor.Overrides(c.targets[0]), func(o edit.Override) bool {
		component, _, _ := strings.Cut(o.Path, ".")
		return o.Part == "" && component == c.def.ID
	})
}

func (c *componentCard) copy() error {
	text, err := c.editor.CopyComponent(c.targets[0], c.def.ID)
	if err == nil {
		fyne.CurrentApp().Clipboard().SetContent(text)
	}
	return err
}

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
	for _, def := range form.ByCategory(ed.Registry()) {
		if def.Always || has(def) {
			continue
		}
		item := form.ComponentItem(def, func() {
			in.try(ed.Attach(ids, def.ID, value.Value{}))
			in.Reveal(diag.Place{Component: def.ID})
		})
		if also := ed.AlsoAttaches(ids, def.ID); len(also) > 0 {
			item.Aside = "adds " + labels(also)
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

// placeholder is the card of a component that is inert. It shows why, and the data that is kept.
type placeholder struct {
	*form.Card
	reason, data string
}

// placeholderFor returns the card for the nth placeholder of the targets.
func (in *Inspector) placeholderFor(state edit.Card, n int) fyne.CanvasObject {
	data := keptText(state)
	if n < len(in.inert) {
		if p := in.inert[n]; p.Title() == state.Type && p.reason == state.Reason && p.data == data {
			return p.Card
		}
	}
	p := &placeholder{form.NewCard(state.Type, "warning", theme.Warning, widgets.NewParagraph(state.Reason, theme.Warning)), state.Reason, data}
	if data != "" {
		p.Body.Add(widgets.NewParagraph(data, theme.Dim))
	}
	p.SetState("placeholder", false)
	p.AddMenu(func() (items []widgets.Item) {
		defined := slices.ContainsFunc(in.editor.Scene().Definitions, func(def value.Value) bool {
			return strings.EqualFold(def.Fold("id").Str(), state.Type)
		})
		if defined && in.OnStudio != nil {
			items = append(items, widgets.Item{Title: "Edit in Studio", Icon: "studio", Pick: func() { in.OnStudio(state.Type) }})
		}
		return append(items,
			widgets.Item{Title: "Copy its data", Icon: "copy", Pick: func() { fyne.CurrentApp().Clipboard().SetContent(data) }},
			widgets.Item{Title: "Remove", Icon: "delete", Color: theme.Error, Pick: func() { in.remove(state.Type, state.Type) }})
	})
	in.inert = append(in.inert[:min(n, len(in.inert))], p)
	return p.Card
}

func keptText(state edit.Card) string {
	if source := state.Kept.Extra.Get("mms"); source.IsSet() {
		return cmp.Or(source.Str(), strings.Join(source.Strings(), "\n"))
	}
	var lines []string
	for _, m := range slices.Concat(state.Kept.Fields.Members(), state.Kept.Extra.Members()) {
		lines = append(lines, m.Key+" = "+m.Value.JSON())
	}
	return strings.Join(lines, "\n")
}
