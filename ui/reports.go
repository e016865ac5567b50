package ui

import (
	"fmt"
	"path/filepath"
	"strings"

	"diorama/internal/launch"
	"diorama/internal/playtest"
	"diorama/ui/internal/rewind"
	"diorama/ui/kit/widgets"
)

func isPlayTest(path string) bool { return strings.EqualFold(filepath.Ext(path), playtest.Extension) }

// openPlayFile opens a play-test or a player's report, and first its game unless that is open.
// A report may lie anywhere, so its game is looked for among the open and the recent ones too.
func (s *shell) openPlayFile(path string) {
	test, err := playtest.Read(path)
	if err == nil && !test.Locate(s.gameFolders()...) {
		err = fmt.Errorf("it is a play of another game, %s. Open that game, and then this file", test.Game)
	}
	switch {
	case err != nil:
		s.showSomething()
		s.fail("Cannot open "+filepath.Base(path), err)
	case s.open != nil && !strings.HasPrefix(test.Scene, launch.ExamplePrefix) && s.open.ed.Project.Covers(test.Scene):
		s.open.openPlayTest(test)
	default:
		s.leave(func() { s.loadFile(test.Scene, func() { s.open.openPlayTest(test) }) })
	}
}

func (s *shell) gameFolders() (folders []string) {
	if s.open != nil {
		folders = append(folders, s.open.ed.Project.Path("."))
	}
	for _, scene := range s.prefs.recent() {
		folders = append(folders, filepath.Dir(scene))
	}
	return append(folders, ".")
}

// openPlayTest plays a test in the editor, and pauses where it fails or ends.
func (w *workspace) openPlayTest(test *playtest.Test) {
	w.stop(func() {
		result, err := rewind.ShowTest(w.ed, test)
		if !w.report(err) {
			return
		}
		w.sceneTab.Select()
		w.perform(w.command(timelineTitle))
		if result.Failure != nil {
			w.ed.Log(*result.Failure)
		}
		switch {
		case result.Changed:
			widgets.Inform(w.canvas, "The game has changed since this play", "The same input now ends in another state, so the Timeline may not show "+
				"what the player saw. To see that, open the version of the game that they had.")
		case result.Failure != nil:
			widgets.ToastError(w.canvas, result.Failure)
		case test.Game != "":
			widgets.Toast(w.canvas, "This is exactly what the player played. Drag in the Timeline to rewind it.")
		}
	})
}
