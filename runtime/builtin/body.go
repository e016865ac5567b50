package builtin

import (
	"diorama/runtime/field"
	"diorama/runtime/geom"
	"diorama/runtime/paint"
	"diorama/runtime/physics"
	"diorama/runtime/space"
	"diorama/runtime/world"
)

var _ = register(world.Define[space.Body](world.Definition{
	ID: "body", Category: motionCategory, Icon: "body", Requires: []string{"collider"},
	Description: "Gives it physics: its Collider becomes a rigid body, which falls, tumbles, slides and stacks: for a crate, a ball or a plank. It meets other bodies, solids and tiles.",
	Fields: field.Specs{
		field.Number("gravity", 980, "Downward speed gained each second. Use 0 in a game that is seen from above.").In("px/s²").Range(-maxSpeed, maxSpeed),
		field.Number("mass", 1, "How heavy it is beside other bodies. A hero counts as 1.").Range(physics.MinMass, physics.MaxMass).By(0.1),
		field.Number("friction", 0.5, "How it grips: 0 is ice, and at 1 it stays on a slope of 45 degrees.").Range(0, 1e6).By(0.05),
		field.Number("bounce", 0, "The share of its speed that it comes back with, from 0 to 1.").Range(0, 1).By(0.05),
		field.Number("drag", 0, "How quickly its speed and spin die away. At 1, about a third is left after a second.").Range(0, 1e6).By(0.1),
		field.Boolean("lockRotation", false, "Keeps it from turning."),
		velocityField("vx", "Velocity X", "to the right").Range(-physics.MaxSpeed, physics.MaxSpeed),
		velocityField("vy", "Velocity Y", "downward").Range(-physics.MaxSpeed, physics.MaxSpeed),
		field.Number("spin", 0, "Degrees a second clockwise.").In("°/s").Range(-physics.MaxSpin, physics.MaxSpin),
		field.New("force", field.TypeVector, "What pushes it in the next step.").Hide(),
		field.Number("torque", 0, "What turns it in the next step.").Hide(),
	},
	Actions: []*world.Action{
		{Name: "push", Description: "Pushes it for one tick. Run it in every tick, for an engine, a wind or a magnet.",
			Params: shoveParams("The force: its mass times the speed to gain each second."),
			Body:   world.Do(func(b *space.Body, c *world.Call) { shove(b, c, b.Push) })},
		{Name: "kick", Description: "Changes its speed at once, as a bat or a blast does.",
			Params: shoveParams("The impulse: its mass times the speed to gain."),
			Body:   world.Do(func(b *space.Body, c *world.Call) { shove(b, c, b.Kick) })},
	},
	Conditions: []*world.Action{
		{Name: "isAsleep", Description: "It has come to rest, with all that it touches.",
			Body: world.Test(func(b *space.Body, c *world.Call) bool { return b.IsAsleep(c.Thing) })},
	},
	Events: []*world.Event{
		{Name: "hit", Description: "It struck a body, a solid or a tile map, which is the target.", Payload: field.Specs{
			field.Number("strength", 0, "The speed at which they met, in pixels a second.").In("px/s"),
			field.Number("x", 0, "Where, in the scene.").In("px"),
			field.Number("y", 0, "Where, in the scene.").In("px"),
		}},
	},
	OnPlayStart: world.Do((*space.Body).Start),
	OnDetach:    world.Do((*space.Body).Detach),
	// Bodies move before heroes do, who then ride them as they ride platforms.
	System:    always(stepBodies),
	Order:     platformerOrder - 1,
	NewLedger: func() world.Ledger { return new(space.Memory) },
	Look:      world.Look{Gizmo: paints(drawBody)},
}))

func shoveParams(what string) field.Specs {
	return append(xy(0, what),
		field.New("at", field.TypeVector, "Where on it, from its centre of mass. Anywhere else, it turns too.").Rare(),
		field.Boolean("turned", false, "Whether x, y and at turn with the Thing, so that x is ahead of it."))
}

func shove(b *space.Body, c *world.Call, give func(t *world.Thing, amount, at geom.Vec)) {
	amount, at := xyParam(c), c.Param("at").Vec()
	if c.Param("turned").Bool() {
		pose := c.Thing.Transform()
		ahead := geom.Vec{X: pose.A, Y: pose.B}.Unit()
		turn := geom.Affine{A: ahead.X, B: ahead.Y, C: -ahead.Y, D: ahead.X}
		amount, at = turn.Apply(amount), turn.Apply(at)
	}
	give(c.Thing, amount, b.Centre(c.Thing).Add(at))
}

// stepBodies moves the bodies, with the heroes among them.
func stepBodies(c *world.Call) {
	guests := world.Local[[]space.Guest](c.World)
	*guests = (*guests)[:0]
	for p, i := range world.Each[platformer](c.World) {
		*guests = append(*guests, space.Guest{Thing: i.Thing(), Floor: p.floor.Thing(i.Thing()), Velocity: geom.Vec{X: p.pressing.X, Y: p.vy}, Gravity: p.gravity})
	}
	for d, i := range world.Each[topDown](c.World) {
		*guests = append(*guests, space.Guest{Thing: i.Thing(), Velocity: d.pressing})
	}
	space.StepBodies(c, *guests)
}

// drawBody marks the centre of mass, and shows how far the velocity goes in a quarter of a second.
func drawBody(b *space.Body, i *world.Instance, c *paint.Canvas) {
	centre := b.Centre(i.Thing())
	drawRing(c, centre, c.Pixels(3), solidColor)
	drawArrow(c, centre, centre.Add(geom.Vec{X: b.VX, Y: b.VY}.Mul(0.25)), solidColor)
}
