package play

import (
	"strings"
	"testing"

	"diorama/runtime/value"
)

// retry has a ship that K destroys, and a scene that R restarts.
const retry = `{"variables": {"gravity": 1, "score": 0},
	"projectComponents": [{"id": "pilot", "fields": {"thrust": {"type": "number", "default": 1}, "fuel": {"type": "number", "default": 500}},
		"onTick": {"body": "thing.y += self.thrust * vars.gravity; self.fuel--; thing.layer = 1; vars.score = 1; if (input.down('K')) run('thing', 'destroy')"}}],
	"objects": [{"name": "ship", "components": [{"type": "pilot"}, {"type": "health"}]}],
	"flow": {"nodes": [{"id": "r", "kind": "event", "event": "input.keyReleased", "match": {"key": "R"}},
		{"id": "again", "kind": "componentAction", "component": "game", "action": "restart"}], "wires": [{"from": "r", "to": "again"}]}}`

func (s session) tap(key string) {
	for _, down := range []bool{true, false} {
		s.key(key, down)
		s.Step()
	}
}

func (s session) set(thing value.ThingID, path string, n float64) {
	s.Helper()
	if err := s.Set(thing, path, value.Num(n)); err != nil {
		s.Fatal(err)
	}
}

func TestTuningLastsThroughRestartsAndPokesDoNot(t *testing.T) {
	s := start(t, retry)
	s.set(s.id("#ship"), "pilot.fuel", 9) // the game changes it afterwards
	s.steps(5)
	for _, path := range []string{"pilot.thrust", "scaleX", "x", "health.hp"} {
		s.set(s.id("#ship"), path, 9)
	}
	s.set(0, "gravity", 9)
	for range 2 {
		s.Step()
		s.set(s.id("#ship"), "layer", 1) // as an undo brings back what the game had made it
		s.tap("K")
		s.set(0, "score", 9) // the game has changed it before
		s.tap("R")
		s.expect(`const t = find('#ship'), p = t.get('pilot'); [p.thrust, t.scaleX, vars.gravity, t.x, t.get('health').hp, p.fuel, vars.score, t.layer]`, `[9,9,9,0,30,500,0,0]`)
	}
	if !strings.Contains(s.logged(), "ship: pilot.thrust starts as 9") {
		t.Errorf("the log says %s", s.logged())
	}
}

func TestTuningRewindsAndIsOnTheTape(t *testing.T) {
	s := start(t, retry)
	s.steps(5)
	s.set(s.id("#ship"), "pilot.thrust", 9)
	s.steps(5)
	s.tap("R")
	s.steps(5)
	end, want := s.Frame(), s.state()

	twin := start(t, retry) // plays the tape as a play-test does
	for m := range s.Tape {
		for _, in := range m.Input {
			twin.Input(in)
		}
		twin.steps(min(m.Frame, 1))
		for _, e := range m.Edits {
			twin.eval(e.Code)
		}
	}
	twin.expect(`find('#ship').y`, `45`)

	replay := func(from int) {
		s.Seek(from)
		for s.Replay(); s.Frame() < end; {
			s.Step()
		}
	}
	if replay(7); !s.state().Equal(want) {
		t.Errorf("a replay from after the tuning differs at %s", difference(s.state(), want))
	}
	replay(3)
	s.expect(`find('#ship').y`, `5`)
}

func TestTuningWaitsInItsSceneDuringAVisitToAnother(t *testing.T) {
	s := start(t, retry, "shop.scene.json", `{"objects": [{"name": "ship"}]}`)
	home := s.now.scene
	s.set(s.id("#ship"), "scaleX", 9)
	for _, visit := range [][2]string{{"shop.scene.json", "1"}, {home, "9"}} {
		s.eval(`run("game", "goToScene", {scene: "` + visit[0] + `"})`)
		s.expect(`find("#ship").scaleX`, visit[1])
	}
}
