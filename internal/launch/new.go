package launch

import (
	"fmt"
	"os"
	"path/filepath"

	"diorama/assets"
	"diorama/internal/safefile"
	"diorama/runtime/builtin"
	"diorama/runtime/record"
	"diorama/runtime/scene"
)

// New starts a project in a folder that is missing or empty: a copy of an example, or one empty
// scene if example is "". It returns the path of the first scene.
func New(folder, example string) (string, error) {
	if info, err := os.Stat(folder); err == nil && !info.IsDir() {
		return "", fmt.Errorf("%s is a file; choose a new folder", folder)
	}
	if entries, _ := os.ReadDir(folder); len(entries) > 0 {
		return "", fmt.Errorf("%s is not empty; choose a new folder", folder)
	}
	if example != "" {
		found, err := assets.FindExample(example)
		if err != nil {
			return "", err
		}
		return filepath.Join(folder, found.Scene), os.CopyFS(folder, found.Files())
	}
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return "", err
	}
	s, path := record.New(), filepath.Join(folder, "main.scene.json")
	if whole, err := filepath.Abs(folder); err == nil {
		s.Name = filepath.Base(whole)
	}
	return path, safefile.Write(path, scene.Marshal(s, builtin.NewRegistry(), path))
}
