package rewind

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"diorama/internal/playtest"
	"diorama/runtime/field"
	"diorama/runtime/ref"
	"diorama/runtime/value"
	"diorama/runtime/world"
	"diorama/ui/kit/widgets"
)

// offer is a row of "Save as play-test": a value, and what it should be.
type offer struct {
	playtest.Expectation
	what, shown string
	was         value.Value
	on          bool

	row        fyne.CanvasObject
	comparison *widgets.Select
	entry      *widgets.Entry
}

func newOffer(w *world.World, e playtest.Expectation, was value.Value, on bool) *offer {
	o := &offer{Expectation: e, what: "vars." + e.Path, shown: short(was), was: was, on: on, entry: widgets.NewEntry(nil)}
	if e.Thing != 0 {
		o.what = w.Thing(e.Thing).Title() + ": " + e.Path
	}
	check := widgets.NewCheck("", func(on bool) { o.on = on })
	check.Set(on, false)
	switchOn := func(string) {
		o.on = true
		check.Set(true, false)
	}
	o.comparison, o.entry.OnTyped = widgets.NewSelect(playtest.ComparisonNames[:playtest.IsAbout], switchOn), switchOn
	o.comparison.Selected = playtest.ComparisonNames[playtest.Is]
	switch was.Kind() {
	case value.KindNumber:
		if o.comparison.Options = playtest.ComparisonNames; was.Num() != float64(was.Int()) { // nobody means its last digit
			o.comparison.Selected = playtest.ComparisonNames[playtest.IsAbout]
		}
	case value.KindString:
		o.shown = was.Str()
	case value.KindThing:
		o.shown = ref.ByName(w.Thing(was.Thing()).Name())
	}
	o.entry.Reset(o.shown)
	name, note := widgets.NewLabel(o.what), widgets.NewDimLabel("was "+o.shown)
	name.Shrink, note.Shrink = true, true
	o.row = widgets.Row(6, check, widgets.Grow(name), widgets.Sized(104, 0, o.comparison), widgets.Sized(110, 0, o.entry), widgets.Sized(104, 0, note))
	return o
}

// claim reads the row. What was typed must be of the same sort as what it was.
func (o *offer) claim(w *world.World) (c playtest.Claim, err error) {
	c = playtest.Claim{Expectation: o.Expectation, Comparison: playtest.Comparison(slices.Index(playtest.ComparisonNames, o.comparison.Selected))}
	text := strings.TrimSpace(o.entry.Text)
	switch kind := o.was.Kind(); {
	case o.entry.Text == o.shown:
	case kind == value.KindString:
		c.Value = value.Str(o.entry.Text)
	case kind == value.KindNumber:
		if c.Value, err = field.Number("value", 0, "").Coerce(value.Str(cmp.Or(text, "?"))); err != nil {
			return c, fmt.Errorf("%s must be a number, not %q", o.what, text)
		}
	case kind == value.KindBool:
		if c.Value, err = field.Boolean("value", false, "").Coerce(value.Str(cmp.Or(text, "?"))); err != nil {
			return c, fmt.Errorf("%s must be true or false, not %q", o.what, text)
		}
	default:
		if c.Value, err = value.Parse(cmp.Or(text, "null")); err == nil {
			break
		}
		thing := w.Scene().Resolve(value.Str(text))
		if thing == nil {
			return c, fmt.Errorf("%s must be written as it was, or name a Thing; %q does neither", o.what, text)
		}
		c.Value = thing.Handle()
	}
	return c, nil
}
