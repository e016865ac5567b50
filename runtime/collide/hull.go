package collide

import (
	"math"

	"diorama/runtime/geom"
)

// MaxCorners is the most corners that a Hull has.
const MaxCorners = 8

// Hull is any convex shape in one form: all that is within Radius of a polygon. With one corner it
// is a circle, and with two a line or a capsule.
type Hull struct {
	Corners [MaxCorners]geom.Vec // clockwise on the screen, measured from the Shape's Center
	Normals [MaxCorners]geom.Vec // out of the side from each corner to the next, at length 1
	Count   int
	Radius  float64
}

// Hull returns a convex Shape as a Hull, which the caller must not change. It is made in room,
// unless the Shape has one already. A Compound gives the box around it.
func (s *Shape) Hull(room *Hull) *Hull {
	if s.Kind == Polygon {
		return &s.figure.hulls[s.piece]
	}
	across, down := s.axes()
	h := room
	if h.Radius = 0; s.Kind == Round || s.Kind == Capsule {
		h.Radius = min(s.Half.X, s.Half.Y)
	}
	x, y := across.Mul(s.Half.X-h.Radius), down.Mul(s.Half.Y-h.Radius)
	switch wide, tall := s.Half.X > h.Radius, s.Half.Y > h.Radius; {
	case wide && tall:
		h.Count = 4
		h.Corners[0], h.Corners[1], h.Corners[2], h.Corners[3] = x.Add(y).Mul(-1), x.Sub(y), x.Add(y), y.Sub(x)
		h.Normals[0], h.Normals[1], h.Normals[2], h.Normals[3] = down.Mul(-1), across, down, across.Mul(-1)
	case wide:
		h.Count, h.Corners[0], h.Corners[1], h.Normals[0], h.Normals[1] = 2, x.Mul(-1), x, down.Mul(-1), down
	case tall:
		h.Count, h.Corners[0], h.Corners[1], h.Normals[0], h.Normals[1] = 2, y.Mul(-1), y, across, across.Mul(-1)
	default:
		h.Count, h.Corners[0] = 1, geom.Vec{}
	}
	return h
}

// sides returns how many different sides the Hull has: a line's two are one.
func (h *Hull) sides() int {
	if h.Count <= 2 {
		return h.Count - 1
	}
	return h.Count
}

// side returns the middle of a side, and the direction along it and half its length.
func (h *Hull) side(n int) (middle, along geom.Vec, half float64) {
	from, to := h.Corners[n], h.Corners[(n+1)%h.Count]
	along = geom.Vec{X: -h.Normals[n].Y, Y: h.Normals[n].X}
	return from.Add(to).Mul(0.5), along, to.Sub(from).Dot(along) / 2
}

// Span returns the least and the greatest that the corners reach along a direction.
func (h *Hull) Span(along geom.Vec) (low, high float64) {
	low = h.Corners[0].Dot(along)
	high = low
	for _, corner := range h.Corners[1:h.Count] {
		if at := corner.Dot(along); at < low {
			low = at
		} else if at > high {
			high = at
		}
	}
	return low, high
}

// eachAxis calls found for every direction along which the corners of two Hulls can be apart.
// They overlap along it while the first one's centre, seen from the second's, is within reach of
// middle. Height comes first, so that a corner met exactly is a floor and not a wall.
func eachAxis(a, b *Hull, found func(axis geom.Vec, middle, reach float64)) {
	measure := func(axis geom.Vec) {
		aLow, aHigh := a.Span(axis)
		bLow, bHigh := b.Span(axis)
		low, high := bLow-aHigh, bHigh-aLow
		found(axis, float64((low+high)/2), float64((high-low)/2))
	}
	measure(geom.Vec{Y: 1})
	for _, h := range [...]*Hull{b, a} {
		for _, normal := range h.Normals[:h.sides()] {
			if normal.X != 0 && normal.Y != 0 {
				measure(normal)
			}
		}
	}
	measure(geom.Vec{X: 1})
}

// overlapHulls is Overlap for any two convex shapes.
func overlapHulls(a, b *Shape) (depth float64, normal geom.Vec) {
	var rooms [2]Hull
	ours, theirs, apart := a.Hull(&rooms[0]), b.Hull(&rooms[1]), a.Center.Sub(b.Center)
	depth = math.Inf(1)
	eachAxis(ours, theirs, func(axis geom.Vec, middle, reach float64) {
		at := apart.Dot(axis) - middle
		if d := reach - math.Abs(at); d < depth {
			depth, normal = d, axis.Mul(sign(at))
		}
	})
	radius := ours.Radius + theirs.Radius
	if radius > 0 && depth < 0 {
		gap := shorter(theirs.gapTo(ours, apart), ours.gapTo(theirs, apart.Mul(-1)).Mul(-1))
		if length := gap.Len(); length > Slack {
			return radius - length, gap.Unit()
		}
	}
	return depth + radius, normal
}

// gapTo returns the shortest way from the outline of h's corners to a corner of another Hull, which lies at a place.
func (h *Hull) gapTo(other *Hull, at geom.Vec) geom.Vec {
	gap := at.Add(other.Corners[0]).Sub(h.Corners[0])
	for n := range h.sides() {
		middle, along, half := h.side(n)
		for _, corner := range other.Corners[:other.Count] {
			to := at.Add(corner).Sub(middle)
			if beside := to.Dot(along); math.Abs(beside) <= half {
				gap = shorter(h.Normals[n].Mul(to.Dot(h.Normals[n])), gap)
			} else {
				gap = shorter(gap, to.Sub(along.Mul(math.Copysign(half, beside))))
			}
		}
	}
	return gap
}

func shorter(a, b geom.Vec) geom.Vec {
	if b.Dot(b) < a.Dot(a) {
		return b
	}
	return a
}

// sweepHulls is Sweep for any two convex shapes, before the Hit is cut to the move.
func sweepHulls(a *Shape, move geom.Vec, b *Shape, margin float64) Hit {
	var rooms [2]Hull
	ours, theirs, apart := a.Hull(&rooms[0]), b.Hull(&rooms[1]), a.Center.Sub(b.Center)
	radius, hit := ours.Radius+theirs.Radius, always()
	eachAxis(ours, theirs, func(axis geom.Vec, middle, reach float64) {
		hit.narrow(apart.Sub(axis.Mul(middle)), move, axis, reach+radius+margin)
	})
	if radius+margin <= 0 || radius == 0 || !(hit.Enter < hit.Leave && hit.Enter <= 1 && hit.Leave > 0) {
		return hit
	}
	if move == (geom.Vec{}) {
		if depth, _ := overlapHulls(a, b); depth > -margin {
			return always()
		}
		return never()
	}
	return throughRoundedHulls(ours, theirs, apart, move, radius+margin)
}

// throughRoundedHulls follows the corners of each Hull past the sides and corners of the other,
// which are grown by a radius. Nothing gets inside but through one of those.
func throughRoundedHulls(a, b *Hull, apart, move geom.Vec, radius float64) Hit {
	hit := b.passSides(a, apart, move, radius)
	back := a.passSides(b, apart.Mul(-1), move.Mul(-1), radius)
	back.Normal = back.Normal.Mul(-1)
	hit.widen(back)
	for _, ours := range a.Corners[:a.Count] {
		for _, theirs := range b.Corners[:b.Count] {
			hit.widen(throughCircle(apart.Add(ours).Sub(theirs), move, radius))
		}
	}
	return hit
}

// passSides follows the corners of another Hull, from a place, past the sides of h.
func (h *Hull) passSides(other *Hull, from, move geom.Vec, radius float64) Hit {
	hit := never()
	for n := range h.sides() {
		middle, along, half := h.side(n)
		for _, corner := range other.Corners[:other.Count] {
			part, at := always(), from.Add(corner).Sub(middle)
			part.narrow(at, move, h.Normals[n], radius)
			part.narrow(at, move, along, half)
			hit.widen(part)
		}
	}
	return hit
}
