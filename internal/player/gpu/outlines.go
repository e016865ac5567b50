package gpu

import (
	"encoding/binary"
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"diorama/runtime/geom"
	"diorama/runtime/paint"
)

// The shader finds a pixel's coverage from the edges themselves, as the CPU does. It reads them
// from a texture, where each end of an edge is one pixel. These agree with drawing.kage.
const (
	edgeTextureWidth, edgeTextureHeight = 1024, 256
	bytesPerEdge                        = 8
	maxStripHeight                      = 255
	maxStripEdges                       = 4096
)

// maxStripWork is how many pixels times edges a strip may cost before it is halved.
const maxStripWork = 1 << 14

// outlines holds the edges of the waiting quads.
type outlines struct {
	texture *ebiten.Image
	bytes   []byte
	scratch []paint.Edge // a stack: the edges of each strip that is being halved
}

// outline draws the rows of a shape that are in strip, given at least the edges that cross them.
// It halves the strip until its pixels have few edges to look at.
func (p *Painter) outline(d *paint.Drawing, strip image.Rectangle, edges []paint.Edge) {
	o := &p.outlines
	base := len(o.scratch)
	strip = o.cut(strip, edges)
	edges = o.scratch[base:]
	costly := len(edges) > 4 && strip.Dy() > 4 && strip.Dx()*strip.Dy()*len(edges) > maxStripWork
	switch {
	case len(edges) == 0:
	case costly || strip.Dy() > maxStripHeight || strip.Dy() > 1 && len(edges) > maxStripEdges:
		above, below := strip, strip
		above.Max.Y -= strip.Dy() / 2
		below.Min.Y = above.Max.Y
		p.outline(d, above, edges)
		p.outline(d, below, edges)
	default:
		edges = edges[:min(len(edges), maxStripEdges)]
		if len(o.bytes)+len(edges)*bytesPerEdge > 4*edgeTextureWidth*edgeTextureHeight {
			p.flush()
		}
		place := geom.Shift(-float64(strip.Min.X), -float64(strip.Min.Y))
		p.quad(strip, &place, d, 0, float32(len(o.bytes)/bytesPerEdge), float32(len(edges)), float32(strip.Dx()))
		o.add(strip, edges)
	}
	o.scratch = o.scratch[:base]
}

// cut pushes the parts of edges that are in a strip's rows, and returns the strip narrowed to them.
func (o *outlines) cut(strip image.Rectangle, edges []paint.Edge) image.Rectangle {
	top, bottom := float32(strip.Min.Y), float32(strip.Max.Y)
	left, right := strip.Max.X, strip.Min.X
	for _, e := range edges {
		if e.Y1 <= top || e.Y0 >= bottom {
			continue
		}
		slope := (e.X1 - e.X0) / (e.Y1 - e.Y0)
		if e.Y0 < top {
			e.X0, e.Y0 = e.X0+(top-e.Y0)*slope, top
		}
		if e.Y1 > bottom {
			e.X1, e.Y1 = e.X1-(e.Y1-bottom)*slope, bottom
		}
		left, right = min(left, int(e.X0), int(e.X1)), max(right, int(e.X0)+1, int(e.X1)+1)
		o.scratch = append(o.scratch, e)
	}
	strip.Min.X, strip.Max.X = max(strip.Min.X, left), min(strip.Max.X, right)
	return strip
}

// add stores edges in the direction that they run, counted from a strip's top left.
func (o *outlines) add(strip image.Rectangle, edges []paint.Edge) {
	left, top, perPixel := float32(strip.Min.X), float32(strip.Min.Y), 65535/float32(max(strip.Dx(), 1))
	point := func(x, y float32) uint64 {
		return uint64(min(max(int((x-left)*perPixel+0.5), 0), 65535)) | uint64((y-top)*256+0.5)<<16
	}
	for _, e := range edges {
		from, to := point(e.X0, e.Y0), point(e.X1, e.Y1)
		if e.Winding < 0 {
			from, to = to, from
		}
		o.bytes = binary.LittleEndian.AppendUint64(o.bytes, from|to<<32)
	}
}

// upload returns the texture, with the edges that were added since the last upload.
func (o *outlines) upload() *ebiten.Image {
	const rowBytes = 4 * edgeTextureWidth
	if o.texture == nil {
		o.texture = newTexture(image.Pt(edgeTextureWidth, edgeTextureHeight))
	}
	if rows := (len(o.bytes) + rowBytes - 1) / rowBytes; rows > 0 {
		o.bytes = append(o.bytes, make([]byte, rows*rowBytes-len(o.bytes))...)
		o.texture.SubImage(image.Rect(0, 0, edgeTextureWidth, rows)).(*ebiten.Image).WritePixels(o.bytes)
		o.bytes = o.bytes[:0]
	}
	return o.texture
}
