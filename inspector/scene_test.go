package inspector

import (
	"testing"

	"fyne.io/fyne/v2/test"

	"diorama/internal/edit"
	"diorama/runtime/value"
	"diorama/ui/kit/widgets"
	"diorama/ui/kit/widgets/widgettest"
)

func TestWithNothingSelectedItEditsTheScene(t *testing.T) {
	d := open(t, `{"variables": {"score": 0}, "settings": {"inputs": {"jump": ["Space", "W"]}}}`)
	d.MustSay("Space", "moveLeft")
	d.Picture("scene")
	d.Enter(d.row("Scene", "width"), "640")
	d.Press(d.row("Variables", "variables"), "Add one")
	test.Type(d.Canvas.Focused(), "lives")
	d.Enter(widgettest.All[*widgets.Entry](d.card("Variables"))[3], "3")
	if got := d.Doc.Scene().Variables.JSON(); got != `{"score":0,"lives":3}` || d.Doc.Scene().Setting("width").Int() != 640 {
		t.Errorf("the scene is\n%s", d.Doc.Bytes())
	}
}

func TestARightClickOnAVariablesNameOpensItsMenuInPlay(t *testing.T) {
	d := open(t, `{"variables": {"score": 0, "lives": 3}}`)
	var asked string
	d.panel.OnWhy = func(_ edit.ID, path string) { asked = path }
	d.Step()
	test.TapSecondary(widgettest.All[*widgets.Entry](d.card("Variables"))[2])
	if d.Screen.Choose("Why this value?"); asked != "vars.lives" {
		t.Errorf("it asked about %q", asked)
	}
}

func TestEachVariableHasItsOwnMenuInPlay(t *testing.T) {
	d := open(t, `{"variables": {"score": 0, "lives": 3}}`)
	var asked string
	d.panel.OnWhy = func(_ edit.ID, path string) { asked = path }
	d.Step()
	d.Press(nil, "More about lives")
	d.Screen.Choose("Why this value?")
	d.SetVariable("score", value.Int(5))
	d.SetVariable("lives", value.Int(1))
	d.Press(nil, "More about score")
	d.Screen.Choose("Keep this value")
	d.Stop()
	if got := d.Doc.Scene().Variables.JSON(); got != `{"score":5,"lives":3}` || asked != "vars.lives" {
		t.Errorf("the variables are %s; it asked about %q", got, asked)
	}
	d.Press(d.card("Variables"), "scene")
	d.Screen.Choose("Remove")
	if got := d.Doc.Scene().Variables.JSON(); got != `{"lives":3}` {
		t.Errorf("after Remove the variables are %s", got)
	}
}
