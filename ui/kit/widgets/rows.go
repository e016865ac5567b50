package widgets

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"
)

// Fold says whether a line of a tree has lines under it, and whether they show.
type Fold uint8

// The states of a line's arrow.
const (
	NoFold Fold = iota // not in a tree
	Leaf
	Closed
	Open
)

// Line is what one row of a Rows shows.
type Line struct {
	Text, Detail string // Detail follows the text, dimmed
	Note         string // at the right edge, dimmed
	Icon, Badge  string // icons before the text and at the right edge
	Mark         string // an icon before the Badge
	// Color is the text's; nil is theme.Text, and for the icons theme.Dim.
	Color, IconColor, BadgeColor, MarkColor color.Color
	Style                                   fyne.TextStyle
	Depth                                   int
	Fold                                    Fold
	Selected                                bool
	Header                                  bool   // a group's small title, which cannot be clicked
	Rule                                    bool   // a hairline stands above it
	Tip                                     string // the tooltip
}

// Rows is a list or a tree of any length. It holds no data: it asks for the lines that are in view,
// each time it is refreshed. Where a callback gets a line's index, -1 is the space below the last.
type Rows struct {
	widget.BaseWidget
	Count func() int
	Line  func(i int) Line
	// RowHeight is 22 unless it is set before the list is shown.
	RowHeight float32

	OnPress  func(i int, held fyne.KeyModifier) // the button went down
	OnTapped func(i int)                        // it came up again, with no drag
	OnDouble func(i int)
	OnFold   func(i int)
	OnBadge  func(i int)
	OnMark   func(i int)
	OnHover  func(i int)
	OnMenu   func(i int, at fyne.Position)
	// OnDrag runs as a line is dragged, with the pointer's place on the canvas; OnDrop runs at the end.
	OnDrag, OnDrop func(from int, at fyne.Position)
	// OnKey makes the list take the focus when it is clicked.
	OnKey func(e *fyne.KeyEvent)

	offset           float32
	hovered, pressed int
	tip              Tooltip
	clicks           Clicks
	drag             rowDrag
	dragAt           fyne.Position
	drop             dropMark
	passive          bool // a click leaves the text that is being typed alone
}

type rowDrag uint8

const (
	noDrag rowDrag = iota
	mayDrag
	lineDrag
	barDrag
)

// Drop is where on a line something would be dropped.
type Drop uint8

// The places of a drop.
const (
	NoDrop Drop = iota
	DropBefore
	DropInto
	DropAfter
)

type dropMark struct {
	line  int
	where Drop
}

// NewRows returns a list of count() lines.
func NewRows(count func() int, line func(i int) Line) *Rows {
	r := &Rows{Count: count, Line: line, RowHeight: 22, hovered: -1, pressed: -1}
	r.ExtendBaseWidget(r)
	return r
}

// At returns the line at a height in the list, or -1, and the part of the line that is there.
func (r *Rows) At(y float32) (int, Drop) {
	at := float64(y+r.offset) / float64(r.RowHeight)
	i := int(at)
	switch part := at - float64(i); {
	case at < 0 || i >= r.Count():
		return -1, NoDrop
	case part < 0.25:
		return i, DropBefore
	case part > 0.75:
		return i, DropAfter
	}
	return i, DropInto
}

// TextPosition returns where a line's text starts within the list.
func (r *Rows) TextPosition(i int) fyne.Position {
	return fyne.NewPos(r.columns(r.Line(i)).text, float32(i)*r.RowHeight-r.offset)
}

// MarkDrop shows where a drag would land. NoDrop takes the mark away.
func (r *Rows) MarkDrop(i int, where Drop) {
	if mark := (dropMark{i, where}); mark != r.drop {
		r.drop = mark
		r.Refresh()
	}
}

// Reveal scrolls the least that brings a line into view.
func (r *Rows) Reveal(i int) {
	top := float32(i) * r.RowHeight
	r.offset = min(max(r.offset, top+r.RowHeight-r.Size().Height), top)
	r.Refresh()
}

// AtEnd reports whether the list is scrolled to the end of so many lines.
func (r *Rows) AtEnd(lines int) bool {
	return r.offset+r.Size().Height >= float32(lines-1)*r.RowHeight
}

// ScrollBy moves the list by a distance.
func (r *Rows) ScrollBy(distance float32) {
	r.offset += distance
	r.Refresh()
}

func (r *Rows) overflow() float32 { return max(float32(r.Count())*r.RowHeight-r.Size().Height, 0) }

// Scrolled implements fyne.Scrollable.
func (r *Rows) Scrolled(e *fyne.ScrollEvent) {
	r.hovered = -1
	r.tip.MouseOut()
	r.ScrollBy(-e.Scrolled.DY * 2)
}

// MouseDown implements desktop.Mouseable.
func (r *Rows) MouseDown(e *desktop.MouseEvent) {
	r.tip.MouseOut()
	if !r.passive {
		Flush(CanvasOf(r))
	}
	if r.OnKey != nil {
		Focus(r)
	}
	r.drag = noDrag
	if e.Button != desktop.MouseButtonPrimary {
		return
	}
	if r.overflow() > 0 && e.Position.X > r.Size().Width-barWidth-2 {
		r.drag = barDrag
		return
	}
	r.pressed, _ = r.At(e.Position.Y)
	if r.pressed >= 0 && r.pressPart(r.pressed, e.Position.X) {
		return
	}
	if r.clicks.Double(e.Position) && r.OnDouble != nil && r.pressed >= 0 && e.Modifier == 0 {
		r.OnDouble(r.pressed)
		return
	}
	r.drag, r.dragAt = mayDrag, e.AbsolutePosition
	if r.OnPress != nil {
		r.OnPress(r.pressed, e.Modifier)
	}
}

// pressPart deals with a press on a header, an arrow or a badge.
func (r *Rows) pressPart(i int, x float32) bool {
	line := r.Line(i)
	switch at := r.columns(line); {
	case line.Header:
	case line.Fold > Leaf && r.OnFold != nil && x >= at.fold-4 && x < at.icon:
		r.OnFold(i)
	case line.Badge != "" && r.OnBadge != nil && x >= at.badge:
		r.OnBadge(i)
	case line.Mark != "" && r.OnMark != nil && x >= at.mark:
		r.OnMark(i)
	default:
		return false
	}
	return true
}

// MouseUp implements desktop.Mouseable.
func (r *Rows) MouseUp(e *desktop.MouseEvent) {
	i, _ := r.At(e.Position.Y)
	if e.Button == desktop.MouseButtonSecondary && r.OnMenu != nil {
		r.OnMenu(i, e.AbsolutePosition)
	} else if r.drag == mayDrag && i >= 0 && i == r.pressed && r.OnTapped != nil {
		r.drag = noDrag
		c := CanvasOf(r)
		r.OnTapped(i)
		keepFocus(c)
	}
}

// keepFocus gives the keyboard back to what has it now, since Fyne takes it away once a mouse button's release has been handled.
func keepFocus(c fyne.Canvas) {
	if c == nil {
		return
	}
	focused := c.Focused()
	if o, ok := focused.(fyne.CanvasObject); ok {
		fyne.Do(func() {
			if c.Focused() == nil && !PositionOf(o).IsZero() {
				c.Focus(focused)
			}
		})
	}
}

// Dragged implements fyne.Draggable.
func (r *Rows) Dragged(e *fyne.DragEvent) {
	moved := e.AbsolutePosition.Subtract(r.dragAt)
	switch {
	case r.drag == barDrag:
		thumb := r.thumbLength()
		r.offset = (e.Position.Y - thumb/2) / max(r.Size().Height-thumb, 1) * r.overflow()
		r.Refresh()
	case r.drag == lineDrag, r.drag == mayDrag && r.pressed >= 0 && r.OnDrag != nil && moved.X*moved.X+moved.Y*moved.Y > 25:
		r.drag, r.dragAt = lineDrag, e.AbsolutePosition
		r.OnDrag(r.pressed, r.dragAt)
	}
}

// DragEnd implements fyne.Draggable.
func (r *Rows) DragEnd() {
	dropped := r.drag == lineDrag
	r.CancelDrag()
	if dropped && r.OnDrop != nil {
		r.OnDrop(r.pressed, r.dragAt)
	}
}

// CancelDrag ends a drag with no drop, and reports whether there was one.
func (r *Rows) CancelDrag() bool {
	dragging := r.drag == lineDrag
	r.drag = noDrag
	r.MarkDrop(0, NoDrop)
	HideTip(CanvasOf(r))
	return dragging
}

// MouseIn implements desktop.Hoverable.
func (r *Rows) MouseIn(e *desktop.MouseEvent) { r.MouseMoved(e) }

// MouseMoved implements desktop.Hoverable.
func (r *Rows) MouseMoved(e *desktop.MouseEvent) {
	r.tip.MouseMoved(e)
	i, _ := r.At(e.Position.Y)
	if i == r.hovered {
		return
	}
	r.hovered, r.tip.Tip = i, ""
	if i >= 0 {
		r.tip.Tip = r.Line(i).Tip
	}
	r.tip.MouseIn(e)
	if r.OnHover != nil {
		r.OnHover(i)
	}
	r.Refresh()
}

// MouseOut implements desktop.Hoverable.
func (r *Rows) MouseOut() {
	r.tip.MouseOut()
	r.hovered = -1
	r.Refresh()
}

// FocusGained implements fyne.Focusable.
func (r *Rows) FocusGained() {}

// FocusLost implements fyne.Focusable.
func (r *Rows) FocusLost() {}

// TypedRune implements fyne.Focusable.
func (r *Rows) TypedRune(rune) {}

// TypedKey implements fyne.Focusable.
func (r *Rows) TypedKey(e *fyne.KeyEvent) {
	if !PassKey(r, e) && !(e.Name == fyne.KeyEscape && r.CancelDrag()) && r.OnKey != nil {
		r.OnKey(e)
	}
}

// Hovered returns the line under the pointer, or -1.
func (r *Rows) Hovered() int { return r.hovered }
