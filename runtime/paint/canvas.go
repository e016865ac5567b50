// Package paint records drawing as a list, which Render turns into pixels on the CPU and Drawings hands to a GPU.
// The pixels are the same on every machine of one architecture, whatever its number of cores.
package paint

import (
	"cmp"
	"image"
	"image/color"
	"math"

	"diorama/runtime/asset"
	"diorama/runtime/geom"
)

// Canvas records one frame: Reset, draw, Render. Keep it from frame to frame, since it holds the
// glyph cache and allocates nothing once its buffers have grown. The zero Canvas is ready for Reset.
// It belongs to one goroutine.
//
// Every drawing call takes local coordinates, widths and sizes. What lies outside Clip costs almost
// nothing, and what is not finite is not drawn.
type Canvas struct {
	Transform geom.Affine     // from local coordinates to pixels
	Tint      color.NRGBA     // multiplies every colour and image
	Clip      image.Rectangle // in pixels; nothing is drawn outside it
	// Even is for showing a game at another size than its own. Upright images that are not smooth
	// stay sharp, but no pixel of theirs is dropped or drawn wider than its neighbours.
	Even bool
	// Density is how many pixels of the picture Pixels counts as one, as on a screen of high resolution. 0 is 1.
	Density float64

	bounds     image.Rectangle
	background uint32
	ops        []op
	samplers   []sampler
	edges      []Edge
	path       path
	points     []geom.Vec // scratch for strokes
	stamps     stamps
	layouts    map[layoutKey]*layout
	bands      [][]int32 // for each band, the ops that touch it
	anyOpaque  bool      // of the ops
	workers    []*worker
}

type opKind uint8

const (
	fillOp    opKind = iota // colour fills the box
	blitOp                  // the image, times colour, with its top left at x, y
	stretchOp               // the same, but resized and flipped as fit says
	sampleOp                // samplers[first], times colour
	pathOp                  // colour fills the inside of edges[first:last]
)

// op is one recorded drawing, already clipped.
type op struct {
	image       *asset.Image
	box         box
	x, y        int32
	first, last int32
	colour      uint32 // premultiplied
	fit         fit
	kind        opKind
	opaque      bool // it hides all that is under its box
}

// box is a rectangle of pixels.
type box struct{ x0, y0, x1, y1 int32 }

func (b box) empty() bool { return b.x0 >= b.x1 || b.y0 >= b.y1 }

const white = 0xffffffff

// Reset starts a frame of the given size, with no transform, tint or clip.
func (c *Canvas) Reset(width, height int, background color.NRGBA) {
	c.bounds = image.Rect(0, 0, max(width, 0), max(height, 0))
	c.Transform, c.Tint, c.Clip = geom.Shift(0, 0), color.NRGBA{255, 255, 255, 255}, c.bounds
	c.background, c.Even, c.Density = asset.Premultiply(background), false, 0
	clear(c.samplers)
	c.ops, c.samplers, c.edges = c.ops[:0], c.samplers[:0], c.edges[:0]
}

// Size returns the frame's width and height in pixels.
func (c *Canvas) Size() image.Point { return c.bounds.Max }

// Pixels returns the local length that Transform draws n pixels long: a width for outlines and
// handles that stay the same at any zoom.
func (c *Canvas) Pixels(n float64) float64 {
	if scale := c.scale(); scale > 0 {
		return n * cmp.Or(c.Density, 1) / scale
	}
	return 0
}

func (c *Canvas) scale() float64 {
	m := &c.Transform
	return math.Sqrt(math.Abs(float64(m.A*m.D) - float64(m.B*m.C)))
}

// Visible returns a local box around all that can be seen, for skipping work.
func (c *Canvas) Visible() geom.Rect {
	inverse, ok := c.Transform.Invert()
	if !ok {
		return geom.Rect{}
	}
	return inverse.Bounds(RectOf(c.Clip.Intersect(c.bounds)))
}

// RectOf returns a box of pixels as a geom.Rect.
func RectOf(r image.Rectangle) geom.Rect {
	return Box(float64(r.Min.X), float64(r.Min.Y), float64(r.Dx()), float64(r.Dy()))
}

// Box returns the rectangle with that top left corner and size.
func Box(x, y, width, height float64) geom.Rect {
	return geom.Rect{Min: geom.Vec{X: x, Y: y}, Max: geom.Vec{X: float64(x) + float64(width), Y: float64(y) + float64(height)}}
}

// Multiply returns one colour tinted by another.
func Multiply(a, b color.NRGBA) color.NRGBA {
	mul := func(x, y uint8) uint8 { return uint8((uint32(x)*uint32(y) + 127) / 255) }
	return color.NRGBA{mul(a.R, b.R), mul(a.G, b.G), mul(a.B, b.B), mul(a.A, b.A)}
}

// Mix returns the colour a part of the way, from 0 to 1, from a to b.
func Mix(a, b color.NRGBA, part float64) color.NRGBA {
	part = min(max(part, 0), 1)
	mix := func(x, y uint8) uint8 { return uint8(float64(x) + float64((float64(y)-float64(x))*part) + 0.5) }
	return color.NRGBA{mix(a.R, b.R), mix(a.G, b.G), mix(a.B, b.B), mix(a.A, b.A)}
}

// Fade returns a colour with its alpha multiplied by opacity, from 0 to 1.
func Fade(c color.NRGBA, opacity float64) color.NRGBA {
	c.A = uint8(float64(float64(c.A)*min(max(opacity, 0), 1)) + 0.5)
	return c
}

// tinted returns a colour as it is drawn. Zero means that nothing would show.
func (c *Canvas) tinted(colour color.NRGBA) uint32 {
	if c.Tint != (color.NRGBA{255, 255, 255, 255}) {
		colour = Multiply(colour, c.Tint)
	}
	return asset.Premultiply(colour)
}

// clip returns the visible part of a box of pixels.
func (c *Canvas) clip(x0, y0, x1, y1 int) box {
	x0, y0 = max(x0, c.Clip.Min.X, 0), max(y0, c.Clip.Min.Y, 0)
	x1, y1 = min(x1, c.Clip.Max.X, c.bounds.Max.X), min(y1, c.Clip.Max.Y, c.bounds.Max.Y)
	if x0 >= x1 || y0 >= y1 {
		return box{}
	}
	return box{int32(x0), int32(y0), int32(x1), int32(y1)}
}

// far is a distance in pixels beyond any frame that still converts safely to an int.
const far = 1 << 29

// touched returns the visible pixels that a box, in pixel coordinates, reaches into.
func (c *Canvas) touched(r geom.Rect) box {
	if !(r.Min.X < far && r.Min.Y < far && r.Max.X > 0 && r.Max.Y > 0) {
		return box{}
	}
	return c.clip(int(max(r.Min.X, 0)), int(max(r.Min.Y, 0)), int(math.Ceil(min(r.Max.X, far))), int(math.Ceil(min(r.Max.Y, far))))
}

// snap returns the nearest whole pixel, with halves going right or down, and holds it within far.
func snap(v float64) int {
	if !(v > -far) {
		return -far
	}
	return int(math.Floor(min(v, far) + 0.5))
}

// blit records an image whose top left goes at (x, y).
func (c *Canvas) blit(img *asset.Image, x, y int, tint uint32, opaque bool) {
	ink := img.Ink()
	b := c.clip(x+ink.Min.X, y+ink.Min.Y, x+ink.Max.X, y+ink.Max.Y)
	if !b.empty() {
		c.ops = append(c.ops, op{}) // filled in place, which is quicker than copying one in
		o := &c.ops[len(c.ops)-1]
		o.kind, o.box, o.colour, o.opaque = blitOp, b, tint, opaque && tint>>24 == 255
		o.image, o.x, o.y = img, int32(x), int32(y)
	}
}
