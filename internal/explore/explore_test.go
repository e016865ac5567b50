package explore_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"diorama/internal/explore"
	"diorama/internal/launch"
	"diorama/runtime/geom"
	"diorama/runtime/play"
	"diorama/runtime/world"
)

const win = "vars.won = true"

// maze has its key at the far end, and its door by the start.
func maze(behindDoor string) string {
	return game(1600, 300, `"won": false, "coins": 0`, room(1600, 300), hero(200, 60, "topDown"),
		wall("a", 400, 0, 420, 220), wall("b", 700, 80, 720, 300), wall("c", 1000, 0, 1020, 220), wall("d", 1300, 80, 1320, 300),
		wall("door", 120, 0, 140, 300), trigger("exit", 60, 150, behindDoor),
		trigger("coin", 300, 250, "vars.coins++; run('thing', 'destroy')"), trigger("coin", 550, 50, "vars.coins++; run('thing', 'destroy')"),
		trigger("key", 1540, 250, "run('thing', 'destroy')"),
		box("lock", 150, 150, 20, 260, `"with": "#hero"`, on("collider.enter", "if (!find('#key') && find('#door')) find('#door').run('thing', 'destroy')")))
}

func lights() string {
	var tiles []string
	for i := range 9 {
		flips := 1 << i
		for _, j := range []int{i - 3, i + 3, i - min(i%3, 1), i + min(2-i%3, 1)} {
			if j >= 0 && j < 9 {
				flips |= 1 << j
			}
		}
		tiles = append(tiles, tile(fmt.Sprint("light", i), 50+i%3*50, 50+i/3*50, fmt.Sprintf("vars.lit = vars.lit.map((on, i) => (%d >> i & 1) ? !on : on)", flips)))
	}
	return game(200, 200, `"lit": [true, true, true, true, true, true, true, true, true]`, tiles...)
}

func combination() string {
	var tiles []string
	for i := range 6 {
		tiles = append(tiles, tile(fmt.Sprint("digit", i), 50+i*50, 50, fmt.Sprintf("vars.right = [3, 1, 4, 1, 5, 0, 2, 5][vars.right] == %d ? vars.right + 1 : 0", i)))
	}
	return game(400, 100, `"right": 0`, tiles...)
}

// gap has a pit of some width, from which the hero is put back.
func gap(width int, more ...string) string {
	return game(900, 400, `"won": false`, append(more, hero(60, 290, "platformer"), wall("near", 0, 300, 300, 400), wall("far", 300+width, 300, 900, 400),
		wall("west", -20, -200, 0, 400), wall("east", 900, -200, 920, 400), trigger("flag", 860, 290, win))...)
}

var net = box("net", 450, 480, 2000, 40, `"with": "#hero"`, on("collider.enter", "run('game', 'restart')"))

func TestItWinsEachKindOfGame(t *testing.T) {
	lift := `{"name": "lift", "x": 340, "y": 310, "components": [{"type": "shape", "fields": {"width": 50, "height": 20}}, {"type": "collider", "fields": {"solid": true}},
		{"type": "patrol", "fields": {"points": [{"x": 0, "y": 0}, {"x": 420, "y": 0}], "relative": true, "speed": 70}}]}`
	piece := func(name string, x int) string {
		return fmt.Sprintf(`{"name": %q, "x": %d, "y": 40, "components": [{"type": "shape", "fields": {"width": 30, "height": 30}}, {"type": "draggable"}]}`, name, x)
	}
	slot := func(name string, x int) string {
		return fmt.Sprintf(`{"name": %q, "x": %d, "y": 200, "layer": -1, "components": [{"type": "shape", "fields": {"width": 40, "height": 40}}]}`, name, x)
	}
	menu := func(key, next string) string {
		return game(300, 200, "", fmt.Sprintf(`{"name": "go", "x": 150, "y": 100, "components": [{"type": "button", "fields": {"key": %q}}]%s}`,
			key, on("button.pressed", fmt.Sprintf("run('game', 'goToScene', {scene: '%s'})", next))))
	}
	card := func(n int) string {
		return fmt.Sprintf(`{"x": %d, "y": 100, "components": [{"type": "button", "fields": {"width": 60, "height": 90}}]%s,
			"children": [{"components": [{"type": "shape", "fields": {"width": 60, "height": 90}}]}]}`, 50+70*n,
			on("button.pressed", fmt.Sprintf("if (vars.played %% 3 == %d) vars.played++", n)))
	}
	typed := `{"variables": {"word": ""}` + on("input.keyPressed", "vars.word = 'QZJ'.startsWith(vars.word + event.key) ? vars.word + event.key : ''") + "}"
	late := `{"variables": {"won": false}` + on("input.keyPressed", "if (runtime.time > 20 && input.down('G')) vars.won = true") + "}"
	for _, c := range []struct {
		name, goal string
		files      []string
	}{
		{"a key with a long way back", "vars.won", []string{maze(win)}},
		{"a jump with a few pixels to spare", "vars.won", []string{gap(182, net)}},
		{"a lift", "vars.won", []string{gap(500, net, lift)}},
		{"lights out", "vars.lit.every(on => !on)", []string{lights()}},
		{"a combination", "vars.right == 8", []string{combination()}},
		{"buttons with pictures all over them", "vars.played >= 9", []string{game(300, 200, `"played": 0`, card(0), card(1), card(2))}},
		{"a score to click up", "vars.score >= 500", []string{game(100, 100, `"score": 0`, tile("cookie", 50, 50, "vars.score++"))}},
		{"pieces to drag", "distance(find('#a'), find('#A')) < 10 && distance(find('#b'), find('#B')) < 10",
			[]string{game(400, 300, "", piece("a", 50), piece("b", 120), slot("A", 300), slot("B", 100))}},
		{"menus and scenes", "scene end.scene.json", []string{menu("", "two.scene.json"), "two.scene.json", menu("F7", "end.scene.json"), "end.scene.json", "{}"}},
		{"an event", "event collider.enter #flag", []string{gap(40, net)}},
		{"a word to type", "vars.word == 'QZJ'", []string{typed}},
		{"a long wait", "vars.won", []string{late}},
	} {
		t.Run(c.name, func(t *testing.T) {
			search := untilWon(t, write(t, c.files[0], c.files[1:]...), 1, explore.Settings{Goal: c.goal, Ticks: 600_000})
			if t.Log(search.Ticks(), "ticks"); !search.Won() {
				t.Error("not won")
			}
		})
	}
}

func TestWideGapsAreLeaptWithAnySeed(t *testing.T) {
	dasher := strings.Replace(gap(315, net), `{"type": "platformer"}`,
		`{"type": "platformer", "fields": {"speed": 260, "jumpHeight": 120, "gravity": 1900, "dashSpeed": 720, "dashKey": "X", "dashTime": 0.18}}`, 1)
	for name, scene := range map[string]string{"a jump": gap(182, net), "a jump and a dash": dasher} {
		for seed := range uint64(5) {
			if !untilWon(t, write(t, scene), seed+2, explore.Settings{Goal: "vars.won", Ticks: 400_000}).Won() {
				t.Errorf("%s: not won with seed %d", name, seed+2)
			}
		}
	}
}

func TestASavedGameOfAnotherLevelIsTriedLast(t *testing.T) {
	level := func(things ...string) string {
		return game(400, 200, `"won": false`, append(things, room(400, 200), hero(60, 100, "topDown"))...)
	}
	first := level(tile("save", 300, 50, "run('game', 'saveGame')"), tile("on", 300, 150, "run('game', 'goToScene', {scene: 'two.scene.json'})"), trigger("flag", 200, 100, win))
	opened, err := launch.Open(write(t, first, "two.scene.json", level(tile("load", 300, 50, "run('game', 'loadGame')"))))
	if err != nil {
		t.Fatal(err)
	}
	g, err := play.New(opened.Options().Detached())
	if err != nil {
		t.Fatal(err)
	}
	for _, y := range []float64{50, 150} {
		g.Tick(world.Input{At: geom.Vec{X: 300, Y: y}}, world.Input{Key: "MouseLeft", Down: true})
		g.Tick(world.Input{Key: "MouseLeft"})
	}
	found, ticks, err := explore.Reach(context.Background(), g, "vars.won", explore.Guide{}, explore.DefaultTicks)
	if found == nil || ticks < 150_000 {
		t.Errorf("from %s: %v after %d ticks, %v", g.Scene(), found, ticks, err)
	}
}

func TestACardThatAKeyPlaysIsNoHero(t *testing.T) {
	search := untilWon(t, write(t, game(300, 200, `"won": false`, `{"x": 50, "y": 100, "components": [{"type": "button", "fields": {"key": "Return"}}]`+
		on("button.pressed", "thing.x += 40; vars.won = thing.x > 200")+`}`)), 1, explore.Settings{Goal: "vars.won"})
	for _, m := range search.Report().Maps {
		if len(m.Spots) > 0 {
			t.Errorf("it has a map of %d places", len(m.Spots))
		}
	}
	if !search.Won() {
		t.Error("not won")
	}
}

func TestASoundGameGivesOnlyItsGoalAndEndsEarly(t *testing.T) {
	r, _ := explored(t, write(t, gap(100, net)), explore.Settings{Goal: "vars.won", Always: []string{"find('#hero').x > 0"}})
	wantKinds(t, r, explore.Goal)
	if r.Ending != explore.Exhausted || len(r.Unreached)+len(r.Unrun) > 0 {
		t.Errorf("%s after %d ticks, with %v and %v left", r.Ending, r.Ticks, r.Unreached, r.Unrun)
	}
	// To run there takes 234 ticks.
	if route := r.Findings[0].Route; route.Ticks > 270 || len(route.Moves) > 8 {
		t.Errorf("the route is untidy:\n%s", r.Findings[0].Test(""))
	}
}

func TestAHeroWithNoWallsHasNotFallen(t *testing.T) {
	r, _ := explored(t, write(t, game(300, 200, "", hero(100, 100, "topDown"), wall("rock", 200, 50, 240, 90))), explore.Settings{Ticks: 40_000})
	wantKinds(t, r)
}

func TestAGapInTheWallsIsAFall(t *testing.T) {
	walls := []string{hero(100, 100, "topDown"), wall("north", 0, 0, 500, 20), wall("south", 0, 380, 500, 400), wall("west", 0, 0, 20, 400), wall("east", 480, 0, 500, 300)}
	r, _ := explored(t, write(t, game(500, 400, "", walls...)), explore.Settings{Ticks: 40_000})
	wantKinds(t, r, explore.Fell)
}

func TestAFallFailsItsTestUntilItIsMended(t *testing.T) {
	path := write(t, gap(100))
	r, tests := explored(t, path, explore.Settings{Ticks: 20_000})
	wantKinds(t, r, explore.Fell)
	mend(t, path, gap(0), tests[0])
	mend(t, path, gap(100, net), tests[0])
}

func TestAPitWithNoWayOutIsStuck(t *testing.T) {
	pit := func(depth int, more ...string) string {
		return gap(100, append(more, wall("left", 280, 300, 300, 700), wall("right", 400, 300, 420, 700), wall("bottom", 280, 300+depth, 420, 720))...)
	}
	path := write(t, pit(200))
	r, tests := explored(t, path, explore.Settings{Goal: "vars.won", Ticks: 25_000})
	wantKinds(t, r, explore.Goal, explore.Stuck)
	mend(t, path, pit(80), tests[1])
	title := game(300, 200, `"won": false`, tile("go", 150, 100, "run('game', 'goToScene', {scene: 'pit.scene.json'})"))
	r, _ = explored(t, write(t, title, "pit.scene.json", pit(200)), explore.Settings{Goal: "vars.won", Ticks: 40_000})
	t.Log("behind a title")
	wantKinds(t, r, explore.Goal, explore.Stuck)
	for name, scene := range map[string]string{"shallow": pit(92), "deadly": pit(200, trigger("spikes", 310, 490, "target.get('health').hp = 0"))} {
		r, _ = explored(t, write(t, scene), explore.Settings{Goal: "vars.won", Ticks: 20_000})
		t.Log(name)
		wantKinds(t, r, explore.Goal)
	}
}

func TestAPuzzleThatCanBeSpoiltIsStuckUnlessItSaysSo(t *testing.T) {
	puzzle := func(spoil string) string {
		return game(300, 100, `"won": false, "spoilt": false`, tile("good", 50, 50, "vars.won = !vars.spoilt"), tile("bad", 150, 50, "vars.spoilt = true;"+spoil),
			`{"name": "lost", "visible": false, "components": [{"type": "text"}]}`)
	}
	r, _ := explored(t, write(t, puzzle("")), explore.Settings{Goal: "vars.won", Ticks: 5000})
	wantKinds(t, r, explore.Goal, explore.Stuck)
	r, _ = explored(t, write(t, puzzle("find('#lost').visible = true")), explore.Settings{Goal: "vars.won", Ticks: 5000})
	wantKinds(t, r, explore.Goal)
}

func TestEachErrorAndBrokenRuleIsFoundOnce(t *testing.T) {
	scene := func(first, second string) string {
		return game(400, 100, `"gold": 3`, tile("a", 50, 50, first), tile("b", 150, 50, second), tile("buy", 250, 50, "vars.gold -= 2"))
	}
	path := write(t, scene("throw new Error('at ' + runtime.tick)", "if (vars.gold < 3) find('#no' + 'one').x = 1"))
	r, tests := explored(t, path, explore.Settings{Always: []string{"vars.gold >= 0", "vars.gold <= 3"}, Ticks: 10_000})
	wantKinds(t, r, explore.Error, explore.Error, explore.Broken)
	if text := r.Findings[2].Test("x"); strings.Count(text, "click 250 50\n") != 2 || r.Findings[2].Route.Ticks > 4 {
		t.Errorf("two clicks break the rule:\n%s", text)
	}
	mend(t, path, scene("0", "0"), tests[0])
}

func TestItListsWhatItNeverReached(t *testing.T) {
	r, _ := explored(t, write(t, gap(0, trigger("high", 400, 100, "1"), trigger("low", 500, 190, "0"))), explore.Settings{Ticks: 20_000})
	if len(r.Unreached) != 1 || r.Unreached[0].Path != "high" || len(r.Unrun) != 2 || r.Unrun[1].Place.Subject() != "high, flow, node do" {
		t.Errorf("%v, %v", r.Unreached, r.Unrun)
	}
	if picture, err := r.Picture(r.Maps[0]); err != nil || picture.RGBAAt(600, 350) == picture.RGBAAt(600, 100) {
		t.Errorf("the picture is blank: %v", err)
	}
}

func TestOneSeedGivesOneResultOnAnyNumberOfCores(t *testing.T) {
	var results []string
	for _, workers := range []int{1, 3} {
		search, err := start(t, "example:platformer", 5, explore.Settings{Goal: "vars.coins == 4", Ticks: 9000, Workers: workers, Memory: 3 << 20})
		if err != nil {
			t.Fatal(err)
		}
		for more := true; more; {
			more, _ = search.Advance(context.Background())
		}
		r := search.Finish(context.Background())
		wantKinds(t, r, explore.Goal)
		results = append(results, fmt.Sprint(r.Ticks, r.Unreached, r.Unrun, r.Routes(), len(r.Maps[0].Spots), r.Findings[0].Route))
	}
	if results[0] != results[1] {
		t.Errorf("%s\n%s", results[0], results[1])
	}
}

func TestALongPlayIsRidOfItsIdleClicks(t *testing.T) {
	// Each of five turns takes ten seconds, so no time can be cut, and a click that is left out shows only at the end.
	path := write(t, game(300, 100, `"turns": 0, "next": 0`, tile("dud", 150, 50, "0"),
		tile("turn", 50, 50, "if (runtime.tick >= vars.next) { vars.turns++; vars.next = runtime.tick + 600 }")))
	long := explore.Route{Ticks: 2500}
	for tick := 0; tick < long.Ticks; tick += 4 {
		long.Moves = append(long.Moves, explore.Move{Tick: tick, Input: world.Input{At: geom.Vec{X: float64(50 + tick%8*25), Y: 50}}},
			explore.Move{Tick: tick, Input: world.Input{Key: "MouseLeft", Down: true}}, explore.Move{Tick: tick + 1, Input: world.Input{Key: "MouseLeft"}})
	}
	r, _ := explored(t, path, explore.Settings{Goal: "vars.turns == 5", Ticks: long.Ticks, Routes: []explore.Route{long}})
	wantKinds(t, r, explore.Goal)
	if text := r.Findings[0].Test("x"); strings.Count(text, "click ") != 5 {
		t.Errorf("five clicks win:\n%s", text)
	}
}

func TestKnownRoutesAreTriedFirst(t *testing.T) {
	path := write(t, gap(150, net))
	routes := untilWon(t, path, 1, explore.Settings{Goal: "vars.won"}).Report().Routes()
	search, _ := start(t, path, 1, explore.Settings{Goal: "vars.won", Routes: routes})
	if search.Advance(context.Background()); !search.Won() || search.Ticks() > 2000 {
		t.Errorf("one round left %v", search.Report().Unreached)
	}
}

func TestAStoppedSearchReportsWhatItHas(t *testing.T) {
	search := untilWon(t, write(t, combination()), 1, explore.Settings{Goal: "vars.right == 2"})
	ctx, stop := context.WithCancel(context.Background())
	stop()
	r, err := search.Run(ctx, nil)
	if wantKinds(t, r, explore.Goal); err != nil || r.Ending != explore.Interrupted {
		t.Error(r.Ending, err)
	}
}

func TestAnEditedPlayTestIsKept(t *testing.T) {
	path := write(t, combination())
	r, tests := explored(t, path, explore.Settings{Goal: "vars.right == 1", Ticks: 2000})
	save := func() string {
		paths, err := explore.Save(r.Findings, filepath.Dir(tests[0]), path, false)
		if err != nil {
			t.Fatal(err)
		}
		return paths[0]
	}
	if save() != tests[0] {
		t.Error("an untouched test was not replaced")
	}
	if err := os.WriteFile(tests[0], []byte(r.Findings[0].Test("../game.scene.json")+"wait 1\n"), 0o644); err != nil || save() == tests[0] {
		t.Error("an edited test was replaced", err)
	}
}
