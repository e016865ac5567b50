package flowgraph

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"diorama/internal/edit"
	"diorama/runtime/diag"
)

const tally = `{"id": "tick", "kind": "event", "event": "game.tick"}, {"id": "base", "kind": "let", "name": "base", "value": "=random(1, 9)"},
	{"id": "loop", "kind": "repeat", "times": 3}, {"id": "odd", "kind": "expression", "test": "index % 2 == 1"},
	{"id": "add", "kind": "set", "path": "vars.score"}, {"id": "sum", "kind": "value", "value": "=vars.score * 2 + base + 'index'.length"},
	{"id": "hurt", "kind": "componentAction", "component": "health", "action": "damage"},
	{"id": "last", "kind": "set", "path": "vars.score", "value": "=(vars.score + get('health').hp) % 1000"}, {"id": "again", "kind": "set", "path": "thing.x"}`

const tallyWires = "tick>base base>loop loop.do>odd odd.true>add sum.value>add.value odd.false>hurt loop.index>hurt.amount add>last hurt>last loop>again sum.value>again.value"

func (d desk) outcome() string {
	d.must(d.ed.Play())
	defer d.ed.Stop()
	if d.ed.Tick(5); d.ed.Game().Log().Errors() > 0 {
		d.T.Errorf("it logs %v", d.ed.Game().Log().Entries())
	}
	hero := []edit.ID{d.ed.Top()[0]}
	return d.ed.Variables().JSON() + d.ed.Read(hero, "health.hp").Value.String() + " " + d.ed.Read(hero, "x").Value.String()
}

func TestCollapsingNodesChangesNothingInPlayOrSaysWhyNot(t *testing.T) {
	d := open(t, heroWith(tally, tallyWires))
	want, before := d.outcome(), d.board.flow
	for ids, refusal := range map[string]string{"odd add hurt": "", "odd add hurt last sum": "", "add": "", "hurt": "", "loop odd add hurt last": "",
		"base loop odd add hurt last again": "", "tick base": "starts the flow", "odd add": "two places", "add hurt": "two places",
		"base": "used outside", "sum": "select the nodes", "loop odd add hurt": "two places"} {
		d.selectKeys(strings.Fields(ids)...)
		if _, err := newCut(d.board, d.selected(), true); refusal != "" || err != nil {
			if err == nil || refusal == "" || !strings.Contains(err.Error(), refusal) {
				t.Errorf("%s gives %v; want %q", ids, err, refusal)
			}
			continue
		}
		d.sheet.TypedRune('g')
		d.Answer("do it")
		if d.box("doIt"); len(d.ed.Doc.Problems()) > 0 {
			t.Errorf("%s leaves %v", ids, d.ed.Doc.Problems())
		}
		if got := d.outcome(); got != want {
			t.Errorf("with %s collapsed it ends at %s; want %s\n%s", ids, got, want, d.ed.Doc.Components.List()[0].Record.JSON())
		}
		if d.ed.Undo(); !d.board.flow.Equal(before) || len(d.ed.Doc.Components.List()) > 0 {
			t.Fatalf("one undo did not take back %s", ids)
		}
	}
}

func TestANodeIsFoundAndLeadsToItsDefinitionAndUses(t *testing.T) {
	d := open(t, strings.Replace(heroWith(`{"id": "go", "kind": "event", "event": "game.start"}, {"id": "add", "kind": "set", "path": "vars.score", "value": 41},
		{"id": "cure", "kind": "componentAction", "component": "potion", "action": "drink"}`, "go>add add>cure"),
		"{", `{"projectComponents": [{"id": "potion", "actions": {"drink": "vars.score++"}}],`, 1))
	var revealed diag.Place
	d.ed.Subscribe(func(c edit.Change) { revealed = c.Place })
	find := func(words string) {
		d.sheet.TypedShortcut(&desktop.CustomShortcut{KeyName: fyne.KeyF, Modifier: fyne.KeyModifierShortcutDefault})
		d.Answer(words)
	}
	find("drink")
	if d.Key(fyne.KeyF12); revealed.Component != "potion" || revealed.Member != "actions.drink" {
		t.Errorf("it went to %+v", revealed)
	}
	find("41")
	d.withSymbol(d.findUses)
	d.MustSay("2 uses of score", "declares it", "actions.drink, line 1", "flow, node “Set score”")
}

func TestABreakpointInALoopStopsAtItsFirstPassAndStepsBothWays(t *testing.T) {
	d := open(t, heroWith(tally, tallyWires))
	d.must(d.ed.Play())
	d.ed.Tick(2)
	d.toggleBreakpoints([]*box{d.box("odd")})
	d.ed.Tick(10)
	want := func(runs int, index string) {
		t.Helper()
		if d.wantRuns("odd", runs); d.tracer.moment().port(d.box("loop"), "index").Text() != index || !d.tracer.moment().stoppedAt(d.box("odd")) {
			t.Errorf("the index is %s; want %s", d.tracer.moment().port(d.box("loop"), "index").Text(), index)
		}
	}
	want(7, "0")
	hash := d.ed.Game().Hash()
	j, at := d.ed.Stepping()
	d.ed.StepTo(j.NextPass(j.NextPass(at)))
	want(9, "2")
	_, at = d.ed.Stepping()
	d.ed.StepTo(j.PreviousPass(at))
	if want(8, "1"); d.ed.Game().Hash() != hash || d.ed.Game().Frame() != 3 {
		t.Error("stepping changed the game")
	}
}
