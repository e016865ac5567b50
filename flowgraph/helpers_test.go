package flowgraph

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"diorama/runtime/geom"
	"diorama/ui/kit/widgets"
	"diorama/ui/kit/widgets/widgettest"
)

// desk is a Panel in a test window, worked as a user would.
type desk struct {
	widgettest.Screen
	*Panel
}

// open shows the flow of a scene's first Thing.
func open(t testing.TB, scene string) desk {
	t.Helper()
	ed := widgettest.Editor(t, scene)
	ed.Select(ed.Top()[0])
	var d desk
	d.Screen = widgettest.Open(t, 1280, 720, func() fyne.CanvasObject {
		d.Panel = New(ed)
		return widgets.Row(0, widgets.Grow(d.Panel), widgets.Sized(300, 0, d.Inspector()))
	})
	ed.OnFlush(func() { widgets.Flush(d.Canvas) })
	return d
}

// flowText returns a flow of some nodes, and of wires written as "from>to".
func flowText(nodes, wires string) string {
	var list []string
	for wire := range strings.FieldsSeq(wires) {
		from, to, _ := strings.Cut(wire, ">")
		list = append(list, `{"from": "`+from+`", "to": "`+to+`"}`)
	}
	return `{"nodes": [` + nodes + `], "wires": [` + strings.Join(list, ",") + `]}`
}

func heroWith(nodes, wires string) string {
	return `{"variables": {"score": 0}, "objects": [{"name": "hero", "components": [{"type": "health"}], "flow": ` + flowText(nodes, wires) + `},
		{"name": "rock"}]}`
}

func (d desk) box(id string) *box {
	d.T.Helper()
	if d.board.byKey[id] == nil {
		d.T.Fatalf("there is no node %s in %s", id, d.board.flow.JSON())
	}
	return d.board.byKey[id]
}

func (d desk) head(id string) geom.Vec { return d.box(id).rect.Min.Add(geom.Vec{X: 60, Y: 14}) }

func (d desk) in(id, port string) geom.Vec  { return d.box(id).socket(port, false).position() }
func (d desk) out(id, port string) geom.Vec { return d.box(id).socket(port, true).position() }

func (d desk) event(at geom.Vec, button desktop.MouseButton, held fyne.KeyModifier) *desktop.MouseEvent {
	where := d.sheet.onCanvas(at)
	return &desktop.MouseEvent{PointEvent: fyne.PointEvent{AbsolutePosition: where, Position: where.Subtract(widgets.PositionOf(d.sheet))},
		Button: button, Modifier: held}
}

func (d desk) clickWith(at geom.Vec, button desktop.MouseButton, held fyne.KeyModifier) {
	d.sheet.clicks = widgets.Clicks{}
	d.sheet.MouseDown(d.event(at, button, held))
	d.sheet.MouseUp(nil)
}

func (d desk) click(at geom.Vec)      { d.clickWith(at, desktop.MouseButtonPrimary, 0) }
func (d desk) rightClick(at geom.Vec) { d.clickWith(at, desktop.MouseButtonSecondary, 0) }

func (d desk) dragTo(from, to geom.Vec) {
	d.sheet.clicks = widgets.Clicks{}
	d.sheet.MouseDown(d.event(from, desktop.MouseButtonPrimary, 0))
	d.sheet.MouseMoved(d.event(to, 0, 0))
}

func (d desk) drag(from, to geom.Vec) {
	d.dragTo(from, to)
	d.sheet.DragEnd()
}

// free returns a point of the empty canvas, below all nodes.
func (d desk) free() geom.Vec {
	all := boundsOf(d.board.boxes)
	return geom.Vec{X: all.Min.X + 40, Y: all.Max.Y + 60}
}

func (d desk) wantWires(want string) {
	d.T.Helper()
	var names []string
	for _, w := range d.board.graph.Wires {
		names = append(names, w.Name())
	}
	if got := strings.Join(names, " "); got != want {
		d.T.Errorf("the wires are %q; want %q", got, want)
	}
}

func (d desk) wantNote(id, words string) {
	d.T.Helper()
	if n := d.box(id).note; (n == nil) != (words == "") || n != nil && !strings.Contains(n.text, words) {
		d.T.Errorf("the note on %s is %+v; want %q", id, n, words)
	}
}

func (d desk) mend(id string) { d.click(d.box(id).within(d.box(id).note.remedies[0].button).Center()) }

func (d desk) must(err error) {
	d.T.Helper()
	if err != nil {
		d.T.Fatal(err)
	}
}
