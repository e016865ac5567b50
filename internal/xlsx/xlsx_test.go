package xlsx

import (
	"errors"
	"testing"
	"testing/fstest"

	"github.com/xuri/excelize/v2"

	"diorama/runtime/asset"
	"diorama/runtime/value"
)

func TestAWorkbookGivesWhatItsCellsMean(t *testing.T) {
	book := excelize.NewFile()
	style := func(cell, format string) error {
		id, err := book.NewStyle(&excelize.Style{CustomNumFmt: &format})
		return errors.Join(err, book.SetCellStyle("Sheet1", cell, cell, id))
	}
	err := errors.Join(book.SetCellStr("Sheet1", "A1", "The shop"),
		book.SetSheetRow("Sheet1", "A3", &[]any{"id", "Price", "Rare", "Code", "Says"}),
		book.SetSheetRow("Sheet1", "A4", &[]any{"sword", 1234.567, true, 7, "=a, b"}),
		book.SetSheetRow("Sheet1", "A5", &[]any{"axe", 0.25, false}),
		book.SetSheetRow("Sheet1", "A7", &[]any{"axe"}),
		style("B4", `#,##0 "gold"`), style("B5", "0%"), style("D4", "000"))
	data, unwritten := book.WriteToBuffer()
	if err != nil || unwritten != nil {
		t.Fatal(err, unwritten)
	}
	converted, err := ToCSV(data.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	library := asset.New(fstest.MapFS{"a.xlsx": {Data: data.Bytes()}, "exported.xlsx": {Data: converted}, "cut.xlsx": {Data: data.Bytes()[:200]}}, "")
	want, _ := value.Parse(`[{"id": "sword", "price": 1234.567, "rare": true, "code": "007", "says": "=a, b"}, {"id": "axe", "price": 0.25, "rare": false, "code": "", "says": ""}]`)
	for _, name := range []string{"a.xlsx", "exported.xlsx"} {
		if table, err := library.Table(name); err != nil {
			t.Error(err)
		} else if !table.Rows.Equal(want) || len(table.Problems) != 1 || table.Problems[0].Line != 7 {
			t.Errorf("%s: %s, %v", name, table.Rows.JSON(), table.Problems)
		}
	}
	if _, err := library.Table("cut.xlsx"); err == nil {
		t.Error("half a workbook is read")
	}
}
