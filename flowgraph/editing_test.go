package flowgraph

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/test"

	"diorama/internal/edit"
	"diorama/runtime/geom"
	"diorama/runtime/value"
	"diorama/ui/kit/theme"
	"diorama/ui/kit/widgets"
	"diorama/ui/kit/widgets/widgettest"
)

const hurting = `{"id": "hit", "kind": "event", "event": "health.healed"},
	{"id": "hurt", "kind": "componentAction", "component": "health", "action": "damage", "params": {"amount": 2}},
	{"id": "roll", "kind": "value", "value": "=random(2, 6)"}, {"id": "pause", "kind": "wait", "seconds": 1},`

func TestWiresAreDrawnMovedAndCutWithTheMouse(t *testing.T) {
	d := open(t, heroWith(hurting, ""))
	d.drag(d.out("hit", "next"), d.in("hurt", ""))
	d.drag(d.in("hurt", "amount"), d.out("hit", "hp"))
	d.drag(d.out("hurt", "next"), d.head("pause"))
	d.wantWires("hit>hurt hit.hp>hurt.amount hurt>pause")
	d.drag(d.out("roll", "value"), d.in("hurt", "amount"))
	d.wantWires("hit>hurt hurt>pause roll.value>hurt.amount")
	d.drag(d.in("hurt", "amount"), d.in("pause", "seconds"))
	d.wantWires("hit>hurt hurt>pause roll.value>pause.seconds")
	d.drag(d.in("pause", "seconds"), d.free())
	d.clickWith(d.out("hit", "next"), desktop.MouseButtonPrimary, fyne.KeyModifierAlt)
	d.wantWires("hurt>pause")
	d.ed.Undo()
	d.Key(fyne.KeyT)
	d.click(d.board.strands[1].path.middle())
	d.Key(fyne.KeyDelete)
	d.wantWires("hit>hurt")
}

func TestAWrongDropSaysWhyAndChangesNothing(t *testing.T) {
	d := open(t, heroWith(hurting, ""))
	for why, ends := range map[string][2]geom.Vec{
		"Source is a Thing, but Amount needs a number": {d.out("hit", "source"), d.in("hurt", "amount")},
		"Amount takes a value":                         {d.out("hit", "next"), d.in("hurt", "amount")},
		"Both of these ports lead out":                 {d.out("hit", "next"), d.out("hurt", "next")},
		"Running starts here":                          {d.out("hurt", "next"), d.head("hit")},
	} {
		d.dragTo(ends[0], ends[1])
		d.MustSay(why)
		d.sheet.DragEnd()
	}
	if d.ed.Project.Modified() {
		t.Error("the scene was changed")
	}
}

func TestAWireDroppedOnTheCanvasOffersWhatFits(t *testing.T) {
	d := open(t, heroWith(hurting, "hit>hurt"))
	d.drag(d.out("hit", "source"), d.free())
	if d.Says("Healed") {
		t.Error("an event is offered for a value")
	}
	d.Choose("Kill")
	d.wantWires("hit>hurt hit.source>kill.target")
	d.rightClick(d.board.strands[0].path.middle())
	d.Choose("Insert a node…")
	d.Choose("Is alive")
	d.wantWires("hit>isAlive hit.source>kill.target isAlive.true>hurt")
}

func TestAnEmptyFlowIsOfferedEventsFirst(t *testing.T) {
	for query, want := range map[string]string{"touch": "enter", "destroy": "destroy", "is touching": "isTouching"} {
		d := open(t, `{"objects": [{"name": "hero", "components": [{"type": "collider"}]}]}`)
		d.rightClick(d.free())
		d.Type(d.Top(), query)
		d.Key(fyne.KeyReturn)
		d.box(want)
	}
}

func TestAValueThatNothingAsksForGivesWayToAnEvent(t *testing.T) {
	d := open(t, heroWith(hurting, "hit>hurt"))
	d.rightClick(d.free())
	d.Type(d.Top(), "key")
	d.Key(fyne.KeyReturn)
	d.box("keyPressed")
}

func TestADragIsOneStepAndEscapeCancelsIt(t *testing.T) {
	d := open(t, heroWith(hurting, "hit>hurt"))
	before, hit, hurt := d.board.flow, d.box("hit").rect, d.box("hurt").rect
	d.dragTo(d.head("hit"), d.free())
	d.Key(fyne.KeyEscape)
	if d.sheet.DragEnd(); d.ed.Project.Modified() || d.box("hit").rect != hit {
		t.Error("Escape left a change")
	}
	d.drag(hit.Min.Sub(geom.Vec{X: 20, Y: 20}), hurt.Min.Add(geom.Vec{X: 30, Y: 30}))
	d.drag(d.head("hurt"), d.head("hurt").Add(geom.Vec{X: 41, Y: 15}))
	if by := (geom.Vec{X: 40, Y: 16}); d.box("hit").rect.Min != hit.Min.Add(by) || d.box("hurt").rect.Min != hurt.Min.Add(by) {
		t.Errorf("the selection went to %v and %v", d.box("hit").rect, d.box("hurt").rect)
	}
	if d.ed.Undo(); !d.board.flow.Equal(before) {
		t.Errorf("undo left %s", d.board.flow.JSON())
	}
}

func TestPastedNodesGetIdsAndWiresOfTheirOwn(t *testing.T) {
	d := open(t, heroWith(hurting, "hit>hurt roll.value>hurt.amount"))
	d.click(d.head("hurt"))
	d.clickWith(d.head("roll"), desktop.MouseButtonPrimary, fyne.KeyModifierShift)
	d.sheet.TypedShortcut(&fyne.ShortcutCopy{})
	d.sheet.TypedShortcut(&fyne.ShortcutPaste{})
	d.wantWires("hit>hurt roll.value>hurt.amount roll2.value>hurt2.amount")
	d.sheet.TypedShortcut(&fyne.ShortcutCut{})
	d.wantWires("hit>hurt roll.value>hurt.amount")
	d.ed.Select(d.ed.Top()[1])
	d.sheet.TypedShortcut(&fyne.ShortcutPaste{})
	d.wantWires("roll.value>hurt.amount")
	fyne.CurrentApp().Clipboard().SetContent("hello")
	d.sheet.TypedShortcut(&fyne.ShortcutPaste{})
	d.MustSay("clipboard holds no nodes")
}

func TestACommentCarriesItsNodesAndKeepsThemWhenTidied(t *testing.T) {
	d := open(t, heroWith(hurting, "hit>hurt hurt>pause"))
	d.selectBoxes(d.box("hurt"), d.box("pause"))
	d.addComment()
	d.Enter(d.Top(), "Ouch <b>")
	d.drag(d.head("comment"), d.head("comment").Add(geom.Vec{X: -80, Y: 240}))
	d.selectBoxes()
	d.Key(fyne.KeyT)
	if frame := d.box("comment"); frame.title != "Ouch <b>" || !slices.Equal(d.board.inside(frame), []*box{d.box("hurt"), d.box("pause")}) {
		t.Errorf("the comment %q holds %v", frame.title, d.board.inside(frame))
	}
}

func TestValuesAreEditedOnTheNodeAndInTheInspector(t *testing.T) {
	d := open(t, heroWith(hurting, ""))
	amount := func() string { return d.box("hurt").Record.At("params", "amount").JSON() }
	d.click(d.box("hurt").within(d.box("hurt").rows[0].chip).Center())
	if d.Enter(d.Top(), "=event.hp"); amount() != `"=event.hp"` || d.Canvas.Overlays().Top() != nil {
		t.Errorf("the amount is %s", amount())
	}
	d.Type(d.inspector.controls[1].CanvasObject, "7 * 6")
	hero := d.subject.thing
	d.ed.Select(d.ed.Top()[1]) // with no Return
	if d.ed.Select(hero); amount() != `"=7 * 6"` {
		t.Errorf("half-typed text gave %s", amount())
	}
	d.click(d.head("hurt"))
	d.choose(slot{d.subject, "hurt", "action"}, fyne.Position{}, nil)
	if d.Choose("Revive"); d.box("hurt").title != "Revive" || d.box("hurt").note != nil {
		t.Errorf("the node is %s", d.box("hurt").Record)
	}
}

func TestSlipsExplainThemselvesAndOfferACure(t *testing.T) {
	d := open(t, heroWith(`{"id": "go", "kind": "event", "event": "timer.fired"}, {"id": "set", "kind": "set", "path": "vars.lives", "value": 3},
		{"id": "heal", "kind": "componentAction", "component": "health", "action": "heal", "params": {"much": 1}}, {"id": "odd", "kind": "wait"}`, "gone>odd"))
	d.Picture("slips")
	for id, words := range map[string]string{"go": "This Thing has no Timer", "set": `no variable "lives"`, "heal": `no parameter "much"`, "odd": `"gone", which is not there`} {
		d.wantNote(id, words)
		d.mend(id)
		d.wantNote(id, "")
	}
	if problems := d.ed.Doc.Problems(); len(problems) > 0 {
		t.Error(problems)
	}
}

const poisoned = `{"projectComponents": [{"id": "poison", "actions": {"cure": {"params": {"bonus": "number"}, "graph": "curing"}},
		"graphs": {"curing": {"nodes": [{"id": "start", "kind": "start"}]}}}],
	"objects": [{"name": "hero", "components": [{"type": "poison"}], "flow": {"nodes": [{"id": "v", "kind": "value", "value": 1},
		{"id": "cure", "kind": "componentAction", "component": "poison", "action": "cure"}], "wires": [{"from": "v.value", "to": "cure.bonus"}]}}]}`

func TestDeletingAParameterFlagsItsWireAndUndoRestoresIt(t *testing.T) {
	d := open(t, poisoned)
	d.must(d.ed.Doc.Components.Set("poison", "Delete", d.ed.Doc.Scene().Definitions[0].WithAt([]string{"actions", "cure", "params"}, value.Value{})))
	d.wantNote("cure", "poison.cure has no such parameter")
	if !d.box("cure").socket("bonus", false).ghost {
		t.Error("the wire does not end on a marked port")
	}
	d.ed.Undo()
	d.wantNote("cure", "")
	d.wantWires("v.value>cure.bonus")
}

func TestAComponentsGraphIsEditedInItsDefinition(t *testing.T) {
	ed := widgettest.Editor(t, poisoned)
	var d desk
	d.Screen = widgettest.Open(t, 900, 500, func() fyne.CanvasObject {
		d.Panel = NewEmbedded(ed)
		return widgets.Row(0, widgets.Grow(d.Panel), widgets.Sized(300, 0, d.Inspector()))
	})
	d.ShowGraph("poison", "curing")
	d.drag(d.out("start", "bonus"), d.free())
	d.Choose("Wait")
	d.MustSay("from Start: Bonus")
	if got := ed.Doc.Scene().Definitions[0].At("graphs", "curing", "wires").JSON(); got != `[{"from":"start.bonus","to":"wait.seconds"}]` {
		t.Errorf("the definition holds %s", got)
	}
}

func TestAnInheritedFlowIsEditedInItsBlueprintUntilItIsOverridden(t *testing.T) {
	d := open(t, `{"blueprints": [{"id": "imp", "object": {"components": [{"type": "health"}], "flow": `+flowText(hurting, "")+`}}],
		"objects": [{"name": "a", "blueprint": "imp"}, {"name": "b", "blueprint": "imp"}]}`)
	d.MustSay("changes reach every instance")
	d.drag(d.out("hit", "next"), d.in("hurt", ""))
	d.Press(nil, "Make its own")
	d.drag(d.out("hurt", "next"), d.in("pause", ""))
	if other, source := d.ed.Flow(d.ed.Top()[1]); other.Fold("wires").Len() != 1 || source != edit.Inherited {
		t.Errorf("the other instance has %s", other.Fold("wires"))
	}
	d.Press(nil, "Revert")
	d.wantWires("hit>hurt")
}

func TestWhatCannotBeReadIsShownAndKept(t *testing.T) {
	odd := `7, {"kind": "mystery", "id": "m", "x": "far", "y": 1e300, "keep": [1]}, {"id": "m", "kind": "wait"}, {"kind": "comment", "text": 5, "width": -1},
		{"id": "j", "kind": "componentCondition", "params": {"a": 1}}, {"id": "s", "kind": "script", "body": 3},`
	d := open(t, heroWith(hurting+odd, "m.true>j.b j.x>m.y a>b hit.next>hit.next pause>pause"))
	for _, b := range d.board.boxes {
		d.selectBoxes(b)
		d.Canvas.Capture()
	}
	d.selectBoxes()
	d.tidy()
	d.Picture("unreadable")
	d.wantWires("m.true>j.b j.x>m.y a>b hit>hit pause>pause")
	if nodes := d.board.flow.Fold("nodes"); nodes.Item(4).JSON() != "7" || nodes.Item(5).Get("keep").JSON() != "[1]" {
		t.Errorf("the nodes became %s", nodes.JSON())
	}
}

func TestAWireGoesRoundTheNodesInItsWay(t *testing.T) {
	d := open(t, heroWith(hurting, "hit>pause pause>hurt hit.hp>hurt.amount hurt>pause"))
	for _, s := range d.board.strands {
		for _, b := range d.board.boxes {
			if slices.ContainsFunc(s.path, func(c curve) bool { return c.crosses(b.rect.Grow(-2)) }) {
				t.Errorf("%s runs behind %s", s.name, b.ID)
			}
		}
	}
}

func BenchmarkGoalPan500Nodes(b *testing.B) {
	var nodes, wires strings.Builder
	for i := range 125 {
		x, y := i%6*720, i/6*200
		fmt.Fprintf(&nodes, `{"id": "e%[1]d", "kind": "event", "event": "health.healed", "x": %[2]d, "y": %[5]d},
			{"id": "q%[1]d", "kind": "componentCondition", "component": "health", "condition": "isBelow", "x": %[3]d, "y": %[5]d},
			{"id": "a%[1]d", "kind": "componentAction", "component": "health", "action": "damage", "x": %[4]d, "y": %[5]d},
			{"id": "v%[1]d", "kind": "value", "value": "=random(1, %[1]d)", "x": %[3]d, "y": %[6]d},`, i, x, x+240, x+480, y, y+112)
		fmt.Fprintf(&wires, "e%[1]d>q%[1]d q%[1]d.true>a%[1]d v%[1]d>a%[1]d.amount e%[1]d.source>a%[1]d.target ", i)
	}
	test.NewApp().Settings().SetTheme(theme.New(true))
	ed := widgettest.Editor(b, heroWith(nodes.String(), wires.String()))
	ed.Select(ed.Top()[0])
	s := New(ed).sheet
	s.Resize(fyne.NewSize(1280, 720))
	for _, zoom := range []float64{1, detailZoom, titleZoom, s.framing(boundsOf(s.panel.board.boxes), leastZoom).zoom} {
		b.Run(fmt.Sprintf("zoom=%.2f", zoom), func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				s.view, s.steered = camera{geom.Vec{X: float64(i % 100 * 3), Y: float64(i % 100)}, zoom}, true
				s.Render(1280, 720)
			}
		})
	}
}

func TestThePickerLeadsToTheFlowOfABlueprintAndBack(t *testing.T) {
	d := open(t, `{"blueprints": [{"id": "shot", "object": {"flow": `+flowText(hurting, "hit>hurt")+`}}], "objects": [{"name": "a"}]}`)
	d.Press(nil, "a")
	d.Choose("shot")
	d.wantWires("hit>hurt")
	d.Press(nil, "Blueprint shot")
	if d.Choose("Scene"); d.subject.thing != d.ed.Doc.SceneID() || d.ed.EditingBlueprint() != "" {
		t.Errorf("it shows %s", d.subject.title(d.ed))
	}
}

func TestAnEventMatchesAnythingUntilAValueIsChosen(t *testing.T) {
	d := open(t, heroWith(hurting, ""))
	d.click(d.head("hit"))
	d.Press(d.Inspector(), "Any")
	if got := d.box("hit").Record.Fold("match").JSON(); got != `{"amount":0}` {
		t.Errorf("the match is %s", got)
	}
	if d.Press(d.Inspector(), "Remove this value"); d.box("hit").Record.Fold("match").IsSet() {
		t.Errorf("the node is %s", d.box("hit").Record)
	}
}

func TestANewVariableAndItsNodeAreOneStep(t *testing.T) {
	d := open(t, heroWith(hurting, ""))
	d.drag(d.out("hit", "next"), d.free())
	d.Choose("New variable…")
	d.Answer("coins")
	d.wantWires("hit>set")
	if got := d.box("set").Record.Fold("value").Str(); got != "=vars.coins + 1" || d.box("set").note != nil {
		t.Errorf("the node is %s", d.box("set").Record)
	}
	if d.ed.Undo(); d.ed.Project.Modified() {
		t.Error("one undo did not take it all back")
	}
}

func TestNodesThatNeverRunSaySoUntilTheyAreWired(t *testing.T) {
	d := open(t, heroWith(`{"id": "s", "kind": "start"}, {"id": "a", "kind": "wait"}, {"id": "b", "kind": "wait"},
		{"id": "v", "kind": "value", "value": 1}, {"id": "c", "kind": "comment"}`, "a>b v>b.seconds"))
	for id, want := range map[string]string{"s": "", "c": "", "a": "Never runs: nothing leads to it",
		"b": "Never runs either", "v": "Unused: nothing that runs reads it"} {
		if got := d.box(id).idle; got != want {
			t.Errorf("%s says %q; want %q", id, got, want)
		}
	}
	if problems := d.board.graph.Problems; len(problems) > 0 {
		t.Errorf("it has the problems %v", problems)
	}
	d.drag(d.out("s", "next"), d.in("a", ""))
	for _, b := range d.board.boxes {
		if b.idle != "" {
			t.Errorf("%s still says %q", b.ID, b.idle)
		}
	}
}
