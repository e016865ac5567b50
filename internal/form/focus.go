package form

import "fyne.io/fyne/v2"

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
