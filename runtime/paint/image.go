package paint

import (
	"math"

	"diorama/runtime/asset"
	"diorama/runtime/geom"
)

// ImageStyle says how an image is laid into its box. The diagonal flip comes first.
type ImageStyle struct {
	FlipDiagonal bool // swap x and y
	FlipX, FlipY bool
	Smooth       bool // blend neighbouring pixels; otherwise they stay square
}

// Image draws an image stretched over a box. One that comes out unturned, at its own size and not
// smooth snaps to whole pixels. A nil image draws nothing.
func (c *Canvas) Image(img *asset.Image, to geom.Rect, style ImageStyle) {
	tint := asset.Premultiply(c.Tint)
	if img == nil || tint == 0 {
		return
	}
	size, m := img.Size(), &c.Transform
	if style == (ImageStyle{}) && m.A == 1 && m.D == 1 && m.B == 0 && m.C == 0 &&
		to.Max.X-to.Min.X == float64(size.X) && to.Max.Y-to.Min.Y == float64(size.Y) {
		c.blitImage(img, to.Min.X+m.X, to.Min.Y+m.Y, tint)
		return
	}
	fitted, blend := m.Mul(style.fit(img, to)), style.Smooth || img.IsDrawing()
	if fine := img.Finer(math.Sqrt(max(fitted.A*fitted.A+fitted.B*fitted.B, fitted.C*fitted.C+fitted.D*fitted.D))); fine != img {
		img, fitted = fine, m.Mul(style.fit(fine, to))
	}
	c.mapImage(img, fitted, blend, tint)
}

// Hit reports whether an image, drawn over a box in this style, can be seen at a point.
func (s ImageStyle) Hit(img *asset.Image, to geom.Rect, point geom.Vec) bool {
	if img == nil || !to.Contains(point) {
		return false
	}
	back, ok := s.fit(img, to).Invert()
	p := back.Apply(point.Add(to.Size().Mul(1e-9))) // a flip must not push an edge outside
	return ok && img.Hit(int(p.X), int(p.Y))
}

// fit returns the transform from an image's pixels to the box that it fills.
func (s ImageStyle) fit(img *asset.Image, to geom.Rect) geom.Affine {
	span, size := to.Size(), img.Size()
	if s.FlipX {
		to.Min.X, span.X = to.Max.X, -span.X
	}
	if s.FlipY {
		to.Min.Y, span.Y = to.Max.Y, -span.Y
	}
	if s.FlipDiagonal {
		return geom.Affine{B: span.Y / float64(size.X), C: span.X / float64(size.Y), X: to.Min.X, Y: to.Min.Y}
	}
	return geom.Affine{A: span.X / float64(size.X), D: span.Y / float64(size.Y), X: to.Min.X, Y: to.Min.Y}
}

func (c *Canvas) blitImage(img *asset.Image, x, y float64, tint uint32) {
	c.blit(img, snap(x), snap(y), tint, img.Opaque())
}

// mapImage draws an image under m, which takes its pixels to the frame's.
func (c *Canvas) mapImage(img *asset.Image, m geom.Affine, blend bool, tint uint32) {
	if m.B == 0 && m.C == 0 || m.A == 0 && m.D == 0 {
		ownSize := math.Abs(math.Abs(m.A+m.B)-1) < 1e-9 && math.Abs(math.Abs(m.C+m.D)-1) < 1e-9
		blend = blend && !(ownSize && whole(geom.Vec{X: m.X, Y: m.Y}))
		if !blend && ownSize && m.A > 0 && m.D > 0 {
			c.blitImage(img, m.X, m.Y, tint)
			return
		}
		if !blend && c.stretchImage(img, m, tint) {
			return
		}
		if !blend && ownSize {
			m.X, m.Y = float64(snap(m.X)), float64(snap(m.Y))
		}
	}
	b := c.touched(m.Bounds(RectOf(img.Ink().Inset(-1))))
	if b.empty() || img.Ink().Empty() {
		return
	}
	if blend = blend || c.Even && math.Abs(m.A*m.D-m.B*m.C) < 0.99; blend {
		img, m = shrink(img, m)
	}
	c.shade(imageShader(img, blend), m, b, tint, img.Opaque())
}

// shrink swaps an image that is drawn small for a smaller copy, so that no pixel of it is passed over.
func shrink(img *asset.Image, m geom.Affine) (*asset.Image, geom.Affine) {
	for max(m.A*m.A+m.B*m.B, m.C*m.C+m.D*m.D) <= 0.36 && max(img.Size().X, img.Size().Y) > 1 {
		from, half := img.Size(), img.Half()
		to := half.Size()
		img, m = half, m.Mul(geom.Affine{A: float64(from.X) / float64(to.X), D: float64(from.Y) / float64(to.Y)})
	}
	return img, m
}
