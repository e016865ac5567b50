package widgets

import (
	"image"
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/widget"

	"diorama/runtime/geom"
	"diorama/runtime/paint"
	"diorama/ui/kit/theme"
)

// Picture is the base of a widget that is drawn whole as one picture, which costs Fyne one call however
// much it shows. Embed it, and call Extend in place of ExtendBaseWidget.
type Picture struct {
	widget.BaseWidget

	raster *canvas.Raster
	ground theme.Ink
	draw   func(c *paint.Canvas)
	canvas paint.Canvas
	pixels *image.RGBA
}

// Extend makes the Picture a part of a widget. Draw gets a canvas at the screen's own resolution that is
// cleared to the ground, and whose Transform takes the widget's coordinates.
func (p *Picture) Extend(w fyne.Widget, ground theme.Ink, draw func(c *paint.Canvas)) {
	p.ground, p.draw = ground, draw
	p.raster = canvas.NewRaster(func(width, height int) image.Image { return p.Render(width, height) })
	p.raster.ScaleMode = canvas.ImageScalePixels
	p.ExtendBaseWidget(w)
}

// CreateRenderer implements fyne.Widget.
func (p *Picture) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(p.raster) }

// Redraw asks for a new picture, which is made once, when the window is next painted.
func (p *Picture) Redraw() { canvas.Refresh(p.raster) }

// Extent returns the widget's size, which it never lets be less than 1 by 1.
func (p *Picture) Extent() geom.Vec {
	return geom.Vec{X: float64(max(p.Size().Width, 1)), Y: float64(max(p.Size().Height, 1))}
}

// Render draws the picture at a size in pixels. The next call reuses what it returns.
func (p *Picture) Render(width, height int) *image.RGBA {
	width, height = max(width, 1), max(height, 1)
	scale := float64(width) / p.Extent().X
	if math.Abs(scale-math.Round(scale)) < 0.02 && scale > 0.5 { // Fyne rounds sizes up, which must not blur the picture
		scale = math.Round(scale)
	}
	p.canvas.Reset(width, height, p.ground.NRGBA())
	p.canvas.Transform = geom.Pose(0, 0, 0, scale, scale)
	p.draw(&p.canvas)
	p.pixels = p.canvas.Render(p.pixels)
	return p.pixels
}

// VecOf returns a position as a point.
func VecOf(p fyne.Position) geom.Vec { return geom.Vec{X: float64(p.X), Y: float64(p.Y)} }

// WheelZoom returns the factor by which a turn of the wheel zooms: four notches double.
func WheelZoom(e *fyne.ScrollEvent) float64 {
	const notch = 25
	return math.Pow(2, min(max(float64(e.Scrolled.DY)/notch, -3), 3)/4)
}
