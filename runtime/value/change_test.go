package value

import (
	"math"
	"testing"
)

func TestChangingAValueLeavesTheOriginal(t *testing.T) {
	const text = `{"a":[1,{"b":2}],"c":3}`
	original, _ := Parse(text)
	for want, changed := range map[string]Value{
		`{"a":[1,{"b":9}],"c":3}`:             original.WithAt([]string{"A", "1", "b"}, Int(9)),
		`{"a":[{"b":2}],"c":3}`:               original.WithAt([]string{"a", "0"}, Value{}),
		`{"a":[1,{"b":2}],"c":3,"d":{"e":1}}`: original.WithAt([]string{"d", "e"}, Int(1)),
		`{"z":[1,{"b":2}],"c":3}`:             original.Renamed("a", "z"),
		`{"c":3}`:                             original.Without("a"),
		`[1,{"b":2},null]`:                    original.Get("a").Append(Null()),
		`{"a":[2,{"b":4}],"c":6}`:             original.MapLeaves(func(v Value) Value { return Num(v.Num() * 2) }),
	} {
		if changed.JSON() != want {
			t.Errorf("got %s, want %s", changed.JSON(), want)
		}
	}
	if original.JSON() != text || !original.MapLeaves(func(v Value) Value { return v }).Same(original) {
		t.Errorf("the original is now %s", original)
	}
}

func TestEqualValuesShareAHashWhereverTheyStood(t *testing.T) {
	a, _ := Parse(`{"a": ["x", 0]}`)
	b, _ := Parse(`   {"a":["x",-0]}`)
	c, _ := Parse(`{"a": ["y", 0]}`)
	if !a.Equal(b) || a.Hash() != b.Hash() || a.Equal(c) || a.Hash() == c.Hash() {
		t.Error("Equal and Hash disagree with the data")
	}
}

func TestAListOfBareNumbersReadsAsAnyOther(t *testing.T) {
	if got := Numbers(3, func(i int) float64 { return float64(i) / 2 }); !got.Equal(List(Num(0), Num(0.5), Num(1))) {
		t.Errorf("got %s", got)
	}
}

func TestNumbersAreSpelledAsInJavaScript(t *testing.T) {
	for n, want := range map[float64]string{0.1: "0.1", 1e21: "1e+21", 1e20: "100000000000000000000", 1e-7: "1e-7", math.Inf(-1): "-Infinity"} {
		if got := FormatNumber(n); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
