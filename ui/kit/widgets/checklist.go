package widgets

import (
	"fyne.io/fyne/v2"

	"diorama/ui/kit/theme"
)

// ListBox frames a list in a dialog, at the height of its first lines.
func ListBox(list *Rows) fyne.CanvasObject {
	const mostLines = 9
	return Box(theme.Canvas, Pad(0, 3, Sized(dialogWidth, float32(min(list.Count(), mostLines))*list.RowHeight, list)))
}

// Checklist returns a ListBox whose lines a click switches on and off. It changes on, which has an item a line.
func Checklist(on []bool, line func(i int) Line) fyne.CanvasObject {
	list := NewRows(func() int { return len(on) }, func(i int) Line {
		l := line(i)
		if l.Icon, l.IconColor = "check", theme.Success; !on[i] {
			l.Icon, l.IconColor, l.Color = "close", theme.Faint, theme.Faint
		}
		return l
	})
	list.OnTapped = func(i int) {
		on[i] = !on[i]
		list.Refresh()
	}
	return ListBox(list)
}
