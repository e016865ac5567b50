// Package form has one row for each field type. A row shows a value and reports an edit, nothing more;
// cards, the Studio and the node inspector are all made of them. Use it on Fyne's goroutine only.
package form

import (
	"cmp"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"diorama/runtime/field"
	"diorama/runtime/value"
	"diorama/ui/kit/widgets"
)

// Option changes how a Row looks or what it takes.
type Option uint8

// The options of a Row, which can be combined with |.
const (
	Literal  Option = 1 << iota // it has no "=" switch, and text is only ever text
	Code                        // it is always an expression, reported without its "="
	Bare                        // it has no label, and asks for the width of its value, as a word in a sentence
	Half                        // it shares its line with another, so its label is short
	Place                       // with Code: it is something to set, or a list to change
	readOnly                    // it cannot be edited, as when its Spec says so
)

// Origin says where the value of a Row comes from.
type Origin uint8

// The origins. Each is shown more strongly than the one before.
const (
	Inherited Origin = iota
	Set
	Overridden // it differs from a blueprint's
	Changed    // by hand, in play
)

// Row shows one authored value: as a file holds it, with "=" before an expression.
type Row struct {
	widget.BaseWidget
	// Menu, if set, lists what a right click on the label offers. So does a click, but for a switch's, which flips it.
	Menu func() []widgets.Item
	// OnPart, if set, gets an edit to one member of a vector or record in place of the whole,
	// so that several values can be edited at once and keep their other members.
	OnPart func(path []string, v value.Value) error
	// OnRename, if set, renames a member of a record that takes any, in place of an edit of the whole.
	OnRename func(from, to string) error
	// MemberMenu, if set, lists what can be done with a member of a record that takes any. It is asked
	// whenever the value is shown, and a member for which it has items gets a button for them.
	MemberMenu func(name string) []widgets.Item
	// MemberChoice, if set, may give that button a word in place of its dots, and says what the word means.
	MemberChoice func(name string) (word, tip string)

	spec    *field.Spec
	hint    string // in an empty entry
	env     *Env
	options Option
	edit    func(value.Value) error
	depth   int
	lent    bool // its label and entry stand in another row, which places them

	values  []value.Value // what is shown; more than one if several things are being edited
	before  value.Value   // what was shown before the last edit
	mixed   bool
	inUse   bool // it shows, though it is advanced
	origin  Origin
	refused string // why the last edit was not taken
	problem string // what the owner says is wrong

	label       *label
	toggle      *toggle
	lead, trail fyne.CanvasObject // a list's grip and remove button
	plain, code *control          // code is made at first need
	draft       string            // an expression that was left with a mistake
	escaping    bool              // the "==" that stands for a plain "=" is being put in
	reason      *widgets.Paragraph
}

// control is the part of a Row that depends on the field's type.
type control struct {
	beside, below fyne.CanvasObject // below may be nil, or hidden
	show          func(v value.Value, mixed bool)
	reset         func() // drops typing and marks; may be nil
	recheck       func() // looks again at what the value names; may be nil
	entry         *widgets.Entry
	check         *widgets.Check // which a click on the label flips
	width         float32        // what it needs besides its text, when Bare
}

// controls is the table from field type to control.
func controls(t field.Type) func(*Row) *control {
	switch t {
	case field.TypeNumber, field.TypeInteger:
		return numberControl
	case field.TypeBoolean:
		return booleanControl
	case field.TypeString:
		return stringControl
	case field.TypeText:
		return textControl
	case field.TypeEnum:
		return enumControl
	case field.TypeColor:
		return colorControl
	case field.TypeVector:
		return vectorControl
	case field.TypeRef, field.TypeSelector:
		return refControl
	case field.TypeImage, field.TypeSound, field.TypeFont, field.TypeScene, field.TypeDialogue:
		return fileControl
	case field.TypeBlueprint:
		return blueprintControl
	case field.TypeRow:
		return rowControl
	case field.TypeKey:
		return keyControl
	case field.TypeList:
		return listControl
	case field.TypeRecord:
		return recordControl
	}
	return dataControl
}

// NewRow returns a row that shows the field's default. Edit gets each value that the user enters, already
// coerced and in the form that a file holds; if it returns an error, the row shows the reason. Env may be nil.
func NewRow(spec *field.Spec, env *Env, options Option, edit func(value.Value) error) *Row {
	if spec.ReadOnly {
		options |= readOnly
	}
	r := &Row{spec: spec, env: cmp.Or(env, &Env{}), options: options, edit: edit}
	r.ExtendBaseWidget(r)
	r.label = newLabel(r)
	if options&(Literal|Code|readOnly) == 0 {
		r.toggle = newToggle(r)
	}
	if options&Code == 0 {
		r.plain = controls(spec.Type)(r)
	}
	if r.toggle != nil && r.toggle.isQuiet() {
		r.toggle.watch(r.plain.entry)
	}
	r.Display(value.Value{})
	return r
}

// Display shows a value, or several that are being edited together; absent stands for the default.
// Text that is being typed stays. It costs next to nothing if the values are the ones shown.
func (r *Row) Display(values ...value.Value) {
	shown := make([]value.Value, 0, 1)
	for _, v := range values {
		if !v.IsSet() {
			v = r.initial()
		}
		if len(shown) < mostCompared && !slices.ContainsFunc(shown, v.Equal) {
			shown = append(shown, v)
		}
	}
	if len(shown) > 0 && !slices.EqualFunc(shown, r.values, value.Value.Equal) {
		r.values, r.mixed, r.refused = shown, len(shown) > 1, ""
		r.update()
	}
}

// initial returns the default, as the row shows it.
func (r *Row) initial() value.Value { return r.spec.Computed.Or(r.saved(r.spec.Default)) }

// mostCompared bounds the work for a large selection: two values make a row mixed, and a few more tell
// which members of a vector are.
const mostCompared = 16

// Recheck looks again at the Things and files that the value names, after they may have changed.
func (r *Row) Recheck() {
	if c := r.current(); c.recheck != nil {
		c.recheck()
		r.Refresh()
	}
}

// Clear drops typed text and marks. Call it when the row comes to stand for something else.
func (r *Row) Clear() {
	for _, c := range []*control{r.plain, r.code} {
		if c != nil && c.reset != nil {
			c.reset()
		}
	}
	r.values, r.draft, r.inUse, r.refused, r.problem = nil, "", false, "", ""
}

// Value returns the value that is shown; of several, the first.
func (r *Row) Value() value.Value {
	if len(r.values) == 0 {
		return value.Value{}
	}
	return r.values[0]
}

// Before returns, while an edit is being reported, the value that it was made from.
func (r *Row) Before() value.Value { return r.before }

// Mixed reports whether the row stands for values that differ.
func (r *Row) Mixed() bool { return r.mixed }

// Spec returns the field that the row was made for.
func (r *Row) Spec() *field.Spec { return r.spec }

// Reason returns what is written under the row as wrong, or "".
func (r *Row) Reason() string { return cmp.Or(r.refused, r.problem) }

// SetProblem writes a reason under the row; the empty one takes it away.
func (r *Row) SetProblem(reason string) {
	if reason != r.problem {
		r.problem = reason
		r.Refresh()
	}
}

// SetPlaceholder sets what an empty entry says, such as what stands in for no value.
func (r *Row) SetPlaceholder(text string) {
	if text != r.hint {
		r.hint = text
		r.update()
	}
}

// SetOrigin shows where the value comes from.
func (r *Row) SetOrigin(origin Origin) {
	if origin != r.origin {
		r.origin = origin
		r.label.Color = r.labelInk()
		r.label.Refresh()
		r.Refresh()
	}
}

// SetButton puts an icon button at the end of the row, and keeps its entry in line with other rows'.
func (r *Row) SetButton(button *widgets.Button) {
	r.trail = button
	r.Refresh()
}

// Focus gives the keyboard to the row's entry, if it has one, so that typing replaces its text.
func (r *Row) Focus() {
	if entry := r.current().entry; entry != nil {
		widgets.Focus(entry)
		entry.SelectAll()
	}
}

func (r *Row) has(option Option) bool { return r.options&option != 0 }

// computed reports whether the row shows an expression.
func (r *Row) computed() bool {
	_, is := field.Expression(r.Value())
	return r.has(Code) || is && !r.has(Literal)
}

func (r *Row) current() *control {
	if !r.computed() {
		return r.plain
	}
	if r.code == nil {
		r.code = expressionControl(r)
	}
	return r.code
}

// update makes the control show the row's value.
func (r *Row) update() {
	r.current().show(r.Value(), r.mixed)
	if r.toggle != nil {
		r.toggle.set(r.computed())
	}
	r.Refresh()
}

// saved returns a coerced value in the form that the row shows and reports.
func (r *Row) saved(v value.Value) value.Value {
	if !r.has(Literal | Code) {
		return r.spec.Saved(v)
	}
	return v.MapLeaves(func(leaf value.Value) value.Value {
		if leaf.Kind() == value.KindColor {
			return value.Str(value.FormatColor(leaf.Color()))
		}
		return leaf
	})
}

// coerced returns the value that is shown in the field's own form, or the default if it does not fit.
func (r *Row) coerced() value.Value {
	if v, err := r.spec.Coerce(r.Value()); err == nil {
		return v
	}
	return r.spec.Default
}

// part returns a row for an item or a member of this row's value.
func (r *Row) part(spec *field.Spec, options Option, edit func(value.Value) error) *Row {
	if r.spec.Type == field.TypeData || spec.Type == field.TypeData && len(r.spec.Fields) > 0 {
		options |= Literal
	}
	part := NewRow(spec, r.env, options|r.options&(Literal|readOnly), edit)
	part.depth = r.depth + 1
	return part
}
