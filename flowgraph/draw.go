package flowgraph

import (
	"image/color"
	"math"
	"strconv"

	"diorama/runtime/geom"
	"diorama/runtime/paint"
	"diorama/ui/kit/theme"
)

// Below these zooms, detail that could not be read is left out.
const (
	detailZoom = 0.45
	titleZoom  = 0.28
)

// painter draws one picture of a graph.
type painter struct {
	*look
	*sheet
	c    *paint.Canvas
	seen geom.Rect
	live *moment // nil outside play

	back, card, border, ink, dim, field, accent color.NRGBA
}

// draw paints the graph.
func (s *sheet) draw(c *paint.Canvas) {
	if b := s.panel.board.byKey[s.revealed]; b != nil {
		s.bringIntoView(boundsOf([]*box{b}))
	}
	s.revealed = ""
	p := painter{look: s.panel.look, sheet: s, c: c, live: s.panel.tracer.moment(),
		back: theme.Canvas.NRGBA(), card: theme.Card.NRGBA(), border: theme.Border.NRGBA(), ink: theme.Text.NRGBA(),
		dim: theme.Dim.NRGBA(), field: theme.Field.NRGBA(), accent: theme.Accent.NRGBA()}
	if !theme.IsDark() {
		p.field = p.back
	}
	scale := s.camera().zoom * c.Transform.A
	origin := s.camera().origin.Mul(-scale)
	p.c.Transform = geom.Affine{A: scale, D: scale, X: math.Round(origin.X), Y: math.Round(origin.Y)}
	p.seen = p.c.Visible().Grow(24)
	p.grid()
	p.boxes(true)
	p.strands()
	p.boxes(false)
	p.wireLabels()
	if s.gesture != nil && s.gesture.draw != nil {
		s.gesture.draw(&p)
	}
}

func (p *painter) grid() {
	step := 4.0 * grid
	for step*p.view.zoom < 20 {
		step *= 4
	}
	line, thin := paint.Mix(p.back, p.ink, 0.04), p.c.Pixels(1)
	sharp := func(n float64) float64 { return math.Round(n/thin) * thin }
	for x := math.Ceil(p.seen.Min.X/step) * step; x < p.seen.Max.X; x += step {
		p.c.Rect(paint.Box(sharp(x), p.seen.Min.Y, thin, p.seen.Size().Y), 0, line)
	}
	for y := math.Ceil(p.seen.Min.Y/step) * step; y < p.seen.Max.Y; y += step {
		p.c.Rect(paint.Box(p.seen.Min.X, sharp(y), p.seen.Size().X, thin), 0, line)
	}
}

func (p *painter) boxes(frames bool) {
	for _, b := range p.panel.board.boxes {
		switch {
		case b.isFrame() != frames || !p.seen.Overlaps(geom.Rect{Min: b.rect.Min, Max: b.rect.Min.Add(b.extent())}):
		case frames:
			p.frame(b)
		case p.view.zoom < detailZoom:
			p.outline(b)
		default:
			p.node(b)
		}
	}
}

func (p *painter) frame(b *box) {
	ink, size := b.ink.NRGBA(), b.rect.Size()
	p.c.Rect(b.rect, 6, paint.Fade(ink, 0.04))
	p.c.Rect(paint.Box(b.rect.Min.X, b.rect.Min.Y, size.X, p.frameHead(b.title, size.X)), 6, paint.Fade(ink, 0.13))
	edge := paint.Fade(ink, 0.3)
	if p.panel.selection[b.key] {
		edge = p.accent
	}
	p.c.RectOutline(b.rect, 6, max(1, p.c.Pixels(1)), edge)
	p.c.Polygon([]geom.Vec{b.rect.Max.Sub(geom.Vec{X: 3, Y: 11}), b.rect.Max.Sub(geom.Vec{X: 3, Y: 3}), b.rect.Max.Sub(geom.Vec{X: 11, Y: 3})}, edge)
	style := p.frameStyle(size.X)
	style.Color = paint.Mix(ink, p.ink, 0.5)
	p.c.Text(b.title, b.rect.Min.Add(geom.Vec{X: inset, Y: 6}), style)
}

func (p *painter) strands() {
	for _, s := range p.panel.board.strands {
		if !p.seen.Overlaps(s.path.bounds()) || p.gesture != nil && p.gesture.lifted == s {
			continue
		}
		colour, width := paint.Mix(p.back, s.ink().NRGBA(), 0.75), 2.0
		if p.hover.strand == s {
			colour, width = s.ink().NRGBA(), 3
		}
		if p.panel.pickedWire == s.name {
			colour, width = p.accent, 3.5
		}
		glow, lit := p.live.wire(s).glow, theme.Orange.NRGBA()
		if s.Data {
			lit = s.ink().NRGBA()
		}
		colour, width = paint.Mix(colour, lit, min(2*glow, 1)), width+glow
		for _, c := range s.path {
			if s.Problem != "" {
				p.dashes(c, width, colour)
				continue
			}
			if p.curve(c, width, colour); glow > 0 && p.view.zoom >= detailZoom {
				p.curve(c, width+5, paint.Fade(lit, 0.16*glow))
				p.beads(c, glow, colour)
			}
		}
	}
}

func (p *painter) curve(c curve, width float64, colour color.NRGBA) {
	p.c.Bezier(c[0], c[1], c[2], c[3], max(width, p.c.Pixels(1)), colour)
}

func (p *painter) dashes(c curve, width float64, colour color.NRGBA) {
	count := min(math.Ceil(c[3].Sub(c[0]).Len()/9)+1, 200)
	for i := 0.0; i < count; i++ {
		p.c.Line(c.at(i/count), c.at((i+0.6)/count), width, colour)
	}
}

// beads draws the dots that run along a wire that has just fired.
func (p *painter) beads(c curve, glow float64, colour color.NRGBA) {
	count := min(math.Ceil(c[3].Sub(c[0]).Len()/32)+1, 20)
	for i := 0.0; i < count; i++ {
		p.c.Ellipse(geom.Centered(c.at((i+float64(p.live.frame%20)/20)/count), 3+4*glow, 3+4*glow), colour)
	}
}

// wireLabels draws the order of wires from one port, and in play the value that each data wire last carried.
func (p *painter) wireLabels() {
	if p.view.zoom < detailZoom {
		return
	}
	for _, s := range p.panel.board.strands {
		if s.turn == 0 && s.Problem == "" && (p.live == nil || !s.Data) {
			continue
		}
		switch c, middle := s.path[0], s.path.middle(); {
		case s.from == nil:
			p.pill("?", c[0], paint.Center, theme.Error.NRGBA(), p.back)
		case s.to == nil:
			p.pill("?", c[3], paint.Center, theme.Error.NRGBA(), p.back)
		case !p.seen.Contains(middle):
		case s.turn > 0:
			p.pill(strconv.Itoa(s.turn), middle, paint.Center, p.border, p.ink)
		case p.live.wire(s).Runs > 0:
			p.pill(p.c.Elide(brief(p.live.wire(s).Activity), p.small, 90), middle, paint.Center, s.ink().NRGBA(), p.back)
		}
	}
}

// text draws one line about its middle.
func (p *painter) text(text string, x, y float64, style paint.TextStyle, align paint.Align, c color.NRGBA) {
	if text != "" {
		style.Align, style.Middle, style.Color = align, true, c
		p.c.Text(text, geom.Vec{X: x, Y: y}, style)
	}
}

// pill draws a short text on a rounded patch. Align says which part of the patch is at the point.
func (p *painter) pill(text string, at geom.Vec, align paint.Align, fill, ink color.NRGBA) {
	width := max(p.width(text, p.small)+10, 16)
	at.X += width / 2 * [...]float64{paint.Left: 1, paint.Center: 0, paint.Right: -1}[align]
	p.c.Rect(geom.Centered(at, width, 16), 8, fill)
	p.text(text, at.X, at.Y, p.small, paint.Center, ink)
}
