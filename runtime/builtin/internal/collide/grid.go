package collide

import (
	"math"

	"diorama/runtime/geom"
)

// Tile says how a cell of a Grid stops what moves.
type Tile uint8

// The kinds of cell.
const (
	Open   Tile = iota
	OneWay      // stops only what comes down on it
	Solid
)

// Grid is the solid cells of a tile map, in the map's own space.
type Grid struct {
	Origin, Cell  geom.Vec // the top left of the first cell, and the size of each
	Columns, Rows int
	At            func(column, row int) Tile // asked only about cells in the grid
}

// Cells calls found for every cell that is not open and may meet an area. The area and the shapes
// are in the space that pose maps the grid into.
func (g *Grid) Cells(pose geom.Affine, area geom.Rect, found func(cell Shape, kind Tile)) {
	back, ok := pose.Invert()
	if !ok || !(g.Cell.X > 0 && g.Cell.Y > 0) {
		return
	}
	local := back.Bounds(area)
	left, right := linesUnder(local.Min.X-g.Origin.X, local.Max.X-g.Origin.X, g.Cell.X, g.Columns)
	top, bottom := linesUnder(local.Min.Y-g.Origin.Y, local.Max.Y-g.Origin.Y, g.Cell.Y, g.Rows)
	for row := top; row < bottom; row++ {
		for column := left; column < right; column++ {
			if kind := g.At(column, row); kind != Open {
				center := geom.Vec{X: (float64(column) + 0.5) * g.Cell.X, Y: (float64(row) + 0.5) * g.Cell.Y}
				found(Placed(pose, center.Add(g.Origin), g.Cell, false), kind)
			}
		}
	}
}

// linesUnder returns the first row or column under a stretch, and the one after the last.
func linesUnder(from, to, size float64, count int) (first, end int) {
	from, to = max(0, math.Floor(from/size)), min(float64(count), math.Floor(to/size)+1)
	if !(from < to) {
		return 0, 0
	}
	return int(from), int(to)
}

// Placed returns a box of some size, or the circle as wide as its longer side, under a transform.
func Placed(pose geom.Affine, center, size geom.Vec, round bool) Shape {
	across, down := geom.Vec{X: pose.A, Y: pose.B}, geom.Vec{X: pose.C, Y: pose.D}
	upright := pose.B == 0 && pose.C == 0
	scale := geom.Vec{X: math.Abs(pose.A), Y: math.Abs(pose.D)}
	if !upright {
		scale = geom.Vec{X: across.Len(), Y: down.Len()}
	}
	s := Shape{Center: pose.Apply(center), Half: geom.Vec{X: size.X * scale.X / 2, Y: size.Y * scale.Y / 2}}
	switch {
	case round:
		return Circle(s.Center, max(s.Half.X, s.Half.Y))
	case upright:
		return s
	}
	return s.Turned(across.Unit())
}
