package script

import (
	"strings"
	"testing"

	"diorama/runtime/builtin"
	"diorama/runtime/diag"
	"diorama/runtime/field"
	"diorama/runtime/record"
	"diorama/runtime/script/internal/syntax"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

const testFields = `{
	"n": {"type": "number", "default": 1.5}, "m": {"type": "number", "default": -4},
	"hp": {"type": "number", "default": 10, "min": 0, "max": 100}, "count": {"type": "integer", "default": 3},
	"on": {"type": "boolean"}, "word": {"type": "string", "default": "go"}, "mode": {"type": "enum", "options": ["idle", "chase"]},
	"tint": {"type": "color"}, "vel": {"type": "vector", "default": [1, 2]}, "foe": {"type": "ref", "default": "#orc"},
	"nums": {"type": "list", "of": {"type": "number", "max": 50}, "default": [3, 1, 2]},
	"path": {"type": "list", "of": {"type": "vector"}, "default": [[0, 0], [5, 5]]},
	"stats": {"type": "record", "fields": {"luck": {"type": "integer", "default": 7}}}, "bag": {"type": "data", "default": {"a": [1]}}
}`

// stage is a small playing World: a hero with the component "probe", an orc and a bat.
type stage struct {
	*world.World
	def    *world.Definition
	hero   *world.Thing
	action *world.Action
	log    []diag.Diagnostic
	events []string
}

func parse(t testing.TB, text string) value.Value {
	t.Helper()
	v, err := value.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return v
}

func declare(t testing.TB, d world.Definition, fields string) *world.Definition {
	t.Helper()
	specs, problems := field.ParseAll(parse(t, fields))
	d.Fields = specs
	def, err := world.Declare(d)
	if err != nil || len(problems) > 0 {
		t.Fatal(err, problems)
	}
	return def
}

func addThing(t testing.TB, scene *record.Scene, props string, components ...string) *record.Thing {
	thing := &record.Thing{ID: record.ID(len(scene.Root.Children) + 100), Props: parse(t, props)}
	for _, id := range components {
		thing.Components = append(thing.Components, record.Component{Type: id})
	}
	scene.Root.Children = append(scene.Root.Children, thing)
	return thing
}

func newStage(t testing.TB) *stage {
	t.Helper()
	s := &stage{action: &world.Action{Name: "act", Body: &world.Body{Authored: true}, Params: field.Specs{field.Number("power", 2, ""), field.Ref("other", "")}}}
	hear := &world.Body{Run: func(c *world.Call) { s.events = append(s.events, c.Event.JSON()) }}
	s.def = declare(t, world.Definition{
		ID: "probe", Actions: []*world.Action{s.action}, OnTick: &world.Body{Authored: true},
		Events:   []*world.Event{{Name: "ping", Payload: field.Specs{field.Number("size", 1, "")}}},
		Handlers: []world.Handler{{Event: "probe.ping", Body: hear}, {Event: "alarm", Body: hear}},
	}, testFields)
	registry := builtin.NewRegistry()
	if err := registry.Register(s.def); err != nil {
		t.Fatal(err)
	}
	scene := record.New()
	scene.Variables = parse(t, `{"score": 5, "title": "hi", "items": [1, 2], "table": {"a": 1}}`)
	addThing(t, scene, `{"name": "hero", "x": 10, "y": 20}`, "health", "probe")
	addThing(t, scene, `{"name": "orc", "tags": ["enemy"], "x": 13, "y": 24}`, "health")
	addThing(t, scene, `{"name": "bat", "tags": ["enemy"], "x": 100}`)
	scene.Blueprints = append(scene.Blueprints, &record.Blueprint{ID: "shot", Object: &record.Thing{ID: 50, Props: parse(t, `{"name": "shot"}`)}})
	s.World = world.New(registry, 1)
	s.Log = func(d diag.Diagnostic) { s.log = append(s.log, d) }
	if err := s.Load(world.Source{Scene: scene}); err != nil {
		t.Fatal(err)
	}
	s.Start()
	s.hero = s.Scene().Children()[0]
	return s
}

func (s *stage) scope() Scope { return Scope{Registry: s.Registry(), Definition: s.def} }

// compile compiles a body for the probe, for the fast path if it can or else for goja.
func (s *stage) compile(source string, fast bool) (*Program, error) {
	tree, err := syntax.Parse(source, syntax.Body)
	if err != nil {
		return nil, err
	}
	return build(tree, s.scope(), fast)
}

// act runs a Program as the hero's action. It returns the result as source, or else what was logged.
func (s *stage) act(p *Program) string {
	s.log = nil
	s.action.Body.Run = func(c *world.Call) { c.Result = p.script.Show(c, nil) }
	result := s.Execute(s.hero, &world.Body{Run: func(c *world.Call) { c.Result, _ = c.Invoke(s.hero, s.action) }})
	if len(s.log) > 0 {
		var lines []string
		for _, d := range s.log {
			lines = append(lines, strings.TrimPrefix(d.Error(), "hero, probe.actions.act, "))
		}
		return strings.Join(lines, "\n")
	}
	return Literal(result.MapLeaves(func(leaf value.Value) value.Value {
		if leaf.Kind() == value.KindThing {
			return value.Str("#" + s.Thing(leaf.Thing()).Name())
		}
		return leaf
	}))
}

// expectBoth runs each source both ways, on a fresh stage.
func expectBoth(t *testing.T, cases [][2]string) {
	t.Helper()
	s := newStage(t)
	start := s.Snapshot()
	for _, c := range cases {
		for _, fast := range []bool{true, false} {
			s.Restore(start)
			s.hero = s.Scene().Children()[0]
			got := ""
			if p, err := s.compile(c[0], fast); err != nil {
				got = err.Error()
			} else {
				got = s.act(p)
			}
			if got != c[1] {
				t.Errorf("%s (compiled: %v)\n got %s\nwant %s", c[0], fast, got, c[1])
			}
		}
	}
}

// ticking returns a Registry with a component whose onTick is a script, and that script.
func ticking(t testing.TB, def *world.Definition, source string, fast bool) (*world.Registry, *Program) {
	t.Helper()
	registry := builtin.NewRegistry()
	tree, err := syntax.Parse(source, syntax.Body)
	if err != nil || registry.Register(def) != nil {
		t.Fatal(err)
	}
	p, err := build(tree, Scope{Registry: registry, Definition: def, IsTick: true}, fast)
	if err != nil {
		t.Fatal(err)
	}
	def.OnTick.Run, def.OnTick.Together = p.Run, p.Together
	return registry, p
}
