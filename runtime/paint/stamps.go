package paint

import (
	"image"
	"math"

	"diorama/runtime/asset"
	"diorama/runtime/geom"
)

// A stamp is a small shape or glyph, drawn once in white and from then on laid down like a sprite.
// Its place is rounded to a quarter of a pixel, so that a moving one needs at most sixteen.
type stamp struct {
	pix    []uint32
	size   image.Point
	offset image.Point // of its top left, from the pixel that holds its origin
}

const (
	maxStampSide   = 64
	maxStampPixels = 2 << 20 // the cache starts afresh beyond this
	subpixels      = 4
	grain          = 16 // sizes of stamps are whole numbers of these to a pixel
)

type figureKey struct{ width, height, radiusX, radiusY, border, subX, subY, _ uint16 }

type glyphKey struct {
	glyph      *asset.Glyph
	size, subX int32
}

type stamps struct {
	figures map[figureKey]*stamp
	glyphs  map[glyphKey]*stamp
	pixels  int
	lastKey figureKey // runs of one figure are common: shots, particles
	last    *stamp
	path    path
	scanner scanner
}

func grains(v float64) uint16 { return uint16(min(v, 1024)*grain + 0.5) }

// split divides a place into its pixel and the subpixel within that.
func split(v float64) (pixel, sub int) {
	n := snap(v * subpixels)
	return n >> 2, n & (subpixels - 1)
}

// stampFigure draws a small upright figure, given in pixels.
func (c *Canvas) stampFigure(r geom.Rect, radius geom.Vec, border float64, ink uint32) {
	x, subX := split(r.Min.X)
	y, subY := split(r.Min.Y)
	size := r.Size()
	key := figureKey{width: max(grains(size.X), 1), height: max(grains(size.Y), 1), subX: uint16(subX), subY: uint16(subY)}
	key.radiusX, key.radiusY = min(grains(radius.X), key.width/2), min(grains(radius.Y), key.height/2)
	if border > 0 {
		key.border = max(grains(border), 1)
	}
	c.stamp(c.stamps.figure(key), x, y, ink)
}

func (c *Canvas) stamp(s *stamp, x, y int, ink uint32) {
	c.blit(s.pix, s.size.X, image.Rectangle{Max: s.size}, x+s.offset.X, y+s.offset.Y, ink, false)
}

func (s *stamps) figure(key figureKey) *stamp {
	if s.last != nil && key == s.lastKey {
		return s.last
	}
	made := s.figures[key]
	if made == nil {
		r := Box(float64(key.subX)/subpixels, float64(key.subY)/subpixels, float64(key.width)/grain, float64(key.height)/grain)
		made = s.begin(r)
		s.path.figure(r, geom.Vec{X: float64(key.radiusX) / grain, Y: float64(key.radiusY) / grain}, float64(key.border)/grain, geom.Shift(0, 0))
		s.finish(made)
		s.figures[key] = made
	}
	s.lastKey, s.last = key, made
	return made
}

func (s *stamps) glyph(key glyphKey) *stamp {
	made := s.glyphs[key]
	if made == nil {
		size := float64(key.size) / grain
		m := geom.Affine{A: size, D: size, X: float64(key.subX) / subpixels}
		made = s.begin(m.Bounds(key.glyph.Bounds))
		m.X, m.Y = m.X-float64(made.offset.X), -float64(made.offset.Y)
		s.path.curves(key.glyph.Outline, m)
		s.finish(made)
		s.glyphs[key] = made
	}
	return made
}

// begin makes a blank stamp around r and starts its path.
func (s *stamps) begin(r geom.Rect) *stamp {
	if s.figures == nil || s.pixels > maxStampPixels {
		s.figures, s.glyphs, s.pixels = map[figureKey]*stamp{}, map[glyphKey]*stamp{}, 0
	}
	made := &stamp{offset: image.Pt(int(math.Floor(r.Min.X)), int(math.Floor(r.Min.Y)))}
	made.size = image.Pt(int(math.Ceil(r.Max.X)), int(math.Ceil(r.Max.Y))).Sub(made.offset)
	made.pix = make([]uint32, made.size.X*made.size.Y)
	s.pixels += len(made.pix) + 32
	s.path.begin(s.path.edges[:0], box{0, 0, int32(made.size.X), int32(made.size.Y)})
	return made
}

func (s *stamps) finish(made *stamp) {
	s.path.close()
	for y := 0; y < made.size.Y; y += bandHeight {
		b := box{0, int32(y), int32(made.size.X), int32(min(y+bandHeight, made.size.Y))}
		s.scanner.fill(surface{made.pix, made.size.X}, b, s.path.edges, white)
	}
}
