package space

import (
	"math"

	"diorama/runtime/collide"
	"diorama/runtime/world"
)

// jumpsOf counts the moves of a Thing, and of those above it, that were not travelled.
func jumpsOf(t *world.Thing) float64 {
	var jumps uint32
	for ; t != nil; t = t.Parent() {
		jumps += t.Jumps
	}
	return float64(jumps)
}

// angleOf returns how far a Thing is turned in the world.
func angleOf(t *world.Thing) float64 {
	angle := t.Rotation
	for t = t.Parent(); t != nil && !t.IsScene(); t = t.Parent() {
		if mirrors := t.ScaleX < 0 != (t.ScaleY < 0); mirrors {
			angle = -angle
		}
		angle += t.Rotation
	}
	return angle
}

// turnBetween returns the shorter turn from one angle to another.
func turnBetween(from, to float64) float64 {
	turn := to - from
	if math.Abs(turn) <= 180 {
		return turn
	}
	if turn = math.Remainder(turn, 360); math.IsNaN(turn) {
		return 0
	}
	return turn
}

// MotionOf returns how a solid or a tile map moved since the last search for contacts.
func MotionOf(t *world.Thing) collide.Motion {
	if k := Of(t); k != nil {
		return k.motion(t, ContactsOf(t.World()).search)
	}
	return ContactsOf(t.World()).mapMotion(t)
}
