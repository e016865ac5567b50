package script

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"diorama/runtime/field"
)

func TestRenameRewritesPlainUsesAndListsTheRest(t *testing.T) {
	rate := Rename{Component: "poison", Kind: RenameField, Old: "rate", New: "dps"}
	for _, c := range []struct {
		rename              Rename
		owner, source, want string
		missed              []int
	}{
		{rate, "poison", "self.rate += ctx.self['rate'] // rate\nself.rate2 = params.rate", "self.dps += ctx.self['dps'] // rate\nself.rate2 = params.rate", nil},
		{rate, "other", `self.rate + target?.get("poison")?.rate + get('health').rate`, `self.rate + target?.get("poison")?.dps + get('health').rate`, nil},
		{rate, "", "const p = get('poison')\nconst {rate} = p\np.rate = rate", "const p = get('poison')\nconst {dps: rate} = p\np.dps = rate", nil},
		{rate, "", "components.update('poison', {rate: 1}); runtime.spawn('b', {'poison.rate': 1, poison: {rate: 2}})",
			"components.update('poison', {dps: 1}); runtime.spawn('b', {'poison.dps': 1, poison: {dps: 2}})", nil},
		{rate, "poison", "const f = o => o.rate\nconst key = 'rate'\nself[key]", "const f = o => o.rate\nconst key = 'rate'\nself[key]", []int{1, 2}},
		{rate, "poison", "if (\nself.rate", "if (\nself.rate", []int{2}},
		{Rename{Component: "poison", Kind: RenameAction, Old: "cure", New: "heal"}, "", "run('poison', 'cure'); check('poison', 'cure')", "run('poison', 'heal'); check('poison', 'cure')", nil},
		{Rename{Kind: RenameVariable, Old: "score", New: "top score"}, "", "vars.score + runtime.vars?.score + self.score", "vars['top score'] + runtime.vars?.['top score'] + self.score", nil},
		{Rename{Component: "poison", Kind: RenameParam, Member: "cure", Inside: true, Old: "bonus", New: "extra"}, "poison",
			"run('poison', 'cure', {bonus: params.bonus}); run('poison', 'x', {bonus: 1})", "run('poison', 'cure', {extra: params.extra}); run('poison', 'x', {bonus: 1})", nil},
		{Rename{Component: "poison", Kind: RenamePayload, Member: "cured", Old: "dealt", New: "total"}, "poison",
			"emit('cured', {dealt: event.dealt})", "emit('cured', {total: event.dealt})", nil},
		{Rename{Component: "poison", Kind: RenameEvent, Old: "cured", New: "over"}, "poison", "emit('cured'); emit(`poison.cured`); emit('x.cured')", "emit('over'); emit(`poison.over`); emit('x.cured')", nil},
		{Rename{Kind: RenameComponent, Old: "poison", New: "venom"}, "", "get('poison').n; emit('poison.cured')\nfind('Poison')", "get('venom').n; emit('venom.cured')\nfind('Poison')", []int{2}},
	} {
		got, missed := c.rename.Apply(c.source, c.owner)
		if got != c.want || !slices.Equal(missed, c.missed) {
			t.Errorf("%s\n got %s, missed %v\nwant %s, missed %v", c.source, got, missed, c.want, c.missed)
		}
	}
}

func TestSelectorsAreRewrittenOnlyWhereTheyAreSelectors(t *testing.T) {
	source := `log('#hero', "勇者"); find('#hero') && ctx.findAll("#hero2") && runtime.getObjects("#hero") && list.find('#hero')`
	got := RewriteLiterals(source, func(_, s string) string {
		if s == "#hero" {
			return `[name='Bob\'s']`
		}
		return s
	})
	want := `log('#hero', "勇者"); find('[name=\'Bob\\\'s\']') && ctx.findAll("#hero2") && runtime.getObjects("[name='Bob\\'s']") && list.find('#hero')`
	if got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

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
