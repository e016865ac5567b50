package exact

import "math"

// sixteenths holds atan(i/16), by Euler's series.
var sixteenths = func() (table [17]wide) {
	for i := range table {
		below := widen(float64(256 + i*i))
		first, x := widen(float64(16*i)).div(below), widen(float64(i*i)).div(below)
		table[i] = series(first, x, func(n int) (int, int) { return 2 * n, 2*n + 1 })
	}
	return table
}()

// atanOfFraction returns the arctangent of an x from 0 to 1, not yet rounded:
// that of the nearest sixteenth, and Taylor's series for the angle that is left.
func atanOfFraction(x float64) wide {
	var known wide
	if x >= 0.125 {
		i := nearest(x * 16)
		knot := float64(i / 16)
		known, x = sixteenths[int(i)], (x-knot)/mulAdd(x, knot, 1)
	}
	z := float64(x * x)
	rest := mulAdd(float64(z*z)*float64(z*z), cubic(z, -1.0/11, 1.0/13, -1.0/15, 1.0/17), cubic(z, -1.0/3, 0.2, -1.0/7, 1.0/9))
	angle := orderedSum(known.hi, x)
	return wide{angle.hi, mulAdd(x*z, rest, angle.lo+known.lo)}
}

// unfold takes an angle of the first eighth of a turn to the first half: past the diagonal if it is
// steep, and past the vertical if it points backwards.
func unfold(angle wide, steep, backwards bool) float64 {
	var from wide
	switch {
	case steep:
		from = halfPi
	case backwards:
		from = wide{2 * halfPiHi, math.Pi - 2*halfPiHi}
	}
	if steep != backwards {
		angle = angle.neg()
	}
	total := orderedSum(from.hi, angle.hi)
	return total.hi + (total.lo + (from.lo + angle.lo))
}

// Atan2 returns the direction of (x, y), from −π to π.
func Atan2(y, x float64) float64 {
	short, long := math.Abs(y), math.Abs(x)
	steep := short > long
	if steep {
		short, long = long, short
	}
	slope := short / long
	if slope != slope {
		if x != x || y != y {
			return math.NaN()
		}
		slope = min(short, 1) // both are zero, or both infinite
	}
	return math.Copysign(unfold(atanOfFraction(slope), steep, math.Signbit(x)), y)
}

// Atan returns the arctangent of x, in radians.
func Atan(x float64) float64 { return Atan2(x, 1) }

// direction is Atan2 for a point of the unit circle's upper half, given as its distances from the axes.
func direction(y, x wide, backwards bool) float64 {
	steep := y.hi > x.hi
	if steep {
		y, x = x, y
	}
	slope := y.div(x)
	angle := atanOfFraction(slope.hi)
	angle.lo += slope.lo / mulAdd(slope.hi, slope.hi, 1)
	return unfold(angle, steep, backwards)
}

// otherSide is √(1 − x²).
func otherSide(x float64) wide { return sum(1, -x).mul(sum(1, x)).sqrt() }

// Asin returns the arcsine of x, in radians.
func Asin(x float64) float64 {
	switch size := math.Abs(x); {
	case size < tiny:
		return x
	case size <= 1:
		return math.Copysign(direction(widen(size), otherSide(size), false), x)
	}
	return math.NaN()
}

// Acos returns the arccosine of x, in radians.
func Acos(x float64) float64 {
	if size := math.Abs(x); size <= 1 {
		return direction(otherSide(size), widen(size), x < 0)
	}
	return math.NaN()
}
