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

// Keys returns a record with its keys renamed. A member whose name another has taken is dropped.
func (rs Renames) Keys(kind RenameKind, in, of string, v value.Value) value.Value {
	for _, r := range rs {
		if r.Kind == kind && strings.EqualFold(r.In, in) && strings.EqualFold(r.Of, of) {
			v = r.key(v)
		}
	}
	return v
}

// key applies the rename to a record's keys.
func (r Rename) key(v value.Value) value.Value {
	if r.From == r.To || v.Kind() != value.KindRecord {
		return v
	}
	v = v.Without(r.To)
	if slices.Contains(v.Keys(), r.From) {
		v = v.Renamed(r.From, r.To)
	}
	return v
}
