package studio

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"diorama/internal/widgets"
	"diorama/internal/widgets/widgettest"
	"diorama/runtime/diag"
)

func TestPoisonIsMadeWithNoCodeAndConvertsToAScriptThatDoesTheSame(t *testing.T) {
	d := openDesk(t, `{"objects": [{"name": "hero"}]}`, "")
	d.Picture("studio-empty")
	d.ed.SelectAll()
	d.Press(nil, "New component")
	d.Answer("Poison")
	d.Press(nil, "Require…")
	d.Choose("Health")
	d.Picture("studio-component")
	d.Press(nil, "Attach to hero")
	d.addMember(fields, "Rate")
	d.fill("default", "6")
	d.Picture("studio-field")
	d.addMember(events, "Cured")
	d.addMember(actions, "Cure")
	d.addStep("Set Rate")
	d.addStep("Emit cured")
	d.want("actions/cure/steps", `[{"op":"set","path":"self.rate","value":0},{"op":"emit","event":"cured"}]`)
	d.addMember(conditions, "Active")
	d.fill("value", "self.rate > 0")
	d.addMember(hooks, "Every tick")
	d.addStep("Damage")
	d.fill("amount", "=self.rate * dt")
	d.MustSay("Run Health: Damage with amount self.rate * dt", "Fast path")
	if problems := d.ed.Problems(); len(problems) > 0 {
		t.Fatal(problems)
	}
	steps := d.hpAfterASecond()
	d.Press(nil, "Script")
	d.want("onTick/kind", `"script"`)
	if script := d.hpAfterASecond(); script != steps || steps < 23.99 || steps > 24.01 {
		t.Errorf("the Steps leave %v hp and the script %v, want 24", steps, script)
	}
}

func TestRenamingAFieldKeepsItsValuesAndOneUndoTakesItBack(t *testing.T) {
	d := openDesk(t, poisoned, "rate")
	before, hp := string(d.ed.Bytes()), d.hpAfterASecond()
	d.fill("name", "Per second")
	if d.hero("poison.perSecond").Num() != 7.5 || d.hpAfterASecond() != hp || d.at.name != "perSecond" {
		t.Errorf("the scene is\n%s", d.ed.Bytes())
	}
	if d.ed.Undo(); string(d.ed.Bytes()) != before || d.at.name != "rate" {
		t.Errorf("one undo left %q open in\n%s", d.at.name, d.ed.Bytes())
	}
	d.fill("name", "dealt")
	if d.field(d.page.object, "name").Reason() == "" {
		t.Error("a name that is taken was not refused")
	}
}

func TestRenamingTheComponentOrAnActionCarriesItsUses(t *testing.T) {
	d := openDesk(t, poisoned, "events.cured")
	d.fill("name", "healed")
	d.want("actions/cure/steps/2/event", `"healed"`)
	d.Open("poison")
	d.fill("id", "venom")
	if d.current.ID != "venom" || d.hero("venom.rate").Num() != 7.5 || len(d.ed.Problems()) > 0 {
		t.Errorf("%v in\n%s", d.ed.Problems(), d.ed.Bytes())
	}
	if d.ed.Undo(); d.current.ID != "poison" {
		t.Errorf("after an undo, %q is open", d.current.ID)
	}
}

func TestARenameListsTheUsesThatItCouldNotFollow(t *testing.T) {
	d := openDesk(t, poisoned, "onTick")
	d.typeCode("const key = 'rate'; self[key] = 1")
	d.Reveal(diag.Place{Component: "poison", Member: "rate"})
	d.fill("name", "speed")
	d.MustSay("still have the old name", "poison.onTick, line 1")
}

func TestTypingWithPausesIsOneUndoStep(t *testing.T) {
	d := openDesk(t, poisoned, "onTick")
	for _, text := range []string{"1", "2", "3"} {
		d.typeCode(text)
		d.ed.Flush()
	}
	if d.ed.Undo(); d.ed.Modified() || !strings.HasPrefix(d.code().Text(), "self.dealt") {
		t.Errorf("the script is %q", d.code().Text())
	}
}

func TestALossyChangeOfTypeWarnsFirst(t *testing.T) {
	d := openDesk(t, poisoned, "rate")
	d.pick("number", "integer")
	d.MustSay("7.5 would become 8")
	d.Press(nil, "Cancel")
	d.want("fields/rate/type", `"number"`)
	d.pick("number", "enum")
	d.Press(nil, "Change anyway")
	d.want("fields/rate", `{"type":"enum","options":["one","two"]}`)
	d.pick("enum", "number")
	if d.Says("Change anyway") {
		d.Press(nil, "Change anyway")
	}
	if got := d.hero("poison.rate").Num(); got != 7.5 {
		t.Errorf("the saved value is now %v", got)
	}
}

func TestEveryTypeCanBeChosenAndLimitsCannotBreakTheComponent(t *testing.T) {
	d := openDesk(t, poisoned, "dealt")
	shown := "number"
	for kind := range typeNotes {
		d.pick(shown, string(kind))
		if shown = string(kind); d.current.Definition == nil || d.current.Definition.Fields.Get("dealt").Type != kind {
			t.Fatalf("as %s: %v", kind, d.ed.Problems())
		}
	}
	d.Reveal(diag.Place{Component: "poison", Member: "rate"})
	d.fill("min", "500")
	d.MustSay("min above its max")
	d.fill("max", "")
	d.want("fields/rate", `{"type":"number","default":2,"min":0}`)
}

func TestADefaultCanBeAnExpressionWhichTheBenchWorksOut(t *testing.T) {
	d := openDesk(t, poisoned, "rate")
	d.fill("default", "=get('health').hp / 10")
	d.want("fields/rate/default", `"=get('health').hp / 10"`)
	d.Press(d.bench.object, "Run")
	d.MustSay("health.hp  30 → 27")
}

func TestParametersAreAddedRenamedAndRemoved(t *testing.T) {
	d := openDesk(t, poisoned, "actions.cure")
	d.Picture("studio-steps")
	d.Press(nil, "Add parameter")
	test.Type(d.Canvas.Focused(), "quiet")
	d.Key(fyne.KeyReturn)
	d.pick("number", "boolean")
	d.want("actions/cure/params/quiet", `{"type":"boolean"}`)
	d.Press(nil, "Remove this parameter")
	d.MustSay("bonus")
	d.want("actions/cure/params", `{"quiet":{"type":"boolean"}}`)
}

func TestStepsAreDraggedIntoAndOutOfBlocks(t *testing.T) {
	d := openDesk(t, poisoned, "actions.cure")
	drag := func(from, to string) { d.Drag(widgettest.All[*widgets.Grip](d.body.steps[from])[0], d.body.steps[to]) }
	drag("0", "1.else.end")
	d.want("actions/cure/steps/0/else/0/op", `"set"`)
	drag("0.then.0", "0")
	d.want("actions/cure/steps/0/op", `"run"`)
	d.want("actions/cure/steps/1/then", "[]")
	drag("1", "end")
	d.want("actions/cure/steps/2/else/0/op", `"set"`)
	if n := d.body.source().Len(); n != 3 {
		t.Errorf("there are %d steps", n)
	}
}

func TestAStepsProblemStandsUnderIt(t *testing.T) {
	d := openDesk(t, poisoned, "actions.cure")
	d.fill("amount", "self.rat")
	if texts := strings.Join(widgettest.Texts(d.body.steps["1.then.0"]), " "); !strings.Contains(texts, `try "rate"`) {
		t.Errorf("the step says %q", texts)
	}
	d.fill("amount", "1 +")
	d.want("actions/cure/steps/1/then/0/params/amount", `"=self.rat"`)
}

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
		t.Errorf("%q is open in\n%s", d.at.name, d.ed.Bytes())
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

func TestAStepsCommentShowsUnderItAndGoesIntoItsScript(t *testing.T) {
	d := openDesk(t, poisoned, "actions.cure")
	d.Press(d.body.steps["0"], "More")
	d.Choose("Comment…")
	d.Answer("No more harm")
	d.MustSay("No more harm")
	if d.Press(nil, "Script"); !strings.HasPrefix(d.code().Text(), "// No more harm\nself.rate = 0") {
		t.Errorf("the script is %s", d.code().Text())
	}
}

func TestTheFormAndTheOutlineFoldAway(t *testing.T) {
	d := openDesk(t, poisoned, "actions.cure")
	d.MustSay("Add parameter")
	if d.Press(nil, "Hide or show the name and the parameters"); d.Says("Add parameter") {
		t.Error("the form still shows")
	}
	if d.outline.rows.OnFold(0); len(d.outline.lines) != 2 || d.at.name != "cure" {
		t.Errorf("the outline has %d lines, and %q is open", len(d.outline.lines), d.at.name)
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

func TestTheScriptIsCheckedAsItIsTyped(t *testing.T) {
	d := openDesk(t, poisoned, "onTick")
	d.MustSay("Fast path")
	d.typeCode("self.rate = (")
	d.MustSay("Error on line 1")
	d.typeCode("log(/a+/.test('aa'))")
	d.MustSay("Off the fast path on line 1")
	d.typeCode("self.ra")
	d.Picture("studio-script")
	d.Key(fyne.KeyTab)
	d.ed.Flush()
	d.want("onTick/body", `"self.rate"`)
}

func TestABrokenScriptLosesNoValue(t *testing.T) {
	d := openDesk(t, poisoned, "onTick")
	d.typeCode("if (")
	d.ed.Flush()
	d = openDesk(t, string(d.ed.Bytes()), "onTick")
	d.MustSay("Error on line 1")
	d.typeCode("self.dealt = 1")
	if d.ed.Flush(); d.hero("poison.rate").Num() != 7.5 || len(d.ed.Problems()) > 0 {
		t.Errorf("%v in\n%s", d.ed.Problems(), d.ed.Bytes())
	}
}

func TestAnErrorInPlayShowsOnItsLineUntilItIsMended(t *testing.T) {
	d := openDesk(t, poisoned, "onTick")
	d.ed.Play()
	d.typeCode("throw new Error('boom')")
	d.ed.Flush()
	d.ed.Tick(2)
	d.body.followLog()
	if problems := d.code().Problems(); len(problems) != 1 || problems[0].ScriptLine != 1 {
		t.Fatalf("the editor marks %v", problems)
	}
	d.typeCode("self.dealt += 1")
	d.ed.Flush()
	if d.ed.Tick(3); d.hero("poison.dealt").Num() != 3 || len(d.code().Problems()) > 0 {
		t.Errorf("dealt is %v, and the editor marks %v", d.hero("poison.dealt"), d.code().Problems())
	}
}

func TestTheBenchShowsChangedFieldsAndEventsAndLeavesTheSceneAlone(t *testing.T) {
	d := openDesk(t, poisoned, "")
	d.Enter(d.field(d.bench.object, "rate"), "6")
	d.Press(d.bench.object, "Run")
	d.MustSay("health.hp  30 → 24", "health.damaged × 60")
	d.pick("Play one second", "Cure")
	d.Enter(d.field(d.bench.object, "bonus"), "2")
	d.Press(d.bench.object, "Run")
	d.MustSay("poison.rate  6 → 0", "health.hp  24 → 26", "poison.cured")
	d.Picture("studio-bench")
	if d.ed.Modified() {
		t.Error("the bench changed the document")
	}
}

func TestAMigrationRunsWhenTheVersionIsRaised(t *testing.T) {
	d := openDesk(t, poisoned, "")
	d.addMember(migrations, "")
	d.typeCode("self.rate *= 2")
	d.Press(nil, "Raise the version and migrate")
	if got := d.hero("poison.rate").Num(); got != 15 {
		t.Errorf("rate is %v in\n%s", got, d.ed.Bytes())
	}
}

func TestAHandlerIsPickedFromTheEventsAndTriedThroughItsSibling(t *testing.T) {
	d := openDesk(t, poisoned, "")
	d.addMember(handlers, "Damaged")
	d.MustSay("event.amount")
	d.addStep("Set Rate")
	d.pick("Play one second", "Damage")
	d.Enter(d.field(d.bench.object, "amount"), "1")
	d.Press(d.bench.object, "Run")
	d.MustSay("poison.rate  2 → 0")
	d.Press(d.page.object, "More")
	d.Choose("Delete")
	d.want("handlers", "")
}

func TestDeletingSaysWhoUsesItAndImportBringsItBack(t *testing.T) {
	d := openDesk(t, poisoned, "")
	file := filepath.Join(t.TempDir(), "poison.component.json")
	menu := func(title string) {
		d.Press(d.page.object, "More")
		d.Choose(title)
	}
	saveAs := func() {
		entries := widgettest.All[*widgets.Entry](d.Top())
		d.Type(entries[len(entries)-1], file)
		d.Key(fyne.KeyReturn)
	}
	menu("Export…")
	saveAs()
	menu("Delete…")
	d.MustSay("hero")
	d.Press(nil, "Delete")
	d.Press(nil, "Import…")
	saveAs()
	if d.current.ID != "poison" || d.hero("poison.rate").Num() != 7.5 {
		t.Errorf("the scene is\n%s", d.ed.Bytes())
	}
	if d.Import("hero.png") || !d.Import(file) {
		t.Error("it takes the wrong files")
	}
	d.MustSay("Replace poison?")
}

func TestABuiltInIsShownButCannotBeChanged(t *testing.T) {
	d := openDesk(t, poisoned, "")
	d.Open("health")
	d.MustSay("cannot be changed", "damage(amount)")
	d.Picture("studio-builtin")
	if entries := widgettest.All[*widgets.Entry](d.page.object); len(entries) > 0 {
		t.Errorf("its page has %d entries", len(entries))
	}
}

func TestEveryPageOfABrokenRecordOpens(t *testing.T) {
	d := openDesk(t, `{"projectComponents": [{"id": "poison", "requires": 5, "fields": {"Bad name": 1, "a": {"type": "nmber"}, "b": {"type": "list", "of": 3}},
		"events": {"e": 7}, "actions": {"x": {"params": {"p": []}, "steps": [5, {"op": "fly"}, {"op": "if", "then": 3}]}, "y": {"kind": "odd"}},
		"conditions": {"c": {"steps": 4}}, "handlers": {"": null}, "migrate": {"one": []}, "graphs": {"g": 1}, "onTick": {"graph": "none"}}, 7]}`, "")
	d.MustSay("not a valid name")
	for _, e := range slices.Clone(d.outline.lines) {
		if !e.builtIns {
			d.open(e.component, e.member)
			d.Top()
		}
	}
	if d.ed.Modified() {
		t.Error("looking changed the document")
	}
}

func TestStepsOfferVariablesAndRequiredFieldsAsFlowsDo(t *testing.T) {
	d := openDesk(t, strings.Replace(poisoned, "{", `{"variables": {"score": 0},`, 1), "actions.cure")
	d.addStep("Add to score")
	d.want("actions/cure/steps/3", `{"op":"set","path":"vars.score","value":"=vars.score + 1"}`)
	d.addStep("Set Max HP")
	d.want("actions/cure/steps/4/path", `"get('health').maxHp"`)
}

func TestAWarningComesBeforeTheFastPathOnTheBadge(t *testing.T) {
	d := openDesk(t, poisoned, "onTick")
	d.typeCode("self.rate = score")
	if d.MustSay("Warning on line 1"); d.Says("fast path") {
		t.Error("it speaks of speed")
	}
}
