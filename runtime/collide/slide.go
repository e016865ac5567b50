package collide

import (
	"math"

	"diorama/runtime/geom"
)

// Obstacle is a solid shape in the way of a Walker.
type Obstacle struct {
	Shape  Shape
	Moved  geom.Vec // how far it came in this tick
	OneWay bool
	Owner  uint32 // the caller's name for it
}

// Walker moves a shape among obstacles, and never into one.
type Walker struct {
	Shape     Shape
	Obstacles []Obstacle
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
	part := 1.0
	for i := range w.Obstacles {
		o := &w.Obstacles[i]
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
	if round := math.Round(n*64) / 64; math.Abs(n-round) < 1e-7 {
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

// Escape pushes the Walker out of the obstacles that it is in, by the shortest way that does not
// lead into another. One-way obstacles do not push.
func (w *Walker) Escape() {
	for range 4 {
		var push geom.Vec
		best, tries := math.Inf(1), 32
		for i := 0; i < len(w.Obstacles) && tries > 0; i++ {
			depth, normal := Overlap(&w.Shape, &w.Obstacles[i].Shape)
			if depth <= Slack || w.Obstacles[i].OneWay {
				continue
			}
			tries--
			if left := w.depthOf(w.Shape.Moved(normal.Mul(depth))); left < best {
				best, push = left, normal.Mul(depth)
			}
		}
		if !(best < w.depthOf(w.Shape)) {
			return
		}
		w.Shape.Center = w.Shape.Center.Add(push)
	}
}

// depthOf returns how deep a shape is in all the solid obstacles together.
func (w *Walker) depthOf(s Shape) (sum float64) {
	for i := range w.Obstacles {
		if depth, _ := Overlap(&s, &w.Obstacles[i].Shape); depth > Slack && !w.Obstacles[i].OneWay {
			sum += depth
		}
	}
	return sum
}
