package table

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"diorama/runtime/diag"
	"diorama/runtime/field"
	"diorama/runtime/value"
)

func sheetOf(t testing.TB, text string) *Sheet {
	t.Helper()
	s, err := Parse("t.csv", text)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func mustHold(t *testing.T, got value.Value, json string) {
	t.Helper()
	if want, err := value.Parse(strings.ReplaceAll(json, "'", `"`)); err != nil || !got.Equal(want) {
		t.Errorf("got %s, want %s (%v)", got.JSON(), json, err)
	}
}

func TestEachWayOfSavingGivesTheSameRows(t *testing.T) {
	for name, text := range map[string]string{
		"commas":            "id,Name,Hit Points,Rare,Code\nsword,\"Long, sharp\",1234.5,TRUE,007\naxe,Axe,-2,no,12\n",
		"semicolons":        "id;Name;Hit Points;Rare;Code\nsword;Long, sharp;1234,5;WAHR;007\naxe;Axe;-2;FALSCH;12",
		"tabs":              "ID\tNAME\tHIT POINTS\tRARE\tCODE\nsword\tLong, sharp\t1,234.50\tyes\t007\naxe\tAxe\t−2\tNo\t12\n",
		"thousands":         "id;name;hit_points;rare;code\nsword;Long, sharp;1.234,5;true;007\naxe;Axe;-2;false;12\n",
		"a separator named": "sep=;\nid;Name;HitPoints;Rare;Code\nsword;Long, sharp;1 234,5;true;007\naxe;Axe;-2;false;12\n",
		"titles and gaps":   "Items of the shop,,,,\nExported,today,,,\n,,,,\nid,Name,Hit Points,Rare,Code\n\nsword,\"Long, sharp\",1234.5,true,007\n,,,,\naxe,Axe,-2,,12\n\n",
		"typed by hand":     "Items, all of them\nid, Name, Hit Points, Rare, Code\nsword , \"Long, sharp\" , 1234.5, true, 007\naxe, Axe, -2, false, 12\n",
		"from B2":           ",,,,,,\n,id,Name,Hit Points,Rare,Code,\n,sword,\"Long, sharp\",1234.5,true,007,\n,axe,Axe,-2,false,12,\n",
	} {
		t.Run(name, func(t *testing.T) {
			table := Read(sheetOf(t, text))
			mustHold(t, table.Rows, `[{'id': 'sword', 'name': 'Long, sharp', 'hitPoints': 1234.5, 'rare': true, 'code': '007'},
				{'id': 'axe', 'name': 'Axe', 'hitPoints': -2, 'rare': false, 'code': '12'}]`)
			if len(table.Problems) > 0 || !table.Row("axe").Same(table.Rows.Item(1)) || table.Row("bow").IsSet() {
				t.Errorf("problems %v, axe %s", table.Problems, table.Row("axe"))
			}
		})
	}
}

func TestWhatDoesNotFitIsNamedAndTheRestLoads(t *testing.T) {
	for _, c := range []struct{ text, rows, problem string }{
		{"id,n\na,1\nb,2,3\nc,4", `[{'id':'a','n':1},{'id':'c','n':4}]`, `:3:3: error: row 3, column C: "3" is under no heading`},
		{"id,n\n\na\nb,2", `[{'id':'a','n':0},{'id':'b','n':2}]`, `:3:2: warning: row 3, column B (n): the row ends before`},
		{"id,n\na,1\na,2", `[{'id':'a','n':1}]`, `:3:1: error: row 3, column A (id): the id "a" is that of row 2 too`},
		{"id,n\na,1\nb,1O\nc,3", `[{'id':'a','n':'1'},{'id':'b','n':'1O'},{'id':'c','n':'3'}]`, `:3:2: warning: row 3, column B (n): "1O" is no number`},
		{"id,n,N\na,1,2", `[{'id':'a','n':1}]`, `:1:3: error: row 1, column C: column B is called n too`},
		{"id,n\na,\"open\nb,shut", `[{'id':'b','n':'shut'}]`, `:2:2: error: row 2, column B (n): a quote is not closed`},
		{"id,n\na,\"1,234\"", `[{'id':'a','n':1.234}]`, `:2:2: error: row 2, column B (n): 1,234 is ambiguous`},
		{"id;n\na;1.234", `[{'id':'a','n':1.234}]`, `1.234 is ambiguous`},
		{"id;n\na;1.234\nb;0,5", `[{'id':'a','n':1234},{'id':'b','n':0.5}]`, ``},
		{"id;n\na;1,234", `[{'id':'a','n':1.234}]`, ``},
		{"id,rank\na,'2\nb,3\nc,J", `[{'id':'a','rank':'2'},{'id':'b','rank':'3'},{'id':'c','rank':'J'}]`, ``},
		{"id,says\na,\"two\nlines\"\nb,'=1+1", `[{'id':'a','says':'two\nlines'},{'id':'b','says':'=1+1'}]`, ``},
		{"id;n\na;1,5\nb;2\n\nSumme:;3,5", `[{'id':'a','n':1.5},{'id':'b','n':2}]`, `:5:1: warning: row 5, column A (id): the row holds the totals`},
		{"id,name,n\na,A,1\nb,B,2\n,Total,3", `[{'id':'a','name':'A','n':1},{'id':'b','name':'B','n':2}]`, `the row holds the totals`},
		{"id,n\na,1\nb,2\nc,3", `[{'id':'a','n':1},{'id':'b','n':2},{'id':'c','n':3}]`, ``},
		{"id,n\na,1\nb,2\ntotal,9", `[{'id':'a','n':1},{'id':'b','n':2},{'id':'total','n':9}]`, ``},
		{"name\nAda\nBo", `[{'name':'Ada'},{'name':'Bo'}]`, ``},
	} {
		table := Read(sheetOf(t, c.text))
		mustHold(t, table.Rows, c.rows)
		if c.problem == "" && len(table.Problems) > 0 || c.problem != "" && (len(table.Problems) != 1 || !strings.Contains(table.Problems[0].String(), c.problem)) {
			t.Errorf("%q has the problems %v, want %s", c.text, table.Problems, c.problem)
		}
	}
}

func TestAnErrorPastTheListedProblemsIsStillAnError(t *testing.T) {
	text := "id,n\na,1\n"
	for i := range maxProblems {
		text += fmt.Sprintln("short", i)
	}
	if problems := Read(sheetOf(t, text+"a,2\n")).Problems; len(problems) != maxProblems+1 || !diag.HasErrors(problems) {
		t.Error(problems)
	}
}

func manyRows(n int) string {
	var text strings.Builder
	text.WriteString("id,name,price\n")
	for i := range n {
		fmt.Fprintf(&text, "r%d,Item,%d\n", i, i)
	}
	return text.String()
}

func TestTheLimitOfRows(t *testing.T) {
	text := manyRows(MaxRows)
	mustHold(t, Read(sheetOf(t, text)).Row("r99999").Get("price"), "99999")
	if _, err := Parse("t.csv", text+"last,Item,1\n"); err == nil || !strings.Contains(err.Error(), "more than 100000 rows") {
		t.Errorf("one row more gives %v", err)
	}
}

func TestAnEditChangesOnlyItsCells(t *testing.T) {
	const text = "Shop;;\n\n\"id\"; Name ;Price\na;\"Axe\";1,50\n\nb;Bow;2"
	s := sheetOf(t, text)
	for want, got := range map[string]string{
		text: s.With(Change{0, 1, "Axe"}),
		"Shop;;\n\n\"id\"; Name ;Price\na;\"Axe\";1,50\n\nb;'=Bow();-2,5": s.With(Change{1, 1, "=Bow()"}, Change{1, 2, "-2,5"}),
		text + "\nc;\"x;y\";\n": s.With(Change{2, 0, "c"}, Change{2, 1, "x;y"}),
		"Shop;;\n\n\"id\"; Name ;Price;Rare\na;\"Axe\";1,50;\n\nb;Bow;2;": s.With(Change{Heading, 3, "Rare"}),
		"Shop;;\n\n\"id\"; Name ;Price\n\nb;Bow;2":                        s.WithoutRows(0),
		"Shop;;\n\n\"id\";Price\na;1,50\n\nb;2":                           s.WithoutColumn(1),
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	if spelt, err := Read(s).Spell("2.25", field.TypeNumber); spelt != "2,25" || err != nil {
		t.Errorf("a typed number is written %q, %v", spelt, err)
	}
	if _, err := Read(s).Spell("cheap", field.TypeNumber); err == nil {
		t.Error("text is taken for a number")
	}
}

func TestWords(t *testing.T) {
	w := ReadWords(sheetOf(t, "en,de,pt,pt-BR,Notes\nGold: {vars.gold},Gold: {vars.geld},Ouro: {vars.gold},,\nBus,Bus,Autocarro,Ônibus,a note\n"))
	for _, c := range [][3]string{{"pt_br", "Bus", "Ônibus"}, {"PT", " Bus\n", " Autocarro\n"}, {"pt-BR", "Gold: {vars.gold}", "Ouro: {vars.gold}"}, {"fr", "Bus", "Bus"}, {"de", "Car", "Car"}} {
		if got, _ := w.In(c[0], c[1]); got != c[2] {
			t.Errorf("%q in %s is %q, want %q", c[1], c[0], got, c[2])
		}
	}
	if got := fmt.Sprint(w.Problems); len(w.Problems) != 2 || !strings.Contains(got, "has no {vars.geld}") || !strings.Contains(got, "no translation into pt-BR") {
		t.Errorf("problems: %s", got)
	}
	text, added := ReadWords(sheetOf(t, "")).With([]string{"Yes, sir", "+1 life", "Yes, sir"}, []string{"de"})
	if added != 2 || text != "Text,de\n\"Yes, sir\",\n'+1 life,\n" {
		t.Errorf("%d added: %q", added, text)
	}
	if again, added := ReadWords(sheetOf(t, text)).With([]string{"+1 life"}, []string{"DE"}); added != 0 || again != text {
		t.Errorf("%d added again: %q", added, again)
	}
}

// Any text is read without a panic and is written back as it was, and any text survives the clipboard.
func FuzzSheet(f *testing.F) {
	f.Add("Title\n\nid;n\na;1,5\n\"b\"\"\";\"x\ny\"\n", "=a\t\"b\"")
	f.Add("sep=,\n,a\n\"", "'-1")
	f.Fuzz(func(t *testing.T, text, cell string) {
		s, err := Parse("t.csv", text)
		if err != nil {
			return
		}
		Read(s)
		ReadWords(s).With([]string{cell}, []string{"de"})
		if s.WithoutColumn(0); s.With() != text {
			t.Errorf("written back as %q", s.With())
		}
		if cell = strings.TrimSpace(cell); !strings.Contains(cell, "\r") {
			if back := Split(Join([][]string{{"a", cell}}, '\t')); len(back) != 1 || !slices.Equal(back[0], []string{"a", cell}) {
				t.Errorf("%q comes back as %q", cell, back)
			}
		}
	})
}

func BenchmarkRead(b *testing.B) {
	text := manyRows(MaxRows)
	for b.Loop() {
		Read(sheetOf(b, text))
	}
}
