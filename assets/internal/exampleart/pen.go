package main

import (
	"image"
	"image/color"
	"math/rand/v2"
)

// ink is a colour: red, green, blue and opacity, each from 0 to 1.
type ink [4]float64

func rgb(hex uint32) ink {
	return ink{float64(hex>>16) / 255, float64(hex>>8&255) / 255, float64(hex&255) / 255, 1}
}

func white() ink { return rgb(0xffffff) }

// dark is the colour of outlines and shadows.
func dark() ink { return rgb(0x1c1530) }

func (c ink) at(opacity float64) ink { return ink{c[0], c[1], c[2], c[3] * opacity} }

func (c ink) toward(o ink, part float64) ink {
	for i := range c {
		c[i] += (o[i] - c[i]) * part
	}
	return c
}

func (c ink) darker(part float64) ink  { return c.toward(dark(), part) }
func (c ink) lighter(part float64) ink { return c.toward(rgb(0xfffbe8), part) }

// pen paints one frame.
type pen struct {
	width, height int
	pixels        []ink
	random        *rand.Rand
	dx, dy        float64 // added to all that is painted
}

func drawSheet(width, height, frames int, draw func(p *pen, frame int)) image.Image {
	sheet := image.NewNRGBA(image.Rect(0, 0, width*min(frames, 8), height*((frames+7)/8)))
	for frame := range frames {
		p := &pen{width: width, height: height, pixels: make([]ink, width*height), random: rand.New(rand.NewPCG(7, uint64(frame)))}
		draw(p, frame)
		for i, c := range p.pixels {
			level := func(channel int) uint8 { return uint8(c[channel]*255 + .5) }
			sheet.SetNRGBA(frame%8*width+i%width, frame/8*height+i/width, color.NRGBA{level(0), level(1), level(2), level(3)})
		}
	}
	return sheet
}

// between returns a random number in a range.
func (p *pen) between(low, high float64) float64 { return low + p.random.Float64()*(high-low) }

// paint covers a form, with an edge that is soft over some width, in a colour that may change with y.
func (p *pen) paint(f form, soft float64, colour func(y float64) ink) {
	for y := range p.height {
		c := colour(float64(y))
		for x := 0; x < p.width; x++ {
			d := f(float64(x)+.5-p.dx, float64(y)+.5-p.dy)
			if d > soft/2 {
				x += int((d - soft/2) / 2)
				continue
			}
			cover := unit(.5 - d/soft)
			if soft > 1 {
				cover *= cover * (3 - 2*cover)
			}
			if under, alpha := &p.pixels[y*p.width+x], c[3]*cover; alpha > 0 {
				total := alpha + under[3]*(1-alpha)
				*under = under.toward(c, alpha/total)
				under[3] = total
			}
		}
	}
}

func (p *pen) fill(f form, c ink) { p.blur(f, 1, c) }

func (p *pen) blur(f form, soft float64, c ink) { p.paint(f, soft, func(float64) ink { return c }) }

// fade fills a form with colours that blend from the top of the frame to its bottom.
func (p *pen) fade(f form, colours ...ink) {
	p.paint(f, 1, func(y float64) ink {
		at := y / float64(p.height) * float64(len(colours)-1)
		return colours[int(at)].toward(colours[int(at)+1], at-float64(int(at)))
	})
}

// all covers the frame.
func (p *pen) all() form { return func(float64, float64) float64 { return -1e3 } }

// lit fills a form as if light fell on it from the top left.
func (p *pen) lit(f form, c ink, depth float64) {
	p.fill(f, c)
	p.fill(f.minus(f.moved(-depth*.5, -depth)), c.darker(.28))
	p.fill(f.minus(f.moved(depth*.25, depth*.55)), c.lighter(.35))
}

// solid draws a lit form with an outline.
func (p *pen) solid(f form, c ink) {
	p.fill(f.grown(1.6), c.darker(.85))
	p.lit(f, c, 2.6)
}

// neon draws a form as a glowing edge round a dim inside.
func (p *pen) neon(f form, c ink) {
	p.blur(f.grown(1), 12, c.at(.5))
	p.fill(f, c.darker(.72))
	p.fill(f.rim(2.2), c.lighter(.25))
}

func (p *pen) shadow(cx, cy, r float64) { p.blur(oval(cx, cy, r, r*.36), 3, dark().at(.35)) }

// eyes draws two eyes, some way to each side of a point.
func (p *pen) eyes(cx, cy, apart, r float64) {
	p.fill(oval(cx-apart, cy, r, r*1.35).paired(cx), dark())
	for _, x := range []float64{cx - apart, cx + apart} {
		p.fill(disc(x+r*.3, cy-r*.5, r*.42), white())
	}
}
