package play

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	"diorama/runtime/asset"
	"diorama/runtime/value"
)

const (
	meadow = `{"projectComponents": [{"id": "luck", "fields": {"n": {"type": "number"}, "art": {"type": "image"}}}],
		"blueprints": [{"id": "sword", "object": {"name": "sword"}}],
		"objects": [{"name": "hero", "x": 5, "components": [{"type": "carried"}, {"type": "health"}, {"type": "inventory"}, {"type": "mover", "fields": {"vx": 60}},
			{"type": "luck", "fields": {"n": "=runtime.tick + 1", "art": "a.png"}}], "children": [{"name": "hat"}, {"name": "cape"}]}]}`
	cave = `{"objects": [{"name": "door", "x": 300, "y": 40}, {"name": "hero", "x": 100, "y": 7}, {"name": "bat"}]}`
	hero = `(t => [t.x, t.y, t.get("health").hp, t.get("inventory").items.length, t.get("luck").n, t.get("luck").art, t.children])(find("#hero"))`
)

func TestACarriedThingGoesAlongAsItIsAndRestartsAsItArrived(t *testing.T) {
	saves, files := memorySaves{}, []string{"meadow.json", meadow, "deep/cave.json", cave, "empty.json", "{}"}
	s := inFiles(t, saves, "meadow.json", files...)
	s.eval(`const t = find("#hero"); t.run("health", "damage", {amount: 8}); t.run("inventory", "add"); t.get("luck").n = 4;
		find("#hat").run("thing", "destroy"); runtime.spawn("sword", {parent: t}); run("game", "goToScene", {scene: "deep/cave.json"})`)
	const arrived = `[100,7,22,1,4,"../a.png",["cape","sword"]]`
	s.expect(hero, arrived)
	s.expect(`findAll("*")`, `["door","hero","cape","sword","bat"]`)
	s.eval(`find("#hero").run("health", "damage", {amount: 20}); run("game", "saveGame"); run("game", "restart")`)
	s.expect(hero, arrived)

	s.eval(`run("game", "goToScene", {scene: "../empty.json"})`)
	s.expect(hero, `[100,7,22,1,4,"a.png",["cape","sword"]]`)
	s.eval(`run("game", "goToScene", {scene: "deep/cave.json", arrive: "door"})`)
	s.expect(hero, `[300,40,22,1,4,"../a.png",["cape","sword"]]`)
	s.eval(`run("game", "goToScene", {scene: "../meadow.json"})`)
	s.expect(`[findAll("#hero").length, find("#hero").x, find("#hero").get("health").hp]`, `[1,5,22]`)
	s.eval(`run("game", "newGame")`)
	s.expect(hero, `[5,0,30,0,1,"a.png",["hat","cape"]]`)

	files[1] = strings.Replace(meadow, `"vx": 60`, `"vx": 90`, 1)
	patched := inFiles(t, saves, "meadow.json", files...)
	patched.eval(`run("game", "loadGame")`)
	patched.expect(`[find("#hero").get("health").hp, find("#hero").get("mover").vx]`, `[2,90]`)
	patched.eval(`run("game", "restart")`)
	if patched.expect(hero, arrived); s.logged()+patched.logged() != "" {
		t.Error(s.logged(), patched.logged())
	}
}

func TestWithNothingCarriedThePlayerArrives(t *testing.T) {
	s := start(t, `{}`, "cave.json", strings.Replace(cave, `"hero"`, `"hero", "tags": ["player"]`, 1))
	s.eval(`run("game", "goToScene", {scene: "cave.json", arrive: "door"})`)
	s.expect(`find("#hero").x`, "300")
	s.eval(`run("game", "goToScene", {scene: "cave.json", arrive: "gate"})`)
	if s.expect(`find("#hero").x`, "100"); !strings.Contains(s.logged(), "no Thing named gate") {
		t.Errorf("log: %s", s.logged())
	}
}

func TestATransitionHoldsTheGameAndRewindsAndSavesExactly(t *testing.T) {
	s := start(t, meadow, "cave.json", cave)
	s.eval(`run("game", "playMusic", {file: "a.wav", fade: 1}); run("game", "goToScene", {scene: "cave.json", transition: "iris", seconds: 1})`)
	s.steps(15)
	s.expect(`run("game", "restart"); run("game", "saveGame"); [find("#hero").x, check("game", "isPaused")]`, `[5,false]`)
	if cover := s.World().Transition().Cover(); cover != 0.5 {
		t.Errorf("halfway out, %v is covered", cover)
	}
	s.steps(15)
	if s.Scene() != "cave.json" || s.World().Transition().Cover() != 1 {
		t.Errorf("in %s, %v is covered", s.Scene(), s.World().Transition().Cover())
	}
	s.steps(20)
	then := s.state()
	s.Seek(7)
	if s.Seek(50); !s.state().Equal(then) {
		t.Errorf("after a rewind: %s", difference(s.state(), then))
	}
	s.eval(`run("game", "loadGame")`)
	if s.steps(35); !s.state().Equal(then) {
		t.Errorf("after a load: %s", difference(s.state(), then))
	}

	s.eval(`run("game", "goToScene", {scene: "nowhere.json", transition: "fade", seconds: 0.1})`)
	s.steps(6)
	if s.World().Transition().Cover() != 0 || s.World().Paused() {
		t.Error("a scene that cannot be opened leaves the game covered")
	}
}

// heard is a Speaker that notes the volume of what is sounding, and how often each file was begun.
type heard struct {
	volumes map[string]float64
	files   map[value.ThingID]string
	begun   map[string]int
}

func (h heard) Play(by value.ThingID, _ *asset.Library, file string, volume, _ float64, _ bool) {
	if h.files[by] != file {
		h.begun[file]++
	}
	h.files[by], h.volumes[file] = file, volume
}

func (h heard) Stop(by value.ThingID) {
	delete(h.volumes, h.files[by])
	delete(h.files, by)
}

func TestMusicCarriesOnThroughScenesAtVolumesThatAreKept(t *testing.T) {
	saves, files := memorySaves{}, []string{"s.json", `{"components": [{"type": "sound"}]}`, "deep/cave.json", cave}
	s := inFiles(t, saves, "s.json", files...)
	h := heard{map[string]float64{}, map[value.ThingID]string{}, map[string]int{}}
	s.SetSpeaker(h)
	after := func(code string, steps int, want string) {
		t.Helper()
		s.eval(code)
		s.steps(steps)
		volumes := map[string]string{}
		for file, volume := range h.volumes {
			volumes[file] = fmt.Sprintf("%.2f", volume)
		}
		if got := fmt.Sprint(volumes); got != want {
			t.Errorf("after %s, %s sounds, want %s", code, got, want)
		}
	}
	after(`run("game", "saveGame"); run("game", "playMusic", {file: "a.wav"})`, 1, "map[a.wav:1.00]")
	after(`run("game", "setVolume", {volume: 0.5}); run("game", "setVolume", {channel: "effects", volume: 0.2}); run("sound", "playFile", {file: "x.wav"})`,
		1, "map[a.wav:0.50 x.wav:0.10]")
	delete(h.volumes, "x.wav")
	after(`run("game", "goToScene", {scene: "deep/cave.json"})`, 1, "map[a.wav:0.50]")
	after(`run("game", "playMusic", {file: "../a.wav", fade: 1}); run("game", "pause")`, 1, "map[a.wav:0.50]")
	after(`run("game", "playMusic", {file: "b.wav", fade: 1})`, 12, "map[a.wav:0.40 deep/b.wav:0.10]")
	after(`run("game", "stopMusic"); run("game", "setFullScreen")`, 1, "map[]")
	if !maps.Equal(h.begun, map[string]int{"a.wav": 1, "deep/b.wav": 1, "x.wav": 1}) {
		t.Errorf("begun: %v", h.begun)
	}
	s = inFiles(t, saves, "s.json", files...)
	s.eval(`run("game", "loadGame")`)
	s.expect(`[run("game", "getVolume"), run("game", "getVolume", {channel: "music"}), check("game", "isFullScreen")]`, `[0.5,1,true]`)
}

func TestQuittingEndsPlayUntilARewind(t *testing.T) {
	s := start(t, `{}`)
	s.steps(5)
	s.eval(`run("game", "quit")`)
	if s.steps(5); !s.HasQuit() || s.Frame() != 5 {
		t.Errorf("it plays on to frame %d", s.Frame())
	}
	if s.Rewind(2); s.HasQuit() {
		t.Error("a rewind leaves it ended")
	}
}

func TestACarriedThingDoesNotTakeThePlaceOfAnothersChild(t *testing.T) {
	s := start(t, `{"objects": [{"name": "hero", "components": [{"type": "carried"}], "children": [{"name": "sword"}]},
		{"name": "sword", "components": [{"type": "carried"}]}]}`, "empty.json", "{}")
	s.eval(`run("game", "goToScene", {scene: "empty.json"})`)
	s.expect(`[findAll("*"), find("#hero").children]`, `[["hero","sword","sword"],["sword"]]`)
}
