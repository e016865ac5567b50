package inspector

import (
	"maps"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"diorama/internal/edit"
	"diorama/runtime/field"
	"diorama/runtime/world"
	"diorama/ui/kit/form"
	"diorama/ui/kit/theme"
	"diorama/ui/kit/widgets"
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
	help := widgets.NewIconButton("help", "What "+def.Label+" does", c.showHelp)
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

func (c *componentCard) showHelp() {
	if c.OnHelp != nil && !c.def.IsProject() {
		c.OnHelp(c.def.ID)
	} else {
		form.ShowReference(widgets.CanvasOf(c.Inspector), c.def.Label, c.def)
	}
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
	item("Move up", "up", at <= 0 || ed.Playing(), func() error { return ed.Doc.MoveComponent(ids, id, -1) })
	item("Move down", "down", at == len(cards)-1 || ed.Playing(), func() error { return ed.Doc.MoveComponent(ids, id, 1) })
	if ed.Playing() {
		item(c.keepTitle("Keep these values"), "pin", false, func() error { return ed.Playthrough.Keep(ids, id) })
	} else if c.isOverridden() {
		item("Revert to the blueprint's", "revert", false, func() error { return ed.Doc.Blueprints.Revert(ids, id) })
		item("Apply to the blueprint", "apply", len(ids) > 1, func() error { return ed.Doc.Blueprints.Apply(ids, id) })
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
	return slices.ContainsFunc(c.editor.Doc.Blueprints.Overrides(c.targets[0]), func(o edit.Override) bool {
		return o.Part == "" && (o.Path == c.def.ID || field.ParseMember(o.Path).Component == c.def.ID)
	})
}

func (c *componentCard) copy() error {
	text, err := c.editor.CopyComponent(c.targets[0], c.def.ID)
	if err == nil {
		fyne.CurrentApp().Clipboard().SetContent(text)
	}
	return err
}
