package physics

import (
	"math"

	"diorama/runtime/geom"
)

// Every product in this package that a sum follows is rounded by a conversion, so that no processor fuses the two.

func cross(a, b geom.Vec) float64 { return float64(a.X*b.Y) - float64(a.Y*b.X) }

// across returns v turned a quarter clockwise.
func across(v geom.Vec) geom.Vec { return geom.Vec{X: -v.Y, Y: v.X} }

func negated(v geom.Vec) geom.Vec { return geom.Vec{X: -v.X, Y: -v.Y} }

// turned returns v turned as far as a heading of length 1 is from the right.
func turned(v, heading geom.Vec) geom.Vec {
	return geom.Vec{X: float64(v.X*heading.X) - float64(v.Y*heading.Y), Y: float64(v.X*heading.Y) + float64(v.Y*heading.X)}
}

// lesser and greater are min and max as a vector unit has them: of equals they give the second.
func lesser[T float32 | float64](a, b T) T {
	if a < b {
		return a
	}
	return b
}

func greater[T float32 | float64](a, b T) T {
	if a > b {
		return a
	}
	return b
}

// within keeps x from -most to most. What is no number becomes 0.
func within[T float32 | float64](x, most T) T {
	switch {
	case x > most:
		return most
	case x >= -most:
		return x
	case x < 0:
		return -most
	}
	return 0
}

func limited(v geom.Vec, most float64) geom.Vec {
	return geom.Vec{X: within(v.X, most), Y: within(v.Y, most)}
}

func shifted(r geom.Rect, by geom.Vec) geom.Rect {
	return geom.Rect{Min: r.Min.Add(by), Max: r.Max.Add(by)}
}

// joined is Union for boxes that may be as thin as a line.
func joined(a, b geom.Rect) geom.Rect {
	return geom.Rect{Min: geom.Vec{X: lesser(a.Min.X, b.Min.X), Y: lesser(a.Min.Y, b.Min.Y)},
		Max: geom.Vec{X: greater(a.Max.X, b.Max.X), Y: greater(a.Max.Y, b.Max.Y)}}
}

// swept returns the box around r all along a move.
func swept(r geom.Rect, move geom.Vec) geom.Rect {
	size := geom.Vec{X: math.Abs(move.X), Y: math.Abs(move.Y)}
	return geom.Rect{Min: r.Min.Add(move.Sub(size).Mul(0.5)), Max: r.Max.Add(move.Add(size).Mul(0.5))}
}

func meet(a, b geom.Rect) bool {
	return a.Min.X <= b.Max.X && b.Min.X <= a.Max.X && a.Min.Y <= b.Max.Y && b.Min.Y <= a.Max.Y
}

// digest sums up numbers, to tell later whether any has changed.
type digest uint64

func (d digest) word(n uint64) digest {
	d = (d ^ digest(n)) * 0x9e3779b97f4a7c15
	return d ^ d>>32
}

func (d digest) number(x float64) digest { return d.word(math.Float64bits(x + 0)) } // adding 0 makes -0 the same as 0

func (d digest) point(p geom.Vec) digest { return d.number(p.X).number(p.Y) }

func (d digest) flag(on bool) digest {
	if on {
		return d.word(1)
	}
	return d.word(2)
}
