package ui

import (
	"cmp"
	"path/filepath"
	"strings"

	"diorama/internal/project"
	"diorama/runtime/diag"
	"diorama/runtime/field"
	"diorama/runtime/value"
	"diorama/ui/internal/dialogue"
	"diorama/ui/kit/widgets"
)

// addDialogue adds the page for .yarn files, which is there from when the first is opened.
func addDialogue(w *workspace) {
	page := dialogue.New(w.ed)
	tab := w.centre.Add("Dialogue", "dialogue", page.Content)
	tab.SetAvailable(false)
	w.wide = append(w.wide, tab)
	open := func(path string, line int) {
		if tab.Select(); !w.report(page.Open(path, line)) {
			w.sceneTab.Select()
		}
	}
	w.reveals = append(w.reveals, func(place diag.Place) bool {
		isYarn := strings.EqualFold(filepath.Ext(place.File), ".yarn")
		if isYarn {
			open(filepath.FromSlash(place.File), place.Line)
		}
		return isYarn
	})
	others := w.inspector.Buttons
	w.inspector.Buttons = func(component string) []widgets.Item {
		if component != "dialogue" {
			return others(component)
		}
		return []widgets.Item{{Title: "Write it", Icon: "edit", Pick: func() {
			if name, err := w.dialogueFile(); w.report(err) {
				open(w.ed.Project.Path(w.ed.Doc.ToRoot(name)), 0)
			}
		}}}
	}
}

// dialogueFile returns the file of the selection's Dialogue. One that has none gets a new one, named after the Thing.
func (w *workspace) dialogueFile() (string, error) {
	ids := w.ed.Targets()[:1]
	if name := w.ed.Read(ids, "dialogue.file").Value.Str(); name != "" {
		return name, nil
	}
	speaker := strings.Join(strings.FieldsFunc(w.ed.Name(ids[0]), func(r rune) bool { return strings.ContainsRune(` \/:*?"<>|#[]{}=.`, r) }), " ")
	speaker = cmp.Or(speaker, "stranger")
	file, err := project.Create(w.ed.Project.Root(), project.File{Path: speaker + ".yarn", Kind: project.Dialogue}, dialogue.First(field.Title(speaker)))
	if err != nil {
		return "", err
	}
	name := w.ed.Doc.FromRoot(file.Path)
	w.ed.Doc.Assets().Forget(name)
	return name, w.ed.Set(ids, "dialogue.file", value.Str(name))
}
