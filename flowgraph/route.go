package flowgraph

import (
	"math"
	"slices"

	"diorama/runtime/geom"
)

// laneGap is how far from a node a wire goes round it.
const laneGap = 18

// curve is a cubic Bézier curve.
type curve [4]geom.Vec

// curveBetween leaves one point to the right and comes to another from the left.
func curveBetween(from, to geom.Vec) curve {
	gap := to.Sub(from)
	pull := min(max(gap.X/2, min(math.Abs(gap.Y)/2, 32), 12), 160)
	if gap.X < 0 {
		pull = min(60-gap.X/3, 200)
	}
	return curve{from, from.Add(geom.Vec{X: pull}), to.Sub(geom.Vec{X: pull}), to}
}

func (c curve) at(t float64) geom.Vec {
	u := 1 - t
	return c[0].Mul(u * u * u).Add(c[1].Mul(3 * u * u * t)).Add(c[2].Mul(3 * u * t * t)).Add(c[3].Mul(t * t * t))
}

func (c curve) bounds() geom.Rect {
	return geom.Rect{Min: geom.Vec{X: min(c[0].X, c[1].X, c[2].X, c[3].X), Y: min(c[0].Y, c[3].Y)},
		Max: geom.Vec{X: max(c[0].X, c[1].X, c[2].X, c[3].X), Y: max(c[0].Y, c[3].Y)}}
}

// near reports whether a point is within some distance of the curve.
func (c curve) near(p geom.Vec, distance float64) bool {
	if !c.bounds().Grow(distance).Contains(p) {
		return false
	}
	const pieces = 24
	for i := range pieces {
		a := c.at(float64(i) / pieces)
		along := c.at(float64(i+1) / pieces).Sub(a)
		part := min(max(p.Sub(a).Dot(along)/max(along.Dot(along), 1e-9), 0), 1)
		if p.Sub(a.Add(along.Mul(part))).Len() <= distance {
			return true
		}
	}
	return false
}

// path is the way that a wire takes: one curve, or three if it goes round something.
type path []curve

func (p path) near(point geom.Vec, distance float64) bool {
	return slices.ContainsFunc(p, func(c curve) bool { return c.near(point, distance) })
}

func (p path) middle() geom.Vec { return p[len(p)/2].at(0.5) }

func (p path) bounds() (all geom.Rect) {
	for _, c := range p {
		all = all.Union(c.bounds().Grow(2))
	}
	return all
}

// route finds the paths of the wires that touch some boxes, or with nil of all wires.
func (b *board) route(moved map[*box]geom.Vec) {
	touched := func(p *socket) bool {
		if p == nil {
			return false
		}
		_, is := moved[p.box]
		return is
	}
	stub := geom.Vec{X: 36, Y: 12}
	for _, s := range b.strands {
		switch {
		case moved != nil && !touched(s.from) && !touched(s.to):
		case s.from == nil:
			s.path = path{curveBetween(s.to.position().Sub(stub), s.to.position())}
		case s.to == nil:
			s.path = path{curveBetween(s.from.position(), s.from.position().Add(stub))}
		default:
			s.path = b.pathBetween(s.from, s.to)
		}
	}
}

// pathBetween keeps a wire from running behind nodes, where it would seem to come from their ports.
func (b *board) pathBetween(from, to *socket) path {
	start, end := from.position(), to.position()
	direct := curveBetween(start, end)
	reach, backward := direct.bounds().Grow(4), end.X < start.X
	var blocked geom.Rect
	for _, box := range b.boxes {
		own := box == from.box || box == to.box
		if !reach.Overlaps(box.rect) || box.isFrame() || own && !backward {
			continue
		}
		if own && direct.crosses(box.rect.Grow(-2)) || !own && direct.crosses(box.rect.Grow(3)) {
			blocked = blocked.Union(box.rect)
		}
	}
	if blocked.Empty() || !backward && (blocked.Min.X < start.X+laneGap || blocked.Max.X > end.X-laneGap) {
		return path{direct}
	}
	// Wires from different rows of a node keep to different lanes.
	gap := laneGap + math.Mod(math.Floor(from.at.Y/rowHeight), 3)*3
	y := blocked.Max.Y + gap
	if above := blocked.Min.Y - gap; math.Abs(above-start.Y)+math.Abs(above-end.Y) < math.Abs(y-start.Y)+math.Abs(y-end.Y) {
		y = above
	}
	if backward {
		first, last, bend := geom.Vec{X: start.X, Y: y}, geom.Vec{X: end.X, Y: y}, geom.Vec{X: 36}
		return path{{start, start.Add(bend), first.Add(bend), first}, {first, first, last, last}, {last, last.Sub(bend), end.Sub(bend), end}}
	}
	first, last := geom.Vec{X: blocked.Min.X, Y: y}, geom.Vec{X: blocked.Max.X, Y: y}
	return path{curveBetween(start, first), {first, first, last, last}, curveBetween(last, end)}
}

func (c curve) crosses(r geom.Rect) bool {
	steps := min(math.Ceil(c[3].Sub(c[0]).Len()/16)+4, 128)
	for i := 1.0; i < steps; i++ {
		if r.Contains(c.at(i / steps)) {
			return true
		}
	}
	return false
}
