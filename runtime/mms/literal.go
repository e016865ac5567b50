package mms

import (
	"slices"
	"strconv"
	"strings"

	"diorama/runtime/field"
	"diorama/runtime/value"
)

func isWord(text string) bool { return text != "" && wordSize(text) == len(text) }

func (w *writer) key(name string, quote bool) {
	if quote || !isWord(name) {
		w.out = value.AppendQuoted(w.out, name)
	} else {
		w.text(name)
	}
}

// wholeNumbers is the Spec of a field's own description when that says "integer".
var wholeNumbers = field.Record("", "", field.Integer("default", 0, ""), field.Integer("min", 0, ""), field.Integer("max", 0, ""), field.Integer("step", 0, ""))

// memberSpec returns what is known of a record's member, which decides how its numbers are written.
func memberSpec(spec *field.Spec, record value.Value, key string) *field.Spec {
	if spec == nil || len(spec.Fields) == 0 {
		if record.Len() > 16 || record.Get("type").Str() != string(field.TypeInteger) {
			return nil
		}
		spec = wholeNumbers
	}
	return spec.Fields.Get(key)
}

func itemSpec(spec *field.Spec) *field.Spec {
	if spec == nil {
		return nil
	}
	return spec.Of
}

// value writes v on one line if its shape is simple and no comment stands inside it.
func (w *writer) value(v value.Value, spec *field.Spec, key, anchor string) {
	if !w.inside[anchor] && fitsLine(v, key, 0) || v.Kind() != value.KindList && v.Kind() != value.KindRecord {
		w.line(v, spec, anchor)
	} else {
		w.spread(v, spec, anchor)
	}
}

// fitsLine is more generous than JSON's rule: a flat record fits, and in a list so does one that holds flat records.
func fitsLine(v value.Value, key string, depth int) bool {
	if v.Kind() != value.KindRecord {
		return v.FitsLine(key)
	}
	return (depth == 0 || depth == 1 && key != "") && !slices.ContainsFunc(v.Members(), func(m value.Member) bool {
		if m.Value.Kind() == value.KindRecord && key != "" && m.Value.Len() > 0 {
			return true
		}
		return !fitsLine(m.Value, m.Key, depth+1)
	})
}

// spread writes a list or a record with a line for each part.
func (w *writer) spread(v value.Value, spec *field.Spec, anchor string) {
	brackets := "[]"
	if v.Kind() == value.KindRecord {
		brackets = "{}"
	}
	w.text(brackets[:1])
	start := len(w.out)
	w.depth++
	for i, item := range v.Items() {
		at := w.anchorOf(anchor, strconv.Itoa(i))
		if w.before != nil && idStep(item) != "" && w.commented(join(anchor, idStep(item))) {
			at = join(anchor, idStep(item))
		}
		w.statement(at, func() {
			w.value(item, itemSpec(spec), "", at)
			w.text(",")
		})
	}
	for _, m := range v.Members() {
		at := w.anchorOf(anchor, m.Key)
		w.statement(at, func() {
			w.key(m.Key, false)
			w.text(" = ")
			w.value(m.Value, memberSpec(spec, v, m.Key), m.Key, at)
		})
	}
	w.leading(w.anchorOf(anchor, endAnchor))
	if w.depth--; len(w.out) > start {
		w.newLine()
	}
	w.text(brackets[1:])
}

func (w *writer) lineText(v value.Value) string {
	w.line(v, nil, "")
	return string(w.out)
}

func (w *writer) line(v value.Value, spec *field.Spec, anchor string) {
	switch v.Kind() {
	case value.KindNumber:
		w.number(v, spec != nil && spec.Type == field.TypeInteger, anchor)
	case value.KindString:
		w.out = value.AppendQuoted(w.out, v.Str())
	case value.KindList:
		w.text("[")
		for i, item := range v.Items() {
			if i > 0 {
				w.text(", ")
			}
			w.line(item, itemSpec(spec), w.anchorOf(anchor, strconv.Itoa(i)))
		}
		w.text("]")
	case value.KindRecord:
		w.text("{")
		for i, m := range v.Members() {
			if i > 0 {
				w.text(", ")
			}
			w.key(m.Key, false)
			w.text(" = ")
			w.line(m.Value, memberSpec(spec, v, m.Key), w.anchorOf(anchor, m.Key))
		}
		w.text("}")
	default:
		w.text(v.JSON())
	}
}

// number writes no exponent, and a decimal point unless the field is for whole numbers.
func (w *writer) number(v value.Value, whole bool, anchor string) {
	unit := unitOf(v)
	if unit == "" && (v.Spelling() != "" || !isFinite(v.Num())) {
		w.text(v.JSON())
		return
	}
	digits := "0"
	if v.Num() != 0 {
		digits = strconv.FormatFloat(v.Num(), 'f', -1, 64)
	}
	if w.source != nil {
		if noted := w.source[anchor+unitSuffix].Str(); noted != "" && unitSize(noted) == len(noted) {
			unit = noted
			delete(w.source, anchor+unitSuffix)
		}
	}
	if w.text(digits); !whole && unit == "" && !strings.Contains(digits, ".") {
		w.text(".0")
	}
	w.text(unit)
}
