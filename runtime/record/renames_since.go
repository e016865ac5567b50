package record

import (
	"slices"
	"strings"

	"diorama/runtime/value"
)

// Renames is a list of renames, oldest first, that data which was written before them goes through.
type Renames []Rename

// mark is how stored data notes that it has been through a rename.
func (r Rename) mark() string {
	return strings.Join([]string{string(r.Kind), r.In, r.Of, r.From, r.To}, "|")
}

// Marks returns what stored data notes of the renames that it knows, for RenamesSince.
func (rs Renames) Marks() []string {
	marks := make([]string, len(rs))
	for i, r := range rs {
		marks[i] = r.mark()
	}
	return marks
}

// RenamesSince returns those of all renames that data with some Marks has not been through. A rename
// that was made twice counts twice, so swapped and reused names come out right.
func RenamesSince(all []Rename, marks []string) (since Renames) {
	known := map[string]int{}
	for _, mark := range marks {
		known[mark]++
	}
	for _, r := range all {
		if mark := r.mark(); known[mark] > 0 {
			known[mark]--
		} else {
			since = append(since, r)
		}
	}
	return since
}

// name applies the rename to a name of its kind. It gives "" for one that has gone, since another took its place.
func (r Rename) name(name string) string {
	switch {
	case strings.EqualFold(name, r.From):
		return r.To
	case strings.EqualFold(name, r.To):
		return ""
	}
	return name
}

// Name returns what a component or a blueprint is called now, or "" if another has taken its name.
func (rs Renames) Name(kind RenameKind, name string) string {
	for _, r := range rs {
		if r.Kind == kind {
			name = r.name(name)
		}
	}
	return name
}

// Variables returns a record of variables under their present names. One whose name another has taken is dropped.
func (rs Renames) Variables(v value.Value) value.Value {
	for _, r := range rs {
		if r.Kind == RenameVariable {
			v = r.key(v, r.From)
		}
	}
	return v
}

// Fields returns a record of a component's fields under their present names, and so the members of its records.
func (rs Renames) Fields(component string, v value.Value) value.Value {
	for _, r := range rs {
		switch {
		case r.Kind == RenameComponent:
			component = r.name(component)
		case !strings.EqualFold(r.In, component):
		case r.Kind == RenameField:
			v = r.keysAt(v, nil)
		case r.Kind == RenameMember:
			v = r.keysAt(v, r.Members())
		}
	}
	return v
}

// Member returns what an action or an event of a component is called now, with its component, and a record
// of its parameters or its payload under their present names.
func (rs Renames) Member(kind RenameKind, component, name string, values value.Value) (string, string, value.Value) {
	inner := map[RenameKind]RenameKind{RenameAction: RenameActionParam, RenameEvent: RenamePayload}[kind]
	for _, r := range rs {
		switch {
		case r.Kind == RenameComponent:
			component = r.name(component)
		case !strings.EqualFold(r.In, component):
		case r.Kind == kind:
			name = r.name(name)
		case r.Kind == inner && strings.EqualFold(r.Of, name):
			values = r.keysAt(values, nil)
		}
	}
	return component, name, values
}

// keysAt applies the rename to the keys of the records that a path of members leads to, through any lists.
func (r Rename) keysAt(v value.Value, path []string) value.Value {
	switch {
	case v.Kind() == value.KindList:
		items := slices.Clone(v.Items())
		for i, item := range items {
			items[i] = r.keysAt(item, path)
		}
		return value.List(items...)
	case len(path) == 0:
		keys := append(v.Keys(), r.From)
		return r.key(v, keys[slices.IndexFunc(keys, func(key string) bool { return strings.EqualFold(key, r.From) })])
	case v.Kind() == value.KindRecord && v.Fold(path[0]).IsSet():
		return v.WithAt(path[:1], r.keysAt(v.Fold(path[0]), path[1:]))
	}
	return v
}

// key gives one of a record's keys the new name.
func (r Rename) key(v value.Value, from string) value.Value {
	if from == r.To || v.Kind() != value.KindRecord {
		return v
	}
	return v.Without(r.To).Renamed(from, r.To)
}
