package builtin

import (
	"strings"

	"diorama/runtime/field"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// This file ties a component's value to a variable or a field.

func bindField(name, what string) *field.Spec {
	return field.String(name, "", "A variable or a field that "+what+", such as {vars.score}. Click for a list.").Live().Naming("binding")
}

// binding is the text of a bindField.
type binding string

func (b binding) source() string {
	if _, source, _, found := field.CutTemplate(string(b)); found {
		return source
	}
	return strings.TrimSpace(string(b))
}

// read returns the bound value, or absent if there is none. Gone is as for Call.Follow.
func (b binding) read(c *world.Call, self *world.Instance) (v value.Value, gone bool) {
	if b == "" {
		return v, false
	}
	return c.Follow(self, b.source())
}

// write gives the bound variable or field the component's value.
func (b binding) write(c *world.Call, self *world.Instance) {
	if b != "" {
		c.Evaluate(self, b.source()+" = self.value")
	}
}

// outsidePlay returns the bound value in the editor, and else the component's own.
func (b binding) outsidePlay(i *world.Instance, own value.Value) value.Value {
	if b != "" && !i.Thing().World().Playing() {
		if v := peek(i.Thing(), b.source()); v.Kind() == own.Kind() {
			return v
		}
	}
	return own
}

func changedEvent(payload *field.Spec) *world.Event {
	return &world.Event{Name: "changed", Description: "Its value is another, by the player's hand or any other.", Payload: field.Specs{payload}}
}

// followed is the part of a control that keeps its value, the bound one and its listeners in step.
type followed struct {
	self *world.Instance
	bind binding
	// told is the value that was last told of, in a hidden field; null before the first tick.
	told *value.Value
}

func toldField() *field.Spec {
	return field.New("told", field.TypeData, "The value as it was last told of.").Hide()
}

// follow runs after the value may have changed on either side. The control's own wins if both have.
// Outside reads and writes what the control is tied to in place of a binding, and may be nil.
func (f followed) follow(c *world.Call, outside func(write bool) value.Value) {
	slot, _ := f.self.Definition().Slot("value")
	first := f.told.IsNil()
	if outside == nil {
		outside = func(write bool) value.Value {
			if write {
				f.bind.write(c, f.self)
				return value.Value{}
			}
			v, _ := f.bind.read(c, f.self)
			return v
		}
	}
	if !first && !slot.Get(f.self).Equal(*f.told) {
		outside(true)
	} else if v := outside(false); !v.IsNil() {
		if err := slot.Set(f.self, v); err != nil {
			c.Report(err)
		}
	}
	now := slot.Get(f.self)
	changed := !first && !now.Equal(*f.told)
	if *f.told = now; changed {
		f.self.Emit("changed", nil, now)
	}
}
