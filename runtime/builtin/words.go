package builtin

import (
	"math"
	"regexp"
	"strings"

	"diorama/runtime/field"
	"diorama/runtime/paint"
	"diorama/runtime/record"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// This file holds what every text that a player reads has in common: its translation, its {expressions} and its markup.
// Those count only in what an author wrote, so that nothing which a player types is ever worked out.

// maxShownBytes keeps a runaway string from stalling every frame.
const maxShownBytes = 1 << 16

// maxWordsDepth is how far a line from data may lead to another.
const maxWordsDepth = 4

func shownField() *field.Spec {
	return field.New("shown", field.TypeText, "What it says, with its expressions filled in.").Hide()
}

func isMarked(text string) bool { return strings.ContainsAny(text, "{}[") }

// authoredLines is the texts with braces or markup among a scene's data: its variables, fields and defaults.
type authoredLines struct {
	of    *record.Scene
	lines map[string]bool
}

func isAuthored(w *world.World, text string) bool {
	if w.Tables().HasLine(text) {
		return true
	}
	a, s := world.Local[authoredLines](w), w.Source().Scene
	if a.of == s && w.Playing() {
		return a.lines[text]
	}
	*a = authoredLines{s, map[string]bool{}}
	note := func(v value.Value) {
		v.MapLeaves(func(leaf value.Value) value.Value {
			if isMarked(leaf.Str()) {
				a.lines[leaf.Str()] = true
			}
			return leaf
		})
	}
	note(s.AllVariables())
	files := []*record.Scene{s}
	for _, file := range s.Included {
		files = append(files, file.Scene)
	}
	for _, file := range files {
		for t := range file.Records {
			for _, c := range t.Components {
				for _, m := range c.Fields.Members() {
					if def := w.Registry().Get(c.Type); def == nil || def.Fields.Get(m.Key) == nil || !def.Fields.Get(m.Key).Template {
						note(m.Value)
					}
				}
			}
		}
		for _, def := range file.Definitions {
			note(def.Fold("fields"))
		}
	}
	return a.lines[text]
}

// wording is one of a component's texts.
type wording struct {
	self     *world.Instance
	field    string
	text     string
	shown    *string // the component's shownField
	fromPlay bool    // it counts as set by play, even if it is what the card says
	fresh    bool    // it has just been given, so what it cannot read is more likely a wrong name than gone
}

// worded is a built-in with a text that the player reads.
type worded[T any] interface {
	*T
	wording(self *world.Instance) wording
}

// rewordings is filled as the package starts. Each brings every text of one built-in up to date.
var rewordings []func(*world.Call)

// registerWorded defines and ships a built-in whose text follows a change of language at once, even in a pause.
func registerWorded[T any, P worded[T]](d world.Definition) *world.Definition {
	rewordings = append(rewordings, func(c *world.Call) {
		for fields, i := range world.Each[T](c.World) {
			P(fields).wording(i).fillIn(c)
		}
	})
	return register(world.Define[T](d))
}

// template returns the text in the player's language, and whether its expressions and markup count.
func (w wording) template() (text string, live bool) {
	if text, translated := w.self.Thing().World().Translate(w.text); translated {
		return text, isMarked(text)
	}
	return w.text, w.isLive()
}

func (w wording) isLive() bool {
	if !isMarked(w.text) {
		return false
	}
	slot, _ := w.self.Definition().Slot(w.field)
	return !w.fromPlay && w.text == slot.Authored(w.self).Str() || isAuthored(w.self.Thing().World(), w.text)
}

// fillIn brings the text that is shown up to date. The Call may be any component's.
func (w wording) fillIn(c *world.Call) {
	text, live := w.template()
	if !live {
		*w.shown = text
		return
	}
	var room [128]byte
	evaluate := func(source string) value.Value {
		if w.fresh {
			return c.Evaluate(w.self, source)
		}
		v, _ := c.Follow(w.self, source)
		return v
	}
	if filled := appendFilled(room[:0], c.World, text, evaluate, 0); string(filled) != *w.shown {
		*w.shown = string(filled)
	}
}

// drawn returns what is drawn. Outside play the expressions are worked out now, and may change nothing.
func (w wording) drawn() string {
	t, shown := w.self.Thing(), *w.shown
	switch text, live := w.template(); {
	case !live:
		shown = text
	case !t.World().Playing():
		shown = string(appendFilled(nil, t.World(), text, func(source string) value.Value {
			if v := peek(t, source); !v.IsNil() {
				return v
			}
			return value.Str(lastName.FindString(source))
		}, 0))
	}
	return shown[:min(len(shown), maxShownBytes)]
}

// lastName stands in for a value that only play can give.
var lastName = regexp.MustCompile(`\w+$`)

// peek works out an expression outside play. It gives absent for one that fails.
func peek(t *world.Thing, source string) value.Value {
	if t.World().Peek == nil {
		return value.Value{}
	}
	return t.World().Peek(t, source)
}

// appendFilled appends a text with each {expression} in it replaced by its value.
func appendFilled(out []byte, w *world.World, template string, evaluate func(source string) value.Value, depth int) []byte {
	for len(out) < maxShownBytes {
		plain, source, rest, found := field.CutTemplate(template)
		plain = styled(w, plain)
		for at := 0; at < len(plain); at++ {
			if out = append(out, plain[at]); strings.HasPrefix(plain[at:], "{{") || strings.HasPrefix(plain[at:], "}}") {
				at++
			}
		}
		if !found {
			break
		}
		template = rest
		v := evaluate(source)
		line, translated := w.Translate(v.Str())
		switch {
		case v.Kind() == value.KindThing:
			if t := w.Thing(v.Thing()); t != nil {
				out = append(out, t.Name()...)
			}
		case depth < maxWordsDepth && (translated || isMarked(line) && isAuthored(w, line)):
			out = appendFilled(out, w, line, evaluate, depth+1)
		default:
			out = appendShown(out, v)
		}
	}
	return out
}

// styledTexts holds what paint.Styled has given, which live texts ask for in each tick.
type styledTexts struct{ byPlain map[string]string }

func styled(w *world.World, plain string) string {
	const most = 4096
	if !strings.Contains(plain, "[") {
		return plain
	}
	cache := world.Local[styledTexts](w)
	text, known := cache.byPlain[plain]
	if !known {
		if cache.byPlain == nil || len(cache.byPlain) >= most {
			cache.byPlain = map[string]string{}
		}
		text = paint.Styled(plain)
		cache.byPlain[plain] = text
	}
	return text
}

// appendShown writes a value for players: a number to at most six decimals, and nothing for none.
func appendShown(out []byte, v value.Value) []byte {
	switch n := v.Num(); {
	case v.IsNil():
		return out
	case v.Kind() == value.KindString:
		return append(out, v.Str()...)
	case v.Kind() == value.KindNumber && math.Abs(n) < 1e9:
		return append(out, value.FormatNumber(math.Round(n*1e6)/1e6)...)
	}
	return append(out, v.String()...)
}
