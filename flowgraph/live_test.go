package flowgraph

import (
	"testing"

	"fyne.io/fyne/v2"

	"diorama/internal/edit"
	"diorama/runtime/value"
)

const counting = `{"id": "go", "kind": "event", "event": "game.start"}, {"id": "hello", "kind": "set", "path": "vars.score", "value": 100},
	{"id": "tick", "kind": "event", "event": "game.tick"}, {"id": "tenth", "kind": "expression", "test": "runtime.tick % 10 == 9"},
	{"id": "add", "kind": "set", "path": "vars.score"}, {"id": "sum", "kind": "value", "value": "=vars.score + 1"}`

func playing(t *testing.T) desk {
	d := open(t, heroWith(counting, "go>hello tick>tenth tenth.true>add sum.value>add.value"))
	d.must(d.ed.Play())
	return d
}

func (d desk) wantRuns(id string, want int) {
	d.T.Helper()
	if got := d.tracer.moment().node(d.box(id)).Runs; got != want {
		d.T.Errorf("at frame %d, %s has run %d times; want %d", d.ed.Game().Frame(), id, got, want)
	}
}

func TestNodesCountTheirRunsAndWiresShowTheirValues(t *testing.T) {
	d := playing(t)
	d.ed.Tick(25)
	d.wantRuns("hello", 1)
	d.wantRuns("tick", 25)
	d.wantRuns("add", 2)
	if live := d.tracer.moment(); live.wire(d.board.strands[2]).glow == 0 || live.wire(d.board.strands[3]).Text() != "102" {
		t.Errorf("the wires show %+v", live.wire(d.board.strands[3]))
	}
	d.sheet.MouseMoved(d.event(d.board.strands[3].path.middle(), 0, 0))
	d.MustSay("Last value: 102")
	d.Picture("live")
}

func TestAGraphThatWasNotShownIsNotTracedButCatchesUp(t *testing.T) {
	d := playing(t)
	d.SetShown(false)
	d.ed.Tick(75)
	if len(d.tracer.attached) > 0 {
		t.Error("a hidden graph is traced")
	}
	d.SetShown(true)
	d.wantRuns("hello", 1)
	d.wantRuns("add", 7)
	d.ed.Tick(5)
	d.wantRuns("tick", 80)
	if got := d.ed.Variables().JSON(); got != `{"score":108}` {
		t.Errorf("catching up changed the game: %s", got)
	}
}

func TestTheTraceFollowsARewindAndAChangeInThePast(t *testing.T) {
	d := playing(t)
	d.ed.Tick(130)
	for _, frame := range []int{35, 120, 0, 70} {
		d.ed.Seek(frame)
		d.wantRuns("tick", frame)
		d.wantRuns("add", frame/10)
	}
	d.must(d.setInput(slot{d.subject, "tenth", "test"}, value.Str("false")))
	d.ed.Seek(100)
	d.wantRuns("add", 7)
	d.wantRuns("tenth", 100)
	d.ed.Seek(80)
	d.ed.SetPaused(false)
	d.ed.Tick(30)
	d.wantRuns("tick", 110)
	d.wantRuns("add", 7)
}

func TestABreakpointPausesAtTheEndOfItsTickWhereverOneLooks(t *testing.T) {
	d := open(t, heroWith(counting, "go>hello tick>tenth tenth.true>add sum.value>add.value"))
	hero := d.subject.thing
	d.click(d.head("add"))
	d.Key(fyne.KeyF9)
	d.click(d.box("hello").rect.Min)
	d.must(d.ed.Play())
	d.MustSay("Paused at Set score in tick 0")
	d.ed.Select(d.ed.Top()[1])
	d.ed.SetPaused(false)
	d.ed.Tick(60)
	d.MustSay("Paused at Set score in tick 10")
	if d.subject.thing != hero || d.ed.Variables().JSON() != `{"score":101}` {
		t.Errorf("it shows %s, with %s", d.subject.title(d.ed), d.ed.Variables())
	}
	d.ed.Seek(5)
	if d.ed.Seek(10); d.tracer.hit != nil {
		t.Error("scrubbing hit a breakpoint")
	}
}

func TestBreakpointsOutlastTheEditorButStayOutOfTheFile(t *testing.T) {
	d := open(t, heroWith(counting, "go>hello tick>tenth tenth.true>add sum.value>add.value"))
	d.toggleBreakpoints([]*box{d.box("add"), d.box("hello")})
	d.toggleBreakpoints([]*box{d.box("hello")})
	if d.ed.Project.Modified() {
		t.Error("a breakpoint changed the scene")
	}
	d.must(d.ed.Set(d.ed.Selection(), "name", value.Str("knight")))
	d.must(d.ed.Project.Save())
	again, err := edit.Open(d.ed.Doc.Path(), "")
	d.must(err)
	New(again).SetShown(false)
	d.must(again.Play())
	if again.Tick(60); !again.Paused() || again.Game().Frame() != 10 {
		t.Errorf("the game ran to tick %d", again.Game().Frame())
	}
}

func TestAnErrorInPlayShowsOnItsNodeUntilItIsMended(t *testing.T) {
	d := playing(t)
	d.must(d.setInput(slot{d.subject, "sum", "value"}, value.Str("=target.x")))
	d.ed.Tick(10)
	d.wantNote("sum", "TypeError")
	d.must(d.setInput(slot{d.subject, "sum", "value"}, value.Int(7)))
	d.ed.Tick(10)
	d.wantNote("sum", "")
	if got := d.ed.Variables().JSON(); got != `{"score":7}` {
		t.Errorf("the edit did not reach the game: %s", got)
	}
}

func TestABreakpointInABlueprintStopsOnWhatIsSpawned(t *testing.T) {
	d := open(t, `{"variables": {"score": 0}, "blueprints": [{"id": "shot", "object": {"name": "shot", "flow": `+flowText(counting, "tick>tenth tenth.true>add sum>add.value")+`}}],
		"objects": [{"name": "gun", "components": [{"type": "spawner", "fields": {"blueprint": "shot", "every": 0.25}}]}]}`)
	d.must(d.ed.EditBlueprint("shot"))
	d.toggleBreakpoints([]*box{d.box("add")})
	d.must(d.ed.Play())
	d.ed.Tick(60)
	d.MustSay("Paused at Set score in tick 20")
	d.wantRuns("add", 1)
}
