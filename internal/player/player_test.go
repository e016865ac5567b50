//go:build linux

package player

import (
	"fmt"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"diorama/internal/launch"
	"diorama/internal/player/playertest"
	"diorama/internal/playtest"
)

// sceneVariable is set in the copy of the test program that is the player.
const sceneVariable = "DIORAMA_TEST_SCENE"

func TestMain(m *testing.M) {
	if os.Getenv(sceneVariable) == "" {
		os.Exit(m.Run())
	}
	opened, err := launch.Open(os.Getenv(sceneVariable))
	if err == nil {
		err = Window.Show(opened, 5, os.Stderr)
	}
	fmt.Fprintln(os.Stderr, "ended:", err)
}

const echo = `{"name": "Tiny", "settings": {"width": 320, "height": 180}, "variables": {"sum": 0}, "flow": {"nodes": [
	{"id": "key", "kind": "event", "event": "input.keyPressed"}, {"id": "b", "kind": "script", "body": "vars.sum += Math.random(); log('key ' + event.key)"},
	{"id": "click", "kind": "event", "event": "input.pointerPressed"}, {"id": "c", "kind": "script", "body": "log('at ' + event.x + ',' + event.y)"}],
	"wires": [{"from": "key", "to": "b"}, {"from": "click", "to": "c"}]}}`

func TestThePlayerTakesKeysAndClicksAndSavesAPlayThatRepeats(t *testing.T) {
	d := playertest.NewDesktop(t, image.Pt(1280, 720))
	scene := filepath.Join(d.Home, "a.scene.json")
	if err := os.WriteFile(scene, []byte(echo), 0o644); err != nil {
		t.Fatal(err)
	}
	t.Setenv(sceneVariable, scene)
	d.Start(exec.Command(os.Args[0]), "Tiny")
	for range 5 { // on a slow screen, each in the tick after the last
		d.Do("key", "space")
		d.Log.Next(t, "key Space")
	}
	d.Do("mousemove", "400", "200", "click", "1")
	d.Log.Next(t, "at 100,50")

	d.Do("keydown", "ctrl", "key", "F9")
	var reports []string
	playertest.Until(t, d.Log.String, func() bool {
		reports, _ = filepath.Glob(filepath.Join(d.Home, "Tiny *.playtest"))
		return reports != nil
	})
	d.Kill()
	if result := playtest.Run(t.Context(), reports[0], playtest.Setup{}); result.Failure != nil || result.Frame == 0 {
		t.Errorf("the saved play ends with %+v", result)
	}
}
