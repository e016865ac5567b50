package ui

import (
	"image"
	"image/draw"
	"math"
	"slices"

	"diorama/internal/edit"
	"diorama/runtime/asset"
	"diorama/runtime/geom"
	"diorama/runtime/paint"
	"diorama/runtime/render"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

const (
	// largeScene is the number of Things above which the viewport keeps its picture between edits.
	largeScene = 5000
	// overhang is how far beyond its bounds a Thing may paint, as a health bar does.
	overhang = 48
	// mostSought is how many Things may come or go before it is quicker to measure all than to look for each.
	mostSought = 64
	// stripHeight is how many rows of the picture are made ready for drawing at a time.
	stripHeight = 32
)

var everywhere = geom.Centered(geom.Vec{}, 1e30, 1e30)

// keptPicture is the picture of a large scene outside play. Selecting costs it nothing, an edit paints
// again only where the Things were and are, and a move of the camera paints only what is in view.
type keptPicture struct {
	world   *world.World
	extents []geom.Rect // by Thing id: all that the Thing and those below it may paint
	records []edit.ID   // by Thing id: whose extent that is, which outlasts the Thing
	edited  []edit.ID
	vars    value.Value // that the extents were measured with, since a text may show them

	look        pictureLook
	base, patch *image.RGBA
	strips      []*asset.Image // base from the top down, as a canvas draws it
	canvas      paint.Canvas
	renderer    render.Renderer
}

// pictureLook is all but the Things that the picture depends on.
type pictureLook struct {
	view       geom.Affine
	size       image.Point
	grid       float64
	dark, show bool
}

// forget makes the next picture start from nothing.
func (k *keptPicture) forget() { k.world, k.edited = nil, nil }

func (k *keptPicture) changed(c edit.Change) {
	if c.Has(edit.Settings) {
		k.look = pictureLook{} // the background or the size may differ
	}
	switch things := c.Has(edit.Values | edit.Components); {
	case c.Has(edit.Definitions | edit.Blueprints | edit.Shown),
		things && len(c.Things) == 0, len(k.edited)+len(c.Things) > mostOutlined, c.Has(edit.Tree) && len(c.Things) > mostSought:
		k.forget()
	case (things || c.Has(edit.Tree)) && k.world != nil:
		k.edited = append(k.edited, c.Things...)
	}
}

// measure notes the extent of a Thing and of each below it. The frame takes its x and y to the world.
func (k *keptPicture) measure(t *world.Thing, frame geom.Affine) geom.Rect {
	box, floating := geom.Rect{}, false
	own := frame.Mul(geom.Pose(t.X, t.Y, t.Rotation, t.ScaleX, t.ScaleY))
	for _, i := range t.Instances() {
		switch def := i.Definition(); {
		case isUnbounded(i):
			box, floating = everywhere, true
		case def.Draw != nil:
			box = box.Union(own.Bounds(def.Bounds(i)).Grow(overhang))
		case def.Overlay != nil:
			box = box.Union(geom.Centered(geom.Vec{X: own.X, Y: own.Y}, 2*overhang, 2*overhang))
		}
	}
	for _, child := range t.Children() {
		if floating {
			k.spread(child)
		} else {
			box = box.Union(k.measure(child, own))
		}
	}
	k.note(t, box)
	return box
}

// isUnbounded reports whether a component may paint anywhere, or put the Things below it anywhere.
func isUnbounded(i *world.Instance) bool {
	def := i.Definition()
	return def.Pin != nil || def.View != nil || def.Preview != nil || def.Draw != nil && def.Bounds == nil
}

// remeasure is measure for any one Thing, and widens the extents above it.
func (k *keptPicture) remeasure(t *world.Thing) geom.Rect {
	now := k.measure(t, t.Frame())
	for above := t.Parent(); above != nil; above = above.Parent() {
		if slices.ContainsFunc(above.Instances(), isUnbounded) {
			k.spread(t)
			now = everywhere
		}
		k.note(above, k.extent(above).Union(now))
	}
	return now
}

// spread marks Things whose place depends on more than their parents, as under a HUD or an IK chain.
func (k *keptPicture) spread(t *world.Thing) {
	k.note(t, everywhere)
	for _, child := range t.Children() {
		k.spread(child)
	}
}

func (k *keptPicture) note(t *world.Thing, box geom.Rect) {
	if missing := int(t.ID()) + 1 - len(k.extents); missing > 0 {
		k.extents = append(k.extents, make([]geom.Rect, missing)...)
		k.records = append(k.records, make([]edit.ID, missing)...)
	}
	k.extents[t.ID()], k.records[t.ID()] = box, t.Record()
}

// lastExtent returns what a Thing painted when it was last measured. T is nil if it has gone, and is
// another if it was made anew under a new parent.
func (k *keptPicture) lastExtent(id edit.ID, t *world.Thing) geom.Rect {
	if t != nil && int(t.ID()) < len(k.records) && k.records[t.ID()] == id {
		return k.extents[t.ID()]
	}
	for i, record := range slices.Backward(k.records) {
		if record == id {
			return k.extents[i]
		}
	}
	return geom.Rect{}
}

func (k *keptPicture) extent(t *world.Thing) geom.Rect {
	if int(t.ID()) < len(k.extents) {
		return k.extents[t.ID()]
	}
	return everywhere
}

// catchUp measures what has changed, and returns the part of the world that must be painted again.
func (k *keptPicture) catchUp(ed *edit.Editor) (dirty geom.Rect) {
	if w := ed.World(); w != k.world || !k.vars.Equal(ed.Variables()) {
		k.world, k.edited, k.vars = w, nil, ed.Variables()
		clear(k.records)
		k.measure(w.Scene(), geom.Shift(0, 0))
		return everywhere
	}
	for _, id := range k.edited {
		dirty = dirty.Union(k.lastExtent(id, ed.Thing(id)))
	}
	for _, id := range k.edited {
		if t := ed.Thing(id); t != nil {
			dirty = dirty.Union(k.remeasure(t))
		}
	}
	if len(k.edited) > 0 && k.hasPreviews() {
		dirty = everywhere
	}
	k.edited = k.edited[:0]
	return dirty
}

// hasPreviews reports whether a component poses Things, since it may follow any other Thing.
func (k *keptPicture) hasPreviews() bool {
	for _, def := range k.world.Registry().List() {
		if def.Preview != nil {
			for range k.world.Instances(def) {
				return true
			}
		}
	}
	return false
}

// groundPainter starts a canvas for a part of the picture, as drawGround does.
type groundPainter func(c *paint.Canvas, size image.Point, view geom.Affine)

// draw brings the picture up to date, and puts it on a canvas whose Transform is in pixels.
func (k *keptPicture) draw(c *paint.Canvas, ed *edit.Editor, look pictureLook, ground groundPainter) {
	k.update(ed, look, ground)
	for n, strip := range k.strips {
		c.Image(strip, paint.RectOf(k.strip(n)), paint.ImageStyle{})
	}
}

func (k *keptPicture) strip(n int) image.Rectangle {
	return image.Rect(0, n*stripHeight, k.look.size.X, min((n+1)*stripHeight, k.look.size.Y))
}

func (k *keptPicture) update(ed *edit.Editor, look pictureLook, ground groundPainter) {
	whole := image.Rectangle{Max: look.size}
	dirty := k.catchUp(ed)
	if look != k.look {
		k.look, k.base, dirty = look, image.NewRGBA(whole), everywhere
		k.strips = make([]*asset.Image, (look.size.Y+stripHeight-1)/stripHeight)
	}
	area := pixelsOf(look.view.Bounds(dirty), whole)
	if dirty.Empty() || area.Empty() {
		return
	}
	view := geom.Shift(float64(-area.Min.X), float64(-area.Min.Y)).Mul(look.view)
	ground(&k.canvas, area.Size(), view)
	visible := k.canvas.Visible()
	k.renderer.Skip = func(t *world.Thing) bool { return !k.extent(t).Overlaps(visible) }
	k.renderer.Draw(&k.canvas, k.world)
	k.patch = k.canvas.Render(k.patch)
	draw.Draw(k.base, area, k.patch, image.Point{}, draw.Src)
	for n := area.Min.Y / stripHeight; n*stripHeight < area.Max.Y; n++ {
		k.strips[n] = asset.NewImage((*image.NRGBA)(k.base).SubImage(k.strip(n))) // it is opaque, so both forms are the same
	}
}

// pixelsOf returns the pixels within some bounds that a box touches, and one more all round.
func pixelsOf(box geom.Rect, bounds image.Rectangle) image.Rectangle {
	clamp := func(v float64, most int) int { return int(min(max(v, 0), float64(most))) }
	return image.Rect(clamp(box.Min.X-1, bounds.Max.X), clamp(box.Min.Y-1, bounds.Max.Y),
		clamp(math.Ceil(box.Max.X)+1, bounds.Max.X), clamp(math.Ceil(box.Max.Y)+1, bounds.Max.Y))
}
