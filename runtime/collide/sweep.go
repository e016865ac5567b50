package collide

import (
	"math"

	"diorama/runtime/geom"
)

// Hit is the part of a move during which two shapes overlap.
type Hit struct {
	Enter, Leave float64  // 0 is the start of the move and 1 its end; either may lie beyond it
	Normal       geom.Vec // out of the shape that stands, where the moving one meets it
}

// Overlap returns how deep a is in b, and the shortest way out for a. A depth below 0 is a gap.
func Overlap(a, b *Shape) (depth float64, normal geom.Vec) {
	apart := a.Center.Sub(b.Center)
	switch {
	case a.Kind == Compound || b.Kind == Compound:
		return overlapPieces(a, b)
	case a.Kind > Round || b.Kind > Round:
		return overlapHulls(a, b)
	case a.Kind == Round && b.Kind == Round:
		if apart == (geom.Vec{}) {
			return a.Half.X + b.Half.X, geom.Vec{Y: -1}
		}
		return a.Half.X + b.Half.X - apart.Len(), apart.Unit()
	case a.Kind == Round:
		return circleInBox(apart, a.Half.X, b)
	case b.Kind == Round:
		depth, normal = circleInBox(apart.Mul(-1), b.Half.X, a)
		return depth, normal.Mul(-1)
	case a.upright() && b.upright():
		x, y := a.Half.X+b.Half.X-math.Abs(apart.X), a.Half.Y+b.Half.Y-math.Abs(apart.Y)
		if x < y {
			return x, geom.Vec{X: 1}.Mul(sign(apart.X))
		}
		return y, geom.Vec{Y: 1}.Mul(sign(apart.Y))
	}
	depth = math.Inf(1)
	axes, count := partingAxes(a, b)
	for _, axis := range axes[:count] {
		at := apart.Dot(axis)
		if d := a.reach(axis) + b.reach(axis) - math.Abs(at); d < depth {
			depth, normal = d, axis.Mul(sign(at))
		}
	}
	return depth, normal
}

// partingAxes returns the directions along which two boxes can be apart. Heights come first, so
// that a corner met exactly is a floor and not a wall.
func partingAxes(a, b *Shape) (axes [4]geom.Vec, count int) {
	axes[1], axes[0] = b.axes()
	if a.Axis == b.Axis {
		return axes, 2
	}
	axes[3], axes[2] = a.axes()
	return axes, 4
}

func circleInBox(apart geom.Vec, radius float64, box *Shape) (depth float64, normal geom.Vec) {
	across, down := box.axes()
	x, y := apart.Dot(across), apart.Dot(down)
	across, down = across.Mul(sign(x)), down.Mul(sign(y))
	out := geom.Vec{X: math.Abs(x) - box.Half.X, Y: math.Abs(y) - box.Half.Y}
	switch {
	case out.X > 0 && out.Y > 0:
		return radius - out.Len(), across.Mul(out.X).Add(down.Mul(out.Y)).Unit()
	case out.X > out.Y:
		return radius - out.X, across
	}
	return radius - out.Y, down
}

// sign is 1 above 0, else -1.
func sign(n float64) float64 {
	if n > 0 {
		return 1
	}
	return -1
}

// Sweep moves a past b and reports whether they overlap at any time of the move. They count as
// overlapping while nearer than margin: below 0, flush shapes do not; above 0, they do.
func Sweep(a *Shape, move geom.Vec, b *Shape, margin float64) (Hit, bool) {
	apart := a.Center.Sub(b.Center)
	var hit Hit
	switch {
	case a.Kind == Compound || b.Kind == Compound:
		return sweepPieces(a, move, b, margin)
	case a.Kind > Round || b.Kind > Round:
		hit = sweepHulls(a, move, b, margin)
	case a.Kind == Round && b.Kind == Round:
		hit = throughCircle(apart, move, a.Half.X+b.Half.X+margin)
	case a.Kind == Round:
		hit = throughRoundedBox(apart, move, b, a.Half.X+margin)
	case b.Kind == Round:
		hit = throughRoundedBox(apart.Mul(-1), move.Mul(-1), a, b.Half.X+margin)
		hit.Normal = hit.Normal.Mul(-1)
	case a.upright() && b.upright():
		hit = always()
		hit.narrow(apart, move, geom.Vec{Y: 1}, a.Half.Y+b.Half.Y+margin)
		hit.narrow(apart, move, geom.Vec{X: 1}, a.Half.X+b.Half.X+margin)
	default:
		hit = always()
		axes, count := partingAxes(a, b)
		for _, axis := range axes[:count] {
			hit.narrow(apart, move, axis, a.reach(axis)+b.reach(axis)+margin)
		}
	}
	if !(hit.Enter < hit.Leave && hit.Enter <= 1 && hit.Leave > 0) {
		return Hit{}, false
	}
	if hit.Enter < 0 {
		_, hit.Normal = Overlap(a, b)
	}
	return hit, true
}

func always() Hit { return Hit{Enter: math.Inf(-1), Leave: math.Inf(1)} }
func never() Hit  { return Hit{Enter: math.Inf(1), Leave: math.Inf(-1)} }

// narrow keeps the part of h in which a moving point is within reach of the origin along an axis.
func (h *Hit) narrow(from, move, axis geom.Vec, reach float64) {
	at, speed := from.Dot(axis), move.Dot(axis)
	if speed == 0 {
		if !(math.Abs(at) < reach) {
			*h = never()
		}
		return
	}
	way := sign(speed)
	if enter := (-float64(way*reach) - at) / speed; enter > h.Enter {
		h.Enter, h.Normal = enter, axis.Mul(-way)
	}
	h.Leave = min(h.Leave, (float64(way*reach)-at)/speed)
}

// widen joins two parts of one convex shape.
func (h *Hit) widen(part Hit) {
	if part.Enter >= part.Leave {
		return
	}
	if part.Enter < h.Enter {
		h.Enter, h.Normal = part.Enter, part.Normal
	}
	h.Leave = max(h.Leave, part.Leave)
}

// throughCircle follows a point past a circle about the origin.
func throughCircle(from, move geom.Vec, radius float64) Hit {
	a, b, c := move.Dot(move), from.Dot(move), from.Dot(from)-float64(radius*radius)
	if a == 0 && c < 0 {
		return always()
	}
	square := float64(b*b) - float64(a*c)
	if square <= 0 || radius <= 0 {
		return never()
	}
	root := math.Sqrt(square)
	enter := (-b - root) / a
	return Hit{enter, (-b + root) / a, from.Add(move.Mul(enter)).Mul(1 / radius)}
}

// throughRoundedBox follows a point past a box about the origin that is grown by a radius: two
// crossed boxes and four circles.
func throughRoundedBox(from, move geom.Vec, box *Shape, radius float64) Hit {
	across, down := box.axes()
	tall, wide, hit := always(), always(), never()
	tall.narrow(from, move, down, box.Half.Y+radius)
	tall.narrow(from, move, across, box.Half.X)
	wide.narrow(from, move, down, box.Half.Y)
	wide.narrow(from, move, across, box.Half.X+radius)
	hit.widen(tall)
	hit.widen(wide)
	for _, x := range [...]float64{-box.Half.X, box.Half.X} {
		for _, y := range [...]float64{-box.Half.Y, box.Half.Y} {
			hit.widen(throughCircle(from.Sub(across.Mul(x)).Sub(down.Mul(y)), move, radius))
		}
	}
	return hit
}

// piecePairs calls found for the convex pieces of a and b that may come within a margin of each
// other while a makes a move.
func piecePairs(a *Shape, move geom.Vec, b *Shape, margin float64, found func(a, b Shape)) {
	a.Pieces(b.Swept(move.Mul(-1)).Grow(margin), func(ours Shape) {
		b.Pieces(ours.Swept(move).Grow(margin), func(theirs Shape) { found(ours, theirs) })
	})
}

// overlapPieces gives the deepest pair of pieces. It measures no gap of more than a pixel.
func overlapPieces(a, b *Shape) (depth float64, normal geom.Vec) {
	depth, normal = -1, geom.Vec{Y: -1}
	piecePairs(a, geom.Vec{}, b, 1, func(a, b Shape) {
		if d, n := Overlap(&a, &b); d > depth {
			depth, normal = d, n
		}
	})
	return depth, normal
}

// sweepPieces gives the time from the first meeting of two pieces to the last parting.
func sweepPieces(a *Shape, move geom.Vec, b *Shape, margin float64) (Hit, bool) {
	all := never()
	piecePairs(a, move, b, max(margin, 0), func(a, b Shape) {
		if hit, ok := Sweep(&a, move, &b, margin); ok {
			all.widen(hit)
		}
	})
	if all.Enter > 1 {
		return Hit{}, false
	}
	return all, true
}

// Cast follows a ray, and returns the part of it that lies before a shape, and the shape's normal
// there. A ray that starts inside hits at once. One that runs along an edge hits it, so that none
// slips through a seam.
func Cast(from, ray geom.Vec, s *Shape) (part float64, normal geom.Vec, ok bool) {
	const graze = Slack / 100
	hit, ok := Sweep(&Shape{Center: from}, ray, s, graze)
	if !ok || hit.Enter <= 0 {
		leaving := float64(hit.Leave*ray.Len()) < Slack
		return 0, hit.Normal, ok && !leaving
	}
	if closing := -ray.Dot(hit.Normal); closing > 0 {
		hit.Enter = min(1, hit.Leave, hit.Enter+graze/closing)
	}
	return hit.Enter, hit.Normal, true
}
