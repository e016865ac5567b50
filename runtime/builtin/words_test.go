package builtin_test

import (
	"fmt"
	"slices"
	"testing"
	"testing/fstest"

	"diorama/runtime/builtin"
	"diorama/runtime/field"
	"diorama/runtime/play"
	"diorama/runtime/scene"
)

func TestEveryLabelSwitchesLanguageInAPause(t *testing.T) {
	for _, def := range builtin.NewRegistry().List() {
		if def.Fields.Get("shown") == nil {
			continue
		}
		label := def.Fields[slices.IndexFunc(def.Fields, func(spec *field.Spec) bool { return spec.Template })].Name
		files := fstest.MapFS{
			"diorama.json": {Data: []byte(`{"version": 1, "translations": "words.csv"}`)},
			"words.csv":    {Data: []byte("Text,de\nI am {thing.name},Ich bin {thing.name}\n")},
			"a.scene.json": {Data: fmt.Appendf(nil, `{"objects": [{"name": %[1]q, "components": [{"type": %[1]q, "fields": {%q: "I am {thing.name}"}}]}]}`, def.ID, label)},
		}
		file, err := scene.OpenOver(files, nil, "a.scene.json", builtin.NewRegistry())
		if err != nil {
			t.Fatal(err)
		}
		game, err := play.New(play.Options{Scene: file.Scene, Path: "a.scene.json", FS: files})
		if err != nil {
			t.Fatal(err)
		}
		s, shown := stage{t, game}, fmt.Sprintf(`find('#%[1]s').get('%[1]s').shown`, def.ID)
		s.js(`run('game', 'setLanguage', {language: 'de'}); run('game', 'pause')`)
		s.ticks(1).want(shown, `"Ich bin `+def.ID+`"`)
		s.js(`run('game', 'setLanguage', {language: ''})`)
		s.ticks(1).want(shown, `"I am `+def.ID+`"`)
	}
}
