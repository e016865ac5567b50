package edit

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"diorama/runtime/table"
	"diorama/runtime/value"
)

func newShop(t *testing.T) *desk {
	root := t.TempDir()
	for name, text := range map[string]string{
		"diorama.json": `{'version': 1, 'start': 'shop.scene.json', 'variables': {'gold': 9}, 'tables': {'items': 'items.csv'}, 'translations': 'words.csv'}`,
		"items.csv":    "\uFEFFid;Name;Price\r\nsword;Sword;1,50\r\naxe;Axe;2\r\n",
		"words.csv":    "Text,de\n{item.name} for {item.price},{item.price} für {item.name}\nGold: {vars.gold},{vars.gold} Gold\nSword,Schwert\nAxe,Axt\n",
		"shop.scene.json": "{'version': 14, 'blueprints': [{'id': 'offer', 'object': {'name': 'offer', 'components': [{'type': 'text', 'fields': {'text': '{item.name} for {item.price}'}}]}}]," +
			"'objects': [{'name': 'shelf', 'components': [{'type': 'repeater', 'fields': {'blueprint': 'offer', 'bind': '{tables.items}'}}]}," +
			"{'name': 'purse', 'x': '=row(`items`, `sword`).price + tables.items.find(r => r.id === `sword`).price', 'components': [{'type': 'text', 'fields': {'text': 'Gold: {vars.gold}'}}," +
			"{'type': 'inventory', 'fields': {'items': [{'item': 'sword', 'count': 1}]}}]}]}",
	} {
		write(t, filepath.Join(root, name), requote(text))
	}
	return open(t, root)
}

func TestRenamesReachTablesAndTranslations(t *testing.T) {
	d := newShop(t)
	first := d.onDisk()
	must(t, d.Doc.RenameColumn("items", 2, "Gold Cost"))
	must(t, d.Doc.RenameRow("items", 0, "blade"))
	must(t, d.Doc.RenameVariable("gold", "coins"))
	must(t, d.Project.MoveFile("items.csv", "data/goods.csv"))
	if problems := d.Doc.Problems(); len(problems) > 0 {
		t.Error(problems)
	}
	must(t, d.Project.Save())
	now := d.onDisk()
	for name, wanted := range map[string][]string{
		"data/goods.csv":  {"\uFEFFid;Name;Gold Cost\r\nblade;Sword;1,50\r\naxe;Axe;2\r\n"},
		"diorama.json":    {`"items": "data/goods.csv"`},
		"words.csv":       {"{item.name} for {item.goldCost},{item.goldCost} für {item.name}", "Gold: {vars.coins},{vars.coins} Gold"},
		"shop.scene.json": {"{item.goldCost}", "row('items', 'blade').goldCost + tables.items.find(r => r.id === 'blade').goldCost", `"item": "blade"`},
	} {
		for _, text := range wanted {
			if !strings.Contains(now[name], text) {
				t.Errorf("%s lacks %q:\n%s", name, text, now[name])
			}
		}
	}
	for range 4 {
		d.Undo()
	}
	must(t, d.Project.Save())
	if now = d.onDisk(); now["items.csv"] != first["items.csv"] || now["words.csv"] != first["words.csv"] || strings.Contains(now["shop.scene.json"], "goldCost") {
		t.Errorf("undone, the files are %q", now)
	}
}

func TestAMisspeltMemberOfARepeatersItemIsAProblem(t *testing.T) {
	d := newShop(t)
	shelf, _ := d.Find(0, "#shelf")
	problems := func() string { return fmt.Sprint(d.Doc.Problems()) }
	if problems() != "[]" {
		t.Fatal(problems())
	}
	must(t, d.Set([]ID{shelf}, "repeater.bind", value.Str("{find('#purse').get('inventory').items}")))
	if !strings.Contains(problems(), `the item has no member "price"`) {
		t.Errorf("with an inventory's items: %s", problems())
	}
	d.Undo()
	must(t, d.Set([]ID{d.Doc.Blueprints.List()[0].Object}, "text.text", value.Str("{item.prise}")))
	if !strings.Contains(problems(), `the item has no member "prise"; try "price"`) || len(d.Doc.Problems()) != 1 {
		t.Errorf("with a table's rows: %s", problems())
	}
	must(t, d.Set([]ID{shelf}, "repeater.bind", value.Str("{vars.gold}")))
	if problems() != "[]" {
		t.Errorf("with items that may be anything: %s", problems())
	}
}

func TestAChangedTableReachesAGameInPlay(t *testing.T) {
	d := newShop(t)
	const offer = `findAll('#offer')[1].get('text').shown`
	d.do(`editor.play(2)`)
	d.want(offer, `'Axe for 2'`)
	must(t, d.Project.EditSheet("Set Price", "items.csv", func(s *table.Sheet) string { return s.With(table.Change{Row: 1, Column: 2, Text: "3"}) }))
	d.World().Options().Language = "de"
	d.do(`editor.play(2)`)
	d.want(offer, `'3 für Axt'`)
}

func TestTranslateFillsTheGapsThatProblemsLists(t *testing.T) {
	d := newShop(t)
	d.do(`editor.set('#purse', 'text.text', 'Purse')`)
	if problems := d.Doc.Problems(); len(problems) != 1 || !strings.Contains(problems[0].Message, `"Purse" is not in words.csv`) {
		t.Error(problems)
	}
	if added, err := d.Project.Translate(); added != 1 || err != nil {
		t.Errorf("%d added, %v", added, err)
	}
	if problems := d.Doc.Problems(); len(problems) != 1 || !strings.Contains(problems[0].Message, `"Purse" has no translation into de`) {
		t.Error(problems)
	}
}
