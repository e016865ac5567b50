package physics

import (
	"math"
	"slices"

	"diorama/runtime/collide"
	"diorama/runtime/geom"
)

// Bodies that touch or are joined form an island, which falls asleep and wakes as one.
const (
	sleepSpeed = 1.5  // pixels a second: no point of a body that rests on something is faster
	driftSpeed = 0.01 // the same for a body that nothing holds
	sleepTicks = 30   // for which a whole island must rest
)

// sleepers finds the sleeping bodies near a place.
type sleepers struct {
	bodies []int32
	boxes  []geom.Rect
	index  collide.Index
	stale  bool
	woken  []uint32 // the islands that are about to wake
	roots  []int32  // room for finding islands, by slot
}

// stamp sums up all about a body whose change wakes it.
func (b *Body) stamp() digest {
	d := b.Shape.stamp.point(b.At).number(b.Angle).number(b.Gravity)
	return d ^ digest(0).number(b.Mass).number(b.Friction).flag(b.LockRotation).flag(b.Picky).flag(b.Guest)
}

// ground sums up the solids at a body.
func (w *World) ground(n int) (sum digest) {
	area := w.Bodies[n].box.Grow(margin)
	found := w.scenery.Solids(n, area)
	for i := range found {
		if o := &found[i]; o.Shape.Meets(&area) {
			var room collide.Hull
			sum += digest(o.Owner).point(o.Shape.Center).hull(o.Shape.Hull(&room)).flag(o.OneWay)
		}
	}
	return sum
}

// recall matches the Memory to the Bodies and the Joints, wakes each island in which something has
// changed, and lists the bodies that are awake. It reports whether anything came or went.
func (w *World) recall() (changed bool) {
	changed = w.matchRests()
	for n := range w.Bodies {
		b, r := &w.Bodies[n], &w.memory.rests[n]
		if b.Moved, b.slot = false, 0; r.Island == 0 {
			continue
		}
		if b.placed != (pose{b.Shape, b.At, b.Angle}) {
			b.place()
			w.sleepers.stale = true
		}
		if b.isUrged() || b.stamp() != r.Stamp || w.scenery.Changed(b.box.Grow(margin)) && w.ground(n) != r.Ground {
			w.sleepers.woken = append(w.sleepers.woken, r.Island)
		}
	}
	changed = w.recallTies() || changed
	w.wake()
	return changed
}

func (b *Body) isUrged() bool {
	return b.Velocity != geom.Vec{} || b.Spin != 0 && !b.LockRotation || b.Force != geom.Vec{} || b.Torque != 0
}

// matchRests gives the Memory a rest for each body, in their order. What a body that is gone slept with wakes.
func (w *World) matchRests() (changed bool) {
	old := w.memory.rests
	same := len(old) == len(w.Bodies)
	for n := 0; same && n < len(old); n++ {
		same = old[n].ID == w.Bodies[n].ID
	}
	if same {
		return false
	}
	w.rests = w.rests[:0]
	for n := range w.Bodies {
		id := w.Bodies[n].ID
		for ; len(old) > 0 && old[0].ID < id; old = old[1:] {
			w.sleepers.woken = append(w.sleepers.woken, old[0].Island)
		}
		if len(old) > 0 && old[0].ID == id {
			w.rests, old = append(w.rests, old[0]), old[1:]
		} else {
			w.rests = append(w.rests, rest{ID: id})
		}
	}
	for _, r := range old {
		w.sleepers.woken = append(w.sleepers.woken, r.Island)
	}
	w.memory.rests, w.rests, w.sleepers.stale = w.rests, w.memory.rests, true
	return true
}

// wakeID keeps a body from falling asleep, and marks its island if it sleeps.
func (w *World) wakeID(id uint32) {
	if r := w.memory.restOf(id); r != nil {
		if r.Still = 0; r.Island != 0 {
			w.sleepers.woken = append(w.sleepers.woken, r.Island)
		}
	}
}

// wake wakes the marked islands, and lists and readies all that is awake.
func (w *World) wake() {
	s := &w.sleepers
	slices.Sort(s.woken)
	s.woken, w.awake = slices.Compact(s.woken), w.awake[:0]
	for n := range w.memory.rests {
		r := &w.memory.rests[n]
		if r.Island != 0 {
			if len(s.woken) == 0 {
				continue
			}
			if _, found := slices.BinarySearch(s.woken, r.Island); !found {
				continue
			}
			*r, s.stale = rest{ID: r.ID}, true
		}
		w.Bodies[n].aim()
		w.awake = append(w.awake, int32(n))
	}
	s.woken = s.woken[:0]
}

// wakeTouched wakes the islands that an awake body is joined to, or meets in this tick.
func (w *World) wakeTouched() {
	s, rests := &w.sleepers, w.memory.rests
	if len(w.awake) == len(w.Bodies) {
		return
	}
	if s.stale {
		s.stale, s.bodies, s.boxes = false, s.bodies[:0], s.boxes[:0]
		for n := range rests {
			if b := &w.Bodies[n]; rests[n].Island != 0 {
				b.travel, b.sway = geom.Vec{}, 0
				s.bodies, s.boxes = append(s.bodies, int32(n)), append(s.boxes, b.box)
			}
		}
		s.index.Build(s.boxes)
	}
	for _, n := range w.awake {
		b := &w.Bodies[n]
		if !b.collides() {
			continue
		}
		s.index.Near(b.reach(margin), func(i int) {
			other := int(s.bodies[i])
			if island := rests[other].Island; (len(s.woken) == 0 || s.woken[len(s.woken)-1] != island) && w.mayMeet(int(n), other) {
				eachManifold(b, &w.Bodies[other], func(*manifold, int, int) { s.woken = append(s.woken, island) })
			}
		})
	}
	if len(s.woken) > 0 {
		w.wake()
	}
}

// isStill reports whether a body has all but stood still in this tick.
func (w *World) isStill(b *Body) bool {
	if b.Guest {
		return !b.stirs && b.Velocity.Len() < sleepSpeed
	}
	most := float64(sleepSpeed)
	if !b.held {
		most = driftSpeed
	}
	slow := func(m *motion, most float64) bool {
		return math.Abs(float64(m.x))+math.Abs(float64(m.y))+float64(math.Abs(float64(m.turn))*greater(b.Shape.reach, 1)) < most
	}
	return !b.stirs && slow(&w.solver.speeds[b.slot], most) && slow(&w.solver.moves[b.slot], most*Dt)
}

// fallAsleep puts the islands to sleep that have rested long enough. They stay as the tick found them.
func (w *World) fallAsleep() {
	rests, tired := w.memory.rests, false
	for _, n := range w.awake {
		if r := &rests[n]; !w.isStill(&w.Bodies[n]) {
			r.Still = 0
		} else if r.Still = min(r.Still+1, sleepTicks); r.Still == sleepTicks {
			tired = true
		}
	}
	if !tired {
		return
	}
	s := &w.sleepers
	w.findIslands()
	for _, n := range w.awake {
		if b := &w.Bodies[n]; rests[n].Still < sleepTicks {
			s.unite(b.slot, 0)
		}
	}
	for _, n := range w.awake {
		b := &w.Bodies[n]
		if root := s.root(b.slot); root != 0 {
			b.Velocity, b.Spin, b.Moved, s.stale = geom.Vec{}, 0, false, true
			rests[n] = rest{ID: b.ID, Island: w.Bodies[w.awake[root-1]].ID, Stamp: b.stamp(), Ground: w.ground(int(n))}
		}
	}
}

// findIslands gives the slots of each island one root, which is the lowest of them.
func (w *World) findIslands() {
	s := &w.sleepers
	s.roots = s.roots[:0]
	for slot := range int32(len(w.awake) + 1) {
		s.roots = append(s.roots, slot)
	}
	for n := range w.contacts {
		if c := &w.contacts[n]; c.bodies[1] != noBody {
			s.unite(c.own, c.other)
		}
	}
	for n := range w.links {
		if k := &w.links[n]; k.Own.Body != Fixed && k.Other.Body != Fixed {
			s.unite(k.own.slot, k.other.slot)
		}
	}
}

func (s *sleepers) root(slot int32) int32 {
	for s.roots[slot] != slot {
		s.roots[slot] = s.roots[s.roots[slot]]
		slot = s.roots[slot]
	}
	return slot
}

func (s *sleepers) unite(a, b int32) {
	a, b = s.root(a), s.root(b)
	s.roots[max(a, b)] = min(a, b)
}
