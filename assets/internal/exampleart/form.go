package main

import "math"

// form is an outline, as the distance from a point to it: below 0 is inside.
type form func(x, y float64) float64

func disc(cx, cy, r float64) form {
	return func(x, y float64) float64 { return math.Hypot(x-cx, y-cy) - r }
}

func oval(cx, cy, rx, ry float64) form {
	return func(x, y float64) float64 {
		u, v := (x-cx)/rx, (y-cy)/ry
		if k, slope := math.Hypot(u, v), math.Hypot(u/rx, v/ry); slope > 0 {
			return k * (k - 1) / slope
		}
		return -min(rx, ry)
	}
}

// box takes its top left corner, its size and the radius of its corners.
func box(left, top, width, height, r float64) form {
	return func(x, y float64) float64 {
		u, v := math.Abs(x-left-width/2)-width/2+r, math.Abs(y-top-height/2)-height/2+r
		return math.Hypot(max(u, 0), max(v, 0)) + min(max(u, v), 0) - r
	}
}

// line runs through pairs of coordinates, with round ends.
func line(width float64, xy ...float64) form {
	return func(x, y float64) float64 {
		d := math.Inf(1)
		for i := 0; i+3 < len(xy); i += 2 {
			px, py, ex, ey := x-xy[i], y-xy[i+1], xy[i+2]-xy[i], xy[i+3]-xy[i+1]
			t := unit((px*ex + py*ey) / (ex*ex + ey*ey))
			d = min(d, math.Hypot(px-ex*t, py-ey*t))
		}
		return d - width/2
	}
}

// poly is the inside of pairs of coordinates.
func poly(xy ...float64) form {
	xy = append(xy, xy[0], xy[1])
	edge := line(0, xy...)
	return func(x, y float64) float64 {
		d := edge(x, y)
		for i := 0; i+3 < len(xy); i += 2 {
			if (xy[i+1] > y) != (xy[i+3] > y) && x < xy[i]+(y-xy[i+1])/(xy[i+3]-xy[i+1])*(xy[i+2]-xy[i]) {
				d = -d
			}
		}
		return d
	}
}

// star has one point to the right. Equal radii give a regular polygon of twice the corners.
func star(cx, cy, outer, inner float64, points int) form {
	var xy []float64
	for i := range 2 * points {
		sin, cos := math.Sincos(float64(i) * math.Pi / float64(points))
		r := []float64{outer, inner}[i%2]
		xy = append(xy, cx+r*cos, cy+r*sin)
	}
	return poly(xy...)
}

func heart(cx, cy, r float64) form {
	return disc(cx-r*.46, cy-r*.3, r*.54).plus(disc(cx+r*.46, cy-r*.3, r*.54), poly(cx-r*.88, cy+r*.04, cx, cy-r*.3, cx+r*.88, cy+r*.04, cx, cy+r*.92))
}

func (f form) plus(others ...form) form {
	return func(x, y float64) float64 {
		d := f(x, y)
		for _, g := range others {
			d = min(d, g(x, y))
		}
		return d
	}
}

func (f form) minus(g form) form {
	return func(x, y float64) float64 { return max(f(x, y), -g(x, y)) }
}

func (f form) within(g form) form {
	return func(x, y float64) float64 { return max(f(x, y), g(x, y)) }
}

func (f form) grown(by float64) form { return func(x, y float64) float64 { return f(x, y) - by } }

func (f form) rim(width float64) form {
	return func(x, y float64) float64 { return math.Abs(f(x, y)) - width/2 }
}

func (f form) moved(dx, dy float64) form {
	return func(x, y float64) float64 { return f(x-dx, y-dy) }
}

// paired adds the mirror image of f about an upright line.
func (f form) paired(cx float64) form {
	return func(x, y float64) float64 { return min(f(x, y), f(2*cx-x, y)) }
}

// winged adds the mirror image of f about a level line.
func (f form) winged(cy float64) form {
	return func(x, y float64) float64 { return min(f(x, y), f(x, 2*cy-y)) }
}

func (f form) turned(cx, cy, degrees float64) form {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	return func(x, y float64) float64 { return f(cx+(x-cx)*cos+(y-cy)*sin, cy-(x-cx)*sin+(y-cy)*cos) }
}

// below is everything under a curve.
func below(curve func(x float64) float64) form {
	return func(x, y float64) float64 { return (curve(x) - y) / math.Hypot(1, curve(x+.5)-curve(x-.5)) }
}

func unit(n float64) float64 { return max(0, min(1, n)) }

// swing goes once round from 0 through 1 and -1 as at goes from 0 to period.
func swing(at, period float64) float64 { return math.Sin(2 * math.Pi * at / period) }
