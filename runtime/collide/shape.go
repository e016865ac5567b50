// Package collide is the geometry of collision: swept tests between boxes and circles, a spatial
// index, and movement that slides along solids. It knows nothing of Things, and once its buffers
// have grown it allocates nothing.
package collide

import (
	"math"

	"diorama/runtime/geom"
)

// Slack is how far shapes may overlap and still count as flush. It absorbs rounding, so that
// nothing catches on the seam between two tiles.
const Slack = 1e-4

// Shape is a box or a circle.
type Shape struct {
	Center geom.Vec
	Half   geom.Vec // half the width and height; a circle's radius twice
	Axis   geom.Vec // the direction of a turned box's width, at length 1; zero if it is upright
	Round  bool
}

// Box returns the upright box that fills r.
func Box(r geom.Rect) Shape { return Shape{Center: r.Center(), Half: r.Size().Mul(0.5)} }

// Circle returns a circle.
func Circle(center geom.Vec, radius float64) Shape {
	return Shape{Center: center, Half: geom.Vec{X: radius, Y: radius}, Round: true}
}

// Turned returns s with its width along a direction of length 1. Quarter turns stay upright boxes.
func (s Shape) Turned(axis geom.Vec) Shape {
	switch {
	case s.Round || axis.Y == 0:
	case axis.X == 0:
		s.Half.X, s.Half.Y = s.Half.Y, s.Half.X
	default:
		s.Axis = axis
	}
	return s
}

// Moved returns s shifted by d.
func (s Shape) Moved(d geom.Vec) Shape {
	s.Center = s.Center.Add(d)
	return s
}

func (s *Shape) upright() bool { return s.Axis.Y == 0 }

// axes returns the directions of the width and the height.
func (s *Shape) axes() (across, down geom.Vec) {
	if s.upright() {
		return geom.Vec{X: 1}, geom.Vec{Y: 1}
	}
	return s.Axis, geom.Vec{X: -s.Axis.Y, Y: s.Axis.X}
}

// reach returns how far a box extends from its centre along a direction of length 1.
func (s *Shape) reach(along geom.Vec) float64 {
	across, down := s.axes()
	return s.Half.X*math.Abs(across.Dot(along)) + s.Half.Y*math.Abs(down.Dot(along))
}

// Bounds returns the upright box around s.
func (s *Shape) Bounds() geom.Rect {
	half := s.Half
	if !s.upright() {
		half = geom.Vec{X: s.reach(geom.Vec{X: 1}), Y: s.reach(geom.Vec{Y: 1})}
	}
	return geom.Rect{Min: s.Center.Sub(half), Max: s.Center.Add(half)}
}

// Swept returns the upright box around s all along a move.
func (s *Shape) Swept(move geom.Vec) geom.Rect {
	r := s.Bounds()
	if move.X < 0 {
		r.Min.X += move.X
	} else {
		r.Max.X += move.X
	}
	if move.Y < 0 {
		r.Min.Y += move.Y
	} else {
		r.Max.Y += move.Y
	}
	return r
}

// Side is a side of a shape, as it lies on the screen.
type Side uint8

// The sides.
const (
	Top Side = iota
	Bottom
	Left
	Right
)

// SideNames returns the name of each Side, in order.
func SideNames() []string {
	return []string{Top.String(), Bottom.String(), Left.String(), Right.String()}
}

func (s Side) String() string { return [...]string{"top", "bottom", "left", "right"}[s&3] }

// Opposite returns the side across from s.
func (s Side) Opposite() Side { return s ^ 1 }

// Struck returns the side of a shape that is pushed along a normal: pushed up, it is the bottom.
func Struck(normal geom.Vec) Side {
	switch vertical := math.Abs(normal.Y) >= math.Abs(normal.X); {
	case vertical && normal.Y < 0:
		return Bottom
	case vertical:
		return Top
	case normal.X < 0:
		return Right
	}
	return Left
}
