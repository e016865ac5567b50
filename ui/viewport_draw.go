package ui

import (
	"image"
	"image/color"
	"math"

	"diorama/runtime/geom"
	"diorama/runtime/paint"
	"diorama/runtime/render"
	"diorama/runtime/world"
	"diorama/ui/kit/theme"
	"diorama/ui/kit/widgets"
)

// selectionInk is the same in both themes, since it stands on the scene's own colours.
var selectionInk = color.NRGBA{R: 255, G: 176, B: 64, A: 255}

// draw makes the viewport's picture.
func (v *viewport) draw(c *paint.Canvas) {
	ed, p := v.w.ed, v.pointer(widgets.Modifiers())
	w, toPixels := ed.World(), c.Transform
	view := toPixels.Mul(v.Transform())
	switch size := c.Size(); {
	case v.showsGame():
		c.Transform = geom.Shift(0, 0)
		frame := toPixels.Mul(v.fit()).Bounds(geom.Rect{Max: w.Size()})
		c.Clip = c.Clip.Intersect(image.Rect(int(frame.Min.X+0.5), int(frame.Min.Y+0.5), int(frame.Max.X+0.5), int(frame.Max.Y+0.5)))
		c.Rect(paint.RectOf(c.Clip), 0, w.Background())
		c.Transform = view
		v.renderer.Draw(c, w)
	case w.Count() > largeScene && !ed.Playing():
		look := pictureLook{view, size, v.w.prefs.gridSize(), theme.IsDark(), v.w.prefs.on(showGrid)}
		c.Transform = geom.Shift(0, 0)
		v.kept.draw(c, ed, look, v.drawGround)
		c.Transform = view
	default:
		v.drawGround(c, size, view)
		v.renderer.Draw(c, w)
	}

	c.Density = toPixels.A // from here on it draws the editor's marks, which keep their size on the screen
	editing := !v.running() && v.w.sceneTab.Showing()
	if editing {
		v.drawOutlines(c, p)
	}
	drawSelection(c, p, selectedThings(ed))
	for _, overlay := range v.overlays {
		overlay(c, p)
		c.Transform, c.Tint = view, white
	}
	if editing {
		v.drawTool(c, p)
	}
}

// groundOf returns a scene's background as the viewport shows it, and black or white to draw on that.
func groundOf(w *world.World) (ground, ink color.NRGBA) {
	solid := w.Background()
	solid.A = 255
	ground = paint.Mix(theme.Canvas.NRGBA(), solid, float64(w.Background().A)/255)
	if int(ground.R)+2*int(ground.G)+int(ground.B) > 560 {
		return ground, color.NRGBA{A: 255}
	}
	return ground, white
}

// drawGround starts the picture with what lies behind the Things: the game's view, and the grid.
func (v *viewport) drawGround(c *paint.Canvas, size image.Point, view geom.Affine) {
	w, p, width, height := v.w.ed.World(), v.pointer(0), size.X, size.Y
	ground, ink := groundOf(w)
	inScene, frame := v.w.ed.Doc.Root() == v.w.ed.Doc.SceneID(), invert(w.View()).Bounds(geom.Rect{Max: w.Size()})
	if inScene {
		c.Reset(width, height, paint.Mix(ground, theme.Canvas.NRGBA(), 0.72))
		c.Transform = view
		c.Rect(frame, 0, ground)
	} else {
		c.Reset(width, height, paint.Mix(ground, theme.Override.NRGBA(), 0.1))
		c.Transform = view
	}
	if v.w.prefs.on(showGrid) {
		drawGrid(c, p, v.w.prefs.gridSize(), ink)
	}
	if inScene {
		c.RectOutline(frame.Grow(p.pixel), 0, p.pixel, paint.Fade(ink, 0.3))
	}
}

// drawGrid draws lines one pixel wide, leaving out every other one for as long as they would be crowded.
func drawGrid(c *paint.Canvas, p pointer, cell float64, ink color.NRGBA) {
	for cell < 14*p.pixel {
		cell *= 2
	}
	view, size := c.Transform, c.Size()
	c.Transform = geom.Shift(0, 0)
	lines := func(from, to float64, box func(at float64) geom.Rect) {
		first := math.Ceil(from / cell)
		for n := range int(min((to-from)/cell+1, 2000)) {
			strength := 0.05
			if first+float64(n) == 0 {
				strength = 0.16
			}
			c.Rect(box((first+float64(n))*cell), 0, paint.Fade(ink, strength))
		}
	}
	lines(p.view.Min.X, p.view.Max.X, func(x float64) geom.Rect { return paint.Box(math.Round(view.A*x+view.X), 0, 1, float64(size.Y)) })
	lines(p.view.Min.Y, p.view.Max.Y, func(y float64) geom.Rect { return paint.Box(0, math.Round(view.D*y+view.Y), float64(size.X), 1) })
	c.Transform = view
}

// drawOutlines shows the selection's gizmos; and what has no look, by a marker and its gizmos, faintly.
func (v *viewport) drawOutlines(c *paint.Canvas, p pointer) {
	w := v.w.ed.World()
	for _, t := range marked(w) {
		ring := geom.Centered(t.Position(), 12*p.pixel, 12*p.pixel)
		c.EllipseOutline(ring.Grow(p.pixel), 3.5*p.pixel, outline)
		c.EllipseOutline(ring, 1.5*p.pixel, paint.Fade(white, 0.8))
	}
	if all := v.w.prefs.on(showOutlines); w.Count() <= largeScene && (all || !w.Playing()) {
		c.Tint = paint.Fade(white, 0.55)
		for _, t := range w.Things() {
			if all || t.Bounds().Empty() {
				render.Gizmos(c, t)
			}
		}
		c.Tint = white
	}
	for _, t := range selectedThings(v.w.ed) {
		render.Gizmos(c, t)
	}
}

func drawSelection(c *paint.Canvas, p pointer, things []*world.Thing) {
	for _, t := range things {
		drawBorder(c, p, t, selectionInk)
	}
}

// drawBorder outlines a Thing's look. One with no look gets a dashed box round what is below it.
func drawBorder(c *paint.Canvas, p pointer, t *world.Thing, ink color.NRGBA) {
	if own := t.Bounds(); !own.Empty() {
		c.Polyline(corners(own, t.Transform()), true, 1.5*p.pixel, ink)
		return
	}
	box := geom.Centered(t.Position(), 16*p.pixel, 16*p.pixel)
	if below := render.Extent(t); !below.Empty() {
		box = below.Grow(2 * p.pixel)
	}
	points := corners(box, geom.Shift(0, 0))
	for i, from := range points {
		c.DashedLine(from, points[(i+1)%4], 1.5*p.pixel, 4*p.pixel, ink)
	}
}

func corners(r geom.Rect, m geom.Affine) []geom.Vec {
	return []geom.Vec{m.Apply(r.Min), m.Apply(geom.Vec{X: r.Max.X, Y: r.Min.Y}), m.Apply(r.Max), m.Apply(geom.Vec{X: r.Min.X, Y: r.Max.Y})}
}

func (v *viewport) drawTool(c *paint.Canvas, p pointer) {
	ed, view := v.w.ed, c.Transform
	if ed.IsPicking() {
		if t := thingAt(ed, p); t != nil {
			name := t.Title()
			drawBorder(c, p, t, referenceInk)
			readout(&drag{}, &name).draw(c, p)
		}
		return
	}
	v.tool.draw(c, p)
	c.Transform, c.Tint = view, white
	for _, h := range shownHandles(ed, p) {
		if h.Adds {
			drawKnob(c, p, h.At, 6, 3, selectionInk)
		} else {
			drawKnob(c, p, h.At, 8, 4, white)
		}
	}
	if v.drag != nil && v.drag.draw != nil {
		v.drag.draw(c, p)
	}
}
