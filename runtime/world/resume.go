package world

import (
	"encoding/base64"
	"errors"
	"fmt"
	"strconv"

	"diorama/runtime/record"
	"diorama/runtime/value"
)

var errDamaged = errors.New("it is damaged")

// Resume takes the World to the state in a Snapshot's Data, which may come from another process.
// The World must have loaded the same scene. The keys that are held, and the bodies that are
// stopped, stay as they are now. If the data does not fit, the World is left as it was.
func (w *World) Resume(data value.Value) error {
	data = Decode(data)
	s := &Snapshot{program: w.program}
	for _, read := range []func(*Snapshot, value.Value) error{w.checkShapes, w.readState, w.readThings} {
		if err := read(s, data); err != nil {
			return err
		}
	}
	before := w.Snapshot()
	w.Restore(s)
	if err := w.readWaits(data.Get("waits")); err != nil {
		w.Restore(before)
		return err
	}
	return nil
}

func (w *World) checkShapes(_ *Snapshot, data value.Value) error {
	for _, m := range data.Get("shapes").Members() {
		if m.Key == "" {
			if !w.plan("").shape().Equal(m.Value) {
				return unfit("its Things or their components have changed")
			}
		} else if tree, err := w.spawnable(m.Key); err != nil || !tree.shape().Equal(m.Value) {
			return unfit("the blueprint %s has changed", m.Key)
		}
	}
	return nil
}

func (w *World) readState(s *Snapshot, data value.Value) error {
	s.state = state{playing: true, paused: data.Get("paused").Bool(), tick: data.Get("tick").Int(),
		lastID: value.ThingID(data.Get("lastId").Int()), lastWait: data.Get("lastWait").Int(),
		input: w.input, stopped: w.stopped, ledgers: map[string]Ledger{}}
	var badSeed error
	s.state.seed, badSeed = strconv.ParseUint(data.Get("seed").Str(), 10, 64)
	generator, badText := base64.StdEncoding.DecodeString(data.Get("random").Str())
	if errors.Join(badSeed, badText, s.state.generator.UnmarshalBinary(generator)) != nil {
		return errDamaged
	}
	for i, name := range w.varNames {
		s.state.vars = append(s.state.vars, data.Get("vars").Get(name).Or(w.firstVars[i]))
	}
	for _, m := range data.Get("ledgers").Members() {
		def := w.registry.Builtin(m.Key)
		if def == nil || def.NewLedger == nil {
			return unfit("there is no component %s", m.Key)
		}
		ledger := def.NewLedger()
		if err := ledger.Load(m.Value); err != nil {
			return fmt.Errorf("%w: %v", errDamaged, err)
		}
		s.state.ledgers[unshadowed(def).ID] = ledger
	}
	return nil
}

func (w *World) readThings(s *Snapshot, data value.Value) error {
	things := data.Get("things").Items()
	if len(things) == 0 || len(things) > record.MaxThings+1 {
		return errDamaged
	}
	depths := map[value.ThingID]int{}
	for n, v := range things {
		t, err := w.readThing(s, v)
		if err != nil {
			return err
		}
		_, repeated := depths[t.id]
		depth, placed := depths[t.parent]
		if repeated || t.id == 0 || t.id > s.state.lastID || placed == (n == 0) || depth > record.MaxDepth {
			return errDamaged
		}
		depths[t.id] = depth + 1
		s.things = append(s.things, t)
	}
	return nil
}

func (w *World) readThing(s *Snapshot, v value.Value) (thingState, error) {
	blueprint, number := v.Get("blueprint").Str(), v.Get("number").Int()
	tree := w.plans[blueprint]
	if tree == nil || number < 0 || number >= len(tree.all) {
		return thingState{}, unfit("the Thing %q is no longer in it", v.Get("name").Str())
	}
	p := tree.all[number]
	t := thingState{id: value.ThingID(v.Get("id").Int()), parent: value.ThingID(v.Get("parent").Int()),
		jumps: uint32(v.Get("jumps").Int()), spawned: blueprint != "", pose: p.pose, plan: p,
		name: v.Get("name").Str(), tags: uniqueTags(v.Get("tags").Strings())}
	for _, name := range poseNames {
		if given := v.Get(name); given.IsSet() {
			coerced, err := record.Properties().Get(name).Coerce(given)
			if err != nil {
				return t, unfit("%v", err)
			}
			t.pose.set(name, coerced)
		}
	}
	if v.Get("components").Len() > len(w.registry.list) {
		return t, errDamaged
	}
	for _, c := range v.Get("components").Items() {
		i, err := w.readInstance(p, c)
		if err != nil {
			return t, unfit("%v", err)
		}
		s.instances = append(s.instances, i)
		t.instances++
	}
	return t, nil
}

func (w *World) readInstance(p *plan, v value.Value) (instanceState, error) {
	def, err := w.registry.Lookup(v.Get("type").Str())
	if err != nil {
		return instanceState{}, err
	}
	blocks := []block{p.baseline(def)}
	for n, key := range []string{"authored", "initial", "fields"} {
		b, err := def.withDifferences(blocks[n], v.Get(key))
		if err != nil {
			return instanceState{}, err
		}
		blocks = append(blocks, b)
	}
	return instanceState{def: def, enabled: v.Get("enabled").Bool(), authored: blocks[1], initial: blocks[2], fields: blocks[3]}, nil
}

// withDifferences is the opposite of differences.
func (d *Definition) withDifferences(from block, differences value.Value) (block, error) {
	if differences.Len() == 0 {
		return from, nil
	}
	b := d.clone(from)
	for _, m := range differences.Members() {
		slot, err := d.Slot(m.Key)
		if err != nil {
			return nil, err
		}
		if slot.storage == asRef {
			*at[Ref](b, slot) = Ref{source: m.Value.Item(0).Str(), id: value.ThingID(m.Value.Item(1).Int())}
			continue
		}
		coerced, err := slot.Spec.Coerce(m.Value)
		if err != nil {
			return nil, err
		}
		slot.write(b, coerced)
	}
	return b, nil
}

func (w *World) readWaits(waits value.Value) error {
	for _, v := range waits.Items() {
		x := &wait{due: v.Get("due").Int(), number: v.Get("number").Int(), running: v.Get("running").Bool(),
			thing: w.byID[value.ThingID(v.Get("thing").Int())], params: v.Get("params"), event: v.Get("event"), frame: v.Get("frame"),
			source: value.ThingID(v.Get("source").Int()), target: value.ThingID(v.Get("target").Int())}
		if x.thing == nil {
			return errDamaged
		}
		x.self = x.thing.Component(v.Get("component").Str())
		if !x.rebind(v.Get("body").Str()) || x.body.Resume == nil {
			return unfit("Steps or a flow that %s was waiting in have changed", x.thing.Title())
		}
		w.waits.push(x)
	}
	return nil
}
