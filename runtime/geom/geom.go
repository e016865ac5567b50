// Package geom holds the points, boxes and transforms of a scene.
// Distances are pixels, y points down, and angles are degrees clockwise.
// Products and addends are rounded by a conversion, so that no processor fuses them with a sum, here or in a caller.
package geom

import (
	"math"

	"diorama/runtime/exact"
)

// Vec is a point or a direction.
type Vec struct{ X, Y float64 }

// Add returns v + o.
func (v Vec) Add(o Vec) Vec { return Vec{float64(v.X) + float64(o.X), float64(v.Y) + float64(o.Y)} }

// Sub returns v - o.
func (v Vec) Sub(o Vec) Vec { return Vec{float64(v.X) - float64(o.X), float64(v.Y) - float64(o.Y)} }

// Mul returns v scaled by k.
func (v Vec) Mul(k float64) Vec { return Vec{float64(v.X * k), float64(v.Y * k)} }

// Dot returns the dot product.
func (v Vec) Dot(o Vec) float64 { return float64(v.X*o.X) + float64(v.Y*o.Y) }

// Len returns the length of v.
func (v Vec) Len() float64 { return math.Sqrt(v.Dot(v)) }

// Unit returns v at length 1, or zero for zero.
func (v Vec) Unit() Vec {
	if n := v.Len(); n > 0 {
		return Vec{v.X / n, v.Y / n}
	}
	return Vec{}
}

// Angle returns the direction of v: 0 is right and 90 is down.
func (v Vec) Angle() float64 { return exact.Atan2(v.Y, v.X) * 180 / math.Pi }

// Heading returns the unit vector at an angle. Quarter turns are exact.
func Heading(degrees float64) Vec {
	if !(math.Abs(degrees) < 360) {
		degrees = exact.Mod(degrees, 360)
	}
	switch degrees {
	case 0:
		return Vec{1, 0}
	case 90, -270:
		return Vec{0, 1}
	case 180, -180:
		return Vec{-1, 0}
	case 270, -90:
		return Vec{0, -1}
	}
	sin, cos := exact.Sincos(degrees * math.Pi / 180)
	return Vec{cos, sin}
}

// Rect is an upright box. One with no area is empty.
type Rect struct{ Min, Max Vec }

// Centered returns the box of the given size around a centre.
func Centered(centre Vec, width, height float64) Rect {
	half := Vec{width, height}.Mul(0.5)
	return Rect{centre.Sub(half), centre.Add(half)}
}

// Size returns the width and height.
func (r Rect) Size() Vec { return r.Max.Sub(r.Min) }

// Center returns the middle of r.
func (r Rect) Center() Vec { return r.Min.Add(r.Max).Mul(0.5) }

// Empty reports whether r has no area.
func (r Rect) Empty() bool { return !(r.Min.X < r.Max.X && r.Min.Y < r.Max.Y) }

// Contains reports whether p is in r; the right and bottom edges are outside.
func (r Rect) Contains(p Vec) bool {
	return p.X >= r.Min.X && p.X < r.Max.X && p.Y >= r.Min.Y && p.Y < r.Max.Y
}

// Overlaps reports whether r and o share more than an edge.
func (r Rect) Overlaps(o Rect) bool {
	return r.Min.X < o.Max.X && o.Min.X < r.Max.X && r.Min.Y < o.Max.Y && o.Min.Y < r.Max.Y
}

// Union returns the smallest box around both; an empty box adds nothing.
func (r Rect) Union(o Rect) Rect {
	if r.Empty() {
		return o
	}
	if o.Empty() {
		return r
	}
	return Rect{Vec{min(r.Min.X, o.Min.X), min(r.Min.Y, o.Min.Y)}, Vec{max(r.Max.X, o.Max.X), max(r.Max.Y, o.Max.Y)}}
}

// Grow returns r with every edge moved out by a margin.
func (r Rect) Grow(margin float64) Rect {
	m := Vec{margin, margin}
	return Rect{r.Min.Sub(m), r.Max.Add(m)}
}

// Affine maps (x, y) to (A·x + C·y + X, B·x + D·y + Y).
type Affine struct{ A, B, C, D, X, Y float64 }

// Shift returns the transform that only moves. Shift(0, 0) changes nothing.
func Shift(x, y float64) Affine { return Affine{A: 1, D: 1, X: x, Y: y} }

// Pose returns the transform that scales, then turns, then moves.
func Pose(x, y, degrees, scaleX, scaleY float64) Affine {
	if degrees == 0 {
		return Affine{A: scaleX, D: scaleY, X: x, Y: y}
	}
	h := Heading(degrees)
	return Affine{float64(h.X * scaleX), float64(h.Y * scaleX), float64(-h.Y * scaleY), float64(h.X * scaleY), x, y}
}

// Apply maps a point.
func (m Affine) Apply(p Vec) Vec {
	return Vec{float64(m.A*p.X) + float64(m.C*p.Y) + m.X, float64(m.B*p.X) + float64(m.D*p.Y) + m.Y}
}

// Mul returns the transform that applies inner first and then m.
func (m Affine) Mul(inner Affine) Affine {
	return Affine{
		float64(m.A*inner.A) + float64(m.C*inner.B), float64(m.B*inner.A) + float64(m.D*inner.B),
		float64(m.A*inner.C) + float64(m.C*inner.D), float64(m.B*inner.C) + float64(m.D*inner.D),
		float64(m.A*inner.X) + float64(m.C*inner.Y) + m.X, float64(m.B*inner.X) + float64(m.D*inner.Y) + m.Y,
	}
}

// Invert returns the opposite transform. It reports false if m flattens the plane.
func (m Affine) Invert() (Affine, bool) {
	det := float64(m.A*m.D) - float64(m.B*m.C)
	if det == 0 || math.IsNaN(det) || math.IsInf(det, 0) {
		return Shift(-m.X, -m.Y), false
	}
	a, b, c, d := m.D/det, -m.B/det, -m.C/det, m.A/det
	return Affine{a, b, c, d, -(float64(a*m.X) + float64(c*m.Y)), -(float64(b*m.X) + float64(d*m.Y))}, true
}

// Bounds returns the upright box around the image of r.
func (m Affine) Bounds(r Rect) Rect {
	size := r.Size()
	return Centered(m.Apply(r.Center()),
		math.Abs(m.A*size.X)+math.Abs(m.C*size.Y), math.Abs(m.B*size.X)+math.Abs(m.D*size.Y))
}
