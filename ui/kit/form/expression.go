package form

import (
	"errors"
	"strings"

	"fyne.io/fyne/v2/container"

	"diorama/runtime/field"
	"diorama/runtime/flow"
	"diorama/runtime/script/sentence"
	"diorama/runtime/value"
	"diorama/ui/kit/codeedit"
	"diorama/ui/kit/theme"
	"diorama/ui/kit/widgets"
)

// expressionControl shows an expression as a sentence, if it has one. A click opens the picker or the large editor,
// and the keyboard's focus shows its code.
func expressionControl(r *Row) *control {
	entry := widgets.NewEntry(nil)
	entry.TextStyle.Monospace = true
	placeholder := "Choose…"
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
	completing(entry, code, r.env.completeCode)
	show := c.show
	c.show = func(v value.Value, mixed bool) { show(value.Str(strings.TrimPrefix(display(v), "=")), mixed) }
	c.speak(r, r.source, r.ask)
	return c
}

// source returns the expression that the row shows, without its "=".
func (r *Row) source() string {
	if !r.computed() || r.mixed {
		return ""
	}
	return strings.TrimPrefix(display(r.Value()), "=")
}

// widestOnCard is how much of a sentence fits beside a label. A longer one is written out under its row.
const widestOnCard = 130

// speak makes a control's entry read as a sentence while it is at rest, and open something on a click.
func (c *control) speak(r *Row, source func() string, open func()) {
	entry, whole, lid := c.entry, widgets.NewParagraph("", theme.Violet), newLid(open)
	c.beside, c.below, lid.Hidden = container.NewStack(c.beside, lid), whole, r.has(readOnly)
	onFocus := entry.OnFocus
	entry.OnFocus = func(focused bool) {
		onFocus(focused)
		widgets.SetVisible(lid, !focused && entry.Reason() == "")
	}
	c.after(func(_ value.Value, mixed bool) {
		said := ""
		if !mixed {
			said, _ = r.env.say(source())
		}
		entry.SetResting(said, theme.Violet)
		whole.SetText(said)
		lid.Tip, whole.Hidden = strings.TrimSpace(said+"\n"+source()), r.has(Bare) || widgets.TextWidth(said) <= widestOnCard
	})
}

// question returns what the row asks of the picker and the large editor.
func (r *Row) question() question {
	want := r.spec
	switch {
	case r.has(Place):
		want = placeFor(r.spec)
	case r.spec.Type == field.TypeString && r.spec.Names == "" && r.spec.Table == "":
		want = field.New("", field.TypeText, "") // which a number will do for
		want.Options = r.spec.Options
	case flow.TakesList(r.spec):
		want = field.List("", nil, "")
	}
	return question{env: r.env, want: want, anchor: r, settable: r.has(Place),
		take: func(source string) {
			r.draft = ""
			if t, ok := sentence.Read(source); ok && t.Kind == sentence.Literal && !r.has(Code) && r.spec.Type != field.TypeSelector {
				r.enter(t.Value)
			} else {
				r.enterExpression(source)
			}
		},
		refused: func(source string, err error) {
			r.draft = source
			r.refuse(err)
		}}
}

// placeFor returns the type of what a step's path may name: anything for Set, and else a list.
func placeFor(path *field.Spec) *field.Spec {
	if path.Name == "path" {
		return anything()
	}
	return field.List("", nil, "")
}

// ask opens the picker or the large editor on the row's expression, or on the text that was last left with a mistake.
func (r *Row) ask() {
	if r.draft != "" && r.refused != "" {
		r.question().edit(r.draft)
	} else {
		r.question().open(r.source())
	}
}

// Open is Focus, but for an expression it opens the picker or the large editor.
func (r *Row) Open() {
	if r.computed() {
		whenPainted(r, r.ask)
	} else {
		r.Focus()
	}
}

// watchForEquals opens the large editor when the first thing typed into an entry is "=".
func (r *Row) watchForEquals(entry *widgets.Entry) {
	entry.OnFirst = func(typed rune) bool {
		if typed != '=' || r.has(Literal) || r.escaping {
			return false
		}
		entry.Revert()
		widgets.CanvasOf(r).Unfocus()
		q := r.question()
		q.escaped = func() {
			widgets.Focus(entry)
			entry.SelectAll()
			r.escaping = true
			entry.TypedRune('=')
			entry.TypedRune('=')
			r.escaping = false
		}
		q.edit("")
		return true
	}
}

// completeCode completes the name that an expression ends in.
func (e *Env) completeCode(before []rune) (int, []codeedit.Completion) {
	from := codeedit.WordStart(before)
	if !codeedit.LeadsToName(before) {
		return from, nil
	}
	return from, e.completions(string(before[:from]))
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
		return r.refuse(errors.New("it cannot be empty"))
	}
	if err := r.env.check(source); err != nil {
		return r.refuse(err)
	}
	if !r.has(Code) {
		source = "=" + source
	}
	return r.report(value.Str(source))
}

// setComputed works the "=" switch. Switching on opens the picker, and changes nothing until that is finished.
// Switching off keeps an expression that is just a value, and otherwise gives the default.
func (r *Row) setComputed(on bool) {
	if widgets.Flush(widgets.CanvasOf(r)); on {
		if entry := r.plain.entry; entry != nil && entry.Reason() != "" && r.spec.Type != field.TypeVector {
			r.draft = strings.TrimLeft(entry.Text, "= ") // it was refused as a value, and may be meant as this
			defer entry.Revert()
		}
		r.ask()
		return
	}
	v, _ := value.Parse(r.source())
	r.code.reset()
	if c := widgets.CanvasOf(r); c != nil && c.Focused() == r.code.entry {
		c.Unfocus()
	}
	if _, err := r.spec.Coerce(v); err != nil {
		v = r.spec.Default
	}
	r.enter(v)
}
