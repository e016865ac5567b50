package ui

import (
	"math"
	"slices"

	"fyne.io/fyne/v2"

	"diorama/internal/edit"
	"diorama/runtime/geom"
	"diorama/runtime/paint"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// pointer is the mouse as a tool sees it.
type pointer struct {
	at    geom.Vec  // in the world
	pixel float64   // the length in the world of one unit of the screen
	view  geom.Rect // the part of the world that shows
	held  fyne.KeyModifier
	snap  float64 // the step that positions snap to, or 0
}

func (p pointer) shift() bool { return p.held&fyne.KeyModifierShift != 0 }

// near reports whether the pointer is within some screen units of a point.
func (p pointer) near(point geom.Vec, reach float64) bool {
	return p.at.Sub(point).Len() <= reach*p.pixel
}

// rounded puts a point on the grid if snapping is on, and else on a whole pixel.
func (p pointer) rounded(point geom.Vec) geom.Vec {
	step := max(p.snap, 1)
	return geom.Vec{X: snapped(point.X, step), Y: snapped(point.Y, step)}
}

// A tool is what the main button does in the viewport. It knows nothing of windows.
type tool interface {
	// press starts a drag. If it returns nil, the press selects and moves Things as usual.
	press(p pointer) *drag
	// draw paints over the scene, on a canvas whose Transform is the world's.
	draw(c *paint.Canvas, p pointer)
	// advice is for the status bar, while something is selected.
	advice() string
}

// A gizmo is a tool that looks the same wherever the pointer is, but for the part that it is over.
// Any other tool is drawn again for each move of the pointer.
type gizmo interface {
	tool
	partAt(p pointer) part
}

// A drag lasts from a press to its release, or to Escape. Each of its parts may be nil.
type drag struct {
	move, release func(p pointer)
	cancel        func()
	draw          func(c *paint.Canvas, p pointer)
}

// dragThreshold is how far, in screen units, a press must move before it changes anything.
const dragThreshold = 3

// gesture returns a drag that is one undo step. Apply runs for each move; click runs if there was none.
func gesture(ed *edit.Editor, label string, start pointer, apply func(p pointer) error, click func()) *drag {
	begun := false
	return &drag{
		move: func(p pointer) {
			if !begun && p.near(start.at, dragThreshold) {
				return
			}
			if !begun {
				begun = true
				ed.Begin(label)
			}
			// A value that is refused, such as one out of range, leaves the last good one in place.
			_ = ed.Do(label, func() error { return apply(p) })
		},
		release: func(pointer) {
			if begun {
				ed.End()
			} else if click != nil {
				click()
			}
		},
		cancel: func() {
			if begun {
				ed.Cancel()
			}
		},
	}
}

// held is a Thing as it was when a drag began.
type held struct {
	id edit.ID
	world.Pose
	at      geom.Vec    // in the world
	toLocal geom.Affine // from the world to its x and y
}

// hold notes the selected Things that a drag must change; the others move with them.
func hold(ed *edit.Editor) []held {
	var things []held
	for _, id := range ed.Outermost(ed.Selection()) {
		if t := ed.Thing(id); t != nil {
			things = append(things, held{id, t.Pose, t.Position(), invert(t.Frame())})
		}
	}
	return things
}

// set writes a number, unless the Thing shows it already: an untouched value stays inherited.
func (h held) set(ed *edit.Editor, property string, n float64) error {
	ids := []edit.ID{h.id}
	if n = snapped(n, 0.001); math.Abs(ed.Read(ids, property).Value.Num()-n) < 0.001 {
		return nil
	}
	return ed.Set(ids, property, value.Num(n))
}

// moveTo puts the Thing at a point of the world.
func (h held) moveTo(ed *edit.Editor, to geom.Vec) error {
	local := h.toLocal.Apply(to)
	if err := h.set(ed, "x", local.X); err != nil {
		return err
	}
	return h.set(ed, "y", local.Y)
}

// forEach stops at the first error.
func forEach(things []held, do func(held) error) error {
	for _, h := range things {
		if err := do(h); err != nil {
			return err
		}
	}
	return nil
}

// nudge moves the selection. Nudges in a row are one undo step.
func nudge(ed *edit.Editor, by geom.Vec) error {
	things := hold(ed)
	return ed.Merge("nudge", "Nudge", func() error {
		return forEach(things, func(h held) error { return h.moveTo(ed, h.at.Add(by)) })
	})
}

// mostOutlined bounds the work of drawing a huge selection; all of it still moves.
const mostOutlined = 2000

// selectedThings returns the first of the selection, as Things of the World.
func selectedThings(ed *edit.Editor) []*world.Thing {
	ids := ed.Selection()
	things := make([]*world.Thing, 0, min(len(ids), mostOutlined))
	for _, id := range ids[:cap(things)] {
		things = append(things, ed.Thing(id))
	}
	return slices.DeleteFunc(things, func(t *world.Thing) bool { return t == nil })
}

// pivot returns the point that the selection turns about: the middle of its Things' positions.
func pivot(ed *edit.Editor) (at geom.Vec, ok bool) {
	things := selectedThings(ed)
	for _, t := range things {
		at = at.Add(t.Position().Mul(1 / float64(len(things))))
	}
	return at, len(things) > 0
}
