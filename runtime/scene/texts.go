package scene

import (
	"iter"
	"slices"
	"strings"

	"diorama/runtime/asset"
	"diorama/runtime/diag"
	"diorama/runtime/field"
	"diorama/runtime/record"
	"diorama/runtime/script"
	"diorama/runtime/table"
	"diorama/runtime/uses"
	"diorama/runtime/world"
)

// Texts returns all that players may read in a scene, in the dialogue that it plays and in its project's tables, with repeats.
// Of text that has no type, as in a variable, that is what has more than one word.
func Texts(s *record.Scene, registry *world.Registry, assets *asset.Library) (texts []string) {
	add := func(text string) {
		if table.IsWords(text) {
			texts = append(texts, text)
		}
	}
	walk := uses.Walk{Registry: registry, Words: true, Change: func(m record.Mention) string {
		switch {
		case m.Form != record.Plain:
		case m.Kind == record.Words, m.Kind == "" && !m.InCode && (m.Type == field.TypeText || strings.Contains(strings.TrimSpace(m.Text), " ")):
			add(m.Text)
		case m.Type == field.TypeDialogue:
			if script, err := assets.Dialogue(tidyPath(m.Text)); err == nil {
				for _, text := range script.Texts {
					add(text)
				}
			}
		}
		return m.Text
	}}
	for _, file := range withOwn(s) {
		walk.Scene(file.Scene)
	}
	walk.Project(s.Project)
	set := assets.Tables(s)
	for _, name := range set.Names {
		if t := set.Get(name); t != nil {
			for _, text := range wordsInTable(t, set) {
				add(text)
			}
		}
	}
	return texts
}

// wordsInTable yields the cells of text, but for ids, colours and files' names. A first column that is not headed id or key
// counts where it is written as a name is, with a capital or a space, and so does the id of another table's row.
func wordsInTable(t *table.Table, set *table.Set) iter.Seq2[diag.Place, string] {
	return func(yield func(diag.Place, string) bool) {
		for _, row := range t.Sheet.Body {
			for i, c := range t.Columns {
				text := row.Cell(c.Index).Text
				plain := text == strings.ToLower(text) && !strings.Contains(text, " ")
				isID := i == 0 && (c.Name == "id" || c.Name == "key" || plain) || plain && namesRow(set, text)
				if c.Type != field.TypeString || isID || text == "" || text[0] == '#' && !strings.Contains(text, " ") || script.IsFileName(text) || i > 0 && t.Row(text).IsSet() {
					continue
				}
				if !yield(diag.Place{Line: row.Number, Column: c.Index + 1}, text) {
					return
				}
			}
		}
	}
}

// namesRow reports whether a text is the id of a row in some table.
func namesRow(set *table.Set, text string) bool {
	return slices.ContainsFunc(set.Names, func(name string) bool { t := set.Get(name); return t != nil && t.Row(text).IsSet() })
}
