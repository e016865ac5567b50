package space

import (
	"math"
	"slices"

	"diorama/runtime/collide"
	"diorama/runtime/geom"
	"diorama/runtime/space/route"
)

// gaps is the Ground with more places to stand than the centres of cells: those at which the Thing is
// flush with a solid. Any gap that it fits has a row of them, each within a cell of the last.
type gaps struct {
	*Ground
	spots   map[route.Cell][]geom.Vec
	rims    map[piece][]geom.Vec
	scratch []geom.Vec
}

// piece names an obstacle.
type piece struct {
	owner uint32
	key   uint64
}

// wayThroughGaps returns a way between two points that is shorter than a limit, or nil.
func (g *Ground) wayThroughGaps(here, goal geom.Vec, diagonal bool, limit float64, spend func(int)) []geom.Vec {
	all, last := gaps{Ground: g, spots: map[route.Cell][]geom.Vec{}, rims: map[piece][]geom.Vec{}}, g.CellAt(goal)
	way, _ := route.Graph[geom.Vec]{
		Next: func(from geom.Vec) []geom.Vec {
			cell, next := g.CellAt(from), all.scratch[:0]
			for y := cell.Y - 1; y <= cell.Y+1; y++ {
				for x := cell.X - 1; x <= cell.X+1; x++ {
					if next = append(next, all.spotsIn(route.Cell{X: x, Y: y})...); x == last.X && y == last.Y {
						next = append(next, goal)
					}
				}
			}
			all.scratch = next
			return next
		},
		Open: func(from, to geom.Vec) bool {
			spend(1)
			return g.Clear(from, to)
		},
		Cost:  func(from, to geom.Vec) float64 { return lengthOf(to.Sub(from), diagonal) },
		Limit: limit,
	}.Find(here, goal)
	return way
}

// lengthOf measures a move. For a Thing that may not step diagonally, a slanted one is a little
// longer than its two straight parts.
func lengthOf(move geom.Vec, diagonal bool) float64 {
	if diagonal {
		return move.Len()
	}
	x, y := math.Abs(move.X), math.Abs(move.Y)
	return x + y + float64(min(x, y)/8)
}

func (g *gaps) spotsIn(cell route.Cell) []geom.Vec {
	spots, known := g.spots[cell]
	if known {
		return spots
	}
	center := g.CenterOf(cell)
	add := func(p geom.Vec) {
		if g.CellAt(p) == cell && g.bounds.Contains(p) && !slices.Contains(spots, p) {
			spots = append(spots, p)
		}
	}
	add(center)
	body := g.Body.Moved(center)
	for _, o := range g.solids.Around(g.thing, body.Bounds().Grow(g.cell)) {
		rim := g.rimOf(&o)
		for n, from := range rim {
			add(from)
			side, to := rim[(n+1)%len(rim)].Sub(from), center.Sub(from)
			if part := to.X / side.X; part > 0 && part < 1 {
				add(geom.Vec{X: center.X, Y: from.Y + float64(side.Y*part)})
			}
			if part := to.Y / side.Y; part > 0 && part < 1 {
				add(geom.Vec{X: from.X + float64(side.X*part), Y: center.Y})
			}
		}
	}
	spots = slices.DeleteFunc(spots, func(p geom.Vec) bool { return !g.Clear(p, p) })
	g.spots[cell] = spots
	return spots
}

func (g *gaps) rimOf(o *collide.Obstacle) []geom.Vec {
	name := piece{o.Owner, o.Key}
	if g.rims[name] == nil && !o.OneWay {
		g.rims[name] = collide.Around(&g.Body, &o.Shape)
	}
	return g.rims[name]
}

// fitsGrid reports whether an obstacle is a box of whole cells.
func (g *Ground) fitsGrid(s *collide.Shape) bool {
	box := s.Bounds()
	onLine := func(at float64) bool { return math.Abs(math.Remainder(at, g.cell)) < collide.Slack }
	return s.Kind == collide.Rectangle && s.Axis == geom.Vec{} && onLine(box.Min.X) && onLine(box.Min.Y) && onLine(box.Max.X) && onLine(box.Max.Y)
}
