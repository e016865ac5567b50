package form

import "fyne.io/fyne/v2"

// CanvasOf returns the canvas that shows an object. One that has not been drawn yet is in the editor's one window.
func CanvasOf(o fyne.CanvasObject) fyne.Canvas {
	driver := fyne.CurrentApp().Driver()
	if c := driver.CanvasForObject(o); c != nil || len(driver.AllWindows()) == 0 {
		return c
	}
	return driver.AllWindows()[0].Canvas()
}

// Focus gives the keyboard to a widget, also to one that has not been drawn yet.
func Focus(o interface {
	fyne.CanvasObject
	fyne.Focusable
}) {
	if c := CanvasOf(o); c != nil {
		c.Focus(o)
	}
}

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
