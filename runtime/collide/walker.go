package collide

import (
	"math"

	"diorama/runtime/geom"
)

// Motion is how a shape came to its place in this tick.
type Motion struct {
	Moved  geom.Vec // how far the pivot came
	Turned float64  // degrees clockwise about the pivot
	Pivot  geom.Vec // where that is now
}

// IsStill reports whether the shape neither moved nor turned.
func (m *Motion) IsStill() bool { return m.Moved == geom.Vec{} && m.Turned == 0 }

// At returns how far the point of the shape came that is now at p.
func (m *Motion) At(p geom.Vec) geom.Vec {
	if m.Turned == 0 {
		return m.Moved
	}
	arm := p.Sub(m.Pivot)
	return m.Moved.Add(arm).Sub(geom.Pose(0, 0, -m.Turned, 1, 1).Apply(arm))
}

// Obstacle is a convex piece of something solid.
type Obstacle struct {
	Shape Shape
	Motion
	Owner  uint32 // the caller's name for what it is a piece of
	Key    uint64 // tells it from the owner's other pieces, and stays the same from tick to tick
	OneWay bool

	ignored bool // for the length of one move
}

// Walker moves a shape among obstacles, and never into one.
type Walker struct {
	Shape     Shape
	Obstacles []Obstacle
	Ladders   []Obstacle
}

// Stop is where a move ended early.
type Stop struct {
	Normal geom.Vec
	Owner  uint32
}

// IsFloor reports whether the surface is flat enough to stand on: up to 50 degrees.
func (s Stop) IsFloor() bool { return s.Normal.Y < -flat }

// IsCeiling reports whether the surface is a floor turned upside down.
func (s Stop) IsCeiling() bool { return s.Normal.Y > flat }

const flat = 0.64 // the cosine of 50 degrees

// Along returns the part of a move that runs along the surface.
func (s Stop) Along(move geom.Vec) geom.Vec { return move.Sub(s.Normal.Mul(move.Dot(s.Normal))) }

// Advance moves in a straight line until flush with an obstacle, and returns the rest of the move.
// It lets the Walker move out of, or along, an obstacle that it is already in.
func (w *Walker) Advance(move geom.Vec) (rest geom.Vec, stop Stop, stopped bool) {
	if move == (geom.Vec{}) {
		return move, stop, false
	}
	part, way := 1.0, w.Shape.Swept(move)
	for i := range w.Obstacles {
		o := &w.Obstacles[i]
		if o.ignored || !o.Shape.Meets(&way) {
			continue
		}
		hit, ok := Sweep(&w.Shape, move, &o.Shape, -Slack)
		closing := -move.Dot(hit.Normal)
		if !ok || closing <= 0 || o.OneWay && (hit.Enter < 0 || !(Stop{Normal: hit.Normal}).IsFloor()) {
			continue
		}
		if flush := max(0, hit.Enter-Slack/closing); flush < part {
			part, stop, stopped = flush, Stop{hit.Normal, o.Owner}, true
		}
	}
	w.Shape.Center = w.Shape.Center.Add(move.Mul(part))
	if stopped {
		w.Shape.Center = geom.Vec{X: tidy(w.Shape.Center.X), Y: tidy(w.Shape.Center.Y)}
	}
	return move.Mul(1 - part), stop, stopped
}

// tidy drops the rounding error of a stop, so that what rests against a wall has a round position.
func tidy(n float64) float64 {
	if round := float64(math.Round(n*64) / 64); math.Abs(n-round) < 1e-7 {
		return round
	}
	return n
}

// Slide moves as far as it can, and spends what is left along the surfaces that it meets.
// It returns the first of them.
func (w *Walker) Slide(move geom.Vec) (first Stop, stopped bool) {
	wish := move
	for range 4 {
		rest, stop, hit := w.Advance(move)
		if !hit {
			break
		}
		if !stopped {
			first, stopped = stop, true
		}
		if move = stop.Along(rest); move.Dot(wish) <= 0 {
			break
		}
	}
	return first, stopped
}

// Probe returns what a move would stop at, and leaves the Walker where it is.
func (w *Walker) Probe(move geom.Vec) (stop Stop, stopped bool) {
	at := w.Shape.Center
	_, stop, stopped = w.Advance(move)
	w.Shape.Center = at
	return stop, stopped
}

// ignoring makes some moves as if some obstacles were not there.
func (w *Walker) ignoring(which func(*Obstacle) bool, moves func()) {
	for i := range w.Obstacles {
		w.Obstacles[i].ignored = which(&w.Obstacles[i])
	}
	moves()
	for i := range w.Obstacles {
		w.Obstacles[i].ignored = false
	}
}
