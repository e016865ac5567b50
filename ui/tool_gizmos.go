package ui

import (
	"cmp"
	"fmt"
	"image/color"
	"math"
	"slices"

	"diorama/internal/edit"
	"diorama/runtime/geom"
	"diorama/runtime/paint"
	"diorama/ui/kit/theme"
)

// part is a piece of a gizmo.
type part uint8

const (
	noPart part = iota
	xAxis
	yAxis
	bothAxes
)

// armLength is the reach of a gizmo, in screen units.
const armLength = 64

var (
	white   = color.NRGBA{R: 255, G: 255, B: 255, A: 255}
	outline = color.NRGBA{R: 12, G: 14, B: 22, A: 170}
)

// partColor is the same in both themes, since a gizmo stands on the scene's own colours.
func partColor(which, hovered part) color.NRGBA {
	c := [...]color.NRGBA{xAxis: {R: 255, G: 99, B: 108, A: 255}, yAxis: {R: 120, G: 220, B: 110, A: 255},
		bothAxes: {R: 120, G: 160, B: 255, A: 255}}[which]
	if which == hovered {
		return paint.Mix(c, white, 0.55)
	}
	return c
}

// onArm reports whether the pointer is on the outer part of an arm. The inner part is left to the Thing.
func onArm(p pointer, from, direction geom.Vec) bool {
	offset := p.at.Sub(from).Mul(1 / p.pixel)
	along := offset.Dot(direction)
	return along > 18 && along < armLength+10 && offset.Sub(direction.Mul(along)).Len() < 7
}

// drawArm draws an arm, and returns its tip.
func drawArm(c *paint.Canvas, p pointer, from, direction geom.Vec, ink color.NRGBA) geom.Vec {
	root, tip := from.Add(direction.Mul(6*p.pixel)), from.Add(direction.Mul(armLength*p.pixel))
	c.Line(root, tip, 3.5*p.pixel, outline)
	c.Line(root, tip, 2*p.pixel, ink)
	return tip
}

func drawKnob(c *paint.Canvas, p pointer, at geom.Vec, side, radius float64, ink color.NRGBA) {
	box := geom.Centered(at, side*p.pixel, side*p.pixel)
	c.Rect(box.Grow(p.pixel), (radius+1)*p.pixel, outline)
	c.Rect(box, radius*p.pixel, ink)
}

// readout makes a drag show its value beside the pointer.
func readout(d *drag, text *string) *drag {
	d.draw = func(c *paint.Canvas, p pointer) {
		if *text == "" {
			return
		}
		style := paint.TextStyle{Font: theme.Font(), Size: theme.TextSize * p.pixel, Color: white, Middle: true}
		at, size := p.at.Add(geom.Vec{X: 20, Y: 22}.Mul(p.pixel)), c.Measure(*text, style)
		c.Rect(paint.Box(at.X, at.Y-size.Y/2, size.X, size.Y).Grow(4*p.pixel), 4*p.pixel, outline)
		c.Text(*text, at, style)
	}
	return d
}

// moveTool has an arrow for each axis of the world, and the corners that resize.
type moveTool struct{ ed *edit.Editor }

func (moveTool) advice() string {
	return "Drag it or an arrow to move it, and a corner to resize it. Shift keeps to an axis; Ctrl snaps."
}

func (t moveTool) partAt(p pointer) part {
	switch at, ok := pivot(t.ed); {
	case !ok:
	case onArm(p, at, geom.Vec{X: 1}):
		return xAxis
	case onArm(p, at, geom.Vec{Y: 1}):
		return yAxis
	case p.near(at, 7):
		return bothAxes
	}
	return noPart
}

func (t moveTool) press(p pointer) *drag {
	if which := t.partAt(p); which != noPart && !p.shift() {
		return moveDrag(t.ed, p, which, nil)
	}
	return pressCorner(t.ed, p)
}

func (t moveTool) draw(c *paint.Canvas, p pointer) {
	at, ok := pivot(t.ed)
	if !ok {
		return
	}
	drawCorners(c, t.ed, p)
	hovered := t.partAt(p)
	for i, direction := range [...]geom.Vec{{X: 1}, {Y: 1}} {
		ink := partColor(xAxis+part(i), hovered)
		tip, across := drawArm(c, p, at, direction, ink), geom.Vec{X: direction.Y, Y: direction.X}.Mul(5*p.pixel)
		back := tip.Sub(direction.Mul(3 * p.pixel))
		head := []geom.Vec{back.Add(across), tip.Add(direction.Mul(9 * p.pixel)), back.Sub(across)}
		c.Polyline(head, true, 2*p.pixel, outline)
		c.Polygon(head, ink)
	}
	drawKnob(c, p, at, 6, 3, partColor(bothAxes, hovered))
}

// moveDrag moves the selection, so that its first Thing lands on a whole pixel or on the grid.
// Shift keeps it to the nearer axis.
func moveDrag(ed *edit.Editor, start pointer, along part, click func()) *drag {
	things, text := hold(ed), ""
	if len(things) == 0 {
		return nil
	}
	if ids := ed.Selection(); len(ids) == 1 && !ed.Playing() && ed.Thing(ed.Parent(ids[0])).Arranges() {
		return gesture(ed, "Reorder", start, func(p pointer) error { return reorder(ed, ids[0], p.at) }, click)
	}
	return readout(gesture(ed, "Move", start, func(p pointer) error {
		first, axis := things[0].at, along
		by := p.rounded(first.Add(p.at.Sub(start.at))).Sub(first)
		if axis == bothAxes && p.shift() {
			if axis = xAxis; math.Abs(by.Y) > math.Abs(by.X) {
				axis = yAxis
			}
		}
		switch axis {
		case xAxis:
			by.Y = 0
		case yAxis:
			by.X = 0
		}
		text = fmt.Sprintf("%.0f, %.0f", first.X+by.X, first.Y+by.Y)
		return forEach(things, func(h held) error { return h.moveTo(ed, h.at.Add(by)) })
	}, click), &text)
}

// reorder puts a child of a panel in the place of the one that is nearest to a point.
func reorder(ed *edit.Editor, id edit.ID, at geom.Vec) error {
	siblings := ed.Children(ed.Parent(id))
	far := func(other edit.ID) float64 {
		if t := ed.Thing(other); t != nil && t.Visible {
			return t.Position().Sub(at).Len()
		}
		return math.Inf(1)
	}
	nearest := slices.MinFunc(siblings, func(a, b edit.ID) int { return cmp.Compare(far(a), far(b)) })
	from, to := slices.Index(siblings, id), slices.Index(siblings, nearest)
	if to == from {
		return nil
	} else if to > from {
		to++
	}
	return ed.Move([]edit.ID{id}, ed.Parent(id), to)
}

// rotateTool has a ring. With snapping on, or Shift, it turns in steps of 15 degrees.
type rotateTool struct{ ed *edit.Editor }

func (rotateTool) advice() string { return "Drag the ring to turn it. Shift turns in steps of 15°." }

func (t rotateTool) partAt(p pointer) part {
	if at, ok := pivot(t.ed); ok && p.near(at, armLength+8) && !p.near(at, armLength-8) {
		return bothAxes
	}
	return noPart
}

func (t rotateTool) press(start pointer) *drag {
	things, text := hold(t.ed), ""
	if t.partAt(start) == noPart || len(things) == 0 {
		return nil
	}
	about, _ := pivot(t.ed)
	return readout(gesture(t.ed, "Rotate", start, func(p pointer) error {
		step, first := 1.0, things[0].Rotation
		if p.snap > 0 || p.shift() {
			step = 15
		}
		by := snapped(first+math.Remainder(p.at.Sub(about).Angle()-start.at.Sub(about).Angle(), 360), step) - first
		text = fmt.Sprintf("%.0f°", first+by)
		turn := geom.Pose(about.X, about.Y, by, 1, 1)
		return forEach(things, func(h held) error {
			mirrored := math.Copysign(1, h.toLocal.A*h.toLocal.D-h.toLocal.B*h.toLocal.C)
			if err := h.set(t.ed, "rotation", h.Rotation+by*mirrored); err != nil {
				return err
			}
			return h.moveTo(t.ed, turn.Apply(h.at.Sub(about)))
		})
	}, nil), &text)
}

func (t rotateTool) draw(c *paint.Canvas, p pointer) {
	at, ok := pivot(t.ed)
	if !ok {
		return
	}
	ink, side := partColor(bothAxes, t.partAt(p)), (2*armLength+2)*p.pixel
	c.EllipseOutline(geom.Centered(at, side, side).Grow(0.75*p.pixel), 3.5*p.pixel, outline)
	c.EllipseOutline(geom.Centered(at, side, side), 2*p.pixel, ink)
	right, _ := ownAxes(t.ed)
	drawKnob(c, p, drawArm(c, p, at, right, ink), 10, 5, ink)
}

// ownAxes returns the directions, in the world, of the first selected Thing's x and y.
func ownAxes(ed *edit.Editor) (right, down geom.Vec) {
	right = geom.Vec{X: 1}
	if t := ed.Thing(ed.Selection()[0]); t != nil {
		m := t.Frame().Mul(geom.Pose(0, 0, t.Rotation, 1, 1))
		right = geom.Vec{X: m.A, Y: m.B}.Unit()
	}
	return right, geom.Vec{X: -right.Y, Y: right.X}
}

// scaleTool has an arm for each of the Thing's own axes, and a knob between them for both.
type scaleTool struct{ ed *edit.Editor }

func (scaleTool) advice() string { return "Drag an arm to scale along it, or the blue knob for both." }

func (t scaleTool) partAt(p pointer) part {
	at, ok := pivot(t.ed)
	if !ok {
		return noPart
	}
	switch right, down := ownAxes(t.ed); {
	case onArm(p, at, right):
		return xAxis
	case onArm(p, at, down):
		return yAxis
	case p.near(at.Add(right.Add(down).Mul(0.6*armLength*p.pixel)), handleReach+2):
		return bothAxes
	}
	return noPart
}

func (t scaleTool) press(start pointer) *drag {
	things, which, text := hold(t.ed), t.partAt(start), ""
	if which == noPart || len(things) == 0 {
		return nil
	}
	about, _ := pivot(t.ed)
	arm := start.at.Sub(about)
	return readout(gesture(t.ed, "Scale", start, func(p pointer) error {
		step, by := 0.01, p.at.Sub(about).Dot(arm)/arm.Dot(arm)
		if p.snap > 0 {
			step = 0.25
		}
		text = fmt.Sprintf("× %.2f", by)
		scale := func(h held, property string, from float64) error {
			return h.set(t.ed, property, math.Copysign(max(math.Abs(snapped(from*by, step)), step), from*by))
		}
		return forEach(things, func(h held) (err error) {
			if which != yAxis || p.shift() {
				err = scale(h, "scaleX", h.ScaleX)
			}
			if err == nil && (which != xAxis || p.shift()) {
				err = scale(h, "scaleY", h.ScaleY)
			}
			return err
		})
	}, nil), &text)
}

func (t scaleTool) draw(c *paint.Canvas, p pointer) {
	at, ok := pivot(t.ed)
	if !ok {
		return
	}
	right, down := ownAxes(t.ed)
	hovered := t.partAt(p)
	for i, direction := range [...]geom.Vec{right, down} {
		ink := partColor(xAxis+part(i), hovered)
		drawKnob(c, p, drawArm(c, p, at, direction, ink), 9, 1, ink)
	}
	drawKnob(c, p, at.Add(right.Add(down).Mul(0.6*armLength*p.pixel)), 11, 2, partColor(bothAxes, hovered))
}
