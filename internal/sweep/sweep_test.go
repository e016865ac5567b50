package sweep_test

import (
	"context"
	"fmt"
	"math"
	"strings"
	"testing"
	"testing/fstest"

	"diorama/internal/launch"
	"diorama/internal/playtest"
	"diorama/internal/sweep"
)

// dice rolls two dice at the start. Each click adds a point.
const dice = `{"variables": {"sum": 0, "need": 7, "clicks": 0, "name": "a"},
 "blueprints": [{"id": "goblin", "object": {"components": [{"type": "health"}], "children": [{"name": "hat", "components": [{"type": "health"}]}]}},
   {"id": "rat", "object": {"name": "rat", "components": [{"type": "health"}]}}],
 "flow": {"nodes": [{"id": "s", "kind": "event", "event": "game.start"}, {"id": "c", "kind": "event", "event": "input.pointerPressed"},
   {"id": "roll", "kind": "script", "body": "vars.sum = 2 + Math.floor(random(0, 6)) + Math.floor(random(0, 6)); runtime.spawn('rat')"},
   {"id": "add", "kind": "set", "path": "vars.clicks", "value": "=vars.clicks + 1"}],
  "wires": [{"from": "s", "to": "roll"}, {"from": "c", "to": "add"}]},
 "objects": [{"name": "goblin", "blueprint": "goblin"}, {"name": "goblin", "blueprint": "goblin"}]}`

func prepare(t *testing.T, plan sweep.Plan, vary ...string) *sweep.Sweep {
	t.Helper()
	opened, err := launch.OpenFS(fstest.MapFS{"dice.scene.json": {Data: []byte(dice)}}, "dice.scene.json")
	if err != nil {
		t.Fatal(err)
	}
	for _, text := range vary {
		axis, err := sweep.ParseAxis(text)
		if err != nil {
			t.Fatal(err)
		}
		plan.Axes = append(plan.Axes, axis)
	}
	s, err := sweep.New(opened.Options(), plan)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func all(t *testing.T, s *sweep.Sweep) []sweep.Point {
	t.Helper()
	points, err := s.All(context.Background(), nil)
	if err != nil {
		t.Fatal(err)
	}
	return points
}

var wins = []sweep.Measure{{Name: "won", Expression: "vars.sum >= vars.need"}, {Name: "sum", Expression: "vars.sum"}}

func TestDiceAgreeWithArithmetic(t *testing.T) {
	const runs = 400
	points := all(t, prepare(t, sweep.Plan{Until: "vars.sum > 0", Measures: wins, Runs: runs, Ticks: 5}, "vars.need=2,7,10,13"))
	// Each mean is within three standard errors of the truth.
	for i, chance := range []float64{1, 21.0 / 36, 6.0 / 36, 0} {
		if won := points[i].Estimates[0]; math.Abs(chance-won.Mean) > 0.8*(won.High-won.Low) || won.High-won.Low > 0.1 {
			t.Errorf("the chance is %.3f, but got %+v", chance, won)
		}
		if points[i].Estimates[1] != points[0].Estimates[1] {
			t.Error("the points played different seeds")
		}
	}
	if none := points[3].Estimates[0]; math.Abs(none.High-0.009512) > 1e-6 {
		t.Errorf("Wilson's interval for none of 400 ends at 0.009512, not %g", none.High)
	}
	half := 1.966 * math.Sqrt(35.0/6/runs)
	if sum := points[0].Estimates[1]; math.Abs(sum.Mean-7) > 1.6*half || math.Abs((sum.High-sum.Low)/2/half-1) > 0.08 {
		t.Errorf("want 7 ± %.3f, got %+v", half, sum)
	}
}

func TestSolveFindsTheNearestValue(t *testing.T) {
	s := prepare(t, sweep.Plan{Until: "true", Measures: wins, Runs: 100, Ticks: 1}, "vars.need=0,16")
	if p, err := s.Solve(context.Background(), 0, 0.6, nil, nil); err != nil || p.Values[0].Num() != 7 {
		t.Error(p.Values, err)
	}
	if _, err := s.Solve(context.Background(), 1, 20, nil, nil); err == nil || !strings.Contains(err.Error(), "does not reach 20") {
		t.Error(err)
	}
}

func TestAValueReachesInstancesPartsAndWhatIsSpawned(t *testing.T) {
	total := func(name string) sweep.Measure {
		return sweep.Measure{Name: name, Expression: fmt.Sprintf("findAll('#%s').reduce((sum, t) => sum + t.get('health').hp + t.x, 0)", name)}
	}
	plan := sweep.Plan{Until: "true", Measures: []sweep.Measure{total("goblin"), total("hat"), total("rat")}, Runs: 1, Ticks: 1}
	s := prepare(t, plan, "#goblin/health.hp=5,50", "#hat/Health.HP=7", "#rat/health.hp=3", "#goblin/x=100", "vars.name==a")
	var out strings.Builder
	if err := s.WriteCSV(&out, all(t, s)); err != nil {
		t.Fatal(err)
	}
	if _, rows, _ := strings.Cut(out.String(), "\n"); rows != "5,7,3,100,'=a,1,0,210,,,14,,,3,,\n50,7,3,100,'=a,1,0,300,,,14,,,3,,\n" {
		t.Error(out.String())
	}
}

func TestEachPlayerPlays(t *testing.T) {
	script, err := playtest.Parse("x.playtest", "scene any.json\nclick 1 1\nexpect false\nwithin 3 false\nclick 1 1\nwait 500")
	if err != nil {
		t.Fatal(err)
	}
	for name, c := range map[string]struct {
		plan       sweep.Plan
		unfinished int
	}{"none": {unfinished: 5}, "random": {plan: sweep.Plan{Random: true}}, "script": {plan: sweep.Plan{Script: script}}} {
		c.plan.Until, c.plan.Measures, c.plan.Runs, c.plan.Ticks = "vars.clicks == 2", []sweep.Measure{{Name: "t", Expression: "runtime.tick"}}, 5, 2000
		if p := all(t, prepare(t, c.plan))[0]; p.Unfinished != c.unfinished || name == "script" && p.Estimates[0].Mean != 5 {
			t.Errorf("%s: %+v", name, p)
		}
	}
}

func TestRanges(t *testing.T) {
	for text, want := range map[string]string{"10..50:20": "[10 30 50]", "0.1..0.3:0.1": "[0.1 0.2 0.3]", " 3..1 , true": "[3 2 1 true]", "-0.3..0:0.1": "[-0.3 -0.2 -0.1 0]"} {
		if values, err := sweep.ParseValues(text); err != nil || fmt.Sprint(values) != want {
			t.Errorf("%s gave %v, %v", text, values, err)
		}
	}
}

func FuzzParseValues(f *testing.F) {
	for _, text := range []string{"1,2", "1..9:2", "1..1e308:1e-308", "-1e308..1e308:1e308", "1..2:0", ","} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		values, err := sweep.ParseValues(text)
		if err == nil && (len(values) == 0 || len(values) > sweep.MostPoints+len(text)) {
			t.Errorf("%d values", len(values))
		}
		for _, v := range values {
			if v.Num()-v.Num() != 0 {
				t.Errorf("%v is not finite", v)
			}
		}
	})
}
