package form

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"diorama/internal/widgets"
)

// Scroll returns a scrolling view of a column of cards or rows, with room around it. Unlike Fyne's own, it scrolls
// back when the column gets shorter. Cards that are out of view are not drawn.
func Scroll(padX, padY float32, column fyne.CanvasObject) *container.Scroll {
	v := &view{column: column, pad: fyne.NewSize(padX, padY)}
	v.scroll = container.NewVScroll(container.New(v, column))
	v.scroll.OnScrolled = func(fyne.Position) {
		widgets.HideTip(widgets.CanvasOf(v.scroll))
		v.cull()
	}
	return v.scroll
}

type view struct {
	scroll *container.Scroll
	column fyne.CanvasObject
	pad    fyne.Size
}

// MinSize is asked for before each frame, which makes it the place to see what is in view.
func (v *view) MinSize([]fyne.CanvasObject) fyne.Size {
	v.cull()
	return v.column.MinSize().Add(v.pad).Add(v.pad)
}

func (v *view) Layout(_ []fyne.CanvasObject, size fyne.Size) {
	widgets.Place(v.column, v.pad.Width, v.pad.Height, size.Width-2*v.pad.Width, size.Height-2*v.pad.Height)
	if v.scroll != nil {
		v.scroll.Offset.Y = max(0, min(v.scroll.Offset.Y, size.Height-v.scroll.Size().Height))
		v.cull()
	}
}

func (v *view) cull() {
	column, ok := v.column.(*fyne.Container)
	if !ok || v.scroll == nil {
		return
	}
	top := v.scroll.Offset.Y - v.pad.Height
	for _, o := range column.Objects {
		if card, ok := o.(*Card); ok {
			y := card.Position().Y
			card.unseen = y+card.Size().Height < top || y > top+v.scroll.Size().Height
		}
	}
}
