package script

import (
	"flag"
	"fmt"
	"strings"
	"testing"

	"diorama/runtime/world"
)

var programs = flag.Int("programs", 1200, "how many generated programs to run both ways")

// outcome runs a Program from a snapshot, and describes its result or error and all that it changed.
func (s *stage) outcome(from *world.Snapshot, p *Program) string {
	s.Restore(from)
	s.hero, s.events = s.Scene().Children()[0], nil
	parts := []string{s.act(p), strings.Join(s.events, " "), fmt.Sprint(s.Vars(), s.Random())}
	for _, t := range s.Things() {
		parts = append(parts, fmt.Sprint(t.Pose), t.Serialize().JSON())
	}
	return strings.Join(parts, "\n")
}

func TestCompiledCodeMeansWhatGojaMeans(t *testing.T) {
	s := newStage(t)
	start := s.Snapshot()
	compiled, failed, faults := 0, 0, 0
	for seed := range uint64(*programs) {
		source := generate(seed)
		fast, err := s.compile(source, true)
		if err != nil {
			t.Fatalf("seed %d: %v\n%s", seed, err, source)
		}
		if _, off := fast.Fallback(); off {
			continue
		}
		compiled++
		slow, _ := s.compile(source, false)
		got, want := s.outcome(start, fast), s.outcome(start, slow)
		if strings.HasPrefix(want, "line ") {
			failed++
		}
		if got != want || strings.Contains(want, "internal error") || strings.Contains(want, "engine failed") {
			t.Errorf("seed %d:\n%s\n%s", seed, middle(source), firstDifference(got, want))
			if faults++; faults == 12 {
				t.FailNow()
			}
		}
	}
	if compiled < *programs*9/10 || failed < compiled/10 || failed > compiled*2/3 {
		t.Errorf("of %d programs %d compiled and %d ended in an error, which tests too little", *programs, compiled, failed)
	}
}

func middle(source string) string {
	lines := strings.Split(source, "\n")
	return strings.Join(lines[strings.Count(programFrame, "\n")-1:len(lines)-1], "\n")
}

func firstDifference(got, want string) string {
	wanted := strings.Split(want, "\n")
	for i, line := range strings.Split(got, "\n") {
		if i < len(wanted) && line != wanted[i] {
			return "compiled: " + line + "\n in goja: " + wanted[i]
		}
	}
	return wanted[0]
}

func TestCornersOfTheLanguageAgree(t *testing.T) {
	expectBoth(t, [][2]string{
		{`return [1 / -0, 1 / (0 * -1), 1 / (-4 % 2), 5.5 % -2, -5 % 3, 1 % 0, 2 ** -1, 3 ** 39].map(String)`,
			`['-Infinity', '-Infinity', '-Infinity', '1.5', '-2', 'NaN', '0.5', '4052555153018976000']`},
		{`return [1 << 31, -1 >>> 0, 1 << 33, 1e21 | 0, NaN | 0, ~5.9]`, `[-2147483648, 4294967295, 2, -559939584, 0, -6]`},
		{`return [1 + '2', '3' * '4', [1] + [2], true + 1, null + 1, '1' == 1, null == 0, 'a' < 'b']`, `['12', 12, '12', 2, 1, true, false, true]`},
		{`return [(2.5).toFixed(), (1.005).toFixed(2), (-0.125).toFixed(2), Math.round(-2.5), Math.round(0.49999999999999994)]`, `['3', '1.00', '-0.13', -2, 0]`},
		{`const s = 'a😀'; let t = ''; for (let i = 0; i < s.length; i++) t += s[i]; return [t === s, s.length]`, `[true, 3]`},
		{`let x = 1; x += (x = 5); const a = [7]; return [x, a - a.pop()]`, `[6, -7]`},
		{`const fib = n => n < 2 ? n : fib(n - 1) + fib(n - 2); return fib(15)`, `610`},
		{`return Object.keys({b: 1, 2: 1, a: 1, 1: 1})`, `['1', '2', 'b', 'a']`},
		{`return early(); const k = 1; function early() { return k }`, `line 1: ReferenceError: Cannot access a variable before initialization`},
		{`const sparse = [1]; sparse[3] = [2, [3]]; return [sparse.flat(), [sparse].flat(9), sparse.flatMap(x => [x]).length, sparse.lastIndexOf(undefined), [7, 7, 7].lastIndexOf(7, -2)]`, `[[1, 2, [3]], [1, 2, 3], 2, -1, 1]`},
		{`target.x ??= 1`, `line 1: TypeError: Cannot convert undefined or null to object`},
		{`target[0] ||= 1`, `line 1: TypeError: Cannot convert undefined or null to object`},
		{`const k = 1; k = 2`, `line 1: TypeError: Assignment to constant variable.`},
	})
}

func TestTheFirstThingOffTheFastPathIsNamed(t *testing.T) {
	s := newStage(t)
	for source, want := range map[string]string{
		"self.n = 1\ntry {} finally {}":       "line 2: try is not on the fast path",
		"\n\nlog(JSON.parse(self.word))":      "line 3: JSON.parse is not on the fast path",
		"const m = new Map()":                 "line 1: new Map is not on the fast path",
		"\nself.word = self.word.normalize()": "line 2: the method normalize is not on the fast path",
		"let s = 0\nfor (let i = 0; i < 9; i++) s += Math.sin(i) * vars.score + get('health').hp\nrun('health', 'heal', {amount: s}); emit('ping')": "",
	} {
		p, err := Compile(source, s.scope())
		if err != nil {
			t.Fatal(err)
		}
		if why, off := p.Fallback(); off != (want != "") || why.Error() != want {
			t.Errorf("%s\n got %v\nwant %s", source, why, want)
		}
	}
}
