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
				found(Placed(pose, box.Center(), box.Size(), false), kind == tile.OneWay)
			}
		}
	}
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
