package builtin

import (
	"math"

	"diorama/runtime/builtin/internal/route"
	"diorama/runtime/collide"
	"diorama/runtime/field"
	"diorama/runtime/geom"
	"diorama/runtime/paint"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

func cellField() *field.Spec {
	return field.Number("cell", 32, "The side of a cell, in pixels. The grid starts at the scene's top left.").In("px").Range(1, maxDistance)
}

// ground is the scene as square cells, for one Thing that plans its way.
type ground struct {
	thing  *world.Thing
	cell   float64
	body   collide.Shape // the Thing's shape as if it stood at (0, 0)
	bounds geom.Rect     // holds the centre of every cell that can be walked on
	solids *solids
	skips  func(owner *world.Thing) bool // which solids do not count; may be nil
}

// groundFor gives the Thing a body half a cell wide.
func groundFor(t *world.Thing, cell float64, s *solids) ground {
	return ground{thing: t, cell: cell, solids: s,
		body: collide.Box(geom.Centered(geom.Vec{}, cell/2, cell/2)), bounds: geom.Rect{Max: t.World().Size()}}
}

func (g *ground) cellAt(p geom.Vec) route.Cell {
	line := func(at float64) int { return int(max(-1e9, min(1e9, math.Floor(at/g.cell)))) }
	return route.Cell{X: line(p.X), Y: line(p.Y)}
}

func (g *ground) centerOf(c route.Cell) geom.Vec {
	return geom.Vec{X: (float64(c.X) + 0.5) * g.cell, Y: (float64(c.Y) + 0.5) * g.cell}
}

// clear reports whether the Thing can walk in a straight line between two points.
func (g *ground) clear(from, to geom.Vec) bool {
	body, move := g.body.Moved(from), to.Sub(from)
	end := body.Moved(move)
	for _, o := range g.solids.around(g.thing, body.Swept(move)) {
		if o.OneWay || g.skips != nil && g.skips(g.thing.World().Thing(value.ThingID(o.Owner))) {
			continue
		}
		hit, met := collide.Sweep(&body, move, &o.Shape, -collide.Slack)
		if !met {
			continue
		}
		leaving := hit.Enter < 0 && move.Dot(hit.Normal) >= 0
		if depth, _ := collide.Overlap(&end, &o.Shape); !leaving || depth > collide.Slack {
			return false
		}
	}
	return true
}

// standing returns where the Thing can stand for a goal: on it or, if that is too near a wall, at
// the centre of its cell. It returns false for a goal inside a solid.
func (g *ground) standing(goal geom.Vec) (geom.Vec, bool) {
	if g.clear(goal, goal) {
		return goal, true
	}
	speck, center := *g, g.centerOf(g.cellAt(goal))
	speck.body = collide.Circle(geom.Vec{}, 0.5)
	return center, speck.clear(center, goal) && g.clear(center, center)
}

// spots returns the point to walk through in each cell. That is its centre, but where a wall hides
// the centre from one of a way's ends, it is that end.
func (g *ground) spots(ends ...geom.Vec) func(route.Cell) geom.Vec {
	hidden := map[route.Cell]geom.Vec{}
	for _, end := range ends {
		if cell := g.cellAt(end); !g.clear(end, g.centerOf(cell)) {
			hidden[cell] = end
		}
	}
	return func(cell route.Cell) geom.Vec {
		if end, ok := hidden[cell]; ok {
			return end
		}
		return g.centerOf(cell)
	}
}

// open reports whether the Thing can step from one cell's centre to another's.
func (g *ground) open(from, to route.Cell) bool {
	return g.bounds.Contains(g.centerOf(to)) && g.clear(g.centerOf(from), g.centerOf(to))
}

func (g *ground) centersOf(cells []route.Cell) []value.Value {
	points := make([]value.Value, len(cells))
	for i, c := range cells {
		points[i] = value.Vec(g.centerOf(c))
	}
	return points
}

// drawWay shows what is left of a planned way.
func drawWay(c *paint.Canvas, t *world.Thing, way value.Value, next int) {
	from := t.Position()
	for ; next < way.Len(); next++ {
		to := way.Item(next).Vec()
		c.Line(from, to, c.Pixels(1.5), pathColor)
		from = to
	}
	drawDot(c, from, pathColor)
}
