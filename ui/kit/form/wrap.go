package form

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"diorama/ui/kit/theme"
	"diorama/ui/kit/widgets"
)

// Sentence lays objects out like words: each at its least size, on to the next line where one does not fit.
func Sentence(words ...fyne.CanvasObject) *fyne.Container {
	return container.New(&wrapping{}, words...)
}

// wrapping asks for the height that its objects need at the width that it last had.
type wrapping struct{ width float32 }

const wordGap = 5

func (w *wrapping) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	w.width = size.Width
	w.flow(objects, widgets.Place)
}

func (w *wrapping) MinSize(objects []fyne.CanvasObject) fyne.Size {
	return fyne.NewSize(0, w.flow(objects, func(fyne.CanvasObject, float32, float32, float32, float32) {}))
}

func (w *wrapping) flow(objects []fyne.CanvasObject, put placer) (height float32) {
	var x, y float32
	for _, o := range objects {
		if !o.Visible() {
			continue
		}
		size := o.MinSize().Max(fyne.NewSize(0, theme.RowHeight))
		if w.width > 0 {
			if size.Width = min(size.Width, w.width); x+size.Width > w.width {
				x, y = 0, height+Gap
			}
		}
		put(o, x, y, size.Width, size.Height)
		x, height = x+float32(int(size.Width+wordGap)), max(height, y+size.Height)
	}
	return height
}

// Chips shows some short texts in a line, each with a cross that removes it, and then a control that adds one.
type Chips struct {
	*fyne.Container
	// Title, if set, gives what the chip for a text says.
	Title func(text string) string

	texts  []string
	adder  fyne.CanvasObject
	remove func(text string)
}

// NewChips returns a line with no chips yet.
func NewChips(adder fyne.CanvasObject, remove func(text string)) *Chips {
	return &Chips{Container: Sentence(adder), adder: adder, remove: remove}
}

// Display shows some texts.
func (c *Chips) Display(texts []string) {
	if slices.Equal(texts, c.texts) {
		return
	}
	c.texts, c.Objects = texts, nil
	for _, text := range texts {
		chip := widgets.NewButton(text, "close", func() { c.remove(text) })
		if c.Title != nil {
			chip.Text = c.Title(text)
		}
		chip.Tip, chip.Color = "Remove "+chip.Text, theme.Dim
		c.Objects = append(c.Objects, chip)
	}
	c.Objects = append(c.Objects, c.adder)
	c.Refresh()
}

// Labelled puts a label before a control, in line with the rows around it.
func Labelled(label, tip string, content fyne.CanvasObject) fyne.CanvasObject {
	text := widgets.NewDimLabel(label)
	text.Shrink = true
	return container.New(labelled{}, widgets.WithTip(text, tip), content)
}

type labelled struct{}

func (labelled) MinSize(objects []fyne.CanvasObject) fyne.Size {
	return fyne.NewSize(0, max(objects[1].MinSize().Height, theme.RowHeight))
}

func (labelled) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	left := labelColumn(size.Width, 0)
	widgets.Place(objects[0], 0, 0, left-4, theme.RowHeight)
	widgets.Place(objects[1], left, 0, size.Width-left-toggleWidth, size.Height)
}
