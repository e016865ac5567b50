package ease

import (
	"math"
	"testing"
)

func TestEveryCurveRunsFromZeroToOneWithoutAJump(t *testing.T) {
	for _, name := range Names() {
		if At(name, 0) != 0 || At(name, 1) != 1 {
			t.Errorf("%s runs from %g to %g", name, At(name, 0), At(name, 1))
		}
		for i := 0.0; i < 1000; i++ {
			if jump := math.Abs(At(name, (i+1)/1000) - At(name, i/1000)); jump > 0.02 {
				t.Errorf("%s jumps by %g at %g", name, jump, i/1000)
			}
		}
	}
}

func TestNamesAreReadAsPeopleTypeThem(t *testing.T) {
	for typed, want := range map[string]string{"": "linear", "easeInOut": "inOut", "ease-out": "out", "IN_OUT": "inOut", "wobble": ""} {
		if got, _ := Find(typed); got != want {
			t.Errorf("Find(%q) = %q, want %q", typed, got, want)
		}
	}
}
