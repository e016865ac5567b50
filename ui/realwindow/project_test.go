//go:build unix

package realwindow

import (
	"os"
	"strings"
	"testing"

	"diorama/assets"
)

func TestTuneTheFoxInTheSecondLevelRenameAVariableAndPassEveryTest(t *testing.T) {
	w := newDesktop(t)
	example, err := assets.FindExample("platformer")
	w.must(err)
	w.must(os.CopyFS(w.dir, example.Files()))
	w.launch("platformer.scene.json")
	w.command("Scenes")
	w.findIn(bottomDock, "dusk")

	w.key("shift+F5")
	w.wantTitle("title - Fox Trot - Diorama [playing]")
	w.key("Return")
	w.wantTitle("platformer - Fox Trot - Diorama [playing]")
	w.key("F6")
	w.selectThing("fox")
	w.setValue("Y", "378")
	w.setValue("X", "2520") // the den
	w.key("F6")
	w.wantTitle("dusk - Fox Trot - Diorama [playing]")
	w.key("F6")

	w.selectThing("fox")
	w.setValue("Jump height", "134")
	w.clickAt(w.reach("Jump height"))
	w.shot("keep-in-blueprint")
	w.click("Keep it in the blueprint")
	w.key("F5")
	w.shot("stop")
	w.click("Drop") // the way to the den

	w.clickAt(w.findIn(rightSide, "coins"))
	w.key("ctrl+a")
	w.enter("gems")
	w.clickIn(bottomDock, "dusk")
	w.wantTitle("*dusk - Fox Trot - Diorama")
	w.shot("tabs")
	w.key("ctrl+s")
	w.wantTitle("dusk - Fox Trot - Diorama")
	if shared := w.read("common.scene.json"); !strings.Contains(shared, `"jumpHeight": 134`) || strings.Contains(shared+w.read("win.playtest"), "vars.coins") {
		t.Errorf("the shared file lacks the jump, or has the old name:\n%s", shared)
	}
	w.key("ctrl+t")
	w.find("* passed, 0 failed.")
	w.gone("running…")
	w.find("* passed, 0 failed.")
}
