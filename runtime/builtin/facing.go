package builtin

import (
	"math"

	"diorama/runtime/collide"
	"diorama/runtime/field"
	"diorama/runtime/geom"
	"diorama/runtime/space"
	"diorama/runtime/world"
)

// This file turns a Thing the way that it goes.

func faceField() *field.Spec {
	return field.Enum("face", []string{"none", "flip", "rotate", "mirror"},
		"How it faces the way that it goes: flip mirrors its sprite, mirror its children too, and rotate turns it. It must be drawn looking right.")
}

// faceWay does what a faceField says.
func faceWay(t *world.Thing, how string, way geom.Vec) {
	switch sideways := math.Abs(way.X) > collide.Slack; {
	case how == "rotate":
		t.Face(way)
	case how == "flip" && sideways:
		if s, _ := world.Find[sprite](t); s != nil {
			s.flipX = way.X < 0
		}
	case how == "mirror" && sideways && (way.X < 0) != (t.ScaleX < 0):
		mirror(t)
	}
}

// mirror turns a Thing over about the middle of its collider, so that it stays out of a wall that it
// stands by. Its children jump to the other side, and those with text stay readable.
func mirror(t *world.Thing) {
	before := middleOf(t)
	t.ScaleX = -t.ScaleX
	if shift := before.Sub(middleOf(t)); shift != (geom.Vec{}) {
		t.SetPosition(t.Position().Add(shift))
		t.Jumps++
	}
	for _, child := range t.Children() {
		if words, _ := world.Find[text](child); words != nil {
			child.ScaleX = -child.ScaleX
		}
		child.Jumps++
	}
}

// middleOf returns the middle of a Thing's collider, or else its position.
func middleOf(t *world.Thing) geom.Vec {
	if k := space.Of(t); k != nil {
		return k.Shape(t).Center
	}
	return t.Position()
}

// isMirrored reports whether a Thing that is drawn looking right looks left.
func isMirrored(t *world.Thing) bool {
	s, _ := world.Find[sprite](t)
	return (s != nil && s.flipX) != (t.ScaleX < 0)
}

// gazeOf returns the direction in which a Thing looks, in the world.
func gazeOf(t *world.Thing) geom.Vec {
	if d := world.Active[topDown](t); d != nil && d.face != "rotate" {
		return wayOf(d.facing)
	}
	if p := world.Active[platformer](t); p != nil {
		return wayOf(p.facing)
	}
	pose := t.Transform()
	gaze := geom.Vec{X: pose.A, Y: pose.B}.Unit()
	if s, _ := world.Find[sprite](t); s != nil && s.flipX {
		return gaze.Mul(-1)
	}
	return gaze
}

// wayOf returns the direction that a word names, or zero.
func wayOf(word string) geom.Vec {
	switch word {
	case "right", "side", "east":
		return geom.Vec{X: 1}
	case "left", "west":
		return geom.Vec{X: -1}
	case "down", "front", "south":
		return geom.Vec{Y: 1}
	case "up", "back", "north":
		return geom.Vec{Y: -1}
	}
	return geom.Vec{}
}
