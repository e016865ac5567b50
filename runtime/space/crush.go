package space

import (
	"slices"

	"diorama/runtime/value"
	"diorama/runtime/world"
)

var (
	crushedTopic  = world.TopicOf("collider.crushed")
	victimPayload = value.Record(value.M("victim", value.Bool(true)))
	solidPayload  = value.Record(value.M("victim", value.Bool(false)))
)

// crush is a Thing that a moving solid has pushed as far as it can go.
type crush struct{ victim, solid *world.Thing }

// findCrushes looks at each Thing that solids stop and that touches a moving one. One that is in
// such a solid takes any way out. With none it is crushed, and not again until it has been free.
func (s *search) findCrushes(w *world.World) {
	s.crushes = s.crushes[:0]
	for _, n := range s.walkers {
		t, k := s.sweeps[n].thing, s.sweeps[n].collider
		if !k.crushed && !s.touchesMovingSolid(t) {
			continue
		}
		walker := SolidsOf(w).Walker(t, k, 0)
		if k.Blocks() {
			walker.leaveOutBodies()
		}
		if walker.Escape(); walker.Shape.Center != walker.start {
			walker.Settle()
			k.walked = false
		}
		walker.leaveOutBodies() // they give way, and crush nothing
		if k.crushed {
			k.crushed = walker.Depth() > 0
		} else if solid := w.Thing(value.ThingID(walker.Crusher())); solid != nil {
			k.crushed, s.crushes = true, append(s.crushes, crush{t, solid})
		}
	}
}

func (s *search) touchesMovingSolid(t *world.Thing) bool {
	return slices.ContainsFunc(s.contacts.Of(t), func(c Contact) bool {
		other := t.World().Thing(c.Other())
		if k := Of(other); k != nil && (!k.Blocks() || k.OneWay) {
			return false
		}
		motion := MotionOf(other)
		return !motion.IsStill()
	})
}

func (s *search) tellCrushes() {
	for _, c := range s.crushes {
		if c.victim.Alive() && c.solid.Alive() {
			c.victim.Emit(crushedTopic, victimPayload, c.solid)
			if c.solid.Alive() {
				c.solid.Emit(crushedTopic, solidPayload, c.victim)
			}
		}
	}
}
