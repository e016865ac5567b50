package world

import (
	"iter"
	"reflect"
	"unsafe"

	"diorama/runtime/value"
)

// Fields returns a built-in's own struct. It panics if the instance is of another component.
func Fields[T any](i *Instance) *T {
	if i.def.goType != typeOf[T]() {
		panic("the fields of " + i.def.ID + " are no " + reflect.TypeFor[T]().String())
	}
	return (*T)(i.fields)
}

// Do makes a Body of a built-in's method.
func Do[T any](run func(*T, *Call)) *Body {
	return &Body{Run: func(c *Call) { run((*T)(c.Self.fields), c) }}
}

// Test makes a condition's Body of a built-in's method.
func Test[T any](test func(*T, *Call) bool) *Body {
	return &Body{Run: func(c *Call) { c.Result = value.Bool(test((*T)(c.Self.fields), c)) }}
}

// Is makes a question about an instance of a built-in's method.
func Is[T any](test func(*T) bool) func(*Instance) bool {
	return func(i *Instance) bool { return test((*T)(i.fields)) }
}

// Find returns a Thing's built-in by its struct, enabled or not. Both results are nil if
// the Thing lacks it, or is nil.
func Find[T any](t *Thing) (*T, *Instance) {
	if t != nil {
		goType := typeOf[T]()
		for _, i := range t.instances {
			if i.def.goType == goType {
				return (*T)(i.fields), i
			}
		}
	}
	return nil, nil
}

// Active returns a Thing's built-in by its struct if it is there and enabled, else nil.
func Active[T any](t *Thing) *T {
	if fields, i := Find[T](t); i != nil && i.enabled {
		return fields
	}
	return nil
}

// Each yields every enabled instance of a built-in on a living Thing, in document order.
func Each[T any](w *World) iter.Seq2[*T, *Instance] {
	return func(yield func(*T, *Instance) bool) {
		def := w.registry.byGoType[typeOf[T]()]
		if def == nil {
			return
		}
		for i := range w.Instances(def) {
			if !yield((*T)(i.fields), i) {
				return
			}
		}
	}
}

// Instances yields every enabled instance of a component on a living Thing, in document order.
func (w *World) Instances(def *Definition) iter.Seq[*Instance] {
	return func(yield func(*Instance) bool) {
		for _, t := range w.bearers(def) {
			if i := t.Instance(def); i != nil && i.enabled && t.alive && !yield(i) {
				return
			}
		}
	}
}

type local struct {
	goType goType
	data   unsafe.Pointer
}

// Local returns the World's one T, which starts as zero. It is for engines and caches, never for
// play state: snapshots leave it out. Revision and Generation tell a cache when it is stale.
func Local[T any](w *World) *T {
	goType := typeOf[T]()
	for _, l := range w.locals {
		if l.goType == goType {
			return (*T)(l.data)
		}
	}
	made := new(T)
	w.locals = append(w.locals, local{goType, unsafe.Pointer(made)})
	return made
}

// TickList is a list for a Local, which is empty again in each tick and after a rewind.
type TickList[T any] struct {
	tick       int
	generation uint32
	items      []T
}

// In returns the storage of the list as it is in a World's present tick.
func (l *TickList[T]) In(w *World) *[]T {
	if l.tick != w.tick || l.generation != w.generation {
		l.tick, l.generation, l.items = w.tick, w.generation, l.items[:0]
	}
	return &l.items
}
