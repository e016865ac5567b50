package collide

import (
	"math"

	"diorama/runtime/geom"
)

// These are the moves that solids force on a Walker. Each is swept like any other, so no solid
// pushes it into or through another. With no way out, it stays in the one that pushes.

// Pressure returns how far the obstacles might push the Walker straight away from them.
func (w *Walker) Pressure() (most float64) {
	around := w.Shape.Bounds().Grow(-Slack)
	for i := range w.Obstacles {
		o := &w.Obstacles[i]
		if o.Moved != (geom.Vec{}) {
			most = max(most, o.Moved.Len())
		}
		if !o.OneWay && o.Shape.Meets(&around) {
			depth, _ := Overlap(&w.Shape, &o.Shape)
			most = max(most, depth)
		}
	}
	return most
}

// Yield pushes the Walker ahead of each solid that ran into it in this tick, however thin and fast.
// Those that moved just as the floor that carries it did are left out.
func (w *Walker) Yield(carried geom.Vec) {
	for i := range w.Obstacles {
		o := &w.Obstacles[i]
		if o.OneWay || o.Moved == (geom.Vec{}) || o.Turned != 0 || o.Moved.Sub(carried).Len() < Slack {
			continue
		}
		before := o.Shape.Moved(o.Moved.Mul(-1))
		hit, ok := Sweep(&w.Shape, o.Moved.Mul(-1), &before, -Slack)
		if !ok || hit.Enter < 0 {
			continue
		}
		depth := float64(o.Moved.Dot(hit.Normal)*(1-hit.Enter)) + Slack
		if now, normal := Overlap(&w.Shape, &o.Shape); now > 0 && normal == hit.Normal {
			depth = now // the same, with no rounding
		}
		w.ignoring(func(other *Obstacle) bool { return other == o }, func() { w.shove(hit.Normal, depth) })
	}
}

// shove takes the Walker a distance in a direction. Where a slope is in the way, it goes as far along
// the slope as that takes; what stands nearly square to the direction stops it.
func (w *Walker) shove(direction geom.Vec, distance float64) {
	const square = 0.1 // the sine of 18 degrees, squared
	move := direction.Mul(distance)
	for range 4 {
		rest, stop, stopped := w.Advance(move)
		along := stop.Along(direction)
		gain := along.Dot(direction)
		if !stopped || gain < square {
			return
		}
		move = along.Mul(rest.Dot(direction) / gain)
	}
}

// Escape pushes the Walker out of the obstacles that it is in, each time by the way that leaves it
// least deep. One-way obstacles do not push.
func (w *Walker) Escape() {
	for range 6 {
		start, least := w.Shape.Center, w.Depth()
		if least == 0 {
			return
		}
		best, tries := start, 32
		for i := 0; i < len(w.Obstacles) && tries > 0; i++ {
			if depth, normal := w.depthIn(&w.Obstacles[i]); depth > 0 {
				tries--
				w.shove(normal, depth)
				if left := w.Depth(); left < least {
					least, best = left, w.Shape.Center
				}
				w.Shape.Center = start
			}
		}
		if best == start {
			return
		}
		w.Shape.Center = best
	}
}

// depthIn is Overlap, but 0 for an obstacle that is one-way, flush or apart.
func (w *Walker) depthIn(o *Obstacle) (depth float64, normal geom.Vec) {
	room := w.Shape.extent().Add(o.Shape.extent())
	apart := w.Shape.Center.Sub(o.Shape.Center)
	if o.OneWay || math.Abs(apart.X) >= room.X || math.Abs(apart.Y) >= room.Y {
		return 0, normal
	}
	if depth, normal = Overlap(&w.Shape, &o.Shape); depth > Slack {
		return depth, normal
	}
	return 0, normal
}

// Depth returns how deep the Walker is in all the solid obstacles together.
func (w *Walker) Depth() (sum float64) {
	for i := range w.Obstacles {
		depth, _ := w.depthIn(&w.Obstacles[i])
		sum += depth
	}
	return sum
}

// Crusher returns the owner of a solid that moved in this tick and that the Walker is in, or 0.
func (w *Walker) Crusher() uint32 {
	const felt = 0.05 // pixels
	for i := range w.Obstacles {
		if o := &w.Obstacles[i]; !o.IsStill() {
			if depth, _ := w.depthIn(o); depth > felt {
				return o.Owner
			}
		}
	}
	return 0
}

// Surface is for a Walker that was put down too deep in the ground to Escape. It goes straight up
// through the solids, if there is room within its own height and a half, and else stays.
func (w *Walker) Surface() {
	start, reach := w.Shape.Center, 3*w.Shape.extent().Y
	for i := 0; i < len(w.Obstacles); i++ {
		if depth, _ := w.depthIn(&w.Obstacles[i]); depth > 0 {
			hit, _ := Sweep(&w.Shape, geom.Vec{Y: -1}, &w.Obstacles[i].Shape, 0)
			if w.Shape.Center.Y -= hit.Leave; !(hit.Leave > 0 && start.Y-w.Shape.Center.Y <= reach) {
				w.Shape.Center = start
				return
			}
			i = -1
		}
	}
}
