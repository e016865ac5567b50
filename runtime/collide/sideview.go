package collide

import (
	"math"

	"diorama/runtime/geom"
)

// These are the moves of a Walker that is seen from the side.

// Feet returns the middle of the bottom of the box around the Walker.
func (w *Walker) Feet() geom.Vec { return w.Shape.Center.Add(geom.Vec{Y: w.Shape.extent().Y}) }

// Ride takes the Walker along with the obstacle that carries it, which has moved already. One that
// turned may have risen into the Walker, which stays upright, by as much as slack.
func (w *Walker) Ride(owner uint32, move geom.Vec, slack float64) {
	w.ignoring(func(o *Obstacle) bool { return o.Owner == owner }, func() {
		w.Slide(move)
		for i := 0; i < len(w.Obstacles) && slack > 0; i++ {
			if o := &w.Obstacles[i]; o.ignored {
				w.liftOnto(o, slack)
			}
		}
	})
}

// IsOnWall reports whether a wall is within a distance to the right or, below 0, to the left.
func (w *Walker) IsOnWall(distance float64) bool {
	stop, stopped := w.Probe(geom.Vec{X: distance})
	return stopped && !stop.IsFloor() && !stop.IsCeiling()
}

// Run moves sideways, up any slope and down under any sloping ceiling. It steps onto what is no
// higher than step. It returns the wall that stopped it, if one did.
func (w *Walker) Run(distance, step float64) (wall Stop, walled bool) {
	rest, wall, walled := w.follow(distance)
	if walled && step > 0 && w.stepOver(rest, step) {
		walled = false
	}
	if step > 0 && distance != 0 {
		w.mountLedge(step)
	}
	return wall, walled
}

// follow is Run with no steps. It also returns the distance that is left.
func (w *Walker) follow(distance float64) (rest float64, wall Stop, walled bool) {
	move := geom.Vec{X: distance}
	for range 8 {
		left, stop, stopped := w.Advance(move)
		if rest, wall = left.X, stop; !stopped {
			return 0, Stop{}, false
		}
		if level := (geom.Vec{X: rest}); stop.Normal.Dot(level) >= 0 { // a slope has led it into what lies level
			if _, blocked := w.Probe(level.Unit().Mul(10 * Slack)); blocked {
				break
			}
			move = level
		} else if stop.IsFloor() || stop.IsCeiling() {
			move = geom.Vec{X: rest, Y: -rest * stop.Normal.X / stop.Normal.Y}
		} else {
			break
		}
	}
	return rest, wall, true
}

// stepOver goes up, on and down again, and reports whether that led onto a floor. If not, it stays.
func (w *Walker) stepOver(distance, height float64) bool {
	if w.tryStep(distance, height) {
		return true
	}
	// What is round stands on a corner only once it is well over it.
	least := min(w.Shape.Half.X, w.Shape.Half.Y, 3*height) / 2
	return w.Shape.Kind != Rectangle && math.Abs(distance) < least && w.tryStep(math.Copysign(least, distance), height)
}

func (w *Walker) tryStep(distance, height float64) bool {
	start := w.Shape.Center
	w.Advance(geom.Vec{Y: -height})
	w.Advance(geom.Vec{X: distance})
	if math.Abs(w.Shape.Center.X-start.X) > 2*Slack {
		_, stop, stopped := w.Advance(geom.Vec{Y: start.Y - w.Shape.Center.Y})
		if !stopped || stop.IsFloor() && w.standsWithin(start, height, stop) {
			return true
		}
	}
	w.Shape.Center = start
	return false
}

// standsWithin reports whether the point that the Walker stands on is at most a height above where
// its feet were. A round one, which rises less than that point, would else take higher steps.
func (w *Walker) standsWithin(start geom.Vec, height float64, floor Stop) bool {
	rise := start.Y - w.Shape.Center.Y
	if w.Shape.Kind == Round || w.Shape.Kind == Capsule {
		rise += float64(min(w.Shape.Half.X, w.Shape.Half.Y) * (1 + floor.Normal.Y))
	}
	return rise <= height+Slack || w.Shape.Center.Y >= start.Y-Slack
}

// mountLedge puts the Walker on a one-way obstacle whose top is at most a height above its feet.
func (w *Walker) mountLedge(height float64) {
	around := w.Shape.Bounds().Grow(-2 * Slack)
	for i := range w.Obstacles {
		if o := &w.Obstacles[i]; o.OneWay && o.Shape.Meets(&around) {
			w.liftOnto(o, height)
		}
	}
}

// liftOnto raises the Walker to stand on an obstacle, if that takes no more than a height.
func (w *Walker) liftOnto(o *Obstacle, height float64) {
	rise := geom.Vec{Y: height}
	above := w.Shape.Moved(rise.Mul(-1))
	if hit, ok := Sweep(&above, rise, &o.Shape, -Slack); ok && hit.Enter >= 0 && (Stop{Normal: hit.Normal}).IsFloor() {
		w.Advance(geom.Vec{Y: -float64(height*(1-hit.Enter)) + Slack/hit.Normal.Y})
	}
}

// Fall moves down or up, slipping off what is steep, and returns the floor or ceiling that stopped it, if any.
func (w *Walker) Fall(distance float64) Stop {
	move, last := geom.Vec{Y: distance}, Stop{}
	for range 8 {
		rest, stop, stopped := w.Advance(move)
		if !stopped || distance > 0 && stop.IsFloor() || distance < 0 && stop.IsCeiling() {
			return stop
		}
		if stop.Normal.X*last.Normal.X < 0 { // wedged between two slopes
			return Stop{geom.Vec{Y: -sign(distance)}, stop.Owner}
		}
		move, last = stop.Along(rest), stop
	}
	return Stop{}
}

// StepDown moves down to a floor if there is one within a distance, as when walking down a slope.
func (w *Walker) StepDown(distance float64) Stop {
	before := w.Shape.Center
	if _, stop, _ := w.Advance(geom.Vec{Y: distance}); stop.IsFloor() {
		return stop
	}
	w.Shape.Center = before
	return Stop{}
}

// Lift puts the Walker on top of any one-way obstacle that rose through its feet in this tick,
// unless the Walker is about to rise faster by itself. Fall is its own move down.
func (w *Walker) Lift(fall float64) {
	for i := range w.Obstacles {
		if o := &w.Obstacles[i]; o.OneWay && !o.IsStill() {
			corner := geom.Vec{X: w.Shape.extent().X}
			left, right := o.At(w.Feet().Sub(corner)), o.At(w.Feet().Add(corner))
			rise := -min(left.Y, right.Y)
			if isSlopingLedge(o) {
				rise += float64(SteepestFloor * math.Abs(left.X))
			}
			if rise > max(0, -fall) {
				w.liftOnto(o, rise)
			}
		}
	}
}

// SteepestFloor is a little more than any floor rises for each pixel across.
const SteepestFloor = 1.25

// Drop takes the Walker just into the ledges under it, so that it falls through them. It reports
// false, and stays, if it stands on anything solid too.
func (w *Walker) Drop() (dropped bool) {
	into := geom.Vec{Y: 0.25}
	w.ignoring(func(o *Obstacle) bool { return o.OneWay }, func() {
		if _, stopped := w.Probe(into); !stopped {
			w.Advance(into)
			dropped = true
		}
	})
	return dropped
}

// isSlopingLedge reports whether an obstacle is one-way and may not be level.
func isSlopingLedge(o *Obstacle) bool {
	return o.OneWay && (o.Shape.Kind == Polygon && o.Shape.Half.Y > 0 || !o.Shape.upright())
}
