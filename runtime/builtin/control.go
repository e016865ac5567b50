package builtin

import (
	"image/color"
	"strings"

	"diorama/runtime/field"
	"diorama/runtime/geom"
	"diorama/runtime/paint"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// This file holds what the controls of a menu have in common: the focus, the theme and being bound to a value.

// The order of late ticks: rows are made, values are taken up, texts are filled in, and then panels measure it all.
const (
	repeaterOrder = 900
	controlOrder  = 950
	wordsOrder    = 1000
	panelOrder    = 1100
)

// control is a component that can have a panel's focus.
type control interface {
	usable() bool
	// work takes confirm, moveLeft or moveRight while it has the focus, and reports whether it had a use for that.
	work(c *world.Call, self *world.Instance, input string) bool
}

// controlKinds is filled as the package starts.
var controlKinds []func(*world.Thing) (control, *world.Instance)

// registerControl is registerWorded for a built-in that can also have the focus.
func registerControl[T any, P interface {
	worded[T]
	control
}](d world.Definition) *world.Definition {
	controlKinds = append(controlKinds, func(t *world.Thing) (control, *world.Instance) {
		if fields, i := world.Find[T](t); fields != nil && i.Enabled() && P(fields).usable() {
			return P(fields), i
		}
		return nil, nil
	})
	return registerWorded[T, P](d)
}

// controlOf returns the control of a Thing that can be used now, or nil.
func controlOf(t *world.Thing) (control, *world.Instance) {
	for _, find := range controlKinds {
		if c, i := find(t); c != nil {
			return c, i
		}
	}
	return nil, nil
}

func takesClicks(*world.Instance) bool { return true }

func interactiveField() *field.Spec {
	return field.Boolean("interactive", true, "Whether the player can change it. If not, it is greyed.")
}

// themed returns the theme's value for a field that is as it comes.
func themed[T comparable](i *world.Instance, name string, own, initial, ofTheme T) T {
	if own == initial && !i.Sets(name) {
		return ofTheme
	}
	return own
}

// inks returns the colours of a control's words, its ground and its filled part.
func (t *theme) inks(interactive bool) (words, ground, filled color.NRGBA) {
	if !interactive {
		return paint.Fade(t.text, 0.45), paint.Fade(t.text, 0.1), paint.Fade(t.text, 0.3)
	}
	return t.text, paint.Fade(t.text, 0.2), t.control
}

// drawLabel writes a control's label in the left of a box, smaller if it would not fit.
func drawLabel(i *world.Instance, c *paint.Canvas, label string, box geom.Rect, ink color.NRGBA) {
	style := themeOf(i.Thing().World()).lettering(i)
	style.Color, style.Middle = ink, true
	style.Size *= min(1, box.Size().X/c.Measure(label, style).X)
	c.Text(label, geom.Vec{X: box.Min.X, Y: box.Center().Y}, style)
}

// pointerIn returns the pointer in a Thing's own space.
func pointerIn(t *world.Thing) geom.Vec {
	toLocal, _ := t.Transform().Invert()
	return toLocal.Apply(t.World().Pointer())
}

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

// read returns the bound value, or absent if there is none.
func (b binding) read(c *world.Call) value.Value {
	if b == "" {
		return value.Value{}
	}
	return c.Evaluate(b.source())
}

// write gives the bound variable or field the component's value.
func (b binding) write(c *world.Call, self *world.Instance) {
	if b != "" {
		c.EvaluateFor(self, b.source()+" = self.value")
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
			} else if f.bind != "" {
				return c.EvaluateFor(f.self, f.bind.source())
			}
			return value.Value{}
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
