package flow_test

import (
	"fmt"
	"strings"
	"testing"

	"diorama/runtime/flow"
)

// journalOfABrawl plays one tick in which a flow hits each enemy twice through an action of Steps. B is invulnerable after a hit.
func journalOfABrawl(t *testing.T, most int) *flow.Journal {
	text := sceneWith(`{"id": "fist", "actions": {"punch": {"params": {"whom": "ref"}, "steps": [{"op": "repeat", "times": 2, "do": [
		{"op": "run", "component": "health", "action": "damage", "target": "=params.whom", "params": {"amount": "=index + 1"}}]}]}}}`,
		`"components": [{"type": "fist"}], "flow": `+flowText(`{"id": "tick", "kind": "event", "event": "game.tick"},
		{"id": "each", "kind": "forEach", "selector": ".enemy"}, {"id": "punch", "kind": "componentAction", "component": "fist", "action": "punch"},
		{"id": "end", "kind": "set", "path": "vars.n", "value": 7}`, "tick>each each.do>punch each.item>punch.whom each>end"))
	s := start(t, strings.Replace(text, `"b", "tags": ["enemy"], "components": [{"type": "health"`, `"b", "tags": ["enemy"], "components": [{"type": "health", "fields": {"invulnerableFor": 1}`, 1))
	j := &flow.Journal{Most: most}
	stop := j.Attach(s.World)
	s.Tick()
	stop()
	s.Tick()
	return j
}

func TestAJournalListsEachPassWithWhatItChanged(t *testing.T) {
	j := journalOfABrawl(t, 100)
	var lines []string
	for _, v := range j.Visits {
		line := fmt.Sprintf("%d %s:%s", v.Depth, v.Member, v.Node)
		for _, e := range v.Effects {
			if e.Refused != nil {
				line += " " + e.Refused.Tried + ", " + e.Refused.Why
			} else {
				line += fmt.Sprintf(" %s %s %v>%v", e.Title, e.Path, e.From, e.To)
			}
		}
		lines = append(lines, line)
	}
	want := `0 flow:tick
0 flow:each
1 flow:punch
2 actions.punch:
3 actions.punch:0
4 actions.punch:0.do.0 a health.hp 30>29
4 actions.punch:0.do.0 a health.hp 29>27
1 flow:punch
2 actions.punch:
3 actions.punch:0
4 actions.punch:0.do.0 b health.hp 30>29
4 actions.punch:0.do.0 Damage 2, it was invulnerable
0 flow:end  n 0>7`
	if got := strings.Join(lines, "\n"); got != want {
		t.Fatalf("got\n%s", got)
	}
	for visit, want := range map[int][2]int{0: {-1, 2}, 2: {1, 7}, 4: {1, 7}, 5: {4, 6}, 6: {5, 7}, 7: {2, 12}, 11: {10, 12}, 12: {7, 13}} {
		if got := [2]int{j.PreviousPass(visit), j.NextPass(visit)}; got != want {
			t.Errorf("the passes round visit %d start at %v; want %v", visit, got, want)
		}
	}
	trace := j.Trace(func(v *flow.Visit) bool { return v.Member == "flow" })
	for visit, want := range map[int]string{6: "a", 7: "b"} {
		if got := trace.Port("each", "item", visit).Text(); got != want || trace.Node("punch", visit).Runs != visit-5 {
			t.Errorf("at visit %d the item is %s", visit, got)
		}
	}
}

func TestAJournalCountsWhatItHasNoRoomFor(t *testing.T) {
	if j := journalOfABrawl(t, 5); len(j.Visits) != 5 || j.Missed != 8 || len(j.Visits[4].Effects) > 0 {
		t.Errorf("it kept %+v and missed %d", j.Visits, j.Missed)
	}
}
