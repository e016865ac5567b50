package flow

import (
	"cmp"
	"slices"

	"diorama/runtime/field"
	"diorama/runtime/script"
	"diorama/runtime/script/sentence"
	"diorama/runtime/value"
)

// This file works out the types of the names that steps and nodes give.

var unknown = anything("", "")

func (s Scope) sentences() sentence.Scope { return sentence.Scope{Scope: s.Script()} }

// Say returns an expression as a sentence, or as it is if it has none.
func (s Scope) Say(source string) string {
	if words, ok := s.sentences().Sentence(source); ok {
		return words
	}
	return source
}

// typed returns the Scope with the type of a name.
func (s Scope) typed(name string, spec *field.Spec) Scope {
	s.types = sentence.Typing(s.types, name, spec)
	return s
}

// typeOf returns the type of an input as it is written.
func (s Scope) typeOf(in *Input) *field.Spec {
	source, computed := field.Expression(in.Value)
	switch {
	case in.Role != RoleValue:
		return s.sentences().TypeOfSource(codeOf(in.Value))
	case computed:
		return s.sentences().TypeOfSource(source)
	case in.Spec.Type == field.TypeData || in.Spec.Type == field.TypeList:
		return sentence.TypeOfValue("", in.Value)
	}
	return in.Spec
}

// itemOf returns the type of a loop's item, given that of what it goes through.
func itemOf(f *Form, over *field.Spec) *field.Spec {
	switch {
	case f.Kind == "repeat":
		return indexOut
	case over.Type == field.TypeRef || over.Type.Port() == field.TypeString:
		return sourceOut
	}
	return sentence.ItemOf(over)
}

// givenBy returns the type of the value that a step or a node names.
func givenBy(f *Form, typeOf func(*Input) *field.Spec) *field.Spec {
	switch f.verb {
	case verbLet:
		return typeOf(f.key(valueSpec.Name))
	case verbCode:
		return sentence.ItemOf(typeOf(&f.Inputs[0]))
	}
	return f.outputNamed(resultOut.Name).Spec
}

// knowing returns the Scope with the type of the name that a step or node gives. A name for values of two types has none.
func (s Scope) knowing(f *Form, typeOf func(*Input) *field.Spec) Scope {
	name := f.local()
	if name == "" {
		return s
	}
	spec := givenBy(f, typeOf)
	if old := s.types[name]; old != nil && (old.Type != spec.Type || !slices.Equal(old.Fields.Names(), spec.Fields.Names())) {
		spec = unknown
	}
	return s.typed(name, spec)
}

// forInput returns the Scope of an input, which may be worked out for each item of a list.
func (s Scope) forInput(f *Form, in *Input, typeOf func(*Input) *field.Spec) Scope {
	if !in.Each {
		return s
	}
	it := typeOf(&f.Inputs[0])
	if f.Inputs[0].Spec.Type != field.TypeData {
		it = sentence.ItemOf(it)
	}
	s.locals = append(slices.Clip(s.locals), sentence.It)
	return s.typed(sentence.It, it)
}

// typing is what a Graph has found out about types.
type typing struct {
	within Scope
	loops  map[*Node]*Node     // the innermost that each node is in; nil for one that is in several
	given  map[End]*field.Spec // of the outputs that have been asked about
}

func (g *Graph) types() *typing {
	if g.typing != nil {
		return g.typing
	}
	t := &typing{within: g.Within(), loops: map[*Node]*Node{}, given: map[End]*field.Spec{}}
	g.typing = t
	for _, n := range g.Nodes {
		for _, w := range n.out {
			if w.From.Port == exitDo && n.counts() {
				t.spread(w.To.Node, n)
			}
		}
	}
	for _, n := range g.Nodes {
		if len(n.problems) == 0 {
			t.within = t.within.knowing(&n.Form, func(in *Input) *field.Spec { return t.ofInput(n, in) })
		}
	}
	return t
}

// spread notes that a node is in a loop, with all that runs after it and the values that feed those.
func (t *typing) spread(n, loop *Node) {
	if old, seen := t.loops[n]; seen && (old == loop || old == nil) {
		return
	} else if seen {
		loop = nil
	}
	t.loops[n] = loop
	for _, w := range n.out {
		if !w.Data && (w.From.Port != exitDo || !n.counts()) {
			t.spread(w.To.Node, loop)
		}
	}
	for _, w := range n.in {
		if w.From.Node.IsData() {
			t.spread(w.From.Node, loop)
		}
	}
}

func (t *typing) at(n *Node) Scope {
	if loop := t.loops[n]; loop != nil {
		return t.within.typed("item", t.ofOutput(loop.End("item")))
	}
	return t.within
}

func (t *typing) ofInput(n *Node, in *Input) *field.Spec {
	if i := slices.IndexFunc(n.in, func(w *Wire) bool { return w.To.Port == in.Name }); i >= 0 {
		return t.ofOutput(n.in[i].From)
	}
	return t.at(n).typeOf(in)
}

func (t *typing) ofOutput(end End) *field.Spec {
	if spec := t.given[end]; spec != nil {
		return spec
	}
	t.given[end] = unknown // for wires that lead back to it
	n := end.Node
	typeOf := func(in *Input) *field.Spec { return t.ofInput(n, in) }
	spec := n.outputNamed(end.Port).Spec
	switch from := n.outputNamed(end.Port).from; {
	case from == fromItem:
		spec = itemOf(&n.Form, typeOf(&n.Inputs[0]))
	case from == fromLet, from == fromResult:
		spec = givenBy(&n.Form, typeOf)
	case n.operation != nil:
		s := t.at(n)
		source := n.codeWith(func(in *Input) string {
			s = s.typed("$"+in.Name, typeOf(in))
			if _, computed := field.Expression(in.Value); !computed && in.Value.Kind() == value.KindString && !n.fed(in.Name) {
				return script.Quote(in.Value.Str()) // such as a table's name
			}
			return "$" + in.Name
		})
		spec = s.sentences().TypeOfSource(source)
	case n.Kind == "value":
		spec = typeOf(&n.Inputs[0])
	}
	t.given[end] = cmp.Or(spec, unknown)
	return t.given[end]
}

// ForInput returns the Scope of one of a node's inputs, which knows the types of the names that it can use.
func (g *Graph) ForInput(n *Node, in *Input) Scope {
	t := g.types()
	return t.at(n).forInput(&n.Form, in, func(first *Input) *field.Spec { return t.ofInput(n, first) })
}
