package main

import (
	"math"
	"slices"

	"diorama/runtime/tile"
)

// innerCorners lists the patterns of the ground that the first sixteen tiles lack.
func innerCorners() []tile.Pattern {
	return slices.DeleteFunc(tile.Blobs(), func(p tile.Pattern) bool { return (p | tile.Corners).Trimmed() == p })
}

// moreGround draws what follows the plants: ground with inner corners, a ladder, the slopes of a hill,
// and four gentle slopes.
func (s season) moreGround(p *pen, frame int) {
	switch corners := innerCorners(); {
	case frame < len(corners):
		s.cornered(p, corners[frame])
	case frame == len(corners):
		ladder(p)
	default:
		heights := [][2]float64{{0, 48}, {0, 48}, {48, 0}, {48, 0}, {0, 24}, {24, 48}, {48, 24}, {24, 0}}[frame-len(corners)-1]
		s.slope(p, func(x float64) float64 { return 48 - heights[0] - (heights[1]-heights[0])*x/48 })
	}
}

func (s season) cornered(p *pen, covers tile.Pattern) {
	ends := 0
	for side := range 4 {
		ends |= int(^covers>>(2*side)&1) << side
	}
	s.ground(p, ends)
	for _, column := range []int{0, 2} {
		x := float64(column) * 24
		lacks := func(row int) bool { return (covers|tile.Corners).Trimmed()&^covers&tile.Ninth(column, row) != 0 }
		if lacks(0) {
			s.turf(p, p.all(), func(at float64) float64 { return -math.Abs(at - x) })
		}
		if lacks(2) {
			p.fill(disc(x, 48, 6), s.earth.darker(.16))
			p.fill(disc(x, 48, 2), s.earth.darker(.7))
		}
	}
}

func (s season) slope(p *pen, surface func(x float64) float64) {
	body := below(surface)
	p.fill(body, s.earth)
	p.fill(oval(34, 41, 3.5, 2.2).plus(oval(13, 42, 2.5, 2)).within(body), s.earth.darker(.13))
	s.turf(p, body, surface)
}

// turf lays grass on a body, down from the line of its surface.
func (s season) turf(p *pen, body form, surface func(x float64) float64) {
	under := func(depth float64) form { return below(func(x float64) float64 { return surface(x) + depth }) }
	fringe := below(func(x float64) float64 { return surface(x) + 12 + 5*math.Abs(swing(x, 32)) })
	p.fill(body.minus(fringe.moved(0, 3)), s.earth.darker(.35))
	p.fill(body.minus(fringe), s.grass)
	p.fill(body.minus(under(6)), s.grass.lighter(.35))
	p.fill(body.minus(under(2.2)), s.grass.darker(.65))
}

func ladder(p *pen) {
	for y := 5.5; y < 48; y += 16 {
		p.solid(box(10, y, 28, 5, 1), rgb(0xe0a868))
	}
	p.solid(box(7, -9, 5, 66, 0).paired(24), rgb(0xb9794a))
}
