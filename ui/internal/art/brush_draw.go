package art

import (
	"image"
	"image/color"

	"diorama/runtime/geom"
	"diorama/runtime/paint"
	"diorama/runtime/tile"
)

// Draw paints the map's grid and collisions, and what a press would do, on a canvas whose Transform
// is the world's. The stroke under way may be nil.
func (b *Brush) Draw(c *paint.Canvas, p Pointer, s *Stroke) {
	t, m := b.target()
	if m == nil {
		return
	}
	c.Transform = c.Transform.Mul(t.Transform())
	toLocal, _ := t.Transform().Invert()
	at, seen := m.CellAt(toLocal.Apply(p.At)), m.Cover(c.Visible())
	mode, erases := b.modeWith(p.Held)
	cells, origin := span(at, at), at
	if s != nil {
		mode, erases, origin = s.mode, s.erases, s.first
	}
	if s != nil && (mode == boxing || mode == picking) {
		cells = span(s.first, s.last)
	} else if mode == painting {
		cells = b.footprint(at, erases)
	}
	drawCells(c, m, seen)
	DrawCollisions(c, m)
	if shown := cells.Intersect(seen); !erases && mode != picking && shown.Dx()*shown.Dy() <= mostDrawnCells {
		c.Tint = paint.Fade(white, 0.65)
		tilesAt := func(cell image.Point) []tile.Tile { return b.stamp.at(cell.Sub(origin)) }
		if terrain := m.Terrain(b.terrain); terrain != nil {
			changes := m.Paint(tile.CellsIn(shown), terrain, false)
			tilesAt, shown = func(cell image.Point) []tile.Tile { return changes[cell] }, shown.Inset(-1)
		}
		for _, cell := range tile.CellsIn(shown) {
			for _, laid := range tilesAt(cell) {
				m.DrawTile(c, laid, cell.X, cell.Y, 0)
			}
		}
		c.Tint = white
	}
	drawCursor(c, m, cells, erases)
}

const mostDrawnCells = 12_000

// drawCells marks the corners of cells.
func drawCells(c *paint.Canvas, m *tile.Map, seen image.Rectangle) {
	if seen.Dx() > mostDrawnCells || seen.Dx()*seen.Dy() > mostDrawnCells || m.CellBox(0, 0).Size().X < c.Pixels(14) {
		return
	}
	var room [6]geom.Vec
	dot := c.Pixels(2)
	for _, cell := range tile.CellsIn(seen) {
		corners := m.CellOutline(room[:0], cell.X, cell.Y)
		for _, corner := range corners[:1+len(corners)/6] {
			c.Rect(geom.Centered(corner, dot, dot), 0, color.NRGBA{R: 170, G: 176, B: 190, A: 110})
		}
	}
}

func drawCursor(c *paint.Canvas, m *tile.Map, cells image.Rectangle, erases bool) {
	ink, lo, hi := white, cells.Min, cells.Max.Sub(image.Pt(1, 1))
	outline := m.CellOutline(nil, lo.X, lo.Y)
	if lo != hi {
		box := m.CellBox(lo.X, lo.Y).Union(m.CellBox(hi.X, hi.Y))
		outline = []geom.Vec{box.Min, pt(box.Max.X, box.Min.Y), box.Max, pt(box.Min.X, box.Max.Y)}
		if m.Fields().Orientation == "isometric" {
			for i, cell := range [4]image.Point{lo, {hi.X, lo.Y}, hi, {lo.X, hi.Y}} {
				outline[i] = m.CellOutline(nil, cell.X, cell.Y)[i]
			}
		}
	}
	if erases {
		ink = CollisionInk(tile.Solid)
		c.Polygon(outline, paint.Fade(ink, 0.3))
	}
	c.Polyline(outline, true, c.Pixels(3.5), paint.Fade(black, 0.5))
	c.Polyline(outline, true, c.Pixels(1.5), ink)
}
