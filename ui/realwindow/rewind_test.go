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

// Every window plays with one seed, so that its tests repeat.
func init() { os.Setenv("DIORAMA_SEED", "1") }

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
	w.find("was over")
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

// Each key press is a turn in which a trap strikes five times. The first hit makes the hero invulnerable, so the rest are lost.
const turn = `{"variables": {"turns": 0}, "projectComponents": [{"id": "spikes", "actions": {"strike": {"params": {"power": "number"}, "steps": [
		{"op": "if", "test": "params.power > 0", "then": [{"op": "run", "component": "health", "action": "damage", "target": "#hero", "params": {"amount": "=params.power"}}]}]}}}],
	"objects": [{"name": "hero", "x": 200, "y": 200, "components": [{"type": "health", "fields": {"invulnerableFor": 0.5}}]},
	{"name": "trap", "components": [{"type": "spikes"}], "flow": {"nodes": [{"id": "key", "kind": "event", "event": "input.keyPressed"},
		{"id": "five", "kind": "repeat", "times": 5}, {"id": "strike", "kind": "componentAction", "component": "spikes", "action": "strike", "params": {"power": "=index + 1"}},
		{"id": "count", "kind": "set", "path": "vars.turns", "value": "=vars.turns + 1"}],
		"wires": [{"from": "key", "to": "five"}, {"from": "five.do", "to": "strike"}, {"from": "five", "to": "count"}]}}]}`

func TestFromAWrongValueToAFailingTestAndToItsCause(t *testing.T) {
	w := newDesktop(t)
	w.write("turn.scene.json", turn)
	w.launch("turn.scene.json")
	w.selectThing("hero")
	w.key("F5")
	w.key("Return")
	w.find("29")

	// Four actions give a test that fails.
	w.clickAt(w.reach("HP"))
	w.click("Say what it should be…")
	w.typeText("15")
	w.shot("should")
	w.key("Return")
	w.find("0 passed, 1 failed*")
	if result := playtest.Run(t.Context(), filepath.Join(w.dir, "turn-hp.playtest"), playtest.Setup{}); result.Failure == nil || !strings.Contains(result.Failure.Message, "29 === 15") {
		t.Errorf("the test gives %v", result.Failure)
	}

	// Two name the cause, and a third shows the step and the pass.
	w.clickAt(w.reach("HP"))
	w.click("Why this value?")
	w.click("4 refused: it was invulnerable")
	w.find("×5  ·  amount 5")
	w.shot("refused")

	w.key("ctrl+shift+F10")
	w.find("*: 15 of 23*")
	w.shot("stepping")
	w.key("F10", "F10", "F10")
	w.find("×4  ·  amount 4")
	w.shot("stepping-steps")

	w.key("F5")
	w.click("Tests")
	w.rightClickAt(w.find("turn-hp"))
	w.click("Edit")
	w.find("Line *")
	w.shot("test-page")
	w.key("shift+End")
	w.typeText("expect true")
	w.click("Run")
	w.find("It passes.")
}
