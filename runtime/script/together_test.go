package script

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"diorama/runtime/diag"
	"diorama/runtime/record"
	"diorama/runtime/world"
)

// tickWriter writes random scripts that mostly keep to their own Thing.
type tickWriter struct {
	*rand.Rand
	inLoop bool
}

func (g *tickWriter) one(choices ...string) string { return choices[g.IntN(len(choices))] }

// fill replaces each N, T and S of a pattern with a number, a test and a statement.
func (g *tickWriter) fill(pattern string, depth int) string {
	var out strings.Builder
	for i, word := range strings.Split(pattern, "@") {
		switch {
		case i == 0:
			out.WriteString(word)
			continue
		case word[0] == 'N':
			out.WriteString(g.number(depth - 1))
		case word[0] == 'T':
			out.WriteString(g.test(depth - 1))
		default:
			out.WriteString(g.statement(depth - 1))
		}
		out.WriteString(word[1:])
	}
	return out.String()
}

func (g *tickWriter) number(depth int) string {
	if depth <= 0 || g.IntN(4) == 0 {
		return g.one("0", "1", "2.5", "-3", "400", "dt", "a", "b", "thing.x", "thing.y", "thing.rotation", "self.vx", "self.timer", "self.count", "self.share",
			"self.home.x", "self.home.y", "self.vy", "vars.score", "runtime.tick", "hero.x", "self.points.length", "Math.PI")
	} else if g.IntN(25) == 0 {
		return g.fill(g.one("(@N / 0)", "find('#last').x", "find('#nobody').x", "vars.grid[@N]", "Math.random()", "find('#pet').y", "distance(thing, find('#pet'))"), depth)
	}
	return g.fill(g.one("(@N + @N)", "(@N - @N)", "(@N * @N)", "(@N / 7)", "(@N % 5)", "(@N & 7)", "(- @N)", "(@T ? @N : @N)", "Math.abs(@N)", "Math.floor(@N)", "Math.sin(@N)",
		"Math.min(@N, @N, @N)", "Math.atan2(@N, @N)", "clamp(@N, -5, @N)", "lerp(@N, @N, 0.25)", "twice(@N)", "plusA(@N)", "vars.grid[@N & 63]",
		"self.points[@N & 1].y", "distance(thing, hero)", "input.axis('Left', 'Right')"), depth)
}

func (g *tickWriter) test(depth int) string {
	if depth <= 0 {
		return g.one("on", "self.lit", "true", "hero", "self.state == 'idle'", "input.down('Right')", "thing.x > 600", "self.text", "near === hero")
	}
	return g.fill(g.one("(@N < @N)", "(@N >= @N)", "(@N === @N)", "(@N != @N)", "(@T && @T)", "(@T || @T)", "!@T", "@N", "(thing.x % 3 < 1)"), depth)
}

func (g *tickWriter) statement(depth int) string {
	switch roll := g.IntN(12); {
	case depth <= 0 || roll < 5:
		return g.fill(g.one("a = @N", "b += @N", "a = b = @N", "thing.x += @N % 9", "thing.y = @N % 700", "thing.rotation -= @N % 9", "self.vx = @N % 99", "self.timer += dt",
			"{ thing.x += @N % 9; thing.y -= @N % 9 }", "{ self.home.x += thing.x; self.home.y = thing.y + self.vx }",
			"self.count++", "self.home.x = @N % 99", "self.lit = !@T", "on = !@T", "self.state = @T ? 'rest' : 'charge'", "self.text = self.state", "near = hero")+";", 3)
	case roll == 5:
		jump := g.one("return", "vars.score += 1", "emit('dosed')", "self.share = @N", "self.count = @N", "self.state = 'asleep'", "hero.x += 1", "find('#last').x -= 2",
			"run('thing', 'destroy')", "run('health', 'kill')", "missing()")
		if g.inLoop && g.IntN(2) == 0 {
			jump = g.one("break", "continue")
		}
		return g.fill("if (@T && thing.y % 16 < 2) "+jump+";", 2)
	case roll < 8:
		defer func(was bool) { g.inLoop = was }(g.inLoop)
		g.inLoop = true
		return g.fill(g.one("for (let i = 0; i < (@N & 3); i++) { b += i; @S @S }", "for (const e of findAll('.enemy')) { if (e.x < thing.x) near = e; @S }",
			"{ let n = thing.x % 4; while (n > 0) { n--; @S } }"), depth)
	}
	return g.fill(g.one("if (@T) { @S @S }", "if (@T) { @S } else { @S }", "{ const c = @N, b0 = b; @S a += c - b0 }", "if (near) a = near.y;",
		"switch (self.state) { case 'idle': @S break; default: @S case 'rest': @S }", "switch (@N & 3) { case 0: @S case 1: @S break; case 2: @S }"), depth)
}

func (g *tickWriter) script() string {
	return g.fill(`function twice(n) { return n + n }
let a = thing.y, b = 1, on = false, near = null
const hero = find('#hero'), plusA = n => n + a
@S
@S
@S
self.vy = (a + b) % 50`, 4)
}

// thronging leaves enough Things after the last interruption to fill every lane.
const thronging = 170

// throng plays some ticks of Things that run a script, among others that watch and move them, and describes all that came of it.
func throng(t *testing.T, source string, together bool) (outcome string, batched int) {
	def := declare(t, world.Definition{ID: "actor", OnTick: &world.Body{Authored: true}, Events: []*world.Event{{Name: "dosed"}}},
		strings.Replace(designerFields, "{", `{"lit": {"type": "boolean"}, "share": {"type": "number", "min": 0, "max": 1},`, 1))
	registry, p := ticking(t, def, source, true)
	if def.OnTick.Together = nil; together && p.Together != nil {
		def.OnTick.Together = func(things []*world.Thing) int {
			done := p.Together(things)
			batched += done
			return done
		}
	}
	scene := record.New()
	scene.Variables = parse(t, `{"score": 0, "grid": [`+strings.Repeat("1, 0, 4, ", 21)+`1]}`)
	addThing(t, scene, `{"name": "hero", "x": 640, "y": 360}`)
	for i := range thronging {
		name, components := map[int]string{100: "last"}[i], []string{"actor", "health", "sprite"}[:1+i%3]
		if i == 80 {
			components = append(slices.Clip(components), "mover")
		} else if i%40 == 7 && i < 100 {
			addThing(t, scene, fmt.Sprintf(`{"tags": ["enemy"], "x": %d, "y": %d}`, i*13, i))
		}
		addThing(t, scene, fmt.Sprintf(`{"name": %q, "x": %d, "y": %d}`, name, i*37%1280, i*53%720), components...)
	}
	addThing(t, scene, `{"name": "pet", "x": 5}`)
	var told strings.Builder
	w := world.New(registry, 1)
	w.Log = func(d diag.Diagnostic) { fmt.Fprintln(&told, d) }
	if err := w.Load(world.Source{Scene: scene}); err != nil {
		t.Fatal(err)
	}
	things := w.Things()
	if err := things[len(things)-1].SetParent(things[60]); err != nil {
		t.Fatal(err)
	}
	w.Overhear = func(topic world.Topic, source, _ *world.Thing) {
		fmt.Fprintln(&told, topic, source.Handle(), things[30].Pose, things[120].Pose)
	}
	w.Start()
	w.Tick()
	w.Tick(world.Input{Key: "Right", Down: true})
	w.Tick()
	return fmt.Sprint(w.Vars(), w.Random(), "\n", told.String(), stateOf(w)), batched
}

func TestThingsThatTickTogetherEndAsIfEachHadTickedInTurn(t *testing.T) {
	count, batched := *programs/4, 0
	for seed := range uint64(count) {
		source := (&tickWriter{Rand: rand.New(rand.NewPCG(seed, 7))}).script()
		got, lanes := throng(t, source, true)
		if want, _ := throng(t, source, false); got != want {
			t.Fatalf("seed %d:\n%s\n%s", seed, source, firstDifference(got, want))
		}
		batched += lanes
	}
	if all := count * 3 * thronging; batched < all/3 || batched > all*9/10 {
		t.Errorf("%d of %d ticks ran together, which tests too little", batched, all)
	}
}

func TestDesignersScriptsThatKeepToThemselvesTickTogether(t *testing.T) {
	var together []string
	eachDesignerScript(t, func(name, source string) {
		got, batched := throng(t, source, true)
		if want, _ := throng(t, source, false); got != want {
			t.Errorf("%s: %s", name, firstDifference(got, want))
		}
		if batched > thronging {
			together = append(together, name)
		}
	})
	if got := strings.Join(together, " "); got != "bounce cooldown easing flee keys nearest neighbours orbit seek spring states waypoints" {
		t.Errorf("those that do are %s", got)
	}
}
