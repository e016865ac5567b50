package studio

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"diorama/ui/kit/widgets"
	"diorama/ui/kit/widgets/widgettest"
)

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

func TestStepsOfferVariablesAndRequiredFieldsAsFlowsDo(t *testing.T) {
	d := openDesk(t, strings.Replace(poisoned, "{", `{"variables": {"score": 0},`, 1), "actions.cure")
	d.addStep("Add to score")
	d.want("actions/cure/steps/3", `{"op":"set","path":"vars.score","value":"=vars.score + 1"}`)
	d.addStep("Set Max HP")
	d.want("actions/cure/steps/4/path", `"get('health').maxHp"`)
}

const struck = `{"variables": {"score": 0}, "projectComponents": [{"id": "poison", "handlers": {"collider.enter": {"steps": [
	{"op": "run", "component": "thing", "action": "destroy"}]}}}], "objects": [{"name": "target"}]}`

// keyIn types into whatever has the keyboard, and presses Return.
func (d *desk) keyIn(text string) {
	d.T.Helper()
	if d.Canvas.Focused() == nil {
		d.T.Fatalf("nothing has the keyboard for %q", text)
	}
	for _, r := range text {
		d.Canvas.Focused().TypedRune(r)
	}
	d.Key(fyne.KeyReturn)
}

func TestAStepShowsWhomItActsOnAndOffersTheThingsAtHand(t *testing.T) {
	d := openDesk(t, struck, "handlers.collider.enter")
	d.MustSay("this Thing", "is target")
	d.Type(d.field(d.page.object, "target"), "")
	d.MustSay("=target", "the other Thing", "=source")
	for _, step := range [][2]string{{"target", `"=target"`}, {"", ""}, {"source.parent", `"=source.parent"`}, {"", ""}, {"#target", `"#target"`}} {
		d.fill("target", step[0])
		d.want("handlers/collider.enter/steps/0/target", step[1])
	}
}

func TestANewStepTakesTheKeyboard(t *testing.T) {
	d := openDesk(t, struck, "handlers.collider.enter")
	d.addStep("If")
	d.keyIn("1 > 2")
	d.want("handlers/collider.enter/steps/1/test", `"1 > 2"`)
	d.addStep("Set")
	d.keyIn("score")
	d.keyIn("5")
	d.want("handlers/collider.enter/steps/2", `{"op":"set","path":"vars.score","value":5}`)
	d.addStep("Script")
	if d.Canvas.Focused() != d.code() {
		t.Errorf("a %T has the keyboard", d.Canvas.Focused())
	}
}

func TestWhatAStepSpawnsCanBeNamedAndActedOn(t *testing.T) {
	d := openDesk(t, struck, "handlers.collider.enter")
	d.addStep("Spawn")
	d.fill("as", "rock")
	d.addStep("Destroy")
	d.MustSay("=rock")
	d.keyIn("rock")
	d.want("handlers/collider.enter/steps/2/target", `"=rock"`)
}

func TestTheBenchSendsAHandlerItsEvent(t *testing.T) {
	d := openDesk(t, `{"variables": {"side": ""}, "blueprints": [{"id": "dust", "object": {}}], "projectComponents": [{"id": "poison", "handlers": {"collider.enter":
		"if (target.check('thing', 'hasTag', {tag: 'shot'})) { vars.side = event.side; runtime.spawn('dust'); target.run('thing', 'destroy'); run('thing', 'destroy') }"}}]}`, "handlers.collider.enter")
	d.MustSay("Send collider.enter")
	d.Press(d.bench.object, "Run")
	d.MustSay("Nothing changed")
	d.Enter(d.field(d.bench.object, "tags"), "big, shot")
	test.Tap(widgettest.All[*widgets.Select](d.field(d.bench.object, "side"))[0])
	d.Choose("left")
	d.Press(d.bench.object, "Run")
	d.MustSay("The target was destroyed", "Spawned 1 Thing", "vars.side", `"left"`)
}

func TestItemIsOfferedOnlyWhereItIsAThing(t *testing.T) {
	for loop, offered := range map[string]bool{`"op": "forEach", "selector": "*"`: true, `"op": "repeat", "times": 2`: false} {
		d := openDesk(t, `{"projectComponents": [{"id": "poison", "onTick": {"steps": [{`+loop+`, "do": [
			{"op": "run", "component": "thing", "action": "destroy"}]}]}}]}`, "onTick")
		if d.Type(d.field(d.page.object, "target"), ""); d.Says("=item") != offered || d.Says("=target") || !d.Says("=thing") {
			t.Errorf("in %s the screen says %q", loop, widgettest.Texts(d.Top()))
		}
	}
}

func TestASearchForAComparisonAddsAnIf(t *testing.T) {
	d := openDesk(t, poisoned, "actions.cure")
	d.Press(d.body.steps["end"], "Add step")
	d.Answer("bonus is at least")
	d.Answer("3")
	d.want("actions/cure/steps/3", `{"op":"if","test":"params.bonus >= 3"}`)
	if d.MustSay("bonus is at least 3"); d.Says("Expression") {
		t.Error("the step speaks of an expression")
	}
}
