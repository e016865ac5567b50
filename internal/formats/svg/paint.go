package svg

import (
	"cmp"
	"math"
	"strings"

	"diorama/runtime/geom"
)

// paint gives the premultiplied colour of a pixel.
type paint func(x, y int) uint32

func (c ink) pixel(opacity float64) (p uint32) {
	alpha := c[3] * opacity * 255
	for i, part := range [4]float64{c[0], c[1], c[2], 1} {
		p |= uint32(part*alpha+0.5) << (8 * i)
	}
	return p
}

func plain(c ink, opacity float64) paint {
	pixel := c.pixel(opacity)
	return func(int, int) uint32 { return pixel }
}

// paintOf returns the paint that a fill or a stroke names, or nil for none.
func (p *painter) paintOf(text string, opacity float64, o outline, s setting) paint {
	if strings.HasPrefix(text, "url(") {
		if e := p.linked(text); e != nil && strings.HasSuffix(e.name, "Gradient") {
			return p.gradient(e, opacity, o, s)
		} else if e != nil {
			p.missed["its patterns are left out"] = true
		}
		_, text, _ = strings.Cut(text, ")") // a colour to fall back on
	}
	if text = strings.TrimSpace(text); !used(text) {
		return nil
	}
	return plain(p.colour(text, s), opacity)
}

func (p *painter) colour(text string, s setting) ink {
	if strings.EqualFold(text, "currentColor") {
		text = s.styles["color"]
	}
	c, ok := parseColour(cmp.Or(text, "black"))
	if !ok {
		p.missed["its colours other than names, #hex, rgb() and hsl() are drawn black"] = true
		return ink{3: 1}
	}
	return c
}

func (p *painter) gradient(e *element, opacity float64, o outline, s setting) paint {
	values, stops := map[string]string{}, []*element(nil)
	for from, hops := e, 0; from != nil && hops < 16; from, hops = p.linked(from.values["href"]), hops+1 { // it has all that it lacks from the one it links to
		p.spend(64 * (len(from.values) + len(from.children)))
		for name, v := range from.values {
			values[name] = cmp.Or(values[name], v)
		}
		for i, own := 0, stops == nil; own && i < len(from.children); i++ {
			if from.children[i].name == "stop" {
				stops = append(stops, from.children[i])
			}
		}
	}
	m, view := s.m, s.view
	if values["gradientUnits"] != "userSpaceOnUse" {
		m, view = m.Mul(boxSpace(o)), pt(1, 1)
	}
	back, ok := m.Mul(transform(values["gradientTransform"])).Invert()
	if !ok || stops == nil {
		return nil
	}
	ramp, along, spread := p.ramp(stops, opacity, s), alongOf(e.name, values, view), values["spreadMethod"]
	return func(x, y int) uint32 {
		t := along(back.Apply(pt(float64(x)+0.5, float64(y)+0.5)))
		switch spread {
		case "repeat":
			t -= math.Floor(t)
		case "reflect":
			t = math.Abs(t - 2*math.Round(t/2))
		}
		if !(t < 1) {
			t = 1
		}
		return ramp[int(max(t, 0)*float64(len(ramp)-1)+0.5)]
	}
}

// alongOf returns how far along a gradient a point lies.
func alongOf(kind string, values map[string]string, view geom.Vec) func(geom.Vec) float64 {
	point := func(x, y string, usual geom.Vec) geom.Vec {
		return pt(length(values[x], view.X, usual.X), length(values[y], view.Y, usual.Y))
	}
	if kind == "linearGradient" {
		start := point("x1", "y1", geom.Vec{})
		way := point("x2", "y2", pt(view.X, 0)).Sub(start)
		return func(p geom.Vec) float64 { return p.Sub(start).Dot(way) / way.Dot(way) }
	}
	whole := view.Len() / math.Sqrt2
	centre, radius := point("cx", "cy", view.Mul(0.5)), length(values["r"], whole, whole/2)
	off := point("fx", "fy", centre).Sub(centre)
	if off.Len() > 0.999*radius {
		off = off.Unit().Mul(0.999 * radius)
	}
	focus, room := centre.Add(off), radius*radius-off.Dot(off)
	return func(p geom.Vec) float64 { // the size of the circle through it, of those that grow from the focus to the rim
		p = p.Sub(focus)
		lean := p.Dot(off)
		return (lean + math.Sqrt(lean*lean+room*p.Dot(p))) / room
	}
}

// ramp returns a gradient's colours at even steps.
func (p *painter) ramp(stops []*element, opacity float64, s setting) []uint32 {
	const steps = 1024
	p.spend(8 * steps)
	ramp := make([]uint32, 0, steps)
	var last ink
	for i, stop := range stops {
		c := p.colour(stop.values["stop-color"], s)
		if c[3] *= share(stop.values["stop-opacity"]); i == 0 {
			last = c
		}
		for from, to := len(ramp), int(share(cmp.Or(stop.values["offset"], "0"))*(steps-1)); len(ramp) < to; {
			mixed, t := last, float64(len(ramp)-from)/float64(to-from)
			for part := range mixed {
				mixed[part] += (c[part] - last[part]) * t
			}
			ramp = append(ramp, mixed.pixel(opacity))
		}
		last = c
	}
	for len(ramp) < steps {
		ramp = append(ramp, last.pixel(opacity))
	}
	return ramp
}
