package form

import (
	"cmp"
	"slices"
	"strings"

	"diorama/runtime/field"
	"diorama/runtime/flow"
	"diorama/runtime/record"
	"diorama/runtime/world"
	"diorama/ui/kit/theme"
	"diorama/ui/kit/widgets"
)

// ComponentItem returns a component as a line of a search. The names of its members find it too, and
// after those, what is said about them.
func ComponentItem(def *world.Definition, pick func()) widgets.Item {
	names, about := []string{def.ID}, []string{describeSpecs(def.Fields)}
	for _, spec := range def.Fields {
		if !spec.Hidden {
			names = append(append(names, spec.Label), spec.Options...)
		}
	}
	for _, a := range slices.Concat(def.Actions, def.Conditions) {
		names, about = append(names, a.Label), append(about, a.Name, a.Description)
	}
	for _, e := range def.Events {
		names, about = append(names, e.Label), append(about, e.Name, e.Description)
	}
	return widgets.Item{Title: def.Label, Detail: def.Description, Group: def.Category,
		Keywords: strings.Join(names, " "), About: strings.Join(about, " "),
		Icon: cmp.Or(def.Icon, "component"), Color: theme.Category(def.Category), Pick: pick}
}

// describeSpecs returns all the words that the user sees about some fields.
func describeSpecs(specs field.Specs) string {
	var words []string
	for _, spec := range specs {
		if !spec.Hidden {
			words = append(append(words, spec.Name, spec.Label, spec.Description), spec.Options...)
		}
	}
	return strings.Join(words, " ")
}

// EntryItem returns an entry of a Scope's catalog as a line of a search. A field goes by the label
// that its card gives it, and what belongs to a component that the Thing lacks ranks after the rest.
func EntryItem(scope flow.Scope, e flow.Entry, pick func()) widgets.Item {
	item := widgets.Item{Title: e.Label, Detail: e.Description, Group: e.Group, Icon: e.Icon, Color: theme.Category("logic"), Pick: pick}
	if e.Component != nil {
		item.Color, item.Remote = theme.Category(e.Component.Category), lacks(scope, e.Component)
		item.About, item.Own = describeSpecs(valuesOf(e)), !item.Remote && !e.Component.Always
	}
	if spec := fieldOf(e); spec != nil {
		item.Title, item.Keywords, item.About = spec.Label, spec.Label+" "+e.Label, strings.Join(spec.Options, " ")
	} else if e.Label == e.Record.Fold("path").Str() || e.Label == e.Record.Fold("list").Str() {
		item.Title, item.Keywords = scope.Say(e.Label), e.Label
	}
	return item
}

func lacks(scope flow.Scope, def *world.Definition) bool {
	if scope.Definition != nil {
		return !def.Always && !slices.Contains(scope.Registry.Needs(scope.Definition), def)
	}
	return !def.Always && scope.Has != nil && !scope.Has(def)
}

// valuesOf returns the parameters or the payload of a component's entry.
func valuesOf(e flow.Entry) (specs field.Specs) {
	for _, a := range slices.Concat(e.Component.Actions, e.Component.Conditions) {
		if a.Label == e.Label {
			specs = append(specs, a.Params...)
		}
	}
	for _, event := range e.Component.Events {
		if event.Label == e.Label {
			specs = append(specs, event.Payload...)
		}
	}
	return specs
}

// fieldOf returns the field or property whose path an entry is, or nil.
func fieldOf(e flow.Entry) *field.Spec {
	name := field.LastName(e.Label)
	switch {
	case e.Label != e.Record.Fold("path").Str():
		return nil
	case e.Component != nil:
		return e.Component.Fields.Get(name)
	case e.Label == "thing."+name:
		return record.Properties().Get(name)
	}
	return nil
}

// OwnText returns the More of a search that also takes what was typed, as its last choice.
func OwnText(group string, take func(text string)) func(query string) []widgets.Item {
	return func(query string) []widgets.Item {
		if query = strings.TrimSpace(query); query == "" {
			return nil
		}
		// Found only by its detail, it ranks below every real match.
		return []widgets.Item{{Title: "Use", Detail: query, Group: group, Icon: "edit", Remote: true, Pick: func() { take(query) }}}
	}
}
