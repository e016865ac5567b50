package vm

import (
	"slices"

	"github.com/dop251/goja/file"

	"diorama/runtime/field"
	"diorama/runtime/geom"
	"diorama/runtime/record"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// Stored data never changes, yet self.items.push(x) must work. So a script that reads a list or
// record from a field, a variable or a local gets a view: ordinary arrays and objects, unpacked as
// they are used, that know their home. What enters them is coerced at once. The whole is stored
// again before other code runs, and when the script ends.

// origin is what an array or object knows of the stored data that it came from.
type origin struct {
	lazy   bool        // it is not yet unpacked from source
	source value.Value // while it is lazy
	spec   *field.Spec
	view   *view
	refs   *refs // once it is unpacked, if it held selectors
}

var vectorFields = field.Specs{field.Number("x", 0, ""), field.Number("y", 0, "")}

func (o *origin) itemSpec() *field.Spec {
	if o.spec == nil {
		return nil
	}
	return o.spec.Of
}

// fields returns the members that a record is held to, or none if it takes any.
func (o *origin) fields() field.Specs {
	switch {
	case o.spec == nil:
		return nil
	case o.spec.Type == field.TypeVector:
		return vectorFields
	}
	return o.spec.Fields
}

func (o *origin) memberSpec(key string) *field.Spec {
	for _, spec := range o.fields() {
		if spec.Name == key {
			return spec
		}
	}
	return nil
}

// home is a place that holds stored data: a field, a Thing's tags, a local, or else a variable.
type home struct {
	instance *world.Instance
	tagsOf   *world.Thing
	local    *world.Call
	index    int
}

type view struct {
	home
	name   string
	spec   *field.Spec
	stored value.Value // what the home held when it was last read or written
	root   Val
	vector *geom.Vec // a vector field is written through at once
	dirty  bool
	gone   bool     // the home was given another value
	at     file.Idx // of the first change that is not yet stored
}

// viewSet holds the views of the scripts that are running.
type viewSet struct {
	views   pool[view]
	opened  []*view
	byHome  map[home]*view // in place of opened, once there are many
	dirty   []*view
	vectors bool // some view is of a vector
}

func (s *viewSet) reset() {
	s.views.used, s.opened, s.dirty, s.byHome, s.vectors = 0, s.opened[:0], s.dirty[:0], nil, false
}

func (s *viewSet) viewOf(h home) *view {
	if s.byHome != nil {
		return s.byHome[h]
	}
	for _, v := range s.opened {
		if v.home == h {
			return v
		}
	}
	return nil
}

func (s *viewSet) add(v *view) {
	if s.byHome == nil && len(s.opened) < indexedFrom {
		s.opened = append(s.opened, v)
		return
	}
	if s.byHome == nil {
		s.byHome = map[home]*view{}
		for _, open := range s.opened {
			s.byHome[open.home] = open
		}
	}
	s.byHome[v.home] = v
}

// detach makes a home's view, if it has one, plain data.
func (s *viewSet) detach(h home) {
	if v := s.viewOf(h); v != nil {
		v.gone = true
		s.opened = slices.DeleteFunc(s.opened, func(open *view) bool { return open == v })
		delete(s.byHome, h)
	}
}

func (m *Machine) read(h home) value.Value {
	switch {
	case h.instance != nil:
		slot := &h.instance.Definition().Slots()[h.index]
		if slot.Spec.Type == field.TypeList {
			return *storageOf(h.instance, h.index)
		}
		return slot.Get(h.instance)
	case h.tagsOf != nil:
		return value.Strings(h.tagsOf.Tags())
	case h.local != nil:
		return h.local.Locals[h.index]
	}
	return m.world().Vars()[h.index]
}

func (m *Machine) write(h home, data value.Value) error {
	switch {
	case h.instance != nil:
		return h.instance.Definition().Slots()[h.index].Set(h.instance, data)
	case h.tagsOf != nil:
		return h.tagsOf.Set("tags", data)
	case h.local != nil:
		h.local.Locals[h.index] = data
	default:
		m.world().Vars()[h.index] = data
	}
	return nil
}

// assign stores a copy of v in a home.
func (m *Machine) assign(h home, name string, v Val) {
	m.writing()
	m.check(m.write(h, m.export(v, name)))
	m.detach(h)
	m.wrote()
}

// open returns what a home holds: a list or record as a view, and anything else as it is.
func (m *Machine) open(h home, name string, spec *field.Spec) Val {
	return m.openAs(h, name, spec, m.read(h))
}

// openAs is open for a home whose data is already read.
func (m *Machine) openAs(h home, name string, spec *field.Spec, data value.Value) Val {
	if !isContainer(data) {
		return m.Load(data)
	}
	if v := m.viewOf(h); v != nil && (v.dirty || m.refresh(v, data)) {
		return v.root
	}
	v := m.views.take(m)
	v.home, v.name, v.spec, v.stored, v.vector, v.dirty, v.gone = h, name, spec, data, nil, false, false
	v.root = m.load(data, spec, v)
	m.add(v)
	return v.root
}

// OwnList reads a list field of the script's own component. The one that was changed last is at hand.
func (m *Machine) OwnList(index int) Val {
	if n := len(m.dirty); n > 0 {
		if v := m.dirty[n-1]; v.instance == m.call.Self && v.index == index && !v.gone {
			return v.root
		}
	}
	in := m.call.Self
	spec := in.Definition().Fields[index]
	return m.openAs(home{instance: in, index: index}, spec.Name, spec, *storageOf(in, index))
}

func (m *Machine) openVector(h home, spec *field.Spec, at *geom.Vec) Val {
	v := m.viewOf(h)
	if v == nil {
		v = m.views.take(m)
		o := m.NewObject()
		*v = view{home: h, name: spec.Name, spec: spec, root: o.Val(), vector: at}
		o.spec, o.view = spec, v
		m.add(v)
		m.vectors, m.Direct = true, false
	}
	o := v.root.Object()
	o.members = append(o.members[:0], member{"x", Num(at.X)}, member{"y", Num(at.Y)})
	return v.root
}

func (m *Machine) openTags(t *world.Thing) Val {
	return m.open(home{tagsOf: t}, "tags", record.Properties().Get("tags"))
}

// refresh catches a view up with what other code has stored in its home. It reports false if the view no longer fits.
func (m *Machine) refresh(v *view, data value.Value) bool {
	if data.Same(v.stored) || v.tagsOf != nil && data.Equal(v.stored) {
		return true
	}
	if data.Kind() != v.stored.Kind() {
		m.detach(v.home)
		return false
	}
	v.stored = data
	fresh := origin{lazy: true, source: data, spec: v.spec, view: v}
	if v.root.Kind == KindArray {
		*v.root.Array() = Array{origin: fresh}
	} else {
		v.root.Object().members, v.root.Object().origin = nil, fresh
	}
	return true
}

// refreshAll refreshes the views after other code has run. If there are many, each waits until it is next used.
func (m *Machine) refreshAll() {
	for i := len(m.opened) - 1; i >= 0 && m.byHome == nil; i-- {
		if v := m.opened[i]; !v.dirty && v.vector == nil && v.local == nil && !m.following() {
			m.refresh(v, m.read(v.home))
		}
	}
}
