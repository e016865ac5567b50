package studio

import (
	"errors"
	"strings"

	"diorama/internal/edit"
	"diorama/runtime/diag"
	"diorama/ui/kit/widgets"
)

// This file exports a component to a file of its own, and imports one.

const fileEnding = ".component.json"

func (s *Studio) askExport() {
	id := s.current.ID
	widgets.ShowFileDialog(s.canvas(), widgets.FileChoice{Title: "Export " + s.label(), Verb: "Export", Save: true, Dir: s.folder(),
		Name: id + fileEnding, Endings: []string{fileEnding}, OnChosen: func(path string) {
			if err := s.editor.Doc.Components.Export(id, path); err != nil {
				widgets.Inform(s.canvas(), "It was not exported", err.Error())
				return
			}
			widgets.Toast(s.canvas(), "Exported to "+path)
		}})
}

func (s *Studio) askImport() {
	widgets.ShowFileDialog(s.canvas(), widgets.FileChoice{Title: "Import a component", Verb: "Import", Dir: s.folder(),
		Endings: []string{fileEnding, ".json"}, OnChosen: func(path string) { s.importFile(path, false) }})
}

// folder is where file dialogs start: the scene's, if it has been saved.
func (s *Studio) folder() string {
	if s.editor.Project.IsNew() {
		return ""
	}
	return s.editor.Doc.Folder()
}

// Import reads a file that Export wrote, and opens its component. It reports whether the path is that of such a file.
func (s *Studio) Import(path string) bool {
	if !strings.HasSuffix(strings.ToLower(path), fileEnding) {
		return false
	}
	s.importFile(path, false)
	return true
}

func (s *Studio) importFile(path string, replace bool) {
	switch id, err := s.editor.Doc.Components.Import(path, replace); {
	case errors.Is(err, edit.ErrReplaces):
		widgets.Ask(s.canvas(), "Replace "+id+"?", "The scene has a component with this id. Things keep their values.", widgets.Cancel(),
			widgets.Choice{Label: "Replace", Look: widgets.Primary, Do: func() { s.importFile(path, true) }})
	case err != nil:
		widgets.Inform(s.canvas(), "It was not imported", diag.From(err, diag.Place{File: path}).String())
	default:
		s.Open(id)
	}
}
