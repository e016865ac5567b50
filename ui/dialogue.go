package ui

import (
	"cmp"
	"strings"

	"diorama/internal/project"
	"diorama/runtime/field"
	"diorama/runtime/value"
	"diorama/ui/internal/dialogue"
	"diorama/ui/kit/widgets"
)

// addDialogue adds the page for .yarn files.
func addDialogue(w *workspace) {
	page := dialogue.New(w.ed)
	tab, open := w.addTextPage("Dialogue", "dialogue", ".yarn", page.Content, page.Open)
	w.wide = append(w.wide, tab)
	w.cardButtons["dialogue"] = []widgets.Item{{Title: "Write it", Icon: "edit", Pick: func() {
		if name, err := w.dialogueFile(); w.report(err) {
			open(w.ed.Project.Path(w.ed.Doc.ToRoot(name)), 0)
			if tab.Showing() {
				page.GoTo(w.ed.Read(w.ed.Targets()[:1], "dialogue.node").Value.Str())
			}
		}
	}}}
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
