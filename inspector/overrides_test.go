package inspector

import (
	"testing"

	"diorama/internal/edit"
	"diorama/ui/kit/widgets/widgettest"
)

func TestPlayShowsLiveValuesWhichCanBeKept(t *testing.T) {
	d := open(t, `{"objects": [{"name": "a", "components": [{"type": "mover", "fields": {"vx": 60}}]}]}`, "a")
	var asked string
	d.panel.OnWhy = func(_ edit.ID, path string) { asked = path }
	for range 30 {
		d.Step()
	}
	if x := d.row("Transform", "x").Value().Num(); x != 30 {
		t.Errorf("x shows %v", x)
	}
	d.rowMenu("Transform", "x", "Why this value?")
	d.Enter(d.row("Mover", "vx"), "90")
	d.rowMenu("Mover", "vx", "Keep this value")
	d.Stop()
	if d.want("a", "mover.vx", "90"); d.row("Transform", "x").Value().Num() != 0 || asked != "x" {
		t.Errorf("after Stop it says %q; it asked about %q", widgettest.Texts(d.panel), asked)
	}
}

func TestASpawnedThingsRowKeepsItsValueInTheBlueprintOrSaysWhyNot(t *testing.T) {
	d := open(t, `{"blueprints": [{"id": "rock", "object": {"components": [{"type": "mover"}]}}], "objects": [{"name": "a", "blueprint": "rock"}]}`)
	d.Step()
	if _, err := d.Eval(`runtime.spawn('rock', {name: 'b', x: 5})`); err != nil {
		t.Fatal(err)
	}
	d.choose("b")
	if keep := d.row("Transform", "x").Menu()[0]; !keep.Disabled || keep.Detail != "each spawned Thing has its own" {
		t.Errorf("x offers %+v", keep)
	}
	d.Enter(d.row("Mover", "vx"), "90")
	d.rowMenu("Mover", "vx", "Keep this value in the blueprint")
	d.Enter(d.row("Mover", "vy"), "20")
	d.cardMenu("Mover", "Keep these values in the blueprint")
	d.Stop()
	d.want("a", "mover.vx", "90")
	d.want("a", "mover.vy", "20")
}

func TestOverridesAreRevertedAndAppliedByRowOrAllAtOnce(t *testing.T) {
	d := open(t, `{"blueprints": [{"id": "goblin", "object": {"components": [{"type": "health", "fields": {"hp": 10}}]}}],
		"objects": [{"name": "a", "blueprint": "goblin"}, {"name": "b", "blueprint": "goblin"}]}`, "a")
	d.Enter(d.row("Health", "hp"), "20")
	d.rowMenu("Health", "hp", "Revert to the blueprint's")
	d.want("a", "health.hp", "10")
	d.Enter(d.row("Health", "hp"), "25")
	d.rowMenu("Health", "hp", "Apply to the blueprint")
	d.want("b", "health.hp", "25")
	d.Enter(d.row("Health", "maxHp"), "50")
	d.Enter(d.row("Transform", "layer"), "2")
	d.Press(nil, "2 overrides")
	d.MustSay("Health: Max HP 50, not 30")
	d.Picture("overrides")
	d.Press(nil, "Revert layer")
	d.Press(nil, "Update blueprint")
	d.want("b", "health.maxHp", "50")
	d.want("b", "layer", "0")
	d.Press(nil, "No overrides")
	d.Press(nil, "Unpack")
	if instance, _ := d.Doc.Blueprints.InstanceOf(d.id("a")); instance != 0 {
		t.Error("it is still an instance")
	}
}
