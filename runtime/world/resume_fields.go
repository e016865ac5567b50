package world

import (
	"maps"
	"slices"

	"diorama/runtime/record"
	"diorama/runtime/value"
)

// declaration is a component as a saved game knew it, beside the one that it is now.
type declaration struct {
	def      *Definition // nil if it has gone
	version  int
	defaults value.Value // under their present names
	same     bool
}

func (r *resumer) declaration(id string) declaration {
	d, known := r.declared[id]
	if !known {
		saved := r.authored.Get("components").Get(id)
		d = declaration{def: r.w.registry.Get(r.Renames.Name(record.RenameComponent, id)), version: saved.Get("version").Int()}
		if d.def != nil && d.def.Always {
			d.def = nil
		}
		if d.def != nil {
			d.defaults, d.same = r.renamed(id, d.def, saved.Get("defaults")), saved.Equal(d.def.declared())
		}
		r.declared[id] = d
	}
	return d
}

// renamed returns a component's saved fields as they are after the Renames.
func (r *resumer) renamed(id string, def *Definition, fields value.Value) value.Value {
	if len(r.Renames) == 0 || fields.Len() == 0 {
		return fields
	}
	return r.Reword(def.ID, r.Renames.Fields(id, fields))
}

func (part partPlan) state() instanceState {
	return instanceState{part.def, part.fields, part.fields, part.fields, part.enabled}
}

// readComponents puts a saved Thing's components in the snapshot. Those that play left in their turn go as the plan has them.
func (r *resumer) readComponents(t *resumed) {
	planned := t.tree.old[t.was].kind.Get("components")
	var inTurn, others []instanceState
	has, last := map[*Definition]bool{}, -1
	for _, v := range t.saved.Get("components").Items() {
		id := v.Get("type").Str()
		def, turn := r.declaration(id).def, slices.Index(planned.Keys(), id)
		if def == nil || has[def] {
			continue
		}
		if _, stays := t.plan.part(def); turn >= 0 && !stays {
			continue
		}
		if has[def] = true; turn > last && others == nil {
			last, inTurn = turn, append(inTurn, r.readInstance(t, v))
		} else {
			others = append(others, r.readInstance(t, v))
		}
	}
	for _, m := range planned.Members() {
		has[r.declaration(m.Key).def] = true // unless it was read above, play has detached it
	}
	for _, part := range t.plan.parts {
		if n := slices.IndexFunc(inTurn, func(i instanceState) bool { return i.def == part.def }); n >= 0 {
			r.snapshot.instances = append(r.snapshot.instances, inTurn[n])
		} else if !has[part.def] {
			r.snapshot.instances = append(r.snapshot.instances, r.gained(t, part))
		}
	}
	r.snapshot.instances = append(r.snapshot.instances, others...)
}

// gained returns a component as it is authored, and has it started later.
func (r *resumer) gained(t *resumed, part partPlan) instanceState {
	r.afterwards(t.id, func(t *Thing) {
		w, i := r.w, t.Instance(part.def)
		if i == nil {
			return
		}
		w.hook(i, i.def.OnAttach)
		for n := range t.plan.formulas {
			if f := &t.plan.formulas[n]; f.def == i.def {
				w.evaluate(t, f)
			}
		}
		i.keepInitial()
		w.hook(i, i.def.OnPlayStart)
		for _, h := range i.def.Handlers {
			if h.topic == topicStart && i.enabled {
				w.deliver(t, i, h.Body, startMessage())
			}
		}
	})
	return part.state()
}

// savedFields are a component's fields in a saved game, under their present names.
type savedFields struct {
	planned value.Value // as the scene had them then
	changes [len(layers)]value.Value
}

func (r *resumer) readInstance(t *resumed, v value.Value) instanceState {
	id, old := v.Get("type").Str(), t.tree.old[t.was]
	d, was := r.declaration(id), old.kind.Get("components").Get(id)
	def := d.def
	part, _ := t.plan.part(def)
	var fields savedFields
	for n, key := range layers {
		fields.changes[n] = r.renamed(id, def, v.Get(key))
	}
	var patched []Slot
	if !d.same || old.digest != t.tree.now[t.plan.number].digest {
		fields.planned = overlay(d.defaults, r.renamed(id, def, was.Get("fields")))
		if err := fields.migrate(def, d.version); err != nil {
			r.note("%s starts afresh, as its migration fails: %v", def.ID, err)
			return r.gained(t, part)
		}
		if was.Kind() == value.KindRecord {
			patched = fields.follow(r.w, t.plan, part, r.Renames.Fields(id, was.Get("formulas")))
		}
	}
	blocks := []block{part.fields}
	for n, changes := range fields.changes {
		blocks = append(blocks, r.changed(def, blocks[n], changes))
	}
	for _, s := range patched {
		r.afterwards(t.id, func(t *Thing) {
			if i, f := t.Instance(def), t.plan.formula(def, s.Spec.Name); i != nil && f != nil {
				r.w.evaluate(t, f)
				i.initial = def.clone(i.initial)
				s.copy(i.initial, i.fields)
			} else if i != nil {
				s.Written(i)
			}
		})
	}
	return instanceState{def: def, enabled: v.Get("enabled").Or(value.Bool(part.enabled)).Bool(), authored: blocks[1], initial: blocks[2], fields: blocks[3]}
}

// changed returns a block with some saved fields. Those that have gone, or no longer suit their type, are left out.
func (r *resumer) changed(def *Definition, from block, changes value.Value) block {
	if changes.Len() == 0 {
		return from
	}
	b := def.clone(from)
	for _, m := range changes.Members() {
		if n := def.Fields.Index(m.Key); n >= 0 {
			if err := def.slots[n].load(b, m.Value); err != nil {
				r.note("%s.%s starts afresh: %v", def.ID, m.Key, err)
			}
		}
	}
	return b
}

func overlay(under, over value.Value) value.Value {
	for _, m := range over.Members() {
		under = under.With(m.Key, m.Value)
	}
	return under.Or(value.Record())
}

// migrate brings the fields up from a version. A migration sees all of them, as the scene had them and
// again after each layer, so whatever it derives from a changed field counts as changed too.
func (f *savedFields) migrate(def *Definition, version int) error {
	if version == 0 || version >= def.Version {
		return nil
	}
	whole := f.planned
	before, err := migrated(def, version, whole)
	f.planned = before
	for n, changes := range f.changes {
		if err != nil || changes.Len() == 0 {
			continue
		}
		whole = overlay(whole, changes)
		var after value.Value
		after, err = migrated(def, version, whole)
		var differing members
		for _, m := range after.Members() {
			differing.add(m.Key, m.Value, !m.Value.Equal(before.Get(m.Key)))
		}
		f.changes[n], before = value.Record(differing...), after
	}
	return err
}

// migrated runs migrations on fields, spelled as a file would have them. Handles pass as records.
func migrated(def *Definition, version int, fields value.Value) (_ value.Value, err error) {
	fields = Encode(fields.MapLeaves(func(leaf value.Value) value.Value {
		if leaf.Kind() == value.KindColor {
			return value.Str(leaf.String())
		}
		return leaf
	}))
	for _, from := range slices.Sorted(maps.Keys(def.Migrate)) {
		if err == nil && from >= version && from < def.Version {
			fields, err = def.Migrate[from](fields)
		}
	}
	return Decode(fields), err
}

// follow lets go of what a patch has outdated, and returns the fields that take their patched values.
func (f *savedFields) follow(w *World, p *plan, part partPlan, formulas value.Value) (patched []Slot) {
	def, initial, played := part.def, &f.changes[1], &f.changes[2]
	for _, s := range def.slots {
		name, now := s.Spec.Name, def.noted(s, part.fields)
		was := f.planned.Get(name)
		if !def.IsProject() {
			was = was.Or(def.noted(s, def.defaults))
		}
		if was.Equal(now) && formulas.Get(name).Equal(p.formula(def, name).digest()) {
			continue
		}
		if p.blueprint != "" && initial.Get(name).IsSet() && !formulas.Get(name).IsSet() {
			continue // its spawner gave it
		}
		v, started := played.Get(name), initial.Get(name).Or(was)
		if s.storage == asRef && v.Item(0).Str() != "" && v.Item(0).Equal(started.Item(0)) {
			v = value.Value{} // play only looked it up
		}
		*initial, *played = initial.Without(name), played.With(name, mergeChanges(started, v, now))
		if !v.IsSet() && !f.changes[0].Get(name).IsSet() {
			patched = append(patched, s)
			f.forgetEffects(w, def, name)
		}
	}
	return patched
}

// forgetEffects drops what the old value of a field did to others, as a maximum lowers hit points.
func (f *savedFields) forgetEffects(w *World, def *Definition, name string) {
	if def.OnWrite == nil || f.changes[2].Len() == 0 {
		return
	}
	before := def.clone(def.defaults)
	for _, m := range f.planned.Members() {
		if n := def.Fields.Index(m.Key); n >= 0 {
			_ = def.slots[n].load(before, m.Value) // a digest is left out
		}
	}
	trial := Instance{def: def, fields: def.clone(before), thing: &Thing{world: w, plan: &plan{}, labels: &labels{}, Pose: restingPose}}
	def.OnWrite(&trial, name)
	for _, m := range def.differences(trial.fields, before).Members() {
		if m.Value.Equal(f.changes[2].Get(m.Key)) {
			f.changes[2] = f.changes[2].Without(m.Key)
		}
	}
}
