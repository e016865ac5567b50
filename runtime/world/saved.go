package world

import (
	"encoding/base64"
	"maps"
	"slices"
	"strconv"
	"strings"

	"diorama/runtime/value"
)

// Data returns the Snapshot as plain data that JSON can hold. Two Snapshots of one scene hold the same
// state exactly if their Data is Equal.
func (s *Snapshot) Data() value.Value { return Encode(s.data()) }

// data holds only what differs from the scene, so that the rest can follow a patch.
func (s *Snapshot) data() value.Value {
	generator, _ := s.state.generator.MarshalBinary() // it cannot fail
	var vars, ledgers []value.Member
	for i, v := range s.state.vars {
		if !v.Same(s.program.firstVars[i]) && !Encode(v).Equal(Encode(s.program.firstVars[i])) {
			vars = append(vars, value.M(s.program.varNames[i], v))
		}
	}
	for _, id := range slices.Sorted(maps.Keys(s.state.ledgers)) {
		ledgers = append(ledgers, value.M(id, s.state.ledgers[id].Save()))
	}
	return value.Record(
		value.M("tick", value.Int(s.state.tick)),
		value.M("paused", value.Bool(s.state.paused)),
		value.M("seed", value.Str(strconv.FormatUint(s.state.seed, 10))),
		value.M("random", value.Str(base64.StdEncoding.EncodeToString(generator))),
		value.M("lastId", value.Int(int(s.state.lastID))),
		value.M("lastWait", value.Int(s.state.lastWait)),
		value.M("held", value.Strings(s.state.input.down)),
		value.M("pressed", value.Strings(s.state.input.pressed)),
		value.M("pointer", value.Vec(s.state.input.pointer)),
		value.M("stopped", value.Strings(slices.Sorted(maps.Keys(s.state.stopped)))),
		value.M("lasting", s.state.lasting.data()),
		value.M("vars", value.Record(vars...)),
		value.M("ledgers", value.Record(ledgers...)),
		value.M("things", s.thingsData()),
		value.M("waits", s.waitsData()),
	)
}

// Save returns the World's state, with what Resume needs to know of the scene that it differs from.
// It must not be called while a body runs.
func (w *World) Save() value.Value {
	s := w.Snapshot()
	data := s.data()
	var first, bodies []value.Member
	for i, name := range w.varNames {
		if w.firstVars[i].Kind() == value.KindRecord && data.Get("vars").Get(name).IsSet() {
			first = append(first, value.M(name, w.firstVars[i]))
		}
	}
	described := map[string]bool{}
	for _, x := range s.waits {
		if key := x.body.Key; !described[key] && x.body.Layout != nil {
			described[key], bodies = true, append(bodies, value.M(key, x.body.Layout()))
		}
	}
	things := slices.Clone(data.Get("things").Items())
	for n, t := range w.Things() {
		if t.depth > 1 && (t.X != t.plan.pose.X || t.Y != t.plan.pose.Y || !slices.Contains(t.parent.plan.children, t.plan)) {
			things[n] = things[n].With("position", value.Vec(t.Position()))
		}
	}
	return data.With("things", value.List(things...)).With("authored", w.authoredData(s).
		With("vars", value.Record(first...)).With("bodies", value.Record(bodies...)))
}

// members builds a record that leaves out what need not be said.
type members []value.Member

func (m *members) add(key string, v value.Value, needed bool) {
	if needed {
		*m = append(*m, value.M(key, v))
	}
}

var poseNames = strings.Fields("x y rotation scaleX scaleY layer color visible opacity")

func (s *Snapshot) thingsData() value.Value {
	things, instances := make([]value.Value, len(s.things)), s.instances
	for n, t := range s.things {
		components := make([]value.Value, t.instances)
		for k := range components {
			components[k] = instances[k].data(t.plan)
		}
		instances = instances[t.instances:]
		m := members{value.M("id", value.Int(int(t.id))), value.M("parent", value.Int(int(t.parent))), value.M("number", value.Int(t.plan.number))}
		m.add("blueprint", value.Str(t.plan.blueprint), t.plan.blueprint != "")
		m.add("name", value.Str(t.name), t.name != t.plan.name)
		m.add("tags", value.Strings(t.tags), !slices.Equal(t.tags, t.plan.tags))
		m.add("jumps", value.Int(int(t.jumps)), t.jumps != 0)
		for _, name := range poseNames {
			v := t.pose.get(name)
			m.add(name, v, !v.Same(t.plan.pose.get(name)) || t.plan.formula(nil, name) != nil)
		}
		m.add("components", value.List(components...), len(components) > 0)
		things[n] = value.Record(m...)
	}
	return value.List(things...)
}

// part returns what a plan gives a component, which for one that it lacks is the defaults.
func (p *plan) part(def *Definition) (_ partPlan, planned bool) {
	for _, part := range p.parts {
		if part.def == def {
			return part, true
		}
	}
	return partPlan{def: def, fields: def.defaults, enabled: true}, false
}

// formula returns the plan's formula for a field, or with no Definition for a property, or nil.
func (p *plan) formula(def *Definition, name string) *formula {
	for n := range p.formulas {
		if f := &p.formulas[n]; f.def == def && f.spec.Name == name {
			return f
		}
	}
	return nil
}

// layers names the changes that lead from a plan's fields to an instance's: those of whoever attached it,
// of the start of play, and of play.
var layers = [...]string{"authored", "initial", "fields"}

func (i instanceState) data(p *plan) value.Value {
	part, _ := p.part(i.def)
	m := members{value.M("type", value.Str(i.def.ID))}
	m.add("enabled", value.Bool(i.enabled), i.enabled != part.enabled)
	blocks := [...]block{part.fields, i.authored, i.initial, i.fields}
	for n, key := range layers {
		changes := i.def.differences(blocks[n+1], blocks[n])
		m.add(key, changes, changes.Len() > 0)
	}
	return value.Record(m...)
}

// differences returns the fields of a block that are not as in another.
func (l *layout) differences(b, from block) value.Value {
	var m members
	for _, s := range l.slots {
		if b != from && !s.same(b, from) && (s.storage == asNumber || s.storage == asRef || !s.read(b).Equal(s.read(from))) {
			m = append(m, value.M(s.Spec.Name, s.saved(b)))
		}
	}
	return value.Record(m...)
}

// saved returns a field as a saved game holds it. A ref is [source, id].
func (s Slot) saved(b block) value.Value {
	if s.storage == asRef {
		r := at[Ref](b, s)
		return value.List(value.Str(r.source), value.Int(int(r.id)))
	}
	return s.read(b)
}

// load is the opposite of saved. It takes any value that suits the field.
func (s Slot) load(b block, v value.Value) error {
	if s.storage == asRef && v.Kind() == value.KindList {
		*at[Ref](b, s) = Ref{source: v.Item(0).Str(), id: value.ThingID(v.Item(1).Int())}
		return nil
	}
	coerced, err := s.Spec.Coerce(v)
	if err == nil {
		s.write(b, coerced)
	}
	return err
}

func (s *Snapshot) waitsData() value.Value {
	waits, flows := make([]value.Value, len(s.waits)), map[value.ThingID]*Flow{}
	if len(waits) > 0 {
		for _, t := range s.things {
			flows[t.id] = t.plan.flow
		}
	}
	for n, x := range s.waits {
		m := members{value.M("due", value.Int(x.due)), value.M("number", value.Int(x.number)),
			value.M("running", value.Bool(x.running)), value.M("thing", value.Int(int(x.owner))), value.M("body", value.Str(x.body.Key)),
			value.M("params", x.params), value.M("event", x.event), value.M("frame", x.frame),
			value.M("source", value.Int(int(x.source))), value.M("target", value.Int(int(x.target)))}
		if x.def != nil {
			m.add("component", value.Str(x.def.ID), true)
		} else if flow := flows[x.owner]; flow != nil {
			for _, l := range flow.listeners {
				m.add("on", value.Str(l.Event), l.Body.Key == x.body.Key)
			}
		}
		if x.action != nil {
			m.add("paramNames", value.Strings(x.action.Params.Names()), true)
		}
		waits[n] = value.Record(m...)
	}
	return value.List(waits...)
}
