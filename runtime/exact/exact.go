// Package exact holds the transcendental functions of play. Each gives the same bits on every
// processor and in a browser, which those of package math do not.
//
// They use only operations that IEEE 754 defines to the last bit, and no product is ever fused with a
// sum. Results are within two units in the last place, and most within one. Special cases are those of
// package math, whose Sqrt, Floor, Round, Mod, Remainder and the like are the same everywhere already.
package exact

import "math"

// Int drops the fraction of x. Where a conversion's result depends on the processor,
// it gives 0 for NaN, and the nearer of ±2⁵³ for what is beyond them.
func Int(x float64) int {
	if x != x {
		return 0
	}
	return int(max(-1<<53, min(x, 1<<53)))
}

// mulAdd is a·b + c, rounded twice. The conversion is what forbids the compiler to fuse them.
func mulAdd(a, b, c float64) float64 { return float64(a*b) + c }

// nearest rounds a number below 2⁵¹ to a whole one: the sum has no room for a fraction.
func nearest(x float64) float64 { return float64(x) + 0x1.8p52 - 0x1.8p52 }

// scale is x·2ⁿ.
func scale(x float64, n int) float64 {
	if n < -1022 || n > 1023 {
		return math.Ldexp(x, n)
	}
	return float64(x * math.Float64frombits(uint64(n+1023)<<52))
}

// cubic is a + bx + cx² + dx³, in two halves that a processor works out side by side.
func cubic(x, a, b, c, d float64) float64 {
	return mulAdd(x*x, mulAdd(x, d, c), mulAdd(x, b, a))
}

// Hypot returns the length of (x, y), without needless overflow or underflow.
func Hypot(x, y float64) float64 {
	x, y = math.Abs(x), math.Abs(y)
	unit := 1.0
	switch longer := max(x, y); {
	case x > math.MaxFloat64 || y > math.MaxFloat64:
		return math.Inf(1)
	case longer > 0x1p500:
		x, y, unit = x*0x1p-600, y*0x1p-600, 0x1p600
	case longer < 0x1p-450:
		x, y, unit = x*0x1p600, y*0x1p600, 0x1p-600
	}
	return float64(unit * math.Sqrt(float64(x*x)+float64(y*y)))
}

// Cbrt returns the cube root of x.
func Cbrt(x float64) float64 {
	if x == 0 || x-x != 0 {
		return x
	}
	const third = 0x1.5555555555555p-2
	return math.Copysign(exp(wideLog(math.Abs(x)).mul(wide{third, 1.0/3 - third}), 0), x)
}

// Mod is math.Mod, and much quicker for positive numbers.
func Mod(a, b float64) float64 {
	if x, y := int32(a), int32(b); float64(x) == a && float64(y) == b && x > 0 && y > 0 {
		return float64(x % y)
	}
	if a >= 0 && b > 0 {
		if a < b {
			return a
		}
		// With the true quotient, the fused product gives the exact remainder.
		if q := math.Floor(a / b); q < 1<<52 {
			if r := math.FMA(-q, b, a); r > 0 && r < b {
				return r
			}
		}
	}
	return math.Mod(a, b)
}
