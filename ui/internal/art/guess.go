package art

import (
	"image"

	"diorama/runtime/asset"
)

// guessFrame returns the size of the frames in what looks like a sprite sheet, and whether it does:
// its pictures stand evenly with clear lines between them, or it is a long strip of squares.
func guessFrame(img *asset.Image) (frame image.Point, isSheet bool) {
	size := img.Size()
	if size.X*size.Y > 4096*4096 || img.Animation() != nil || img.IsDrawing() {
		return size, false
	}
	columns, rows := make([]bool, size.X), make([]bool, size.Y)
	for y := range size.Y {
		for x := range size.X {
			if img.Hit(x, y) {
				columns[x], rows[y] = true, true
			}
		}
	}
	if frame = image.Pt(period(columns), period(rows)); frame != size {
		return frame, true
	}
	if side := min(size.X, size.Y); !img.Opaque() && side >= leastFrame && max(size.X, size.Y)%side == 0 && max(size.X, size.Y) >= 3*side {
		return image.Pt(side, side), true
	}
	return size, false
}

const leastFrame = 8

// period returns the shortest length that cuts lines into equal parts, each with ink in it, and
// never between two inked lines.
func period(inked []bool) int {
lengths:
	for length := leastFrame; length <= len(inked)/2; length++ {
		if len(inked)%length != 0 {
			continue
		}
		for start := 0; start < len(inked); start += length {
			some := false
			for _, ink := range inked[start : start+length] {
				some = some || ink
			}
			if !some || start > 0 && inked[start-1] && inked[start] {
				continue lengths
			}
		}
		return length
	}
	return len(inked)
}

// guessTile returns a likely size for the tiles in an image: the one wanted, if that fits.
func guessTile(img *asset.Image, wanted image.Point) image.Point {
	size := img.Size()
	for _, tile := range []image.Point{wanted, {32, 32}, {16, 16}, {24, 24}, {8, 8}} {
		if tile.X > 0 && tile.Y > 0 && size.X%tile.X == 0 && size.Y%tile.Y == 0 {
			return tile
		}
	}
	return image.Pt(min(size.X, 32), min(size.Y, 32))
}
