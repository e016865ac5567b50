package builtin

import (
	"image/color"

	"diorama/runtime/field"
	"diorama/runtime/geom"
	"diorama/runtime/paint"
	"diorama/runtime/world"
)

// This file holds what the controls of a menu have in common: the focus and the theme.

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
