package physics

import (
	"math"

	"diorama/runtime/collide"
	"diorama/runtime/geom"
)

// manifold is where two convex hulls, a and b, touch or are about to.
type manifold struct {
	normal geom.Vec    // from a to b
	gap    float64     // between them along the normal; below 0 they overlap
	count  int         // of points
	points [2]geom.Vec // from a's origin, halfway between the outlines
	gaps   [2]float64
	apart  geom.Vec // from a's origin to b's, when they meet
}

// approach finds where b meets a: at once if it is within a margin, else as it first comes to it on
// a straight move. The gaps are those before the move. So what only flies past has no manifold.
func (m *manifold) approach(a, b *collide.Hull, apart, move geom.Vec, margin float64) bool {
	const arrived = 0.05 // pixels
	if m.find(a, b, apart, margin); m.gap <= margin {
		return m.count > 0
	}
	for part, tries := 0.0, 0; tries < 16; tries++ {
		closing := -move.Dot(m.normal)
		if !(m.gap < closing*(1-part)) {
			return false
		}
		part += m.gap / closing
		if m.find(a, b, apart.Add(move.Mul(part)), arrived); m.gap <= arrived {
			return m.backTo(apart)
		}
	}
	return false
}

// backTo measures the gaps from where b began its move, and reports whether there are any.
func (m *manifold) backTo(apart geom.Vec) bool {
	came := apart.Sub(m.apart).Dot(m.normal)
	m.gaps[0], m.gaps[1] = m.gaps[0]+came, m.gaps[1]+came
	return m.count > 0 && came >= 0
}

// find sets the normal and the gap, and the points too unless the gap is above a margin.
func (m *manifold) find(a, b *collide.Hull, apart geom.Vec, margin float64) {
	m.count, m.apart = 0, apart
	switch {
	case b.Count == 1:
		m.toCircle(a, apart.Add(b.Corners[0]), b.Radius)
	case a.Count == 1:
		m.toCircle(b, a.Corners[0].Sub(apart), a.Radius)
		m.swap(apart)
	default:
		m.betweenPolygons(a, b, apart, margin)
	}
}

// swap turns a manifold from b to a into the one from a to b.
func (m *manifold) swap(apart geom.Vec) {
	m.normal, m.points[0], m.points[1] = negated(m.normal), m.points[0].Add(apart), m.points[1].Add(apart)
}

func following(h *collide.Hull, n int) int {
	if n+1 == h.Count {
		return 0
	}
	return n + 1
}

// sideFacing returns the side that a point is furthest beyond, and how far.
func sideFacing(h *collide.Hull, p geom.Vec) (side int, beyond float64) {
	beyond = math.Inf(-1)
	for n := range h.Corners[:h.Count] {
		if d := p.Sub(h.Corners[n]).Dot(h.Normals[n]); d > beyond {
			side, beyond = n, d
		}
	}
	return side, beyond
}

func (m *manifold) toCircle(h *collide.Hull, centre geom.Vec, radius float64) {
	if h.Count == 1 {
		m.betweenCorners(h.Corners[0], centre, h.Radius, radius)
		return
	}
	side, beyond := sideFacing(h, centre)
	from, to := h.Corners[side], h.Corners[following(h, side)]
	switch along, outside := to.Sub(from), beyond > 0 || h.Count == 2; {
	case outside && centre.Sub(from).Dot(along) < 0:
		m.betweenCorners(from, centre, h.Radius, radius)
	case outside && centre.Sub(to).Dot(along) > 0:
		m.betweenCorners(to, centre, h.Radius, radius)
	default:
		m.onePoint(h.Normals[side], centre, beyond-h.Radius-radius, radius)
	}
}

func (m *manifold) betweenCorners(ours, theirs geom.Vec, ourRadius, theirRadius float64) {
	way, normal := theirs.Sub(ours), geom.Vec{Y: -1}
	distance := way.Len()
	if distance > 1e-9 {
		normal = way.Mul(1 / distance)
	}
	m.onePoint(normal, theirs, distance-ourRadius-theirRadius, theirRadius)
}

func (m *manifold) onePoint(normal, corner geom.Vec, gap, radius float64) {
	m.normal, m.gap, m.count = normal, gap, 1
	m.points[0], m.gaps[0] = corner.Sub(normal.Mul(radius+float64(gap/2))), gap
}

// gapBeyond returns how far all of b's corners are beyond a side of a.
func gapBeyond(a *collide.Hull, side int, b *collide.Hull, apart geom.Vec) float64 {
	normal := a.Normals[side]
	least := b.Corners[0].Dot(normal)
	for _, corner := range b.Corners[1:b.Count] {
		least = min(least, corner.Dot(normal))
	}
	return least + apart.Sub(a.Corners[side]).Dot(normal)
}

// partingSide returns the side of a that b's corners are furthest beyond, and how far.
func partingSide(a, b *collide.Hull, apart geom.Vec) (side int, gap float64) {
	gap = math.Inf(-1)
	for n := range a.Count {
		if d := gapBeyond(a, n, b, apart); d > gap {
			side, gap = n, d
		}
	}
	return side, gap
}

func (m *manifold) betweenPolygons(a, b *collide.Hull, apart geom.Vec, margin float64) {
	const clearly = 0.01 // pixels; so that rounding does not choose between two sides that lie flat
	radius := a.Radius + b.Radius
	side, gap := partingSide(a, b, apart)
	if gap-radius > margin {
		m.normal, m.gap = a.Normals[side], gap-radius
		return
	}
	if theirs, theirGap := partingSide(b, a, negated(apart)); theirGap > gap+clearly {
		m.onSide(b, theirs, a, negated(apart), theirGap, true)
		m.swap(apart)
	} else {
		m.onSide(a, side, b, apart, gap, true)
	}
}

// onSide lays the side of b that faces a side of a against it, and cuts off what juts out at the
// ends. Gap is that of the corners. If asked, it lets rounded ends meet each other.
func (m *manifold) onSide(a *collide.Hull, side int, b *collide.Hull, apart geom.Vec, gap float64, ends bool) {
	normal, radius := a.Normals[side], a.Radius+b.Radius
	facing := 0
	for n, least := 0, math.Inf(1); n < b.Count; n++ {
		if d := b.Normals[n].Dot(normal); d < least {
			facing, least = n, d
		}
	}
	ours := [2]geom.Vec{a.Corners[side], a.Corners[following(a, side)]}
	theirs := [2]geom.Vec{b.Corners[following(b, facing)].Add(apart), b.Corners[facing].Add(apart)}
	if ends && radius > 0 && gap > -1e-6 && m.betweenEnds(ours, theirs, a.Radius, b.Radius) {
		return
	}
	along := across(normal)
	length := ours[1].Sub(ours[0]).Dot(along)
	low, high := theirs[0].Sub(ours[0]).Dot(along), theirs[1].Sub(ours[0]).Dot(along)
	if m.normal, m.gap, m.count = normal, gap-radius, 0; high < 0 || low > length {
		return
	}
	first, last := theirs[0], theirs[1]
	if span := high - low; span > 1e-9 {
		slope := last.Sub(first).Mul(1 / span)
		first, last = first.Add(slope.Mul(max(0, -low))), last.Sub(slope.Mul(max(0, high-length)))
	}
	for n, p := range [...]geom.Vec{first, last} {
		m.gaps[n] = p.Sub(ours[0]).Dot(normal) - radius
		m.points[n] = p.Sub(normal.Mul(b.Radius + float64(m.gaps[n]/2)))
	}
	m.count = min(2, b.Count)
}

// betweenEnds makes the manifold of two sides that are nearest at an end of each, if they are.
func (m *manifold) betweenEnds(ours, theirs [2]geom.Vec, ourRadius, theirRadius float64) bool {
	const beyond = 0.01 // pixels
	for i, p := range ours {
		outward := p.Sub(ours[1-i]).Unit()
		for j, q := range theirs {
			if way := q.Sub(p); way.Dot(outward) > beyond && way.Dot(theirs[1-j].Sub(q)) >= 0 {
				m.betweenCorners(p, q, ourRadius, theirRadius)
				return true
			}
		}
	}
	return false
}
