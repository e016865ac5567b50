// Package xlsx reads Excel workbooks as tables. A program that imports it can use them; a player does not.
package xlsx

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"

	"github.com/xuri/excelize/v2"

	"diorama/runtime/asset"
	"diorama/runtime/table"
)

func init() { asset.ReadWorkbook = ToCSV }

// maxUnpacked is the most bytes that a workbook may unpack to.
const maxUnpacked = 512 << 20

// ToCSV returns the first sheet that is not hidden, with the results of its formulas. Its rows keep their numbers.
func ToCSV(data []byte) (csv []byte, err error) {
	defer func() {
		if fault := recover(); fault != nil { // the library trusts the numbers in a file
			err = fmt.Errorf("the workbook is damaged (%v)", fault)
		}
	}()
	book, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{UnzipSizeLimit: maxUnpacked, UnzipXMLSizeLimit: maxUnpacked})
	if err != nil {
		return nil, fmt.Errorf("it cannot be read as an .xlsx workbook (%w)", err)
	}
	defer book.Close()
	sheets := book.GetSheetList()
	first := slices.IndexFunc(sheets, func(name string) bool { visible, _ := book.GetSheetVisible(name); return visible })
	if first < 0 {
		return nil, errors.New("it has no sheet to read; save it as .xlsx or as CSV")
	}
	rows, err := cellsOf(book, sheets[first])
	return []byte("sep=,\n" + table.Join(rows, ',')), err
}

func cellsOf(book *excelize.File, sheet string) (rows [][]string, err error) {
	shown, err := book.Rows(sheet)
	if err != nil {
		return nil, err
	}
	defer shown.Close()
	stored, err := book.Rows(sheet)
	if err != nil {
		return nil, err
	}
	defer stored.Close()
	width, filled := 0, 0
	for shown.Next() && stored.Next() {
		row, unread := shown.Columns()
		raw, err := stored.Columns(excelize.Options{RawCellValue: true})
		if err = errors.Join(err, unread); err != nil {
			return nil, err
		}
		for i := range min(len(row), len(raw)) {
			row[i] = meaning(row[i], raw[i])
		}
		if rows, width = append(rows, row), max(width, len(row)); len(row) > 0 {
			filled++
		}
		if width > table.MaxColumns || filled*width > table.MaxCells || filled > 2*table.MaxRows {
			return nil, fmt.Errorf("it is larger than the limit of %d rows, %d columns and %d cells", table.MaxRows, table.MaxColumns, table.MaxCells)
		}
	}
	for i, row := range rows {
		if len(row) > 0 { // a workbook leaves out the empty cells at the end
			rows[i] = append(row, make([]string, width-len(row))...)
		}
	}
	return rows, errors.Join(shown.Error(), stored.Error())
}

// noAmount matches how a workbook shows what it keeps as a number but is none: a switch, a code such as 007, a date or a time.
var noAmount = regexp.MustCompile(`^(TRUE|FALSE|0\d+)$|\w[-/:]\d|\d[-/:]\w`)

// meaning returns a number whole, whatever its format rounds off or adds, and all else as it is shown.
func meaning(shown, raw string) string {
	n, err := strconv.ParseFloat(raw, 64)
	if err != nil || shown == raw || noAmount.MatchString(shown) {
		return shown
	}
	return strconv.FormatFloat(n, 'g', 15, 64)
}
