package studio

import (
	"fmt"
	"slices"

	"diorama/internal/form"
	"diorama/internal/theme"
	"diorama/internal/widgets"
	"diorama/runtime/field"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// bench shows the open component's card as the inspector will, and runs its members on a scratch Thing.
type bench struct {
	*Studio
	part
	env     *form.Env
	def     *world.Definition
	scratch *scratch
	trial   trial
	params  value.Value
	report  []finding
	cards   map[string]*form.Card
}

// trial is something to run: an action, a condition, or with neither, so many ticks.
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
	if b.trial.group != nil && b.action() == nil {
		b.trial = trial{ticks: 60}
	}
}

// offer makes the member that was just opened the one to run.
func (b *bench) offer(m member) {
	if m.name != "" && (m.group == actions || m.group == conditions) {
		b.trial, b.params = trial{group: m.group, component: b.current.ID, name: m.name}, value.Value{}
	}
}

// action returns the action or condition to run, or nil if there is none on the scratch Thing.
func (b *bench) action() (a *world.Action) {
	def := b.editor.Registry().Get(b.trial.component)
	switch {
	case def == nil || !slices.Contains(b.attached(), def):
	case b.trial.group == actions:
		a, _ = def.Action(b.trial.name)
	default:
		a, _ = def.Condition(b.trial.name)
	}
	return a
}

// attached returns the open component, and then those that it requires.
func (b *bench) attached() []*world.Definition {
	required := slices.DeleteFunc(b.editor.Registry().Needs(b.def), func(def *world.Definition) bool { return def == b.def })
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
		b.report = b.scratch.run(b.trial, b.params)
		b.display()
	})
	params := varying(func() string { return fmt.Sprintf("%p", b.action()) }, b.paramRows)
	findings := each(func() int { return len(b.report) }, func(i int) part {
		icon, text := widgets.NewIcon("", nil), widgets.NewParagraph("", nil)
		return part{widgets.Row(6, widgets.Column(0, icon), widgets.Grow(text)), func() {
			icon.Set(b.report[i].icon, b.report[i].ink)
			text.SetText(b.report[i].text)
		}}
	})
	content := column(
		line(grow(part{choice, func() { choice.SetSelected(b.trial.title()) }}), still(run.WithLook(widgets.Primary)), still(widgets.Sized(1, 1, widgets.Grow()))),
		when(func() bool { return b.action() != nil && len(b.action().Params) > 0 }, params), findings,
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
	// The required components' actions are how its handlers are tried.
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

func (b *bench) paramRows() part {
	var rows []part
	for _, spec := range b.action().Params {
		row := form.NewRow(spec, b.env, form.Literal, func(v value.Value) error {
			b.params = b.params.With(spec.Name, v)
			return nil
		})
		rows = append(rows, part{row, func() { row.Display(b.params.Get(spec.Name)) }})
	}
	return column(rows...)
}
