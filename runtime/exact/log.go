package exact

import "math"

// A logarithm starts from the nearest of these 64ths, which span √½ to √2.
const firstKnot, lastKnot = 45, 91

// knotLogs holds log(i/64), which is twice the atanh of (i − 64)/(i + 64).
var knotLogs = func() (table [lastKnot + 1]wide) {
	for i := firstKnot; i <= lastKnot; i++ {
		s := widen(float64(i - 64)).div(widen(float64(i + 64)))
		table[i] = series(s.add(s), s.mul(s), func(n int) (int, int) { return 2*n - 1, 2*n + 1 })
	}
	return table
}()

// splitLog writes a positive, finite x as m·2^octaves, and gives the knot nearest to m with its logarithm.
func splitLog(x float64) (octaves, m, knot float64, knotLog wide) {
	const rootOfHalf = 0x3fe6a09e667f3bcd
	shift := int64(0)
	if x < 0x1p-1022 {
		x, shift = x*0x1p54, 54
	}
	bits := int64(math.Float64bits(x))
	n := (bits - rootOfHalf) >> 52
	m = math.Float64frombits(uint64(bits - n<<52))
	i := nearest(m * 64)
	return float64(n - shift), m, float64(i / 64), knotLogs[int(i)]
}

// wideLog returns the logarithm of a positive, finite x to about 68 bits, as Pow needs.
func wideLog(x float64) wide {
	octaves, m, knot, knotLog := splitLog(x)
	s := widen(m - knot).div(sum(m, knot))
	square := float64(s.hi * s.hi)
	rest := mulAdd(s.hi*square, cubic(square, 2.0/3, 2.0/5, 2.0/7, 2.0/9), s.lo+s.lo)
	coarse := orderedSum(float64(octaves*ln2Hi), knotLog.hi)
	fine := sum(coarse.hi, s.hi+s.hi)
	return orderedSum(fine.hi, rest+fine.lo+coarse.lo+mulAdd(octaves, ln2Lo, knotLog.lo))
}

func hasLog(x float64) bool { return x > 0 && x <= math.MaxFloat64 }

// edgeLog is the logarithm, to any base, of an x that is not positive and finite.
func edgeLog(x float64) float64 {
	switch {
	case x == 0:
		return math.Inf(-1)
	case x > 0:
		return x
	}
	return math.NaN()
}

// Log returns the natural logarithm of x.
func Log(x float64) float64 {
	if !hasLog(x) {
		return edgeLog(x)
	}
	octaves, m, knot, knotLog := splitLog(x)
	r := (m - knot) / knot
	square := float64(r * r)
	rest := mulAdd(square*square, cubic(r, -1.0/6, 1.0/7, -1.0/8, 1.0/9), cubic(r, -0.5, 1.0/3, -0.25, 0.2))
	coarse := orderedSum(float64(octaves*ln2Hi), knotLog.hi)
	fine := orderedSum(coarse.hi, r)
	return fine.hi + mulAdd(square, rest, fine.lo+coarse.lo+mulAdd(octaves, ln2Lo, knotLog.lo))
}

// Log2 returns the binary logarithm of x, exactly for a power of two.
func Log2(x float64) float64 {
	const hi = 0x1.71547652b82fep0
	return scaledLog(x, wide{hi, math.Log2E - hi})
}

// Log10 returns the decimal logarithm of x, exactly for a power of ten.
func Log10(x float64) float64 {
	const hi = 0x1.bcb7b1526e50ep-2
	return scaledLog(x, wide{hi, math.Log10E - hi})
}

func scaledLog(x float64, factor wide) float64 {
	if !hasLog(x) {
		return edgeLog(x)
	}
	return wideLog(x).mul(factor).rounded()
}

// logOfOnePlus needs an x above −1.
func logOfOnePlus(x wide) float64 {
	if math.Abs(x.hi) < 0x1p-30 {
		return x.hi + mulAdd(x.hi*x.hi, -0.5, x.lo)
	}
	whole := x.add(widen(1))
	log := wideLog(whole.hi)
	return log.hi + (log.lo + whole.lo/whole.hi)
}

// Log1p returns the logarithm of 1 + x, which it keeps accurate near zero.
func Log1p(x float64) float64 {
	switch {
	case math.Abs(x) < tiny:
		return x
	case !hasLog(1 + x):
		return edgeLog(1 + x)
	}
	return logOfOnePlus(widen(x))
}

// logOfTwice is what asinh and acosh come to for an x beside whose square 1 is lost.
func logOfTwice(x float64) float64 {
	if !hasLog(x) {
		return edgeLog(x)
	}
	return wideLog(x).add(sum(ln2Hi, ln2Lo)).rounded()
}

// Asinh returns the inverse hyperbolic sine of x.
func Asinh(x float64) float64 {
	switch size := math.Abs(x); {
	case size < 0x1p-28:
		return x
	case size < 0x1p30:
		root := product(size, size).add(widen(1)).sqrt()
		return math.Copysign(logOfOnePlus(root.add(widen(-1)).add(widen(size))), x)
	default:
		return math.Copysign(logOfTwice(size), x)
	}
}

// Acosh returns the inverse hyperbolic cosine of x.
func Acosh(x float64) float64 {
	switch {
	case !(x >= 1):
		return math.NaN()
	case x < 0x1p30:
		return logOfOnePlus(sum(x, -1).mul(sum(x, 1)).sqrt().add(sum(x, -1)))
	}
	return logOfTwice(x)
}

// Atanh returns the inverse hyperbolic tangent of x.
func Atanh(x float64) float64 {
	switch size := math.Abs(x); {
	case size < 0x1p-28:
		return x
	case size < 1:
		return math.Copysign(logOfOnePlus(widen(size+size).div(sum(1, -size)))/2, x)
	case size == 1:
		return math.Copysign(math.Inf(1), x)
	}
	return math.NaN()
}
