package widgets

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/widget"

	"diorama/ui/kit/theme"
)

// Check is a check box or a switch, with an optional text.
type Check struct {
	widget.DisableableWidget
	Tooltip
	Text      string
	On, Mixed bool // Mixed shows that the things being edited disagree
	OnChanged func(on bool)

	sliding bool
}

// NewCheck returns a check box.
func NewCheck(text string, changed func(on bool)) *Check {
	c := &Check{Text: text, OnChanged: changed}
	c.ExtendBaseWidget(c)
	return c
}

// NewSwitch returns a Check drawn as a sliding switch.
func NewSwitch(tip string, changed func(on bool)) *Check {
	c := NewCheck("", changed)
	c.Tip, c.sliding = tip, true
	return c
}

// Set shows a state.
func (c *Check) Set(on, mixed bool) {
	if on != c.On || mixed != c.Mixed {
		c.On, c.Mixed = on, mixed
		c.Refresh()
	}
}

// Tapped flips the state; a mixed one becomes on.
func (c *Check) Tapped(*fyne.PointEvent) {
	if c.Disabled() {
		return
	}
	Flush(CanvasOf(c))
	c.Set(!c.On || c.Mixed, false)
	if c.OnChanged != nil {
		c.OnChanged(c.On)
	}
}

// CreateRenderer implements fyne.Widget.
func (c *Check) CreateRenderer() fyne.WidgetRenderer {
	box, mark, text := Rounded(nil), NewGlyph(), &canvas.Text{}
	knob := &canvas.Rectangle{FillColor: theme.OnAccent, CornerRadius: 5, StrokeWidth: 0}
	knob.Hidden = !c.sliding
	return &Renderer{Widget: c, Parts: []fyne.CanvasObject{box, knob, mark.Raster, text},
		Min: func() fyne.Size { return fyne.NewSize(26+TextWidth(c.Text), theme.RowHeight) },
		Arrange: func(size fyne.Size) {
			middle, lit := float32(int(size.Height/2)), c.On || c.Mixed
			box.FillColor, box.StrokeColor, box.StrokeWidth = theme.Field, theme.Faint, 1
			if lit && !c.Disabled() {
				box.FillColor, box.StrokeWidth = theme.Primary, 0
			} else if lit || c.sliding {
				box.FillColor, box.StrokeWidth = theme.Faint, 0
			}
			icon, slide := "", float32(2)
			if c.Mixed {
				icon, slide = "minus", 7
			} else if c.On {
				icon, slide = "check", 12
			}
			if c.sliding {
				box.CornerRadius = 7
				Place(box, 0, middle-7, 24, 14)
				Place(knob, slide, middle-5, 10, 10)
				return
			}
			Place(box, 0, middle-8, 16, 16)
			mark.Set(icon, theme.OnAccent, 2, middle-6, 12)
			SetText(text, c.Text, nil, 22, 0, size.Width-22, size.Height)
		}}
}
