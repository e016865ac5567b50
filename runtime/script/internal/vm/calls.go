package vm

import (
	"slices"
	"strings"

	"diorama/runtime/ref"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// meaning is what the names in a call were found to stand for.
type meaning struct {
	def      *world.Definition
	action   *world.Action
	event    *world.Event
	topic    world.Topic
	selector *ref.Selector
	// found is what the selector matched at the World's revision, if known is set.
	found    []*world.Thing
	revision uint32
	known    bool
}

// name returns an argument that must be text.
func (m *Machine) name(args []Val, i int, what string) string {
	if i >= len(args) || args[i].Kind != KindString {
		m.Throw("TypeError", "%s must be text, not %s", what, m.describe(arg(args, i)))
	}
	return args[i].Str()
}

// describe shows a value in a message.
func (m *Machine) describe(v Val) string {
	switch {
	case v.Kind == KindThing:
		return "a Thing"
	case v.Kind > KindString:
		return "an object"
	}
	return m.ToString(v)
}

func run(m *Machine, t *world.Thing, args []Val) Val {
	m.writing()
	return m.Load(m.invoke(t, args, "an action's name", (*world.Definition).Action))
}

func check(m *Machine, t *world.Thing, args []Val) Val {
	return Bool(m.invoke(t, args, "a condition's name", (*world.Definition).Condition).Bool())
}

func (m *Machine) invoke(t *world.Thing, args []Val, what string, find func(*world.Definition, string) (*world.Action, error)) (result value.Value) {
	id, name := m.name(args, 0, "a component's id"), m.name(args, 1, what)
	if !m.recall(id, name) {
		def, err := m.world().Registry().Lookup(id)
		m.check(err)
		action, err := find(def, name)
		m.check(err)
		m.remember(id, name, meaning{action: action})
	}
	action := m.memo.action
	given := m.arguments(action, arg(args, 2))
	m.callOut(func() (err error) {
		if t.World() == m.call.World {
			result, err = m.call.Invoke(t, action, given...)
		} else { // the console has moved on to another World
			t.World().Execute(t, &world.Body{Run: func(c *world.Call) { result, err = c.Invoke(t, action, given...) }})
		}
		return err
	})
	return result
}

// arguments puts named parameters in their order.
func (m *Machine) arguments(action *world.Action, params Val) []value.Value {
	if params.Nullish() {
		return nil
	}
	if params.Kind == kindForeign {
		if plain, what := m.unpackForeign(params, false); what == "" {
			params = plain
		}
	}
	if params.Kind == KindObject {
		if given, ok := m.plainArguments(action, params.Object()); ok {
			return given
		}
	}
	given, err := action.Args(m.export(params, "the parameters"))
	m.check(err)
	return given
}

// plainArguments is arguments without allocating, for parameters that are spelled exactly and are no objects but Things.
func (m *Machine) plainArguments(action *world.Action, params *Object) ([]value.Value, bool) {
	given := slices.Grow(m.args[:0], len(action.Params))[:len(action.Params)]
	m.args = given
	used := 0
	for i, spec := range action.Params {
		v, found := params.Own(m, spec.Name)
		if !m.plainArgument(&given[i], v, spec.Name) {
			return nil, false
		}
		if found {
			used++
		}
	}
	return given, used == len(params.all(m))
}

// plainArgument copies an argument, and reports whether it is a Thing, a finite number, or else no object or number.
func (m *Machine) plainArgument(to *value.Value, v Val, name string) bool {
	switch {
	case v.Kind == KindNumber:
		*to = value.Num(v.N)
		return v.N-v.N == 0
	case v.Kind > KindString && v.Kind != KindThing:
		return false
	}
	*to = m.export(v, name)
	return true
}

// topic finds the event that a name means when a component, which may be nil, emits it.
func (m *Machine) topic(name string, owner *world.Instance) meaning {
	id := ""
	if owner != nil && !strings.Contains(name, ".") {
		id = owner.Definition().ID + "."
	}
	if m.memo.def != definition(owner) || !m.recall(name, "") {
		found := meaning{topic: world.TopicOf(id + name), def: definition(owner)}
		if id, member, dotted := strings.Cut(id+name, "."); dotted && m.world().Registry().Get(id) != nil {
			found.event = m.world().Registry().Get(id).Event(member)
		}
		m.remember(name, "", found)
	}
	return m.memo.meaning
}

func definition(in *world.Instance) *world.Definition {
	if in == nil {
		return nil
	}
	return in.Definition()
}

// payload copies a payload. The members that its event declares are coerced, and are all there.
func (m *Machine) payload(v Val, event *world.Event) value.Value {
	data := m.export(v, "the payload")
	if data.IsNil() {
		data = value.Record()
	}
	if event == nil || data.Kind() != value.KindRecord {
		return data
	}
	for _, spec := range event.Payload {
		given := data.Get(spec.Name)
		coerced, err := spec.Coerce(given.Or(spec.Default))
		m.check(err)
		if !coerced.Equal(given) {
			data = data.With(spec.Name, coerced)
		}
	}
	return data
}

func emit(m *Machine, _ Val, args []Val) Val {
	found := m.topic(m.name(args, 0, "an event's name"), m.call.Self)
	payload := m.payload(arg(args, 1), found.event)
	return m.change(func() error {
		m.thing().Emit(found.topic, payload, nil)
		return nil
	})
}

func runEvent(m *Machine, _ Val, args []Val) Val {
	found := m.topic(m.name(args, 0, "an event's name"), nil)
	payload := m.payload(arg(args, 1), found.event)
	return m.change(func() error {
		m.world().Broadcast(found.topic, payload, m.thing())
		return nil
	})
}

func spawn(m *Machine, _ Val, args []Val) Val {
	blueprint, properties := m.name(args, 0, "a blueprint's id"), m.export(arg(args, 1), "the properties")
	var made *world.Thing
	m.change(func() (err error) {
		made, err = m.world().SpawnWith(blueprint, properties)
		return err
	})
	return Thing(made)
}
