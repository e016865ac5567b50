package flow_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"diorama/runtime/flow"
	"diorama/runtime/value"
)

// state returns the variables, and each Thing's place and fields.
func (s *stage) state() string {
	text := value.List(s.Vars()...).JSON()
	for _, thing := range s.Things() {
		text += fmt.Sprint(thing.Name(), thing.X, thing.Serialize().JSON())
	}
	return text
}

// staged returns a game that has just run a body as the action "go".
func staged(t *testing.T, body flow.Converted) *stage {
	t.Helper()
	switch body.Kind {
	case "graph":
		return start(t, strings.Replace(withBody(`"graph": "g"`), `"id": "probe",`, `"id": "probe", "graphs": {"g": `+body.Source.JSON()+`},`, 1)).act()
	case "steps":
		return start(t, withBody(`"steps": `+body.Source.JSON())).act()
	}
	return start(t, withBody(`"body": `+body.Source.JSON())).act()
}

func convert(t *testing.T, body flow.Converted, to string) (flow.Converted, error) {
	registry := load(t, withSteps("")).Registry()
	return flow.Scope{Registry: registry, Definition: registry.Get("probe"), Member: "actions.go"}.Convert(body.Kind, body.Source, to)
}

// sameThrough converts a body to each of some kinds in turn, and fails unless all leave the World alike at every look.
func sameThrough(t *testing.T, body flow.Converted, kinds ...string) flow.Converted {
	t.Helper()
	history := func(body flow.Converted) string {
		s := staged(t, body)
		return fmt.Sprint(s.state(), s.ticks(1).state(), s.ticks(90).state(), len(s.log))
	}
	want := history(body)
	for _, kind := range kinds {
		next, err := convert(t, body, kind)
		if err != nil {
			t.Fatalf("%v in %s", err, body.Source.JSON())
		}
		if got := history(next); got != want {
			t.Fatalf("%s\ngives %s, but\n%s\ngives %s", body.Source.JSON(), want, next.Source.JSON(), got)
		}
		body = next
	}
	return body
}

func stepsBody(t *testing.T, steps string) flow.Converted {
	return flow.Converted{Kind: "steps", Source: parse(t, "["+steps+"]")}
}

func graphBody(t *testing.T, nodes, wires string) flow.Converted {
	return flow.Converted{Kind: "graph", Source: parse(t, flowText(`{"id": "s", "kind": "start"}, `+nodes, wires))}
}

// sameInEveryKind checks some steps against their script and their graph, and returns a game that has run them.
func sameInEveryKind(t *testing.T, steps string) *stage {
	t.Helper()
	sameThrough(t, stepsBody(t, steps), "script")
	sameThrough(t, stepsBody(t, steps), "graph", "steps")
	return staged(t, stepsBody(t, steps))
}

func TestStepsComeBackFromAGraphAsTheyWere(t *testing.T) {
	steps := stepsBody(t, countdown+`, {"op": "if", "test": {"component": "health", "condition": "isDead", "not": true}, "comment": "why",
		"then": [{"op": "if", "test": "vars.n > 99", "then": [{"op": "return"}]}, {"op": "emit", "event": "done"}], "else": [{"op": "set", "path": "self.k", "value": 1}]},
		{"op": "run", "component": "health", "action": "kill"}`)
	if back := sameThrough(t, steps, "graph", "steps"); back.Source.JSON() != steps.Source.JSON() || back.Caveat != "" {
		t.Errorf("they came back as %s %s", back.Source.JSON(), back.Caveat)
	}
}

func TestANamedListOrPointIsACopyInAScriptToo(t *testing.T) {
	for _, steps := range []string{
		`{"op": "let", "name": "old", "value": "=thing.tags"}, {"op": "addTo", "list": "thing.tags", "value": "hurt"},
		 {"op": "set", "path": "vars.n", "value": "=old.length"}`,
		`{"op": "let", "name": "deck", "value": [1, 2]}, {"op": "let", "name": "hand", "value": "=deck"}, {"op": "draw", "list": "hand"},
		 {"op": "set", "path": "vars.n", "value": "=deck.length"}`,
		`{"op": "let", "name": "at", "value": {"x": 1}}, {"op": "let", "name": "was", "value": "=at"}, {"op": "set", "path": "at.x", "value": 5},
		 {"op": "set", "path": "vars.n", "value": "=was.x"}`,
	} {
		sameInEveryKind(t, steps)
	}
}

func TestTheCatalogSpellsAnyVariableSoThatItCompiles(t *testing.T) {
	s := flow.Scope{Registry: load(t, withSteps("")).Registry()}.WithVariables(parse(t, `{"m²": 0, "größe": 0, "two words": 0}`))
	seen := 0
	for _, e := range s.Catalog() {
		if e.Group == "Variables" {
			seen++
			if problems := s.Graph(value.Record(value.M("nodes", value.List(e.Record.With("id", value.Str("a")))))).Problems; len(problems) > 0 {
				t.Errorf("%s: %v", e.Label, problems)
			}
		}
	}
	if seen == 0 {
		t.Error("no variable is offered")
	}
}

func TestWaitsStayAsStepsWithScriptsBetweenThem(t *testing.T) {
	got := sameThrough(t, stepsBody(t, `{"op": "set", "path": "vars.n", "value": 1, "comment": "first"}, {"op": "emit", "event": "done"},
		{"op": "wait", "seconds": 1}, {"op": "set", "path": "vars.n", "value": "=params.by"}`), "script")
	want := `[{"op":"script","body":"// first\nvars.n = 1;\nemit('done');"},{"op":"wait","seconds":1},{"op":"script","body":"vars.n = params.by;"}]`
	if got.Source.JSON() != want || got.Kind != "steps" || !strings.Contains(got.Caveat, "waits stay as steps") {
		t.Errorf("got %+v", got.Source.JSON())
	}
}

func TestAGraphsDataWiresBecomeExpressions(t *testing.T) {
	const note = `{"id": "note", "kind": "script", "body": "vars.s += '!'"}, {"id": "n", "kind": "set", "path": "vars.n", "value": 7}, `
	for name, c := range map[string]struct{ nodes, wires string }{
		"a parameter, and branches in turn": {`{"id": "v", "kind": "value", "value": "=random(1, 9)"}, {"id": "hurt", "kind": "componentAction", "component": "health", "action": "damage"}`,
			"s>hurt s>n n>note s>note v>hurt.amount s.by>n.value"},
		"a result": {`{"id": "make", "kind": "componentAction", "component": "game", "action": "spawn", "params": {"blueprint": "coin"}},
			{"id": "kill", "kind": "componentAction", "component": "health", "action": "kill"}`, "s>make make>kill make.result>kill.target"},
		"the outer loop's item": {`{"id": "all", "kind": "forEach", "selector": ".enemy"}, {"id": "twice", "kind": "repeat", "times": 2},
			{"id": "hurt", "kind": "componentAction", "component": "health", "action": "damage"}`,
			"s>all all.do>twice twice.do>hurt all.item>hurt.target twice.index>hurt.amount all>note"},
		"a list to go through": {`{"id": "v", "kind": "value", "value": [3, 4]}, {"id": "all", "kind": "forEach"}`, "s>all v>all.selector all.do>n all.item>n.value"},
		"a script's answer":    {`{"id": "ask", "kind": "script", "body": "vars.s += '?'; return params.by > 1"}`, "s>ask ask>note ask.true>n"},
		"a wired test":         {`{"id": "if", "kind": "expression"}`, "s>if s.by>if.test if.true>n if.false>note n>note"},
		"a node that may not have run": {`{"id": "if", "kind": "expression", "test": "params.by > 9"}, {"id": "roll", "kind": "let", "name": "roll", "value": 3}`,
			"s>if if.true>roll roll>n if.false>n roll.value>n.value"},
	} {
		t.Run(name, func(t *testing.T) {
			if got := sameThrough(t, graphBody(t, note+c.nodes, c.wires), "script"); got.Kind != "script" {
				t.Errorf("it became %s", got.Kind)
			}
		})
	}
}

func TestGeneratedGraphsMeanWhatTheirStepsMean(t *testing.T) {
	kinds := []struct{ keys, exits, input, output string }{
		{`"kind": "set", "path": "vars.s", "value": "=vars.s + '%d,' + vars.n"`, "next", "", ""},
		{`"kind": "set", "path": "vars.n", "value": %d`, "next", "value", ""},
		{`"kind": "expression", "test": "random(%d + 2) > 2"`, "true false", "test", ""},
		{`"kind": "repeat", "times": "=1 + %d %% 2"`, "do next", "", "index"},
		{`"kind": "let", "name": "v%d", "value": "=Math.floor(random(9))"`, "next", "value", "value"},
		{`"kind": "script", "body": "vars.s += %d; return random() < 0.5"`, "next true false", "", ""},
		{`"kind": "wait", "seconds": 0.0%d`, "next", "", ""},
		{`"kind": "return", "value": %d`, "", "", ""},
	}
	random, converted := rand.New(rand.NewPCG(5, 6)), 0
	for range 100 {
		nodes, wires, exits, outputs := []string{}, "", []string{"s"}, []string{"s.by"}
		for i := range 2 + random.IntN(7) {
			kind, id := kinds[random.IntN(len(kinds))], fmt.Sprint("n", i)
			nodes = append(nodes, fmt.Sprintf(`{"id": %q, %s}`, id, fmt.Sprintf(kind.keys, i)))
			for range 1 + random.IntN(2) {
				wires += " " + exits[len(exits)-1-random.IntN(min(len(exits), 4))] + ">" + id
			}
			if kind.input != "" && random.IntN(2) == 0 {
				wires += " " + outputs[random.IntN(len(outputs))] + ">" + id + "." + kind.input
			}
			for exit := range strings.FieldsSeq(kind.exits) {
				exits = append(exits, id+"."+exit)
			}
			if kind.output != "" {
				outputs = append(outputs, id+"."+kind.output)
			}
		}
		graph := graphBody(t, strings.Join(nodes, ","), wires)
		if _, err := convert(t, graph, "steps"); err == nil {
			sameThrough(t, graph, "steps", "script")
			converted++
		}
	}
	if converted < 50 {
		t.Errorf("only %d were converted", converted)
	}
}

func TestAGraphThatStepsCannotFollowSaysWhy(t *testing.T) {
	const nodes = `{"id": "w", "kind": "wait", "seconds": 1}, {"id": "n", "kind": "set", "path": "vars.n", "value": 7}`
	for wires, want := range map[string]string{
		"s>w w>n n>w": "node w: a wire leads back to Wait",
		"s>w s>n":     "node n: Set runs while another branch waits",
		"s>nowhere":   `"nowhere", which is not there`,
	} {
		if _, err := convert(t, graphBody(t, nodes, wires), "steps"); err == nil || !strings.Contains(strings.Replace(err.Error(), "step ", "node ", 1), want) {
			t.Errorf("%s gives %v", wires, err)
		}
	}
	if got, _ := convert(t, graphBody(t, nodes, "s>n"), "steps"); !strings.Contains(got.Caveat, "left out: 1 in all") {
		t.Errorf("the caveat is %q", got.Caveat)
	}
}

func TestAGraphThatWouldDoubleAndDoubleIsRefused(t *testing.T) {
	var nodes []string
	wires := "s>n0"
	for i := range 60 {
		nodes = append(nodes, fmt.Sprintf(`{"id": "n%d", "kind": "set", "path": "vars.n", "value": 1}`, i))
		if i > 0 {
			wires += strings.Repeat(fmt.Sprintf(" n%d>n%d", i-1, i), 2)
		}
	}
	if _, err := convert(t, graphBody(t, strings.Join(nodes, ","), wires), "steps"); err == nil || !strings.Contains(err.Error(), "more than 2000 steps") {
		t.Errorf("got %v", err)
	}
}

func TestAScriptComesBackAsItWasAndKeepsItsResult(t *testing.T) {
	for text, result := range map[string]string{"const k = self.k\nreturn k * 2 // twice": "4", "vars.n = 1\nif (vars.n) return": "null", "if (": "null"} {
		body := flow.Converted{Kind: "script", Source: value.Str(text)}
		for _, kind := range []string{"graph", "steps", "script"} {
			var err error
			if body, err = convert(t, body, kind); err != nil {
				t.Fatalf("%q to %s: %v", text, kind, err)
			}
			if got := staged(t, body).eval("find('#hero').run('probe', 'go')"); got != result {
				t.Errorf("as %s, %q gives %s", kind, text, got)
			}
		}
		if body.Source.Str() != text {
			t.Errorf("%q came back as %s", text, body.Source)
		}
	}
}

func TestALetNodeWorksItsValueOutOnce(t *testing.T) {
	const nodes = `{"id": "go", "kind": "start"}, {"id": "roll", "kind": "let", "name": "roll", "value": "=random()"}, {"id": "w", "kind": "wait"},
		{"id": "n", "kind": "set", "path": "vars.n"}, {"id": "s", "kind": "set", "path": "vars.s", "value": "=roll === vars.n && roll > 0"}`
	start(t, withFlow(nodes, "go>roll roll>w w>n n>s roll.value>n.value")).ticks(2).expect("vars.s", "true")
}

func TestAnAuthorsNameWinsOverOneThatScriptsHave(t *testing.T) {
	for _, name := range []string{"distance", "input", "find", "run", "target"} {
		graph := withFlow(`{"id": "go", "kind": "start"}, {"id": "l", "kind": "let", "name": "`+name+`", "value": 7},
			{"id": "n", "kind": "set", "path": "vars.n", "value": "=`+name+` + 1"}`, "go>l l>n")
		start(t, graph).expect("vars.n", "8")
	}
}

func TestANamedResultServesTheStepsAfterItInEveryKind(t *testing.T) {
	const spawn = `{"op": "run", "component": "game", "action": "spawn", "params": {"blueprint": "coin"}, "as": "made"}`
	const use = `{"op": "set", "path": "made.x", "value": 7}, {"op": "run", "component": "health", "action": "damage", "params": {"amount": 3}, "target": "=made"},
		{"op": "set", "path": "vars.n", "value": "=made.x + made.get('health').maxHp - made.get('health').hp"}`
	sameInEveryKind(t, `{"op": "repeat", "times": 2, "do": [`+spawn+`]}, `+use).expect("vars.n", "10")
	waiting := stepsBody(t, spawn+`, {"op": "wait", "seconds": 0.1}, `+use)
	staged(t, sameThrough(t, waiting, "graph", "script")).ticks(10).expect("vars.n", "10")
	if back := sameThrough(t, waiting, "graph", "steps"); !back.Source.Equal(waiting.Source) {
		t.Errorf("it came back as %s", back.Source.JSON())
	}
	for _, name := range []string{"", `, "as": "made"`} {
		wired := graphBody(t, `{"id": "a", "kind": "componentAction", "component": "game", "action": "spawn", "params": {"blueprint": "coin"}`+name+`},
			{"id": "b", "kind": "componentAction", "component": "health", "action": "damage", "params": {"amount": 3}}`, "s>a a>b a.result>b.target")
		if steps := sameThrough(t, wired, "steps").Source; steps.Len() != 2 || !steps.Item(0).Get("as").IsSet() {
			t.Errorf("the graph became %s", steps.JSON())
		}
	}
}
