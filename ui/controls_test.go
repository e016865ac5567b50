package ui

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"diorama/internal/launch"
	"diorama/internal/playtest"
	"diorama/runtime/geom"
	"diorama/runtime/play/controls"
	"diorama/runtime/world"
	"diorama/ui/kit/devices"
)

func TestGamepadsComeAndGoInPlay(t *testing.T) {
	var plugged []controls.Pad
	devices.Use(devices.System{Pads: func() []controls.Pad { return plugged }})
	defer devices.Use(devices.System{})
	d := deskWith(t, `{}`)
	want := func(when string, jump bool, across float64) {
		t.Helper()
		d.w.tick()
		d.w.tick() // a key that is let go and held again takes two
		if w := d.World(); w.Down(1, "jump") != jump || w.Axis(2, "moveLeft", "moveRight") != across {
			t.Errorf("%s, the game has %v", when, w.Held())
		}
	}
	d.keys("F5")
	want("with no gamepad", false, 0)
	plugged = []controls.Pad{{ID: 4, Buttons: []string{"PadA"}}, {ID: 2, LeftStick: geom.Vec{X: -0.575}}}
	want("with two", true, -0.5)
	d.w.viewport.FocusLost()
	want("with the focus elsewhere", true, -0.5)
	d.keys("F5")
	d.keys("F5")
	want("in the next play", true, -0.5)
	plugged = plugged[1:]
	want("with the first pulled out", false, -0.5)
}

func TestAPlayersReportOpensReadyToRewindAndSaysIfTheGameHasChanged(t *testing.T) {
	// The error is what the player reports, and their game went on after it.
	const text = `{"objects": [{"name": "hero", "x": 1, "components": [{"type": "topDown"}], "flow": {"nodes": [
		{"id": "a", "kind": "event", "event": "input.keyPressed"}, {"id": "b", "kind": "script", "body": "find('#no' + 'one').x"}], "wires": [{"from": "a", "to": "b"}]}}]}`
	scene, report := writeScene(t, "a.scene.json", text), filepath.Join(t.TempDir(), "bug.playtest")
	opened, err := launch.Open(scene)
	if err != nil {
		t.Fatal(err)
	}
	options := opened.Options()
	options.Saves = nil
	game, recording, _ := playtest.Record(options)
	game.Input(world.Push(1, "Right", 1))
	for range 30 {
		game.Step()
	}
	if err := os.WriteFile(report, recording.Report(), 0o644); err != nil {
		t.Fatal(err)
	}

	d := openDesk(t, report)
	d.MustSay("Open that game")
	d.Press(d.Top(), "OK")
	replay := func() {
		d.shell.openScene(scene)
		d.follow()
		d.w.loop.tick = func() bool { return false } // the test driver would play a frame as soon as play starts
		d.shell.openScene(report)
	}
	replay()
	d.MustSay("exactly what the player played")
	if !d.Paused() || d.Game().Frame() != 30 || !d.Seek(3) || int(d.World().Things()[1].X+0.5) != 11 {
		t.Errorf("it is at frame %d, with the hero at %v", d.Game().Frame(), d.World().Things()[1].X)
	}

	d.shell.show(nil)
	if err := os.WriteFile(scene, []byte(strings.Replace(text, `"x": 1`, `"x": 2`, 1)), 0o644); err != nil {
		t.Fatal(err)
	}
	replay()
	d.MustSay("The game has changed since")
	d.Press(d.Top(), "OK")

	d.shell.show(nil)
	d.shell.openScene(report)
	if d.follow(); d.w == nil || !d.Paused() {
		t.Error("the report's game was not found among the recent ones")
	}
}
