package assets_test

import (
	"io/fs"
	"path"
	"strings"
	"testing"

	"diorama/assets"
	"diorama/runtime/builtin"
	"diorama/runtime/play"
	"diorama/runtime/record"
	"diorama/runtime/render"
	"diorama/runtime/scene"
	"diorama/runtime/world"
)

func scenesOf(example assets.Example) []string {
	inJSON, _ := fs.Glob(example.Files(), "*.scene.json")
	inMMS, _ := fs.Glob(example.Files(), "*.mms")
	return append(inJSON, inMMS...)
}

func TestExamplesHaveNoProblemsAndNoScripts(t *testing.T) {
	for _, example := range assets.Examples() {
		if tests, _ := fs.Glob(example.Files(), "*.playtest"); len(tests) == 0 {
			t.Errorf("%s has no play-test", example.Name)
		}
		open := func(name string) (*scene.File, *world.Registry) {
			registry := builtin.NewRegistry()
			file, err := scene.OpenFS(example.Files(), name, registry)
			if err != nil {
				t.Fatal(err)
			}
			return file, registry
		}
		level := scene.NewIncluders(func(yield func(*record.Scene, *world.Registry) bool) {
			file, registry := open(example.Scene)
			yield(file.Scene, registry)
		})
		for _, name := range scenesOf(example) {
			file, registry := open(name)
			for _, problem := range level.Excuse(file.Scene, file.Check(registry)) {
				t.Error(problem)
			}
			if saved := scene.Marshal(file.Scene, registry, "saved.scene.json"); strings.Contains(string(saved), `"body":`) {
				t.Errorf("%s has a script body", name)
			}
		}
	}
}

func TestExamplesUseEveryPictureAndSoundThatTheyShip(t *testing.T) {
	for _, example := range assets.Examples() {
		text, _ := fs.ReadFile(example.Files(), "diorama.json")
		for _, name := range append(scenesOf(example), record.ProjectFile) {
			data, _ := fs.ReadFile(example.Files(), name)
			text = append(text, data...)
		}
		files, _ := fs.Glob(example.Files(), "*/*")
		for _, file := range files {
			if !strings.Contains(string(text), file) {
				t.Errorf("no scene uses %s", path.Join(example.Name, file))
			}
		}
	}
}

func TestAnUnknownExampleListsTheOthers(t *testing.T) {
	if _, err := assets.FindExample("pong"); err == nil || !strings.Contains(err.Error(), "arena, platformer") {
		t.Errorf("got %v", err)
	}
}

// BenchmarkGoalShooter ticks and draws the last wave's 2,000 shots, with 50 more enemies.
func BenchmarkGoalShooter(b *testing.B) {
	example, _ := assets.FindExample("shooter")
	file, err := scene.OpenFS(example.Files(), example.Scene, builtin.NewRegistry())
	if err != nil {
		b.Fatal(err)
	}
	game, err := play.New(play.Options{Scene: file.Scene, Path: file.Path, FS: example.Files(), Seed: 1})
	if err != nil {
		b.Fatal(err)
	}
	_, err = game.Eval(`find("#ship").get("health").hp = 1e9
		find("#title").visible = false
		run("game", "resume")
		runtime.spawn("core", {x: 480, y: 250})
		for (let i = 0; i < 50; i++) runtime.spawn("gunner", {x: 19 * i, y: 20})`)
	if err != nil {
		b.Fatal(err)
	}
	for range 600 {
		game.Step()
	}
	var renderer render.Renderer
	picture := renderer.Game(game.World(), nil)
	for b.Loop() {
		game.Step()
		picture = renderer.Game(game.World(), picture)
	}
	b.ReportMetric(float64(game.World().Count()), "things")
}
