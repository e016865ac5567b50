package studio

import (
	"fmt"
	"slices"

	"diorama/runtime/field"
	"diorama/runtime/value"
	"diorama/runtime/world"
	"diorama/ui/kit/form"
	"diorama/ui/kit/theme"
	"diorama/ui/kit/widgets"
)

// bench shows the open component's card as the inspector will, and runs its members on a scratch Thing.
type bench struct {
	*Studio
	part
	env     *form.Env
	def     *world.Definition
	scratch *scratch
	trial   trial
	params  value.Value // or the payload
	target  value.Value // what targetSpecs say of an event's other party
	report  []finding
	cards   map[string]*form.Card
}

// trial is something to run: an action, a condition, a handler's event, or with none of them, so many ticks.
type trial struct {
	group           *group
	component, name string
	ticks           int
}

func newBench(s *Studio) *bench {
	b := &bench{Studio: s, env: &form.Env{Editor: s.editor, Scratch: true}, scratch: &scratch{editor: s.editor}, cards: map[string]*form.Card{}}
	content := varying(func() string { return fmt.Sprintf("%p", b.def) }, b.build)
	b.part = part{content.object, func() {
		b.follow()
		content.display()
	}}
	return b
}

func (b *bench) display() { b.part.display() }

// follow starts afresh when the component has been edited, and keeps what was entered unless it is another one.
func (b *bench) follow() {
	if def := b.current.Definition; def != b.def {
		if def == nil || b.def == nil || def.ID != b.def.ID {
			b.scratch.given, b.trial, b.params = value.Value{}, trial{ticks: 60}, value.Value{}
		}
		b.def, b.report = def, nil
		b.scratch.reset(def)
	}
	if b.trial.group != nil && b.action() == nil && !b.handles() {
		b.trial = trial{ticks: 60}
	}
}

// offer makes the member that was just opened the one to run.
func (b *bench) offer(m member) {
	if m.name != "" && (m.group == actions || m.group == conditions || m.group == handlers) {
		b.trial, b.params = trial{group: m.group, component: b.current.ID, name: m.name}, value.Value{}
	}
}

// handles reports whether the trial is an event that the open component has a handler for.
func (b *bench) handles() bool {
	return b.trial.group == handlers && b.def != nil && slices.Contains(handlers.names(b.def.Record), b.trial.name)
}

// takes returns the trial's parameters, or its event's payload.
func (b *bench) takes() (specs field.Specs) {
	if a := b.action(); a != nil {
		return a.Params
	}
	if b.handles() {
		for _, in := range b.eventForm(b.trial.name).Inputs {
			if in.Path[0] == "match" {
				specs = append(specs, in.Spec)
			}
		}
	}
	return specs
}

// action returns the action or condition to run, or nil if there is none on the scratch Thing.
func (b *bench) action() (a *world.Action) {
	def := b.editor.Doc.Registry().Get(b.trial.component)
	switch {
	case def == nil || !slices.Contains(b.attached(), def):
	case b.trial.group == actions:
		a, _ = def.Action(b.trial.name)
	case b.trial.group == conditions:
		a, _ = def.Condition(b.trial.name)
	}
	return a
}

// attached returns the open component, and then those that it requires.
func (b *bench) attached() []*world.Definition {
	required := slices.DeleteFunc(b.editor.Doc.Registry().Needs(b.def), func(def *world.Definition) bool { return def == b.def })
	return append([]*world.Definition{b.def}, required...)
}

func (b *bench) build() part {
	if b.def == nil {
		return still(widgets.NewHint("component", "The component's card shows here, with a bench to try it on."))
	}
	parts := []part{b.benchCard(), b.card(b.def)}
	for _, def := range b.attached()[1:] {
		parts = append(parts, b.card(def))
	}
	return gather(widgets.Column(6), parts...)
}

func (b *bench) card(def *world.Definition) part {
	card, rows := form.NewComponentCard(def, b.env, func(spec *field.Spec, v value.Value) error {
		defer b.display()
		return form.Reason(b.scratch.set(def.ID, spec.Name, v))
	})
	if card.SetState("live card", false); def != b.def {
		card.SetState("required", false)
	}
	if old := b.cards[def.ID]; old != nil {
		card.SetFolded(old.Folded())
	}
	b.cards[def.ID] = card
	if len(rows) == 0 && b.editable() && def == b.def {
		card.Body.Add(widgets.NewParagraph("Each field that you add gets a row here.", theme.Faint))
	}
	return part{card, func() {
		for _, row := range rows {
			row.Display(b.scratch.value(def.ID, row.Spec()))
		}
		card.Sift()
	}}
}

func (t trial) title() string {
	switch {
	case t.group == handlers:
		return "Send " + t.name
	case t.group != nil:
		return field.Title(t.name)
	case t.ticks == 1:
		return "Play one tick"
	}
	return "Play one second"
}

func (b *bench) benchCard() part {
	choice := widgets.NewSelect(nil, nil)
	choice.OnOpen = func() {
		widgets.ShowSearch(b.canvas(), widgets.Below(choice), widgets.Search{Items: b.trials(), Width: 270})
	}
	run := widgets.NewButton("Run", "play", func() {
		b.flush()
		b.report = b.scratch.run(b.trial, b.arguments())
		b.display()
	})
	params := varying(func() string { return fmt.Sprintf("%p %s", b.action(), b.trial.name) }, func() part { return b.rows(b.takes(), &b.params) })
	findings := each(func() int { return len(b.report) }, func(i int) part {
		icon, text := widgets.NewIcon("", nil), widgets.NewParagraph("", nil)
		return part{widgets.Row(6, widgets.Column(0, icon), widgets.Grow(text)), func() {
			icon.Set(b.report[i].icon, b.report[i].ink)
			text.SetText(b.report[i].text)
		}}
	})
	content := column(
		line(grow(part{choice, func() { choice.SetSelected(b.trial.title()) }}), still(run.WithLook(widgets.Primary)), still(widgets.Sized(1, 1, widgets.Grow()))),
		when(func() bool { return len(b.takes()) > 0 }, params), when(b.hasTarget, b.rows(targetSpecs, &b.target)), findings,
		when(func() bool { return len(b.report) == 0 }, still(widgets.NewParagraph("It runs on a scratch Thing, not on the scene.", theme.Faint))))
	card := form.NewCard("Bench", "tests", theme.Accent, content.object)
	card.Tools.Add(widgets.NewIconButton("revert", "Start again with a fresh Thing", func() {
		b.scratch.reset(b.def)
		b.report = nil
		b.display()
	}))
	return part{card, content.display}
}

func (b *bench) trials() (items []widgets.Item) {
	offer := func(t trial, group, icon string) {
		items = append(items, widgets.Item{Title: t.title(), Group: group, Icon: icon, Pick: func() {
			b.trial, b.params = t, value.Value{}
			b.display()
		}})
	}
	offer(trial{ticks: 1}, "", "step")
	offer(trial{ticks: 60}, "", "play")
	for _, event := range handlers.names(b.def.Record) {
		offer(trial{group: handlers, component: b.def.ID, name: event}, b.def.Label, handlers.icon)
	}
	for _, def := range b.attached() {
		for _, a := range def.Actions {
			offer(trial{group: actions, component: def.ID, name: a.Name}, def.Label, actions.icon)
		}
		for _, a := range def.Conditions {
			offer(trial{group: conditions, component: def.ID, name: a.Name}, def.Label, conditions.icon)
		}
	}
	return items
}

func (b *bench) hasTarget() bool { return b.handles() && b.mayHaveTarget(b.trial.name) }

// arguments returns what has been entered for the trial.
func (b *bench) arguments() arguments {
	given := arguments{params: b.params}
	if b.handles() {
		given.params = value.Record()
		for _, spec := range b.takes() {
			v, _ := spec.Coerce(b.params.Get(spec.Name).Or(spec.Default))
			given.params = given.params.With(spec.Name, v)
		}
	}
	if b.hasTarget() {
		given.target = b.target.Or(value.Record())
	}
	return given
}

// rows edit the members of a record.
func (b *bench) rows(specs field.Specs, record *value.Value) part {
	var rows []part
	for _, spec := range specs {
		row := form.NewRow(spec, b.env, form.Literal, func(v value.Value) error {
			*record = record.With(spec.Name, v)
			return nil
		})
		if spec.Type == field.TypeBlueprint && record == &b.target {
			row.SetPlaceholder("A plain Thing")
		}
		rows = append(rows, part{row, func() { row.Display(record.Get(spec.Name)) }})
	}
	return column(rows...)
}
