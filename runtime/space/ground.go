package space

import (
	"math"

	"diorama/runtime/collide"
	"diorama/runtime/geom"
	"diorama/runtime/space/route"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// Ground is the scene as square cells, for one Thing that plans its way.
type Ground struct {
	thing  *world.Thing
	cell   float64
	Body   collide.Shape // the Thing's shape as if it stood at (0, 0)
	bounds geom.Rect     // holds the centre of every cell that can be walked on
	solids *Solids
	uneven bool                          // something that does not fit the grid has been in the way
	Skips  func(owner *world.Thing) bool // which solids do not count; may be nil
}

// GroundFor gives the Thing a body half a cell wide.
func GroundFor(t *world.Thing, cell float64, s *Solids) Ground {
	return Ground{thing: t, cell: cell, solids: s,
		Body: collide.Box(geom.Centered(geom.Vec{}, cell/2, cell/2)), bounds: geom.Rect{Max: t.World().Size()}}
}

// CellAt returns the cell that holds a point.
func (g *Ground) CellAt(p geom.Vec) route.Cell {
	line := func(at float64) int { return int(max(-1e9, min(1e9, math.Floor(at/g.cell)))) }
	return route.Cell{X: line(p.X), Y: line(p.Y)}
}

// CenterOf returns the middle of a cell.
func (g *Ground) CenterOf(c route.Cell) geom.Vec {
	return geom.Vec{X: float64((float64(c.X) + 0.5) * g.cell), Y: float64((float64(c.Y) + 0.5) * g.cell)}
}

// Clear reports whether the Thing can walk in a straight line between two points.
func (g *Ground) Clear(from, to geom.Vec) bool {
	body, move := g.Body.Moved(from), to.Sub(from)
	end := body.Moved(move)
	for _, o := range g.solids.Around(g.thing, body.Swept(move)) {
		if o.OneWay || g.Skips != nil && g.Skips(g.thing.World().Thing(value.ThingID(o.Owner))) {
			continue
		}
		hit, met := collide.Sweep(&body, move, &o.Shape, -collide.Slack)
		if !met {
			continue
		}
		leaving := hit.Enter < 0 && move.Dot(hit.Normal) >= 0
		if depth, _ := collide.Overlap(&end, &o.Shape); !leaving || depth > collide.Slack {
			g.uneven = g.uneven || !g.fitsGrid(&o.Shape)
			return false
		}
	}
	return true
}

// standing returns where the Thing can stand for a goal: on it or, if that is too near a wall, at
// the centre of its cell. It returns false for a goal inside a solid.
func (g *Ground) standing(goal geom.Vec) (geom.Vec, bool) {
	if g.Clear(goal, goal) {
		return goal, true
	}
	speck, center := *g, g.CenterOf(g.CellAt(goal))
	speck.Body = collide.Circle(geom.Vec{}, 0.5)
	return center, speck.Clear(center, goal) && g.Clear(center, center)
}

// spots returns the point to walk through in each cell. That is its centre, but where a wall hides
// the centre from one of a way's ends, it is that end.
func (g *Ground) spots(ends ...geom.Vec) func(route.Cell) geom.Vec {
	hidden := map[route.Cell]geom.Vec{}
	for _, end := range ends {
		if cell := g.CellAt(end); !g.Clear(end, g.CenterOf(cell)) {
			hidden[cell] = end
		}
	}
	return func(cell route.Cell) geom.Vec {
		if end, ok := hidden[cell]; ok {
			return end
		}
		return g.CenterOf(cell)
	}
}

// Open reports whether the Thing can step from one cell's centre to another's.
func (g *Ground) Open(from, to route.Cell) bool {
	return g.bounds.Contains(g.CenterOf(to)) && g.Clear(g.CenterOf(from), g.CenterOf(to))
}
