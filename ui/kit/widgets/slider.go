package widgets

import (
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"diorama/ui/kit/theme"
)

// Slider picks a number in a range. A click is a gesture too.
type Slider struct {
	widget.DisableableWidget
	Gesture
	Min, Max, Value float64
	Step            float64 // 0 for any value
	OnChanged       func(float64)
}

const knobSide = 10

// NewSlider returns a slider over a range.
func NewSlider(lowest, highest float64, changed func(float64)) *Slider {
	s := &Slider{Min: lowest, Max: highest, Value: lowest, OnChanged: changed}
	s.ExtendBaseWidget(s)
	return s
}

// SetValue shows a value.
func (s *Slider) SetValue(v float64) {
	if v != s.Value {
		s.Value = v
		s.Refresh()
	}
}

// Dragged implements fyne.Draggable.
func (s *Slider) Dragged(e *fyne.DragEvent) {
	if s.Disabled() || !s.begin(s) {
		return
	}
	v := (s.Max - s.Min) * float64((e.Position.X-knobSide/2)/max(s.Size().Width-knobSide, 1))
	if s.Step > 0 {
		v = math.Round(v/s.Step) * s.Step
	}
	s.SetValue(min(max(math.Round((s.Min+v)*1e9)/1e9, s.Min), s.Max))
	if s.OnChanged != nil {
		s.OnChanged(s.Value)
	}
}

// Tapped jumps to the value under the pointer.
func (s *Slider) Tapped(e *fyne.PointEvent) {
	s.Dragged(&fyne.DragEvent{PointEvent: *e})
	s.DragEnd()
}

// CreateRenderer implements fyne.Widget.
func (s *Slider) CreateRenderer() fyne.WidgetRenderer {
	track, filled, knob := Rounded(theme.Control), Rounded(theme.Accent), Rounded(theme.Text)
	track.CornerRadius, filled.CornerRadius, knob.CornerRadius = 2, 2, knobSide/2
	return &Renderer{Widget: s, Parts: []fyne.CanvasObject{track, filled, knob},
		Min: func() fyne.Size { return fyne.NewSize(30, theme.RowHeight) },
		Arrange: func(size fyne.Size) {
			var x float32
			if s.Max > s.Min {
				x = float32(min(max((s.Value-s.Min)/(s.Max-s.Min), 0), 1)) * (size.Width - knobSide)
			}
			knob.Hidden = s.Disabled()
			Place(track, 0, size.Height/2-2, size.Width, 4)
			Place(filled, 0, size.Height/2-2, x+knobSide/2, 4)
			Place(knob, x, (size.Height-knobSide)/2, knobSide, knobSide)
		}}
}
