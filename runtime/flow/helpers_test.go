package flow_test

import (
	"strings"
	"testing"

	"diorama/runtime/builtin"
	"diorama/runtime/diag"
	"diorama/runtime/flow"
	"diorama/runtime/record"
	"diorama/runtime/scene"
	"diorama/runtime/script"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// stage is a scene that is ready to play, with all that it has logged.
type stage struct {
	t testing.TB
	*world.World
	scene    *record.Scene
	problems []diag.Diagnostic // of its project components
	log      []diag.Diagnostic
}

func parse(t testing.TB, text string) value.Value {
	t.Helper()
	v, err := value.Parse(text)
	if err != nil {
		t.Fatalf("%v in %s", err, text)
	}
	return v
}

func load(t testing.TB, text string) *stage {
	t.Helper()
	s := &stage{t: t, World: world.New(builtin.NewRegistry(), 1)}
	s.Log = func(d diag.Diagnostic) { s.log = append(s.log, d) }
	if err := s.Load(s.source(text)); err != nil {
		t.Fatal(err)
	}
	return s
}

func (s *stage) source(text string) world.Source {
	s.t.Helper()
	file, err := scene.Parse("test.scene.json", []byte(text), s.Registry())
	if err != nil {
		s.t.Fatalf("%v in %s", err, text)
	}
	source := world.Source{Scene: file.Scene}
	source.Compiler, s.problems = flow.Install(s.Registry(), file.Scene)
	s.scene = file.Scene
	return source
}

func start(t testing.TB, text string) *stage {
	t.Helper()
	s := load(t, text)
	s.Start()
	return s
}

// sceneWith returns a scene with the variables n and s, a hero that has some more keys, and two enemies.
func sceneWith(definitions, hero string) string {
	return `{"variables": {"n": 0, "s": ""}, "projectComponents": [` + definitions + `],
	"blueprints": [{"id": "coin", "object": {"name": "coin", "components": [{"type": "health"}]}}],
	"objects": [{"name": "hero", ` + hero + `},
		{"name": "a", "tags": ["enemy"], "components": [{"type": "health"}]},
		{"name": "b", "tags": ["enemy"], "components": [{"type": "health"}]}]}`
}

// flowText returns a flow of some nodes, and of wires written as "from>to".
func flowText(nodes, wires string) string {
	var list []string
	for wire := range strings.FieldsSeq(wires) {
		from, to, _ := strings.Cut(wire, ">")
		list = append(list, `{"from": "`+from+`", "to": "`+to+`"}`)
	}
	return `{"nodes": [` + nodes + `], "wires": [` + strings.Join(list, ",") + `]}`
}

func withFlow(nodes, wires string) string {
	return sceneWith("", `"components": [{"type": "health"}], "flow": `+flowText(nodes, wires))
}

// withBody returns a scene whose hero has a component with the action "go".
func withBody(body string) string {
	return sceneWith(`{"id": "probe", "requires": ["health"], "fields": {"k": {"type": "number", "default": 2}, "who": "ref"},
		"events": {"done": {"payload": {"total": "integer", "by": "ref"}}},
		"handlers": {"probe.done": {"body": "vars.s += 'done' + event.total + (event.by?.name ?? '')"}, "alarm": {"body": "vars.s += 'alarm' + event.level"}},
		"actions": {"go": {"params": {"by": {"type": "number", "default": 5}}, `+body+`}}}`, `"components": [{"type": "probe"}]`)
}

func withSteps(steps string) string { return withBody(`"steps": [` + steps + `]`) }

func (s *stage) ticks(n int) *stage {
	for range n {
		s.Tick()
	}
	return s
}

func (s *stage) eval(source string) string {
	s.t.Helper()
	v, err := script.Eval(s.World, source, script.EvalOptions{})
	if err != nil {
		s.t.Fatalf("%s: %v", source, err)
	}
	return script.JSON(s.World, v)
}

func (s *stage) act() *stage {
	s.t.Helper()
	s.Execute(s.Things()[1], &world.Body{Authored: true, Run: func(c *world.Call) {
		if _, err := c.Thing.Run("probe", "go", value.Value{}); err != nil {
			s.t.Error(err)
		}
	}})
	return s
}

// expect compares a value, in a game that has logged nothing.
func (s *stage) expect(source, want string) {
	s.t.Helper()
	if got := s.eval(source); got != want {
		s.t.Errorf("at tick %d, %s is %s; want %s", s.Now(), source, got, want)
	}
	if len(s.log)+len(s.problems) > 0 {
		s.t.Errorf("unexpected problems: %v %v", s.problems, s.log)
	}
}

// mustSay fails unless one of some Diagnostics holds a phrase.
func mustSay(t testing.TB, list []diag.Diagnostic, phrase string) diag.Diagnostic {
	t.Helper()
	for _, d := range list {
		if strings.Contains(d.String(), phrase) {
			return d
		}
	}
	t.Errorf("nothing says %q among %q", phrase, list)
	return diag.Diagnostic{}
}
