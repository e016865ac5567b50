package vm

import (
	"diorama/runtime/value"
	"diorama/runtime/world"
)

func instanceMembers() []*hostMember {
	of := func(name, signature, doc string, get func(*Machine, *world.Instance) Val) *hostMember {
		return property(name, signature, doc, func(m *Machine, v Val) Val { return get(m, m.instance(v)) })
	}
	return []*hostMember{
		of("typeId", "string", "The component's id.", func(_ *Machine, in *world.Instance) Val { return Str(in.Definition().ID) }),
		of("definition", "record", "What the component is.", definitionOf),
		of("fields", "fields", "Its fields, to read and write.", func(_ *Machine, in *world.Instance) Val { return Fields(in) }),
		of("initial", "record", "Its fields as they were when play began.", initialOf),
		of("thing", "Thing", "The Thing that it is attached to.", func(_ *Machine, in *world.Instance) Val { return Thing(in.Thing()) }),
		of("enabled", "boolean", "It ticks, handles events and runs actions.", func(_ *Machine, in *world.Instance) Val { return Bool(in.Enabled()) }).
			settable(func(m *Machine, v, to Val) {
				in := m.instance(v)
				m.check(in.Thing().SetEnabled(in.Definition().ID, to.Truthy()))
			}),
	}
}

func initialOf(m *Machine, in *world.Instance) Val {
	o := m.NewObject()
	for _, slot := range in.Definition().Slots() {
		o.Append(slot.Spec.Name, m.load(slot.Initial(in), slot.Spec, &view{home: home{instance: in}, gone: true}))
	}
	return o.Val()
}

// definitionOf returns a copy of a component's Definition, without its bodies. One script sees one copy.
func definitionOf(m *Machine, in *world.Instance) Val {
	if in == nil {
		return Null()
	}
	def := in.Definition()
	if _, made := m.described[def]; !made {
		if m.described == nil {
			m.described = map[*world.Definition]Val{}
		}
		m.described[def] = m.Load(describeDefinition(def))
	}
	return m.described[def]
}

func describeDefinition(def *world.Definition) value.Value {
	var events []value.Member
	for _, e := range def.Events {
		events = append(events, value.M(e.Name, value.Record(value.M("payload", e.Payload.Describe()))))
	}
	return value.Record(
		value.M("id", value.Str(def.ID)), value.M("label", value.Str(def.Label)), value.M("category", value.Str(def.Category)),
		value.M("icon", value.Str(def.Icon)), value.M("version", value.Int(def.Version)), value.M("description", value.Str(def.Description)),
		value.M("requires", value.Strings(def.Requires)), value.M("fields", def.Fields.Describe()), value.M("events", value.Record(events...)),
		value.M("actions", describeActions(def.Actions)), value.M("conditions", describeActions(def.Conditions)))
}

func describeActions(actions []*world.Action) value.Value {
	var members []value.Member
	for _, a := range actions {
		members = append(members, value.M(a.Name, value.Record(value.M("params", a.Params.Describe()))))
	}
	return value.Record(members...)
}
