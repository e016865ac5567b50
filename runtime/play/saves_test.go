package play

import (
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"diorama/runtime/builtin"
	"diorama/runtime/scene"
)

// inFiles plays a scene among some files, which are given as a name and then a text.
func inFiles(t *testing.T, saves Saves, first string, more ...string) session {
	t.Helper()
	files := fstest.MapFS{}
	for i := 0; i < len(more); i += 2 {
		files[more[i]] = &fstest.MapFile{Data: []byte(more[i+1])}
	}
	file, err := scene.OpenFS(files, first, builtin.NewRegistry())
	if err != nil {
		t.Fatal(err)
	}
	return begin(t, Options{Scene: file.Scene, Path: first, FS: files, Seed: 1, Saves: saves})
}

const (
	coins   = `{"name": "coin", "x": 1}, {"name": "coin", "x": 2}, {"name": "coin", "x": 3}`
	ticking = `{"nodes": [{"id": "s", "kind": "event", "event": "game.start"}, {"id": "w", "kind": "wait", "seconds": 0.5},
		{"id": "d", "kind": "set", "path": "vars.n", "value": "=vars.n + 1"}], "wires": [{"from": "s", "to": "w"}, {"from": "w", "to": "d"}]}`
)

// Each scene is played for ten ticks, changed by play and saved. The patch is pairs of an old text and a new one.
// The game is then loaded into the patched scene, and played for half a second more.
var patches = map[string]struct {
	scene, play string
	patch       []string
	ask, want   string
}{
	"namesakes go by their places, not their order": {`"objects": [` + coins + `]`, `findAll("#coin")[1].run("thing", "destroy"); find("#coin").y = 7`,
		[]string{coins, `{"name": "coin", "x": 9}, {"name": "coin", "x": 2}, {"name": "coin", "x": 1}`}, `findAll("#coin").map(t => [t.x, t.y])`, `[[9,0],[1,7]]`},
	"a Thing gains namesakes": {`"objects": [{"name": "coin", "x": 2, "children": [{"name": "glint"}]}]`, `find("#glint").y = 7`,
		[]string{`"objects": [`, `"objects": [{"name": "coin", "children": [{"name": "glint"}]}, `}, `findAll("#glint").map(t => t.y)`, `[0,7]`},
	"a Thing gains a GUID": {`"objects": [{"name": "a"}]`, `find("#a").y = 7`,
		[]string{`"a"`, `"a", "guid": "8c4f3e72-1234-4678-9abc-def012345678"`}, `find("#a").y`, `7`},
	"a GUID outlasts a new name": {`"objects": [{"name": "a", "guid": "8c4f3e72-1234-4678-9abc-def012345678"}]`, `find("#a").y = 7`,
		[]string{`{"name": "a",`, `{"name": "a"}, {"name": "b",`}, `[find("#a").y, find("#b").y]`, `[0,7]`},
	"a moved Thing stays where play left it": {`"objects": [{"name": "a"}, {"name": "b"}]`, `find("#a").x = 7`,
		[]string{`{"name": "a"}, {"name": "b"}`, `{"name": "group", "x": 100, "children": [{"name": "a", "x": -100}, {"name": "b", "x": 5}]}`},
		`[find("#group > #a").x, find("#group > #b").x]`, `[-93,5]`},
	"a new Thing starts": {`"variables": {"n": 0}, "objects": [{"name": "a"}]`, `vars.n = 10`,
		[]string{`{"name": "a"}`, `{"name": "new", "x": "=vars.n", "flow": ` + ticking + `}, {"name": "a"}`}, `[findAll("*"), find("#new").x, vars.n]`, `[["new","a"],10,11]`},
	"a removed Thing lets go of the hero": {`"objects": [{"name": "cart", "x": 40}, {"name": "hero"}]`, `find("#hero").parent = find("#cart")`,
		[]string{`{"name": "cart", "x": 40}, `, ``}, `findAll("*")`, `["hero"]`},
	"untouched values follow": {`"variables": {"price": 10, "gold": 0, "bag": {"keys": 0, "size": 1}}, "objects": [{"name": "a", "x": 1, "y": 1, "tags": ["old"]}]`,
		`vars.gold = 7; vars.bag.keys = 2; find("#a").x = 9; find("#a").tags = ["old", "hurt"]`,
		[]string{`"price": 10, "gold": 0`, `"price": 5, "gold": 1`, `"size": 1`, `"size": 3, "gems": 4`, `"y": 1`, `"y": 2`, `"x": 1`, `"x": 2`, `"old"`, `"new"`},
		`[vars, find("#a").x, find("#a").y, find("#a").tags]`, `[{"price":5,"gold":7,"bag":{"keys":2,"size":3,"gems":4}},9,2,["hurt","new"]]`},
	"full health follows its maximum": {`"objects": [{"name": "a", "components": [{"type": "health", "fields": {"maxHp": 10}}]},
		{"name": "b", "components": [{"type": "health", "fields": {"maxHp": 10}}]}]`, `find("#b").run("health", "damage")`,
		[]string{`10`, `20`}, `findAll("Health").map(t => t.get("health").hp + "/" + t.get("health").maxHp)`, `["20/20","9/20"]`},
	"only a changed expression is worked out again": {`"variables": {"n": 1}, "projectComponents": [{"id": "c", "fields": {"a": {"type": "number"}, "b": {"type": "number"}, "c": {"type": "number"}}}],
		"components": [{"type": "c", "fields": {"a": "=vars.n", "b": "=vars.n * 2", "c": "=vars.n * 4"}}]`, `vars.n = 10`,
		[]string{`* 2`, `* 3`, `"=vars.n * 4"`, `6`}, `[get("c").a, get("c").b, get("c").c]`, `[1,30,6]`},
	"components come and go": {`"objects": [{"name": "a", "components": [{"type": "team"}, {"type": "timer"}]}]`,
		`find("#a").components.detach("team"); find("#a").components.attach("inventory")`,
		[]string{`{"type": "timer"}`, `{"type": "health", "fields": {"maxHp": 4}}`}, `[find("#a").components.list(), find("#a").get("health").hp]`, `[["health","inventory"],4]`},
	"a ref that was only looked up follows": {`"objects": [{"name": "a", "x": -500}, {"name": "b", "x": 500}, {"name": "f", "components": [{"type": "follow", "fields": {"target": "#a"}}]}]`,
		`find("#f").x = 0`, []string{`"#a"`, `"#b"`}, `find("#f").x > 0`, `true`},
	"spawned Things follow their blueprint": {`"blueprints": [{"id": "rat", "object": {"name": "rat", "components": [{"type": "health", "fields": {"hp": 5}}],
		"children": [{"name": "tail"}, {"name": "ear"}]}}, {"id": "bat", "object": {"name": "bat"}}]`,
		`runtime.spawn("rat", {"health.hp": 9}); runtime.spawn("rat"); runtime.spawn("bat"); find("#ear").run("thing", "destroy")`,
		[]string{`{"id": "rat"`, `{"id": "mouse"`, `"hp": 5`, `"hp": 6`, `"tail"`, `"nose"`, `"bat"`, `"owl"`, `"blueprints"`, `"renames": [{"kind": "blueprint", "from": "rat", "to": "mouse"}], "blueprints"`},
		`[findAll("*"), findAll("#rat").map(t => t.get("health").hp)]`, `[["rat","nose","rat","nose","ear"],[9,6]]`},
	"renames apply in their order": {`"variables": {"a": 0, "b": 0}, "projectComponents": [{"id": "bag", "fields": {"rows": {"type": "list", "of": {"type": "record", "fields": {"n": {"type": "number"}}}}}}], "components": [{"type": "bag"}]`,
		`vars.a = 1; vars.b = 2; get("bag").rows = [{n: 4}]`,
		[]string{`"bag"`, `"sack"`, `"rows"`, `"items"`, `"n"`, `"count"`, `"variables"`, `"renames": [{"kind": "variable", "from": "a", "to": "t"}, {"kind": "variable", "from": "b", "to": "a"},
			{"kind": "variable", "from": "t", "to": "b"}, {"kind": "member", "in": "bag", "of": "rows", "from": "n", "to": "count"},
			{"kind": "component", "from": "bag", "to": "sack"}, {"kind": "field", "in": "sack", "from": "rows", "to": "items"}], "variables"`},
		`[vars, get("sack").items]`, `[{"a":2,"b":1},[{"count":4}]]`},
	"a migration sees every field": {`"projectComponents": [{"id": "purse", "fields": {"gold": {"type": "number", "default": 1}, "rate": {"type": "number", "default": 100}}}],
		"components": [{"type": "purse", "version": 1}]`, `get("purse").gold = 7`,
		[]string{`"fields": {"gold"`, `"version": 2, "migrate": {"1": {"body": "self.cents = (self.gold ?? 1) * (self.rate ?? 100); delete self.gold"}}, "fields": {"cents"`, `"default": 100`, `"default": 50`},
		`[get("purse").cents, get("purse").rate]`, `[700,50]`},
	"a wait goes on in an edited flow": {`"variables": {"n": 0}, "flow": ` + ticking, ``,
		[]string{`+ 1`, `+ 5`, `"nodes": [`, `"nodes": [{"id": "other", "kind": "wait"}, `}, `vars.n`, `5`},
	"a wait goes on in edited Steps": {`"variables": {"n": 0}, "projectComponents": [{"id": "c", "actions": {"go": {"params": {"by": {"type": "number"}}, "kind": "steps", "steps": [
		{"op": "let", "name": "k", "value": 3}, {"op": "wait", "seconds": 0.1}, {"op": "set", "path": "vars.n", "value": "=k * params.by"}]}}}], "components": [{"type": "c"}]`,
		`run("c", "go", {by: 2})`, []string{`"go"`, `"leave"`, `"params": {`, `"params": {"extra": {"type": "number"}, `, `{"op": "let"`, `{"op": "let", "name": "j", "value": 0}, {"op": "let"`,
			`"variables"`, `"renames": [{"kind": "action", "in": "c", "from": "go", "to": "leave"}], "variables"`}, `vars.n`, `6`},
}

func TestASavedGameOutlastsAPatch(t *testing.T) {
	for name, p := range patches {
		t.Run(name, func(t *testing.T) {
			saves, text := memorySaves{}, "{"+p.scene+"}"
			s := inFiles(t, saves, "s.json", "s.json", text)
			s.steps(10)
			s.eval(p.play + `; run("game", "saveGame")`)
			saved := s.state()
			if s.eval(`run("game", "loadGame")`); !s.state().Equal(saved) {
				t.Errorf("with no patch: %s", difference(s.state(), saved))
			}
			s = inFiles(t, saves, "s.json", "s.json", strings.NewReplacer(p.patch...).Replace(text))
			s.eval(`run("game", "loadGame")`)
			s.eval(`run("game", "saveGame"); run("game", "loadGame")`)
			s.steps(31)
			if s.expect(p.ask, p.want); s.logged() != "" {
				t.Error(s.logged())
			}
		})
	}
}

func TestASavedGameFollowsItsSceneOrGoesToTheStartWithoutIt(t *testing.T) {
	const (
		project = `{"version": 1, "id": "a", "start": "title.json", "variables": {"coins": 0}`
		level   = `{"variables": {"next": ""}, "objects": [{"name": "hero"}]}`
	)
	saves := memorySaves{}
	s := inFiles(t, saves, "one.json", "diorama.json", project+"}", "one.json", level, "title.json", "{}")
	s.eval(`vars.coins = 3; vars.next = "title.json"; find("#hero").x = 9; run("game", "saveGame")`)

	s = inFiles(t, saves, "title.json", "diorama.json", project+`, "renames": [{"kind": "file", "from": "one.json", "to": "levels/cave.json"}]}`,
		"levels/cave.json", level, "title.json", "{}")
	s.eval(`run("game", "loadGame")`)
	s.expect(`[vars, find("#hero").x]`, `[{"coins":3,"next":"../title.json"},9]`)

	s = inFiles(t, saves, "title.json", "diorama.json", project+"}", "title.json", "{}")
	s.eval(`run("game", "loadGame")`)
	if s.expect(`vars`, `{"coins":3}`); !strings.Contains(s.logged(), "one.json, which has gone") {
		t.Errorf("log: %s", s.logged())
	}
}

func TestASavedGameOfFormatOneOutlastsWhatItCan(t *testing.T) {
	text, err := os.ReadFile("testdata/format1.scene.json")
	saved, err2 := os.ReadFile("testdata/format1.saved.json")
	if err != nil || err2 != nil {
		t.Fatal(err, err2)
	}
	const ask = `[vars.n, findAll("#coin").map(t => t.x), find("#hero").get("purse").gold, Math.round(find("#hero").y)]`
	for _, c := range []struct{ old, with, want, logged string }{
		{"", "", `[8,[1,3],7,-10]`, ""},
		{`{"name": "last"}`, `{"name": "last"}, {"name": "coin", "x": 9}`, `[8,[1,3,9],7,-10]`, ""},
		{`"id": "purse",`, `"id": "purse", "version": 2, "migrate": {"1": {"body": "self.gold = (self.gold ?? 0) * 100"}},`, `[8,[1,3],700,-10]`, ""},
		{`"objects": [`, `"objects": [{"name": "bush"},`, `[8,[1,2,3],7,-10]`, "start afresh"},
	} {
		s := inFiles(t, memorySaves{"1": saved}, "format1.scene.json", "format1.scene.json", strings.Replace(string(text), c.old, c.with, 1))
		s.eval(`run("game", "loadGame")`)
		s.steps(15)
		if s.expect(ask, c.want); !strings.Contains(s.logged(), c.logged) || c.logged == "" && s.logged() != "" {
			t.Errorf("with %s, the log has %s", c.with, s.logged())
		}
	}
}
