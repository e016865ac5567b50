package flowgraph

import (
	"errors"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"diorama/runtime/field"
	"diorama/runtime/flow"
	"diorama/runtime/value"
	"diorama/ui/kit/form"
	"diorama/ui/kit/widgets"
)

// control edits one input of a node.
type control struct {
	fyne.CanvasObject
	display func(*flow.Input)
	focus   func()
}

// slot names an input in a way that outlasts the board.
type slot struct {
	subject
	key, input string
}

func (p *Panel) find(at slot) (*box, *flow.Input) {
	if b := p.board.byKey[at.key]; b != nil && at.subject == p.subject && b.Input(at.input) != nil {
		return b, b.Input(at.input)
	}
	return nil, nil
}

// setInput writes an input's value. An absent one resets it.
func (p *Panel) setInput(at slot, v value.Value) error {
	b, in := p.find(at)
	if b == nil {
		return errors.New("the node is no longer there")
	}
	if in.Optional && (v.IsNil() || v.Equal(value.Str(""))) {
		v = value.Value{}
	}
	return p.change("Set "+in.Spec.Label, func(d *draft) { d.set(b.Index, in.Path, v) })
}

// feeder says where the data wire into an input comes from, or returns "" if there is none.
func (p *Panel) feeder(b *box, in *flow.Input) string {
	for _, s := range p.board.strands {
		if s.To == b.End(in.Name) && s.from != nil && s.Problem == "" {
			return strings.TrimSuffix(s.from.box.title+": "+s.from.label, ": ")
		}
	}
	return ""
}

// env returns where the graph's refs stand.
func (p *Panel) env() *form.Env { return &form.Env{Editor: p.ed, Holder: p.subject.thing} }

// envWithin returns where the expressions of some part of the graph stand.
func (p *Panel) envWithin(scope flow.Scope) *form.Env {
	env := p.env()
	env.Scope, env.Parties = scope.Script(), p.parties
	env.Scope.Payload = append(slices.Clip(env.Scope.Payload), p.payloads()...)
	return env
}

// newControl returns the control for an input. Done, if set, runs after each edit.
func (p *Panel) newControl(b *box, in *flow.Input, done func()) control {
	at := slot{p.subject, b.key, in.Name}
	env := p.envWithin(p.board.graph.ForInput(b.Node, in))
	env.Component = b.Component
	commit := func(v value.Value) error {
		err := p.setInput(at, v)
		if err == nil && done != nil {
			done()
		}
		return err
	}
	switch feeder := p.feeder(b, in); {
	case feeder != "":
		return p.wiredControl(at, labelOf(b, in), in.Spec.Description, feeder)
	case in.Role == flow.RoleScript:
		code := form.NewScript(env, func(text string) { p.report(commit(value.Str(text))) })
		return control{widgets.Sized(0, 200, code.Editor), func(in *flow.Input) { code.Display(in.Value.Str()) }, func() { widgets.Focus(code.Editor) }}
	case in.Role == flow.RoleAction, in.Role == flow.RoleCondition, in.Role == flow.RoleEvent && b.Kind == "event" && b.Component != nil:
		picker := widgets.NewSelect(nil, nil)
		picker.OnOpen = func() { p.choose(at, widgets.Below(picker), done) }
		return control{form.Labelled(in.Spec.Label, in.Spec.Description, picker), func(in *flow.Input) { picker.SetSelected(in.Title) }, func() {}}
	}
	c, row := rowControl(labelOf(b, in), in, env, commit)
	row.SetPlaceholder(whenLeftOut(in, p.scope.OnScene))
	if isMatch(in) || in.Loose {
		return removable(c, row, in, func(v value.Value) {
			if p.report(commit(v)); v.IsSet() {
				p.inspector.focus(at.input)
			}
		})
	}
	if len(p.scope.Choices(b.Form, *in)) > 0 {
		var button *widgets.Button
		button = widgets.NewIconButton("chevronDown", "Choose from a list", func() { p.choose(at, widgets.Below(button), done) })
		row.SetButton(button)
	}
	return c
}

// isMatch reports whether an input is a value that an event's payload must equal.
func isMatch(in *flow.Input) bool { return in.Path[0] == "match" }

// removable gives a control a button that takes its value away. A match with no value says that any will do.
func removable(c control, row *form.Row, in *flow.Input, set func(value.Value)) control {
	initial := in.Spec.Saved(in.Spec.Default)
	if in.Value.IsSet() {
		row.SetButton(widgets.NewIconButton("close", "Remove this value", func() { set(value.Value{}) }))
	} else if !initial.IsNil() && !initial.Equal(value.Str("")) { // its row would seem to ask for the default
		choose := widgets.NewButton("Any", "", func() { set(initial) })
		return control{form.Labelled(in.Spec.Label, in.Spec.Description, choose), func(*flow.Input) {}, func() {}}
	}
	return c
}

// parties lists the Things besides its own that the graph is told of.
func (p *Panel) parties() []string {
	if slices.ContainsFunc(p.board.boxes, func(b *box) bool { return b.Kind == "forEach" }) {
		return []string{"item", "target", "source"}
	}
	return []string{"target", "source"}
}

// payloads returns the members of every event that the graph listens to, for completion.
func (p *Panel) payloads() (specs field.Specs) {
	for _, b := range p.board.boxes {
		for _, out := range b.Outputs {
			if name := out.Spec.Name; b.Kind == "event" && name != "source" && name != "target" && specs.Index(name) < 0 {
				specs = append(specs, out.Spec)
			}
		}
	}
	return specs
}

func rowControl(label string, in *flow.Input, env *form.Env, commit func(value.Value) error) (control, *form.Row) {
	options := map[flow.Role]form.Option{flow.RoleLiteral: form.Literal, flow.RoleEvent: form.Literal,
		flow.RoleExpression: form.Code, flow.RolePath: form.Code | form.Place}[in.Role]
	spec := *in.Spec
	spec.Label = label
	row := form.NewRow(&spec, env, options, commit)
	reset := "Reset"
	if in.Loose {
		reset = "Remove"
	}
	row.Menu = func() []widgets.Item {
		return []widgets.Item{{Title: reset, Icon: "revert", Pick: func() { row.SetProblem(errorText(commit(value.Value{}))) }}}
	}
	return control{row, func(in *flow.Input) {
		if row.Display(in.Value); in.Value.IsSet() {
			row.SetOrigin(form.Set)
		} else {
			row.SetOrigin(form.Inherited)
		}
	}, row.Open}, row
}

func errorText(err error) string {
	if err == nil {
		return ""
	}
	return err.Error()
}

func (p *Panel) wiredControl(at slot, title, description, feeder string) control {
	label := widgets.NewLabel("from " + feeder)
	label.Shrink = true
	unplug := widgets.NewIconButton("close", "Remove the wire", func() {
		if b, in := p.find(at); b != nil {
			p.unplug(b.socket(in.Name, false))
		}
	})
	return control{form.Labelled(title, description, widgets.Row(0, widgets.Grow(label), unplug)), func(*flow.Input) {}, func() {}}
}

// choose offers the actions, conditions, events or paths that an input can be.
func (p *Panel) choose(at slot, where fyne.Position, done func()) {
	b, in := p.find(at)
	if b == nil {
		return
	}
	var items []widgets.Item
	for _, e := range p.scope.Choices(b.Form, *in) {
		items = append(items, p.entryItem(e, func() {
			p.report(p.change("Set "+in.Spec.Label, func(d *draft) {
				d.nodes[b.Index] = p.fitted(e.Record)
				d.place(b.Index, b.rect.Min)
			}))
			if done != nil {
				done()
			}
		}))
	}
	search := widgets.Search{Placeholder: in.Spec.Description, Items: items, Width: 480}
	if in.Role == flow.RolePath {
		search.More = form.OwnText("As typed", func(text string) {
			if p.report(p.setInput(at, value.Str(text))); done != nil {
				done()
			}
		})
	}
	widgets.ShowSearch(widgets.CanvasOf(p.sheet), where, search)
}
