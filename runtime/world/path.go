package world

import (
	"fmt"

	"diorama/runtime/diag"
	"diorama/runtime/field"
	"diorama/runtime/record"
	"diorama/runtime/value"
)

// This file reads and writes a Thing's values by name.

// Get reads a property, such as "x", or a field, such as "health.hp".
func (t *Thing) Get(path string) (value.Value, error) {
	get, err := t.Getter(path)
	if err != nil {
		return value.Value{}, err
	}
	return get(), nil
}

// Getter looks a path up once, and returns the function that reads it.
func (t *Thing) Getter(path string) (func() value.Value, error) {
	if p := field.ParseMember(path); p.Component != "" {
		i, slot, err := t.field(p)
		return func() value.Value { return slot.Get(i) }, err
	}
	switch spec := record.Properties().Get(path); {
	case spec == nil:
		return nil, unknownProperty(path)
	case spec.Name == "name":
		return func() value.Value { return value.Str(t.name) }, nil
	case spec.Name == "tags":
		return func() value.Value { return value.Strings(t.tags) }, nil
	default:
		return func() value.Value { return t.Pose.get(spec.Name) }, nil
	}
}

// Set coerces and writes a property or a field, named as for Get. After an error the old value stays.
func (t *Thing) Set(path string, v value.Value) error {
	if p := field.ParseMember(path); p.Component != "" {
		i, slot, err := t.field(p)
		if err != nil {
			return err
		}
		return slot.Set(i, v)
	}
	spec := record.Properties().Get(path)
	if spec == nil {
		return unknownProperty(path)
	}
	v, err := spec.Coerce(v)
	switch {
	case err != nil:
	case spec.Name == "name":
		t.setName(v.Str())
	case spec.Name == "tags":
		t.SetTags(v.Strings())
	default:
		t.Pose.set(spec.Name, v)
	}
	return err
}

// Author is Set for a designer's own edit in play: the value then counts as authored,
// and a Thing that is moved does not sweep what lies between.
func (t *Thing) Author(path string, v value.Value) error {
	if err := t.Set(path, v); err != nil {
		return err
	}
	if p := field.ParseMember(path); p.Component != "" {
		i, slot, _ := t.field(p)
		i.authored = i.def.clone(i.authored)
		slot.copy(i.authored, i.fields)
	} else {
		t.Jumps++
	}
	return nil
}

func unknownProperty(name string) error {
	return diag.Unknown("a Thing", "property", name, record.Properties().Names())
}

func (t *Thing) field(p field.Path) (*Instance, Slot, error) {
	i, err := t.attached(p.Component)
	if err != nil {
		return nil, Slot{}, err
	}
	slot, err := i.def.Slot(p.Name)
	return i, slot, err
}

func (t *Thing) attached(id string) (*Instance, error) {
	def, err := t.world.registry.Lookup(id)
	if err != nil {
		return nil, err
	}
	if i := t.Instance(def); i != nil {
		return i, nil
	}
	return nil, fmt.Errorf("%s has no %s", t.Title(), def.ID)
}
