package space

import (
	"diorama/runtime/collide"
	"diorama/runtime/geom"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// outline is a polygon or line collider, cut into convex pieces.
type outline struct {
	kind   string
	points value.Value // what it was made from
	box    geom.Rect   // what stands in for too few points
	// The pieces as the Thing lies, and upright. Each is made on first need.
	figures [2]*collide.Figure
}

// outlines keeps each Thing's outline across rewinds, since cutting one up is slow.
type outlines struct{ of map[value.ThingID]*outline }

// maxCached is the most Figures that a World keeps for colliders, and for tiles.
const maxCached = 4096

func (k *Collider) outlineOf(t *world.Thing) *outline {
	var box geom.Rect
	points, least := k.Points, LeastPoints(k.Kind)
	if points.Len() < least && k.Width == 0 && k.Height == 0 {
		points = lookOutline(t, k.Kind == "polygon")
	}
	if points.Len() < least {
		middle, size := k.box(t)
		box = geom.Centered(middle, size.X, size.Y)
	}
	if o := k.outline; o != nil && o.kind == k.Kind && o.box == box && o.points.Same(points) {
		return o
	}
	cache := world.Local[outlines](t.World())
	o := cache.of[t.ID()]
	if o == nil || o.kind != k.Kind || o.box != box || !o.points.Same(points) && !o.points.Equal(points) {
		if cache.of == nil || len(cache.of) >= maxCached {
			cache.of = map[value.ThingID]*outline{}
		}
		o = &outline{kind: k.Kind, box: box}
		cache.of[t.ID()] = o
	}
	k.outline, o.points = o, points
	return o
}

// lookOutline returns the outline of a Thing's first look that has one.
func lookOutline(t *world.Thing, closed bool) value.Value {
	for _, i := range t.Instances() {
		if outline := i.Definition().Outline; outline != nil && i.Enabled() {
			return outline(i, closed)
		}
	}
	return value.Value{}
}

// LeastPoints returns how many points a polygon or a line needs.
func LeastPoints(kind string) int {
	if kind == "line" {
		return 2
	}
	return 3
}

// Corners returns the points of a polygon or line, before the offset. With too few, and no size, they
// are traced from the Thing's look. Failing that, a polygon is the collider's box and a line crosses its middle.
func (k *Collider) Corners(t *world.Thing) []geom.Vec { return k.outlineOf(t).corners() }

func (o *outline) corners() []geom.Vec {
	if o.points.Len() >= LeastPoints(o.kind) {
		corners := make([]geom.Vec, o.points.Len())
		for n, p := range o.points.Items() {
			corners[n] = p.Vec()
		}
		return corners
	}
	low, high := o.box.Min, o.box.Max
	if o.kind == "line" {
		return []geom.Vec{{X: low.X, Y: o.box.Center().Y}, {X: high.X, Y: o.box.Center().Y}}
	}
	return []geom.Vec{low, {X: high.X, Y: low.Y}, high, {X: low.X, Y: high.Y}}
}

func (o *outline) figure(straightened bool) *collide.Figure {
	f := &o.figures[0]
	if straightened {
		f = &o.figures[1]
	}
	if *f == nil {
		*f = new(collide.Figure)
		addOutline(*f, o.corners(), o.kind == "line")
	}
	return *f
}

func addOutline(f *collide.Figure, points []geom.Vec, open bool) {
	if open {
		f.AddLines(points)
	} else {
		f.AddPolygon(points)
	}
}
