package builtin

import (
	"image/color"
	"math"

	"diorama/runtime/exact"
	"diorama/runtime/field"
	"diorama/runtime/geom"
	"diorama/runtime/paint"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

var _ = register(world.Define[shape](world.Definition{
	ID: "shape", Category: lookCategory, Icon: "shape",
	Description: "A plain figure with smooth edges, such as a rectangle or a circle.",
	Fields: field.Specs{
		field.Enum("kind", []string{"rect", "ellipse", "triangle", "diamond", "star", "polygon", "line"}, "The figure. A triangle points right."),
		pixelsField("width", 32, "Its width."),
		pixelsField("height", 32, "Its height."),
		field.Color("fill", "white", "The colour inside."),
		pixelsField("radius", 0, "How round a rect's corners are.").Titled("Corner radius").For("kind", "rect"),
		field.Color("outline", "black", "The colour of its edge."),
		pixelsField("outlineWidth", 0, "The width of its edge; 0 is none.").ZeroIs("none"),
		field.List("points", field.New("point", field.TypeVector, "From the Thing's centre."),
			"The corners of a polygon or a line, in place of its width and height.").AtMost(maxOutlinePoints).For("kind", "polygon", "line"),
	},
	Look: world.Look{Draw: paints((*shape).draw), Bounds: tells((*shape).bounds), Hit: hits((*shape).hit), Handles: tells((*shape).handles), Outline: traceShape},
}))

type shape struct {
	kind          string
	width, height float64
	fill          color.NRGBA
	radius        float64
	outline       color.NRGBA
	outlineWidth  float64
	points        value.Value

	traced *tracedShape `state:"derived"`
}

func (s *shape) box() geom.Rect { return geom.Centered(geom.Vec{}, s.width, s.height) }

func (s *shape) hasPoints() bool {
	return (s.kind == "polygon" || s.kind == "line") && s.points.Len() > 1
}

// lineWidth keeps a line with no outline in sight.
func (s *shape) lineWidth() float64 {
	if s.outlineWidth > 0 {
		return s.outlineWidth
	}
	return 2
}

func (s *shape) draw(_ *world.Instance, c *paint.Canvas) {
	var room [10]geom.Vec
	switch s.kind {
	case "rect":
		c.Rect(s.underOutline(), s.radius-s.hiddenRim(), s.fill)
		c.RectOutline(s.box(), s.radius, s.outlineWidth, s.outline)
	case "ellipse":
		c.Ellipse(s.underOutline(), s.fill)
		c.EllipseOutline(s.box(), s.outlineWidth, s.outline)
	case "line":
		c.Polyline(s.corners(room[:0]), false, s.lineWidth(), s.fill)
	default:
		corners := s.corners(room[:0])
		c.Polygon(corners, s.fill)
		c.Polyline(corners, true, s.outlineWidth, s.outline)
	}
}

// hiddenRim is how far the fill stops short under an opaque outline, so as not to fringe it.
func (s *shape) hiddenRim() float64 {
	if s.outline.A < 255 {
		return 0
	}
	return s.outlineWidth / 2
}

func (s *shape) underOutline() geom.Rect { return s.box().Grow(-s.hiddenRim()) }

// corners appends the corners of a figure with straight sides.
func (s *shape) corners(points []geom.Vec) []geom.Vec {
	if s.hasPoints() {
		for _, p := range s.points.Items() {
			points = append(points, p.Vec())
		}
		return points
	}
	for _, p := range figures[s.kind] {
		points = append(points, geom.Vec{X: p.X * s.width / 2, Y: p.Y * s.height / 2})
	}
	return points
}

// figures holds the corners of each kind, stretched to fill the box from -1 to 1.
var figures = map[string][]geom.Vec{
	"line":     {{X: -1}, {X: 1}},
	"triangle": {{X: 1}, {X: -1, Y: 1}, {X: -1, Y: -1}},
	"diamond":  {{X: 1}, {Y: 1}, {X: -1}, {Y: -1}},
	"polygon":  {{X: 1}, {X: 0.5, Y: 1}, {X: -0.5, Y: 1}, {X: -1}, {X: -0.5, Y: -1}, {X: 0.5, Y: -1}},
	"star":     starCorners(),
}

func starCorners() (corners []geom.Vec) {
	for n := range 10 {
		p := geom.Heading(float64(36*n - 90)).Mul(1 - float64(0.55*float64(n%2)))
		corners = append(corners, geom.Vec{X: p.X / 0.9511, Y: (p.Y + 0.0955) / 0.9045})
	}
	return corners
}

func (s *shape) bounds(*world.Instance) geom.Rect {
	if !s.hasPoints() {
		return s.box()
	}
	var box geom.Rect
	for _, p := range s.points.Items() {
		box = box.Union(geom.Centered(p.Vec(), s.lineWidth(), s.lineWidth()))
	}
	return box
}

func (s *shape) hit(i *world.Instance, p geom.Vec) bool {
	if s.fill.A == 0 && (s.outline.A == 0 || s.outlineWidth == 0) && i.Thing().World().Playing() {
		return false
	}
	switch s.kind {
	case "rect":
		radius := min(s.radius, s.width/2, s.height/2)
		return exact.Hypot(max(math.Abs(p.X)-float64(s.width/2)+radius, 0), max(math.Abs(p.Y)-float64(s.height/2)+radius, 0)) <= radius
	case "ellipse":
		return exact.Hypot(p.X/s.width, p.Y/s.height) <= 0.5
	}
	var room [10]geom.Vec
	corners, inside := s.corners(room[:0]), false
	for n, a := range corners {
		b := corners[(n+1)%len(corners)]
		if s.kind == "line" {
			along := min(max(p.Sub(a).Dot(b.Sub(a).Unit()), 0), b.Sub(a).Len())
			inside = inside || n+1 < len(corners) && p.Sub(a.Add(b.Sub(a).Unit().Mul(along))).Len() <= max(s.lineWidth()/2, 3)
		} else if a.Y > p.Y != (b.Y > p.Y) && p.X < a.X+float64((p.Y-a.Y)/(b.Y-a.Y)*(b.X-a.X)) {
			inside = !inside
		}
	}
	return inside
}

func (s *shape) handles(i *world.Instance) []world.Handle {
	if !s.hasPoints() {
		return nil
	}
	return pointHandles(vectorsOf(s.points), i.Thing().Transform(), s.kind == "polygon")
}
