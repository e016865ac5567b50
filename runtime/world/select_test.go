package world_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"math/rand/v2"

	"diorama/runtime/field"
	"diorama/runtime/record"
	"diorama/runtime/ref"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

const rigs = `{"objects": [
	{"name": "l", "tags": ["rig"], "children": [{"name": "arm", "children": [{"name": "hand", "components": [{"type": "health"}]}]}]},
	{"name": "r", "tags": ["rig"], "guid": "8c4f3e72-0000-4000-8000-00000000abcd", "children": [{"name": "hand"}, {"name": "Bob's #2"}]}]}`

func TestSelectorsMatchInDocumentOrderOnceEach(t *testing.T) {
	f := load(t, rigs)
	for selector, want := range map[string]string{
		"#hand": "l/arm/hand r/hand", ".rig > #hand": "r/hand", "#l #hand": "l/arm/hand", "HEALTH": "l/arm/hand", "Health#arm": "",
		"#r, T.rig, #arm": "l l/arm r", `[name='Bob\'s #2']`: "r/Bob's #2", "[guid=8C4F3E72-0000-4000-8000-00000000ABCD]": "r",
		"@scene": "@scene", "@scene > *": "l r", "* > #l": "", "Nosuch": "", "": "",
	} {
		f.expect(selector, f.paths(f.Scene(), selector), want)
	}
	f.expect("from one out", f.paths(f.find("#arm"), "../*"), "l l/arm l/arm/hand")
}

func TestASingleRefTakesTheNearestMatch(t *testing.T) {
	f := load(t, rigs)
	for _, c := range [][3]string{
		{"#r", "#hand", "r/hand"}, {"#arm", "#hand", "l/arm/hand"}, {"#r", "/#hand", "l/arm/hand"}, {"#r > #hand", "#hand", "r/hand"},
		{"#r", "../#hand", "l/arm/hand"}, {"#r", "#arm", "l/arm"}, {"#r", "#arm, #hand", "r/hand"}, {"#arm", ".rig", "l"},
	} {
		f.expect(c[1]+" from "+c[0], f.find(c[0]).Resolve(value.Str(c[1])).Path(), c[2])
	}
	arm := f.find("#arm")
	f.expect("a derived GUID", f.find(ref.ByGUID(arm.GUID())) == arm, true)
}

func TestARefKeepsItsThingUntilThatIsDestroyed(t *testing.T) {
	var seen []string
	f := load(t, `{"objects": [{"name": "first"}, {"name": "foe", "tags": ["t"]}, {"components": [{"type": "x", "fields": {"at": ".t"}}]}]}`,
		world.Definition{ID: "x", Fields: field.Specs{field.Ref("at", "")}, OnTick: body(func(c *world.Call) {
			seen = append(seen, c.Self.Definition().Slots()[0].Ref(c.Self).Thing(c.Thing).Name())
		})})
	f.Start()
	f.find("#first").SetTags([]string{"t"})
	f.Tick()
	f.find("#foe").Destroy()
	f.Tick()
	f.expect("seen", seen, "[foe first]")
	f.expect("its source", f.get("X", "x.at"), `".t"`)
}

func TestAPartFindsItsOwnInstanceByTheBlueprintsNameForIt(t *testing.T) {
	f := load(t, `{"blueprints": [{"id": "g", "object": {"name": "g", "children": [{"name": "w"}]}}],
		"objects": [{"blueprint": "g"}, {"name": "boss", "blueprint": "g"}]}`)
	f.Start()
	_, err := f.SpawnWith("g", parse(`{"name": "z"}`))
	f.ok(err)
	for holder, want := range map[string]string{"#g > #w": "g", "#boss > #w": "boss", "#z > #w": "z", "#boss": "g"} {
		f.expect("from "+holder, f.find(holder).Resolve(value.Str("#g")).Name(), want)
	}
}

// agreeWithAWalk holds the indexes to what looking at every Thing gives.
func (f *fixture) agreeWithAWalk(from *world.Thing) {
	f.Helper()
	for _, source := range []string{"#a", "#b", ".t", "Team", "#a #b", ".t > Team", "#b, .t, #a"} {
		s, _ := f.Selector(source)
		want := slices.DeleteFunc(slices.Clone(f.Things()), func(t *world.Thing) bool { return !t.Matches(s) })
		var nearest *world.Thing
		for scope := from; scope != nil && nearest == nil; scope = scope.Parent() {
			if i := slices.IndexFunc(want, scope.Contains); i >= 0 {
				nearest = want[i]
			}
		}
		if !slices.Equal(from.FindAll(s, nil), want) || from.Find(s) != nearest {
			f.Fatalf("%s from %s: the index disagrees with a walk", source, from.Path())
		}
	}
}

func TestIndexesFollowEveryChangeInPlay(t *testing.T) {
	f := load(t, `{"blueprints": [{"id": "p", "object": {"children": [{"name": "a"}, {"name": "b", "tags": ["t"], "components": [{"type": "team"}]}]}}]}`)
	f.Start()
	random := rand.New(rand.NewPCG(1, 2))
	pick := func() *world.Thing { return f.Things()[random.IntN(len(f.Things()))] }
	changes := []func(*world.Thing){
		func(t *world.Thing) { _, _ = f.Spawn("p", t, nil) }, func(*world.Thing) { _, _ = f.Spawn("p", nil, nil) },
		(*world.Thing).Destroy, func(*world.Thing) { f.Tick() }, func(t *world.Thing) { _ = t.SetParent(pick()) },
		func(t *world.Thing) { f.ok(t.Set("name", value.Str(string(rune('a'+random.IntN(3)))))) },
		func(t *world.Thing) { t.SetTags([]string{"t", "t"}[:random.IntN(3)]) },
		func(t *world.Thing) { _, _ = t.Attach("team", value.Value{}) }, func(t *world.Thing) { _ = t.Detach("team", world.Refuse) },
	}
	for range 1500 {
		changes[random.IntN(len(changes))](pick())
		f.agreeWithAWalk(pick())
	}
}

func TestAPreviewThatIsRefreshedEqualsOneThatIsLoaded(t *testing.T) {
	f := load(t, `{"blueprints": [{"id": "p", "object": {"children": [{"name": "a"}, {"name": "b", "tags": ["t"], "components": [{"type": "team"}]}]}}]}`)
	s, random := f.file.Scene, rand.New(rand.NewPCG(3, 4))
	outline := func(w *world.World) (lines []string) {
		for _, t := range w.Things() {
			lines = append(lines, fmt.Sprint(t.Record(), t.Path(), t.List(), w.ByRecord(t.Record()) == t))
		}
		return lines
	}
	for range 500 {
		records := slices.Collect(s.Root.All)
		rec, other := records[random.IntN(len(records))], records[random.IntN(len(records))]
		switch kind := random.IntN(6); {
		case kind < 2:
			child := s.NewThing()
			child.Blueprint, child.Parent = []string{"", "p"}[kind], rec
			rec.Children = slices.Insert(rec.Children, random.IntN(len(rec.Children)+1), child)
			f.RefreshChildren(rec)
		case rec == s.Root:
		case kind == 2:
			rec.Props, rec.Blueprint = rec.Props.With("name", value.Str("ab"[:1+random.IntN(2)])), []string{"", "p"}[random.IntN(2)]
			f.Refresh(rec)
		case !slices.Contains(slices.Collect(rec.All), other):
			from := rec.Parent
			from.Children = slices.DeleteFunc(from.Children, func(c *record.Thing) bool { return c == rec })
			if kind > 3 {
				other.Add(rec)
				f.RefreshChildren(other)
			}
			f.RefreshChildren(from)
		}
		fresh := world.New(f.Registry(), 1)
		f.ok(fresh.Load(world.Source{Scene: s}))
		if got, want := outline(f.World), outline(fresh); !slices.Equal(got, want) {
			t.Fatalf("got  %v\nwant %v", got, want)
		}
		f.agreeWithAWalk(f.Things()[random.IntN(len(f.Things()))])
	}
}

func BenchmarkGoalResolve(b *testing.B) {
	for _, things := range []int{1000, 100_000} {
		f := load(b, `{"objects": [`+strings.Repeat(`{"name": "rig", "children": [{"name": "hand"}]},`, things/2)+
			`{"name": "last", "guid": "8c4f3e72-0000-4000-8000-00000000abcd"}]}`)
		holder := f.Scene().Children()[things/4]
		for _, c := range [][2]string{{"guid", ref.ByGUID(f.find("#last").GUID())}, {"name", "#last"}, {"shared", "#hand"}} {
			s, _ := f.Selector(c[1])
			holder.Find(s)
			b.Run(fmt.Sprint(c[0], "/", things), func(b *testing.B) {
				for b.Loop() {
					holder.Find(s)
				}
			})
		}
	}
}
