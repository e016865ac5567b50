package tile

import (
	"image"
	"strings"

	"diorama/runtime/geom"
)

// Pattern is the ninths of a tile that a terrain covers. Bits 0 to 7 go clockwise round the rim from
// the top side, so the even ones are sides and the odd ones corners.
type Pattern uint16

// Parts of a Pattern.
const (
	Sides   Pattern = 0b01010101
	Corners Pattern = 0b10101010
	Middle  Pattern = 1 << 8
	Whole           = Sides | Corners | Middle
)

// ninths gives the place of each bit of a Pattern, from the middle. The first eight are also the steps to a cell's neighbours.
var ninths = [9]image.Point{{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, 0}}

// Ninth returns the bit for a column and a row of ninths, each from 0 to 2.
func Ninth(column, row int) Pattern {
	return 1 << [3][3]int{{7, 0, 1}, {6, 8, 2}, {5, 4, 3}}[row][column]
}

func (p Pattern) has(bit int) bool { return p>>bit&1 != 0 }

// String draws the pattern row by row, as in ".../.##/.##".
func (p Pattern) String() string {
	text := []byte(".../.../...")
	for bit, at := range ninths {
		if p.has(bit) {
			text[(at.Y+1)*4+at.X+1] = '#'
		}
	}
	return string(text)
}

// ParsePattern is the reverse of String. Slashes and spaces may be left out or added.
func ParsePattern(text string) (p Pattern, ok bool) {
	text = strings.NewReplacer("/", "", " ", "").Replace(text)
	if len(text) != 9 || strings.Trim(text, ".#") != "" {
		return 0, false
	}
	for i := range text {
		if text[i] == '#' {
			p |= Ninth(i%3, i/3)
		}
	}
	return p, true
}

// Flipped returns the pattern of a tile that is drawn with some flips.
func (p Pattern) Flipped(flip Flip) (flipped Pattern) {
	for bit, at := range ninths {
		if p.has(bit) {
			to := flip.apply(geom.Vec{X: float64(at.X + 1), Y: float64(at.Y + 1)}, geom.Vec{X: 2, Y: 2})
			flipped |= Ninth(int(to.X), int(to.Y))
		}
	}
	return flipped
}

// Trimmed returns the pattern less each corner that lacks a side next to it. There are 47 such rims.
func (p Pattern) Trimmed() Pattern {
	for corner := 1; corner < 8; corner += 2 {
		if !p.has(corner-1) || !p.has((corner+1)%8) {
			p &^= 1 << corner
		}
	}
	return p
}

// spread adds to a set of neighbours the corners that those at the sides touch.
func (p Pattern) spread() Pattern {
	sides := p & Sides
	return p | (sides<<1|sides>>1|sides<<7)&Corners
}

// Blobs returns the 47 patterns of a terrain that has inner corners, in the order of their bits.
func Blobs() (patterns []Pattern) {
	for rim := range Middle {
		if rim.Trimmed() == rim {
			patterns = append(patterns, rim|Middle)
		}
	}
	return patterns
}

// HillSlopes returns the patterns of the upper corners of a hill: two that rise to the right, with
// and without ground below the next cell, and two that fall.
func HillSlopes() []Pattern {
	rising := Middle | Ninth(2, 1) | Ninth(1, 2)
	full := rising | Ninth(2, 2)
	return []Pattern{full, rising, full.Flipped(Horizontal), rising.Flipped(Horizontal)}
}
