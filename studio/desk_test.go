package studio

import (
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"diorama/internal/edit"
	"diorama/runtime/diag"
	"diorama/runtime/value"
	"diorama/ui/kit/codeedit"
	"diorama/ui/kit/form"
	"diorama/ui/kit/widgets"
	"diorama/ui/kit/widgets/widgettest"
)

const poisoned = `{"projectComponents": [{
	"id": "poison", "label": "Poison", "category": "Combat", "icon": "drop", "requires": ["health"],
	"fields": {"rate": {"type": "number", "default": 2, "min": 0, "max": 100}, "dealt": "number"},
	"events": {"cured": {"payload": {"dealt": {"type": "number"}}}},
	"actions": {"cure": {"params": {"bonus": {"type": "integer"}}, "steps": [
		{"op": "set", "path": "self.rate", "value": 0},
		{"op": "if", "test": "params.bonus > 0", "then": [
			{"op": "run", "component": "health", "action": "heal", "params": {"amount": "=params.bonus"}}]},
		{"op": "emit", "event": "cured", "payload": {"dealt": "=self.dealt"}}]}},
	"conditions": {"active": "return self.rate > 0"},
	"onTick": {"kind": "script", "body": "self.dealt += self.rate * dt\nrun('health', 'damage', {amount: self.rate * dt})"}}],
	"objects": [{"name": "hero", "components": [{"type": "health"}, {"type": "poison", "fields": {"rate": 7.5}}]}]}`

type desk struct {
	widgettest.Screen
	ed *edit.Editor
	*Studio
}

func openDesk(t *testing.T, scene, member string) *desk {
	d := &desk{ed: widgettest.Editor(t, scene)}
	d.Screen = widgettest.Open(t, 1280, 500, func() fyne.CanvasObject {
		d.Studio = New(d.ed)
		return d.Studio
	})
	if member != "" {
		d.Reveal(diag.Place{Component: "poison", Member: member})
	}
	return d
}

// field returns the first row within root for a Spec's name.
func (d *desk) field(root fyne.CanvasObject, name string) *form.Row {
	d.T.Helper()
	d.Top()
	for _, row := range widgettest.All[*form.Row](root) {
		if row.Spec().Name == name {
			return row
		}
	}
	d.T.Fatalf("no row %q among %q", name, widgettest.Texts(root))
	return nil
}

func (d *desk) fill(name, text string) {
	d.T.Helper()
	d.Enter(d.field(d.page.object, name), text)
}

func (d *desk) pick(shown, title string) {
	d.T.Helper()
	lists := widgettest.All[*widgets.Select](d.Studio)
	test.Tap(lists[slices.IndexFunc(lists, func(s *widgets.Select) bool { return s.Selected == shown })])
	d.Choose(title)
}

func (d *desk) addMember(g *group, name string) {
	d.T.Helper()
	d.open(d.current.ID, member{group: g})
	if d.Press(nil, "Add "+g.noun); g.example != "" {
		d.Answer(name)
	} else if name != "" {
		d.Choose(name)
	}
}

func (d *desk) addStep(title string) {
	d.T.Helper()
	d.Press(d.body.steps["end"], "Add step")
	d.Choose(title)
}

func (d *desk) want(path, want string) {
	d.T.Helper()
	if got := d.current.Record.At(strings.Split(path, "/")...); got.IsSet() != (want != "") || want != "" && got.JSON() != want {
		d.T.Errorf("%s is %s, want %s", path, got.JSON(), want)
	}
}

func (d *desk) hero(path string) value.Value {
	id, _ := d.ed.Find(0, "#hero")
	return d.ed.Read([]edit.ID{id}, path).Value
}

func (d *desk) hpAfterASecond() float64 {
	d.ed.Play()
	defer d.ed.Stop()
	d.ed.Tick(60)
	return d.hero("health.hp").Num()
}

func (d *desk) code() *codeedit.Editor { return widgettest.All[*codeedit.Editor](d.page.object)[0] }

func (d *desk) typeCode(text string) {
	d.Canvas.Focus(d.code())
	d.code().TypedShortcut(&fyne.ShortcutSelectAll{})
	test.Type(d.code(), text)
}
