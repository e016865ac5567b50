package paint

import (
	"image"
	"iter"

	"diorama/runtime/asset"
	"diorama/runtime/geom"
)

// Kind says where a Drawing gets each pixel from.
type Kind uint8

// The kinds.
const (
	Solid   Kind = iota // white
	Square              // the image's pixel at the place
	Smooth              // the four pixels around the place, blended
	Even                // the mean of the image under the frame's pixel, which is no larger than one of its own
	Rounded             // white within Rim of a box that reaches Core each way from place (0, 0); it fades over the last pixel
	Outline             // white, times how much of the pixel lies inside Edges
)

// Drawing is one item of a frame's list. Each pixel of Box is found as Kind says, multiplied by
// Colour and laid over the frame. Places outside an image are clear.
type Drawing struct {
	Kind   Kind
	Box    image.Rectangle
	Colour uint32      // premultiplied, as asset.Image holds pixels
	Place  geom.Affine // from the frame to the image or the rounded box
	Image  *asset.Image
	Core   geom.Vec
	Rim    float64
	Edges  []Edge
}

// Drawings yields the frame from back to front, its background first, for another rasteriser than Render.
// It reuses one Drawing, and sets only the members that its Kind needs.
func (c *Canvas) Drawings() iter.Seq[*Drawing] {
	return func(yield func(*Drawing) bool) {
		d := Drawing{Kind: Solid, Box: c.bounds, Colour: c.background}
		for i := 0; yield(&d) && i < len(c.ops); i++ {
			c.describe(&c.ops[i], &d)
		}
	}
}

func (c *Canvas) describe(o *op, d *Drawing) {
	d.Box.Min.X, d.Box.Min.Y, d.Box.Max.X, d.Box.Max.Y = int(o.box.x0), int(o.box.y0), int(o.box.x1), int(o.box.y1)
	d.Colour = o.colour
	if o.kind == stretchOp && o.fit.even && o.fit.shrinks(o.image) {
		c.stampStretched(o)
	}
	switch o.kind {
	case fillOp:
		d.Kind = Solid
	case blitOp:
		d.Kind, d.Image, d.Place = Square, o.image, geom.Shift(-float64(o.x), -float64(o.y))
	case stretchOp:
		o.describeStretched(d)
	case sampleOp:
		c.samplers[o.first].describe(d)
	case pathOp:
		d.Kind, d.Edges = Outline, c.edges[o.first:o.last]
	}
}

// counts returns how many of an image's pixels run across the frame, and how many down it.
func (f fit) counts(img *asset.Image) image.Point {
	if f.turned {
		return image.Pt(img.Size().Y, img.Size().X)
	}
	return img.Size()
}

func (f fit) shrinks(img *asset.Image) bool {
	size, counts := f.size(), f.counts(img)
	return size.X < counts.X || size.Y < counts.Y
}

func (o *op) describeStretched(d *Drawing) {
	const nudge = 1.0 / 1024 // settles a sample on the border between two pixels as resize does
	size, counts := o.fit.size(), o.fit.counts(o.image)
	d.Kind, d.Image = Square, o.image
	if o.fit.even && (size.X%counts.X != 0 || size.Y%counts.Y != 0) {
		d.Kind = Even
	}
	across, down := float64(counts.X)/float64(o.fit.across), float64(counts.Y)/float64(o.fit.down)
	x := (nudge - float64(o.x-int32(min(o.fit.across, 0)))) * across
	y := (nudge - float64(o.y-int32(min(o.fit.down, 0)))) * down
	if o.fit.turned {
		d.Place = geom.Affine{B: across, C: down, X: y, Y: x}
	} else {
		d.Place = geom.Affine{A: across, D: down, X: x, Y: y}
	}
}

func (s *sampler) describe(d *Drawing) {
	m := &s.inverse // it counts from the middle of pixel (0, 0)
	d.Place = geom.Affine{A: m.A / one, B: m.B / one, C: m.C / one, D: m.D / one, X: (m.X - (m.A+m.C)/2) / one, Y: (m.Y - (m.B+m.D)/2) / one}
	switch s.kind {
	case nearest:
		d.Kind, d.Image = Square, s.image
	case smooth:
		d.Kind, d.Image = Smooth, s.image
	case rounded:
		d.Kind, d.Core, d.Rim = Rounded, geom.Vec{X: float64(s.coreX) / one, Y: float64(s.coreY) / one}, float64(s.rim)/one
		d.Place.X, d.Place.Y = d.Place.X-float64(s.u0)/one, d.Place.Y-float64(s.v0)/one
	}
}
