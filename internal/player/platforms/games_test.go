//go:build platforms

package platforms

import (
	"archive/zip"
	"bytes"
	"image"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"diorama/assets"
	"diorama/internal/launch"
	"diorama/internal/player/playertest"
	"diorama/runtime/play"
	"diorama/runtime/render"
)

// build holds the program, beside its players.
var build, _ = filepath.Abs("../../../build")

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func output(t testing.TB, cmd *exec.Cmd) string {
	t.Helper()
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%v: %v\n%s%s", cmd.Args, err, out, &stderr)
	}
	return strings.TrimSpace(string(out))
}

// project is the folder of a copy of an example.
type project string

func newProject(t testing.TB, example string) project {
	p := project(t.TempDir())
	p.diorama(t, "new", ".", "--from", example)
	return p
}

func (p project) diorama(t testing.TB, args ...string) string {
	t.Helper()
	cmd := exec.Command(filepath.Join(build, "diorama"), args...)
	cmd.Dir = string(p)
	return output(t, cmd)
}

// export returns the folder in which it has unpacked an export.
func (p project) export(t testing.TB, platform string) string {
	t.Helper()
	file, folder := filepath.Join(t.TempDir(), "game.zip"), t.TempDir()
	p.diorama(t, "export", ".", "--for", platform, "-o", file)
	archive, err := zip.OpenReader(file)
	must(t, err)
	defer archive.Close()
	must(t, os.CopyFS(folder, archive))
	return folder
}

// program returns the one file of an export.
func (p project) program(t testing.TB, platform string) string {
	t.Helper()
	files, _ := filepath.Glob(filepath.Join(p.export(t, platform), "*"))
	if len(files) != 1 {
		t.Fatalf("the export holds %v", files)
	}
	return files[0]
}

// mustHashAlike runs every example's play-tests here and on a platform, where run gives a game its arguments.
func mustHashAlike(t *testing.T, run func(t *testing.T, p project, args []string) string) {
	for _, example := range assets.Examples() {
		t.Run(example.Name, func(t *testing.T) {
			p := newProject(t, example.Name)
			var args []string
			for _, test := range p.playTests() {
				if text, _ := os.ReadFile(test); bytes.Contains(text, []byte("\nreach ")) {
					must(t, os.Remove(test)) // its search would take an emulator an hour
					continue
				}
				args = append(args, "--test", filepath.Base(test))
			}
			want, got := p.diorama(t, "test", "--hashes", "."), run(t, p, args)
			if t.Log(got); got != want {
				t.Errorf("here they end with:\n%s", want)
			}
		})
	}
}

func (p project) playTests() []string {
	tests, _ := filepath.Glob(filepath.Join(string(p), "*.playtest"))
	return tests
}

// probe lets a test save, load and quit with keys, and ask where the fox is.
const probe = `editor.add({name: "probe", flow: {wires: [{from: "key", to: "do"}], nodes: [
	{id: "key", kind: "event", event: "input.keyPressed"},
	{id: "do", kind: "script", body: ` + "`" + `
		if (event.key == "K") { vars.best = 7; run("game", "saveGame", {slot: "a"}) }
		if (event.key == "L") run("game", "loadGame", {slot: "a"})
		if (event.key == "Q") run("game", "quit")
		if (event.key == "P") log("fox " + (find("#fox") ? Math.round(find("#fox").x) : -1) + " best " + vars.best + ".")` + "`" + `}]}})`

func foxTrot(t testing.TB) project {
	p := newProject(t, "platformer")
	for _, scene := range []string{"title.scene.json", "platformer.scene.json"} {
		p.diorama(t, "edit", scene, "--eval", probe)
	}
	return p
}

// seat is a running game, as its player has it. Keys have the names that X gives them.
type seat interface {
	key(name string, down bool)
	picture() image.Image
	log() *playertest.Log
	restart()
}

func press(s seat, key string) {
	s.key(key, true)
	s.key(key, false)
}

// await asks the probe until it likes the answer.
func await(t *testing.T, s seat, good func(foxX, best int) bool) (foxX int) {
	t.Helper()
	playertest.Until(t, s.log().String, func() bool {
		press(s, "p")
		found := s.log().Next(t, `fox (-?\d+) best (\d+)\.`)
		foxX, _ = strconv.Atoi(found[1])
		best, _ := strconv.Atoi(found[2])
		return good(foxX, best)
	})
	return foxX
}

// playFoxTrot looks at the title, walks the fox with the keys, saves, starts the game anew and loads.
func playFoxTrot(t *testing.T, p project, s seat, name string) {
	await(t, s, func(x, best int) bool { return x < 0 && best == 0 })
	playertest.Until(t, func() string { return "the first frame" }, func() bool {
		_, _, blue, _ := s.picture().At(10, 10).RGBA()
		return blue > 0
	})
	p.mustLookAsOnTheCPU(t, keep(t, name+"-title", s.picture()))

	press(s, "Return")
	start := await(t, s, func(x, _ int) bool { return x > 0 })
	s.key("Right", true)
	last := await(t, s, func(x, _ int) bool { return x > start+20 })
	s.key("Right", false)
	stands := await(t, s, func(x, _ int) (still bool) { still, last = x == last, x; return })
	press(s, "k")
	await(t, s, func(_, best int) bool { return best == 7 })
	keep(t, name+"-playing", s.picture())

	s.restart()
	await(t, s, func(x, best int) bool { return x < 0 && best == 7 })
	press(s, "l")
	await(t, s, func(x, _ int) bool { return x > start+20 && x < stands+20 })
}

func keep(t testing.TB, name string, picture image.Image) image.Image {
	var data bytes.Buffer
	must(t, png.Encode(&data, picture))
	must(t, os.MkdirAll(filepath.Join(build, "platforms"), 0o755))
	must(t, os.WriteFile(filepath.Join(build, "platforms", name+".png"), data.Bytes(), 0o644))
	return picture
}

// mustLookAsOnTheCPU finds a picture of the title among its frames, whose animations repeat within a few seconds.
func (p project) mustLookAsOnTheCPU(t *testing.T, picture image.Image) {
	t.Helper()
	opened, err := launch.Open(string(p))
	must(t, err)
	options := opened.Options()
	options.Saves = nil
	game, err := play.New(options)
	must(t, err)
	var renderer render.Renderer
	size, least := picture.Bounds().Size(), 1.0
	for ; game.Frame() < 400 && least > playertest.MaxShareOff; game.Step() {
		least = min(least, playertest.ShareOff(picture, renderer.Frame(game.World(), size.X, size.Y).Render(nil)))
	}
	if t.Logf("at %v, %.3f%% of the pixels differ from the CPU's", size, 100*least); least > playertest.MaxShareOff {
		t.Fail()
	}
}
