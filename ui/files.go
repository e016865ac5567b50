package ui

import (
	"fmt"
	"path/filepath"
	"strings"

	"diorama/internal/edit"
	"diorama/internal/importers"
	"diorama/runtime/diag"
	"diorama/ui/kit/widgets"
)

func (s *shell) fileCommands() []command {
	hasScene := func() bool { return s.open != nil }
	return []command{
		{menu: "File", title: "New scene", icon: "file", keys: "Ctrl+N", run: s.newScene},
		{menu: "File", title: "Open…", icon: "folder", keys: "Ctrl+O", run: s.askOpen},
		{menu: "File", title: "Open recent…", icon: "history", enabled: func() bool { return len(s.prefs.StringList("recent")) > 0 }, run: s.askRecent},
		{menu: "File", section: 1, title: "Save", icon: "save", keys: "Ctrl+S", enabled: hasScene, run: func() { s.open.save(nil) }},
		{menu: "File", section: 1, title: "Save as…", icon: "save", keys: "Ctrl+Shift+S", enabled: hasScene, run: func() { s.open.saveAs(nil) }},
		{menu: "File", section: 2, title: importTitle, icon: "import", keys: "Ctrl+I", run: s.askImport},
		{menu: "File", section: 2, title: "Export the game…", icon: "export", enabled: hasScene, run: func() { s.open.askExport() }},
		{menu: "File", section: 8, title: "Start screen", icon: "home", keys: "Ctrl+W", enabled: hasScene, run: func() { s.leave(func() { s.show(nil) }) }},
		{menu: "File", section: 9, title: "Quit", icon: "close", keys: "Ctrl+Q", run: s.quit},
	}
}

// newScene opens an empty scene. Made from a saved one, it is likely to be another of the same game.
func (s *shell) newScene() {
	s.leave(func() {
		home := ""
		if s.open != nil && s.open.ed.Path() != "" {
			home = s.folder()
		}
		s.adopt(edit.New())
		s.open.home = home
	})
}

// folder returns where a file dialog starts: by the open scene, else by the latest one.
func (s *shell) folder() string {
	if s.open != nil && s.open.ed.Path() != "" {
		return filepath.Dir(s.open.ed.Path())
	}
	if recent := s.prefs.recent(); len(recent) > 0 {
		return filepath.Dir(recent[0])
	}
	return ""
}

func (s *shell) askOpen() {
	widgets.ShowFileDialog(s.canvas, widgets.FileChoice{Title: "Open a scene", Dir: s.folder(), Endings: append(importers.Extensions(), ".mms"), OnChosen: s.openScene})
}

func (s *shell) askRecent() {
	var items []widgets.Item
	for _, path := range s.prefs.recent() {
		items = append(items, widgets.Item{Title: filepath.Base(path), Detail: filepath.Dir(path), Icon: "scene", Pick: func() { s.openScene(path) }})
	}
	widgets.ShowSearch(s.canvas, s.searchPlace(520), widgets.Search{Placeholder: "Open a recent scene", Items: items, Width: 520})
}

// openScene opens a file or "example:NAME" in place of the open scene, after asking about unsaved work.
func (s *shell) openScene(name string) { s.leave(func() { s.load(name, false) }) }

// load opens a scene with no questions. If it cannot be read, what is open stays.
// Then it offers the work that a crash left of that scene, or with all set, of any scene.
func (s *shell) load(name string, all bool) {
	if importers.IsMap(name) {
		s.loadMap(name)
		return
	}
	s.loadFile(name, func() {
		s.offerRecovery(func(u edit.Unsaved) bool { return all || u.Path != "" && u.Path == s.open.ed.Path() })
	})
}

func (s *shell) loadFile(name string, next func()) {
	s.loadWith(filepath.Base(name), func(job) (*edit.Editor, error) { return edit.Open(name) }, next)
}

// loadWith makes an Editor in the background and shows it. Then it runs next, which may be nil.
func (s *shell) loadWith(title string, open func(j job) (*edit.Editor, error), next func()) {
	var ed *edit.Editor
	s.inBackground("Opening "+title, func(j job) (err error) {
		j.say("Reading")
		if ed, err = open(j); err == nil {
			j.say("Building " + count(ed.Count(), "Thing"))
			ed.Warm()
		}
		return err
	}, func(err error) {
		if err != nil {
			s.showSomething()
			s.fail("Cannot open "+title, err)
			return
		}
		if s.adopt(ed); next != nil {
			next()
		}
	})
}

func (s *shell) adopt(ed *edit.Editor) {
	if ed.Path() != "" {
		s.prefs.addRecent(ed.Path())
	}
	s.show(newWorkspace(s, ed))
}

// fail shows an error that must not be missed, with its file and line.
func (s *shell) fail(title string, err error) {
	d := diag.From(err, diag.Place{})
	text := d.Error()
	if d.Line > 0 {
		text = fmt.Sprintf("%s, line %d, column %d:\n%s", filepath.Base(d.File), d.Line, max(d.Column, 1), text)
	}
	widgets.Inform(s.canvas, title, text)
}

// leave runs next once the open scene's work is saved or given up.
func (s *shell) leave(next func()) {
	w := s.open
	if w != nil {
		w.ed.Flush()
	}
	switch {
	case w != nil && len(w.ed.Tweaks()) > 0:
		w.stop(func() { s.leave(next) })
	case w != nil && w.ed.Modified():
		w.ed.SetPaused(true)
		widgets.Ask(s.canvas, "Save the changes to “"+w.ed.Title()+"”?", "If you don't save them, they are lost.",
			widgets.Choice{Label: "Don't save", Look: widgets.Danger, Do: next}, widgets.Cancel(),
			widgets.Choice{Label: "Save", Look: widgets.Primary, Do: func() { w.save(next) }})
	default:
		next()
	}
}

func (s *shell) quit() {
	for s.canvas.Overlays().Top() != nil {
		if p, ok := s.canvas.Overlays().Top().(*widgets.Popup); ok {
			p.Dismiss(false)
		} else {
			s.canvas.Overlays().Remove(s.canvas.Overlays().Top())
		}
	}
	s.leave(func() {
		s.prefs.setWindowSize(s.canvas.Size())
		if s.open != nil {
			s.open.close()
			s.open = nil
		}
		s.window.Close()
	})
}

// save writes the scene to its file, asking for one if it has none. Only if that works does it run
// next, which may be nil.
func (w *workspace) save(next func()) {
	write := func() { w.saved(w.ed.Save(), next) }
	switch {
	case w.ed.Path() == "":
		w.saveAs(next)
	case w.ed.Flattens():
		widgets.Ask(w.canvas, "Rewrite "+filepath.Base(w.ed.Path())+"?",
			"This file was written by hand. Saving keeps its Things, values and comments, but not its layout: "+
				"each let is replaced by what it stood for, and sums are worked out.",
			widgets.Choice{Label: "Save as…", Do: func() { w.saveAs(next) }}, widgets.Cancel(),
			widgets.Choice{Label: "Rewrite", Look: widgets.Primary, Do: write})
	default:
		write()
	}
}

func (w *workspace) saveAs(next func()) {
	choice := widgets.FileChoice{Title: "Save the scene (as .scene.json or .mms)", Save: true, Dir: w.folder(), Endings: []string{".scene.json", ".json", ".mms"},
		Name: w.fileName() + ".scene.json"}
	switch {
	case w.ed.Path() != "":
		choice.Name = filepath.Base(w.ed.Path())
	case w.home != "":
		choice.Dir = w.home
	default:
		choice.OwnFolder, choice.Dir = true, w.prefs.String(projectsFolder)
	}
	choice.OnChosen = func(path string) {
		if choice.OwnFolder && strings.HasPrefix(filepath.Base(path), filepath.Base(filepath.Dir(path))+".") {
			w.prefs.SetString(projectsFolder, filepath.Dir(filepath.Dir(path)))
		}
		w.saved(w.ed.SaveAs(path), next)
	}
	widgets.ShowFileDialog(w.canvas, choice)
}

func (w *workspace) saved(err error, next func()) {
	if err != nil {
		w.fail("The scene was not saved", err)
		return
	}
	w.prefs.addRecent(w.ed.Path())
	widgets.Toast(w.canvas, "Saved "+filepath.Base(w.ed.Path()))
	if next != nil {
		next()
	}
}
