package builtin_test

import (
	"image/color"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"diorama/docs"
	"diorama/runtime/builtin"
	"diorama/runtime/field"
	"diorama/runtime/geom"
	"diorama/runtime/paint"
	"diorama/runtime/render"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

const testGround = `{"settings": {"width": 160, "height": 96},
	"blueprints": [{"id": "shot", "object": {"components": [{"type": "collider", "fields": {"with": "#other"}}]}}],
	"objects": [{"name": "subject", "x": 40, "y": 40, "components": [{"type": "shape"}], "children": [{"name": "limb", "x": 9}]},
	{"name": "other", "x": 50, "y": 50, "components": [{"type": "collider"}, {"type": "health"}, {"type": "team"}, {"type": "turnTaker"}, {"type": "inventory"}]},
	{"name": "wall", "x": 100, "y": 40, "components": [{"type": "collider", "fields": {"solid": true}}]},
	{"y": 64, "components": [{"type": "tilemap", "fields": {"cells": ["# # ^ #"]}}]}]}`

func pick[T any](random *rand.Rand, from ...T) T { return from[random.IntN(len(from))] }

// extreme returns a value that a field allows, most often from the ends of its range.
func extreme(random *rand.Rand, spec *field.Spec) value.Value {
	number := func() float64 {
		return pick(random, 0, 1, 0.5, 3, 64, 1e-300, 1e9, math.MaxFloat64) * pick(random, 1.0, 1, -1)
	}
	switch spec.Type {
	case field.TypeNumber, field.TypeInteger:
		return value.Num(spec.Clamp(number()))
	case field.TypeBoolean:
		return value.Bool(random.IntN(2) == 0)
	case field.TypeVector:
		return value.Vec(geom.Vec{X: number(), Y: number()})
	case field.TypeEnum:
		return value.Str(pick(random, spec.Options...))
	case field.TypeRef, field.TypeSelector:
		return value.Str(pick(random, "", "*", "#subject", "#limb", "#other", "#nobody", "@scene"))
	case field.TypeBlueprint:
		return value.Str(pick(random, "shot", "shot", ""))
	case field.TypeString, field.TypeText:
		return pick(random, spec.Default, value.Str(""), value.Str("moveTo"), value.Str("勇者"))
	case field.TypeList:
		var items []value.Value
		for n := random.IntN(4); spec.Of != nil && n > 0; n-- {
			items = append(items, extreme(random, spec.Of))
		}
		return value.List(items...)
	case field.TypeRecord:
		return extremes(random, spec.Fields)
	}
	return spec.Default
}

func extremes(random *rand.Rand, specs field.Specs) value.Value {
	all := value.Record()
	for _, spec := range specs {
		if !spec.Hidden && random.IntN(4) > 0 {
			all = all.With(spec.Name, extreme(random, spec))
		}
	}
	return all
}

func TestEveryValueInRangePlaysWithoutAPanic(t *testing.T) {
	attachable := slices.DeleteFunc(slices.Clone(builtin.NewRegistry().List()), func(d *world.Definition) bool { return d.Always })
	for n, def := range attachable {
		t.Run(def.ID, func(t *testing.T) {
			for round := range 12 {
				random := rand.New(rand.NewPCG(uint64(n), uint64(round)))
				s := onStage(t, testGround)
				subject := s.thing("subject")
				for _, d := range []*world.Definition{def, pick(random, attachable...)} {
					if _, err := subject.Attach(d.ID, extremes(random, d.Fields)); err != nil {
						t.Fatal(err)
					}
				}
				exercise(s, random, subject)
				state := subject.Serialize()
				if strings.Contains(s.logged(), "internal error") || !isFinite(state.Append(value.Vec(subject.Position()), value.Num(subject.Rotation))) {
					t.Fatalf("%s\nat %v with %s", s.logged(), subject.Position(), state.JSON())
				}
			}
		})
	}
}

// exercise runs every action and condition of a Thing between ticks, and draws it.
func exercise(s stage, random *rand.Rand, subject *world.Thing) {
	var canvas paint.Canvas
	var renderer render.Renderer
	s.key("Right", true).key("Space", true).ticks(2)
	for _, i := range subject.Instances() {
		def := i.Definition()
		for _, action := range def.Actions {
			if _, err := subject.Run(def.ID, action.Name, extremes(random, action.Params)); err != nil {
				s.Fatal(err)
			}
			s.ticks(2)
		}
		for _, condition := range def.Conditions {
			if _, err := subject.Check(def.ID, condition.Name, extremes(random, condition.Params)); err != nil {
				s.Fatal(err)
			}
		}
	}
	canvas.Reset(160, 96, color.NRGBA{})
	renderer.Draw(&canvas, s.World())
	render.Gizmos(&canvas, subject)
	canvas.Render(nil)
}

func isFinite(v value.Value) bool {
	finite := true
	v.MapLeaves(func(leaf value.Value) value.Value {
		finite = finite && leaf.Num()-leaf.Num() == 0
		return leaf
	})
	return finite
}

// Every built-in is attached with random values and has its actions run; then each tick that
// follows must come out the same when it is played again from a snapshot.
func TestEveryBuiltInReplaysFromASnapshot(t *testing.T) {
	for n, def := range builtin.NewRegistry().List() {
		for round := 0; round < 6 && !def.Always; round++ {
			random := rand.New(rand.NewPCG(uint64(n), uint64(round)))
			s, fields := onStage(t, testGround), value.Record()
			if round > 1 {
				fields = extremes(random, def.Fields)
			}
			subject, w := s.thing("subject"), s.World()
			if _, err := subject.Attach(def.ID, fields); err != nil {
				t.Fatal(err)
			}
			s.key("Right", true).ticks(3)
			if len(def.Actions) > 0 {
				action := def.Actions[round%len(def.Actions)]
				_, _ = subject.Run(def.ID, action.Name, extremes(random, action.Params))
			}
			snapshot := s.ticks(2).World().Snapshot()
			first := digests(w, 20)
			w.Restore(snapshot)
			if again := digests(w, 20); !slices.Equal(first, again) {
				t.Errorf("%s with %s plays differently after a rewind", def.ID, fields.JSON())
			}
		}
	}
}

func TestABuiltInThatSaysItRestsDoesNothingInItsTick(t *testing.T) {
	for n, def := range builtin.NewRegistry().List() {
		rested := 0
		for round := 0; round < 40 && def.Resting != nil; round++ {
			random := rand.New(rand.NewPCG(uint64(n), uint64(round)))
			s, fields := onStage(t, `{"objects": [{"name": "subject"}]}`), value.Record()
			if round > 1 {
				fields = extremes(random, def.Fields)
			}
			i, err := s.thing("subject").Attach(def.ID, fields)
			if err != nil {
				t.Fatal(err)
			}
			s.World().Overhear = func(topic world.Topic, source, _ *world.Thing) { t.Errorf("%s at rest tells of %s", def.ID, topic) }
			for range 2 {
				before, rests := i.Values(), def.Resting(i)
				if !rests {
					s.World().Overhear = nil
				}
				s.World().Execute(i.Thing(), &world.Body{Run: func(c *world.Call) { c.Self = i; def.OnTick.Run(c) }})
				if rests && !before.Equal(i.Values()) {
					t.Errorf("%s at rest changes from %s to %s", def.ID, before, i.Values())
				} else if rests {
					rested++
				}
			}
		}
		if def.Resting != nil && rested == 0 {
			t.Errorf("%s never rests", def.ID)
		}
	}
}

// digests plays some ticks, and returns a digest of every Thing's place and fields after each.
func digests(w *world.World, ticks int) (states []uint64) {
	for range ticks {
		w.Tick()
		for _, t := range w.Things()[:min(len(w.Things()), 20)] {
			states = append(states, t.Serialize().Append(value.Vec(t.Position()), value.Num(t.Rotation)).Hash())
		}
	}
	return states
}

func TestTheGuideQuotesTheSource(t *testing.T) {
	guide, _ := docs.Files.ReadFile("built-ins.md")
	source, _ := os.ReadFile("lifetime.go")
	_, code, _ := strings.Cut(string(guide), "```go\n")
	if code, _, _ = strings.Cut(code, "```"); code == "" || !strings.Contains(string(source), code) {
		t.Error("the code in docs/built-ins.md is no longer in lifetime.go")
	}
}

func TestEveryBuiltInPlaysAsItIsAttached(t *testing.T) {
	for _, def := range builtin.NewRegistry().List() {
		if def.Always {
			continue
		}
		if log := onStage(t, at("new", 50, 50, strings.ToUpper(def.ID[:1])+def.ID[1:])).ticks(70).logged(); strings.Contains(log, "error") {
			t.Errorf("%s: %s", def.ID, log)
		}
	}
}
