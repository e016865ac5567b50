package studio

import (
	"path/filepath"
	"slices"
	"testing"

	"fyne.io/fyne/v2"

	"diorama/ui/kit/widgets"
	"diorama/ui/kit/widgets/widgettest"
)

func TestPoisonIsMadeWithNoCodeAndConvertsToAScriptThatDoesTheSame(t *testing.T) {
	d := openDesk(t, `{"objects": [{"name": "hero"}]}`, "")
	d.Picture("studio-empty")
	d.ed.SelectAll()
	d.Press(nil, "New component")
	d.Answer("Poison")
	d.Press(nil, "Require…")
	d.Choose("Health")
	d.Picture("studio-component")
	d.Press(nil, "Attach to hero")
	d.addMember(fields, "Rate")
	d.fill("default", "6")
	d.Picture("studio-field")
	d.addMember(events, "Cured")
	d.addMember(actions, "Cure")
	d.addStep("Set Rate")
	d.addStep("Emit cured")
	d.want("actions/cure/steps", `[{"op":"set","path":"self.rate","value":0},{"op":"emit","event":"cured"}]`)
	d.addMember(conditions, "Active")
	d.fill("value", "self.rate > 0")
	d.addMember(hooks, "Every tick")
	d.addStep("Damage")
	d.fill("amount", "=self.rate * dt")
	d.MustSay("Run Health: Damage with amount rate × seconds per tick", "Fast path")
	if problems := d.ed.Doc.Problems(); len(problems) > 0 {
		t.Fatal(problems)
	}
	steps := d.hpAfterASecond()
	d.Press(nil, "Script")
	d.want("onTick/kind", `"script"`)
	if script := d.hpAfterASecond(); script != steps || steps < 23.99 || steps > 24.01 {
		t.Errorf("the Steps leave %v hp and the script %v, want 24", steps, script)
	}
}

func TestTheFormAndTheOutlineFoldAway(t *testing.T) {
	d := openDesk(t, poisoned, "actions.cure")
	d.MustSay("Add parameter")
	if d.Press(nil, "Hide or show the name and the parameters"); d.Says("Add parameter") {
		t.Error("the form still shows")
	}
	if d.outline.rows.OnFold(0); len(d.outline.lines) != 2 || d.at.name != "cure" {
		t.Errorf("the outline has %d lines, and %q is open", len(d.outline.lines), d.at.name)
	}
}

func TestTheBenchShowsChangedFieldsAndEventsAndLeavesTheSceneAlone(t *testing.T) {
	d := openDesk(t, poisoned, "")
	d.Enter(d.field(d.bench.object, "rate"), "6")
	d.Press(d.bench.object, "Run")
	d.MustSay("health.hp  30 → 24", "health.damaged × 60")
	d.pick("Play one second", "Cure")
	d.Enter(d.field(d.bench.object, "bonus"), "2")
	d.Press(d.bench.object, "Run")
	d.MustSay("poison.rate  6 → 0", "health.hp  24 → 26", "poison.cured")
	d.Picture("studio-bench")
	if d.ed.Project.Modified() {
		t.Error("the bench changed the document")
	}
}

func TestDeletingSaysWhoUsesItAndImportBringsItBack(t *testing.T) {
	d := openDesk(t, poisoned, "")
	file := filepath.Join(t.TempDir(), "poison.component.json")
	menu := func(title string) {
		d.Press(d.page.object, "More")
		d.Choose(title)
	}
	saveAs := func() {
		entries := widgettest.All[*widgets.Entry](d.Top())
		d.Type(entries[len(entries)-1], file)
		d.Key(fyne.KeyReturn)
	}
	menu("Export…")
	saveAs()
	menu("Delete…")
	d.MustSay("hero")
	d.Press(nil, "Delete")
	d.Press(nil, "Import…")
	saveAs()
	if d.current.ID != "poison" || d.hero("poison.rate").Num() != 7.5 {
		t.Errorf("the scene is\n%s", d.ed.Doc.Bytes())
	}
	if d.Import("hero.png") || !d.Import(file) {
		t.Error("it takes the wrong files")
	}
	d.MustSay("Replace poison?")
}

func TestABuiltInIsShownButCannotBeChanged(t *testing.T) {
	d := openDesk(t, poisoned, "")
	d.Open("health")
	d.MustSay("cannot be changed", "damage(amount)")
	d.Picture("studio-builtin")
	if entries := widgettest.All[*widgets.Entry](d.page.object); len(entries) > 0 {
		t.Errorf("its page has %d entries", len(entries))
	}
}

func TestEveryPageOfABrokenRecordOpens(t *testing.T) {
	d := openDesk(t, `{"projectComponents": [{"id": "poison", "requires": 5, "fields": {"Bad name": 1, "a": {"type": "nmber"}, "b": {"type": "list", "of": 3}},
		"events": {"e": 7}, "actions": {"x": {"params": {"p": []}, "steps": [5, {"op": "fly"}, {"op": "if", "then": 3}]}, "y": {"kind": "odd"}},
		"conditions": {"c": {"steps": 4}}, "handlers": {"": null}, "migrate": {"one": []}, "graphs": {"g": 1}, "onTick": {"graph": "none"}}, 7]}`, "")
	d.MustSay("not a valid name")
	for _, e := range slices.Clone(d.outline.lines) {
		if !e.builtIns {
			d.open(e.component, e.member)
			d.Top()
		}
	}
	if d.ed.Project.Modified() {
		t.Error("looking changed the document")
	}
}
