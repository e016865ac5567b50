package paint

import (
	"image"
	"iter"
	"math"

	"diorama/runtime/asset"
	"diorama/runtime/geom"
)

// fit is how an upright image is resized.
type fit struct {
	across, down int16 // its size in the frame; negative where it is flipped
	turned       bool  // its x runs down the frame
	even         bool
}

func (f fit) size() image.Point {
	return image.Pt(int(max(f.across, -f.across)), int(max(f.down, -f.down)))
}

type imageKey struct {
	image *asset.Image
	fit   fit
}

// stretchImage draws an image whose sides are upright under m, with its edges on whole pixels.
// It reports false if that would be too large to keep as a stamp.
func (c *Canvas) stretchImage(img *asset.Image, m geom.Affine, tint uint32) bool {
	const nudge = 1e-6 // so that two tiles agree on the edge between them
	w, h := float64(img.Size().X), float64(img.Size().Y)
	across, down := m.A*w+m.C*h, m.B*w+m.D*h
	if !(math.Abs(across) <= maxImageStamp && math.Abs(down) <= maxImageStamp) {
		return false
	}
	x, y := snap(m.X+nudge), snap(m.Y+nudge)
	dx, dy := snap(m.X+across+nudge)-x, snap(m.Y+down+nudge)-y
	to := image.Rect(x, y, x+dx, y+dy)
	if b := c.clip(to.Min.X, to.Min.Y, to.Max.X, to.Max.Y); !b.empty() {
		c.ops = append(c.ops, op{})
		o := &c.ops[len(c.ops)-1]
		o.kind, o.box, o.colour, o.opaque = stretchOp, b, tint, img.Opaque() && tint>>24 == 255
		o.image, o.x, o.y, o.fit = img, int32(to.Min.X), int32(to.Min.Y), fit{int16(dx), int16(dy), m.A == 0, c.Even}
	}
	return true
}

// stampStretched makes a stretchOp a blitOp of the resized image.
func (c *Canvas) stampStretched(o *op) {
	o.kind, o.image = blitOp, c.stamps.image(imageKey{o.image, o.fit})
}

func (s *stamps) image(key imageKey) *asset.Image {
	if made := s.images[key]; made != nil {
		return made
	}
	img, size := key.image, key.fit.size()
	for key.fit.even && min(img.Size().X, img.Size().Y) >= 4*max(size.X, size.Y) {
		img = img.Half()
	}
	pix, stride := img.Pixels()
	x, y := axis{img.Size().X, 1, int(key.fit.across)}, axis{img.Size().Y, stride, int(key.fit.down)}
	if key.fit.turned {
		x, y = axis{y.count, y.step, x.length}, axis{x.count, x.step, y.length}
	}
	resized := s.blank(size)
	if key.fit.even {
		resizeEvenly(resized, pix, x, y)
	} else {
		resize(resized, pix, x, y)
	}
	s.images[key] = asset.FromPixels(resized, size)
	return s.images[key]
}

// axis spreads count pixels, which lie step apart, over a length. If that is negative they run backwards.
type axis struct{ count, step, length int }

func (a axis) span() int { return max(a.length, -a.length) }

func (a axis) offset(pixel int) int {
	if a.length < 0 {
		pixel = a.count - 1 - pixel
	}
	return pixel * a.step
}

// nearest returns the offset of the pixel under the middle of place i.
func (a axis) nearest(i int) int { return a.offset((2*i + 1) * a.count / (2 * a.span())) }

// shares yields the offset of each pixel under place i, and its share of the place, out of count.
func (a axis) shares(i int) iter.Seq2[int, int] {
	return func(yield func(offset, share int) bool) {
		span, from, to := a.span(), i*a.count, (i+1)*a.count
		for pixel := from / span; pixel*span < to && yield(a.offset(pixel), min(to, (pixel+1)*span)-max(from, pixel*span)); {
			pixel++
		}
	}
}

func resize(resized, pix []uint32, x, y axis) {
	var columns [maxImageStamp + 1]int
	for i := range x.span() {
		columns[i] = x.nearest(i)
	}
	for row := range y.span() {
		from := pix[y.nearest(row):]
		for i, column := range columns[:x.span()] {
			resized[row*x.span()+i] = from[column]
		}
	}
}

// resizeEvenly gives each pixel the mean of what lies under it.
func resizeEvenly(resized, pix []uint32, x, y axis) {
	whole := uint64(x.count * y.count)
	for i := range resized {
		var sums [4]uint64
		for row, height := range y.shares(i / x.span()) {
			for column, width := range x.shares(i % x.span()) {
				p, share := uint64(pix[row+column]), uint64(width*height)
				sums[0], sums[1], sums[2], sums[3] = sums[0]+p&255*share, sums[1]+p>>8&255*share, sums[2]+p>>16&255*share, sums[3]+p>>24*share
			}
		}
		for channel, sum := range sums {
			resized[i] |= uint32((sum+whole/2)/whole) << (8 * channel)
		}
	}
}
