package widgets

import (
	"cmp"
	"image"
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/widget"

	"diorama/ui/kit/theme"
)

// Icon shows one icon of the theme's family, centred in its space.
type Icon struct {
	widget.BaseWidget
	Name  string
	Color color.Color // nil is theme.Text
	Side  float32     // 0 is theme.IconSize
}

// NewIcon returns an icon in a colour.
func NewIcon(name string, c color.Color) *Icon {
	i := &Icon{Name: name, Color: c}
	i.ExtendBaseWidget(i)
	return i
}

// Set shows another icon or colour, and costs nothing if they are the same.
func (i *Icon) Set(name string, c color.Color) {
	if name != i.Name || c != i.Color {
		i.Name, i.Color = name, c
		i.Refresh()
	}
}

// CreateRenderer implements fyne.Widget.
func (i *Icon) CreateRenderer() fyne.WidgetRenderer {
	g := NewGlyph()
	return &Renderer{Widget: i, Parts: []fyne.CanvasObject{g.Raster},
		Min: func() fyne.Size { return fyne.NewSquareSize(cmp.Or(i.Side, theme.IconSize)) },
		Arrange: func(size fyne.Size) {
			side := cmp.Or(i.Side, theme.IconSize)
			g.Set(i.Name, i.Color, (size.Width-side)/2, (size.Height-side)/2, side)
		}}
}

// Glyph is an icon as a bare canvas object, for a part of a widget.
type Glyph struct {
	Raster *canvas.Raster
	name   string
	ink    color.NRGBA
}

// NewGlyph returns a Glyph that shows nothing yet.
func NewGlyph() *Glyph {
	g := &Glyph{}
	g.Raster = canvas.NewRaster(func(width, _ int) image.Image { return theme.IconImage(g.name, width, g.ink) })
	g.Raster.Hidden = true
	return g
}

// Set shows an icon in a square, or nothing for the empty name.
func (g *Glyph) Set(name string, c color.Color, x, y, side float32) {
	Place(g.Raster, float32(int(x)), float32(int(y)), side, side)
	if ink := theme.Resolve(c); name != g.name || ink != g.ink {
		g.name, g.ink, g.Raster.Hidden = name, ink, name == ""
		canvas.Refresh(g.Raster)
	}
}
