package widgets

import (
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"
)

// Control is the base of a widget that has a tooltip and looks different under the pointer.
type Control struct {
	widget.DisableableWidget
	Tooltip

	hovered bool
}

// Hovered reports whether the pointer is over the widget.
func (c *Control) Hovered() bool { return c.hovered }

// MouseIn implements desktop.Hoverable.
func (c *Control) MouseIn(e *desktop.MouseEvent) {
	c.Tooltip.MouseIn(e)
	c.hovered = true
	c.Refresh()
}

// MouseOut implements desktop.Hoverable.
func (c *Control) MouseOut() {
	c.Tooltip.MouseOut()
	c.hovered = false
	c.Refresh()
}
