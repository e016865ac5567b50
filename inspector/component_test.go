package inspector

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"diorama/runtime/diag"
	"diorama/runtime/value"
	"diorama/ui/kit/form"
	"diorama/ui/kit/widgets"
	"diorama/ui/kit/widgets/widgettest"
)

func TestEveryBuiltInGetsARowForEachFieldThatIsNotHidden(t *testing.T) {
	d := open(t, `{"objects": [{"name": "a"}]}`, "a")
	for _, def := range d.Doc.Registry().List() {
		if def.Always {
			continue
		}
		if err := d.Attach(d.Selection(), def.ID, value.Value{}); err != nil {
			t.Fatal(err)
		}
		d.Screen.Top()
		for _, spec := range def.Fields {
			d.panel.Reveal(diag.Place{Component: def.ID, Member: spec.Name})
			if !spec.Hidden && d.row(def.Label, spec.Name).Reason() != "" {
				t.Errorf("%s.%s starts out as wrong", def.ID, spec.Name)
			}
		}
		d.Undo()
	}
	d.wantCards("Transform")
}

func TestAddComponentSaysWhatElseItAttaches(t *testing.T) {
	d := open(t, `{"objects": [{"name": "a"}]}`, "a")
	d.Press(nil, "Add component")
	d.Type(d.Screen.Top(), "hbar")
	d.MustSay("adds Health")
	d.Key(fyne.KeyReturn)
	d.wantCards("Transform, Health, Health Bar")
}

func TestRemovingARequiredComponentNamesTheDependentsAndOffersCascade(t *testing.T) {
	d := open(t, twoThings, "hero")
	d.Picture("inspector")
	d.cardMenu("Health", "Remove")
	d.MustSay("Health Bar requires Health")
	d.Press(nil, "Cancel")
	d.wantCards("Transform, Health, Health Bar")
	d.cardMenu("Health", "Remove")
	d.Press(nil, "Remove both")
	d.wantCards("Transform")
	d.Undo()
	d.want("hero", "health.hp", "26")
}

func TestACardIsCopiedPastedResetAndSwitchedOff(t *testing.T) {
	d := open(t, twoThings, "hero")
	d.cardMenu("Health", "Copy")
	d.cardMenu("Health", "Reset")
	d.want("hero", "health.hp", "30")
	d.choose("goblin")
	d.cardMenu("Health", "Paste values")
	d.want("goblin", "health.hp", "26")
	test.Tap(widgettest.All[*widgets.Check](d.card("Health").Tools)[0])
	d.want("goblin", "health.enabled", "false")
	d.cardMenu("Health", "Move down")
	d.wantCards("Transform, Follow, Health")
}

func TestAPlaceholderShowsItsDataAndWhy(t *testing.T) {
	d := open(t, `{"objects": [{"name": "a", "comments": ["Mind the gap"],
		"components": [{"type": "helth", "fields": {"hp": 7}}, {"type": "mover", "fields": {"vx": "fast", "wings": 2}}]}]}`, "a")
	d.MustSay("placeholder", `try "health"`, "hp = 7", `vx cannot be "fast"`, "no such field: wings", "Mind the gap")
	d.Picture("placeholder")
	d.cardMenu("helth", "Remove")
	d.Enter(d.card("Comments"), "")
	d.wantCards("Transform, Mover")
}

func TestEachCardLinksToItsReference(t *testing.T) {
	d := open(t, twoThings, "hero")
	d.Press(nil, "What Health does")
	d.MustSay("damage(amount)")
}

func TestAddComponentFindsByWhatAComponentDoes(t *testing.T) {
	for query, want := range map[string]string{"bounce": "Mover", "move": "Top-down", "jump": "Platformer", "max hp": "Health", "physics": "Body"} {
		d := open(t, `{"objects": [{"name": "a"}]}`, "a")
		d.Press(nil, "Add component")
		d.Type(d.Screen.Top(), query)
		d.Screen.Choose(want)
		d.card(want)
	}
}

func TestAdvancedRowsAreFoldedAwayUnlessTheyAreSet(t *testing.T) {
	d := open(t, `{"projectComponents": [{"id": "gun", "fields": {"shots": "integer", "jam": {"type": "number", "advanced": true},
		"kick": {"type": "number", "advanced": true}, "heat": {"type": "number", "advanced": true}}}],
		"objects": [{"name": "a", "components": [{"type": "gun", "fields": {"kick": 0}}]}, {"name": "b", "components": [{"type": "gun"}]}]}`, "a")
	want := func(rows string) {
		t.Helper()
		var names []string
		for _, row := range widgettest.All[*form.Row](d.card("Gun")) {
			names = append(names, row.Spec().Name)
		}
		if got := strings.Join(names, " "); got != rows {
			t.Errorf("the rows are %q, want %q", got, rows)
		}
	}
	want("shots kick")
	d.choose("b")
	want("shots")
	d.Press(nil, "3 more fields")
	want("shots jam kick heat")
	d.Enter(d.row("Gun", "heat"), "2")
	d.Press(nil, "Fewer fields")
	want("shots heat")
}

func TestARowComesOutWhenAnotherCallsForIt(t *testing.T) {
	d := open(t, `{"objects": [{"name": "a", "components": [{"type": "joint"}]}]}`, "a")
	for _, step := range []struct {
		path  string
		to    value.Value
		shown string
	}{
		{"joint.motor", value.Bool(true), "kind other limit motor motorSpeed motorForce collide"},
		{"joint.kind", value.Str("rope"), "kind other length limit motor motorSpeed motorForce thickness"},
		{"joint.motor", value.Bool(false), "kind other length limit motor thickness"},
	} {
		if err := d.Set(d.Selection(), step.path, step.to); err != nil {
			t.Fatal(err)
		}
		var names []string
		for _, row := range widgettest.All[*form.Row](d.card("Joint")) {
			names = append(names, row.Spec().Name)
		}
		if got := strings.Join(names, " "); got != step.shown {
			t.Errorf("after %s the rows are %q, want %q", step.path, got, step.shown)
		}
	}
}

func TestMoreFieldsLeavesOutThoseOfOtherKinds(t *testing.T) {
	for fields, want := range map[string]string{
		`{"kind": "rope"}`:                 "kind other anchor otherAnchor length limit min max motor motorSpeed motorForce thickness position",
		`{"kind": "weld"}`:                 "kind other anchor otherAnchor collide position",
		`{"kind": "weld", "frequency": 5}`: "kind other anchor otherAnchor frequency collide position",
	} {
		d := open(t, `{"objects": [{"name": "a", "components": [{"type": "joint", "fields": `+fields+`}]}]}`, "a")
		rows := func() (names []string) {
			for _, row := range widgettest.All[*form.Row](d.card("Joint")) {
				names = append(names, row.Spec().Name)
			}
			return names
		}
		d.Press(d.card("Joint"), form.Count(len(strings.Fields(want))-len(rows()), "more field"))
		if got := strings.Join(rows(), " "); got != want {
			t.Errorf("for %s the rows are %q, want %q", fields, got, want)
		}
	}
}

func TestAComponentThatIsFoundByItsSwitchComesWithThatOn(t *testing.T) {
	d := open(t, `{"objects": [{"name": "a"}]}`, "a")
	d.Press(nil, "Add component")
	d.Type(d.Screen.Top(), "Solid")
	d.Key(fyne.KeyReturn)
	d.wantCards("Transform, Collider")
	if solid, err := d.Thing(d.Selection()[0]).Get("collider.solid"); err != nil || !solid.Bool() {
		t.Errorf("solid is %v, %v", solid, err)
	}
	d.Undo()
	d.wantCards("Transform")
}
