package builtin

import (
	"diorama/runtime/field"
	"diorama/runtime/geom"
	"diorama/runtime/world"
)

var _ = register(world.Define[topDown](world.Definition{
	ID: "topDown", Label: "Top-down", Category: Motion, Icon: "topDown", Requires: []string{"collider"},
	Description: "Walks in any direction, as seen from above, and slides along solids.",
	Fields: field.Specs{
		speedField(200),
		field.Boolean("keys", true, "Whether the arrow keys and WASD steer it."),
		faceField(),
		animateField("idle, and walk or run,"),
		field.Boolean("moving", false, "Whether it was steered in the last tick.").Lock(),
		field.New("wish", field.TypeVector, "The direction given for the next step.").Hide(),
	},
	Actions: []*world.Action{
		{Name: "move", Description: "Steers it for one tick, as holding a key does. Diagonals are no faster.", Body: world.Do((*topDown).move),
			Params: field.Specs{field.Number("x", 0, "From -1, left, to 1, right."), field.Number("y", 0, "From -1, up, to 1, down.")}},
	},
	Conditions: []*world.Action{
		{Name: "isMoving", Description: "It is being steered.", Body: world.Test(func(d *topDown, _ *world.Call) bool { return d.moving })},
	},
	OnTick: world.Do((*topDown).tick),
}))

type topDown struct {
	speed         float64
	keys, animate bool
	face          string
	moving        bool
	wish          geom.Vec
}

func (d *topDown) move(c *world.Call) { d.wish = atMostUnit(xyParam(c)) }

func (d *topDown) tick(c *world.Call) {
	way := d.wish
	if d.keys {
		way = way.Add(geom.Vec{X: keyAxis(c.World, "Left", "A", "Right", "D"), Y: keyAxis(c.World, "Up", "W", "Down", "S")})
	}
	d.wish, d.moving = geom.Vec{}, way != geom.Vec{}
	faceWay(c.Thing, d.face, way)
	if d.animate && d.moving {
		showGait(c.Thing, "walk", "run")
	} else if d.animate {
		showGait(c.Thing, "idle")
	}
	walk(c.Thing, atMostUnit(way).Mul(d.speed*world.Dt))
}

func atMostUnit(v geom.Vec) geom.Vec {
	if v.Len() > 1 {
		return v.Unit()
	}
	return v
}
