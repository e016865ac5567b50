package space

import (
	"math"

	"diorama/runtime/geom"
	"diorama/runtime/space/route"
)

// WayTo returns the points that take the Thing from where it stands to a goal, or nil if there is no
// way. Spend is told of the work as it is done.
func (g *Ground) WayTo(goal geom.Vec, diagonal bool, spend func(int)) []geom.Vec {
	goal, ok := g.standing(goal)
	if !ok {
		return nil
	}
	here := g.thing.Position()
	if g.CellAt(here) == g.CellAt(goal) && g.Clear(here, goal) {
		return []geom.Vec{goal}
	}
	way := g.wayByCells(here, goal, diagonal, spend)
	if body := g.Body.Bounds(); !g.uneven && max(-body.Min.X, -body.Min.Y, body.Max.X, body.Max.Y) <= g.cell/2 {
		return way // there is no gap but whole cells
	}
	limit := math.Inf(1)
	if way != nil { // it leaves the grid for a short cut, but not just to hug a corner
		limit = -2 * g.cell
		for n, from := range append([]geom.Vec{here}, way[:len(way)-1]...) {
			limit += float64(0.75 * lengthOf(way[n].Sub(from), diagonal))
		}
	}
	if shorter := g.wayThroughGaps(here, goal, diagonal, limit, spend); shorter != nil {
		return shorter
	}
	return way
}

// wayByCells returns a way from centre to centre of the cells between two points, or nil.
func (g *Ground) wayByCells(here, goal geom.Vec, diagonal bool, spend func(int)) (way []geom.Vec) {
	first, last, spot := g.CellAt(here), g.CellAt(goal), g.spots(goal, here)
	g.bounds = g.solids.Extent(g.thing.World()).Union(geom.Centered(spot(first), g.cell, g.cell)).Union(geom.Centered(spot(last), g.cell, g.cell))
	cells, found := route.Map{Diagonal: diagonal, Open: func(from, to route.Cell) bool {
		spend(1)
		return g.bounds.Contains(spot(to)) && g.Clear(spot(from), spot(to))
	}}.Find(first, last)
	if !found || len(cells) == 0 {
		return nil
	}
	if !g.Clear(here, spot(cells[0])) {
		way = append(way, spot(first))
	}
	from := spot(first)
	for _, cell := range cells {
		if cell != last || len(way) == 0 || !g.Clear(from, goal) {
			from = spot(cell)
			way = append(way, from)
		}
	}
	return append(way, goal)
}
