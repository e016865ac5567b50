package builtin_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"diorama/runtime/builtin"
	"diorama/runtime/diag"
	"diorama/runtime/play"
	"diorama/runtime/scene"
)

const owlTalk = `title: Start
---
<<once>>
Owl: Who goes [b]there[/b]?
<<else>>
Owl: You again.
<<endonce>>
-> Pay <<if $gold >= 5>>
-> Beg
    <<give "old key" 2>>
    <<wait 0.5>>
    <<set $gold += 1>>
-> Leave
===
`

const owlWood = `{"variables": {"gold": 1, "got": ""}, "objects": [
	{"y": 116, "components": [{"type": "collider", "fields": {"solid": true, "width": 2000, "height": 32}}]},
	{"name": "hero", "y": 84, "components": [{"type": "platformer"}, {"type": "collider", "fields": {"width": 32, "height": 32}}]},
	{"name": "owl", "x": 40, "y": 84, "components": [{"type": "dialogue", "fields": {"file": "owl.yarn", "startWhenNear": true}}],
	 "flow": {"nodes": [{"id": "e", "kind": "event", "event": "dialogue.command"}, {"id": "s", "kind": "script", "body": "vars.got = event.name + ':' + event.args"}],
		"wires": [{"from": "e", "to": "s"}]}}]}`

func inTheWood(t *testing.T, talk string) (stage, []diag.Diagnostic) {
	t.Helper()
	files, registry := fstest.MapFS{"wood.scene.json": {Data: []byte(owlWood)}, "owl.yarn": {Data: []byte(talk)}}, builtin.NewRegistry()
	file, err := scene.OpenFS(files, "wood.scene.json", registry)
	if err != nil {
		t.Fatal(err)
	}
	game, err := play.New(play.Options{Scene: file.Scene, Path: file.Path, FS: files, Seed: 1, Record: true})
	if err != nil {
		t.Fatal(err)
	}
	return stage{t, game}.ticks(5), file.Check(registry)
}

func (s stage) taps(keys ...string) stage {
	for _, key := range keys {
		s.key(key, true).ticks(3).key(key, false).ticks(1)
	}
	return s
}

const owl = `find('#owl').get('dialogue')`

func TestAConversationIsPlayedByKeysWhileTheHeroStandsStill(t *testing.T) {
	s, problems := inTheWood(t, "\ufeff"+strings.ReplaceAll(owlTalk, "\n", "\r\n"))
	if len(problems) > 0 {
		t.Fatal(problems)
	}
	s.taps("PadA", "Right")
	s.want(`[`+owl+`.speaker, `+owl+`.text]`, `["Owl","Who goes there?"]`)
	s.taps("PadA", "PadA") // the first writes the rest of the line
	s.want(owl+`.choices.map(c => c.enabled)`, `[false,true,true]`)
	s.taps("Down", "Down", "PadA") // round to Beg, past what cannot be chosen
	s.do("owl", "dialogue.next", "").ticks(20)
	s.want(`[vars.got, vars.gold]`, `["give:old key,2",1]`)
	s.ticks(10).wantCheck("owl", "dialogue.isRunning", "", false)
	s.want(`[vars.gold, find('#hero').x, find('#hero').y]`, `[2,0,84]`)

	s.js(`run('game', 'restart')`)
	s.ticks(5).taps("Space")
	s.want(owl+`.text`, `"You again."`)
	s.taps("Space", "Space", "Down", "Space").wantCheck("owl", "dialogue.isRunning", "", false)
	s.want(`find('#hero').y`, `84`)
	s.js(`run('game', 'newGame')`)
	s.ticks(5).taps("Return")
	s.want(owl+`.text`, `"Who goes there?"`)
}

func TestTheMiddleOfALineRewindsAndIsSaved(t *testing.T) {
	s, _ := inTheWood(t, owlTalk)
	s.taps("Return")
	s.js(`run('game', 'saveGame', {slot: 'a'})`)
	s.ticks(1)
	middle, saved := s.Frame(), s.js(owl).JSON()
	end := s.taps("Return", "Return", "Return").ticks(10).Hash()
	last := s.Frame()
	if s.Seek(middle); s.js(owl).JSON() != saved {
		t.Errorf("the rewound line is %s", s.js(owl).JSON())
	}
	if s.Seek(last); s.Hash() != end {
		t.Error("the replay ends in another state")
	}
	s.js(`run('game', 'loadGame', {slot: 'a'})`)
	s.ticks(1).want(owl, saved)
	s.taps("Return", "Return").want(owl+`.choices.length`, `3`)
}

func TestABrokenDialogueNamesItsLineAndTheGamePlaysOn(t *testing.T) {
	for talk, want := range map[string]string{
		"title: Start\n---\n<<if $gold>>\nHi":   "owl.yarn:3",
		"title: Start\n---\n\n<<jump Nowhere>>": "owl.yarn:4",
	} {
		s, problems := inTheWood(t, talk)
		if len(problems) != 1 || !strings.HasPrefix(problems[0].String(), want) {
			t.Errorf("the problems are %v", problems)
		}
		s.taps("Return", "Right").want(`find('#hero').x > 0`, `true`)
		if !strings.Contains(s.logged(), want) {
			t.Errorf("the log says %s", s.logged())
		}
	}
}

func TestALetterThatNoFontHasIsAProblem(t *testing.T) {
	if _, problems := inTheWood(t, "title: Start\n---\nman\u0303ana\n勇者"); len(problems) != 1 || problems[0].Line != 4 {
		t.Errorf("the problems are %v", problems)
	}
}

const pausing = `{"variables": {"swings": 0, "held": false}, "objects": [
	{"name": "hero", "flow": {"nodes": [{"id": "p", "kind": "event", "event": "input.keyPressed"}, {"id": "a", "kind": "script", "body": "vars.swings++; vars.held = true"},
		{"id": "r", "kind": "event", "event": "input.keyReleased"}, {"id": "b", "kind": "script", "body": "vars.held = false"}],
		"wires": [{"from": "p", "to": "a"}, {"from": "r", "to": "b"}]}},
	{"name": "menu", "components": [{"type": "hud"}], "flow": {"nodes": [{"id": "e", "kind": "event", "event": "input.keyPressed"},
		{"id": "s", "kind": "script", "body": "if (event.key == 'Space') run('game', 'resume')"}], "wires": [{"from": "e", "to": "s"}]}}]}`

func TestInAPauseTheLevelHearsNoKeyAndNoneSticks(t *testing.T) {
	s := onStage(t, pausing).key("X", true).ticks(1)
	s.js(`run('game', 'pause')`)
	s.key("X", false).taps("Z").want(`[vars.swings, vars.held]`, `[1,true]`)
	s.taps("Space").want(`[vars.swings, vars.held, check('game', 'isPaused')]`, `[1,false,false]`)
	s.taps("Z").want(`vars.swings`, `2`)
}

func TestAFlowOfTheLevelThatResumesOnAKeyIsAProblem(t *testing.T) {
	for text, want := range map[string]int{pausing: 0, strings.Replace(pausing, `{"type": "hud"}`, "", 1): 1} {
		registry := builtin.NewRegistry()
		file, _ := scene.Parse("a.scene.json", []byte(text), registry)
		if problems := file.Check(registry); len(problems) != want {
			t.Errorf("the problems are %v, want %d", problems, want)
		}
	}
}
