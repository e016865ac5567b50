package scene

import (
	"slices"
	"strings"

	"diorama/runtime/field"
	"diorama/runtime/value"
)

// tidy returns an authored value as a clean file would hold it: names in their proper letter case,
// numbers out of their quotes, paths with slashes. Unlike coercion it neither clamps, rounds nor
// fills in, and it leaves alone what does not fit.
func tidy(spec *field.Spec, v value.Value) value.Value {
	if spec == nil {
		return v
	}
	switch v.Kind() {
	case value.KindList, value.KindRecord:
		return tidyParts(spec, v)
	case value.KindNumber:
		if spec.Type == field.TypeNumber || spec.Type == field.TypeInteger {
			return v
		}
	case value.KindString:
		if strings.HasPrefix(v.Str(), "=") {
			return v
		}
	}
	switch spec.Type {
	case field.TypeNumber, field.TypeInteger:
		spec = numberSpec
	case field.TypeBoolean, field.TypeEnum, field.TypeKey, field.TypeString:
	default:
		if path := tidyPath(v.Str()); spec.Type.IsPath() && path != v.Str() {
			return value.Str(path).WithPos(v.Pos())
		}
		return v
	}
	if clean, err := spec.Coerce(v); err == nil && !v.IsNil() && !clean.Equal(v) {
		return clean.WithPos(v.Pos())
	}
	return v
}

// unquoted returns the number that text spells just as a file would, or else v. So "007" and "1e3" stay text.
func unquoted(v value.Value) value.Value {
	if n, ok := value.ParseNumber(v.Str()); ok && n.Spelling() == "" && !strings.ContainsAny(v.Str(), "eE+") &&
		strings.TrimSuffix(v.Str(), ".0") == n.JSON() {
		return n.WithPos(v.Pos())
	}
	return v
}

var pointFields = field.Specs{field.Number("x", 0, ""), field.Number("y", 0, "")}

func tidyParts(spec *field.Spec, v value.Value) value.Value {
	item := spec.Of
	switch {
	case v.Kind() == value.KindRecord && spec.Type == field.TypeVector:
		return tidyFields(pointFields, v)
	case v.Kind() == value.KindRecord:
		return tidyFields(spec.Fields, v)
	case spec.Type == field.TypeVector || spec.Type == field.TypeColor:
		item = numberSpec
	}
	if item == nil {
		return v
	}
	return rebuilt(v, func(m value.Member) value.Member { return value.Member{Value: tidy(item, m.Value)} })
}

// tidyFields tidies a record's members. Of two keys that mean one field, only the first is respelled.
func tidyFields(specs field.Specs, v value.Value) value.Value {
	if v.Kind() != value.KindRecord || len(specs) == 0 {
		return v
	}
	return rebuilt(v, func(m value.Member) value.Member {
		if spec := specs.Get(m.Key); spec != nil {
			m.Key, m.Value = respelled(v, m.Key, spec.Name), tidy(spec, m.Value)
		}
		return m
	})
}

// respelled returns the proper form of a record's key, unless another key of the record has the better claim.
func respelled(v value.Value, key, proper string) string {
	if key == proper || v.Get(proper).IsSet() {
		return key
	}
	first := slices.IndexFunc(v.Members(), func(m value.Member) bool { return strings.EqualFold(m.Key, proper) })
	if first >= 0 && v.Members()[first].Key != key {
		return key
	}
	return proper
}

// unescaper undoes what JSON makes of a Windows path typed with single backslashes, as in "art\tiles".
var unescaper = strings.NewReplacer(`\`, "/", "\t", "/t", "\n", "/n", "\r", "/r", "\b", "/b", "\f", "/f")

func tidyPath(path string) string {
	if !strings.ContainsAny(path, "\\\t\n\r\b\f") {
		return path
	}
	return unescaper.Replace(path)
}

// ordered returns a record with its members in the order of their Specs and the unknown ones last,
// and so on inside it. It is how fields are saved, whatever order they were set in.
func ordered(specs field.Specs, v value.Value) value.Value {
	if v.Kind() != value.KindRecord || len(specs) == 0 {
		return v
	}
	rank := func(m value.Member) uint { return uint(specs.Index(m.Key)) }
	byRank := func(a, b value.Member) int {
		return int(min(rank(a), uint(len(specs)))) - int(min(rank(b), uint(len(specs))))
	}
	if !slices.IsSortedFunc(v.Members(), byRank) {
		v = value.Record(slices.SortedStableFunc(slices.Values(v.Members()), byRank)...)
	}
	return rebuilt(v, func(m value.Member) value.Member {
		if m.Value.Len() > 0 {
			m.Value = orderedInside(specs.Get(m.Key), m.Value)
		}
		return m
	})
}

func orderedInside(spec *field.Spec, v value.Value) value.Value {
	switch {
	case spec == nil:
		return v
	case spec.Type == field.TypeVector:
		return ordered(pointFields, v)
	case v.Kind() == value.KindList && spec.Of != nil:
		return rebuilt(v, func(m value.Member) value.Member { return value.Member{Value: orderedInside(spec.Of, m.Value)} })
	}
	return ordered(spec.Fields, v)
}
