package inspector

import (
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"diorama/internal/edit"
	"diorama/ui/kit/form"
	"diorama/ui/kit/widgets"
	"diorama/ui/kit/widgets/widgettest"
)

type desk struct {
	widgettest.Screen
	*edit.Editor
	panel *Inspector
}

const twoThings = `{"objects": [
	{"name": "hero", "tags": ["player", "tall"], "x": 100, "components": [{"type": "health", "fields": {"hp": 26}}, {"type": "healthBar"}]},
	{"name": "goblin", "tags": ["tall"], "x": 300, "components": [{"type": "health"}, {"type": "follow", "fields": {"target": "#hero"}}]}]}`

func open(t testing.TB, scene string, selected ...string) *desk {
	d := &desk{Editor: widgettest.Editor(t, scene)}
	d.Screen = widgettest.Open(t, 310, 900, func() fyne.CanvasObject {
		d.panel = New(d.Editor)
		return d.panel
	})
	d.choose(selected...)
	return d
}

func (d *desk) id(name string) edit.ID {
	id, err := d.Find(0, "#"+name)
	if id == 0 {
		d.T.Fatalf("no Thing %s: %v", name, err)
	}
	return id
}

func (d *desk) choose(names ...string) {
	var ids []edit.ID
	for _, name := range names {
		ids = append(ids, d.id(name))
	}
	d.Select(ids...)
}

func (d *desk) titles() (titles []string) {
	for _, card := range widgettest.All[*form.Card](d.panel) {
		titles = append(titles, card.Title())
	}
	return titles
}

func (d *desk) card(title string) *form.Card {
	d.T.Helper()
	i := slices.Index(d.titles(), title)
	if i < 0 {
		d.T.Fatalf("no card %q among %q", title, d.titles())
	}
	return widgettest.All[*form.Card](d.panel)[i]
}

func (d *desk) row(card, name string) *form.Row {
	d.T.Helper()
	for _, row := range widgettest.All[*form.Row](d.card(card)) {
		if row.Spec().Name == name {
			return row
		}
	}
	d.T.Fatalf("no row %q on %s", name, card)
	return nil
}

func (d *desk) rowMenu(card, name, title string) {
	d.T.Helper()
	widgets.ShowMenu(d.Canvas, fyne.Position{}, d.row(card, name).Menu()...)
	d.Screen.Choose(title)
}

func (d *desk) cardMenu(card, title string) {
	d.T.Helper()
	d.Press(d.card(card), "More")
	d.Screen.Choose(title)
}

func (d *desk) want(thing, path, want string) {
	d.T.Helper()
	if got := d.Read([]edit.ID{d.id(thing)}, path).Authored.JSON(); got != want {
		d.T.Errorf("%s %s is %s, want %s", thing, path, got, want)
	}
}

func (d *desk) wantCards(want string) {
	d.T.Helper()
	if got := strings.Join(d.titles(), ", "); got != want {
		d.T.Errorf("the cards are %s, want %s", got, want)
	}
}
