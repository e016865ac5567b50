package sentence

import (
	"strings"

	"diorama/runtime/field"
	"diorama/runtime/value"
)

// Repeated is what a repeater hands to the instances of its blueprint.
type Repeated struct {
	Source string      // the expression of the list, if it is bound to one
	Items  value.Value // or else the list itself
	Item   *field.Spec
}

// Repeated reads the fields of a component that keeps a child for each item, and reports whether those children are of a blueprint.
func (s Scope) Repeated(fields value.Value, blueprint string) (r Repeated, isOf bool) {
	if !strings.EqualFold(fields.Fold("blueprint").Str(), blueprint) {
		return r, false
	}
	if _, source, _, bound := field.CutTemplate(fields.Fold("bind").Str()); bound {
		return Repeated{Source: source, Item: ItemOf(s.TypeOfSource(source))}, true
	}
	return Repeated{Items: fields.Fold("items"), Item: ItemOf(TypeOfValue("", fields.Fold("items")))}, true
}
