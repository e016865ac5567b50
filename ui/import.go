package ui

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"diorama/internal/edit"
	"diorama/internal/importers"
	"diorama/runtime/builtin"
	"diorama/runtime/diag"
	"diorama/runtime/record"
	"diorama/runtime/scene"
	"diorama/runtime/value"
	"diorama/ui/internal/mapdialog"
	"diorama/ui/kit/widgets"
)

const importTitle = "Import a Tiled or LDtk map…"

func (s *shell) askImport() {
	widgets.ShowFileDialog(s.canvas, widgets.FileChoice{Title: "Import a Tiled or LDtk map", Verb: "Import", Dir: s.folder(),
		Endings: importers.Extensions(), OnChosen: s.importMap})
}

// addImport adds the command that brings a scene up to date with its map.
func addImport(w *workspace) {
	w.addCommands(command{menu: "File", section: 2, title: "Import the map again…", icon: "import",
		enabled: func() bool { return mapOf(w.ed.Tab()) != "" }, run: func() { w.stop(w.importAgain) }})
}

func mapOf(d *edit.Document) string { return importers.MapOf(d.Scene(), d.Folder()) }

// importMap makes a scene of a map: in the open project if the map lies there, and else in its place.
// If the scene on show came from that map, it is brought up to date instead.
func (s *shell) importMap(path string) {
	path, _ = filepath.Abs(path) // without a working folder, the import itself fails
	switch w := s.open; {
	case w != nil && mapOf(w.ed.Tab()) == path:
		w.stop(w.importAgain)
	case w != nil && w.ed.Project.Covers(path):
		w.stop(func() { s.loadMap(path) })
	default:
		s.leave(func() { s.loadMap(path) })
	}
}

// loadMap opens a map as a new, unsaved scene beside it.
func (s *shell) loadMap(path string) {
	path, _ = filepath.Abs(path) // as above
	w := s.open
	if w != nil && !w.ed.Project.Covers(path) {
		w = nil
	}
	name := freeSceneName(path, w)
	into, err := blankScene(name, w)
	if err != nil {
		s.failImport(path, err)
		return
	}
	s.askAboutMap(path, "Import", into, filepath.Dir(name), func(made *record.Scene) (err error) {
		if w == nil {
			ed, err := edit.Adopt(made, name, s.recoveryFolder)
			if err == nil {
				s.adopt(ed)
			}
			return err
		}
		d, err := w.ed.Project.NewScene(name, made)
		if err != nil {
			return err
		}
		return w.ed.Show(d)
	})
}

// blankScene returns an empty scene for a path: of a workspace's project, or with none, of whichever lies there on disk.
func blankScene(path string, w *workspace) (*record.Scene, error) {
	if w != nil {
		return w.ed.Project.Blank(path)
	}
	file, err := scene.Build(path, value.Record(), builtin.NewRegistry())
	if err != nil {
		return nil, err
	}
	return file.Scene, nil
}

func (w *workspace) importAgain() {
	d := w.ed.Tab()
	w.askAboutMap(mapOf(d), "Import again", d.Scene().Clone(), d.Folder(), func(made *record.Scene) error {
		if w.ed.Tab() != d {
			return fmt.Errorf("%s has changed on disk meanwhile; import the map again", filepath.Base(d.Path()))
		}
		return w.ed.Replace(d, "Import the map again", made)
	})
}

// askAboutMap imports a map into a copy of a scene, shows what that gives, and has take use what the designer agrees to.
func (s *shell) askAboutMap(path, verb string, into *record.Scene, folder string, take func(*record.Scene) error) {
	ask := mapdialog.Import{Title: "Import " + filepath.Base(path), Verb: verb, Folder: folder, Choices: importers.ChoicesOf(into)}
	ask.Again = func(choices importers.Choices, then func(*importers.Result, error)) {
		s.later(func() func() {
			made, err := importers.Import(context.Background(), path, importers.Options{Into: into, Folder: folder, Choices: choices})
			return func() { then(made, err) }
		})
	}
	ask.Done = func(made *importers.Result) {
		if err := take(made.Scene); err != nil {
			s.failImport(path, err)
		} else {
			s.open.tellOfImport(path, made.Problems)
		}
	}
	s.inBackground("Importing "+filepath.Base(path), func(j job) (err error) {
		ask.Result, err = importers.Import(j, path, importers.Options{Into: into, Folder: folder, Choices: ask.Choices,
			Progress: func(done float64, part string) { j.say(fmt.Sprintf("%.0f%%  %s", done*100, part)) }})
		return err
	}, func(err error) {
		if err != nil {
			s.failImport(path, err)
			return
		}
		s.showSomething()
		mapdialog.Show(s.canvas, ask)
	})
}

func (s *shell) failImport(path string, err error) {
	s.showSomething()
	s.fail("Cannot open "+filepath.Base(path), err)
}

// tellOfImport sends what did not carry over to the Console.
func (w *workspace) tellOfImport(path string, notes []diag.Diagnostic) {
	text := "Imported " + filepath.Base(path) + ". Save the scene to keep it."
	for _, note := range notes {
		w.ed.Log(note)
	}
	if len(notes) > 0 {
		text += " The Console lists what did not carry over."
		w.command("Console").run()
	}
	w.focusViewport()
	widgets.Toast(w.canvas, text)
}

// freeSceneName returns the path of a scene that is named after a map, and that is neither on disk nor in a workspace, which may be nil.
func freeSceneName(mapFile string, w *workspace) string {
	stem := strings.TrimSuffix(mapFile, filepath.Ext(mapFile))
	isOpen := func(path string) bool {
		return w != nil && slices.Contains(w.ed.Project.Unsaved(), w.ed.Project.Name(path))
	}
	path := stem + ".scene.json"
	for n := 2; ; n++ {
		if _, err := os.Lstat(path); err != nil && !isOpen(path) {
			return path
		}
		path = fmt.Sprintf("%s-%d.scene.json", stem, n)
	}
}
