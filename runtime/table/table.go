package table

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"diorama/runtime/diag"
	"diorama/runtime/field"
	"diorama/runtime/value"
)

// Table is a Sheet as code sees it. A nil Table has no rows.
type Table struct {
	Sheet   *Sheet
	Columns []Column    // the first holds the ids
	Rows    value.Value // a list of records
	// Problems have the row's number as their line, the cell's as their column, and no file.
	Problems []diag.Diagnostic

	ids   []string
	byID  map[string]int
	lines map[string]bool // the cells with braces or brackets
	mark  byte            // of decimals, as the file writes them
}

// Column is one member of each row.
type Column struct {
	Name, Heading string
	Type          field.Type // number, boolean or string
	Index         int        // among the Sheet's cells
}

// Row returns the row with an id in its first column, or absent. It takes the same time at any size.
func (t *Table) Row(id string) value.Value {
	if t != nil {
		if i, found := t.byID[id]; found {
			return t.Rows.Item(i)
		}
	}
	return value.Value{}
}

// IDs returns those of the rows, in order. Callers must not change it.
func (t *Table) IDs() []string {
	if t == nil {
		return nil
	}
	return t.ids
}

// Fields describes the members of a row.
func (t *Table) Fields() (specs field.Specs) {
	for _, c := range t.Columns {
		specs = append(specs, field.New(c.Name, c.Type, "").Titled(cmp.Or(c.Heading, c.Name)))
	}
	return specs
}

// Name returns the member that a heading makes: "Hit Points" gives hitPoints, and "HP" gives hp.
func Name(heading string) string {
	var name []rune
	for _, word := range strings.FieldsFunc(heading, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r) }) {
		if word == strings.ToUpper(word) {
			word = strings.ToLower(word)
		}
		letters := []rune(word)
		if letters[0] = unicode.ToUpper(letters[0]); len(name) == 0 {
			letters[0] = unicode.ToLower(letters[0])
		}
		name = append(name, letters...)
	}
	return string(name)
}

// Read types a Sheet's columns and finds its rows' ids. What does not fit is in the Problems, and the rest loads.
func Read(s *Sheet) *Table {
	t, n := &Table{Sheet: s, byID: make(map[string]int, len(s.Body)), lines: map[string]bool{}}, &notes{sheet: s}
	rows := t.keep(n)
	t.findColumns(n, rows)
	shown := t.findTypes(n, rows)
	members, records := make([]value.Member, 0, len(rows)*len(t.Columns)), make([]value.Value, len(rows))
	for i, row := range rows {
		from := len(members)
		for _, c := range t.Columns {
			members = append(members, value.M(c.Name, t.valueOf(n, row, c, shown)))
		}
		records[i] = value.Record(members[from:]...)
	}
	t.Rows, t.Problems = value.List(records...), n.list()
	return t
}

// keep returns the rows that load, and lists their ids.
func (t *Table) keep(n *notes) (rows []Row) {
	s := t.Sheet
	for i, row := range s.Body {
		id := row.Cell(s.Left).Text
		if !n.fits(row) {
			continue
		}
		if i == len(s.Body)-1 && s.isTotals(row, rows) {
			n.add(diag.Warning, row, s.Left, "if it is a row like the others, give it another id", "the row holds the totals of those above it, so it is left out")
			continue
		}
		if first, taken := t.byID[id]; taken {
			n.add(diag.Error, row, s.Left, "each row needs an id of its own in the first column", "the id %s is that of row %d too, so this row is left out", brief(id), rows[first].Number)
			continue
		}
		if len(row.Cells) < s.Right {
			n.add(diag.Warning, row, len(row.Cells), "", "the row ends before this column, so its last cells count as empty")
		}
		if id == "" {
			n.add(diag.Warning, row, s.Left, "", "the row has no id, so nothing can name it")
		} else {
			t.byID[id], t.ids = len(rows), append(t.ids, id)
		}
		rows = append(rows, row)
	}
	return rows
}

// totalWords are what people write beside the sums under their columns.
var totalWords = regexp.MustCompile(`(?i)^((grand |sub)?totals?|sum|summe|gesamt|somme|suma|soma|totale|totaal|σ)?:?$`)

// isTotals reports whether a row is called as a row of totals is, or not at all, and holds only numbers, one of them the sum of its column.
func (s *Sheet) isTotals(row Row, above []Row) (sums bool) {
	if len(above) < 2 || !totalWords.MatchString(row.Cell(s.Left).Text) {
		return false
	}
	for column := s.Left + 1; column < s.Right; column++ {
		text := row.Cell(column).Text
		if !isNumeral(text) && !totalWords.MatchString(text) {
			return false
		}
		for _, mark := range []byte(".,") {
			rest, isNumber := numberOf(text, mark)
			for _, other := range above {
				n, _ := numberOf(other.Cell(column).Text, mark)
				rest -= n
			}
			sums = sums || isNumber && math.Abs(rest) < 0.005
		}
	}
	return sums
}

func (t *Table) findColumns(n *notes, rows []Row) {
	s := t.Sheet
	for i := s.Left; i < s.Right; i++ {
		heading := s.Head.Cell(i).Text
		name := cmp.Or(Name(heading), "column"+Letters(i))
		if i == s.Left {
			name = cmp.Or(Name(heading), "id")
		} else if heading == "" {
			if slices.ContainsFunc(rows, func(row Row) bool { return row.Cell(i).Text != "" }) {
				n.add(diag.Warning, s.Head, i, "", "the column has no heading, so it is left out")
			}
			continue
		}
		if first := slices.IndexFunc(t.Columns, func(c Column) bool { return c.Name == name }); first >= 0 {
			n.add(diag.Error, s.Head, i, "", "column %s is called %s too, so this one is left out", Letters(t.Columns[first].Index), name)
			continue
		}
		t.Columns = append(t.Columns, Column{Name: name, Heading: heading, Type: field.TypeString, Index: i})
	}
}

// findTypes types each column, and settles the decimal mark. It reports whether the numbers show which that is.
func (t *Table) findTypes(n *notes, rows []Row) (shown bool) {
	marks := map[byte]bool{}
	for i := range t.Columns {
		c := &t.Columns[i]
		var numbers, flags, texts int
		var meantAsText bool
		for _, row := range rows {
			switch cell := row.Cell(c.Index); {
			case cell.Text == "":
			case isNumeral(cell.Text):
				numbers, meantAsText = numbers+1, meantAsText || cell.Marked || isCode(cell.Text)
			case isSwitch(cell.Text):
				flags, meantAsText = flags+1, meantAsText || cell.Marked
			default:
				texts++
			}
		}
		switch {
		case meantAsText || numbers+flags == 0:
		case flags+texts == 0:
			c.Type = field.TypeNumber
			for _, row := range rows {
				marks[decimalMark(row.Cell(c.Index).Text)] = true
			}
		case i == 0:
		case numbers+texts == 0:
			c.Type = field.TypeBoolean
		case numbers >= flags+texts:
			n.strays(rows, c.Index, isNumeral, "number")
		case flags > numbers+texts:
			n.strays(rows, c.Index, isSwitch, "switch")
		}
	}
	shown = marks['.'] != marks[',']
	if t.mark = '.'; shown && marks[','] || !shown && t.Sheet.separator == ';' {
		t.mark = ','
	}
	return shown
}

// strays names the cells that keep a column from having a type.
func (n *notes) strays(rows []Row, column int, fits func(string) bool, noun string) {
	for _, row := range rows {
		if text := row.Cell(column).Text; text != "" && !fits(text) {
			n.add(diag.Warning, row, column, "if it is meant to be, put an apostrophe before one "+noun+" there", "%s is no %s, so the whole column is text", brief(text), noun)
		}
	}
}

// valueOf reads a cell. Unless the file has shown its decimal mark, 1,234 and 1.234 are sure only with the usual one for its separator.
func (t *Table) valueOf(n *notes, row Row, c Column, shown bool) value.Value {
	text, mark := row.Cell(c.Index).Text, t.mark
	switch {
	case c.Type == field.TypeString:
		if strings.ContainsAny(text, "{}[") {
			t.lines[text] = true
		}
		return value.Str(text)
	case c.Type == field.TypeBoolean:
		return value.Bool(switches[strings.ToLower(text)])
	case text == "":
		return value.Num(0)
	}
	if other := '.' + ',' - mark; !shown && strings.IndexByte(text, other) >= 0 && eitherWay.MatchString(text) {
		n.add(diag.Error, row, c.Index, "write "+strings.Replace(text, string(rune(other)), "", 1)+" or "+strings.Replace(text, string(rune(other)), string(rune(mark)), 1),
			"%s is ambiguous: its mark may set off thousands or decimals", text)
		mark = other
	}
	number, finite := numberOf(text, mark)
	if !finite {
		n.add(diag.Error, row, c.Index, "", "%s is too large, so it counts as 0", brief(text))
		return value.Num(0)
	}
	return value.Num(number)
}

// Spell returns what is typed into a cell, as a column of some type should hold it: a number gets the file's decimal mark.
// Text in a column of numbers or switches is refused, unless an apostrophe before it says that it is meant.
func (t *Table) Spell(typed string, as field.Type) (string, error) {
	switch typed = strings.TrimSpace(typed); {
	case typed == "" || as == field.TypeString || as == field.TypeBoolean && isSwitch(typed):
		return typed, nil
	case typed[0] == '\'':
		if isNumeral(typed[1:]) || isSwitch(typed[1:]) {
			return typed, nil
		}
		return typed[1:], nil
	case as == field.TypeBoolean:
		return "", diag.Errorf(diag.Place{}, "this column holds switches, so it needs yes or no")
	case !isNumeral(typed):
		return "", diag.Errorf(diag.Place{}, "this column holds numbers; to make it text, type an apostrophe first")
	case eitherWay.MatchString(typed) && strings.Contains(typed, ",") && t.mark != ',':
		return "", diag.Errorf(diag.Place{}, "the comma is ambiguous; type %s or %s", strings.Replace(typed, ",", "", 1), strings.Replace(typed, ",", ".", 1))
	}
	mark := byte('.')
	if strings.Contains(typed, ",") {
		mark = ','
	}
	number, finite := numberOf(typed, mark)
	if !finite {
		return "", diag.Errorf(diag.Place{}, "the number is too large")
	}
	return strings.Replace(strconv.FormatFloat(number, 'f', -1, 64), ".", string(rune(t.mark)), 1), nil
}

// Set is a project's tables, and its translations.
type Set struct {
	Names []string // in the order of the project file
	// Data is a record of each table's Rows. One that cannot be read has none.
	Data  value.Value
	Words *Words // nil if there are no translations

	tables map[string]*Table
}

// Add is for whoever makes a Set. The Table is nil if it cannot be read.
func (s *Set) Add(name string, t *Table) {
	if s.tables == nil {
		s.tables = map[string]*Table{}
	}
	rows := value.List()
	if t != nil {
		rows = t.Rows
	}
	s.Names, s.Data, s.tables[name] = append(s.Names, name), s.Data.Or(value.Record()).With(name, rows), t
}

// Get returns a table, or nil if there is none of that name or it cannot be read.
func (s *Set) Get(name string) *Table { return s.tables[name] }

// Lookup is Get, with an error for a name that the project does not declare.
func (s *Set) Lookup(name string) (*Table, error) {
	if t, declared := s.tables[name]; declared {
		return t, nil
	}
	return nil, diag.Unknown("the project", "table", name, s.Names)
}

// HasLine reports whether a text with {expressions} or [markup] is a cell of some table, and so was written by an author.
func (s *Set) HasLine(text string) bool {
	return slices.ContainsFunc(s.Names, func(name string) bool { t := s.tables[name]; return t != nil && t.lines[text] })
}

// Specs describes each table as a list of records.
func (s *Set) Specs() (specs field.Specs) {
	for _, name := range s.Names {
		var members field.Specs
		if t := s.tables[name]; t != nil {
			members = t.Fields()
		}
		specs = append(specs, field.List(name, field.Record("row", "One row of "+name+".", members...), "A table."))
	}
	return specs
}
