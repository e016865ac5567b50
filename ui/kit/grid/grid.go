// Package grid is a widget that edits rows and columns as a spreadsheet does. It holds no data: it asks for the cells in view.
package grid

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2/widget"

	"diorama/runtime/field"
	"diorama/runtime/table"
	"diorama/ui/kit/widgets"
)

// Column is a heading, and the type of the cells under it.
type Column struct {
	Title string
	Type  field.Type
}

// Source is what a Grid shows. Its rows and columns count from 0.
type Source struct {
	Columns []Column
	Rows    int
	Even    bool // no column is narrower than the first
	// Cell returns what is typed to get a cell.
	Cell func(row, column int) string
	// Set changes some cells as one step, or none. A row from Rows on is a new one. If it is nil, nothing can be edited.
	Set    func(changes []table.Change) error
	Remove func(rows []int) error

	// These may be nil.
	Number  func(row int) int // shown before the row
	Problem func(row, column int) string
	Compare func(a, b string) int
	Menu    func(column int) []widgets.Item // of a heading
}

// place is a cell by its line in the view, which sorting and search decide.
type place struct{ line, column int }

// Grid shows a Source. Sorting and search change only the view.
type Grid struct {
	widget.BaseWidget
	// OnEscape, if set, runs for an Escape that ends no typing.
	OnEscape func()

	source     Source
	order      []int // the row on each line
	widths     []float32
	query      string
	sortBy     int // a column, or -1
	descending bool

	first          place // in view
	cursor, anchor place // the corners of the selection
	entry          *widgets.Entry
	editing        *table.Change // the cell that the entry stands for
	clicks         widgets.Clicks
	tip            widgets.Tooltip
	hovered        place
	dragging       drag
	opens          bool       // the button is down for the second time
	scrolled       [2]float32 // what the wheel has turned short of a column, and of a line
}

// New returns a Grid that shows nothing.
func New() *Grid {
	g := &Grid{sortBy: -1}
	g.ExtendBaseWidget(g)
	g.entry = g.newEntry()
	return g
}

// Reset shows another Source, from its top and unsorted.
func (g *Grid) Reset(source Source) {
	g.source, g.sortBy, g.first, g.cursor, g.anchor, g.editing = Source{Rows: -1}, -1, place{}, place{}, place{}, nil
	g.query = ""
	g.Update(source)
}

// Update shows the Source as it is now. Rows keep their lines while their number is the same, so none jumps away as it is edited.
func (g *Grid) Update(source Source) {
	was := g.source
	if g.source = source; len(source.Columns) != len(was.Columns) {
		g.sortBy = -1
	}
	switch g.measure(); {
	case source.Rows > was.Rows && was.Rows >= 0:
		for row := was.Rows; row < source.Rows; row++ {
			g.order = append(g.order, row)
		}
		g.Refresh()
	case source.Rows == was.Rows:
		g.Refresh()
	default:
		g.arrange()
	}
}

// Search shows only the rows that hold a text, in any letter case.
func (g *Grid) Search(query string) {
	g.query, g.first.line = strings.ToLower(strings.TrimSpace(query)), 0
	g.arrange()
}

// Sort goes from no order by a column to rising, to falling, and back.
func (g *Grid) Sort(column int) {
	switch {
	case g.sortBy != column:
		g.sortBy, g.descending = column, false
	case !g.descending:
		g.descending = true
	default:
		g.sortBy = -1
	}
	g.arrange()
}

func (g *Grid) arrange() {
	s := g.source
	g.order = g.order[:0]
	for row := range s.Rows {
		matches := g.query == ""
		for column := 0; !matches && column < len(s.Columns); column++ {
			matches = strings.Contains(strings.ToLower(s.Cell(row, column)), g.query)
		}
		if matches {
			g.order = append(g.order, row)
		}
	}
	if compare := s.Compare; g.sortBy >= 0 {
		if compare == nil {
			compare = table.Compare
		}
		slices.SortStableFunc(g.order, func(a, b int) int {
			if g.descending {
				a, b = b, a
			}
			return compare(s.Cell(a, g.sortBy), s.Cell(b, g.sortBy))
		})
	}
	g.Refresh()
}

// lines counts those of the view. Where rows can be added, the last is an empty one to type in.
func (g *Grid) lines() int {
	if g.source.Set == nil || len(g.source.Columns) == 0 {
		return len(g.order)
	}
	return len(g.order) + 1
}

// rowOn returns the row on a line. Lines past the last stand for new rows.
func (g *Grid) rowOn(line int) int {
	if line < len(g.order) {
		return g.order[line]
	}
	return g.source.Rows + line - len(g.order)
}

func (g *Grid) text(at place) string {
	if at.line >= len(g.order) || at.column >= len(g.source.Columns) {
		return ""
	}
	return g.source.Cell(g.order[at.line], at.column)
}

func (g *Grid) within(at place) place {
	return place{max(min(at.line, g.lines()-1), 0), max(min(at.column, len(g.source.Columns)-1), 0)}
}

// Select puts the cursor on a cell of the Source, and brings it into view.
func (g *Grid) Select(row, column int) {
	line := slices.Index(g.order, row)
	if row >= g.source.Rows {
		line = len(g.order)
	}
	g.moveTo(place{line, column}, false)
}

func (g *Grid) moveTo(at place, extend bool) {
	if g.cursor = g.within(at); !extend {
		g.anchor = g.cursor
	}
	g.reveal(g.cursor)
	g.Refresh()
}

// selection returns its first and last cell.
func (g *Grid) selection() (from, to place) {
	a, b := g.within(g.cursor), g.within(g.anchor)
	return place{min(a.line, b.line), min(a.column, b.column)}, place{max(a.line, b.line), max(a.column, b.column)}
}

// Copy returns the selected cells as a spreadsheet pastes them. All of them come with their headings.
func (g *Grid) Copy() string {
	var rows [][]string
	from, to := g.selection()
	if from == (place{}) && to.line >= len(g.order)-1 && to.column == len(g.source.Columns)-1 && to != from {
		rows = append(rows, g.titles())
	}
	for line := from.line; line <= to.line && line < len(g.order); line++ {
		var cells []string
		for column := from.column; column <= to.column; column++ {
			cells = append(cells, g.text(place{line, column}))
		}
		rows = append(rows, cells)
	}
	return table.Join(rows, '\t')
}

func (g *Grid) titles() (titles []string) {
	for _, c := range g.source.Columns {
		titles = append(titles, c.Title)
	}
	return titles
}

// Paste puts a spreadsheet's cells at the selection, and adds rows as needed. One cell fills all that is selected.
// A first row that only repeats the headings is passed over.
func (g *Grid) Paste(text string) error {
	from, to := g.selection()
	rows, titles := table.Split(text), g.titles()[from.column:]
	isTitle := func(a, b string) bool { return table.Name(a) == table.Name(b) }
	if len(rows) > 1 && slices.EqualFunc(rows[0], titles[:min(len(titles), len(rows[0]))], isTitle) {
		rows = rows[1:]
	}
	if len(rows) == 1 && len(rows[0]) == 1 {
		return g.fill(rows[0][0])
	}
	var changes []table.Change
	for i, cells := range rows {
		for j, cell := range cells {
			if j < len(titles) {
				changes, to = append(changes, table.Change{Row: g.rowOn(from.line + i), Column: from.column + j, Text: cell}), place{from.line + i, from.column + j}
			} else if cell != "" {
				return fmt.Errorf("that is %d columns, and there is room for %d here", len(cells), len(titles))
			}
		}
	}
	err := g.set(changes)
	if err == nil {
		g.cursor, g.anchor = from, to
		g.Refresh()
	}
	return err
}

func (g *Grid) fill(text string) error {
	var changes []table.Change
	from, to := g.selection()
	for line := from.line; line <= to.line && (line < len(g.order) || line == from.line && text != ""); line++ {
		for column := from.column; column <= to.column; column++ {
			changes = append(changes, table.Change{Row: g.rowOn(line), Column: column, Text: text})
		}
	}
	return g.set(changes)
}

func (g *Grid) set(changes []table.Change) error {
	if g.source.Set == nil {
		return errors.New("these cells are only read here")
	}
	if len(changes) == 0 || len(g.source.Columns) == 0 {
		return nil
	}
	return g.source.Set(changes)
}

// selectedRows returns those of the Source that have a selected cell.
func (g *Grid) selectedRows() []int {
	from, to := g.selection()
	return slices.Clone(g.order[min(from.line, len(g.order)):min(to.line+1, len(g.order))])
}
