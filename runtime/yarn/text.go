package yarn

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"diorama/runtime/value"
)

// text is a line, an option or a command as it is written. Its markup is read before any value is filled in,
// so what a variable holds is only ever text.
type text struct {
	speaker []piece
	pieces  []piece
	tags    []string

	speakerSource, source string // of a line or an option, by which its translation is found
}

// piece is plain words, an expression, or a tag of markup.
type piece struct {
	words string
	value *expression
	tag   *tag
}

type tag struct {
	name          string // "" closes all
	opens, closes bool
	properties    map[string][]piece
}

// Span is a part of a line, with the markup that is open there.
type Span struct {
	Text         string
	Bold, Italic bool
	Color        string // as it is written, or ""
}

// line reads the rest of a line or an option.
func (s *scanner) line(hasSpeaker bool) (*text, guard) {
	t := &text{}
	s.skipSpace()
	ends := func() bool {
		return s.rest() == "" || s.rest()[0] == '#' || strings.HasPrefix(s.rest(), "//") || strings.HasPrefix(s.rest(), "<<")
	}
	start := s.at
	for named := !hasSpeaker; !ends(); {
		switch {
		case s.rest()[0] == '[':
			t.pieces = append(t.pieces, s.markup()...)
		case s.rest()[0] == ':' && !named && s.endsSpeaker():
			t.speakerSource = strings.TrimSpace(s.text[start:s.at])
			s.at++
			s.skipSpace()
			t.speaker, t.pieces, named, start = t.pieces, nil, true, s.at
		default:
			t.pieces = append(t.pieces, s.piece())
		}
	}
	t.source = strings.TrimSpace(s.text[start:s.at])
	var g guard
	if s.accept("<<") {
		if g.once = s.accept("once"); s.accept("if") {
			g.when = s.expression()
		} else if !g.once {
			fail(s.number, `each command has a line of its own; in text, write \<\< for <<`, "only <<if>> and <<once>> can follow a line")
		}
		s.needs(">>")
	}
	t.tags = s.tags()
	return t, g
}

// endsSpeaker reports whether the colon that comes next is not that of a time, such as 12:30.
func (s *scanner) endsSpeaker() bool {
	isDigit := func(at int) bool { return at < len(s.text) && unicode.IsDigit(rune(s.text[at])) }
	return s.at > 0 && !(isDigit(s.at-1) && isDigit(s.at+1))
}

// piece reads an expression in braces, an escaped character, or words up to the next that may mean something.
func (s *scanner) piece() piece {
	start := s.at
	switch s.at++; {
	case s.text[start] == '{':
		return piece{value: s.inBraces()}
	case s.text[start] == '\\' && s.rest() != "" && strings.Contains(`\<>{}[]#/:"%`, s.rest()[:1]):
		s.at++
		return piece{words: s.text[s.at-1 : s.at]}
	}
	s.while(func(r rune) bool { return !strings.ContainsRune(`\<>{[]#/:" `, r) })
	return piece{words: s.text[start:s.at]}
}

func (s *scanner) commandText() *text {
	t := &text{}
	for s.rest() != "" && !strings.HasPrefix(s.rest(), ">>") {
		t.pieces = append(t.pieces, s.piece())
	}
	return t
}

func (s *scanner) markup() []piece {
	afterSpace := s.at == 0 || s.text[s.at-1] == ' '
	s.at++
	t := &tag{closes: s.accept("/"), properties: map[string][]piece{}}
	t.name, t.opens = s.word(), !t.closes
	for name := t.name; t.opens && name != ""; name = s.word() {
		if s.accept("=") {
			t.properties[name] = s.property()
		}
	}
	t.closes = s.accept("/") || t.closes
	if t.name == "" && t.opens || !s.accept("]") {
		fail(s.number, `write \[ for a plain [`, "this [ starts no markup, such as [b]bold[/b]")
	}
	if t.name == "nomarkup" && !t.closes {
		plain, _, _ := strings.Cut(s.rest(), "[/nomarkup]")
		s.at += len(plain)
		return []piece{{words: plain}}
	}
	if t.opens && t.closes && afterSpace && !slices.Contains(choosers, t.name) && strings.HasPrefix(s.rest(), " ") {
		s.at++
	}
	return []piece{{tag: t}}
}

func (s *scanner) property() (pieces []piece) {
	ends := " /]"
	if s.accept(`"`) {
		ends = `"`
	}
	for s.rest() != "" && !strings.Contains(ends, s.rest()[:1]) {
		pieces = append(pieces, s.piece())
	}
	if ends == `"` {
		s.needs(ends)
	}
	return pieces
}

// choosers are the tags that stand for one of their properties.
var choosers = []string{"select", "plural", "ordinal"}

func (r *Run) plain(pieces []piece) string { return joinSpans(r.spans(pieces, nil)) }

func joinSpans(spans []Span) string {
	var out strings.Builder
	for _, span := range spans {
		out.WriteString(span.Text)
	}
	return out.String()
}

// spans fills in some pieces. A character tag among them sets the speaker, if there is one to set.
func (r *Run) spans(pieces []piece, speaker *string) (spans []Span) {
	var open []*tag
	for _, p := range pieces {
		r.spend()
		span := Span{Text: p.words}
		switch t := p.tag; {
		case p.value != nil:
			span.Text = shown(r.evaluate(p.value))
		case t == nil:
		case slices.Contains(choosers, t.name):
			span.Text = r.chosen(t)
		case t.name == "character" && t.opens && speaker != nil:
			*speaker = r.plain(t.properties["name"])
		case !t.closes && len(open) < maxNesting:
			open = append(open, t)
		case !t.opens:
			open = slices.DeleteFunc(open, func(other *tag) bool { return t.name == "" || other.name == t.name })
		}
		for _, t := range open {
			if span.Bold, span.Italic = span.Bold || t.name == "b", span.Italic || t.name == "i"; t.name == "color" {
				span.Color = r.plain(t.properties["color"])
			}
		}
		if span.Text != "" {
			spans = append(spans, span)
		}
	}
	return spans
}

// chosen returns the text of a select, a plural or an ordinal, by the rules of English.
func (r *Run) chosen(t *tag) string {
	given := r.plain(t.properties["value"])
	key := given
	if t.name != "select" {
		n, err := strconv.ParseFloat(given, 64)
		if err != nil {
			r.number(value.Str(given))
		}
		key = "other"
		if last := math.Mod(math.Abs(n), 10); t.name == "plural" && n == 1 {
			key = "one"
		} else if t.name == "ordinal" && math.Floor(math.Mod(math.Abs(n), 100)/10) != 1 {
			key = cmp.Or(map[float64]string{1: "one", 2: "two", 3: "few"}[last], key)
		}
	}
	pieces, found := t.properties[key]
	if !found {
		pieces, found = t.properties[strings.ToLower(key)]
	}
	if !found {
		if pieces, found = t.properties["other"]; !found {
			fail(r.line, "", "this [%s] has no text for %q", t.name, key)
		}
	}
	return strings.ReplaceAll(r.plain(pieces), "%", given)
}

// trimmed drops the spaces at both ends of a line.
func trimmed(spans []Span) []Span {
	isBlank := func(s Span) bool { return strings.TrimSpace(s.Text) == "" }
	for len(spans) > 0 && isBlank(spans[0]) {
		spans = spans[1:]
	}
	for len(spans) > 0 && isBlank(spans[len(spans)-1]) {
		spans = spans[:len(spans)-1]
	}
	if n := len(spans); n > 0 {
		spans[0].Text = strings.TrimLeftFunc(spans[0].Text, unicode.IsSpace)
		spans[n-1].Text = strings.TrimRightFunc(spans[n-1].Text, unicode.IsSpace)
	}
	return spans
}

// Words splits a command at its spaces. Words in double quotes stay together.
func Words(command string) (words []string) {
	for s := (scanner{sourceLine: sourceLine{text: command}}); ; {
		if s.skipSpace(); s.rest() == "" {
			return words
		}
		if s.rest()[0] == '"' && strings.Contains(s.rest()[1:], `"`) {
			word, _, _ := strings.Cut(s.rest()[1:], `"`)
			words, s.at = append(words, word), s.at+len(word)+2
		} else {
			words = append(words, s.while(func(r rune) bool { return !unicode.IsSpace(r) }))
		}
	}
}
