package widgets

import (
	"slices"

	"fyne.io/fyne/v2"
)

// NewMenuBar returns a row of menus. Items gives a menu's lines each time that it opens. While one is
// open, the pointer or the Left and Right keys move to another.
func NewMenuBar(titles []string, items func(title string) []Item) fyne.CanvasObject {
	bar := &menuBar{items: items}
	row := Row(0)
	for i, title := range titles {
		b := NewButton(title, "", func() { bar.open(i) }).WithLook(Flat)
		bar.buttons = append(bar.buttons, b)
		row.Add(b)
	}
	return row
}

type menuBar struct {
	buttons []*Button
	items   func(title string) []Item
}

func (m *menuBar) open(i int) {
	b := m.buttons[i]
	popup := showMenu(CanvasOf(b), Below(b), 220, m.items(b.Text))
	if popup == nil {
		return
	}
	b.SetOn(true)
	popup.onClosed = func() { b.SetOn(false) }
	moveTo := func(other int) {
		if other >= 0 && other < len(m.buttons) && other != i {
			popup.Close()
			m.open(other)
		}
	}
	popup.onPointer = func(at fyne.Position) {
		moveTo(slices.IndexFunc(m.buttons, func(b *Button) bool { return inside(at.Subtract(PositionOf(b)), b.Size()) }))
	}
	upAndDown := popup.OnKey
	popup.OnKey = func(e *fyne.KeyEvent) {
		switch e.Name {
		case fyne.KeyLeft:
			moveTo(i - 1)
		case fyne.KeyRight:
			moveTo(i + 1)
		default:
			upAndDown(e)
		}
	}
}
