package physics

import (
	"math"

	"diorama/runtime/geom"
)

// Hit is a blow between a body and another, or a solid.
type Hit struct {
	ID, Other uint32
	Speed     float64 // at which they met
	At        geom.Vec
}

// leastHit is the speed below which a meeting is no hit, in pixels a second.
const leastHit = 5

// impact returns the speed at which a point of a contact struck in this tick, or 0 if it only
// pressed or settled. That includes what gravity added on the way across the gap.
func (w *World) impact(c *contact, n int) float64 {
	b, l := w.solver.laneOf(c)
	p, left := &c.points[n], b.point(n).gap[l]
	if b.peak[l] == 0 || left > margin && left > b.gap(c, l) {
		return 0
	}
	other, own := &w.solver.masses[c.other], &w.solver.masses[c.own]
	pull := float64(mul(other.x-own.x, c.nx)+mul(other.y-own.y, c.ny)) / substep
	speed := math.Sqrt(max(0, float64(float64(p.closing)*float64(p.closing))+float64(2*pull*float64(max(0, p.gap-max(0, left))))))
	if speed < max(leastHit, math.Abs(float64(own.y))*(2*substeps)) {
		return 0
	}
	return speed
}

// findHits lists the hardest new impact of each pair.
func (w *World) findHits() {
	for i := range w.contacts {
		c := &w.contacts[i]
		for n := range c.points[:c.count] {
			if p := &c.points[n]; p.closing > 0 && (!c.touched || p.gap > touchGap && p.closing > leastHit) {
				w.addHit(c, p, w.impact(c, n))
			}
		}
	}
}

func (w *World) addHit(c *contact, p *point, speed float64) {
	if speed == 0 {
		return
	}
	kept, b, normal := &w.memory.Contacts[c.kept], &w.Bodies[c.bodies[0]], geom.Vec{X: float64(c.nx), Y: float64(c.ny)}
	arm := normal.Mul(float64(c.rubOwn)).Sub(across(normal).Mul(float64(p.armOwn)))
	hit := Hit{kept.ID, kept.Other, speed, b.centre.Add(w.solver.moves[c.own].linear()).Add(arm)}
	if last := len(w.Hits) - 1; last < 0 || w.Hits[last].ID != hit.ID || w.Hits[last].Other != hit.Other {
		w.Hits = append(w.Hits, hit)
	} else if speed > w.Hits[last].Speed {
		w.Hits[last] = hit
	}
}

// rebound is a point that must part at some speed.
type rebound struct {
	contact      *contact
	point        *point
	mass         float32
	speed, given float32
}

// bounce parts what struck in this tick, which the substeps have only stopped.
func (w *World) bounce() {
	const rounds = 8
	s := &w.solver
	s.rebounds = s.rebounds[:0]
	for i := range w.contacts {
		c := &w.contacts[i]
		for n := 0; c.bounce > 0 && n < int(c.count); n++ {
			if speed := w.impact(c, n); speed > 0 && c.points[n].closing > 0 {
				b, l := s.laneOf(c)
				s.rebounds = append(s.rebounds, rebound{c, &c.points[n], b.point(n).mass[l], mul(float32(speed), c.bounce), 0})
				kept := &w.memory.Contacts[c.kept]
				kept.Impulses[n], kept.Rub = 0, 0
			}
		}
	}
	for range rounds {
		for i := range s.rebounds {
			r := &s.rebounds[i]
			c, p := r.contact, r.point
			change := max(mul(r.speed+s.closing(c, p), r.mass), -r.given)
			r.given += change
			s.push(c.other, -mul(change, c.nx), -mul(change, c.ny), -mul(change, p.armOther))
			s.push(c.own, mul(change, c.nx), mul(change, c.ny), mul(change, p.armOwn))
		}
	}
}

// push gives a slot an impulse and an impulse of turning.
func (s *solver) push(slot int32, x, y, turn float32) {
	if v, m := &s.speeds[slot], &s.masses[slot]; m.ease > 0 {
		v.x, v.y, v.turn = v.x+mul(x, m.ease), v.y+mul(y, m.ease), v.turn+mul(turn, m.agility)
	}
}
