package player

import (
	"image/color"

	"diorama/runtime/geom"
	"diorama/runtime/paint"
	"diorama/runtime/play/controls"
)

var (
	white = color.NRGBA{255, 255, 255, 255}
	night = color.NRGBA{13, 16, 24, 255}
)

// drawTouchControls draws them light on dark, so that they show over any game.
func (d *devices) drawTouchControls(c *paint.Canvas) {
	if d.layout.Stick.Radius == 0 {
		return
	}
	disc := func(circle controls.Circle, fill color.NRGBA) {
		box := geom.Centered(circle.Center, 2*circle.Radius, 2*circle.Radius)
		c.Ellipse(box, fill)
		c.EllipseOutline(box, d.layout.Stick.Radius/32, paint.Fade(white, 0.6))
	}
	disc(d.layout.Stick, paint.Fade(night, 0.3))
	disc(d.touch.Knob(d.layout), paint.Fade(white, 0.4))
	for _, button := range d.layout.Buttons {
		fill := paint.Fade(night, 0.3)
		if d.touch.Holds(button) {
			fill = paint.Fade(white, 0.4)
		}
		disc(button.Circle, fill)
		style := paint.TextStyle{Size: 0.9 * button.Radius, Color: paint.Fade(white, 0.9), Align: paint.Center, Middle: true}
		style.Size *= min(1, 1.6*button.Radius/c.Measure(button.Label, style).X)
		c.Text(button.Label, button.Center, style)
	}
}

// toast is a line from the player itself, which shows for a while.
type toast struct {
	text      string
	ticksLeft int
}

func (t *toast) show(text string) { *t = toast{text, 6 * 60} }

func (t *toast) age() { t.ticksLeft = max(t.ticksLeft-1, 0) }

func (t *toast) draw(c *paint.Canvas) {
	if t.ticksLeft == 0 {
		return
	}
	width, height := float64(c.Size().X), float64(c.Size().Y)
	em, opacity := max(height/34, 13), float64(t.ticksLeft)/20
	style := paint.TextStyle{Size: em, Color: paint.Fade(white, opacity), Align: paint.Center, Middle: true, Wrap: width - 4*em}
	size := c.Measure(t.text, style)
	middle := geom.Vec{X: width / 2, Y: height - size.Y/2 - 2*em}
	c.Rect(geom.Centered(middle, size.X+2*em, size.Y+em), em/2, paint.Fade(night, 0.9*min(opacity, 1)))
	c.Text(t.text, middle, style)
}
