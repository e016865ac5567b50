package rewind

import (
	"math"
	"slices"
	"sort"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"diorama/internal/edit"
	"diorama/runtime/field"
	"diorama/runtime/play"
	"diorama/runtime/world"
	"diorama/ui/kit/theme"
	"diorama/ui/kit/widgets"
)

// How many frames the track shows.
const (
	leastSpan    = world.TicksPerSecond
	firstSpan    = 10 * world.TicksPerSecond
	longestFit   = 120 * world.TicksPerSecond
	gutter, rim  = 58.0, 14.0 // the room left and right of the frames
	markReach    = 4.0        // how near the pointer must be to a mark, in screen units
	marksInATip  = 6
	zoomPerNotch = 1.25
)

// track draws the history, and seeks to where it is pressed or dragged.
type track struct {
	widgets.Picture
	widgets.Tooltip

	ed         *edit.Editor
	from, span float64 // the frames in view
	zoomed     bool
	dragging   bool
	replaying  bool
	escape     func()
}

func newTrack(ed *edit.Editor) *track {
	t := &track{ed: ed, span: firstSpan}
	t.Extend(t, theme.Panel, t.draw)
	return t
}

func (t *track) Cursor() desktop.Cursor { return desktop.HResizeCursor }

func (t *track) reset() { t.from, t.span, t.zoomed, t.replaying = 0, firstSpan, false, false }

func (t *track) width() float64 { return max(float64(t.Size().Width)-gutter-rim, 1) }

func (t *track) xOf(frame int) float64 { return gutter + (float64(frame)-t.from)/t.span*t.width() }

func (t *track) frameAt(x float32) float64 { return t.from + (float64(x)-gutter)/t.width()*t.span }

// follow fits the history in view, or after a zoom, keeps the present there.
func (t *track) follow(game *play.Game) {
	first, last := game.Span()
	if !t.zoomed && !t.dragging {
		t.span = min(max(float64(last-first), firstSpan), longestFit)
	}
	now := float64(game.Frame())
	t.from = min(max(t.from, now-t.span), now)
	t.from = max(min(t.from, float64(last)-t.span), float64(first))
}

func (t *track) seek(x float32) {
	if frame := int(math.Round(t.frameAt(x))); t.ed.Playing() && (frame != t.ed.Game().Frame() || !t.ed.Paused()) {
		t.ed.Seek(frame)
	}
}

// MouseDown seeks, to a mark if one is under the pointer.
func (t *track) MouseDown(e *desktop.MouseEvent) {
	if e.Button != desktop.MouseButtonPrimary || !t.ed.Playing() {
		return
	}
	t.Tooltip.MouseOut()
	t.DragEnd()
	was := t.ed.Game().Frame()
	t.dragging = true
	t.escape = widgets.CatchEscape(t, func() {
		t.DragEnd()
		t.ed.Seek(was)
	})
	if marks := t.marksAt(e.Position); len(marks) > 0 {
		t.ed.Seek(marks[0].Frame)
	} else {
		t.seek(e.Position.X)
	}
}

func (t *track) MouseUp(*desktop.MouseEvent) { t.DragEnd() }

func (t *track) Dragged(e *fyne.DragEvent) {
	if t.dragging {
		t.seek(e.Position.X)
	}
}

func (t *track) DragEnd() {
	if t.dragging {
		t.dragging = false
		t.escape()
	}
}

// Scrolled zooms about the pointer.
func (t *track) Scrolled(e *fyne.ScrollEvent) {
	game := t.ed.Game()
	if game == nil || e.Scrolled.DY == 0 {
		return
	}
	first, last := game.Span()
	whole, anchor := max(float64(last-first), firstSpan), t.frameAt(e.Position.X)
	span := min(max(t.span*math.Pow(zoomPerNotch, math.Copysign(1, -float64(e.Scrolled.DY))), leastSpan), whole)
	t.from, t.span, t.zoomed = anchor-(anchor-t.from)*span/t.span, span, span != min(whole, longestFit)
	t.Redraw()
}

func (t *track) MouseIn(e *desktop.MouseEvent) { t.MouseMoved(e) }

// MouseMoved names the marks under the pointer.
func (t *track) MouseMoved(e *desktop.MouseEvent) {
	var lines []string
	for _, m := range t.marksAt(e.Position) {
		if line := t.describe(m); len(lines) < marksInATip && !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
	}
	if tip := strings.Join(lines, "\n"); tip != t.Tip && !t.dragging {
		t.Tooltip.MouseOut()
		t.Tip = tip
		t.Tooltip.MouseIn(e)
	}
	t.Tooltip.MouseMoved(e)
}

func (t *track) MouseOut() {
	t.Tooltip.MouseOut()
	t.Tip = ""
}

// marksBetween returns the marks in a range of frames: every problem, and the events of the
// selection, or with none, of all Things.
func (t *track) marksBetween(from, to float64) []play.Mark {
	all := t.ed.Game().Marks()
	var marks []play.Mark
	for _, m := range all[sort.Search(len(all), func(i int) bool { return float64(all[i].Frame) >= from }):] {
		if float64(m.Frame) > to {
			break
		}
		if m.Problem != nil || len(t.ed.Selection()) == 0 || t.ed.Selected(m.Record) {
			marks = append(marks, m)
		}
	}
	return marks
}

func (t *track) marksAt(p fyne.Position) []play.Mark {
	if y := float64(p.Y); !t.ed.Playing() || y < rulerHeight || y > rulerHeight+laneHeight {
		return nil
	}
	return t.marksBetween(t.frameAt(p.X-markReach), t.frameAt(p.X+markReach))
}

// eventOf returns the component and the proper name of a mark's event. The component may be nil.
func (t *track) eventOf(m play.Mark) (*world.Definition, string) {
	event := field.ParseMember(m.Event.String())
	if def := t.ed.Doc.Registry().Get(event.Component); def != nil && def.Event(event.Name) != nil {
		return def, def.ID + "." + def.Event(event.Name).Name
	}
	return nil, m.Event.String()
}

func (t *track) describe(m play.Mark) string {
	if m.Problem != nil {
		return clock(m.Frame, 2) + "  " + m.Problem.Error()
	}
	_, name := t.eventOf(m)
	return clock(m.Frame, 2) + "  " + m.Thing + ": " + name
}
