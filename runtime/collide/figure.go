package collide

import (
	"math"
	"slices"

	"diorama/runtime/geom"
)

// Figure is polygons and chains of lines, cut into convex pieces. It keeps the pieces as they were
// last placed, so only a turn or a change of scale costs anything. The zero Figure is empty.
type Figure struct {
	parts [][]geom.Vec // the pieces in the Figure's own space, clockwise

	placed bool
	pose   geom.Affine // with no shift
	whole  Shape
	pieces []Shape // measured from the centre of the whole, as boxes are
	hulls  []Hull
	boxes  []geom.Rect
	index  Index
}

// AddPolygon adds the inside of an outline, which may be concave or cross itself, and may run either
// way round. An outline that has no inside, or is too tangled to have one, counts as its lines.
func (f *Figure) AddPolygon(points []geom.Vec) {
	parts := split(points)
	if len(parts) == 0 && len(points) > 0 {
		f.AddLines(append(slices.Clone(points), points[0]))
	}
	f.parts, f.placed = append(f.parts, parts...), false
}

// AddLines adds the lines from each point to the next.
func (f *Figure) AddLines(points []geom.Vec) {
	for n := 1; n < len(points); n++ {
		if points[n] != points[n-1] {
			f.parts, f.placed = append(f.parts, []geom.Vec{points[n-1], points[n]}), false
		}
	}
}

// Place returns the Figure under a transform: a Polygon if it has one piece, a point if none, and else a
// Compound. A Shape that it gave before holds only until it is placed with another turn or scale.
func (f *Figure) Place(pose geom.Affine) Shape {
	shift := geom.Vec{X: pose.X, Y: pose.Y}
	if pose.X, pose.Y = 0, 0; !f.placed || pose != f.pose {
		f.placed, f.pose = true, pose
		f.placePieces()
	}
	return f.whole.Moved(shift)
}

// Turn returns how the Figure of a shape is turned and scaled, which two equal Shapes may differ in. It is zero if there is none.
func (s *Shape) Turn() [4]float64 {
	if s.figure == nil {
		return [4]float64{}
	}
	return [4]float64{s.figure.pose.A, s.figure.pose.B, s.figure.pose.C, s.figure.pose.D}
}

func (f *Figure) placePieces() {
	count := len(f.parts)
	f.hulls, f.pieces, f.boxes = slices.Grow(f.hulls[:0], count)[:count], f.pieces[:0], f.boxes[:0]
	all := noBox()
	for n, part := range f.parts {
		box := f.hulls[n].place(part, f.pose)
		piece := Box(box)
		piece.Kind, piece.figure, piece.piece = Polygon, f, int32(n)
		f.pieces, all = append(f.pieces, piece), including(including(all, box.Min), box.Max)
	}
	switch count {
	case 0:
		f.whole = Shape{}
	case 1:
		f.whole = f.pieces[0]
	default:
		f.whole = Box(all)
		f.whole.Kind, f.whole.figure = Compound, f
		for n := range f.pieces {
			f.pieces[n].Center = f.pieces[n].Center.Sub(f.whole.Center)
			f.boxes = append(f.boxes, f.pieces[n].Bounds())
		}
		f.index.Build(f.boxes)
	}
}

// place makes h some clockwise corners under a transform, and returns the box around them.
func (h *Hull) place(corners []geom.Vec, pose geom.Affine) geom.Rect {
	box := noBox()
	h.Count = len(corners)
	for n, corner := range corners {
		h.Corners[n] = pose.Apply(corner)
		box = including(box, h.Corners[n])
	}
	if mirrored := float64(pose.A*pose.D) < float64(pose.B*pose.C); mirrored {
		slices.Reverse(h.Corners[:h.Count])
	}
	for n, from := range h.Corners[:h.Count] {
		along := h.Corners[(n+1)%h.Count].Sub(from).Unit()
		if along == (geom.Vec{}) { // a scale of 0 has flattened it
			along.X = 1
		}
		h.Normals[n] = geom.Vec{X: along.Y, Y: -along.X}
	}
	for n := range h.Count {
		h.Corners[n] = h.Corners[n].Sub(box.Center())
	}
	return box
}

// noBox returns the box that including turns into a point.
func noBox() geom.Rect {
	far := geom.Vec{X: math.Inf(1), Y: math.Inf(1)}
	return geom.Rect{Min: far, Max: far.Mul(-1)}
}

func including(r geom.Rect, p geom.Vec) geom.Rect {
	return geom.Rect{Min: geom.Vec{X: min(r.Min.X, p.X), Y: min(r.Min.Y, p.Y)}, Max: geom.Vec{X: max(r.Max.X, p.X), Y: max(r.Max.Y, p.Y)}}
}
