package collide

import (
	"image"
	"math"

	"diorama/runtime/geom"
)

// Trace returns a polygon of a few corners round the largest patch of filled pixels in a picture,
// or nil if none is filled. Holes count as filled.
func Trace(size image.Point, filled func(x, y int) bool) []geom.Vec {
	in := func(p image.Point) bool { return p.In(image.Rectangle{Max: size}) && filled(p.X, p.Y) }
	var largest []geom.Vec
	most, seen := 0, map[image.Point]bool{}
	for y := range size.Y {
		for x := range size.X {
			if p := image.Pt(x, y); in(p) && !in(image.Pt(x, y-1)) && !seen[p] {
				if corners, area := walkRound(p, in, seen); area > most {
					largest, most = corners, area
				}
			}
		}
	}
	if largest == nil {
		return nil
	}
	const enough = 32 // corners
	for tolerance := 1.0; ; tolerance *= 1.25 {
		corners := simplify(append(largest, largest[0]), tolerance)
		if len(corners) < 3 {
			return largest
		} else if len(corners) <= enough {
			return corners
		}
	}
}

// walkRound follows the edge of a patch clockwise from the top of one of its pixels, and marks the
// pixels whose tops it passes. It returns the corners and the area, which is below 0 for a hole.
func walkRound(start image.Point, in func(image.Point) bool, seen map[image.Point]bool) (corners []geom.Vec, area int) {
	ways := [...]image.Point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}
	onRight := [...]image.Point{{0, 0}, {-1, 0}, {-1, -1}, {0, -1}} // the pixel beside each way from a corner
	for at, way := start, 0; ; {
		if way == 0 {
			seen[at] = true
		}
		area += at.X * ways[way].Y
		at = at.Add(ways[way])
		next := way
		if left := (way + 3) % 4; in(at.Add(onRight[left])) {
			next = left
		} else if !in(at.Add(onRight[way])) {
			next = (way + 1) % 4
		}
		if next != way {
			corners = append(corners, geom.Vec{X: float64(at.X), Y: float64(at.Y)})
		}
		if way = next; at == start && way == 0 {
			return corners, area
		}
	}
}

// simplify returns the points of a chain, but for its last, that keep it within a tolerance of
// itself, by the method of Douglas and Peucker.
func simplify(chain []geom.Vec, tolerance float64) []geom.Vec {
	first, along := chain[0], last(chain).Sub(chain[0]).Unit()
	length, furthest, most := last(chain).Sub(first).Len(), 0, tolerance
	for n, p := range chain {
		to := p.Sub(first)
		if off := to.Sub(along.Mul(math.Max(0, math.Min(length, to.Dot(along))))).Len(); off > most {
			furthest, most = n, off
		}
	}
	if furthest == 0 {
		return []geom.Vec{first}
	}
	return append(simplify(chain[:furthest+1], tolerance), simplify(chain[furthest:], tolerance)...)
}
