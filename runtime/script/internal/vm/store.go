package vm

import (
	"unsafe"

	"diorama/runtime/diag"
	"diorama/runtime/field"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// This file takes the changes to a view back to its home.

// touch notes that part of a view is about to change.
func (m *Machine) touch(v *view) {
	if v.dirty || v.gone {
		return
	}
	m.writing()
	if v.vector == nil && m.refresh(v, m.read(v.home)) {
		v.dirty, v.at, m.dirty = true, m.where(), append(m.dirty, v)
	}
}

// flush stores every view that has changed.
func (m *Machine) flush() {
	for len(m.dirty) > 0 {
		v := m.dirty[0]
		if len(m.dirty) > 1 {
			copy(m.dirty, m.dirty[1:])
		}
		m.dirty = m.dirty[:len(m.dirty)-1]
		if v.dirty = false; v.gone {
			continue
		}
		if err := m.store(v); err != nil {
			m.detach(v.home)
			m.fail(diag.From(err, diag.Place{}), v.at)
		}
		if m.call.World.Observe != nil {
			m.call.Line = m.script.Tree.Line(v.at)
			m.call.Probe()
		}
	}
}

// store writes a view back to its home.
func (m *Machine) store(v *view) error {
	if v.instance != nil && v.spec.Type == field.TypeList && v.root.Kind == KindArray && float64(v.root.Array().Len()) <= v.spec.Max {
		if data, ok := v.root.Array().flat(m); ok {
			v.storeCoerced(data)
			return nil
		}
	}
	x := exporter{Machine: m, into: v}
	data, err := x.named(v.root, v.name)
	if err != nil {
		return err
	}
	if v.instance != nil && coercedAlready(v.spec, data) {
		v.storeCoerced(data)
		return nil
	}
	err = m.write(v.home, data)
	v.stored = m.read(v.home)
	return err
}

// flat returns a view's array as stored data, if that takes no look into its items.
func (a *Array) flat(m *Machine) (value.Value, bool) {
	if spec := a.itemSpec(); a.lazy && len(a.picked) == 0 && spec != nil && (spec.Type.Port() == field.TypeNumber || spec.Type == field.TypeVector) {
		return a.source, true
	}
	if a.lazy {
		return value.Value{}, false
	}
	m.Spend(len(a.items))
	return numbers(a.items)
}

// storeCoerced writes a list straight into the view's field.
func (v *view) storeCoerced(data value.Value) {
	v.stored, *storageOf(v.instance, v.index) = data, data
	written(v.instance, v.index)
}

// coercedAlready reports whether data is a list of nothing but numbers or text, each of which was coerced as it came in.
func coercedAlready(spec *field.Spec, data value.Value) bool {
	if spec.Type != field.TypeList || float64(data.Len()) > spec.Max {
		return false
	}
	for _, item := range data.Items() {
		if item.Kind() != value.KindNumber && (item.Kind() != value.KindString || spec.Of != nil && spec.Of.Type == field.TypeColor) {
			return false
		}
	}
	return true
}

// storageOf returns where a list, a record or data lies.
func storageOf(in *world.Instance, index int) *value.Value {
	return (*value.Value)(unsafe.Add(in.Storage(), in.Definition().Slots()[index].Offset()))
}

// Settled reports whether fields and variables hold all that scripts have done to them.
func (m *Machine) Settled() bool { return len(m.dirty) == 0 }

// admit returns v as a view will hold it: copied, and coerced to a Spec if there is one.
func (m *Machine) admit(v Val, spec *field.Spec, into *view) Val {
	switch {
	case into.gone, v.Kind == KindUndefined: // goja's own methods leave gaps while they move items
		return v
	case v.Kind == KindArray && v.Array().view == into && v.Array().spec == spec && v != into.root,
		v.Kind == KindObject && v.Object().view == into && v.Object().spec == spec && v != into.root:
		return v // it only moves
	case v.Kind == KindNumber && v.N-v.N == 0 && (spec == nil || spec.Type == field.TypeNumber && v.N >= spec.Min && v.N <= spec.Max):
		return v
	}
	data := m.export(v, into.name)
	if spec != nil {
		coerced, err := spec.Coerce(data)
		if err != nil {
			named := *spec
			named.Name = "a part of " + into.name
			_, err = named.Coerce(data)
			m.raise(err)
		}
		data = coerced
	}
	return m.load(data, spec, into)
}

func (m *Machine) admitMember(o *Object, key string, v Val) Val {
	spec, home := o.memberSpec(key), o.view
	if home.gone {
		return v
	}
	if fields := o.fields(); spec == nil && len(fields) > 0 {
		m.raise(diag.Unknown(home.name, "field", key, fields.Names()))
	}
	if spec != nil && v.Kind == KindUndefined {
		m.raise(diag.Errorf(diag.Place{}, "%s.%s cannot be undefined", home.name, key))
	}
	v = m.admit(v, spec, home)
	if home.vector != nil {
		m.writing()
		if key == "x" {
			home.vector.X = v.N
		} else {
			home.vector.Y = v.N
		}
		written(home.instance, home.index)
		m.wrote()
	}
	return v
}
