package script

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"diorama/runtime/field"
	"diorama/runtime/world"
)

func TestWarningsNameLikelySlips(t *testing.T) {
	scope := newStage(t).scope()
	scope.Variables, scope.Locals = []string{"score"}, []string{"item"}
	p, err := Compile(`self.cuont += get('health').hpp
outer: for (const e of findAll('#')) { run('helth', 'damage'); run('health', 'damge'); break outer }
vars.scor = thing.rotaton + item + hp + new Map().get('anything')
emit('pong'); emit('ping', {size: self.n + Math.PI})`, scope)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, d := range p.Warnings() {
		got = append(got, fmt.Sprintf("%d:%d %s", d.ScriptLine, d.ScriptColumn, d.Hint))
	}
	want := []string{`1:6 try "count"`, `1:29 try "hp"`, `2:32 `, `2:44 try "health"`, `2:78 try "damage"`,
		`3:6 try "score"`, `3:19 try "rotation"`, `3:36 try "self.hp"`, `4:6 try "ping"`}
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func TestAnActionAndAConditionOfOneNameKeepTheirOwnParameters(t *testing.T) {
	open := func(params ...*field.Spec) []*world.Action {
		return []*world.Action{{Name: "open", Body: &world.Body{Authored: true}, Params: params}}
	}
	def := declare(t, world.Definition{ID: "door", Actions: open(field.Number("speed", 1, "")), Conditions: open()}, "{}")
	p, err := Compile("run('door', 'open', {speed: 2})\ncheck('door', 'open', {speed: 2})", Scope{Definition: def})
	if err != nil {
		t.Fatal(err)
	}
	if got := p.Warnings(); len(got) != 1 || got[0].ScriptLine != 2 {
		t.Errorf("got %v", got)
	}
}

func TestWarningsSayWhereABareNameLives(t *testing.T) {
	scope := Scope{Variables: []string{"score"}, Params: field.Specs{field.Ref("other", "")}, Payload: field.Specs{field.Ref("hit", "")}}
	for name, want := range map[string]string{
		"y": `try "thing.y"`, "score": `try "vars.score"`, "other": `try "params.other"`, "hit": `try "event.hit"`, "DT": `try "dt"`, "q": "",
	} {
		p, err := CompileExpression(name, scope)
		if err != nil {
			t.Fatal(err)
		}
		if got := p.Warnings(); len(got) != 1 || got[0].Hint != want {
			t.Errorf("%s: got %v, want the hint %q", name, got, want)
		}
	}
}

func TestCompletionsComeFromTheSchema(t *testing.T) {
	scope := newStage(t).scope()
	scope.Variables, scope.Params = []string{"score"}, field.Specs{field.Ref("other", "")}
	for before, want := range map[string]string{
		"x = self.co": "count", "get('health').": "maxHp", "run('": "health", `target.run("health", "d`: "damage",
		"check('health', '": "isAlive", "run('health', 'damage', {": "amount", "emit('": "ping", "vars.": "score",
		"params.other?.": "worldX", "self.vel.": "y", "self.nums.": "push", "find('#a').": "has", "Math.": "atan2",
		"const h = get('health')\nh.": "hp", "for (const e of findAll('.a')) e.": "rotation", "let speed = 2\n1 + sp": "speed",
		"": "closest", "input.down('": "Space", "runtime.": "spawn",
		"log('se": "", "// se": "", "1.": "", "f().": "",
	} {
		var names []string
		for _, c := range Complete(before, scope) {
			names = append(names, c.Name)
		}
		if want == "" && len(names) > 0 || want != "" && !slices.Contains(names, want) {
			t.Errorf("after %q, want %q among: %s", before, want, strings.Join(names, " "))
		}
	}
}
