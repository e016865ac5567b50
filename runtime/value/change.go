package value

import (
	"slices"
	"strconv"
)

// With returns the record with a member set: in its old place, or else last.
// Setting an absent Value removes the member. What is no record counts as an empty one.
func (v Value) With(key string, item Value) Value {
	members := v.Members()
	i := slices.IndexFunc(members, func(m Member) bool { return m.Key == key })
	switch {
	case i < 0 && !item.IsSet():
		return v
	case i < 0:
		members = append(slices.Clip(members), M(key, item))
	case !item.IsSet():
		members = slices.Delete(slices.Clone(members), i, i+1)
	default:
		members = slices.Clone(members)
		members[i].Value = item
	}
	return Record(members...).WithPos(v.Pos())
}

// Without returns the record less one member.
func (v Value) Without(key string) Value { return v.With(key, Value{}) }

// Renamed returns the record with a key changed, in the same place.
func (v Value) Renamed(from, to string) Value {
	if from == to || !v.Get(from).IsSet() {
		return v
	}
	members := slices.Clone(v.Without(to).Members())
	for i := range members {
		if members[i].Key == from {
			members[i].Key = to
		}
	}
	return Record(members...).WithPos(v.Pos())
}

// Splice returns the list with count items from index i replaced by others.
// The range is clipped to the list. What is no list counts as an empty one.
func (v Value) Splice(i, count int, others ...Value) Value {
	items := v.Items()
	i = min(max(i, 0), len(items))
	end := i + min(max(count, 0), len(items)-i)
	return List(slices.Concat(items[:i], others, items[end:])...).WithPos(v.Pos())
}

// Append returns the list with more items at its end.
func (v Value) Append(more ...Value) Value { return v.Splice(v.Len(), 0, more...) }

// At follows a path of keys, as Fold does, and of list indexes written as numbers.
func (v Value) At(path ...string) Value {
	for _, step := range path {
		if i, err := strconv.Atoi(step); err == nil && v.kind == KindList {
			v = v.Item(i)
		} else {
			v = v.Fold(step)
		}
	}
	return v
}

// WithAt returns v with the Value at a path replaced, or removed if item is absent.
// Records that are missing on the way are made.
func (v Value) WithAt(path []string, item Value) Value {
	if len(path) == 0 {
		return item
	}
	if i, err := strconv.Atoi(path[0]); err == nil && v.kind == KindList {
		if inner := v.Item(i).WithAt(path[1:], item); inner.IsSet() {
			return v.Splice(i, 1, inner)
		}
		return v.Splice(i, 1)
	}
	key := path[0]
	if i := v.index(key); i >= 0 {
		key = v.Members()[i].Key
	}
	return v.With(key, v.Get(key).WithAt(path[1:], item))
}

// MapLeaves returns v with everything that is no list or record passed through change.
// Parts in which nothing changes are shared, so Same tells whether anything did.
func (v Value) MapLeaves(change func(Value) Value) Value {
	switch v.kind {
	case KindList:
		var items []Value
		for i, item := range v.Items() {
			if changed := item.MapLeaves(change); !changed.Same(item) {
				if items == nil {
					items = slices.Clone(v.Items())
				}
				items[i] = changed
			}
		}
		if items != nil {
			return List(items...).WithPos(v.Pos())
		}
	case KindRecord:
		var members []Member
		for i, m := range v.Members() {
			if changed := m.Value.MapLeaves(change); !changed.Same(m.Value) {
				if members == nil {
					members = slices.Clone(v.Members())
				}
				members[i].Value = changed
			}
		}
		if members != nil {
			return Record(members...).WithPos(v.Pos())
		}
	default:
		return change(v)
	}
	return v
}
