package form

import (
	"errors"
	"strings"

	"fyne.io/fyne/v2"

	"diorama/internal/codeedit"
	"diorama/internal/widgets"
	"diorama/runtime/value"
)

func expressionControl(r *Row) *control {
	entry := widgets.NewEntry(nil)
	entry.TextStyle.Monospace = true
	placeholder := "expression"
	if r.has(Code) && r.spec.Name != "" {
		placeholder = r.spec.Name
	}
	c := entryControl(r, entry, placeholder, func(text string) error {
		return r.enterExpression(strings.TrimLeft(text, "= "))
	})
	completing(entry, false, func(before []rune) (int, []codeedit.Completion) {
		from := codeedit.WordStart(before)
		if !codeedit.LeadsToName(before) {
			return from, nil
		}
		return from, r.env.completions(string(before[:from]))
	})
	onFocus := entry.OnFocus
	entry.OnFocus = func(focused bool) {
		if onFocus(focused); !focused && r.drafting && entry.Reason() == "" {
			r.drafting = false
			r.update()
		}
	}
	show := c.show
	c.show = func(v value.Value, mixed bool) {
		if !r.drafting {
			show(value.Str(strings.TrimPrefix(display(v), "=")), mixed)
		}
	}
	return c
}

// enterExpression checks an expression and reports it.
func (r *Row) enterExpression(source string) error {
	if strings.TrimSpace(source) == "" {
		return r.refuse(errors.New("the expression is empty"))
	}
	if err := r.env.check(source); err != nil {
		return r.refuse(err)
	}
	if !r.has(Code) {
		source = "=" + source
	}
	return r.report(value.Str(source))
}

// setComputed works the "=" switch. Switching on changes nothing until an expression is entered.
// Switching off keeps an expression that is just a value, and otherwise gives the default.
func (r *Row) setComputed(on bool) {
	if on {
		widgets.Flush(widgets.CanvasOf(r))
		if r.computed() {
			return
		}
		source := r.saved(r.coerced()).JSON()
		r.drafting = true
		r.update()
		r.code.entry.Reset(source)
		r.Focus()
		return
	}
	drafting, source := r.drafting, r.code.entry.Text
	r.drafting = false
	r.code.reset()
	if c := widgets.CanvasOf(r); c != nil && c.Focused() == r.code.entry {
		c.Unfocus()
	}
	if drafting {
		r.update()
		return
	}
	v, _ := value.Parse(source)
	if _, err := r.spec.Coerce(v); err != nil {
		v = r.spec.Default
	}
	r.enter(v)
}

// completing gives an entry a list of completions. Complete gets the text before the caret, and returns where
// the word being typed starts and what it may become. If whole is set, the list opens with the focus and
// a pick is committed.
func completing(entry *widgets.Entry, whole bool, complete func(before []rune) (from int, all []codeedit.Completion)) {
	var list widgets.Completions
	offer := func() {
		text := []rune(entry.Text)
		caret := min(entry.CursorColumn, len(text))
		from, all := complete(text[:caret])
		items := codeedit.Offer(all, string(text[from:caret]), func(name string) {
			entry.SetText(string(text[:from]) + name + string(text[caret:]))
			entry.CursorColumn = from + len([]rune(name))
			entry.Refresh()
			list.Hide()
			entry.TakeTab(false)
			if whole {
				entry.Flush()
			} else {
				widgets.Focus(entry)
			}
		})
		list.Show(widgets.CanvasOf(entry), widgets.Below(entry), items)
		entry.TakeTab(list.Showing() && !whole)
	}
	onTyped, steered := entry.OnTyped, false
	entry.OnTyped = func(text string) {
		if onTyped != nil {
			onTyped(text)
		}
		steered = false
		offer()
	}
	entry.OnKey = func(key *fyne.KeyEvent) bool {
		steered = steered || key.Name == fyne.KeyUp || key.Name == fyne.KeyDown
		// A whole value may well be one that is not in the list, so Return takes what was typed.
		if whole && !steered && (key.Name == fyne.KeyReturn || key.Name == fyne.KeyEnter) {
			list.Hide()
		}
		if key.Name == fyne.KeyDown && !list.Showing() {
			offer()
			return true
		}
		return list.Key(key)
	}
	entry.OnFocus = func(focused bool) {
		list.Hide()
		entry.TakeTab(false)
		if steered = false; focused && whole && entry.Text == "" {
			offer()
		}
	}
}
