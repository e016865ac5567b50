package value

import (
	"bytes"
	"io"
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
func (v Value) Pretty() []byte {
	var text bytes.Buffer
	_ = v.WritePretty(&text, EachItem) // a Buffer takes everything
	return text.Bytes()
}

// A Lister passes the items of a list to write, in order. With one that makes the items of some
// lists only as they are asked for, a document is written without ever being whole in memory.
type Lister func(list Value, write func(item Value))

// EachItem is the Lister that gives the items that a list holds.
func EachItem(list Value, write func(item Value)) {
	for _, item := range list.Items() {
		write(item)
	}
}

// WritePretty writes what Pretty returns, a piece at a time. Each gives the items of the lists that take several lines.
func (v Value) WritePretty(to io.Writer, each Lister) error {
	p := &printer{to: to, each: each}
	p.item = p.writeItem
	p.write(v, "")
	p.out = append(p.out, '\n')
	p.flush()
	return p.err
}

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

// printer lays out a Value, and keeps the first error in writing it.
type printer struct {
	to    io.Writer
	each  Lister
	item  func(Value) // writeItem, bound once
	spell func(out []byte, comment string) []byte
	out   []byte
	depth int
	empty bool // the innermost list or record has no part yet
	err   error
}

func (p *printer) write(v Value, key string) {
	if v.FitsLine(key) {
		p.out = v.appendLine(p.out, " ")
		return
	}
	brackets := "[]"
	if v.kind == KindRecord {
		brackets = "{}"
	}
	p.out, p.empty = append(p.out, brackets[0]), true
	if p.depth++; v.kind == KindList {
		p.each(v, p.item)
	}
	for _, m := range v.Members() {
		if m.Value.IsSet() {
			p.nextLine()
			p.out = append(AppendQuoted(p.out, m.Key), ": "...)
			p.write(m.Value, m.Key)
		}
	}
	if p.depth--; !p.empty {
		p.out = AppendLineBreak(p.out, p.depth)
	}
	p.out, p.empty = append(p.out, brackets[1]), false
}

func (p *printer) writeItem(item Value) {
	p.nextLine()
	p.write(item, "")
}

func (p *printer) nextLine() {
	const piece = 32 << 10
	if !p.empty {
		p.out = append(p.out, ',')
	}
	if len(p.out) > piece && p.spell == nil { // a comment is indented as the text before it is
		p.flush()
	}
	p.out, p.empty = AppendLineBreak(p.out, p.depth), false
}

func (p *printer) flush() {
	if p.err == nil {
		_, p.err = p.to.Write(p.out)
	}
	p.out = p.out[:0]
}

// AppendLineBreak starts a new line at a depth. Indenting stops at some depth, so that a
// file grows in step with its scene however deep that is.
func AppendLineBreak(out []byte, depth int) []byte {
	const indent = "\n                                                                "
	return append(out, indent[:min(1+2*depth, len(indent))]...)
}

// FitsLine reports whether files hold v, under a key, on one line: anything plain, a list of numbers
// or of a few words, a point, a wire or a rename. Lines of script and rows of tiles get a line each.
func (v Value) FitsLine(key string) bool {
	if v.Len() == 0 {
		return true
	}
	if members := v.Members(); members != nil {
		if n := len(members); n > 2 && members[0].Key == "kind" && members[n-2].Key == "from" && members[n-1].Key == "to" {
			return !slices.ContainsFunc(members, func(m Member) bool { return m.Value.Len() > 0 })
		}
		if len(members) != 2 || members[0].Value.Len()+members[1].Value.Len() > 0 {
			return false
		}
		a, b := members[0].Key, members[1].Key
		return a == "x" && b == "y" || a == "from" && b == "to"
	}
	words := v.Len() == 1
	switch key {
	case "tags", "requires", "options", "removed", "persist", "stored", "targets":
		words = true
	}
	return !slices.ContainsFunc(v.Items(), func(item Value) bool {
		return item.Len() > 0 || item.kind == KindString && !words
	})
}
