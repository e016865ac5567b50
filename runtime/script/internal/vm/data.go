package vm

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"diorama/runtime/field"
	"diorama/runtime/script/internal/sandbox"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// This file turns stored data into a script's values, and those back into data.

func isContainer(v value.Value) bool {
	return v.Kind() == value.KindList || v.Kind() == value.KindRecord
}

// Load returns stored data as a script sees it. Lists and records are copies.
func (m *Machine) Load(v value.Value) Val {
	return m.load(v, nil, nil)
}

// load is Load for data that has a Spec, or whose changes go back through a view. Either may be nil.
func (m *Machine) load(v value.Value, spec *field.Spec, home *view) Val {
	switch v.Kind() {
	case value.KindNull:
		return Null()
	case value.KindBool:
		return Bool(v.Bool())
	case value.KindNumber:
		return Num(v.Num())
	case value.KindString:
		if spec != nil && spec.Type == field.TypeRef {
			return Thing(m.holder(home).Resolve(v))
		}
		return Str(v.Str())
	case value.KindColor:
		return Str(value.FormatColor(v.Color()))
	case value.KindThing:
		t := m.world().Thing(v.Thing())
		if spec != nil && spec.Type == field.TypeRef && !t.Alive() {
			return Null()
		}
		return Thing(t)
	case value.KindList:
		a := m.NewArray()
		a.lazy, a.source, a.spec, a.view = true, v, spec, home
		return a.Val()
	case value.KindRecord:
		o := m.NewObject()
		o.lazy, o.source, o.spec, o.view = true, v, spec, home
		return o.Val()
	}
	return Val{}
}

// holder returns the Thing from which the refs in a view are resolved.
func (m *Machine) holder(home *view) *world.Thing {
	if home != nil && home.instance != nil {
		return home.instance.Thing()
	}
	return m.thing()
}

// exporter copies a script's value into stored data.
type exporter struct {
	*Machine
	lenient bool
	into    *view // the view that is being stored, if any
	size    int
	err     error
}

var errNested = fmt.Errorf("data that holds itself, or is nested more than %d deep", sandbox.MaxDepth)

// export copies v for storing under a name. It raises an error unless v is finite, acyclic data or Things.
func (m *Machine) export(v Val, name string) value.Value {
	x := exporter{Machine: m}
	data, err := x.named(v, name)
	m.check(err)
	return data
}

// named copies v, and says with its name why it cannot be stored, if it cannot.
func (x *exporter) named(v Val, name string) (value.Value, error) {
	data := x.copy(v, 0)
	switch {
	case x.err == nil:
		return data, nil
	case v.Kind == KindNumber:
		return data, fmt.Errorf("%s cannot be %w: it needs a finite number", name, x.err)
	}
	return data, fmt.Errorf("%s cannot hold %w", name, x.err)
}

// show copies v for people to read.
func (m *Machine) show(v Val) value.Value {
	x := exporter{Machine: m, lenient: true}
	data := x.copy(v, 0)
	if x.err != nil {
		m.raise(fmt.Errorf("the result is %w", x.err))
	}
	return data
}

func (x *exporter) refuse(what string) value.Value {
	if !x.lenient && x.err == nil {
		x.err = errors.New(what)
	}
	return value.Value{}
}

// grow counts values, and reports whether the copy may go on.
func (x *exporter) grow(n, depth int) bool {
	if x.size += n; x.size > sandbox.MaxArray {
		x.Stop(fmt.Errorf("stored data grew past %d values", sandbox.MaxArray))
	}
	x.Spend(n)
	if depth > sandbox.MaxDepth && x.err == nil {
		x.err = errNested
	}
	return x.err == nil
}

func (x *exporter) copy(v Val, depth int) value.Value {
	switch v.Kind {
	case KindUndefined, kindHole:
		return value.Value{}
	case KindNull:
		return value.Null()
	case KindBool:
		return value.Bool(v.N != 0)
	case KindNumber:
		if v.N-v.N != 0 {
			x.refuse(value.FormatNumber(v.N))
		}
		return value.Num(v.N)
	case KindString:
		return x.text(v.Str())
	case KindThing:
		return x.latest(v.Thing()).Handle()
	case KindFunction, kindNative:
		return x.refuse("a function")
	case kindSymbol:
		return x.refuse("a symbol")
	case KindArray:
		return x.list(v.Array(), depth+1)
	case kindForeign:
		return x.foreign(v, depth+1)
	}
	return x.record(v, depth+1)
}

func (x *exporter) text(s string) value.Value {
	x.grow(len(s)/64, 0)
	return value.Str(x.storable(s))
}

// storable returns s as valid UTF-8 that keeps none of the Machine's memory alive.
func (m *Machine) storable(s string) string {
	m.Spend(len(s) / 16)
	if !utf8.ValidString(s) {
		return strings.ToValidUTF8(s, string(utf8.RuneError))
	} else if m.holds(s) {
		return strings.Clone(s)
	}
	return s
}

// untouched returns the data that a list or record still is, if it was never unpacked.
func (x *exporter) untouched(o *origin, depth int) (value.Value, bool) {
	if !o.lazy || x.lenient {
		return value.Value{}, false
	}
	x.measure(o.source, depth)
	return o.source, true
}

// measure counts shared data too, since whatever reads it later will.
func (x *exporter) measure(v value.Value, depth int) {
	if !isContainer(v) || !x.grow(v.Len(), depth) {
		return
	}
	for _, item := range v.Items() {
		x.measure(item, depth+1)
	}
	for _, member := range v.Members() {
		x.measure(member.Value, depth+1)
	}
}

func (x *exporter) list(a *Array, depth int) value.Value {
	if len(a.picked) > 0 {
		a.all(x.Machine) // what was picked may have changed
	}
	if data, ok := x.untouched(&a.origin, depth); ok {
		return data
	}
	if !x.grow(a.Len(), depth) {
		return value.Value{}
	}
	if data, ok := numbers(a.all(x.Machine)); ok {
		return data
	}
	items := make([]value.Value, a.Len())
	for i, item := range a.items {
		items[i] = x.copy(item, depth).Or(value.Null())
	}
	if a.refs != nil && a.view == x.into {
		a.refs.keepInList(a.items, items)
	}
	return value.List(items...)
}

// numbers copies items if they are all finite numbers.
func numbers(items []Val) (value.Value, bool) {
	for i := range items {
		if item := &items[i]; item.Kind != KindNumber || item.N-item.N != 0 {
			return value.Value{}, false
		}
	}
	return value.Numbers(len(items), func(i int) float64 { return items[i].N }), true
}

// record copies a plain object, or one of the context's.
func (x *exporter) record(v Val, depth int) value.Value {
	if v.Kind == KindObject {
		if data, ok := x.untouched(&v.Object().origin, depth); ok {
			return data
		}
	}
	keys := x.keys(v)
	if !x.grow(len(keys), depth) {
		return value.Value{}
	}
	members := make([]value.Member, 0, len(keys))
	for _, key := range keys {
		if item := x.copy(x.Get(v, key), depth); item.IsSet() {
			members = append(members, value.M(x.text(key).Str(), item))
		}
	}
	if v.Kind == KindObject && v.Object().refs != nil && v.Object().view == x.into {
		v.Object().refs.keepInRecord(x.Machine, v.Object(), members)
	}
	return value.Record(members...)
}

// foreign copies an object that lives in goja.
func (x *exporter) foreign(v Val, depth int) value.Value {
	plain, what := x.unpackForeign(v, x.lenient)
	if what != "" {
		return x.refuse(what)
	}
	return x.copy(plain, depth-1)
}

// latest returns the Thing that stands for t now. In the console, a command may have rebuilt the World since t was found.
func (m *Machine) latest(t *world.Thing) *world.Thing {
	if !m.following() {
		return t
	}
	w := m.extras.World()
	if t.World() == w && t.Alive() {
		return t
	}
	if t.IsScene() || t.Parent() == nil && t.Record() != 0 && t.Record() == w.Scene().Record() {
		return w.Scene()
	}
	if now := w.ByRecord(t.Record()); now != nil {
		return now
	}
	if t.World() != w {
		return w.Thing(^value.ThingID(0)) // a stand-in that is not alive
	}
	return t
}
