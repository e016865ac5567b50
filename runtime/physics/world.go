// Package physics moves rigid bodies: they fall, meet each other and solids, and hang on joints.
// The method is the one published for Box2D 3: each tick is a few soft steps, which begin from the
// impulses of the tick before. It knows nothing of Things.
//
// A Step's result follows from the Bodies, the Joints, the Scenery and a Memory, to the bit and on
// every processor. Whatever else a World keeps only saves work, so a new World goes on from a
// Memory just as the old one would. Distances are pixels, and angles are degrees clockwise.
//
// Read it in the order of Step: sleep, pairs, contact and manifold, solid, batch, solver and
// kernels, joint and rows, impact, sweep.
package physics

import (
	"diorama/runtime/collide"
	"diorama/runtime/geom"
)

// Dt is the seconds that a Step covers.
const Dt = 1.0 / 60

// Scenery is all that is no body. Bodies are named by their place in World.Bodies.
type Scenery interface {
	// Solids returns the pieces that could stop a body within an area, as they lie at the end of
	// the tick. The list need only last until the next call.
	Solids(body int, area geom.Rect) []collide.Obstacle
	// Changed reports whether Solids might answer otherwise for an area than in the last Step.
	Changed(area geom.Rect) bool
	// Meet reports whether two bodies collide. It is asked only if one of them is Picky.
	Meet(a, b int) bool
}

// World is bodies and joints, with the room that it takes to move them. The zero World is empty.
type World struct {
	Bodies []Body  // by rising ID
	Joints []Joint // by rising ID
	Hits   []Hit   // of the last Step, by ID and then Other

	memory  *Memory
	scenery Scenery

	awake    []int32 // places in Bodies, rising
	sleepers sleepers
	pairs    pairs
	solids   []solid // near one body
	contacts []contact
	links    []link
	joined   []uint64 // the pairs of IDs that a joint keeps from colliding, rising
	solver   solver

	// The lists that a Memory is written into. They change places with the Memory's own.
	rests      []rest
	remembered []Contact
	ties       []tie
}

// Step moves the Bodies on by one tick, and brings a Memory up to date. It reports false if all slept through it.
func (w *World) Step(memory *Memory, scenery Scenery) bool {
	w.memory, w.scenery, w.Hits = memory, scenery, w.Hits[:0]
	if changed := w.recall(); len(w.awake) == 0 && !changed {
		return false
	}
	w.wakeTouched()
	w.solver.begin(w.Bodies, w.awake)
	w.linkJoints()
	w.findPairs()
	w.findContacts()
	w.solver.fill(w.contacts, memory.Contacts)
	w.solver.run(w.links)
	w.keepImpulses()
	w.findHits()
	w.bounce()
	w.fallAsleep()
	for _, n := range w.awake {
		if b := &w.Bodies[n]; b.Moved {
			w.move(int(n), b)
		}
	}
	return true
}
