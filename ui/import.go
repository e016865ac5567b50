package ui

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"diorama/internal/edit"
	"diorama/internal/importers"
	"diorama/runtime/builtin"
	"diorama/runtime/scene"
	"diorama/ui/kit/widgets"
)

const importTitle = "Import a Tiled or LDtk map…"

func (s *shell) askImport() {
	widgets.ShowFileDialog(s.canvas, widgets.FileChoice{Title: "Import a Tiled or LDtk map", Verb: "Import", Dir: s.folder(),
		Endings: importers.Extensions(), OnChosen: s.importMap})
}

// importMap makes a scene of a map: in the open project if the map lies there, and else in its place.
func (s *shell) importMap(path string) {
	if w := s.open; w != nil && w.ed.Project.Covers(path) {
		w.stop(func() { s.loadMap(path) })
	} else {
		s.leave(func() { s.loadMap(path) })
	}
}

// loadMap opens a map as a new, unsaved scene beside it. What did not carry over goes to the Console.
func (s *shell) loadMap(path string) {
	path, _ = filepath.Abs(path) // without a working folder, the import itself fails
	var file *scene.File
	s.inBackground("Importing "+filepath.Base(path), func(j job) (err error) {
		file, err = importers.Import(j, path, builtin.NewRegistry(), func(done float64, part string) {
			j.say(fmt.Sprintf("%.0f%%  %s", done*100, part))
		})
		return err
	}, func(err error) {
		if err == nil {
			err = s.addImported(file, freeSceneName(path))
		}
		if err != nil {
			s.showSomething()
			s.fail("Cannot open "+filepath.Base(path), err)
			return
		}
		w, text := s.open, "Imported "+filepath.Base(path)+". Save it to keep it as a scene."
		for _, note := range file.Problems {
			w.ed.Log(note)
		}
		if len(file.Problems) > 0 {
			text += " The Console lists what did not carry over."
			w.command("Console").run()
			w.focusViewport()
		}
		widgets.Toast(s.canvas, text)
	})
}

func (s *shell) addImported(file *scene.File, path string) error {
	if w := s.open; w != nil && w.ed.Project.Covers(path) {
		d, err := w.ed.Project.NewScene(path, file.Scene)
		if err != nil {
			return err
		}
		return w.ed.Show(d)
	}
	ed, err := edit.Adopt(file.Scene, path, s.recoveryFolder)
	if err == nil {
		s.adopt(ed)
	}
	return err
}

// freeSceneName returns the path of a scene that is named after a map, and that is not there yet.
func freeSceneName(mapFile string) string {
	stem := strings.TrimSuffix(mapFile, filepath.Ext(mapFile))
	path := stem + ".scene.json"
	for n := 2; ; n++ {
		if _, err := os.Lstat(path); err != nil {
			return path
		}
		path = fmt.Sprintf("%s-%d.scene.json", stem, n)
	}
}
