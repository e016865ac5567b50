package tile

import (
	"image"
	"slices"

	"diorama/runtime/geom"
	"diorama/runtime/value"
)

// Outline is a polygon, which may be concave, or a chain of lines.
type Outline struct {
	Points []geom.Vec
	Open   bool // a chain: the last point is not joined to the first
}

// Shape is the outlines of one tile with one set of flips, measured from the top left of its cell.
// Its polygons run clockwise on the screen. It never changes and is made once for a Palette,
// so its address can key a cache.
type Shape struct {
	Outlines []Outline
	Bounds   geom.Rect
}

// Part is something in a cell that collides.
type Part struct {
	Kind  Collision // never None
	Shape *Shape    // nil for the whole cell
	At    geom.Vec  // what the Shape's points are measured from, in the map
}

// PartsAt appends what collides in a cell: each tile that has a shape, and the whole cell once for
// each kind. It allocates nothing while parts has room. Only an orthogonal map has any.
func (m *Map) PartsAt(parts []Part, column, row int) []Part {
	var room [1]Tile
	stack := m.stack(column, row, &room)
	if len(stack) == 0 || !m.Collides() {
		return parts
	}
	corner := geom.Vec{X: float64(column) * m.cell.X, Y: float64(row) * m.cell.Y}
	var whole [Solid + 1]bool
	for _, t := range stack {
		kind, shape := t.Mark, (*Shape)(nil)
		if t.Number != 0 {
			kind = m.usual
			if r := m.rules[int(t.Number)]; r != nil {
				kind, shape = r.collision, r.shape(t.Flip)
			}
		}
		switch {
		case kind == None:
		case shape != nil:
			parts = append(parts, Part{kind, shape, corner.Add(geom.Vec{X: float64(t.Dx), Y: float64(t.Dy)})})
		case !whole[kind]:
			whole[kind], parts = true, append(parts, Part{Kind: kind, At: corner})
		}
	}
	return parts
}

// PartSpan returns the map's columns and rows whose parts may meet a box. It is wider than Span
// only if some shape reaches out of its cell.
func (m *Map) PartSpan(r geom.Rect) image.Rectangle {
	if m.shaped {
		r = r.Grow(m.shapeReach + m.reach)
	}
	return m.Span(r)
}

// SolidAt reports whether a point is inside something solid.
func (m *Map) SolidAt(p geom.Vec) bool {
	var room [4]Part
	span, cell := m.PartSpan(geom.Rect{Min: p, Max: p}), m.CellAt(p)
	for row := span.Min.Y; row < span.Max.Y; row++ {
		for column := span.Min.X; column < span.Max.X; column++ {
			for _, part := range m.PartsAt(room[:0], column, row) {
				if part.Kind == Solid && (part.Shape == nil && cell == image.Pt(column, row) || part.Shape != nil && part.Shape.contains(p.Sub(part.At))) {
					return true
				}
			}
		}
	}
	return false
}

func (s *Shape) contains(p geom.Vec) bool {
	return slices.ContainsFunc(s.Outlines, func(o Outline) bool { return !o.Open && o.contains(p) })
}

// contains counts the sides that lie to the right of p.
func (o Outline) contains(p geom.Vec) (inside bool) {
	for i, a := range o.Points {
		b := o.Points[(i+1)%len(o.Points)]
		if (a.Y > p.Y) != (b.Y > p.Y) && p.X < a.X+(p.Y-a.Y)*(b.X-a.X)/(b.Y-a.Y) {
			inside = !inside
		}
	}
	return inside
}

// area is twice that of the polygon, and positive if it runs clockwise on the screen.
func (o Outline) area() (sum float64) {
	for i, a := range o.Points {
		b := o.Points[(i+1)%len(o.Points)]
		sum += float64(a.X*b.Y) - float64(b.X*a.Y)
	}
	return sum
}

// Slope returns the ground in a picture of some size, given its height at the left and at the right
// as shares of the picture's.
func Slope(size geom.Vec, left, right float64) Outline {
	points := []geom.Vec{{Y: size.Y}, {Y: size.Y * (1 - left)}, {X: size.X, Y: size.Y * (1 - right)}, size}
	return Outline{Points: slices.Compact(points)}
}

// Outlines returns a tile's own shape as it is written: unflipped, from the top left of its picture.
func (p *Palette) Outlines(number int) []Outline {
	if r := p.rules[number]; r != nil {
		return r.outlines
	}
	return nil
}

// readOutlines leaves out those with too few points.
func readOutlines(list value.Value) (outlines []Outline) {
	for _, item := range list.Items() {
		o := Outline{Open: item.Get("open").Bool()}
		for _, p := range item.Get("points").Items() {
			o.Points = append(o.Points, p.Vec())
		}
		if o.Open && len(o.Points) >= 2 || len(o.Points) >= 3 {
			outlines = append(outlines, o)
		}
	}
	return outlines
}

// OutlinesValue returns outlines as the member shapes of an item of the tiles field.
func OutlinesValue(outlines []Outline) value.Value {
	items := make([]value.Value, len(outlines))
	for i, o := range outlines {
		points := make([]value.Value, len(o.Points))
		for j, p := range o.Points {
			points[j] = value.Record(value.M("x", value.Num(p.X)), value.M("y", value.Num(p.Y)))
		}
		if items[i] = value.Record(value.M("points", value.List(points...))); o.Open {
			items[i] = items[i].With("open", value.Bool(true))
		}
	}
	return value.List(items...)
}

// shapeFlips is the flips that a shape follows.
const shapeFlips = Horizontal | Vertical | Diagonal

// shape returns nil for a tile that has no outlines, or whose outline is its cell's.
func (r *rule) shape(flip Flip) *Shape { return r.shapes[flip&shapeFlips] }

// placeShape puts outlines where the tile's picture is drawn. It returns nil if they fill just the cell.
func (p *Palette) placeShape(outlines []Outline, t Tile) *Shape {
	size, offset := p.cellSize, geom.Vec{}
	if set := p.SetOf(int(t.Number)); set != nil {
		size, offset = geom.Vec{X: float64(set.Size.X), Y: float64(set.Size.Y)}, set.offset
	}
	if t.Flip&Diagonal != 0 {
		size.X, size.Y = size.Y, size.X
	}
	offset.Y += p.cellSize.Y - size.Y
	s := &Shape{}
	for i, from := range outlines {
		o := Outline{make([]geom.Vec, len(from.Points)), from.Open}
		for j, point := range from.Points {
			point = t.Flip.apply(point, size).Add(offset)
			if o.Points[j] = point; i+j == 0 {
				s.Bounds = geom.Rect{Min: point, Max: point}
			}
			s.Bounds.Min = geom.Vec{X: min(s.Bounds.Min.X, point.X), Y: min(s.Bounds.Min.Y, point.Y)}
			s.Bounds.Max = geom.Vec{X: max(s.Bounds.Max.X, point.X), Y: max(s.Bounds.Max.Y, point.Y)}
		}
		if !o.Open && o.area() < 0 {
			slices.Reverse(o.Points)
		}
		s.Outlines = append(s.Outlines, o)
	}
	if o := s.Outlines[0]; len(s.Outlines) == 1 && !o.Open && s.Bounds == (geom.Rect{Max: p.cellSize}) && o.area() == 2*p.cellSize.X*p.cellSize.Y {
		return nil
	}
	return s
}

// apply flips a point of a picture. The size is the picture's once it is flipped.
func (f Flip) apply(p, size geom.Vec) geom.Vec {
	if f&Diagonal != 0 {
		p.X, p.Y = p.Y, p.X
	}
	if f&Horizontal != 0 {
		p.X = size.X - p.X
	}
	if f&Vertical != 0 {
		p.Y = size.Y - p.Y
	}
	return p
}

// placeShapes makes a tile's Shapes, and notes how far they reach out of their cell.
func (p *Palette) placeShapes(number int, r *rule) {
	if len(r.outlines) == 0 || r.collision == None {
		return
	}
	for flip := range shapeFlips + 1 {
		if s := p.placeShape(r.outlines, Tile{Number: int32(number), Flip: flip}); s != nil {
			over := s.Bounds.Max.Sub(p.cellSize)
			r.shapes[flip], p.shaped = s, true
			p.shapeReach = max(p.shapeReach, -s.Bounds.Min.X, -s.Bounds.Min.Y, over.X, over.Y)
		}
	}
}
