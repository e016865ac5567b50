package world_test

import (
	"slices"
	"strings"
	"testing"

	"diorama/runtime/builtin"
	"diorama/runtime/field"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

func TestAttachBringsRequirementsAndDetachNamesDependents(t *testing.T) {
	var trail []string
	f := load(t, `{"objects": [{"name": "a"}]}`,
		world.Definition{ID: "base", OnAttach: noting(&trail, "+base"), OnDetach: noting(&trail, "-base")},
		world.Definition{ID: "top", Requires: []string{"base"}, Fields: counter(), OnAttach: noting(&trail, "+top"), OnDetach: noting(&trail, "-top")})
	f.Start()
	a := f.find("#a")
	_, err := a.Attach("Top", parse(`{"n": "3"}`))
	f.ok(err)
	f.expect("attached", a.Serialize().JSON(), `[{"type":"base","version":1,"fields":{}},{"type":"top","version":1,"fields":{"n":3}}]`)
	f.expect("refused", a.Detach("base", world.Refuse), "base is required by top; detach with cascade or force")
	f.ok(a.Detach("base", world.Cascade))
	f.expect("hooks", trail, "[a:+base a:+top a:-top a:-base]")
	_, err = a.Attach("top", value.Value{})
	f.ok(err)
	f.ok(a.SetEnabled("top", false))
	f.ok(a.Detach("base", world.Force))
	f.expect("forced", a.Serialize().JSON(), `[{"type":"top","version":1,"fields":{"n":0},"enabled":false}]`)
}

func TestARemovedRequirementStaysOffAndPlaceholdersAreInert(t *testing.T) {
	f := load(t, `{"objects": [
		{"name": "a", "components": [{"type": "healthBar"}, {"type": "nosuch"}, {"type": "health", "fields": {"hp": 4, "maxHp": "lots"}}]},
		{"name": "b", "components": [{"type": "healthBar"}], "removed": ["health"]},
		{"name": "c", "components": [{"type": "health", "version": 9}]}]}`)
	f.expect("a", f.find("#a").List(), "[health healthBar]")
	f.expect("a's fields", []value.Value{f.get("#a", "health.hp"), f.get("#a", "health.maxHp")}, "[4 30]")
	f.expect("b", f.find("#b").List(), "[healthBar]")
	f.expect("c", f.find("#c").List(), "[]")
}

func TestUpdateTakesAllOfAPatchOrNone(t *testing.T) {
	f := load(t, `{"objects": [{"name": "a", "components": [{"type": "health"}]}]}`)
	f.expect("error", f.find("#a").Update("health", parse(`{"hp": 1, "maxHp": "abc"}`)), `maxHp cannot be "abc": it needs a number`)
	f.expect("hp", f.get("#a", "health.hp"), 30)
	f.expect("misspelt", f.find("#a").Update("health", parse(`{"maxHps": 1}`)), `health has no field "maxHps"; try "maxHp"`)
}

func TestDispatchSkipsWhatIsMissingOrOffAndNamesWhatIsUnknown(t *testing.T) {
	f := load(t, `{"objects": [{"name": "a", "components": [{"type": "health"}]}, {"name": "bare"}]}`)
	f.Start()
	a := f.find("#a")
	_, err := a.Run("health", "damag", value.Value{})
	f.expect("unknown", err, `health has no action "damag"; try "damage"`)
	_, err = a.Run("health", "damage", parse(`{"amount": "x"}`))
	f.expect("bad parameter", err, `amount cannot be "x": it needs a number`)
	alive, err := f.find("#bare").Check("health", "isAlive", value.Value{})
	f.expect("missing", []any{alive, err}, "[false <nil>]")
	f.ok(a.SetEnabled("health", false))
	_, err = a.Run("health", "kill", value.Value{})
	alive, _ = a.Check("health", "isAlive", value.Value{})
	f.expect("off", []any{alive, err, f.get("#a", "health.hp")}, "[false <nil> 30]")
}

func TestPlayEndRestoresTheInitialFields(t *testing.T) {
	f := load(t, `{"objects": [{"name": "a", "components": [{"type": "up", "fields": {"n": 1}}]}]}`, world.Definition{
		ID: "up", Fields: counter(), OnAttach: body(func(c *world.Call) { *count(c) += 10 }), OnTick: body(func(c *world.Call) { *count(c)++ })})
	f.Start()
	f.Tick()
	f.expect("in play", f.get("#a", "up.n"), 12)
	f.End()
	f.expect("after", f.get("#a", "up.n"), 11)
}

func TestTheRegistryRefusesBadDefinitions(t *testing.T) {
	registry := builtin.NewRegistry()
	register := func(d world.Definition) error {
		d.Record = value.Record()
		def, err := world.Declare(d)
		if err != nil {
			return err
		}
		return registry.Register(def)
	}
	for _, d := range []world.Definition{{ID: "one", Requires: []string{"two"}}, {ID: "two", Requires: []string{"three"}}} {
		if err := register(d); err != nil {
			t.Fatal(err)
		}
	}
	for want, d := range map[string]world.Definition{
		"three requires one requires two requires three": {ID: "three", Requires: []string{"one"}},
		"is taken by the component one":                  {ID: "oNe"},
		"a word of MMS":                                  {ID: "action"},
		"not a valid name":                               {ID: "9lives"},
		`the name "hP" is taken`:                         {ID: "x", Fields: field.Specs{field.Number("hp", 0, ""), field.Number("hP", 0, "")}},
	} {
		if err := register(d); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %s", d.ID, err, want)
		}
	}
	if err := register(world.Definition{ID: "health"}); err != nil {
		t.Fatal(err)
	}
	if registry.DropProject(); !slices.Equal(registry.List(), builtin.NewRegistry().List()) || registry.Get("one") != nil || registry.Get("Health").IsProject() {
		t.Error("the built-ins are not as they were")
	}
}

func TestABuiltInCannotKeepStateOutsideItsFields(t *testing.T) {
	type leaky struct{ N, Secret float64 }
	defer func() {
		if message, _ := recover().(string); !strings.Contains(message, "Secret is not a field") {
			t.Errorf("got %q", message)
		}
	}()
	world.Define[leaky](world.Definition{ID: "leaky", Fields: counter()})
}
