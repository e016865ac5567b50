package paint

import (
	"image/color"
	"math"

	"diorama/runtime/geom"
)

// Rect fills a box whose corners are rounded by radius.
func (c *Canvas) Rect(r geom.Rect, radius float64, fill color.NRGBA) {
	c.figure(r, cornerOf(r, radius), 0, fill)
}

// RectOutline draws a border of the given width just inside a box.
func (c *Canvas) RectOutline(r geom.Rect, radius, width float64, colour color.NRGBA) {
	if width > 0 {
		c.figure(r, cornerOf(r, radius), width, colour)
	}
}

// Ellipse fills the ellipse that fits a box.
func (c *Canvas) Ellipse(r geom.Rect, fill color.NRGBA) { c.figure(r, r.Size().Mul(0.5), 0, fill) }

// EllipseOutline draws a border of the given width just inside the ellipse that fits a box.
func (c *Canvas) EllipseOutline(r geom.Rect, width float64, colour color.NRGBA) {
	if width > 0 {
		c.figure(r, r.Size().Mul(0.5), width, colour)
	}
}

func cornerOf(r geom.Rect, radius float64) geom.Vec {
	if !(radius > 0) {
		return geom.Vec{}
	}
	size := r.Size()
	radius = min(radius, size.X/2, size.Y/2)
	return geom.Vec{X: radius, Y: radius}
}

// figure draws a box with elliptic corners: its border, or all of it if border is 0.
func (c *Canvas) figure(r geom.Rect, radius geom.Vec, border float64, colour color.NRGBA) {
	m, ink := c.Transform, c.tinted(colour)
	onScreen := m.Bounds(r)
	b := c.touched(onScreen)
	if r.Empty() || b.empty() || ink == 0 {
		return
	}
	if m.B == 0 && m.C == 0 && radius.X == 0 && border == 0 && whole(onScreen.Min) && whole(onScreen.Max) {
		c.ops = append(c.ops, op{kind: fillOp, box: b, colour: ink, opaque: ink>>24 == 255})
		return
	}
	if !c.stampFigure(r, radius, border, ink) && (border > 0 || !c.shadeBox(r, radius, b, ink)) {
		c.path.begin(c.edges, b)
		c.path.figure(r, radius, border, m)
		c.fill(b, ink)
	}
}

// maxShadedSide is the size from which following a box's outline costs less than shading all of it.
const maxShadedSide = 128

// shadeBox fills a turned box within b, unless it is too large, too thin, skewed, or its corners are not circular.
func (c *Canvas) shadeBox(r geom.Rect, radius geom.Vec, b box, ink uint32) bool {
	m := c.Transform
	across, down := geom.Vec{X: m.A, Y: m.B}, geom.Vec{X: m.C, Y: m.D}
	scale := geom.Vec{X: across.Len(), Y: down.Len()}
	size := geom.Vec{X: r.Size().X * scale.X, Y: r.Size().Y * scale.Y}
	if !(min(size.X, size.Y) >= 1 && max(size.X, size.Y) <= maxShadedSide) || m.B == 0 && m.C == 0 ||
		math.Abs(across.Dot(down)) > 1e-6*scale.X*scale.Y || math.Abs(radius.X*scale.X-radius.Y*scale.Y) > 1e-6 {
		return false
	}
	s, middle := boxShader(size, radius.X*scale.X), m.Apply(r.Center())
	upright := geom.Affine{A: m.A / scale.X, B: m.B / scale.X, C: m.C / scale.Y, D: m.D / scale.Y, X: middle.X, Y: middle.Y}
	c.shade(s, upright.Mul(geom.Shift(-float64(s.width)/2, -float64(s.height)/2)), b, ink, false)
	return true
}

func whole(p geom.Vec) bool { return p.X == math.Floor(p.X) && p.Y == math.Floor(p.Y) }

func (p *path) figure(r geom.Rect, radius geom.Vec, border float64, m geom.Affine) {
	p.roundRect(r, radius, m, false)
	if inner := r.Grow(-border); border > 0 && !inner.Empty() {
		p.roundRect(inner, geom.Vec{X: max(radius.X-border, 0), Y: max(radius.Y-border, 0)}, m, true)
	}
}

// fill records the path that was begun on c.edges.
func (c *Canvas) fill(b box, ink uint32) {
	c.path.close()
	if first, last := len(c.edges), len(c.path.edges); last > first {
		c.ops = append(c.ops, op{kind: pathOp, box: b, colour: ink, first: int32(first), last: int32(last)})
	}
	c.edges = c.path.edges
}

// Polygon fills the inside of points.
func (c *Canvas) Polygon(points []geom.Vec, fill color.NRGBA) {
	c.place(points)
	b, ink := c.touched(c.around(0)), c.tinted(fill)
	if len(c.points) < 3 || b.empty() || ink == 0 {
		return
	}
	c.path.begin(c.edges, b)
	c.path.moveTo(c.points[0])
	for _, p := range c.points[1:] {
		c.path.lineTo(p)
	}
	c.fill(b, ink)
}

// Line draws a straight line with flat ends.
func (c *Canvas) Line(a, b geom.Vec, width float64, colour color.NRGBA) {
	c.Polyline([]geom.Vec{a, b}, false, width, colour)
}

// DashedLine draws a line in dashes and gaps that are each dash long.
func (c *Canvas) DashedLine(a, b geom.Vec, width, dash float64, colour color.NRGBA) {
	if !(dash*c.scale() >= 1) {
		c.Line(a, b, width, Fade(colour, 0.5))
		return
	}
	way, seen := b.Sub(a).Unit(), c.Visible().Grow(width)
	middle, reach := seen.Center().Sub(a).Dot(way), seen.Size().Len()/2
	first, end := max(0, math.Floor((middle-reach)/(2*dash)))*2*dash, min(b.Sub(a).Len(), middle+reach)
	for i := range min(snap((end-first)/(2*dash)+0.5), 1<<14) {
		from := first + float64(i)*2*dash
		c.Line(a.Add(way.Mul(from)), a.Add(way.Mul(min(from+dash, end))), width, colour)
	}
}

// Polyline draws a line through points, and back to the first if closed.
// Its width is even all along, also under a transform that stretches.
func (c *Canvas) Polyline(points []geom.Vec, closed bool, width float64, colour color.NRGBA) {
	c.place(points)
	if last := len(c.points) - 1; closed && last > 0 && c.points[last] == c.points[0] {
		c.points = c.points[:last]
	}
	c.stroke(closed && len(c.points) > 2, width, colour)
}

// Bezier draws the cubic curve from a to d that b and e pull on.
func (c *Canvas) Bezier(a, b, e, d geom.Vec, width float64, colour color.NRGBA) {
	q := (&cubic{a, b, e, d}).transform(c.Transform)
	c.points = append(c.points[:0], q[:]...)
	if c.touched(c.around(width * c.scale())).empty() {
		return
	}
	c.points = c.points[:0]
	n := q.pieces(2 * flatness)
	for i := range n + 1 {
		c.addPoint(q.at(float64(i) / float64(n)))
	}
	c.stroke(false, width, colour)
}

// place sets c.points to points in pixels.
func (c *Canvas) place(points []geom.Vec) {
	c.points = c.points[:0]
	for _, p := range points {
		c.addPoint(c.Transform.Apply(p))
	}
}

func (c *Canvas) addPoint(p geom.Vec) {
	if n := len(c.points); n == 0 || c.points[n-1] != p {
		c.points = append(c.points, p)
	}
}

// around returns the box around c.points, with a margin.
func (c *Canvas) around(margin float64) geom.Rect {
	if len(c.points) == 0 {
		return geom.Rect{}
	}
	lo, hi := c.points[0], c.points[0]
	for _, p := range c.points[1:] {
		lo.X, lo.Y, hi.X, hi.Y = min(lo.X, p.X), min(lo.Y, p.Y), max(hi.X, p.X), max(hi.Y, p.Y)
	}
	return geom.Rect{Min: lo, Max: hi}.Grow(margin)
}

func (c *Canvas) stroke(closed bool, width float64, colour color.NRGBA) {
	width *= c.scale()
	b, ink := c.touched(c.around(1.5*width)), c.tinted(colour)
	if len(c.points) < 2 || !(width > 0) || b.empty() || ink == 0 {
		return
	}
	c.path.begin(c.edges, b)
	c.path.stroke(c.points, closed, width)
	c.fill(b, ink)
}
