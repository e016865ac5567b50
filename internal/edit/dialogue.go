package edit

import (
	"slices"

	"diorama/runtime/diag"
	"diorama/runtime/field"
	"diorama/runtime/record"
	"diorama/runtime/yarn"
)

// inDialogue makes a variable's rename in the .yarn files that the scenes which it reaches play.
func (r *renaming) inDialogue() (edits []textEdit, doubts []diag.Diagnostic) {
	if r.Kind != record.RenameVariable {
		return nil, nil
	}
	var paths []string
	scenes := r.scenes
	if r.declaredByProject() { // a scene that only plays the file does not hold the name
		scenes, _ = r.project.mentioning(".yarn", r.scenes[0]) // one that cannot be read plays nothing
	}
	for _, d := range scenes {
		d.eachMention(func(m record.Mention) {
			if m.Type == field.TypeDialogue {
				paths = append(paths, joined(d.Folder(), m.Text))
			}
		})
	}
	for _, path := range distinctFiles(paths) {
		f, err := r.project.readText(path)
		if f == nil || !containing("$"+r.From)(f.text) {
			continue
		}
		var script *yarn.Script
		if err == nil {
			script, err = yarn.Parse(f.text)
		}
		if err != nil {
			doubts = append(doubts, diag.From(err, diag.Place{File: path}))
		} else if i := slices.IndexFunc(script.Variables, func(m yarn.Mention) bool { return m.Name == r.To }); i >= 0 {
			doubts = append(doubts, diag.Warningf(diag.Place{File: path, Line: script.Variables[i].Line}, "the dialogue has a variable $%s of its own", r.To))
		} else {
			edits = append(edits, textEdit{f, script.RenameVariable(f.text, r.From, r.To)})
		}
	}
	return edits, doubts
}
