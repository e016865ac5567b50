package collide

import (
	"cmp"
	"math"
	"slices"

	"diorama/runtime/geom"
)

// A polygon is split by an upright cut through every corner and every crossing. Between two cuts its
// sides pair up, from the top, into trapezoids, and each of those joins the piece to its left if the
// two make a convex one.

// MaxCrossings is how often an outline may cross itself and still have an inside.
const MaxCrossings = 256

// hair is a distance that only rounding makes.
const hair = 1e-6

// edge is a side of a polygon that is not upright, from its left end to its right.
type edge struct{ left, right geom.Vec }

func (e edge) at(x float64) geom.Vec {
	if x >= e.right.X {
		return e.right
	}
	return geom.Vec{X: x, Y: e.left.Y + (x-e.left.X)*(e.right.Y-e.left.Y)/(e.right.X-e.left.X)}
}

// strip is a convex piece as two chains, each from left to right.
type strip struct{ top, bottom []geom.Vec }

// split returns convex, clockwise pieces that fill a polygon. It returns none for one that is too tangled.
func split(points []geom.Vec) (parts [][]geom.Vec) {
	edges := edgesOf(points)
	cuts, ok := cutsOf(edges)
	if !ok {
		return nil
	}
	var done, open []strip
	var active []edge
	for n := 1; n < len(cuts); n++ {
		left, right := cuts[n-1], cuts[n]
		middle := float64((left + right) / 2)
		for ; len(edges) > 0 && edges[0].left.X < middle; edges = edges[1:] {
			active = append(active, edges[0])
		}
		active = slices.DeleteFunc(active, func(e edge) bool { return e.right.X < middle })
		slices.SortStableFunc(active, func(a, b edge) int { return cmp.Compare(a.at(middle).Y, b.at(middle).Y) })
		done, open = extend(done, open, active, left, right)
	}
	for _, s := range append(done, open...) {
		if corners := s.corners(); len(corners) >= 2 {
			parts = append(parts, corners)
		}
	}
	return parts
}

// edgesOf returns the edges of a polygon, by their left ends.
func edgesOf(points []geom.Vec) (edges []edge) {
	for n, a := range points {
		if b := points[(n+1)%len(points)]; a.X < b.X {
			edges = append(edges, edge{a, b})
		} else if b.X < a.X {
			edges = append(edges, edge{b, a})
		}
	}
	slices.SortStableFunc(edges, func(a, b edge) int { return cmp.Compare(a.left.X, b.left.X) })
	return edges
}

// cutsOf returns the x of every end and crossing in order, or false if there are too many crossings.
func cutsOf(edges []edge) (cuts []float64, ok bool) {
	crossings := 0
	for n, a := range edges {
		cuts = append(cuts, a.left.X, a.right.X)
		for _, b := range edges[n+1:] {
			left, right := b.left.X, min(a.right.X, b.right.X)
			if left >= right {
				break
			}
			before, after := a.at(left).Y-b.left.Y, a.at(right).Y-b.at(right).Y
			if min(before, after) < -hair && max(before, after) > hair {
				cuts = append(cuts, left+(right-left)*before/(before-after))
				if crossings++; crossings > MaxCrossings {
					return nil, false
				}
			}
		}
	}
	slices.Sort(cuts)
	return slices.CompactFunc(cuts, func(a, b float64) bool { return math.Abs(a-b) < hair }), true
}

// IsTangled reports whether a polygon crosses itself more than MaxCrossings times.
func IsTangled(points []geom.Vec) bool {
	_, ok := cutsOf(edgesOf(points))
	return !ok
}

// extend adds the trapezoids between two cuts, whose edges are given from the top. Open are the
// strips that reach the left cut, also from the top; it returns those that reach the right one.
func extend(done, open []strip, edges []edge, left, right float64) (nowDone, nowOpen []strip) {
	for ; len(edges) >= 2; edges = edges[2:] {
		next := strip{[]geom.Vec{edges[0].at(left), edges[0].at(right)}, []geom.Vec{edges[1].at(left), edges[1].at(right)}}
		for len(open) > 0 && last(open[0].bottom).Y < next.bottom[0].Y-hair {
			done, open = append(done, open[0]), open[1:]
		}
		if len(open) > 0 {
			if joined, ok := open[0].join(next); ok {
				next, open = joined, open[1:]
			}
		}
		nowOpen = append(nowOpen, next)
	}
	return append(done, open...), nowOpen
}

func last(chain []geom.Vec) geom.Vec { return chain[len(chain)-1] }

func same(a, b geom.Vec) bool { return math.Abs(a.X-b.X) < 2*hair && math.Abs(a.Y-b.Y) < 2*hair }

// join returns s with a trapezoid added at its right, if they share a whole side and make a Hull.
func (s strip) join(next strip) (strip, bool) {
	if !same(last(s.top), next.top[0]) || !same(last(s.bottom), next.bottom[0]) || same(next.top[0], next.bottom[0]) {
		return s, false
	}
	top, topFits := lengthen(s.top, next.top[1], 1)
	bottom, bottomFits := lengthen(s.bottom, next.bottom[1], -1)
	joined := strip{top, bottom}
	return joined, topFits && bottomFits && len(joined.corners()) <= MaxCorners
}

// lengthen returns a chain with one more point, and whether it bends only down (1) or only up (-1).
func lengthen(chain []geom.Vec, to geom.Vec, way float64) ([]geom.Vec, bool) {
	end := len(chain) - 1
	along, out := to.Sub(chain[end-1]).Unit(), chain[end].Sub(chain[end-1])
	bulge := way * out.Dot(geom.Vec{X: along.Y, Y: -along.X})
	if math.Abs(bulge) < hair/100 {
		return append(chain[:end:end], to), true
	}
	return append(slices.Clip(chain), to), bulge > 0
}

// corners returns the outline of s, clockwise.
func (s strip) corners() []geom.Vec {
	corners := slices.Concat(s.top, s.bottom)
	slices.Reverse(corners[len(s.top):])
	if corners = slices.CompactFunc(corners, same); len(corners) > 1 && same(corners[0], last(corners)) {
		corners = corners[:len(corners)-1]
	}
	return corners
}
