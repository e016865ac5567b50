package builtin

import (
	"math"

	"diorama/runtime/field"
	"diorama/runtime/geom"
	"diorama/runtime/space"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

var _ = register(world.Define[draggable](world.Definition{
	ID: "draggable", Category: motionCategory, Icon: "draggable",
	Description: "Lets the player pick the Thing up by its look and move it with the pointer. A Body is carried, so that walls stop it and it can be thrown.",
	Fields: field.Specs{
		field.Number("grid", 0, "Its position snaps to multiples of this many pixels. 0 is no grid.").In("px").ZeroIs("none").Range(0, maxDistance),
		field.Boolean("held", false, "Whether the player is holding it.").Lock(),
		field.New("grip", field.TypeVector, "The way from the pointer to its centre.").Hide(),
	},
	Conditions: []*world.Action{
		{Name: "isHeld", Description: "The player is holding it.", Body: world.Test(func(d *draggable, _ *world.Call) bool { return d.held })},
	},
	Events: []*world.Event{
		{Name: "grabbed", Description: "The player picked it up.", Payload: xy(0, "Where it is, in the world.")},
		{Name: "dragged", Description: "The player moved it.", Payload: xy(0, "Where it is now, in the world.")},
		{Name: "dropped", Description: "The player let it go.", Payload: xy(0, "Where it lies, in the world.")},
	},
	Handlers: []world.Handler{{Event: "thing.clicked", Body: world.Do((*draggable).grab)}},
	OnTick:   world.Do((*draggable).tick),
}))

type draggable struct {
	grid float64
	held bool
	grip geom.Vec
}

func (d *draggable) grab(c *world.Call) {
	d.held, d.grip = true, c.Thing.Position().Sub(c.World.Pointer())
	emitPlace(c, "grabbed")
}

func (d *draggable) tick(c *world.Call) {
	if !d.held {
		return
	}
	to := c.World.Pointer().Add(d.grip)
	if d.grid > 0 {
		to = geom.Vec{X: math.Round(to.X/d.grid) * d.grid, Y: math.Round(to.Y/d.grid) * d.grid}
	}
	way := to.Sub(c.Thing.Position())
	if b := world.Active[space.Body](c.Thing); b != nil {
		if b.Carry(way); way.Len() > 0.5 {
			emitPlace(c, "dragged")
		}
	} else if way.Len() > 1e-9 {
		c.Thing.SetPosition(to)
		emitPlace(c, "dragged")
	}
	if !c.World.KeyDown("MouseLeft") {
		d.held = false
		emitPlace(c, "dropped")
	}
}

func emitPlace(c *world.Call, event string) {
	at := c.Thing.Position()
	c.Emit(event, value.Num(at.X), value.Num(at.Y))
}
