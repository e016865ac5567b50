package tables

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"diorama/ui/kit/widgets"
	"diorama/ui/kit/widgets/widgettest"
)

func TestASpreadsheetIsBroughtInEditedAndTranslated(t *testing.T) {
	ed := widgettest.Editor(t, `{"version": 14, "objects": [{"name": "sign", "components": [{"type": "text", "fields": {"text": "Only {row('items', 'axe').price} gold"}}]}]}`)
	var p *Page
	screen := widgettest.Open(t, 1000, 400, func() fyne.CanvasObject {
		p = New(ed)
		p.OnPreview = func() {}
		p.SetShown(true)
		return p.Content
	})
	screen.MustSay("Drop a spreadsheet here")
	screen.Picture("tables-empty")
	outside := filepath.Join(t.TempDir(), "Items.csv")
	if err := os.WriteFile(outside, []byte("Shop;;;\nid;Name;Price;Rare\nsword;Sword;10;yes\naxe;Axe;2,5;no\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	if err := p.Import(outside); err != nil {
		t.Fatal(err)
	}
	screen.MustSay("Sword", "2 rows")
	typeAt := func(row, column int, text string) {
		widgets.Focus(p.grid)
		p.grid.Select(row, column)
		for _, r := range text {
			test.Type(p.canvas().Focused(), string(r))
		}
		screen.Key(fyne.KeyReturn)
	}
	typeAt(0, 2, "cheap")
	screen.MustSay("this column holds numbers")
	screen.Key(fyne.KeyEscape)
	typeAt(0, 2, "1.25")
	typeAt(1, 0, "hatchet")
	p.grid.Select(2, 0)
	if err := p.grid.Paste("id\tName\tPrice\r\nbow\t=Bow\t7\r\n"); err != nil {
		t.Fatal(err)
	}
	p.grid.Sort(2)
	p.grid.Sort(2)
	p.grid.TypedShortcut(&fyne.ShortcutSelectAll{})
	if got := p.grid.Copy(); got != "id\tName\tPrice\tRare\nbow\t'=Bow\t7\t\nhatchet\tAxe\t2,5\tno\nsword\tSword\t1,25\tyes\n" {
		t.Errorf("sorted by falling price, it copies %q", got)
	}
	screen.Picture("tables")
	p.grid.Search("AXE")
	if screen.Says("Sword") {
		t.Error("the search leaves a row that does not match")
	}
	if err := ed.Project.Save(); err != nil {
		t.Fatal(err)
	}
	if saved, _ := os.ReadFile(ed.Project.Path("Items.csv")); string(saved) != "Shop;;;\nid;Name;Price;Rare\nsword;Sword;1,25;yes\nhatchet;Axe;2,5;no\nbow;'=Bow;7;\n" {
		t.Errorf("saved as %q", saved)
	}

	screen.Press(nil, "More tables")
	screen.Choose("Translate the game…")
	screen.Answer("de")
	typeAt(0, 1, "Nur {row('items', 'hatchet').price} Gold")
	if gaps := fmt.Sprint(ed.Doc.Problems()); strings.Count(gaps, "has no translation into de") != 3 || len(ed.Doc.Problems()) != 3 {
		t.Errorf("the gaps are %s", gaps)
	}
	screen.Picture("translations")
	screen.Press(nil, "Preview")
	screen.Choose("de")
	if text, _ := ed.World().Translate("Only {row('items', 'hatchet').price} gold"); !strings.HasPrefix(text, "Nur") {
		t.Errorf("the preview says %q", text)
	}
	if ed.Undo(); strings.Contains(fmt.Sprint(widgettest.Texts(screen.Top())), "Nur") {
		t.Error("undo leaves the translation in the grid")
	}
}
