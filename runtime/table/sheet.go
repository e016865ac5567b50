// Package table reads CSV and TSV as spreadsheets save them: as a Sheet of cells, as a Table of typed records,
// and as the Words of a translation. None of them changes once it is read.
package table

import (
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"diorama/runtime/diag"
)

// The limits of one file.
const (
	MaxRows    = 100_000 // below the headings
	MaxColumns = 1000
	MaxCells   = 5_000_000
)

// sampleRows is how many rows tell what the separator is, and where the headings are.
const sampleRows = 50

// Sheet is the cells of a file, each with its place in the text. Empty rows, and titles above the headings, are passed over.
type Sheet struct {
	Head Row
	Body []Row
	// Left is the first column that holds anything, and Right is the one after the last heading.
	Left, Right int

	text      string
	separator byte
}

// Row is one row of a Sheet.
type Row struct {
	Number int // as a spreadsheet shows it, from 1
	Cells  []Cell
}

// Cell is one cell of a Row.
type Cell struct {
	Text string // without its quotes, and without spaces at its ends
	// Marked says that it was written after an apostrophe, which makes text of a number or a formula.
	Marked bool

	unclosed bool  // it starts with a quote that nothing ends
	from, to int32 // in the Sheet's text
}

// Cell returns the cell in a column, which is empty if the row ends before that.
func (r Row) Cell(column int) Cell {
	if column < len(r.Cells) {
		return r.Cells[column]
	}
	return Cell{}
}

// filled returns how many cells hold something, and the column after the last of them.
func (r Row) filled() (count, end int) {
	for i, c := range r.Cells {
		if c.Text != "" {
			count, end = count+1, i+1
		}
	}
	return count, end
}

// IsWorkbook reports whether a file is named as an Excel workbook is.
func IsWorkbook(name string) bool { return strings.EqualFold(path.Ext(name), ".xlsx") }

// Endings are those of the files that can be tables.
var Endings = []string{".csv", ".tsv", ".xlsx"}

// Parse reads the text of a file, whose lines end in "\n". It fails only for one that is past a limit.
func Parse(name, text string) (*Sheet, error) {
	s, start := &Sheet{text: text}, 0
	if line, _, _ := strings.Cut(text, "\n"); len(line) >= 5 && strings.Contains("\t;,|", line[4:5]) && strings.EqualFold(line[:4], "sep=") && strings.Trim(line[4:], line[4:5]) == "" {
		s.separator, start = line[4], min(len(line)+1, len(text))
	} else {
		s.separator = separatorOf(name, text)
	}
	rows, cells := []Row(nil), 0
	for sc := (scanner{text: text, at: start, separator: s.separator}); sc.at < len(text); {
		row := sc.row()
		if _, end := row.filled(); end > MaxColumns {
			return nil, diag.Errorf(diag.Place{Line: row.Number}, "row %d has more than %d columns, which is the limit", row.Number, MaxColumns)
		} else if end > 0 {
			rows, cells = append(rows, row), cells+len(row.Cells)
		}
		if len(rows) > MaxRows+sampleRows || cells > MaxCells {
			break
		}
	}
	if len(rows) == 0 {
		return s, nil
	}
	head := headOf(rows[:min(len(rows), sampleRows)])
	s.Head, s.Body = rows[head], rows[head+1:]
	_, s.Right = s.Head.filled()
	s.Left = s.Right
	for _, row := range rows[head:] {
		s.Left = min(s.Left, slices.IndexFunc(row.Cells, func(c Cell) bool { return c.Text != "" }))
	}
	switch {
	case len(s.Body) > MaxRows:
		return nil, diag.Errorf(diag.Place{Line: s.Body[MaxRows].Number}, "it has more than %d rows, which is the limit", MaxRows)
	case max(cells, len(s.Body)*s.Right) > MaxCells:
		return nil, diag.Errorf(diag.Place{Line: 1}, "it has more than %d cells, which is the limit", MaxCells)
	}
	return s, nil
}

// separatorOf returns the separator that cuts the most rows into the same number of cells.
func separatorOf(name, text string) byte {
	best, most := byte(','), 0
	if strings.EqualFold(path.Ext(name), ".tsv") {
		best = '\t'
	}
	for _, separator := range []byte("\t;,") {
		widths, score := map[int]int{}, 0
		for sc, seen := (scanner{text: text, separator: separator}), 0; sc.at < len(text) && seen < sampleRows; {
			row := sc.row()
			if count, _ := row.filled(); count == 0 {
				continue
			}
			if seen++; len(row.Cells) > 1 && !slices.ContainsFunc(row.Cells, func(c Cell) bool { return c.unclosed }) {
				widths[len(row.Cells)]++
				score = max(score, widths[len(row.Cells)])
			}
		}
		if score > most {
			best, most = separator, score
		}
	}
	return best
}

// headOf returns which of a file's first rows has the headings. Those above it are narrow, or narrower and set apart by an empty row.
func headOf(rows []Row) int {
	widest := slices.MaxFunc(rows, func(a, b Row) int { return countOf(a) - countOf(b) })
	most, end := widest.filled()
	counts := make([]int, len(rows))
	for i, row := range rows {
		counts[i] = countOf(row)
	}
	usual := slices.Sorted(slices.Values(counts))[len(counts)/2]
	head := slices.IndexFunc(rows, func(row Row) bool {
		count, own := row.filled()
		return count == most || own == end && (count > 1 || most == 2) || count > 1 && 2*count > usual
	})
	for i := head + 1; i <= slices.Index(counts, most) && i < head+5; i++ {
		if rows[i].Number > rows[i-1].Number+1 && counts[i] > counts[head] {
			head = i
		}
	}
	if slices.ContainsFunc(rows[head].Cells, func(c Cell) bool { return isNumeral(c.Text) }) && head == 1 && rows[1].Number == rows[0].Number+1 &&
		len(rows[0].Cells) < len(rows[1].Cells) && !strings.Contains(rows[0].Cells[0].Text, " ") {
		return 0 // one heading over ragged rows is no title
	}
	return head
}

func countOf(row Row) int {
	count, _ := row.filled()
	return count
}

// scanner cuts a text into rows. Unlike encoding/csv it tells where each cell ends, and a stray quote spoils only its own cell.
type scanner struct {
	text       string
	separator  byte
	at, number int
}

func (s *scanner) row() Row {
	s.number++
	row := Row{Number: s.number}
	for {
		if c := s.cell(); len(row.Cells) <= MaxColumns {
			row.Cells = append(row.Cells, c)
		} else if c.Text != "" {
			row.Cells[MaxColumns] = c
		}
		if s.at++; s.at > len(s.text) || s.text[s.at-1] == '\n' {
			return row
		}
	}
}

func (s *scanner) endsCell(at int) bool {
	return at == len(s.text) || s.text[at] == '\n' || s.text[at] == s.separator
}

func (s *scanner) afterSpaces(at int) int {
	for !s.endsCell(at) && (s.text[at] == ' ' || s.text[at] == '\t') {
		at++
	}
	return at
}

// cell reads up to the separator or line end that follows.
func (s *scanner) cell() Cell {
	c, quoted := Cell{from: int32(s.at)}, false
	if open := s.afterSpaces(s.at); open < len(s.text) && s.text[open] == '"' {
		end := open + 1
		for end < len(s.text) && (s.text[end] != '"' || strings.HasPrefix(s.text[end:], `""`)) {
			if end++; s.text[end-1] == '"' {
				end++
			}
		}
		if quoted = end < len(s.text) && s.endsCell(s.afterSpaces(end+1)); quoted {
			c.Text, s.at = strings.ReplaceAll(s.text[open+1:end], `""`, `"`), s.afterSpaces(end+1)
		} else {
			c.unclosed = end == len(s.text) || strings.ContainsAny(s.text[open:end], "\n"+string(rune(s.separator)))
		}
	}
	if !quoted {
		for !s.endsCell(s.at) {
			s.at++
		}
		c.Text = s.text[c.from:s.at]
	}
	c.to, c.Text = int32(s.at), strings.TrimSpace(c.Text)
	if rest, ok := strings.CutPrefix(c.Text, "'"); ok && (startsFormula(rest) || isNumeral(rest) || isSwitch(rest)) {
		c.Text, c.Marked = rest, true
	}
	return c
}

// Letters returns what a spreadsheet calls a column: A for 0, and AA for 26.
func Letters(column int) string {
	if column < 26 {
		return string(rune('A' + column))
	}
	return Letters(column/26-1) + Letters(column%26)
}

// maxProblems is how many of one file are listed.
const maxProblems = 100

// notes gathers the problems of a Sheet. The line of each is the row's number, and its column counts cells.
type notes struct {
	sheet    *Sheet
	problems []diag.Diagnostic
	unlisted int
	worst    diag.Severity // of those
}

func (n *notes) add(severity diag.Severity, row Row, column int, hint, format string, args ...any) {
	if len(n.problems) >= maxProblems {
		n.unlisted, n.worst = n.unlisted+1, max(n.worst, severity)
		return
	}
	where := fmt.Sprintf("row %d, column %s", row.Number, Letters(column))
	if heading := n.sheet.Head.Cell(column).Text; heading != "" && row.Number != n.sheet.Head.Number {
		where += " (" + heading + ")"
	}
	n.problems = append(n.problems, diag.Diagnostic{Severity: severity, Place: diag.Place{Line: row.Number, Column: column + 1},
		Message: where + ": " + fmt.Sprintf(format, args...), Hint: hint})
}

func (n *notes) list() []diag.Diagnostic {
	slices.SortStableFunc(n.problems, func(a, b diag.Diagnostic) int { return a.Line - b.Line })
	if n.unlisted > 0 {
		more := diag.Warningf(diag.Place{Line: n.problems[maxProblems-1].Line, Column: 1}, "and %d more problems in this file", n.unlisted)
		more.Severity = n.worst
		return append(n.problems, more)
	}
	return n.problems
}

// fits reports whether a row's cells stand under the headings, and notes why not.
func (n *notes) fits(row Row) bool {
	if column := slices.IndexFunc(row.Cells, func(c Cell) bool { return c.unclosed }); column >= 0 {
		n.add(diag.Error, row, column, `end the cell with a ", and double each " inside it`, "a quote is not closed, so the row is left out")
		return false
	}
	_, end := row.filled()
	if end > n.sheet.Right {
		n.add(diag.Error, row, end-1, "give the column a heading, or put quotes around a cell that holds "+strconv.Quote(string(rune(n.sheet.separator))),
			"%s is under no heading, so the row is left out", brief(row.Cells[end-1].Text))
	}
	return end <= n.sheet.Right
}

// brief quotes the start of a text.
func brief(text string) string {
	if runes := []rune(text); len(runes) > 48 {
		text = string(runes[:47]) + "…"
	}
	return strconv.Quote(text)
}
