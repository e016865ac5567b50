package flow_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"diorama/runtime/flow"
)

func TestEachStepDoesAsItSaysInEveryKindOfBody(t *testing.T) {
	for name, c := range map[string]struct{ steps, look, want string }{
		"set a field":  {`{"op": "set", "path": "self.k", "value": "=self.k * params.by"}`, "find('#hero').get('probe').k", "10"},
		"set coerces":  {`{"op": "set", "path": "find('#a').get('health').hp", "value": "7"}`, "find('#a').get('health').hp", "7"},
		"escaped text": {`{"op": "set", "path": "vars.s", "value": "==1+1"}`, "vars.s", `"=1+1"`},
		"nested data":  {`{"op": "set", "path": "vars.s", "value": {"a b": ["=1+1", "==x"]}}`, "vars.s", `{"a b":[2,"=x"]}`},
		"a comment":    {`{"op": "set", "path": "vars.n", "value": "=3 // three"}, {"op": "set", "path": "vars.n", "value": "=0, vars.n + 1"}`, "vars.n", "4"},
		"let outlasts its block": {`{"op": "let", "name": "sum", "value": 0},
			{"op": "repeat", "times": 4, "do": [{"op": "let", "name": "sum", "value": "=sum + index"}, {"op": "let", "name": "last", "value": "=item"}]},
			{"op": "set", "path": "vars.n", "value": "=sum * 10 + last"}`, "vars.n", "63"},
		"let hides a name": {`{"op": "let", "name": "target", "value": "=target ?? find('#b')"},
			{"op": "run", "component": "health", "action": "kill", "target": "=target"}`, "find('#b').get('health').hp", "0"},
		"run here":      {`{"op": "run", "component": "health", "action": "damage", "params": {"amount": "=params.by"}}`, "find('#hero').get('health').hp", "25"},
		"run on a ref":  {`{"op": "run", "component": "Health", "action": "Damage", "params": {"Amount": "4"}, "target": "#b"}`, "find('#b').get('health').hp", "26"},
		"run on nobody": {`{"op": "run", "component": "health", "action": "kill", "target": "=target"}`, "find('#hero').get('health').hp", "30"},
		"if and else": {`{"op": "if", "test": "self.k > 5", "then": [{"op": "set", "path": "vars.s", "value": "big"}], "else": [{"op": "set", "path": "vars.s", "value": "small"}]},
			{"op": "if", "test": "=self.k == 2", "then": [{"op": "set", "path": "vars.s", "value": "=vars.s + '!'"}]}`, "vars.s", `"small!"`},
		"if a condition": {`{"op": "if", "test": {"component": "health", "condition": "isDead", "target": "#a", "not": true}, "then": [{"op": "set", "path": "vars.n", "value": 1}]}`, "vars.n", "1"},
		"nested loops": {`{"op": "forEach", "selector": ".enemy", "do": [{"op": "repeat", "times": "=1.5", "do": [{"op": "set", "path": "vars.s", "value": "=vars.s + index"}]},
			{"op": "set", "path": "vars.s", "value": "=vars.s + item.name + index"}]}`, "vars.s", `"01a001b1"`},
		"a loop over a list": {`{"op": "forEach", "selector": "=[3, 4]", "do": [{"op": "set", "path": "vars.n", "value": "=vars.n + item"}]}`, "vars.n", "7"},
		"a loop skips the destroyed": {`{"op": "forEach", "selector": ".enemy", "do": [{"op": "set", "path": "vars.s", "value": "=vars.s + item.name"},
			{"op": "run", "component": "thing", "action": "destroy", "target": "#a"}, {"op": "run", "component": "thing", "action": "destroy", "target": "#b"}]}`, "vars.s", `"a"`},
		"emit":        {`{"op": "emit", "event": "done", "payload": {"total": "=2.6", "by": "#b"}}`, "vars.s", `"done3b"`},
		"emit to all": {`{"op": "emit", "event": "alarm", "to": "all", "payload": {"level": 2}}, {"op": "emit", "event": "done", "to": "all"}`, "vars.s", `"alarm2done0"`},
		"a script keeps its return": {`{"op": "let", "name": "x", "value": 1}, {"op": "script", "body": ["x += 1", "return"]},
			{"op": "script", "body": "const y = 2; x *= y"}, {"op": "script", "body": "x++"}, {"op": "set", "path": "vars.n", "value": "=x"}`, "vars.n", "5"},
		"return leaves loops": {`{"op": "repeat", "times": 9, "do": [{"op": "set", "path": "vars.n", "value": "=index"}, {"op": "if", "test": "index == 2", "then": [{"op": "return"}]}]},
			{"op": "set", "path": "vars.n", "value": 99}`, "vars.n", "2"},
	} {
		t.Run(name, func(t *testing.T) { sameInEveryKind(t, c.steps).expect(c.look, c.want) })
	}
}

func TestGeneratedStepsMeanTheSameInEveryKindOfBody(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	pick := func(options ...string) string { return options[random.IntN(len(options))] }
	var hiding, pause string
	var steps func(depth int, names []string) string
	steps = func(depth int, names []string) string {
		var list []string
		for range 1 + random.IntN(3) {
			number := pick(names...) + pick(" + ", " * ", " - ") + pick("1", "2", "Math.floor(random(0, 5))")
			switch kind := random.IntN(5 + 3*min(depth, 1)); kind {
			case 0:
				list = append(list, fmt.Sprintf(`{"op": "set", "path": %q, "value": "=(%s) %% 50"}`, pick("vars.n", "self.k", "thing.x"), number))
			case 1:
				name := pick("u", "i", "list", hiding)
				list, names = append(list, fmt.Sprintf(`{"op": "let", "name": %q, "value": "=%s"}`, name, number)), append(slices.Clip(names), name)
			case 2:
				list = append(list, fmt.Sprintf(`{"op": "run", "component": "health", "action": "damage", "params": {"amount": "=%s"}, "target": %s}`, number, pick(`null`, `"#a"`, `"=find('#b')"`)))
			case 3:
				list = append(list, fmt.Sprintf(`{"op": "emit", "event": "done", "payload": {"total": "=%s"}}`, number))
			case 4:
				list = append(list, pick(pause, `{"op": "script", "body": "vars.s += vars.n"}`,
					`{"op": "if", "test": "random() < 0.2", "then": [{"op": "return"}]}`))
			case 5:
				list = append(list, fmt.Sprintf(`{"op": "if", "test": "%s > 3", "then": [%s], "else": [%s]}`, number, steps(depth-1, names), steps(depth-1, names)))
			default:
				loop := pick(`"op": "repeat", "times": 2`, `"op": "forEach", "selector": ".enemy"`)
				list = append(list, fmt.Sprintf(`{%s, "do": [%s]}`, loop, steps(depth-1, append(slices.Clip(names), "index"))))
			}
		}
		return strings.Join(list, ", ")
	}
	for i := range 60 {
		// A graph cannot hide a name, and a script cannot wait, so no body does both.
		if hiding, pause = "index", `{"op": "emit", "event": "done"}`; i%2 == 0 {
			hiding, pause = "v", `{"op": "wait", "seconds": 0}`
		}
		sameInEveryKind(t, steps(3, []string{"vars.n", "self.k", "params.by"}))
	}
}

const countdown = `{"op": "let", "name": "mark", "value": "=params.by"},
	{"op": "forEach", "selector": ".enemy", "do": [{"op": "repeat", "times": 2, "do": [
		{"op": "if", "test": "true", "then": [{"op": "wait", "seconds": 0.05}]},
		{"op": "set", "path": "vars.s", "value": "=vars.s + index"}]},
		{"op": "set", "path": "vars.s", "value": "=vars.s + item.name"}]},
	{"op": "set", "path": "vars.n", "value": "=mark + params.by"}`

func TestAWaitHoldsItsLoopsAndKeepsLocalsAndParameters(t *testing.T) {
	s := start(t, withSteps(countdown)).act()
	s.ticks(2).expect("vars.s", `""`)
	s.ticks(1).expect("vars.s", `"0"`)
	s.ticks(8).expect("vars", `{"n":0,"s":"01a0"}`)
	s.ticks(1).expect("vars", `{"n":10,"s":"01a01b"}`)
}

func TestAWaitIsPartOfASnapshot(t *testing.T) {
	s := start(t, withSteps(countdown)).act().ticks(4)
	snapshot := s.Snapshot()
	s.ticks(20).Restore(snapshot)
	s.ticks(8).expect("vars", `{"n":10,"s":"01a01b"}`)
}

func TestEditingABodyDropsItsWaitsAndNoOthers(t *testing.T) {
	for edited, want := range map[string]string{withSteps(countdown): "10", withSteps(countdown + `, {"op": "return"}`): "0"} {
		s := start(t, withSteps(countdown)).act().ticks(4)
		if err := s.Reload(s.source(edited)); err != nil {
			t.Fatal(err)
		}
		s.ticks(20).expect("vars.n", want)
	}
}

func TestABadStepIsNamedWhenCheckedAndWhenReached(t *testing.T) {
	for step, want := range map[string]string{
		`{"op": "sett"}`: `there is no step of the op "sett"; try "set"`,
		`7`:              `a step must be a record with the key "op"`,
		`{"op": "run", "component": "helth", "action": "heal"}`:                                `try "health"`,
		`{"op": "run", "component": "health", "action": "damag"}`:                              `health has no action "damag"; try "damage"`,
		`{"op": "run", "component": "health", "action": "heal", "params": {"amont": 1}}`:       `no parameter "amont"; try "amount"`,
		`{"op": "run", "component": "health", "action": "heal", "params": {"amount": "lots"}}`: `amount cannot be "lots"`,
		`{"op": "set", "path": "1 + 1", "value": 1}`:                                           `cannot be set`,
		`{"op": "set", "path": "vars.n"}`:                                                      `its "value" is not given yet`,
		`{"op": "let", "name": "my name", "value": 1}`:                                         `cannot be the name of a value`,
		`{"op": "forEach", "selector": "#", "do": []}`:                                         `column`,
		`{"op": "script", "body": "1\n1 +* 2"}`:                                                `line 2`,
	} {
		s := start(t, withSteps(`{"op": "set", "path": "vars.n", "value": 1}, {"op": "if", "test": true, "then": [`+step+`]}, {"op": "set", "path": "vars.n", "value": 2}`))
		if d := mustSay(t, s.problems, want); d.Node != "1.then.0" || d.Member != "actions.go" || d.Offset == 0 {
			t.Errorf("%s is placed at %+v", step, d.Place)
		}
		mustSay(t, s.act().log, "hero, probe.actions.go, step 1.then.0")
		if got := s.eval("vars.n"); got != "1" {
			t.Errorf("after %s, n is %s", step, got)
		}
	}
}

func TestAStepsFormReadsAsASentence(t *testing.T) {
	s := load(t, withSteps(""))
	scope := flow.Scope{Registry: s.Registry(), Definition: s.Registry().Get("probe"), Member: "actions.go"}
	form := scope.Step(parse(t, `{"op": "run", "component": "health", "action": "damage", "params": {"amount": 3}}`))
	var words []string
	for _, in := range form.Inputs {
		words = append(words, in.Before+" <"+in.Title+">")
	}
	if got := strings.Join(words, " "); got != "Run <Health: Damage> with amount <> on <>" {
		t.Errorf("got %s", got)
	}
	choices := scope.Choices(form, form.Inputs[0])
	kill := choices[slices.IndexFunc(choices, func(e flow.Entry) bool { return e.Label == "Kill" })]
	if got := kill.Record.JSON(); got != `{"op":"run","component":"health","action":"kill"}` {
		t.Errorf("choosing Kill gives %s", got)
	}
	if got := scope.AtStep(parse(t, "["+countdown+"]"), "1.do.1").Script().Locals; !slices.Equal(got, []string{"mark", "item", "index", "", ""}) {
		t.Errorf("the names at a step are %q", got)
	}
}

func TestAResultNeedsAGoodNameAndAnActionThatHasOne(t *testing.T) {
	mustSay(t, load(t, withSteps(`{"op": "run", "component": "game", "action": "spawn", "as": "new rock"}`)).problems, "cannot be the name")
	mustSay(t, load(t, withSteps(`{"op": "run", "component": "health", "action": "heal", "as": "hp"}`)).problems, "gives nothing back")
}

func TestAThingsNameWithoutItsEqualsSignIsWarnedOf(t *testing.T) {
	on := func(target string) *stage {
		return load(t, withSteps(`{"op": "let", "name": "foe", "value": "=find('#a')"}, {"op": "run", "component": "health", "action": "heal", "target": "`+target+`"}`))
	}
	for _, bare := range []string{"target", "source", "item", "foe", "self.who"} {
		mustSay(t, on(bare).problems, "write ="+bare)
	}
	for _, sound := range []string{"=target", "#target", ".target", "Health"} {
		if problems := on(sound).problems; len(problems) > 0 {
			t.Errorf("%s gives %v", sound, problems)
		}
	}
}
