package widgettest

import (
	"os"
	"path/filepath"
	"testing"

	"diorama/internal/edit"
)

// Editor saves a scene's text in a folder of its own, and opens it.
func Editor(t testing.TB, scene string) *edit.Editor {
	t.Helper()
	path := filepath.Join(t.TempDir(), "test.scene.json")
	if err := os.WriteFile(path, []byte(scene), 0o600); err != nil {
		t.Fatal(err)
	}
	editor, err := edit.Open(path, "")
	if err != nil {
		t.Fatal(err)
	}
	return editor
}
