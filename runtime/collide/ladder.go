package collide

import (
	"math"
	"slices"

	"diorama/runtime/geom"
)

// Ladder returns the nearest ladder behind the middle half of the Walker, or nil.
func (w *Walker) Ladder() *Obstacle {
	half := w.Shape.extent()
	return w.ladderIn(Shape{Center: w.Shape.Center, Half: geom.Vec{X: half.X / 2, Y: half.Y}})
}

// LadderBelow returns the nearest ladder that goes on down from the Walker's feet, or nil.
func (w *Walker) LadderBelow() *Obstacle {
	return w.ladderIn(Shape{Center: w.Feet().Add(geom.Vec{Y: 0.5}), Half: geom.Vec{X: w.Shape.extent().X / 2, Y: 0.25}})
}

func (w *Walker) ladderIn(probe Shape) (nearest *Obstacle) {
	least := math.Inf(1)
	for i := range w.Ladders {
		o := &w.Ladders[i]
		if off := math.Abs(o.Shape.Center.X - probe.Center.X); off < least {
			if depth, _ := Overlap(&probe, &o.Shape); depth > Slack {
				nearest, least = o, off
			}
		}
	}
	return nearest
}

// StandOnLadders makes a ledge of every ladder that no other goes on up from.
func (w *Walker) StandOnLadders() {
	for _, o := range w.Ladders {
		above := Shape{Center: o.Shape.Center.Sub(geom.Vec{Y: o.Shape.extent().Y + 0.5})}
		if !slices.ContainsFunc(w.Ladders, func(other Obstacle) bool {
			depth, _ := Overlap(&above, &other.Shape)
			return depth > -Slack
		}) {
			o.OneWay = true
			w.Obstacles = append(w.Obstacles, o)
		}
	}
}

// Climb moves up or down a ladder, through any ledge that the ladder goes on under, and returns the
// floor or ceiling that stopped it, if any.
func (w *Walker) Climb(distance float64) (stop Stop) {
	start := w.Shape.Center
	if stop = w.Fall(distance); stop.IsFloor() && w.LadderBelow() != nil {
		w.Shape.Center = start
		w.ignoring(func(o *Obstacle) bool { return o.OneWay }, func() { stop = w.Fall(distance) })
	}
	return stop
}

// Center moves at most a distance towards the middle of a narrow ladder, so that the Walker fits
// the hole that the ladder leads through.
func (w *Walker) Center(ladder *Obstacle, distance float64) {
	if ladder.Shape.extent().X <= 3*w.Shape.extent().X {
		w.Advance(geom.Vec{X: max(-distance, min(distance, ladder.Shape.Center.X-w.Shape.Center.X))})
	}
}
