package ui

import (
	"bytes"
	"image/color"
	"testing"

	"diorama/runtime/diag"
	"diorama/runtime/paint"
	"diorama/ui/kit/form"
)

func TestArrowsToWhatTheSelectionRefersToStayOutOfTheGame(t *testing.T) {
	d := deskWith(t, `{"objects": [{"name": "hero", "x": 150, "y": 50},
	 {"name": "bat", "x": 20, "y": 50, "components": [{"type": "follow", "fields": {"target": "#hero"}}]}]}`)
	hasArrow := func() bool {
		var c paint.Canvas
		c.Reset(200, 100, color.NRGBA{A: 255})
		for _, overlay := range d.w.viewport.overlays {
			overlay(&c, pointer{pixel: 1})
		}
		return bytes.Contains(c.Render(nil).Pix, []byte{referenceInk.R, referenceInk.G, referenceInk.B})
	}
	if d.Select(d.id("bat")); !hasArrow() {
		t.Fatal("there is no arrow in the scene")
	}
	if d.keys("F7"); !d.Paused() || hasArrow() {
		t.Error("there is an arrow over the paused game")
	}
}

func TestProblemsAndUsesNameANodeByItsTitle(t *testing.T) {
	d := deskWith(t, `{"objects": [{"name": "door"}, {"name": "hero", "flow": {"nodes": [{"id": "tick", "kind": "event", "event": "game.tick"},
	 {"id": "expression", "kind": "expression", "test": "1 +"}, {"id": "set2", "kind": "set", "path": "find('#door').x", "value": 1}],
	 "wires": [{"from": "tick", "to": "expression"}, {"from": "tick", "to": "set2"}]}}]}`)
	if d.MustSay("hero, flow, node “If”"); d.Says("line 1") {
		t.Error("it numbers the only line of a test")
	}
	d.Select(d.id("door"))
	d.w.findUses()
	d.MustSay("hero, flow, node “Set x”")
}

func TestAStepIsNamedAsItIsCounted(t *testing.T) {
	d := deskWith(t, `{"variables": {"score": 0}, "projectComponents": [{"id": "bonus", "onTick": {"kind": "steps", "steps": [
		{"op": "set", "path": "vars.score", "value": 1},
		{"op": "if", "test": "true", "then": [{"op": "set", "path": "vars.score", "value": 2}]}]}}]}`)
	for node, want := range map[string]string{"0": "bonus.onTick, step 1", "1.then.0": "bonus.onTick, step 2, “Set score”"} {
		if got := form.Titled(d.Doc, diag.Place{Component: "bonus", Member: "onTick", Node: node}).Subject(); got != want {
			t.Errorf("step %s reads %q, want %q", node, got, want)
		}
	}
}
