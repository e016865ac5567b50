package widgets

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
)

// Gesture brackets a drag that changes a value many times, so that it can be one undo step.
type Gesture struct {
	OnBegin func()
	// OnEnd runs once for each OnBegin; keep is false if Escape cancelled the drag.
	OnEnd func(keep bool)

	release   func()
	cancelled bool
}

// begin starts the gesture if need be, and reports whether it is still going on.
func (g *Gesture) begin(on fyne.CanvasObject) bool {
	if g.release == nil && !g.cancelled {
		g.release = CatchEscape(on, func() {
			g.finish(false)
			g.cancelled = true
		})
		if g.OnBegin != nil {
			g.OnBegin()
		}
	}
	return !g.cancelled
}

func (g *Gesture) finish(keep bool) {
	g.cancelled = false
	if g.release == nil {
		return
	}
	g.release()
	g.release = nil
	if g.OnEnd != nil {
		g.OnEnd(keep)
	}
}

// DragEnd implements fyne.Draggable.
func (g *Gesture) DragEnd() { g.finish(true) }

// Scrub is a label that changes a number when it is dragged sideways.
type Scrub struct {
	Label
	Tooltip
	Gesture
	// OnScrub gets the distance from the start of the drag, in steps: one a pixel, ten with Shift and
	// a tenth with Ctrl. While it is nil the label is an ordinary one.
	OnScrub func(steps float64)

	steps float64
}

// Cursor implements desktop.Cursorable.
func (s *Scrub) Cursor() desktop.Cursor {
	if s.OnScrub == nil {
		return desktop.DefaultCursor
	}
	return desktop.HResizeCursor
}

// Dragged implements fyne.Draggable.
func (s *Scrub) Dragged(e *fyne.DragEvent) {
	if s.release == nil {
		s.steps = 0
	}
	if s.OnScrub == nil || !s.begin(s) {
		return
	}
	s.Tooltip.MouseOut()
	rate := 1.0
	if held := Modifiers(); held&fyne.KeyModifierShift != 0 {
		rate = 10
	} else if held&fyne.KeyModifierShortcutDefault != 0 {
		rate = 0.1
	}
	s.steps += float64(e.Dragged.DX) * rate
	s.OnScrub(s.steps)
}
