package studio

import (
	"strings"
	"testing"

	"diorama/internal/widgets"
	"diorama/internal/widgets/widgettest"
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
