package vm

import (
	"slices"

	"diorama/runtime/value"
	"diorama/runtime/world"
)

// era is a stretch of one World's life in which its components and variables stay the same.
type era struct {
	world      *world.World
	generation uint32
}

func eraOf(w *world.World) era { return era{w, w.Generation()} }

// Sibling is one place in compiled code that gets a component whose id is known.
type Sibling struct {
	id  string
	era era
	def *world.Definition
}

// NewSibling returns a Sibling for an id.
func NewSibling(id string) *Sibling { return &Sibling{id: id} }

// On returns a Thing's component, or nil.
func (s *Sibling) On(t *world.Thing) *world.Instance {
	if now := eraOf(t.World()); now != s.era {
		s.era, s.def = now, t.World().Registry().Get(s.id)
	}
	return t.Instance(s.def)
}

// Invocation is one place in compiled code that runs an action, or checks a condition, whose names are all known.
type Invocation struct {
	condition bool
	id, name  string
	keys      []string

	era    era
	action *world.Action // nil if any of the names is wrong
	places []int         // of each key among the action's parameters
}

// NewInvocation returns an Invocation that is given some parameters by name.
func NewInvocation(condition bool, id, name string, keys []string) *Invocation {
	return &Invocation{condition: condition, id: id, name: name, keys: keys}
}

func (s *Invocation) resolve(w *world.World) {
	s.era, s.action, s.places = eraOf(w), nil, s.places[:0]
	def, find := w.Registry().Get(s.id), (*world.Definition).Action
	if s.condition {
		find = (*world.Definition).Condition
	}
	if def == nil {
		return
	}
	s.action, _ = find(def, s.name) // the general call raises the error
	for i := 0; i < len(s.keys) && s.action != nil; i++ {
		if s.places = append(s.places, s.action.Params.Index(s.keys[i])); s.places[i] < 0 {
			s.action = nil
		}
	}
}

// On makes the call, with a value for each key. Unless t is a Thing and all is plainly in order, it does nothing and reports false.
func (s *Invocation) On(m *Machine, t *world.Thing, values []Val) (result Val, done bool) {
	if w := m.call.World; eraOf(w) != s.era {
		s.resolve(w)
	}
	if t == nil || s.action == nil {
		return Val{}, false
	}
	given := slices.Grow(m.args[:0], len(s.action.Params))[:len(s.action.Params)]
	m.args = given
	for i := range given {
		given[i] = value.Value{}
	}
	for i, v := range values {
		if !m.plainArgument(&given[s.places[i]], v, s.keys[i]) {
			return Val{}, false
		}
	}
	m.goOut()
	data, err := m.invokeOutside(t, s.action, given)
	m.comeBack(err)
	if s.condition {
		return Bool(data.Bool()), true
	} else if !data.IsSet() {
		return Val{}, true
	}
	return m.Load(data), true
}

func (m *Machine) invokeOutside(t *world.Thing, action *world.Action, given []value.Value) (value.Value, error) {
	defer m.resume()
	m.current = m.next
	return m.call.Invoke(t, action, given...)
}

// Arguments returns the call's arguments as they were written.
func (s *Invocation) Arguments(m *Machine, values []Val, hasParams bool) []Val {
	args := []Val{Str(s.id), Str(s.name)}
	if !hasParams {
		return args
	}
	params := m.NewObject()
	for i, v := range values {
		params.Append(s.keys[i], v)
	}
	return append(args, params.Val())
}
