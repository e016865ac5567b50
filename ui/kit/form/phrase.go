package form

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"diorama/runtime/field"
	"diorama/runtime/flow"
	"diorama/runtime/script/sentence"
	"diorama/runtime/value"
	"diorama/ui/kit/theme"
	"diorama/ui/kit/widgets"
)

// Phrase shows a step, or a keyframe's action, as a sentence whose words are pickers and rows.
type Phrase struct {
	*fyne.Container
	env   *Env
	scope func() flow.Scope
	get   func() value.Value
	read  func(flow.Scope, value.Value) flow.Form
	edit  func(value.Value) error

	line        *fyne.Container
	words, tail []fyne.CanvasObject
	shape       string
	slots       []slot   // one for each of the inputs that are shown
	asked       []string // the optional inputs that the user wants, though they are empty
}

// slot is the control for one input of a Phrase.
type slot struct {
	name string
	show func(flow.Input)
	// focus gives it the keyboard, and reports whether it has a use for it.
	focus func() bool
}

// NewPhrase returns a Phrase for the record that get gives. Read describes it, and edit gets each new version.
func NewPhrase(env *Env, scope func() flow.Scope, get func() value.Value, read func(flow.Scope, value.Value) flow.Form,
	edit func(value.Value) error) *Phrase {
	return &Phrase{Container: widgets.Column(Gap), line: Sentence(), env: env, scope: scope, get: get, read: read, edit: edit}
}

func (p *Phrase) form() flow.Form { return p.read(p.scope(), p.get()) }

// shown reports whether an input is in the sentence: those that matter, and any other once it is used.
func (p *Phrase) shown(f flow.Form, in flow.Input) bool {
	return !in.Optional || !in.Value.IsNil() || slices.Contains(p.asked, in.Name) || isOwn(in, "target") && f.Personal || isOwn(in, "as") || in.Role == flow.RolePath
}

// isOwn reports whether an input is the step's own optional key of a name, and no parameter.
func isOwn(in flow.Input, key string) bool { return in.Optional && in.Spec.Name == key }

// Focus gives the keyboard to the first word that takes typing, or opens a picker that has no choice yet.
func (p *Phrase) Focus() { p.focusFrom(0) }

func (p *Phrase) focusFrom(first int) {
	layOut(p.Container) // a list opens under its word
	for _, s := range p.slots[first:] {
		if s.focus() {
			return
		}
	}
}

// Display shows the record as it is now, and then the words of a tail, which are the caller's own.
// Its words are made again only if they are other words.
func (p *Phrase) Display(tail ...fyne.CanvasObject) {
	f := p.form()
	inputs := slices.DeleteFunc(slices.Clone(f.Inputs), func(in flow.Input) bool { return !p.shown(f, in) })
	shape := f.Label
	for _, in := range inputs {
		shape += fmt.Sprint(in.Path, in.Role, in.Before, in.Loose, field.Specs{in.Spec}.Describe().Hash())
	}
	if shape != p.shape {
		p.shape = shape
		p.build(f, inputs)
	}
	for i, in := range inputs {
		p.slots[i].show(in)
	}
	p.tail, p.line.Objects = tail, slices.Concat(p.words, tail)
	p.Layout.Layout(p.Objects, p.Size())
	p.line.Layout.Layout(p.line.Objects, p.line.Size())
}

func (p *Phrase) build(f flow.Form, inputs []flow.Input) {
	p.Objects, p.words, p.slots = []fyne.CanvasObject{p.line}, nil, nil
	if len(inputs) == 0 {
		p.words = append(p.words, widgets.NewHeading(f.Label))
	}
	for i, in := range inputs {
		word, s := p.word(in)
		p.slots = append(p.slots, s)
		var before, after fyne.CanvasObject
		if i == 0 {
			before = widgets.NewHeading(in.Before)
		} else if in.Before != "" {
			before = widgets.NewDimLabel(in.Before)
		}
		if in.Loose {
			after = widgets.NewIconButton("close", "Remove "+in.Name, func() { p.try(p.set(in, value.Value{})) })
		} else if in.After != "" {
			after = widgets.NewDimLabel(in.After)
		}
		if in.Role == flow.RoleScript {
			p.Objects, word = append(p.Objects, word), widgets.Grow()
		}
		p.words = append(p.words, Clause(before, word, after))
	}
}

// Clause keeps a control on one line of a Sentence with the words before and after it, which may be nil.
func Clause(before, control, after fyne.CanvasObject) fyne.CanvasObject {
	clause := widgets.Row(wordGap)
	for i, o := range []fyne.CanvasObject{before, control, after} {
		if i == 1 {
			clause.Objects = append(clause.Objects, widgets.Grow(o))
		} else if o != nil {
			clause.Objects = append(clause.Objects, widgets.Column(0, widgets.Sized(0, theme.RowHeight, o)))
		}
	}
	return clause
}

func (p *Phrase) try(err error) { widgets.ToastError(widgets.CanvasOf(p.Container), Reason(err)) }

func (p *Phrase) set(in flow.Input, v value.Value) error {
	if in.Optional && (v.IsNil() || v.Equal(in.Spec.Default)) {
		v = value.Value{}
	}
	return p.edit(p.get().WithAt(in.Path, v))
}

// word returns the control for an input.
func (p *Phrase) word(in flow.Input) (fyne.CanvasObject, slot) {
	options := Bare
	switch in.Role {
	case flow.RoleAction, flow.RoleCondition, flow.RoleEvent, flow.RolePath:
		return p.picker(in)
	case flow.RoleScript:
		editor := NewScript(p.env, func(text string) { p.try(p.set(in, value.Str(text))) })
		editor.MinLines, editor.MaxLines = 2, 16
		return editor.Editor, slot{in.Name, func(in flow.Input) { editor.Display(in.Value.Str()) }, func() bool {
			widgets.Focus(editor.Editor)
			return true
		}}
	case flow.RoleLiteral:
		options |= Literal
	case flow.RoleExpression:
		options |= Code
	}
	spec := *in.Spec
	if spec.ReadOnly = false; spec.Type == field.TypeText {
		spec.Type = field.TypeString
	}
	env := p.env
	if in.Each {
		env = env.forEachOf(func() string { return p.form().Inputs[0].Value.Str() })
	}
	row := NewRow(&spec, env, options, func(v value.Value) error { return p.set(in, v) })
	if isOwn(in, "target") {
		row.SetPlaceholder("this Thing")
	} else if isOwn(in, "as") {
		row.SetPlaceholder("name the result")
	}
	return row, slot{in.Name, func(in flow.Input) { row.Display(in.Value) }, func() bool {
		if t, _ := sentence.Read(row.source()); row.computed() { // only a stand-in asks to be changed
			_, unchosen := t.Find(isEmptyList)
			if unchosen = unchosen || t.Kind == sentence.Literal || t.Kind == sentence.Name && in.Each; unchosen {
				row.Open()
			}
			return unchosen
		}
		row.Focus()
		return row.current().entry != nil
	}}
}

// picker chooses an action, a condition, an event or what to set. The last two can be typed, too.
func (p *Phrase) picker(in flow.Input) (fyne.CanvasObject, slot) {
	button := widgets.NewSelect(nil, nil)
	button.Tip, button.Placeholder = in.Spec.Description, "Choose…"
	if in.Optional {
		button.Placeholder = "no list"
	}
	open := func(picked func()) {
		edit := func(record value.Value) error {
			err := p.edit(record)
			if err == nil {
				picked()
			}
			return err
		}
		typed := func(text string) error { return edit(p.get().WithAt(in.Path, value.Str(strings.TrimSpace(text)))) }
		scope := p.scope()
		search := widgets.Search{Width: 440}
		for _, e := range scope.Choices(p.form(), in) {
			search.Items = append(search.Items, EntryItem(scope, e, func() { p.try(edit(Fitted(scope, e.Record))) }))
		}
		if in.Role == flow.RolePath || in.Role == flow.RoleEvent {
			search.Placeholder, search.More = "Search, or type your own", OwnText("As typed", func(text string) { p.try(typed(text)) })
			search.Items = append(search.Items, widgets.Item{Title: "Edit as text…", Icon: "edit", Group: "As typed", Pick: func() {
				widgets.Prompt(widgets.CanvasOf(button), in.Spec.Label, in.Spec.Description, p.get().At(in.Path...).Str(), "OK", typed)
			}})
		}
		if in.Role == flow.RolePath {
			elsewhere := question{env: p.env, want: placeFor(in.Spec), anchor: button, settable: true, take: func(source string) { p.try(typed(source)) }}
			// It follows the first group, which holds the likeliest.
			after := slices.IndexFunc(search.Items, func(it widgets.Item) bool { return it.Group != search.Items[0].Group })
			search.Items = slices.Insert(search.Items, max(after, 0), widgets.Item{Title: "Of another Thing, or of an item…", Icon: "search", Group: "Elsewhere",
				Remote: true, Pick: func() { elsewhere.open("") }})
		}
		widgets.ShowSearch(widgets.CanvasOf(button), widgets.Below(button), search)
	}
	button.OnOpen = func() { open(func() {}) }
	box := widgets.Sized(1, 0, button)
	return box, slot{in.Name, func(in flow.Input) {
		said := ""
		if in.Role == flow.RolePath {
			said, _ = p.env.say(in.Value.Str())
		}
		button.SetSelected(cmp.Or(in.Title, said, in.Value.Str()))
		if in.Role == flow.RoleCondition && p.get().Fold("test").Kind() == value.KindString { // the sentence after it says all
			button.Placeholder = ""
			button.SetSelected("")
		}
		box.Layout = widgets.Sized(min(widgets.TextWidth(cmp.Or(button.Selected, button.Placeholder))+30, 300), 0, button).Layout
	}, func() bool {
		unchosen := button.Selected == "" && button.Placeholder != "" && !in.Optional
		if unchosen {
			whenPainted(button, func() { open(func() { p.focusFrom(1) }) })
		}
		return unchosen
	}}
}

// Extras lists, for a menu, the inputs that can be added to the sentence.
func (p *Phrase) Extras() (items []widgets.Item) {
	f := p.form()
	for _, in := range f.Inputs {
		if !p.shown(f, in) {
			items = append(items, widgets.Item{Title: "Add “" + strings.ToLower(in.Before) + " …”", Detail: in.Spec.Description, Icon: "add", Pick: func() {
				p.asked = append(p.asked, in.Name)
				p.Display(p.tail...)
				p.Refresh()
				p.focusFrom(slices.IndexFunc(p.slots, func(s slot) bool { return s.name == in.Name }))
			}})
		}
	}
	if f.Open != nil {
		items = append(items, widgets.Item{Title: "Add to the payload…", Icon: "add", Pick: func() {
			widgets.Prompt(widgets.CanvasOf(p.Container), "Name of the new member", "", "", "Add", func(name string) error {
				if err := field.CheckName(name); err != nil {
					return err
				}
				path := append(slices.Clip(f.Open), name)
				return p.edit(p.get().WithAt(path, p.get().At(path...).Or(value.Num(0))))
			})
		}})
	}
	return items
}

// Fitted returns a Set step whose value suits what it sets: if the one it has does not, that field's default.
func Fitted(scope flow.Scope, step value.Value) value.Value {
	if f := scope.Step(step); f.Kind == "set" {
		if in := f.Input("value"); in != nil {
			if _, _, err := in.Spec.Authored(in.Value); err != nil || in.Value.Kind() == value.KindNumber && in.Spec.Type.Port() == field.TypeString {
				return step.WithAt(in.Path, in.Spec.Saved(in.Spec.Default))
			}
		}
	}
	return step
}
