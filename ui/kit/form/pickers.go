package form

import (
	"strings"
	"unicode"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"diorama/runtime/field"
	"diorama/runtime/value"
	"diorama/ui/kit/codeedit"
	"diorama/ui/kit/theme"
	"diorama/ui/kit/widgets"
)

// withButton puts an icon button after a control.
func (c *control) withButton(r *Row, icon, tip string, tapped func(*widgets.Button)) {
	if r.has(readOnly) {
		return
	}
	button := widgets.NewIconButton(icon, tip, nil)
	button.OnTapped = func() { tapped(button) }
	c.beside = widgets.Row(2, widgets.Grow(c.beside), button)
	c.width += theme.RowHeight + 2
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
	focused, onFocus := false, c.entry.OnFocus
	c.entry.OnFocus = func(now bool) {
		focused = now
		if r.Recheck(); now {
			c.entry.SelectAll()
		}
		onFocus(now)
	}
	c.recheck = func() {
		text, ink := "", theme.Dim
		if source := r.Value().Str(); source != "" && !r.mixed {
			text, ink = r.env.describe(source, single)
		}
		c.entry.Tip = text
		// A sentence has no room for a GUID, so until it is edited it stands as what it finds.
		if source := r.Value().Str(); r.has(Bare) && strings.HasPrefix(source, "@uuid:") {
			if focused {
				text = source
			}
			c.entry.SetValue(text)
		}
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
		add := func(group string, names ...string) {
			for _, name := range names {
				items = append(items, widgets.Item{Title: name, Group: group, Pick: func() { list.Pick(name) }})
			}
		}
		add("The scene's inputs", r.env.inputs()...)
		add("Keys", field.Keys()...)
		items = append(items, widgets.Item{Title: "No key", Group: "Keys", Pick: func() { list.Pick("") }})
		widgets.ShowSearch(widgets.CanvasOf(list), widgets.Below(list), widgets.Search{Placeholder: "Key or input", Items: items, Width: 240})
	}
	c.withButton(r, "input", "Press a key", func(button *widgets.Button) {
		catcher := &keyCatcher{Label: widgets.Label{Text: "Press a key, or click outside to cancel"}}
		catcher.ExtendBaseWidget(catcher)
		popup := widgets.ShowPopup(widgets.CanvasOf(button), widgets.Below(button), widgets.Pad(14, 10, catcher))
		catcher.caught = func(name string) {
			popup.Close()
			list.Pick(name)
		}
		widgets.CanvasOf(button).Focus(catcher)
	})
	return c
}

// keyCatcher takes the next key that is pressed, Tab, Escape and Shift too.
type keyCatcher struct {
	widgets.Label
	caught func(name string)
}

func (k *keyCatcher) FocusGained()         {}
func (k *keyCatcher) FocusLost()           {}
func (k *keyCatcher) TypedRune(rune)       {}
func (k *keyCatcher) KeyUp(*fyne.KeyEvent) {}
func (k *keyCatcher) AcceptsTab() bool     { return true }

// KeyDown catches the keys that are never typed. The others wait for TypedKey, which would otherwise
// reach whatever has the focus next.
func (k *keyCatcher) KeyDown(key *fyne.KeyEvent) {
	switch key.Name {
	case desktop.KeyControlLeft, desktop.KeyControlRight, desktop.KeyAltLeft, desktop.KeyAltRight:
		k.TypedKey(key)
	}
}

func (k *keyCatcher) TypedKey(key *fyne.KeyEvent) {
	if name, known := field.KeyName(string(key.Name)); known {
		k.caught(name)
	}
}
