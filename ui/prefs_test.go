package ui

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"
)

func prefsIn(t *testing.T, path string) prefs {
	p := prefs{test.NewTempApp(t).Preferences()}
	p.keepIn(path)
	return p
}

func TestTwoEditorsKeepEachOthersSettings(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "editor.json")
	first, second := prefsIn(t, path), prefsIn(t, path)
	first.flip(lightTheme)
	second.addRecent(path)
	first.setGridSize(8)
	if next := prefsIn(t, path); !next.on(lightTheme) || next.gridSize() != 8 || !slices.Equal(next.recent(), []string{path}) {
		t.Errorf("the next start finds %v", readPrefs(path))
	}
}

func TestDamagedSettingsGiveTheDefaults(t *testing.T) {
	for _, text := range []string{"", "null", "[1]", `{"view.gridSize": 8`, `{"recent": [1, null], "view.gridSize": "8", "window.width": -5, "window.height": 1e30}`} {
		path := filepath.Join(t.TempDir(), "editor.json")
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		p := prefsIn(t, path)
		if p.gridSize() != 32 || len(p.recent()) > 0 || p.windowSize() != fyne.NewSize(1280, 720) {
			t.Errorf("%q gives a grid of %v, a window of %v and %q", text, p.gridSize(), p.windowSize(), p.recent())
		}
		if p.flip(snapToGrid); !prefsIn(t, path).on(snapToGrid) {
			t.Errorf("%q is not mended", text)
		}
	}
}
