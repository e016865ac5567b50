package widgets

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"diorama/ui/kit/theme"
)

// Hint fills an empty panel: an icon, what to do next, and perhaps buttons that do it.
type Hint struct {
	widget.BaseWidget
	icon    *Icon
	text    *Paragraph
	buttons *fyne.Container
}

// NewHint returns a hint that centres itself in its space.
func NewHint(icon, text string, buttons ...fyne.CanvasObject) *Hint {
	h := &Hint{icon: NewIcon(icon, theme.Faint), text: NewParagraph(text, theme.Dim), buttons: Row(6, buttons...)}
	h.icon.Side, h.text.Align = 28, fyne.TextAlignCenter
	h.ExtendBaseWidget(h)
	return h
}

// SetText changes what the hint says.
func (h *Hint) SetText(text string) {
	if text != h.text.Text {
		h.text.Text = text
		h.Refresh()
	}
}

// SetColor gives the hint another colour, for a ground that is not the theme's.
func (h *Hint) SetColor(c color.Color) {
	if c != h.text.Color {
		h.text.Color, h.icon.Color = c, c
		h.Refresh()
	}
}

// CreateRenderer implements fyne.Widget.
func (h *Hint) CreateRenderer() fyne.WidgetRenderer {
	return &Renderer{Widget: h, Parts: []fyne.CanvasObject{h.icon, h.text, h.buttons}, Arrange: func(size fyne.Size) {
		width, buttons := max(min(size.Width-24, 340), 40), h.buttons.MinSize()
		text, icon := h.text.HeightAt(width), float32(36)
		for width > 80 && h.text.HeightAt(width-20) == text { // so that the lines are even
			width -= 20
		}
		rest := text + buttons.Height + 10
		if icon+rest > size.Height {
			icon = 0
		}
		y := max((size.Height-icon-rest)/2, 0) + 2
		SetVisible(h.icon, icon > 0)
		Place(h.icon, 0, y, size.Width, 28)
		Place(h.text, (size.Width-width)/2, y+icon, width, text)
		Place(h.buttons, (size.Width-buttons.Width)/2, y+icon+text+8, buttons.Width, buttons.Height)
		h.icon.Refresh()
		h.text.Refresh()
		h.buttons.Refresh()
	}}
}
