package scene_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"diorama/runtime/diag"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

const handWritten = `T {
  let lamp = T { name = "lamp" }
  Animation.looping() {
    Keyframe.at(0) {
      Action.set_color(lamp, [1, 0, 0, 1])
      Action.set_color("#lamp", [0, 1, 0, 1])
    }
  }
}
`

var anyGUID = regexp.MustCompile(`[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}`)

func TestAHandleIsSavedAsAGUIDAndASelectorAsTyped(t *testing.T) {
	f := open(t, "a.mms", handWritten)
	saved := f.mms()
	want := strings.ReplaceAll(`T {
  T {
    name = "lamp"
    guid = "ID"
  }
  Animation.looping() {
    Keyframe.at(0.0) {
      Action.set_color(["@uuid:ID"], [1.0, 0.0, 0.0, 1.0])
      Action.set_color(["#lamp"], [0.0, 1.0, 0.0, 1.0])
    }
  }
}
`, "ID", anyGUID.FindString(saved))
	if diff := cmp.Diff(want, saved); diff != "" {
		t.Fatal(diff)
	}
	again := open(t, "a.mms", saved)
	w := world.New(again.registry, 1)
	if err := w.Load(world.Source{Scene: again.Scene}); err != nil {
		t.Fatal(err)
	}
	rig := w.Scene().Children()[0]
	for _, action := range again.Scene.Root.Children[0].Components[0].Fields.At("clips", "0", "keyframes", "0", "actions").Items() {
		if target := action.At("targets", "0"); rig.Resolve(target) != rig.Children()[0] {
			t.Errorf("%s does not reach the lamp", target)
		}
	}
	if !f.HandWritten(f.registry) || again.HandWritten(again.registry) {
		t.Error("only the first file is hand-written")
	}
	f.Scene.Root.Children[0].Components = nil
	if strings.Contains(f.mms(), "guid") {
		t.Error("the GUID outlived the last ref to it")
	}
}

func TestMMSSpellings(t *testing.T) {
	for text, want := range map[string]string{
		`Transform.position(1, -2 * 3, (1 + 1) / 4).scale(2, 3, 1).rotation(0, 0, 1.5707963267948966)`: `"x":1,"y":-6,"rotation":90,"scaleX":2,"scaleY":3,"layer":0.5}`,
		`T { position = [1 -2]; scale(2), rotation(45) }`:                                              `{"x":1,"y":-2,"rotation":45,"scaleX":2,"scaleY":2}`,
		`T.rotation(0, 0, 30deg).position(4px, 50%)`:                                                   `"x":4,"y":50,"rotation":30,"mms":{"rotation unit":"deg","x unit":"px","y unit":"%"}`,
		`T.name(hero).tags("a").color(1, 0, 0) { visible = false }`:                                    `{"name":"hero","tags":["a"],"color":[1,0,0],"visible":false}`,
		`T { HEALTH.max_hp(5).destroy_on_death() { enabled = false } }`:                                `{"type":"health","version":1,"enabled":false,"fields":{"maxHp":5,"destroyOnDeath":true}}`,
		`T { Shape.ellipse() Text { 'it\'s' } }`:                                                       `{"kind":"ellipse"}},{"type":"text","version":1,"fields":{"text":"it's"}}`,
		`Timer {}`:                                                                                     `"components":[{"type":"timer","version":1}],"objects":[]`,
		`let n = 1 let at = {p = [7, 8]} T { let n = 2 x = n } T { x = n y = at.p[1] }`:                `[{"x":2},{"x":1,"y":8}]`,
		`let a = T { name = "a" } let b = T { name = "b" } T { name = "c" a }`:                         `[{"name":"b"},{"name":"c","children":[{"name":"a"}]}]`,
		`T { name = "h" } T { T { name = "h" } Follow.target(query("#h")) }`:                           `[{"name":"h"},{"components":[{"type":"follow","version":1,"fields":{"target":"@uuid:ID"}}],"children":[{"name":"h","guid":"ID"}]}]`,
		`T { A.paused().length(2).resolve_targets("on_play") { name = "a" } A {} }`:                    `"clips":[{"name":"a","mode":"paused","length":2,"resolveTargets":"onPlay"},{}]`,
		`T { A { KF.at(1) { AC.set_position(["#a", "#b"], [1, 2, 0]).over(0.5).ease(out) } } }`:        `{"component":"thing","action":"moveTo","targets":["#a","#b"],"params":{"x":1,"y":2},"over":0.5,"ease":"out"}`,
		`T { A { KF.at(1) { Action.run("health", "damage", "#a", {amount = 5}) } } }`:                  `{"component":"health","action":"damage","targets":["#a"],"params":{"amount":5}}`,
		`T { Poison.per_second(3) } define poison { fields { perSecond = "number" } }`:                 `{"type":"poison","version":1,"fields":{"perSecond":3}}`,
	} {
		doc, _ := value.Parse(open(t, "a.mms", text).json())
		wantAll(t, anyGUID.ReplaceAllString(doc.JSON(), "ID"), want)
	}
}

const everyStatement = `// About the scene.

name = "Cave"

settings {
  // Wide enough for the HUD.
  width = 320
  background = "#000000" // night
}

variables {
  score = 0.0
}

include "common.mms"

// Drains health.
define poison {
  fields = {
    doses = {type = "integer", default = 3}
    // More to come.
  }
  onTick = {
    body = [
      "let a = 1", // first
      "log(a)",
    ]
  }
}

// The usual enemy.
blueprint goblin T {
  Poison {
    version = 1
    doses = 2
  }
  T {
    name = "club"
  }
}

flow {
  nodes = [
    {id = "go", kind = "event", event = "game.start"},
  ]
}

/* Two
   lines. */
T.scale(2.0, 2.0, 1.0) {
  // Up in the corner.
  position(1.0, 2.0)
  name = "boss" // its name
  blueprint = "goblin"
  // Hard to kill.
  Health {
    hp = 90.0 // a lot
  }
  removed = ["poison"]
  override "#club" T {
    color = "red"
  }
  Animation.once() {
    // At the start.
    Keyframe.at(0.0) {
      Action.run("health", "kill") // alas
    }
  }
  // The end of the boss.
} // after it
// The end of the file.
`

func TestCommentsStayWithTheirItems(t *testing.T) {
	f := open(t, "a.mms", everyStatement, "common.mms", "version = 14")
	for _, got := range []string{f.mms(), open(t, "a.json", f.json()).mms()} {
		if diff := cmp.Diff(everyStatement, got); diff != "" {
			t.Error(diff)
		}
	}
	if problems := f.problems(); problems != "" {
		t.Error(problems)
	}
	boss := f.Scene.Root.Children[0]
	boss.Comments = boss.Comments.Append(value.Str("Typed in the inspector. "))
	wantAll(t, f.mms(), "// Typed in the inspector.\nT.scale")
	boss.Components = boss.Components[1:]
	wantAll(t, f.mms(), "Hard to kill.", "a lot")
}

const foreignText = `let size = [2wu, 3wu]
// Shared.
let skin = Texture.from("a.png")
let cube = T.position(0, 0, 0).rotation(0.5, 0, 0).scale(1, 1, 0.25).spin_quat(0, 1) {
    Mesh.cube() {
        // inside
        skin
        width(size[0] / 2)
    }
    Health { hp = 1  Glow.on() }
}
Animation { Keyframe.at(1) { cube.wobble(cube, size) } }
`

func TestWhatMeansNothingHereIsKeptAsWritten(t *testing.T) {
	f := open(t, "a.mms", foreignText)
	wantLossless(t, f)
	wantAll(t, anyGUID.ReplaceAllString(f.mms(), "ID"), "// Shared.", ".rotation(0.5, 0.0, 0.0).scale(1.0, 1.0, 0.25).spin_quat(0, 1) {",
		"  Mesh.cube() {\n      // inside\n      Texture.from(\"a.png\")\n      width(2wu / 2)\n  }", "Glow.on()",
		`query("@uuid:ID").wobble("@uuid:ID", [2wu, 3wu])`, `guid = "ID"`)
	wantAll(t, f.problems(), `a.mms:5:5: warning: the component "Mesh" means nothing here`, `a.mms:4:69: warning: ".spin_quat(0, 1)" means nothing here`)
	if diag.HasErrors(f.Check(f.registry)) {
		t.Error(f.problems())
	}
}

func TestAKeptComponentComesBackWithItsDefinition(t *testing.T) {
	orphan := open(t, "a.mms", "include \"common.mms\" T {\n// Nasty.\nPoison { per_second(3) // slow\n} }").json()
	f := open(t, "a.json", orphan, "common.mms", `define poison { fields { perSecond = "number" } }`)
	if c := f.Scene.Root.Children[0].Components[0]; c.Type != "poison" || c.Fields.Get("perSecond").Num() != 3 || c.Extra.Len() > 0 {
		t.Errorf("got %+v", c)
	}
	wantAll(t, f.mms(), "// Nasty.\n  Poison {", "perSecond = 3.0 // slow")
}

func TestBadMMSNamesCauseAndPlace(t *testing.T) {
	doubling := "let a0 = [1, 1]\n"
	for i := range 40 {
		doubling += strings.NewReplacer("N", value.Int(i+1).JSON(), "P", value.Int(i).JSON()).Replace("let aN = [aP, aP]\n")
	}
	for text, want := range map[string]string{
		"T {}\nfor i in range(3) { T {} }":                    `a.mms:2:1: error: "for" is not supported`,
		"let f = fn(a) { a }":                                 `a.mms:1:9: error: "fn" is not supported`,
		"X {\n  if a { }\n}":                                  `a.mms:2:3: error: "if" is not supported`,
		`import { a } from "b.mms"`:                           `a.mms:1:1: error: "import" is not supported; include`,
		"T {\n  Health {\n    hp = 1\n":                       `a.mms:2:10: error: unexpected end of the file: this "{" is never closed; the file is truncated`,
		"T {\n  x = \n}":                                      `a.mms:3:1: error: expected a value, but found "}"`,
		"T { x = 1,5 }":                                       `a.mms:1:11: error: expected a Thing, a component or name = value, but found a number; write a number with a decimal point`,
		"T { x = 1 / 0 }":                                     `a.mms:1:11: error: 1 / 0 gives no finite number`,
		"T { name = \"hero }\n":                               `a.mms:1:12: error: this text has no closing quote`,
		"T {\n<<<<<<< HEAD\n}":                                `a.mms:2:1: error: this is a merge conflict mark`,
		"variables { a = 1 a = 2 }":                           `a.mms:1:19: error: duplicate key "a"`,
		"let a = T {} a a":                                    `a.mms:1:16: error: a is placed a second time`,
		"T {}\non(\"Click\", fn() { 1 })":                     `a.mms:2:13: error: "fn" is not supported`,
		"T {}\nfn go() {}":                                    `a.mms:2:1: error: "fn" is not supported`,
		"version = 15":                                        `a.mms:1:11: error: the file is version 15`,
		`{"objects": []}`:                                     `this looks like JSON`,
		strings.Repeat("T {", 257) + strings.Repeat("}", 257): `nesting 256 deep`,
		"x = " + strings.Repeat("(", 9999):                    `nesting 256 deep`,
		"T { a = " + strings.Repeat("[", 255) + strings.Repeat("]", 255) + "}": `nesting 256 deep`,
		doubling: `limit of what let can repeat`,
	} {
		_, err := tryOpen("a.mms", text)
		if err == nil {
			t.Errorf("%s was accepted", text)
		} else {
			wantAll(t, diag.From(err, diag.Place{}).String(), want)
		}
	}
}
