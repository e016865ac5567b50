package physics

import (
	"math"
	"slices"

	"diorama/runtime/collide"
	"diorama/runtime/geom"
)

// The distances of contact, in pixels.
const (
	margin   = 0.6  // what is nearer than this has a contact, moving or not
	slop     = 0.01 // contacts rest this deep, so that what rests on something overlaps it
	touchGap = 0.1  // a touch begins within this, and lasts as long as its contact
)

// contact is a manifold as the solver takes it. Its normal pushes the own body away from the other.
type contact struct {
	other, own int32 // slots
	bodies     [2]int32
	kept       int32 // its place in the new Memory
	lane       int32 // its place among all the lanes of the batches
	count      int32
	touched    bool // in the last tick

	nx, ny           float32
	friction, bounce float32
	rubOther, rubOwn float32 // the arms of friction
	points           [2]point
}

type point struct {
	armOther, armOwn float32 // the torque of a push of 1 along the normal
	gap              float32
	closing          float32 // the speed at which the gap shrinks as the tick begins
}

const noBody = -1

// findContacts makes the contacts of the awake bodies, and begins the new Memory of contacts: those
// of sleeping bodies as they were, and the rest with the impulses that they ended the last tick with.
func (w *World) findContacts() {
	old, next := w.memory.Contacts, 0
	w.contacts, w.remembered = w.contacts[:0], w.remembered[:0]
	for n := range w.Bodies {
		b := &w.Bodies[n]
		for len(old) > 0 && old[0].ID < b.ID {
			old = old[1:]
		}
		count := 0
		for count < len(old) && old[count].ID == b.ID {
			count++
		}
		own := old[:count]
		if old = old[count:]; b.slot == 0 {
			w.remembered = append(w.remembered, own...)
			continue
		}
		if next++; b.collides() {
			w.contactsOf(n, w.pairs.of(next-1), own)
		}
	}
	w.memory.Contacts, w.remembered = w.remembered, w.memory.Contacts
}

// contactsOf makes one body's contacts with later bodies and with solids, in the order of a Memory.
func (w *World) contactsOf(n int, others []int32, old []Contact) {
	first, firstKept := len(w.contacts), len(w.remembered)
	for _, other := range others {
		if o := int(w.awake[other]); w.mayMeet(n, o) {
			w.meetBody(n, o)
		}
	}
	among := len(w.contacts)
	w.meetSolids(n, old)
	made, kept := w.contacts[first:], w.remembered[firstKept:]
	if len(w.contacts) > among {
		slices.SortFunc(made, func(a, b contact) int { return w.remembered[a.kept].compare(&w.remembered[b.kept]) })
		slices.SortFunc(kept, func(a, b Contact) int { return a.compare(&b) })
	}
	for i := range made {
		c, now := &made[i], &kept[i]
		c.kept = int32(firstKept + i)
		for len(old) > 0 && old[0].compare(now) < 0 {
			old = old[1:]
		}
		if len(old) > 0 && old[0].compare(now) == 0 {
			c.touched = old[0].Touching
			now.inherit(&old[0], c.count)
		}
	}
}

// inherit gives each impulse of the last tick to the point that is now nearest to where it was.
func (c *Contact) inherit(old *Contact, count int32) {
	c.Rub = old.Rub
	middle := float32((c.Along[0] + c.Along[1]) / 2)
	for n, impulse := range old.Impulses {
		to := 0
		if count == 2 && old.Along[n] > middle == (c.Along[1] > c.Along[0]) {
			to = 1
		}
		c.Impulses[to] += impulse
	}
}

func (w *World) mayMeet(i, j int) bool {
	a, b := &w.Bodies[i], &w.Bodies[j]
	return b.collides() && !(a.Guest && b.Guest) && !w.areJoined(a.ID, b.ID) && (!a.Picky && !b.Picky || w.scenery.Meet(i, j))
}

// eachManifold calls found for every piece of a body that meets a piece of another in this tick.
func eachManifold(own, other *Body, found func(m *manifold, ownPiece, otherPiece int)) {
	var m manifold
	apart, move, near := own.centre.Sub(other.centre), own.travel.Sub(other.travel), margin+own.sway+other.sway
	for i := range own.hulls {
		area := own.box
		if len(own.boxes) > 0 {
			area = shifted(own.boxes[i], own.centre)
		}
		if area = swept(area, move).Grow(near); !meet(area, other.box) {
			continue
		}
		area = shifted(area, negated(other.centre))
		for j := range other.hulls {
			if (len(other.boxes) == 0 || meet(area, other.boxes[j])) && m.approach(&other.hulls[j], &own.hulls[i], apart, move, near) {
				found(&m, i, j)
			}
		}
	}
}

func (w *World) meetBody(i, j int) {
	own, other := &w.Bodies[i], &w.Bodies[j]
	add := func(m *manifold, ownPiece, otherPiece int) {
		c := w.addContact(m, i, other.slot, geom.Vec{}, Contact{Other: other.ID, Piece: uint16(ownPiece), Key: uint64(otherPiece), Guest: other.Guest})
		c.bodies[1], c.bounce = int32(j), float32(greater(own.Bounce, other.Bounce))
		switch {
		case other.Guest && (collide.Stop{Normal: m.normal}).IsFloor(): // a guest grips only what lies on it
		case own.Guest && (collide.Stop{Normal: m.normal}).IsCeiling():
			c.friction = float32(other.Friction)
		case own.Friction != other.Friction:
			c.friction = float32(math.Sqrt(own.Friction * other.Friction))
		}
	}
	if len(own.hulls) > 1 || len(other.hulls) > 1 {
		eachManifold(own, other, add)
		return
	}
	var m manifold
	if m.approach(&other.hulls[0], &own.hulls[0], own.centre.Sub(other.centre), own.travel.Sub(other.travel), margin+own.sway+other.sway) {
		add(&m, 0, 0)
	}
}

// addContact makes a contact with the body's own friction and bounce. What it meets has a slot,
// and turns about a pivot, which is measured as the manifold's points are.
func (w *World) addContact(m *manifold, body int, slot int32, pivot geom.Vec, kept Contact) *contact {
	b := &w.Bodies[body]
	w.contacts = append(w.contacts, contact{other: slot, own: b.slot, bodies: [2]int32{int32(body), noBody}, kept: int32(len(w.remembered)),
		count: int32(m.count), nx: float32(m.normal.X), ny: float32(m.normal.Y), friction: float32(b.Friction), bounce: float32(b.Bounce)})
	c, nearest := &w.contacts[len(w.contacts)-1], 0
	for n := range m.count {
		p := &c.points[n]
		p.armOther, p.armOwn = float32(cross(m.points[n].Sub(pivot), m.normal)), float32(cross(m.points[n].Sub(m.apart), m.normal))
		p.gap, kept.Along[n] = float32(m.gaps[n]+slop), p.armOwn
		if m.gaps[n] < m.gaps[nearest] {
			nearest = n
		}
	}
	// Both points lie on one line along the surface, so one push along it does for the two.
	c.rubOther, c.rubOwn = float32(m.points[nearest].Sub(pivot).Dot(m.normal)), float32(m.points[nearest].Sub(m.apart).Dot(m.normal))
	kept.ID, kept.Guest, kept.Side = b.ID, kept.Guest || b.Guest, collide.Struck(m.normal)
	w.remembered = append(w.remembered, kept)
	return c
}

// keepImpulses writes what the solver found into the Memory.
func (w *World) keepImpulses() {
	for n := range w.contacts {
		c := &w.contacts[n]
		kept := &w.memory.Contacts[c.kept]
		b, l := w.solver.laneOf(c)
		kept.Impulses, kept.Rub = [2]float32{b.first.impulse[l], b.second.impulse[l]}, b.rub[l]
		pushed := b.peak[l] > 0
		kept.Touching = pushed || c.touched && b.gap(c, l) < margin || b.gap(c, l) < touchGap
		if pushed {
			w.Bodies[c.bodies[0]].held = true
			if c.bodies[1] != noBody {
				w.Bodies[c.bodies[1]].held = true
			}
		}
	}
	w.keepTies()
}
