package space

import (
	"cmp"
	"fmt"
	"slices"

	"diorama/runtime/collide"
	"diorama/runtime/geom"
	"diorama/runtime/ref"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// maxTouches is the most pairs of Things that can touch at once.
const maxTouches = 250_000

// Flush is the widest gap at which a shape touches a solid, which it cannot enter.
const Flush = 0.01

var (
	enterTopic, exitTopic = world.TopicOf("collider.enter"), world.TopicOf("collider.exit")
	sidePayloads          = [...]value.Value{sidePayload(collide.Top), sidePayload(collide.Bottom), sidePayload(collide.Left), sidePayload(collide.Right)}
)

func sidePayload(side collide.Side) value.Value {
	return value.Record(value.M("side", value.Str(side.String())))
}

// SidePayload returns the payload of an event that tells only of a side.
func SidePayload(side collide.Side) value.Value { return sidePayloads[side] }

// touchMargin is the gap at which shapes touch.
func touchMargin(solid bool) float64 {
	if solid {
		return Flush
	}
	return -collide.Slack
}

// search is a World's room for the search for contacts. Nothing in it outlasts a tick but its capacity and its rests.
type search struct {
	contacts *Contacts
	sweeps   []sweep // in document order
	boxes    []geom.Rect
	index    collide.Index
	tileMaps []tileMap
	rests    []rests            // for each of those
	cells    []collide.Obstacle // those near one collider
	walkers  []int              // the sweeps of Things that solids stop
	crushes  []crush
	impacts  []impact  // the touches that are new
	next     []Contact // the contacts after this search

	bodies          *bodies
	skipped         bool      // some colliders are bodies', and have no sweep
	nextHeld, ended []Contact // of the touches of bodies
}

// sweep is one collider's move through a tick.
type sweep struct {
	shape     collide.Shape // at its start
	move      geom.Vec
	thing     *world.Thing
	collider  *Collider
	filter    *ref.Selector
	solid     bool
	skipsKind bool // it does not fit its own filter, so Things with the same filter never meet it
}

// impact is the start of a touch. Side is the first party's.
type impact struct {
	time    float64
	ranks   [2]int // of the parties, in document order
	parties [2]*world.Thing
	side    collide.Side
}

// FindContacts sweeps every collider along its move, and tells of the touches that ended, of those
// that began, and of what is crushed.
func FindContacts(c *world.Call) {
	w := c.World
	s, revision := world.Local[search](w), w.Revision()
	s.gather(w)
	s.index.Build(s.boxes)
	s.index.Pairs(s.meet)
	for m := range s.tileMaps {
		s.meetTileMap(m)
	}
	s.meetBodies()
	s.holdTouches(w)
	if s.isFull() {
		c.Report(fmt.Errorf("more than %d pairs of colliders touch at once, and the rest are ignored; set \"with\" on those that need not meet", maxTouches))
	}
	slices.SortFunc(s.next, compareContacts)
	before := s.contacts.list
	s.contacts.list, s.next = s.next, before
	s.findCrushes(w)
	s.contacts.search++
	s.tellExits(w, before)
	s.tellBodyExits(w)
	s.tellImpacts()
	s.tellCrushes()
	s.tellHits(w)
	s.markAll(w, revision)
}

func (s *search) isFull() bool { return len(s.next) >= 2*maxTouches }

// markAll starts every collider's next sweep, with those that came since the World had a revision.
func (s *search) markAll(w *world.World, revision uint32) {
	s.contacts.markMaps(s.tileMaps)
	if w.Revision() != revision || s.skipped && s.bodies.revision != revision {
		for k, i := range world.Each[Collider](w) {
			k.mark(i.Thing(), s.contacts.search)
		}
		return
	}
	for i := range s.sweeps {
		s.sweeps[i].collider.mark(s.sweeps[i].thing, s.contacts.search)
	}
	if s.skipped {
		s.bodies.mark(s.contacts.search)
	}
}

func (s *search) gather(w *world.World) {
	s.contacts, s.tileMaps = ContactsOf(w), appendTileMaps(s.tileMaps[:0], w)
	s.sweeps, s.boxes, s.impacts, s.next, s.walkers = s.sweeps[:0], s.boxes[:0], s.impacts[:0], s.next[:0], s.walkers[:0]
	s.bodies, s.skipped = world.Local[bodies](w), false
	for k, i := range world.Each[Collider](w) {
		if s.isStepped(k) {
			s.skipped = true
		} else {
			s.add(k, i.Thing())
		}
	}
}

func (s *search) add(k *Collider, t *world.Thing) {
	s.sweeps = append(s.sweeps, sweep{})
	a := &s.sweeps[len(s.sweeps)-1] // filled in place, since copying a shape costs as much as finding it
	a.thing, a.collider, a.move, a.filter = t, k, k.travelled(t, s.contacts.search), k.filter(t.World())
	a.solid, a.skipsKind = k.Blocks(), a.filter != nil && !t.Matches(a.filter)
	k.place(&a.shape, t, false)
	a.shape.Center = a.shape.Center.Sub(a.move)
	s.boxes = append(s.boxes, a.shape.Swept(a.move).Grow(Flush))
	if k.walked {
		k.walked, s.walkers = false, append(s.walkers, len(s.sweeps)-1)
	}
}

// meet looks into two colliders that came near each other, and reports whether there is room for more.
func (s *search) meet(i, j int) bool {
	a, b := &s.sweeps[i], &s.sweeps[j]
	if a.skipsKind && a.filter == b.filter {
		return true
	}
	if a.filter != nil && !a.thing.Means(a.filter, b.thing) || b.filter != nil && !b.thing.Means(b.filter, a.thing) {
		return true
	}
	hit, ok := sweepForTouch(&a.shape, a.move.Sub(b.move), &b.shape, a.solid || b.solid)
	if !ok {
		return true
	}
	if old := s.contacts.between(a.thing.ID(), b.thing.ID()); len(old) == 0 {
		s.begin(impact{hit.Enter, [2]int{i, j}, [2]*world.Thing{a.thing, b.thing}, collide.Struck(hit.Normal)})
	} else if hit.Leave > 1 {
		s.keep(old[0])
	}
	return !s.isFull()
}

// sweepForTouch is collide.Sweep, except that what slides flush onto a solid touches it with the flush side.
func sweepForTouch(a *collide.Shape, move geom.Vec, b *collide.Shape, solid bool) (collide.Hit, bool) {
	margin := touchMargin(solid)
	hit, ok := collide.Sweep(a, move, b, margin)
	if ok && solid && hit.Leave > 1 {
		end := a.Moved(move)
		if depth, normal := collide.Overlap(&end, b); depth < margin {
			hit.Normal = normal
		}
	}
	return hit, ok
}

// begin makes the contacts of a touch that is new.
func (s *search) begin(touch impact) {
	touch.time = max(touch.time, 0)
	s.impacts = append(s.impacts, touch)
	s.keep(Contact{contactKey(touch.parties[0].ID(), touch.parties[1].ID()), s.contacts.search + 1, touch.side})
}

// keep takes a contact, and the other party's, into the next tick.
func (s *search) keep(c Contact) {
	s.next = append(s.next, c, c.mirrored())
}

func (s *search) tellExits(w *world.World, before []Contact) {
	now := s.contacts.list
	for _, old := range before {
		for len(now) > 0 && compareContacts(now[0], old) < 0 {
			now = now[1:]
		}
		if len(now) > 0 && now[0] == old {
			continue
		}
		if t := w.Thing(old.own()); t.Alive() && t.Heard(exitTopic) {
			t.Emit(exitTopic, sidePayloads[old.Side], w.Thing(old.Other()))
		}
	}
}

// missed marks the contacts of a touch that was never told.
const missed = -1

// tellImpacts emits enter by time of impact. A Thing that an earlier one destroyed meets nothing more.
func (s *search) tellImpacts() {
	slices.SortFunc(s.impacts, func(a, b impact) int {
		if a.time != b.time {
			return cmp.Compare(a.time, b.time)
		}
		return cmp.Or(slices.Compare(a.ranks[:], b.ranks[:]), int(a.side)-int(b.side))
	})
	for _, touch := range s.impacts {
		a, b := touch.parties[0], touch.parties[1]
		if !canMeet(a) || !canMeet(b) {
			s.miss(a, b, touch.side)
			s.miss(b, a, touch.side.Opposite())
			continue
		}
		a.Emit(enterTopic, sidePayloads[touch.side], b)
		if b.Alive() {
			b.Emit(enterTopic, sidePayloads[touch.side.Opposite()], a)
		}
	}
	s.contacts.list = slices.DeleteFunc(s.contacts.list, func(c Contact) bool { return c.since == missed })
}

func (s *search) miss(own, other *world.Thing, side collide.Side) {
	all, key := s.contacts, contactKey(own.ID(), other.ID())
	for _, contacts := range [...][]Contact{within(all.list, key, key), within(all.held, key, key)} {
		for n := range contacts {
			if contacts[n].Side == side {
				contacts[n].since, all.sorted = missed, false
			}
		}
	}
}

func canMeet(t *world.Thing) bool { return t.Alive() && (Of(t) != nil || IsTileMap(t)) }
