//go:build unix

package realwindow

import (
	"strings"
	"testing"
)

func TestAHandWrittenFileIsEditedAndAMapIsImported(t *testing.T) {
	w := newDesktop(t)
	w.write("lamp.mms", "let far = 100 * 3\n\n// It hangs here.\nT.position(far, 50) { name = \"lamp\"  Shape {}  Bloom.level(2) }\n")
	w.write("cave.tmx", `<map width="20" height="10" tilewidth="16" tileheight="16" backgroundcolor="#335577"><objectgroup name="doors" mode="add">
		<object id="1" class="door" name="gate" x="32" y="16" width="16" height="32"/></objectgroup></map>`)
	w.launch("lamp.mms")
	w.selectThing("lamp")
	w.wantValue("X", "300")
	w.setValue("X", "42")
	w.shot("mms")
	w.key("ctrl+s")
	w.click("Rewrite")
	w.wantTitle("lamp - Diorama")
	if saved := w.read("lamp.mms"); !strings.HasPrefix(saved, "// It hangs here.\nT.position(42.0, 50.0) {") || !strings.Contains(saved, "Bloom.level(2)") {
		t.Errorf("saved:\n%s", saved)
	}

	w.command("Import a Tiled")
	w.doubleClickAt(w.find("cave.tmx"))
	w.click("doors: door")
	w.click("Ladder")
	w.shot("import")
	w.click("Import")
	w.find("*blend mode*")
	w.findIn(leftSide, "doors")
}
