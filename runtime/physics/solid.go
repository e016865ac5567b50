package physics

import (
	"math"
	"slices"

	"diorama/runtime/collide"
	"diorama/runtime/geom"
)

// solid is a piece of the Scenery, as it lay when the tick began.
type solid struct {
	*collide.Obstacle
	hull collide.Hull
	at   geom.Vec // the hull's origin
	box  geom.Rect
}

// gatherSolids lists the solids that could meet a body within an area.
func (w *World) gatherSolids(body int, area geom.Rect) {
	w.solids = w.solids[:0]
	found := w.scenery.Solids(body, area)
	for n := range found {
		o := &found[n]
		if o.IsStill() && !o.Shape.Meets(&area) || w.areJoined(w.Bodies[body].ID, o.Owner) || !(o.Shape.Half.Len()+o.Moved.Len() < maxAway) {
			continue
		}
		w.solids = append(w.solids, solid{Obstacle: o, at: o.Shape.Center})
		s := &w.solids[len(w.solids)-1]
		if s.hull = *o.Shape.Hull(&s.hull); !o.IsStill() {
			turnHull(&s.hull, &s.hull, geom.Heading(-o.Turned))
			s.at = s.at.Sub(o.At(s.at))
		}
		s.box = shifted(boxAround(&s.hull), s.at)
	}
}

// meetSolids makes a body's contacts with the Scenery. Old are its contacts of the last tick.
func (w *World) meetSolids(body int, old []Contact) {
	b := &w.Bodies[body]
	w.gatherSolids(body, b.reach(margin+seamProbe))
	var m manifold
	for n := range w.solids {
		s := &w.solids[n]
		apart, move := b.centre.Sub(s.at), b.travel.Sub(s.At(b.centre))
		near := margin + b.sway + float64(lesser(math.Abs(s.Turned)*radians, 1)*b.Shape.reach)
		for i := range b.hulls {
			h := &b.hulls[i]
			if len(b.boxes) > 0 && !meet(swept(shifted(b.boxes[i], b.centre), move).Grow(near), s.box) {
				continue
			}
			kept := Contact{Other: s.Owner, Piece: uint16(i), Key: s.Key}
			if !m.approach(&s.hull, h, apart, move, near) || w.isOnSeam(&m, s) && !w.leaveSeam(&m, s, h, apart) ||
				s.OneWay && !restsOnLedge(&m, s.Owner, old) {
				continue
			}
			slot := int32(0)
			if !s.IsStill() {
				slot, b.stirs = w.solver.addMover(s.Moved, s.Turned), true
			}
			w.addContact(&m, body, slot, s.Pivot.Sub(s.Moved).Sub(s.at), kept)
		}
	}
}

// restsOnLedge reports whether a one-way solid holds a body up: it comes from above, or lay on it already.
func restsOnLedge(m *manifold, owner uint32, old []Contact) bool {
	const fresh, lasting = 1, 4 // how many pixels deep it may be
	depth := -m.gaps[m.nearest()]
	return (collide.Stop{Normal: m.normal}).IsFloor() &&
		(depth < fresh || depth < lasting && slices.ContainsFunc(old, func(c Contact) bool { return c.Other == owner && c.Touching }))
}

func (m *manifold) nearest() int {
	if m.count == 2 && m.gaps[1] < m.gaps[0] {
		return 1
	}
	return 0
}

// Where solids adjoin, each has sides and corners that the whole has not. A body that slides over
// such a seam would catch on them, so a contact there is moved to a side that lies open.
const (
	seamWidth = 0.25 // solids that are nearer than this, in pixels, adjoin
	seamProbe = 0.5  // how far beyond a side to look for what covers it
)

// isOnSeam reports whether a manifold is with a side or corner of a solid that others hide.
func (w *World) isOnSeam(m *manifold, s *solid) bool {
	if len(w.solids) == 1 || s.hull.Radius > 0 || s.hull.Count == 1 {
		return false
	}
	side, best := 0, math.Inf(-1)
	for n, normal := range s.hull.Normals[:s.hull.Count] {
		if d := normal.Dot(m.normal); d > best {
			side, best = n, d
		}
	}
	if best > 0.7 && w.isCovered(s, side, m) {
		return true
	}
	if best > 1-1e-9 {
		return false
	}
	// It is with a corner, which is hidden if what adjoins there reaches further toward the body.
	corner := s.hull.Corners[0]
	for _, p := range s.hull.Corners[1:s.hull.Count] {
		if p.Dot(m.normal) > corner.Dot(m.normal) {
			corner = p
		}
	}
	corner = corner.Add(s.at)
	return w.anySolidAt(corner, s, func(o *solid) bool {
		_, high := o.hull.Span(m.normal)
		return high+o.hull.Radius > corner.Sub(o.at).Dot(m.normal)+collide.Slack
	})
}

// isCovered reports whether other solids lie against a side all around the points of a manifold.
func (w *World) isCovered(s *solid, side int, m *manifold) bool {
	from, normal := s.hull.Corners[side], s.hull.Normals[side]
	along := across(normal)
	length, start := s.hull.Corners[following(&s.hull, side)].Sub(from).Dot(along), s.at.Add(from).Add(normal.Mul(seamProbe))
	for _, p := range m.points[:m.count] {
		for _, aside := range [...]float64{-1, 1} {
			probe := start.Add(along.Mul(max(0, min(length, p.Sub(from).Dot(along)+aside))))
			if !w.anySolidAt(probe, s, func(o *solid) bool { return s.OneWay || !o.OneWay }) {
				return false
			}
		}
	}
	return true
}

// anySolidAt reports whether a solid other than s holds a point and passes a test.
func (w *World) anySolidAt(p geom.Vec, s *solid, test func(*solid) bool) bool {
	var m manifold
	spot := geom.Rect{Min: p, Max: p}.Grow(seamWidth)
	for n := range w.solids {
		if o := &w.solids[n]; o != s && meet(spot, o.box) {
			if m.toCircle(&o.hull, p.Sub(o.at), 0); m.gap < seamWidth && test(o) {
				return true
			}
		}
	}
	return false
}

// leaveSeam makes a manifold anew with the open side of the solid that the body is least deep in,
// and reports whether there is such a side.
func (w *World) leaveSeam(m *manifold, s *solid, h *collide.Hull, apart geom.Vec) bool {
	const deeper = 1 // pixels; a side that it is this much deeper in is not the one that it came by
	at, least, found := m.apart, min(0, m.gap)-deeper, false
	for side := range s.hull.Count {
		gap := gapBeyond(&s.hull, side, h, at)
		if gap-h.Radius <= least {
			continue
		}
		open := manifold{apart: at}
		if open.onSide(&s.hull, side, h, at, gap, false); open.count > 0 && !w.isCovered(s, side, &open) {
			*m, least, found = open, open.gap, true
		}
	}
	if found {
		m.backTo(apart)
	}
	return found
}
