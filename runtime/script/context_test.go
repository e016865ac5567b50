package script

import (
	"slices"
	"sync"
	"testing"

	"diorama/runtime/world"
)

func TestScriptsSeeTheirContext(t *testing.T) {
	expectBoth(t, [][2]string{
		{`return [thing.name, thing.x, thing.worldY, thing.color, thing.visible, thing.alive, thing.tags]`, `['hero', 10, 20, '#ffffff', true, true, []]`},
		{`return [self.n, self.word, self.on, self.tint, self.vel, self.foe, self.nothing]`, `[1.5, 'go', false, '#ffffff', {x: 1, y: 2}, '#orc', null]`},
		{`return [ctx.self.n, ctx.thing === thing, ctx.dt === dt, ctx.Math.abs(-1), ctx.find('#orc') === self.foe]`, `[1.5, true, true, 1, true]`},
		{`return [params.power, params.other, source, target, event]`, `[2, null, '#hero', null, null]`},
		{`return [get('health').hp, get('mover'), get('nonsense'), thing.has('Health'), find('#bat').has('health')]`, `[30, null, null, true, false]`},
		{`self.n = 9; return [instance.typeId, instance.fields.n, instance.initial.n, instance.enabled, definition.id]`, `['probe', 9, 1.5, true, 'probe']`},
		{`return [instance.definition === definition, getInstance('health').definition === definition]`, `[true, false]`},
		{`run('health', 'damage', {amount: 4}); return [get('health').hp, check('health', 'isAlive'), find('#bat').check('health', 'isAlive')]`, `[26, true, false]`},
		{`return [findAll('.enemy'), closest('*'), find('#none'), find(thing), runtime.getObjects().length, thing.parent === runtime.scene]`, `[['#orc', '#bat'], '#orc', null, '#hero', 3, true]`},
		{`return [distance(thing, self.foe), distance({x: 0, y: 0}, {x: 3, y: 4}), clamp(7, 0, 5), lerp(10, 20, 0.5)]`, `[5, 5, 5, 15]`},
		{`vars.score += 1; return [runtime.vars.score, vars, runtime.tick, runtime.time]`, `[6, {score: 6, title: 'hi', items: [1, 2], table: {a: 1}}, 0, 0]`},
		{`const s = runtime.spawn('shot', {x: 4}); return [s, s.x, s === find('#shot')]`, `['#shot', 4, true]`},
		{`const b = find('#bat'); b.components.attach('health', {hp: 3}); return [b.components.list(), b.get('health').hp]`, `[['health'], 3]`},
		{`components.update('health', {hp: 2}); components.setEnabled('health', false); return [get('health').hp, getInstance('health').enabled]`, `[2, false]`},
		{`const b = find('#bat'); b.parent = thing; b.worldX = 15; return [thing.children, b.x]`, `[['#bat'], 5]`},
		{`self.foe.run('thing', 'destroy'); return [self.foe, findAll('.enemy')]`, `[null, ['#bat']]`},
		{`return [input.down('Space'), input.pressed('left'), input.viewX]`, `[false, false, 0]`},
		{`log('at', thing, 2, {a: [thing]})`, `line 1: at hero 2 {"a":["hero"]}`},
		{`console.warn('hit ' + self.foe)`, `line 1: hit orc`},
		{`const n = () => findAll('.enemy').length, a = n(); thing.tags = ['enemy']; const b = n(); self.foe.run('thing', 'destroy'); return [a, b, n()]`, `[2, 3, 2]`},
		{`const all = () => findAll('*'), a = all(); self.foe.parent = find('#bat'); runtime.spawn('shot'); return all()`, `['#hero', '#bat', '#orc', '#shot']`},
		{`const r = random(2, 6), q = Math.random(); return r >= 2 && r < 6 && q < 1`, `true`},
		{`const target = 4, find = x => x + 1; return find(target)`, `5`},
	})
}

func TestWritesAreCoerced(t *testing.T) {
	expectBoth(t, [][2]string{
		{`self.hp = 500; self.count = 2.5; self.n = '1,5'; self.on = 'yes'; return [self.hp, self.count, self.n, self.on]`, `[100, 3, 1.5, true]`},
		{`self.mode = 'CHASE'; self.tint = 'red'; self.word = 12; self.foe = find('#bat'); return [self.mode, self.tint, self.word, self.foe]`, `['chase', '#ff0000', '12', '#bat']`},
		{`const h = get('health'); h.hp = 50; return h.maxHp`, `50`},
		{`self.n = 'abc'`, `line 1: n cannot be "abc": it needs a number`},
		{"\nthing.x += 0 / 0", `line 2: x cannot be NaN: it needs a finite number`},
		{`vars.score = 1 / 0`, `line 1: score cannot be Infinity: it needs a finite number`},
		{`self.cuont = 1`, `line 1: probe has no field "cuont"; try "count"`},
		{`vars.scor = 1`, `line 1: the scene has no variable "scor"; try "score"`},
		{`thing.rotaton = 1`, `line 1: a Thing has no property "rotaton"; try "rotation"`},
		{`thing.alive = false`, `line 1: alive of a Thing cannot be set`},
		{`self.n = self.nothing`, `line 1: n cannot be undefined`},
		{`const a = []; a.push(a); vars.items = a`, `line 1: items cannot hold data that holds itself, or is nested more than 256 deep`},
		{`vars.table = {f() {}}`, `line 1: table cannot hold a function`},
		{`vars.table = new Map()`, `line 1: table cannot hold a Map or a Set`},
		{`run('health', 'damge')`, `line 1: health has no action "damge"; try "damage"`},
		{`run('health', 'damage', {amont: 1})`, `line 1: health.damage has no parameter "amont"; try "amount"`},
		{`input.down('Spcae')`, `line 1: the game has no key or input "Spcae"; try "Space"`},
	})
}

func TestListsAndRecordsChangeInPlace(t *testing.T) {
	const stored = `; return components.serialize()[1].fields.`
	expectBoth(t, [][2]string{
		{`self.nums.push('7', 99)` + stored + `nums`, `[3, 1, 2, 7, 50]`},
		{`self.nums.sort((a, b) => a - b); self.nums.unshift(0, 0); self.nums.splice(1, 1); self.nums.pop()` + stored + `nums`, `[0, 1, 2]`},
		{`self.path.push(self.path.shift()); self.path[0].x = 6` + stored + `path`, `[{x: 6, y: 5}, {x: 0, y: 0}]`},
		{`const p = self.path[1]; p.y = 7; self.path.reverse(); p.x = 8` + stored + `path`, `[{x: 8, y: 7}, {x: 0, y: 0}]`},
		{`const p = {x: '1', y: 2}; self.path.push(p); p.x = 9; self.path.shift().y = 4; self.path[1].y++` + stored + `path`, `[{x: 5, y: 5}, {x: 1, y: 3}]`},
		{`self.nums.push(4); vars.table = self.nums; self.nums.push(5); vars.table.push(6); return [self.nums, vars.table]`, `[[3, 1, 2, 4, 5], [3, 1, 2, 4, 6]]`},
		{`let sum = 0; for (const n of self.nums) { if (n > 2) self.nums.push(n - 1); sum += n } return sum`, `8`},
		{`self.path[1].y++` + stored + `path`, `[{x: 0, y: 0}, {x: 5, y: 6}]`},
		{`self.vel.x += 2; self.stats.luck = 1.2; self.bag.a.push({b: 1}); return [self.vel, self.stats, self.bag]`, `[{x: 3, y: 2}, {luck: 1}, {a: [1, {b: 1}]}]`},
		{`const v = self.vel; self.vel.x = 5; v.y = 6; return [v, self.vel.y, v === self.vel]`, `[{x: 5, y: 6}, 6, true]`},
		{`const old = self.vel; self.vel = [8, 9]; old.x = 0; return [old, self.vel]`, `[{x: 0, y: 2}, {x: 8, y: 9}]`},
		{`const old = self.nums; self.nums = []; old.push(4); return [old, self.nums]`, `[[3, 1, 2, 4], []]`},
		{`const o = {a: 1}; vars.items.push(o); vars.table = o; o.a = 2; return [vars.items, vars.table]`, `[[1, 2, {a: 1}], {a: 1}]`},
		{`thing.tags.push('enemy'); return findAll('.enemy').length`, `3`},
		{`const l = self.nums; components.update('probe', {nums: [9]}); l.push(1)` + stored + `nums`, `[9, 1]`},
		{"\nself.nums.push('x')", `line 2: a part of nums cannot be "x": it needs a number`},
		{`self.stats.lcuk = 1`, `line 1: stats has no field "lcuk"; try "luck"`},
		{"self.nums[5] = 1\nreturn 1", `line 1: nums[3] cannot be null: it needs a number`},
	})
}

func TestErrorsNameTheAuthorsLine(t *testing.T) {
	expectBoth(t, [][2]string{
		{"let a = 1\nlet b = )", `line 2: SyntaxError: Unexpected token )`},
		{"if (true) {\n  self.n = 1\n", `line 2: SyntaxError: the code ends too soon, or its brackets do not match`},
		{"}); (function () {", `line 1: SyntaxError: a } closes nothing`},
		{"let a\nlet a", `line 2: SyntaxError: Identifier 'a' has already been declared`},
		{"\n\nreturn find('#none').x", `line 3: TypeError: Cannot read property 'x' of null or undefined; check first that it is there, or write ?. for the dot`},
		{"function f() {\n  throw new Error('no')\n}\nf()", `line 2: Error: no`},
		{`throw {code: 3}`, `line 1: the script threw {"code":3}`},
		{`return slef.n`, `line 1: ReferenceError: slef is not defined; try "self"`},
		{`return y > 520`, `line 1: ReferenceError: y is not defined; try "thing.y"`},
		{`score++`, `line 1: ReferenceError: score is not defined; try "vars.score"`},
		{`return power`, `line 1: ReferenceError: power is not defined; try "params.power"`},
		{`return q`, `line 1: ReferenceError: q is not defined`},
		{`hp = 3`, `line 1: ReferenceError: hp is not defined; try "self.hp"`},
		{`target = 3`, `line 1: TypeError: target cannot be set; to have your own, declare it with let`},
		{`try { self.n = 'x' } catch (e) { return [e.message, self.n] }`, `['n cannot be "x": it needs a number', 1.5]`},
	})
}

func TestAnObserverLearnsTheLineOfEachWrite(t *testing.T) {
	for _, fast := range []bool{true, false} {
		s := newStage(t)
		p, _ := s.compile("self.n += 1\nlet a = 1\nthing.x = a\nself.on = true\nself.nums.push(4)\nvars.score++\nrun('thing', 'hide')\nself.vel.x = 0", fast)
		var lines []int
		s.Observe = func(c *world.Call, moment world.Moment) {
			if moment == world.Probing {
				lines = append(lines, c.Line)
			}
		}
		if s.act(p); !slices.Equal(lines, []int{1, 3, 4, 6, 5, 7, 8}) {
			t.Errorf("compiled: %v; probed at lines %v", fast, lines)
		}
	}
}

func TestAFailedBodyLeavesItsCallerRunning(t *testing.T) {
	for _, fast := range []bool{true, false} {
		s := newStage(t)
		inner, _ := s.compile("const f = x => { self.nums.push(x); return x.a.b }\nf(9)", fast)
		outer, _ := s.compile("const mine = [1, {a: 2}], held = self.nums\nrun('probe', 'act')\nself.word = [mine[1].a, ...held].join()", fast)
		s.action.Body.Run, s.def.OnTick.Run = inner.Run, outer.Run
		s.Tick()
		s.Tick()
		if word, _ := s.hero.Get("probe.word"); word.Str() != "2,3,1,2,9,9" || len(s.log) != 2 || s.log[1].Member != "actions.act" {
			t.Errorf("compiled: %v; the caller wrote %s, and the log is %v", fast, word, s.log)
		}
	}
}

func TestTwoWorldsRunScriptsAtOnce(t *testing.T) {
	var (
		group  sync.WaitGroup
		states [2]string
	)
	for i := range states {
		w, _ := crowd(t, "self.text = /a+/.exec('baa')[0] + Math.random() + new Date().toISOString()", 5, true)
		group.Go(func() {
			for range 20 {
				w.Tick()
			}
			states[i] = stateOf(w)
		})
	}
	if group.Wait(); states[0] != states[1] {
		t.Error(firstDifference(states[0], states[1]))
	}
}
