package ui

import (
	"fmt"
	"math"

	"diorama/internal/edit"
	"diorama/runtime/geom"
	"diorama/runtime/paint"
	"diorama/runtime/world"
)

// In screen units: how near a press must be to a corner, and how long a Thing must look to have corners.
const cornerReach, leastResizable = 5, 20

// resizable returns the one selected Thing if it is large enough to take by a corner, or nil.
func resizable(ed *edit.Editor, p pointer) *world.Thing {
	if len(ed.Selection()) != 1 {
		return nil
	}
	t := ed.Thing(ed.Selection()[0])
	if t == nil || t.Bounds().Empty() {
		return nil
	}
	if size := t.Transform().Bounds(t.Bounds()).Size(); max(size.X, size.Y) < leastResizable*p.pixel {
		return nil
	}
	return t
}

func drawCorners(c *paint.Canvas, ed *edit.Editor, p pointer) {
	if t := resizable(ed, p); t != nil {
		for _, at := range corners(t.Bounds(), t.Transform()) {
			drawKnob(c, p, at, 5, 0, selectionInk)
		}
	}
}

// sizing is the two numbers that a resize multiplies, with their paths.
type sizing struct {
	across, down string
	from         geom.Vec
	step         float64
}

// sizingOf returns the width and height of the component that gives a Thing its bounds, if it has such
// fields, so that outlines and round corners keep their size. Otherwise it returns the Thing's scale.
func sizingOf(ed *edit.Editor, h held, bounds geom.Rect) sizing {
	for _, i := range ed.Thing(h.id).Instances() {
		def := i.Definition()
		if def.Bounds == nil || def.Fields.Get("width") == nil || def.Fields.Get("height") == nil {
			continue
		}
		s := sizing{across: def.ID + ".width", down: def.ID + ".height", step: 1}
		s.from = geom.Vec{X: ed.Read([]edit.ID{h.id}, s.across).Value.Num(), Y: ed.Read([]edit.ID{h.id}, s.down).Value.Num()}
		if s.from.Sub(bounds.Size()).Len() < 1e-6 {
			return s
		}
	}
	return sizing{"scaleX", "scaleY", geom.Vec{X: h.ScaleX, Y: h.ScaleY}, 0.001}
}

// pressCorner starts to resize a Thing by the corner under the pointer, if there is one. The opposite corner
// stays where it is, and Shift keeps the proportions.
func pressCorner(ed *edit.Editor, start pointer) *drag {
	t := resizable(ed, start)
	if t == nil {
		return nil
	}
	bounds, toWorld, text := t.Bounds(), t.Transform(), ""
	points := corners(bounds, geom.Shift(0, 0))
	for i, taken := range points {
		if !start.near(toWorld.Apply(taken), cornerReach) {
			continue
		}
		h, fixed := hold(ed)[0], points[(i+2)%4]
		size := sizingOf(ed, h, bounds)
		return readout(gesture(ed, "Resize", start, func(p pointer) error {
			reach := invert(toWorld).Apply(p.rounded(toWorld.Apply(taken).Add(p.at.Sub(start.at)))).Sub(fixed)
			by := geom.Vec{X: reach.X / (taken.X - fixed.X), Y: reach.Y / (taken.Y - fixed.Y)}
			if p.shift() {
				by.X, by.Y = max(by.X, by.Y), max(by.X, by.Y)
			}
			times := func(from, by, length float64) float64 {
				return math.Copysign(max(snapped(math.Abs(from)*max(by, 1/length), size.step), size.step), from)
			}
			to := geom.Vec{X: times(size.from.X, by.X, bounds.Size().X), Y: times(size.from.Y, by.Y, bounds.Size().Y)}
			by = geom.Vec{X: to.X / size.from.X, Y: to.Y / size.from.Y}
			text = fmt.Sprintf("%.0f × %.0f", bounds.Size().X*by.X*math.Abs(h.ScaleX), bounds.Size().Y*by.Y*math.Abs(h.ScaleY))
			if err := h.set(ed, size.across, to.X); err != nil {
				return err
			}
			if err := h.set(ed, size.down, to.Y); err != nil {
				return err
			}
			return h.moveTo(ed, toWorld.Apply(geom.Vec{X: fixed.X * (1 - by.X), Y: fixed.Y * (1 - by.Y)}))
		}, func() { clickThing(ed, start) }), &text)
	}
	return nil
}
