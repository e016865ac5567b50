package space

import (
	"cmp"
	"slices"

	"diorama/runtime/collide"
	"diorama/runtime/physics"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// This file is the part of the search for contacts that is about bodies. What they touch of each
// other and of solids is known from the step; only the colliders that stop nothing are swept for.

var hitTopic = world.TopicOf("body.hit")

// isStepped reports whether this tick's step found the touches of a collider with solids and bodies.
func (s *search) isStepped(k *Collider) bool { return k.reach > 0 && s.bodies.stepped }

// meetBodies sweeps the bodies against the guests and the colliders that stop nothing.
func (s *search) meetBodies() {
	all, plain := s.bodies, len(s.sweeps)
	passes := func(a *sweep) bool { return !a.solid || all.find(a.thing) >= 0 }
	if !all.stepped || !slices.ContainsFunc(s.sweeps, func(a sweep) bool { return passes(&a) }) {
		return
	}
	for _, m := range all.members {
		k, t := m.collider, m.thing
		if m.body == nil || k == nil || !t.Alive() || !s.isStepped(k) {
			continue
		}
		own := -1
		area := k.around(t).Grow(k.travelled(t, s.contacts.search).Len())
		if plain <= few && !anyMeets(s.boxes[:plain], &area) {
			continue
		}
		s.index.Near(area, func(other int) {
			if passes(&s.sweeps[other]) && !s.isFull() && Of(t) == k {
				if own < 0 {
					own = len(s.sweeps)
					s.add(k, t)
				}
				s.meet(other, own)
			}
		})
	}
}

// mark starts the next sweep of each body's collider.
func (all *bodies) mark(search int) {
	for n := range all.members {
		if m := &all.members[n]; m.collider != nil {
			m.collider.mark(m.thing, search)
		}
	}
}

// holdTouches brings the touches of bodies up to date with the step.
func (s *search) holdTouches(w *world.World) {
	all := s.contacts
	if s.ended = s.ended[:0]; s.bodies.stepped && s.bodies.quiet || !s.bodies.stepped && len(all.held) == 0 {
		return
	}
	var found []physics.Contact
	if s.bodies.stepped {
		found = memoryOf(w).Contacts
	}
	old, now, changed := all.held, s.nextHeld[:0], false
	for len(found) > 0 {
		first := &found[0]
		key, touched, side := contactKey(value.ThingID(first.ID), value.ThingID(first.Other)), sides(0), first.Side
		for ; len(found) > 0 && found[0].ID == first.ID && found[0].Other == first.Other; found = found[1:] {
			if c := &found[0]; c.Touching && !c.Guest {
				touched, side = touched|only(c.Side), c.Side
			}
		}
		if touched == 0 {
			continue
		}
		for ; len(old) > 0 && old[0].key < key; old = old[1:] {
			s.ended = append(s.ended, old[0])
		}
		if !s.isTileMap(first.Other) { // two colliders have one touch, with the side that it began with
			if len(old) > 0 && old[0].key == key {
				now, old = append(now, old[0]), old[1:]
				continue
			}
			touched = only(side)
		}
		for side := range collide.Right + 1 {
			switch held := len(old) > 0 && old[0].key == key && old[0].Side == side; {
			case held && touched.has(side):
				now, old = append(now, old[0]), old[1:]
			case held:
				s.ended, old = append(s.ended, old[0]), old[1:]
			case touched.has(side):
				now, changed = append(now, Contact{key, all.search + 1, side}), true
				s.beginHeld(w, now[len(now)-1])
			}
		}
	}
	s.ended = append(s.ended, old...)
	all.held, s.nextHeld, all.sorted = now, all.held, all.sorted && !changed && len(s.ended) == 0
}

func (s *search) isTileMap(id uint32) bool {
	for n := range s.tileMaps {
		if t := s.tileMaps[n].thing; uint32(t.ID()) == id {
			return Of(t) == nil
		}
	}
	return false
}

// beginHeld has a new touch of a body told after those that were swept, if anything listens.
func (s *search) beginHeld(w *world.World, c Contact) {
	if a, b := w.Thing(c.own()), w.Thing(c.Other()); a.Heard(enterTopic) || b.Heard(enterTopic) || w.Overhear != nil {
		s.impacts = append(s.impacts, impact{2, [2]int{len(s.impacts)}, [2]*world.Thing{a, b}, c.Side})
	}
}

// tellBodyExits emits exit for the touches of bodies that have ended.
func (s *search) tellBodyExits(w *world.World) {
	for _, ended := range s.ended {
		for _, c := range [...]Contact{ended, ended.mirrored()} {
			if t := w.Thing(c.own()); c.since != missed && t.Alive() && t.Heard(exitTopic) {
				t.Emit(exitTopic, sidePayloads[c.Side], w.Thing(c.Other()))
			}
		}
	}
}

// tellHits emits the hits of this tick's step, the hardest first.
func (s *search) tellHits(w *world.World) {
	all := s.bodies
	if !all.stepped {
		return
	}
	all.stepped = false
	hits := slices.DeleteFunc(all.Hits, func(h physics.Hit) bool {
		return !w.Thing(value.ThingID(h.ID)).Heard(hitTopic) && !w.Thing(value.ThingID(h.Other)).Heard(hitTopic) && w.Overhear == nil
	})
	slices.SortStableFunc(hits, func(a, b physics.Hit) int { return cmp.Compare(b.Speed, a.Speed) })
	for _, h := range hits {
		parties := [2]*world.Thing{w.Thing(value.ThingID(h.ID)), w.Thing(value.ThingID(h.Other))}
		payload := value.Record(value.M("strength", value.Num(h.Speed)), value.M("x", value.Num(h.At.X)), value.M("y", value.Num(h.At.Y)))
		for n, t := range parties {
			if t.Alive() && world.Active[Body](t) != nil {
				t.Emit(hitTopic, payload, parties[1-n])
			}
		}
	}
}
