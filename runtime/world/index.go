package world

import (
	"slices"
	"unsafe"

	"github.com/google/uuid"
)

type indexKind uint8

const (
	byName indexKind = iota
	byTag
	byType
	byGUID
	byTopic // the Things whose flows listen to other Things
	indexKinds
)

// index lists Things by key, each list in document order. It is made on first need,
// and kept up to date from then on.
type index struct {
	lists map[string][]*Thing
	stale map[string]bool // the lists that hold destroyed Things
}

// keys appends the keys that a Thing is listed under.
func (t *Thing) keys(kind indexKind, keys []string) []string {
	switch kind {
	case byName:
		return append(keys, t.name)
	case byTag:
		return append(keys, t.tags...)
	case byType:
		for _, i := range t.instances {
			keys = append(keys, i.def.ID)
		}
	case byGUID:
		if t.plan.guid != uuid.Nil {
			keys = append(keys, string(t.plan.guid[:]))
		}
		for _, alias := range t.plan.aliases {
			keys = append(keys, string(alias[:]))
		}
	case byTopic:
		if t.plan.flow != nil {
			for _, l := range t.plan.flow.listeners {
				if l.From != nil || t.parent == nil {
					keys = append(keys, l.topic.name.Value())
				}
			}
		}
	}
	return keys
}

// lookup returns the Things under a key, with those destroyed in this tick.
func (w *World) lookup(kind indexKind, key string) []*Thing {
	x := &w.indexes[kind]
	if x.lists == nil {
		x.fill(kind, w.Things())
	}
	return x.lists[key]
}

// bearers is lookup for a component. A tick asks for the same few many times over, so the latest answers are kept at hand.
func (w *World) bearers(def *Definition) []*Thing {
	kept := &w.atHand[uintptr(unsafe.Pointer(def))/unsafe.Sizeof(*def)%uintptr(len(w.atHand))]
	if kept.def != def || kept.revision != w.revision {
		*kept = keptBearers{def, w.revision, w.lookup(byType, def.ID)}
	}
	return kept.things
}

type keptBearers struct {
	def      *Definition
	revision uint32
	things   []*Thing
}

func (x *index) fill(kind indexKind, things []*Thing) {
	var firsts []*Thing // most names have one bearer, and such lists share this memory
	if kind == byName {
		firsts = make([]*Thing, 0, len(things))
	}
	x.lists, x.stale = make(map[string][]*Thing, cap(firsts)), map[string]bool{}
	var room [8]string
	for _, t := range things {
		for _, key := range t.keys(kind, room[:0]) {
			switch list, n := x.lists[key], len(firsts); {
			case !t.alive || len(list) > 0 && list[len(list)-1] == t:
			case list == nil && n < cap(firsts):
				firsts = append(firsts, t)
				x.lists[key] = firsts[n : n+1 : n+1]
			default:
				x.lists[key] = append(list, t)
			}
		}
	}
}

// reordered forgets all that depends on the order of Things.
func (w *World) reordered() {
	w.order, w.indexes = nil, [indexKinds]index{}
	w.revision++
}

// enlist enters a new Thing in the indexes.
func (w *World) enlist(t *Thing) {
	w.revision++
	var room [8]string
	for kind := range indexKinds {
		if x := &w.indexes[kind]; x.lists != nil {
			for _, key := range t.keys(kind, room[:0]) {
				x.insert(kind, key, t)
			}
		}
	}
}

// walked reports whether bodies run while a list of this kind is looped over. Such a list is
// copied to change it, other than at its end.
func (kind indexKind) walked() bool { return kind == byType || kind == byTopic }

func (x *index) insert(kind indexKind, key string, t *Thing) {
	list := x.lists[key]
	if len(list) == 0 || Compare(list[len(list)-1], t) < 0 {
		x.lists[key] = append(list, t)
	} else if i, found := slices.BinarySearchFunc(list, t, Compare); !found {
		if kind.walked() {
			list = slices.Clip(list)
		}
		x.lists[key] = slices.Insert(list, i, t)
	}
}

func (x *index) remove(kind indexKind, key string, t *Thing) {
	list := x.lists[key]
	if i, found := slices.BinarySearchFunc(list, t, Compare); found {
		if kind.walked() {
			list = slices.Clone(list)
		}
		x.put(key, slices.Delete(list, i, i+1))
	}
}

func (x *index) put(key string, list []*Thing) {
	if len(list) == 0 {
		delete(x.lists, key)
	} else {
		x.lists[key] = list
	}
}

// rekey makes a change to a Thing, and moves it in the index that the change bears on.
func (t *Thing) rekey(kind indexKind, change func()) {
	w := t.world
	x := &w.indexes[kind]
	w.revision++
	if x.lists == nil || !t.InWorld() {
		change()
		return
	}
	before := t.keys(kind, nil)
	change()
	after := t.keys(kind, nil)
	for _, key := range before {
		if !slices.Contains(after, key) {
			x.remove(kind, key, t)
		}
	}
	for _, key := range after {
		if !slices.Contains(before, key) {
			x.insert(kind, key, t)
		}
	}
}

func (w *World) markStale(t *Thing) {
	var room [8]string
	for kind := range indexKinds {
		if x := &w.indexes[kind]; x.lists != nil {
			for _, key := range t.keys(kind, room[:0]) {
				x.stale[key] = true
			}
		}
	}
}

func (w *World) sweepIndexes() {
	clear(w.atHand[:])
	for kind := range w.indexes {
		x := &w.indexes[kind]
		for key := range x.stale {
			x.put(key, slices.DeleteFunc(x.lists[key], isDead))
		}
		clear(x.stale)
	}
}
