package assets_test

import (
	"encoding/json"
	"io/fs"
	"strings"
	"testing"

	"diorama/assets"
	"diorama/runtime/field"
	"diorama/runtime/script/sentence"
)

// expressionsIn returns the expressions in the value of a scene file's key.
func expressionsIn(key string, v any) (found []string) {
	switch v := v.(type) {
	case map[string]any:
		for key, member := range v {
			found = append(found, expressionsIn(key, member)...)
		}
	case []any:
		for _, item := range v {
			found = append(found, expressionsIn(key, item)...)
		}
	case string:
		if source, is := strings.CutPrefix(v, "="); is || key == "test" || key == "by" || key == "path" || key == "list" {
			return []string{source}
		}
		for _, source, rest, is := field.CutTemplate(v); is; _, source, rest, is = field.CutTemplate(rest) {
			found = append(found, source)
		}
	}
	return found
}

func TestEveryExpressionOfTheWholeGamesIsASentence(t *testing.T) {
	for name, least := range map[string]int{"adventure": 30, "cards": 100} {
		example, _ := assets.FindExample(name)
		var sources []string
		for _, scene := range scenesOf(example) {
			data, _ := fs.ReadFile(example.Files(), scene)
			var file any
			if err := json.Unmarshal(data, &file); err != nil {
				t.Fatal(err)
			}
			sources = append(sources, expressionsIn("", file)...)
		}
		if len(sources) < least {
			t.Errorf("found only %d expressions in %s", len(sources), name)
		}
		for _, source := range sources {
			if _, reads := sentence.Read(source); !reads {
				t.Errorf("%s: %s is no sentence", name, source)
			}
		}
	}
}
