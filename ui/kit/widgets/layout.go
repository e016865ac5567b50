package widgets

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"

	"diorama/ui/kit/theme"
)

// Row lays objects out from left to right, each at its least width and the row's height.
// Those wrapped in Grow share the width that is left.
func Row(gap float32, objects ...fyne.CanvasObject) *fyne.Container {
	return container.New(line{gap: gap}, objects...)
}

// Column is Row from top to bottom.
func Column(gap float32, objects ...fyne.CanvasObject) *fyne.Container {
	return container.New(line{gap: gap, down: true}, objects...)
}

// Grow marks an object as the one that takes the spare room of a Row or Column.
// With no object it is empty space.
func Grow(objects ...fyne.CanvasObject) *fyne.Container {
	return container.New(growing{layout.NewStackLayout()}, objects...)
}

// stack renames fyne.Layout, so that embedding it does not hide its Layout method.
type stack = fyne.Layout

type growing struct{ stack }

func grows(o fyne.CanvasObject) bool {
	c, ok := o.(*fyne.Container)
	if ok {
		_, ok = c.Layout.(growing)
	}
	return ok
}

type line struct {
	gap  float32
	down bool
}

// turn swaps width and height in a column, so that the rest can think of rows.
func (l line) turn(s fyne.Size) fyne.Size {
	if l.down {
		return fyne.NewSize(s.Height, s.Width)
	}
	return s
}

func (l line) MinSize(objects []fyne.CanvasObject) fyne.Size {
	total := fyne.NewSize(-l.gap, 0)
	for _, o := range objects {
		if o.Visible() {
			s := l.turn(o.MinSize())
			total = fyne.NewSize(total.Width+s.Width+l.gap, max(total.Height, s.Height))
		}
	}
	return l.turn(total.Max(fyne.Size{}))
}

func (l line) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	size = l.turn(size)
	spare, takers, at := size.Width-l.turn(l.MinSize(objects)).Width, float32(0), float32(0)
	for _, o := range objects {
		if o.Visible() && grows(o) {
			takers++
		}
	}
	for _, o := range objects {
		if !o.Visible() {
			continue
		}
		length := l.turn(o.MinSize()).Width
		if grows(o) {
			length = max(length+spare/takers, 0)
		}
		corner, extent := l.turn(fyne.NewSize(at, 0)), l.turn(fyne.NewSize(length, size.Height))
		Place(o, corner.Width, corner.Height, extent.Width, extent.Height)
		at += length + l.gap
	}
}

// Pad puts room to the left and right of an object, and above and below it.
func Pad(x, y float32, o fyne.CanvasObject) *fyne.Container {
	return container.New(layout.NewCustomPaddedLayout(y, y, x, x), o)
}

// Sized makes an object ask for a width and a height. Zero leaves either as the object has it.
func Sized(width, height float32, o fyne.CanvasObject) *fyne.Container {
	return container.New(sized{layout.NewStackLayout(), fyne.NewSize(width, height)}, o)
}

type sized struct {
	stack
	size fyne.Size
}

func (s sized) MinSize(objects []fyne.CanvasObject) fyne.Size {
	size := s.size
	if size.Width == 0 {
		size.Width = s.stack.MinSize(objects).Width
	}
	if size.Height == 0 {
		size.Height = s.stack.MinSize(objects).Height
	}
	return size
}

// Box puts a plain colour behind an object.
func Box(fill color.Color, o fyne.CanvasObject) *fyne.Container {
	return container.NewStack(canvas.NewRectangle(fill), o)
}

// Divider returns a hairline, for between the items of a Row or a Column.
func Divider() fyne.CanvasObject {
	rule := canvas.NewRectangle(theme.Border)
	rule.SetMinSize(fyne.NewSquareSize(1))
	return rule
}
