package assets_test

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"diorama/assets"
	"diorama/internal/playtest"
	"diorama/runtime/record"
	"diorama/runtime/scene"
)

// testdata/released has the examples' scenes and play-tests as the first release shipped them. People have
// built on copies of these, so they never change. They borrow today's pictures and sounds.
func TestTheReleasedExamplesPassTheirPlayTestsUnchanged(t *testing.T) {
	released, err := os.ReadDir("testdata/released")
	if err != nil || len(released) != 5 {
		t.Fatal(released, err)
	}
	for _, entry := range released {
		t.Run(entry.Name(), func(t *testing.T) {
			t.Parallel()
			folder := t.TempDir()
			example, _ := assets.FindExample(entry.Name())
			today, err := scene.List(example.Files())
			err = errors.Join(err, os.CopyFS(folder, example.Files()))
			for _, name := range append(append(today.Scenes, today.PlayTests...), record.ProjectFile) {
				err = errors.Join(err, os.Remove(filepath.Join(folder, name)))
			}
			err = errors.Join(err, os.CopyFS(folder, os.DirFS("testdata/released/"+entry.Name())))
			tests, unfound := playtest.Find(folder)
			if err != nil || len(tests) == 0 {
				t.Fatal(err, unfound)
			}
			for _, test := range tests {
				if result := playtest.Run(t.Context(), test, playtest.Setup{}); result.Failure != nil {
					t.Error(result.Failure.String())
				}
			}
		})
	}
}

func TestEachExampleIsAProjectWithAnIDOfItsOwn(t *testing.T) {
	ids := map[string]bool{"": true}
	for _, example := range assets.Examples() {
		project, problems, err := scene.OpenProject(example.Files(), ".")
		if err != nil || len(problems) > 0 || ids[project.ID] || project.Start == "" || project.Name != example.Title {
			t.Fatalf("%s: %+v %v %v", example.Name, project, problems, err)
		}
		ids[project.ID] = true
	}
}
