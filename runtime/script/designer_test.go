package script

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"diorama/runtime/diag"
	"diorama/runtime/field"
	"diorama/runtime/record"
	"diorama/runtime/world"
)

const designerFields = `{
	"vx": {"type": "number", "default": 70}, "vy": {"type": "number", "default": -40}, "speed": {"type": "number", "default": 120},
	"timer": {"type": "number"}, "count": {"type": "integer"}, "text": {"type": "string"},
	"state": {"type": "enum", "options": ["idle", "charge", "rest"]}, "home": {"type": "vector", "default": [300, 200]},
	"points": {"type": "list", "of": {"type": "vector"}, "default": [[0, 0], [400, 50], [200, 300]]},
	"recent": {"type": "list", "of": {"type": "number"}}
}`

// eachDesignerScript calls f with each of the scripts in testdata, which are written as designers write.
func eachDesignerScript(t testing.TB, f func(name, source string)) {
	paths, _ := filepath.Glob("testdata/designer/*.js")
	if len(paths) < 20 {
		t.Fatalf("only %d scripts", len(paths))
	}
	for _, path := range paths {
		source, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		f(strings.TrimSuffix(filepath.Base(path), ".js"), string(source))
	}
}

// crowd returns a playing World with a hero, eight enemies, and Things that run a script each tick.
func crowd(t testing.TB, source string, things int, fast bool) (*world.World, *Program) {
	def := declare(t, world.Definition{ID: "actor", OnTick: &world.Body{Authored: true},
		Events: []*world.Event{{Name: "dosed", Payload: field.Specs{field.Number("size", 0, "")}}}}, designerFields)
	registry, p := ticking(t, def, source, fast)
	scene := record.New()
	scene.Variables = parse(t, `{"score": 0, "grid": [`+strings.Repeat("1, 0, 0, ", 21)+`1]}`)
	addThing(t, scene, `{"name": "hero", "x": 640, "y": 360}`)
	for i := range 8 {
		addThing(t, scene, fmt.Sprintf(`{"tags": ["enemy"], "x": %d, "y": %d}`, i*530%1280, i*90))
	}
	components := []string{"actor"}
	if strings.Contains(source, "'health'") {
		components = append(components, "health")
	}
	for i := range things {
		addThing(t, scene, fmt.Sprintf(`{"x": %d, "y": %d}`, i*37%1280, i*53%720), components...)
	}
	w := world.New(registry, 1)
	w.Log = func(d diag.Diagnostic) { t.Fatal(d) }
	if err := w.Load(world.Source{Scene: scene}); err != nil {
		t.Fatal(err)
	}
	w.Start()
	return w, p
}

func stateOf(w *world.World) string {
	var state strings.Builder
	for _, t := range w.Things() {
		fmt.Fprintln(&state, t.Pose, t.Serialize().JSON())
	}
	return state.String()
}

func TestDesignersScriptsAreOnTheFastPathAndAgreeWithGoja(t *testing.T) {
	eachDesignerScript(t, func(name, source string) {
		fast, p := crowd(t, source, 3, true)
		slow, _ := crowd(t, source, 3, false)
		if why, off := p.Fallback(); off {
			t.Errorf("%s: %v", name, why)
		}
		before := stateOf(fast)
		for range 70 {
			fast.Tick()
			slow.Tick()
		}
		if got, want := stateOf(fast), stateOf(slow); got != want || got == before {
			t.Errorf("%s did nothing, or the two ways differ:\n%s", name, firstDifference(got, want))
		}
	})
}

func TestScriptsAllocateOnlyWhatTheyStore(t *testing.T) {
	eachDesignerScript(t, func(name, source string) {
		if strings.Contains(source, "self.text") || strings.Contains(source, "self.recent") || strings.Contains(source, "emit(") {
			return
		}
		w, _ := crowd(t, source, 20, true)
		if allocations := testing.AllocsPerRun(20, func() { w.Tick() }); allocations > 0 {
			t.Errorf("%s allocates %v times a tick", name, allocations)
		}
	})
}

func benchmarkTicks(b *testing.B, source string, things int, fast bool) {
	w, _ := crowd(b, source, things, fast)
	w.Tick()
	b.ReportAllocs()
	for b.Loop() {
		w.Tick()
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*things), "ns/Thing")
}

func BenchmarkGoalScripts(b *testing.B) {
	eachDesignerScript(b, func(name, source string) {
		b.Run(name, func(b *testing.B) { benchmarkTicks(b, source, 10_000, true) })
	})
}

func BenchmarkScriptsInGoja(b *testing.B) {
	eachDesignerScript(b, func(name, source string) {
		b.Run(name, func(b *testing.B) { benchmarkTicks(b, source, 1000, false) })
	})
}

func BenchmarkStartingGoja(b *testing.B) {
	for b.Loop() {
		if _, err := Eval(world.New(world.NewRegistry(), 1), "1", EvalOptions{}); err != nil {
			b.Fatal(err)
		}
	}
}
