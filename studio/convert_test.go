package studio

import (
	"testing"

	"fyne.io/fyne/v2"

	"diorama/runtime/diag"
)

func TestStepsThatWaitKeepTheirWaitsOrBecomeAGraph(t *testing.T) {
	d := openDesk(t, poisoned, "actions.cure")
	d.addStep("Wait")
	d.Press(nil, "Graph")
	d.want("graphs/cure/nodes/5", `{"id":"wait","kind":"wait","seconds":1}`)
	d.Press(nil, "Script")
	d.MustSay("the waits stay as steps")
	d.Press(nil, "Convert")
	d.want("actions/cure/steps/0/op", `"script"`)
	d.want("actions/cure/steps/1/op", `"wait"`)
	d.want("graphs", "")
}

func TestABodyWithAMistakeIsNotConvertedInSilence(t *testing.T) {
	d := openDesk(t, poisoned, "actions.cure")
	d.addStep("Set")
	d.Key(fyne.KeyEscape)
	d.Press(nil, "Script")
	d.MustSay("cannot be converted", "needs something to set")
	d.Press(nil, "Start afresh")
	d.want("actions/cure/body", `""`)
}

func TestRenamingAGraphCarriesTheBodiesThatRunIt(t *testing.T) {
	d := openDesk(t, poisoned, "onTick")
	hp := d.hpAfterASecond()
	d.Press(nil, "Graph")
	d.Reveal(diag.Place{Component: "poison", Member: "graphs.onTick"})
	d.MustSay("It is the body of Every tick (hook).")
	d.fill("name", "Slow drain")
	if d.want("onTick/graph", `"slowDrain"`); d.hpAfterASecond() != hp || d.at.name != "slowDrain" {
		t.Errorf("%q is open in\n%s", d.at.name, d.ed.Doc.Bytes())
	}
	if d.ed.Undo(); d.at.name != "onTick" {
		t.Errorf("after an undo, %q is open", d.at.name)
	}
}

func TestTwoBodiesCanShareAGraph(t *testing.T) {
	d := openDesk(t, poisoned, "onTick")
	d.Press(nil, "Graph")
	d.addMember(actions, "Drain")
	d.Press(nil, "Graph")
	d.pick("drain", "onTick")
	d.want("actions/drain/graph", `"onTick"`)
	d.Press(nil, "Script")
	if d.want("onTick/graph", `"onTick"`); d.current.Record.At("graphs", "onTick").IsNil() {
		t.Error("a graph that is still run was removed")
	}
}

func TestABodyMeansTheSameThroughEveryKind(t *testing.T) {
	d := openDesk(t, poisoned, "conditions.active")
	for _, kind := range []string{"Graph", "Steps", "Script"} {
		d.Press(d.page.object, kind)
		d.Press(d.bench.object, "Run")
		d.MustSay("The answer is true")
	}
	d.want("graphs", "")
	d.Reveal(diag.Place{Component: "poison", Member: "onTick"})
	hp := d.hpAfterASecond()
	for _, kind := range []string{"Graph", "Steps"} {
		if d.Press(d.page.object, kind); d.hpAfterASecond() != hp {
			t.Errorf("as %s it leaves other hp", kind)
		}
	}
}

func TestLookingAtOtherKindsLeavesTheFileAsItWas(t *testing.T) {
	for member, kinds := range map[string][]string{"actions.cure": {"Script", "Graph", "Script", "Steps"}, "conditions.active": {"Steps", "Graph", "Script"}} {
		d := openDesk(t, poisoned, member)
		before := d.current.Record.JSON()
		for _, kind := range kinds {
			d.Reveal(diag.Place{Component: "poison", Member: "onTick"})
			d.Reveal(diag.Place{Component: "poison", Member: member})
			d.Press(d.page.object, kind)
		}
		if after := d.current.Record.JSON(); after != before {
			t.Errorf("%s\nbecame\n%s", before, after)
		}
	}
}

func TestAGraphComesBackWithItsNameAndPlaces(t *testing.T) {
	d := openDesk(t, `{"projectComponents": [{"id": "poison", "onTick": {"graph": "drip"},
		"graphs": {"drip": {"nodes": [{"id": "go", "kind": "start", "x": 40, "y": 80}]}}}]}`, "onTick")
	before := d.current.Record
	d.Press(d.page.object, "Steps")
	if d.Press(d.page.object, "Graph"); !d.current.Record.Equal(before) {
		t.Errorf("it became %s", d.current.Record.JSON())
	}
}

func TestAnEditedScriptIsKeptAndAsksBeforeItBecomesOneStep(t *testing.T) {
	d := openDesk(t, poisoned, "actions.cure")
	d.Press(nil, "Script")
	d.typeCode("self.rate = 1")
	d.Press(d.page.object, "Steps")
	d.MustSay("cannot be taken apart")
	d.Press(nil, "Convert")
	d.want("actions/cure/steps", `[{"op":"script","body":"self.rate = 1"}]`)
}
