package scene_test

import (
	"os"
	"regexp"
	"testing"
)

func TestTheProjectFileInTheDocsHasNoProblems(t *testing.T) {
	text, _ := os.ReadFile("../../docs/project-file.md")
	sample := regexp.MustCompile("(?s)```json\n(.*?)```").FindStringSubmatch(string(text))[1]
	if f := open(t, "levels/first.scene.json", "{}", "diorama.json", sample, "shared.scene.json", "{}"); f.problems() != "" || f.Scene.Project == nil {
		t.Error(f.problems())
	}
}

func TestTheScenesInTheDocsHaveNoProblems(t *testing.T) {
	sample := regexp.MustCompile("(?s)```(json|mms)\n(.*?)```")
	for _, page := range []string{"scene-files.md", "mms.md"} {
		text, err := os.ReadFile("../../docs/" + page)
		found := sample.FindAllStringSubmatch(string(text), -1)
		if len(found) == 0 {
			t.Fatalf("%s has no samples: %v", page, err)
		}
		for _, block := range found {
			f := open(t, "a."+block[1], block[2])
			if wantLossless(t, f); f.problems() != "" {
				t.Errorf("%s: %s", page, f.problems())
			}
		}
	}
}
