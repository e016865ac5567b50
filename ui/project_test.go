package ui

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"diorama/runtime/record"
	"diorama/ui/kit/widgets/widgettest"
)

func TestScenesOpenAsTabsAndAreSavedTogether(t *testing.T) {
	d := deskWith(t, threeThings)
	d.set("ball", "x", 777)
	d.keys("Ctrl+N")
	d.Answer("caves/two")
	d.wantTitle("*two - Diorama")
	d.wantLines("")
	d.keys("Ctrl+K")
	d.Answer("a.scene")
	d.want("ball", "x", 777)
	d.keys("Ctrl+Next")
	d.keys("Ctrl+W")
	d.wantTitle("*a - Diorama")
	d.keys("Ctrl+S")
	if _, err := os.Stat(filepath.Join(d.Doc.Folder(), "caves", "two.scene.json")); err != nil || !strings.Contains(d.file(), "777") {
		t.Errorf("not both are saved: %v", err)
	}
}

func TestTheScenesPanelOpensMovesAndStarts(t *testing.T) {
	d := openDesk(t, "example:platformer")
	d.w.command("Scenes").run()
	card := func(title string) *pictureCard {
		t.Helper()
		for _, c := range widgettest.All[*pictureCard](d.Top()) {
			if c.title == title && c.picture.Image != nil {
				return c
			}
		}
		t.Fatalf("no thumbnail of %s among %q", title, widgettest.Texts(d.Top()))
		return nil
	}
	card("title").onMenu(fyne.Position{})
	d.Choose("Move or rename…")
	d.Answer("menus/front.scene.json")
	card("front").onTapped()
	d.wantTitle("*front - Fox Trot - Diorama")
	card("platformer").onMenu(fyne.Position{})
	d.Choose("Start the game here")
	d.w.command("Play from the start").run()
	d.wantTitle("*platformer - Fox Trot - Diorama [playing]")
}

func TestSaveAsksAboutAFileThatAnotherProgramWrote(t *testing.T) {
	d := deskWith(t, threeThings)
	d.set("ball", "x", 777)
	if err := os.WriteFile(d.Doc.Path(), []byte(`{"name": "theirs"}`), 0o666); err != nil {
		t.Fatal(err)
	}
	d.keys("Ctrl+S")
	if d.MustSay("has changed on disk"); !strings.Contains(d.file(), "theirs") {
		t.Fatal("it was replaced")
	}
	if d.Press(nil, "Keep mine"); !strings.Contains(d.file(), "777") {
		t.Errorf("the file holds %s", d.file())
	}
}

func TestAVariablesScopeIsAChoiceBesideIt(t *testing.T) {
	d := deskWith(t, `{"variables": {"best": 0}}`)
	d.Press(nil, "scene")
	d.Choose("Stored")
	if d.MustSay("stored", "The whole game"); d.Doc.Scene().ScopeOf("best") != record.StoredScope {
		t.Error("it is not stored")
	}
}

func TestTheEyeAndTheLockChangeOnlyTheViewport(t *testing.T) {
	d := deskWith(t, threeThings)
	h, ball := d.w.hierarchy, d.Thing(d.id("ball"))
	at, line := pointer{at: ball.Position(), pixel: 1}, h.tree.index(d.id("ball"))
	if h.list.OnMark(line); thingAt(d.Editor, at) == ball {
		t.Error("a locked Thing takes clicks")
	}
	if h.list.OnMark(line); thingAt(d.Editor, at) != ball {
		t.Error("an unlocked Thing takes none")
	}
	if h.list.OnBadge(line); d.Thing(d.id("ball")).Shown() || d.Project.Modified() {
		t.Error("the eye does not hide it, or changes the scene")
	}
}

func TestEachNewListHasRowsOfItsOwn(t *testing.T) {
	d := deskWith(t, `{}`)
	for range 2 {
		d.keys("Ctrl+K")
		d.Answer("new list")
	}
	d.Step()
	if said, err := d.Eval(`findAll('Button').map(t => t.name).join(' ')`); said != `"row row row row2 row2 row2"` {
		t.Errorf("the game says %s, %v", said, err)
	}
}

func TestReadyMadeMenusComeWithWhatTheyNeed(t *testing.T) {
	d := deskWith(t, `{"objects": [{"name": "hero", "components": [{"type": "health"}]}]}`)
	for _, name := range []string{"new title menu", "new pause menu", "new hearts"} {
		d.keys("Ctrl+K")
		d.Answer(name)
	}
	if d.wantLines("hero title pause hearts"); len(d.Doc.Problems()) > 0 {
		t.Errorf("the problems are %v", d.Doc.Problems())
	}
	d.Step()
	d.Picture("ready")
	if said, err := d.Eval(`check('game', 'isPaused') + ' ' + find('#hearts').get('bar').value`); said != `"true 30"` {
		t.Errorf("the game says %s, %v", said, err)
	}
}
