package exact

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"testing"
)

// function is one of ours beside package math's, with a span in which that one is accurate too.
type function struct {
	name       string
	ours, peer func(x, y float64) float64
	low, high  float64
}

func ofOne(name string, ours, peer func(float64) float64, low, high float64) function {
	return function{name, func(x, _ float64) float64 { return ours(x) }, func(x, _ float64) float64 { return peer(x) }, low, high}
}

var functions = []function{
	ofOne("Sin", Sin, math.Sin, -3, 3), ofOne("Cos", Cos, math.Cos, -1.5, 1.5), ofOne("Tan", Tan, math.Tan, -1.5, 1.5),
	ofOne("Asin", Asin, math.Asin, -0.9, 0.9), ofOne("Acos", Acos, math.Acos, -0.9, 0.6), ofOne("Atan", Atan, math.Atan, -9, 9),
	ofOne("Exp", Exp, math.Exp, -700, 700), ofOne("Expm1", Expm1, math.Expm1, -3, 3), ofOne("Cbrt", Cbrt, math.Cbrt, -99, 99),
	ofOne("Log", Log, math.Log, 0, 4), ofOne("Log2", Log2, math.Log2, 2, 99), ofOne("Log10", Log10, math.Log10, 2, 99),
	ofOne("Log1p", Log1p, math.Log1p, -1, 3), ofOne("Sinh", Sinh, math.Sinh, -50, 50), ofOne("Cosh", Cosh, math.Cosh, -50, 50),
	ofOne("Tanh", Tanh, math.Tanh, -4, 4), ofOne("Asinh", Asinh, math.Asinh, -9, 9), ofOne("Acosh", Acosh, math.Acosh, 1, 9),
	ofOne("Atanh", Atanh, math.Atanh, -1, 1),
	{"Atan2", Atan2, math.Atan2, -9, 9}, {"Hypot", Hypot, math.Hypot, -9, 9}, {"Pow", Pow, math.Pow, 0.5, 3},
}

func (f function) sample(random *rand.Rand) float64 {
	return mulAdd(random.Float64(), f.high-f.low, f.low)
}

func ulpsApart(a, b float64) uint64 {
	if a != a && b != b {
		return 0
	}
	x, y := math.Float64bits(a), math.Float64bits(b)
	return max(x, y) - min(x, y)
}

func TestResultsAreThoseOfPackageMath(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, f := range functions {
		for range 20_000 {
			if x, y := f.sample(random), f.sample(random); ulpsApart(f.ours(x, y), f.peer(x, y)) > 4 {
				t.Fatalf("%s(%v, %v) = %v, not %v", f.name, x, y, f.ours(x, y), f.peer(x, y))
			}
		}
	}
}

func TestSpecialCasesAreThoseOfPackageMath(t *testing.T) {
	edges := []float64{0, 1, 2, 3, 0.5, 1e-300, math.Inf(1), math.NaN()}
	for _, x := range edges {
		edges = append(edges, -x)
	}
	for _, f := range functions {
		for _, x := range edges {
			for _, y := range edges {
				got, want := f.ours(x, y), f.peer(x, y)
				if special := want == 0 || want-want != 0; special && ulpsApart(got, want) != 0 || ulpsApart(got, want) > 1000 {
					t.Errorf("%s(%v, %v) = %v, not %v", f.name, x, y, got, want)
				}
			}
		}
	}
}

func TestRoundResultsAreExact(t *testing.T) {
	check := func(what string, got, want float64) {
		t.Helper()
		if got != want {
			t.Errorf("%s = %v, not %v", what, got, want)
		}
	}
	for base := 2.0; base < 200; base++ {
		for n, power := 1.0, base; power < 1<<53; n, power = n+1, power*base {
			check("a whole power", Pow(base, n), power)
		}
		check("a cube root", Cbrt(-base*base*base), -base)
	}
	for n := -1074; n < 1024; n++ {
		check("a power of two", Pow(2, float64(n)), math.Ldexp(1, n))
		check("its logarithm", Log2(math.Ldexp(1, n)), float64(n))
	}
	for n := -22; n <= 22; n++ {
		check("the logarithm of a power of ten", Log10(math.Pow10(n)), float64(n))
	}
	check("Exp(1)", Exp(1), math.E)
	check("Log(e)", Log(math.E), 1)
	check("Hypot(3, 4)", Hypot(3, 4), 5)
	check("a huge Hypot", Hypot(0x3p1000, 0x4p1000), 0x5p1000)
	check("Atan2(1, 1)", Atan2(1, 1), math.Pi/4)
	check("Acos(-1)", Acos(-1), math.Pi)
	check("Sin(π)", Sin(math.Pi), 1.2246467991473532e-16)
	check("Sin(1e22)", Sin(1e22), -0.8522008497671888)
	check("Cos of the largest number", Cos(math.MaxFloat64), -0.9999876894265599)
}

func TestIntIsTheSameBeyondTheRangeOfAConversion(t *testing.T) {
	for x, want := range map[float64]int{-2.9: -2, 1e300: 1 << 53, math.Inf(-1): -1 << 53, math.NaN(): 0} {
		if got := Int(x); got != want {
			t.Errorf("Int(%v) = %d", x, got)
		}
	}
}

// A change of this hash changes every recorded play.
func TestEveryPlatformGivesTheseBits(t *testing.T) {
	random, hash := rand.New(rand.NewPCG(3, 4)), uint64(0)
	anyNumber := func() float64 { return math.Float64frombits(random.Uint64()) }
	for _, f := range functions {
		for range 5000 {
			for _, y := range []float64{f.ours(f.sample(random), f.sample(random)), f.ours(anyNumber(), anyNumber())} {
				if y == y {
					hash = (bits.RotateLeft64(hash, 7) ^ math.Float64bits(y)) * 0x9e3779b97f4a7c15
				}
			}
		}
	}
	if want := uint64(0xbf769e56acaf30d9); hash != want {
		t.Errorf("the hash is %#x, not %#x", hash, want)
	}
}

func BenchmarkFunctions(b *testing.B) {
	for _, f := range functions {
		run := func(of func(x, y float64) float64) func(*testing.B) {
			return func(b *testing.B) {
				for i := 0; b.Loop(); i++ {
					of(f.low+(f.high-f.low)*float64(i&1023)/1024, 1.7)
				}
			}
		}
		b.Run(f.name+"/exact", run(f.ours))
		b.Run(f.name+"/math", run(f.peer))
	}
}
