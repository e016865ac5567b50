package studio

import "testing"

func TestStepsShowTheirCountsAndValuesAndKeepTheirBreakpoints(t *testing.T) {
	d := openDesk(t, `{"variables": {"n": 0}, "projectComponents": [{"id": "poison", "onTick": {"steps": [{"op": "repeat", "times": 3, "do": [
		{"op": "set", "path": "vars.n", "value": "=vars.n + 1"}]}]}}], "objects": [{"name": "hero", "components": [{"type": "poison"}]}]}`, "onTick")
	d.ed.Play()
	d.ed.Tick(4)
	d.ed.SetPaused(true)
	d.MustSay("×12  ·  value 12")
	d.Press(d.body.steps["0.do.0"], "Breakpoint: pause when this runs")
	d.ed.SetPaused(false)
	d.ed.Tick(9)
	d.MustSay("×13  ·  value 13")
	if d.ed.Game().Frame() != 5 {
		t.Errorf("it ran to tick %d", d.ed.Game().Frame())
	}
	d.ed.Stop()
	d.body.insertStep("Add step", nil, 0, d.body.step(path{"0", "do", "0"}).Without("value"))
	if d.watch.Breaks("0.do.0") || d.watch.Breaks("0") || !d.watch.Breaks("1.do.0") || d.Says("×1") {
		t.Error("the breakpoint did not follow its step")
	}
}
