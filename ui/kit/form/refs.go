package form

import (
	"strings"
	"unicode"

	"diorama/runtime/field"
	"diorama/runtime/value"
	"diorama/ui/kit/codeedit"
	"diorama/ui/kit/theme"
	"diorama/ui/kit/widgets"
)

// withButton puts an icon button after a control, unless it cannot be edited.
func (c *control) withButton(r *Row, icon, tip string, tapped func(*widgets.Button)) *widgets.Button {
	button := widgets.NewIconButton(icon, tip, nil)
	button.OnTapped = func() { tapped(button) }
	if !r.has(readOnly) {
		c.beside = widgets.Row(2, widgets.Grow(c.beside), button)
		c.width += theme.RowHeight + 2
	}
	return button
}

func refControl(r *Row) *control {
	single := r.spec.Type == field.TypeRef
	placeholder := "#name, .tag or Type"
	if single && r.has(Bare) {
		placeholder = "#name"
	}
	env := r.env
	if r.has(Literal) { // it takes no expression
		env = &Env{Editor: env.Editor, Holder: env.Holder}
	}
	c := entryControl(r, widgets.NewEntry(nil), placeholder, func(text string) error {
		defer DropStrayFocus(widgets.CanvasOf(r)) // an expression has an entry of its own
		return r.typed(env.selectorFor(text))
	})
	completing(c.entry, names, func(before []rune) (int, []codeedit.Completion) {
		from := len(before)
		for from > 0 && !unicode.IsSpace(before[from-1]) && !strings.ContainsRune(",>/", before[from-1]) {
			from--
		}
		all := r.env.selectors(string(before[from:]))
		if from == 0 {
			all = append(env.thingsAtHand(), all...)
		}
		return from, all
	})
	c.withButton(r, "eyedropper", "Pick a Thing in the scene or the hierarchy", func(button *widgets.Button) {
		button.SetOn(true)
		r.env.pick(widgets.CanvasOf(r), func(selector string) error { return r.enter(value.Str(selector)) }, func() { button.SetOn(false) })
	})
	found := newNote()
	c.below = found
	onFocus := c.entry.OnFocus
	c.entry.OnFocus = func(focused bool) {
		r.Recheck()
		onFocus(focused)
	}
	c.recheck = func() {
		text, ink, name := "", theme.Dim, ""
		if source := r.Value().Str(); source != "" && !r.mixed {
			text, ink = r.env.describe(source, single)
			name = r.env.NameOf(source)
		}
		c.entry.Tip = text
		c.entry.SetResting(name, theme.Sky)
		if r.has(Bare) && (ink != theme.Warning || r.env.Holder == 0) {
			text = "" // a sentence has room only for bad news, which needs a Thing to look from
		}
		found.say(text, ink)
	}
	c.after(func(value.Value, bool) { c.recheck() })
	return c
}

func blueprintControl(r *Row) *control {
	c, list := selectControl(r, nil, "None")
	list.OnOpen = func() {
		items := []widgets.Item{{Title: "None", Icon: "close", Pick: func() { list.Pick("") }}}
		for _, id := range r.env.blueprints() {
			items = append(items, widgets.Item{Title: id, Icon: "blueprint", Color: theme.Override, Pick: func() { list.Pick(id) }})
		}
		if len(items) == 1 {
			items = append(items, widgets.Item{Title: "Save a Thing as a blueprint first", Disabled: true})
		}
		widgets.ShowSearch(widgets.CanvasOf(list), widgets.Below(list), widgets.Search{Placeholder: "Blueprint", Items: items, Width: 260})
	}
	return c
}

func keyControl(r *Row) *control {
	c, list := selectControl(r, nil, "No key")
	list.OnOpen = func() {
		var items []widgets.Item
		for _, name := range r.env.inputs() {
			items = append(items, widgets.Item{Title: name, Group: "Inputs", Pick: func() { list.Pick(name) }})
		}
		items = append(items, KeyItems(list.Pick)...)
		items = append(items, widgets.Item{Title: "No key", Group: "None", Pick: func() { list.Pick("") }})
		widgets.ShowSearch(widgets.CanvasOf(list), widgets.Below(list), widgets.Search{Placeholder: "Key or input", Items: items, Width: 240})
	}
	c.withButton(r, "input", "Press a key", func(button *widgets.Button) {
		AskKey(button, list.Pick)
	})
	return c
}
