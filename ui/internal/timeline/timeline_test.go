package timeline

import (
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"diorama/internal/edit"
	"diorama/ui/kit/form"
	"diorama/ui/kit/widgets/widgettest"
)

const rig = `{"objects": [{"name": "rig", "children": [{"name": "hand", "x": 10}], "components": [{"type": "animation", "fields": {"clips": [
	{"name": "wave", "mode": "looping", "length": 2, "keyframes": [
		{"at": 0, "actions": [{"component": "thing", "action": "moveTo", "params": {"x": 100, "y": 0}, "over": 1}]},
		{"at": 1.5, "actions": [{"component": "thing", "action": "hide", "targets": ["#hand"]}]}]}]}}]}, {"name": "lamp"}]}`

type desk struct {
	widgettest.Screen
	*Panel
}

func open(t *testing.T, selected string) *desk {
	d, editor := &desk{}, widgettest.Editor(t, rig)
	d.Screen = widgettest.Open(t, 720, 170, func() fyne.CanvasObject {
		d.Panel = New(editor, func() {})
		return d.Content
	})
	editor.Select(d.id(selected))
	d.Top()
	return d
}

func (d *desk) id(name string) edit.ID {
	id, _ := d.editor.Find(0, "#"+name)
	return id
}

func (d *desk) point(seconds float64, y float32) fyne.PointEvent {
	d.track.settle()
	return fyne.PointEvent{Position: fyne.NewPos(float32(d.track.xOf(seconds)), y)}
}

func (d *desk) pressAt(seconds float64, y float32) {
	d.track.MouseDown(&desktop.MouseEvent{PointEvent: d.point(seconds, y), Button: desktop.MouseButtonPrimary})
}

func (d *desk) row(name string) *form.Row {
	rows := widgettest.All[*form.Row](d.Content)
	return rows[slices.IndexFunc(rows, func(r *form.Row) bool { return r.Spec().Name == name })]
}

func TestAColourIsKeyedOnAThingWithNoClip(t *testing.T) {
	d := open(t, "lamp")
	d.Press(nil, "Add a clip")
	d.pressAt(0.5, 5)
	d.Press(nil, "Keyframe")
	d.Choose("Colour")
	d.Enter(d.row("color"), "red")
	d.Picture("timeline")
	d.editor.Play()
	d.editor.Tick(61)
	if c := d.editor.Read([]edit.ID{d.id("lamp")}, "color").Value.String(); c != "#ff0000" {
		t.Errorf("a second in, the lamp is %s:\n%s", c, d.editor.Doc.Bytes())
	}
}

func TestAPreviewPosesTheViewportAndNeverTheDocument(t *testing.T) {
	d := open(t, "rig")
	before := string(d.editor.Doc.Bytes())
	d.pressAt(0.5, 5)
	if x := d.editor.Thing(d.id("rig")).X; x != 50 || string(d.editor.Doc.Bytes()) != before || d.editor.Project.Modified() {
		t.Errorf("the rig is at %v in\n%s", x, d.editor.Doc.Bytes())
	}
	if d.editor.Select(d.id("lamp")); d.editor.Thing(d.id("rig")).X != 0 {
		t.Error("the pose outlasted the selection")
	}
}

func TestDraggingAKeyframePastAnotherIsOneStepAndEscapeCancels(t *testing.T) {
	d := open(t, "rig")
	before := string(d.editor.Doc.Bytes())
	drag := func() {
		d.pressAt(0, laneMiddle)
		for _, seconds := range []float64{0.7, 1.8} {
			d.track.Dragged(&fyne.DragEvent{PointEvent: d.point(seconds, laneMiddle)})
		}
	}
	drag()
	d.Key(fyne.KeyEscape)
	if d.track.DragEnd(); string(d.editor.Doc.Bytes()) != before {
		t.Errorf("Escape left\n%s", d.editor.Doc.Bytes())
	}
	drag()
	if d.track.DragEnd(); d.key != 1 || d.keyframes()[0].At != 1.5 || d.keyframes()[1].At != 1.8 {
		t.Errorf("keyframe %d is selected in %s", d.key, d.open().Record.JSON())
	}
	if d.editor.Undo(); string(d.editor.Doc.Bytes()) != before {
		t.Errorf("one undo left\n%s", d.editor.Doc.Bytes())
	}
}

func TestAnyActionIsKeyedOnTheSelectedPartOfARig(t *testing.T) {
	d := open(t, "hand")
	d.pressAt(1.5, 5)
	d.Press(nil, "Keyframe")
	d.Choose("Damage")
	d.Enter(d.row("amount"), "=random(1, 3)")
	got := d.open().Record.Get("keyframes").At("1", "actions", "1").JSON()
	if !strings.HasPrefix(got, `{"component":"health","action":"damage","targets":["#hand"],"params":{"amount":"=random(1, 3)"}`) {
		t.Errorf("the action is %s", got)
	}
}

func TestDeleteRemovesTheSelectedKeyframe(t *testing.T) {
	d := open(t, "rig")
	d.pressAt(1.5, laneMiddle)
	d.MustSay("Thing: Hide on #hand")
	if d.Key(fyne.KeyDelete); len(d.keyframes()) != 1 || d.keyframes()[0].At != 0 {
		t.Errorf("it left %s", d.open().Record.JSON())
	}
}
