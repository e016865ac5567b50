package flow_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"diorama/runtime/field"
	"diorama/runtime/flow"
	"diorama/runtime/script"
	"diorama/runtime/script/sentence"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

const cards = `[{"name": "ace", "cost": 3}, {"name": "two", "cost": 1}, {"name": "jack", "cost": 2}]`

// withCards returns a scene whose hero has an action, and a graph for it to use.
func withCards(body, graph string) string {
	scene := strings.Replace(withBody(body), `"s": ""`, `"s": "", "out": null, "on": true, "odds": [4, 1, 7], "hand": [], "deck": `+cards, 1)
	if graph != "" {
		scene = strings.Replace(scene, `"id": "probe",`, `"id": "probe", "graphs": {"g": `+graph+`},`, 1)
	}
	return scene
}

func probeScope(s *stage) flow.Scope {
	return flow.Scope{Registry: s.Registry(), Definition: s.Registry().Get("probe"), Member: "actions.go"}.WithVariables(s.scene.AllVariables())
}

// pickedAtRandom fills every blank as a user of the picker could.
func pickedAtRandom(random *rand.Rand, scope sentence.Scope, want *field.Spec) (t sentence.Term) {
	for picks := 0; ; picks++ {
		at, open := t.FirstBlank()
		if !open {
			return t
		}
		inner, wanted := scope.Within(t, at, want)
		choices := inner.Choices(wanted, sentence.Term{}, []string{"", "", "2", "-1.5", "it's"}[random.IntN(5)])
		kept := slices.DeleteFunc(slices.Clone(choices), func(c sentence.Choice) bool {
			_, deeper := c.Term.FirstBlank()
			return deeper != (picks < 5 && len(at) < 3 && (picks == 0 || random.IntN(3) > 0) && wanted.Type.Port() != field.TypeString || picks == 0) || c.Remote && c.Group != sentence.Values
		})
		if len(kept) == 0 {
			kept = choices
		}
		t = t.With(at, kept[random.IntN(len(kept))].Term)
	}
}

// asNodes adds a data node for each operation of a Term, and returns the id of the outermost.
func asNodes(t sentence.Term, nodes *[]string, wires *string) string {
	id, at := fmt.Sprint("n", len(*nodes)), len(*nodes)
	node := value.Record(value.M("id", value.Str(id)), value.M("kind", value.Str("value")), value.M("value", value.Str("="+t.Source())))
	*nodes = append(*nodes, "")
	if t.Kind == sentence.Apply {
		node = node.Without("value").With("kind", value.Str("operation")).With("operation", value.Str(t.Operation.Name))
		for i, slot := range t.Operation.Slots {
			switch part := t.Parts[i]; {
			case part.Kind == sentence.Apply && !slot.Each:
				from := asNodes(part, nodes, wires)
				*wires += " " + from + ">" + id + "." + slot.Spec.Name
			case part.Kind == sentence.Literal && !slot.Each:
				node = node.With(slot.Spec.Name, part.Value)
			default:
				node = node.With(slot.Spec.Name, value.Str("="+part.Source()))
			}
		}
	}
	(*nodes)[at] = node.JSON()
	return id
}

func TestWhatThePickerBuildsReadsBackAndMeansTheSameEverywhere(t *testing.T) {
	sample := start(t, withCards(`"steps": []`, ""))
	scope := sentence.Scope{Scope: probeScope(sample).Script(), Own: sample.Things()[1], Others: sample.Things()[1:3], Suggest: func(spec *field.Spec) []string {
		if spec.Names == "component" {
			return []string{"health", "mover"}
		}
		return map[field.Type][]string{field.TypeKey: {"Space"}, field.TypeSelector: {".enemy", "#a"}}[spec.Type]
	}}
	scope.Variables = slices.DeleteFunc(scope.Variables, func(name string) bool { return name == "out" }) // where the results go
	random, terms := rand.New(rand.NewPCG(7, 8)), make([]sentence.Term, 400)
	var actions, graphs []string
	for i := range terms {
		want := field.New("", []field.Type{field.TypeNumber, field.TypeBoolean, field.TypeText, field.TypeList, field.TypeData}[i%5], "")
		term := pickedAtRandom(random, scope, want)
		source := term.Source()
		if back, ok := sentence.Read(source); !ok || back.Source() != source || scope.Say(back) != scope.Say(term) {
			t.Fatalf("%q was stored as %s, and reads back as %q", scope.Say(term), source, scope.Say(back))
		}
		nodes, wires := []string{`{"id": "s", "kind": "start"}`, `{"id": "set", "kind": "set", "path": "vars.out"}`}, "s>set"
		top := asNodes(term, &nodes, &wires)
		graph := flowText(strings.Join(nodes, ","), wires+" "+top+">set.value")
		converted, err := probeScope(sample).Convert("graph", parse(t, graph), "steps")
		if err != nil {
			t.Fatalf("%v in %s", err, graph)
		}
		for kind, body := range []string{`"body": ` + value.Str("vars.out = "+source).JSON(), fmt.Sprintf(`"graph": "g%d"`, i),
			`"steps": [{"op": "set", "path": "vars.out", "value": ` + value.Str("="+source).JSON() + `}]`, `"steps": ` + converted.Source.JSON()} {
			actions = append(actions, fmt.Sprintf(`}, "a%d_%d": {"params": {"by": {"type": "number", "default": 5}}, %s`, i, kind, body))
		}
		terms[i], graphs = term, append(graphs, fmt.Sprintf(`"g%d": %s`, i, graph))
	}
	s := start(t, withCards(`"steps": []`+strings.Join(actions, ""), `{}, `+strings.Join(graphs, ",")))
	outcome := func(term, kind int) (text string) {
		s.log = nil
		s.KeepingLuck(func() {
			s.Execute(s.Things()[1], &world.Body{Run: func(c *world.Call) {
				if _, err := c.Thing.Run("probe", fmt.Sprintf("a%d_%d", term, kind), value.Value{}); err != nil {
					t.Fatal(err)
				}
			}})
			text = fmt.Sprint(value.List(s.Vars()...).JSON(), s.Random(), s.log)
		})
		return text
	}
	compared, used := 0, map[string]bool{}
	for i, term := range terms {
		s.Tick()
		asScript := outcome(i, 0)
		if len(s.log) > 0 {
			continue // such as the x of a Thing that is not there
		}
		for kind, name := range []string{"nodes", "a step", "nodes converted to a step"} {
			if got := outcome(i, kind+1); got != asScript && !(kind == 0 && strings.Contains(got, "finite")) { // which is all that a wire carries
				t.Errorf("%s gives %s as a script, but as %s %s", term.Source(), asScript, name, got)
			}
		}
		compared++
		term.Find(func(part sentence.Term) bool {
			if part.Kind == sentence.Apply {
				used[part.Operation.Name] = true
			}
			return false
		})
	}
	if t.Log(compared, len(used)); compared < 200 || len(used) < len(sentence.Operations())-12 {
		t.Errorf("only %d were compared, with %d operations", compared, len(used))
	}
}

func TestExpressionsReadAsSentences(t *testing.T) {
	scope := sentence.Scope{Scope: probeScope(start(t, withCards(`"steps": []`, ""))).Script()}
	for source, want := range map[string]string{
		"self.k*dt":                               "k × seconds per tick",
		`find("#hero").get('health').hp < 5`:      "hero's HP is below 5",
		"(1 + vars.n) * -2 - (3 - 4)":             "(1 + n) × -2 − (3 − 4)",
		"'Score: ' + vars.n":                      "“Score: ” followed by n",
		"vars.deck.filter(c => c.cost <= 2)":      "all of deck where c's cost is at most 2",
		"pick(vars.deck, it => it.cost).name":     "name of (a random one of deck weighted by its cost)",
		"!(vars.on && input.down('Left'))":        "not (on and Left is held)",
		"distance(thing, closest('.enemy')) > 9":  "(the distance from this Thing to the closest .enemy) is above 9",
		"vars['top score'] + get('health').maxHp": "top score + own max HP",
		"'http://x' + 1":                          "“http://x” followed by 1",
		"vars.n // why":                           "", "target?.x": "", "Math.PI": "", "vars.n = 1": "", "[vars.n]": "", "1 +": "",
	} {
		if got, _ := scope.Sentence(source); got != want {
			t.Errorf("%s reads as %q; want %q", source, got, want)
		}
	}
}

func FuzzSentence(f *testing.F) {
	for _, source := range []string{"a.b['c d'].get('e').f ?? (g || -h)", "sum(a, b => b.c) % 2 ? [1, 'x'] : a[0].length", "- -1", "5..toFixed(2)"} {
		f.Add(source)
	}
	f.Fuzz(func(t *testing.T, source string) {
		term, ok := sentence.Read(source)
		if !ok || len(term.Source()) > 1000 {
			return
		}
		var scope sentence.Scope
		if back, ok := sentence.Read(term.Source()); !ok || scope.Say(back) != scope.Say(term) {
			t.Errorf("%s is written as %s, which reads as %q", source, term.Source(), scope.Say(back))
		}
	})
}

// playedWithCards checks some steps against their script and their graph, and returns a game that has run them.
func playedWithCards(t *testing.T, steps string) *stage {
	t.Helper()
	s := start(t, withCards(`"steps": [`+steps+`]`, "")).act().ticks(30)
	body := stepsBody(t, steps)
	for _, kind := range []string{"graph", "steps", "script"} {
		var err error
		if body, err = probeScope(s).Convert(body.Kind, body.Source, kind); err != nil {
			t.Fatal(err)
		}
		text, graph := map[string]string{"steps": `"steps": `, "script": `"body": `}[body.Kind]+body.Source.JSON(), ""
		if body.Kind == "graph" {
			text, graph = `"graph": "g"`, body.Source.JSON()
		}
		if other := start(t, withCards(text, graph)).act().ticks(30); other.state() != s.state() || len(other.log) > 0 {
			t.Fatalf("%s\ngives %s %v, not %s", body.Source.JSON(), other.state(), other.log, s.state())
		}
	}
	return s
}

func TestADeckIsShuffledDrawnFromAndDiscarded(t *testing.T) {
	s := playedWithCards(t, `{"op": "shuffle", "list": "vars.deck"},
		{"op": "repeat", "times": 4, "do": [{"op": "draw", "list": "vars.deck", "into": "vars.hand", "as": "card"},
			{"op": "if", "test": "card == null", "then": [{"op": "set", "path": "vars.s", "value": "=vars.s + 'empty'"}]}]},
		{"op": "sort", "list": "vars.hand", "by": "it.cost"},
		{"op": "forEach", "selector": "=vars.hand.filter(it => it.cost > 2)", "do": [
			{"op": "removeFrom", "list": "vars.hand", "value": "=item"}, {"op": "addTo", "list": "vars.deck", "value": "=item"}]},
		{"op": "draw", "list": "vars.odds", "as": "top"}, {"op": "set", "path": "vars.n", "value": "=top + sum(vars.hand, it => it.cost)"}`)
	s.expect("[vars.hand.map(c => c.name), vars.deck.map(c => c.name), vars.odds, vars.n, vars.s].join('|')", `"two,jack|ace|1,7|7|empty"`)
}

func TestListFunctionsAreFairAndKeepTheirItems(t *testing.T) {
	s := start(t, withCards(`"steps": []`, ""))
	const rolls = "Array.from({length: 600}, () => %s)"
	s.expect("new Set("+fmt.Sprintf(rolls, "shuffled([1, 2, 3]).join('')")+").size", "6")
	s.expect("[...new Set("+fmt.Sprintf(rolls, "randomInt(1, 3)")+")].sort().join()", `"1,2,3"`)
	s.expect("Math.round(sum("+fmt.Sprintf(rolls, "pick([0, 1, 50], n => [3, 1][n] ?? 0)")+") / 150)", "1")
	s.expect("[pick([]), pick([1], () => 0), sortedBy(['b', 'c', 'a']).join(''), contains(vars.deck, {name: 'two', cost: 1})].join()", `",,abc,true"`)
	s.expect("const list = [1, 2, 1]; removeFrom(list, 1); list.join()", `"2,1"`)
	if _, err := script.Eval(s.World, "shuffled(3)", script.EvalOptions{}); err == nil || !strings.Contains(err.Error(), "shuffled needs a list") {
		t.Errorf("got %v", err)
	}
}

func TestSwitchWhileAndBreak(t *testing.T) {
	note := func(code string) string { return `{"op": "set", "path": "vars.s", "value": "=vars.s + ` + code + `"}` }
	for _, wait := range []string{"", `{"op": "wait", "seconds": 0},`} {
		playedWithCards(t, `{"op": "forEach", "selector": "=vars.deck", "do": [
			{"op": "switch", "value": "=item.name", "is1": "two", "is2": "='a' + 'ce'", "case1": [`+note("2")+`], "case2": [`+note("1")+`], "else": [{"op": "break"}]},
			{"op": "while", "test": "vars.n < 90", "do": [`+wait+`{"op": "repeat", "times": 2}, {"op": "set", "path": "vars.n", "value": "=vars.n + item.cost"},
				{"op": "if", "test": "vars.n % 2 === 0", "then": [{"op": "break"}]}, `+note("'.'")+`]}, `+note("item.name")+`]}, `+note("'!'")).
			expect("vars.s + vars.n", `"1.ace2.two!8"`)
	}
	mustSay(t, load(t, withSteps(`{"op": "break"}`)).problems, "no loop here")
	mustSay(t, start(t, withSteps(`{"op": "while", "test": "true"}`)).act().log, "stopped")
}

func TestForEachKnowsItsItemsType(t *testing.T) {
	scope := probeScope(start(t, withCards(`"steps": []`, "")))
	for over, slip := range map[string]string{"=vars.deck": "cost", "=shuffled(vars.deck)": "cost", ".enemy": "rotation"} {
		steps := parse(t, `[{"op": "forEach", "selector": "`+over+`", "do": [{"op": "set", "path": "vars.n", "value": "=item.`+slip+`t"}]}]`)
		offered := script.Complete("item.", scope.AtStep(steps, "0.do.0").Script())
		has := func(name string) bool {
			return slices.ContainsFunc(offered, func(c script.Completion) bool { return c.Name == name })
		}
		if !has(slip) || has("cost") == has("rotation") {
			t.Errorf("%s offers %v", over, offered)
		}
		graph, _ := scope.Convert("steps", steps, "graph")
		mustSay(t, scope.Graph(graph.Source).Problems, `try "`+slip+`"`)
	}
	mustSay(t, load(t, withSteps(`{"op": "forEach", "selector": ".enemy", "do": [{"op": "set", "path": "item.rotaton", "value": 1}]}`)).problems, `item has no member "rotaton"`)
}

func TestPeekingChangesNothing(t *testing.T) {
	s, twin := start(t, withCards(`"steps": []`, "")), start(t, withCards(`"steps": []`, ""))
	for _, on := range s.Things()[1:3] { // the second lacks the component
		v, err := script.Peek(on, "self.k * item + Math.floor(random())", probeScope(s).Script(), value.Record(value.M("item", value.Int(4))))
		if v.Num() != 8 || err != nil {
			t.Errorf("got %s, %v", v, err)
		}
	}
	for _, source := range []string{"vars.n = 1", "vars.odds.pop()", "self.k++", "run('health', 'kill')"} {
		if _, err := script.Peek(s.Things()[1], source, probeScope(s).Script(), value.Value{}); err == nil {
			t.Errorf("%s was allowed", source)
		}
	}
	if s.state() != twin.state() || s.Random() != twin.Random() {
		t.Errorf("it left %s", s.state())
	}
}

func TestArmourAndAShieldChangeAHitBeforeItLands(t *testing.T) {
	const gear = `{"id": "armour", "handlers": {"health.beingHit": {"steps": [{"op": "run", "component": "health", "action": "scaleHit"},
			{"op": "if", "test": "event.amount === 13", "then": [{"op": "run", "component": "health", "action": "cancelHit"}]}]}}},
		{"id": "shield", "fields": {"points": {"type": "number", "default": 5}}, "handlers": {"health.beingHit": {"steps": [
			{"op": "run", "component": "health", "action": "reduceHit", "params": {"amount": "=self.points"}, "as": "taken"},
			{"op": "set", "path": "self.points", "value": "=self.points - taken"},
			{"op": "if", "test": "self.points <= 0", "then": [{"op": "run", "component": "thing", "action": "detach", "params": {"component": "shield"}}]}]}}}`
	s := start(t, sceneWith(gear, `"components": [{"type": "health"}, {"type": "armour"}]`))
	s.eval("find('#hero').run('thing', 'attach', {component: 'shield'})")
	for _, hit := range []struct{ amount, after string }{{"6", "30 2"}, {"13", "30 2"}, {"10", "27 undefined"}, {"10", "22 undefined"}} {
		s.expect("const h = find('#hero'); h.run('health', 'damage', {amount: "+hit.amount+"}); h.get('health').hp + ' ' + h.get('shield')?.points", `"`+hit.after+`"`)
	}
	s.eval("find('#hero').run('health', 'cancelHit')")
	mustSay(t, s.log, "no hit is about to land")
}

func TestTheManualsStatusStacksAndWearsOff(t *testing.T) {
	page, err := os.ReadFile("../../docs/steps.md")
	if err != nil {
		t.Fatal(err)
	}
	_, status, _ := strings.Cut(string(page), `{"id": "burning"`)
	status, _, _ = strings.Cut(status, "```")
	s := start(t, sceneWith(`{"id": "burning"`+status, `"components": [{"type": "health"}]`))
	const ignite, look = "const h = find('#hero'); h.run('thing', 'attach', {component: 'burning'}); h.run('burning', 'ignite')", "find('#hero').get('burning')?.stacks"
	s.eval(ignite)
	s.ticks(60).eval(ignite)
	s.expect(look, "2")
	s.ticks(130).expect(look, "1")
	s.ticks(60).expect(look, "null")
	s.expect("Math.round(find('#hero').get('health').hp)", "24")
}
