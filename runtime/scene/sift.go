package scene

import (
	"slices"
	"strings"

	"diorama/runtime/field"
	"diorama/runtime/mms"
	"diorama/runtime/record"
	"diorama/runtime/value"
)

// keys are the keys that one kind of record knows.
type keys []string

var (
	sceneKeys     = keys{"version", "name", "settings", "variables", "include", "projectComponents", "blueprints", "components", "removed", "flow", "renames", "comments", "objects", mms.KeyJSONComments}
	thingKeys     = append(keys(record.Properties().Names()), "components", "children", "blueprint", "guid", "flow", "removed", "overrides", "comments")
	componentKeys = keys{"type", "fields", "version", "enabled"}
	blueprintKeys = keys{"id", "object"}
)

// index finds a key in any letter case, or returns -1.
func (known keys) index(key string) int {
	if i := slices.Index(known, key); i >= 0 {
		return i
	}
	key = strings.TrimSpace(key)
	return slices.IndexFunc(known, func(proper string) bool { return strings.EqualFold(proper, key) })
}

// sift offers each known member of a record to take, once and under its proper key. Take
// returns what it could not use, or absent. The result holds that and the unknown members.
func (known keys) sift(v value.Value, take func(value.Member) value.Value) value.Value {
	var extra []value.Member
	var seen uint32
	for _, m := range v.Members() {
		if i := known.index(m.Key); i >= 0 && seen&(1<<i) == 0 {
			seen |= 1 << i
			m.Value = take(value.Member{Key: known[i], Value: m.Value, Pos: m.Pos})
		}
		if m.Value.IsSet() {
			extra = append(extra, m)
		}
	}
	if extra == nil {
		return value.Value{}
	}
	return value.Record(extra...)
}

// siftList offers each item of a list to take, and returns those that it refused, or absent.
func siftList(v value.Value, take func(value.Value) bool) value.Value {
	if v.Kind() != value.KindList {
		return unless(v.IsNil(), v)
	}
	var refused []value.Value
	for _, item := range v.Items() {
		if !take(item) {
			refused = append(refused, item)
		}
	}
	return unless(refused == nil, value.List(refused...).WithPos(v.Pos()))
}

// siftTexts reads a list of text, or one piece of it.
func siftTexts(v value.Value, texts *[]string) value.Value {
	if v.Kind() == value.KindString {
		v = value.List(v)
	}
	return siftList(v, func(item value.Value) bool {
		if item.Kind() == value.KindString {
			*texts = append(*texts, item.Str())
		}
		return item.Kind() == value.KindString
	})
}

// siftPaths is siftTexts for paths, which get slashes.
func siftPaths(v value.Value, paths *[]string) value.Value {
	rest := siftTexts(v, paths)
	for i, path := range *paths {
		(*paths)[i] = tidyPath(path)
	}
	return rest
}

// siftRecord stores a record, and returns anything else but null.
func siftRecord(v value.Value, into *value.Value) value.Value {
	if v.Kind() != value.KindRecord {
		return unless(v.IsNil(), v)
	}
	*into = v
	return value.Value{}
}

var textSpec = field.String("text", "", "")

func siftText(v value.Value, into *string) value.Value {
	text, err := textSpec.Coerce(v)
	*into = text.Str()
	return unless(err == nil || v.IsNil(), v)
}

// unless returns v, or absent if it was used.
func unless(used bool, v value.Value) value.Value {
	if used {
		return value.Value{}
	}
	return v
}

// unplaced returns a copy of v without positions, for a Value that comes from no file of the scene.
func unplaced(v value.Value) value.Value {
	return rebuilt(v, func(m value.Member) value.Member { return value.M(m.Key, unplaced(m.Value)) }).WithPos(0)
}

// rebuilt passes each member of a record, or each item of a list as a member with no key, through
// change. If that changes nothing, it returns v itself.
func rebuilt(v value.Value, change func(value.Member) value.Member) value.Value {
	var items []value.Value
	for i, item := range v.Items() {
		if changed := change(value.Member{Value: item}).Value; !changed.Same(item) || changed.Pos() != item.Pos() {
			if items == nil {
				items = append(items, v.Items()...)
			}
			items[i] = changed
		}
	}
	if items != nil {
		return value.List(items...).WithPos(v.Pos())
	}
	var members []value.Member
	for i, m := range v.Members() {
		if changed := change(m); !changed.Value.Same(m.Value) || changed.Key != m.Key || changed.Pos != m.Pos || changed.Value.Pos() != m.Value.Pos() {
			if members == nil {
				members = append(members, v.Members()...)
			}
			members[i] = changed
		}
	}
	if members != nil {
		return value.Record(members...).WithPos(v.Pos())
	}
	return v
}
