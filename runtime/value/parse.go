package value

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"diorama/runtime/diag"
)

// MaxDepth is how deep lists and records may nest in text. Lists under the key "children"
// are counted apart, so that the deepest Thing of a scene can still hold data.
const MaxDepth = 256

// Parse reads JSON as people save it: comments and trailing commas are allowed, and a
// backslash that starts no escape is itself. Every Value knows its position, and text
// shares the memory of the source. An error is a diag.Diagnostic that holds an offset.
func Parse(text string) (Value, error) {
	v, _, err := ParseAt(text, 0)
	return v, err
}

// ParseAt is Parse for one of several files: it adds base to every position, so that positions
// tell the files apart. It also gives the position of the first comment, or 0.
func ParseAt(text string, base int) (v Value, comment int, err error) {
	p := parser{text: text, first: base + 1, slab: min(len(text)/16+1, largestSlab)}
	if p.space(); p.i == len(text) && p.err == nil {
		p.fail(0, "the file is empty", "")
	}
	v = p.value(0, false)
	if p.space(); p.i < len(text) {
		p.unexpected("nothing more after the end of the JSON")
	}
	if p.err != nil {
		return Value{}, 0, p.err
	}
	return v, p.comment, nil
}

// largestSlab is how many items or members are allocated at a time.
const largestSlab = 2048

// parser keeps its first error and then jumps to the end of the text, which ends every loop.
type parser struct {
	text      string
	i         int
	first     int // the position of the text's first byte
	err       error
	comment   int
	onComment func(offset int) // may be nil
	tree      int              // how many "children" lists are open

	// Parts wait on these stacks until their list or record closes, and then move into a slab.
	items, itemSlab     []Value
	members, memberSlab []Member
	slab                int
}

func (p *parser) fail(offset int, message, hint string) {
	if p.err == nil {
		p.err = diag.Diagnostic{Severity: diag.Error, Place: diag.Place{Offset: p.first + offset}, Message: message, Hint: hint}
	}
	p.i = len(p.text)
}

// peek returns the next byte that is neither space nor comment, or 0 at the end.
func (p *parser) peek() byte {
	if p.space(); p.i < len(p.text) {
		return p.text[p.i]
	}
	return 0
}

func (p *parser) space() {
	text, i := p.text, p.i
	for i < len(text) && (text[i] == ' ' || text[i] == '\n') {
		i++
	}
	if p.i = i; i < len(text) && (text[i] < ' ' || text[i] == '/' || text[i] >= utf8.RuneSelf) {
		p.unusualSpace()
	}
}

func (p *parser) unusualSpace() {
	for p.i < len(p.text) {
		rest := p.text[p.i:]
		r, size := utf8.DecodeRuneInString(rest)
		switch {
		case unicode.IsSpace(r) || r == '\ufeff' || r == '\u200b':
			p.i += size
			continue
		case strings.HasPrefix(rest, "//"):
			if size = strings.IndexAny(rest, "\r\n"); size < 0 {
				size = len(rest)
			}
		case strings.HasPrefix(rest, "/*"):
			if size = strings.Index(rest[2:], "*/") + 4; size < 4 {
				p.fail(p.i, "this comment is never closed", "end it with */")
				return
			}
		default:
			return
		}
		if p.comment == 0 {
			p.comment = p.first + p.i
		}
		if p.onComment != nil {
			p.onComment(p.i)
		}
		p.i += size
	}
}

func (p *parser) value(depth int, children bool) Value {
	c := p.peek()
	start := p.i
	var v Value
	switch {
	case c == '"':
		v = Str(p.quoted())
	case (c == '{' || c == '[') && (depth >= MaxDepth || p.tree > MaxDepth):
		p.fail(start, fmt.Sprintf("this passes the limit of nesting %d deep", MaxDepth), "")
	case c == '{':
		v = p.record(depth + 1)
	case c == '[' && children:
		p.tree++
		v = p.list(depth - 1)
		p.tree--
	case c == '[':
		v = p.list(depth + 1)
	case c >= '0' && c <= '9' || c == '-' || c == '+' || c == '.':
		v = p.number()
	default:
		v = p.word()
	}
	v.pos = uint32(p.first + start)
	return v
}

func (p *parser) word() Value {
	for _, v := range [...]Value{Bool(true), Bool(false), Null()} {
		word := v.String()
		if end := p.i + len(word); end <= len(p.text) && strings.EqualFold(p.text[p.i:end], word) {
			p.i = end
			return v
		}
	}
	p.unexpected("a value")
	return Value{}
}

func (p *parser) list(depth int) Value {
	base := len(p.items)
	for p.i++; p.more(']'); p.separator(']') {
		item := p.value(depth, false)
		p.items = append(p.items, item)
	}
	items := settle(&p.itemSlab, p.items[base:], p.slab)
	p.items = p.items[:base]
	return List(items...)
}

func (p *parser) record(depth int) Value {
	base := len(p.members)
	for p.i++; p.more('}'); p.separator('}') {
		if p.peek() != '"' {
			p.unexpected(`a key in double quotes, or "}"`)
			break
		}
		pos := p.first + p.i
		key := p.quoted()
		if p.peek() != ':' {
			p.unexpected(`":" after the key`)
			break
		}
		p.i++
		item := p.value(depth, len(key) == len("children") && strings.EqualFold(key, "children"))
		p.members = append(p.members, Member{key, item, pos})
	}
	members := settle(&p.memberSlab, p.members[base:], p.slab)
	p.members = p.members[:base]
	if m := Repeated(members); m != nil {
		p.fail(m.Pos-p.first, fmt.Sprintf("duplicate key %s", Str(m.Key)), "remove one of the two")
	}
	return Record(members...)
}

// more reports whether a list or record goes on, and else steps past its closing bracket.
func (p *parser) more(closer byte) bool {
	if p.peek() == closer {
		p.i++
		return false
	}
	return p.err == nil
}

func (p *parser) separator(closer byte) {
	if c := p.peek(); c == ',' {
		p.i++
	} else if c != closer {
		p.unexpected(fmt.Sprintf(`"," or "%c"`, closer))
	}
}

// settle copies parts to the free end of a slab, which it renews when it is full.
func settle[T any](slab *[]T, parts []T, size int) []T {
	if len(parts) == 0 {
		return nil
	}
	if len(parts) > len(*slab) {
		if len(parts) > size/8 {
			return append([]T(nil), parts...)
		}
		*slab = make([]T, size)
	}
	settled := (*slab)[:copy(*slab, parts)]
	*slab = (*slab)[len(parts):]
	return settled
}

// Repeated returns the first member whose key an earlier one has, or nil.
func Repeated(members []Member) *Member {
	if len(members) > 24 {
		seen := make(map[string]bool, len(members))
		for i, m := range members {
			if seen[m.Key] {
				return &members[i]
			}
			seen[m.Key] = true
		}
		return nil
	}
	for i := 1; i < len(members); i++ {
		for j := range i {
			if members[i].Key == members[j].Key {
				return &members[i]
			}
		}
	}
	return nil
}

// unexpected fails at the next character, naming the slip that most likely put it there.
func (p *parser) unexpected(wanted string) {
	if p.err != nil {
		return
	}
	rest := p.text[p.i:]
	if rest == "" {
		p.truncated()
		return
	}
	if IsConflictMark(rest) {
		p.fail(p.i, "this is a merge conflict mark", "resolve the conflict, keeping one side")
		return
	}
	r, size := utf8.DecodeRuneInString(rest)
	found, hint := rest[:max(size, len(rest)-len(strings.TrimLeftFunc(rest, unicode.IsLetter)))], ""
	switch {
	case strings.ContainsRune("'‘’“”„", r):
		hint = `use straight double quotes (")`
	case unicode.IsDigit(r) && p.i > 1 && p.text[p.i-1] == ',' && isDigit(p.text[p.i-2]):
		hint = "write a number with a decimal point and no commas, as in 1000.5"
	case strings.HasPrefix(wanted, `","`) && (r == '"' || r == '{' || r == '['):
		hint = "a comma is probably missing before it"
	case strings.HasPrefix(rest, "```"):
		found, hint = "```", "remove the Markdown fence around the JSON"
	case strings.HasPrefix(rest, "NaN") || strings.HasPrefix(rest, "Infinity"):
		hint = "JSON holds only finite numbers"
	case unicode.IsLetter(r):
		hint = "text goes in double quotes"
	}
	p.fail(p.i, fmt.Sprintf("expected %s, but found %s", wanted, Str(found)), hint)
}

func (p *parser) truncated() {
	p.fail(len(strings.TrimRight(p.text, " \t\r\n")), "unexpected end of the file", "it is truncated, or a closing bracket or quote is missing")
}

// IsConflictMark reports whether text starts with one of the lines that a failed merge leaves.
func IsConflictMark(text string) bool {
	return len(text) >= 7 && strings.Contains("<=>|", text[:1]) && strings.Count(text[:7], text[:1]) == 7
}
