package flowgraph

import (
	"image/color"
	"strconv"
	"strings"

	"diorama/runtime/flow"
	"diorama/runtime/geom"
	"diorama/runtime/paint"
	"diorama/ui/kit/theme"
)

const corner = 6

// edge returns the colour and the width of a node's border.
func (p *painter) edge(b *box) (color.NRGBA, float64) {
	switch glow := p.live.node(b).glow; {
	case p.live.stoppedAt(b):
		return theme.Yellow.NRGBA(), 2.5
	case p.panel.selection[b.key]:
		return p.accent, 2
	case b.note != nil:
		return b.note.ink.NRGBA(), 1.5
	case glow > 0:
		return paint.Mix(p.border, theme.Orange.NRGBA(), glow), 1 + glow/2
	case p.hover.box == b:
		return paint.Mix(p.border, p.ink, 0.3), 1
	}
	return p.border, 1
}

func (p *painter) headColour(b *box) color.NRGBA {
	if b.Kind == "event" || b.Kind == "start" {
		return paint.Mix(p.card, b.ink.NRGBA(), 0.4)
	}
	return paint.Mix(p.card, b.ink.NRGBA(), 0.2)
}

// outline draws a node from far away.
func (p *painter) outline(b *box) {
	size := b.rect.Size()
	if edge, width := p.edge(b); width > 1 {
		p.c.Rect(b.rect.Grow(p.c.Pixels(1.5)), 0, edge)
	}
	p.c.Rect(b.rect, 0, paint.Mix(p.card, p.border, 0.5))
	p.c.Rect(paint.Box(b.rect.Min.X, b.rect.Min.Y, size.X, headHeight), 0, paint.Mix(p.headColour(b), b.ink.NRGBA(), 0.25))
	if p.view.zoom >= titleZoom {
		style := p.title
		style.Size = 22
		p.text(p.c.Elide(b.title, style, size.X-inset), b.rect.Min.X+8, b.rect.Min.Y+headHeight/2, style, paint.Left, p.ink)
	}
	p.veil(b)
}

// veil dims a node that never runs.
func (p *painter) veil(b *box) {
	if b.idle != "" {
		p.c.Rect(b.rect, corner, paint.Fade(p.back, 0.45))
	}
}

func (p *painter) node(b *box) {
	at, size, head := b.rect.Min, b.rect.Size(), p.headColour(b)
	edge, width := p.edge(b)
	p.c.Rect(b.rect.Grow(width), corner+width, edge)
	if size.Y > headHeight {
		p.c.Rect(paint.Box(at.X, at.Y+headHeight-corner, size.X, size.Y-headHeight+corner), corner, p.card)
		p.c.Rect(paint.Box(at.X, at.Y+headHeight-corner, size.X, corner), 0, head)
	}
	p.c.Rect(paint.Box(at.X, at.Y, size.X, headHeight), corner, head)
	theme.PaintIcon(p.c, b.Icon, at.Add(geom.Vec{X: 22, Y: headHeight / 2}), theme.IconSize, paint.Mix(b.ink.NRGBA(), p.ink, 0.15))
	if b.caption == "" {
		p.text(b.title, at.X+36, at.Y+headHeight/2, p.title, paint.Left, p.ink)
	} else {
		p.text(b.caption, at.X+36, at.Y+10, p.caption, paint.Left, paint.Mix(b.ink.NRGBA(), p.ink, 0.55))
		p.text(b.title, at.X+36, at.Y+23, p.title, paint.Left, p.ink)
	}
	for i := range b.rows {
		p.row(b, &b.rows[i])
	}
	if p.veil(b); b.note == nil {
		p.text(b.idle, at.X+2, b.rect.Max.Y+10, p.caption, paint.Left, theme.Warning.NRGBA())
	}
	for _, socket := range b.sockets {
		p.socket(socket)
	}
	if b.note != nil {
		p.note(b)
	}
	p.breakpoint(b)
	p.activity(b)
}

func (p *painter) row(b *box, r *row) {
	label := p.dim
	if r.input == nil || r.input.Stray {
		label = theme.Error.NRGBA()
	}
	y := b.rect.Min.Y + r.y
	p.text(r.label, b.rect.Min.X+inset, y, p.label, paint.Left, label)
	if r.chip.Empty() {
		return
	}
	chip := b.within(r.chip)
	if p.hover.row == r {
		p.c.Rect(chip.Grow(1), 4, p.accent)
	}
	p.c.Rect(chip, 3, p.field)
	if r.swatch.A > 0 {
		p.c.Rect(paint.Box(chip.Min.X+4, y-5, 10, 10), 2, r.swatch)
		chip.Min.X += 14
	}
	tone := r.tone.NRGBA()
	if r.tone == theme.Faint {
		tone = paint.Mix(tone, p.dim, 0.5)
	}
	p.text(r.text, chip.Min.X+5, y, p.label, paint.Left, tone)
}

func (p *painter) socket(socket *socket) {
	at, ink, size := socket.position(), socket.ink().NRGBA(), 1.0
	if g := p.gesture; g != nil && g.accepts != nil && !g.accepts(socket) {
		ink = paint.Mix(p.card, ink, 0.25)
	} else if p.hover.socket == socket {
		size = 1.3
	}
	if socket.label != "" {
		label := p.dim
		if socket.ghost {
			label = ink
		} else if !socket.data {
			label = p.ink
		}
		if p.live.took(socket) {
			label = theme.Playing.NRGBA()
		}
		p.text(socket.label, at.X-inset, at.Y, p.label, paint.Right, label)
	}
	shape := func(size float64, colour color.NRGBA) {
		if socket.data {
			p.c.Ellipse(geom.Centered(at, 10*size, 10*size), colour)
			return
		}
		points := [...]geom.Vec{{X: -5, Y: -6}, {X: 0.5, Y: -6}, {X: 6.5}, {X: 0.5, Y: 6}, {X: -5, Y: 6}}
		for i := range points {
			points[i] = at.Add(points[i].Mul(size))
		}
		p.c.Polygon(points[:], colour)
	}
	if shape(size, ink); !socket.wired {
		shape(size*0.66, p.back)
	}
}

func (p *painter) note(b *box) {
	n, ink, style := b.note, b.note.ink.NRGBA(), p.label
	area := b.within(n.rect)
	p.c.Rect(area, 4, paint.Mix(p.back, ink, 0.16))
	style.Wrap, style.Color = area.Size().X-16, paint.Mix(ink, p.ink, 0.45)
	p.c.Text(n.text, area.Min.Add(geom.Vec{X: 8, Y: 5}), style)
	for i, r := range n.remedies {
		button, fill := b.within(r.button), paint.Mix(p.back, ink, 0.36)
		if p.hover.remedy == &n.remedies[i] {
			fill = paint.Mix(p.back, ink, 0.5)
		}
		p.c.Rect(button, 4, fill)
		p.text(p.c.Elide(r.label, p.label, button.Size().X-12), button.Center().X, button.Center().Y, p.label, paint.Center, p.ink)
	}
}

func (p *painter) breakpoint(b *box) {
	dot := geom.Centered(b.rect.Min, 13, 13)
	if p.panel.tracer.breaksAt(b.ID) {
		p.c.Ellipse(dot.Grow(2), p.back)
		p.c.Ellipse(dot, theme.Error.NRGBA())
	} else if p.hover.box == b && p.gesture == nil {
		p.c.Ellipse(dot.Grow(-1), paint.Fade(theme.Error.NRGBA(), 0.35))
	}
}

// activity draws how often a node has run, how far its wait has come, and the last values that it worked out.
func (p *painter) activity(b *box) {
	now := p.live.node(b)
	if now.Runs == 0 {
		return
	}
	fill := paint.Mix(theme.Control.NRGBA(), theme.Orange.NRGBA(), now.glow)
	ink := p.ink
	if now.glow > 0.5 {
		ink = p.back
	}
	p.pill("×"+strconv.Itoa(now.Runs), geom.Vec{X: b.rect.Max.X - 6, Y: b.rect.Min.Y - 3}, paint.Right, fill, ink)
	if delay := p.live.port(b, flow.Delay); delay.Runs > 0 {
		if part := float64(p.live.frame-delay.Tick) / delay.Last.Num(); part < 1 {
			p.c.Rect(paint.Box(b.rect.Min.X, b.rect.Min.Y+headHeight-2, b.rect.Size().X*max(part, 0.02), 3), 0, theme.Orange.NRGBA())
		}
	}
	if values := p.live.values(b, false); b.note == nil && len(values) > 0 {
		text := p.c.Elide(strings.Join(values, "  ·  "), p.caption, b.rect.Size().X+24)
		p.text(text, b.rect.Min.X+4, b.rect.Max.Y+9, p.caption, paint.Left, theme.Playing.NRGBA())
	}
}
