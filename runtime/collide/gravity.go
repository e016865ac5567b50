package collide

import "diorama/runtime/geom"

// These are the moves of a Walker that is seen from the side.

// Ride slides the Walker along with the obstacle that carries it, which has moved already.
func (w *Walker) Ride(owner uint32, move geom.Vec) {
	all, others := w.Obstacles, 0
	for i := range all {
		if all[i].Owner != owner {
			all[i], all[others] = all[others], all[i]
			others++
		}
	}
	w.Obstacles = all[:others]
	w.Slide(move)
	w.Obstacles = all
}

// Run moves sideways and up any slope, and reports whether a wall stopped it.
func (w *Walker) Run(distance float64) (walled bool) {
	move := geom.Vec{X: distance}
	for range 3 {
		rest, stop, stopped := w.Advance(move)
		if !stopped || !stop.IsFloor() {
			return stopped
		}
		move = geom.Vec{X: rest.X, Y: -rest.X * stop.Normal.X / stop.Normal.Y}
	}
	return false
}

// Fall moves down or up, slipping off what is steep, and returns the floor or ceiling that stopped it, if any.
func (w *Walker) Fall(distance float64) Stop {
	move, owner := geom.Vec{Y: distance}, uint32(0)
	for range 3 {
		rest, stop, stopped := w.Advance(move)
		if !stopped || stop.IsFloor() || stop.IsCeiling() {
			return stop
		}
		move, owner = stop.Along(rest), stop.Owner
	}
	return Stop{geom.Vec{Y: -sign(distance)}, owner} // wedged between two slopes
}

// StepDown moves down to a floor if there is one within a distance, as when walking down a slope.
func (w *Walker) StepDown(distance float64) Stop {
	before := w.Shape
	if _, stop, _ := w.Advance(geom.Vec{Y: distance}); stop.IsFloor() {
		return stop
	}
	w.Shape = before
	return Stop{}
}

// Lift puts the Walker on top of any one-way obstacle that rose through its feet in this tick,
// unless the Walker is about to rise faster by itself. Fall is its own move down.
func (w *Walker) Lift(fall float64) {
	for i := range w.Obstacles {
		o := &w.Obstacles[i]
		if !o.OneWay || o.Moved.Y >= min(0, fall) {
			continue
		}
		rise := geom.Vec{Y: -o.Moved.Y}
		above := w.Shape.Moved(rise.Mul(-1))
		if hit, ok := Sweep(&above, rise, &o.Shape, -Slack); ok && hit.Enter >= 0 {
			w.Advance(geom.Vec{Y: -rise.Y*(1-hit.Enter) - Slack})
		}
	}
}
