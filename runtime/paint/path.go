package paint

import (
	"math"

	"diorama/runtime/geom"
)

// Edge is a side of a filled shape, in pixels, with Y0 above Y1.
type Edge struct {
	X0, Y0, X1, Y1 float32
	Winding        float32 // 1 if the outline runs down here, -1 if up
}

// path turns outlines, in pixel coordinates, into edges within a box.
type path struct {
	edges      []Edge
	limit      geom.Rect
	start, pen geom.Vec
}

// flatness is how far, in pixels, the straight pieces of a curve may stray from it.
const flatness = 0.06

func (p *path) begin(edges []Edge, limit box) {
	*p = path{edges: edges, limit: Box(float64(limit.x0), float64(limit.y0), float64(limit.x1-limit.x0), float64(limit.y1-limit.y0))}
}

// moveTo closes the contour so far and starts another.
func (p *path) moveTo(to geom.Vec) {
	p.close()
	p.start, p.pen = to, to
}

func (p *path) close() { p.lineTo(p.start) }

func (p *path) lineTo(to geom.Vec) {
	p.segment(p.pen, to)
	p.pen = to
}

// segment keeps the rows of a side that are within the limit. What lies left or right of the limit
// is pressed onto it, which leaves the inside as it was.
func (p *path) segment(a, b geom.Vec) {
	winding := float32(1)
	if a.Y > b.Y {
		a, b, winding = b, a, -1
	}
	lo, hi := p.limit.Min, p.limit.Max
	if !(a.Y < b.Y && a.Y < hi.Y && b.Y > lo.Y) {
		return
	}
	if a.Y >= lo.Y && b.Y <= hi.Y && a.X >= lo.X && b.X >= lo.X && a.X <= hi.X && b.X <= hi.X {
		p.add(a.X, a.Y, b.X, b.Y, winding)
		return
	}
	top, bottom, slope := max(a.Y, lo.Y), min(b.Y, hi.Y), (b.X-a.X)/(b.Y-a.Y)
	if slope-slope != 0 { // not finite
		return
	}
	cuts := [4]float64{top, top, top, bottom}
	if slope != 0 {
		left, right := a.Y+(lo.X-a.X)/slope, a.Y+(hi.X-a.X)/slope
		cuts[1], cuts[2] = min(max(min(left, right), top), bottom), min(max(left, right, top), bottom)
	}
	xAt := func(y float64) float64 { return min(max(a.X+(y-a.Y)*slope, lo.X), hi.X) }
	for i := range 3 {
		p.add(xAt(cuts[i]), cuts[i], xAt(cuts[i+1]), cuts[i+1], winding)
	}
}

func (p *path) add(x0, y0, x1, y1 float64, winding float32) {
	if e := (Edge{float32(x0), float32(y0), float32(x1), float32(y1), winding}); e.Y0 < e.Y1 && e.X0+e.X1 >= 0 {
		p.edges = append(p.edges, e)
	}
}

// cubic is a Bézier curve: its start, two control points and its end.
type cubic [4]geom.Vec

func (q *cubic) transform(m geom.Affine) cubic {
	return cubic{m.Apply(q[0]), m.Apply(q[1]), m.Apply(q[2]), m.Apply(q[3])}
}

func (q *cubic) at(t float64) geom.Vec {
	s := 1 - t
	a, b, c, d := s*s*s, 3*s*s*t, 3*s*t*t, t*t*t
	return geom.Vec{X: a*q[0].X + b*q[1].X + c*q[2].X + d*q[3].X, Y: a*q[0].Y + b*q[1].Y + c*q[2].Y + d*q[3].Y}
}

// pieces returns how many straight pieces stay within a tolerance of the curve.
func (q *cubic) pieces(tolerance float64) int {
	bend := max(q[0].Add(q[2]).Sub(q[1].Mul(2)).Len(), q[1].Add(q[3]).Sub(q[2].Mul(2)).Len())
	return countOf(math.Sqrt(0.75 * bend / tolerance))
}

// countOf rounds a number of pieces up, within sane bounds.
func countOf(n float64) int {
	if !(n > 1) {
		return 1
	}
	return int(math.Ceil(min(n, 256)))
}

// curves adds closed contours of Béziers, such as a glyph's.
func (p *path) curves(outline [][4]geom.Vec, m geom.Affine) {
	for i := range outline {
		q := (*cubic)(&outline[i]).transform(m)
		p.pen = q[0]
		n := q.pieces(flatness)
		for k := 1; k < n; k++ {
			p.lineTo(q.at(float64(k) / float64(n)))
		}
		p.lineTo(q[3])
		p.start = p.pen
	}
}

// roundRect adds a box whose corners are quarter ellipses. With hole, it cuts that out instead.
func (p *path) roundRect(r geom.Rect, radius geom.Vec, m geom.Affine, hole bool) {
	if hole { // mirrored, the outline runs the other way
		m = m.Mul(geom.Affine{A: -1, D: 1, X: r.Min.X + r.Max.X})
	}
	reach := max(radius.X*math.Hypot(m.A, m.B), radius.Y*math.Hypot(m.C, m.D))
	n := 0
	if reach > 0 {
		n = countOf(math.Pi / 2 * math.Sqrt(reach/(8*flatness)))
	}
	turn := geom.Heading(90 / float64(max(n, 1)))
	lo, hi := r.Min.Add(radius), r.Max.Sub(radius)
	corners := [4]struct{ centre, from geom.Vec }{
		{hi, geom.Vec{X: 1}}, {geom.Vec{X: lo.X, Y: hi.Y}, geom.Vec{Y: 1}},
		{lo, geom.Vec{X: -1}}, {geom.Vec{X: hi.X, Y: lo.Y}, geom.Vec{Y: -1}},
	}
	p.moveTo(m.Apply(geom.Vec{X: r.Max.X, Y: hi.Y}))
	for _, corner := range corners {
		d := corner.from
		for range n + 1 {
			p.lineTo(m.Apply(geom.Vec{X: corner.centre.X + d.X*radius.X, Y: corner.centre.Y + d.Y*radius.Y}))
			d = geom.Vec{X: d.X*turn.X - d.Y*turn.Y, Y: d.X*turn.Y + d.Y*turn.X}
		}
	}
}

// stroke adds the outline of a line through points, no two neighbours of which are equal.
func (p *path) stroke(points []geom.Vec, closed bool, width float64) {
	last := len(points) - 1
	p.moveTo(points[0].Add(mitre(points, 0, closed, width/2)))
	for i := 1; i <= last; i++ {
		p.lineTo(points[i].Add(mitre(points, i, closed, width/2)))
	}
	if closed {
		p.moveTo(points[last].Sub(mitre(points, last, closed, width/2)))
	}
	for i := last; i >= 0; i-- {
		p.lineTo(points[i].Sub(mitre(points, i, closed, width/2)))
	}
}

// mitre returns the way from a point of a line to one side of its stroke. Sharp corners are blunted.
func mitre(points []geom.Vec, i int, closed bool, half float64) geom.Vec {
	before, after := i-1, i+1
	if before < 0 {
		before = len(points) - 1
	}
	if after == len(points) {
		after = 0
	}
	in, out := points[i].Sub(points[before]).Unit(), points[after].Sub(points[i]).Unit()
	if !closed && i == 0 {
		in = out
	} else if !closed && after == 0 {
		out = in
	}
	along := in.Add(out).Mul(half / max(1+in.Dot(out), 0.25))
	return geom.Vec{X: -along.Y, Y: along.X}
}
