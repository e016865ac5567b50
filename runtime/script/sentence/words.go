package sentence

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"diorama/runtime/field"
	"diorama/runtime/value"
)

// Word is a piece of a sentence, and the part of the Term that it speaks for.
type Word struct {
	Text string
	Path Path
	Own  bool // it is a value or a blank, and no word of an Operation
}

// Gap stands for a part that is still to be chosen.
const Gap = "…"

// Say returns a Term's sentence.
func (s Scope) Say(t Term) string {
	var line strings.Builder
	for i, w := range s.Words(t) {
		if i > 0 && w.Text != ")" && !strings.HasSuffix(line.String(), "(") {
			line.WriteByte(' ')
		}
		line.WriteString(w.Text)
	}
	return line.String()
}

// Sentence returns that of an expression, and reports whether it has one.
func (s Scope) Sentence(source string) (string, bool) {
	if t, ok := Read(source); ok {
		return s.Say(t), true
	}
	return "", false
}

// Words returns a Term's sentence in pieces.
func (s Scope) Words(t Term) []Word { return s.words(nil, t, nil, unknown) }

func (s Scope) words(words []Word, t Term, at Path, want *field.Spec) []Word {
	if word, single := s.word(t, want); single {
		return append(words, Word{word, at, true})
	}
	part := func(i int, want *field.Spec) {
		if !s.needsBrackets(t, i) {
			words = s.inside(t, i).words(words, t.Parts[i], at.to(i), want)
			return
		}
		words = append(s.inside(t, i).words(append(words, Word{Text: "(", Path: at.to(i)}), t.Parts[i], at.to(i), want), Word{Text: ")", Path: at.to(i)})
	}
	if t.Kind != Apply {
		words = append(words, Word{s.label(t) + " of", at, true})
		part(0, unknown)
		return words
	}
	o := s.meant(t)
	for rest := o.words; rest != ""; {
		before, after, _ := strings.Cut(rest, "{")
		name, after, found := strings.Cut(after, "}")
		if rest, before = after, strings.TrimSpace(before); before != "" {
			words = append(words, Word{Text: before, Path: at})
		}
		if found {
			part(o.slot(name), o.Slots[o.slot(name)].Spec)
		}
	}
	return words
}

// isInfix reports whether a Term is two parts with a sign or a few words between them.
func (t Term) isInfix() bool {
	return t.Kind == Apply && len(t.Parts) == 2 && t.Operation.binding > coalescing && t.Operation.binding < unary && t.Operation.words[0] == '{'
}

// isClosed reports whether a reader can tell where a Term ends.
func (t Term) isClosed() bool {
	return t.Kind != Apply || len(t.Parts) == 0 || len(t.Parts) == 1 && len(t.Parts[0].Parts) <= 1 && t.Parts[0].isClosed()
}

func (s Scope) needsBrackets(t Term, i int) bool {
	switch part := t.Parts[i]; {
	case part.isClosed():
		return t.Kind == Apply && len(t.Parts) == 1 && part.Kind == Apply && len(part.Parts) == 1 &&
			(t.Operation.words[0] == '{') != (part.Operation.words[0] == '{') // "the sign of x rounded" could be either
	case t.Kind != Apply:
		return part.Operation.follows != aRow
	case t.isInfix() && part.isInfix():
		return part.binding() < t.Operation.Slots[i].least || part.binding() == conjunction && t.binding() == disjunction ||
			s.meant(t) == joining && s.meant(part) != joining
	default:
		return !t.Operation.Slots[i].Each
	}
}

var (
	nameWords = map[string]string{"thing": "this Thing", "target": "the other Thing", "source": "the sender", "item": "the item", "index": "the index"}
	byName    = regexp.MustCompile(`^#[\pL\pN_-]+$`)
)

// word returns the whole of a Term that is a single Word.
func (s Scope) word(t Term, want *field.Spec) (string, bool) {
	switch t.Kind {
	case Blank:
		return Gap, true
	case Literal:
		if t.Value.Str() != "" && (want.Type == field.TypeSelector || want.Type == field.TypeKey || want.Names != "") {
			return t.Value.Str(), true
		}
		return Spoken(t.Value), true
	case Name:
		if word := nameWords[t.Name]; word != "" {
			return word, true
		}
		return t.Name, true
	case Apply:
		if t.Operation == finding && byName.MatchString(t.Parts[0].Value.Str()) {
			return t.Parts[0].Value.Str()[1:], true
		}
		return t.Operation.words, len(t.Parts) == 0
	}
	if len(t.Parts) == 0 {
		return "own " + s.label(t), true
	}
	switch of := t.Parts[0]; {
	case of.is("thing"):
		return "own " + s.label(t), true
	case of.is(It):
		return "its " + s.label(t), true
	case of.is("event"):
		return "the event's " + s.label(t), true
	case of.is("tables"):
		return "the " + t.Name + " table", true
	case of.Kind == Name && slices.Contains(holders, of.Name):
		return s.label(t), true
	}
	if owner, single := s.word(t.Parts[0], unknown); single && t.Parts[0].Kind != Blank {
		return owner + "'s " + s.label(t), true
	}
	return "", false
}

// label returns what a member or a field is called inside a sentence.
func (s Scope) label(t Term) string {
	label := field.Title(t.Name)
	if t.Kind == Field || !t.Parts[0].is("vars") {
		if spec := s.typeOf(t); spec != nil && spec.Name == t.Name && spec.Label != "" {
			label = spec.Label
		}
	}
	if runes := []rune(label); len(runes) == 1 || len(runes) > 1 && !unicode.IsUpper(runes[1]) {
		return string(unicode.ToLower(runes[0])) + string(runes[1:])
	}
	return label
}

// Spoken returns a value as a sentence has it.
func Spoken(v value.Value) string {
	switch v.Kind() {
	case value.KindAbsent, value.KindNull:
		return "nothing"
	case value.KindString:
		return "“" + v.Str() + "”"
	case value.KindList:
		if v.Len() == 0 {
			return "an empty list"
		}
	}
	return v.String()
}
