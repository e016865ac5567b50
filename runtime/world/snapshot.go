package world

import (
	"slices"
	"unsafe"

	"diorama/runtime/value"
)

// Snapshot is all of a World's play state at the boundary of two ticks. It never changes.
// It holds the World's compiled code, so it is for that World alone.
type Snapshot struct {
	program   *program
	state     state
	things    []thingState // in document order
	instances []instanceState
	waits     []waitState
	bytes     int
}

type thingState struct {
	id, parent value.ThingID
	jumps      uint32
	instances  uint16
	spawned    bool
	pose       Pose
	plan       *plan
	*labels
}

type instanceState struct {
	def                       *Definition
	fields, initial, authored block
	enabled                   bool
}

type waitState struct {
	wait  // without its thing and self
	owner value.ThingID
	def   *Definition
}

// Snapshot copies the World's play state. It must not be called while a body runs.
func (w *World) Snapshot() *Snapshot {
	w.removeDoomed()
	things, count := w.Things(), 0
	for _, t := range things {
		count += len(t.instances)
	}
	s := &Snapshot{program: w.program, state: w.state,
		things: make([]thingState, len(things)), instances: make([]instanceState, 0, count)}
	s.state.vars, s.state.waits, s.state.ledgers = slices.Clone(w.vars), nil, cloneLedgers(w.ledgers)
	for n, t := range things {
		s.things[n] = thingState{t.id, idOf(t.parent), t.Jumps, uint16(len(t.instances)), t.spawned, t.Pose, t.plan, t.labels}
		for _, i := range t.instances {
			s.keep(i)
		}
	}
	w.waits.tidy()
	for _, x := range w.waits {
		kept := waitState{wait: *x, owner: x.thing.id}
		if x.self != nil {
			kept.def = x.self.def
		}
		kept.thing, kept.self = nil, nil
		s.waits = append(s.waits, kept)
		s.bytes += weigh(x.frame) + weigh(x.params) + weigh(x.event)
	}
	for _, v := range w.vars {
		s.bytes += weigh(v)
	}
	s.bytes += len(s.things)*int(unsafe.Sizeof(thingState{})) + count*int(unsafe.Sizeof(instanceState{})) +
		len(s.waits)*int(unsafe.Sizeof(waitState{}))
	return s
}

func (s *Snapshot) keep(i *Instance) {
	fields := i.def.freeze(i.fields, i.initial)
	s.instances = append(s.instances, instanceState{i.def, fields, i.initial, i.authored, i.enabled})
	if i.thing.spawned && i.initial != i.authored {
		s.bytes += i.def.bytes
	}
	if fields == i.initial {
		return
	}
	s.bytes += i.def.bytes
	for _, slot := range i.def.slots {
		if slot.storage == asValue && !slot.same(fields, i.initial) {
			s.bytes += weigh(slot.read(fields))
		}
	}
}

// weigh estimates the memory that a Value keeps alive. Text within it is mostly shared, and does not count.
func weigh(v value.Value) int {
	bytes := len(v.Str()) + len(v.Items())*int(unsafe.Sizeof(v)) + len(v.Members())*int(unsafe.Sizeof(value.Member{}))
	if first := v.Item(0); first.Len() > 0 {
		bytes += v.Len() * weigh(first)
	}
	return bytes
}

// Bytes estimates the memory that the Snapshot holds.
func (s *Snapshot) Bytes() int { return s.bytes }

// Restore takes the World back to a Snapshot of it, with the scene and components that it had then.
// No hook runs. Every Thing is made anew, under its old id.
func (w *World) Restore(s *Snapshot) { w.restore(s, s.program) }

// restore puts a Snapshot back under its own program, or under the World's twin of that, which must be in use.
func (w *World) restore(s *Snapshot, p *program) {
	foreign := p != s.program
	own := func(def *Definition) *Definition {
		if foreign && def != nil && def.IsProject() { // built-ins are shared
			return w.registry.Get(def.ID)
		}
		return def
	}
	w.clearThings(len(s.things))
	w.program, w.state = p, s.state
	w.vars, w.ledgers = slices.Clone(s.state.vars), cloneLedgers(s.state.ledgers)
	things, instances := make([]Thing, len(s.things)), make([]Instance, len(s.instances))
	pointers := make([]*Instance, len(s.instances))
	next := 0
	for n := range s.things {
		was, t := &s.things[n], &things[n]
		*t = Thing{world: w, id: was.id, alive: true, spawned: was.spawned, Pose: was.pose, Jumps: was.jumps,
			plan: was.plan, labels: was.labels}
		if foreign {
			t.plan = w.plan(was.plan.blueprint).all[was.plan.number]
		}
		first := next
		for range was.instances {
			i := s.instances[next]
			i.def = own(i.def)
			instances[next] = Instance{def: i.def, thing: t, enabled: i.enabled,
				fields: i.def.clone(i.fields), initial: i.initial, authored: i.authored}
			pointers[next] = &instances[next]
			next++
		}
		t.setInstances(pointers[first:next:next])
		w.adopt(t, w.byID[was.parent])
	}
	for _, kept := range s.waits {
		x := kept.wait
		x.thing = w.byID[kept.owner]
		x.self = x.thing.Instance(own(kept.def))
		w.waits = append(w.waits, &x)
	}
	w.registry.reset(p.definitions)
}
