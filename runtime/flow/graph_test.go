package flow_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"diorama/runtime/flow"
	"diorama/runtime/world"
)

const begin = `{"id": "go", "kind": "event", "event": "game.start"},`

// say returns a node that adds the value of an expression to vars.s.
func say(id, expression string) string {
	return fmt.Sprintf(`{"id": %q, "kind": "set", "path": "vars.s", "value": "=vars.s + %s"},`, id, expression)
}

func (s *stage) heroGraph() *flow.Graph {
	hero := s.Scene().Children()[0]
	scope := flow.Scope{Registry: s.Registry(), Variables: s.scene.Variables, Has: func(d *world.Definition) bool { return hero.Instance(d) != nil }}
	return scope.Graph(s.scene.Root.Children[0].Flow)
}

func TestNodesRunAsTheyAreWired(t *testing.T) {
	for name, c := range map[string]struct{ nodes, wires, want string }{
		"in written order, depth first": {say("a", "'a'") + say("b", "'b'") + say("c", "'c'"), "go>b go>a b>c", "bca"},
		"conditions": {`{"id": "q", "kind": "componentCondition", "component": "health", "condition": "isAlive"}, {"id": "e", "kind": "expression", "test": "vars.n > 0"},` +
			say("y", "'y'") + say("n", "'n'"), "go>q q.true>y q.false>n y>e e.false>n", "yn"},
		"a script's answer": {`{"id": "js", "kind": "script", "body": "return 1"},` + say("y", "'y'") + say("n", "'n'") + say("x", "'x'"), "go>js js.true>y js.false>n js>x", "xy"},
		"loops, by name and by port": {`{"id": "each", "kind": "forEach", "selector": ".enemy"}, {"id": "twice", "kind": "repeat", "times": 2},
			{"id": "hurt", "kind": "componentAction", "component": "health", "action": "damage"},` + say("who", "item.name + item.get('health').hp"),
			"go>each each.do>twice twice.do>hurt twice>who each.item>hurt.target twice.index>hurt.amount", "a29b29"},
		"a value is worked out at each use, and coerced": {`{"id": "v", "kind": "value", "value": "=String(++vars.n)"}, {"id": "twice", "kind": "repeat", "times": 2},
			{"id": "hurt", "kind": "componentAction", "component": "health", "action": "damage", "params": {"amount": 20}},` + say("hp", "get('health').hp"),
			"go>twice twice.do>hurt v.value>hurt.amount twice>hp", "27"},
		"what spawn made": {`{"id": "make", "kind": "componentAction", "component": "game", "action": "spawn", "params": {"blueprint": "coin"}},
			{"id": "kill", "kind": "componentAction", "component": "health", "action": "kill"},` + say("hp", "find('#coin').get('health').hp"),
			"go>make make>kill make.result>kill.target kill>hp", "0"},
		"an event of one's own, with a match": {`{"id": "tell", "kind": "emit", "event": "won", "payload": {"level": 2}}, {"id": "v", "kind": "value", "value": "gold"},
			{"id": "one", "kind": "event", "event": "won", "match": {"level": 1}}, {"id": "two", "kind": "event", "event": "won", "match": {"level": 2}},
			{"id": "keep", "kind": "set", "path": "vars.s"},` + say("no", "'no'"), "go>tell v>tell.prize one>no two>keep two.prize>keep.value", "gold"},
		"others' events": {`{"id": "each", "kind": "forEach", "selector": "Health"}, {"id": "kill", "kind": "componentAction", "component": "health", "action": "kill", "target": "=item"},
			{"id": "foe", "kind": "event", "event": "health.died", "from": ".enemy"}, {"id": "me", "kind": "event", "event": "health.died"},` +
			say("who", "source.name") + say("ow", "'ow'"), "go>each each.do>kill foe>who me>ow", "owab"},
		"return ends the run": {`{"id": "end", "kind": "return"},` + say("a", "'a'") + say("b", "'b'"), "go>a a>end go>b", "a"},
		"a loop of wires":     {`{"id": "more", "kind": "expression", "test": "vars.s.length < 3"},` + say("a", "'a'"), "go>more more.true>a a>more", "aaa"},
	} {
		t.Run(name, func(t *testing.T) {
			s := start(t, withFlow(begin+c.nodes, c.wires))
			s.expect("vars.s", `"`+c.want+`"`)
			if problems := s.heroGraph().Problems; len(problems) > 0 {
				t.Error(problems)
			}
		})
	}
}

func TestAWaitHoldsItsOwnBranchAndItsLoop(t *testing.T) {
	s := start(t, withFlow(begin+`{"id": "each", "kind": "forEach", "selector": ".enemy"}, {"id": "pause", "kind": "wait", "seconds": 1},`+
		say("late", "item.name")+say("now", "index")+say("done", "'.'")+say("beside", "'|'"),
		"go>each go>beside each.do>pause each.do>now pause>late each>done"))
	s.ticks(59).expect("vars.s", `"0|"`)
	s.ticks(1).expect("vars.s", `"0|a1"`)
	s.ticks(60).expect("vars.s", `"0|a1b."`)
}

func TestAKeyMatchesByItsInputsName(t *testing.T) {
	text := withFlow(`{"id": "key", "kind": "event", "event": "input.keyPressed", "match": {"key": "jump"}},`+say("a", "event.key"), "key>a")
	s := start(t, `{"settings": {"inputs": {"jump": ["Space", "W"]}},`+text[1:])
	s.Tick(world.Input{Key: "A", Down: true}, world.Input{Key: "W", Down: true})
	s.expect("vars.s", `"W"`)
}

func TestMovingNodesKeepsWaits(t *testing.T) {
	flowAt := func(place string) string {
		return withFlow(place+begin+`{"id": "pause", "kind": "wait", "seconds": 0.1},`+say("a", "'a'"), "go>pause pause>a")
	}
	s := start(t, flowAt(""))
	if err := s.Reload(s.source(strings.Replace(flowAt(`{"kind": "comment", "text": "hm"},`), `"kind": "wait"`, `"kind": "wait", "x": 80`, 1))); err != nil {
		t.Fatal(err)
	}
	s.ticks(6).expect("vars.s", `"a"`)
}

func TestAMistakeIsShownOnItsNode(t *testing.T) {
	const hurt = `{"id": "hurt", "kind": "componentAction", "component": "health", "action": "damage"},`
	const values = `{"id": "u", "kind": "value", "value": 1}, {"id": "v", "kind": "value", "value": 2},`
	for _, c := range []struct{ nodes, wires, node, want string }{
		{hurt, "go>hrut", "go", `error: flow, node go: a wire leads to the node "hrut", which is not there; try "hurt"`},
		{hurt, "gone>hurt", "hurt", `comes from the node "gone"`},
		{hurt, "go.true>hurt", "go", `no such port`},
		{hurt + values, "u>hurt.amont", "hurt", `health.damage has no such parameter; try "amount"`},
		{hurt, "go>hurt.amount", "hurt", "takes a value"},
		{hurt, "hurt>go", "go", "nothing can lead into it"},
		{hurt, "go.source>hurt.amount", "hurt", "Source is a Thing, but Amount needs a number"},
		{values, "u.value>v.value v.value>u.value", "u", "a data cycle: u feeds v feeds u"},
		{hurt + hurt, "", "hurt", "is taken"},
		{`{"id": "x", "kind": "componentActoin"}`, "go>x", "x", `try "componentAction"`},
		{`{"id": "x", "kind": "event", "event": "health.dead"}`, "", "x", `warning: flow, node x: the project has no event "health.dead"`},
		{`{"id": "x", "kind": "event", "event": "timer.fired"}`, "", "x", "this Thing has no Timer, so this never happens"},
		{`{"id": "x", "kind": "set", "path": "vars.nn", "value": 1}`, "", "x", `no variable "nn"`},
		{hurt + `{"id": "x", "kind": "event", "event": "health.healed"}`, "go>hurt x.amount>hurt.amount", "hurt", "does not run before this node"},
	} {
		g := start(t, withFlow(begin+c.nodes, c.wires)).heroGraph()
		if d := mustSay(t, g.Problems, c.want); d.Node != c.node || d.Offset == 0 || len(g.Problems) != 1 {
			t.Errorf("%s: got %q at %+v", c.want, g.Problems, d.Place)
		}
	}
}

func TestABrokenNodeStopsOnlyItsOwnRun(t *testing.T) {
	s := start(t, withFlow(begin+`{"id": "bad", "kind": "componentAction", "component": "health", "action": "explode"},
		{"id": "again", "kind": "event", "event": "game.start"},`+say("a", "'a'")+say("b", "'b'"), "go>bad bad>a again>b"))
	mustSay(t, s.log, `hero, flow, node bad: health has no action "explode"`)
	if got := s.eval("vars.s"); got != `"b"` {
		t.Errorf("got %s", got)
	}
}

func TestRunawaysAreStoppedAndNamed(t *testing.T) {
	const count = `{"id": "a", "kind": "set", "path": "vars.n", "value": 1}, {"id": "b", "kind": "set", "path": "vars.n", "value": 2},`
	for _, c := range []struct{ nodes, wires string }{
		{count, "go>a a>a"},
		{count, "go>a a>a a>b"},
		{`{"id": "a", "kind": "emit", "event": "ping"}, {"id": "on", "kind": "event", "event": "ping"}`, "go>a on>a"},
	} {
		mustSay(t, start(t, withFlow(begin+c.nodes, c.wires)).ticks(1).log, "hero, flow, node a: stopped")
	}
}

func TestEqualFlowsAreCompiledOnce(t *testing.T) {
	compiler := load(t, "{}").Source().Compiler
	text := `{"nodes": [` + begin + `]}`
	if first := compiler.Flow(parse(t, text)); first == compiler.Flow(parse(t, "{}")) || first != compiler.Flow(parse(t, " "+text)) {
		t.Error("flows are shared wrongly")
	}
}

func TestTheCatalogHasEveryMemberAndEachEntryIsSound(t *testing.T) {
	s := load(t, withSteps(""))
	probe := s.Registry().Get("probe")
	scope := flow.Scope{Registry: s.Registry(), Variables: s.scene.Variables, Has: func(d *world.Definition) bool { return d == probe }}
	catalog := scope.Catalog()
	if catalog[0].Component != probe {
		t.Errorf("the Thing's own component is not first, but %s", catalog[0].Group)
	}
	for _, def := range s.Registry().List() {
		own := slices.DeleteFunc(slices.Clone(catalog), func(e flow.Entry) bool { return e.Component != def })
		if want := len(def.Events) + len(def.Actions) + len(def.Conditions); len(own) != want {
			t.Errorf("%s has %d entries; want %d", def.ID, len(own), want)
		}
		for _, e := range own {
			if f := scope.Node(e.Record); f.Component != def || f.Label != e.Label {
				t.Errorf("%s reads as %s", e.Record, f.Label)
			}
		}
	}
}

func TestATraceCountsRunsAndKeepsValuesByTick(t *testing.T) {
	s := start(t, withFlow(`{"id": "tick", "kind": "event", "event": "game.tick"}, {"id": "odd", "kind": "expression", "test": "runtime.tick % 2"},
		{"id": "v", "kind": "value", "value": "=runtime.tick"}, {"id": "hurt", "kind": "componentAction", "component": "health", "action": "damage", "target": "=find('#a')"}`,
		"tick>odd odd.true>hurt v.value>hurt.amount"))
	hits := 0
	trace := &flow.Trace{Member: "flow", OnRun: func(node string, _ *world.Thing) { hits += strings.Count(node, "hurt") }}
	trace.Attach(s.World)
	s.ticks(6)
	trace.Detach(s.World)
	s.ticks(6)
	got := fmt.Sprint(hits, trace.Node("odd", 99).Runs, trace.Node("hurt", 4).Runs, trace.Wire("odd.true>hurt", 4).Tick, " ",
		trace.Wire("v.value>hurt.amount", 99).Text(), trace.Port("hurt", "target", 99).Text(), trace.Port("odd", flow.Answer, 2).Text())
	if want := "3 6 2 3 5afalse"; got != want {
		t.Errorf("got %s; want %s", got, want)
	}
	if trace.Forget(2); trace.Node("odd", 99).Runs != 3 {
		t.Error("the future was not forgotten")
	}
}

func tickingFlows(t testing.TB, things int) *stage {
	thing := `{"components": [{"type": "health"}], "flow": {"nodes": [{"id": "tick", "kind": "event", "event": "game.tick"},
		{"id": "alive", "kind": "componentCondition", "component": "health", "condition": "isAlive"},
		{"id": "move", "kind": "componentAction", "component": "thing", "action": "moveBy", "params": {"x": 1, "y": 0}}],
		"wires": [{"from": "tick", "to": "alive"}, {"from": "alive.true", "to": "move"}]}},`
	return start(t, `{"objects": [`+strings.Repeat(thing, things)+`]}`)
}

func TestATickOfFlowsAllocatesNothing(t *testing.T) {
	s := tickingFlows(t, 10)
	if n := testing.AllocsPerRun(9, func() { s.Tick() }); n > 0 {
		t.Errorf("%v allocations a tick", n)
	}
	s.expect("findAll('*')[9].x", "10")
}

func BenchmarkGoalTick10000Flows(b *testing.B) {
	s := tickingFlows(b, 10_000)
	for b.Loop() {
		s.Tick()
	}
}
