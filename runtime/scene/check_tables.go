package scene

import (
	"cmp"
	"errors"
	"path"
	"slices"
	"strings"

	"diorama/runtime/asset"
	"diorama/runtime/diag"
	"diorama/runtime/field"
	"diorama/runtime/record"
	"diorama/runtime/script/sentence"
	"diorama/runtime/table"
	"diorama/runtime/value"
	"diorama/runtime/yarn"
)

// The checks of tables and translations, and of what names them.

// tables returns those of the project, or nil if the Checker does not look at files.
func (c *Checker) tables() *table.Set {
	if c.tableSet == nil && c.assets != nil {
		c.tableSet = c.assets.Tables(c.scene)
	}
	return c.tableSet
}

// tableFiles checks the files themselves. Their problems have their place in those files.
func (f *findings) tableFiles() {
	p := f.scene.Project
	if p == nil || f.assets == nil {
		return
	}
	for _, declared := range p.Tables {
		t, err := f.assets.Table(path.Join(f.scene.ToRoot, declared.Path))
		if f.unreadSheet(declared.Path, err) {
			continue
		}
		f.inSheet(declared.Path, t.Problems...)
		listed := 0
		for at, text := range wordsInTable(t, f.tables()) {
			if d, missing := f.untranslated(text); missing && listed < maxUntranslated {
				d.Place, listed = at, listed+1
				f.inSheet(declared.Path, d)
			}
		}
	}
	if p.Translations != "" {
		if words, err := f.assets.Words(path.Join(f.scene.ToRoot, p.Translations)); !f.unreadSheet(p.Translations, err) {
			f.inSheet(p.Translations, words.Problems...)
			f.lettersOf(words)
		}
	}
}

// maxUntranslated is how many texts of one file are listed as missing from the translations.
const maxUntranslated = 20

// inSheet files some problems of a file that is named from the project's root.
func (f *findings) inSheet(name string, problems ...diag.Diagnostic) {
	for _, d := range problems {
		d.File, d.Line, d.Column = f.assets.Path(path.Join(f.scene.ToRoot, name)), max(d.Line, 1), max(d.Column, 1)
		f.problems = append(f.problems, d)
	}
}

// unreadSheet reports whether there is an error, and files it.
func (f *findings) unreadSheet(name string, err error) bool {
	if d, placed := errors.AsType[diag.Diagnostic](err); placed {
		f.inSheet(name, d)
	} else if problem, ok := errors.AsType[*asset.Problem](err); ok {
		f.inSheet(record.ProjectFile, diag.From(&asset.Problem{Kind: problem.Kind, Path: name, Err: problem.Err}, diag.Place{}))
	}
	return err != nil
}

// lettersOf names the first letter of each language that no font has.
func (f *findings) lettersOf(words *table.Words) {
	for _, l := range words.Languages {
		for _, row := range words.Sheet.Body {
			if d, lacking := f.lackingLetter("", row.Cell(l.Index).Text); lacking {
				d.Line, d.Column = row.Number, l.Index+1
				f.inSheet(f.scene.Project.Translations, d)
				break
			}
		}
	}
}

// translations returns the project's, if they have a language.
func (c *Checker) translations() *table.Words {
	if set := c.tables(); set != nil && set.Words != nil && len(set.Words.Languages) > 0 {
		return set.Words
	}
	return nil
}

// untranslated returns the warning for a text that players read and that the translations have no row for.
func (c *Checker) untranslated(text string) (d diag.Diagnostic, missing bool) {
	words := c.translations()
	if words == nil || words.Has(text) || !table.IsWords(text) {
		return d, false
	}
	d = diag.Warningf(diag.Place{}, "%.60q is not in %s, so it has no translation into %s", text, c.scene.Project.Translations, strings.Join(words.Codes(), ", "))
	d.Hint = "add the missing texts on the Tables page, or with diorama translate"
	return d, true
}

// spokenGaps returns the problems of a dialogue's translation.
func (c *Checker) spokenGaps(script *yarn.Script) (problems []diag.Diagnostic) {
	words := c.translations()
	if words == nil {
		return nil
	}
	seen := map[string]bool{}
	for line, text := range script.Texts {
		if d, missing := c.untranslated(text); missing && !seen[text] && len(seen) < maxUntranslated {
			d.Line, seen[text] = line, true
			problems = append(problems, d)
		}
		for _, code := range words.Codes() {
			if other, translated := words.In(code, text); translated && yarn.CheckText(other) != nil {
				problems = append(problems, diag.Warningf(diag.Place{Line: line}, "its translation into %s is not used: %v", code, yarn.CheckText(other)))
			}
		}
	}
	return problems
}

// missingInItem returns the error for a member of item that no repeater of the record's blueprint can give it.
func (f *findings) missingInItem(member string) error {
	blueprint := f.place(0).Blueprint
	if blueprint == "" {
		return nil
	}
	scope := sentence.Scope{Scope: f.scope().Script()}
	if set := f.tables(); set != nil {
		scope.Tables = set.Specs()
	}
	var known []string
	for _, fields := range f.repeaters() {
		if r, isOf := scope.Repeated(fields, blueprint); isOf {
			if known = append(known, r.Item.Fields.Names()...); r.Item.Type != field.TypeRecord || len(r.Item.Fields) == 0 {
				return nil // its items may hold anything
			}
		}
	}
	if known == nil || slices.Contains(known, member) {
		return nil
	}
	return diag.Unknown("the item", "member", member, known)
}

// repeaters returns the fields of each component in the scene that keeps a child for each item.
func (c *Checker) repeaters() []value.Value {
	if c.repeating == nil {
		c.repeating = []value.Value{}
		for _, file := range withOwn(c.scene) {
			for t := range file.Scene.Records {
				for _, component := range t.Components {
					if def := c.registry.Get(component.Type); def != nil && def.ItemOf != nil {
						expanded, _ := c.scene.Expand(t) // what cannot be expanded stands as it is
						c.repeating = append(c.repeating, cmp.Or(expanded.Component(def.ID), &component).Fields)
					}
				}
			}
		}
	}
	return c.repeating
}

// missingInTables returns the error for a Mention of a table, a column, a row or some words that is not there.
func (c *Checker) missingInTables(m record.Mention) error {
	set := c.tables()
	if set == nil {
		return nil
	}
	t, err := set.Lookup(m.In)
	switch {
	case m.Kind == record.RenameTable:
		_, err = set.Lookup(m.Text)
	case m.Kind == record.Words:
		if d, missing := c.untranslated(m.Text); missing {
			return d
		}
		return nil
	case t == nil && (m.InCode || m.Type != field.TypeRow): // it is named beside this, or need not be there
		return nil
	case t == nil:
	case m.Kind == record.RenameRow && !t.Row(m.Text).IsSet():
		err = diag.Unknown("the table "+m.In, "row", m.Text, t.IDs()[:min(len(t.IDs()), 2000)])
	case m.Kind == record.RenameColumn && !slices.ContainsFunc(t.Columns, func(c table.Column) bool { return c.Name == m.Text }):
		declared := c.scene.Project.Table(m.In)
		err = diag.Unknown("the table "+m.In+" ("+declared.Path+")", "column", m.Text, t.Fields().Names())
	}
	return err
}
