package play

import (
	"io/fs"
	"strings"
	"testing"

	"diorama/runtime/value"
	"diorama/runtime/world"
)

func TestTheQuickestTapIsHeldForOneTick(t *testing.T) {
	s := start(t, `{}`)
	s.key("space", true)
	s.key("space", false)
	s.Step()
	s.expect(`input.down("Space")`, "true")
	s.Step()
	s.expect(`input.down("Space")`, "false")
}

func TestOnlyPersistentVariablesOutlastAScene(t *testing.T) {
	s := start(t, `{"settings": {"persist": ["lives"]}, "variables": {"lives": 3, "coins": 0}, "objects": [{"name": "a"}]}`,
		"levels/two.mms", `T { name = "b" }`)
	s.steps(5)
	s.eval(`vars.lives = 2; vars.coins = 9; find("#a").x = 50; run("game", "restart")`)
	s.expect(`[vars, find("#a").x, runtime.tick]`, `[{"lives":2,"coins":0},0,0]`)
	s.eval(`run("game", "goToScene", {scene: "levels/two.mms"})`)
	s.expect(`[vars, findAll("*")]`, `[{"lives":2},["b"]]`)
	s.eval(`run("game", "goToScene", {scene: "nowhere.mms"})`)
	if s.expect(`findAll("*")`, `["b"]`); !strings.Contains(s.logged(), "levels/nowhere.mms") {
		t.Errorf("log: %s", s.logged())
	}
	s.eval(`run("game", "goToScene", {scene: "../first.scene.json"})`)
	s.expect(`[vars, findAll("*")]`, `[{"lives":2,"coins":0},["a"]]`)
}

const waiter = `{"variables": {"done": 0}, "objects": [
	{"name": "m", "components": [{"type": "mover", "fields": {"vx": 60}}], "flow": {
		"nodes": [{"id": "s", "kind": "event", "event": "game.start"}, {"id": "w", "kind": "wait", "seconds": 0.5},
			{"id": "d", "kind": "set", "path": "vars.done", "value": "=runtime.tick + 1"}],
		"wires": [{"from": "s", "to": "w"}, {"from": "w", "to": "d"}]}},
	{"name": "h", "components": [{"type": "hud"}, {"type": "mover", "fields": {"vx": 60}}]}]}`

func TestAPauseFreezesAllButTheHUD(t *testing.T) {
	s := start(t, waiter)
	s.steps(10)
	s.eval(`run("game", "pause")`)
	s.steps(100)
	s.eval(`run("game", "resume")`)
	s.steps(30)
	s.expect(`[Math.round(find("#m").x), Math.round(find("#h").x), vars.done]`, `[40,140,130]`)
}

const dripping = `{"projectComponents": [{"id": "drip", "fields": {"RATE": {"type": "number", "default": 1}, "sum": {"type": "number"}},
	"onTick": {"body": "BODY"}}], "objects": [{"name": "a", "components": [{"type": "drip"}]}]}`

func drip(rate, body string) string {
	return strings.NewReplacer("RATE", rate, "BODY", body).Replace(dripping)
}

func TestAnEditedComponentTakesEffectAtOnceAndKeepsItsValues(t *testing.T) {
	s := start(t, drip("rate", "self.sum += self.rate"))
	s.eval(`find("#a").get("drip").rate = 2`)
	s.steps(3)
	s.edit(drip("speed", "self.sum += self.speed * 100"))
	s.Step()
	s.expect(`find("#a").get("drip").sum`, "206")

	s.Seek(1)
	s.expect(`find("#a").get("drip").rate`, "2")
	s.Step() // the edit is to the document, so it holds in the past too
	s.expect(`find("#a").get("drip").sum`, "202")
}

func TestMendingARunawayRevivesItAndRewindingDoesNotRunItAgain(t *testing.T) {
	s := start(t, drip("rate", "if (runtime.tick == 2) while (true) self.sum++"))
	s.steps(5)
	stopped := s.state()
	s.Seek(0)
	if s.Seek(5); !s.state().Equal(stopped) || s.World().Stops() != 1 {
		t.Errorf("%d stops; %s", s.World().Stops(), difference(s.state(), stopped))
	}
	s.edit(drip("rate", "self.sum = -1"))
	s.Step()
	s.expect(`find("#a").get("drip").sum`, "-1")
}

func TestATickNodeThatFailsLeavesTheNextOnesAndTheNextThings(t *testing.T) {
	const thing = `{"components": [{"type": "mover", "fields": {"vx": 60}}], "flow": {"nodes": [
		{"id": "a", "kind": "event", "event": "game.tick"}, {"id": "bad", "kind": "script", "body": "vars.n += 1; find('#none').x"},
		{"id": "b", "kind": "event", "event": "game.tick"}, {"id": "good", "kind": "set", "path": "vars.n", "value": "=vars.n + 10"}],
		"wires": [{"from": "a", "to": "bad"}, {"from": "b", "to": "good"}]}}`
	s := start(t, `{"variables": {"n": 0}, "objects": [`+thing+`, {}, `+thing+`]}`)
	s.steps(2)
	s.expect(`[vars.n, findAll("*").map(t => t.x)]`, "[44,[2,0,2]]")
}

func TestAFloodOfLogLinesIsCappedAndSaysSo(t *testing.T) {
	s := start(t, drip("rate", "for (let i = 0; i < 5000; i++) log(i)"))
	s.steps(10)
	s.Stop()
	if entries := s.Game.Log().Entries(); len(entries) != maxEntries || entries[len(entries)-1].Message != "4800 more lines in one tick were dropped" {
		t.Errorf("%d entries, ending in %v", len(entries), entries[len(entries)-1])
	}
}

type memorySaves map[string][]byte

func (m memorySaves) Read(slot string) ([]byte, error) {
	if data, ok := m[slot]; ok {
		return data, nil
	}
	return nil, fs.ErrNotExist
}

func (m memorySaves) Write(slot string, data []byte) error {
	if m[slot] = data; len(data) == 0 {
		delete(m, slot)
	}
	return nil
}

func TestADamagedSavedGameIsAnErrorAndPlayGoesOn(t *testing.T) {
	saves := memorySaves{}
	s := begin(t, Options{Scene: read(t, waiter), Saves: saves})
	s.steps(10)
	s.eval(`run("game", "saveGame")`)
	whole := string(saves["1"])
	for want, text := range map[string]string{
		"it is damaged":    whole[:len(whole)/2],
		"checksum":         strings.Replace(whole, `"tick":10`, `"tick":11`, 1),
		"not a saved game": `[]`,
		"a newer Diorama":  strings.Replace(whole, `"version":2`, `"version":3`, 1),
	} {
		s := begin(t, Options{Scene: read(t, waiter), Saves: memorySaves{"1": []byte(text)}})
		s.steps(3)
		s.eval(`run("game", "loadGame")`)
		if s.steps(2); s.World().Now() != 5 || !strings.Contains(s.logged(), want) {
			t.Errorf("want %s at tick 5; got %s at %d", want, s.logged(), s.World().Now())
		}
	}
}

func FuzzResume(f *testing.F) {
	s := start(f, waiter)
	s.steps(10)
	f.Add(world.Encode(s.World().Save()).JSON())
	f.Add(`{"things": [{"id": 1}, {"id": 1, "parent": 1}]}`)
	f.Fuzz(func(t *testing.T, text string) {
		data, _ := value.Parse(text)
		s := start(t, waiter)
		if before := s.state(); s.World().Resume(world.Decode(data), world.Since{}) != nil && !s.state().Equal(before) {
			t.Error("a refused state changed the World")
		}
		s.steps(2)
	})
}

func TestHitPointsStayWithinTheMaximumAtOnce(t *testing.T) {
	s := start(t, `{"projectComponents": [{"id": "boost", "actions": {"go": {"body": "get('health').hp = 90; return get('health').maxHp"}}}],
		"objects": [{"name": "a", "components": [{"type": "health", "fields": {"maxHp": 10}}, {"type": "boost"}]},
		{"name": "b", "components": [{"type": "health", "fields": {"hp": 30, "maxHp": 10}}]}]}`)
	const both = `findAll("Health").map(t => t.get("health").hp + "/" + t.get("health").maxHp)`
	s.expect(both, `["10/10","30/30"]`)
	s.expect(`find("#a").get("health").hp = 50; find("#b").components.update("health", {maxHp: 5}); `+both, `["50/50","5/5"]`)
	s.expect(`find("#a").run("boost", "go")`, "90")
}
