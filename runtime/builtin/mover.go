package builtin

import (
	"math"

	"diorama/runtime/field"
	"diorama/runtime/geom"
	"diorama/runtime/paint"
	"diorama/runtime/world"
)

var _ = register(world.Define[mover](world.Definition{
	ID: "mover", Category: Motion, Icon: "mover",
	Description: "Flies in a straight line, or in an arc under gravity. It passes through solids.",
	Fields: field.Specs{
		velocityField("vx", "Velocity X", "to the right"),
		velocityField("vy", "Velocity Y", "downward"),
		field.Number("gravity", 0, "Downward speed gained each second.").Range(-maxSpeed, maxSpeed),
		field.Number("spin", 0, "Degrees a second, clockwise.").Range(-maxSpeed, maxSpeed),
		field.Enum("edges", []string{"none", "bounce", "wrap"}, "What it does when its centre reaches an edge of the scene."),
	},
	Actions: []*world.Action{
		{Name: "setVelocity", Description: "Sets how fast it flies each way.", Body: world.Do((*mover).setVelocity),
			Params: field.Specs{velocityField("vx", "Velocity X", "to the right"), velocityField("vy", "Velocity Y", "downward")}},
		{Name: "launch", Description: "Sends it off at an angle.", Body: world.Do((*mover).launch),
			Params: field.Specs{field.Number("angle", 0, "Degrees clockwise: 0 is right and -90 is up."), speedField(200).AtLeast(-maxSpeed)}},
	},
	Events: []*world.Event{{Name: "bounced", Description: "It bounced off an edge of the scene."}},
	OnTick: world.Do((*mover).tick),
	Look:   world.Look{Gizmo: drawMover},
}))

type mover struct {
	vx, vy, gravity, spin float64
	edges                 string
}

func (m *mover) tick(c *world.Call) {
	t := c.Thing
	if m.gravity != 0 {
		m.vy = max(-maxSpeed, min(maxSpeed, m.vy+m.gravity*world.Dt))
	}
	t.X += m.vx * world.Dt
	t.Y += m.vy * world.Dt
	t.Rotation += m.spin * world.Dt
	if m.edges == "none" {
		return
	}
	if at, size := t.Position(), c.World.Size(); at.X < 0 || at.Y < 0 || at.X > size.X || at.Y > size.Y {
		m.meetEdge(c, at, size)
	}
}

func (m *mover) meetEdge(c *world.Call, at, size geom.Vec) {
	if m.edges == "wrap" {
		c.Thing.SetPosition(geom.Vec{X: wrapInto(at.X, size.X), Y: wrapInto(at.Y, size.Y)})
		c.Thing.Jumps++
		return
	}
	before := *m
	c.Thing.SetPosition(geom.Vec{X: bounceInto(at.X, size.X, &m.vx), Y: bounceInto(at.Y, size.Y, &m.vy)})
	if *m != before {
		c.Emit("bounced")
	}
}

func wrapInto(at, size float64) float64 {
	if at < 0 || at > size {
		return at - size*math.Floor(at/size)
	}
	return at
}

// bounceInto mirrors a coordinate that is leaving 0..size, and its velocity. One on its way in is left alone.
func bounceInto(at, size float64, velocity *float64) float64 {
	switch {
	case at < 0 && *velocity < 0:
		at = min(-at, size)
	case at > size && *velocity > 0:
		at = max(2*size-at, 0)
	default:
		return at
	}
	*velocity = -*velocity
	return at
}

func (m *mover) setVelocity(c *world.Call) { m.vx, m.vy = c.Num("vx"), c.Num("vy") }

func (m *mover) launch(c *world.Call) { m.head(c.Num("angle"), c.Num("speed")) }

func (m *mover) head(angle, speed float64) {
	way := geom.Heading(angle).Mul(speed)
	m.vx, m.vy = way.X, way.Y
}

// drawMover shows the way that the Thing goes in half a second.
func drawMover(i *world.Instance, c *paint.Canvas) {
	m, t := world.Fields[mover](i), i.Thing()
	drawArrow(c, t.Position(), t.Frame().Apply(geom.Vec{X: t.X + m.vx/2, Y: t.Y + m.vy/2}), pathColor)
}
