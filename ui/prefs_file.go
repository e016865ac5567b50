package ui

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"reflect"

	"diorama/internal/safefile"
)

// prefsFile returns where the editor remembers things, or "" for a user with no home folder.
func prefsFile() string {
	config, err := os.UserConfigDir()
	if err != nil {
		return ""
	}
	return filepath.Join(config, "diorama", "editor.json")
}

// keepIn fills the preferences from a file, and writes each change to it. Fyne's own store would not do:
// it empties its file before it writes, so a crash or a second editor can find nothing there.
// Only what changes here is written, so two editors keep each other's settings.
func (p prefs) keepIn(path string) {
	store, listable := p.Preferences.(interface{ ReadValues(func(map[string]any)) })
	if path == "" || !listable {
		return
	}
	for key, value := range readPrefs(path) {
		p.restore(key, value)
	}
	var known map[string]any
	store.ReadValues(func(values map[string]any) { known = maps.Clone(values) })
	p.AddChangeListener(func() {
		saved := readPrefs(path)
		store.ReadValues(func(values map[string]any) {
			for key, value := range values {
				if !reflect.DeepEqual(value, known[key]) {
					saved[key], known[key] = value, value
				}
			}
		})
		if text, err := json.MarshalIndent(saved, "", "  "); err == nil && os.MkdirAll(filepath.Dir(path), 0o700) == nil {
			_ = safefile.Write(path, append(text, '\n')) // the editor works as well without its memory
		}
	})
}

// readPrefs returns what a file holds, which is nothing if it is missing or damaged.
func readPrefs(path string) map[string]any {
	var values map[string]any
	if text, err := os.ReadFile(path); err != nil || json.Unmarshal(text, &values) != nil || values == nil {
		return map[string]any{}
	}
	return values
}

func (p prefs) restore(key string, value any) {
	switch value := value.(type) {
	case bool:
		p.SetBool(key, value)
	case string:
		p.SetString(key, value)
	case float64:
		p.SetFloat(key, value)
	case []any:
		var texts []string
		for _, item := range value {
			if text, ok := item.(string); ok {
				texts = append(texts, text)
			}
		}
		p.SetStringList(key, texts)
	}
}
