package launch

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/google/uuid"

	"diorama/assets"
	"diorama/internal/safefile"
	"diorama/runtime/builtin"
	"diorama/runtime/record"
	"diorama/runtime/scene"
)

// New starts a project in a folder that is missing or empty: a copy of an example, or one empty
// scene if example is "". Either has a project file with a fresh id. It returns the path of the scene to open first.
func New(folder, example string) (string, error) {
	if info, err := os.Stat(folder); err == nil && !info.IsDir() {
		return "", fmt.Errorf("%s is a file; choose a new folder", folder)
	}
	if entries, _ := os.ReadDir(folder); len(entries) > 0 {
		return "", fmt.Errorf("%s is not empty; choose a new folder", folder)
	}
	if example != "" {
		return newFrom(folder, example)
	}
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return "", err
	}
	project, s := ProjectFor(folder), record.New()
	project.Start, s.Name = "main.scene.json", project.Name
	path := filepath.Join(folder, project.Start)
	if err := safefile.Write(path, scene.Marshal(s, builtin.NewRegistry(), path)); err != nil {
		return "", err
	}
	return path, writeProject(folder, project)
}

func newFrom(folder, name string) (string, error) {
	example, err := assets.FindExample(name)
	if err != nil {
		return "", err
	}
	project, _, err := scene.OpenProject(example.Files(), ".")
	if err == nil {
		err = os.CopyFS(folder, example.Files())
	}
	if err != nil {
		return "", err
	}
	project.ID = uuid.NewString()
	return filepath.Join(folder, example.Scene), writeProject(folder, project)
}

func writeProject(folder string, project *record.Project) error {
	return safefile.Write(filepath.Join(folder, record.ProjectFile), scene.MarshalProject(project))
}
