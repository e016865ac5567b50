package edit

import (
	"slices"

	"diorama/runtime/field"
	"diorama/runtime/record"
	"diorama/runtime/value"
)

// Unlike thins out a large selection, in one pass. For each of a component's fields, or of the properties if
// component is "", it gives the first Thing and those that may not hold it as the first does. Read says the same
// of those as of them all.
func (e *Editor) Unlike(ids []ID, component string, specs field.Specs) [][]ID {
	lists := make([][]ID, len(specs))
	first := e.Doc.node(ids[0])
	if first == nil || e.Things != Things(e.Doc) {
		return slices.Repeat([][]ID{ids}, len(specs))
	}
	for i := range lists {
		lists[i] = ids[:1:1]
	}
	model := valuesIn(first.thing, component)
	for _, id := range ids[1:] {
		n := e.Doc.node(id)
		if n == nil {
			continue
		}
		note := func(name string) {
			if i := specs.Index(name); i >= 0 && lists[i][len(lists[i])-1] != id {
				lists[i] = append(lists[i], id)
			}
		}
		values := valuesIn(n.thing, component)
		noteDifferences(model, values, note)
		if n.thing.From.Base != nil || first.thing.From.Base != nil { // an equal value may have another Source
			for _, m := range valuesIn(n.own(), component).Members() {
				note(m.Key)
			}
		}
	}
	return lists
}

// valuesIn returns the record of a component's fields, or of the properties.
func valuesIn(t *record.Thing, component string) value.Value {
	if t != nil && component == "" {
		return t.Props
	}
	if t != nil {
		if c := t.Component(component); c != nil {
			return c.Fields
		}
	}
	return value.Value{}
}

func noteDifferences(a, b value.Value, note func(name string)) {
	for _, m := range a.Members() {
		if !m.Value.Equal(b.Get(m.Key)) {
			note(m.Key)
		}
	}
	for _, m := range b.Members() {
		if !a.Get(m.Key).IsSet() {
			note(m.Key)
		}
	}
}

// SharedCards is Cards, but quick for many Things that have the same components.
func (e *Editor) SharedCards(ids []ID) []Card {
	if e.Things != Things(e.Doc) {
		return e.Cards(ids)
	}
	const mostKinds = 16
	var kinds []*record.Thing
	var unlike []ID
	for _, id := range ids {
		n := e.Doc.node(id)
		if n != nil && slices.ContainsFunc(kinds, func(t *record.Thing) bool { return sameCards(t, n.thing) }) {
			continue
		}
		if unlike = append(unlike, id); n != nil && len(kinds) < mostKinds {
			kinds = append(kinds, n.thing)
		}
	}
	return e.Cards(unlike)
}

func sameCards(a, b *record.Thing) bool {
	return slices.Equal(a.Removed, b.Removed) && slices.EqualFunc(a.Components, b.Components, func(c, d record.Component) bool {
		return c.Type == d.Type && c.Version == d.Version && isEnabled(c) == isEnabled(d) && c.Extra.Equal(d.Extra)
	})
}
