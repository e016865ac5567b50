package builtin

import (
	"diorama/runtime/field"
	"diorama/runtime/paint"
	"diorama/runtime/space"
	"diorama/runtime/world"
)

var _ = register(world.Define[follow](world.Definition{
	ID: "follow", Category: motionCategory, Icon: "follow",
	Description: "Moves straight toward another Thing: for an enemy that chases the player. With a Collider, solids stop it.",
	Fields: field.Specs{
		field.Ref("target", "The Thing to follow."),
		speedField(100),
		field.Number("stopAt", 0, "How far from the target it stops, in pixels.").In("px").Range(0, maxDistance),
		faceField(),
		field.Boolean("there", false, "Whether it had arrived in the last tick.").Hide(),
	},
	Events: []*world.Event{{Name: "arrived", Description: "It caught up with the Thing that it follows, which is the target."}},
	OnTick: world.Do((*follow).tick),
	Look:   world.Look{Gizmo: drawFollow},
}))

type follow struct {
	target        world.Ref
	speed, stopAt float64
	face          string
	there         bool
}

func (f *follow) tick(c *world.Call) {
	t, target, was := c.Thing, f.target.Thing(c.Thing), f.there
	if f.there = false; target == nil {
		return
	}
	way := target.Position().Sub(t.Position())
	faceWay(t, f.face, way)
	blocker := space.Walk(t, way.Unit().Mul(max(0, min(f.speed*world.Dt, way.Len()-f.stopAt))))
	const near = 0.01
	if f.there = blocker == target.ID() || target.Position().Sub(t.Position()).Len() <= f.stopAt+near; f.there && !was {
		c.Self.Emit("arrived", target)
	}
}

func drawFollow(i *world.Instance, c *paint.Canvas) {
	f := world.Fields[follow](i)
	if target := f.target.Thing(i.Thing()); target != nil && f.stopAt > 0 {
		drawRing(c, target.Position(), f.stopAt, pathColor)
	}
}
