package vm

import (
	"slices"
	"unsafe"

	"diorama/runtime/value"
)

// Array is a JavaScript array.
type Array struct {
	items []Val
	named *Object // properties that are no index; nearly always nil
	// picked holds the few lists and records that were read from it while it is lazy.
	picked []pick
	origin
}

type pick struct {
	index int
	val   Val
}

// mostPicked is how many lists or records are read from a stored list before all of it is unpacked.
const mostPicked = 4

// NewArray returns an empty array.
func (m *Machine) NewArray() *Array {
	a := m.arrays.take(m)
	if cap(a.items) > keptItems {
		a.items = nil
	}
	a.items = a.items[:0]
	a.picked = a.picked[:0]
	a.named = nil
	a.origin = origin{}
	return a
}

func (m *Machine) arrayOf(items []Val) Val {
	a := m.NewArray()
	m.Spend(len(items))
	a.items = append(a.items, items...)
	return a.Val()
}

// Val returns the array as a value.
func (a *Array) Val() Val { return Val{Kind: KindArray, p: unsafe.Pointer(a)} }

// Len returns the array's length.
func (a *Array) Len() int {
	if a.lazy {
		return a.source.Len()
	}
	return len(a.items)
}

// At returns an item, or undefined.
func (a *Array) At(m *Machine, i int) Val {
	if uint(i) < uint(len(a.items)) && a.items[i].Kind != kindHole {
		return a.items[i]
	}
	return a.slot(m, i).present()
}

// Ready returns the place of an item that is at hand, or else nil, and then At must be asked.
func (a *Array) Ready(i int) *Val {
	if uint(i) < uint(len(a.items)) && a.items[i].Kind != kindHole {
		return &a.items[i]
	}
	return nil
}

// Stored returns an item of an array that is still stored data, or else the absent Value.
func (a *Array) Stored(i int) value.Value { return a.source.Item(i) }

// slot returns an item, or a hole.
func (a *Array) slot(m *Machine, i int) Val {
	if uint(i) >= uint(a.Len()) {
		return Val{Kind: kindHole}
	}
	if !a.lazy {
		return a.items[i]
	}
	// Reading a little of a long stored list does not unpack the list.
	item := a.source.Item(i)
	if !isContainer(item) {
		return m.load(item, a.itemSpec(), a.view)
	}
	for _, p := range a.picked {
		if p.index == i {
			return p.val
		}
	}
	if len(a.picked) == mostPicked {
		return a.all(m)[i]
	}
	v := m.load(item, a.itemSpec(), a.view)
	a.picked = append(a.picked, pick{i, v})
	return v
}

// all returns the items, unpacking them first if they are still stored data.
func (a *Array) all(m *Machine) []Val {
	if a.lazy {
		a.unpack(m)
	}
	return a.items
}

func (a *Array) unpack(m *Machine) {
	source, spec := a.source, a.itemSpec()
	stored := source.Items()
	m.Spend(len(stored))
	a.lazy, a.source, a.items = false, value.Value{}, slices.Grow(a.items[:0], len(stored))[:len(stored)]
	for i, item := range stored {
		if to := &a.items[i]; item.Kind() == value.KindNumber && to.p == nil {
			to.Kind, to.N = KindNumber, item.Num() // leaving the pointer alone spares the collector
		} else {
			*to = m.load(item, spec, a.view)
		}
	}
	for _, p := range a.picked {
		a.items[p.index] = p.val
	}
	a.picked = a.picked[:0]
	if isRef(spec) && slices.ContainsFunc(stored, isText) {
		a.refs = &refs{source, slices.Clone(a.items)}
	}
}

// change must come before each change to the items, which it returns.
func (a *Array) change(m *Machine) []Val {
	if a.view != nil && !a.view.dirty {
		m.touch(a.view)
	}
	return a.all(m)
}

// changePacked is change for one that can be made to the stored list itself, and reports whether it can.
// A queue then costs the same however long it is.
func (a *Array) changePacked(m *Machine) bool {
	if !a.lazy || a.view == nil || a.view.gone || isRef(a.itemSpec()) {
		return false
	}
	m.touch(a.view)
	return a.lazy && len(a.picked) == 0
}

// admit returns v as the array will hold it.
func (a *Array) admit(m *Machine, v Val) Val {
	if a.view == nil {
		return v
	}
	return m.admit(v, a.itemSpec(), a.view)
}

// Append adds an item to an array that the script is still building.
func (a *Array) Append(m *Machine, v Val) {
	a.items = append(a.items, v)
	m.CheckArray(len(a.items))
}

// Put sets an item, at an index that is not negative.
func (a *Array) Put(m *Machine, i int, v Val) {
	v = a.admit(m, v)
	if i >= len(a.change(m)) {
		a.resize(m, i+1)
	}
	a.items[i] = v
}

func (a *Array) resize(m *Machine, n int) {
	m.CheckArray(n)
	items := a.change(m)
	m.Spend(max(n-len(items), 0))
	items = slices.Grow(items, max(n-len(items), 0))
	for len(items) < n {
		items = append(items, Val{Kind: kindHole})
	}
	a.items = items[:n]
}

// replace puts others in place of count items.
func (a *Array) replace(m *Machine, at, count int, others []Val) {
	if a.view != nil {
		others = m.arrayOf(others).Array().items
		for i, v := range others {
			others[i] = a.admit(m, v)
		}
	}
	items := a.change(m)
	at = min(at, len(items))
	m.CheckArray(len(items) + len(others) - count)
	m.Spend((len(items) - at) / 8)
	a.items = slices.Replace(items, at, min(at+count, len(items)), others...)
}
