package studio

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2"
)

func TestTypingWithPausesIsOneUndoStep(t *testing.T) {
	d := openDesk(t, poisoned, "onTick")
	for _, text := range []string{"1", "2", "3"} {
		d.typeCode(text)
		d.ed.Flush()
	}
	if d.ed.Undo(); d.ed.Project.Modified() || !strings.HasPrefix(d.code().Text(), "self.dealt") {
		t.Errorf("the script is %q", d.code().Text())
	}
}

func TestTheScriptIsCheckedAsItIsTyped(t *testing.T) {
	d := openDesk(t, poisoned, "onTick")
	d.MustSay("Fast path")
	d.typeCode("self.rate = (")
	d.MustSay("Error on line 1")
	d.typeCode("log(/a+/.test('aa'))")
	d.MustSay("Off the fast path on line 1")
	d.typeCode("self.ra")
	d.Picture("studio-script")
	d.Key(fyne.KeyTab)
	d.ed.Flush()
	d.want("onTick/body", `"self.rate"`)
}

func TestABrokenScriptLosesNoValue(t *testing.T) {
	d := openDesk(t, poisoned, "onTick")
	d.typeCode("if (")
	d.ed.Flush()
	d = openDesk(t, string(d.ed.Doc.Bytes()), "onTick")
	d.MustSay("Error on line 1")
	d.typeCode("self.dealt = 1")
	if d.ed.Flush(); d.hero("poison.rate").Num() != 7.5 || len(d.ed.Doc.Problems()) > 0 {
		t.Errorf("%v in\n%s", d.ed.Doc.Problems(), d.ed.Doc.Bytes())
	}
}

func TestAnErrorInPlayShowsOnItsLineUntilItIsMended(t *testing.T) {
	d := openDesk(t, poisoned, "onTick")
	d.ed.Play()
	d.typeCode("throw new Error('boom')")
	d.ed.Flush()
	d.ed.Tick(2)
	d.body.followLog()
	if problems := d.code().Problems(); len(problems) != 1 || problems[0].ScriptLine != 1 {
		t.Fatalf("the editor marks %v", problems)
	}
	d.typeCode("self.dealt += 1")
	d.ed.Flush()
	if d.ed.Tick(3); d.hero("poison.dealt").Num() != 3 || len(d.code().Problems()) > 0 {
		t.Errorf("dealt is %v, and the editor marks %v", d.hero("poison.dealt"), d.code().Problems())
	}
}

func TestAWarningComesBeforeTheFastPathOnTheBadge(t *testing.T) {
	d := openDesk(t, poisoned, "onTick")
	d.typeCode("self.rate = score")
	if d.MustSay("Warning on line 1"); d.Says("fast path") {
		t.Error("it speaks of speed")
	}
}
