package playtest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"diorama/assets"
	"diorama/internal/launch"
	"diorama/runtime/geom"
	"diorama/runtime/play"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

func TestEveryExampleIsCleanAndPassesItsPlayTests(t *testing.T) {
	for _, example := range assets.Examples() {
		opened, err := launch.Open(launch.ExamplePrefix + example.Name)
		if err != nil {
			t.Fatal(err)
		}
		for _, problem := range opened.Problems() {
			t.Error(problem.String())
		}
		paths, err := Find(filepath.Join("..", "..", "assets", "examples", example.Name))
		if err != nil || len(paths) == 0 {
			t.Errorf("%s has no play-test: %v", example.Name, err)
		}
		for _, path := range paths {
			t.Run(example.Name+"/"+filepath.Base(path), func(t *testing.T) {
				t.Parallel()
				if result := Run(t.Context(), path, Setup{}); result.Failure != nil {
					t.Error(result.Failure.String())
				}
			})
		}
	}
}

func TestARecordedPlayIsWrittenAsATestThatPasses(t *testing.T) {
	folder := t.TempDir()
	write := func(name, text string) string {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
		return filepath.Join(folder, name)
	}
	const text = `{"variables": {"best score": [1]},
		"objects": [{"name": "Bob's #2"}, {"name": "Bob's #2", "components": [{"type": "topDown"}]}]}`
	opened, err := launch.Open(write("my game.scene.json", text))
	if err != nil {
		t.Fatal(err)
	}
	options := opened.Options()
	options.Record = true
	game, _ := play.New(options)
	bob := game.World().Things()[2].ID()
	for frame := range 40 {
		switch frame {
		case 3, 20:
			game.Input(world.Input{Key: "Right", Down: frame == 3})
			game.Input(world.Input{At: geom.Vec{X: 0.1, Y: float64(frame)}})
		case 10:
			_ = game.Set(bob, "topDown.speed", value.Num(77.7))
			_, _ = game.Eval(`vars["best score"] = [2, "a\"b"]`)
		}
		game.Step()
	}
	game.Stop()
	drafts, err := Drafts(game, "my game.scene.json", []Claim{{Expectation: Expectation{bob, "x"}}, {Expectation: Expectation{0, "best score"}}})
	if err != nil || len(drafts) != 2 || !strings.Contains(drafts[1].Wanted, "wait 3\nhold Right\npoint 0.1 3\nwait 7\neval ") {
		t.Fatalf("%v\n%s", err, drafts)
	}
	// The scene keeps the new speed, so only the draft that sets it back at first can pass.
	write("my game.scene.json", strings.Replace(text, `"topDown"`, `"topDown", "fields": {"speed": 77.7}`, 1))
	path := filepath.Join(folder, "a.playtest")
	if result, _, err := Save(t.Context(), path, drafts); err != nil || result.Failure != nil || Run(t.Context(), path, Setup{}).Frame != 40 {
		t.Errorf("%v, %v\n%s", err, result.Failure, drafts[1])
	}
	if result, repeats, _ := Save(t.Context(), path, drafts[:1]); result.Failure == nil || repeats {
		t.Error("the test passes for another game too")
	}
	x, _ := play.Read(game.World(), bob, "x")
	for comparison, passes := range map[Comparison][3]bool{Is: {false, true, false}, IsNot: {true, false, true}, IsAbout: {false, true, false},
		IsAtLeast: {true, true, false}, IsAtMost: {false, true, true}, IsAbove: {true, false, false}, IsBelow: {false, false, true}} {
		for i, want := range passes {
			drafts, _ := Drafts(game, "my game.scene.json", []Claim{{Expectation{bob, "x"}, comparison, value.Num(x.Num() + float64(i-1)/100)}})
			if result, repeats, err := Save(t.Context(), path, drafts); err != nil || !repeats || (result.Failure == nil) != want {
				t.Errorf("%v, %v, %v\n%s", err, repeats, result.Failure, drafts[1].Wanted)
			}
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("scene a.mms // c\nseed 1\nclick -1, 2\nclick [name='a b']\nwithin 3 x\nhold '")
	f.Fuzz(func(t *testing.T, text string) {
		if test, err := Parse("a.playtest", text); (test == nil) == (err == nil) {
			t.Errorf("%q gives %v and %v", text, test, err)
		}
	})
}
