// Package widgets holds the controls that the editor's panels share. Fyne draws every canvas object
// with a call of its own, so each control here is made of as few as will do.
//
// Everything in the package must be used on Fyne's goroutine. Callbacks report what the user did:
// showing a value from code never calls them.
package widgets

import (
	"image/color"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"

	"diorama/ui/kit/theme"
)

// Renderer is a fyne.WidgetRenderer for a widget with a fixed list of parts. Arrange gives the parts
// their looks and places; it runs for a new size and for a Refresh alike.
type Renderer struct {
	Widget  fyne.CanvasObject
	Parts   []fyne.CanvasObject
	Min     func() fyne.Size
	Arrange func(size fyne.Size)

	arranged bool
}

// Destroy does nothing.
func (r *Renderer) Destroy() {}

// Layout arranges the parts.
func (r *Renderer) Layout(size fyne.Size) {
	r.arranged = true
	r.Arrange(size)
}

// MinSize returns what Min does, or no size without it.
func (r *Renderer) MinSize() fyne.Size {
	if r.Min == nil {
		return fyne.Size{}
	}
	return r.Min()
}

// Objects returns the parts.
func (r *Renderer) Objects() []fyne.CanvasObject {
	// Fyne drops the renderer of a widget that is out of sight for a while, and lays out no new one.
	if !r.arranged && !r.Widget.Size().IsZero() {
		r.Layout(r.Widget.Size())
	}
	return r.Parts
}

// Refresh arranges the parts and asks for a new frame. Parts that are widgets are not refreshed.
func (r *Renderer) Refresh() {
	r.Layout(r.Widget.Size())
	repaint()
}

// repaint asks for a new frame. Refreshing the object that changed is not enough: Fyne finds no
// canvas for one that was hidden until now.
func repaint() {
	for _, window := range fyne.CurrentApp().Driver().AllWindows() {
		window.Canvas().Refresh(&canvas.Rectangle{})
	}
}

// Place moves and resizes an object.
func Place(o fyne.CanvasObject, x, y, width, height float32) {
	o.Move(fyne.NewPos(x, y))
	o.Resize(fyne.NewSize(max(width, 0), max(height, 0)))
}

// SetVisible shows or hides an object, and costs nothing if it is so already.
func SetVisible(o fyne.CanvasObject, visible bool) {
	switch {
	case visible == o.Visible():
	case visible:
		o.Show()
		repaint()
	default:
		o.Hide()
	}
}

// Rounded returns a rectangle with the theme's corners.
func Rounded(fill color.Color) *canvas.Rectangle {
	return &canvas.Rectangle{FillColor: fill, CornerRadius: theme.Radius}
}

// CanvasOf returns the canvas that shows an object. Fyne knows that only of what it has painted lately;
// for anything else it is that of the one window, or with no window, nil.
func CanvasOf(o fyne.CanvasObject) fyne.Canvas {
	driver := fyne.CurrentApp().Driver()
	if c := driver.CanvasForObject(o); c != nil || len(driver.AllWindows()) == 0 {
		return c
	}
	return driver.AllWindows()[0].Canvas()
}

// PositionOf returns an object's place on its canvas.
func PositionOf(o fyne.CanvasObject) fyne.Position {
	return fyne.CurrentApp().Driver().AbsolutePositionForObject(o)
}

// Below returns the place on the canvas just under an object, for a pop-up.
func Below(o fyne.CanvasObject) fyne.Position { return PositionOf(o).AddXY(0, o.Size().Height+2) }

// Focus gives the keyboard to a widget, also to one that has not been painted yet.
func Focus(o interface {
	fyne.CanvasObject
	fyne.Focusable
}) {
	c := CanvasOf(o)
	if c == nil || c.Focused() == o {
		return
	}
	// Fyne does not look for it inside a widget whose renderer it has dropped, as it does after a minute
	// out of sight. Finding the position of the last thing on the canvas makes them all anew.
	if n, ok := notesOn(c); ok {
		PositionOf(n.toast)
	}
	c.Focus(o)
}

// Modifiers returns the modifier keys that are down.
func Modifiers() fyne.KeyModifier {
	if driver, ok := fyne.CurrentApp().Driver().(desktop.Driver); ok {
		return driver.CurrentKeyModifiers()
	}
	return 0
}

// OnDesktop reports whether the app has real windows, as opposed to the test driver's.
func OnDesktop() bool {
	_, real := fyne.CurrentApp().Driver().(desktop.Driver)
	return real
}

// after runs f on Fyne's goroutine once a delay has passed. Without a real window there is no such
// goroutine, so there it never runs.
func after(delay time.Duration, f func()) {
	if OnDesktop() {
		time.AfterFunc(delay, func() { fyne.Do(f) })
	}
}

// Clicks tells a double click from two clicks, without the delay that fyne.DoubleTappable puts on each.
type Clicks struct {
	at    time.Time
	where fyne.Position
}

// Double notes a press and reports whether it is the second of a pair.
func (c *Clicks) Double(where fyne.Position) bool {
	d := where.Subtract(c.where)
	if time.Since(c.at) < 400*time.Millisecond && d.X*d.X+d.Y*d.Y < 25 {
		c.at = time.Time{}
		return true
	}
	c.at, c.where = time.Now(), where
	return false
}
