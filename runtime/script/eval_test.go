package script

import (
	"errors"
	"testing"

	"diorama/runtime/value"
	"diorama/runtime/world"
)

func (s *stage) eval(source string, options EvalOptions) string {
	v, err := Eval(s.World, source, options)
	if err != nil {
		return err.Error()
	}
	return JSON(s.World, v)
}

func TestEvalGivesTheLastStatementsValue(t *testing.T) {
	s := newStage(t)
	for source, want := range map[string]string{
		`find('#hero').get('health').hp`:        `30`,
		`const a = 2; a * 3;`:                   `6`,
		`if (vars.score) { 'yes' } else 'no'`:   `"yes"`,
		`let a = 1`:                             `null`,
		``:                                      `null`,
		`{a: findAll('.enemy'), b: 0 / 0}`:      `{"a":["orc","bat"],"b":null}`,
		`[thing === runtime.scene, -0, x => x]`: `[true,0,null]`,
		`[new Set([1]), new Date(0)]`:           `[[1],"1970-01-01T00:00:00.000Z"]`,
		`vars.table`:                            `{"a":1}`,
		"1\nnope":                               `line 2: ReferenceError: nope is not defined`,
		`for (;;) [].concat(Array(2e6))`:        `line 1: stopped: an array grew past 1048576 items`,
	} {
		if got := s.eval(source, EvalOptions{}); got != want {
			t.Errorf("%s\n got %s\nwant %s", source, got, want)
		}
	}
	if len(s.log) > 0 {
		t.Errorf("the console's own errors were logged too: %v", s.log)
	}
}

func TestReadOnlyEvalChangesNothingButThroughItsObjects(t *testing.T) {
	s := newStage(t)
	options := EvalOptions{ReadOnly: true, Objects: map[string]map[string]func([]value.Value) (value.Value, error){"editor": {
		"move": func(args []value.Value) (value.Value, error) {
			return args[0], s.Thing(args[0].Thing()).Set("x", args[1].Get("x"))
		},
		"fail": func([]value.Value) (value.Value, error) { return value.Value{}, errors.New("it cannot be done") },
	}}}
	for _, source := range []string{`find('#hero').x = 1`, `vars.score++`, `vars.items.push(1)`, `find('#hero').get('probe').vel.x = 1`,
		`find('#hero').run('health', 'kill')`, `runtime.spawn('shot')`, `emit('x')`, `components.attach('health')`} {
		if got := s.eval(source, options); got != "line 1: nothing can be changed here" {
			t.Errorf("%s gave %s", source, got)
		}
	}
	if got := s.eval(`editor.move(find('#hero'), {x: 7}).x`, options); got != "7" {
		t.Errorf("moving gave %s", got)
	}
	if got := s.eval(`editor === editor && editor.mvoe()`, options); got != `line 1: TypeError: Object has no member 'mvoe'; try "move"` {
		t.Errorf("a slip gave %s", got)
	}
	if got := s.eval(`editor.fail()`, options); got != "line 1: it cannot be done" {
		t.Errorf("failing gave %s", got)
	}
}

func TestEvalFollowsThingsIntoAnotherWorld(t *testing.T) {
	first, second := newStage(t), newStage(t)
	second.hero.X = 77
	now := first.World
	options := EvalOptions{World: func() *world.World { return now }, Objects: map[string]map[string]func([]value.Value) (value.Value, error){
		"editor": {"play": func([]value.Value) (value.Value, error) { now = second.World; return value.Value{}, nil }}}}
	if got := first.eval(`const h = find('#hero'); editor.play(); [h.x, find('#hero').x, h.check('health', 'isAlive')]`, options); got != "[77,77,true]" {
		t.Error(got)
	}
}

func TestAFailedExpectationShowsWhatWasCompared(t *testing.T) {
	s := newStage(t)
	for source, want := range map[string]string{
		`vars.score == 5`:                        ``,
		`(vars.score + 1) * 2 < 3`:               `12 < 3`,
		`vars.score > 1 && vars.title === 'bye'`: `"hi" === "bye"`,
		`find('#none')`:                          `null`,
		`find('#orc') == thing.nothing`:          `"orc" == undefined`,
	} {
		ok, compared, err := Expect(s.World, source)
		if err != nil || ok != (want == "") || compared != want {
			t.Errorf("%s gave %v, %q, %v; want %q", source, ok, compared, err, want)
		}
	}
}

func TestMigrationsWorkOnAPlainCopy(t *testing.T) {
	saved := parse(t, `{"dps": 3, "list": [1]}`)
	for source, want := range map[string]string{
		`self.rate = self.dps; delete self.dps`:    `{"list":[1],"rate":3}`,
		`try { self.list.push(2) } finally {}`:     `{"dps":3,"list":[1,2]}`,
		"\nself.rate = self.old.dps":               `line 2: TypeError: Cannot read property 'dps' of null or undefined; check first that it is there, or write ?. for the dot`,
		`self.rate = self.nothing * 2`:             `line 1: self cannot hold NaN`,
		`function f() { return f() } self.a = f()`: `line 1: stopped: functions call each other more than 4000 deep`,
	} {
		migrate, err := CompileMigration(source)
		if err != nil {
			t.Fatal(err)
		}
		migrated, err := migrate(saved)
		got := migrated.JSON()
		if err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("%s\n got %s\nwant %s", source, got, want)
		}
	}
}

func TestLocalsLiveInTheCall(t *testing.T) {
	s := newStage(t)
	scope := Scope{Locals: []string{"total", "", "item", "total"}}
	for _, source := range []string{`total += item.x; item = [total]; item.push(1)`, `try { total += item.x; item = [total]; item.push(1) } finally {}`} {
		body, err := Compile(source, scope)
		setter, err2 := CompileSetter(`find('#orc').get('health').hp`, scope)
		assignment, err3 := Compile(`vars.score = total * 2`, scope)
		if err := errors.Join(err, err2, err3); err != nil {
			t.Fatal(err)
		}
		got := s.Execute(s.hero, &world.Body{Run: func(c *world.Call) {
			c.Locals = []value.Value{value.Num(1), {}, s.hero.Handle(), value.Num(2)}
			body.Run(c)
			setter.Set(c, value.Str("8"))
			assignment.Run(c)
			c.Result = value.List(c.Locals[0], c.Locals[2], c.Locals[3])
		}})
		if rest := s.eval(`[find('#orc').get('health').hp, vars.score]`, EvalOptions{}); got.JSON() != "[1,[12,1],12]" || rest != "[8,24]" {
			t.Errorf("%s left %s and %s; log %v", source, got, rest, s.log)
		}
	}
	if _, err := CompileSetter(`1 + 2`, scope); err == nil {
		t.Error("a sum was taken as a path")
	}
	if _, err := CompileExpression(`1) + (2`, scope); err == nil {
		t.Error("a bracket closed the wrapper")
	}
}

func TestLiteralsReadBackAsTheirValue(t *testing.T) {
	s := newStage(t)
	v := parse(t, `{"a b": [1e21, -0.5, null, true], "__proto__": "it's \"x\"\n\\ \u2028 ${y} \u0000 勇"}`)
	if got, err := Eval(s.World, Literal(v), EvalOptions{}); err != nil || !got.Equal(v) {
		t.Errorf("%s gave %s, %v", Literal(v), got, err)
	}
}
