package ui

import (
	"os"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"diorama/ui/kit/codeedit"
	"diorama/ui/kit/widgets/widgettest"
)

func TestADialogueIsWrittenPreviewedPlayedAndSaved(t *testing.T) {
	d := deskWith(t, `{"variables": {"coins": 3}, "objects": [{"name": "owl", "components": [{"type": "dialogue"}]}]}`)
	d.Select(d.id("owl"))
	d.Press(nil, "Write it")
	d.MustSay("dialogue/owl.yarn", "Will you help me?")
	d.Press(nil, "Next")
	d.Press(nil, "Not now.")
	d.MustSay("Come back soon.")

	code := widgettest.All[*codeedit.Editor](d.Top())[0]
	code.GoTo(3, 1)
	code.InsertLines("<<jump Shop>>")
	code.Flush()
	d.MustSay(`Line 4: the dialogue has no node "Shop"`)
	if problems := d.Doc.Problems(); len(problems) != 1 || problems[0].Line != 4 {
		t.Fatalf("the problems are %v", problems)
	}
	d.Press(nil, "Add a node")
	d.Press(d.Top(), "Add")
	for _, r := range "You have {$c" {
		code.TypedRune(r)
	}
	code.TypedKey(&fyne.KeyEvent{Name: fyne.KeyReturn}) // takes the completion
	code.TypedRune('}')
	code.Flush()
	d.Picture("dialogue")
	d.keys("F7")
	if said, err := d.Eval(`const o = find('#owl'); o.run('dialogue', 'start'); o.run('dialogue', 'next'); o.get('dialogue').text`); said != `"You have 3"` {
		t.Errorf("the game says %s, %v, from\n%s", said, err, code.Text())
	}
	d.Stop()
	d.keys("Ctrl+S")
	if text, _ := os.ReadFile(d.Project.Path("dialogue/owl.yarn")); !strings.Contains(string(text), "title: Shop") {
		t.Errorf("the file holds %s", text)
	}
}

func TestWriteItPreviewsTheThingsOwnNodeAgainAndAgain(t *testing.T) {
	d := deskWith(t, `{"objects": [{"name": "mole", "components": [{"type": "dialogue", "fields": {"file": "talk.yarn", "node": "Mole"}}]}]}`)
	if err := os.WriteFile(d.Project.Path("talk.yarn"), []byte("title: Owl\n---\n{1 + 1} hoots\n===\ntitle: Mole\n---\n{1 + 2} holes\n===\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	d.Select(d.id("mole"))
	d.Press(nil, "Write it")
	d.MustSay("3 holes")
	d.Press(nil, "Next")
	d.Press(nil, "Talk again")
	d.MustSay("3 holes")
}
