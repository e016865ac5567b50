//go:build unix

package realwindow

import (
	"image"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"diorama/assets/starter"
)

func TestFilesDroppedFromAnotherProgramAreOpenedOrPlaced(t *testing.T) {
	w := start(t, "")
	picture, err := fs.ReadFile(starter.Files(), "coin.png")
	w.must(err)
	elsewhere := filepath.Join(t.TempDir(), "Документы", "My Game")
	w.must(os.MkdirAll(elsewhere, 0o777))
	files := []string{filepath.Join(elsewhere, "a#1.png"), filepath.Join(elsewhere, "100% b.png")}
	for _, file := range files {
		w.must(os.WriteFile(file, picture, 0o666))
	}
	w.write("a.scene.json", "{}")
	w.dropFiles(image.Pt(600, 300), filepath.Join(w.dir, "a.scene.json"))
	w.wantTitle("a - Diorama")

	w.dropFiles(w.inScene(300, 200), files...)
	w.click("Cancel") // the first looks like a sheet, so the slicer opens
	w.selectThing("a#1")
	near := func(row string, want float64) {
		w.until(row+" of the drop", func(s screen) bool { return s.number(row) > want-3 && s.number(row) < want+3 })
	}
	near("X", 300)
	near("Y", 200)
	w.selectThing("100% b")
	near("X", 332)
	if w.read("art/a#1.png") != string(picture) {
		t.Error("the picture was not copied into the project")
	}
}

func TestAFileChangedOnDiskReloadsAndASignalEndsTheEditor(t *testing.T) {
	w := newDesktop(t)
	w.write("a.scene.json", strollingHero)
	w.launch("a.scene.json")
	w.findIn(leftSide, "hero")
	w.write("a.scene.json", `{"name": "Changed"}`)
	w.wantValue("Name", "Changed")
	w.must(w.editor.Process.Signal(os.Interrupt))
	w.waitForExit()
}
