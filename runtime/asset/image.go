package asset

import (
	"image"
	"image/color"
	"image/draw"
	"slices"
	"sync"
	"sync/atomic"
	"unsafe"
)

// MaxImageSide is the most pixels along either side of an image.
const MaxImageSide = 16384

const (
	hitAlpha   = 16      // fainter pixels, such as the rim of a glow, are not hit
	maxDerived = 1 << 16 // cuts kept of one image
)

// Image is a picture, or a part of one, ready to draw. Its top left pixel is (0, 0).
type Image struct {
	pix    []uint32
	stride int
	size   image.Point
	ink    image.Rectangle
	opaque bool
	extras *extras // nil for a plain picture

	mu      sync.RWMutex
	derived map[derivation]*Image
	sliced  atomic.Pointer[sliced]
}

// derivation names an image made from another: a cut, a keyed copy or, if zero, the half size.
type derivation struct {
	cut image.Rectangle
	key uint32
}

// NewImage copies a picture.
func NewImage(picture image.Image) *Image {
	bounds := picture.Bounds()
	size := bounds.Size()
	pix := make([]uint32, size.X*size.Y)
	row := image.NewNRGBA(image.Rect(0, 0, size.X, 1))
	plain, isPlain := picture.(*image.RGBA) // as a PNG with no alpha is read
	isPlain = isPlain && plain.Opaque()
	for y := range size.Y {
		straight := row.Pix
		if src, ok := picture.(*image.NRGBA); ok {
			straight = src.Pix[src.PixOffset(bounds.Min.X, bounds.Min.Y+y):]
		} else if isPlain {
			straight = plain.Pix[plain.PixOffset(bounds.Min.X, bounds.Min.Y+y):]
		} else if src, ok := picture.(*image.Paletted); ok {
			expandPalette(row, src, bounds.Min.Y+y)
		} else {
			draw.Draw(row, row.Rect, picture, bounds.Min.Add(image.Pt(0, y)), draw.Src)
		}
		into := pix[y*size.X:][:size.X]
		copy(unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(into))), 4*len(into)), straight) // every platform is little-endian
		for x, p := range into {
			if p>>24 != 255 {
				into[x] = Premultiply(color.NRGBA{uint8(p), uint8(p >> 8), uint8(p >> 16), uint8(p >> 24)})
			}
		}
	}
	return FromPixels(pix, size)
}

// FromPixels returns the image whose rows, laid out as Pixels gives them, follow one another in pix.
// The caller must not change them afterwards.
func FromPixels(pix []uint32, size image.Point) *Image { return newImage(pix, size.X, size) }

func expandPalette(row *image.NRGBA, src *image.Paletted, y int) {
	for x := range row.Rect.Max.X {
		switch c := src.At(src.Rect.Min.X+x, y).(type) {
		case color.NRGBA:
			row.SetNRGBA(x, 0, c)
		case nil:
		default:
			row.Set(x, 0, c)
		}
	}
}

// Premultiply returns a colour as Pixels holds it.
func Premultiply(c color.NRGBA) uint32 {
	a := uint32(c.A)
	if a == 255 {
		return uint32(c.R) | uint32(c.G)<<8 | uint32(c.B)<<16 | 255<<24
	}
	return (uint32(c.R)*a+127)/255 | (uint32(c.G)*a+127)/255<<8 | (uint32(c.B)*a+127)/255<<16 | a<<24
}

func newImage(pix []uint32, stride int, size image.Point) *Image {
	img := &Image{pix: pix, stride: stride, size: size, opaque: true}
	for y := range size.Y {
		row, every := pix[y*stride:][:size.X], ^uint32(0)
		for _, p := range row {
			every &= p
		}
		img.opaque = img.opaque && every>>24 == 255
		if first, last := slices.IndexFunc(row, func(p uint32) bool { return p != 0 }), size.X-1; first >= 0 {
			for row[last] == 0 {
				last--
			}
			img.ink = img.ink.Union(image.Rect(first, y, last+1, y+1))
		}
	}
	return img
}

// Size returns the width and height in pixels.
func (m *Image) Size() image.Point { return m.size }

// Ink returns the smallest box outside which every pixel is clear.
func (m *Image) Ink() image.Rectangle { return m.ink }

// Opaque reports whether nothing shows through.
func (m *Image) Opaque() bool { return m.opaque }

// Pixels returns the premultiplied pixels, red in the lowest byte and alpha in the highest, and the
// distance between rows. The caller must not change them.
func (m *Image) Pixels() (pix []uint32, stride int) { return m.pix, m.stride }

// Hit is the alpha mask: it reports whether the pixel is inside the image and can be seen.
func (m *Image) Hit(x, y int) bool {
	return image.Pt(x, y).In(m.ink) && m.pix[y*m.stride+x]>>24 >= hitAlpha
}

// Cut returns the part of the image inside r, sharing its pixels, or nil if there is none.
func (m *Image) Cut(r image.Rectangle) *Image {
	r = r.Intersect(image.Rectangle{Max: m.size})
	switch {
	case r.Empty():
		return nil
	case r.Size() == m.size:
		return m
	}
	return m.derive(derivation{cut: r}, func() *Image {
		cut := newImage(m.pix[r.Min.Y*m.stride+r.Min.X:], m.stride, r.Size())
		cut.extras = m.extras.changed(func(img *Image, scale int) *Image {
			return img.Cut(image.Rectangle{r.Min.Mul(scale), r.Max.Mul(scale)})
		})
		return cut
	})
}

// Keyed returns the image with every opaque pixel of one colour made clear.
func (m *Image) Keyed(key color.NRGBA) *Image {
	key.A = 255
	gone := Premultiply(key)
	return m.derive(derivation{key: gone}, func() *Image {
		pix := make([]uint32, m.size.X*m.size.Y)
		for i := range pix {
			if p := m.pix[i/m.size.X*m.stride+i%m.size.X]; p != gone {
				pix[i] = p
			}
		}
		keyed := FromPixels(pix, m.size)
		keyed.extras = m.extras.changed(func(img *Image, _ int) *Image { return img.Keyed(key) })
		return keyed
	})
}

// Half returns the image at half its size, rounded up, for drawing it small without shimmer.
func (m *Image) Half() *Image {
	return m.derive(derivation{}, func() *Image {
		size := image.Pt((m.size.X+1)/2, (m.size.Y+1)/2)
		pix := make([]uint32, size.X*size.Y)
		for y := range size.Y {
			above, below := m.pix[2*y*m.stride:], m.pix[min(2*y+1, m.size.Y-1)*m.stride:]
			for x := range size.X {
				left, right := 2*x, min(2*x+1, m.size.X-1)
				pix[y*size.X+x] = average(above[left], above[right], below[left], below[right])
			}
		}
		return FromPixels(pix, size)
	})
}

func average(a, b, c, d uint32) uint32 {
	const lanes, round = 0x00ff00ff, 0x00020002
	even := a&lanes + b&lanes + c&lanes + d&lanes + round
	odd := a>>8&lanes + b>>8&lanes + c>>8&lanes + d>>8&lanes + round
	return even>>2&lanes | odd>>2&lanes<<8
}

func (m *Image) derive(how derivation, build func() *Image) *Image {
	m.mu.RLock()
	made := m.derived[how]
	m.mu.RUnlock()
	if made != nil {
		return made
	}
	made = build()
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.derived == nil || len(m.derived) >= maxDerived {
		m.derived = map[derivation]*Image{}
	}
	m.derived[how] = made
	return made
}
