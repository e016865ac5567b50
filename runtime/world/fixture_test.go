package world_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"diorama/runtime/builtin"
	"diorama/runtime/diag"
	"diorama/runtime/field"
	"diorama/runtime/scene"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// fixture is a World with the built-ins and any components that a test declares, and all that it logged.
type fixture struct {
	testing.TB
	*world.World
	file *scene.File
	said []string
}

func load(t testing.TB, text string, declared ...world.Definition) *fixture {
	t.Helper()
	registry := builtin.NewRegistry()
	for _, d := range declared {
		def, err := world.Declare(d)
		if err == nil {
			err = registry.Register(def)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	file, err := scene.Parse("test.scene.json", []byte(text), builtin.NewRegistry())
	if err != nil {
		t.Fatal(err)
	}
	f := &fixture{TB: t, World: world.New(registry, 1), file: file}
	f.World.Log = func(d diag.Diagnostic) { f.said = append(f.said, d.Error()) }
	f.ok(f.Load(world.Source{Scene: file.Scene}))
	return f
}

func (f *fixture) ok(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

func (f *fixture) find(selector string) *world.Thing { return f.Scene().Resolve(value.Str(selector)) }

func (f *fixture) paths(from *world.Thing, selector string) string {
	f.Helper()
	s, err := f.Selector(selector)
	f.ok(err)
	var paths []string
	for _, t := range from.FindAll(s, nil) {
		paths = append(paths, t.Path())
	}
	return strings.Join(paths, " ")
}

func (f *fixture) expect(what string, got, want any) {
	f.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		f.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func (f *fixture) get(selector, path string) value.Value {
	f.Helper()
	v, err := f.find(selector).Get(path)
	f.ok(err)
	return v
}

func (f *fixture) logged(part string) bool {
	return slices.ContainsFunc(f.said, func(line string) bool { return strings.Contains(line, part) })
}

func parse(text string) value.Value {
	v, err := value.Parse(text)
	if err != nil {
		panic(err)
	}
	return v
}

func body(run func(*world.Call)) *world.Body { return &world.Body{Run: run, Authored: true} }

// noting returns a Body that adds "name:what" to a trail.
func noting(trail *[]string, what string) *world.Body {
	return body(func(c *world.Call) { *trail = append(*trail, c.Thing.Name()+":"+what) })
}

func counter() field.Specs { return field.Specs{field.Number("n", 0, "")} }

func count(c *world.Call) *float64 { return c.Self.Definition().Slots()[0].Num(c.Self) }
