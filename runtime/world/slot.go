package world

import (
	"image/color"
	"reflect"
	"unsafe"

	"diorama/runtime/diag"
	"diorama/runtime/field"
	"diorama/runtime/geom"
	"diorama/runtime/value"
)

// storage is the Go type in which a field is held.
type storage uint8

const (
	asNumber storage = iota
	asBool
	asString
	asColor
	asVector
	asRef
	asValue
)

var storageTypes = [...]reflect.Type{
	reflect.TypeFor[float64](), reflect.TypeFor[bool](), reflect.TypeFor[string](), reflect.TypeFor[color.NRGBA](),
	reflect.TypeFor[geom.Vec](), reflect.TypeFor[Ref](), reflect.TypeFor[value.Value](),
}

func storageOf(t field.Type) storage {
	switch t.Port() {
	case field.TypeNumber:
		return asNumber
	case field.TypeBoolean:
		return asBool
	case field.TypeString:
		return asString
	case field.TypeColor:
		return asColor
	case field.TypeVector:
		return asVector
	case field.TypeRef:
		return asRef
	}
	return asValue
}

// Slot is where one field lives in every instance of one Definition. Look it up once, and use it
// only with instances of that very Definition. The typed accessors give unchecked storage: each
// is for the fields whose port has that type, and what is written through them must fit the Spec.
type Slot struct {
	Spec    *field.Spec
	offset  uintptr
	storage storage
}

func at[T any](b block, s Slot) *T { return (*T)(unsafe.Add(unsafe.Pointer(b), s.offset)) }

// Num returns the storage of a number or integer.
func (s Slot) Num(i *Instance) *float64 { return at[float64](i.fields, s) }

// Bool returns the storage of a boolean.
func (s Slot) Bool(i *Instance) *bool { return at[bool](i.fields, s) }

// Vec returns the storage of a vector.
func (s Slot) Vec(i *Instance) *geom.Vec { return at[geom.Vec](i.fields, s) }

// Ref returns the storage of a ref.
func (s Slot) Ref(i *Instance) *Ref { return at[Ref](i.fields, s) }

// Get returns the field's value. A ref gives its source, or a handle if it was set from one.
func (s Slot) Get(i *Instance) value.Value { return s.read(i.fields) }

// Initial returns the field's value at the start of play.
func (s Slot) Initial(i *Instance) value.Value { return s.read(i.initial) }

// Authored returns the value that the scene gave the field, before any code ran.
func (s Slot) Authored(i *Instance) value.Value { return s.read(i.authored) }

// Set coerces v and stores it. After an error the old value stays.
func (s Slot) Set(i *Instance, v value.Value) error {
	coerced, err := s.Spec.Coerce(v)
	if err == nil {
		s.write(i.fields, coerced)
		s.Written(i)
	}
	return err
}

// Written must follow a write to the field's storage by code other than its component's.
func (s Slot) Written(i *Instance) {
	if i.def.OnWrite != nil && i.thing.world.playing {
		i.def.OnWrite(i, s.Spec.Name)
	}
}

// Sets reports whether the scene, or whoever attached the component, gave a field a value of its own.
func (i *Instance) Sets(name string) bool {
	n := i.def.Fields.Index(name)
	for _, part := range i.thing.plan.parts {
		if part.def == i.def && part.set.Fold(name).IsSet() {
			return true
		}
	}
	return n >= 0 && !i.def.slots[n].same(i.authored, i.def.defaults)
}

func (s Slot) read(b block) value.Value {
	switch s.storage {
	case asNumber:
		return value.Num(*at[float64](b, s))
	case asBool:
		return value.Bool(*at[bool](b, s))
	case asString:
		return value.Str(*at[string](b, s))
	case asColor:
		return value.Color(*at[color.NRGBA](b, s))
	case asVector:
		return value.Vec(*at[geom.Vec](b, s))
	case asRef:
		return at[Ref](b, s).value()
	}
	return *at[value.Value](b, s)
}

func (s Slot) write(b block, coerced value.Value) {
	switch s.storage {
	case asNumber:
		*at[float64](b, s) = coerced.Num()
	case asBool:
		*at[bool](b, s) = coerced.Bool()
	case asString:
		*at[string](b, s) = coerced.Str()
	case asColor:
		*at[color.NRGBA](b, s) = coerced.Color()
	case asVector:
		*at[geom.Vec](b, s) = coerced.Vec()
	case asRef:
		*at[Ref](b, s) = Ref{source: coerced.Str(), id: coerced.Thing()}
	default:
		*at[value.Value](b, s) = coerced
	}
}

func (s Slot) copy(to, from block) {
	switch s.storage {
	case asNumber:
		*at[float64](to, s) = *at[float64](from, s)
	case asBool:
		*at[bool](to, s) = *at[bool](from, s)
	case asString:
		*at[string](to, s) = *at[string](from, s)
	case asVector:
		*at[geom.Vec](to, s) = *at[geom.Vec](from, s)
	case asRef:
		r := at[Ref](from, s)
		*at[Ref](to, s) = Ref{source: r.source, id: r.id}
	default:
		s.write(to, s.read(from))
	}
}

// same is small enough to be inlined for numbers, which most fields are.
func (s *Slot) same(a, b block) bool {
	if s.storage == asNumber {
		return *(*uint64)(unsafe.Add(unsafe.Pointer(a), s.offset)) == *(*uint64)(unsafe.Add(unsafe.Pointer(b), s.offset))
	}
	return s.sameOther(a, b)
}

func (s Slot) sameOther(a, b block) bool {
	switch s.storage {
	case asColor:
		return *at[color.NRGBA](a, s) == *at[color.NRGBA](b, s)
	case asBool:
		return *at[bool](a, s) == *at[bool](b, s)
	case asString:
		return *at[string](a, s) == *at[string](b, s)
	case asVector:
		return *at[[2]uint64](a, s) == *at[[2]uint64](b, s)
	case asRef:
		x, y := at[Ref](a, s), at[Ref](b, s)
		return x.source == y.source && x.id == y.id
	}
	return at[value.Value](a, s).Same(*at[value.Value](b, s))
}

// Slots returns the place of each field, in the order of Fields.
func (d *Definition) Slots() []Slot { return d.slots }

// Slot finds a field named in any letter case, or returns an error with the nearest spelling.
func (d *Definition) Slot(name string) (Slot, error) {
	if i := d.Fields.Index(name); i >= 0 {
		return d.slots[i], nil
	}
	return Slot{}, diag.Unknown(d.ID, "field", name, d.Fields.Names())
}

// Storage returns the address from which Slot.Offset counts. It is for compiled code, which reads
// fields in place, and it holds until Generation changes.
func (i *Instance) Storage() unsafe.Pointer { return unsafe.Pointer(i.fields) }

// Offset returns how many bytes into an instance's Storage the field lies.
func (s Slot) Offset() uintptr { return s.offset }
