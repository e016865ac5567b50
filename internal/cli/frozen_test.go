package cli

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"diorama/internal/launch"
	"diorama/internal/playtest"
	"diorama/runtime/play"
	"diorama/runtime/scene"
	"diorama/runtime/script"
)

// frozen is a copy of testdata/frozen, which has a file of each format as the first release wrote it.
// People hold such files, so these never change: a new version of a format gets new ones beside them.
type frozen struct {
	*testing.T
	folder string
}

func thaw(t *testing.T) frozen {
	folder := t.TempDir()
	if err := os.CopyFS(folder, os.DirFS("testdata/frozen")); err != nil {
		t.Fatal(err)
	}
	return frozen{t, folder}
}

func (f frozen) path(name string) string { return filepath.Join(f.folder, name) }

func (f frozen) text(name string) string {
	text, err := scene.ReadText(f.path(name))
	if err != nil {
		f.Fatal(err)
	}
	return text
}

func (f frozen) replace(name, old, with string) {
	if err := os.WriteFile(f.path(name), []byte(strings.Replace(f.text(name), old, with, 1)), 0o644); err != nil {
		f.Fatal(err)
	}
}

func (f frozen) open(name string) *launch.Scene {
	opened, err := launch.Open(f.path(name))
	if err != nil {
		f.Fatal(err)
	}
	if problems := opened.Problems(); len(problems) > 0 {
		f.Fatal(problems)
	}
	return opened
}

// Read and Write make the folder a play.Saves with one saved game.
func (f frozen) Read(string) ([]byte, error) { return os.ReadFile(f.path("saved-game.json")) }
func (f frozen) Write(string, []byte) error  { return fs.ErrPermission }

// resume loads the saved game, and returns the error that this logs.
func (f frozen) resume() (*play.Game, error) {
	options := f.open("cellar.scene.json").Options()
	options.Saves = f
	game, err := play.New(options)
	if err != nil {
		f.Fatal(err)
	}
	if _, err := game.Eval(`run("game", "loadGame", {slot: "one"})`); err != nil {
		f.Fatal(err)
	}
	if game.Settle(); game.Log().Errors() > 0 {
		return game, game.Log().Entries()[0].Diagnostic
	}
	return game, nil
}

func TestTheFirstScenesOpenWholeInBothForms(t *testing.T) {
	f, forms := thaw(t), []string{"cellar.scene.json", "cellar.mms"}
	for _, from := range forms {
		opened := f.open(from)
		for _, to := range forms {
			if diff := cmp.Diff(f.text(to), string(scene.Marshal(opened.Scene, opened.Registry, to))); diff != "" {
				t.Errorf("%s saved as %s: %s", from, to, diff)
			}
		}
	}
}

func TestTheFirstComponentFileOpensWhole(t *testing.T) {
	f := thaw(t)
	definition, err := scene.ReadComponent(f.path("tally.component.json"))
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(f.text("tally.component.json"), string(scene.MarshalComponent(definition))); diff != "" {
		t.Error(diff)
	}
	f.replace("cellar.scene.json", `"projectComponents": [`, `"projectComponents": [`+definition.JSON()+",")
	if def := f.open("cellar.scene.json").Registry.Get("tally"); def == nil || def.Version != 2 {
		t.Errorf("tally is %+v", def)
	}
}

func TestTheFirstPlayTestPasses(t *testing.T) {
	f := thaw(t)
	var printed strings.Builder
	if result := playtest.Run(t.Context(), f.path("cellar.playtest"), playtest.Setup{Print: &printed}); result.Failure != nil {
		t.Fatal(result.Failure)
	}
	if want := `["#ff0000",-8,false,"key"]` + "\n"; printed.String() != want {
		t.Errorf("printed %s", &printed)
	}
}

func TestTheFirstSavedGamePlaysOn(t *testing.T) {
	game, err := thaw(t).resume()
	if err != nil {
		t.Fatal(err)
	}
	want := func(source, want string) {
		t.Helper()
		result, err := game.Eval(source)
		if got := script.JSON(game.World(), result); err != nil || got != want {
			t.Errorf("%s is %s (%v), want %s", source, got, err, want)
		}
	}
	want(`[runtime.tick, vars.keys, find("#big").get("health").hp, find("#torch").color, random(0, 1000)]`, `[45,3,7,"#ff0000",58.41639385236164]`)
	for range 61 {
		game.Step()
	}
	want(`[vars.cured, find("#knight").get("poison").rate]`, `[2,0]`) // the wait ended, and found the spawned rat too
}

func TestTheFirstSavedGameKeepsAJumpForTheLanding(t *testing.T) {
	f := thaw(t)
	if err := os.Rename(f.path("saved-jump.json"), f.path("saved-game.json")); err != nil {
		t.Fatal(err)
	}
	game, err := f.resume()
	if err != nil {
		t.Fatal(err)
	}
	for range 25 {
		game.Step()
	}
	if rising, err := game.Eval(`find("#hero").get("platformer").vy < 0`); err != nil || !rising.Bool() {
		t.Errorf("the hero has not jumped (%v)", err)
	}
}

func TestEveryFormatRefusesANewerVersion(t *testing.T) {
	f := thaw(t)
	refused := func(err error, want string) {
		t.Helper()
		if got := fmt.Sprint(err); !strings.Contains(got, want) || !strings.Contains(got, "newer Diorama") {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	f.replace("saved-game.json", `"version":1`, `"version":3`)
	_, err := f.resume()
	refused(err, "in format 3")

	f.replace("cellar.scene.json", `"version": 14`, `"version": 15`)
	f.replace("cellar.mms", `name = "Cellar"`, "version = 15\nfor each new { syntax }")
	for _, name := range []string{"cellar.scene.json", "cellar.mms"} {
		_, err = launch.Open(f.path(name))
		refused(err, "is version 15")
	}
	f.replace("tally.component.json", `"format": 1`, `"format": 2`)
	_, err = scene.ReadComponent(f.path("tally.component.json"))
	refused(err, "component files up to version 1")

	f.replace("cellar.playtest", "version 1", "version 2\nswipe left")
	_, err = playtest.Read(f.path("cellar.playtest"))
	refused(err, "play-tests up to version 1")
}
