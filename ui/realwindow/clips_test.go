//go:build unix

package realwindow

import (
	"image"
	"strings"
	"testing"
)

func TestARigIsAimedKeyedRenamedAndDuplicated(t *testing.T) {
	w := newDesktop(t)
	w.write("rig.scene.json", `{"objects": [{"name": "rig", "x": 200, "y": 200, "children": [
		{"name": "ball", "x": 0, "y": 100, "components": [{"type": "shape"}]},
		{"name": "arm", "components": [{"type": "ikChain", "fields": {"endEffector": "#hand"}}], "children": [
			{"name": "hand", "x": 100, "components": [{"type": "shape", "fields": {"kind": "ellipse"}}]}]}]}]}`)
	w.launch("rig.scene.json")
	w.command("arm")
	w.clickIn(rightSide, "Pick a Thing*")
	w.clickAt(w.inScene(200, 300))
	w.find("→ rig/ball")

	w.click("Timeline")
	w.click("Add a clip")
	w.click("Keyframe")
	w.enter("Colour")
	w.clickIn(bottomDock, "#ffffff")
	w.enter("tomato")
	w.clickIn(bottomDock, "this Thing")
	w.typeText("ha")
	w.clickIn(image.Rect(236, 400, 960, 720), "#hand")
	w.findIn(bottomDock, "#hand")
	ruler := w.findIn(bottomDock, "Drag to preview*")
	w.drag(ruler.Sub(image.Pt(200, 15)), ruler.Sub(image.Pt(100, 15)))
	if *retake {
		w.gone("Click a Thing*") // the eyedropper's toast
	}
	w.illustrate("timeline", image.Rect(236, 528, 960, 698))

	for _, name := range []string{"hand", "ball"} {
		w.command(name)
		w.clickIn(rightSide, name)
		w.enter("my " + name)
	}
	w.selectThing("rig")
	w.key("ctrl+d")
	w.setValue("X", "600")
	w.key("ctrl+s")
	w.wantTitle("rig - Diorama")
	if saved := w.read("rig.scene.json"); strings.Count(saved, `[name='my hand']`) != 4 {
		t.Fatalf("the refs did not follow the name:\n%s", saved)
	}

	w.kill()
	w.launch("rig.scene.json")
	w.key("F5")
	w.click("Type an expression*")
	w.enter(`findAll("[name='my hand']").map(h => Math.round(h.worldX) + "," + Math.round(h.worldY)).join(" ")`)
	w.find("*200,300 600,300*")
	w.command("my hand")
	w.wantValue("Colour", "#ff6347")
}
