package world

import (
	"fmt"
	"slices"

	"diorama/runtime/record"
	"diorama/runtime/value"
)

// Things returns the scene and then every Thing in document order, with those destroyed in this
// tick. Callers must not change it, nor keep it past the tick. Spawning leaves it as it is.
func (w *World) Things() []*Thing {
	if w.order == nil {
		w.order = w.root.appendAll(make([]*Thing, 0, len(w.byID)+len(w.byID)/8))
	}
	return w.order
}

func (t *Thing) appendAll(things []*Thing) []*Thing {
	things = append(things, t)
	for _, child := range t.children {
		things = child.appendAll(things)
	}
	return things
}

// Compare orders two Things of one World in document order.
func Compare(a, b *Thing) int {
	if a == b {
		return 0
	}
	deeper := int(a.depth - b.depth)
	for a.depth > b.depth {
		a = a.parent
	}
	for b.depth > a.depth {
		b = b.parent
	}
	if a == b {
		return deeper
	}
	for a.parent != b.parent {
		a, b = a.parent, b.parent
	}
	return a.rank - b.rank
}

// Contains reports whether other is the Thing itself or somewhere below it.
func (t *Thing) Contains(other *Thing) bool {
	for other != nil && other.depth > t.depth {
		other = other.parent
	}
	return other == t
}

// adopt enters a new Thing in the World, last under its parent.
func (w *World) adopt(t, parent *Thing) {
	w.byID[t.id] = t
	if w.byRecord != nil && !t.spawned {
		w.byRecord[t.plan.record] = t
	}
	if parent == nil {
		w.root = t
	} else {
		parent.append(t)
	}
	if n := len(w.order); n > 0 && parent.Contains(w.order[n-1]) {
		w.order = append(w.order, t)
	} else {
		w.order = nil
	}
	w.enlist(t)
}

func (t *Thing) append(child *Thing) {
	child.parent, child.depth, child.rank = t, t.depth+1, 0
	if n := len(t.children); n > 0 {
		child.rank = t.children[n-1].rank + 1
	}
	t.children = append(t.children, child)
}

// SetParent moves the Thing last under another, or under the scene for nil.
// It keeps its position in the world.
func (t *Thing) SetParent(parent *Thing) error {
	w := t.world
	if parent == nil {
		parent = w.root
	}
	switch {
	case !t.alive || !parent.alive:
		return fmt.Errorf("%s cannot move under %s, as one of them is destroyed", t.Title(), parent.Title())
	case t.Contains(parent):
		return fmt.Errorf("%s cannot move under itself", t.Title())
	case int(parent.depth)+t.height() > record.MaxDepth:
		return errTooDeep
	case t.parent == parent:
		return nil
	}
	position := t.Position()
	t.parent.children = slices.DeleteFunc(slices.Clone(t.parent.children), func(other *Thing) bool { return other == t })
	parent.append(t)
	for _, below := range t.appendAll(nil) {
		below.depth = below.parent.depth + 1
	}
	w.reordered()
	t.SetPosition(position)
	return nil
}

var errTooDeep = fmt.Errorf("the limit of nesting is %d deep", record.MaxDepth)

func (t *Thing) height() int {
	below := 0
	for _, child := range t.children {
		below = max(below, child.height())
	}
	return below + 1
}

// Destroy emits thing.destroyed, for the Thing and then for those below it. From then on they are
// not alive, and at the end of the tick they are removed. The scene cannot be destroyed.
func (t *Thing) Destroy() {
	if t.dying || !t.alive || t.IsScene() {
		return
	}
	w := t.world
	t.dying = true
	t.Emit(topicDestroyed, value.Record(), nil)
	t.alive = false
	w.revision++
	w.doomed = append(w.doomed, t)
	for _, child := range t.children {
		child.Destroy()
	}
}

// removeDoomed takes the destroyed Things out of the tree and the indexes, in one pass over each list.
func (w *World) removeDoomed() {
	if len(w.doomed) == 0 {
		return
	}
	var last *Thing
	var swept map[*Thing]bool
	for _, t := range w.doomed {
		delete(w.byID, t.id)
		if !t.spawned && w.byRecord[t.plan.record] == t {
			delete(w.byRecord, t.plan.record)
		}
		w.markStale(t)
		if parent := t.parent; parent.alive && parent != last && !swept[parent] {
			parent.children = slices.DeleteFunc(parent.children, isDead)
			if last != nil {
				if swept == nil {
					swept = map[*Thing]bool{}
				}
				swept[last] = true
			}
			last = parent
		}
	}
	w.sweepIndexes()
	if w.order != nil {
		w.order = slices.DeleteFunc(w.order, isDead)
	}
	clear(w.doomed)
	w.doomed = w.doomed[:0]
}

func isDead(t *Thing) bool { return !t.alive }
