package world

import (
	"cmp"
	"fmt"
	"slices"

	"diorama/runtime/geom"
	"diorama/runtime/record"
	"diorama/runtime/value"
)

// savedTree is the scene or a blueprint, as it was saved and as it is.
type savedTree struct {
	*matching
	plans []*plan // nil if the blueprint has gone
}

// resumed is a Thing of the saved game, or one that the patch added.
type resumed struct {
	saved value.Value // absent for a new one
	id    value.ThingID
	tree  *savedTree
	was   int   // its number in the saved outline
	plan  *plan // nil if the patch removed it

	top      *resumed // the scene, or the spawned Thing that it came with
	parent   *resumed
	children []*resumed
	// inPlace says that play has left it under its parent and in its turn, so it goes where the scene now has it.
	inPlace   bool
	lastChild int  // the number of its last child in place, or -1 once one is not
	moved     bool // to another parent than it was saved under
}

// copyOf names the Thing that a plan has under one top.
type copyOf struct {
	top  *resumed
	plan *plan
}

func (r *resumer) readTrees(value.Value) error {
	var kinds []outlined
	for _, kind := range r.authored.Get("kinds").Items() {
		kinds = append(kinds, outlined{kind: kind, digest: kind.Hash()})
	}
	r.trees = map[string]*savedTree{}
	for _, m := range r.authored.Get("outlines").Members() {
		old, err := readOutline(m.Value, kinds)
		if err != nil {
			return err
		}
		tree := r.w.plan("")
		if m.Key != "" {
			tree, err = r.w.spawnable(r.Renames.Name(record.RenameBlueprint, m.Key))
		}
		if r.trees[m.Key] = (&savedTree{matching: &matching{old: old}}); err == nil {
			r.trees[m.Key] = &savedTree{match(old, r.w.outline(tree.all[0].blueprint), r.Renames), tree.all}
		}
	}
	return nil
}

func (r *resumer) readThings(data value.Value) error {
	all, err := r.savedThings(data.Get("things").Items())
	if err != nil {
		return err
	}
	copies := map[copyOf]*resumed{}
	for n := 0; n < len(all) && n <= 2*record.MaxThings; n++ {
		t := all[n]
		if t.plan == nil {
			continue
		}
		if key := (copyOf{t.top, t.plan}); copies[key] == nil {
			copies[key] = t
		}
		for _, p := range t.plan.children {
			if t.tree.from[p.number] < 0 {
				r.snapshot.state.lastID++
				all = append(all, &resumed{id: r.snapshot.state.lastID, tree: t.tree, plan: p, top: t.top, parent: t, inPlace: true})
			}
		}
	}
	for _, t := range all[1:] {
		if t.plan != nil && t.inPlace {
			if above := t.tree.plans[t.tree.now[t.plan.number].parent]; t.parent.plan != above {
				t.parent, t.moved = copies[copyOf{t.top, above}], true
			}
		}
	}
	for _, t := range all[1:] {
		if t.plan != nil && !t.inPlace && t.plan.blueprint == "" && !t.under(all[0]) {
			t.parent, t.moved = all[0], true // what held it has gone
		}
		if t.plan != nil && t.parent != nil {
			t.parent.children = append(t.parent.children, t)
		}
	}
	return r.add(all[0], 0)
}

// savedThings reads the tree as it was saved. The scene comes first.
func (r *resumer) savedThings(things []value.Value) ([]*resumed, error) {
	if len(things) == 0 || len(things) > record.MaxThings+1 || things[0].Get("number").Int() != 0 || things[0].Get("blueprint").Str() != "" {
		return nil, errDamaged
	}
	all, byID, depths := make([]*resumed, len(things)), map[value.ThingID]*resumed{}, map[*resumed]int{}
	for n, v := range things {
		blueprint := v.Get("blueprint").Str()
		t := &resumed{saved: v, id: value.ThingID(v.Get("id").Int()), tree: r.trees[blueprint], was: v.Get("number").Int(),
			parent: byID[value.ThingID(v.Get("parent").Int())]}
		if depths[t] = depths[t.parent] + 1; byID[t.id] != nil || t.id == 0 || t.id > r.snapshot.state.lastID || (t.parent == nil) != (n == 0) ||
			t.tree == nil || t.was >= len(t.tree.old) || depths[t] > record.MaxDepth+2 {
			return nil, errDamaged
		}
		if t.was >= 0 && t.tree.plans != nil && t.tree.to[t.was] >= 0 {
			t.plan = t.tree.plans[t.tree.to[t.was]]
		}
		for t.top = t; t.top != nil && (t.top.tree != t.tree || t.top.was != 0); {
			t.top = t.top.parent
		}
		if p := t.parent; p != nil {
			t.inPlace = p.top == t.top && p.tree == t.tree && p.lastChild >= 0 && t.was > p.lastChild && t.tree.old[t.was].parent == p.was
			if p.lastChild = -1; t.inPlace {
				p.lastChild = t.was
			}
		}
		all[n], byID[t.id] = t, t
	}
	return all, nil
}

// under reports whether Things that are all still there lead up to the scene.
func (t *resumed) under(scene *resumed) bool {
	for depth := 0; t != nil && t.plan != nil && depth <= record.MaxDepth; depth++ {
		if t == scene {
			return true
		}
		t = t.parent
	}
	return false
}

// add puts a Thing and all below it in the snapshot.
func (r *resumer) add(t *resumed, depth int) error {
	s, p := r.snapshot, t.plan
	if depth > record.MaxDepth+1 || len(s.things) > record.MaxThings {
		return fmt.Errorf("with what the scene has gained, it would pass the limit of %d Things, %d deep", record.MaxThings, record.MaxDepth)
	}
	state := thingState{id: t.id, spawned: p.blueprint != "", pose: p.pose, plan: p, labels: &labels{p.name, p.tags}}
	if t.parent != nil {
		state.parent = t.parent.id
	}
	before := len(s.instances)
	if t.saved.IsSet() {
		r.readProperties(t, &state)
		r.readComponents(t)
	} else {
		r.fresh = append(r.fresh, t.id)
		for _, part := range p.parts {
			s.instances = append(s.instances, part.state())
		}
	}
	state.instances = uint16(len(s.instances) - before)
	s.things = append(s.things, state)
	turn := func(child *resumed) int {
		if child.inPlace {
			return child.plan.number
		}
		return len(t.tree.plans)
	}
	slices.SortStableFunc(t.children, func(a, b *resumed) int { return cmp.Compare(turn(a), turn(b)) })
	for _, child := range t.children {
		if err := r.add(child, depth+1); err != nil {
			return err
		}
	}
	return nil
}

func (r *resumer) readProperties(t *resumed, state *thingState) {
	v, was, p := t.saved, t.tree.old[t.was], t.plan
	known := was.kind.Get("components").IsSet()
	state.jumps, state.name = uint32(v.Get("jumps").Int()), v.Get("name").Or(value.Str(p.name)).Str()
	if played := v.Get("tags"); played.IsSet() {
		state.tags = mergeTags(was.kind.Get("tags").Strings(), played.Strings(), p.tags)
	}
	for _, name := range poseNames {
		if played := v.Get(name); played.IsSet() {
			if coerced, err := record.Properties().Get(name).Coerce(played); err == nil {
				state.pose.set(name, coerced)
			}
		} else if f := p.formula(nil, name); f != nil && known && !r.authored.Get("first").Bool() {
			r.afterwards(t.id, func(t *Thing) { r.w.evaluate(t, f) })
		}
	}
	stood := geom.Vec{X: v.Get("x").Or(value.Num(was.position.X)).Num(), Y: v.Get("y").Or(value.Num(was.position.Y)).Num()}
	if t.moved && known && (v.Get("x").IsSet() || v.Get("y").IsSet() || v.Get("position").IsSet()) {
		r.afterwards(t.id, func(t *Thing) { t.SetPosition(v.Get("position").Or(value.Vec(stood)).Vec()) })
	}
	if t.moved || known && stood != (geom.Vec{X: state.pose.X, Y: state.pose.Y}) {
		state.jumps++ // it did not travel there, so it hits nothing on the way
	}
}

// mergeTags returns the tags that play left, with those that a patch added and without those that it took.
func mergeTags(was, played, patched []string) []string {
	tags := slices.DeleteFunc(played, func(tag string) bool { return slices.Contains(was, tag) && !slices.Contains(patched, tag) })
	for _, tag := range patched {
		if !slices.Contains(was, tag) {
			tags = append(tags, tag)
		}
	}
	return uniqueTags(tags)
}
