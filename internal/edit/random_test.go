package edit

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"diorama/runtime/diag"
	"diorama/runtime/record"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

func pick[T any](random *rand.Rand, list ...T) T { return list[random.IntN(len(list))] }

// randomCommand issues any command with any arguments. Many are refused, which must change nothing.
func randomCommand(d *desk, random *rand.Rand) {
	all := d.IDsOf(d.World().Things())
	if !d.Playing() {
		all = d.Doc.index.subtree(d.Doc.Root())
	}
	one := func() ID { return pick(random, all...) }
	some := func() []ID { return []ID{one(), one()}[:1+random.IntN(2)] }
	name, blueprint := pick(random, "a", "b", "c d", ""), pick(random, "p", "q", "r")
	component := pick(random, "health", "healthBar", "follow", "extra")
	path := pick(random, "x", "rotation", "color", "health.hp", "follow.target", "extra.n", "extra.m")
	v := pick(random, value.Int(random.IntN(9)), value.Str(pick(random, "#a", "#b > *", "Health", "Extra")), value.Str(pick(random, "=1", "=vars.v")), value.Value{}, d.Thing(one()).Handle())
	second := func(_ any, err error) error { return err }
	commands := []func() error{
		func() error { return second(d.Add(value.Record(value.M("name", value.Str(name))), one())) },
		func() error { return second(d.Add(value.Value{}, 0)) },
		func() error { return d.Remove([]ID{one()}) },
		func() error { return second(d.Duplicate(some())) },
		func() error { return d.Move(some(), one(), random.IntN(3)-1) },
		func() error { return d.Rename(one(), name) },
		func() error { return d.Set(some(), path, v) },
		func() error { return d.Set(some(), "follow.target", v) },
		func() error { return d.Attach(some(), component, value.Value{}) },
		func() error { return d.Detach(some(), component, world.Removal(random.IntN(3))) },
		func() error { return d.SetEnabled(some(), component, random.IntN(2) == 0) },
		func() error { return d.Doc.MoveComponent(some(), component, pick(random, -1, 1)) },
		func() error { return d.Doc.Blueprints.MakeFrom(one(), blueprint) },
		func() error { return second(d.Place(blueprint, value.Value{}, one())) },
		func() error { return d.Doc.Blueprints.Revert(some(), pick(random, "", path)) },
		func() error { return d.Doc.Blueprints.Apply(some(), pick(random, "", path)) },
		func() error { return d.Doc.Blueprints.Unpack([]ID{one()}) },
		func() error { return d.EditBlueprint(pick(random, "", "", blueprint)) },
		func() error { return d.Doc.Blueprints.Rename(blueprint, pick(random, "p", "q", "r")) },
		func() error { return d.Doc.Blueprints.Remove(pick(random, blueprint, "", ""), random.IntN(2) == 0) },
		func() error { return d.Doc.Components.Define(data(d.t, `{'id': 'extra', 'fields': {'n': 'number'}}`)) },
		func() error {
			return d.Doc.Components.Rename(record.Rename{Kind: record.RenameField, In: "extra", From: "n", To: "m"})
		},
		func() error { return d.Doc.Components.Undefine("extra") },
		func() error { return d.SetVariable("v", v) },
		func() error {
			return d.Doc.SetSetting("inputs", pick(random, value.Value{}, data(d.t, `{'go': ['A']}`)))
		},
		func() error {
			uses := pick(random, [2]string{"spawner", `{'blueprint': 'p'}`}, [2]string{"button", `{'key': 'go'}`}, [2]string{"text", `{'text': '{vars.v}'}`})
			return d.Attach(some(), uses[0], data(d.t, uses[1]))
		},
		func() error { text, _ := d.Copy(some()); return second(d.pasteInto(text, one(), Last)) },
	}
	before, i := d.text(), random.IntN(len(commands))
	if len(all) > 40 && random.IntN(2) == 0 {
		i = 2
	}
	if err := commands[i](); err != nil && d.text() != before {
		d.t.Fatalf("command %d failed with %q, but changed the document", i, err)
	}
}

// picture describes every Thing of a World.
func picture(w *world.World) string {
	var b strings.Builder
	for _, t := range w.Things() {
		fmt.Fprintln(&b, t.Path(), t.Pose, t.Serialize().JSON())
	}
	return b.String()
}

func messages(problems []diag.Diagnostic) []string {
	return slices.Sorted(slices.Values(mapped(problems, diag.Diagnostic.Error)))
}

// wantAsIfReopened checks all that the Editor keeps up piece by piece against one that starts afresh.
func (d *desk) wantAsIfReopened() {
	d.t.Helper()
	s := d.Doc.Scene().Clone()
	s.Renames = nil // else a name that is left dangling, and was once another's, would be read as that other's
	fresh, err := Adopt(s, filepath.Join(d.Doc.Folder(), "fresh.scene.json"), "")
	must(d.t, err)
	fresh.Doc.scene.Renames = d.Doc.scene.Renames
	if got, want := picture(d.Doc.preview.of("")), picture(fresh.World()); got != want || d.Count() != fresh.Count() || len(d.Doc.index.nodes) != len(fresh.Doc.index.nodes) {
		d.t.Fatalf("the preview differs from a fresh one, between %q and %q:\n%s", d.UndoLabel(), d.RedoLabel(), cmp.Diff(want, got))
	}
	got := messages(d.Doc.Problems())
	d.Project.AssetsChanged() // which has all checked again
	if want := messages(d.Doc.Problems()); !slices.Equal(got, want) {
		d.t.Fatalf("the problems differ from a fresh check's:\n%s", cmp.Diff(want, got))
	}
	if text := string(fresh.Doc.Bytes()); text != d.text() {
		d.t.Fatalf("reopening gives\n%s\nwant\n%s", text, d.text())
	}
}

const seeds uint64 = 3

func TestRandomCommandsUndoAndRedoExactly(t *testing.T) {
	for seed := range seeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			d, random := newDesk(t, small), rand.New(rand.NewPCG(seed, 1))
			texts := []string{d.text()}
			for len(d.done) < 500 {
				if randomCommand(d, random); len(d.done) == len(texts) {
					texts = append(texts, d.text())
				}
				if random.IntN(8) == 0 {
					d.wantAsIfReopened()
				}
			}
			for _, move := range []func() bool{d.Undo, d.Redo} {
				for move() {
					if d.text() != texts[len(d.done)] {
						t.Fatalf("at step %d the document is\n%s\nwant\n%s", len(d.done), d.text(), texts[len(d.done)])
					}
					if random.IntN(20) == 0 {
						d.wantAsIfReopened()
					}
				}
			}
		})
	}
}

// sheet is the model of one Thing with a weapon: the values that it sets, over those of a blueprint.
type sheet struct {
	base string
	sets map[string]int
}

// inheritance models blueprints and scene Things, all by name.
type inheritance struct{ blueprints, things map[string]*sheet }

var modelled = map[string]int{"layer": 0, "health.maxHp": 30, "weapon/layer": 0, "weapon/x": 0}

func (m inheritance) value(s *sheet, path string) int {
	if n, ok := s.sets[path]; ok {
		return n
	}
	if s.base != "" {
		return m.value(m.blueprints[s.base], path)
	}
	return modelled[path]
}

// at returns the Thing that a modelled path is on, and the path there.
func (d *desk) at(top ID, path string) ([]ID, string) {
	if inner, ok := strings.CutPrefix(path, "weapon/"); ok {
		return d.Children(top)[:1], inner
	}
	return []ID{top}, path
}

func (m inheritance) step(d *desk, random *rand.Rand, serial int) {
	keys := func(sheets map[string]*sheet) []string { return slices.Sorted(maps.Keys(sheets)) }
	name, blueprint := pick(random, keys(m.things)...), pick(random, keys(m.blueprints)...)
	path, n, fresh := pick(random, slices.Sorted(maps.Keys(modelled))...), 1+random.IntN(3), fmt.Sprint("n", serial)
	s, id := m.things[name], d.id("#"+name)
	set := func(top ID) {
		ids, inner := d.at(top, path)
		must(d.t, d.Set(ids, inner, value.Int(n)))
	}
	moved := pick(random, []string{path}, slices.Collect(maps.Keys(modelled)))
	if len(moved) > 1 {
		path = ""
	}
	switch command := random.IntN(12); {
	case command < 3 && path != "":
		set(id)
		s.sets[path] = n
	case command < 5 && path != "":
		b, _ := d.Doc.Scene().Blueprint(blueprint)
		set(b.Object.ID)
		m.blueprints[blueprint].sets[path] = n
	case command == 5:
		_, err := d.Place(blueprint, value.Record(value.M("name", value.Str(fresh))), 0)
		must(d.t, err)
		m.things[fresh] = &sheet{blueprint, map[string]int{}}
	case command == 6:
		must(d.t, d.Doc.Blueprints.MakeFrom(id, fresh))
		must(d.t, d.Rename(id, name)) // so that it has a name of its own again
		m.blueprints[fresh], m.things[name] = s, &sheet{fresh, map[string]int{}}
	case command == 7:
		d.reopen()
	case s.base == "":
	case command == 8:
		must(d.t, d.Doc.Blueprints.Revert([]ID{id}, path))
		maps.DeleteFunc(s.sets, func(key string, _ int) bool { return slices.Contains(moved, key) })
	case command == 9:
		must(d.t, d.Doc.Blueprints.Apply([]ID{id}, path))
		for _, key := range moved {
			if n, ok := s.sets[key]; ok {
				m.blueprints[s.base].sets[key] = n
				delete(s.sets, key)
			}
		}
	case command == 10 && len(moved) > 1:
		must(d.t, d.Doc.Blueprints.Unpack([]ID{id}))
		for ; s.base != ""; s.base = m.blueprints[s.base].base {
			inherited := maps.Clone(m.blueprints[s.base].sets)
			maps.Copy(inherited, s.sets)
			s.sets = inherited
		}
	}
}

func TestBlueprintCommandsFollowAModelOfInheritance(t *testing.T) {
	for seed := range seeds {
		d := newDesk(t, `{'blueprints': [{'id': 'base', 'object': {'components': [{'type': 'health'}], 'children': [{'name': 'weapon'}]}}],
			'objects': [{'name': 'first', 'blueprint': 'base'}]}`)
		m := inheritance{map[string]*sheet{"base": {"", map[string]int{}}}, map[string]*sheet{"first": {"base", map[string]int{}}}}
		random := rand.New(rand.NewPCG(seed, 2))
		for serial := range 300 {
			m.step(d, random, serial)
			for name, s := range m.things {
				for path := range modelled {
					ids, inner := d.at(d.id("#"+name), path)
					if got, _ := d.Thing(ids[0]).Get(inner); got.Int() != m.value(s, path) {
						t.Fatalf("seed %d, step %d: %s %s is %v, want %d in\n%s", seed, serial, name, path, got, m.value(s, path), d.text())
					}
				}
				listed := slices.Sorted(slices.Values(mapped(d.Doc.Blueprints.Overrides(d.id("#"+name)), Override.String)))
				if want := slices.Sorted(maps.Keys(s.sets)); s.base != "" && !slices.Equal(listed, want) {
					t.Fatalf("seed %d, step %d: %s overrides %v, want %v", seed, serial, name, listed, want)
				}
			}
		}
	}
}

func TestRandomCommandsInPlayKeepTheEditorInStep(t *testing.T) {
	for seed := range seeds {
		d, random := newDesk(t, small), rand.New(rand.NewPCG(seed, 3))
		for range 60 {
			randomCommand(d, random)
		}
		first, steps := d.text(), len(d.done)
		must(t, d.Play())
		for range 150 {
			randomCommand(d, random)
			if d.Tick(1); random.IntN(20) == 0 {
				d.Seek(random.IntN(d.Game().Frame() + 1))
				d.SetPaused(false)
			}
		}
		d.Stop()
		d.wantAsIfReopened()
		for len(d.done) > steps {
			d.Undo()
		}
		if d.text() != first {
			t.Fatalf("seed %d: undoing what play left gives\n%s\nwant\n%s", seed, d.text(), first)
		}
	}
}
