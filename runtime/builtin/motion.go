package builtin

import (
	"image/color"

	"diorama/runtime/collide"
	"diorama/runtime/field"
	"diorama/runtime/geom"
	"diorama/runtime/paint"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// This file holds what the built-ins that move Things share.

// The greatest speed, in pixels a second, and the greatest size or distance, in pixels, that a field takes.
const (
	maxSpeed    = 1e6
	maxDistance = 1e6
)

// The order of the late part of a tick.
const (
	platformerOrder = iota - 10
	collisionOrder
	contactDamageOrder
	checkpointOrder
	turnOrder
	ikOrder
)

// The colours of gizmos.
var (
	sensorColor = color.NRGBA{R: 90, G: 230, B: 140, A: 255}
	solidColor  = color.NRGBA{R: 80, G: 190, B: 255, A: 255}
	pathColor   = color.NRGBA{R: 255, G: 150, B: 30, A: 255}
)

func speedField(initial float64) *field.Spec {
	return field.Number("speed", initial, "How fast it goes, in pixels a second.").In("px/s").Range(0, maxSpeed)
}

func cellField() *field.Spec {
	return field.Number("cell", 32, "The side of a cell, in pixels. The grid starts at the scene's top left.").In("px").Range(1, maxDistance)
}

func velocityField(name, label, way string) *field.Spec {
	return field.Number(name, 0, "Pixels a second "+way+".").In("px/s").Range(-maxSpeed, maxSpeed).Titled(label)
}

// stepToward returns the move to a point, cut to a length, and whether it gets there.
func stepToward(from, to geom.Vec, length float64) (move geom.Vec, arrives bool) {
	move = to.Sub(from)
	if move.Len() <= length+collide.Slack {
		return move, true
	}
	return move.Unit().Mul(length), false
}

// stride takes a Thing a distance along a list of points, from the one at next on, and returns
// the index of the point that it now heads for.
func stride(t *world.Thing, way value.Value, next int, distance float64, face string) int {
	for ; next < way.Len(); next++ {
		to := way.Item(next).Vec()
		move, arrives := stepToward(t.Position(), to, distance)
		faceWay(t, face, move)
		if !arrives {
			t.SetPosition(t.Position().Add(move))
			break
		}
		t.SetPosition(to)
		distance = max(0, distance-move.Len())
	}
	return next
}

func pointList(name, description string) *field.Spec {
	return field.List(name, field.New("point", field.TypeVector, "A place."), description)
}

// drawArrow draws a gizmo's arrow, whose head is as large at any zoom.
func drawArrow(c *paint.Canvas, from, to geom.Vec, colour color.NRGBA) {
	along := to.Sub(from).Unit().Mul(c.Pixels(9))
	if along == (geom.Vec{}) {
		return
	}
	base, across := to.Sub(along), geom.Vec{X: -along.Y / 2, Y: along.X / 2}
	c.Line(from, base, c.Pixels(1.5), colour)
	c.Polygon([]geom.Vec{to, base.Add(across), base.Sub(across)}, colour)
}

// drawWay shows what is left of a planned way.
func drawWay(c *paint.Canvas, t *world.Thing, way value.Value, next int) {
	from := t.Position()
	for ; next < way.Len(); next++ {
		to := way.Item(next).Vec()
		c.Line(from, to, c.Pixels(1.5), pathColor)
		from = to
	}
	drawDot(c, from, pathColor)
}

// drawRing draws a gizmo's circle.
func drawRing(c *paint.Canvas, center geom.Vec, radius float64, colour color.NRGBA) {
	c.EllipseOutline(geom.Centered(center, 2*radius, 2*radius), c.Pixels(1.5), colour)
}

// drawDot draws a gizmo's point.
func drawDot(c *paint.Canvas, at geom.Vec, colour color.NRGBA) {
	c.Ellipse(geom.Centered(at, c.Pixels(7), c.Pixels(7)), colour)
}
