package ref

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/google/uuid"
)

// maxSteps bounds a selector, so that matching it stays cheap.
const maxSteps = 256

// syntaxError is a fault in a selector.
type syntaxError struct {
	source string
	column int // in characters, from 1
	reason string
}

func (e *syntaxError) Error() string {
	return fmt.Sprintf("bad selector %.80q, column %d: %s", e.source, e.column, e.reason)
}

// Parse reads a selector. Blank text gives one that matches nothing. An error gives its column.
func Parse(source string) (*Selector, error) {
	if step, ok := Bare(source); ok {
		whole := &struct {
			Selector
			path [1]Path
			step [1]Step
		}{step: [1]Step{step}}
		whole.Source, whole.Paths, whole.path[0].Steps = source, whole.path[:], whole.step[:]
		return &whole.Selector, nil
	}
	p := parser{source: source}
	s := &Selector{Source: source}
	for p.skipSpace(); p.err == nil && !p.done(); {
		s.Paths = append(s.Paths, p.path())
		if p.take(",") {
			if p.skipSpace(); p.done() {
				p.fail(`something must follow ","`)
			}
		}
	}
	if p.err != nil {
		return nil, p.err
	}
	return s, nil
}

// Bare reads a selector that is just "#name" or "@uuid:…", as most are, without allocating.
func Bare(source string) (step Step, ok bool) {
	all := Span{0, len(source)}
	if name, named := strings.CutPrefix(source, "#"); named {
		return Step{Named: true, Name: name, NameSpan: all}, isWord(name)
	}
	if text, found := strings.CutPrefix(source, guidPrefix); found && len(text) == guidLength {
		id, err := uuid.Parse(text)
		return Step{GUID: id, guidSpan: all}, err == nil && id != uuid.Nil
	}
	return step, false
}

// Check returns the error that Parse would.
func Check(source string) (err error) {
	if _, ok := Bare(source); !ok {
		_, err = Parse(source)
	}
	return err
}

type parser struct {
	source string
	at     int
	steps  int
	err    *syntaxError
}

// fail keeps the first error and ends the input, so that every loop stops.
func (p *parser) fail(format string, args ...any) {
	if p.err == nil {
		p.err = &syntaxError{p.source, utf8.RuneCountInString(p.source[:p.at]) + 1, fmt.Sprintf(format, args...)}
	}
	p.at = len(p.source)
}

func (p *parser) done() bool { return p.at >= len(p.source) }

func (p *parser) next() rune {
	r, _ := utf8.DecodeRuneInString(p.source[p.at:])
	return r
}

func (p *parser) take(text string) bool {
	if rest := p.source[p.at:]; len(rest) < len(text) || !strings.EqualFold(rest[:len(text)], text) {
		return false
	}
	p.at += len(text)
	return true
}

func (p *parser) while(accept func(rune) bool) string {
	rest := p.source[p.at:]
	text := rest[:len(rest)-len(strings.TrimLeftFunc(rest, accept))]
	p.at += len(text)
	return text
}

func (p *parser) skipSpace() { p.while(unicode.IsSpace) }

func (p *parser) path() Path {
	path := Path{Absolute: p.take("/")}
	for !path.Absolute && p.take("../") {
		path.Up++
	}
	p.skipSpace()
	for child := false; ; {
		step := p.step()
		step.Child = child
		path.Steps = append(path.Steps, step)
		p.skipSpace()
		if child = p.take(">"); child {
			p.skipSpace()
		} else if p.done() || p.next() == ',' {
			return path
		}
	}
}

func (p *parser) step() Step {
	var step Step
	start := p.at
	if p.steps++; p.steps > maxSteps {
		p.fail("a selector has at most %d parts", maxSteps)
	}
	if !p.take("*") {
		switch word := p.while(isWordRune); strings.ToLower(word) {
		case "t", "thing", "transform":
		default:
			step.Type, step.typeSpan = word, Span{start, p.at}
		}
	}
	for !p.done() && p.qualifier(&step) {
	}
	switch r := p.next(); {
	case p.done() && p.at == start:
		p.fail("expected a #name, a .tag or a component")
	case p.at == start, !p.done() && !unicode.IsSpace(r) && r != '>' && r != ',':
		p.fail("unexpected %q; write a name with such signs as [name='…']", r)
	}
	return step
}

// qualifier reads one "#name", ".tag", "@…" or "[key=…]", and reports whether there was one.
func (p *parser) qualifier(step *Step) bool {
	start := p.at
	switch {
	case p.take("#"):
		p.setName(step, p.word(`a name after "#"`), start)
	case p.take("."):
		step.Tags = append(step.Tags, p.word(`a tag after "."`))
	case p.take(guidPrefix):
		at := p.at
		p.setGUID(step, p.while(isWordRune), at, start)
	case p.take("@scene"):
		step.Scene = true
	case p.next() == '@':
		p.fail(`expected "@uuid:…" or "@scene"`)
	case p.take("["):
		p.attribute(step, start)
	default:
		return false
	}
	return true
}

func (p *parser) word(wanted string) string {
	word := p.while(isWordRune)
	if word == "" {
		p.fail("expected %s", wanted)
	}
	return word
}

func (p *parser) attribute(step *Step, start int) {
	p.skipSpace()
	keyAt := p.at
	key := strings.ToLower(p.while(isWordRune))
	if key != "name" && key != "guid" && key != "tag" {
		p.at = keyAt
		p.fail("expected name, guid or tag")
	}
	if p.skipSpace(); !p.take("=") {
		p.fail(`expected "="`)
	}
	p.skipSpace()
	textAt := p.at
	text := p.text()
	if p.skipSpace(); !p.take("]") {
		p.fail(`expected "]"`)
	}
	switch {
	case p.err != nil:
	case key == "name":
		p.setName(step, text, start)
	case key == "guid":
		p.setGUID(step, text, textAt, start)
	default:
		step.Tags = append(step.Tags, text)
	}
}

// text reads a bare word, or text in either kind of quotes.
func (p *parser) text() string {
	closer := p.next()
	if closer != '\'' && closer != '"' {
		return p.word("a word, or text in quotes")
	}
	open := p.at
	var text []byte
	for p.at++; !p.done(); p.at++ {
		c := p.source[p.at]
		if rune(c) == closer {
			p.at++
			return string(text)
		}
		if c == '\\' && p.at+1 < len(p.source) {
			p.at++
			c = p.source[p.at]
			if i := strings.IndexByte("nrt", c); i >= 0 {
				c = "\n\r\t"[i]
			}
		}
		text = append(text, c)
	}
	p.at = open
	p.fail("this quote is never closed")
	return ""
}

func (p *parser) setName(step *Step, name string, start int) {
	if step.Named {
		p.at = start
		p.fail("a Thing has only one name")
	}
	step.Named, step.Name, step.NameSpan = true, name, Span{start, p.at}
}

func (p *parser) setGUID(step *Step, text string, textAt, start int) {
	id, err := uuid.Parse(text)
	if err != nil || id == uuid.Nil {
		p.at = textAt
		p.fail("expected a GUID of 32 hexadecimal digits, grouped 8-4-4-4-12")
	} else if step.GUID != uuid.Nil {
		p.at = start
		p.fail("a Thing has only one GUID")
	}
	step.GUID, step.guidSpan = id, Span{start, p.at}
}
