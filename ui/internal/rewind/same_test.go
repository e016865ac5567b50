package rewind

import (
	"os"
	"path/filepath"
	"testing"

	"diorama/assets"
	"diorama/internal/edit"
	"diorama/internal/playtest"
)

// Or the editor would say of a player's report that the game has changed.
func TestTheEditorPlaysEachExampleToTheHashThatAPlayerGets(t *testing.T) {
	for _, example := range assets.Examples() {
		folder := t.TempDir()
		if err := os.CopyFS(folder, example.Files()); err != nil {
			t.Fatal(err)
		}
		path := filepath.Join(folder, "short.playtest")
		text := "scene " + example.Scene + "\npress Space\nwait 40\nhold Right\nhold MouseLeft\nwait 80\nexpect true"
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
		test, _ := playtest.Read(path)
		ed, err := edit.Open(test.Scene, "")
		if err != nil {
			t.Fatal(err)
		}
		shown, err := ShowTest(ed, test)
		if alone := playtest.Run(t.Context(), path, playtest.Setup{}); err != nil || alone.Failure != nil || shown.Hash != alone.Hash {
			t.Errorf("%s: %+v in the editor, and %+v alone: %v", example.Name, shown, alone, err)
		}
		ed.Close()
	}
}
