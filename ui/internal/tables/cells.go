package tables

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"diorama/runtime/diag"
	"diorama/runtime/field"
	"diorama/runtime/table"
	"diorama/ui/kit/grid"
	"diorama/ui/kit/widgets"
)

// cells is one reading of the file that the page shows.
type cells struct {
	*Page
	sheet    *table.Sheet
	table    *table.Table // nil for the translations
	problems []diag.Diagnostic
}

func (p *Page) read() (cells, error) {
	switch p.name {
	case "":
		return cells{}, errors.New("there is no table")
	case translations:
		words, err := p.ed.Project.Words(p.path())
		if err != nil {
			return cells{}, err
		}
		return cells{p, words.Sheet, nil, words.Problems}, nil
	}
	t, err := p.ed.Project.Table(p.path())
	if err != nil {
		return cells{}, err
	}
	return cells{p, t.Sheet, t, t.Problems}, nil
}

// typeOf returns the type of one of the Sheet's columns.
func (c cells) typeOf(index int) field.Type {
	if c.table != nil && index > c.sheet.Left {
		if i := slices.IndexFunc(c.table.Columns, func(column table.Column) bool { return column.Index == index }); i >= 0 {
			return c.table.Columns[i].Type
		}
	}
	return field.TypeString
}

// source shows the cells past the last heading too, so that a ragged row can be mended.
func (c cells) source() grid.Source {
	s := c.sheet
	right, problems := s.Right, map[[2]int]string{}
	for _, d := range c.problems {
		right, problems[[2]int{d.Line, d.Column - 1}] = max(right, d.Column), d.Error()
	}
	source := grid.Source{Rows: len(s.Body),
		Cell:    func(row, column int) string { return s.Body[row].Cell(s.Left + column).Typed() },
		Number:  func(row int) int { return s.Body[row].Number },
		Problem: func(row, column int) string { return problems[[2]int{s.Body[row].Number, s.Left + column}] }}
	for i := s.Left; i < right; i++ {
		source.Columns = append(source.Columns, grid.Column{Title: s.Head.Cell(i).Text, Type: c.typeOf(i)})
	}
	if c.table != nil {
		source.Compare = c.table.Compare
	} else {
		listed := source.Problem // only the first gaps are
		source.Even, source.Problem = true, func(row, column int) string {
			if column > 0 && source.Cell(row, column) == "" && table.IsLanguage(source.Columns[column].Title) {
				return "It has no translation yet."
			}
			return listed(row, column)
		}
	}
	if !table.IsWorkbook(c.path()) {
		source.Set, source.Menu = c.set, c.columnMenu
		source.Remove = func(rows []int) error {
			return c.edit("Remove rows", func(s *table.Sheet) string { return s.WithoutRows(rows...) })
		}
	}
	return source
}

func (p *Page) edit(label string, change func(*table.Sheet) string) error {
	return p.ed.Project.EditSheet(label, p.path(), change)
}

// set takes a new id for one row as a rename, and checks all else against its column's type.
func (c cells) set(changes []table.Change) (err error) {
	s := c.sheet
	if first := changes[0]; c.table != nil && len(changes) == 1 && first.Column == 0 && first.Row < len(s.Body) {
		return c.ed.Doc.RenameRow(c.name, first.Row, first.Text)
	}
	for i := range changes {
		change := &changes[i]
		if change.Column += s.Left; c.table == nil {
			continue
		}
		typed := change.Text
		if change.Text, err = c.table.Spell(typed, c.typeOf(change.Column)); err != nil {
			return fmt.Errorf("%s cannot be %q: %w", s.Head.Cell(change.Column).Text, typed, err)
		}
	}
	return c.edit("Edit "+c.name, func(s *table.Sheet) string { return s.With(changes...) })
}

func (c cells) columnMenu(column int) []widgets.Item {
	index := c.sheet.Left + column
	heading := c.sheet.Head.Cell(index).Text
	return []widgets.Item{
		{Title: "Rename…", Icon: "edit", Pick: func() {
			widgets.Prompt(c.canvas(), "Rename "+cmp.Or(heading, "the column"), "", heading, "Rename", func(to string) error {
				if c.table != nil {
					return c.ed.Doc.RenameColumn(c.name, index, to)
				}
				if index > c.sheet.Left && !table.IsLanguage(strings.TrimSpace(to)) {
					return errors.New("it needs a language's code, such as de or pt-BR")
				}
				return c.edit("Rename "+heading, func(s *table.Sheet) string { return s.With(table.Change{Row: table.Heading, Column: index, Text: to}) })
			})
		}},
		{Title: "Remove the column", Icon: "delete", Disabled: column == 0, Pick: func() {
			c.report(c.edit("Remove "+heading, func(s *table.Sheet) string { return s.WithoutColumn(index) }))
		}},
	}
}

func (p *Page) addColumn() {
	if p.name == translations {
		p.addLanguage()
		return
	}
	widgets.Prompt(p.canvas(), "Add a column", "Its heading, such as Price or Hit Points. What you type under it gives it its type.", "", "Add", func(heading string) error {
		shown, err := p.read()
		if err != nil {
			return err
		}
		index := shown.sheet.Right
		if err = p.ed.Doc.RenameColumn(p.name, index, heading); err == nil {
			p.grid.Select(0, index-shown.sheet.Left)
		}
		return err
	})
}
