package play

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"diorama/runtime/value"
	"diorama/runtime/world"
)

const walker = `{"variables": {"n": 0}, "objects": [{"name": "hero", "components": [{"type": "topDown", "fields": {"speed": 60}}]}]}`

func walked(t *testing.T) session {
	s := start(t, walker)
	s.steps(10)
	s.key("Right", true)
	s.steps(100)
	s.key("Right", false)
	s.steps(10)
	return s
}

const heroX = `Math.round(find("#hero").x)`

func TestReplayFeedsTheRecordedInputToTheChangedGame(t *testing.T) {
	s := walked(t)
	s.Seek(60)
	if old, changed := s.Paths(s.id("#hero"), 600); len(old) != 61 || changed != nil {
		t.Fatalf("before a change: %d and %d points", len(old), len(changed))
	}
	for _, speed := range []float64{90, 120} {
		if err := s.Set(s.id("#hero"), "topDown.speed", value.Num(speed)); err != nil {
			t.Fatal(err)
		}
		old, changed := s.Paths(s.id("#hero"), 600)
		if a, b := math.Round(old[60].X), math.Round(changed[60].X); a != 100 || b != 50+speed*50/60 {
			t.Errorf("at speed %v the paths end at %v and %v", speed, a, b)
		}
	}
	s.expect(heroX, "50")
	for s.Replay(); s.Replaying(); {
		s.Step()
	}
	s.expect("["+heroX+", runtime.tick]", "[150,120]")
	s.Seek(59)
	s.expect(`find("#hero").get("topDown").speed`, "60")
	s.Seek(110)
	s.expect(heroX, "150")
}

func TestResumingInThePastDropsTheFutureAndTheKeysHeldThen(t *testing.T) {
	s := walked(t)
	s.Seek(60)
	s.steps(5)
	if _, last := s.Span(); last != 65 {
		t.Errorf("the history ends at %d", last)
	}
	s.expect(heroX, "50")
	if s.Seek(-5) || s.Frame() != 0 {
		t.Error("seeking before the start must stop there and say so")
	}
}

func TestReplayIsSilent(t *testing.T) {
	saves := memorySaves{}
	s := begin(t, Options{Record: true, Saves: saves, Scene: read(t,
		drip("rate", "log(runtime.tick); if (check('game', 'hasSave')) self.sum++; if (runtime.tick == 5) run('game', 'saveGame')"))})
	s.steps(20)
	log, end := s.logged(), s.state()
	clear(saves)
	for _, frame := range []int{0, 3, 7, 2, 20} {
		s.Seek(frame)
	}
	s.Why(s.id("#a"), "drip.sum").Next()
	if s.logged() != log || len(saves) > 0 || !s.state().Equal(end) {
		t.Errorf("replay logged, saved or changed something: %s", difference(s.state(), end))
	}
}

func TestTheHistoryIsThinnedToItsCapAndStaysExact(t *testing.T) {
	const limit = 40 << 10
	s := begin(t, Options{Scene: read(t, waiter), Record: true, historyBytes: limit})
	s.steps(20_000)
	if first, _ := s.Span(); first != 0 || s.history.bytes() > limit {
		t.Errorf("the history starts at %d and holds %d bytes", first, s.history.bytes())
	}
	s.Seek(4321)
	s.expect(`Math.round(find("#m").x)`, "4321")
}

func TestWhyNamesWhatWroteAValue(t *testing.T) {
	s := start(t, `{"projectComponents": [{"id": "regen", "onTick": {"body": "let a = 1\nif (runtime.tick == 99) get('health').hp += a\na++"}}],
	"objects": [{"name": "hero", "components": [{"type": "health"}, {"type": "regen"}]},
		{"name": "trap", "flow": {"nodes": [{"id": "k", "kind": "event", "event": "input.keyPressed"},
			{"id": "hurt", "kind": "componentAction", "component": "health", "action": "damage", "target": "#hero", "params": {"amount": 4}}],
			"wires": [{"from": "k", "to": "hurt"}]}}]}`)
	s.steps(20)
	s.key("A", true)
	s.steps(110)
	_ = s.Set(s.id("#hero"), "health.hp", value.Num(7))
	s.steps(3)
	var lines []string
	for inquiry, more := s.Why(s.id("#hero"), "health.hp"), true; more; {
		var changes []Change
		changes, more = inquiry.Next()
		for _, c := range changes {
			line := fmt.Sprintf("%d: %s to %s", c.Frame, c.From, c.To)
			for _, by := range c.By {
				line += " < " + by.Subject()
			}
			lines = append(lines, line)
		}
	}
	want := "130: 27 to 7\n100: 26 to 27 < hero, regen.onTick, line 2\n21: 30 to 26 < hero, health.actions.damage < trap, flow, node hurt"
	if got := strings.Join(lines, "\n"); got != want || s.Frame() != 133 {
		t.Errorf("at frame %d got\n%s\nwant\n%s", s.Frame(), got, want)
	}
}

func TestTheProfileCountsEachComponentAndFlow(t *testing.T) {
	s := start(t, waiter)
	s.SetProfiling(true)
	s.steps(40)
	calls := map[string]float64{}
	for _, cost := range s.TakeProfile() {
		calls[cost.Subject()] = cost.Calls
	}
	if calls["mover"] != 2 || calls["m, flow"] != 1.0/40 {
		t.Errorf("calls a tick: %v", calls)
	}
}

func TestRetracingTheStartSeesThePlayersOptions(t *testing.T) {
	options := Options{Scene: read(t, "{}"), Saves: memorySaves{}, Record: true}
	begin(t, options).eval(`run("game", "setVolume", {volume: 0.25})`)
	var volumes []float64
	begin(t, options).Retrace(0, func(w *world.World, _ func() int) func() {
		volumes = append(volumes, w.Options().Master)
		return func() {}
	})
	if !slices.Equal(volumes, []float64{0.25, 0.25}) {
		t.Errorf("the start and the ticks have the volumes %v", volumes)
	}
}
