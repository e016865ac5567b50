package lanes

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestTheKernelsInUseGiveThePlainOnesBits(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	odd := []float64{0, math.Copysign(0, -1), 1, -1, math.Inf(1), math.Inf(-1), math.NaN(), math.MaxFloat64, 5e-324}
	for range 200 {
		var a, b, got, want numbers
		for i := range a {
			if a[i], b[i] = random.NormFloat64(), random.NormFloat64()*1e6; random.IntN(3) == 0 {
				a[i], b[i] = odd[random.IntN(len(odd))], odd[random.IntN(len(odd))]
			}
		}
		for n, twins := range [][2]func(out, a, b *numbers){{add, plainAdd}, {subtract, plainSubtract}, {multiply, plainMultiply}, {divide, plainDivide}} {
			twins[0](&got, &a, &b)
			twins[1](&want, &a, &b)
			for i := range got {
				if math.Float64bits(got[i]) != math.Float64bits(want[i]) && !(math.IsNaN(got[i]) && math.IsNaN(want[i])) {
					t.Fatalf("operator %d gives %v for %v and %v, not %v", n, got[i], a[i], b[i], want[i])
				}
			}
		}
		if less(&a, &b) != plainLess(&a, &b) || lessOrEqual(&a, &b) != plainLessOrEqual(&a, &b) {
			t.Fatalf("the comparisons of %v and %v differ", a, b)
		}
	}
}

func TestAllWithinFindsOneNumberOutsideInAnyLane(t *testing.T) {
	for _, within := range []func(*numbers, float64, float64) bool{allWithin, plainAllWithin} {
		for lane := range width {
			for n, want := range map[float64]bool{-2: true, 3: true, -2.01: false, 3.01: false, math.Inf(1): false, math.NaN(): false} {
				var a numbers
				if a[lane] = n; within(&a, -2, 3) != want {
					t.Errorf("%v in lane %d: want %v", n, lane, want)
				}
			}
		}
	}
}
