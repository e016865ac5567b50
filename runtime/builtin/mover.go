package builtin

import (
	"math"
	"slices"

	"diorama/runtime/collide"
	"diorama/runtime/field"
	"diorama/runtime/geom"
	"diorama/runtime/paint"
	"diorama/runtime/space"
	"diorama/runtime/world"
)

var _ = register(world.Define[mover](world.Definition{
	ID: "mover", Category: motionCategory, Icon: "mover",
	Description: "Moves by itself, in a straight line or an arc under gravity: for a bullet or a ball. It can bounce off edges and solids.",
	Fields: field.Specs{
		velocityField("vx", "Velocity X", "to the right"),
		velocityField("vy", "Velocity Y", "downward"),
		field.Number("gravity", 0, "Downward speed gained each second.").Range(-maxSpeed, maxSpeed).In("px/s²"),
		field.Number("spin", 0, "Degrees a second, clockwise.").Range(-maxSpeed, maxSpeed).In("°/s"),
		field.Enum("edges", []string{"none", "bounce", "wrap", "destroy"},
			"What it does when its centre reaches an edge of the scene. Destroy waits until it is wholly outside and not coming back."),
		field.Enum("solids", []string{"pass", "bounce"}, "What it does at a solid Collider or tile, such as a wall, a brick or a paddle."),
	},
	Actions: []*world.Action{
		{Name: "setVelocity", Description: "Sets how fast it flies each way.", Body: world.Do((*mover).setVelocity),
			Params: field.Specs{velocityField("vx", "Velocity X", "to the right"), velocityField("vy", "Velocity Y", "downward")}},
		{Name: "launch", Description: "Sends it off at an angle.", Body: world.Do((*mover).launch),
			Params: field.Specs{field.Number("angle", 0, "Degrees clockwise: 0 is right and -90 is up.").In("°"), speedField(200).AtLeast(-maxSpeed)}},
	},
	Events: []*world.Event{{Name: "bounced", Description: "It bounced off an edge of the scene, or off a solid, which is then the target.",
		Payload: field.Specs{field.Enum("side", collide.SideNames(), "Its own side that hit: bottom at the scene's bottom edge.")}}},
	OnTick: world.Do((*mover).tick),
	Look:   world.Look{Gizmo: drawMover},
}))

type mover struct {
	vx, vy, gravity, spin float64
	edges, solids         string
}

func (m *mover) tick(c *world.Call) {
	t := c.Thing
	if m.gravity != 0 {
		m.vy = max(-maxSpeed, min(maxSpeed, m.vy+float64(m.gravity*world.Dt)))
	}
	t.Rotation += float64(m.spin * world.Dt)
	if m.solids == "bounce" && !t.Pinned() {
		m.tickBall(c)
		return
	}
	t.X += float64(m.vx * world.Dt)
	t.Y += float64(m.vy * world.Dt)
	if m.edges == "none" || t.AtTop() && !isBeyond(geom.Vec{X: t.X, Y: t.Y}, c.World.Size()) {
		return
	}
	if at, size := t.Position(), c.World.Size(); isBeyond(at, size) {
		m.meetEdge(c.Self, at, size)
	}
}

func isBeyond(at, size geom.Vec) bool { return at.X < 0 || at.Y < 0 || at.X > size.X || at.Y > size.Y }

func (m *mover) meetEdge(i *world.Instance, at, size geom.Vec) {
	t := i.Thing()
	if m.edges == "destroy" {
		if m.isLeaving(at, size) && !showsWithin(t, geom.Rect{Max: size}) {
			t.Destroy()
		}
		return
	}
	if m.edges == "wrap" {
		t.SetPosition(geom.Vec{X: wrapInto(at.X, size.X), Y: wrapInto(at.Y, size.Y)})
		t.Jumps++
		return
	}
	vx, vy := m.vx, m.vy
	t.SetPosition(geom.Vec{X: bounceInto(at.X, size.X, &m.vx), Y: bounceInto(at.Y, size.Y, &m.vy)})
	for _, turn := range [...]geom.Vec{{X: m.vx - vx}, {Y: m.vy - vy}} {
		if turn != (geom.Vec{}) && t.Alive() {
			tellBounce(i, turn, nil)
		}
	}
}

// isLeaving reports whether it is beyond an edge, and neither its velocity nor its gravity takes it back.
func (m *mover) isLeaving(at, size geom.Vec) bool {
	return at.X < 0 && m.vx < 0 || at.X > size.X && m.vx > 0 ||
		at.Y < 0 && m.vy < 0 && m.gravity <= 0 || at.Y > size.Y && m.vy > 0 && m.gravity >= 0
}

// showsWithin reports whether the look of a Thing, or of one below it, reaches into a box of the world.
func showsWithin(t *world.Thing, box geom.Rect) bool {
	if own := t.Bounds(); !own.Empty() && t.Transform().Bounds(own).Overlaps(box) {
		return true
	}
	return slices.ContainsFunc(t.Children(), func(child *world.Thing) bool { return showsWithin(child, box) })
}

var bouncedTopic = world.TopicOf("mover.bounced")

// tellBounce emits bounced for a push in a direction, from a solid or, with nil, from an edge.
func tellBounce(i *world.Instance, push geom.Vec, solid *world.Thing) {
	if t := i.Thing(); t.Heard(bouncedTopic) {
		t.Emit(bouncedTopic, space.SidePayload(collide.Struck(push)), solid)
	}
}

func wrapInto(at, size float64) float64 {
	if at < 0 || at > size {
		return at - float64(size*math.Floor(at/size))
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
	drawArrow(c, t.Position(), t.Frame().Apply(geom.Vec{X: t.X + float64(m.vx/2), Y: t.Y + float64(m.vy/2)}), pathColor)
}
