//go:build unix

package realwindow

import (
	"os/exec"
	"testing"
)

func TestAGameGetsKeysByTheirPlaceAndNotTheEditorsShortcuts(t *testing.T) {
	t.Parallel()
	w := newDesktop(t)
	w.write("keys.scene.json", `{"flow": {"nodes": [{"id": "key", "kind": "event", "event": "input.keyPressed"},
		{"id": "say", "kind": "script", "body": "log('the game got ' + event.key)"}], "wires": [{"from": "key", "to": "say"}]}}`)
	w.launch("keys.scene.json")
	w.click("Console")
	w.key("F5")
	// xdotool takes a number for a key's place.
	for _, c := range []struct{ layout, place, key string }{{"fr", "25", "W"}, {"ru", "38", "A"}, {"gr", "40", "D"}} {
		layout := exec.Command("setxkbmap", c.layout)
		layout.Env = w.env
		w.must(layout.Run())
		w.key(c.place)
		w.find("*the game got " + c.key)
	}
	w.key("ctrl+0", "ctrl+1", "ctrl+9")
	if w.find("*the game got 9"); w.screen().has("*the game got 0") || w.screen().has("*the game got 1") {
		t.Errorf("a shortcut reached the game: %q", w.screen().texts())
	}
}
