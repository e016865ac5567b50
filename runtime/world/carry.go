package world

import (
	"slices"

	"diorama/runtime/record"
	"diorama/runtime/value"
)

// Changes returns what play has made of a Thing and those below it, for its like in another scene to take on.
// It leaves out what belongs to this scene: handles, the hidden fields of built-ins, and the Thing's own place.
// Reword is given each component's fields.
func (t *Thing) Changes(reword func(component string, fields value.Value) value.Value) value.Value {
	m := members{value.M("authoredName", value.Str(t.plan.name))}
	m.add("blueprint", value.Str(t.plan.blueprint), t.spawned && t.plan.number == 0)
	var properties, components members
	properties.add("name", value.Str(t.name), t.name != t.plan.name)
	properties.add("tags", value.Strings(t.tags), !slices.Equal(t.tags, t.plan.tags))
	for _, name := range poseNames {
		v := t.Pose.get(name)
		properties.add(name, v, !v.Same(t.plan.pose.get(name)) || t.plan.formula(nil, name) != nil)
	}
	for _, part := range t.plan.parts {
		components.add(part.def.ID, value.Null(), t.Instance(part.def) == nil)
	}
	for _, i := range t.instances {
		part, _ := t.plan.part(i.def)
		var fields members
		for _, s := range i.def.slots {
			v := WithoutHandles(s.Get(i))
			changed := !v.Equal(s.read(part.fields)) || t.plan.formula(i.def, s.Spec.Name) != nil
			fields.add(s.Spec.Name, v, changed && (i.def.IsProject() || !s.Spec.Hidden))
		}
		components.add(i.def.ID, value.Record(value.M("enabled", value.Bool(i.enabled)), value.M("fields", reword(i.def.ID, value.Record(fields...)))), true)
	}
	var children []value.Value
	for _, p := range t.plan.children {
		if n := slices.IndexFunc(t.children, func(child *Thing) bool { return child.plan == p && child.alive }); n >= 0 {
			children = append(children, t.children[n].Changes(reword))
		} else {
			children = append(children, value.Record(value.M("authoredName", value.Str(p.name)), value.M("gone", value.Bool(true))))
		}
	}
	for _, child := range t.children {
		if child.alive && child.spawned && child.plan.number == 0 {
			children = append(children, child.Changes(reword))
		}
	}
	return value.Record(append(m, value.M("properties", value.Record(properties...)), value.M("components", value.Record(components...)),
		value.M("children", value.List(children...)))...)
}

// WithoutHandles replaces handles, which mean nothing in another scene or run, with null.
func WithoutHandles(v value.Value) value.Value {
	return v.MapLeaves(func(leaf value.Value) value.Value {
		if leaf.Kind() == value.KindThing {
			return value.Null()
		}
		return leaf
	})
}

// RenamedChanges returns Changes as they are after some renames.
func RenamedChanges(changes value.Value, renames record.Renames) value.Value {
	var components members
	for _, c := range changes.Get("components").Members() {
		components.add(renames.Name(record.RenameComponent, c.Key), c.Value.With("fields", renames.Fields(c.Key, c.Value.Get("fields"))), true)
	}
	children := slices.Clone(changes.Get("children").Items())
	for n, child := range children {
		children[n] = RenamedChanges(child, renames)
	}
	if blueprint := changes.Get("blueprint"); blueprint.IsSet() {
		changes = changes.With("blueprint", value.Str(renames.Name(record.RenameBlueprint, blueprint.Str())))
	}
	return changes.With("components", value.Record(components...)).With("children", value.List(children...))
}

// TakeOn gives a Thing another's Changes, before play starts. What does not suit it is left out.
// The expressions of the values that it is given are not worked out.
func (t *Thing) TakeOn(changes value.Value) {
	w := t.world
	set := func(path string, v value.Value) {
		if t.Set(path, v) == nil {
			w.given[t] = append(w.given[t], path)
		}
	}
	for _, m := range changes.Get("properties").Members() {
		set(m.Key, m.Value)
	}
	for _, c := range changes.Get("components").Members() {
		if i := t.Component(c.Key); c.Value.IsNil() && i != nil {
			t.remove(i)
		} else if c.Value.IsNil() {
			continue
		} else if i, err := t.attach(c.Key, value.Value{}, false); err == nil {
			i.setEnabled(c.Value.Get("enabled").Bool())
			for _, m := range c.Value.Get("fields").Members() {
				set(c.Key+"."+m.Key, m.Value)
			}
		}
	}
	unclaimed := slices.Clone(t.children)
	for _, below := range changes.Get("children").Items() {
		if blueprint := below.Get("blueprint"); blueprint.IsSet() {
			if child, err := w.Spawn(blueprint.Str(), t, nil); err == nil {
				child.TakeOn(below)
			}
		} else if n := slices.IndexFunc(unclaimed, func(child *Thing) bool { return child.name == below.Get("authoredName").Str() }); n >= 0 {
			if unclaimed[n].TakeOn(below); below.Get("gone").Bool() {
				w.discard(unclaimed[n])
			}
			unclaimed = slices.Delete(unclaimed, n, n+1)
		}
	}
}
