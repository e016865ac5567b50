package form

import (
	"cmp"
	"image/color"
	"slices"

	"fyne.io/fyne/v2"

	"diorama/runtime/value"
	"diorama/ui/kit/codeedit"
	"diorama/ui/kit/theme"
	"diorama/ui/kit/widgets"
)

// mixedText stands in for values that differ.
const mixedText = "Mixed"

// entryControl returns a control that is one entry, whose text goes to commit. Others build on it.
func entryControl(r *Row, entry *widgets.Entry, placeholder string, commit func(text string) error) *control {
	entry.OnCommit, entry.OnError = commit, r.unmark
	r.watchForEquals(entry)
	if r.has(Bare) {
		entry.OnTyped = func(string) { r.Refresh() }
	}
	if r.has(readOnly) {
		entry.Disable()
	}
	return &control{beside: entry, entry: entry,
		reset: func() {
			if entry.Editing() || entry.Reason() != "" {
				entry.Reset("")
			}
		},
		show: func(v value.Value, mixed bool) {
			text, hint := display(v), cmp.Or(r.hint, placeholder)
			if mixed {
				text, hint = "", mixedText
			}
			if hint != entry.PlaceHolder {
				entry.SetPlaceHolder(hint)
			}
			before := entry.Text
			entry.SetValue(text)
			if c := widgets.CanvasOf(entry); entry.Text != before && c != nil && c.Focused() == entry && !entry.MultiLine {
				entry.SelectAll() // so that typing replaces a live value that keeps changing
			}
		}}
}

// after makes a control do more once it has shown a value.
func (c *control) after(more func(v value.Value, mixed bool)) {
	show := c.show
	c.show = func(v value.Value, mixed bool) {
		show(v, mixed)
		more(v, mixed)
	}
}

// gesture brackets the edits of a drag, and takes the row's value back if it is cancelled.
func (r *Row) gesture(onBegin func()) (begin func(), end func(keep bool)) {
	var before []value.Value
	begin = func() {
		before = r.values
		r.env.begin(r.label.Text)
		onBegin()
	}
	return begin, func(keep bool) {
		if !keep {
			r.Display(before...)
		}
		r.env.end(keep)
	}
}

func disableIf(off bool, w fyne.Disableable) {
	if off {
		w.Disable()
	}
}

func booleanControl(r *Row) *control {
	check := widgets.NewCheck("", func(on bool) { r.enter(value.Bool(on)) })
	disableIf(r.has(readOnly), check)
	return &control{beside: check, check: check, width: -24, show: func(_ value.Value, mixed bool) { check.Set(r.coerced().Bool(), mixed) }}
}

func stringControl(r *Row) *control {
	if r.spec.Names == "binding" {
		return bindingControl(r)
	}
	c := entryControl(r, widgets.NewEntry(nil), "", r.typed)
	if r.spec.Template {
		c.beside, c.width = widgets.Row(2, widgets.Grow(c.beside), insertButton(r)), theme.RowHeight+2
		c.speakTemplate(r)
	}
	if len(r.spec.Options) > 0 || r.env.suggests() || r.spec.Names == "component" || r.spec.Table != "" {
		completing(c.entry, suggestions, func([]rune) (from int, all []codeedit.Completion) {
			for _, option := range slices.Concat(r.spec.Options, r.env.suggestions(r.spec.Name), r.env.likelyTexts(r.spec)) {
				all = append(all, codeedit.Completion{Name: option})
			}
			return 0, all
		})
	}
	return c
}

func textControl(r *Row) *control {
	entry := widgets.NewMultiLineEntry(nil)
	entry.SetMinRowsVisible(3)
	c := entryControl(r, entry, "", r.typed)
	c.beside, c.below = widgets.Grow(), widgets.Row(0, widgets.Grow(entry), widgets.Sized(toggleWidth, 1, widgets.Grow()))
	if r.spec.Template {
		completing(entry, code, r.env.completeTemplate)
		c.beside = widgets.Row(0, widgets.Grow(), insertButton(r))
		c.speakTemplate(r)
	}
	return c
}

// selectControl returns a control that is a drop-down list.
func selectControl(r *Row, options []string, placeholder string) (*control, *widgets.Select) {
	list := widgets.NewSelect(options, func(option string) { r.enter(value.Str(option)) })
	disableIf(r.has(readOnly), list)
	return &control{beside: list, width: 24, show: func(v value.Value, mixed bool) {
		if coerced, err := r.spec.Coerce(v); err == nil {
			v = coerced
		}
		list.Placeholder, list.Selected = cmp.Or(r.hint, placeholder), display(v)
		if mixed {
			list.Placeholder, list.Selected = mixedText, ""
		}
		list.Refresh()
	}}, list
}

func enumControl(r *Row) *control {
	c, _ := selectControl(r, r.spec.Options, "")
	return c
}

func colorControl(r *Row) *control {
	c := entryControl(r, widgets.NewEntry(nil), "", r.typed)
	swatch := widgets.NewSwatch(func(picked color.NRGBA) { r.enter(value.Color(picked)) })
	swatch.OnBegin, swatch.OnEnd = r.gesture(func() {})
	disableIf(r.has(readOnly), swatch)
	c.beside, c.width = widgets.Row(4, swatch, widgets.Grow(c.entry)), 36
	show := c.show
	c.show = func(v value.Value, mixed bool) {
		if v.Kind() == value.KindList {
			v = r.saved(r.coerced())
		}
		show(v, mixed)
		swatch.SetColor(r.coerced().Color())
	}
	return c
}
