package ui

import (
	"errors"
	"path/filepath"
	"strings"

	"diorama/internal/safefile"
	"diorama/ui/kit/widgets"
)

// save writes every file that has changed, asking for a folder if the project has none. Only if that works does it run
// next, which may be nil.
func (w *workspace) save(next func()) {
	p := w.ed.Project
	write := func() {
		w.ed.Flush()
		names := p.Unsaved()
		err := p.Save()
		if clash, ok := errors.AsType[*safefile.ChangedError](err); ok {
			w.askAboutConflict(clash.Paths[0], func() { w.save(next) })
			return
		}
		w.saved(names, err, next)
	}
	switch flattened := p.Flattened(); {
	case p.IsNew():
		w.saveAs(next)
	case len(flattened) > 0:
		var names []string
		for _, d := range flattened {
			names = append(names, p.Name(d.Path()))
		}
		widgets.Ask(w.canvas, "Rewrite "+strings.Join(names, " and ")+"?",
			"This file was written by hand. Saving keeps its Things, values and comments, but not its layout: "+
				"each let is replaced by what it stood for, and sums are worked out.",
			widgets.Choice{Label: "Save as…", Do: func() { w.saveFileAs(flattened[0].Path(), next) }}, widgets.Cancel(),
			widgets.Choice{Label: "Rewrite", Look: widgets.Primary, Do: write})
	default:
		write()
	}
}

// saveFileAs is saveAs for any of the project's scenes.
func (w *workspace) saveFileAs(path string, next func()) {
	if w.report(w.ed.OpenScene(path)) {
		w.saveAs(next)
	}
}

func (w *workspace) saveAs(next func()) {
	p, own := w.ed.Project, filepath.Base(w.ed.Tab().Path())
	choice := widgets.FileChoice{Title: "Save the scene (as .scene.json or .mms)", Save: true, Dir: w.folder(), Endings: []string{".scene.json", ".json", ".mms"}, Name: own}
	oneOfMany := false
	if p.IsNew() {
		all, _ := p.Listing() // saving names what cannot be read
		oneOfMany = len(all.Scenes) > 1
		choice.Title, choice.Name, choice.OwnFolder, choice.Dir = "Save the game", w.fileName()+".scene.json", true, w.prefs.String(projectsFolder)
	}
	choice.OnChosen = func(path string) {
		if folder := filepath.Dir(path); choice.OwnFolder && strings.HasPrefix(filepath.Base(path), filepath.Base(folder)+".") {
			if w.prefs.SetString(projectsFolder, filepath.Dir(folder)); oneOfMany { // the name is the game's, and the scene keeps its own
				path = filepath.Join(folder, own)
			}
		}
		w.saved([]string{filepath.Base(path)}, w.ed.SaveAs(path), next)
	}
	widgets.ShowFileDialog(w.canvas, choice)
}

// fileName returns the game's title as a file's name, with no ending.
func (w *workspace) fileName() string {
	return strings.ToLower(strings.NewReplacer("/", "-", `\`, "-").Replace(w.ed.Project.Title()))
}

func (w *workspace) saved(names []string, err error, next func()) {
	if err != nil {
		w.fail("Nothing was saved", err)
		return
	}
	switch w.prefs.addRecent(w.ed.Tab().Path()); len(names) {
	case 0:
		widgets.Toast(w.canvas, "Everything is saved already")
	case 1, 2:
		widgets.Toast(w.canvas, "Saved "+strings.Join(names, " and "))
	default:
		widgets.Toast(w.canvas, "Saved "+count(len(names), "file"))
	}
	if next != nil {
		next()
	}
}

// askAboutConflict asks what to do with a file that has changed both here and on disk. Next, which may be nil, runs once one side has won.
func (w *workspace) askAboutConflict(path string, next func()) {
	settle := func(how func(string) error) func() {
		return func() {
			if err := how(path); err != nil {
				w.fail("Cannot go on with "+filepath.Base(path), err)
			} else if next != nil {
				next()
			}
		}
	}
	choices := []widgets.Choice{{Label: "Reload", Look: widgets.Danger, Do: func() { w.stop(settle(w.ed.Reload)) }},
		{Label: "Keep mine", Do: settle(w.ed.Project.KeepMine)}}
	if _, err := w.ed.Project.Document(path); err == nil {
		choices = append(choices, widgets.Choice{Label: "Save as…", Do: func() { w.saveFileAs(path, nil) }})
	}
	widgets.Ask(w.canvas, w.ed.Project.Name(path)+" has changed on disk",
		"You have changes to it here too. Reloading drops yours. If you keep them, Save replaces what is on disk.",
		append(choices, widgets.Choice{Label: "Decide later", Look: widgets.Primary})...)
}
