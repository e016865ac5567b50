package world

import (
	"slices"
	"strings"

	"diorama/runtime/record"
	"diorama/runtime/value"
)

// Reload takes up an edited scene in the middle of play: its components, which the Registry
// must already hold, and its flows, blueprints, settings and variables. Things stay where and
// as they are. Waits in bodies that were edited are dropped.
func (w *World) Reload(source Source) error {
	if _, err := source.Scene.Count(); err != nil {
		return err
	}
	w.TakeUp(w.Compile(source))
	return nil
}

// TakeUp is Reload for a scene that is compiled already.
func (w *World) TakeUp(c *Compiled) {
	defer w.enter()()
	w.removeDoomed()
	oldNames, oldVars := w.varNames, w.vars
	w.use(c)
	w.vars = slices.Clone(w.firstVars)
	for i, name := range w.varNames {
		if old := slices.Index(oldNames, name); old >= 0 {
			w.vars[i] = oldVars[old]
		}
	}
	w.reordered()
	w.generation++
	plans := planFinder{w, map[string]map[record.ID]*plan{}}
	var revived []func()
	for _, t := range w.Things() {
		revived = append(revived, t.reload(plans.find(t.plan))...)
	}
	w.waits = slices.DeleteFunc(w.waits, func(x *wait) bool { return x.dropped() || !x.rebind(x.body.Key) })
	w.waits.tidy()
	for _, attach := range revived {
		attach()
	}
}

// planFinder finds the plan that takes an old one's place.
type planFinder struct {
	world    *World
	byRecord map[string]map[record.ID]*plan
}

func (f planFinder) find(old *plan) *plan {
	plans := f.byRecord[old.blueprint]
	if plans == nil {
		plans = map[record.ID]*plan{}
		for _, p := range f.world.plan(old.blueprint).all {
			plans[p.record] = p
		}
		f.byRecord[old.blueprint] = plans
	}
	if p := plans[old.record]; p != nil {
		return p
	}
	// Its record is gone. The Thing plays on, without the code that was compiled for the old scene.
	return &plan{record: old.record, blueprint: old.blueprint, number: -1, guid: old.guid, aliases: old.aliases}
}

// reload moves a Thing to a new plan. It returns the calls that attach components which the plan
// has gained, as when a placeholder's Definition is back.
func (t *Thing) reload(p *plan) (attach []func()) {
	old := t.plan
	t.plan = p
	var instances []*Instance
	for _, i := range t.instances {
		def := t.world.registry.Get(i.def.ID)
		if def == nil || slices.ContainsFunc(p.dormant, func(id string) bool { return strings.EqualFold(id, def.ID) }) {
			i.detached, i.enabled = true, false
			continue
		}
		if def != i.def {
			i.redefine(def, p)
		}
		instances = append(instances, i)
	}
	t.setInstances(instances)
	for _, part := range p.parts {
		if !slices.ContainsFunc(old.parts, func(was partPlan) bool { return was.def.ID == part.def.ID }) {
			attach = append(attach, func() {
				if t.Instance(part.def) == nil {
					t.add(part, true)
				}
			})
		}
	}
	return attach
}

// redefine carries an instance's values over to a new Definition of its component.
func (i *Instance) redefine(def *Definition, p *plan) {
	authored := def.defaults
	if n := slices.IndexFunc(p.parts, func(part partPlan) bool { return part.def == def }); n >= 0 {
		authored = p.parts[n].fields
	}
	old := *i
	i.def, i.authored, i.fields, i.initial = def, authored, def.clone(authored), def.clone(authored)
	for n, slot := range def.slots {
		from, ok := old.def.predecessor(def, n)
		if !ok {
			continue
		}
		// A value that play never touched follows a new default.
		if !from.same(old.fields, old.authored) || !from.same(old.initial, old.authored) {
			carry(slot, i.fields, from.read(old.fields))
			carry(slot, i.initial, from.read(old.initial))
		}
	}
}

// predecessor returns the slot that a newer Definition's field n had: the one of the same name,
// or after a rename the one in the same place.
func (d *Definition) predecessor(newer *Definition, n int) (Slot, bool) {
	if old := d.Fields.Index(newer.Fields[n].Name); old >= 0 {
		return d.slots[old], true
	}
	if len(d.Fields) == len(newer.Fields) && newer.Fields.Index(d.Fields[n].Name) < 0 {
		return d.slots[n], true
	}
	return Slot{}, false
}

func carry(slot Slot, to block, v value.Value) {
	if coerced, err := slot.Spec.Coerce(v); err == nil {
		slot.write(to, coerced)
	}
}
