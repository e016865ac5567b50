package paint

import (
	"image"
	"image/color"
	"math/rand/v2"
	"testing"

	"diorama/runtime/geom"
)

// BenchmarkGoalDraw records and renders 5,000 of each thing at 1280×720.
func BenchmarkGoalDraw(b *testing.B) {
	img, square := ball(), Box(-16, -16, 32, 32)
	turned := func(draw func(*Canvas)) func(*Canvas) {
		return func(c *Canvas) {
			c.Transform = c.Transform.Mul(geom.Pose(0, 0, c.Transform.X, 1, 1))
			draw(c)
		}
	}
	for _, kind := range []struct {
		name string
		draw func(c *Canvas)
	}{
		{"sprites", func(c *Canvas) { c.Image(img, square, ImageStyle{}) }},
		{"tinted", func(c *Canvas) { c.Tint = color.NRGBA{255, 128, 64, 200}; c.Image(img, square, ImageStyle{}) }},
		{"flipped", func(c *Canvas) { c.Image(img, square, ImageStyle{FlipX: true}) }},
		{"scaled", func(c *Canvas) { c.Image(img, square.Grow(4), ImageStyle{}) }},
		{"turned", turned(func(c *Canvas) { c.Image(img, square, ImageStyle{}) })},
		{"turnedSmooth", turned(func(c *Canvas) { c.Image(img, square, ImageStyle{Smooth: true}) })},
		{"circles", func(c *Canvas) { c.Ellipse(square, red) }},
		{"turnedBoxes", turned(func(c *Canvas) { c.Rect(square, 4, red) })},
		{"turnedShots", turned(func(c *Canvas) { c.Rect(Box(-7, -2, 14, 4), 2, red) })},
		{"triangles", turned(func(c *Canvas) { c.Polygon([]geom.Vec{{X: 16}, {X: -16, Y: 16}, {X: -16, Y: -16}}, red) })},
		{"text", func(c *Canvas) { c.Text("Score 120", geom.Vec{}, TextStyle{Size: 14, Color: full}) }},
	} {
		b.Run(kind.name, func(b *testing.B) {
			var c Canvas
			var frame *image.RGBA
			for b.Loop() {
				rng := rand.New(rand.NewPCG(1, 1))
				c.Reset(1280, 720, blue)
				for range 5000 {
					c.Transform = geom.Shift(rng.Float64()*1280, rng.Float64()*720)
					kind.draw(&c)
				}
				frame = c.Render(frame)
			}
		})
	}
}
