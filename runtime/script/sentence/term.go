// Package sentence reads expressions as sentences, and writes them from sentences.
//
// One table of Operations serves the picker, the words on cards, steps and nodes, and the graph's data nodes.
// What is stored is always the JavaScript; a Term is only a view of it.
package sentence

import (
	"slices"

	"diorama/runtime/script"
	"diorama/runtime/value"
)

// Kind is the sort of a Term.
type Kind uint8

// The kinds.
const (
	Blank   Kind = iota // a part that is still to be chosen
	Literal             // Value
	Name                // Name by itself: thing, target, item, or one that a step gave
	Member              // Name, of Parts[0]
	Field               // Name, of a Component on Parts[0], or with no part on the code's own Thing
	Apply               // Operation, with a part for each of its Slots; Name is what they call a list's item
)

// Term is an expression, or a part of one. The zero Term is a Blank. Terms never change, so they share parts.
type Term struct {
	Kind            Kind
	Value           value.Value
	Name, Component string
	Operation       *Operation
	Parts           []Term
}

// Path leads to a part of a Term, by the index of each part on the way.
type Path []int

// Holds reports whether another Path leads to the same part, or into it.
func (p Path) Holds(other Path) bool { return len(p) <= len(other) && slices.Equal(p, other[:len(p)]) }

func (p Path) to(i int) Path { return append(slices.Clip(p), i) }

func literal(v value.Value) Term { return Term{Kind: Literal, Value: v} }

func named(name string) Term { return Term{Kind: Name, Name: name} }

func (t Term) member(name string) Term { return Term{Kind: Member, Name: name, Parts: []Term{t}} }

func (t Term) is(name string) bool { return t.Kind == Name && t.Name == name }

// At returns a part.
func (t Term) At(path Path) Term {
	for _, i := range path {
		t = t.Parts[i]
	}
	return t
}

// With returns the Term with a part replaced.
func (t Term) With(path Path, part Term) Term {
	if len(path) == 0 {
		return part
	}
	t.Parts = slices.Clone(t.Parts)
	t.Parts[path[0]] = t.Parts[path[0]].With(path[1:], part)
	return t
}

// Find returns the Path of the first part, in reading order, for which a test holds.
func (t Term) Find(test func(Term) bool) (Path, bool) {
	if test(t) {
		return nil, true
	}
	for i, part := range t.Parts {
		if path, found := part.Find(test); found {
			return append(Path{i}, path...), true
		}
	}
	return nil, false
}

// FirstBlank returns the Path of the first part that is still to be chosen.
func (t Term) FirstBlank() (Path, bool) {
	return t.Find(func(part Term) bool { return part.Kind == Blank })
}

// Source returns the JavaScript of a Term that has no Blank.
func (t Term) Source() string {
	switch t.Kind {
	case Literal:
		return script.Literal(t.Value)
	case Name:
		return t.Name
	case Member:
		return script.Property(t.Parts[0].within(primary), t.Name)
	case Field:
		fields := "get(" + script.Quote(t.Component) + ")"
		if len(t.Parts) > 0 {
			fields = t.Parts[0].within(primary) + "." + fields
		}
		return script.Property(fields, t.Name)
	case Apply:
		return t.Operation.write(t.Name, func(i int, least binding) string { return t.Parts[i].within(least) })
	}
	return "undefined"
}

func (t Term) within(least binding) string { return bracketed(t.Source(), t.binding() < least) }

func bracketed(source string, needed bool) string {
	if needed {
		return "(" + source + ")"
	}
	return source
}

func (t Term) binding() binding {
	switch {
	case t.Kind == Apply:
		return t.Operation.binding
	case t.Kind == Literal && t.Value.Kind() == value.KindNumber:
		return unary
	}
	return primary
}
