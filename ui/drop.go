package ui

import (
	"fmt"
	"os"
	"path/filepath"

	"fyne.io/fyne/v2"

	"diorama/internal/importers"
	"diorama/internal/project"
)

// dropped takes files from another program: it opens a scene or a play-test, imports a map, and offers the rest to the panels.
func (s *shell) dropped(at fyne.Position, files []fyne.URI) {
	if s.canvas.Overlays().Top() != nil {
		return
	}
	for i, file := range files {
		path := file.Path()
		if importers.IsMap(path) || isPlayTest(path) || project.KindOf(os.DirFS(filepath.Dir(path)), filepath.Base(path)) == project.Scene {
			s.openScene(path)
			return
		}
		if s.open == nil {
			s.report(fmt.Errorf("open a scene first, and then drop %s on it", filepath.Base(path)))
			return
		}
		s.open.take(path, at, i)
	}
}

// take places the nth file of a drop. Several stand in a row, so that none hides another.
func (w *workspace) take(path string, at fyne.Position, n int) {
	point, inside := w.viewport.worldAt(at)
	if !inside {
		point = w.viewport.middle()
	}
	point.X += float64(n) * w.prefs.gridSize()
	for _, drop := range w.drops {
		if drop(path, point) {
			return
		}
	}
	w.report(fmt.Errorf("%s is no scene, map, picture, sprite sheet, sound, font, table, dialogue or component", filepath.Base(path)))
}
