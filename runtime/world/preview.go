package world

import (
	"slices"

	"diorama/runtime/record"
)

// The calls in this file keep a World that is not playing in step with its changing scene.

// RefreshSettings reads the scene's settings and variables again.
func (w *World) RefreshSettings() {
	w.setSource(w.source)
	w.vars = slices.Clone(w.firstVars)
}

// Refresh builds the Thing of one of the scene's records again, in place. For an instance of a
// blueprint that takes in its parts. Children that have records of their own are left as they are.
func (w *World) Refresh(rec *record.Thing) {
	if t := w.ByRecord(rec.ID); t != nil {
		clear(w.plans)
		w.refresh(t, rec)
	}
}

func (w *World) refresh(t *Thing, rec *record.Thing) {
	expanded := w.expand(rec)
	t.restamp(w.planOne(expanded))
	if expanded != rec || len(t.children) != len(rec.Children) {
		w.matchChildren(t, expanded.Children, rec.Children)
	}
}

// refreshPart is refresh for a part of a blueprint, all of whose children are expanded too.
func (w *World) refreshPart(t *Thing, part *record.Thing) {
	part = w.expand(part)
	t.restamp(w.planOne(part))
	w.matchChildren(t, part.Children, nil)
}

// restamp is stamp for a Thing that is in the indexes. Most edits change only values, and leave those alone.
func (t *Thing) restamp(p *plan) {
	if t.name == p.name && t.plan.flow == p.flow && t.plan.guid == p.guid && slices.Equal(t.tags, p.tags) && slices.Equal(t.plan.aliases, p.aliases) &&
		slices.EqualFunc(t.instances, p.parts, func(i *Instance, part partPlan) bool { return i.def == part.def }) {
		t.world.revision++
		t.plan, t.Pose = p, p.pose
		for n, part := range p.parts {
			*t.instances[n] = part.instance(t)
		}
		t.findSoleTick()
	} else {
		t.rekeyAll(0, func() { t.stamp(p) })
	}
}

func (t *Thing) rekeyAll(from indexKind, change func()) {
	if from == indexKinds {
		change()
		return
	}
	t.rekey(from, func() { t.rekeyAll(from+1, change) })
}

// RefreshChildren makes the children of a record's Thing match the record's: it builds those that
// are new, drops those that are gone, and puts them in order. After moving a record, call it for
// both parents.
func (w *World) RefreshChildren(rec *record.Thing) {
	if t := w.ByRecord(rec.ID); t != nil {
		clear(w.plans)
		w.matchChildren(t, w.expand(rec).Children, rec.Children)
	}
}

// matchChildren gives t the children wanted. The last of them are own, which are kept as they are
// if they exist; the others are parts, and are refreshed.
func (w *World) matchChildren(t *Thing, wanted, own []*record.Thing) {
	if len(wanted) == 0 && len(t.children) == 0 {
		return
	}
	kept, inOrder := w.keptChildren(t, wanted)
	if !inOrder {
		w.reordered()
	}
	w.removeDoomed()
	if !slices.Equal(kept, t.children) {
		w.order = nil
	}
	for rank, child := range kept {
		if child != nil {
			child.rank = rank
		}
	}
	for rank, rec := range wanted {
		if kept[rank] == nil {
			kept[rank] = w.insert(t, rec, rank)
		}
	}
	t.children = kept
	for rank, part := range wanted[:len(wanted)-len(own)] {
		w.refreshPart(kept[rank], part)
	}
}

// keptChildren returns, for each record wanted, t's child that stands for it, or nil. It discards
// the other children, and reports whether those that stay are still in the same order.
func (w *World) keptChildren(t *Thing, wanted []*record.Thing) (kept []*Thing, inOrder bool) {
	kept, inOrder = make([]*Thing, len(wanted)), true
	old, stays := t.children, make([]bool, len(t.children))
	for at, child := range old {
		child.rank = at
	}
	next := 0
	for i, rec := range wanted {
		var child *Thing
		if next < len(old) && old[next].plan.record == rec.ID {
			child = old[next]
		} else if child = w.byRecord[rec.ID]; child == nil || child.parent != t {
			continue
		}
		inOrder = inOrder && child.rank >= next
		kept[i], stays[child.rank], next = child, true, child.rank+1
	}
	for at, child := range old {
		if !stays[at] {
			w.discard(child)
		}
	}
	return kept, inOrder
}

// insert builds a record's Things at a rank under parent, which the caller then lists as a child.
func (w *World) insert(parent *Thing, rec *record.Thing, rank int) *Thing {
	// Adoption gives the rank after the last child's, so a stand-in sets it.
	parent.children = []*Thing{{rank: rank - 1}}
	w.order = nil
	return w.instantiate(w.planAll(rec, "", &planTree{}), parent, false)
}

// RunPreviews lets components such as IK chains pose their Things outside play.
func (w *World) RunPreviews() {
	for _, def := range w.registry.list {
		if def.Preview != nil {
			for i := range w.Instances(def) {
				w.hook(i, def.Preview)
			}
		}
	}
}
