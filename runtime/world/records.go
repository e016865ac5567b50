package world

import (
	"slices"

	"diorama/runtime/record"
)

// Counterpart returns the ID that a spawned Thing has when an instance with ID 0 of the blueprint
// that SpawnedFrom names is expanded. For any other Thing it is what Record returns.
func (t *Thing) Counterpart() record.ID { return t.plan.record }

// Drop and Insert are RefreshChildren for a few Things among many siblings, none of which they visit.
// Both are for a World that is not playing.

// Drop takes away the Thing of a record, if there is one, with all below it.
func (w *World) Drop(id record.ID) {
	t := w.ByRecord(id)
	if t == nil || t.IsScene() {
		return
	}
	gone := t.appendAll(nil)
	if at, found := slices.BinarySearchFunc(w.order, t, Compare); found {
		w.order = slices.Delete(w.order, at, at+len(gone))
	}
	for _, below := range gone {
		for kind := range indexKinds {
			if x := &w.indexes[kind]; x.lists != nil {
				for _, key := range below.keys(kind, nil) {
					x.remove(kind, key, below)
				}
			}
		}
		delete(w.byID, below.id)
		delete(w.byRecord, below.plan.record)
		below.alive, below.dying = false, true
	}
	at, _ := slices.BinarySearchFunc(t.parent.children, t, Compare)
	t.parent.children = slices.Delete(slices.Clone(t.parent.children), at, at+1)
	w.revision++
}

// Insert builds a record's Things at an index among a parent's children.
func (w *World) Insert(parent *Thing, index int, rec *record.Thing) {
	siblings, order := parent.children, w.order
	t := w.insert(parent, rec, freeRank(siblings, index))
	parent.children = slices.Insert(siblings, index, t)
	if order != nil {
		at, _ := slices.BinarySearchFunc(order, t, Compare)
		w.order = slices.Insert(order, at, t.appendAll(nil)...)
	}
}

// freeRank returns a rank between those of two siblings. If there is none, it spreads them all out.
func freeRank(siblings []*Thing, index int) int {
	const gap = 1 << 10
	switch {
	case len(siblings) == 0:
		return 0
	case index == 0:
		return siblings[0].rank - 1
	case index == len(siblings):
		return siblings[index-1].rank + 1
	case siblings[index].rank-siblings[index-1].rank < 2:
		for i, t := range siblings {
			t.rank = i * gap
		}
	}
	return (siblings[index-1].rank + siblings[index].rank) >> 1
}
