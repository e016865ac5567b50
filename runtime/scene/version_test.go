package scene_test

import (
	"testing"

	"diorama/runtime/builtin"
	"diorama/runtime/scene"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// laterRegistry has the built-ins, with one of them raised to version 2 by a migration.
func laterRegistry(id string, step func(value.Value) value.Value) *world.Registry {
	var all []*world.Definition
	for _, def := range builtin.NewRegistry().List() {
		if def.ID == id {
			raised := *def
			raised.Version = 2
			raised.Migrate = map[int]func(value.Value) (value.Value, error){1: func(v value.Value) (value.Value, error) { return step(v), nil }}
			def = &raised
		}
		all = append(all, def)
	}
	return world.NewRegistry(all...)
}

func TestMMSOfTodayIsMigratedOnceWhenABuiltInIsRaised(t *testing.T) {
	today := open(t, "a.mms", `T { Health { hp = 5 } Animation { name = "a" } }`).mms()
	for id, c := range map[string]struct {
		step func(value.Value) value.Value
		want string
	}{
		"health": {func(v value.Value) value.Value { return v.With("hp", value.Num(v.Get("hp").Num()*10)) }, `"hp": 50 `},
		"animation": {func(v value.Value) value.Value {
			path := []string{"clips", "0", "name"}
			return v.WithAt(path, value.Str(v.At(path...).Str()+"2"))
		}, `"name": "a2"`},
	} {
		text := today
		for range 2 {
			registry := laterRegistry(id, c.step)
			file, err := scene.Parse("a.mms", []byte(text), registry)
			if err != nil {
				t.Fatal(err)
			}
			later := opened{file, registry}
			wantAll(t, squeezed(later.json()), c.want, `"version": 2`)
			text = later.mms()
		}
	}
}

func TestAnIdIsDeclaredWithASmallLetterAndUsedInAnyCase(t *testing.T) {
	used := open(t, "a.json", `{"projectComponents": [{"id": "poison"}], "objects": [{"components": [{"type": "POISON"}]}]}`)
	if problems := used.problems(); problems != "" {
		t.Error(problems)
	}
	wantAll(t, open(t, "a.json", `{"projectComponents": [{"id": "Poison"}]}`).problems(), `"Poison" is not a valid name`, "small letter")
}
