package table

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// This file changes a Sheet's text. All that an edit does not touch stays as it was written.

// Heading is the Row of a Change to a heading.
const Heading = -1

// Change is a new text for a cell. Its Row is an index of the Body, and it may lie past the last row or column.
type Change struct {
	Row, Column int
	Text        string
}

// Typed returns what is typed to get the cell.
func (c Cell) Typed() string {
	if c.Marked && (isNumeral(c.Text) || isSwitch(c.Text)) {
		return "'" + c.Text
	}
	return c.Text
}

// write returns a cell as a file holds it. Text that a spreadsheet would take for a formula gets an apostrophe.
func write(text string, separator byte) string {
	if text = strings.TrimSpace(text); startsFormula(text) && !isNumeral(strings.TrimPrefix(text, "'")) {
		text = "'" + text
	}
	if strings.ContainsAny(text, "\"\r\n\t;,") && (!isNumeral(text) || separator == ',') || strings.IndexByte(text, separator) >= 0 {
		return `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
	}
	return text
}

// Join returns the text of some rows, as a file or the clipboard holds them.
func Join(rows [][]string, separator byte) string {
	var out strings.Builder
	for _, row := range rows {
		for i, text := range row {
			if i > 0 {
				out.WriteByte(separator)
			}
			out.WriteString(write(text, separator))
		}
		out.WriteByte('\n')
	}
	return out.String()
}

// Split returns the cells that a spreadsheet has put on the clipboard.
func Split(text string) (rows [][]string) {
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	for sc := (scanner{text: text, separator: '\t'}); sc.at < len(text) && len(rows) <= MaxRows+1; {
		var cells []string
		for _, c := range sc.row().Cells {
			cells = append(cells, c.Typed())
		}
		rows = append(rows, cells)
	}
	return rows
}

// rewrite returns the text with the cells of the headings and of each row passed through change, as they are written.
// A row for which it gives nil is removed.
func (s *Sheet) rewrite(change func(row int, cells []string) []string) string {
	var out strings.Builder
	var cells []string
	done := 0
	for i, row := range slices.Concat([]Row{s.Head}, s.Body) {
		if len(row.Cells) == 0 {
			continue
		}
		cells = cells[:0]
		for _, c := range row.Cells {
			cells = append(cells, s.text[c.from:c.to])
		}
		out.WriteString(s.text[done:row.Cells[0].from])
		done = int(row.Cells[len(row.Cells)-1].to)
		if changed := change(i-1, cells); changed != nil {
			out.WriteString(strings.Join(changed, string(rune(s.separator))))
		} else {
			done = min(done+1, len(s.text))
		}
	}
	return out.String() + s.text[done:]
}

// With returns the text with some cells changed. New rows come last.
func (s *Sheet) With(changes ...Change) string {
	byRow, width := map[int][]Change{}, s.Right
	for _, c := range changes {
		if c.Text != "" || c.Row < len(s.Body) && c.Column < s.Right {
			byRow[c.Row], width = append(byRow[c.Row], c), max(width, c.Column+1)
		}
	}
	change := func(i int, cells []string) []string {
		if len(byRow[i]) > 0 || width > s.Right {
			cells = append(cells, make([]string, max(width-len(cells), 0))...)
		}
		for _, c := range byRow[i] {
			if s.row(i).Cell(c.Column).Typed() != c.Text || s.row(i).Cell(c.Column).unclosed {
				cells[c.Column] = write(c.Text, s.separator)
			}
		}
		return cells
	}
	var out strings.Builder
	out.WriteString(s.rewrite(change))
	for _, i := range slices.Sorted(maps.Keys(byRow)) {
		if len(s.row(i).Cells) == 0 {
			if out.Len() > 0 && !strings.HasSuffix(out.String(), "\n") {
				out.WriteByte('\n')
			}
			out.WriteString(strings.Join(change(i, nil), string(rune(s.separator))) + "\n")
		}
	}
	return out.String()
}

func (s *Sheet) row(i int) Row {
	switch {
	case i == Heading:
		return s.Head
	case i < len(s.Body):
		return s.Body[i]
	}
	return Row{}
}

// WithoutRows returns the text less some rows of the Body.
func (s *Sheet) WithoutRows(rows ...int) string {
	rows = slices.Sorted(slices.Values(rows))
	return s.rewrite(func(i int, cells []string) []string {
		if _, gone := slices.BinarySearch(rows, i); gone {
			return nil
		}
		return cells
	})
}

// WithoutColumn returns the text less a column.
func (s *Sheet) WithoutColumn(column int) string {
	return s.rewrite(func(_ int, cells []string) []string {
		return slices.Delete(cells, min(column, len(cells)), min(column+1, len(cells)))
	})
}

// Compare orders two cells for a designer: numbers by their size and first, and text in any letter case.
func Compare(a, b string) int { return compare(a, b, '.') }

// Compare is the function Compare with the file's decimal mark.
func (t *Table) Compare(a, b string) int { return compare(a, b, t.mark) }

func compare(a, b string, mark byte) int {
	switch numberA, numberB := isNumeral(a), isNumeral(b); {
	case numberA && numberB:
		x, _ := numberOf(a, mark)
		y, _ := numberOf(b, mark)
		return cmp.Compare(x, y)
	case numberA:
		return -1
	case numberB:
		return 1
	}
	return strings.Compare(strings.ToLower(a), strings.ToLower(b))
}

// Blank is what a new file starts as: a byte order mark, without which Excel misreads accented letters.
const Blank = "\uFEFF"

// Flipped returns the cell of a switch that is the other way.
func Flipped(text string) string {
	switch lower := strings.ToLower(text); {
	case lower == "yes":
		return "no"
	case lower == "no":
		return "yes"
	case switches[lower]:
		return "false"
	}
	return "true"
}
