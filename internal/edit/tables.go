package edit

import (
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"diorama/runtime/field"
	"diorama/runtime/record"
	"diorama/runtime/scene"
	"diorama/runtime/table"
	"diorama/runtime/uses"
)

// Tables and translations are text files of the project, which are edited a cell at a time.

// Tables returns the project's tables and translations as they stand.
func (d *Document) Tables() *table.Set { return d.assets.Tables(d.scene) }

// Table reads a file, named from the root, as it stands.
func (p *Project) Table(name string) (*table.Table, error) {
	return p.assets.Table(absolute(p.Path(name)))
}

// Words reads a file, named from the root, as translations.
func (p *Project) Words(name string) (*table.Words, error) {
	return p.assets.Words(absolute(p.Path(name)))
}

// SetTable gives code a table of a file that is named from the root. With no file, it takes the table away and leaves the file.
func (p *Project) SetTable(name, file string) error {
	if err := field.CheckName(name); err != nil && file != "" {
		return err
	}
	return p.changeFile("Change the table "+name, func(project *record.Project) {
		project.Tables = slices.DeleteFunc(slices.Clone(project.Tables), func(t record.TableFile) bool { return t.Name == name })
		if file != "" {
			project.Tables = append(project.Tables, record.TableFile{Name: name, Path: file})
		}
	})
}

// SetTranslations says which file, from the root, holds the translations.
func (p *Project) SetTranslations(file string) error {
	return p.changeFile("Set the translations", func(project *record.Project) { project.Translations = file })
}

func sameTables(a, b *record.Project) bool {
	if a == nil || b == nil {
		return a == b
	}
	return slices.Equal(a.Tables, b.Tables) && a.Translations == b.Translations
}

var errWorkbook = errors.New("a workbook is only read here; change it in your spreadsheet, and it reloads")

// EditSheet replaces the text of a table or of the translations, named from the root, by what change makes of its cells.
func (p *Project) EditSheet(label, name string, change func(*table.Sheet) string) error {
	if table.IsWorkbook(name) {
		return errWorkbook
	}
	return p.history.Do(label, func() error {
		f, err := p.readText(p.Path(name))
		if err != nil {
			return err
		}
		sheet, err := table.Parse(name, f.text)
		if err != nil {
			return err
		}
		text := change(sheet)
		if _, err = table.Parse(name, text); err == nil {
			p.applyTexts([]textEdit{{f, text}})
		}
		return err
	})
}

// RenameColumn gives a table's column, by its place among the cells, another heading, and has its uses follow.
func (d *Document) RenameColumn(name string, column int, heading string) error {
	t, err := d.readableTable(name)
	if err != nil {
		return err
	}
	r := record.Rename{Kind: record.RenameColumn, In: name, To: table.Name(heading)}
	for _, c := range t.Columns {
		if c.Index == column {
			r.From = c.Name
		} else if c.Name == r.To {
			return fmt.Errorf("there is already a column %s", c.Name)
		}
	}
	if r.To == "" {
		return errors.New("a heading needs a letter")
	}
	return d.renameInTable(r, table.Change{Row: table.Heading, Column: column, Text: heading})
}

// RenameRow gives a row, by its place in the Sheet's Body, another id, and has its uses follow.
func (d *Document) RenameRow(name string, row int, id string) error {
	t, err := d.readableTable(name)
	if err != nil {
		return err
	}
	s := t.Sheet
	r := record.Rename{Kind: record.RenameRow, In: name, From: s.Body[row].Cell(s.Left).Text, To: strings.TrimSpace(id)}
	if r.To == "" {
		return errors.New("a row needs an id")
	} else if r.To != r.From && t.Row(r.To).IsSet() {
		return fmt.Errorf("there is already a row %q", r.To)
	}
	if slices.ContainsFunc(slices.Concat(s.Body[:row], s.Body[row+1:]), func(other table.Row) bool { return other.Cell(s.Left).Text == r.From }) {
		r.From = "" // its uses mean the other
	}
	return d.renameInTable(r, table.Change{Row: row, Column: s.Left, Text: r.To})
}

func (d *Document) readableTable(name string) (*table.Table, error) {
	if _, err := d.Tables().Lookup(name); err != nil {
		return nil, err
	}
	return d.project.Table(d.scene.Project.Table(name).Path)
}

func (d *Document) renameInTable(r record.Rename, change table.Change) error {
	p, label := d.project, fmt.Sprintf("Rename %s %s", r.Kind, r.From)
	file := d.scene.Project.Table(r.In).Path
	if table.IsWorkbook(file) {
		return errWorkbook
	}
	return d.history.Do(label, func() error {
		renames := r.From != "" && r.From != r.To
		if renames {
			if err := d.renameEverywhere(r, string(r.Kind), func(*Document) bool { return false }); err != nil {
				return err
			}
		}
		if f, err := p.readText(p.Path(file)); err == nil && renames && r.Kind == record.RenameRow && p.worthRemembering(r, &f.disk, p.File().Renames) {
			if err := p.settings.change(func(project *record.Project) { project.Renames = append(project.Renames, r) }); err != nil {
				return err
			}
		}
		return p.EditSheet(label, file, func(s *table.Sheet) string { return s.With(change) })
	})
}

func (r *renaming) isInTable() bool {
	return r.Kind == record.RenameColumn || r.Kind == record.RenameRow
}

var spokenVariable = regexp.MustCompile(`\$[\pL\pN\pM_]+`)

// inSheets makes the rename in the {expressions} of tables and translations, so that a text keeps its translations.
func (r *renaming) inSheets(from *Document) (edits []textEdit) {
	p := r.project
	if p.File() == nil || r.Kind == record.RenameFile {
		return nil
	}
	reworded := r.rewordings(from)
	paths := []string{p.Path(p.File().Translations)}
	for _, t := range p.File().Tables {
		paths = append(paths, p.Path(t.Path))
	}
	for _, name := range distinctFiles(paths) {
		f, err := p.readText(name)
		if err != nil || !containing(uses.Keyword(r.Rename))(f.text) {
			continue // no game can read it either
		}
		sheet, err := table.Parse(path.Base(name), f.text)
		if err != nil {
			continue
		}
		var changes []table.Change
		for i, row := range sheet.Body {
			for column, cell := range row.Cells {
				if text := reworded(row.Cell(sheet.Left).Text, cell.Text); text != cell.Text {
					changes = append(changes, table.Change{Row: i, Column: column, Text: text})
				}
			}
		}
		edits = append(edits, textEdit{f, sheet.With(changes...)})
	}
	return edits
}

// rewordings returns what makes the rename in one cell of a row that starts with some text. If a scene has that text, each
// expression becomes what it does there, where its meaning is known.
func (r *renaming) rewordings(from *Document) func(first, cell string) string {
	expressions := func(text string) (sources []string) {
		for _, source, rest, found := field.CutTemplate(text); found; _, source, rest, found = field.CutTemplate(rest) {
			sources = append(sources, "{"+source+"}")
		}
		return sources
	}
	becomes := map[string]string{}
	for _, d := range r.scenes {
		textsOf := func(t record.Thing) (texts []string) {
			uses.Walk{Registry: d.registry, Words: true, Change: func(m record.Mention) string {
				if m.Kind == record.Words {
					texts = append(texts, strings.TrimSpace(m.Text))
				}
				return m.Text
			}}.Thing(t)
			return texts
		}
		for _, changed := range r.plan(d).Records {
			if before, after := textsOf(*changed.Record), textsOf(changed.To); len(before) == len(after) {
				for i := range before {
					becomes[before[i]] = after[i]
				}
			}
		}
	}
	renamer := uses.NewRenamer(from.registry, r.Rename, r.where)
	return func(first, cell string) string {
		if !strings.Contains(cell, "{") {
			return cell
		}
		if before, after := expressions(first), expressions(becomes[first]); len(before) > 0 && len(before) == len(after) {
			var pairs []string
			for i := range before {
				pairs = append(pairs, before[i], after[i])
			}
			return strings.NewReplacer(pairs...).Replace(cell)
		}
		return spokenVariable.ReplaceAllStringFunc(renamer.Template(cell), func(name string) string {
			if r.Kind == record.RenameVariable && name[1:] == r.From {
				return "$" + r.To
			}
			return name
		})
	}
}

// Translate adds to the translations the game's texts and the languages that they lack, and returns how many texts that is.
func (p *Project) Translate(languages ...string) (added int, err error) {
	if err := table.CheckLanguages(languages); err != nil {
		return 0, err
	}
	if p.File() == nil || p.File().Translations == "" {
		return 0, errors.New("the project has no file of translations")
	}
	docs, err := p.scenesWith(p.loaded()[0], func(string) bool { return true })
	if err != nil {
		return 0, err
	}
	var texts []string
	for _, d := range docs {
		texts = append(texts, scene.Texts(d.Scene(), d.registry, d.assets)...)
	}
	err = p.EditSheet("Add the missing texts", p.File().Translations, func(s *table.Sheet) (text string) {
		text, added = table.ReadWords(s).With(texts, languages)
		return text
	})
	return added, err
}

// Language returns the code of the language that the viewport previews, or "" for the game's own.
func (p *Project) Language() string { return p.language }

// SetLanguage has the viewport preview a language. It changes no file, and no game in play.
func (p *Project) SetLanguage(code string) {
	p.language = code
	for _, d := range p.docs {
		d.Repose()
	}
	p.history.notices.announce(Shown | Values)
}
