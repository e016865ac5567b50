package vm

import (
	"math"

	"github.com/dop251/goja"
	"github.com/dop251/goja/token"

	"diorama/runtime/exact"
	"diorama/runtime/script/internal/sandbox"
)

// MathConstants holds Math's numbers by name.
var MathConstants = map[string]float64{
	"PI": math.Pi, "E": math.E, "LN2": math.Ln2, "LN10": math.Ln10, "LOG2E": math.Log2E, "LOG10E": math.Log10E,
	"SQRT2": math.Sqrt2, "SQRT1_2": 1 / math.Sqrt2,
}

// MathOfOne holds Math's functions of one number.
var MathOfOne = map[string]func(float64) float64{
	"abs": math.Abs, "ceil": math.Ceil, "floor": math.Floor, "trunc": math.Trunc, "round": round, "sign": sign,
	"sqrt": math.Sqrt, "cbrt": exact.Cbrt, "exp": exact.Exp, "log": exact.Log, "log2": exact.Log2, "log10": exact.Log10,
	"sin": exact.Sin, "cos": exact.Cos, "tan": exact.Tan, "asin": exact.Asin, "acos": exact.Acos, "atan": exact.Atan,
	"sinh": exact.Sinh, "cosh": exact.Cosh, "tanh": exact.Tanh, "asinh": exact.Asinh, "acosh": exact.Acosh, "atanh": exact.Atanh,
	"expm1": exact.Expm1, "log1p": exact.Log1p,
	"fround": func(n float64) float64 { return float64(float32(n)) },
}

// MathOfTwo holds Math's functions of two numbers.
var MathOfTwo = map[string]func(a, b float64) float64{
	"atan2": exact.Atan2, "pow": pow, "hypot": exact.Hypot,
	"min":  func(a, b float64) float64 { return min(a, b) },
	"max":  func(a, b float64) float64 { return max(a, b) },
	"imul": func(a, b float64) float64 { return float64(Int32(a) * Int32(b)) },
}

// Operators holds those of two numbers that take more than one instruction.
var Operators = map[token.Token]func(x, y float64) float64{
	token.REMAINDER: exact.Mod, token.EXPONENT: pow,

	token.AND:                  func(x, y float64) float64 { return float64(Int32(x) & Int32(y)) },
	token.OR:                   func(x, y float64) float64 { return float64(Int32(x) | Int32(y)) },
	token.EXCLUSIVE_OR:         func(x, y float64) float64 { return float64(Int32(x) ^ Int32(y)) },
	token.SHIFT_LEFT:           func(x, y float64) float64 { return float64(Int32(x) << (Int32(y) & 31)) },
	token.SHIFT_RIGHT:          func(x, y float64) float64 { return float64(Int32(x) >> (Int32(y) & 31)) },
	token.UNSIGNED_SHIFT_RIGHT: func(x, y float64) float64 { return float64(uint32(Int32(x)) >> (Int32(y) & 31)) },
}

// pow is **. It multiplies whole numbers exactly for as long as they fit in 64 bits.
func pow(x, y float64) float64 {
	switch {
	case y == 2 && math.Abs(x) < 1<<26 && math.Abs(x) > 1e-100:
		return float64(x * x)
	case math.Abs(x) == 1 && math.IsInf(y, 0), x == 1 && y != y:
		return math.NaN()
	case x == math.Trunc(x) && y == math.Trunc(y) && y >= 1 && y < 63 && math.Abs(x) >= 2 && math.Abs(x) <= 1<<53:
		if estimate := exact.Pow(x, y); math.Abs(estimate) >= 0x1.fffffffp62 {
			return estimate
		}
		product := int64(1)
		for range int(y) {
			product *= int64(x)
		}
		return float64(product)
	}
	return exact.Pow(x, y)
}

// round is Math.round: halves go up.
func round(n float64) float64 {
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

// defineMath gives goja the same functions, since its own differ from one processor to the next.
func (b *bridge) defineMath() {
	object := b.Get("Math").(*goja.Object)
	define := func(name string, f gojaFunc) {
		function := b.ToValue(f).(*goja.Object)
		_ = function.DefineDataProperty("name", b.ToValue(name), goja.FLAG_FALSE, goja.FLAG_TRUE, goja.FLAG_FALSE)
		_ = object.Set(name, function)
	}
	for name, f := range MathOfOne {
		define(name, func(call goja.FunctionCall) goja.Value { return b.ToValue(f(call.Argument(0).ToFloat())) })
	}
	for _, name := range []string{"atan2", "pow"} {
		f := MathOfTwo[name]
		define(name, func(call goja.FunctionCall) goja.Value {
			return b.ToValue(f(call.Argument(0).ToFloat(), call.Argument(1).ToFloat()))
		})
	}
	define("hypot", func(call goja.FunctionCall) goja.Value {
		sides := make([]float64, len(call.Arguments))
		for i, side := range call.Arguments {
			sides[i] = side.ToFloat()
		}
		return b.ToValue(hypot(sides))
	})
	b.Define(sandbox.PowerHook, object.Get("pow"))
}

// hypot adds up the squares where that is safe, so that whole lengths come out whole.
func hypot(sides []float64) (length float64) {
	squares := 0.0
	for _, side := range sides {
		length, squares = exact.Hypot(length, side), squares+float64(side*side)
	}
	if len(sides) > 2 && squares > 0x1p-900 && squares < 0x1p1000 {
		return math.Sqrt(squares)
	}
	return length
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
