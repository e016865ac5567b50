package playtest

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"diorama/internal/launch"
	"diorama/runtime/builtin"
	"diorama/runtime/geom"
	"diorama/runtime/scene"
	"diorama/runtime/world"
)

// folder is a temporary one.
type folder struct {
	*testing.T
	path string
}

func newFolder(t *testing.T) folder { return folder{t, t.TempDir()} }

func (f folder) write(name, text string) string {
	f.Helper()
	path := filepath.Join(f.path, name)
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		f.Fatal(err)
	}
	return path
}

// listener is a scene with some settings, whose variable `last` holds the latest key event.
func listener(settings string) string {
	return `{"settings": {` + settings + `}, "variables": {"last": "", "presses": 0},
		"objects": [{"name": "ear", "flow": {"nodes": [{"id": "key", "kind": "event", "event": "input.keyPressed"},
			{"id": "note", "kind": "script", "body": "vars.presses++; vars.last = [event.key, event.input, event.player].join()"}],
			"wires": [{"from": "key", "to": "note"}]}}]}`
}

func TestCommandsGiveInput(t *testing.T) {
	for name, c := range map[string]struct{ settings, lines, failure string }{
		"a gamepad works with no set-up": {lines: `press PadA
			expect input.pressed("jump") && input.pressed("confirm") && vars.last == "PadA,jump,1"`},
		"without a project, a key's event names only the scene's own inputs": {settings: `"inputs": {"fire": ["X"]}`, lines: `press Space
			expect vars.last == "Space,,1"
			press X
			expect vars.last == "X,fire,1"`},
		"the scene's own binding wins": {settings: `"inputs": {"Jump": "Z"}`, lines: `press Space
			expect !input.down("jump") && input.down("confirm")
			press Z
			expect input.down("jump")`},
		"a stick is analogue, and a key from half way": {lines: `axis LeftStickX -0.25
			wait 1
			expect input.axis("moveLeft", "moveRight") == -0.25 && !input.down("moveLeft") && run("input", "axis") == -0.25
			axis moveRight 0.5
			wait 1
			axis moveRight 0.4
			wait 1
			axis moveRight 0.6
			wait 1
			expect input.axis("moveLeft", "moveRight") == 0.6 && input.down("moveRight") && vars.presses == 1
			hold A
			wait 1
			expect input.axis("moveLeft", "moveRight") == -0.4
			release moveRight
			wait 1
			expect input.axis("moveLeft", "moveRight") == -1`},
		"a rewind brings the stick back": {lines: `axis P3:RightStickY 0.3
			wait 5
			axis P3:RightStickY -1
			wait 5
			rewind 7
			wait 1
			expect input.axis("RightStickUp", "RightStickDown", 3) == 0.3`},
		"players are apart": {lines: `hold P2:PadA
			wait 1
			expect input.down("jump", 2) && input.down("jump") && !input.down("jump", 1) && vars.last == "PadA,jump,2"
			expect ["X", "PadA"].some(input.down) && !check("input", "keyDown", {key: "jump", player: 3})`},
		"two share a keyboard": {settings: `"inputs": {"moveLeft": ["P2:Left", "A"]}`, lines: `press Left
			expect input.down("moveLeft", 2) && !input.down("moveLeft", 1) && vars.last == "Left,moveLeft,2"
			press moveLeft
			expect input.down("moveLeft", 1) && !input.down("moveLeft", 2)`},
		"an input with a key's name stands for that key in the defaults": {settings: `"inputs": {"left": ["J"]}`, lines: `press Left
			expect input.down("moveLeft") && vars.last == "J,left,1"
			press key:Left
			expect !input.down("moveLeft") && vars.last == "Left,,1"`},
		"a misspelt axis":       {lines: "axis LeftStikX 1", failure: `"LeftStickX"`},
		"a value out of range":  {lines: "axis LeftStickX NaN", failure: "from -1 to 1"},
		"a trigger pulled back": {lines: "axis PadLT -1", failure: "from 0 to 1"},
		"a fifth player":        {lines: `expect input.down("jump", 5)`, failure: "no player 5"},
		"an input with no key":  {settings: `"inputs": {"fire": []}`, lines: "hold fire", failure: "has no key"},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFolder(t)
			f.write("a.scene.json", listener(c.settings))
			result := Run(t.Context(), f.write("a.playtest", "scene a.scene.json\n"+c.lines), Setup{})
			if failed := result.Failure != nil; failed != (c.failure != "") || failed && !strings.Contains(result.Failure.String(), c.failure) {
				t.Errorf("got %v, want %q", result.Failure, c.failure)
			}
		})
	}
}

func TestLaterScenesAreReadAsTheFirstWas(t *testing.T) {
	f := newFolder(t)
	first, second := f.write("a.scene.json", `{}`), f.write("b.scene.json", `{"variables": {"unsaved": false}}`)
	registry := builtin.NewRegistry()
	file, err := scene.OpenOver(nil, func(name string) ([]byte, bool) {
		return []byte(`{"variables": {"unsaved": true}}`), name == second
	}, first, registry)
	test, badTest := Parse("a.playtest", "scene a.scene.json\neval run('game', 'goToScene', {scene: 'b.scene.json'})\nwait 1\nexpect vars.unsaved")
	if err != nil || badTest != nil {
		t.Fatal(err, badTest)
	}
	if result := test.RunOn(t.Context(), &launch.Scene{File: file, Registry: registry}, Setup{}); result.Failure != nil {
		t.Error(result.Failure)
	}
}

// memory keeps saves between plays.
type memory struct{ slots }

func (m memory) Write(slot string, data []byte) error {
	m.slots[slot] = string(data)
	return nil
}

const saver = `{"settings": {"inputs": {"left": ["J", "Left"]}}, "variables": {"sum": 0}, "objects": [{"name": "hero", "x": 1,
	"flow": {"nodes": [{"id": "tick", "kind": "event", "event": "game.tick"}, {"id": "do", "kind": "script", "body":
	"vars.best++; vars.sum += input.axis('moveLeft', 'moveRight', 2) + input.x + random() + input.down('left'); if (input.pressed('S')) run('game', 'saveGame'); if (input.pressed('L')) run('game', 'loadGame')"}],
	"wires": [{"from": "tick", "to": "do"}]}}]}`

func TestAReportReplaysWhateverThePlayerHadSaved(t *testing.T) {
	project, downloads, saves := newFolder(t), newFolder(t), memory{slots{}}
	project.write("diorama.json", `{"version": 1, "id": "7b0f3c1e-52aa-4c19-9d6e-0a1b2c3d4e5f", "variables": {"best": 0}, "stored": ["best"]}`)
	opened, err := launch.Open(project.write("a.scene.json", saver))
	if err != nil {
		t.Fatal(err)
	}
	random, keys := rand.New(rand.NewPCG(1, 1)), []string{"", "S", "L", "Left", "J", "LeftStickLeft", "LeftStickRight", "MouseLeft", "'"}
	var report string
	for seed := range uint64(3) {
		options := opened.Options()
		options.Seed, options.Saves = seed, saves
		game, recording, err := Record(options)
		if err != nil {
			t.Fatal(err)
		}
		game.Input(world.Push(1, "L", float64(seed)))
		for range 200 {
			game.Step()
			for range random.IntN(4) {
				in := world.Push(1+random.IntN(2), keys[random.IntN(len(keys))], float64(random.IntN(4))/3)
				in.At = geom.Vec{X: random.Float64(), Y: -1e-9}
				game.Input(in)
			}
		}
		report = downloads.write("bug.playtest", string(recording.Report()))
		game.Stop()
		test, err := Read(report)
		if err != nil || test.Locate(downloads.path) || !test.Locate(downloads.path, project.path) {
			t.Fatalf("the report does not lead to its project alone: %v", err)
		}
		if result := test.run(t.Context(), Setup{PastErrors: true}); result.Failure != nil || result.Frame != 200 || len(test.saved) != min(2, 2*int(seed)) {
			t.Fatalf("%v\n%s", result.Failure, recording.Report())
		}
	}
	project.write("a.scene.json", strings.Replace(saver, `"x": 1`, `"x": 2`, 1))
	t.Chdir(project.path)
	if result := Run(t.Context(), report, Setup{PastErrors: true}); !result.Changed {
		t.Errorf("a moved Thing went unnoticed: %v", result.Failure)
	}
}

func TestMoversFollowTheirPlayersInputs(t *testing.T) {
	f := newFolder(t)
	f.write("a.scene.json", `{"settings": {"inputs": {"moveLeft": ["J"]}}, "objects": [
		{"name": "one", "components": [{"type": "topDown", "fields": {"speed": 60}}]},
		{"name": "two", "y": 200, "components": [{"type": "topDown", "fields": {"speed": 60, "player": 2}}]}]}`)
	result := Run(t.Context(), f.write("a.playtest", `scene a.scene.json
		hold A
		axis P2:LeftStickX 0.5
		wait 10
		expect Math.round(find("#one").x) == -10 && Math.round(find("#two").x) == 5 && !input.down("moveLeft")`), Setup{})
	if result.Failure != nil {
		t.Error(result.Failure)
	}
}
