package ui

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/storage"
	"fyne.io/fyne/v2/test"

	"diorama/internal/edit"
	"diorama/runtime/geom"
	"diorama/runtime/value"
	"diorama/ui/kit/widgets"
	"diorama/ui/kit/widgets/widgettest"
)

// desk is the whole window on Fyne's test driver.
type desk struct {
	widgettest.Screen
	*bench
	shell *shell
	w     *workspace
}

func openDesk(t testing.TB, scene string) *desk {
	t.Helper()
	s := newShell(test.NewTempApp(t))
	s.recoveryFolder = t.TempDir()
	s.begin(scene)
	t.Cleanup(func() {
		if s.open != nil {
			s.open.close()
		}
	})
	d := &desk{Screen: widgettest.Screen{T: t, Canvas: s.canvas}, bench: &bench{t: t}, shell: s}
	d.follow()
	return d
}

func deskWith(t testing.TB, text string) *desk {
	t.Helper()
	return openDesk(t, writeScene(t, "a.scene.json", text))
}

// follow takes up the scene that is open now.
func (d *desk) follow() {
	if d.w = d.shell.open; d.w != nil {
		d.Editor = d.w.ed
	}
}

// keys presses a shortcut as Fyne's real driver does: the menu hears it first.
func (d *desk) keys(keys string) {
	d.t.Helper()
	defer d.follow()
	if !strings.Contains(keys, "Ctrl+") {
		d.Key(fyne.KeyName(keys))
		return
	}
	for _, menu := range d.shell.window.MainMenu().Items {
		for _, item := range menu.Items {
			if item.Shortcut != nil && item.Shortcut.ShortcutName() == shortcutOf(keys).ShortcutName() {
				item.Action()
				return
			}
		}
	}
	d.t.Fatalf("no menu item has %s", keys)
}

func (d *desk) wantTitle(want string) {
	d.t.Helper()
	if got := d.shell.window.Title(); got != want {
		d.t.Errorf("the title is %q, want %q", got, want)
	}
}

func (d *desk) wantLines(want string) {
	d.t.Helper()
	var lines []string
	for i := range d.w.hierarchy.tree.lines {
		line := d.w.hierarchy.line(i)
		lines = append(lines, strings.Repeat(">", line.Depth)+line.Text+line.Note)
	}
	if got := strings.Join(lines, " "); got != want {
		d.t.Errorf("the hierarchy shows %q, want %q", got, want)
	}
}

func (d *desk) set(name, path string, n float64) {
	d.t.Helper()
	if err := d.Set([]edit.ID{d.id(name)}, path, value.Num(n)); err != nil {
		d.t.Fatal(err)
	}
}

func (d *desk) file() string {
	text, _ := os.ReadFile(d.Doc.Path())
	return string(text)
}

func TestTheTitleFollowsTheScene(t *testing.T) {
	d := deskWith(t, threeThings)
	d.wantTitle("a - Diorama")
	d.set("ball", "x", 1)
	d.keys("F5")
	d.wantTitle("*a - Diorama [playing]")
	d.keys("F5")
	d.keys("Ctrl+S")
	d.wantTitle("a - Diorama")
}

func TestEveryShortcutHasOneCommand(t *testing.T) {
	seen := map[string]bool{}
	for _, c := range deskWith(t, threeThings).shell.commands() {
		for _, name := range []string{"title " + c.title, c.keys, c.otherKeys} {
			if name != "" && seen[name] {
				t.Errorf("%q is taken twice", name)
			}
			seen[name] = true
		}
	}
}

func TestClipboardAndUndoKeys(t *testing.T) {
	d := deskWith(t, threeThings)
	d.Select(d.id("ball"))
	d.keys("Ctrl+X")
	d.wantLines("floor box")
	d.keys("Ctrl+V")
	d.keys("Ctrl+D")
	d.wantLines("floor box ball ball2")
	for _, redo := range []string{"Ctrl+Y", "Ctrl+Shift+Z"} {
		d.keys("Ctrl+Z")
		d.wantLines("floor box ball")
		d.keys(redo)
		d.wantLines("floor box ball ball2")
	}
	d.keys("Delete")
	d.wantLines("floor box ball")
}

func TestHalfTypedTextLandsBeforeSavePlayOrSelect(t *testing.T) {
	for _, then := range []func(*desk){
		func(d *desk) { d.keys("Ctrl+S") },
		func(d *desk) { d.keys("F5"); d.keys("F5") },
		func(d *desk) { d.Select(d.id("floor")) },
	} {
		d := deskWith(t, threeThings)
		d.Select(d.id("ball"))
		d.keys("F2")
		test.Type(d.Canvas.Focused(), "orb")
		then(d)
		d.wantLines("floor box orb")
		if !d.Project.Modified() && !strings.Contains(d.file(), "orb") {
			t.Error("the save missed the name")
		}
	}
}

func TestKeysInPlayBelongToTheGame(t *testing.T) {
	d := deskWith(t, `{"objects": [{"name": "hero", "components": [{"type": "shape"}, {"type": "topDown"}]}]}`)
	d.Select(d.id("hero"))
	d.keys("F5")
	d.w.viewport.KeyDown(&fyne.KeyEvent{Name: fyne.KeyRight})
	d.Tick(6)
	d.Canvas.Unfocus() // as a click on a card does; the key's release never arrives
	d.Tick(60)
	if x := d.Thing(d.id("hero")).X; x < 5 || x > 30 {
		t.Errorf("the hero went to %v", x)
	}
	d.keys("Delete")
	d.w.focusViewport()
	d.keys("Delete")
	d.wantLines("hero")
}

func TestTheFilterTakesNamesAndSelectors(t *testing.T) {
	d := deskWith(t, threeThings)
	for filter, want := range map[string]string{"L": "floor lid ball", ".toy": "ball", "#box > *": "lid", "#ba": "ball", "shape": "floor box lid ball", "": "floor box ball"} {
		d.w.hierarchy.setFilter(filter)
		d.wantLines(want)
	}
	d.w.hierarchy.setFilter("[name=")
	if d.w.hierarchy.tree.problem == nil {
		t.Error("a bad selector is not explained")
	}
}

func TestDraggingALineReordersAndReparents(t *testing.T) {
	d := deskWith(t, threeThings)
	h := d.w.hierarchy
	dragTo := func(name string, line float32) {
		d.Select(d.id(name))
		h.drop(h.tree.index(d.id(name)), widgets.PositionOf(h.list).AddXY(60, line*h.list.RowHeight))
	}
	dragTo("ball", 0.1)
	d.wantLines("ball floor box")
	dragTo("ball", 2.5)
	d.wantLines("floor box >lid >ball")
	if at := d.Thing(d.id("ball")).Position(); at.X != 300 || at.Y != 100 {
		t.Errorf("the ball moved to %v", at)
	}
	dragTo("box", 2.5) // into its own child
	d.wantLines("floor box >lid >ball")
	dragTo("lid", 9)
	d.wantLines("floor box >ball lid")
}

func TestSpawnedThingsAreGrouped(t *testing.T) {
	d := deskWith(t, `{"blueprints": [{"id": "shot", "object": {"name": "shot", "children": [{"name": "trail"}]}}], "objects": [{"name": "gun"}]}`)
	d.keys("F7")
	if _, err := d.Eval(`for (let i = 0; i < 1200; i++) runtime.spawn("shot")`); err != nil {
		t.Fatal(err)
	}
	d.keys("F7")
	d.wantLines("gun shot× 1,200")
}

func TestSearchFindsCommandsThingsAndComponents(t *testing.T) {
	d := deskWith(t, threeThings)
	for _, query := range []string{"lid", "health", "rotate"} {
		d.keys("Ctrl+K")
		d.Answer(query)
	}
	d.wantSelected("lid")
	d.want("lid", "health.hp", 30)
	if _, ok := d.w.viewport.tool.(rotateTool); !ok {
		t.Errorf("the tool is %T", d.w.viewport.tool)
	}
}

func TestLeavingUnsavedWorkAsks(t *testing.T) {
	d := deskWith(t, threeThings)
	path := d.Doc.Path()
	d.set("ball", "x", 777)
	d.keys("Ctrl+W")
	d.keys("Ctrl+W") // a dialog blocks shortcuts
	d.Press(nil, "Cancel")
	d.wantTitle("*a - Diorama")
	d.keys("Ctrl+W")
	d.Press(d.Top(), "Save")
	if text, _ := os.ReadFile(path); !strings.Contains(string(text), "777") || d.shell.open != nil {
		t.Errorf("the file holds %s", text)
	}
	if recent := d.shell.prefs.recent(); !slices.Equal(recent, []string{path}) {
		t.Errorf("recent: %q", recent)
	}
}

func TestAFailedSaveSaysWhyAndKeepsTheSceneOpen(t *testing.T) {
	d := deskWith(t, threeThings)
	d.set("ball", "x", 777)
	if err := os.RemoveAll(filepath.Dir(d.Doc.Path())); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Dir(d.Doc.Path()), nil, 0o666); err != nil {
		t.Fatal(err)
	}
	d.keys("Ctrl+W")
	d.Press(d.Top(), "Save")
	d.MustSay("Nothing was saved")
	d.wantTitle("*a - Diorama")
}

func TestAnUnreadableFileIsNamedWithItsLine(t *testing.T) {
	d := deskWith(t, "{\n\"objects\": [\n")
	d.MustSay("Cannot open a.scene.json", "line")
	d.Press(nil, "OK")
	d.MustSay("Start from an example")
}

func TestAFileChangedOnDiskReloadsOrAsks(t *testing.T) {
	d := deskWith(t, threeThings)
	rewrite := func(name string) {
		if err := os.WriteFile(d.Doc.Path(), []byte(`{"objects": [{"name": "`+name+`"}]}`), 0o666); err != nil {
			t.Fatal(err)
		}
		d.w.heartbeat.beat()
		d.follow()
	}
	rewrite("first")
	d.wantLines("first")
	d.set("first", "x", 5)
	rewrite("the second")
	d.MustSay("has changed on disk")
	d.Press(nil, "Keep mine")
	d.w.heartbeat.beat()
	if d.wantLines("first"); d.Canvas.Overlays().Top() != nil {
		t.Error("it asked twice")
	}
}

func TestAPanicKeepsUnsavedWork(t *testing.T) {
	t.Setenv("TMPDIR", t.TempDir())
	d := deskWith(t, threeThings)
	d.set("ball", "x", 777)
	err := d.shell.crashed("boom", nil)
	files, _ := filepath.Glob(filepath.Join(d.shell.recoveryFolder, "*", "*.json"))
	if len(files) != 1 || !strings.Contains(err.Error(), "was kept") {
		t.Errorf("%v; files: %q", err, files)
	}
}

func TestSavingAHandWrittenMMSFileSaysSoOnce(t *testing.T) {
	d := openDesk(t, writeScene(t, "a.mms", `let far = 100 * 3  T.position(far, 0, 0) { name = "hero" }`))
	d.set("hero", "y", 5)
	d.keys("Ctrl+S")
	d.MustSay("written by hand")
	d.Press(nil, "Rewrite")
	d.set("hero", "y", 6)
	d.keys("Ctrl+S")
	if !strings.Contains(d.file(), "300.0, 6.0") {
		t.Errorf("the file holds %s", d.file())
	}
}

const chase = `{"objects": [{"name": "hero"}, {"name": "ghost", "components": [{"type": "follow", "fields": {"target": "#hero"}}]}]}`

func TestDeletingWarnsOfWhatRefersToIt(t *testing.T) {
	d := deskWith(t, chase)
	d.Select(d.id("hero"))
	d.keys("Delete")
	d.MustSay("Delete hero?", "ghost, follow.target")
	d.Key(fyne.KeyEscape)
	d.keys("Ctrl+U")
	d.Key(fyne.KeyReturn)
	d.wantSelected("ghost")
	d.keys("Ctrl+A")
	d.keys("Delete") // nothing outside the selection refers to it
	d.wantLines("")
}

func TestAProblemIsListedAndLeadsToItsThing(t *testing.T) {
	d := deskWith(t, strings.Replace(chase, "#hero", "#nobody", 1))
	d.MustSay("#nobody")
	list := widgettest.All[*widgets.Rows](d.w.bottom.Current().Content)[0]
	click := &desktop.MouseEvent{Button: desktop.MouseButtonPrimary, PointEvent: fyne.PointEvent{Position: fyne.NewPos(80, 8)}}
	list.MouseDown(click)
	list.MouseUp(click)
	d.wantSelected("ghost")
	if err := d.Rename(d.id("hero"), "nobody"); err != nil {
		t.Fatal(err)
	}
	d.w.command("Problems").run()
	d.MustSay("No problems")
}

func TestTheConsoleRunsCommandsAndExpressions(t *testing.T) {
	d := deskWith(t, threeThings)
	d.w.command("Console").run()
	d.Answer(`editor.set("#ball", "x", 41)`)
	d.want("ball", "x", 41)
	d.keys("F7")
	d.w.command("Console").run()
	d.Answer(`find("#ball").x + 1000`)
	d.MustSay("1041")
}

func TestStopOffersTheValuesChangedByHand(t *testing.T) {
	for answer, want := range map[string]float64{"Keep": 7, "Drop": 300} {
		d := deskWith(t, threeThings)
		d.keys("F5")
		d.set("ball", "x", 7)
		d.keys("F5")
		d.MustSay("ball x: 300 → 7")
		d.Press(nil, answer)
		d.want("ball", "x", want)
	}
}

func TestALargeScenesKeptPictureMatchesAFreshOne(t *testing.T) {
	d := deskWith(t, strings.Replace(crowd(largeScene+1), `"thing3",`, `"thing3", "children": [{"name": "hat", "y": 200, "components": [{"type": "shape"}, {"type": "healthBar"}]}],`, 1))
	v := d.w.viewport
	picture := func() string { return string(v.Render(int(v.Size().Width), int(v.Size().Height)).Pix) }
	for i, change := range []func(){
		func() { d.set("thing810", "y", 400) },
		func() { d.set("hat", "x", 500) },
		func() { d.w.report(d.Doc.SetSetting("background", value.Str("red"))) },
		func() { d.set("thing3", "rotation", 20); d.set("thing5", "shape.width", 300) },
		func() { d.Undo() },
		func() { d.Select(d.id("hat")); d.keys("Delete") },
		func() { d.Undo() },
		func() { d.w.addThing(d.Doc.Registry().Get("shape"), geom.Vec{X: 700, Y: 400}, d.id("thing3")) },
		func() { d.w.report(d.Move(d.Selection(), 0, 0)); d.set("shape", "x", 100) },
	} {
		before := picture()
		change()
		kept := picture()
		if v.kept.forget(); kept != picture() || kept == before {
			t.Errorf("after change %d the kept picture is wrong", i)
		}
	}
}

func TestAStallCostsFramesAndNeverASpiralOfTicks(t *testing.T) {
	var p pace
	now, total := time.Unix(1000, 0), 0
	for frame := range 120 {
		now = now.Add(tickLength + time.Duration(frame%2*4-2)*time.Millisecond)
		if n := p.due(now); n != 1 {
			t.Fatalf("frame %d of a steady run played %d ticks", frame, n)
		}
	}
	for range 20 {
		now = now.Add(3 * tickLength)
		total += p.due(now)
	}
	stalled := p.due(now.Add(time.Second / 2))
	if next := p.due(now.Add(time.Second/2 + tickLength)); total != 60 || stalled != mostTicksPerFrame || next != 1 {
		t.Errorf("slow frames played %d ticks; a stall %d, and the frame after it %d", total, stalled, next)
	}
}

func TestAMapOpensAsAnUnsavedScene(t *testing.T) {
	d := openDesk(t, "")
	path := writeScene(t, "cave.tmx", `<map orientation="orthogonal" width="4" height="4" tilewidth="16" tileheight="16">
		<objectgroup name="spawns"><object id="1" name="door" x="8" y="8" width="16" height="16"/></objectgroup></map>`)
	d.shell.dropped(fyne.Position{}, []fyne.URI{storage.NewFileURI(path)})
	d.Press(nil, "Import")
	if d.follow(); d.w == nil || !d.Project.Modified() || d.Doc.Title() != "cave" {
		t.Fatal("the map did not open as an unsaved scene")
	}
	d.want("door", "x", 16)
}

func TestADroppedComponentFileOpensInTheStudio(t *testing.T) {
	d := deskWith(t, threeThings)
	d.shell.dropped(fyne.Position{}, []fyne.URI{storage.NewFileURI(writeScene(t, "poison.component.json", `{"id": "poison"}`))})
	if d.Doc.Registry().Get("poison") == nil || d.w.centre.Current().Title != "Component Studio" {
		t.Errorf("the window shows %q", widgettest.Texts(d.Top()))
	}
}
