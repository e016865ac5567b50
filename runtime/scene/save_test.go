package scene_test

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/google/go-cmp/cmp"
	"github.com/google/uuid"

	"diorama/runtime/builtin"
	"diorama/runtime/diag"
	"diorama/runtime/ref"
	"diorama/runtime/scene"
	"diorama/runtime/value"
)

const clean = `{
  "version": 14,
  "name": "Café",
  "settings": {
    "width": 320,
    "height": 200
  },
  "variables": {
    "score": 0
  },
  "projectComponents": [
    {
      "id": "drain",
      "version": 2,
      "fields": {
        "rate": {
          "type": "number",
          "default": 2
        }
      },
      "onTick": {
        "kind": "script",
        "body": [
          "let lost = self.rate * dt",
          "vars.score -= lost"
        ]
      }
    }
  ],
  "objects": [
    {
      "name": "hero",
      "tags": ["player"],
      "x": 0.1,
      "y": 0.570710678118,
      "visible": true,
      "components": [
        {
          "type": "health",
          "version": 1,
          "fields": {
            "hp": 26,
            "maxHp": 30
          }
        },
        {
          "type": "sprite",
          "version": 1,
          "enabled": false,
          "fields": {
            "image": "art/tiles/hero.png"
          }
        }
      ],
      "children": [
        {
          "name": "sword"
        }
      ]
    }
  ]
}
`

func TestSavingAgainAndAgainGivesTheSameBytes(t *testing.T) {
	text := clean
	for range 10 {
		text = open(t, "a.json", text).json()
		text = open(t, "a.mms", open(t, "a.json", text).mms()).json()
	}
	if diff := cmp.Diff(clean, text); diff != "" {
		t.Error(diff)
	}
}

func wide(text string, bigEndian bool) string {
	var out []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		if bigEndian {
			unit = unit<<8 | unit>>8
		}
		out = append(out, byte(unit), byte(unit>>8))
	}
	return string(out)
}

func TestFilesAsPeopleSaveThemReadLikeCleanOnes(t *testing.T) {
	replaced := func(pairs ...string) func(string) string { return strings.NewReplacer(pairs...).Replace }
	habits := map[string]func(string) string{
		"BOM":             func(s string) string { return "\ufeff" + s },
		"CRLF":            replaced("\n", "\r\n"),
		"CR":              replaced("\n", "\r"),
		"tabs":            replaced("  ", "\t"),
		"UTF-16":          func(s string) string { return wide("\ufeff"+s, false) },
		"UTF-16, big end": func(s string) string { return wide("\ufeff"+s, true) },
		"trailing commas": replaced(`"player"]`, `"player",]`, `"sword"`, `"sword",`),
		"quoted numbers":  replaced(" 26", ` "26"`, " 320", ` " 320 "`, " 14", ` "14"`, `": 0.1`, `": "0,1"`, `"version": 1,`, `"version": "1",`, "false", `"No"`),
		"letter case": replaced("objects", "Objects", "maxHp", "MAXHP", "health", "HEALTH", "Health", "HEALTH", "onTick", "ontick", "width", "Width",
			`"type"`, `"Type"`, `"script"`, `"Script"`, "visible", "VISIBLE", "children", "Children", "fields", "Fields"),
		"backslashes":        replaced("art/tiles/", `art\\tiles\\`),
		"single backslashes": replaced("art/tiles/", `art\tiles\`),
		"a script as one string": func(s string) string {
			return strings.Replace(squeezed(s), `[ "let lost = self.rate * dt", "vars.score -= lost" ]`, `"let lost = self.rate * dt\r\nvars.score -= lost"`, 1)
		},
	}
	for name, text := range map[string]string{"a.json": clean, "a.mms": open(t, "a.json", clean).mms()} {
		for habit, change := range habits {
			changed := change(text)
			if name == "a.mms" && (habit == "quoted numbers" || habit == "a script as one string") {
				changed = strings.Replace(text, " 26.0", ` "26"`, 1)
			}
			if diff := cmp.Diff(clean, open(t, name, changed).json()); diff != "" {
				t.Errorf("%s with %s: %s", name, habit, diff)
			}
		}
	}
}

func TestWhatCannotBeReadIsSavedAsItCame(t *testing.T) {
	const text = `{ "version": 14, "objects": [ { "name": "a", "x": 1e999, "y": "=0/0", "components": [ ` +
		`{ "type": "Mystery", "fields": { "Big": 12345678901234567891 } }, ` +
		`{ "type": "health", "version": 9, "fields": { "HP": "5" } }, ` +
		`{ "type": "shape", "version": 1, "fields": { "width": "abc", "glow": null }, "note": "mine" }, 7 ], ` +
		`"guid": "nope", "children": 3, "X": 2 }, "stray" ], "editor": { "zoom": 2 } }`
	f := open(t, "a.json", text)
	for _, got := range []string{f.json(), open(t, "a.mms", f.mms()).json()} {
		if squeezed(got) != text {
			t.Errorf("got  %s\nwant %s", squeezed(got), text)
		}
	}
	hero := f.Scene.Root.Children[0]
	hero.Add(f.Scene.NewThing())
	wantAll(t, squeezed(f.json()), `"children": [{}]`, `"children (unread)": 3`)
}

func TestChangingOneValueChangesOneLine(t *testing.T) {
	f := open(t, "a.json", clean)
	before := [][]string{strings.Split(f.json(), "\n"), strings.Split(f.mms(), "\n")}
	health := f.Scene.Root.Children[0].Component("health")
	health.Fields = health.Fields.Without("hp").With("hp", value.Num(12345678.25))
	for i, text := range []string{f.json(), f.mms()} {
		changed := 0
		for n, line := range strings.Split(text, "\n") {
			if line != before[i][n] {
				changed++
			}
		}
		if changed != 1 {
			t.Errorf("%d lines changed in\n%s", changed, text)
		}
	}
}

func TestAGUIDIsWrittenOnlyIfGivenOrReferredTo(t *testing.T) {
	const given = "8c4f3e72-1234-4678-9abc-def012345678"
	f := open(t, "a.json", `{"blueprints": [{"id": "b", "object": {"children": [{"name": "part"}]}}],
		"objects": [{"guid": "`+given+`"}, {}, {}, {"blueprint": "b"}, {"components": [{"type": "mystery"}]}]}`)
	things := f.Scene.Root.Children
	for _, thing := range things[1:4] {
		thing.GUID = uuid.New()
	}
	instance, _ := f.Scene.Expand(things[3])
	script := "find('" + ref.ByGUID(things[1].GUID) + "'); find('" + ref.ByGUID(instance.Children[0].GUID) + "')"
	things[4].Components[0].Fields = value.Record(value.M("script", value.Str(script)))
	for i, want := range []bool{true, true, false, true} {
		if got := strings.Contains(f.json(), `"guid": "`+things[i].GUID.String()); got != want {
			t.Errorf("Thing %d: written is %v", i, got)
		}
	}
}

func TestPathsStayRightWhenASceneMoves(t *testing.T) {
	project := filepath.Join(t.TempDir(), "Документы", "My Game")
	if err := os.MkdirAll(project, 0o755); err != nil {
		t.Fatal(err)
	}
	name := filepath.Join(project, "a.scene.json")
	if err := os.WriteFile(name, []byte(`{"include": ["common.mms"],
		"projectComponents": [{"id": "door", "fields": {"next": {"type": "scene", "default": "b.mms"}}}],
		"flow": {"nodes": [{"id": "go", "kind": "componentAction", "component": "game", "action": "goToScene", "params": {"scene": "c.mms"}}]},
		"objects": [{"name": "勇者", "components": [{"type": "sprite", "fields": {"image": "a#1.png"}}, {"type": "text", "fields": {"text": "a#1.png", "font": "bold"}}]},
		{"name": "Bob's #2", "components": [{"type": "sprite", "fields": {"image": "=vars.skin"}}]}]}`), 0o644); err != nil {
		t.Fatal(err)
	}
	registry := builtin.NewRegistry()
	f, err := scene.Open(name, registry)
	if err != nil {
		t.Fatal(err)
	}
	scene.Rebase(f.Scene, registry, project, filepath.Join(project, "levels"))
	wantAll(t, opened{f, registry}.json(), `"../common.mms"`, `"default": "../b.mms"`, `"scene": "../c.mms"`, `"image": "../a#1.png"`,
		`"text": "a#1.png"`, `"font": "bold"`, `"=vars.skin"`, `"勇者"`, `"Bob's #2"`)
}

func TestAThingGoesToTheClipboardAndBack(t *testing.T) {
	f := open(t, "a.json", clean)
	hero := f.Scene.Root.Children[0]
	text := scene.ThingValue(hero, f.registry).JSON()
	v, _ := value.Parse(text)
	pasted, problems := scene.ReadThing(f.Scene, v, f.registry)
	if len(problems) > 0 || pasted.ID == hero.ID || pasted.Pos != 0 || scene.ThingValue(pasted, f.registry).JSON() != text {
		t.Errorf("pasted %+v with %v", pasted, problems)
	}
}

func TestAComponentFileReadsAsPeopleSaveIt(t *testing.T) {
	name := filepath.Join(t.TempDir(), "poison.json")
	read := func(text string) (value.Value, error) {
		if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
		return scene.ReadComponent(name)
	}
	if v, err := read(wide("\ufeff{\r\n\t\"id\": \"poison\", // mine\r\n}", false)); err != nil || v.JSON() != `{"id":"poison"}` || v.Get("id").Pos() != 0 {
		t.Errorf("read %s, %v", v, err)
	}
	_, err := read("{\r\n=======\r\n}")
	wantAll(t, diag.From(err, diag.Place{}).String(), "poison.json:2:1: error: this is a merge conflict mark")
}

func TestQuotedNumbersInVariablesAreReadOrPointedOut(t *testing.T) {
	const variables = `"variables": {"score": "12", "code": "007", "spot": ["-1.5", "2.0"]}}`
	if f := open(t, "a.json", `{"version": "14", `+variables); f.Scene.Variables.JSON() != `{"score":12,"code":"007","spot":[-1.5,2]}` || f.problems() != "" {
		t.Errorf("in a file that quotes its numbers they are %s\n%s", f.Scene.Variables, f.problems())
	}
	wantAll(t, open(t, "a.json", `{"version": "14", "objects": [{"flow": {"nodes": [{"id": "1", "kind": "value", "value": "5"}]}}]}`).json(), `"id": "1"`, `"value": 5`)
	f := open(t, "a.json", `{"version": 14, `+variables)
	wantAll(t, f.json(), `"score": "12"`)
	if want := `a.json:1:40: warning: the variable score is the text "12", to which + joins instead of adding; for a number, write 12 without the quotes`; f.problems() != want {
		t.Error(f.problems())
	}
}

// stingy takes some bytes, and then fails.
type stingy struct{ room, largest int }

func (w *stingy) Write(data []byte) (int, error) {
	if w.room, w.largest = w.room-len(data), max(w.largest, len(data)); w.room < 0 {
		return 0, io.ErrShortWrite
	}
	return len(data), nil
}

func TestALargeSceneIsWrittenInPieces(t *testing.T) {
	f := open(t, "a.mms", `T { name = "level" `+strings.Repeat("T { x = 1 Health { hp = 2 } T { name = a } } // note\n", 3000)+"}")
	wantLossless(t, f)
	for _, name := range []string{"a.json", "a.mms"} {
		out := &stingy{room: 100_000}
		if err := scene.Write(out, f.Scene, f.registry, name); err != io.ErrShortWrite || out.largest > 40_000 {
			t.Errorf("%s: %v, with a piece of %d bytes", name, err, out.largest)
		}
	}
}
