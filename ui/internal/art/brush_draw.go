package art

import (
	"image"
	"image/color"

	"diorama/runtime/geom"
	"diorama/runtime/paint"
	"diorama/runtime/tile"
)

var (
	solidInk  = color.NRGBA{R: 255, G: 96, B: 96, A: 255}
	oneWayInk = color.NRGBA{R: 255, G: 214, B: 80, A: 255}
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
	if shown := cells.Intersect(seen); !erases && mode != picking && shown.Dx()*shown.Dy() <= mostDrawnCells {
		c.Tint = paint.Fade(white, 0.65)
		for _, cell := range cellsIn(shown) {
			for _, laid := range b.stamp.at(cell.Sub(origin)) {
				m.DrawTile(c, laid, cell.X, cell.Y, 0)
			}
		}
		c.Tint = white
	}
	drawCursor(c, m, cells, erases)
}

const mostDrawnCells = 12_000

// drawCells marks the corners of cells, and the sides at which the map collides.
func drawCells(c *paint.Canvas, m *tile.Map, seen image.Rectangle) {
	if seen.Dx() > mostDrawnCells || seen.Dx()*seen.Dy() > mostDrawnCells {
		return
	}
	var room [6]geom.Vec
	dot, width := c.Pixels(2), c.Pixels(1.5)
	roomy := m.CellBox(0, 0).Size().X >= c.Pixels(14)
	for _, cell := range cellsIn(seen) {
		corners := m.CellOutline(room[:0], cell.X, cell.Y)
		for _, corner := range corners[:1+len(corners)/6] {
			if roomy {
				c.Rect(geom.Centered(corner, dot, dot), 0, color.NRGBA{R: 170, G: 176, B: 190, A: 110})
			}
		}
		switch m.CollisionAt(cell.X, cell.Y) {
		case tile.OneWay:
			c.Line(corners[0], corners[1], 2*width, oneWayInk)
		case tile.Solid:
			for side, step := range [4]image.Point{{0, -1}, {1, 0}, {0, 1}, {-1, 0}} {
				if next := cell.Add(step); m.CollisionAt(next.X, next.Y) != tile.Solid {
					c.Line(corners[side], corners[(side+1)%4], width, solidInk)
				}
			}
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
		ink = solidInk
		c.Polygon(outline, paint.Fade(ink, 0.3))
	}
	c.Polyline(outline, true, c.Pixels(3.5), paint.Fade(black, 0.5))
	c.Polyline(outline, true, c.Pixels(1.5), ink)
}
