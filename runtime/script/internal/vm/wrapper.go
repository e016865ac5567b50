package vm

import (
	"strconv"

	"github.com/dop251/goja"
)

// wrap makes the object through which goja sees an array, an object or a function.
func (b *bridge) wrap(v Val) *goja.Object {
	switch v.Kind {
	case KindArray:
		o := b.NewDynamicArray(&arrayWrapper{b, v.Array()})
		if v.Array().view != nil {
			_ = o.SetPrototype(b.storedList) // cannot fail
		}
		return o
	case KindFunction, kindNative:
		return b.wrapFunction(v)
	}
	o := b.NewDynamicObject(&wrapper{b, v})
	if v.Kind == kindLocals {
		_ = o.SetPrototype(nil) // cannot fail
	}
	return o
}

// handles holds the wrappers of the first few Things and fields that a script sees. They have
// no state but their Val, and nothing outlasts a script, so the next one uses them again.
type handles struct {
	wrappers [8]wrapper
	objects  [8]*goja.Object
	used     int
}

// of returns the object for v, or nil if all are taken by others.
func (h *handles) of(b *bridge, v Val) *goja.Object {
	for i := range h.used {
		if h.wrappers[i].val == v {
			return h.objects[i]
		}
	}
	i := h.used
	if i == len(h.objects) {
		return nil
	}
	if h.wrappers[i] = (wrapper{b, v}); h.objects[i] == nil {
		h.objects[i] = b.NewDynamicObject(&h.wrappers[i])
	}
	h.used, b.engine.littered = i+1, true
	return h.objects[i]
}

// defineStoredList makes the prototype of lists in fields and variables. goja's own methods move
// the old items before they offer the new, so one that is refused would leave the list half changed.
func (b *bridge) defineStoredList() {
	general := b.NewArray().Prototype()
	b.storedList = b.CreateObject(general)
	for name, do := range map[string]func(*Machine, *Array, []Val) Val{"push": push, "unshift": unshift, "splice": splice} {
		native := &Native{Call: func(m *Machine, this Val, args []Val) Val {
			if this.Kind != KindArray {
				return m.Apply(b.fromGoja(general.Get(name)), this, args)
			}
			return do(m, this.Array(), args)
		}}
		_ = b.storedList.DefineDataProperty(name, b.toGoja(native.Val()), goja.FLAG_FALSE, goja.FLAG_FALSE, goja.FLAG_FALSE)
	}
	b.freeze(goja.FunctionCall{Arguments: []goja.Value{b.storedList}})
}

func (b *bridge) wrapFunction(f Val) *goja.Object {
	var memo Memo
	o := b.ToValue(func(call goja.FunctionCall) goja.Value {
		m := b.engine.current
		top := m.top
		defer func() { m.top = top }() // the script may catch an error
		args := m.Push(len(call.Arguments))
		for i, v := range call.Arguments {
			args[i] = b.fromGoja(v)
		}
		if f.Kind == KindFunction {
			return b.toGoja(f.Function().call(m, args...))
		}
		this := b.fromGoja(call.This)
		m.memo = &memo
		return b.toGoja((*Native)(f.p).Call(m, this, args))
	}).(*goja.Object)
	hide := func(key string, v any) { // a new object takes any property
		_ = o.DefineDataProperty(key, b.ToValue(v), goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_FALSE)
	}
	hide("name", "") // it would show a Go function's
	if f.Kind == kindNative {
		b.freeze(goja.FunctionCall{Arguments: []goja.Value{o}})
		return o
	}
	code := f.Function().code
	hide("length", code.Params)
	hide("toString", func(goja.FunctionCall) goja.Value { return b.ToValue(code.Source) })
	return o
}

// wrapper shows goja a plain object, or one of the context's.
type wrapper struct {
	*bridge
	val Val
}

// inPose returns the storage of a Thing's x or the like, which is quicker than finding its member. Else it returns nil.
func (w *wrapper) inPose(key string) *float64 {
	if w.val.Kind != KindThing || w.engine.current.extras != nil {
		return nil
	}
	return w.val.Thing().Number(key)
}

func (w *wrapper) Get(key string) goja.Value {
	if n := w.inPose(key); n != nil {
		return w.ToValue(*n)
	}
	if v, found := w.engine.current.own(w.val, key); found {
		return w.toGoja(v)
	}
	return nil
}

func (w *wrapper) Set(key string, v goja.Value) bool {
	m, x := w.engine.current, w.fromGoja(v)
	if n := w.inPose(key); n != nil && m.Direct && x.Kind == KindNumber && x.N-x.N == 0 {
		*n = x.N
	} else {
		m.Set(w.val, key, x)
	}
	return true
}

func (w *wrapper) Has(key string) bool {
	m := w.engine.current
	switch w.val.Kind {
	case KindFields:
		return FieldIndex(m.instance(w.val).Definition(), key) >= 0
	case KindThing:
		return w.inPose(key) != nil || m.hosts[KindThing].byName[key] != nil
	}
	_, found := m.own(w.val, key)
	return found
}

func (w *wrapper) Delete(key string) bool {
	w.engine.current.Delete(w.val, Str(key))
	return true
}

func (w *wrapper) Keys() []string { return w.engine.current.keys(w.val) }

// arrayWrapper shows goja an array.
type arrayWrapper struct {
	*bridge
	array *Array
}

func (w *arrayWrapper) Len() int { return w.array.Len() }

func (w *arrayWrapper) Get(i int) goja.Value {
	if v := w.array.slot(w.engine.current, i); v.Kind != kindHole {
		return w.toGoja(v)
	}
	return nil
}

func (w *arrayWrapper) Set(i int, v goja.Value) bool {
	if m := w.engine.current; i < 0 {
		m.setInArray(w.array, strconv.Itoa(i), w.fromGoja(v))
	} else {
		w.array.Put(m, i, w.fromGoja(v))
	}
	return true
}

func (w *arrayWrapper) SetLen(n int) bool {
	w.array.resize(w.engine.current, n)
	return true
}
