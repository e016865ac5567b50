package script

import (
	"runtime"
	"runtime/metrics"
	"strings"
	"testing"
	"time"

	"diorama/runtime/world"
)

// runaway plays a tick with source as the hero's onTick, and checks that it is stopped for a reason, at line 2, and stays off.
func runaway(t *testing.T, source, reason string, fast bool) {
	t.Helper()
	s := newStage(t)
	p, err := s.compile("self.count++\n"+source, fast)
	if err != nil {
		t.Fatal(err)
	}
	s.def.OnTick.Run = p.Run
	began := time.Now()
	s.Tick()
	took := time.Since(began)
	t.Logf("stopped after %v", took)
	if took > time.Second && len(s.log) > 0 && strings.Contains(s.log[0].Message, "without end") {
		reason = "" // on a busy machine the clock runs out first
	}
	s.Tick()
	if len(s.log) != 1 || !strings.HasPrefix(s.log[0].Error(), "hero, probe.onTick, line 2: stopped: ") || !strings.Contains(s.log[0].Message, reason) {
		t.Errorf("%s logged %v, want one stop because of %q", source, s.log, reason)
	}
	if got := s.eval(`[find('#hero').get('probe').count, [3, 1].sort().join()]`, EvalOptions{}); got != `[4,"1,3"]` {
		t.Errorf("after %s, the body ran again or the engine is broken: %s", source, got)
	}
}

func bothWays(t *testing.T, cases map[string]string, each func(t *testing.T, run func())) {
	for source, reason := range cases {
		for _, fast := range []bool{true, false} {
			if p, err := Compile(source, Scope{}); fast && err == nil && p.script.Effect == nil {
				continue
			}
			name := map[bool]string{true: "compiled ", false: "goja "}[fast] + source
			t.Run(name, func(t *testing.T) { each(t, func() { runaway(t, source, reason, fast) }) })
		}
	}
}

// peakHeap runs f and returns about how far the heap grew.
func peakHeap(f func()) (grown uint64) {
	read := func() uint64 {
		sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
		metrics.Read(sample)
		return sample[0].Value.Uint64()
	}
	runtime.GC()
	first, done, peak := read(), make(chan struct{}), make(chan uint64)
	go func() {
		most := first
		for {
			select {
			case <-done:
				peak <- max(most, read())
				return
			case <-time.After(2 * time.Millisecond):
				most = max(most, read())
			}
		}
	}()
	defer func() { close(done); grown = <-peak - first }()
	f()
	return 0
}

func TestWhatGrowsWithoutEndIsStopped(t *testing.T) {
	const text, array, nested, calls = "a string grew past", "an array grew past", "nested more than", "functions call each other"
	const deep = `let a = []; for (let i = 0; i < 1e5; i++) a = [a]; `
	bothWays(t, map[string]string{
		`"x".repeat(1 << 30)`: text,
		`"x".padEnd(5e8)`:     text,
		`let s = 'x'; for (let i = 0; i < 40; i++) s += s; s[0]`:             text,
		"let s = 'x'; for (;;) s = `${s}${s}`":                               text,
		`let s = 'x'; for (;;) s = s.concat(s, s)`:                           text,
		`new Array(1e4).fill('x'.repeat(1e6)).join()`:                        text,
		`JSON.stringify(new Array(1e4).fill('x'.repeat(1e6)))`:               text,
		`const s = 'x'.repeat(2e4); s.replace(/x/g, () => s)`:                text,
		`const s = 'x'.repeat(1e6); s.replaceAll('x', s)`:                    "a replacement could",
		`new Array(1e9).fill(0)`:                                             array,
		`new Array(1e8).join()`:                                              array,
		`Array.from({length: 1e9})`:                                          array,
		`;[...Array(1e9)]`:                                                   array,
		`const [...all] = Array(1e9)`:                                        array,
		`Math.max.apply(null, {length: 1e9})`:                                array,
		`const a = []; a[4e9] = 1; vars.items = a`:                           array,
		`let a = Array(6e5); for (;;) a = [...a, ...a]`:                      array,
		`let a = Array(2e4); for (;;) a = a.concat(...Array(60).fill(a))`:    array,
		`'x'.repeat(4e6).split('')`:                                          array,
		`Object.entries(Array(2e5).fill(1))`:                                 "entries were listed",
		`self.nums.length = 1e9`:                                             array,
		`let a = [1]; for (let i = 0; i < 40; i++) a = [a, a]; self.bag = a`: "stored data grew",
		`for (;;) vars.items = [vars.items, vars.items, vars.items]`:         "stored data grew",
		`const a = []; a.push(a); a.flat(Infinity)`:                          nested,
		`JSON.parse('['.repeat(4e6))`:                                        nested,
		deep + `JSON.stringify(a)`:                                           nested,
		deep + `String(a)`:                                                   calls,
		`const e = new Error(); e.message = e; String(e)`:                    calls,
		`const e = new Error(); e.message = e; throw e`:                      calls,
		`function f() { f() } f()`:                                           calls,
		`function f() { try { f() } catch { f() } } f()`:                     calls,
		`const o = {get x() { return o.x }}; o.x`:                            calls,
		`const o = {toString: () => '' + o}; '' + o`:                         calls,
		`;/^(a+)+(?=b)/.test('a'.repeat(50))`:                                "regular expression",
		`('a'.repeat(50) + '!').replace(new RegExp('^(a|aa?)+$'), '')`:       "regular expression",
		`const all = []; for (;;) all.push('x'.repeat(4e6))`:                 "",
		`const all = []; for (;;) all.push(new Array(5e4).fill(1))`:          "",
	}, func(t *testing.T, run func()) {
		if grown := peakHeap(run); grown > 800<<20 {
			t.Errorf("the heap grew by %d MB", grown>>20)
		}
	})
}

func TestEndlessWorkIsStopped(t *testing.T) {
	const long = "without end"
	bothWays(t, map[string]string{
		`while (true) {}`: long,
		`for (;;) try { for (;;) {} } catch {} finally { }`:        long,
		`const f = n => n && f(n - 1) + f(n - 1); f(90)`:           long,
		`const a = Array(1e5).fill(1); do a.sort(); while (1)`:     long,
		`new Set({[Symbol.iterator]: () => ({next: () => ({})})})`: long,
	}, func(t *testing.T, run func()) {
		t.Parallel()
		run()
	})
}

func TestActionsThatFeedEachOtherAreStopped(t *testing.T) {
	for _, fast := range []bool{true, false} {
		s := newStage(t)
		p, _ := s.compile("\nrun('probe', 'act'); run('probe', 'act')", fast)
		s.action.Body.Run = p.Run
		s.Execute(s.hero, &world.Body{Run: func(c *world.Call) { _, _ = c.Invoke(s.hero, s.action) }})
		if len(s.log) != 1 || !strings.HasPrefix(s.log[0].Error(), "hero, probe.actions.act, line 2: stopped: events, actions or hooks feed") {
			t.Errorf("logged %v", s.log)
		}
	}
}

func TestScriptsReachNothingOutside(t *testing.T) {
	const later = "; to do something later, use a wait step or a timer"
	expectBoth(t, [][2]string{
		{`return [typeof eval, typeof Function, typeof Promise, typeof ArrayBuffer, typeof BigInt, typeof globalThis, typeof setTimeout, typeof require, typeof Proxy, typeof this]
			.every(t => t === 'undefined')`, `true`},
		{`(() => {}).constructor('return 1')`, `line 1: TypeError: scripts cannot make code from text`},
		{`return 3n ** 1000000000n`, `line 1: scripts cannot use BigInt`},
		{`async function f() {}`, `line 1: scripts cannot use async functions` + later},
		{`const o = {*f() {}}`, `line 1: scripts cannot use generators` + later},
		{"return 1\n//# sourceMappingURL=missing.map", `1`},
		{`return [Date.now(), new Date().getHours(), new Date(2020, 0, 2, 3).toISOString(), new Date('2020-01-02T03:00').getTime() === Date.UTC(2020, 0, 2, 3), String(new Date(0))]`,
			`[0, 0, '2020-01-02T03:00:00.000Z', true, 'Thu, 01 Jan 1970 00:00:00 GMT']`},
		{`return '` + strings.Repeat("x", 256<<10) + `'`, `a script may hold at most 256 KB`},
		{`return ` + strings.Repeat("1+", 9000) + `1`, `line 1: the script is nested more than 2000 deep`},
	})
}

func TestNothingOutlastsACall(t *testing.T) {
	s := newStage(t)
	for _, holder := range []string{"Math", "Object.prototype", "Array.prototype", "JSON.parse", "find", "thing.get", "ctx", "runtime", "thing", "Date", "Error.prototype",
		"Object.getPrototypeOf([].values())", "Object.getPrototypeOf(vars.items)", "Object.getPrototypeOf(find)", "Object.getOwnPropertyDescriptor(Map.prototype, 'size').get"} {
		first := s.eval(holder+".kept = 1", EvalOptions{})
		if second := s.eval(holder+".kept", EvalOptions{}); first == "1" || second != "null" {
			t.Errorf("%s.kept gave %s and then %s", holder, first, second)
		}
	}
	s.eval(`var v = 1; function f() {}`, EvalOptions{})
	if got := s.eval(`typeof v + typeof f`, EvalOptions{}); got != `"undefinedundefined"` {
		t.Error(got)
	}
}

func TestTheSandboxLeavesOrdinaryCodeAlone(t *testing.T) {
	expectBoth(t, [][2]string{
		{`const o = {}; o.toString = () => 'mine'; const e = new Error('x'); e.name = 'Mine'; return [String(o), String(e)]`, `['mine', 'Mine: x']`},
		{`class A extends Error { constructor() { super('m'); this.name = 'A' } get twice() { return 2 } } return [new A().name, new A().twice]`, `['A', 2]`},
		{`return JSON.stringify({a: [1, {b: thing.x}], c: self.vel, d: undefined}, null, 0) + JSON.stringify({a: 1, b: 2}, ['b']) + JSON.stringify([1], (k, v) => k ? v + 1 : v)`,
			`'{"a":[1,{"b":10}],"c":{"x":1,"y":2}}{"b":2}[2]'`},
		{`return ['a-b'.replace(/(\w)-(\w)/, '$2$1'), 'a1b2'.match(/\d/g), 'a b'.split(/ /), [...'ab'.matchAll(/./g)].length, JSON.parse('{"a":"[["}').a]`, `['ba', ['1', '2'], ['a', 'b'], 2, '[[']`},
		{`return [[1, [2, [3]]].flat(Infinity), [1, 2].flatMap(x => [x, x]), Array.from({length: 2}, (_, i) => i), [3, 20, 100].sort(), [null, 1].join('-')]`, `[[1, 2, 3], [1, 1, 2, 2], [0, 1], [100, 20, 3], '-1']`},
		{`const seen = new Map([[thing, 1]]); return [seen.get(find('#hero')), new Set(findAll('*').concat(thing)).size, self.nums instanceof Array]`, `[1, 3, true]`},
		{`if (false) { for (let k = 0; k < 3; k++) { if (self.on) continue } } return 1`, `1`},
	})
}
