package flowgraph

import (
	"image/color"
	"math"

	"diorama/assets"
	"diorama/internal/theme"
	"diorama/runtime/asset"
	"diorama/runtime/geom"
	"diorama/runtime/paint"
)

// look holds what measuring and drawing a graph share: a canvas, its text styles and its icons.
type look struct {
	canvas                       paint.Canvas
	title, caption, label, small paint.TextStyle
	icons                        map[iconKey]*asset.Image
	// nameOf returns how a ref by GUID is shown.
	nameOf func(ref string) string
}

type iconKey struct {
	name   string
	pixels int
}

func newLook(nameOf func(string) string) *look {
	// A font that fails to parse is nil, which draws in the built-in one.
	plain, _ := asset.ParseFont(assets.EditorFont)
	bold, _ := asset.ParseFont(assets.EditorFontBold)
	l := &look{icons: map[iconKey]*asset.Image{}, nameOf: nameOf,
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

// text draws one line about its middle.
func (l *look) text(text string, x, y float64, style paint.TextStyle, align paint.Align, c color.NRGBA) {
	if text != "" {
		style.Align, style.Middle, style.Color = align, true, c
		l.canvas.Text(text, geom.Vec{X: x, Y: y}, style)
	}
}

// icon draws one of the theme's icons about a point, sharp at any zoom.
func (l *look) icon(name string, centre geom.Vec, side float64, c color.NRGBA) {
	key := iconKey{name, int(math.Round(side / l.canvas.Pixels(1)))}
	if l.icons[key] == nil {
		l.icons[key] = asset.NewImage(theme.IconImage(name, max(key.pixels, 1), color.White))
	}
	side = l.canvas.Pixels(float64(key.pixels))
	tint := l.canvas.Tint
	l.canvas.Tint = paint.Multiply(tint, c)
	l.canvas.Image(l.icons[key], geom.Centered(centre, side, side), paint.ImageStyle{})
	l.canvas.Tint = tint
}

// pill draws a short text on a rounded patch. Align says which part of the patch is at the point.
func (l *look) pill(text string, at geom.Vec, align paint.Align, fill, ink color.NRGBA) {
	width := max(l.width(text, l.small)+10, 16)
	at.X += width / 2 * [...]float64{paint.Left: 1, paint.Center: 0, paint.Right: -1}[align]
	l.canvas.Rect(geom.Centered(at, width, 16), 8, fill)
	l.text(text, at.X, at.Y, l.small, paint.Center, ink)
}
