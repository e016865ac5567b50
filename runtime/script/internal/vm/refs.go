package vm

import (
	"slices"

	"diorama/runtime/field"
	"diorama/runtime/value"
)

// refs remembers the selectors in a stored list or record, which a script sees only as the Things
// that they found. When the view is stored again, those that the script left keep their text.
type refs struct {
	stored value.Value
	found  []Val // for each of its items or members
}

func isRef(spec *field.Spec) bool { return spec != nil && spec.Type == field.TypeRef }

func isText(v value.Value) bool { return v.Kind() == value.KindString }

// keepInList puts the selectors back into copied, the copy of items. Those at either end are matched
// by place, and the rest by the Thing that they found, so they keep their text when they move.
func (r *refs) keepInList(items []Val, copied []value.Value) {
	stored, found := r.stored.Items(), r.found
	for len(items) > 0 && len(found) > 0 && items[0] == found[0] {
		copied[0] = stored[0]
		items, copied, stored, found = items[1:], copied[1:], stored[1:], found[1:]
	}
	for i, j := len(items)-1, len(found)-1; i >= 0 && j >= 0 && items[i] == found[j]; i, j = i-1, j-1 {
		copied[i] = stored[j]
		items, found = items[:i], found[:j]
	}
	unused := map[Val][]value.Value{}
	for i, v := range found {
		unused[v] = append(unused[v], stored[i])
	}
	for i, v := range items {
		if left := unused[v]; len(left) > 0 {
			copied[i], unused[v] = left[0], left[1:]
		}
	}
}

// keepInRecord puts the selectors back into copied, the copy of o's members.
func (r *refs) keepInRecord(m *Machine, o *Object, copied []value.Member) {
	for i, old := range r.stored.Members() {
		if now, _ := o.Own(m, old.Key); isText(old.Value) && now == r.found[i] {
			copied[slices.IndexFunc(copied, func(c value.Member) bool { return c.Key == old.Key })].Value = old.Value
		}
	}
}
