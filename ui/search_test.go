package ui

import (
	"os"
	"path/filepath"
	"testing"

	"fyne.io/fyne/v2"

	"diorama/ui/kit/form"
	"diorama/ui/kit/widgets"
	"diorama/ui/kit/widgets/widgettest"
)

func TestSearchReachesNamesAndNodesInOtherScenes(t *testing.T) {
	d := deskWith(t, `{"variables": {"gold": 0}, "objects": [{"name": "hero", "components": [{"type": "platformer"}]}]}`)
	w, shop := d.w, `{"variables": {"gold": 0}, "objects": [{"name": "till", "flow": {"nodes": [{"id": "pay", "kind": "set", "path": "vars.gold", "value": 777},
		{"id": "ring", "kind": "emit", "event": "kerching"}]}}]}`
	if err := os.WriteFile(filepath.Join(w.ed.Doc.Folder(), "shop.scene.json"), []byte(shop), 0o600); err != nil {
		t.Fatal(err)
	}
	w.ed.Select(w.ed.Top()[0])
	w.search()
	d.Type(d.Top(), "speed")
	d.MustSay("ON HERO")
	d.Answer("kerching")
	d.MustSay("1 use of kerching", "till")
	d.Canvas.Overlays().Remove(d.Canvas.Overlays().Top())
	w.search()
	d.Answer("gold")
	d.MustSay("1 use of gold", "A.SCENE.JSON", "SHOP.SCENE.JSON", "flow, node “Set gold”")
	d.Canvas.Overlays().Remove(d.Canvas.Overlays().Top())
	w.search()
	if d.Answer("777"); w.ed.Doc.Title() != "shop" || w.centre.Current().Title != "Object Flow" {
		t.Errorf("it shows %s of %s", w.centre.Current().Title, w.ed.Doc.Title())
	}
}

func TestProjectSettingsShowsTheCardOfTheWholeGame(t *testing.T) {
	d := deskWith(t, `{"objects": [{"name": "hero"}]}`)
	for _, hasFile := range []bool{false, true} {
		d.Select(d.id("hero"))
		d.keys("Ctrl+3")
		d.keys("Ctrl+K")
		if d.Answer("project settings"); !hasFile {
			d.Press(d.Top(), makeProjectFile)
		}
		d.MustSay("The whole game")
		cards := widgettest.All[*form.Card](d.w.inspector)
		if y := widgets.PositionOf(cards[len(cards)-1]).Y; y > d.Canvas.Size().Height-200 {
			t.Errorf("the card is out of sight, at %v", y)
		}
	}
}

func TestAddComponentLeadsToTheFlowForAClick(t *testing.T) {
	d := deskWith(t, `{"objects": [{"name": "crate"}]}`)
	d.Select(d.id("crate"))
	d.w.inspector.AddComponent()
	d.Type(d.Top(), "click")
	d.Key(fyne.KeyReturn)
	if page := d.w.centre.Current().Title; page != "Object Flow" {
		t.Errorf("it shows %s", page)
	}
}
