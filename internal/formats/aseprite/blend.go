package aseprite

import (
	"image/color"
	"math"
)

// rgb is a colour with parts from 0 to 1.
type rgb [3]float64

// mode is a blend mode: the colour of a top pixel where it lies on an opaque one. Normal is nil.
type mode func(under, top rgb) rgb

const firstOfHSL, lastOfHSL = 12, 15

// modes are in the file's order. But for the last three, they are those of the W3C's Compositing and Blending.
var modes = []mode{
	nil,
	each(func(b, s float64) float64 { return b * s }),
	each(screen),
	each(func(b, s float64) float64 { return hardLight(s, b) }),
	each(math.Min),
	each(math.Max),
	each(func(b, s float64) float64 { return divide(b, 1-s) }),
	each(func(b, s float64) float64 { return 1 - divide(1-b, s) }),
	each(hardLight),
	each(softLight),
	each(func(b, s float64) float64 { return math.Abs(b - s) }),
	each(func(b, s float64) float64 { return b + s - 2*b*s }),
	func(b, s rgb) rgb { return s.saturatedAs(b).litAs(b) },
	func(b, s rgb) rgb { return b.saturatedAs(s).litAs(b) },
	func(b, s rgb) rgb { return s.litAs(b) },
	func(b, s rgb) rgb { return b.litAs(s) },
	each(func(b, s float64) float64 { return b + s }),
	each(func(b, s float64) float64 { return b - s }),
	each(divide),
}

func modeOf(number int, grey bool) mode {
	if number >= len(modes) || grey && number >= firstOfHSL && number <= lastOfHSL {
		return nil
	}
	return modes[number]
}

func each(part func(under, top float64) float64) mode {
	return func(b, s rgb) rgb { return rgb{part(b[0], s[0]), part(b[1], s[1]), part(b[2], s[2])} }
}

func screen(b, s float64) float64 { return b + s - b*s }

func hardLight(b, s float64) float64 {
	if s <= 0.5 {
		return 2 * b * s
	}
	return screen(b, 2*s-1)
}

func softLight(b, s float64) float64 {
	switch {
	case s <= 0.5:
		return b - (1-2*s)*b*(1-b)
	case b <= 0.25:
		return b + (2*s-1)*(((16*b-12)*b+4)*b-b)
	}
	return b + (2*s-1)*(math.Sqrt(b)-b)
}

func divide(b, s float64) float64 {
	if b == 0 {
		return 0
	}
	return b / max(b, s)
}

func (c rgb) light() float64              { return 0.3*c[0] + 0.59*c[1] + 0.11*c[2] }
func (c rgb) span() (least, most float64) { return min(c[0], c[1], c[2]), max(c[0], c[1], c[2]) }

// spread moves each part to a base, plus a multiple of its distance from a pivot.
func (c rgb) spread(pivot, factor, base float64) rgb {
	return rgb{base + (c[0]-pivot)*factor, base + (c[1]-pivot)*factor, base + (c[2]-pivot)*factor}
}

func (c rgb) saturatedAs(other rgb) rgb {
	least, most := c.span()
	if least == most {
		return rgb{}
	}
	low, high := other.span()
	return c.spread(least, (high-low)/(most-least), 0)
}

func (c rgb) litAs(other rgb) rgb {
	light := other.light()
	c = c.spread(c.light(), 1, light)
	if least, most := c.span(); least < 0 {
		return c.spread(light, light/(light-least), light)
	} else if most > 1 && most > light {
		return c.spread(light, (1-light)/(most-light), light)
	}
	return c
}

// times multiplies two parts out of 255.
func times(a, b int) int { return (a*b + 127) / 255 }

// blend lays a pixel on another. Where that is partly clear, Aseprite goes part of the way from the plain colour
// to the mode's, twice: by the lower pixel's alpha, and then by that of both.
func blend(under, top color.NRGBA, mode mode, opacity int) color.NRGBA {
	own, below := times(int(top.A), opacity), int(under.A)
	if below == 0 {
		return color.NRGBA{top.R, top.G, top.B, uint8(own)}
	}
	b, s := [3]int{int(under.R), int(under.G), int(under.B)}, [3]int{int(top.R), int(top.G), int(top.B)}
	if mode != nil {
		unit := func(c [3]int) rgb { return rgb{float64(c[0]) / 255, float64(c[1]) / 255, float64(c[2]) / 255} }
		plain := times(255-below, 255-times(below, own))
		for i, part := range mode(unit(b), unit(s)) {
			s[i] = (int(min(max(part, 0), 1)*255+0.5)*(255-plain) + s[i]*plain + 127) / 255
		}
	}
	alpha := own + below - times(below, own)
	part := func(i int) uint8 { return uint8(b[i] + (s[i]-b[i])*own/alpha) }
	return color.NRGBA{part(0), part(1), part(2), uint8(alpha)}
}
