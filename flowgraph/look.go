package flowgraph

import (
	"image/color"
	"math"

	"diorama/runtime/geom"
	"diorama/runtime/paint"
	"diorama/ui/kit/theme"
)

// look holds what measuring and drawing a graph share: its text styles, and a canvas to measure on.
type look struct {
	canvas                       paint.Canvas
	title, caption, label, small paint.TextStyle
	// nameOf returns how a ref by GUID is shown.
	nameOf func(ref string) string
}

func newLook(nameOf func(string) string) *look {
	plain, bold := theme.Font(), theme.BoldFont()
	l := &look{nameOf: nameOf,
		title: paint.TextStyle{Font: bold, Size: 13}, caption: paint.TextStyle{Font: plain, Size: 10},
		label: paint.TextStyle{Font: plain, Size: 12}, small: paint.TextStyle{Font: bold, Size: 11}}
	l.canvas.Reset(1, 1, color.NRGBA{})
	return l
}

func (l *look) width(text string, style paint.TextStyle) float64 {
	if text == "" {
		return 0
	}
	return l.canvas.Measure(text, style).X
}

func (l *look) frameStyle(width float64) paint.TextStyle {
	style := l.title
	style.Wrap = width - 2*inset
	return style
}

// frameHead returns the height of a comment's text, in a frame of some width.
func (l *look) frameHead(text string, width float64) float64 {
	return max(frameHead, l.canvas.Measure(text, l.frameStyle(width)).Y+12)
}

// frameAround returns the rectangle of a comment that holds some nodes.
func (l *look) frameAround(nodes geom.Rect, text string) geom.Rect {
	frame := nodes.Grow(framePad)
	frame.Min.Y -= math.Ceil(l.frameHead(text, frame.Size().X)/grid) * grid
	return frame
}
