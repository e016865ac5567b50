package art

import (
	"image"
	"image/color"

	"diorama/runtime/geom"
	"diorama/runtime/paint"
	"diorama/runtime/tile"
)

// CollisionInk returns the colour that marks a way of colliding.
func CollisionInk(kind tile.Collision) color.NRGBA {
	return [...]color.NRGBA{
		tile.None:   {R: 170, G: 176, B: 190, A: 255},
		tile.Ladder: {R: 90, G: 210, B: 255, A: 255},
		tile.OneWay: {R: 255, G: 214, B: 80, A: 255},
		tile.Solid:  {R: 255, G: 96, B: 96, A: 255},
	}[kind]
}

// mostMarkedCells bounds the cells in view whose collisions are marked.
const mostMarkedCells = 1 << 17

// DrawCollisions marks where a map collides, on a canvas whose Transform is the map's.
func DrawCollisions(c *paint.Canvas, m *tile.Map) {
	seen, width := m.PartSpan(c.Visible()), c.Pixels(1.5)
	if seen.Dx()*seen.Dy() > mostMarkedCells {
		return
	}
	var room, beside [4]tile.Part
	var outline [6]geom.Vec
	fills := func(cell image.Point, kind tile.Collision) bool {
		for _, part := range m.PartsAt(beside[:0], cell.X, cell.Y) {
			if part.Kind == kind && part.Shape == nil {
				return true
			}
		}
		return false
	}
	for _, cell := range tile.CellsIn(seen) {
		for _, part := range m.PartsAt(room[:0], cell.X, cell.Y) {
			corners, ink := m.CellOutline(outline[:0], cell.X, cell.Y), CollisionInk(part.Kind)
			switch {
			case part.Shape != nil:
				still := c.Transform
				c.Transform = still.Mul(geom.Shift(part.At.X, part.At.Y))
				for _, o := range part.Shape.Outlines {
					DrawOutline(c, o, part.Kind)
				}
				c.Transform = still
			case part.Kind == tile.OneWay:
				c.Line(corners[0], corners[1], 2*width, ink)
			default:
				for side, step := range [4]image.Point{{0, -1}, {1, 0}, {0, 1}, {-1, 0}} {
					if !fills(cell.Add(step), part.Kind) {
						c.Line(corners[side], corners[(side+1)%4], width, ink)
					}
				}
			}
		}
	}
}

// DrawOutline marks a polygon or a line that collides.
func DrawOutline(c *paint.Canvas, o tile.Outline, kind tile.Collision) {
	if !o.Open {
		c.Polygon(o.Points, paint.Fade(CollisionInk(kind), 0.25))
	}
	c.Polyline(o.Points, !o.Open, c.Pixels(1.5), CollisionInk(kind))
}
