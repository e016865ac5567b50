package builtin

import (
	"math"

	"diorama/runtime/field"
	"diorama/runtime/geom"
	"diorama/runtime/paint"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

var _ = register(world.Define[patrol](world.Definition{
	ID: "patrol", Category: Motion, Icon: "patrol",
	Description: "Goes from point to point: for guards and lifts. With a Collider, solids stop it.",
	Fields: field.Specs{
		pointList("points", "The places to visit, counted as the Thing's own x and y are. Drag them in the viewport.").AtMost(10_000),
		field.Boolean("relative", false, "Counts the points from where the Thing starts, so that they move with it and suit a blueprint."),
		speedField(100),
		field.Enum("mode", []string{"loop", "pingPong", "once"}, "After the last point: on to the first, back the same way, or stop."),
		field.Number("pause", 0, "Seconds that it waits at each point.").AtLeast(0).By(0.1),
		faceField(),
		field.New("origin", field.TypeVector, "Where the Thing started.").Hide(),
		field.Boolean("begun", false, "Whether it has set out.").Hide(),
		field.Integer("leg", 0, "How many points it has reached.").AtLeast(0).Hide(),
		field.Integer("resting", 0, "Ticks left of its pause.").Hide(),
	},
	Events: []*world.Event{{Name: "arrived", Description: "It reached a point.",
		Payload: field.Specs{field.Integer("index", 0, "Which point; the first is 0.")}}},
	OnTick: world.Do((*patrol).tick),
	Look:   world.Look{Gizmo: drawPatrol, Handles: patrolHandles},
}))

type patrol struct {
	points          value.Value
	relative, begun bool
	speed, pause    float64
	mode, face      string
	origin          geom.Vec
	leg, resting    float64
}

// frame returns the transform from the points to the world.
func (p *patrol) frame(t *world.Thing) geom.Affine {
	switch {
	case !p.relative:
		return t.Frame()
	case p.begun:
		return t.Frame().Mul(geom.Shift(p.origin.X, p.origin.Y))
	}
	return t.Frame().Mul(geom.Shift(t.X, t.Y))
}

// heading returns the index of the point that it is on its way to, and false once it has ended.
func (p *patrol) heading() (int, bool) {
	leg, count := int(min(p.leg, math.MaxInt32)), p.points.Len()
	switch {
	case count < 2 || p.mode == "once":
		return leg, leg < count
	case p.mode == "pingPong":
		leg %= 2*count - 2
		return min(leg, 2*count-2-leg), true
	}
	return leg % count, true
}

func (p *patrol) tick(c *world.Call) {
	t := c.Thing
	if !p.begun {
		p.begun, p.origin = true, geom.Vec{X: t.X, Y: t.Y}
	}
	if p.resting > 0 {
		p.resting--
		return
	}
	distance := p.speed * world.Dt
	for range p.points.Len() {
		index, going := p.heading()
		if !going || p.resting > 0 || distance <= 0 || !t.Alive() {
			return
		}
		move, arrives := stepToward(t.Position(), p.frame(t).Apply(p.points.Item(index).Vec()), distance)
		faceWay(t, p.face, move)
		if walk(t, move) != 0 || !arrives {
			return
		}
		p.leg, p.resting, distance = p.leg+1, float64(world.Ticks(p.pause)), distance-move.Len()
		c.Emit("arrived", value.Int(index))
	}
}

func drawPatrol(i *world.Instance, c *paint.Canvas) {
	p := world.Fields[patrol](i)
	frame, from := p.frame(i.Thing()), i.Thing().Position()
	for n, point := range p.points.Items() {
		to := frame.Apply(point.Vec())
		if n > 0 {
			drawArrow(c, from, to, pathColor)
		} else {
			c.DashedLine(from, to, c.Pixels(1), c.Pixels(5), pathColor)
		}
		drawDot(c, to, pathColor)
		from = to
	}
	if p.mode == "loop" && p.points.Len() > 2 {
		drawArrow(c, from, frame.Apply(p.points.Item(0).Vec()), pathColor)
	}
}

func patrolHandles(i *world.Instance) []world.Handle {
	p := world.Fields[patrol](i)
	points, frame := p.points, p.frame(i.Thing())
	back, _ := frame.Invert()
	handles := make([]world.Handle, points.Len())
	for n, point := range points.Items() {
		handles[n] = world.Handle{At: frame.Apply(point.Vec()), Field: "points", Move: func(to geom.Vec) value.Value {
			to = back.Apply(to)
			return points.Splice(n, 1, value.Vec(geom.Vec{X: math.Round(to.X), Y: math.Round(to.Y)}))
		}}
	}
	return handles
}
