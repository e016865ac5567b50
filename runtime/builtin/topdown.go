package builtin

import (
	"diorama/runtime/field"
	"diorama/runtime/geom"
	"diorama/runtime/space"
	"diorama/runtime/world"
)

var _ = register(world.Define[topDown](world.Definition{
	ID: "topDown", Label: "Top-down", Category: motionCategory, Icon: "topDown", Requires: []string{"collider"},
	Description: "Lets the player move it with the arrow keys or WASD, as seen from above: for a hero, a ship or a paddle. It slides along solids.",
	Fields: field.Specs{
		speedField(200),
		field.Boolean("keys", true, "Whether the arrow keys and WASD steer it."),
		field.Enum("axis", []string{"both", "horizontal", "vertical"}, "The ways that it can be steered. A paddle has only one."),
		field.Boolean("stayInScene", false, "Whether the edges of the scene stop it, as walls do."),
		faceField(),
		animateField("idle, and walk or run,"),
		field.Boolean("moving", false, "Whether it was steered in the last tick.").Hide(),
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
	axis, face    string
	stayInScene   bool
	moving        bool
	wish          geom.Vec
}

func (d *topDown) move(c *world.Call) { d.wish = atMostUnit(xyParam(c)) }

func (d *topDown) tick(c *world.Call) {
	way := d.wish
	if d.keys {
		way = way.Add(geom.Vec{X: keyAxis(c.World, "Left", "A", "Right", "D"), Y: keyAxis(c.World, "Up", "W", "Down", "S")})
	}
	switch d.axis {
	case "horizontal":
		way.Y = 0
	case "vertical":
		way.X = 0
	}
	d.wish, d.moving = geom.Vec{}, way != geom.Vec{}
	faceWay(c.Thing, d.face, way)
	if d.animate && d.moving {
		showGait(c.Thing, "walk", "run")
	} else if d.animate {
		showGait(c.Thing, "idle")
	}
	space.Walk(c.Thing, atMostUnit(way).Mul(d.speed*world.Dt))
	if d.stayInScene {
		keepInScene(c.Thing)
	}
}

// keepInScene walks a Thing back until its collider is within the scene. One too large for that is centred.
func keepInScene(t *world.Thing) {
	box := geom.Centered(t.Position(), 0, 0)
	if k := space.Of(t); k != nil {
		shape := k.UprightShape(t)
		box = shape.Bounds()
	}
	back := func(low, high, size float64) float64 {
		if high-low > size {
			return (size - low - high) / 2
		}
		return max(0, -low) + min(0, size-high)
	}
	size := t.World().Size()
	if move := (geom.Vec{X: back(box.Min.X, box.Max.X, size.X), Y: back(box.Min.Y, box.Max.Y, size.Y)}); move != (geom.Vec{}) {
		space.Walk(t, move)
	}
}

func atMostUnit(v geom.Vec) geom.Vec {
	if v.Len() > 1 {
		return v.Unit()
	}
	return v
}
