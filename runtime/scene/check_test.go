package scene_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"diorama/runtime/builtin"
	"diorama/runtime/diag"
	"diorama/runtime/scene"
)

func TestAFileThatCannotBeReadSaysWhyAndWhere(t *testing.T) {
	var multiplying strings.Builder
	for i := range 30 {
		fmt.Fprintf(&multiplying, `{"id": "b%d", "object": {"children": [{"blueprint": "b%d"}, {"blueprint": "b%[2]d"}]}},`, i, i+1)
	}
	for text, want := range map[string]string{
		"": "a.json:1:1: error: the file is empty",
		"{\n  \"objects\": [\n    {\"name\": \"é": "a.json:3:16: error: unexpected end of the file; it is truncated",
		"{\r\n<<<<<<< HEAD\r\n}":                  "a.json:2:1: error: this is a merge conflict mark",
		"{\"name\": \"勇者\", \"name\": 2}":         `a.json:1:16: error: duplicate key "name"`,
		"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR":     "error: this is a binary file",
		"<map/>":                                  "it looks like a Tiled map",
		"[1, 2]":                                  "a.json:1:1: error: this is not a scene: the file holds a list",
		`{"name": "tool", "version": "1.2.0", "scripts": {}}`:                                      "this is not a scene",
		`{"tilesets": [], "layers": [], "version": "1.10"}`:                                        "it looks like a Tiled map",
		"{\n\"version\": 15}":                                                                      "a.json:2:12: error: the file is version 15, but this Diorama reads scenes up to version 14",
		`{"version": "new"}`:                                                                       `the version cannot be "new"`,
		`{"objects": [` + strings.Repeat("{},", 200_001) + `]}`:                                    "more than 200000 Things",
		`{"blueprints": [` + multiplying.String() + `], "objects": [{"blueprint": "b0"}]}`:         "more than 200000 Things",
		`{"objects": [` + strings.Repeat(`{"children": [`, 257) + strings.Repeat("]}", 257) + "]}": "256",
	} {
		if _, err := tryOpen("a.json", text); err == nil {
			t.Errorf("%.80s was accepted", text)
		} else {
			wantAll(t, diag.From(err, diag.Place{}).String(), want)
		}
	}
}

func TestTheDeepestSceneAllowedSurvivesBothForms(t *testing.T) {
	inner := `{"components": [{"type": "animation", "fields": {"clips": [{"keyframes": [{"actions": [{"component": "thing", "action": "hide"}]}]}]}}]}`
	wantLossless(t, open(t, "a.json", `{"objects": [`+strings.Repeat(`{"children": [`, 255)+inner+strings.Repeat("]}", 256)))
}

func TestAnOversizedFileIsRefusedUnread(t *testing.T) {
	name := filepath.Join(t.TempDir(), "big.json")
	if err := os.WriteFile(name, nil, 0o644); err != nil || os.Truncate(name, 256<<20+1) != nil {
		t.Skip("cannot make a sparse file here")
	}
	_, err := scene.Open(name, builtin.NewRegistry())
	wantAll(t, fmt.Sprint(err), "limit of 256 MB")
}

func TestProblemsNameTheirPlaceAndALikelyFix(t *testing.T) {
	f := open(t, "a.json", `{"setings": {}, "settings": {"width": "wide", "inputs": {"jump": ["Spcae"]}}, // note
"objects": [{"name": "hero", "colour": "red", "x": "1,000", "guid": "8c4f3e72-1234-4678-9abc-def012345678", "components": [
{"type": "health", "fields": {"maxHps": 1, "hp": "=1 +"}},
{"type": "helth"},
{"type": "sprite", "fields": {"image": "gone.png"}},
{"type": "follow", "fields": {"target": "#nobody"}},
{"type": "spawner", "fields": {"blueprint": "gobln"}},
{"type": "mover", "version": 7},
{"type": "ikChain", "fields": {"target": "#a >"}},
{"type": "animation", "fields": {"clips": [{"keyframes": [{"actions": [{"component": "health", "action": "damge"}]}]}]}}]},
{"guid": "8c4f3e72-1234-4678-9abc-def012345678", "blueprint": "goblin", "overrides": [{"part": "#hat", "x": 1}]},
{"flow": {"nodes": [{"id": "go", "kind": "componentAction", "component": "game", "action": "goToScene", "params": {"scene": "gone.mms"}}], "wires": [{"from": "x", "to": "go"}]}}],
"blueprints": [{"id": "goblin", "object": {"name": "g", "y": []}}, {"id": "a", "object": {"blueprint": "a"}}],
"projectComponents": [{"id": "odd", "onTick": {"body": "let a\nif ("}}]}`)
	wantAll(t, f.problems(),
		`a.json:1:2: warning: a scene has no key "setings"; try "settings"`,
		`a.json:1:39: error: width cannot be "wide"`,
		`a.json:1:67: warning: the input jump lists "Spcae", which is no key`,
		`a.json:2:30: warning: hero: a Thing has no key "colour"; try "color"`,
		`a.json:2:52: error: hero: x cannot be "1,000": the comma is ambiguous`,
		`a.json:3:31: warning: hero: health has no field "maxHps"; try "maxHp"`,
		`a.json:3:50: error: hero, health.hp: `,
		`a.json:4:1: error: hero, helth: unknown component "helth"; its data is kept; try "health"`,
		`a.json:5:40: error: hero, sprite.image: the image "gone.png" is missing`,
		`a.json:6:41: warning: hero, follow.target: the ref "#nobody" finds no Thing`,
		`a.json:7:45: error: hero, spawner.blueprint: the scene has no blueprint "gobln"; try "goblin"`,
		`a.json:8:1: error: hero, mover: it was saved by version 7`,
		`a.json:9:42: error: hero, ikChain.target: `,
		`health has no action "damge"; try "damage"`,
		`a.json:11:10: error: the GUID 8c4f3e72-1234-4678-9abc-def012345678 is given twice`,
		`a.json:11:96: warning: blueprint "goblin" has no part "#hat"`,
		`flow, node go: the scene "gone.mms" is missing`,
		`a.json:13:62: error: blueprint goblin, g: y cannot be []`,
		`cycle: a > a`,
		`error: odd.onTick, line 2: `)
	if things := f.Scene.Root.Children; things[0].GUID == things[1].GUID {
		t.Error("the later Thing kept the GUID")
	}
}

func TestIncludesShareComponentsAndBlueprints(t *testing.T) {
	f := open(t,
		"levels/one.mms", `include "../lib/foes.json" include "../lib/base.mms" T.blueprint(goblin) { Poison.rate(3) }`,
		"lib/foes.json", `{"include": ["base.mms"], "blueprints": [{"id": "goblin", "object": {"components": [{"type": "sprite", "fields": {"image": "art/g.png"}}]}}]}`,
		"lib/base.mms", "define poison {\n fields { rate = number }\n onTick = \"(\" }")
	problems := f.problems()
	wantAll(t, problems, `lib/foes.json:1:124: error: blueprint goblin, sprite.image: the image "../lib/art/g.png" is missing`, "lib/base.mms:3:11: error: poison.onTick")
	if len(f.Scene.Included) != 2 || strings.Count(problems, "\n") != 1 || strings.Contains(f.mms(), "define") {
		t.Errorf("included %v with\n%s\n%s", f.Scene.Included, problems, f.mms())
	}
}

func TestBadIncludesAreNamedAndTheSceneStillOpens(t *testing.T) {
	f := open(t,
		"a.mms", "include \"b.mms\"\ninclude \"gone.mms\"\ninclude \"bad.json\"\ndefine twin {}\nblueprint twin T {}",
		"b.mms", "include \"a.mms\"\ndefine twin {}\nblueprint twin T {}",
		"bad.json", "{\n,")
	wantAll(t, f.problems(), "b.mms:1:9: error: files include each other in a cycle: a.mms > b.mms > a.mms",
		`a.mms:2:9: error: cannot include "gone.mms": no such file`, `a.mms:3:9: error: cannot include "bad.json"`, "bad.json:2:1: error: expected a key",
		`a.mms:4:8: error: twin: the id "twin" is taken`, `the id "twin" is taken by a blueprint`)
}

func TestMigrationsRunInTurnForThingsAndBlueprints(t *testing.T) {
	const old = `{"type": "poison", "version": 1, "fields": {"dps": 4}}`
	f := open(t, "a.json", `{"projectComponents": [{"id": "poison", "version": 4, "fields": {"rate": {"type": "number"}}, "migrate": {
		"1": {"body": "if (self.dps < 0) throw new Error('negative'); self.rate = self.dps; delete self.dps"}, "3": {"body": "self.rate *= 10"}}}],
		"blueprints": [{"id": "b", "object": {"components": [`+old+`]}}],
		"objects": [{"components": [`+old+`]}, {"blueprint": "b", "overrides": [{"part": "#a", "components": [`+old+`]}]},
		{"components": [{"type": "poison", "version": 3, "fields": {"rate": 1}}]},
		{"name": "bad", "components": [{"type": "poison", "version": 1, "fields": {"dps": -1}}]}]}`)
	saved := squeezed(f.json())
	if n := strings.Count(saved, `"version": 4, "fields": { "rate": 40 }`); n != 3 {
		t.Errorf("%d were migrated in %s", n, saved)
	}
	wantAll(t, saved, `"version": 4, "fields": { "rate": 10 }`, `"version": 1, "fields": { "dps": -1 }`)
	wantAll(t, f.problems(), "a.json:6:34: error: bad, poison.migrate.1", "negative")
}

func TestABrokenDefinitionLosesNoValues(t *testing.T) {
	const whole = `{"projectComponents": [{"id": "poison", "fields": {"rate": {"type": "number"}}}], "objects": [{"components": [{"type": "poison", "version": 1, "fields": {"rate": 7}}]}]}`
	broken := open(t, "a.json", strings.Replace(whole, "number", "numbr", 1))
	wantAll(t, broken.problems(), `try "number"`, "its definition has an error")
	mended := open(t, "a.mms", strings.Replace(broken.mms(), "numbr", "number", 1))
	if want := open(t, "a.json", whole).json(); mended.json() != want || mended.problems() != "" {
		t.Errorf("got %s%s", mended.json(), mended.problems())
	}
}

func TestARefInABlueprintMayMeanItsOwnPartOrTheScenes(t *testing.T) {
	f := open(t, "a.mms", `blueprint arm T { T.name(hand) IKChain.target("#goal").end_effector("#hand") }
		blueprint leg T { Follow.target("#hand") } T.name(goal)`)
	if got, want := f.problems(), `a.mms:2:35: warning: blueprint leg, follow.target: the ref "#hand" finds no Thing`; got != want {
		t.Error(got)
	}
}

func TestCodeIsCheckedAgainstLimitsAndVariables(t *testing.T) {
	f := open(t, "a.mms", `define long { onTick = "`+strings.Repeat("1;", 140_000)+`" }
		define typo { onTick = "vars.scor += 1" } variables { score = 0 } T { x = "=vars.scroe" }`)
	wantAll(t, f.problems(), "256 KB", `"scor"; try "score"`, `"scroe"; try "score"`)
}

func TestLiveTextAndCountsAreChecked(t *testing.T) {
	problems := open(t, "a.mms", `variables = {score = 0}
		T { Text { "{{fine}} {vars.score} {vars.scroe} {1 +}" } Shooter { count = 5000 } }`).problems()
	wantAll(t, problems, "scroe", "error", "error: shooter.count: count cannot be 5000: its limit is 1000")
	if strings.Count(problems, "\n") != 2 {
		t.Errorf("want three problems in:\n%s", problems)
	}
}

func TestAMigrationSeesFieldsSavedInAnyLetterCase(t *testing.T) {
	f := open(t, "a.json", `{"objects": [{"components": [{"type": "p", "version": 1, "fields": {"DPS": 4}}]}],
		"projectComponents": [{"id": "p", "version": 2, "fields": {"rate": "number"}, "migrate": {"1": {"body": "self.rate = self.dps; delete self.dps"}}}]}`)
	if got := f.Scene.Root.Children[0].Components[0].Fields.JSON(); got != `{"rate":4}` {
		t.Errorf("the fields are %s", got)
	}
}

func TestABrokenRequirementIsNotCalledMissing(t *testing.T) {
	problems := open(t, "a.json", `{"projectComponents": [{"id": "x", "requires": ["y"]}, {"id": "y", "requires": ["x"]}]}`).problems()
	wantAll(t, problems, `it requires "y", whose definition has an error`, "y requires x requires y")
}

func TestWiresNameNodesInAnyLetterCase(t *testing.T) {
	if problems := open(t, "a.json", `{"flow": {"nodes": [{"id": "go", "kind": "event", "event": "game.start"}, {"id": "If", "kind": "expression", "test": "true"},
		{"id": "end", "kind": "return"}], "wires": [{"from": "GO", "to": "if"}, {"from": "IF.true", "to": "End"}]}}`).problems(); problems != "" {
		t.Error(problems)
	}
}

func TestTheLimitOfThingsNamesThePlaceThatPassesIt(t *testing.T) {
	many := func(id string) string { return strings.Repeat(`{"blueprint": "`+id+`"},`, 500) }
	_, err := tryOpen("a.json", `{"blueprints": [{"id": "a", "object": {}}, {"id": "b", "object": {"children": [`+many("a")+`]}},
		{"id": "c", "object": {"children": [`+many("b")+`]}}], "objects": [{},
{"blueprint": "c"}]}`)
	wantAll(t, diag.From(err, diag.Place{}).String(), "a.json:3:1:", "200000 Things")
}
