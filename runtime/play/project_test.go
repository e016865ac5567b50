package play

import (
	"math/rand/v2"
	"path"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"diorama/assets"
	"diorama/runtime/record"
	"diorama/runtime/value"
)

// project is a game of several scenes, which it supplies as an editor does.
type project struct {
	testing.TB
	record.Project
	scenes map[string]string
	saves  memorySaves
}

func newProject(t testing.TB) *project {
	return &project{TB: t, saves: memorySaves{},
		Project: record.Project{ID: "id", Start: "title.scene.json", Stored: []string{"best"},
			Variables: parse(t, `{"coins": 0, "best": 0, "gravity": 1}`)},
		scenes: map[string]string{
			"title.scene.json":      `{"objects": [{"name": "logo"}]}`,
			"levels/one.scene.json": `{"variables": {"time": 9}, "objects": [{"name": "hero"}]}`}}
}

func parse(t testing.TB, text string) value.Value {
	t.Helper()
	v, err := value.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return v
}

func (p *project) open(file string) (*record.Scene, error) {
	name := strings.TrimPrefix(file, "game/")
	text, found := p.scenes[name]
	if !found {
		return nil, nil
	}
	s := read(p.TB, text)
	s.Project, s.ToRoot = new(p.Project), path.Clean(strings.Repeat("../", strings.Count(name, "/")))
	return s, nil
}

func (p *project) play(name string) session {
	first, _ := p.open(name)
	return begin(p.TB, Options{Scene: first, Path: "game/" + name, FS: fstest.MapFS{}, Open: p.open, Saves: p.saves, Record: true})
}

func (s session) goTo(scene string) { s.eval(`run("game", "goToScene", {scene: "` + scene + `"})`) }

func TestGameVariablesLastUntilANewGame(t *testing.T) {
	s := newProject(t).play("levels/one.scene.json")
	s.eval(`vars.coins = 3; vars.best = 4; vars.time = 1; run("game", "restart")`)
	s.expect(`vars`, `{"coins":3,"best":4,"gravity":1,"time":9}`)
	s.goTo("../title.scene.json")
	s.expect(`vars`, `{"coins":3,"best":4,"gravity":1}`)
	if s.goTo("levels/one.scene.json"); s.Scene() != "levels/one.scene.json" || s.ScenePath() != "game/levels/one.scene.json" {
		t.Errorf("it plays %s, at %s", s.Scene(), s.ScenePath())
	}
	s.eval(`run("game", "newGame")`)
	s.expect(`[vars, find("*")]`, `[{"coins":0,"best":4,"gravity":1},"logo"]`)
}

func TestStoredVariablesLastBetweenRunsAndThroughRenames(t *testing.T) {
	p := newProject(t)
	p.Stored = []string{"best", "coins", "gravity"}
	p.play("title.scene.json").eval(`vars.best = 4; vars.coins = [thing, 2]`)
	p.Variables = p.Variables.With("gravity", value.Int(7))
	for _, names := range [][2]string{{"best", "x"}, {"coins", "best"}, {"x", "coins"}} {
		p.Renames = append(p.Renames, record.Rename{Kind: record.RenameVariable, From: names[0], To: names[1]})
	}
	s := p.play("title.scene.json")
	s.expect(`vars`, `{"coins":4,"best":[null,2],"gravity":7}`)
	s.eval(`vars.coins++`)
	p.play("title.scene.json").expect(`vars`, `{"coins":5,"best":[null,2],"gravity":7}`)
}

type countedSaves struct {
	memorySaves
	writes int
}

func (c *countedSaves) Write(slot string, data []byte) error {
	c.writes++
	return c.memorySaves.Write(slot, data)
}

func TestAStoredVariableThatAlwaysChangesIsWrittenOnceASecondAndAtTheEnd(t *testing.T) {
	p := newProject(t)
	p.scenes["title.scene.json"] = drip("rate", "vars.best++")
	s, saves := p.play("title.scene.json"), &countedSaves{memorySaves: p.saves}
	s.disk.saves = saves
	s.steps(150)
	if s.Stop(); saves.writes != 4 {
		t.Errorf("%d writes, want 4", saves.writes)
	}
	p.play("title.scene.json").expect(`vars.best`, `150`)
}

func TestStoredVariablesOfANewerDioramaAreLeftAloneAndDamagedOnesReplaced(t *testing.T) {
	for text, replaced := range map[string]bool{`{"format": "diorama stored variables", "version": 2}`: false, `{"form`: true} {
		p := newProject(t)
		p.saves[StoredSlot] = []byte(text)
		s := p.play("title.scene.json")
		if s.expect(`++vars.best`, `1`); (string(p.saves[StoredSlot]) != text) != replaced || !strings.Contains(s.logged(), "start afresh") {
			t.Errorf("%s became %s; log: %s", text, p.saves[StoredSlot], s.logged())
		}
	}
}

func TestLoadingLeavesStoredVariables(t *testing.T) {
	s := newProject(t).play("title.scene.json")
	s.eval(`vars.best = vars.coins = 1; run("game", "saveGame")`)
	s.eval(`vars.best = vars.coins = 2; run("game", "loadGame")`)
	s.expect(`[vars.coins, vars.best]`, `[1,2]`)
}

func TestARewindTakesBackSavesAndStoredVariables(t *testing.T) {
	p := newProject(t)
	p.play("title.scene.json").eval(`vars.coins = 1; run("game", "saveGame", {slot: "old"})`)
	old := string(p.saves["old"])
	s := p.play("title.scene.json")
	for _, n := range []string{"2", "3"} {
		s.steps(10)
		s.eval(`vars.best = vars.coins = ` + n + `; run("game", "saveGame", {slot: "old"}); run("game", "saveGame", {slot: "new"})`)
	}
	s.Rewind(5)
	later := p.play("title.scene.json")
	later.eval(`run("game", "loadGame", {slot: "new"})`)
	later.expect(`[vars.coins, vars.best]`, `[2,2]`)
	s.Seek(0)
	if s.Step(); s.eval(`check("game", "hasSave", {slot: "new"})`) != "false" || len(p.saves) != 1 || string(p.saves["old"]) != old {
		t.Errorf("the saves are %q", p.saves)
	}
}

func TestAnEditReachesAnySceneAndKeepsItsTunings(t *testing.T) {
	p := newProject(t)
	p.scenes["levels/one.scene.json"] = drip("rate", "self.sum += self.rate")
	s := p.play("title.scene.json")
	s.set(0, "gravity", 5)
	s.goTo("levels/one.scene.json")
	s.set(s.id("#a"), "drip.rate", 2)
	s.steps(3)
	p.scenes["levels/one.scene.json"] = drip("rate", "self.sum += self.rate * vars.bonus")
	p.scenes["title.scene.json"] = `{"objects": [{"name": "banner"}]}`
	p.Variables = p.Variables.With("bonus", value.Int(100))
	if err := s.Reopen(); err != nil {
		t.Fatal(err)
	}
	s.Step()
	s.expect(`find("#a").get("drip").sum`, "206")
	s.eval(`run("game", "newGame")`)
	s.expect(`[find("*"), vars.gravity]`, `["banner",5]`)
	s.goTo("levels/one.scene.json")
	s.expect(`find("#a").get("drip").rate`, "2")
}

func TestAStateGoesOnAlikeInOtherGames(t *testing.T) {
	games := []Options{{Scene: read(t, leftovers)}}
	for _, e := range assets.Examples() {
		games = append(games, example(t, e, e.Scene))
	}
	for _, options := range games {
		options.Record = false
		goOn := func(s session) value.Value {
			random := rand.New(rand.NewPCG(3, 4))
			for range 100 {
				s.mash(random)
				s.Step()
			}
			return s.state()
		}
		s := begin(t, options)
		goOn(s)
		s.eval(`run("game", "saveGame")`)
		state := s.State()
		var ends [3]value.Value
		var states [3]*State
		var all sync.WaitGroup
		for i, game := range []session{s, begin(t, options), begin(t, options)} {
			all.Go(func() {
				if err := game.Restore(state); err != nil || !game.hasSave("1") || game.Frame() != 100 {
					t.Errorf("%s: restoring gave frame %d, %v", options.Path, game.Frame(), err)
				}
				ends[i] = goOn(game)
				states[i] = game.State()
			})
		}
		all.Wait()
		if !states[1].Matches(states[0]) || states[1].Matches(state) {
			t.Errorf("%s: only the states after the same play should match", options.Path)
		}
		for _, end := range ends[1:] {
			if !end.Equal(ends[0]) {
				t.Errorf("%s differs at %s", options.Path, difference(end, ends[0]))
			}
		}
	}
}
