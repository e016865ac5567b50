package value

import (
	"math"
	"slices"
	"strconv"
)

// JSON returns v on one line with no spaces. A colour is written as #rrggbb text and a handle
// as its id. What JSON cannot hold (absent, NaN) is null, and absent members are left out.
func (v Value) JSON() string { return string(v.appendLine(nil, "")) }

// MarshalJSON lets a Value be part of what encoding/json writes.
func (v Value) MarshalJSON() ([]byte, error) { return v.appendLine(nil, ""), nil }

// Pretty returns v as a file holds it: indented, and ending in a line break. The layout
// depends on shapes and never on widths, so changing one value changes one line.
func (v Value) Pretty() []byte { return append(v.appendPretty(nil, "", 0), '\n') }

// appendLine writes v on one line, with a gap after each comma and colon.
func (v Value) appendLine(out []byte, gap string) []byte {
	switch v.kind {
	case KindBool:
		return strconv.AppendBool(out, v.Bool())
	case KindNumber:
		return v.appendNumber(out)
	case KindString:
		return AppendQuoted(out, v.Str())
	case KindColor:
		return AppendQuoted(out, FormatColor(v.Color()))
	case KindThing:
		return strconv.AppendUint(out, uint64(v.Thing()), 10)
	case KindList:
		out = append(out, '[')
		for i, item := range v.Items() {
			if i > 0 {
				out = append(append(out, ','), gap...)
			}
			out = item.appendLine(out, gap)
		}
		return append(out, ']')
	case KindRecord:
		out = append(out, '{')
		first := len(out)
		for _, m := range v.Members() {
			if !m.Value.IsSet() {
				continue
			}
			if len(out) > first {
				out = append(append(out, ','), gap...)
			}
			out = m.Value.appendLine(append(append(AppendQuoted(out, m.Key), ':'), gap...), gap)
		}
		return append(out, '}')
	}
	return append(out, "null"...)
}

func (v Value) appendNumber(out []byte) []byte {
	switch {
	case v.p != nil:
		return append(out, v.Spelling()...)
	case math.IsNaN(v.n) || math.IsInf(v.n, 0):
		return append(out, "null"...)
	case math.Abs(v.n) < 1e15 && v.n == math.Trunc(v.n):
		return strconv.AppendInt(out, int64(v.n), 10)
	}
	return append(out, FormatNumber(v.n)...)
}

func (v Value) appendPretty(out []byte, key string, depth int) []byte {
	if v.FitsLine(key) {
		return v.appendLine(out, " ")
	}
	brackets := "[]"
	if v.kind == KindRecord {
		brackets = "{}"
	}
	out = append(out, brackets[0])
	first := len(out)
	for _, item := range v.Items() {
		out = append(item.appendPretty(AppendLineBreak(out, depth+1), "", depth+1), ',')
	}
	for _, m := range v.Members() {
		if m.Value.IsSet() {
			out = append(AppendQuoted(AppendLineBreak(out, depth+1), m.Key), ": "...)
			out = append(m.Value.appendPretty(out, m.Key, depth+1), ',')
		}
	}
	if len(out) > first {
		out = AppendLineBreak(out[:len(out)-1], depth)
	}
	return append(out, brackets[1])
}

// AppendLineBreak starts a new line at a depth. Indenting stops at some depth, so that a
// file grows in step with its scene however deep that is.
func AppendLineBreak(out []byte, depth int) []byte {
	const indent = "\n                                                                "
	return append(out, indent[:min(1+2*depth, len(indent))]...)
}

// FitsLine reports whether files hold v, under a key, on one line: anything plain, a list of numbers
// or of a few words, a point or a wire. Lines of script and rows of tiles get a line each.
func (v Value) FitsLine(key string) bool {
	if v.Len() == 0 {
		return true
	}
	if members := v.Members(); members != nil {
		if len(members) != 2 || members[0].Value.Len()+members[1].Value.Len() > 0 {
			return false
		}
		a, b := members[0].Key, members[1].Key
		return a == "x" && b == "y" || a == "from" && b == "to"
	}
	words := v.Len() == 1
	switch key {
	case "tags", "requires", "options", "removed", "persist", "targets":
		words = true
	}
	return !slices.ContainsFunc(v.Items(), func(item Value) bool {
		return item.Len() > 0 || item.kind == KindString && !words
	})
}
