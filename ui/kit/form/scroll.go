package form

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"diorama/ui/kit/widgets"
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
	least  fyne.Size // of the column, when it was last asked
}

// MinSize is asked for before each frame, which makes it the place to see what is in view.
func (v *view) MinSize([]fyne.CanvasObject) fyne.Size {
	if least := v.column.MinSize(); least != v.least {
		v.least = least
		layOut(v.column)
	}
	v.cull()
	return v.least.Add(v.pad).Add(v.pad)
}

// layOut places all that is in an object anew. Fyne forgets to for a part that has grown, if a part after it
// changes in the same frame.
func layOut(o fyne.CanvasObject) {
	if o == nil || !o.Visible() {
		return
	}
	switch o := o.(type) {
	case *fyne.Container:
		if o.Layout != nil {
			o.Layout.Layout(o.Objects, o.Size())
		}
		for _, inner := range o.Objects {
			layOut(inner)
		}
	case *Card:
		layOut(o.Body)
	case *Row:
		layOut(o.current().below)
	}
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
