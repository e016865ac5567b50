package physics

import (
	"math"

	"diorama/runtime/collide"
	"diorama/runtime/geom"
)

// Shape is a body's outline, with how its mass is spread. It never changes.
type Shape struct {
	hulls  []collide.Hull // measured from the centre
	centre geom.Vec       // of mass, from the origin
	spread float64        // the moment of inertia for a mass of 1
	reach  float64        // from the centre to the furthest point
	inner  float64        // from the centre to the nearest side, if it is convex; else 0
	core   geom.Vec       // from the centre to the middle of the largest piece
	girth  float64        // from there to that piece's nearest side
	radius float64
	round  bool
	stamp  digest
}

// NewShape returns the Shape of a collider that lies as it would with its body at (0, 0), unturned.
// Mass is spread evenly. With no collider the Shape meets nothing, and turns as a small disc does.
func NewShape(collider *collide.Shape) *Shape {
	s := &Shape{spread: 100}
	if collider == nil || !(collider.Center.Len()+collider.Half.Len() < maxSize) {
		return s
	}
	collider.Pieces(collider.Bounds().Grow(1), func(piece collide.Shape) {
		var room collide.Hull
		h := *piece.Hull(&room)
		shiftHull(&h, piece.Center)
		s.hulls = append(s.hulls, h)
	})
	if len(s.hulls) > 0 {
		s.weigh()
	}
	return s
}

// Radius returns how far from its origin the Shape can reach, however it is turned.
func (s *Shape) Radius() float64 { return s.radius }

// weigh finds the centre of mass, measures the hulls from it, and finds what follows from that.
func (s *Shape) weigh() {
	var total, largest float64
	var moment geom.Vec
	for n := range s.hulls {
		area, middle, _ := massOf(&s.hulls[n])
		total, moment = total+area, moment.Add(middle.Mul(area))
		if area > largest {
			largest, s.core, s.girth = area, middle, depthOf(&s.hulls[n], middle)
		}
	}
	if s.centre = moment.Mul(1 / total); s.centre.Len() < 1e-9 {
		s.centre = geom.Vec{}
	}
	if s.core = s.core.Sub(s.centre); s.core.Len() < 1e-9 {
		s.core = geom.Vec{}
	}
	s.spread, s.stamp = 0, s.stamp.point(s.centre)
	for n := range s.hulls {
		h := &s.hulls[n]
		shiftHull(h, negated(s.centre))
		area, middle, spread := massOf(h)
		s.spread += float64(area / total * (spread + middle.Dot(middle)))
		s.stamp = s.stamp.hull(h)
		for _, corner := range h.Corners[:h.Count] {
			s.reach = max(s.reach, corner.Len()+h.Radius)
		}
	}
	s.radius = s.centre.Len() + s.reach
	if s.spread = max(s.spread, 0.1); len(s.hulls) == 1 {
		s.inner, s.round = min(s.girth, s.reach), s.hulls[0].Count == 1
	}
}

// massOf returns a hull's area, its middle, and the moment of inertia about that for a mass of 1.
// What has no width counts as a pixel wide.
func massOf(h *collide.Hull) (area float64, middle geom.Vec, spread float64) {
	first := h.Corners[0]
	for n := 2; n < h.Count; n++ {
		a, b := h.Corners[n-1].Sub(first), h.Corners[n].Sub(first)
		triangle := float64(cross(a, b) / 2)
		area, middle = area+triangle, middle.Add(a.Add(b).Mul(triangle/3))
		spread += float64(triangle / 6 * (a.Dot(a) + a.Dot(b) + b.Dot(b)))
	}
	if area > 1e-6 {
		middle = middle.Mul(1 / area)
		return area, first.Add(middle), spread/area - middle.Dot(middle)
	}
	// A capsule is a box and two half discs.
	last, r := h.Corners[h.Count/2], max(h.Radius, 0.5)
	length := last.Sub(first).Len()
	rr, ll := float64(r*r), float64(length*length)
	box, disc := float64(2*r*length), float64(math.Pi*rr)
	ends := float64(rr/2) + float64(ll/4) + float64(length*r*(4/(3*math.Pi)))
	return box + disc, first.Add(last).Mul(0.5), (float64(box*(float64(4*rr)+ll))/12 + float64(disc*ends)) / (box + disc)
}

// depthOf returns how far a point within a hull is from its outline.
func depthOf(h *collide.Hull, p geom.Vec) float64 {
	if h.Count <= 2 {
		return h.Radius
	}
	_, beyond := sideFacing(h, p)
	return max(0, h.Radius-beyond)
}

func shiftHull(h *collide.Hull, by geom.Vec) {
	for n := range h.Count {
		h.Corners[n] = h.Corners[n].Add(by)
	}
}

// turnHull gives a hull the corners and normals of another of its kind, turned about (0, 0).
func turnHull(h, from *collide.Hull, heading geom.Vec) {
	for n := range from.Corners[:from.Count] {
		h.Corners[n], h.Normals[n] = turned(from.Corners[n], heading), turned(from.Normals[n], heading)
	}
}

func boxAround(h *collide.Hull) geom.Rect {
	low, high := h.Corners[0], h.Corners[0]
	for _, p := range h.Corners[1:h.Count] {
		low.X, low.Y, high.X, high.Y = min(low.X, p.X), min(low.Y, p.Y), max(high.X, p.X), max(high.Y, p.Y)
	}
	return geom.Rect{Min: low, Max: high}.Grow(h.Radius)
}

func (d digest) hull(h *collide.Hull) digest {
	for _, corner := range h.Corners[:h.Count] {
		d = d.point(corner)
	}
	return d.number(h.Radius)
}
