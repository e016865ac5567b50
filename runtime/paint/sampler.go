package paint

import (
	"math"

	"diorama/runtime/asset"
	"diorama/runtime/geom"
)

// one is a whole pixel of an image in the fixed-point places that samples are taken at.
const one = 1 << 16

// sampler finds, for each pixel of the frame, its place in an image.
type sampler struct {
	texture
	inverse geom.Affine // from a pixel's number to fixed-point places
	du, dv  int64       // the step from one pixel to the next on its right
	smooth  bool
}

// texture is an image as the kernels read it.
type texture struct {
	pix                   []uint32
	stride, width, height int32
}

// ray is a row of samples: the first one's place, and the step to the next.
type ray struct{ u, v, du, dv int32 }

func newSampler(img *asset.Image, m geom.Affine, b box, smooth bool) (sampler, bool) {
	inverse, ok := m.Invert()
	// The nudge settles samples that fall on a border between pixels alike all along a row.
	inverse = geom.Affine{A: one, D: one}.Mul(inverse).Mul(geom.Shift(0.5+1.0/128, 0.5+1.0/128))
	if smooth {
		inverse = inverse.Mul(geom.Shift(-1.0/128, -1.0/128))
	}
	corner := inverse.Apply(geom.Vec{X: float64(b.x0), Y: float64(b.y0)})
	if !ok || !(max(math.Abs(inverse.A), math.Abs(inverse.B), math.Abs(inverse.C), math.Abs(inverse.D)) < 1<<30 && corner.Len() < 1<<50) {
		return sampler{}, false
	}
	pix, stride := img.Pixels()
	size := img.Size()
	return sampler{texture{pix, int32(stride), int32(size.X), int32(size.Y)}, inverse,
		int64(math.Round(inverse.A)), int64(math.Round(inverse.B)), smooth}, true
}

// draw lays the image over b. The scratch row is at least as wide.
func (s *sampler) draw(dst surface, b box, tint uint32, scratch []uint32) {
	var held ray
	heldCount := 0
	for y := b.y0; y < b.y1; y++ {
		start := s.inverse.Apply(geom.Vec{X: float64(b.x0), Y: float64(y)})
		u, v := int64(math.Floor(start.X)), int64(math.Floor(start.Y))
		first, last := inside(u, s.du, int64(s.width)*one, 0, int64(b.x1-b.x0))
		first, last = inside(v, s.dv, int64(s.height)*one, first, last)
		if first >= last {
			continue
		}
		r, count := ray{int32(u + first*s.du), int32(v + first*s.dv), int32(s.du), int32(s.dv)}, int(last-first)
		if !s.smooth && s.dv == 0 {
			r.v &^= one - 1 // so that a row of the image, enlarged, is sampled only once
		}
		if r != held || count != heldCount {
			if held, heldCount = r, count; s.smooth {
				sampleSmooth(scratch[:count], &s.texture, r)
			} else {
				sampleNearest(scratch[:count], &s.texture, r)
			}
		}
		overBlock(dst.from(b.x0+int32(first), y), 0, scratch, 0, count, 1, tint)
	}
}

// fills reports whether the image reaches every pixel of b.
func (s *sampler) fills(b box) bool {
	const slack = one / 8 // for the rounding of du and dv
	r := s.inverse.Bounds(Box(float64(b.x0), float64(b.y0), float64(b.x1-b.x0-1), float64(b.y1-b.y0-1))).Grow(slack)
	return b.x1-b.x0 < 2*slack && r.Min.X >= 0 && r.Min.Y >= 0 && r.Max.X < float64(s.width)*one && r.Max.Y < float64(s.height)*one
}

// inside narrows the steps first to last to those for which start + step·n is from 0 up to limit.
func inside(start, step, limit, first, last int64) (int64, int64) {
	if step < 0 {
		start, step = limit-1-start, -step
	}
	if start+step*first < 0 {
		if step == 0 {
			return 0, 0
		}
		first = (step - 1 - start) / step
	}
	if start+step*(last-1) >= limit {
		if step == 0 || start >= limit {
			return 0, 0
		}
		last = (limit-1-start)/step + 1
	}
	return first, last
}
