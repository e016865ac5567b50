// Package collide is the geometry of collision: shapes, swept tests between them, a spatial index,
// and movement that slides along solids. It knows nothing of Things, and once its buffers have
// grown it allocates nothing.
package collide

import (
	"math"

	"diorama/runtime/geom"
)

// Slack is how far shapes may overlap and still count as flush. It absorbs rounding, so that
// nothing catches on the seam between two tiles.
const Slack = 1e-4

// Kind is a kind of Shape.
type Kind uint8

// The kinds. All but Compound are convex.
const (
	Rectangle Kind = iota
	Round
	Capsule  // a rectangle whose shorter sides are half circles
	Polygon  // a piece of a Figure; with two corners, a line
	Compound // all the pieces of a Figure
)

// Shape is something that collides, as it lies in the world. The zero Shape is a point.
type Shape struct {
	Center geom.Vec
	Half   geom.Vec // half the width and height; a circle's radius twice
	Axis   geom.Vec // the direction of a turned rectangle's or capsule's width, at length 1; zero if it is upright
	Kind   Kind

	piece  int32   // which of the figure's pieces a Polygon is
	figure *Figure // of a Polygon or Compound, whose Center and Half are those of the box around it
}

// Box returns the upright box that fills r.
func Box(r geom.Rect) Shape { return Shape{Center: r.Center(), Half: r.Size().Mul(0.5)} }

// Circle returns a circle.
func Circle(center geom.Vec, radius float64) Shape {
	return Shape{Center: center, Half: geom.Vec{X: radius, Y: radius}, Kind: Round}
}

// Place makes s a Rectangle, Round or Capsule of some size under a transform. A circle is as wide
// as the longer side.
func (s *Shape) Place(pose *geom.Affine, center, size geom.Vec, kind Kind) {
	scaleX, scaleY, upright := math.Abs(pose.A), math.Abs(pose.D), pose.B == 0 && pose.C == 0
	if !upright {
		scaleX, scaleY = geom.Vec{X: pose.A, Y: pose.B}.Len(), geom.Vec{X: pose.C, Y: pose.D}.Len()
	}
	s.Center.X = float64(pose.A*center.X) + float64(pose.C*center.Y) + pose.X
	s.Center.Y = float64(pose.B*center.X) + float64(pose.D*center.Y) + pose.Y
	s.Half.X, s.Half.Y, s.Axis, s.Kind = size.X*scaleX/2, size.Y*scaleY/2, geom.Vec{}, kind
	if kind == Round {
		s.Half.X = max(s.Half.X, s.Half.Y)
		s.Half.Y = s.Half.X
	} else if !upright {
		*s = s.Turned(geom.Vec{X: pose.A, Y: pose.B}.Unit())
	}
}

// Turned returns a rectangle or capsule with its width along a direction of length 1. Quarter turns stay upright.
func (s Shape) Turned(axis geom.Vec) Shape {
	switch {
	case s.Kind == Round || axis.Y == 0:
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

// reach returns how far a rectangle extends from its centre along a direction of length 1.
func (s *Shape) reach(along geom.Vec) float64 {
	across, down := s.axes()
	return float64(s.Half.X*math.Abs(across.Dot(along))) + float64(s.Half.Y*math.Abs(down.Dot(along)))
}

// extent returns half the size of the upright box around s.
func (s *Shape) extent() geom.Vec {
	if s.upright() {
		return s.Half
	}
	return s.turnedExtent()
}

func (s *Shape) turnedExtent() geom.Vec {
	core, rim := *s, geom.Vec{}
	if s.Kind == Capsule {
		radius := min(s.Half.X, s.Half.Y)
		rim = geom.Vec{X: radius, Y: radius}
		core.Half = s.Half.Sub(rim)
	}
	return geom.Vec{X: core.reach(geom.Vec{X: 1}), Y: core.reach(geom.Vec{Y: 1})}.Add(rim)
}

// Bounds returns the upright box around s.
func (s *Shape) Bounds() geom.Rect {
	half := s.extent()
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

// Meets reports whether the upright box around s overlaps or touches an area.
func (s *Shape) Meets(area *geom.Rect) bool {
	half := s.extent()
	return s.Center.X-half.X <= area.Max.X && area.Min.X <= s.Center.X+half.X &&
		s.Center.Y-half.Y <= area.Max.Y && area.Min.Y <= s.Center.Y+half.Y
}

// Pieces calls found for each convex piece of a Compound that may meet an area, always in the same
// order. Any other Shape is its own one piece, wherever it lies.
func (s *Shape) Pieces(area geom.Rect, found func(piece Shape)) {
	if s.Kind != Compound {
		found(*s)
		return
	}
	f := s.figure
	f.index.Near(geom.Rect{Min: area.Min.Sub(s.Center), Max: area.Max.Sub(s.Center)}.Grow(Slack), func(n int) {
		found(f.pieces[n].Moved(s.Center))
	})
}

// Piece returns which piece of its Figure a Polygon is. It is 0 for every other kind.
func (s *Shape) Piece() int {
	if s.Kind != Polygon {
		return 0
	}
	return int(s.piece)
}
