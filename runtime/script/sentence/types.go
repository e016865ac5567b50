package sentence

import (
	"cmp"
	"maps"
	"slices"

	"diorama/runtime/field"
	"diorama/runtime/record"
	"diorama/runtime/script"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// Scope is where a sentence stands. Any part may be left out.
type Scope struct {
	script.Scope
	// Parties lists which of "item", "target" and "source" are Things there.
	Parties []string
	// Own is the Thing that the code runs on, and Others are those that can be named.
	Own    *world.Thing
	Others []*world.Thing
	// Suggest lists likely texts for a type, such as the keys, or the selectors that a scene has.
	Suggest func(*field.Spec) []string
}

var (
	unknown   = field.New("", anything, "")
	aThing    = field.Ref("thing", "")
	thingList = field.List("things", aThing, "")
	plain     = map[field.Type]*field.Spec{number: field.New("", number, ""), boolean: field.New("", boolean, ""), text: field.New("", text, ""),
		thing: aThing, list: field.List("", nil, ""), field.TypeRecord: field.New("", field.TypeRecord, ""), anything: unknown}

	thingMembers = append(slices.Clone(record.Properties()),
		field.Number("worldX", 0, "Its centre, from the world's left."), field.Number("worldY", 0, "Its centre, from the world's top."),
		field.Number("width", 0, "The width of its look."), field.Number("height", 0, "The height of its look."),
		field.Boolean("alive", true, "It has not been destroyed."), field.Ref("parent", "The Thing above it."),
		field.List("children", aThing, "The Things directly below it."))
	vectorMembers = field.Specs{field.Number("x", 0, ""), field.Number("y", 0, "")}
)

// rule says how the type of an Operation's value follows from its parts.
type rule uint8

const (
	fixed rule = iota
	sameList
	anItem
	someThings
	listOfLast
	last
	either // of its last two parts, which are to be what is wanted of the whole
	aRow
)

// TypeOf returns what is known of a Term's value. It is never nil: data stands for anything.
func (s Scope) TypeOf(t Term) *field.Spec { return cmp.Or(s.typeOf(t), unknown) }

// TypeOfSource is TypeOf for an expression.
func (s Scope) TypeOfSource(source string) *field.Spec {
	if t, ok := Read(source); ok {
		return s.TypeOf(t)
	}
	return unknown
}

// ItemOf returns the type of a list's items.
func ItemOf(spec *field.Spec) *field.Spec {
	if spec.Type == list && spec.Of != nil {
		return spec.Of
	}
	return unknown
}

func (s Scope) typeOf(t Term) *field.Spec {
	switch t.Kind {
	case Literal:
		return TypeOfValue("", t.Value)
	case Name:
		if spec := s.Types[t.Name]; spec != nil {
			return spec
		} else if t.Name == "index" {
			return plain[number]
		} else if slices.Contains(s.Parties, t.Name) || !slices.Contains(s.Locals, t.Name) && slices.Contains([]string{"thing", "target", "source"}, t.Name) {
			return aThing
		}
	case Member:
		if t.Parts[0].is("vars") {
			return TypeOfValue(t.Name, s.Values.Get(t.Name))
		}
		return s.membersOf(t.Parts[0]).Get(t.Name)
	case Field:
		if def := s.component(t.Component); def != nil {
			return def.Fields.Get(t.Name)
		}
	case Apply:
		return s.typeOfResult(t)
	}
	return nil
}

func (s Scope) component(id string) *world.Definition {
	if s.Registry == nil {
		return nil
	}
	return s.Registry.Get(id)
}

// membersOf lists the members of a Term's value, the variables aside.
func (s Scope) membersOf(t Term) field.Specs {
	switch {
	case t.is("self") && s.Definition != nil:
		return s.Definition.Fields
	case t.is("params"):
		return s.Params
	case t.is("event"):
		return s.Payload
	case t.is("tables"):
		return s.Tables
	}
	switch spec := s.TypeOf(t); spec.Type {
	case thing:
		return thingMembers
	case field.TypeVector:
		return vectorMembers
	default:
		return spec.Fields
	}
}

func (s Scope) typeOfResult(t Term) *field.Spec {
	part := func(i int) *field.Spec { return s.inside(t, i).TypeOf(t.Parts[i]) }
	switch o, n := s.meant(t), len(t.Parts); o.follows {
	case sameList:
		if spec := part(0); spec.Type == list {
			return spec
		}
	case anItem:
		return ItemOf(part(0))
	case someThings:
		return thingList
	case listOfLast:
		return field.List("", part(n-1), "")
	case last:
		return part(n - 1)
	case either:
		if a, b := part(n-2), part(n-1); a.Type.Port() == b.Type.Port() {
			return a
		}
	case aRow:
		if table := s.Tables.Get(t.Parts[0].Value.Str()); table != nil {
			return table.Of
		}
	default:
		return plain[o.Gives]
	}
	return plain[t.Operation.Gives]
}

var adding, joining, finding = Named("add"), Named("join"), Named("find")

// meant returns a Term's Operation. JavaScript has one sign for adding and for joining, so the types decide between those.
func (s Scope) meant(t Term) *Operation {
	if t.Operation != adding && t.Operation != joining {
		return t.Operation
	}
	for _, part := range t.Parts {
		if part.Kind == Blank && t.Operation == joining || s.TypeOf(part).Type.Port() == text {
			return joining
		}
	}
	return adding
}

// inside returns the Scope of one of a Term's parts.
func (s Scope) inside(t Term, i int) Scope {
	if t.Kind != Apply || !t.Operation.Slots[i].Each {
		return s
	}
	it := s.TypeOf(t.Parts[0])
	if t.Operation.Slots[0].Spec.Type == list {
		it = ItemOf(it)
	}
	s.Scope = Naming(s.Scope, cmp.Or(t.Name, It), it)
	return s
}

// Naming returns a Scope with one more local.
func Naming(s script.Scope, name string, spec *field.Spec) script.Scope {
	s.Locals, s.Types = append(slices.Clip(s.Locals), name), Typing(s.Types, name, spec)
	return s
}

// Typing returns a copy of the types of some locals, with one set.
func Typing(types map[string]*field.Spec, name string, spec *field.Spec) map[string]*field.Spec {
	more := make(map[string]*field.Spec, len(types)+1)
	maps.Copy(more, types)
	more[name] = spec
	return more
}

// Within returns the Scope of a part of a Term, and the type that is wanted there, given what is wanted of the whole.
func (s Scope) Within(t Term, path Path, want *field.Spec) (Scope, *field.Spec) {
	for _, i := range path {
		switch t.Kind {
		case Apply:
			want = s.wantedIn(t, i, want)
		case Field:
			want = aThing
		default:
			want = s.TypeOf(t.Parts[0])
		}
		s, t = s.inside(t, i), t.Parts[i]
	}
	return s, want
}

func (s Scope) wantedIn(t Term, i int, whole *field.Spec) *field.Spec {
	switch o := s.meant(t); {
	case o.alike && i == 1:
		return s.TypeOf(t.Parts[0])
	case o.follows == either && i >= len(o.Slots)-2:
		return whole
	case o.follows == anItem && i == 0 && whole != unknown:
		return field.List("list", whole, "")
	case o.follows == sameList && i == 0 && whole.Type == list:
		return whole
	case o.follows == aRow && i == 1:
		return field.New("row", field.TypeRow, "").From(t.Parts[0].Value.Str())
	case o.Slots[i].Spec.Name == "item":
		return ItemOf(s.TypeOf(t.Parts[0]))
	default:
		return o.Slots[i].Spec
	}
}

// isUnknown reports whether a value of a type might be anything.
func isUnknown(spec *field.Spec) bool { return spec.Type == anything && len(spec.Fields) == 0 }

// Fits reports whether a value of one type suits a place that wants another. Numbers suit TypeText, but no other text.
func Fits(given, want *field.Spec) bool {
	from, to := given.Type.Port(), want.Type.Port()
	if len(given.Fields) > 0 {
		from = field.TypeRecord
	}
	if len(want.Fields) > 0 {
		to = field.TypeRecord
	}
	switch {
	case isUnknown(want), isUnknown(given):
		return true
	case from == list && to == list:
		return Fits(ItemOf(given), ItemOf(want))
	case want.Type == field.TypeText:
		return from == text || from == number
	}
	return from == to
}

const (
	sampled     = 20  // how many items of a list tell its type
	mostMembers = 100 // a larger record is a store of data, whose keys are no type
)

// TypeOfValue returns the type that a variable seems to have. A record may gain members, so it is data with Fields.
func TypeOfValue(name string, v value.Value) *field.Spec {
	kinds := [...]field.Type{value.KindBool: boolean, value.KindNumber: number, value.KindString: text, value.KindList: list, value.KindThing: thing}
	spec := field.New(name, anything, "")
	if _, computed := field.Expression(v); !computed && int(v.Kind()) < len(kinds) && kinds[v.Kind()] != "" {
		spec = field.New(name, kinds[v.Kind()], "")
	}
	if v.Len() <= mostMembers {
		for _, m := range v.Members() {
			spec.Fields = append(spec.Fields, TypeOfValue(m.Key, m.Value))
		}
	}
	for i, item := range v.Items()[:min(len(v.Items()), sampled)] {
		switch of := TypeOfValue("", item); {
		case i == 0:
			spec.Of = of
		case of.Type != spec.Of.Type:
			spec.Of = nil
			return spec
		default:
			spec.Of.Fields = append(spec.Of.Fields, slices.DeleteFunc(of.Fields, func(m *field.Spec) bool { return spec.Of.Fields.Get(m.Name) != nil })...)
		}
	}
	return spec
}
