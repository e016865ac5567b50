package field

import (
	"slices"
	"strconv"
	"strings"

	"diorama/runtime/value"
)

// Expression returns the JavaScript of an authored value that starts with one "=".
func Expression(v value.Value) (source string, ok bool) {
	source, ok = strings.CutPrefix(v.Str(), "=")
	return source, ok && !strings.HasPrefix(source, "=")
}

// Formula is an "=" expression in an authored value.
type Formula struct {
	Path   []string // to its place inside the value, for value.WithAt; empty if it is the whole
	Source string
}

// Authored reads a value as an author wrote it. It returns the value coerced, with a leading
// "==" read as "=" and a default standing in for each expression, and those expressions.
func (s *Spec) Authored(v value.Value) (value.Value, []Formula, error) {
	var formulas []Formula
	if v.Kind() >= value.KindString {
		v = s.mapText(v, nil, func(leaf *Spec, text value.Value, path []string) value.Value {
			if source, ok := Expression(text); ok {
				formulas = append(formulas, Formula{slices.Clone(path), source})
				return leaf.Default
			}
			if strings.HasPrefix(text.Str(), "==") {
				return value.Str(text.Str()[1:])
			}
			return text
		})
	}
	coerced, err := s.Coerce(v)
	return coerced, formulas, err
}

// Saved is the opposite of Authored: it returns a coerced value as a file holds it. Colours
// become text, and text that starts with "=" gains another, so that it is never evaluated.
// Handles to Things are left for the caller to turn into GUIDs.
func (s *Spec) Saved(v value.Value) value.Value {
	v = s.mapText(v, nil, func(_ *Spec, text value.Value, _ []string) value.Value {
		if strings.HasPrefix(text.Str(), "=") {
			return value.Str("=" + text.Str())
		}
		return text
	})
	return v.MapLeaves(func(leaf value.Value) value.Value {
		if leaf.Kind() == value.KindColor {
			return value.Str(value.FormatColor(leaf.Color()))
		}
		return leaf
	})
}

// SavedDefault returns the default as a file holds it.
func (s *Spec) SavedDefault() value.Value { return s.Computed.Or(s.Saved(s.Default)) }

// MapText returns v with each piece of text in it passed through change, along with the Spec
// that it falls under. It does not look inside data. Parts that do not change are shared.
func (s *Spec) MapText(v value.Value, change func(leaf *Spec, text value.Value) value.Value) value.Value {
	return s.mapText(v, nil, func(leaf *Spec, text value.Value, _ []string) value.Value { return change(leaf, text) })
}

var coordinate = New("coordinate", TypeNumber, "")

func (s *Spec) mapText(v value.Value, path []string, change func(*Spec, value.Value, []string) value.Value) value.Value {
	if s == nil || s.Type == TypeData {
		return v
	}
	if v.Kind() == value.KindString {
		return change(s, v, path)
	}
	var items []value.Value
	for i, item := range v.Items() {
		if item.Kind() < value.KindString {
			continue
		}
		step := strconv.Itoa(i)
		if s.Type == TypeVector && i < 2 {
			step = "xy"[i : i+1]
		}
		if changed := s.part("").mapText(item, append(path, step), change); !changed.Same(item) {
			if items == nil {
				items = slices.Clone(v.Items())
			}
			items[i] = changed
		}
	}
	if items != nil {
		return value.List(items...).WithPos(v.Pos())
	}
	for _, m := range v.Members() {
		if changed := s.part(m.Key).mapText(m.Value, append(path, m.Key), change); !changed.Same(m.Value) {
			v = v.With(m.Key, changed)
		}
	}
	return v
}

// part returns the Spec of an item or member, or nil.
func (s *Spec) part(key string) *Spec {
	switch s.Type {
	case TypeVector:
		return coordinate
	case TypeList:
		return s.Of
	}
	return s.Fields.Get(key)
}
