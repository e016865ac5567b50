package paint

import (
	"image"
	"iter"
	"math"

	"diorama/runtime/asset"
	"diorama/runtime/geom"
)

type imageKey struct {
	image *asset.Image
	way   [4]int16 // the image's sides in the frame: A, B, C and D of its transform, times its size
	even  bool
}

// stampImage draws an image whose sides are upright under m, with its edges on whole pixels.
// It reports false if that would be too large to keep.
func (c *Canvas) stampImage(img *asset.Image, m geom.Affine, tint uint32) bool {
	const nudge = 1e-6 // so that two tiles agree on the edge between them
	w, h := float64(img.Size().X), float64(img.Size().Y)
	across, down := m.A*w+m.C*h, m.B*w+m.D*h
	if !(math.Abs(across) <= maxImageStamp && math.Abs(down) <= maxImageStamp) {
		return false
	}
	x, y := snap(m.X+nudge), snap(m.Y+nudge)
	dx, dy := snap(m.X+across+nudge)-x, snap(m.Y+down+nudge)-y
	to := image.Rect(x, y, x+dx, y+dy)
	if c.clip(to.Min.X, to.Min.Y, to.Max.X, to.Max.Y).empty() {
		return true
	}
	key := imageKey{img, [4]int16{int16(dx), 0, 0, int16(dy)}, c.Even}
	if m.A == 0 {
		key.way = [4]int16{0, int16(dy), int16(dx), 0}
	}
	s := c.stamps.image(key)
	c.blit(s.pix, s.size.X, image.Rectangle{Max: s.size}, to.Min.X, to.Min.Y, tint, img.Opaque())
	return true
}

func (s *stamps) image(key imageKey) *stamp {
	made := s.images[key]
	if made != nil {
		return made
	}
	across, down := int(key.way[0]+key.way[2]), int(key.way[1]+key.way[3])
	made = s.begin(Box(0, 0, math.Abs(float64(across)), math.Abs(float64(down))))
	img := key.image
	for key.even && min(img.Size().X, img.Size().Y) >= 4*max(made.size.X, made.size.Y) {
		img = img.Half()
	}
	pix, stride := img.Pixels()
	x, y := axis{img.Size().X, 1, across}, axis{img.Size().Y, stride, down}
	if key.way[0] == 0 {
		x, y = axis{y.count, y.step, across}, axis{x.count, x.step, down}
	}
	if key.even {
		resizeEvenly(made, pix, x, y)
	} else {
		resize(made, pix, x, y)
	}
	s.images[key] = made
	return made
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

func resize(made *stamp, pix []uint32, x, y axis) {
	var columns [maxImageStamp + 1]int
	for i := range made.size.X {
		columns[i] = x.nearest(i)
	}
	for row := range made.size.Y {
		from := pix[y.nearest(row):]
		for i, column := range columns[:made.size.X] {
			made.pix[row*made.size.X+i] = from[column]
		}
	}
}

// resizeEvenly gives each pixel the mean of what lies under it.
func resizeEvenly(made *stamp, pix []uint32, x, y axis) {
	whole := uint64(x.count * y.count)
	for i := range made.pix {
		var sums [4]uint64
		for row, height := range y.shares(i / made.size.X) {
			for column, width := range x.shares(i % made.size.X) {
				p, share := uint64(pix[row+column]), uint64(width*height)
				sums[0], sums[1], sums[2], sums[3] = sums[0]+p&255*share, sums[1]+p>>8&255*share, sums[2]+p>>16&255*share, sums[3]+p>>24*share
			}
		}
		for channel, sum := range sums {
			made.pix[i] |= uint32((sum+whole/2)/whole) << (8 * channel)
		}
	}
}
