package widgets

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"diorama/ui/kit/theme"
)

// Popup is a framed box over the window. Escape dismisses it, and so does a click outside it unless it
// is a dialog.
type Popup struct {
	widget.BaseWidget
	// OnDismiss runs when the user dismisses the pop-up; escaped is false for a click outside.
	OnDismiss func(escaped bool)
	// OnKey gets the keys, but Escape, that no widget in the pop-up has the focus for.
	OnKey func(e *fyne.KeyEvent)

	canvas  fyne.Canvas
	content fyne.CanvasObject
	at      fyne.Position
	modal   bool
	notes   notes

	onClosed  func()
	onPointer func(at fyne.Position) // outside the content
}

// ShowPopup shows content at its least size, as near to a place on the canvas as it fits.
func ShowPopup(c fyne.Canvas, at fyne.Position, content fyne.CanvasObject) *Popup {
	return (&Popup{canvas: c, content: content, at: at}).open()
}

func (p *Popup) open() *Popup {
	Flush(p.canvas)
	HideTip(p.canvas)
	p.notes = newNotes()
	p.ExtendBaseWidget(p)
	p.canvas.Overlays().Add(p)
	p.Resize(p.canvas.Size())
	p.canvas.Focus(p)
	return p
}

// AddHead puts an object above the content of a pop-up that is a Column, as a search is.
func (p *Popup) AddHead(head fyne.CanvasObject) {
	column := p.content.(*fyne.Container)
	column.Objects = slices.Insert(column.Objects, 0, head, Divider())
	p.Refresh()
}

// Close takes the pop-up away without calling OnDismiss.
func (p *Popup) Close() {
	if !slices.Contains(p.canvas.Overlays().List(), fyne.CanvasObject(p)) {
		return
	}
	if p.canvas.Overlays().Top() == p {
		p.canvas.Unfocus() // commits an entry and stops its cursor
	}
	p.canvas.Overlays().Remove(p)
	if p.onClosed != nil {
		p.onClosed()
	}
}

// Dismiss closes the pop-up as the user would.
func (p *Popup) Dismiss(escaped bool) {
	p.Close()
	if p.OnDismiss != nil {
		p.OnDismiss(escaped)
	}
}

// Tapped dismisses the pop-up for a click outside it.
func (p *Popup) Tapped(e *fyne.PointEvent) {
	if !p.modal && !inside(e.Position.Subtract(p.content.Position()), p.content.Size()) {
		p.Dismiss(false)
	}
}

func inside(at fyne.Position, size fyne.Size) bool {
	return at.X >= 0 && at.Y >= 0 && at.X < size.Width && at.Y < size.Height
}

// MouseIn implements desktop.Hoverable.
func (p *Popup) MouseIn(e *desktop.MouseEvent) { p.MouseMoved(e) }

// MouseMoved implements desktop.Hoverable.
func (p *Popup) MouseMoved(e *desktop.MouseEvent) {
	if p.onPointer != nil {
		p.onPointer(e.AbsolutePosition)
	}
}

// MouseOut implements desktop.Hoverable.
func (p *Popup) MouseOut() {}

// TappedSecondary is as Tapped.
func (p *Popup) TappedSecondary(e *fyne.PointEvent) { p.Tapped(e) }

// FocusGained implements fyne.Focusable.
func (p *Popup) FocusGained() {}

// FocusLost implements fyne.Focusable.
func (p *Popup) FocusLost() {}

// TypedRune implements fyne.Focusable.
func (p *Popup) TypedRune(rune) {}

// TypedKey implements fyne.Focusable.
func (p *Popup) TypedKey(e *fyne.KeyEvent) {
	if e.Name == fyne.KeyEscape {
		p.Dismiss(true)
	} else if p.OnKey != nil {
		p.OnKey(e)
	}
}

// CreateRenderer implements fyne.Widget.
func (p *Popup) CreateRenderer() fyne.WidgetRenderer {
	shade, back := canvas.NewRectangle(theme.Shade), frame()
	near, far := &canvas.Rectangle{FillColor: theme.Shade.Alpha(0x14), CornerRadius: 8}, &canvas.Rectangle{FillColor: theme.Shade.Alpha(0x0e), CornerRadius: 11}
	shade.Hidden = !p.modal
	return &Renderer{Widget: p, Parts: []fyne.CanvasObject{shade, far, near, back, p.content, p.notes.list, p.notes.tip, p.notes.toast},
		Min: p.content.MinSize, // so that Fyne arranges it again when the content grows
		Arrange: func(space fyne.Size) {
			size := p.content.MinSize().Min(space.SubtractWidthHeight(8, 8))
			at := within(p.at, size, space)
			if p.modal {
				at = fyne.NewPos((space.Width-size.Width)/2, (space.Height-size.Height)*0.42)
			}
			x, y := float32(int(at.X)), float32(int(at.Y))
			Place(far, x-5, y-2, size.Width+10, size.Height+10)
			Place(near, x-2, y, size.Width+4, size.Height+4)
			Place(back, x, y, size.Width, size.Height)
			Place(p.content, x, y, size.Width, size.Height)
			shade.Resize(space)
			p.notes.list.Resize(space)
			p.notes.tip.Resize(space)
			p.notes.toast.Resize(space)
		}}
}
