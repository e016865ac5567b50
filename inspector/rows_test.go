package inspector

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"diorama/internal/edit"
	"diorama/runtime/value"
	"diorama/ui/kit/widgets"
	"diorama/ui/kit/widgets/widgettest"
)

func TestRenamingFollowsRefsAndARefSaysWhatItFinds(t *testing.T) {
	d := open(t, twoThings, "hero")
	d.Enter(d.panel, "Bob's #2")
	d.choose("goblin")
	d.MustSay("→ Bob's #2")
	d.Enter(d.row("Follow", "target"), "#nobody")
	d.MustSay("Finds nothing")
	d.Enter(d.row("Follow", "target"), "#a[")
	d.MustSay("column")
}

func TestTheEyedropperStoresAGUIDAsOneStep(t *testing.T) {
	d := open(t, twoThings, "goblin")
	before := string(d.Doc.Bytes())
	d.Press(d.row("Follow", "target"), "Pick a Thing in the scene or the hierarchy")
	d.Editor.Choose(d.id("hero"))
	if d.MustSay("→ hero"); !strings.HasPrefix(d.row("Follow", "target").Value().Str(), "@uuid:") {
		t.Errorf("the ref is %s", d.row("Follow", "target").Value())
	}
	if texts := widgettest.Texts(d.row("Follow", "target")); !slices.Contains(texts, "hero") || d.Says("@uuid") || d.Says("Escape cancels") {
		t.Errorf("after the pick it says %q", widgettest.Texts(d.Screen.Top()))
	}
	if d.Undo(); string(d.Doc.Bytes()) != before {
		t.Errorf("one undo left\n%s", d.Doc.Bytes())
	}
}

func TestADragOnALabelIsOneUndoStep(t *testing.T) {
	d := open(t, twoThings, "hero")
	label := widgettest.All[fyne.Draggable](d.row("Transform", "x"))[0]
	for range 5 {
		label.Dragged(&fyne.DragEvent{Dragged: fyne.Delta{DX: 4}})
	}
	label.DragEnd()
	d.want("hero", "x", "120")
	d.Undo()
	d.want("hero", "x", "100")
}

func TestAStarterImageIsBroughtIntoTheProject(t *testing.T) {
	d := open(t, `{"objects": [{"name": "a", "components": [{"type": "sprite", "fields": {"image": "gone.png"}}]}]}`, "a")
	d.MustSay("Cannot be read")
	d.Press(d.row("Sprite", "image"), "Choose a file")
	d.Type(d.Screen.Top(), "crate")
	d.MustSay("×")
	d.Picture("files")
	d.Key(fyne.KeyReturn)
	if d.want("a", "sprite.image", `"art/crate.png"`); d.Says("Cannot be read") {
		t.Error("the image cannot be read")
	}
}

func TestARefIsCompletedAndTakesANameWithoutItsSign(t *testing.T) {
	d := open(t, twoThings, "goblin")
	d.Type(d.row("Follow", "target"), "go")
	d.Key(fyne.KeyReturn)
	d.want("goblin", "follow.target", `"#goblin"`)
	d.Enter(d.row("Follow", "target"), "hero")
	d.want("goblin", "follow.target", `"#hero"`)
}

func TestASelectorCountsItsMatchesAsTheyChange(t *testing.T) {
	d := open(t, twoThings, "goblin")
	d.Attach(d.Selection(), "collider", value.Value{})
	d.Enter(d.row("Collider", "with"), ".tall")
	d.MustSay("2 matches")
	d.Remove([]edit.ID{d.id("hero")})
	d.MustSay("1 match")
}

func TestAFormulaForANumberNeedsNoEqualsSign(t *testing.T) {
	d := open(t, twoThings, "hero")
	d.Enter(d.row("Health", "hp"), "clamp(thing.x, 1, 9)")
	d.want("hero", "health.hp", `"=clamp(thing.x, 1, 9)"`)
	for _, slip := range []string{"-1,5", "1.2.3", "12px"} {
		d.Enter(d.row("Health", "maxHp"), slip)
		if got := d.row("Health", "maxHp").Value(); got.Kind() != value.KindNumber {
			t.Errorf("%s became %s", slip, got)
		}
	}
}

func TestTheSwitchKeepsWhatWasRefusedAsAValue(t *testing.T) {
	d := open(t, twoThings, "hero")
	row := d.row("Health", "hp")
	d.Enter(row, "dt")
	for _, o := range widgettest.All[fyne.Tappable](row) {
		if fmt.Sprintf("%T", o) == "*form.toggle" {
			o.Tapped(&fyne.PointEvent{})
		}
	}
	if got := widgettest.All[*widgets.Entry](d.Screen.Top())[0].Text; got != "dt" || row.Reason() != "" {
		t.Errorf("the editor holds %q, and the row says %q", got, row.Reason())
	}
	if d.Key(fyne.KeyReturn); row.Value().Str() != "=dt" {
		t.Errorf("Return left %s", row.Value())
	}
}

func TestTextCompletesVariablesBetweenBraces(t *testing.T) {
	d := open(t, `{"variables": {"score": 0}, "objects": [{"name": "a", "components": [{"type": "text"}]}]}`, "a")
	entry := d.Type(d.row("Text", "text"), "Well done\nScore: {sco")
	d.Key(fyne.KeyReturn)
	test.Type(entry, "}")
	d.Flush()
	d.want("a", "text.text", `"Well done\nScore: {vars.score}"`)
}

func TestASpriteSuggestsItsClips(t *testing.T) {
	d := open(t, `{"objects": [{"name": "a", "components": [{"type": "sprite"}]}]}`, "a")
	d.Press(d.row("Sprite", "image"), "Choose a file")
	d.Type(d.Screen.Top(), "hero.json")
	d.Key(fyne.KeyReturn)
	d.Type(d.row("Sprite", "clip"), "ju")
	d.Key(fyne.KeyReturn)
	d.want("a", "sprite.clip", `"jump"`)
}

func TestAVariablesBareNameCompletesInAnExpression(t *testing.T) {
	d := open(t, `{"variables": {"score": 0}, "objects": [{"name": "a", "x": "=1"}]}`, "a")
	d.Type(d.row("Transform", "x"), "2 * score")
	d.Key(fyne.KeyReturn)
	d.Flush()
	d.want("a", "x", `"=2 * vars.score"`)
}
