package render

import (
	"image/color"
	"math"

	"diorama/runtime/geom"
	"diorama/runtime/paint"
	"diorama/runtime/world"
)

// drawTransition covers as much of the view as a change of scene hides.
func drawTransition(c *paint.Canvas, w *world.World) {
	t, before := w.Transition(), c.Transform
	cover := t.Cover()
	if cover == 0 {
		return
	}
	toWorld, _ := w.View().Invert()
	c.Transform = before.Mul(toWorld)
	view, black := geom.Rect{Max: w.Size()}, color.NRGBA{A: 255}
	switch {
	case cover == 1:
	case t.Style == "iris":
		drawIris(c, view, 1-cover, black)
		view = geom.Rect{}
	case t.Style == "wipe" && t.Leaving:
		view.Max.X *= cover
	case t.Style == "wipe":
		view.Min.X = view.Max.X * (1 - cover)
	default:
		black.A = uint8(math.Round(255 * cover))
	}
	c.Rect(view, 0, black)
	c.Transform = before
}

// drawIris fills a box but for a round hole in its middle, which reaches the corners when it is wholly open.
func drawIris(c *paint.Canvas, box geom.Rect, open float64, fill color.NRGBA) {
	const sides = 96
	radius := float64(open * box.Size().Len() / 2)
	hole := make([]geom.Vec, sides+1)
	for n := range hole {
		p := box.Center().Add(geom.Heading(-360 * float64(n) / sides).Mul(radius))
		hole[n] = geom.Vec{X: min(max(p.X, box.Min.X), box.Max.X), Y: min(max(p.Y, box.Min.Y), box.Max.Y)}
	}
	// The outline goes round the box, in along a seam, and round the hole the other way.
	seam := geom.Vec{X: box.Max.X, Y: box.Center().Y}
	c.Polygon(append([]geom.Vec{seam, box.Max, {X: box.Min.X, Y: box.Max.Y}, box.Min, {X: box.Max.X, Y: box.Min.Y}, seam}, hole...), fill)
}
