package collide

import (
	"math"

	"diorama/runtime/geom"
	"diorama/runtime/tile"
)

// Cells calls found for every solid or one-way cell of a tile map that may meet an area.
// The area and the shapes are in the space that pose maps the tiles into.
func Cells(tiles *tile.Map, pose geom.Affine, area geom.Rect, found func(cell Shape, oneWay bool)) {
	back, ok := pose.Invert()
	if !ok {
		return
	}
	span := tiles.Span(back.Bounds(area))
	for row := span.Min.Y; row < span.Max.Y; row++ {
		for column := span.Min.X; column < span.Max.X; column++ {
			if kind := tiles.CollisionAt(column, row); kind != tile.None {
				box := tiles.CellBox(column, row)
				var cell Shape
				cell.Place(&pose, box.Center(), box.Size(), false)
				found(cell, kind == tile.OneWay)
			}
		}
	}
}

// Place makes s a box of some size, or the circle as wide as its longer side, under a transform.
func (s *Shape) Place(pose *geom.Affine, center, size geom.Vec, round bool) {
	scaleX, scaleY, upright := math.Abs(pose.A), math.Abs(pose.D), pose.B == 0 && pose.C == 0
	if !upright {
		scaleX, scaleY = geom.Vec{X: pose.A, Y: pose.B}.Len(), geom.Vec{X: pose.C, Y: pose.D}.Len()
	}
	s.Center.X, s.Center.Y = pose.A*center.X+pose.C*center.Y+pose.X, pose.B*center.X+pose.D*center.Y+pose.Y
	s.Half.X, s.Half.Y, s.Axis, s.Round = size.X*scaleX/2, size.Y*scaleY/2, geom.Vec{}, round
	if round {
		s.Half.X = max(s.Half.X, s.Half.Y)
		s.Half.Y = s.Half.X
	} else if !upright {
		*s = s.Turned(geom.Vec{X: pose.A, Y: pose.B}.Unit())
	}
}
