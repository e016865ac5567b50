package vm

import "math"

// MathConstants holds Math's numbers by name.
var MathConstants = map[string]float64{
	"PI": math.Pi, "E": math.E, "LN2": math.Ln2, "LN10": math.Ln10, "LOG2E": math.Log2E, "LOG10E": math.Log10E,
	"SQRT2": math.Sqrt2, "SQRT1_2": 1 / math.Sqrt2,
}

// MathOfOne holds Math's functions of one number.
var MathOfOne = map[string]func(float64) float64{
	"abs": math.Abs, "ceil": math.Ceil, "floor": math.Floor, "trunc": math.Trunc, "round": Round, "sign": sign,
	"sqrt": math.Sqrt, "cbrt": math.Cbrt, "exp": math.Exp, "log": math.Log, "log2": math.Log2, "log10": math.Log10,
	"sin": math.Sin, "cos": math.Cos, "tan": math.Tan, "asin": math.Asin, "acos": math.Acos, "atan": math.Atan,
	"sinh": math.Sinh, "cosh": math.Cosh, "tanh": math.Tanh,
	"fround": func(n float64) float64 { return float64(float32(n)) },
}

// MathOfTwo holds Math's functions of two numbers.
var MathOfTwo = map[string]func(a, b float64) float64{
	"atan2": math.Atan2, "pow": Pow, "hypot": hypot, "min": Min, "max": Max,
	"imul": func(a, b float64) float64 { return float64(Int32(a) * Int32(b)) },
}

// Min is Math.min of two.
func Min(a, b float64) float64 { return min(a, b) }

// Max is Math.max of two.
func Max(a, b float64) float64 { return max(a, b) }

// Round is Math.round: halves go up.
func Round(n float64) float64 {
	whole := math.Trunc(n)
	switch {
	case n-whole >= 0.5:
		return whole + 1
	case whole-n > 0.5:
		return whole - 1
	}
	return whole
}

func sign(n float64) float64 {
	switch {
	case n > 0:
		return 1
	case n < 0:
		return -1
	}
	return n
}

// hypot scales by the larger side, as goja does, so that the last bit agrees.
func hypot(a, b float64) float64 {
	a, b = math.Abs(a), math.Abs(b)
	if a < b {
		a, b = b, a
	}
	switch {
	case a > math.MaxFloat64 || b > math.MaxFloat64:
		return math.Inf(1)
	case a == 0 && b == 0:
		return 0
	}
	b /= a
	return math.Sqrt(1+float64(b*b)) * a
}

// Clamp is the context's clamp.
func Clamp(n, lo, hi float64) float64 {
	switch {
	case n < lo:
		return lo
	case n > hi:
		return hi
	}
	return n
}

// Lerp is the context's lerp.
func Lerp(from, to, part float64) float64 { return from + float64((to-from)*part) }

// Random returns a number from lo up to hi, from the World's generator.
func (m *Machine) Random(lo, hi float64) float64 { return Lerp(lo, hi, m.world().Random()) }

func random(m *Machine, _ Val, args []Val) Val {
	switch len(args) {
	case 0:
		return Num(m.Random(0, 1))
	case 1:
		return Num(m.Random(0, m.ToNumber(args[0])))
	}
	return Num(m.Random(m.ToNumber(args[0]), m.ToNumber(args[1])))
}
