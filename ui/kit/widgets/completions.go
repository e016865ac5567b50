package widgets

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
)

// Completions is a list under the caret that leaves the focus where the typing is. Its owner passes
// keys to Key first, and hides it when the focus goes. The zero value is ready to use.
type Completions struct {
	layer  *fyne.Container
	picker *picker
}

// Show shows items under a place on the canvas, or hides the list if there are none.
func (l *Completions) Show(c fyne.Canvas, at fyne.Position, items []Item) {
	n, ok := notesOn(c)
	if !ok || len(items) == 0 {
		l.Hide()
		return
	}
	p := newPicker()
	p.items, p.close, p.passive, p.current, p.RowHeight = items, l.Hide, true, 0, 22
	box := container.NewStack(frame(), Pad(1, 3, p.Rows))
	box.Resize(fyne.NewSize(300, float32(min(len(items), 8))*p.RowHeight+6))
	at = at.Subtract(PositionOf(n.list))
	if at.Y+box.Size().Height > n.list.Size().Height-4 {
		at.Y -= box.Size().Height + 26
	}
	box.Move(within(at, box.Size(), n.list.Size()))
	l.layer, l.picker = n.list, p
	setNote(n.list, box)
}

// Hide takes the list away.
func (l *Completions) Hide() {
	if l.Showing() {
		setNote(l.layer)
		l.picker = nil
	}
}

// Showing reports whether the list is on the canvas.
func (l *Completions) Showing() bool { return l.picker != nil }

// Key deals with Up, Down, Return, Tab and Escape while the list shows, and reports whether it did.
func (l *Completions) Key(e *fyne.KeyEvent) bool {
	switch {
	case !l.Showing():
		return false
	case e.Name == fyne.KeyEscape:
		l.Hide()
	case e.Name == fyne.KeyTab:
		l.picker.pick(l.picker.current)
	default:
		return l.picker.key(e)
	}
	return true
}
