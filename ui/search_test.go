package ui

import (
	"os"
	"path/filepath"
	"testing"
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
	d.MustSay("1 use of gold", "A.SCENE.JSON", "SHOP.SCENE.JSON", "flow, node pay")
	d.Canvas.Overlays().Remove(d.Canvas.Overlays().Top())
	w.search()
	if d.Answer("777"); w.ed.Doc.Title() != "shop" || w.centre.Current().Title != "Object Flow" {
		t.Errorf("it shows %s of %s", w.centre.Current().Title, w.ed.Doc.Title())
	}
}
