package inspector

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"

	"diorama/internal/edit"
	"diorama/runtime/field"
	"diorama/runtime/record"
	"diorama/runtime/value"
	"diorama/ui/kit/form"
	"diorama/ui/kit/theme"
	"diorama/ui/kit/widgets"
)

// section is a card whose rows are the targets' properties, or the fields of one of their components.
type section struct {
	*Inspector
	component string // "" for the properties
	card      *form.Card
	rows      []*form.Row
	env       *form.Env
}

func newSection(in *Inspector, component string) *section {
	return &section{Inspector: in, component: component, env: &form.Env{Editor: in.editor}}
}

func newTransform(in *Inspector) *section {
	s := newSection(in, "")
	row := func(name string, options form.Option) fyne.CanvasObject {
		spec := record.Properties().Get(name)
		s.rows = append(s.rows, form.NewRow(spec, s.env, options, func(v value.Value) error { return s.set(spec, v) }))
		return s.rows[len(s.rows)-1]
	}
	pair := func(left, right string) fyne.CanvasObject {
		return container.New(halves{}, row(left, form.Half), row(right, form.Half))
	}
	s.card = form.NewCard("Transform", "transform", theme.Category(""),
		pair("x", "y"), pair("scaleX", "scaleY"), pair("rotation", "layer"),
		container.New(halves{share: 0.64}, row("color", form.Half), row("visible", form.Half)), row("opacity", 0))
	s.card.AddMenu(func() []widgets.Item {
		return []widgets.Item{{Title: "Reset", Icon: "revert", Pick: s.resetAll},
			{Title: "Add a comment", Icon: "comment", Disabled: len(in.targets) > 1, Pick: func() { in.comments.add() }}}
	})
	s.wire()
	return s
}

// halves puts two rows on one line.
type halves struct{ share float32 }

func (halves) MinSize(rows []fyne.CanvasObject) fyne.Size {
	return layout.NewStackLayout().MinSize(rows)
}

func (h halves) Layout(rows []fyne.CanvasObject, size fyne.Size) {
	const gap = 8
	left := float32(int((size.Width - gap) * max(h.share, 0.5)))
	widgets.Place(rows[0], 0, 0, left, size.Height)
	widgets.Place(rows[1], left+gap, 0, size.Width-left-gap, size.Height)
}

// wire gives the rows their menus, and their way to edit one member of several values.
func (s *section) wire() {
	for _, row := range s.rows {
		path := s.path(row.Spec())
		row.Menu = func() []widgets.Item { return s.menu(row, path) }
		row.OnPart = func(inner []string, v value.Value) error {
			return form.Reason(s.editor.Set(s.targets, path+"."+strings.Join(inner, "."), v))
		}
	}
}

func (s *section) path(spec *field.Spec) string {
	return strings.TrimPrefix(s.component+"."+spec.Name, ".")
}

func (s *section) set(spec *field.Spec, v value.Value) error {
	return form.Reason(s.editor.Set(s.targets, s.path(spec), v))
}

func (s *section) resetAll() {
	s.try(s.editor.Do("Reset transform", func() error {
		for _, row := range s.rows {
			if err := s.set(row.Spec(), value.Value{}); err != nil {
				return err
			}
		}
		return nil
	}))
}

// display shows the targets' values. Moved says that they are other Things than before,
// and renamed that a ref may mean something new.
func (s *section) display(moved, renamed bool) {
	moved = moved || s.env.Holder != s.targets[0] // the card may have been out of sight
	s.env.Holder = s.targets[0]
	specs := make(field.Specs, len(s.rows))
	for i, row := range s.rows {
		specs[i] = row.Spec()
	}
	for i, ids := range s.editor.Unlike(s.targets, s.component, specs) {
		row := s.rows[i]
		if moved {
			row.Clear()
		} else if renamed {
			row.Recheck()
		}
		path := s.path(row.Spec())
		r := s.editor.Read(ids[:min(len(ids), manyThings)], path)
		if !r.Mixed && len(ids) > manyThings {
			r = s.editor.Read(ids, path)
		}
		if r.Mixed {
			row.Display(s.differing(ids, path)...)
		} else {
			row.Display(s.shownValue(r))
		}
		row.SetOrigin(s.originOf(r))
		if r.Err != nil && !s.editor.Playing() {
			row.SetProblem(r.Err.Error())
		} else {
			row.SetProblem("")
		}
	}
	s.card.Sift()
}

// differing returns a few of some Things' values that are unlike each other.
func (s *section) differing(ids []edit.ID, path string) (values []value.Value) {
	const enough = 8
	for i := 0; i < len(ids) && (len(values) < 2 || len(values) < enough && i < manyThings); i++ {
		if v := s.shownValue(s.editor.Read(ids[i:i+1], path)); !slices.ContainsFunc(values, v.Equal) {
			values = append(values, v)
		}
	}
	return values
}

// shownValue is the authored value, or in play the live one.
func (in *Inspector) shownValue(r edit.Reading) value.Value {
	if !in.editor.Playing() {
		return r.Authored
	}
	return form.Live(in.editor.World(), r.Spec.Saved(r.Value))
}

func (in *Inspector) originOf(r edit.Reading) form.Origin {
	switch {
	case r.Changed && in.editor.Playing():
		return form.Changed
	case r.Source == edit.Overridden:
		return form.Overridden
	case r.Source == edit.Own:
		return form.Set
	}
	return form.Inherited
}

// menu lists what can be done with one row.
func (s *section) menu(row *form.Row, path string) []widgets.Item {
	ed, ids := s.editor, s.targets
	r := ed.Read(ids, path)
	var items []widgets.Item
	item := func(title, icon string, disabled bool, do func() error) {
		items = append(items, widgets.Item{Title: title, Icon: icon, Disabled: disabled, Pick: func() { s.try(do()) }})
	}
	reset := func() error { return s.set(row.Spec(), value.Value{}) }
	switch {
	case ed.Playing():
		err := ed.Playthrough.CanKeep(ids, path)
		if item(s.keepTitle("Keep this value"), "pin", err != nil, func() error { return ed.Playthrough.Keep(ids, path) }); err != nil {
			items[0].Detail = err.Error()
		}
		if _, blueprint := ed.Doc.Blueprints.InstanceOf(ids[0]); blueprint != "" && !edit.IsSpawned(ids[0]) {
			item("Keep it in the blueprint", "blueprint", err != nil, func() error { return ed.Playthrough.KeepInBlueprint(ids, path) })
			items[1].Detail = "for every " + blueprint
		}
		items = append(items, s.playItems(ids[0], path)...)
	case r.Source == edit.Overridden:
		item("Revert to the blueprint's", "revert", false, func() error { return ed.Doc.Blueprints.Revert(ids, path) })
		item("Apply to the blueprint", "apply", r.Mixed, func() error { return ed.Doc.Blueprints.Apply(ids, path) })
	default:
		item("Reset", "revert", r.Source != edit.Own, reset)
	}
	if !row.Spec().ReadOnly {
		items = append(items, s.sweepItems(ids, path, r.Value)...)
	}
	clipboard := fyne.CurrentApp().Clipboard()
	item("Copy value", "copy", r.Mixed, func() error {
		clipboard.SetContent(row.Value().JSON())
		return nil
	})
	item("Paste value", "paste", row.Spec().ReadOnly, func() error {
		v, err := value.Parse(clipboard.Content())
		if err != nil {
			v = value.Str(clipboard.Content())
		}
		return s.set(row.Spec(), v)
	})
	return items
}

// keepTitle says where the values of spawned Things are kept.
func (in *Inspector) keepTitle(title string) string {
	if slices.ContainsFunc(in.targets, func(id edit.ID) bool { return in.editor.Playthrough.SpawnedFrom(id) != "" }) {
		return title + " in the blueprint"
	}
	return title
}

// sweepItems offers to sweep a value, if it is a number.
func (in *Inspector) sweepItems(things []edit.ID, path string, v value.Value) []widgets.Item {
	if in.OnSweep == nil || v.Kind() != value.KindNumber || in.editor.Playing() {
		return nil
	}
	return []widgets.Item{{Title: "Sweep this value", Icon: "dice", Pick: func() { in.OnSweep(things, path) }}}
}

// playItems are the questions that play can answer about a value.
func (in *Inspector) playItems(thing edit.ID, path string) (items []widgets.Item) {
	if in.OnWhy != nil {
		items = append(items, widgets.Item{Title: "Why this value?", Icon: "history", Pick: func() { in.OnWhy(thing, path) }})
	}
	if in.OnExpect != nil {
		items = append(items, widgets.Item{Title: "Say what it should be…", Icon: "tests", Pick: func() { in.OnExpect(thing, path) }})
	}
	return items
}
