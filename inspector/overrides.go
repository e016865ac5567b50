package inspector

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"diorama/internal/edit"
	"diorama/runtime/field"
	"diorama/runtime/record"
	"diorama/ui/kit/form"
	"diorama/ui/kit/theme"
	"diorama/ui/kit/widgets"
)

// instanceBar names the blueprint of an instance or of one of its parts, and opens the panel of its overrides.
// The panel is a pop-up, so that a new override never moves the row that is being edited.
type instanceBar struct {
	*Inspector
	box       *fyne.Container
	open      *widgets.Button
	overrides *widgets.Button
	instance  edit.ID
	blueprint string
}

func newInstanceBar(in *Inspector) *instanceBar {
	b := &instanceBar{Inspector: in}
	b.open = widgets.NewButton("", "edit", func() { in.try(in.editor.EditBlueprint(b.blueprint)) })
	b.open.Tip, b.open.Color = "Edit the blueprint itself", theme.Override
	b.overrides = widgets.NewButton("", "chevronDown", b.showOverrides)
	b.overrides.Tip = "What this instance sets for itself"
	b.box = container.NewGridWithColumns(2, widgets.Sized(1, 0, b.open), widgets.Sized(1, 0, b.overrides))
	return b
}

// display reports whether the one selected Thing belongs to an instance.
func (b *instanceBar) display() bool {
	if b.instance, b.blueprint = b.editor.Doc.Blueprints.InstanceOf(b.targets[0]); b.instance == 0 || len(b.targets) > 1 {
		return false
	}
	b.open.Set(b.blueprint, "edit")
	b.overrides.Set(form.Count(len(b.editor.Doc.Blueprints.Overrides(b.instance)), "override"), "chevronDown")
	return true
}

func (b *instanceBar) showOverrides() {
	const width, lineHeight, mostLines = 400, theme.RowHeight + 2, 12
	ed, instance := b.editor, b.instance
	list := widgets.Column(2)
	var popup *widgets.Popup
	whole := func(text, icon, tip string, do func(ids []edit.ID) error) *widgets.Button {
		button := widgets.NewButton(text, icon, func() {
			popup.Close()
			b.try(do([]edit.ID{instance}))
		})
		button.Tip = tip
		return button
	}
	revert := whole("Revert all", "revert", "Follow the blueprint in everything", func(ids []edit.ID) error { return ed.Doc.Blueprints.Revert(ids, "") })
	apply := whole("Update blueprint", "apply", "Give all of these to every instance", func(ids []edit.ID) error { return ed.Doc.Blueprints.Apply(ids, "") })
	unpack := whole("Unpack", "", "Make it a plain Thing that follows no blueprint", ed.Doc.Blueprints.Unpack)
	var fill func()
	fill = func() {
		list.Objects = nil
		for _, o := range ed.Doc.Blueprints.Overrides(instance) {
			list.Objects = append(list.Objects, b.overrideLine(o, fill))
		}
		revert.SetEnabled(len(list.Objects) > 0)
		apply.SetEnabled(len(list.Objects) > 0)
		if len(list.Objects) == 0 {
			list.Objects = append(list.Objects, widgets.NewDimLabel("None: it follows the blueprint in everything."))
		}
		list.Refresh()
	}
	fill()
	title := widgets.NewHeading("Overrides of " + b.blueprint)
	title.Shrink = true
	content := widgets.Pad(12, 10, widgets.Column(8, title,
		widgets.Sized(width, float32(min(len(list.Objects), mostLines))*lineHeight, form.Scroll(0, 0, list)),
		widgets.Row(6, unpack, widgets.Grow(), revert, apply.WithLook(widgets.Primary))))
	popup = widgets.ShowPopup(widgets.CanvasOf(b.Inspector), widgets.Below(b.overrides), content)
}

func (b *instanceBar) overrideLine(o edit.Override, changed func()) fyne.CanvasObject {
	name, what := widgets.NewLabel(b.titleOf(o)), widgets.NewDimLabel(b.describe(o))
	name.Shrink, what.Shrink = true, true
	button := func(icon, tip string, do func(edit.Override) error) *widgets.Button {
		return widgets.NewIconButton(icon, tip+" "+o.String(), func() {
			b.try(do(o))
			changed()
		})
	}
	apply := button("apply", "Apply", b.editor.Doc.Blueprints.ApplyOverride)
	apply.SetEnabled(o.Kind != edit.LostPart)
	return widgets.Row(4, widgets.NewIcon("dot", theme.Override), widgets.Grow(name), widgets.Grow(what),
		button("revert", "Revert", b.editor.Doc.Blueprints.RevertOverride), apply)
}

// titleOf names an override as the cards do: "Health: Max HP", or "weapon / Colour" on a part.
func (b *instanceBar) titleOf(o edit.Override) string {
	component, member := o.Path, ""
	if p := field.ParseMember(o.Path); p.Component != "" {
		component, member = p.Component, p.Name
	}
	title := field.Title(o.Path)
	if spec := record.Properties().Get(o.Path); spec != nil && o.Kind == edit.SetValue {
		title = spec.Label
	} else if def := b.editor.Doc.Registry().Get(component); def != nil {
		title = def.Label
		if spec := def.Fields.Get(member); spec != nil {
			title += ": " + spec.Label
		} else if member != "" {
			title += ": " + field.Title(member)
		}
	}
	if o.Part == "" || title == "" {
		return o.Part + title
	}
	return o.Part + " / " + title
}

func (b *instanceBar) describe(o edit.Override) string {
	switch o.Kind {
	case edit.AddedComponent:
		return "added component"
	case edit.RemovedComponent:
		return "removed component"
	case edit.OwnFlow:
		return "a flow of its own"
	case edit.AddedChild:
		return "added child"
	case edit.LostPart:
		return "its part is gone"
	}
	env := &form.Env{Editor: b.editor, Holder: b.instance}
	return env.Words(o.Value) + ", not " + env.Words(o.Inherited)
}
