package flowgraph

import (
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"diorama/ui/kit/widgets/widgettest"
)

func TestANodesCardSaysWhatAnEmptyValueMeans(t *testing.T) {
	d := open(t, heroWith(`{"id": "key", "kind": "event", "event": "input.keyPressed"}, {"id": "died", "kind": "event", "event": "health.died"}`, ""))
	d.click(d.head("key"))
	if d.MustSay("any"); d.Says("From") || d.Says("No key") {
		t.Errorf("it says %q", widgettest.Texts(d.Inspector()))
	}
	d.click(d.head("died"))
	d.MustSay("From this Thing")
}

func TestReturnEndsACommentsText(t *testing.T) {
	d := open(t, heroWith(hurting, ""))
	d.addComment()
	test.Type(d.Canvas.Focused(), "Hurt foes")
	d.Key(fyne.KeyReturn)
	if got := d.box("comment").title; got != "Hurt foes" || d.Canvas.Focused() != d.sheet {
		t.Errorf("it says %q, and %T has the focus", got, d.Canvas.Focused())
	}
}

func TestChoosingAValueToMatchTakesTheTyping(t *testing.T) {
	d := open(t, heroWith(`{"id": "hurt", "kind": "event", "event": "health.damaged"}`, ""))
	d.click(d.head("hurt"))
	d.Press(nil, "Any")
	test.Type(d.Canvas.Focused(), "4")
	d.Key(fyne.KeyReturn)
	if got := d.box("hurt").Record.Get("match").JSON(); got != `{"amount":4}` {
		t.Errorf("it matches %s", got)
	}
}

func TestANodeShowsTheCommentOfTheStepThatItWas(t *testing.T) {
	d := open(t, heroWith(`{"id": "w", "kind": "wait", "seconds": 1, "comment": "Let the dust settle"}`, ""))
	d.sheet.MouseMoved(d.event(d.head("w"), 0, 0))
	d.MustSay("Let the dust settle")
}
