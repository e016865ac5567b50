//go:build unix

package realwindow

import (
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"diorama/internal/playtest"
)

// The runner jumps and sets off when Return is pressed, so the outcome does not depend on when the key
// arrives. It counts as fallen only after a long drop, so the recording outlasts the higher jump.
const gap = `{"variables": {"result": "none"}, "objects": [
	{"x": 100, "y": 316, "components": [{"type": "shape", "fields": {"width": 200}}, {"type": "collider", "fields": {"solid": true}}]},
	{"x": 760, "y": 316, "components": [{"type": "shape", "fields": {"width": 800}}, {"type": "collider", "fields": {"solid": true}}]},
	{"name": "runner", "x": 180, "y": 284, "components": [{"type": "platformer", "fields": {"jumpHeight": 20}},
		{"type": "collider", "fields": {"width": 32, "height": 32}}, {"type": "leap"}]}],
	"projectComponents": [{"id": "leap", "fields": {"going": {"type": "boolean", "hidden": true}},
		"handlers": {"input.keyPressed": {"body": "self.going = true; run('platformer', 'jump')"}},
		"onTick": {"body": "if (self.going && thing.x < 420) run('platformer', 'move', {direction: 1}); if (thing.y > 3000) vars.result = 'fell'; else if (thing.x > 400) vars.result = 'over'"}}]}`

func TestMissAJumpRewindRaiseItAndKeepTheRun(t *testing.T) {
	w := newDesktop(t)
	w.write("gap.scene.json", gap)
	w.launch("gap.scene.json")
	w.click("Timeline")
	w.key("F5")
	w.find("Drag the track*")
	w.key("Return")
	w.find("fell")
	w.key("F6")

	// The track starts at the left edge of its panel.
	bar := w.findIn(bottomDock, "Replay from here")
	w.drag(bar.Add(image.Pt(0, 90)), image.Pt(bottomDock.Min.X+8, bar.Y+90))
	w.find("*tick 0 *")
	w.selectThing("runner")
	w.setValue("Jump height", "220")
	w.click("Replay from here")
	w.find("Drag the track*")
	w.shot("replay")
	w.key("F5")
	w.click("Keep")

	w.command("Save as play-test")
	w.find(`"over"`)
	w.click("Save…")
	w.find("Save the play-test")
	w.key("Return")
	w.until("the play-test", func(s screen) bool {
		_, err := os.Stat(filepath.Join(w.dir, "gap.playtest"))
		return err == nil && !s.has("Trying the play-test")
	})
	if text := w.read("gap.playtest"); strings.Contains(text, "eval") || !strings.Contains(w.read("gap.scene.json"), "220") {
		t.Errorf("the scene should keep the value, so that the test need not set it:\n%s", text)
	}
	if result := playtest.Run(t.Context(), filepath.Join(w.dir, "gap.playtest"), playtest.Setup{}); result.Failure != nil {
		t.Error(result.Failure)
	}
}
