package paint

import (
	"image"
	"math"

	"diorama/runtime/asset"
	"diorama/runtime/geom"
)

// A stamp is something small that is drawn once and from then on laid down like a plain sprite:
// a flipped or scaled image, or a shape or glyph in white. The place of those is rounded to a
// quarter of a pixel, so that a moving one needs at most sixteen stamps.
type stamp struct {
	image  *asset.Image
	offset image.Point // of its top left, from the pixel that holds its origin
}

const (
	maxStampSide   = 64
	maxTurnedSide  = 24
	turns          = 128 // angles of a turned figure in half a circle
	maxImageStamp  = 192
	maxStampPixels = 6 << 20 // the cache starts afresh beyond this
	subpixels      = 4
	grain          = 16 // sizes of stamps are whole numbers of these to a pixel
)

type figureKey struct{ width, height, radiusX, radiusY, border, subX, subY, turn uint16 }

type glyphKey struct {
	glyph      *asset.Glyph
	size, subX int32
}

type stamps struct {
	images  map[imageKey]*asset.Image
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

// stampFigure draws a figure, unless it is too large or too distorted for a stamp.
func (c *Canvas) stampFigure(r geom.Rect, radius geom.Vec, border float64, ink uint32) bool {
	m, size := c.Transform, r.Size()
	scale, turn, limit := geom.Vec{X: math.Abs(m.A), Y: math.Abs(m.D)}, 0, float64(maxStampSide)
	if m.B != 0 || m.C != 0 {
		if m.A != m.D || m.B != -m.C {
			return false
		}
		scale.X = c.scale()
		if scale.Y = scale.X; radius.X != radius.Y || radius.Mul(2) != size { // a circle looks the same at any angle
			turn, limit = snap(math.Atan2(m.B, m.A)/math.Pi*turns)&(turns-1), maxTurnedSide
		}
	}
	size = geom.Vec{X: size.X * scale.X, Y: size.Y * scale.Y}
	if !(size.X <= limit && size.Y <= limit) || border > 0 && scale.X != scale.Y {
		return false
	}
	corner := m.Apply(r.Center()).Sub(size.Mul(0.5))
	x, subX := split(corner.X)
	y, subY := split(corner.Y)
	key := figureKey{width: max(grains(size.X), 1), height: max(grains(size.Y), 1), subX: uint16(subX), subY: uint16(subY), turn: uint16(turn)}
	key.radiusX, key.radiusY = min(grains(radius.X*scale.X), key.width/2), min(grains(radius.Y*scale.Y), key.height/2)
	if border > 0 {
		key.border = max(grains(border*scale.X), 1)
	}
	c.stamp(c.stamps.figure(key), x, y, ink)
	return true
}

func (c *Canvas) stamp(s *stamp, x, y int, ink uint32) {
	c.blit(s.image, x+s.offset.X, y+s.offset.Y, ink, false)
}

func (s *stamps) figure(key figureKey) *stamp {
	if s.last != nil && key == s.lastKey {
		return s.last
	}
	made := s.figures[key]
	if made == nil {
		r := Box(float64(key.subX)/subpixels, float64(key.subY)/subpixels, float64(key.width)/grain, float64(key.height)/grain)
		middle := r.Center()
		m := geom.Pose(middle.X, middle.Y, float64(key.turn)*180/turns, 1, 1).Mul(geom.Shift(-middle.X, -middle.Y))
		place := s.begin(m.Bounds(r))
		m.X, m.Y = m.X-float64(place.Min.X), m.Y-float64(place.Min.Y)
		s.path.figure(r, geom.Vec{X: float64(key.radiusX) / grain, Y: float64(key.radiusY) / grain}, float64(key.border)/grain, m)
		made = s.finish(place)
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
		place := s.begin(m.Bounds(key.glyph.Bounds))
		m.X, m.Y = m.X-float64(place.Min.X), -float64(place.Min.Y)
		s.path.curves(key.glyph.Outline, m)
		made = s.finish(place)
		s.glyphs[key] = made
	}
	return made
}

// blank returns clear pixels for a new stamp, and makes room for it.
func (s *stamps) blank(size image.Point) []uint32 {
	if s.figures == nil || s.pixels > maxStampPixels {
		s.images, s.figures, s.glyphs, s.pixels = map[imageKey]*asset.Image{}, map[figureKey]*stamp{}, map[glyphKey]*stamp{}, 0
	}
	s.pixels += size.X*size.Y + 64
	return make([]uint32, size.X*size.Y)
}

// begin starts the path of a stamp, and returns the pixels around r, from whose top left the path counts.
func (s *stamps) begin(r geom.Rect) image.Rectangle {
	place := image.Rect(int(math.Floor(r.Min.X)), int(math.Floor(r.Min.Y)), int(math.Ceil(r.Max.X)), int(math.Ceil(r.Max.Y)))
	s.path.begin(s.path.edges[:0], box{0, 0, int32(place.Dx()), int32(place.Dy())})
	return place
}

// finish returns the stamp of the path that was begun.
func (s *stamps) finish(place image.Rectangle) *stamp {
	s.path.close()
	size := place.Size()
	pix := s.blank(size)
	for y := 0; y < size.Y; y += bandHeight {
		b := box{0, int32(y), int32(size.X), int32(min(y+bandHeight, size.Y))}
		s.scanner.fill(surface{pix, size.X}, b, s.path.edges, white)
	}
	return &stamp{asset.FromPixels(pix, size), place.Min}
}
