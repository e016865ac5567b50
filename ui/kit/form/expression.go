package form

import (
	"errors"
	"strings"

	"diorama/runtime/field"
	"diorama/runtime/value"
	"diorama/ui/kit/codeedit"
	"diorama/ui/kit/widgets"
)

func expressionControl(r *Row) *control {
	entry := widgets.NewEntry(nil)
	entry.TextStyle.Monospace = true
	placeholder := "expression"
	if r.has(Code) && r.spec.Name != "" {
		placeholder = r.spec.Name
	}
	c := entryControl(r, entry, placeholder, func(text string) error {
		source := strings.TrimLeft(text, "= ")
		if source == "" && r.spec.Type == field.TypeRef && !r.has(Code) {
			return r.enter(value.Null())
		}
		return r.enterExpression(source)
	})
	completing(entry, code, func(before []rune) (int, []codeedit.Completion) {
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

// completeTemplate completes the expression between braces that a text ends in, if it does.
func (e *Env) completeTemplate(before []rune) (int, []codeedit.Completion) {
	text := strings.ReplaceAll(string(before), "{{", "")
	open := strings.LastIndex(text, "{")
	if open < 0 || strings.Contains(text[open:], "}") {
		return len(before), nil
	}
	source := []rune(text[open+1:])
	word := codeedit.WordStart(source)
	var list []codeedit.Completion
	if len(source) == 0 || codeedit.LeadsToName(source) {
		list = e.completions(string(source[:word]))
	}
	return max(len(before)-len(source)+word, 0), list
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
		if entry := r.plain.entry; entry != nil && entry.Reason() != "" && r.spec.Type != field.TypeVector {
			source = strings.TrimLeft(entry.Text, "= ") // it was refused as a value, and may be meant as this
			entry.Reset(display(r.Value()))
		}
		r.drafting, r.refused = true, ""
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
