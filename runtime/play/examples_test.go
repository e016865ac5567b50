package play

import (
	"io/fs"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"

	"diorama/assets"
	"diorama/runtime/builtin"
	"diorama/runtime/geom"
	"diorama/runtime/scene"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

func example(t testing.TB, e assets.Example, name string) Options {
	t.Helper()
	file, err := scene.OpenFS(e.Files(), name, builtin.NewRegistry())
	if err != nil {
		t.Fatal(err)
	}
	return Options{Scene: file.Scene, Path: name, FS: e.Files(), Seed: 5, Record: true}
}

// mash queues what a careless player might do in one tick.
func (s session) mash(random *rand.Rand) {
	keys := strings.Fields("Left Right Right Up Down Space Return MouseLeft MouseLeft")
	if random.IntN(4) == 0 {
		s.key(keys[random.IntN(len(keys))], random.IntN(2) == 0)
	}
	if random.IntN(20) == 0 {
		s.Input(world.Input{Text: "é{"})
	}
	if size := s.World().Size(); random.IntN(10) == 0 {
		s.Input(world.Input{At: geom.Vec{X: random.Float64() * size.X, Y: random.Float64() * size.Y}})
	}
}

// replaysExactly plays at random, and then holds every tick after some rewinds to what it was.
// It does the same for a state that went through JSON into another World. It notes
// which components were played.
func replaysExactly(t *testing.T, options Options, played map[string]bool) {
	const frames, stretch = 420, 70
	s, random := begin(t, options), rand.New(rand.NewPCG(1, 2))
	states := []value.Value{s.state()}
	for range frames {
		s.mash(random)
		s.Step()
		states = append(states, s.state())
		for _, thing := range s.World().Things() {
			for _, id := range thing.List() {
				played[id] = true
			}
		}
	}
	if s.Game.Log().Errors() > 0 {
		t.Error(s.logged())
	}
	for range 5 {
		from := random.IntN(frames - stretch)
		for frame := from; frame <= from+stretch; frame++ {
			if s.Seek(frame); !s.state().Equal(states[frame]) {
				t.Fatalf("frame %d, replayed from %d, differs at %s", frame, from, difference(s.state(), states[frame]))
			}
		}
	}
	s.Seek(frames / 2)
	saves := memorySaves{}
	s.disk, options.Saves = newDisk(saves), saves
	other := begin(t, options)
	for _, err := range []error{s.save("slot"), other.load("slot")} {
		if err != nil {
			t.Fatal(err)
		}
	}
	if a, b := s.state().Get("things"), other.state().Get("things"); !a.Equal(b) {
		t.Fatalf("a loaded game differs at %s", difference(a, b))
	}
}

// leftovers uses the built-ins that no example does, with waits in Steps and a script that goja runs.
const leftovers = `{"variables": {"seen": [], "coins": 0}, "projectComponents": [{"id": "roam", "requires": ["pathfinder", "tween", "checkpoint"], "onPlayStart": {"steps": [
	{"op": "repeat", "times": 99, "do": [{"op": "let", "name": "to", "value": "=random(0, 400)"}, {"op": "wait", "seconds": 0.7},
		{"op": "run", "component": "pathfinder", "action": "goTo", "params": {"x": "=to", "y": "=index * 20"}},
		{"op": "run", "component": "tween", "action": "turn", "params": {"angle": "=to", "seconds": 1}},
		{"op": "script", "body": "vars.seen = [thing, /\\d+/.exec(String(thing.x))[0], new Date().getTime()]"}]}]}}],
	"objects": [{"x": 16, "y": 16, "components": [{"type": "shape"}, {"type": "roam"}, {"type": "timer"}, {"type": "carried"}]},
		{"x": 112, "y": 48, "components": [{"type": "collider", "fields": {"solid": true, "width": 32, "height": 96}}]},
		{"name": "crate", "x": 110, "y": -40, "components": [{"type": "collider"}, {"type": "body"}]},
		{"x": 150, "y": -60, "components": [{"type": "collider"}, {"type": "body"}, {"type": "joint", "fields": {"kind": "rope", "other": "#crate"}}]},
		{"x": 600, "y": 270, "components": [{"type": "panel", "fields": {"height": 120}}, {"type": "repeater", "fields": {"blueprint": "row", "bind": "{runtime.tick / 40}"}}],
		 "children": [{"components": [{"type": "textInput"}]}, {"components": [{"type": "slider"}]}, {"components": [{"type": "toggle"}]}, {"components": [{"type": "keyBinder"}]}]},
		{"components": [{"type": "dialogue", "fields": {"file": "guide.yarn", "startWhenNear": true, "listener": "*", "range": 999, "holdInput": false}}]}],
	"blueprints": [{"id": "row", "object": {"components": [{"type": "button", "fields": {"label": "{item}"}}]}}]}`

func TestEveryExampleAndBuiltInReplaysExactly(t *testing.T) {
	games := map[string]Options{"leftovers": {Scene: read(t, leftovers), Path: "leftovers.scene.json", FS: assets.Templates()[0].Files(), Record: true}}
	for _, e := range append(assets.Examples(), assets.Templates()[0]) {
		names, _ := fs.Glob(e.Files(), "*")
		for _, name := range names {
			if strings.HasSuffix(name, ".scene.json") || scene.IsMMS(name) {
				games[e.Name+"/"+name] = example(t, e, name)
			}
		}
	}
	played := map[string]bool{}
	for name, options := range games {
		t.Run(name, func(t *testing.T) { replaysExactly(t, options, played) })
	}
	for _, d := range builtin.NewRegistry().List() {
		if !d.Always && !played[d.ID] {
			t.Errorf("no Thing had a %s; add one to leftovers", d.ID)
		}
	}
}

func TestTwoWorldsPlaySideBySide(t *testing.T) {
	for _, e := range assets.Examples() {
		options := example(t, e, e.Scene)
		options.Keep, options.Assets = true, libraryFor(options)
		var ends [2]value.Value
		var both sync.WaitGroup
		for i := range ends {
			both.Go(func() {
				g, err := New(options)
				if err != nil {
					t.Error(err)
					return
				}
				s, random := session{t, g}, rand.New(rand.NewPCG(3, 4))
				for range 120 {
					s.mash(random)
					s.Step()
				}
				_, _ = g.Eval(`new Date(0).toISOString() + /a/.test("a")`)
				ends[i] = s.state()
			})
		}
		if both.Wait(); !ends[0].Equal(ends[1]) {
			t.Errorf("%s: the two differ at %s", e.Name, difference(ends[0], ends[1]))
		}
	}
}
