package physics

import (
	"math/bits"
	"slices"
)

// lanes is how many contacts are solved at once.
const lanes = 8

type wide [lanes]float32

// batch holds contacts that share no body, side by side, so a vector unit solves them together and
// gets what solving them in turn would. An unused lane is all zeros. Ease is 1 over a mass, and
// agility 1 over a moment of inertia.
type batch struct {
	other, own               [lanes]int32 // slots
	nx, ny                   wide
	easeOther, easeOwn       wide
	agilityOther, agilityOwn wide
	first, second            widePoint

	friction, rubOther, rubOwn, rubMass wide
	rub                                 wide // the impulse of friction
	peak                                wide // the most that both points have pushed in one substep

	count int32
	_     [lanes - 1]int32
}

type widePoint struct {
	armOther, armOwn wide
	mass             wide // the impulse that changes the closing speed by 1; 0 for no point
	start, gap       wide // the gap as the tick began, and now
	impulse          wide
}

// colours is how many sets the contacts are sorted into, in none of which a body comes twice.
// What fits in no set gets a batch to itself.
const colours = 64

// fill colours the contacts and lays them out in batches. Those with the Scenery take the last
// colours, so that a wall has the last word against a heap that presses on it.
func (s *solver) fill(contacts []contact, kept []Contact) {
	s.taken = slices.Grow(s.taken[:0], len(s.speeds))[:len(s.speeds)]
	clear(s.taken)
	var counts [colours + 1]int32
	for n := range contacts {
		c := &contacts[n]
		if c.bodies[1] != noBody {
			c.lane = int32(bits.TrailingZeros64(^(s.taken[c.own] | s.taken[c.other])))
			s.taken[c.other] |= 1 << c.lane
		} else if c.lane = int32(bits.Len64(^s.taken[c.own])) - 1; c.lane < 0 {
			c.lane = colours
		}
		s.taken[c.own] |= 1 << c.lane
		counts[c.lane]++
	}
	var next [colours + 1]int32
	total := counts[colours]
	for colour, count := range counts[:colours] {
		next[colour], total = total*lanes, total+(count+lanes-1)/lanes
	}
	s.batches = slices.Grow(s.batches[:0], int(total))[:total]
	clear(s.batches)
	for n := range contacts {
		c := &contacts[n]
		colour := c.lane
		if c.lane = next[colour]; colour == colours {
			next[colour] += lanes
		} else {
			next[colour]++
		}
		s.prepare(c, &kept[c.kept])
	}
}

func (s *solver) laneOf(c *contact) (*batch, int) {
	return &s.batches[uint32(c.lane)/lanes], int(uint32(c.lane) % lanes)
}

func (s *solver) prepare(c *contact, kept *Contact) {
	b, l := s.laneOf(c)
	other, own := &s.masses[c.other], &s.masses[c.own]
	massAt := func(armOther, armOwn float32) float32 {
		return 1 / (other.ease + own.ease + mul(other.agility*armOther, armOther) + mul(own.agility*armOwn, armOwn))
	}
	b.count++
	b.other[l], b.own[l], b.nx[l], b.ny[l] = c.other, c.own, c.nx, c.ny
	b.easeOther[l], b.easeOwn[l], b.agilityOther[l], b.agilityOwn[l] = other.ease, own.ease, other.agility, own.agility
	b.friction[l], b.rubOther[l], b.rubOwn[l], b.rubMass[l], b.rub[l] = c.friction, c.rubOther, c.rubOwn, massAt(c.rubOther, c.rubOwn), kept.Rub
	to := &b.first
	for n := range c.points[:c.count] {
		p := &c.points[n]
		p.closing = s.closing(c, p)
		to.armOther[l], to.armOwn[l], to.mass[l] = p.armOther, p.armOwn, massAt(p.armOther, p.armOwn)
		to.start[l], to.gap[l], to.impulse[l] = p.gap, p.gap, kept.Impulses[n]
		to = &b.second
	}
}

// closing returns the speed at which the gap at a point shrinks.
func (s *solver) closing(c *contact, p *point) float32 {
	other, own := &s.speeds[c.other], &s.speeds[c.own]
	return mul(other.x-own.x, c.nx) + mul(other.y-own.y, c.ny) + mul(other.turn, p.armOther) - mul(own.turn, p.armOwn)
}

func (b *batch) point(n int) *widePoint {
	if n == 0 {
		return &b.first
	}
	return &b.second
}

// gap returns the least gap of a contact now.
func (b *batch) gap(c *contact, l int) float32 {
	if c.count == 1 {
		return b.first.gap[l]
	}
	return min(b.first.gap[l], b.second.gap[l])
}
