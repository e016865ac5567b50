package explore

import (
	"image"
	"image/color"
	"math"

	"diorama/runtime/geom"
	"diorama/runtime/paint"
	"diorama/runtime/play"
	"diorama/runtime/render"
)

// The colours of a map: from the soonest places to the latest, then what was not reached, and the Findings.
var (
	soonColor   = color.NRGBA{R: 40, G: 235, B: 150, A: 110}
	lateColor   = color.NRGBA{R: 255, G: 225, B: 70, A: 110}
	MissedColor = color.NRGBA{R: 255, G: 64, B: 96, A: 255}
	WonColor    = color.NRGBA{R: 40, G: 220, B: 130, A: 255}
	pinInk      = color.NRGBA{R: 255, G: 255, B: 255, A: 255}
)

// Map returns the Report's map of a scene, which is empty if that was never played.
func (r Report) Map(scene string) Map {
	for _, m := range r.Maps {
		if m.Scene == scene {
			return m
		}
	}
	return Map{Scene: scene}
}

// Draw paints the map's squares on a canvas that is in the world's coordinates.
func (m Map) Draw(c *paint.Canvas) {
	latest, visible := 1, c.Visible()
	for _, s := range m.Spots {
		latest = max(latest, s.Ticks)
	}
	for _, s := range m.Spots {
		if box := s.Box(); box.Overlaps(visible) {
			c.Rect(box.Grow(-min(c.Pixels(0.75), 3)), 0, paint.Mix(soonColor, lateColor, float64(s.Ticks)/float64(latest)))
		}
	}
}

// DrawMissed rings a Thing that was not reached.
func DrawMissed(c *paint.Canvas, box geom.Rect) {
	box = box.Grow(c.Pixels(5))
	radius := min(box.Size().X, box.Size().Y, c.Pixels(48)) / 2
	c.RectOutline(box.Grow(c.Pixels(1)), radius+c.Pixels(1), c.Pixels(5), pinInk)
	c.RectOutline(box, radius, c.Pixels(3), MissedColor)
}

// DrawPin marks where a Finding ends, with its kind.
func (f Finding) DrawPin(c *paint.Canvas) {
	if f.At == nil {
		return
	}
	fill := MissedColor
	if f.Kind == Goal {
		fill = paint.Mix(WonColor, color.NRGBA{A: 255}, 0.3)
	}
	style := paint.TextStyle{Size: c.Pixels(12), Color: pinInk, Align: paint.Center, Middle: true}
	label := f.At.Sub(geom.Vec{Y: c.Pixels(24)})
	c.Line(label, *f.At, c.Pixels(2), fill)
	c.Ellipse(geom.Centered(*f.At, c.Pixels(12), c.Pixels(12)), pinInk)
	c.Ellipse(geom.Centered(*f.At, c.Pixels(8), c.Pixels(8)), fill)
	c.Rect(geom.Centered(label, c.Measure(string(f.Kind), style).X+c.Pixels(14), c.Pixels(19)), c.Pixels(9), fill)
	c.Text(string(f.Kind), label, style)
}

// Picture draws a scene as it starts, under its map, with what was not reached and where the Findings end.
func (r Report) Picture(m Map) (*image.RGBA, error) {
	const longest = 2400
	game, err := play.New(m.Options)
	if err != nil {
		return nil, err
	}
	w, box := game.World(), geom.Rect{}
	for _, s := range m.Spots {
		box = box.Union(s.Box().Grow(2 * CellSize))
	}
	toWorld, _ := w.View().Invert()
	box = box.Union(toWorld.Bounds(geom.Rect{Max: w.Size()}))
	for _, x := range r.Unreached {
		if x.Scene == m.Scene && x.Kind == "pickup" {
			box = box.Union(x.Box.Grow(CellSize))
		}
	}
	scale := min(1, longest/max(box.Size().X, box.Size().Y))
	var c paint.Canvas
	c.Reset(int(math.Ceil(box.Size().X*scale)), int(math.Ceil(box.Size().Y*scale)), w.Background())
	view := geom.Pose(-box.Min.X*scale, -box.Min.Y*scale, 0, scale, scale)
	c.Transform = view
	new(render.Renderer).Draw(&c, w)
	c.Transform = view
	m.Draw(&c)
	for _, x := range r.Unreached {
		if x.Scene == m.Scene && (x.Shown || !x.Pinned) {
			DrawMissed(&c, x.Box)
		}
	}
	for _, f := range r.Findings {
		if f.Scene == m.Scene {
			f.DrawPin(&c)
		}
	}
	return c.Render(nil), nil
}
