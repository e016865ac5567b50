package widgets

import "fyne.io/fyne/v2"

// ShowPreviewSearch is ShowSearch with a preview beside the list. Look runs for each item that the pointer,
// the arrows or the typing comes to.
func ShowPreviewSearch(c fyne.Canvas, at fyne.Position, items []Item, preview fyne.CanvasObject, look func(Item)) {
	p, entry := newPicker(), NewEntry(nil)
	var seen Item
	moved := func() {
		if !p.pickable(p.current) {
			return
		}
		if item := p.items[p.current]; item.Title != seen.Title || item.Group != seen.Group {
			seen = item
			look(item)
		}
	}
	entry.PlaceHolder = "Search"
	entry.OnTyped = func(query string) {
		p.items, p.current, p.offset = grouped(Rank(items, query)), -1, 0
		p.step(1)
		p.Refresh()
		moved()
	}
	entry.OnKey = func(e *fyne.KeyEvent) bool {
		defer moved()
		return p.key(e)
	}
	hover := p.OnHover
	p.OnHover = func(i int) {
		hover(i)
		moved()
	}
	entry.OnTyped("")
	popup := ShowPopup(c, at, Pad(6, 6, Column(4, entry, Row(8, Sized(250, 11*p.RowHeight, p.Rows), preview))))
	p.close = popup.Close
	popup.Lead(entry)
}
