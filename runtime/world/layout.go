package world

import (
	"fmt"
	"reflect"
	"strings"
	"unsafe"
)

// clone copies the fields of a block, and none of its caches.
func (l *layout) clone(from block) block {
	to := l.alloc()
	for _, s := range l.slots {
		s.copy(to, from)
	}
	return to
}

// freeze returns a block that equals live and will not change: frozen itself if it still does.
func (l *layout) freeze(live, frozen block) block {
	for n := range l.slots {
		if !l.slots[n].same(live, frozen) {
			return l.clone(live)
		}
	}
	return frozen
}

func allocate[T any]() block { return block(unsafe.Pointer(new(T))) }

// layOut pairs a built-in's fields with the members of its struct.
func (d *Definition) layOut(t reflect.Type, alloc func() block) error {
	offsets := make([]uintptr, len(d.Fields))
	paired := 0
	for member := range t.Fields() {
		if member.Tag.Get("state") == "derived" {
			continue
		}
		i := d.Fields.Index(member.Name)
		if i < 0 {
			return fmt.Errorf("%s is not a field; all play state must be one, if only a hidden one", member.Name)
		}
		if want := storageTypes[storageOf(d.Fields[i].Type)]; member.Type != want {
			return fmt.Errorf("%s must be a %s", member.Name, want)
		}
		offsets[i] = member.Offset
		paired++
	}
	if paired != len(d.Fields) {
		return fmt.Errorf("%s needs a member for each of %s", t, strings.Join(d.Fields.Names(), ", "))
	}
	d.goType = goTypeOf(t)
	d.setLayout(t, alloc, offsets)
	return nil
}

// makeUpLayout makes a struct for a project component's fields.
func (d *Definition) makeUpLayout() {
	members := make([]reflect.StructField, len(d.Fields))
	for i, spec := range d.Fields {
		members[i] = reflect.StructField{Name: fmt.Sprint("F", i), Type: storageTypes[storageOf(spec.Type)]}
	}
	t := reflect.StructOf(members)
	offsets := make([]uintptr, len(members))
	for i := range offsets {
		offsets[i] = t.Field(i).Offset
	}
	d.setLayout(t, func() block { return block(reflect.New(t).UnsafePointer()) }, offsets)
}

func (d *Definition) setLayout(t reflect.Type, alloc func() block, offsets []uintptr) {
	d.alloc, d.defaults, d.bytes = alloc, alloc(), int(t.Size())
	for i, spec := range d.Fields {
		s := Slot{spec, offsets[i], storageOf(spec.Type)}
		s.write(d.defaults, spec.Default)
		d.slots = append(d.slots, s)
		if s.storage == asRef {
			d.refs = append(d.refs, s)
		}
	}
}

// block points at a struct that holds one instance's fields. A built-in declares the struct in
// Go; a project component's is made at run time. Everything else reaches into it by Slot.
type block unsafe.Pointer

// goType stands for a reflect.Type, and compares in one instruction where that takes a call.
type goType unsafe.Pointer

func goTypeOf(t reflect.Type) goType { return goType((*[2]unsafe.Pointer)(unsafe.Pointer(&t))[1]) }

func typeOf[T any]() goType { return goTypeOf(reflect.TypeFor[T]()) }

type layout struct {
	goType   goType // nil for a project component
	alloc    func() block
	slots    []Slot
	refs     []Slot
	defaults block
	bytes    int // of a block
}
