package form

import (
	"time"

	"fyne.io/fyne/v2"

	"diorama/ui/kit/widgets"
)

// DropStrayFocus takes the focus from a widget that has left the canvas, where it would swallow keys unseen.
func DropStrayFocus(c fyne.Canvas) {
	if c == nil {
		return
	}
	// Only what is on the canvas has a place, and nothing that takes the focus sits in its very corner.
	if o, ok := c.Focused().(fyne.CanvasObject); ok && c.Overlays().Top() == nil && fyne.CurrentApp().Driver().AbsolutePositionForObject(o).IsZero() {
		c.Unfocus()
	}
}

// whenPainted runs f once an object has a place to open a list under, which a new one lacks until its
// first frame. It gives up on one that is not painted within a second.
func whenPainted(o fyne.CanvasObject, f func()) {
	var try func(left int)
	try = func(left int) {
		if !widgets.OnDesktop() || fyne.CurrentApp().Driver().CanvasForObject(o) != nil {
			f()
		} else if left > 0 {
			time.AfterFunc(10*time.Millisecond, func() { fyne.Do(func() { try(left - 1) }) })
		}
	}
	try(100)
}
