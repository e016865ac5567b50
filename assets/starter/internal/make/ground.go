package main

import (
	"slices"
	"strings"

	"diorama/runtime/tile"
)

// drawing gives the letter at each point of one tile.
type drawing func(x, y int) byte

// turfDepth is how many rows of the grass tiles are more than earth.
const turfDepth = 7

// ground makes a terrain's tiles out of those in the first row of the drawn ones.
type ground struct{ left, turf, right, earth, ledge, ladder drawing }

// withGround returns the rows of the drawn tiles, and after them those of the tiles that are made from them.
func withGround(rows []string) []string {
	drawn := func(column int) drawing { return func(x, y int) byte { return rows[y][column*(side+1)+x] } }
	g := ground{drawn(0), drawn(1), drawn(2), drawn(3), drawn(6), drawn(7)}
	var made []drawing
	for _, p := range tile.Blobs() {
		made = append(made, g.block(p))
	}
	made = append(made, g.ladderTop)
	for i, p := range tile.HillSlopes() {
		made = append(made, g.slope(p, []float64{0, 1}[i/2], []float64{1, 0}[i/2]))
	}
	made = append(made, g.slope(tile.Whole, 0, 0.5), g.slope(tile.Whole, 0.5, 1), g.slope(tile.Whole, 1, 0.5), g.slope(tile.Whole, 0.5, 0))
	rows = slices.Clone(rows)
	for eight := range slices.Chunk(made, 8) {
		for y := range side {
			var row strings.Builder
			for i := range 8 * side {
				row.WriteByte(eight[i/side](i%side, y))
			}
			rows = append(rows, row.String())
		}
	}
	return rows
}

// block draws each half of a tile by how far a point is from the nearer side.
func (g ground) block(p tile.Pattern) drawing {
	return func(x, y int) byte {
		column, in, end := 0, x, g.left
		if x >= side/2 {
			column, in, end = 2, side-1-x, g.right
		}
		open := func(column, row int) bool { return p&tile.Ninth(column, row) == 0 }
		top, beside, bottom, up := open(1, 0), open(column, 1), open(1, 2), side-1-y
		switch {
		case top && y < turfDepth && beside:
			return end(x, y)
		case top && y < turfDepth:
			return g.turf(x, y)
		case !top && !beside && open(column, 0) && in+y+1 < turfDepth:
			return g.turf(x, in+y+1)
		case beside && bottom && in+up < 2:
			return '.'
		case beside && bottom && in+up < 4, beside && (in == 0 || in == 1 && y%8 > 4), bottom && (up == 0 || up == 1 && x%8 < 5):
			return 'N'
		case !beside && !bottom && open(column, 2) && in+up < 2:
			return 'N'
		}
		return g.earth(x, y)
	}
}

// slope draws ground whose height, as a share of the tile's, goes from left to right.
func (g ground) slope(p tile.Pattern, left, right float64) drawing {
	under := g.block(p | tile.Sides | tile.Ninth(0, 0) | tile.Ninth(2, 0))
	return func(x, y int) byte {
		height := side*left + (right-left)*(float64(x)+0.5)
		switch depth := y - int(side-height); {
		case depth < 0:
			return '.'
		case depth < turfDepth:
			return g.turf(x, depth)
		}
		return under(x, y)
	}
}

func (g ground) ladderTop(x, y int) byte {
	if letter := g.ladder(x, y); letter != '.' {
		return letter
	}
	return g.ledge(x, y)
}
