package ui

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"

	"diorama/internal/edit"
	"diorama/internal/importers"
	"diorama/internal/launch"
	"diorama/internal/playtest"
	"diorama/runtime/diag"
	"diorama/ui/kit/widgets"
)

func (s *shell) fileCommands() []command {
	hasScene := func() bool { return s.open != nil }
	return []command{
		{menu: "File", title: "New game", icon: "game", run: s.askNewGame},
		{menu: "File", title: "New scene", icon: "file", keys: "Ctrl+N", run: s.newScene},
		{menu: "File", title: "Open…", icon: "folder", keys: "Ctrl+O", run: s.askOpen},
		{menu: "File", title: "Open recent…", icon: "history", enabled: func() bool { return len(s.prefs.StringList("recent")) > 0 }, run: s.askRecent},
		{menu: "File", section: 1, title: "Save", icon: "save", keys: "Ctrl+S", enabled: hasScene, run: func() { s.open.save(nil) }},
		{menu: "File", section: 1, title: "Save as…", icon: "save", keys: "Ctrl+Shift+S", enabled: hasScene, run: func() { s.open.saveAs(nil) }},
		{menu: "File", section: 1, title: makeProjectFile, icon: "folder", enabled: func() bool { return hasScene() && s.open.ed.Project.File() == nil },
			run: func() {
				if s.report(s.open.ed.Project.MakeFile()) {
					s.open.save(nil)
				}
			}},
		{menu: "File", section: 2, title: importTitle, icon: "import", keys: "Ctrl+I", run: s.askImport},
		{menu: "File", section: 2, title: "Export the game…", icon: "export", enabled: hasScene, run: func() { s.open.askExport() }},
		{menu: "File", section: 8, title: "Close the scene", icon: "close", keys: "Ctrl+W", enabled: hasScene, run: func() { s.open.closeScene(s.open.ed.Tab()) }},
		{menu: "File", section: 8, title: "Start screen", icon: "home", enabled: hasScene, run: func() { s.leave(func() { s.show(nil) }) }},
		{menu: "File", section: 9, title: "Quit", icon: "close", keys: "Ctrl+Q", run: s.quit},
	}
}

// newScene adds a scene to the project that is open, or else starts a game.
func (s *shell) newScene() {
	if s.open == nil {
		s.askNewGame()
	} else {
		s.open.askNewScene()
	}
}

// folder returns where a file dialog starts: by the open scene, else by the latest one.
func (s *shell) folder() string {
	if s.open != nil && !s.open.ed.Project.IsNew() {
		return s.open.ed.Tab().Folder()
	}
	if recent := s.prefs.recent(); len(recent) > 0 {
		return filepath.Dir(recent[0])
	}
	return ""
}

func (s *shell) askOpen() {
	widgets.ShowFileDialog(s.canvas, widgets.FileChoice{Title: "Open a scene", Dir: s.folder(), Endings: append(importers.Extensions(), ".mms", playtest.Extension), OnChosen: s.openScene})
}

func (s *shell) askRecent() {
	var items []widgets.Item
	for _, path := range s.prefs.recent() {
		items = append(items, widgets.Item{Title: filepath.Base(path), Detail: filepath.Dir(path), Icon: "scene", Pick: func() { s.openScene(path) }})
	}
	widgets.ShowSearch(s.canvas, s.searchPlace(520), widgets.Search{Placeholder: "Open a recent scene", Items: items, Width: 520})
}

// openScene shows a scene of the open project in a tab. Any other file, or "example:NAME", takes the
// project's place, after a question about unsaved work.
func (s *shell) openScene(name string) {
	path, err := launch.Find(name)
	switch w := s.open; {
	case importers.IsMap(name):
		s.importMap(name)
	case isPlayTest(name):
		s.openPlayFile(name)
	case err == nil && w != nil && !strings.HasPrefix(name, launch.ExamplePrefix) && w.ed.Project.Covers(path):
		w.showScene(path)
	default:
		s.leave(func() { s.load(name, false) })
	}
}

// load opens a scene with no questions. If it cannot be read, what is open stays.
// Then it offers the work that a crash left of that project, or with all set, of any.
func (s *shell) load(name string, all bool) {
	if importers.IsMap(name) {
		s.loadMap(name)
		return
	}
	s.loadFile(name, func() {
		s.offerRecovery(func(u edit.Unsaved) bool { return all || !u.IsNew && s.open.ed.Project.Name(u.Root) == "." })
	})
}

func (s *shell) loadFile(name string, next func()) {
	s.loadWith(filepath.Base(cmp.Or(name, "a new game")), func(job) (*edit.Editor, error) { return edit.Open(name, s.recoveryFolder) }, next)
}

// loadWith makes an Editor in the background and shows it. Then it runs next, which may be nil.
func (s *shell) loadWith(title string, open func(j job) (*edit.Editor, error), next func()) {
	var ed *edit.Editor
	s.inBackground("Opening "+title, func(j job) (err error) {
		j.say("Reading")
		if ed, err = open(j); err == nil {
			j.say("Building " + count(ed.Count(), "Thing"))
			ed.Doc.Warm()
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
	if !ed.Project.IsNew() {
		s.prefs.addRecent(ed.Doc.Path())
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

// leave runs next once the project's work is saved or given up.
func (s *shell) leave(next func()) {
	w := s.open
	if w != nil {
		w.ed.Flush()
	}
	switch {
	case w != nil && len(w.ed.Tweaks()) > 0:
		w.stop(func() { s.leave(next) })
	case w != nil && w.ed.Project.Modified():
		w.ed.SetPaused(true)
		widgets.Ask(s.canvas, "Save the changes to “"+w.ed.Project.Title()+"”?", "If you don't save them, they are lost: "+firstOf(w.ed.Project.Unsaved(), 6)+".",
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
