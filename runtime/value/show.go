package value

import (
	"fmt"
	"image/color"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"
)

// longestShown is how many bytes String gives before it cuts a Value short.
const longestShown = 200

// FormatNumber returns the shortest text that reads back as n, spelled as JavaScript spells it.
func FormatNumber(n float64) string {
	switch size := math.Abs(n); {
	case n == 0:
		return "0"
	case math.IsInf(n, 1):
		return "Infinity"
	case math.IsInf(n, -1):
		return "-Infinity"
	case size < 1e-6 || size >= 1e21:
		return strings.Replace(strconv.FormatFloat(n, 'e', -1, 64), "e-0", "e-", 1)
	}
	return strconv.FormatFloat(n, 'f', -1, 64)
}

// FormatColor returns #rrggbb, or #rrggbbaa if c is not opaque.
func FormatColor(c color.NRGBA) string {
	if c.A == 255 {
		return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B)
	}
	return fmt.Sprintf("#%02x%02x%02x%02x", c.R, c.G, c.B, c.A)
}

// String shows v in a message, on one line, and cut short if it is long.
func (v Value) String() string {
	var b strings.Builder
	v.show(&b)
	if b.Len() <= longestShown {
		return b.String()
	}
	return cut(b.String()) + "…"
}

func cut(text string) string {
	if len(text) <= longestShown {
		return text
	}
	end := longestShown
	for end > 0 && !utf8.RuneStart(text[end]) {
		end--
	}
	return text[:end]
}

func (v Value) show(b *strings.Builder) {
	switch v.kind {
	case KindBool:
		b.WriteString(strconv.FormatBool(v.Bool()))
	case KindNumber:
		if text := v.Spelling(); text != "" {
			b.WriteString(text)
		} else {
			b.WriteString(FormatNumber(v.n))
		}
	case KindString:
		b.WriteString(strconv.Quote(cut(v.Str())))
	case KindColor:
		b.WriteString(FormatColor(v.Color()))
	case KindThing:
		fmt.Fprintf(b, "Thing %d", v.Thing())
	case KindList, KindRecord:
		v.showParts(b)
	default:
		b.WriteString(v.kind.String())
	}
}

func (v Value) showParts(b *strings.Builder) {
	brackets := "[]"
	if v.kind == KindRecord {
		brackets = "{}"
	}
	b.WriteByte(brackets[0])
	for i := 0; i < v.Len() && b.Len() <= longestShown; i++ {
		if i > 0 {
			b.WriteString(", ")
		}
		if v.kind == KindList {
			v.Item(i).show(b)
			continue
		}
		b.WriteString(cut(v.Members()[i].Key) + ": ")
		v.Members()[i].Value.show(b)
	}
	b.WriteByte(brackets[1])
}
