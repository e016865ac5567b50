package edit

import "testing"

func TestThePreviewShowsATextsValueAndNotItsSource(t *testing.T) {
	d := newDesk(t, `{'variables': {'gold': 12345}, 'objects': [
		{'name': 'live', 'components': [{'type': 'text', 'fields': {'text': '{vars.gold + thing.layer} gold'}}]},
		{'name': 'plain', 'components': [{'type': 'text', 'fields': {'text': '12345 gold'}}]}]}`)
	if live, plain := d.Thing(d.ids("#live")[0]).Bounds(), d.Thing(d.ids("#plain")[0]).Bounds(); live != plain {
		t.Errorf("the live text covers %v, and the same words %v", live, plain)
	}
}
