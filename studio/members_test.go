package studio

import (
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"diorama/runtime/diag"
	"diorama/ui/kit/widgets"
	"diorama/ui/kit/widgets/widgettest"
)

func TestRenamingAFieldKeepsItsValuesAndOneUndoTakesItBack(t *testing.T) {
	d := openDesk(t, poisoned, "rate")
	before, hp := string(d.ed.Doc.Bytes()), d.hpAfterASecond()
	d.fill("name", "Per second")
	if d.hero("poison.perSecond").Num() != 7.5 || d.hpAfterASecond() != hp || d.at.name != "perSecond" {
		t.Errorf("the scene is\n%s", d.ed.Doc.Bytes())
	}
	if d.ed.Undo(); string(d.ed.Doc.Bytes()) != before || d.at.name != "rate" {
		t.Errorf("one undo left %q open in\n%s", d.at.name, d.ed.Doc.Bytes())
	}
	d.fill("name", "dealt")
	if d.field(d.page.object, "name").Reason() == "" {
		t.Error("a name that is taken was not refused")
	}
}

func TestRenamingTheComponentOrAnActionCarriesItsUses(t *testing.T) {
	d := openDesk(t, poisoned, "events.cured")
	d.fill("name", "healed")
	d.want("actions/cure/steps/2/event", `"healed"`)
	d.Open("poison")
	d.fill("id", "venom")
	if d.current.ID != "venom" || d.hero("venom.rate").Num() != 7.5 || len(d.ed.Doc.Problems()) > 0 {
		t.Errorf("%v in\n%s", d.ed.Doc.Problems(), d.ed.Doc.Bytes())
	}
	if d.ed.Undo(); d.current.ID != "poison" {
		t.Errorf("after an undo, %q is open", d.current.ID)
	}
}

func TestARefusedRenameListsTheUsesThatItCouldNotFollow(t *testing.T) {
	d := openDesk(t, poisoned, "onTick")
	d.typeCode("const key = 'rate'; self[key] = 1")
	d.Reveal(diag.Place{Component: "poison", Member: "rate"})
	d.fill("name", "speed")
	d.MustSay("is not renamed", "poison.onTick, line 1")
}

func TestRenamingAMemberOfARecordKeepsTheRowsOfItsDefault(t *testing.T) {
	d := openDesk(t, `{"projectComponents": [{"id": "shop", "fields": {"wares": {"type": "list",
		"of": {"type": "record", "fields": {"cost": "number"}}, "default": [{"cost": 3}, {"cost": 4}]}}}]}`, "")
	d.Reveal(diag.Place{Component: "shop", Member: "wares"})
	for _, entry := range widgettest.All[*widgets.Entry](d.Top()) {
		if entry.Text == "cost" {
			d.Enter(entry, "price")
		}
	}
	if got := d.current.Record.At("fields", "wares", "default").JSON(); got != `[{"price":3},{"price":4}]` {
		t.Errorf("the default is %s", got)
	}
}

func TestALossyChangeOfTypeWarnsFirst(t *testing.T) {
	d := openDesk(t, poisoned, "rate")
	d.pick("number", "integer")
	d.MustSay("7.5 would become 8")
	d.Press(nil, "Cancel")
	d.want("fields/rate/type", `"number"`)
	d.pick("number", "enum")
	d.Press(nil, "Change anyway")
	d.want("fields/rate", `{"type":"enum","options":["one","two"]}`)
	d.pick("enum", "number")
	if d.Says("Change anyway") {
		d.Press(nil, "Change anyway")
	}
	if got := d.hero("poison.rate").Num(); got != 7.5 {
		t.Errorf("the saved value is now %v", got)
	}
}

func TestEveryTypeCanBeChosenAndLimitsCannotBreakTheComponent(t *testing.T) {
	d := openDesk(t, poisoned, "dealt")
	shown := "number"
	for kind := range typeNotes {
		d.pick(shown, string(kind))
		if shown = string(kind); d.current.Definition == nil || d.current.Definition.Fields.Get("dealt").Type != kind {
			t.Fatalf("as %s: %v", kind, d.ed.Doc.Problems())
		}
	}
	d.Reveal(diag.Place{Component: "poison", Member: "rate"})
	d.fill("min", "500")
	d.MustSay("min above its max")
	d.fill("max", "")
	d.want("fields/rate", `{"type":"number","default":2,"min":0}`)
}

func TestADefaultCanBeAnExpressionWhichTheBenchWorksOut(t *testing.T) {
	d := openDesk(t, poisoned, "rate")
	d.fill("default", "=get('health').hp / 10")
	d.want("fields/rate/default", `"=get('health').hp / 10"`)
	d.Press(d.bench.object, "Run")
	d.MustSay("health.hp  30 → 27")
}

func TestParametersAreAddedRenamedAndRemoved(t *testing.T) {
	d := openDesk(t, poisoned, "actions.cure")
	d.Picture("studio-steps")
	d.Press(nil, "Add parameter")
	test.Type(d.Canvas.Focused(), "quiet")
	d.Key(fyne.KeyReturn)
	d.pick("number", "boolean")
	d.want("actions/cure/params/quiet", `{"type":"boolean"}`)
	d.Press(nil, "Remove this parameter")
	d.MustSay("bonus")
	d.want("actions/cure/params", `{"quiet":{"type":"boolean"}}`)
}

func TestAMigrationRunsWhenTheVersionIsRaised(t *testing.T) {
	d := openDesk(t, poisoned, "")
	d.addMember(migrations, "")
	d.typeCode("self.rate *= 2")
	d.Press(nil, "Raise the version and migrate")
	if got := d.hero("poison.rate").Num(); got != 15 {
		t.Errorf("rate is %v in\n%s", got, d.ed.Doc.Bytes())
	}
}

func TestAHandlerIsPickedFromTheEventsAndTriedThroughItsSibling(t *testing.T) {
	d := openDesk(t, poisoned, "")
	d.addMember(handlers, "Damaged")
	d.MustSay("event.amount")
	d.addStep("Set Rate")
	d.pick("Send health.damaged", "Damage")
	d.Enter(d.field(d.bench.object, "amount"), "1")
	d.Press(d.bench.object, "Run")
	d.MustSay("poison.rate  2 → 0")
	d.Press(d.page.object, "More")
	d.Choose("Delete")
	d.want("handlers", "")
}
