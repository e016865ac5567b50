package edit

import (
	"slices"
	"strings"

	"github.com/google/uuid"

	"diorama/runtime/record"
	"diorama/runtime/ref"
	"diorama/runtime/value"
)

// keepIdentities comes before any change to the records, so that saved games still know them afterwards.
// Until the first there is no need, which keeps opening quick.
func (d *Document) keepIdentities() {
	if d.scene.Noted == nil {
		d.scene.NoteIdentities()
	}
}

// keepNewIdentities does the same for the records that were added since, once a saved game could hold them.
func (d *Document) keepNewIdentities() {
	if d.scene.Noted != nil {
		d.scene.NoteIdentities()
	}
}

// newGUID returns a GUID for a record that has none.
func (d *Document) newGUID(t *record.Thing) uuid.UUID {
	d.keepIdentities()
	return d.scene.NewGUID(t)
}

// clone copies a record and all that is authored below it, under new IDs and with the same GUIDs.
func (d *Document) clone(t, parent *record.Thing) *record.Thing {
	c := *t
	c.ID, c.Parent, c.Pos, c.Children = d.scene.NewID(), parent, 0, nil
	c.Components, c.Overrides = slices.Clone(t.Components), slices.Clone(t.Overrides)
	for i, o := range c.Overrides {
		if o.Set != nil {
			c.Overrides[i].Set = d.clone(o.Set, &c)
		}
	}
	for _, child := range t.Children {
		c.Add(d.clone(child, &c))
	}
	return &c
}

// mapValues passes each Value of one record through change, in place.
func mapValues(t *record.Thing, change func(value.Value) value.Value) {
	t.Props, t.Flow, t.Extra = change(t.Props), change(t.Flow), change(t.Extra)
	for i := range t.Components {
		c := &t.Components[i]
		c.Fields, c.Extra = change(c.Fields), change(c.Extra)
	}
}

// eachValue visits each Value of one record.
func eachValue(t *record.Thing, visit func(value.Value)) {
	visit(t.Props)
	visit(t.Flow)
	visit(t.Extra)
	for i := range t.Components {
		visit(t.Components[i].Fields)
		visit(t.Components[i].Extra)
	}
}

// anyText reports whether any text in a Value passes a test.
func anyText(v value.Value, test func(string) bool) bool {
	switch v.Kind() {
	case value.KindString:
		return test(v.Str())
	case value.KindList:
		return slices.ContainsFunc(v.Items(), func(item value.Value) bool { return anyText(item, test) })
	}
	return slices.ContainsFunc(v.Members(), func(m value.Member) bool { return anyText(m.Value, test) })
}

// mapGUIDs returns v with each GUID that is written anywhere in its text passed through change.
func mapGUIDs(v value.Value, change func(uuid.UUID) uuid.UUID) value.Value {
	return v.MapLeaves(func(leaf value.Value) value.Value {
		var out strings.Builder
		text, done := leaf.Str(), 0
		ref.GUIDsIn(text, func(old uuid.UUID, at ref.Span) {
			if guid := change(old); guid != old {
				out.WriteString(text[done:at.Start] + guid.String())
				done = at.End
			}
		})
		if done == 0 {
			return leaf
		}
		return value.Str(out.String() + text[done:])
	})
}

// freshGUIDs returns a new GUID for each that some records, or those below them, have.
func freshGUIDs(things ...*record.Thing) map[uuid.UUID]uuid.UUID {
	fresh := map[uuid.UUID]uuid.UUID{}
	for _, top := range things {
		for t := range top.Records {
			if t.GUID != uuid.Nil {
				fresh[t.GUID] = uuid.New()
			}
		}
	}
	return fresh
}

// replaceGUIDs changes GUIDs, and all mentions of them, in records that are not yet in the document.
func replaceGUIDs(top *record.Thing, fresh map[uuid.UUID]uuid.UUID) {
	if len(fresh) == 0 {
		return
	}
	replace := func(old uuid.UUID) uuid.UUID {
		if guid, ok := fresh[old]; ok {
			return guid
		}
		return old
	}
	for t := range top.Records {
		if guid := replace(t.GUID); guid != t.GUID {
			t.GUID, t.KeepGUID = guid, false
		}
		mapValues(t, func(v value.Value) value.Value { return mapGUIDs(v, replace) })
	}
}

// remintTaken gives new GUIDs to those of a new record's Things whose own are already in the document.
func (d *Document) remintTaken(top *record.Thing) {
	fresh := freshGUIDs(top)
	if len(fresh) == 0 {
		return
	}
	taken := map[uuid.UUID]uuid.UUID{}
	for t := range d.scene.Records {
		if guid, ok := fresh[t.GUID]; ok {
			taken[t.GUID] = guid
		}
	}
	replaceGUIDs(top, taken)
}

// mentionedGUIDs returns the GUIDs that are written outside a record's tree, and those written inside it.
func (d *Document) mentionedGUIDs(top *record.Thing) (outside, inside map[uuid.UUID]bool) {
	outside, inside = map[uuid.UUID]bool{}, map[uuid.UUID]bool{}
	into := func(set map[uuid.UUID]bool) func(value.Value) {
		return func(v value.Value) {
			anyText(v, func(text string) bool {
				ref.GUIDsIn(text, func(guid uuid.UUID, _ ref.Span) { set[guid] = guid != uuid.Nil })
				return false
			})
		}
	}
	within := setOf(slices.Collect(top.Records))
	noteInside, noteOutside := into(inside), into(outside)
	for t := range d.scene.Records {
		if within[t] {
			eachValue(t, noteInside)
		} else {
			eachValue(t, noteOutside)
		}
	}
	noteOutside(value.List(d.scene.Definitions...))
	noteOutside(d.scene.Variables)
	return outside, inside
}
