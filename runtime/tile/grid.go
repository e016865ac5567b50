// Package tile is the model of a tile map: its grid, tile sets and cells, their saved form, and
// their drawing. It knows nothing of Worlds; the tilemap component and the tile tools share it.
package tile

import (
	"image"
	"math"

	"diorama/runtime/geom"
	"diorama/runtime/paint"
)

// The orientations of a Grid.
const (
	orthogonal = "orthogonal"
	isometric  = "isometric"
	staggered  = "staggered"
	hexagonal  = "hexagonal"
)

// grid places cells. The top left of the box around cell (0, 0) is the origin.
type grid struct {
	orientation string
	cell        geom.Vec // the size of the box around a cell
	step        geom.Vec // from one column and row to the next, unless isometric
	shift       geom.Vec // of every other row (X) or column (Y)
	shiftEven   bool
	up, left    bool // the order of drawing
}

func newGrid(f *Fields) grid {
	g := grid{orientation: f.Orientation, cell: geom.Vec{X: float64(max(f.TileWidth, 1)), Y: float64(max(f.TileHeight, 1))}}
	switch g.orientation {
	case isometric:
	case staggered, hexagonal:
		width, height, side := max(f.TileWidth&^1, 2), max(f.TileHeight&^1, 2), 0
		if g.orientation == hexagonal {
			side = f.HexSide
		}
		g.cell = geom.Vec{X: float64(width), Y: float64(height)}
		g.step, g.shiftEven = g.cell, f.StaggerIndex == "even"
		if f.StaggerAxis == "x" {
			g.step.X, g.shift.Y = float64((width-side)/2+side), float64(height/2)
		} else {
			g.step.Y, g.shift.X = float64((height-side)/2+side), float64(width/2)
		}
	default:
		g.orientation, g.step = orthogonal, g.cell
		g.up, g.left = f.RenderOrder == "right-up" || f.RenderOrder == "left-up", f.RenderOrder == "left-down" || f.RenderOrder == "left-up"
	}
	return g
}

// basis takes a column and row to the top left of their box, but for the shift.
func (g *grid) basis() geom.Affine {
	if g.orientation == isometric {
		return geom.Affine{A: g.cell.X / 2, B: g.cell.Y / 2, C: -g.cell.X / 2, D: g.cell.Y / 2}
	}
	return geom.Affine{A: g.step.X, D: g.step.Y}
}

func (g *grid) shifted(index int) bool { return (index&1 == 0) == g.shiftEven }

// CellBox returns the box around a cell.
func (g *grid) CellBox(column, row int) geom.Rect {
	at := g.basis().Apply(geom.Vec{X: float64(column), Y: float64(row)})
	if g.shift.X != 0 && g.shifted(row) || g.shift.Y != 0 && g.shifted(column) {
		at = at.Add(g.shift)
	}
	return geom.Rect{Min: at, Max: at.Add(g.cell)}
}

// CellOutline appends the corners of a cell to points.
func (g *grid) CellOutline(points []geom.Vec, column, row int) []geom.Vec {
	box := g.CellBox(column, row)
	lo, hi, mid := box.Min, box.Max, box.Center()
	switch slant := g.cell.Sub(g.step); {
	case g.orientation == orthogonal:
		return append(points, lo, geom.Vec{X: hi.X, Y: lo.Y}, hi, geom.Vec{X: lo.X, Y: hi.Y})
	case g.orientation != hexagonal:
		return append(points, geom.Vec{X: mid.X, Y: lo.Y}, geom.Vec{X: hi.X, Y: mid.Y}, geom.Vec{X: mid.X, Y: hi.Y}, geom.Vec{X: lo.X, Y: mid.Y})
	case g.shift.X != 0:
		return append(points, geom.Vec{X: mid.X, Y: lo.Y}, geom.Vec{X: hi.X, Y: lo.Y + slant.Y}, geom.Vec{X: hi.X, Y: hi.Y - slant.Y},
			geom.Vec{X: mid.X, Y: hi.Y}, geom.Vec{X: lo.X, Y: hi.Y - slant.Y}, geom.Vec{X: lo.X, Y: lo.Y + slant.Y})
	default:
		return append(points, geom.Vec{X: lo.X, Y: mid.Y}, geom.Vec{X: lo.X + slant.X, Y: lo.Y}, geom.Vec{X: hi.X - slant.X, Y: lo.Y},
			geom.Vec{X: hi.X, Y: mid.Y}, geom.Vec{X: hi.X - slant.X, Y: hi.Y}, geom.Vec{X: lo.X + slant.X, Y: hi.Y})
	}
}

// CellAt returns the column and row of the cell that holds a point. The grid has no end.
func (g *grid) CellAt(p geom.Vec) image.Point {
	switch g.orientation {
	case orthogonal:
		return image.Pt(floor(p.X/g.cell.X), floor(p.Y/g.cell.Y))
	case isometric:
		x, y := p.X/g.cell.X-0.5, p.Y/g.cell.Y
		return image.Pt(floor(y+x), floor(y-x))
	}
	near := g.Cover(geom.Rect{Min: p, Max: p})
	var corners [6]geom.Vec
	for row := near.Min.Y; row < near.Max.Y; row++ {
		for column := near.Min.X; column < near.Max.X; column++ {
			if encloses(g.CellOutline(corners[:0], column, row), p) {
				return image.Pt(column, row)
			}
		}
	}
	return near.Min
}

// encloses reports whether p is in a convex outline that runs clockwise.
func encloses(outline []geom.Vec, p geom.Vec) bool {
	for i, a := range outline {
		side, to := outline[(i+1)%len(outline)].Sub(a), p.Sub(a)
		if side.X*to.Y < side.Y*to.X {
			return false
		}
	}
	return true
}

// Cover returns columns and rows, on the endless grid, that include every cell that meets a box.
func (g *grid) Cover(r geom.Rect) image.Rectangle {
	if g.orientation == orthogonal {
		return image.Rectangle{g.CellAt(r.Min), g.CellAt(r.Max).Add(image.Pt(1, 1))}
	}
	inverse, _ := g.basis().Invert()
	r.Min = r.Min.Sub(g.cell).Sub(g.shift)
	r = inverse.Bounds(r)
	return image.Rect(floor(r.Min.X), floor(r.Min.Y), floor(r.Max.X)+1, floor(r.Max.Y)+1)
}

// around returns a box around some cells.
func (g *grid) around(cells image.Rectangle) geom.Rect {
	if cells.Empty() {
		return geom.Rect{}
	}
	r := g.basis().Bounds(paint.RectOf(image.Rectangle{cells.Min, cells.Max.Sub(image.Pt(1, 1))}))
	r.Max = r.Max.Add(g.cell).Add(g.shift)
	return r
}

// inOrder visits cells from the back of the picture to the front.
func (g *grid) inOrder(cells image.Rectangle, visit func(column, row int)) {
	lo, hi := cells.Min, cells.Max.Sub(image.Pt(1, 1))
	switch {
	case g.orientation == isometric:
		for depth := lo.X + lo.Y; depth <= hi.X+hi.Y; depth++ {
			for column := max(lo.X, depth-hi.Y); column <= min(hi.X, depth-lo.Y); column++ {
				visit(column, depth-column)
			}
		}
	case g.shift.Y != 0:
		for half := range 2 * cells.Dy() {
			for column := lo.X; column <= hi.X; column++ {
				if g.shifted(column) == (half%2 == 1) {
					visit(column, lo.Y+half/2)
				}
			}
		}
	default:
		for y := range cells.Dy() {
			for x := range cells.Dx() {
				visit(nth(x, lo.X, hi.X, g.left), nth(y, lo.Y, hi.Y, g.up))
			}
		}
	}
}

func nth(n, lo, hi int, backwards bool) int {
	if backwards {
		return hi - n
	}
	return lo + n
}

// floor rounds down, and holds the result far inside an int.
func floor(v float64) int {
	const limit = 1 << 28
	if !(v > -limit) {
		return -limit
	}
	return int(math.Floor(min(v, limit)))
}
