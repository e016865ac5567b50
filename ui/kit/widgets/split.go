package widgets

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"diorama/ui/kit/theme"
)

// Side is the edge of a Split at which its panel stands.
type Side uint8

// The sides.
const (
	Left Side = iota
	Right
	Top
	Bottom
)

const (
	handleWidth = 4
	leastRest   = 120
)

// Split gives a panel a width or height that the user can drag, and the rest to something else.
// The panel keeps its size as the window grows, and neither part can force the window to grow.
type Split struct {
	widget.BaseWidget
	Least float32 // the panel's least size

	side          Side
	panel, rest   fyne.CanvasObject
	length, usual float32
	key           string
}

// NewSplit returns a splitter whose panel starts at a size. With a key, the app's preferences remember
// the size that the user drags it to.
func NewSplit(key string, side Side, size float32, panel, rest fyne.CanvasObject) *Split {
	s := &Split{Least: min(size, 120), side: side, panel: panel, rest: rest, length: size, usual: size}
	if key != "" {
		s.key = "split." + key
		s.length = float32(fyne.CurrentApp().Preferences().FloatWithFallback(s.key, float64(size)))
	}
	s.ExtendBaseWidget(s)
	return s
}

// Length returns the panel's width or height.
func (s *Split) Length() float32 { return s.clamp(s.length) }

// SetLength resizes the panel.
func (s *Split) SetLength(length float32) {
	s.length = length
	s.Refresh()
}

// Reset gives the panel the size that it started with, and has that remembered.
func (s *Split) Reset() {
	s.SetLength(s.usual)
	s.remember()
}

func (s *Split) remember() {
	if s.key != "" {
		fyne.CurrentApp().Preferences().SetFloat(s.key, float64(s.length))
	}
}

// ShowPanel shows the panel, or gives all its room to the rest.
func (s *Split) ShowPanel(shown bool) {
	if shown != s.panel.Visible() {
		SetVisible(s.panel, shown)
		s.Refresh()
	}
}

func (s *Split) total() float32 {
	if s.side >= Top {
		return s.Size().Height
	}
	return s.Size().Width
}

func (s *Split) clamp(length float32) float32 {
	return float32(int(max(min(length, s.total()-leastRest), s.Least)))
}

// put places a part at a distance from the panel's side.
func (s *Split) put(o fyne.CanvasObject, from, length float32) {
	if s.side == Right || s.side == Bottom {
		from = s.total() - from - length
	}
	if s.side >= Top {
		Place(o, 0, from, s.Size().Width, length)
	} else {
		Place(o, from, 0, length, s.Size().Height)
	}
}

// CreateRenderer implements fyne.Widget.
func (s *Split) CreateRenderer() fyne.WidgetRenderer {
	handle := &splitHandle{split: s, bar: canvas.NewRectangle(theme.Window)}
	handle.ExtendBaseWidget(handle)
	return &Renderer{Widget: s, Parts: []fyne.CanvasObject{s.rest, s.panel, handle}, Arrange: func(fyne.Size) {
		var used float32
		if SetVisible(handle, s.panel.Visible()); s.panel.Visible() {
			used = s.Length() + handleWidth
			s.put(s.panel, 0, s.Length())
			s.put(handle, s.Length(), handleWidth)
		}
		s.put(s.rest, used, s.total()-used)
	}}
}

type splitHandle struct {
	widget.BaseWidget
	split *Split
	bar   *canvas.Rectangle
}

func (h *splitHandle) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(h.bar) }

func (h *splitHandle) Cursor() desktop.Cursor {
	if h.split.side >= Top {
		return desktop.VResizeCursor
	}
	return desktop.HResizeCursor
}

func (h *splitHandle) Dragged(e *fyne.DragEvent) {
	s, at := h.split, h.Position().Add(e.Position)
	length := [...]float32{Left: at.X, Right: s.total() - at.X, Top: at.Y, Bottom: s.total() - at.Y}[s.side]
	h.bar.FillColor = theme.Accent
	s.SetLength(s.clamp(length - handleWidth/2))
}

func (h *splitHandle) DragEnd() {
	h.bar.FillColor = theme.Window
	h.Refresh()
	h.split.remember()
}
