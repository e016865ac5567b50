package world

import (
	"encoding/base64"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"diorama/runtime/field"
	"diorama/runtime/value"
)

// Data returns the Snapshot as plain data that JSON can hold, and that Resume reads in any process.
// Two Snapshots hold the same state exactly if their Data is Equal.
func (s *Snapshot) Data() value.Value {
	generator, _ := s.state.generator.MarshalBinary() // it cannot fail
	vars := make([]value.Member, len(s.state.vars))
	for i, v := range s.state.vars {
		vars[i] = value.M(s.program.varNames[i], v)
	}
	var ledgers []value.Member
	for _, id := range slices.Sorted(maps.Keys(s.state.ledgers)) {
		ledgers = append(ledgers, value.M(id, s.state.ledgers[id].Save()))
	}
	return Encode(value.Record(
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
		value.M("shapes", s.shapes()),
		value.M("vars", value.Record(vars...)),
		value.M("ledgers", value.Record(ledgers...)),
		value.M("things", s.thingsData()),
		value.M("waits", s.waitsData()),
	))
}

// shapes holds a digest of the scene, under "", and of each blueprint that a Thing was spawned from.
func (s *Snapshot) shapes() value.Value {
	shapes := value.Record()
	for _, t := range s.things {
		if id := t.plan.blueprint; !shapes.Get(id).IsSet() {
			shapes = shapes.With(id, s.program.plans[id].shape())
		}
	}
	return shapes
}

// shape is a digest of the names, nesting and components in a tree. Values are no part of it,
// so a saved game outlasts tuning.
func (tree *planTree) shape() value.Value {
	var outline []value.Value
	if tree != nil {
		for _, p := range tree.all {
			outline = append(outline, value.Str(p.name), value.Int(len(p.children)))
			for _, part := range p.parts {
				outline = append(outline, value.Str(part.def.ID), value.Int(part.def.Version))
			}
		}
	}
	return value.Str(strconv.FormatUint(value.List(outline...).Hash(), 16))
}

var poseNames = strings.Fields("x y rotation scaleX scaleY layer color visible")

func (s *Snapshot) thingsData() value.Value {
	things, instances := make([]value.Value, len(s.things)), s.instances
	for n, t := range s.things {
		components := make([]value.Value, t.instances)
		for k := range components {
			components[k] = instances[k].data(t.plan)
		}
		instances = instances[t.instances:]
		members := []value.Member{
			value.M("id", value.Int(int(t.id))), value.M("parent", value.Int(int(t.parent))),
			value.M("blueprint", value.Str(t.plan.blueprint)), value.M("number", value.Int(t.plan.number)),
			value.M("name", value.Str(t.name)), value.M("tags", value.Strings(t.tags)),
			value.M("jumps", value.Int(int(t.jumps))), value.M("components", value.List(components...)),
		}
		for _, name := range poseNames {
			if v := t.pose.get(name); !v.Same(t.plan.pose.get(name)) {
				members = append(members, value.M(name, v))
			}
		}
		things[n] = value.Record(members...)
	}
	return value.List(things...)
}

// baseline returns the fields that a plan gives a component; saved games hold what differs from them.
func (p *plan) baseline(def *Definition) block {
	for _, part := range p.parts {
		if part.def == def {
			return part.fields
		}
	}
	return def.defaults
}

func (i instanceState) data(p *plan) value.Value {
	return value.Record(value.M("type", value.Str(i.def.ID)), value.M("enabled", value.Bool(i.enabled)),
		value.M("authored", i.def.differences(i.authored, p.baseline(i.def))),
		value.M("initial", i.def.differences(i.initial, i.authored)),
		value.M("fields", i.def.differences(i.fields, i.initial)))
}

// differences returns the fields of a block that are not as in another. A ref is [source, id].
func (l *layout) differences(b, from block) value.Value {
	var members []value.Member
	for _, s := range l.slots {
		if b == from || s.same(b, from) || s.storage != asNumber && s.storage != asRef && s.read(b).Equal(s.read(from)) {
			continue
		}
		v := s.read(b)
		if s.storage == asRef {
			r := at[Ref](b, s)
			v = value.List(value.Str(r.source), value.Int(int(r.id)))
		}
		members = append(members, value.M(s.Spec.Name, v))
	}
	return value.Record(members...)
}

func (s *Snapshot) waitsData() value.Value {
	waits := make([]value.Value, len(s.waits))
	for n, x := range s.waits {
		component := ""
		if x.def != nil {
			component = x.def.ID
		}
		waits[n] = value.Record(value.M("due", value.Int(x.due)), value.M("number", value.Int(x.number)),
			value.M("running", value.Bool(x.running)), value.M("thing", value.Int(int(x.owner))),
			value.M("component", value.Str(component)), value.M("body", value.Str(x.body.Key)),
			value.M("params", x.params), value.M("event", x.event), value.M("frame", x.frame),
			value.M("source", value.Int(int(x.source))), value.M("target", value.Int(int(x.target))))
	}
	return value.List(waits...)
}

// Encode spells what JSON lacks as a record with one "$" key, and doubles the "$" that starts any other key.
func Encode(v value.Value) value.Value {
	tag := func(key string, v value.Value) value.Value { return value.Record(value.M(key, v)) }
	switch n := v.Num(); {
	case !v.IsSet():
		return tag("$absent", value.Null())
	case v.Kind() == value.KindThing:
		return tag("$thing", value.Int(int(v.Thing())))
	case v.Kind() == value.KindColor:
		return tag("$color", value.Str(v.String()))
	case n-n != 0 || n == 0 && math.Signbit(n):
		return tag("$number", value.Str(strconv.FormatFloat(n, 'g', -1, 64)))
	}
	return mapParts(v, Encode, func(key string) string {
		if strings.HasPrefix(key, "$") {
			return "$" + key
		}
		return key
	})
}

var anyColor = field.New("color", field.TypeColor, "")

// Decode is the opposite of Encode.
func Decode(v value.Value) value.Value {
	if members := v.Members(); len(members) == 1 {
		switch inner := members[0].Value; members[0].Key {
		case "$absent":
			return value.Value{}
		case "$thing":
			return value.Thing(value.ThingID(inner.Int()))
		case "$color":
			color, _ := anyColor.Coerce(inner) // a bad one is absent, which no field takes
			return color
		case "$number":
			n, _ := strconv.ParseFloat(inner.Str(), 64)
			return value.Num(n)
		}
	}
	return mapParts(v, Decode, func(key string) string { return strings.TrimPrefix(key, "$") })
}

func mapParts(v value.Value, change func(value.Value) value.Value, rename func(string) string) value.Value {
	switch v.Kind() {
	case value.KindList:
		items := make([]value.Value, v.Len())
		for i, item := range v.Items() {
			items[i] = change(item)
		}
		return value.List(items...)
	case value.KindRecord:
		members := make([]value.Member, v.Len())
		for i, m := range v.Members() {
			members[i] = value.M(rename(m.Key), change(m.Value))
		}
		return value.Record(members...)
	}
	return v
}

var errUnfit = errors.New("it no longer fits the scene")

func unfit(format string, args ...any) error {
	return fmt.Errorf("%w: %s", errUnfit, fmt.Sprintf(format, args...))
}
