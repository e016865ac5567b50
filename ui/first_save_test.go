package ui

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"diorama/internal/edit"
	"diorama/runtime/diag"
	"diorama/ui/kit/codeedit"
	"diorama/ui/kit/widgets"
	"diorama/ui/kit/widgets/widgettest"
)

// saveFirst moves a new project out of its private folder, and gives its scene another name.
func (d *desk) saveFirst() {
	d.t.Helper()
	if err := d.SaveAs(filepath.Join(d.t.TempDir(), "mine.scene.json")); err != nil {
		d.t.Fatal(err)
	}
}

func TestExploresFindingsOutlastTheFirstSave(t *testing.T) {
	d := openDesk(t, "example:arena")
	d.w.explorer.Ticks = 3000
	d.w.perform(d.w.command("Explore"))
	widgettest.All[*widgets.Select](d.w.bottom)[0].Tapped(nil)
	d.Choose("score changes")
	d.Press(d.w.bottom, "Start")
	if d.saveFirst(); !d.w.explorer.HasMap() {
		t.Error("the map is gone")
	}
	d.Press(d.w.bottom, "Save the findings as play-tests")
	if text, _ := os.ReadFile(d.Project.Path("findings/mine-goal.playtest")); !strings.Contains(string(text), "scene ../mine.scene.json") {
		t.Errorf("the test holds %q", text)
	}
	if widgettest.All[*widgets.Rows](d.w.bottom)[0].OnTapped(0); !d.Paused() || len(d.Tabs()) != 1 {
		t.Error("the finding did not open in the saved scene")
	}
}

func TestATextPageFollowsItsFileThroughTheFirstSave(t *testing.T) {
	for _, name := range []string{"talk.yarn", "saves.playtest"} {
		d := openDesk(t, "example:adventure")
		d.Reveal(diag.Place{File: d.Project.Path(name), Line: 3})
		d.saveFirst()
		widgettest.All[*codeedit.Editor](d.Top())[0].InsertLines("# later")
		d.keys("Ctrl+S")
		if text, _ := os.ReadFile(d.Project.Path(name)); !strings.Contains(string(text), "# later") {
			t.Errorf("what was typed into %s is lost", name)
		}
	}
}

func TestAPlayTestIsOpenedFromItsListAfterTheFirstSave(t *testing.T) {
	d := openDesk(t, "example:arena")
	d.w.perform(d.w.command("Tests"))
	d.saveFirst()
	list := widgettest.All[*widgets.Rows](d.w.bottom)[0]
	if list.OnTapped(0); !d.Paused() || len(d.Tabs()) != 1 || strings.Contains(list.Line(0).Text, "/") {
		t.Errorf("%s did not open in the saved scene", list.Line(0).Text)
	}
}

func TestASweepKeepsNothingInASceneThatWasReloaded(t *testing.T) {
	d := deskWith(t, `{"variables": {"gold": 3}, "objects": [{"name": "won", "visible": false, "flow": {"nodes": [{"id": "t", "kind": "event", "event": "game.tick"},
	 {"id": "s", "kind": "script", "body": "thing.visible = true"}], "wires": [{"from": "t", "to": "s"}]}}]}`)
	d.w.inspector.OnSweep([]edit.ID{d.Doc.SceneID()}, "vars.gold")
	entries := widgettest.All[*widgets.Entry](d.w.bottom)
	entries[0].SetValue("7,8")
	entries[1].SetValue("2")
	entries[2].SetValue("100")
	d.Press(d.w.bottom, "Find it")
	if err := d.Reload(d.Doc.Path()); err != nil {
		t.Fatal(err)
	}
	reloaded := d.Doc
	if d.Press(d.w.bottom, "Keep 7"); d.Doc != reloaded || len(d.Tabs()) != 1 {
		t.Error("the scene came back as it was before the reload")
	}
	d.MustSay("has changed on disk")
}
