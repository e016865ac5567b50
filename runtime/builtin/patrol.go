package builtin

import (
	"math"

	"diorama/runtime/field"
	"diorama/runtime/geom"
	"diorama/runtime/paint"
	"diorama/runtime/space"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

var _ = register(world.Define[patrol](world.Definition{
	ID: "patrol", Category: motionCategory, Icon: "patrol",
	Description: "Moves from point to point: for guards, lifts and moving platforms. With a Collider, solids stop it.",
	Fields: field.Specs{
		pointList("points", "The places to visit, counted as the Thing's own x and y are. Drag them in the viewport; the + handle adds one.").AtMost(10_000),
		field.Boolean("relative", false, "Counts the points from where the Thing starts, so that they move with it and suit a blueprint."),
		speedField(100),
		field.Enum("mode", []string{"loop", "pingPong", "once"}, "After the last point: on to the first, back the same way, or stop."),
		field.Number("pause", 0, "Seconds that it waits at each point.").In("s").AtLeast(0).By(0.1),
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
		from, to := t.Position(), p.frame(t).Apply(p.points.Item(index).Vec())
		move, arrives := stepToward(from, to, distance)
		faceWay(t, p.face, move)
		if space.Walk(t, move) != 0 {
			arrives = t.Position().Sub(from).Len() <= move.Len()/2 && standsOver(t, to)
		}
		if !arrives {
			return
		}
		p.leg, p.resting, distance = p.leg+1, float64(world.Ticks(p.pause)), distance-move.Len()
		c.Emit("arrived", value.Int(index))
	}
}

// standsOver reports whether a point is within a Thing's collider. That is near enough for a point
// that a solid keeps it from, such as one dropped a little into the floor.
func standsOver(t *world.Thing, point geom.Vec) bool {
	shape := space.Of(t).UprightShape(t)
	return shape.Bounds().Contains(point)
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
	if last, spare := p.spareHandle(i.Thing()); !i.Thing().World().Playing() {
		c.DashedLine(last, spare, c.Pixels(1), c.Pixels(3), pathColor)
		c.Text("+", spare.Add(geom.Vec{X: c.Pixels(8)}), paint.TextStyle{Size: c.Pixels(18), Color: pathColor, Middle: true})
	}
}

// spareHandle returns where the handle lies that adds a point: a little way from the last one.
func (p *patrol) spareHandle(t *world.Thing) (last, handle geom.Vec) {
	if last = t.Position(); p.points.Len() > 0 {
		last = p.frame(t).Apply(p.points.Item(p.points.Len() - 1).Vec())
	}
	return last, last.Add(geom.Vec{X: 48, Y: -48})
}

// patrolHandles gives a handle for each point, and one that adds a point. The first way that is
// dragged out starts where the Thing stands.
func patrolHandles(i *world.Instance) []world.Handle {
	p, t := world.Fields[patrol](i), i.Thing()
	points, frame := p.points, p.frame(t)
	back, _ := frame.Invert()
	var handles []world.Handle
	add := func(at geom.Vec, n int) {
		handles = append(handles, world.Handle{At: at, Field: "points", Adds: n == points.Len(), Move: func(to geom.Vec) value.Value { return points.Splice(n, 1, wholePoint(back, to)) }})
	}
	for n, point := range points.Items() {
		add(frame.Apply(point.Vec()), n)
	}
	if points.Len() == 0 {
		points = value.List(wholePoint(back, t.Position()))
	}
	_, spare := p.spareHandle(t)
	add(spare, points.Len())
	return handles
}
