package exact

import (
	"math"
	"math/bits"
)

const halfPiHi = 0x1.921fb54442d18p0

var halfPi = wide{halfPiHi, math.Pi/2 - halfPiHi}

// reduce writes a finite x as so many quarter turns and a rest within about ±π/4. It takes π/2 away in
// three parts, as Cody and Waite do; the first two have 33 bits, so that their multiples are exact.
func reduce(x float64) (quarters int, rest wide) {
	const first, second = 0x1.921fb544p0, 0x1.0b4611a6p-34
	if math.Abs(x) < 1<<20 {
		k := nearest(x * (2 / math.Pi))
		rest = sum(mulAdd(k, -first, x), float64(k*-second))
		if math.Abs(rest.hi) >= math.Abs(k)*0x1p-50 {
			return int(k), orderedSum(rest.hi, mulAdd(k, first+second-math.Pi/2, rest.lo))
		}
	}
	if quarters, rest = reduceByBits(math.Abs(x)); x < 0 {
		return -quarters, rest.neg()
	}
	return quarters, rest
}

// twoOverPi holds the binary digits of 2/π; the point follows the first word.
var twoOverPi = [...]uint64{
	0x0000000000000000, 0xa2f9836e4e441529, 0xfc2757d1f534ddc0, 0xdb6295993c439041,
	0xfe5163abdebbc561, 0xb7246e3a424dd2e0, 0x06492eea09d1921c, 0xfe1deb1cb129a73e,
	0xe88235f52ebb4484, 0xe99c7026b45f7e41, 0x3991d639835339f4, 0x9c845f8bbdf9283b,
	0x1ff897ffde05980f, 0xef2f118b5a0a6d1f, 0x6d367ecf27cb09b7, 0x4f463f669e5fea2d,
	0x7527bac7ebe5f17b, 0x3d0739f78a5292ea, 0x6bfb5fb11f8d5d08, 0x56033046fc7b6bab,
}

// reduceByBits is reduce for any x from 1 up, by Payne and Hanek's method: of the digits of 2/π,
// only those count whose product with x is neither a whole number of turns nor too small to matter.
func reduceByBits(x float64) (quarters int, rest wide) {
	raw := math.Float64bits(x)
	mantissa, exponent := raw&(1<<52-1)|1<<52, int(raw>>52)-1075
	digits := func(n int) uint64 {
		word, shift := (exponent+62)/64+n, uint(exponent+62)%64
		return twoOverPi[word]<<shift | twoOverPi[word+1]>>(64-shift)
	}
	// high and low are the fraction of a whole turn.
	carried, _ := bits.Mul64(mantissa, digits(2))
	high, low := bits.Mul64(mantissa, digits(1))
	low, carry := bits.Add64(low, carried, 0)
	high += mantissa*digits(0) + carry
	quarter := (high + 1<<61) >> 62
	left := int64(high - quarter<<62)
	part := sum(scale(float64(left>>20), -42), scale(float64(left&(1<<20-1)<<32|int64(low>>32)), -94))
	return int(quarter), part.add(widen(scale(float64(uint32(low)), -126))).mul(halfPi)
}

// sinNear and cosNear sum Taylor's series for a reduced angle. Their results are not yet rounded.
func sinNear(r wide) (hi, lo float64) {
	z := float64(r.hi * r.hi)
	high := cubic(z, -1.0/39916800, 1.0/6227020800, -1.0/1307674368000, 1.0/355687428096000)
	rest := mulAdd(float64(z*z)*float64(z*z), high, cubic(z, -1.0/6, 1.0/120, -1.0/5040, 1.0/362880))
	return r.hi, mulAdd(r.hi*z, rest, float64(r.lo*mulAdd(z, -0.5, 1)))
}

func cosNear(r wide) (hi, lo float64) {
	z := float64(r.hi * r.hi)
	high := mulAdd(z, mulAdd(z, 1.0/20922789888000, -1.0/87178291200), 1.0/479001600)
	rest := mulAdd(float64(z*z)*float64(z*z), high, cubic(z, 1.0/24, -1.0/720, 1.0/40320, -1.0/3628800))
	start := orderedSum(1, float64(z*-0.5))
	return start.hi, start.lo + mulAdd(z*z, rest, float64(-r.hi*r.lo))
}

// sinOf returns the sine of so many quarter turns and a rest.
func sinOf(quarters int, rest wide) float64 {
	var hi, lo float64
	if quarters&1 == 0 {
		hi, lo = sinNear(rest)
	} else {
		hi, lo = cosNear(rest)
	}
	return math.Float64frombits(math.Float64bits(hi+lo) ^ uint64(quarters&2)<<62)
}

// Sin returns the sine of x radians.
func Sin(x float64) float64 {
	switch {
	case x == 0:
		return x
	case x-x != 0:
		return math.NaN()
	}
	return sinOf(reduce(x))
}

// Cos returns the cosine of x radians.
func Cos(x float64) float64 {
	if x-x != 0 {
		return math.NaN()
	}
	quarters, rest := reduce(x)
	return sinOf(quarters+1, rest)
}

// Sincos returns Sin(x) and Cos(x).
func Sincos(x float64) (sin, cos float64) {
	if x == 0 || x-x != 0 {
		return Sin(x), Cos(x)
	}
	quarters, rest := reduce(x)
	return sinOf(quarters, rest), sinOf(quarters+1, rest)
}

// Tan returns the tangent of x radians.
func Tan(x float64) float64 {
	if math.Abs(x) < tiny || x-x != 0 {
		return Sin(x)
	}
	quarters, rest := reduce(x)
	sin, cos := orderedSum(sinNear(rest)), orderedSum(cosNear(rest))
	if quarters&1 != 0 {
		return -cos.div(sin).rounded()
	}
	return sin.div(cos).rounded()
}
