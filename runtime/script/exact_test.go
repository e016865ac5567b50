package script

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"diorama/runtime/exact"
	"diorama/runtime/value"
)

func TestBothEnginesUseTheFunctionsThatAreTheSameEverywhere(t *testing.T) {
	var cases [][2]string
	// Each is tried where package math gives another last bit, or else it would show nothing.
	add := func(source string, ours, theirs func(float64) float64) {
		for x := 0.001; x < 1; x += 0.001 {
			if ours(x) != theirs(x) {
				cases = append(cases, [2]string{fmt.Sprintf("let x = %v; %s", x, source), value.FormatNumber(ours(x))})
				return
			}
		}
	}
	add("return Math.sin(x)", exact.Sin, math.Sin)
	add("return Math.exp(x)", exact.Exp, math.Exp)
	add("return [x].map(Math.atanh)[0]", exact.Atanh, math.Atanh)
	add("return Math.atan2(x, 3)", func(x float64) float64 { return exact.Atan2(x, 3) }, func(x float64) float64 { return math.Atan2(x, 3) })
	for _, source := range []string{"return Math.pow(x, 7.3)", "return x ** 7.3", "x **= 7.3; return x", "const o = {x}; o.x **= 7.3; return o.x",
		"class A { #x = x; f() { return this.#x **= 7.3 } } return new A().f()"} {
		add(source, func(x float64) float64 { return exact.Pow(x, 7.3) }, func(x float64) float64 { return math.Pow(x, 7.3) })
	}
	expectBoth(t, append(cases,
		[2]string{`const a = [[2, 3]]; let i = 0, j = 1; a[i++][j--] **= 2; return [a, i, j]`, `[[[2, 9]], 1, 0]`},
		[2]string{`return [Math.hypot(), Math.hypot(-3), Math.hypot(3, 4), Math.hypot(1, 2, 2), Math.hypot(NaN, 1, Infinity) > 1, Math.sin.name]`, `[0, 3, 5, 3, true, 'sin']`}))
}

func TestARunawayIsStoppedAtTheSameTurnWhateverRanBefore(t *testing.T) {
	for _, fast := range []bool{true, false} {
		var turns []string
		for _, before := range []string{"1", "for (let i = 0; i < 77; i++) [i].map(x => ({x}))", "try { for (let i = 0; i < 33; i++) ; } catch {}"} {
			s := newStage(t)
			s.eval(before, EvalOptions{})
			// What the loop skips is counted in part, so the budget is soon gone.
			p, err := s.compile("for (;;) { const o = [{}]; if (self.count++ < 0) {"+strings.Repeat("o.push(1);", 1500)+"} }", fast)
			if err != nil {
				t.Fatal(err)
			}
			s.def.OnTick.Run = p.Run
			if s.Tick(); len(s.log) != 1 || !strings.Contains(s.log[0].Message, "a second's work") {
				t.Fatalf("logged %v", s.log)
			}
			turns = append(turns, s.eval(`find('#hero').get('probe').count`, EvalOptions{}))
		}
		if turns[0] != turns[1] || turns[0] != turns[2] {
			t.Errorf("stopped after %v turns", turns)
		}
	}
}
