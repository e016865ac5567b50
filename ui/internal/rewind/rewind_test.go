package rewind

import (
	"os"
	"path/filepath"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"diorama/internal/edit"
	"diorama/internal/playtest"
	"diorama/runtime/diag"
	"diorama/runtime/geom"
	"diorama/runtime/value"
	"diorama/runtime/world"
	"diorama/ui/kit/widgets/widgettest"
)

const trap = `{"variables": {"score": 2}, "objects": [
	{"name": "hero", "components": [{"type": "topDown", "fields": {"speed": 60}}, {"type": "health"}]},
	{"name": "trap", "flow": {"nodes": [{"id": "key", "kind": "event", "event": "input.keyReleased"},
		{"id": "hurt", "kind": "componentAction", "component": "health", "action": "damage", "target": "#hero", "params": {"amount": 4}}],
		"wires": [{"from": "key", "to": "hurt"}]}}]}`

func atOnce(f func()) { f() }

// walk plays two seconds, with Right held in the second half of the first. It returns the hero.
func walk(t *testing.T, ed *edit.Editor) edit.ID {
	if err := ed.Play(); err != nil {
		t.Fatal(err)
	}
	for _, down := range []bool{true, false} {
		ed.Tick(30)
		ed.Game().Input(world.Input{Key: "Right", Down: down})
	}
	ed.Tick(60)
	hero, _ := ed.Find(0, "#hero")
	return hero
}

func TestScrubbingChangingAndReplaying(t *testing.T) {
	ed := widgettest.Editor(t, trap)
	var s *Scrubber
	screen := widgettest.Open(t, 720, 160, func() fyne.CanvasObject {
		s = NewScrubber(ed, func() {}, func() {})
		return s.Content
	})
	paths := NewPaths(ed, atOnce, func() {})
	ed.Subscribe(func(c edit.Change) { s.Changed(c); paths.Changed(c); s.Update() })
	hero := walk(t, ed)
	ed.Select(hero)
	press := func(frame int, y float32) {
		s.track.MouseDown(&desktop.MouseEvent{Button: desktop.MouseButtonPrimary,
			PointEvent: fyne.PointEvent{Position: fyne.NewPos(float32(s.track.xOf(frame)), y)}})
	}

	press(59, rulerHeight+laneHeight/2) // beside the mark of health.damaged
	screen.MustSay("tick 61")
	screen.Key(fyne.KeyEscape)
	screen.MustSay("tick 120")
	press(20, 70)
	s.track.DragEnd()
	screen.MustSay("tick 20", "Change a value")

	_ = ed.Set([]edit.ID{hero}, "topDown.speed", value.Num(120))
	if old, changed := paths.original[100].X, paths.changed[100].X; short(value.Num(old)) != "30" || short(value.Num(changed)) != "60" {
		t.Errorf("the paths end at %v and %v", old, changed)
	}
	screen.Press(nil, "Replay from here")
	for i := 0; i < 500 && !ed.Paused(); i++ {
		ed.Tick(1)
	}
	if x := short(ed.Read([]edit.ID{hero}, "x").Value); x != "60" || ed.Game().Frame() != 120 {
		t.Errorf("the replay paused at frame %d with x %s", ed.Game().Frame(), x)
	}
	s.Move(-500)
	screen.MustSay("tick 0", "start of the history")
}

func TestAPathIsNotDrawnAcrossARespawn(t *testing.T) {
	if parts := stretches([]geom.Vec{{X: 500}, {X: 505}, {X: 10}, {X: 15}, {X: 20}}); len(parts) != 2 || len(parts[1]) != 3 {
		t.Errorf("got %v", parts)
	}
}

func TestWhyLeadsToTheNode(t *testing.T) {
	ed := widgettest.Editor(t, trap)
	var y *Why
	screen := widgettest.Open(t, 720, 160, func() fyne.CanvasObject {
		y = NewWhy(ed, atOnce)
		return y.Content
	})
	var revealed diag.Place
	ed.Subscribe(func(c edit.Change) {
		if c.Has(edit.Revealed) {
			revealed = c.Place
		}
	})
	y.Ask(walk(t, ed), "health.hp")
	screen.MustSay("30 → 26", "hero: Health HP", "Flow of trap: Health Damage")
	if y.goTo(0); revealed.Node != "hurt" || ed.Game().Frame() != 61 {
		t.Errorf("it went to %+v at frame %d", revealed, ed.Game().Frame())
	}
	y.Ask(0, "vars.score")
	screen.MustSay("Nothing has changed it")
}

func TestWhySpeaksInLabelsAndFoldsRunsOfTicks(t *testing.T) {
	ed := widgettest.Editor(t, `{"variables": {"score": 0}, "projectComponents": [
		{"id": "pilot", "onTick": {"body": ["if (input.down('Right')) thing.rotation += 2", "if (input.down('Right')) thing.rotation -= 1"]}},
		{"id": "rock", "handlers": {"collider.enter": {"steps": [{"op": "if", "test": "true", "then": [{"op": "set", "path": "vars.score", "value": 5}]}]}}}],
		"blueprints": [{"id": "gem", "object": {"name": "gem", "flow": {"nodes": [{"id": "k", "kind": "event", "event": "input.keyReleased"},
			{"id": "s", "kind": "set", "path": "vars.score", "value": 7}], "wires": [{"from": "k", "to": "s"}]}}}],
		"flow": {"nodes": [{"id": "go", "kind": "event", "event": "game.start"}, {"id": "s", "kind": "script", "body": "runtime.spawn('gem')"}], "wires": [{"from": "go", "to": "s"}]},
		"objects": [{"name": "hero", "components": [{"type": "pilot"}, {"type": "shape"}, {"type": "collider"}]},
			{"name": "rock", "components": [{"type": "rock"}, {"type": "shape"}, {"type": "collider"}]}]}`)
	var y *Why
	screen := widgettest.Open(t, 900, 200, func() fyne.CanvasObject {
		y = NewWhy(ed, atOnce)
		return y.Content
	})
	walk(t, ed)
	y.Ask(walk(t, ed), "rotation")
	screen.MustSay("hero: Rotation", "0 → 30", "30 → 60", "Pilot, every tick: line 1; Pilot, every tick: line 2", "ticks 31–60", "ticks 151–180")
	if len(y.runs) != 2 {
		t.Errorf("two presses give %d rows", len(y.runs))
	}
	y.Ask(0, "vars.score")
	screen.MustSay("Rock, on Collider Enter: Set score", "Flow of gem: Set score")
}

func TestTestsRunOnUnsavedEditsAndOpenAtTheirFailure(t *testing.T) {
	ed := widgettest.Editor(t, trap)
	text := "scene " + filepath.Base(ed.Doc.Path()) + "\npress A\nwait 9\nexpect find('#hero').get('health').hp == 26\nwait 5"
	if err := os.WriteFile(filepath.Join(filepath.Dir(ed.Doc.Path()), "hurt.playtest"), []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	var p *Tests
	screen := widgettest.Open(t, 900, 160, func() fyne.CanvasObject {
		p = NewTests(ed, func(work func() func()) { work()() })
		return p.Content
	})
	p.RunAll()
	screen.MustSay("1 passed, 0 failed")
	hero, _ := ed.Find(0, "#hero")
	_ = ed.Set([]edit.ID{hero}, "health.hp", value.Num(10))
	screen.Press(nil, "Run all")
	screen.MustSay("0 passed, 1 failed", "6 == 26")
	p.OnOpen = func(test *playtest.Test) { _, _ = ShowTest(ed, test) }
	if p.open(0); !ed.Paused() || ed.Game().Frame() != 10 {
		t.Error("the test did not open at its failure")
	}
}

func TestARunCanBeKeptAfterStopWithThePickedValues(t *testing.T) {
	ed := widgettest.Editor(t, trap)
	r := NewRecorder(ed)
	ed.Subscribe(r.Changed)
	screen := widgettest.Open(t, 720, 400, func() fyne.CanvasObject { return NewProfiler(ed).Content })
	r.Expect(walk(t, ed), "health.hp")
	ed.Stop()
	var drafts []playtest.Draft
	r.Ask(screen.Canvas, func(_ string, claims []playtest.Claim) { drafts, _ = playtest.Drafts(r.Game(), "a.mms", claims) })
	screen.MustSay("hero: health.hp", "vars.score", "was 26")
	screen.Answer("plenty")
	screen.MustSay("must be a number")
	screen.Answer("30")
	want := "scene a.mms\nseed 1\nversion 1\nwait 30\nhold Right\nwait 30\nrelease Right\nwait 60\nexpect find(\"#hero\").get(\"health\").hp === "
	if len(drafts) != 1 || drafts[0] != (playtest.Draft{Seen: want + "26\n", Wanted: want + "30\n"}) {
		t.Errorf("got %q", drafts)
	}
}

func TestTheProfilerListsComponentsAndFlows(t *testing.T) {
	ed := widgettest.Editor(t, trap)
	var p *Profiler
	screen := widgettest.Open(t, 720, 260, func() fyne.CanvasObject {
		p = NewProfiler(ed)
		return p.Content
	})
	_ = ed.Play()
	p.Update(true)
	walk(t, ed)
	p.Update(true)
	screen.MustSay("Health", "Flow of trap", "ms a tick")
}
