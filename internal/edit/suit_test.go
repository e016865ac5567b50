package edit

import "testing"

func TestAddComponentSuitsANewColliderToEachShape(t *testing.T) {
	d := newDesk(t, `{'objects': [
		{'name': 'ball', 'components': [{'type': 'shape', 'fields': {'kind': 'ellipse'}}]},
		{'name': 'egg', 'components': [{'type': 'shape', 'fields': {'kind': 'ellipse', 'width': 90}}]},
		{'name': 'crate', 'components': [{'type': 'shape'}]},
		{'name': 'boxed', 'components': [{'type': 'shape', 'fields': {'kind': 'star'}}, {'type': 'collider'}]}]}`)
	before := d.text()
	must(t, d.AddComponent(d.ids("#ball", "#egg", "#crate", "#boxed"), "body"))
	for name, want := range map[string]string{"ball": "circle", "egg": "polygon", "crate": "box", "boxed": "box"} {
		thing := d.Thing(d.id("#" + name))
		if kind, _ := thing.Get("collider.kind"); kind.Str() != want || thing.Component("body") == nil {
			t.Errorf("%s has a %v, want a %s and a body", name, kind, want)
		}
	}
	if d.Undo(); d.text() != before {
		t.Errorf("one undo left %s", d.text())
	}
}
