package ui

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"fyne.io/fyne/v2"

	"diorama/internal/edit"
	"diorama/runtime/geom"
	"diorama/runtime/render"
)

// threeThings has a turned parent with a child, a ball, and a floor that fills the view.
const threeThings = `{"objects": [
	{"name": "floor", "x": 480, "y": 270, "components": [{"type": "shape", "fields": {"width": 960, "height": 540}}]},
	{"name": "box", "x": 100, "y": 100, "rotation": 90, "components": [{"type": "shape"}],
	 "children": [{"name": "lid", "x": 100, "components": [{"type": "shape"}]}]},
	{"name": "ball", "tags": ["toy"], "x": 300, "y": 100, "components": [{"type": "shape", "fields": {"kind": "ellipse", "width": 60, "height": 60}}]}]}`

func writeScene(t testing.TB, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

// bench is an Editor with no window, and a mouse.
type bench struct {
	*edit.Editor
	t    testing.TB
	held fyne.KeyModifier
	snap float64
}

func newBench(t testing.TB, text string) *bench {
	t.Helper()
	ed, err := edit.Open(writeScene(t, "a.scene.json", text), "")
	if err != nil {
		t.Fatal(err)
	}
	return &bench{Editor: ed, t: t}
}

func (b *bench) id(name string) edit.ID {
	b.t.Helper()
	id, _ := b.Find(0, "#"+name)
	if id == 0 {
		b.t.Fatalf("there is no %s", name)
	}
	return id
}

func (b *bench) at(x, y float64) pointer {
	return pointer{at: geom.Vec{X: x, Y: y}, pixel: 1, view: geom.Rect{Max: geom.Vec{X: 960, Y: 540}}, held: b.held, snap: b.snap}
}

// drag presses at one point and lets go at another, by way of the middle.
func (b *bench) drag(with tool, x1, y1, x2, y2 float64) {
	d := pressWith(b.Editor, with, b.at(x1, y1))
	if d == nil {
		return
	}
	if d.move != nil {
		d.move(b.at((x1+x2)/2, (y1+y2)/2))
		d.move(b.at(x2, y2))
	}
	d.release(b.at(x2, y2))
}

func (b *bench) click(x, y float64) { b.drag(moveTool{b.Editor}, x, y, x, y) }

func (b *bench) wantSelected(names ...string) {
	b.t.Helper()
	var got []string
	for _, id := range b.Selection() {
		got = append(got, b.Name(id))
	}
	if !slices.Equal(got, names) {
		b.t.Fatalf("selected %q, want %q", got, names)
	}
}

func (b *bench) want(name, path string, want float64) {
	b.t.Helper()
	if got := b.Read([]edit.ID{b.id(name)}, path).Value.Num(); got != want {
		b.t.Errorf("%s.%s is %v, want %v", name, path, got, want)
	}
}

func TestAClickPicksWhatIsPainted(t *testing.T) {
	b := newBench(t, threeThings)
	b.click(290, 90)
	b.wantSelected("ball")
	b.click(273, 73) // inside the ball's box, but not the ball
	b.wantSelected("floor")
	b.click(-50, -50)
	b.wantSelected()
	if b.Project.Modified() {
		t.Error("clicking changed the scene")
	}
}

func TestShiftClickAndABoxSelectMany(t *testing.T) {
	b := newBench(t, threeThings)
	b.drag(moveTool{b.Editor}, 20, 20, 400, 150) // it starts on the floor, which must not move
	b.wantSelected("box", "ball")
	b.held = fyne.KeyModifierShift
	b.click(100, 200)
	b.click(290, 90)
	b.wantSelected("box", "lid")
	b.want("floor", "x", 480)
}

func TestADragIsOneUndoStepAndEscapeTakesItBack(t *testing.T) {
	b := newBench(t, threeThings)
	before := string(b.Doc.Bytes())
	b.drag(moveTool{b.Editor}, 95, 195, 125.4, 205) // the lid, whose parent is turned
	b.want("lid", "x", 110)
	b.want("lid", "y", -30)
	if b.Undo(); string(b.Doc.Bytes()) != before || b.UndoLabel() != "" {
		t.Errorf("one undo left %s", b.Doc.Bytes())
	}
	d := pressWith(b.Editor, moveTool{b.Editor}, b.at(290, 90))
	d.move(b.at(400, 400))
	if d.cancel(); string(b.Doc.Bytes()) != before || b.UndoLabel() != "" {
		t.Errorf("Escape left %s", b.Doc.Bytes())
	}
}

func TestAParentAndItsChildMoveOnce(t *testing.T) {
	b := newBench(t, threeThings)
	b.Select(b.id("lid"), b.id("box"))
	b.drag(moveTool{b.Editor}, 90, 90, 100, 90)
	b.want("box", "x", 110)
	b.want("lid", "y", 0)
}

func TestGizmosKeepToTheirAxisAndSnap(t *testing.T) {
	b := newBench(t, threeThings)
	b.Select(b.id("ball"))
	b.snap = 16
	b.drag(moveTool{b.Editor}, 350, 100, 373, 180)
	b.want("ball", "x", 320)
	b.want("ball", "y", 100)
	b.drag(rotateTool{b.Editor}, 320+armLength, 100, 324, 200)
	b.want("ball", "rotation", 90)
	b.drag(scaleTool{b.Editor}, 320, 150, 320, 201) // its x arm now points down
	b.want("ball", "scaleX", 2)
	b.want("ball", "scaleY", 1)
}

func TestManyThingsTurnAboutTheirMiddle(t *testing.T) {
	b := newBench(t, threeThings)
	b.Select(b.id("ball"), b.id("box"))
	b.drag(rotateTool{b.Editor}, 200+armLength, 100, 200, 300)
	b.want("ball", "x", 200)
	b.want("ball", "y", 200)
	b.want("box", "rotation", 180)
}

func TestNudgesInARowAreOneStep(t *testing.T) {
	b := newBench(t, threeThings)
	b.Select(b.id("ball"))
	for range 3 {
		if err := nudge(b.Editor, geom.Vec{X: 1}); err != nil {
			t.Fatal(err)
		}
	}
	b.want("ball", "x", 303)
	b.Undo()
	b.want("ball", "x", 300)
}

func TestAComponentsHandleIsDragged(t *testing.T) {
	b := newBench(t, `{"objects": [{"name": "guard", "x": 100, "y": 100,
		"components": [{"type": "shape"}, {"type": "patrol", "fields": {"points": [[0, 0], [200, 200]]}}]}]}`)
	b.Select(b.id("guard"))
	handles := handlesOf(b.Editor)
	from := slices.DeleteFunc(handles, func(h handle) bool { return h.Field != "points" })[1].At
	b.drag(moveTool{b.Editor}, from.X, from.Y, from.X+50, from.Y)
	b.want("guard", "patrol.points.1.x", 250)
	b.want("guard", "x", 100)
}

func TestAnInstanceIsSelectedWholeAndThenByPart(t *testing.T) {
	b := newBench(t, `{"blueprints": [{"id": "goblin", "object": {"components": [{"type": "shape"}],
		"children": [{"name": "club", "x": -60, "components": [{"type": "shape"}]}]}}],
		"objects": [{"name": "grik", "blueprint": "goblin", "x": 200, "y": 200}]}`)
	b.click(140, 200)
	b.wantSelected("grik")
	b.click(140, 200)
	b.wantSelected("club")
}

func TestTheEyedropperTakesTheClick(t *testing.T) {
	b := newBench(t, threeThings)
	b.Select(b.id("box"))
	var picked edit.ID
	b.Pick(func(id edit.ID) { picked = id })
	b.click(300, 100)
	if b.wantSelected("box"); picked != b.id("ball") {
		t.Errorf("picked %q", b.Name(picked))
	}
}

func TestDuplicatingAgainRepeatsTheLastMove(t *testing.T) {
	b, copier := newBench(t, threeThings), new(duplicator)
	b.Select(b.id("ball"))
	for i := range 3 {
		if err := copier.duplicate(b.Editor); err != nil {
			t.Fatal(err)
		}
		if i == 0 {
			b.drag(moveTool{b.Editor}, 350, 90, 360, 90)
		}
	}
	b.want("ball4", "x", 510)
	b.want("ball4", "y", 100)
	if b.Undo(); b.Count() != 6 {
		t.Errorf("one undo left %d Things", b.Count())
	}
}

func TestAlignAndSpaceGoByTheLooks(t *testing.T) {
	b := newBench(t, `{"objects": [{"name": "a", "components": [{"type": "shape"}]}, {"name": "c", "x": 300, "y": 9},
		{"name": "b", "x": 20, "y": 50, "components": [{"type": "shape", "fields": {"height": 100}}]}]}`)
	b.SelectAll()
	if err := errors.Join(align(b.Editor, geom.Vec{Y: 1}, 1), spaceEvenly(b.Editor, geom.Vec{X: 1})); err != nil {
		t.Fatal(err)
	}
	b.want("a", "y", 84)
	b.want("c", "y", 100)
	b.want("b", "x", 150)
}

func TestZoomKeepsThePointUnderThePointer(t *testing.T) {
	size, mouse, from := geom.Vec{X: 800, Y: 600}, geom.Vec{X: 120, Y: 500}, camera{geom.Vec{X: 33, Y: -7}, 1}
	for _, zoom := range []float64{0.3, 4, 1e9, 0} {
		to := from.zoomed(zoom, mouse, size)
		if got := to.transform(size).Apply(invert(from.transform(size)).Apply(mouse)); got.Sub(mouse).Len() > 1 {
			t.Errorf("at zoom %v the point went to %v", zoom, got)
		}
	}
}

func TestACornerResizesAndLeavesTheOppositeOneWhereItIs(t *testing.T) {
	b := newBench(t, threeThings)
	b.Select(b.id("ball"))
	b.drag(moveTool{b.Editor}, 270, 70, 230, 110)
	for path, want := range map[string]float64{"shape.width": 100, "shape.height": 20, "x": 280, "y": 120, "scaleX": 1} {
		b.want("ball", path, want)
	}
	b.Undo()
	b.held = fyne.KeyModifierShift
	b.drag(moveTool{b.Editor}, 330, 130, 390, 0)
	b.want("ball", "shape.height", 120)
	b.held = 0
	b.drag(moveTool{b.Editor}, 390, 190, 0, 0) // past the other corner
	b.want("ball", "shape.width", 1)

	b.Select(b.id("lid")) // its parent is turned, so its width runs down
	b.drag(moveTool{b.Editor}, 116, 216, 116, 248)
	b.want("lid", "shape.width", 64)
	b.want("lid", "x", 116)
}

func TestACornerScalesWhatHasNoWidthOfItsOwn(t *testing.T) {
	b := newBench(t, `{"objects": [{"name": "sign", "scaleX": -1, "components": [{"type": "text", "fields": {"text": "Hello"}}]}]}`)
	b.Select(b.id("sign"))
	box := func() geom.Rect { return render.Extent(b.Thing(b.id("sign"))) }
	before := box()
	b.drag(moveTool{b.Editor}, before.Max.X, before.Min.Y, 200, -100)
	want := geom.Rect{Min: geom.Vec{X: before.Min.X, Y: -100}, Max: geom.Vec{X: 200, Y: before.Max.Y}}
	if got := box(); got.Min.Sub(want.Min).Len() > 0.1 || got.Max.Sub(want.Max).Len() > 0.1 || b.Thing(b.id("sign")).ScaleX > -1 {
		t.Errorf("it covers %v, want %v", got, want)
	}
}
