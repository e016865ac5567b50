package ui

import (
	"path/filepath"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"diorama/runtime/geom"
	"diorama/ui/kit/widgets"
	"diorama/ui/kit/widgets/widgettest"
)

func TestAPausedGameCanBeLookedRoundUntilItGoesOn(t *testing.T) {
	d := deskWith(t, `{"objects": [{"name": "far", "x": 5000, "components": [{"type": "shape"}]}]}`)
	v := d.w.viewport
	edited := v.Transform()
	d.keys("F5")
	played := v.Transform()
	if v.Scrolled(&fyne.ScrollEvent{Scrolled: fyne.Delta{DY: 25}}); v.Transform() != played {
		t.Error("the wheel zoomed a running game")
	}
	d.keys("F6")
	d.Select(d.id("far"))
	if d.keys("F"); !v.pointer(0).view.Contains(geom.Vec{X: 5000}) {
		t.Errorf("F shows %v", v.pointer(0).view)
	}
	if d.keys("F6"); v.Transform() != played {
		t.Error("the game did not get its view back")
	}
	if d.keys("F5"); v.Transform() != edited {
		t.Error("looking round moved the scene's view")
	}
}

func TestPanelsHideAndComeBack(t *testing.T) {
	d := deskWith(t, threeThings)
	want := func(when string, sides, bottom bool) {
		t.Helper()
		if d.Says("Hierarchy") != sides || d.Says("Inspector") != sides || d.Says("Problems") != bottom {
			t.Errorf("%s the window shows %q", when, widgettest.Texts(d.Top()))
		}
	}
	d.keys("F11")
	want("after F11", false, false)
	d.w.command("Console").run()
	want("with the Console asked for", true, true)
	d.keys("Ctrl+J")
	want("after Ctrl+J", true, false)
	d.w.leftSplit.SetLength(500)
	d.w.command("Reset the panels").run()
	if want("after a reset", true, true); d.w.leftSplit.Length() != leftWidth {
		t.Errorf("the left side is %v wide", d.w.leftSplit.Length())
	}
}

func TestThingsAddedInPlayAreGoneAtStop(t *testing.T) {
	d := deskWith(t, threeThings)
	d.Select(d.id("ball"))
	d.keys("F7")
	d.keys("Ctrl+D")
	d.keys("Ctrl+Shift+N")
	d.Answer("Shape")
	if d.Count() != 6 {
		t.Errorf("the game has %d Things", d.Count())
	}
	d.keys("F5")
	if d.wantLines("floor box ball"); d.Project.Modified() {
		t.Error("the scene changed")
	}
}

func TestAFirstSceneGetsAFolderAndTheNextJoinsIt(t *testing.T) {
	d, projects := openDesk(t, ""), t.TempDir()
	d.shell.prefs.SetString(projectsFolder, projects)
	d.keys("Ctrl+N")
	d.Press(nil, "Empty")
	d.keys("Ctrl+S")
	test.Type(d.Canvas.Focused(), "game")
	d.Key(fyne.KeyReturn)
	d.keys("Ctrl+N")
	d.Answer("cave")
	d.keys("Ctrl+S")
	if saved, _ := filepath.Glob(filepath.Join(projects, "game", "*.json")); len(saved) != 3 || d.Doc.Path() != saved[0] {
		t.Errorf("the files are %q, and %s is open", saved, d.Doc.Path())
	}
}

func TestTheToolbarNamesTheSceneAndSaysWhenItIsUnsaved(t *testing.T) {
	d := deskWith(t, threeThings)
	d.set("ball", "x", 1)
	d.MustSay("a (unsaved)")
	if d.keys("Ctrl+S"); d.w.toolbar.name.Text != "a" {
		t.Errorf("after saving it says %q", d.w.toolbar.name.Text)
	}
}

func TestTheGameInTheCornerCoversNoneOfTheBottomPanel(t *testing.T) {
	d := deskWith(t, threeThings)
	edge := func() float32 {
		d.Top()
		page := d.w.bottom.Current().Content
		return widgets.PositionOf(page).X + page.Size().Width
	}
	d.keys("Ctrl+3")
	whole := edge()
	d.keys("F5")
	if edge, game := edge(), widgets.PositionOf(d.w.viewport).X; edge > game || edge < game-10 {
		t.Errorf("the Console ends at %v and the game starts at %v", edge, game)
	}
	if d.keys("F5"); edge() != whole {
		t.Errorf("after Stop the Console ends at %v", edge())
	}
}
