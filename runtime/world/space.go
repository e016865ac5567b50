package world

import (
	"math"
	"slices"

	"diorama/runtime/geom"
)

// Transform returns the transform from the Thing's own space to the world.
func (t *Thing) Transform() geom.Affine {
	own := geom.Pose(t.X, t.Y, t.Rotation, t.ScaleX, t.ScaleY)
	if t.AtTop() {
		return own
	}
	if shift, ok := t.shift(); ok {
		own.X, own.Y = own.X+shift.X, own.Y+shift.Y
		return own
	}
	return t.Frame().Mul(own)
}

// shift returns where the Thing's x and y count from, if nothing above it turns, scales or pins it.
// That is true in most groups, and spares the arithmetic of transforms.
func (t *Thing) shift() (geom.Vec, bool) {
	above := t.parent
	switch {
	case t.pin != nil:
		return geom.Vec{}, false
	case t.depth <= 1:
		return geom.Vec{}, true
	case above.Rotation != 0 || above.ScaleX != 1 || above.ScaleY != 1:
		return geom.Vec{}, false
	}
	shift, ok := above.shift()
	return geom.Vec{X: above.X + shift.X, Y: above.Y + shift.Y}, ok
}

// AtTop reports whether the Thing's x and y are world coordinates. The scene's own pose moves nothing.
func (t *Thing) AtTop() bool { return t.depth <= 1 && t.pin == nil }

// Frame returns the transform from the space in which the Thing's x and y count to the world:
// its parent's, or the view's if it is pinned there.
func (t *Thing) Frame() geom.Affine {
	if t.pin != nil && t.pin.enabled {
		toWorld, _ := t.world.View().Invert()
		anchor := t.pin.def.Pin(t.pin)
		return toWorld.Mul(geom.Shift(anchor.X, anchor.Y))
	}
	if t.depth <= 1 {
		return geom.Shift(0, 0)
	}
	return t.parent.Transform()
}

// Position returns the Thing's centre in the world.
func (t *Thing) Position() geom.Vec {
	if t.AtTop() {
		return geom.Vec{X: t.X, Y: t.Y}
	}
	if shift, ok := t.shift(); ok {
		return geom.Vec{X: t.X + shift.X, Y: t.Y + shift.Y}
	}
	return t.Frame().Apply(geom.Vec{X: t.X, Y: t.Y})
}

// SetPosition puts the Thing's centre at a point of the world. It ignores one that is not finite.
func (t *Thing) SetPosition(p geom.Vec) {
	if !t.AtTop() {
		toLocal, _ := t.Frame().Invert()
		p = toLocal.Apply(p)
	}
	if p.X-p.X == 0 && p.Y-p.Y == 0 {
		t.X, t.Y = p.X, p.Y
	}
}

// Face turns the Thing so that its right side points in a direction of the world.
func (t *Thing) Face(direction geom.Vec) {
	toLocal, _ := t.Frame().Invert()
	toLocal.X, toLocal.Y = 0, 0
	if angle := toLocal.Apply(direction).Angle(); direction != (geom.Vec{}) && !math.IsNaN(angle) {
		t.Rotation = angle
	}
}

// Pinned reports whether the Thing, or one above it, is fixed to the view.
func (t *Thing) Pinned() bool {
	for ; t != nil; t = t.parent {
		if t.pin != nil && t.pin.enabled {
			return true
		}
	}
	return false
}

// Shown reports whether the Thing is alive, and it and all above it are visible.
func (t *Thing) Shown() bool {
	for above := t; above != nil; above = above.parent {
		if !above.Visible {
			return false
		}
	}
	return t.alive
}

// Bounds returns the box around the Thing's look, in its own space. It is empty if there is no look.
func (t *Thing) Bounds() geom.Rect {
	var box geom.Rect
	for _, i := range t.instances {
		if i.def.Bounds != nil && i.enabled {
			box = box.Union(i.def.Bounds(i))
		}
	}
	return box
}

// Size returns the width and height of the Thing's look, times its own scale.
// The scene's is the size of the view.
func (t *Thing) Size() geom.Vec {
	if t.IsScene() {
		return t.world.Size()
	}
	size := t.Bounds().Size()
	return geom.Vec{X: size.X * math.Abs(t.ScaleX), Y: size.Y * math.Abs(t.ScaleY)}
}

// Covers reports whether the Thing's look is painted at a point of the world.
func (t *Thing) Covers(p geom.Vec) bool {
	mapped := false
	for _, i := range t.instances {
		if i.def.Bounds == nil || !i.enabled {
			continue
		}
		if !mapped {
			toLocal, ok := t.Transform().Invert()
			if !ok {
				return false
			}
			p, mapped = toLocal.Apply(p), true
		}
		if i.def.Bounds(i).Contains(p) && (i.def.Hit == nil || i.def.Hit(i, p)) {
			return true
		}
	}
	return false
}

// ThingAt returns the frontmost Thing that is painted at a point of the world, or nil.
// Pinned Things are in front of all others; then come higher layers, then later Things.
func (w *World) ThingAt(p geom.Vec) *Thing { return w.ThingAmong(p, func(*Thing) bool { return true }) }

// ThingAmong is ThingAt for the Things that pass a test.
func (w *World) ThingAmong(p geom.Vec, counts func(*Thing) bool) *Thing {
	var front *Thing
	things := w.Things()[1:]
	w.fuel -= len(things)
	for _, t := range slices.Backward(things) { // so that what lies behind a hit is not measured
		if (front == nil || !front.InFrontOf(t)) && t.Shown() && t.Covers(p) && counts(t) {
			front = t
		}
	}
	return front
}
