package svg

import (
	"math"
	"strings"

	"diorama/runtime/geom"
)

// outline is a shape as the steps of a pen.
type outline []step

type step struct {
	kind   byte // M, L, C or Z, as in a path
	points [3]geom.Vec
}

func (o *outline) to(kind byte, p geom.Vec) { *o = append(*o, step{kind, [3]geom.Vec{p, p, p}}) }
func (o *outline) curve(a, b, p geom.Vec)   { *o = append(*o, step{'C', [3]geom.Vec{a, b, p}}) }

func pt(x, y float64) geom.Vec { return geom.Vec{X: x, Y: y} }

// outlineOf returns the shape of an element, whose percentages count from a size.
func outlineOf(e *element, view geom.Vec) (o outline) {
	x := func(name string) float64 { return length(e.values[name], view.X, 0) }
	y := func(name string) float64 { return length(e.values[name], view.Y, 0) }
	radii := pt(length(e.values["rx"], view.X, y("ry")), length(e.values["ry"], view.Y, x("rx")))
	switch e.name {
	case "path":
		return parsePath(e.values["d"])
	case "rect":
		return roundRect(pt(x("x"), y("y")), pt(x("width"), y("height")), radii)
	case "circle":
		r := length(e.values["r"], view.Len()/math.Sqrt2, 0)
		radii = pt(r, r)
		fallthrough
	case "ellipse":
		return roundRect(pt(x("cx"), y("cy")).Sub(radii), radii.Mul(2), radii)
	case "line":
		o.to('M', pt(x("x1"), y("y1")))
		o.to('L', pt(x("x2"), y("y2")))
	case "polyline":
		return parsePath("M" + e.values["points"])
	case "polygon":
		return parsePath("M" + e.values["points"] + "Z")
	}
	return o
}

func roundRect(at, size, radii geom.Vec) (o outline) {
	if !(size.X > 0 && size.Y > 0) {
		return nil
	}
	r, far := pt(max(min(radii.X, size.X/2), 0), max(min(radii.Y, size.Y/2), 0)), at.Add(size)
	o.to('M', pt(far.X-r.X, at.Y))
	for i, corner := range [][2]geom.Vec{{pt(far.X-r.X, at.Y), pt(far.X, at.Y+r.Y)}, {pt(far.X, far.Y-r.Y), pt(far.X-r.X, far.Y)},
		{pt(at.X+r.X, far.Y), pt(at.X, far.Y-r.Y)}, {pt(at.X, at.Y+r.Y), pt(at.X+r.X, at.Y)}} {
		if i > 0 {
			o.to('L', corner[0])
		}
		o.arc(corner[0], corner[1], r, 0, false, true)
	}
	o.to('Z', o[0].points[0])
	return o
}

var arguments = map[byte]int{'M': 2, 'L': 2, 'H': 1, 'V': 1, 'C': 6, 'S': 4, 'Q': 4, 'T': 2, 'A': 7, 'Z': 0}

// parsePath reads as far as the first fault, as the format asks.
func parsePath(text string) (o outline) {
	s := scanner(text)
	var letter, last byte
	var at, start, handle geom.Vec
	for s.skip(); s != ""; s.skip() {
		if s[0] >= 'A' {
			letter, s = s[0], s[1:]
		} else if last == 'Z' {
			break
		}
		kind := letter &^ 0x20
		count, known := arguments[kind]
		var n [7]float64
		for i := 0; i < count && known; i++ {
			if kind == 'A' && (i == 3 || i == 4) {
				n[i], known = s.flag()
			} else {
				n[i], known = s.number()
			}
		}
		if !known || o == nil && kind != 'M' {
			break
		}
		var origin geom.Vec
		if letter != kind {
			origin = at
		}
		point := func(i int) geom.Vec { return origin.Add(pt(n[i], n[i+1])) }
		end, mirrored := point(max(count-2, 0)), at
		if kind == 'S' && strings.IndexByte("CS", last) >= 0 || kind == 'T' && strings.IndexByte("QT", last) >= 0 {
			mirrored = at.Mul(2).Sub(handle)
		}
		if last == 'Z' && kind != 'M' {
			o.to('M', at)
		}
		switch kind {
		case 'M':
			o.to('M', end)
			start, letter = end, letter-1 // more points are lines
		case 'H', 'V', 'L':
			if kind == 'H' {
				end.Y = at.Y
			} else if kind == 'V' {
				end = pt(at.X, origin.Y+n[0])
			}
			o.to('L', end)
		case 'C', 'S':
			if handle = point(count - 4); kind == 'C' {
				mirrored = point(0)
			}
			o.curve(mirrored, handle, end)
		case 'Q', 'T':
			if handle = mirrored; kind == 'Q' {
				handle = point(0)
			}
			o.curve(at.Add(handle.Mul(2)).Mul(1.0/3), end.Add(handle.Mul(2)).Mul(1.0/3), end)
		case 'A':
			o.arc(at, end, pt(math.Abs(n[0]), math.Abs(n[1])), n[2], n[3] != 0, n[4] != 0)
		case 'Z':
			end = start
			o.to('Z', end)
		}
		at, last = end, kind
	}
	return o
}

// arc works in the space where its ellipse is a circle of radius 1.
func (o *outline) arc(from, to, radii geom.Vec, degrees float64, large, clockwise bool) {
	out := geom.Pose(0, 0, degrees, radii.X, radii.Y)
	in, ok := out.Invert()
	a, b := in.Apply(from), in.Apply(to)
	half := b.Sub(a).Len() / 2
	if from == to {
		return
	} else if !ok || !(half > 1e-9 && half < 1e9) {
		o.to('L', to)
		return
	}
	radius := max(half, 1) // an ellipse too small to reach grows
	off := math.Sqrt(radius*radius-half*half) / (2 * half)
	if large == clockwise {
		off = -off
	}
	centre := a.Add(b).Mul(0.5).Add(pt(a.Y-b.Y, b.X-a.X).Mul(off))
	angle := math.Atan2(a.Y-centre.Y, a.X-centre.X)
	sweep := math.Mod(math.Atan2(b.Y-centre.Y, b.X-centre.X)-angle+2*math.Pi, 2*math.Pi)
	if !clockwise {
		sweep -= 2 * math.Pi
	}
	pieces := max(math.Ceil(math.Abs(sweep)/(math.Pi/2)-1e-6), 1)
	reach := 4.0 / 3 * math.Tan(sweep/pieces/4)
	rim := func(ahead float64) geom.Vec {
		sin, cos := math.Sincos(angle)
		return out.Apply(centre.Add(pt(cos-sin*ahead, sin+cos*ahead).Mul(radius)))
	}
	for range int(pieces) {
		first := rim(reach)
		angle += sweep / pieces
		o.curve(first, rim(-reach), rim(0))
	}
}

// bounds returns the box of an outline, measuring each curve at some places along it.
func (o outline) bounds() geom.Rect {
	box := geom.Rect{Min: pt(math.Inf(1), math.Inf(1)), Max: pt(math.Inf(-1), math.Inf(-1))}
	var at geom.Vec
	for _, s := range o {
		for t := 1.0; t > 0 && (t == 1 || s.kind == 'C'); t -= 1.0 / 16 {
			u := 1 - t
			p := at.Mul(u * u * u).Add(s.points[0].Mul(3 * u * u * t)).Add(s.points[1].Mul(3 * u * t * t)).Add(s.points[2].Mul(t * t * t))
			box = geom.Rect{Min: pt(min(box.Min.X, p.X), min(box.Min.Y, p.Y)), Max: pt(max(box.Max.X, p.X), max(box.Max.Y, p.Y))}
		}
		at = s.points[2]
	}
	return box
}
