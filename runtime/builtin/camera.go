package builtin

import (
	"cmp"
	"image/color"
	"math"

	"diorama/runtime/exact"
	"diorama/runtime/field"
	"diorama/runtime/geom"
	"diorama/runtime/paint"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

var _ = register(world.Define[camera](world.Definition{
	ID: "camera", Category: lookCategory, Icon: "camera",
	Description: "Chooses what the player sees, and can follow, scroll, zoom and shake. The first one that is switched on counts.",
	Fields: field.Specs{
		field.Ref("follow", "The Thing to keep in the middle; empty is this one."),
		field.Number("zoom", 1, "2 shows everything twice as large.").Range(0.05, 20).By(0.05),
		field.Number("smoothing", 0, "Seconds that it lags behind.").In("s").Range(0, 10).By(0.05),
		field.New("offset", field.TypeVector, "How far from the Thing it looks."),
		boxField("bounds", "The part of the world that it stays in. A size of 0 leaves that way free."),
		field.New("center", field.TypeVector, "The point that it looks at.").Hide(),
		field.New("nudge", field.TypeVector, "Pixels from there to the whole pixel in the middle of the view.").Hide(),
		field.Boolean("placed", false, "Whether it has looked at anything yet.").Hide(),
		field.Number("shaking", 0, "Pixels that it shakes by now.").Range(0, 1e4).Hide(),
		field.Integer("shakeTicks", 0, "Ticks of shaking left.").AtLeast(0).Hide(),
	},
	Actions: []*world.Action{
		{Name: "shake", Description: "Shakes the view, less and less.", Body: world.Do((*camera).shake), Params: field.Specs{
			field.Number("strength", 8, "Pixels, at first.").In("px").Range(0, 1e4),
			field.Number("seconds", 0.3, "How long it lasts.").In("s").AtLeast(0).By(0.05)}},
		{Name: "snap", Description: "Catches up with what it follows at once.", Body: world.Do((*camera).snap)},
	},
	OnPlayStart: world.Do((*camera).snap),
	OnLateTick:  world.Do((*camera).tick),
	Order:       900, // after all that moves Things
	Look:        world.Look{View: tells((*camera).view), Gizmo: paints((*camera).gizmo)},
}))

type camera struct {
	follow              world.Ref
	zoom, smoothing     float64
	offset              geom.Vec
	bounds              value.Value
	center, nudge       geom.Vec
	placed              bool
	shaking, shakeTicks float64
}

// wanted returns the point to look at. When what it follows is gone, it stays where it is.
func (cam *camera) wanted(own *world.Thing) geom.Vec {
	target := cam.follow.Thing(own)
	lost := target == nil && cam.follow != (world.Ref{})
	if target == nil {
		target = own
	}
	at := target.Position().Add(cam.offset)
	switch {
	case cam.placed && (lost || target.Pinned()):
		at = cam.center
	case target.IsScene():
		at = own.World().Size().Mul(0.5).Add(cam.offset)
	}
	half, bounds := own.World().Size().Mul(0.5/cam.zoom), rectOfRecord(cam.bounds)
	return geom.Vec{X: keepInside(at.X, half.X, bounds.Min.X, bounds.Max.X), Y: keepInside(at.Y, half.Y, bounds.Min.Y, bounds.Max.Y)}
}

// keepInside moves a view, along one axis, to lie between lo and hi, or midway if it is too large.
func keepInside(middle, half, lo, hi float64) float64 {
	if hi-lo > 2*half {
		middle = min(max(middle, lo+half), hi-half)
	} else if hi > lo {
		middle = float64(lo/2) + float64(hi/2)
	}
	if middle != middle {
		return 0
	}
	return min(max(middle, -1e12), 1e12)
}

func (cam *camera) snap(c *world.Call) {
	cam.center, cam.placed = cam.wanted(c.Thing), true
	cam.nudge = cam.pixelAt(c.Thing, cam.center).Sub(cam.center.Mul(cam.zoom))
}

// pixelAt returns the whole pixel to look at. That is a whole number of pixels from where the look of
// the followed Thing is drawn, so that the two never round apart and the Thing does not shake.
func (cam *camera) pixelAt(own *world.Thing, wanted geom.Vec) geom.Vec {
	target, anchor := cmp.Or(cam.follow.Thing(own), own), wanted
	if corner, ok := lookCorner(target); ok && !target.Pinned() && !target.IsScene() {
		free := target.Position().Add(cam.offset)
		if wanted.X == free.X {
			anchor.X = corner.X
		}
		if wanted.Y == free.Y {
			anchor.Y = corner.Y
		}
	}
	const hair = 1e-6 // a lag of just half a pixel always rounds the same way
	lag := anchor.Sub(cam.center).Mul(cam.zoom).Sub(geom.Vec{X: hair, Y: hair})
	return wholePixel(anchor.Mul(cam.zoom)).Sub(wholePixel(lag))
}

// lookCorner returns the top left of a Thing's look or, if it has none, of its first child that has.
func lookCorner(t *world.Thing) (geom.Vec, bool) {
	box, children := t.Bounds(), t.Children()
	for ; box.Empty() && len(children) > 0 && !t.IsScene(); children = children[1:] {
		t, box = children[0], children[0].Bounds()
	}
	if pose := t.Transform(); pose.B == 0 && pose.C == 0 {
		return pose.Bounds(box).Min, !box.Empty() && max(math.Abs(pose.A), math.Abs(pose.D)) < maxDistance
	}
	return t.Position(), !box.Empty()
}

func wholePixel(at geom.Vec) geom.Vec {
	return geom.Vec{X: math.Floor(at.X + 0.5), Y: math.Floor(at.Y + 0.5)}
}

// onward returns a pixel of the view, unless that lies back against the way that the camera moved.
func onward(pixel, before, moved float64) float64 {
	if (pixel-before)*moved <= 0 && math.Abs(pixel-before) <= 1 {
		return before
	}
	return pixel
}

func (cam *camera) tick(c *world.Call) {
	if cam.placed && cam.smoothing > 0 {
		wanted, from := cam.wanted(c.Thing), cam.center
		part := 1 - exact.Exp(-world.Dt/cam.smoothing)
		cam.center = from.Mul(1 - part).Add(wanted.Mul(part))
		pixel, before := cam.pixelAt(c.Thing, wanted), wholePixel(from.Mul(cam.zoom).Add(cam.nudge))
		pixel = geom.Vec{X: onward(pixel.X, before.X, wanted.X-from.X), Y: onward(pixel.Y, before.Y, wanted.Y-from.Y)}
		cam.nudge = pixel.Sub(cam.center.Mul(cam.zoom))
	} else {
		cam.snap(c)
	}
	if cam.shakeTicks > 0 {
		cam.shaking -= cam.shaking / cam.shakeTicks
		cam.shakeTicks--
	}
}

// shake leaves a stronger shake to go on.
func (cam *camera) shake(c *world.Call) {
	if strength, ticks := c.Num("strength"), world.Ticks(c.Num("seconds")); strength >= cam.shaking && ticks > 0 {
		cam.shaking, cam.shakeTicks = strength, float64(ticks)
	}
}

// view moves by whole pixels, so that tiles and sprites keep their places beside each other.
func (cam *camera) view(i *world.Instance) geom.Affine {
	w, center := i.Thing().World(), cam.center.Mul(cam.zoom).Add(cam.nudge)
	if !cam.placed || !w.Playing() {
		center = cam.wanted(i.Thing()).Mul(cam.zoom)
	}
	if cam.shakeTicks > 0 {
		center = center.Add(geom.Heading(float64(cam.shakeTicks*137.5) + float64(60*scatter(uint64(cam.shakeTicks), 0))).Mul(cam.shaking))
	}
	half := w.Size().Mul(0.5)
	return geom.Pose(math.Floor(half.X)-math.Floor(center.X+0.5), math.Floor(half.Y)-math.Floor(center.Y+0.5), 0, cam.zoom, cam.zoom)
}

func (cam *camera) gizmo(i *world.Instance, c *paint.Canvas) {
	ink := color.NRGBA{R: 190, G: 130, B: 255, A: 255}
	toWorld, _ := cam.view(i).Invert()
	c.RectOutline(toWorld.Bounds(geom.Rect{Max: i.Thing().World().Size()}), 0, c.Pixels(1.5), ink)
	if b := rectOfRecord(cam.bounds); !b.Empty() {
		corners := []geom.Vec{b.Min, {X: b.Max.X, Y: b.Min.Y}, b.Max, {X: b.Min.X, Y: b.Max.Y}}
		for n, from := range corners {
			c.DashedLine(from, corners[(n+1)%4], c.Pixels(1), c.Pixels(6), ink)
		}
	}
}
