package flow_test

import (
	"strings"
	"testing"

	"diorama/runtime/builtin"
	"diorama/runtime/flow"
	"diorama/runtime/record"
	"diorama/runtime/value"
)

const venom = `{"id": "venom", "requires": ["health", "later"],
	"fields": {"rate": {"type": "number", "default": 6}},
	"events": {"cured": {"payload": {"left": "number"}}},
	"actions": {"cure": {"params": {"bonus": "integer"}, "graph": "curing"}},
	"conditions": {"active": {"body": "return self.rate"}, "strong": {"steps": [{"op": "return", "value": "=self.rate > 5 && 'yes'"}]}},
	"handlers": {"venom.cured": {"steps": [{"op": "set", "path": "vars.n", "value": "=event.left"}]}},
	"onAttach": "vars.s += 'A'", "onPlayStart": {"body": "vars.s += 'S'"}, "onDetach": ["vars.s += 'D'"],
	"onTick": {"steps": [{"op": "run", "component": "health", "action": "damage", "params": {"amount": "=self.rate / 6"}}]},
	"graphs": {"curing": {"nodes": [{"id": "in", "kind": "start"}, {"id": "tell", "kind": "emit", "event": "cured"},
		{"id": "stop", "kind": "set", "path": "self.rate", "value": 0}],
		"wires": [{"from": "in", "to": "stop"}, {"from": "stop", "to": "tell"}, {"from": "in.bonus", "to": "tell.left"}]}}},
	{"id": "later"}`

func TestAProjectComponentWorksLikeABuiltIn(t *testing.T) {
	s := start(t, sceneWith(venom, `"components": [{"type": "venom"}]`)).ticks(3)
	checks := "[find('#hero').check('venom', 'active'), find('#hero').check('venom', 'strong')]"
	s.expect("find('#hero').get('health').hp", "27")
	s.expect(checks, "[true,true]")
	s.eval("find('#hero').run('venom', 'cure', {bonus: '4'})")
	s.ticks(3).expect(checks, "[false,false]")
	s.eval("find('#hero').components.detach('venom')")
	s.expect("vars", `{"n":4,"s":"ASD"}`)
}

func TestInstallReplacesTheProjectsComponents(t *testing.T) {
	registry := builtin.NewRegistry()
	flow.Install(registry, &record.Scene{Definitions: []value.Value{parse(t, `{"id": "old"}`)}})
	shared := &record.Scene{Definitions: []value.Value{parse(t, `{"id": "shared", "onTick": "("}`)}}
	_, problems := flow.Install(registry, &record.Scene{Included: []record.Included{{Path: "common.json", Scene: shared}},
		Definitions: []value.Value{parse(t, `{"id": "fresh"}`), parse(t, `{"id": "sHared"}`)}})
	if registry.Get("old") != nil || registry.Get("fresh") == nil || registry.Get("shared").Origin != "common.json" {
		t.Errorf("the components are %v", registry.List())
	}
	mustSay(t, problems, `the id "sHared" is taken`)
	mustSay(t, problems, "common.json: error: shared.onTick")
}

func TestABrokenDeclarationIsLeftOutButABrokenBodyIsNot(t *testing.T) {
	for definition, c := range map[string]struct {
		says  string
		alive bool
	}{
		`[]`:                                    {`must be a record with an "id"`, false},
		`{"id": "X"}`:                           {"not a valid name", false},
		`{"id": "x", "requires": ["x"]}`:        {"x requires x", false},
		`{"id": "x", "fields": {"a": "numbr"}}`: {`try "number"`, false},
		`{"id": "x", "actions": {"go": {}, "gO": {}}}`:                   {`"gO" is taken`, false},
		`{"id": "x", "requires": ["helth"]}`:                             {`try "health"`, true},
		`{"id": "x", "onTik": ""}`:                                       {`warning: x: a component has no key "onTik"; try "onTick"`, true},
		`{"id": "x", "onTick": {"kind": "lua"}}`:                         {`not "lua"`, true},
		`{"id": "x", "onTick": {"graph": "g"}}`:                          {`x has no graph "g"`, true},
		`{"id": "x", "onTick": {"graph": "g"}, "graphs": {"g": {}}}`:     {"no start node", true},
		`{"id": "x", "handlers": {"health.dide": ""}}`:                   {`try "health.died"`, true},
		`{"id": "x", "conditions": {"ok": {"steps": [{"op": "wait"}]}}}`: {"a condition cannot wait", true},
		`{"id": "x", "onTick": "vars.scor = 1"}`:                         {`no variable "scor"`, true},
		`{"id": "x", "migrate": {"one": ""}}`:                            {"named for the version", true},
	} {
		registry := builtin.NewRegistry()
		_, problems := flow.Install(registry, &record.Scene{Definitions: []value.Value{parse(t, definition)}})
		if d := mustSay(t, problems, c.says); d.Offset == 0 || (registry.Get("x") != nil) != c.alive {
			t.Errorf("%s: offset %d; alive should be %v", definition, d.Offset, c.alive)
		}
	}
}

func TestAScriptThatDoesNotCompileReportsItsLineWhenItRuns(t *testing.T) {
	s := start(t, sceneWith(`{"id": "x", "fields": {"k": "number"}, "onTick": "self.k++\n)"}`, `"components": [{"type": "x", "fields": {"k": 3}}]`)).ticks(1)
	mustSay(t, s.log, "hero, x.onTick, line 2")
	if got := s.eval("find('#hero').get('x').k"); got != "3" {
		t.Errorf("the field holds %s", got)
	}
}

func TestMigrationsMayBeScriptsOrSteps(t *testing.T) {
	s := load(t, sceneWith(`{"id": "x", "version": 3, "fields": {"k": "number"}, "migrate": {
		"1": {"body": "self.mid = self.old + 1; delete self.old"},
		"2": {"steps": [{"op": "set", "path": "self.k", "value": "=self.mid * 2"}, {"op": "script", "body": "delete self.mid"}]}}}`, `"x": 0`))
	fields := parse(t, `{"old": 4}`)
	for version := 1; version < 3; version++ {
		var err error
		if fields, err = s.Registry().Get("x").Migrate[version](fields); err != nil {
			t.Fatal(err)
		}
	}
	if fields.JSON() != `{"k":10}` {
		t.Errorf("got %s", fields)
	}
}

func TestEveryDescribedComponentCanBeDeclaredAgain(t *testing.T) {
	for _, def := range builtin.NewRegistry().List() {
		registry, described := builtin.NewRegistry(), flow.Describe(def).With("id", value.Str("copy"))
		if _, problems := flow.Install(registry, &record.Scene{Definitions: []value.Value{described}}); len(problems) > 0 {
			t.Errorf("%s: %v", def.ID, problems)
		} else if again := flow.Describe(registry.Get("copy")); !again.Equal(described) {
			t.Errorf("%s became\n%s", described.JSON(), again.JSON())
		}
	}
}

const rolling = `{"id": "dice", "fields": {"sides": {"type": "integer", "default": "=2 + 4"}, "twice": {"type": "number", "default": "=self.sides * 2"},
	"at": {"type": "vector", "default": {"x": 1, "y": "=self.twice"}}, "sign": {"type": "string", "default": "==x"}}}`

func TestADefaultThatIsAnExpressionIsWorkedOutForEachThingThatLeavesItUnset(t *testing.T) {
	s := start(t, strings.Replace(sceneWith(rolling, `"components": [{"type": "dice", "fields": {"twice": "=self.sides + 1"}}]`),
		`"coin", "components": [`, `"coin", "components": [{"type": "dice"}, `, 1))
	s.expect("find('#hero').get('dice')", `{"sides":6,"twice":7,"at":{"x":1,"y":7},"sign":"=x"}`)
	s.expect("find('#a').components.attach('dice').twice", "12")
	s.expect("find('#b').components.attach('dice', {sides: 4}).at.y", "8")
	s.expect("[runtime.spawn('coin').get('dice').twice, runtime.spawn('coin', {dice: {sides: 10}}).get('dice').twice]", "[12,20]")
}

func TestADefaultsExpressionIsCheckedAndBelongsOnlyToAField(t *testing.T) {
	for members, want := range map[string]string{
		`"fields": {"a": {"type": "number", "default": "=1 +"}}`:                        "x.fields.a",
		`"fields": {"a": {"type": "list", "of": {"type": "number", "default": "=1"}}}`:  "cannot be an expression",
		`"actions": {"go": {"params": {"by": {"type": "string", "default": "=text"}}}}`: `write "=="`,
	} {
		mustSay(t, load(t, sceneWith(`{"id": "x", `+members+`}`, `"x": 0`)).problems, want)
	}
}
