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

func TestEveryExpressionOfTheCardGameIsASentence(t *testing.T) {
	example, _ := assets.FindExample("cards")
	data, _ := fs.ReadFile(example.Files(), example.Scene)
	var file any
	if err := json.Unmarshal(data, &file); err != nil {
		t.Fatal(err)
	}
	sources := expressionsIn("", file)
	if len(sources) < 100 {
		t.Errorf("found only %d expressions", len(sources))
	}
	for _, source := range sources {
		if _, reads := sentence.Read(source); !reads {
			t.Errorf("%s is no sentence", source)
		}
	}
}
