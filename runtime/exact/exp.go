package exact

import "math"

// ln2Hi has few enough bits that its product with any exponent is exact.
const (
	ln2Hi = 0x1.62e42feep-1
	ln2Lo = math.Ln2 - ln2Hi
)

const stepsPerOctave = 64

// octave holds 2^(i/64).
var octave = func() (table [stepsPerOctave]wide) {
	for i := range table {
		x := sum(ln2Hi, ln2Lo).mul(widen(float64(i) / stepsPerOctave))
		table[i] = series(widen(1), x, func(n int) (int, int) { return 1, n })
	}
	return table
}()

// expParts returns e^x as (hi + lo)·2ⁿ, by Tang's method: a step of the table, and a short series for the rest.
func expParts(x wide) (hi, lo float64, n int) {
	steps := nearest(x.hi * (stepsPerOctave / math.Ln2))
	r := mulAdd(steps, -ln2Hi/stepsPerOctave, x.hi) + mulAdd(steps, -ln2Lo/stepsPerOctave, x.lo)
	rest := mulAdd(r*r, mulAdd(r, cubic(r, 1.0/6, 1.0/24, 1.0/120, 1.0/720), 0.5), r)
	step := octave[int(steps)&(stepsPerOctave-1)]
	return step.hi, mulAdd(step.hi, rest, step.lo), int(steps) >> 6
}

// exp returns e^x·2^shift.
func exp(x wide, shift int) float64 {
	switch {
	case math.Abs(x.hi) < 800:
		hi, lo, n := expParts(x)
		return scale(hi+lo, n+shift)
	case x.hi < 0:
		return 0
	}
	return x.hi + math.Inf(1)
}

// Exp returns e^x.
func Exp(x float64) float64 { return exp(widen(x), 0) }

// Beyond bigExponent, e^-x is lost beside 1. Below tiny, x² is.
const bigExponent, tiny = 40, 0x1p-54

// wideExpm1 needs an x within twice bigExponent.
func wideExpm1(x float64) wide {
	if math.Abs(x) < 0.125 {
		high := cubic(x, 1.0/5040, 1.0/40320, 1.0/362880, mulAdd(x, 1.0/39916800, 1.0/3628800))
		square := float64(x * x)
		rest := mulAdd(square*square, high, cubic(x, 1.0/6, 1.0/24, 1.0/120, 1.0/720))
		return orderedSum(x, float64(square*mulAdd(x, rest, 0.5)))
	}
	hi, lo, n := expParts(widen(x))
	less := sum(scale(hi, n), -1)
	return orderedSum(less.hi, less.lo+scale(lo, n))
}

// Expm1 returns e^x − 1, which it keeps accurate near zero.
func Expm1(x float64) float64 {
	switch size := math.Abs(x); {
	case size < tiny:
		return x
	case size < bigExponent:
		return wideExpm1(x).rounded()
	}
	return Exp(x) - 1
}

// Sinh returns the hyperbolic sine of x.
func Sinh(x float64) float64 {
	switch size := math.Abs(x); {
	case size < tiny:
		return x
	case size < bigExponent:
		e := wideExpm1(size)
		return math.Copysign(e.add(e.div(e.add(widen(1)))).rounded()/2, x)
	default:
		return math.Copysign(exp(widen(size), -1), x)
	}
}

// Cosh returns the hyperbolic cosine of x.
func Cosh(x float64) float64 {
	half := exp(widen(math.Abs(x)), -1)
	return half + 0.25/half
}

// Tanh returns the hyperbolic tangent of x.
func Tanh(x float64) float64 {
	switch size := math.Abs(x); {
	case !(size >= tiny):
		return x
	case size < bigExponent/2:
		e := wideExpm1(size + size)
		return math.Copysign(e.div(e.add(widen(2))).rounded(), x)
	}
	return math.Copysign(1, x)
}

// Pow returns x^y. A power that a float64 can hold, such as 10³, is exact.
func Pow(x, y float64) float64 {
	size, whole := math.Abs(x), y == math.Trunc(y)
	var power float64
	switch {
	case y == 0 || x == 1:
		return 1
	case x != x || y != y || x < 0 && !whole && size <= math.MaxFloat64:
		return math.NaN()
	case y == 2:
		return float64(x * x)
	case y == 0.5:
		return math.Sqrt(size)
	case size == 1:
		power = 1
	case size != 0 && size <= math.MaxFloat64 && math.Abs(y) < 0x1p70:
		power = exp(wideLog(size).mul(widen(y)), 0)
	case size > 1 == (y > 0):
		power = math.Inf(1)
	}
	if math.Signbit(x) && whole && math.Abs(y) < 1<<53 && int64(y)&1 != 0 {
		return -power
	}
	return power
}
