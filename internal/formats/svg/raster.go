package svg

import (
	"image"
	"math"
	"slices"
	"strings"

	"github.com/golang/freetype/raster"
	"github.com/srwiley/rasterx"
	"golang.org/x/image/math/fixed"

	"diorama/runtime/geom"
)

// layer is a page of premultiplied pixels, and the part of it that has been painted.
type layer struct {
	pix     []uint32
	painted image.Rectangle
}

func (p *painter) blank() *layer {
	if last := len(p.spare) - 1; last >= 0 {
		l := p.spare[last]
		p.spare = p.spare[:last]
		return l
	}
	p.spend(p.size.X * p.size.Y)
	return &layer{pix: make([]uint32, p.size.X*p.size.Y)}
}

func (p *painter) release(l *layer) {
	p.eachIn(l, func(i int) { l.pix[i] = 0 })
	p.spare = append(p.spare, &layer{pix: l.pix})
}

// eachIn visits the index of each pixel that a layer may have painted.
func (p *painter) eachIn(l *layer, visit func(i int)) {
	p.spend(1 + l.painted.Dx()*l.painted.Dy()/2)
	for y := l.painted.Min.Y; y < l.painted.Max.Y; y++ {
		for x := l.painted.Min.X; x < l.painted.Max.X; x++ {
			visit(y*p.size.X + x)
		}
	}
}

// lay puts a layer over another, and is done with it.
func (p *painter) lay(to, l *layer, opacity float64) {
	p.eachIn(l, func(i int) { to.pix[i] = over(to.pix[i], scaled(l.pix[i], uint32(opacity*255+0.5))) })
	to.painted = to.painted.Union(l.painted)
	p.release(l)
}

// scaled multiplies a pixel by a part of 255.
func scaled(pixel, by uint32) uint32 {
	const lanes, half = 0x00ff00ff, 0x00800080
	even, odd := pixel&lanes*by+half, pixel>>8&lanes*by+half
	return (even+even>>8&lanes)>>8&lanes | (odd+odd>>8&lanes)&^lanes
}

func over(under, top uint32) uint32 { return top + scaled(under, 255-top>>24) }

// edges takes the lines of rasterx to a rasteriser that also knows the even-odd rule.
type edges struct {
	rasterx.Scanner // nil: nothing else of it is called
	p               *painter
	m               geom.Affine
	last            fixed.Point26_6
}

// farthest keeps points within what the rasterisers can count.
const farthest = 1 << 16

func toFixed(p geom.Vec) fixed.Point26_6 {
	part := func(v float64) fixed.Int26_6 {
		if !(v > -farthest) {
			v = -farthest
		}
		return fixed.Int26_6(math.Round(min(v, farthest) * 64))
	}
	return fixed.Point26_6{X: part(p.X), Y: part(p.Y)}
}

func (e *edges) place(p fixed.Point26_6) fixed.Point26_6 {
	return toFixed(e.m.Apply(pt(float64(p.X)/64, float64(p.Y)/64)))
}

func (e *edges) SetBounds(int, int) {}
func (e *edges) SetWinding(bool)    {}
func (e *edges) Clear()             {}

func (e *edges) Start(p fixed.Point26_6) {
	e.last = e.place(p)
	e.p.spans.Start(e.last)
}

func (e *edges) Line(p fixed.Point26_6) {
	p = e.place(p)
	way := p.Sub(e.last)
	e.p.spend(16 + int(max(way.X, -way.X)+max(way.Y, -way.Y))/8)
	e.p.spans.Add1(p)
	e.last = p
}

// trace gives an outline to a pen.
func trace(o outline, m geom.Affine, pen rasterx.Adder) {
	for _, s := range o {
		switch end := toFixed(m.Apply(s.points[2])); s.kind {
		case 'M':
			pen.Stop(false)
			pen.Start(end)
		case 'L':
			pen.Line(end)
		case 'C':
			pen.CubeBezier(toFixed(m.Apply(s.points[0])), toFixed(m.Apply(s.points[1])), end)
		case 'Z':
			pen.Stop(true)
		}
	}
	pen.Stop(false)
}

// fineness is how many times larger a shape is traced than it shows, since rasterx counts in 64ths of a pixel and flattens coarsely.
const fineness = 4

func (p *painter) fill(to *layer, o outline, m geom.Affine, rule string, paint paint) {
	trace(o, geom.Affine{A: fineness, D: fineness}.Mul(m), rasterx.NewFiller(0, 0, &edges{p: p, m: geom.Affine{A: 1.0 / fineness, D: 1.0 / fineness}}))
	p.cast(to, rule != "evenodd", paint)
}

// stroke traces in the shape's own space, so that a line is stretched with it.
func (p *painter) stroke(to *layer, o outline, s setting, paint paint) {
	scale, whole := fineness*max(math.Hypot(s.m.A, s.m.B), math.Hypot(s.m.C, s.m.D)), s.view.Len()/math.Sqrt2
	width := length(s.styles["stroke-width"], whole, 1) * scale
	if !(width > 0) {
		return
	}
	var dashes []float64
	p.spend(8 * len(s.styles["stroke-dasharray"]))
	for _, text := range strings.Fields(strings.ReplaceAll(s.styles["stroke-dasharray"], ",", " ")) {
		if dash := length(text, whole, -1) * scale; dash >= 0 {
			dashes = append(dashes, min(max(dash, 0.1), farthest))
		}
	}
	if dashes != nil && slices.Max(dashes) < 0.5 {
		dashes = nil
	}
	ends := map[string]rasterx.CapFunc{"round": rasterx.RoundCap, "square": rasterx.SquareCap}[s.styles["stroke-linecap"]]
	if ends == nil {
		ends = rasterx.ButtCap
	}
	join, known := map[string]rasterx.JoinMode{"round": rasterx.Round, "bevel": rasterx.Bevel}[s.styles["stroke-linejoin"]]
	if !known {
		join = rasterx.Miter
	}
	offset := 0.0
	if dashes != nil {
		period := 0.0
		for _, dash := range dashes {
			period += 2 * dash
		}
		offset = math.Mod(math.Mod(min(max(length(s.styles["stroke-dashoffset"], whole, 0)*scale, -1e9), 1e9), period)+period, period)
	}
	pen := rasterx.NewDasher(0, 0, &edges{p: p, m: s.m.Mul(geom.Affine{A: 1 / scale, D: 1 / scale})})
	measures := toFixed(pt(width, min(length(s.styles["stroke-miterlimit"], 0, 4), 100)))
	pen.SetStroke(measures.X, measures.Y, ends, ends, nil, join, dashes, offset)
	trace(o, geom.Affine{A: scale, D: scale}, pen)
	p.cast(to, true, paint)
}

// cast paints what has been traced.
func (p *painter) cast(to *layer, nonZero bool, paint paint) {
	p.spans.UseNonZeroWinding = nonZero
	p.spans.Rasterize(raster.PainterFunc(func(spans []raster.Span, _ bool) {
		for _, s := range spans {
			p.spend(s.X1 - s.X0)
			to.painted = to.painted.Union(image.Rect(s.X0, s.Y, s.X1, s.Y+1))
			for x, row := s.X0, to.pix[s.Y*p.size.X:]; x < s.X1; x++ {
				row[x] = over(row[x], scaled(paint(x, s.Y), s.Alpha>>8))
			}
		}
	}))
	p.spans.Clear()
	p.spend(p.size.Y)
}
