package saves

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAnyTextIsASlotAndNeverAPath(t *testing.T) {
	root := t.TempDir()
	t.Setenv("XDG_DATA_HOME", filepath.Join(root, "data"))
	folder := Named("My Game")
	slots := []string{"", "a", "A", "../../../out", "/etc/x", `C:\x`, "勇者", "CON", strings.Repeat("long", 200)}
	for _, slot := range slots {
		if _, err := folder.Read(slot); !errors.Is(err, fs.ErrNotExist) {
			t.Fatalf("slot %q is not empty at first: %v", slot, err)
		}
		if err := folder.Write(slot, []byte("at "+slot)); err != nil {
			t.Fatal(err)
		}
	}
	for _, slot := range slots {
		if data, err := folder.Read(slot); err != nil || string(data) != "at "+slot {
			t.Errorf("slot %q holds %q, %v", slot, data, err)
		}
	}
	if files, _ := os.ReadDir(filepath.Join(root, "data", "diorama", "saves", folder.name)); len(files) != len(slots) {
		t.Errorf("%d files in the game's folder, want %d", len(files), len(slots))
	}
}

func TestScenesOfOneFolderShareSavesAndOthersDoNot(t *testing.T) {
	if For("a/game/one.mms") != For("a/game/two.mms") || For("a/game/one.mms") == For("b/game/one.mms") {
		t.Error("saves must go by the project's folder")
	}
}
