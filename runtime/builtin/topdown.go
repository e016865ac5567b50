package builtin

import (
	"math"

	"diorama/runtime/field"
	"diorama/runtime/geom"
	"diorama/runtime/space"
	"diorama/runtime/world"
)

var _ = register(world.Define[topDown](world.Definition{
	ID: "topDown", Label: "Top-down", Category: motionCategory, Icon: "topDown", Requires: []string{"collider"},
	Description: "Lets the player move it with the arrow keys, WASD or a gamepad, as seen from above: for a hero, a ship or a paddle. It slides along solids.",
	Fields: append(field.Specs{
		speedField(200),
		field.Boolean("keys", true, "Whether the inputs moveLeft, moveRight, moveUp and moveDown steer it."),
		playerField(1, "Who steers it.").Rare(),
		field.Enum("axis", []string{"both", "horizontal", "vertical"}, "The ways that it can be steered. A paddle has only one."),
		field.Boolean("stayInScene", false, "Whether the edges of the scene stop it, as walls do."),
		pushesField(),
		faceField(),
		field.Enum("facing", []string{"down", "up", "left", "right"}, "The way that it last went.").Rare(),
		animateField("idle, and walk or run,"),
		pressingField(),
		field.Boolean("moving", false, "Whether it was steered in the last tick.").Hide(),
		field.New("wish", field.TypeVector, "The direction given for the next step.").Hide(),
	}, heroFields()...),
	Actions: []*world.Action{
		{Name: "move", Description: "Steers it for one tick, as holding a key does. Diagonals are no faster.", Body: world.Do((*topDown).move),
			Params: field.Specs{field.Number("x", 0, "From -1, left, to 1, right."), field.Number("y", 0, "From -1, up, to 1, down.")}},
		respawnAction(),
	},
	Conditions: []*world.Action{
		{Name: "isMoving", Description: "It is being steered.", Body: world.Test(func(d *topDown, _ *world.Call) bool { return d.moving })},
	},
	OnTick: world.Do((*topDown).tick),
}))

type topDown struct {
	speed, player    float64
	keys, animate    bool
	axis, face       string
	stayInScene      bool
	pushes           bool
	pressing         geom.Vec
	moving           bool
	wish, home       geom.Vec
	facing, gaitClip string
	checkpoint       world.Ref
	hasHome          bool
}

func (d *topDown) move(c *world.Call) { d.wish = atMostUnit(xyParam(c)) }

func (d *topDown) tick(c *world.Call) {
	if !d.hasHome {
		d.hasHome, d.home = true, c.Thing.Position()
	}
	way := d.wish
	if player := world.Player(d.player); d.keys {
		way = way.Add(geom.Vec{X: c.World.Axis(player, world.MoveLeft, world.MoveRight), Y: c.World.Axis(player, world.MoveUp, world.MoveDown)})
	}
	switch d.axis {
	case "horizontal":
		way.Y = 0
	case "vertical":
		way.X = 0
	}
	d.wish, d.moving = geom.Vec{}, way != geom.Vec{}
	faceWay(c.Thing, d.face, way)
	if d.moving {
		d.facing = turnedTo(d.facing, way)
	}
	if d.animate && d.moving {
		showGait(c.Thing, &d.gaitClip, d.face, way, walkGait, runGait)
	} else if d.animate {
		showGait(c.Thing, &d.gaitClip, d.face, wayOf(d.facing), idleGait)
	}
	d.pressing = pressing(d.pushes, atMostUnit(way).Mul(d.speed))
	space.Walk(c.Thing, atMostUnit(way).Mul(d.speed*world.Dt))
	if d.stayInScene {
		keepInScene(c.Thing)
	}
}

// turnedTo returns the side that a way leads to. A diagonal keeps a facing that is part of it.
func turnedTo(facing string, way geom.Vec) string {
	switch most := max(math.Abs(way.X), math.Abs(way.Y)); {
	case wayOf(facing).Dot(way) == most:
		return facing
	case way.X == most:
		return "right"
	case way.X == -most:
		return "left"
	case way.Y == most:
		return "down"
	}
	return "up"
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
