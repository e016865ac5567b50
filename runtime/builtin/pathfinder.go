package builtin

import (
	"diorama/runtime/field"
	"diorama/runtime/geom"
	"diorama/runtime/paint"
	"diorama/runtime/space"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

var _ = register(world.Define[pathfinder](world.Definition{
	ID: "pathfinder", Category: motionCategory, Icon: "pathfinder",
	Description: "Finds the shortest way round solids and solid tiles, and walks it. With a Collider, it takes only ways that it fits.",
	Fields: field.Specs{
		speedField(100),
		cellField(),
		field.Boolean("diagonal", false, "Whether it may step diagonally."),
		faceField(),
		field.Enum("plan", []string{"none", "walking", "blocked"}, "What it is doing.").Hide(),
		pointList("way", "The points of its way; the last is the goal.").Hide(),
		field.Integer("next", 0, "The point that it is heading for.").AtLeast(0).Hide(),
	},
	Actions: []*world.Action{
		{Name: "goTo", Description: "Sets out for a point. A search looks at no more than 131,072 cells.", Body: world.Do((*pathfinder).goTo),
			Params: xy(0, "The point, in the world.")},
		{Name: "stop", Description: "Stops where it is.", Body: world.Do(func(p *pathfinder, _ *world.Call) { p.halt() })},
	},
	Conditions: []*world.Action{
		{Name: "isMoving", Description: "It is on its way.", Body: world.Test(func(p *pathfinder, _ *world.Call) bool { return p.plan == "walking" })},
	},
	Events: []*world.Event{
		{Name: "arrived", Description: "It reached its goal."},
		{Name: "blocked", Description: "There is no way to its goal, or there no longer is."},
	},
	OnTick: world.Do((*pathfinder).tick),
	Look: world.Look{Gizmo: func(i *world.Instance, c *paint.Canvas) {
		p := world.Fields[pathfinder](i)
		drawWay(c, i.Thing(), p.way, int(p.next))
	}},
}))

type pathfinder struct {
	speed, cell float64
	diagonal    bool
	face, plan  string
	way         value.Value
	next        float64
}

func (p *pathfinder) halt() { p.plan, p.way, p.next = "none", value.List(), 0 }

func (p *pathfinder) ground(t *world.Thing, s *space.Solids) space.Ground {
	g := space.GroundFor(t, p.cell, s)
	if k := space.Of(t); k != nil {
		g.Body = k.UprightShape(t).Moved(t.Position().Mul(-1))
	}
	return g
}

func (p *pathfinder) goTo(c *world.Call) { p.search(c, xyParam(c)) }

func (p *pathfinder) search(c *world.Call, goal geom.Vec) {
	p.halt()
	g := p.ground(c.Thing, space.FreshSolids(c.World))
	p.plan = "blocked"
	if way := g.WayTo(goal, p.diagonal, c.Spend); len(way) > 0 {
		p.plan, p.way = "walking", listOf(way)
	}
}

func (p *pathfinder) tick(c *world.Call) {
	t := c.Thing
	if p.plan == "walking" && int(p.next) < p.way.Len() {
		if g := p.ground(t, space.SolidsOf(c.World)); !g.Clear(t.Position(), p.way.Item(int(p.next)).Vec()) {
			p.search(c, p.way.Item(p.way.Len()-1).Vec())
		}
	}
	switch p.plan {
	case "blocked":
		p.halt()
		c.Emit("blocked")
	case "walking":
		if p.next = float64(stride(t, p.way, int(p.next), p.speed*world.Dt, p.face)); int(p.next) >= p.way.Len() {
			p.halt()
			c.Emit("arrived")
		}
	}
}
