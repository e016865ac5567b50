package art

import (
	"image"
	"slices"

	"diorama/runtime/tile"
)

// stamp is the cells that the Brush lays down, by row and column.
type stamp [][][]tile.Tile

func (s stamp) size() image.Point { return image.Pt(len(s[0]), len(s)) }

// at returns a cell of the stamp, which repeats without end.
func (s stamp) at(p image.Point) []tile.Tile {
	p = p.Mod(image.Rectangle{Max: s.size()})
	return s[p.Y][p.X]
}

func newStamp(size image.Point, cell func(x, y int) []tile.Tile) stamp {
	s := make(stamp, size.Y)
	for y := range s {
		for x := range size.X {
			s[y] = append(s[y], slices.Clone(cell(x, y)))
		}
	}
	return s
}

func (s stamp) changed(size image.Point, from func(x, y int) []tile.Tile, flip func(tile.Flip) tile.Flip) stamp {
	s = newStamp(size, from)
	for _, cell := range slices.Concat(s...) {
		for i := range cell {
			if cell[i].Number != 0 {
				cell[i].Flip = flip(cell[i].Flip)
			}
		}
	}
	return s
}

func (s stamp) mirrored() stamp {
	return s.changed(s.size(), func(x, y int) []tile.Tile { return s[y][len(s[0])-1-x] }, func(f tile.Flip) tile.Flip { return f ^ tile.Horizontal })
}

func (s stamp) upsideDown() stamp {
	return s.changed(s.size(), func(x, y int) []tile.Tile { return s[len(s)-1-y][x] }, func(f tile.Flip) tile.Flip { return f ^ tile.Vertical })
}

// turned returns the stamp a quarter turn clockwise: x and y swapped, and then mirrored.
func (s stamp) turned() stamp {
	return s.changed(image.Pt(len(s), len(s[0])), func(x, y int) []tile.Tile { return s[x][y] }, func(f tile.Flip) tile.Flip {
		return f&^(tile.Horizontal|tile.Vertical) ^ tile.Diagonal | f&tile.Horizontal<<1 | f&tile.Vertical>>1
	}).mirrored()
}
