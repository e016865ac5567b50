package edit

import (
	"regexp"
	"slices"
	"strings"

	"diorama/runtime/diag"
	"diorama/runtime/field"
	"diorama/runtime/record"
	"diorama/runtime/value"
)

var identifier = regexp.MustCompile(`^[\pL_$][\pL\pN_$]*$`)

// mention is a selector as it is written somewhere.
type mention struct {
	text    string
	place   diag.Place
	many    bool // it means all that it matches, not the nearest
	nearest bool // though many, a name in it means only its nearest bearers
}

// mapRefs returns a record with each selector that it sets passed through change.
func (e *Editor) mapRefs(t record.Thing, change func(mention) string) record.Thing {
	t.Components = slices.Clone(t.Components)
	for i, c := range t.Components {
		def := e.registry.Get(c.Type)
		if def == nil {
			continue
		}
		for _, m := range c.Fields.Members() {
			v := def.Fields.Get(m.Key).MapText(m.Value, func(leaf *field.Spec, text value.Value) value.Value {
				if leaf.Type != field.TypeRef && leaf.Type != field.TypeSelector || strings.HasPrefix(text.Str(), "=") {
					return text
				}
				return value.Str(change(mention{text: text.Str(), place: diag.Place{Component: def.ID, Member: m.Key}, many: leaf.Type == field.TypeSelector}))
			})
			t.Components[i].Fields = t.Components[i].Fields.With(m.Key, v)
		}
	}
	return t
}

func (e *Editor) mapDefinitionRefs(d value.Value, change func(mention) string) value.Value { return d }
func (e *Editor) renameVariableUses(from, to string)                                       {}
func (e *Editor) renameBlueprintUses(from, to string)                                      {}
