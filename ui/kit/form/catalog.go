package form

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"diorama/runtime/field"
	"diorama/runtime/value"
	"diorama/runtime/world"
	"diorama/ui/kit/theme"
	"diorama/ui/kit/widgets"
)

// ByCategory returns a project's components as pickers list them: its own first, then by category and label.
func ByCategory(registry *world.Registry) []*world.Definition {
	rank := func(def *world.Definition) int {
		if def.IsProject() {
			return 0
		}
		return 1
	}
	return slices.SortedFunc(slices.Values(registry.List()), func(a, b *world.Definition) int {
		return cmp.Or(rank(a)-rank(b), cmp.Compare(a.Category, b.Category), cmp.Compare(a.Label, b.Label))
	})
}

// Reference returns a component's page of the reference: every member, under the name that code uses.
func Reference(def *world.Definition) fyne.CanvasObject {
	page := widgets.Column(6, widgets.NewParagraph(cmp.Or(def.Description, "It has no description."), nil))
	facts := fmt.Sprintf("Its id is %s, in the category %s.", def.ID, def.Category)
	if len(def.Requires) > 0 {
		facts += " It requires " + strings.Join(def.Requires, ", ") + "."
	}
	page.Add(widgets.NewParagraph(facts, theme.Dim))
	heading := ""
	entry := func(group, name, description string) {
		if group != heading {
			heading = group
			page.Add(widgets.Sized(0, 28, widgets.NewHeading(group)))
		}
		code := widgets.NewParagraph(name, theme.Category(def.Category))
		page.Add(widgets.Row(12, widgets.Sized(170, 0, code), widgets.Grow(widgets.NewParagraph(description, theme.Dim))))
	}
	for _, spec := range def.Fields {
		if !spec.Hidden {
			entry("Fields", spec.Name, strings.TrimSpace(spec.Description+" "+limits(spec)))
		}
	}
	for _, a := range def.Actions {
		entry("Actions", signature(a.Name, a.Params), a.Description)
	}
	for _, a := range def.Conditions {
		entry("Conditions", signature(a.Name, a.Params), a.Description)
	}
	for _, e := range def.Events {
		entry("Events", signature(e.Name, e.Payload), e.Description)
	}
	return page
}

// ShowReference opens a component's Reference in a dialog.
func ShowReference(c fyne.Canvas, title string, def *world.Definition) {
	page := widgets.Sized(600, min(440, c.Size().Height-180), container.NewVScroll(Reference(def)))
	widgets.ShowDialog(c, title, page, widgets.Choice{Label: "Close", Look: widgets.Primary})
}

// signature returns a member's name with those of its parameters, if it has any.
func signature(name string, params field.Specs) string {
	if len(params) == 0 {
		return name
	}
	return name + "(" + strings.Join(params.Names(), ", ") + ")"
}

// farLimit is where a limit is only a guard, and not worth a reader's time.
const farLimit = 100_000

// limits gives a field's type, range and default, as in "(number, from 0, at first 30)".
func limits(spec *field.Spec) string {
	parts := []string{string(spec.Type)}
	if spec.Type == field.TypeEnum {
		parts[0] = strings.Join(spec.Options, " or ")
	}
	if math.Abs(spec.Min) < farLimit {
		parts = append(parts, "from "+value.FormatNumber(spec.Min))
	}
	if math.Abs(spec.Max) < farLimit {
		parts = append(parts, "up to "+value.FormatNumber(spec.Max))
	}
	if first := display(spec.SavedDefault()); first != "" && spec.Type != field.TypeList {
		parts = append(parts, "at first "+strings.TrimSpace(first+" "+spec.Unit))
	}
	return "(" + strings.Join(parts, ", ") + ")"
}
