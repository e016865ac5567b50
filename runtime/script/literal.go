package script

import (
	"fmt"
	"regexp"
	"strings"

	"diorama/runtime/value"
)

var identifier = regexp.MustCompile(`^[\pL_$][\pL\p{Nd}_$]*$`)

// IsIdentifier reports whether a name can stand after a dot.
func IsIdentifier(name string) bool { return identifier.MatchString(name) }

// Property returns the JavaScript for a member of an object.
func Property(object, name string) string {
	if IsIdentifier(name) {
		return object + "." + name
	}
	return object + "[" + Quote(name) + "]"
}

// Quote returns a string literal.
func Quote(text string) string { return quoteWith(text, '\'') }

// Literal returns JavaScript source for a Value. A Thing, which has no spelling, is null.
func Literal(v value.Value) string {
	return LiteralWithThings(v, func(value.ThingID) string { return "null" })
}

// LiteralWithThings is Literal with a function that gives an expression for each Thing.
func LiteralWithThings(v value.Value, spell func(value.ThingID) string) string {
	var parts []string
	switch v.Kind() {
	case value.KindThing:
		return spell(v.Thing())
	case value.KindAbsent:
		return "undefined"
	case value.KindBool:
		return v.String()
	case value.KindNumber:
		return value.FormatNumber(v.Num())
	case value.KindString:
		return Quote(v.Str())
	case value.KindColor:
		return Quote(value.FormatColor(v.Color()))
	case value.KindList:
		for _, item := range v.Items() {
			parts = append(parts, LiteralWithThings(item, spell))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case value.KindRecord:
		for _, m := range v.Members() {
			parts = append(parts, Key(m.Key)+": "+LiteralWithThings(m.Value, spell))
		}
		return "{" + strings.Join(parts, ", ") + "}"
	}
	return "null"
}

// Key returns a key of an object literal.
func Key(key string) string {
	switch {
	case key == "__proto__": // which, written plainly, would set the prototype
		return "['__proto__']"
	case IsIdentifier(key):
		return key
	}
	return Quote(key)
}

// quoteWith spells text as a string literal, between any of JavaScript's three quotation marks.
func quoteWith(text string, mark rune) string {
	var b strings.Builder
	b.WriteRune(mark)
	for _, r := range text {
		switch {
		case r == mark, r == '\\', r == '$' && mark == '`':
			b.WriteByte('\\')
			b.WriteRune(r)
		case r == '\n':
			b.WriteString(`\n`)
		case r < ' ', r == '\u2028', r == '\u2029':
			fmt.Fprintf(&b, `\u%04x`, r)
		default:
			b.WriteRune(r)
		}
	}
	b.WriteRune(mark)
	return b.String()
}
