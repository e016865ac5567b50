package record_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"diorama/runtime/builtin"
	"diorama/runtime/record"
	"diorama/runtime/scene"
	"diorama/runtime/value"
)

func parsed(t *testing.T, text string) *record.Scene {
	t.Helper()
	file, err := scene.Parse("s.scene.json", []byte(text), builtin.NewRegistry())
	if err != nil || len(file.Problems) > 0 {
		t.Fatal(err, file.Problems)
	}
	return file.Scene
}

func written(s *record.Scene) string {
	return string(scene.Marshal(s, builtin.NewRegistry(), "s.scene.json"))
}

// identities gives each Thing's by its layer, which these tests use as a label.
func identities(s *record.Scene) map[int]record.Identity {
	found, identifier := map[int]record.Identity{}, s.Identifier()
	for t := range s.Root.All {
		found[t.Props.Get("layer").Int()] = identifier.Of(t)
	}
	return found
}

func TestAThingKeepsItsIdentityThroughAnyEditsAndNoOtherTakesIt(t *testing.T) {
	for seed := range uint64(60) {
		random, label := rand.New(rand.NewPCG(seed, 0)), 0
		name := func() value.Value { return value.Str([]string{"", "coin", "coin", "door"}[random.IntN(4)]) }
		s := record.New()
		for range 5 {
			s.NoteIdentities()
			before := identities(s)
			for range 6 {
				all := slices.Collect(s.Root.All)
				one, other := all[random.IntN(len(all))], all[random.IntN(len(all))]
				takeOut := func() {
					one.Parent.Children = slices.DeleteFunc(one.Parent.Children, func(t *record.Thing) bool { return t == one })
				}
				switch edit := random.IntN(8); {
				case edit < 3 || one == s.Root:
					label++
					added := s.NewThing()
					added.Props = value.Record(value.M("name", name()), value.M("x", value.Int(random.IntN(2))), value.M("layer", value.Int(label)))
					one.Add(added)
				case edit == 3:
					one.Props = one.Props.With("name", name())
				case edit == 4:
					one.Props = one.Props.With("x", value.Int(random.IntN(3)))
				case edit == 5:
					takeOut()
				case edit == 6 && !one.KeepGUID:
					one.GUID = s.NewGUID(one)
				case !slices.Contains(slices.Collect(one.All), other):
					takeOut()
					other.Add(one)
				}
			}
			s = parsed(t, written(s))
			owners := map[record.Identity]int{}
			for label, is := range before {
				owners[is] = label
			}
			for label, is := range identities(s) {
				was, old := before[label]
				if owner, taken := owners[is]; old && is != was || taken && owner != label {
					t.Fatalf("seed %d: the Thing on layer %d has another identity in %s", seed, label, written(s))
				}
				owners[is] = label
			}
		}
	}
}

func TestAFileGainsAGUIDOnlyWhereAnEditWouldChangeAnIdentity(t *testing.T) {
	s := parsed(t, `{"objects": [{"name": "hero", "children": [{"name": "hat"}]}, {"name": "coin", "x": 1}, {"name": "coin", "x": 2}]}`)
	first, hero := written(s), s.Root.Children[0]
	s.NoteIdentities()
	hero.Props = hero.Props.With("x", value.Int(50))
	if text := written(s); strings.Contains(text, "guid") {
		t.Errorf("moving a Thing with a name of its own gave %s", text)
	}
	hero.Props = value.Record(value.M("name", value.Str("knight")))
	if text := written(s); strings.Count(text, "guid") != 1 {
		t.Errorf("a rename gave %s", text)
	}
	if hero.Props = value.Record(value.M("name", value.Str("hero"))); written(s) != first {
		t.Errorf("undoing it gave %s", written(s))
	}
}

func TestTwoBranchesThatRenameLikeThingsMergeWithNoClash(t *testing.T) {
	var objects []any
	for n, name := range []string{"tree", "rock"} {
		s := parsed(t, fmt.Sprintf(`{"objects": [{"name": "Thing", "layer": %d}]}`, n+1))
		s.NoteIdentities()
		added := s.Root.Children[0]
		added.Props = added.Props.With("name", value.Str(name))
		file, _ := value.Parse(written(s))
		objects = append(objects, file.Get("objects").Item(0).JSON())
	}
	if merged := identities(parsed(t, fmt.Sprintf(`{"objects": [%s, %s]}`, objects...))); merged[1] == merged[2] {
		t.Error("they share an identity")
	}
}
