// Package render lists what a World looks like. The editor, the player and screenshots all draw that list.
package render

import (
	"cmp"
	"image"
	"image/color"
	"math"
	"slices"

	"diorama/runtime/geom"
	"diorama/runtime/paint"
	"diorama/runtime/world"
)

// Renderer draws frames. Keep it from one to the next, and it allocates next to nothing.
// The zero Renderer is ready; it belongs to one goroutine.
type Renderer struct {
	// Skip, if set, names the Things to leave out, with all that is below them. It is not asked of the one that is drawn from.
	Skip func(*world.Thing) bool

	canvas paint.Canvas
	sheets []sheet
	byKey  map[sheetKey]int
	latest int // the sheet that was last added to

	seen     geom.Rect // the part of the world that the canvas shows
	repeated int       // Things that backdrops have repeated in this frame
}

// sheet is all that is drawn at one depth, in document order.
type sheet struct {
	sheetKey
	items []item
}

type sheetKey struct {
	pass  pass
	layer float64
}

// pass is one part of a frame; all layers of one are behind all of the next.
type pass uint8

const (
	things pass = iota
	overlays
	pinnedThings
	pinnedOverlays
)

type item struct {
	instance  *world.Instance
	paint     world.Painter
	transform geom.Affine
	tint      color.NRGBA
	clip      *image.Rectangle // nil for none
}

// inherited is what a Thing takes from those above it.
type inherited struct {
	pass    pass
	opacity float64
	clip    *image.Rectangle
}

func (it *item) set(i *world.Instance, paint world.Painter, transform *geom.Affine, tint color.NRGBA, from inherited) {
	if from.opacity < 1 {
		tint.A = uint8(float64(tint.A)*from.opacity + 0.5)
	}
	it.instance, it.paint, it.transform, it.tint, it.clip = i, paint, *transform, tint, from.clip
}

var white = color.NRGBA{R: 255, G: 255, B: 255, A: 255}

// Game returns what the player sees: the camera's view at the scene's size.
// It draws into dst if that has the right size.
func (r *Renderer) Game(w *world.World, dst *image.RGBA) *image.RGBA {
	r.canvas.Reset(int(math.Ceil(w.Size().X)), int(math.Ceil(w.Size().Y)), w.Background())
	r.canvas.Transform = w.View()
	r.Draw(&r.canvas, w)
	return r.canvas.Render(dst)
}

// Frame lists what the player sees, scaled to fit the middle of a picture between black bars.
// The canvas is the Renderer's own, and holds the list until its next call.
func (r *Renderer) Frame(w *world.World, width, height int) *paint.Canvas {
	c, fit := &r.canvas, Fit(w, width, height)
	c.Reset(width, height, color.NRGBA{A: 255})
	frame := fit.Bounds(geom.Rect{Max: w.Size()})
	c.Clip = image.Rect(int(frame.Min.X+0.5), int(frame.Min.Y+0.5), int(frame.Max.X+0.5), int(frame.Max.Y+0.5))
	c.Rect(paint.RectOf(c.Clip), 0, w.Background())
	c.Transform = fit.Mul(w.View())
	r.Draw(c, w)
	return c
}

// Fit returns the transform from the game's view to the pixels of Frame.
func Fit(w *world.World, width, height int) geom.Affine {
	size := w.Size()
	scale := min(float64(width)/size.X, float64(height)/size.Y)
	if scale > 1 && w.Source().Scene.Setting("pixelArt").Bool() {
		scale = math.Floor(scale)
	}
	return geom.Pose(math.Round((float64(width)-size.X*scale)/2), math.Round((float64(height)-size.Y*scale)/2), 0, scale, scale)
}

// Draw records every visible Thing on a canvas whose Transform takes the world to its pixels:
// by layer and then in document order, then overlays, and then the same for what is pinned to
// the view. It draws no background, and leaves Transform and Tint as they were.
func (r *Renderer) Draw(c *paint.Canvas, w *world.World) {
	r.DrawThing(c, w.Scene())
	drawTransition(c, w)
}

// DrawThing is Draw for one Thing and those below it.
func (r *Renderer) DrawThing(c *paint.Canvas, t *world.Thing) {
	view, tint, clip := c.Transform, c.Tint, c.Clip
	c.Even = view.A != t.World().View().A
	r.sheets, r.latest = r.sheets[:0], 0
	r.seen, r.repeated = c.Visible(), 0
	clear(r.byKey)
	first := things
	if t.Pinned() {
		first = pinnedThings
	}
	frame := view.Mul(t.Frame())
	r.collect(t, &frame, &view, inherited{pass: first, opacity: t.Parent().TotalOpacity()})
	slices.SortFunc(r.sheets, func(a, b sheet) int { return cmp.Or(cmp.Compare(a.pass, b.pass), cmp.Compare(a.layer, b.layer)) })
	for _, s := range r.sheets {
		for i := range s.items {
			it := &s.items[i]
			if c.Transform, c.Tint = it.transform, it.tint; tint != white {
				c.Tint = paint.Multiply(it.tint, tint)
			}
			if c.Clip = clip; it.clip != nil {
				c.Clip = clip.Intersect(*it.clip)
			}
			it.paint(it.instance, c)
			it.instance = nil // so that a finished World is not kept
		}
	}
	c.Transform, c.Tint, c.Clip = view, tint, clip
}

// collect lists what a Thing and its children draw. The frame takes its x and y to pixels.
func (r *Renderer) collect(t *world.Thing, frame, view *geom.Affine, in inherited) {
	if in.opacity *= t.Opacity; !t.Visible || !t.Alive() || !(in.opacity > 0) {
		return
	}
	own := *frame
	var backdrop *world.Instance
	for _, i := range t.Instances() {
		if i.Definition().Backdrop != nil && i.Enabled() {
			backdrop = i
		}
		if i.Definition().Pin != nil && i.Enabled() {
			own, in.pass = steady(view.Mul(t.Frame())), pinnedThings
		}
	}
	switch {
	case t.Parent() == nil: // the scene's own pose moves nothing
	case t.Rotation == 0 && t.ScaleX == 1 && t.ScaleY == 1:
		own.X, own.Y = own.A*t.X+own.C*t.Y+own.X, own.B*t.X+own.D*t.Y+own.Y
	default:
		own = own.Mul(geom.Pose(t.X, t.Y, t.Rotation, t.ScaleX, t.ScaleY))
	}
	if backdrop != nil {
		r.collectBackdrop(t, backdrop.Definition().Backdrop(backdrop), &own, view, in)
	} else {
		r.collectAt(t, &own, view, in)
	}
}

// collectAt is collect for a Thing whose own transform to pixels is known.
func (r *Renderer) collectAt(t *world.Thing, own, view *geom.Affine, in inherited) {
	for _, i := range t.Instances() {
		def := i.Definition()
		if def.Draw != nil && i.Enabled() {
			r.add(sheetKey{in.pass, t.Layer}).set(i, def.Draw, own, t.Color, in)
		}
		if def.Overlay != nil && i.Enabled() {
			r.add(sheetKey{in.pass + overlays, t.Layer}).set(i, def.Overlay, view, white, in)
		}
	}
	if len(t.Children()) == 0 {
		return
	}
	if box := t.Clip(); !box.Empty() {
		box = own.Bounds(box)
		pixel := func(v float64) int { return int(math.Round(max(min(v, 1<<24), -1<<24))) }
		clip := image.Rect(pixel(box.Min.X), pixel(box.Min.Y), pixel(box.Max.X), pixel(box.Max.Y))
		if in.clip != nil {
			clip = clip.Intersect(*in.clip)
		}
		in.clip = &clip
	}
	for _, child := range t.Children() {
		if r.Skip == nil || !r.Skip(child) {
			r.collect(child, own, view, in)
		}
	}
}

// steady rounds away what is left of going out to the world and back to the view, which would
// make pinned Things tremble as the camera moves.
func steady(m geom.Affine) geom.Affine {
	round := func(v float64) float64 { return math.Round(v*(1<<20)) / (1 << 20) }
	return geom.Affine{A: round(m.A), B: round(m.B), C: round(m.C), D: round(m.D), X: round(m.X), Y: round(m.Y)}
}

// add returns a new last item of a sheet.
func (r *Renderer) add(key sheetKey) *item {
	if len(r.sheets) == 0 || r.sheets[r.latest].sheetKey != key {
		r.turnTo(key)
	}
	s := &r.sheets[r.latest]
	s.items = slices.Grow(s.items, 1)[:len(s.items)+1]
	return &s.items[len(s.items)-1]
}

func (r *Renderer) turnTo(key sheetKey) {
	at, known := r.byKey[key]
	if !known {
		if r.byKey == nil {
			r.byKey = map[sheetKey]int{}
		}
		at = len(r.sheets)
		r.sheets = slices.Grow(r.sheets, 1)[:at+1]
		r.sheets[at], r.byKey[key] = sheet{key, r.sheets[at].items[:0]}, at
	}
	r.latest = at
}

// Gizmos records the editor's outlines of a Thing's components, such as its collider, on a canvas
// whose Transform takes the world to its pixels.
func Gizmos(c *paint.Canvas, t *world.Thing) {
	view, tint := c.Transform, c.Tint
	for _, i := range t.Instances() {
		if gizmo := i.Definition().Gizmo; gizmo != nil && i.Enabled() {
			gizmo(i, c)
			c.Transform, c.Tint = view, tint
		}
	}
}

// Extent returns the box, in the world, around the looks of a Thing and those below it.
func Extent(t *world.Thing) geom.Rect {
	var box geom.Rect
	if own := t.Bounds(); !own.Empty() {
		box = t.Transform().Bounds(own)
	}
	for _, child := range t.Children() {
		if child.Visible {
			box = box.Union(Extent(child))
		}
	}
	return box
}

// Thumbnail returns a new picture of a Thing and those below it, fitted on a clear ground.
// It is blank if they have no look.
func (r *Renderer) Thumbnail(t *world.Thing, width, height int) *image.RGBA {
	c, box := &r.canvas, Extent(t)
	c.Reset(width, height, color.NRGBA{})
	if size, middle := box.Size(), box.Center(); !box.Empty() {
		scale := min(float64(width)/size.X, float64(height)/size.Y)
		if scale > 1 {
			scale = math.Floor(scale) // pixel art stays even
		}
		c.Transform = geom.Pose(float64(width)/2-middle.X*scale, float64(height)/2-middle.Y*scale, 0, scale, scale)
		r.DrawThing(c, t)
	}
	return c.Render(nil)
}
