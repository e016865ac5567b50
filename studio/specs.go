package studio

import (
	"errors"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"diorama/runtime/diag"
	"diorama/runtime/field"
	"diorama/runtime/record"
	"diorama/runtime/value"
	"diorama/ui/kit/form"
	"diorama/ui/kit/theme"
	"diorama/ui/kit/widgets"
)

// This file edits the records that describe fields, parameters and the members of payloads.

// use says what a spec describes, and so which of its keys matter.
type use uint8

const (
	ofField  use = iota
	ofMember     // a parameter, or a member of a payload or a record
	ofItem       // of a list
)

func newSpec() value.Value { return value.Record(value.M("type", value.Str(string(field.TypeNumber)))) }

// typeOf reads a spec's type. A spec may be written as its type alone.
func typeOf(spec value.Value) field.Type {
	return field.Type(strings.ToLower(strings.TrimSpace(spec.Fold("type").Or(spec).Str())))
}

// parseSpec returns nil and the first error of a spec that cannot be used.
func parseSpec(spec value.Value) (*field.Spec, error) {
	specs, problems := field.ParseAll(value.Record(value.M("value", spec)))
	if len(specs) == 0 {
		return nil, errors.New(strings.TrimPrefix(problems[slices.IndexFunc(problems, isError)].Message, "field value "))
	}
	return specs[0], nil
}

func isError(d diag.Diagnostic) bool { return d.Severity == diag.Error }

// changeSpec edits the spec at a place. It refuses to break a sound one, but drops each default,
// here and further out, that no longer fits.
func (s *Studio) changeSpec(label string, at place, change func(spec value.Value) value.Value) error {
	spec := s.get(at)
	if spec.Kind() != value.KindRecord {
		spec = value.Record(value.M("type", spec.Or(value.Str(string(field.TypeData)))))
	}
	_, before := parseSpec(spec)
	record, path := s.current.Record.WithAt(at(), change(spec)), at()
	for n := len(path); n >= 2; n-- {
		outer := record.At(path[:n]...)
		if _, err := parseSpec(outer); err != nil && outer.Fold("type").Kind() == value.KindString {
			bare := outer.WithAt([]string{"default"}, value.Value{})
			if _, err := parseSpec(bare); err == nil {
				record = record.WithAt(path[:n], bare)
			}
		}
	}
	if _, err := parseSpec(record.At(path...)); err != nil && before == nil {
		return err
	}
	return s.store(label, record)
}

func (s *Studio) specKey(at place) func(label, key string, v value.Value) error {
	return func(label, key string, v value.Value) error {
		return s.changeSpec(label, at, func(spec value.Value) value.Value { return spec.WithAt([]string{key}, v) })
	}
}

// retyped gives a spec another type, with the keys that it needs and without those that mean nothing to it.
func retyped(spec value.Value, to field.Type) value.Value {
	spec = spec.WithAt([]string{"type"}, value.Str(string(to)))
	keep := func(key string, kept bool, blank value.Value) {
		if !kept {
			blank = value.Value{}
		} else if given := spec.Fold(key); given.IsSet() {
			blank = given
		}
		spec = spec.WithAt([]string{key}, blank)
	}
	for _, key := range []string{"min", "max", "step", "unit", "zero"} {
		keep(key, isNumeric(to), value.Value{})
	}
	keep("options", to == field.TypeEnum, value.Strings([]string{"one", "two"}))
	keep("table", to == field.TypeRow, value.Str("items"))
	keep("of", to == field.TypeList, newSpec())
	keep("fields", to == field.TypeRecord, value.Value{})
	return spec
}

func isNumeric(t field.Type) bool { return t == field.TypeNumber || t == field.TypeInteger }

var typeNotes = map[field.Type]string{
	"number": "Any number", "integer": "A whole number", "boolean": "On or off", "string": "One line of text", "text": "Several lines",
	"enum": "One of a few options", "color": "A colour", "vector": "An x and a y", "ref": "One Thing", "selector": "Any number of Things",
	"image": "A picture file", "sound": "A sound file", "font": "A typeface", "scene": "Another scene", "blueprint": "A blueprint",
	"dialogue": "A dialogue file", "key": "A key or an input", "row": "A row of a table",
	"list": "Several values of one type", "record": "Several named values", "data": "Anything, unchecked",
}

func (s *Studio) typeSelect(at place) part {
	list := widgets.NewSelect(nil, nil)
	list.OnOpen = func() {
		var items []widgets.Item
		for _, t := range field.Types() {
			items = append(items, widgets.Item{Title: string(t), Detail: typeNotes[t], Icon: "dot", Color: theme.Port(string(t)), Pick: func() {
				s.try(s.changeSpec("Set type", at, func(spec value.Value) value.Value { return retyped(spec, t) }))
			}})
		}
		widgets.ShowSearch(s.canvas(), widgets.Below(list), widgets.Search{Placeholder: "Type", Items: items, Width: 280})
	}
	return part{list, func() { list.SetSelected(string(typeOf(s.get(at)))) }}
}

func (s *Studio) typeRow(at place) part {
	list := s.typeSelect(at)
	return part{form.Labelled("Type", "What it holds, and so the control that it gets.", list.object), list.display}
}

// defaultRow edits a spec's default with the very widget that the spec asks for.
func (s *Studio) defaultRow(at place, options form.Option) part {
	shape := func() value.Value {
		spec := s.get(at)
		for _, key := range []string{"default", "label", "description", "readOnly", "hidden", "advanced", "replicate"} {
			if spec.Kind() == value.KindRecord {
				spec = spec.WithAt([]string{key}, value.Value{})
			}
		}
		return spec
	}
	return varying(func() string { return shape().JSON() }, func() part {
		spec, err := parseSpec(shape())
		if err != nil {
			return still(widgets.NewParagraph("It "+err.Error(), theme.Error))
		}
		spec.Name, spec.Label, spec.Description = "default", "Default", "The value wherever none is set."
		read := func() value.Value { return s.get(at).Fold("default") }
		write := func(v value.Value) error { return s.specKey(at)("Set default", "default", v) }
		if spec.Type == field.TypeData { // data holds no expressions, and so no escapes
			return s.row(spec, options|form.Literal, read, write)
		}
		if options&form.Literal == 0 {
			row := s.row(spec, options, read, write)
			s.firstValue, _ = row.object.(*form.Row)
			return row
		}
		// Where there can be no expression, text that starts with "=" is typed as it is, and saved with another.
		unescaped := func(_ *field.Spec, text value.Value) value.Value {
			return value.Str(strings.TrimPrefix(text.Str(), "="))
		}
		return s.row(spec, options, func() value.Value { return spec.MapText(read(), unescaped) },
			func(v value.Value) error { return write(spec.Saved(v)) })
	})
}

// limitRow edits a number that may be left out.
func (s *Studio) limitRow(at place, key, label, description string) part {
	store := s.specKey(at)
	row := s.row(field.String(key, "", description).Titled(label), form.Literal,
		func() value.Value { return s.get(at).Fold(key) },
		func(v value.Value) (err error) {
			if strings.TrimSpace(v.Str()) == "" {
				v = value.Value{}
			} else if v, err = field.Number(key, 0, "").Coerce(v); err != nil {
				return err
			}
			return store("Set "+label, key, v)
		})
	return hinted(row, func() string { return "None" })
}

// specForm edits all of a spec but its name and type.
func (s *Studio) specForm(at place, kind use) part {
	store := s.specKey(at)
	var parts []part
	switch kind {
	case ofField:
		parts = append(parts, s.defaultRow(at, 0))
	case ofItem:
		parts = append(parts, s.defaultRow(at, form.Literal))
	}
	parts = append(parts, varying(func() string { return string(typeOf(s.get(at))) }, func() part { return s.typeForm(at) }))
	if kind != ofItem {
		parts = append(parts, s.wordRows(at, "What its row is called.", store))
	}
	if kind == ofField {
		parts = append(parts, s.keyRow(at, field.Boolean("hidden", false, "It is saved, but has no row: for state that only code needs."), store),
			s.keyRow(at, field.Boolean("advanced", false, "It is rarely needed, so the card folds it away until it is set."), store),
			s.keyRow(at, field.Boolean("readOnly", false, "The card shows it, but only code changes it."), store),
			s.keyRow(at, field.Boolean("replicate", false, "Marks it for a network game. Nothing is sent yet."), store))
	}
	return column(parts...)
}

// typeForm edits the keys that belong to a spec's type.
func (s *Studio) typeForm(at place) part {
	switch t := typeOf(s.get(at)); {
	case isNumeric(t):
		return column(s.limitRow(at, "min", "Min", "Lower values are raised to this."),
			s.limitRow(at, "max", "Max", "Higher values are lowered to this. With both limits, the row gets a slider."),
			s.limitRow(at, "step", "Step", "How far a drag or an arrow key moves it."),
			hinted(s.keyRow(at, field.String("unit", "", "It is written after the number."), s.specKey(at)), func() string { return "Such as s or px" }),
			hinted(s.keyRow(at, field.String("zero", "", "It is written after a 0, if that has a meaning of its own.").Titled("0 means"), s.specKey(at)),
				func() string { return "Such as no limit" }))
	case t == field.TypeEnum:
		return s.keyRow(at, field.List("options", field.String("option", "new", ""), "The choices."), s.specKey(at))
	case t == field.TypeRow:
		table := field.String("table", "", "The table whose rows it offers. Make one on the Tables page.")
		table.Options = s.editor.Doc.Tables().Names
		return s.keyRow(at, table, s.specKey(at))
	case t == field.TypeList:
		item := column(s.typeRow(at.at("of")), s.specForm(at.at("of"), ofItem))
		return column(s.limitRow(at, "max", "Most items", "The greatest length."),
			part{form.NewCard("Each item", "steps", theme.Dim, item.object), item.display})
	case t == field.TypeRecord:
		list := specList{Studio: s, at: at.at("fields"), title: "Members", noun: "member",
			store: func(label string, v value.Value) error { return s.specKey(at)(label, "fields", v) }}
		list.rename = list.renameMember
		return list.part()
	}
	return column()
}

// specList edits a record of specs, one a line.
type specList struct {
	*Studio
	at          place
	title, noun string
	store       func(label string, specs value.Value) error
	rename      func(from, to string) error
}

func (l specList) name(i int) string { return l.get(l.at).Members()[i].Key }

// renameMember renames a member of a record. In a field, every value and use follows; a parameter has none that is saved.
func (l specList) renameMember(from, to string) error {
	if path := l.at(); path[0] == fields.key {
		var names []string // of the field, and of the members on the way
		for i := 0; i < len(path)-1; i++ {
			if path[i] == "fields" {
				i++
				names = append(names, path[i])
			}
		}
		return l.Studio.rename(record.Rename{Kind: record.RenameMember, Of: strings.Join(names, "."), From: from}, to, nil)
	}
	name, err := freeName(to, l.get(l.at).Without(from).Keys())
	if err != nil {
		return err
	}
	return l.store("Rename "+from, l.get(l.at).Renamed(from, name))
}

func (l specList) part() part {
	var lines part
	var names []*widgets.Entry
	lines = each(func() int { return len(l.get(l.at).Members()) }, func(i int) part {
		p, name := l.line(i, func() []fyne.CanvasObject { return lines.object.(*fyne.Container).Objects })
		names = append(names[:i], name)
		return p
	})
	add := widgets.NewButton("Add "+l.noun, "add", func() {
		specs := l.get(l.at)
		if l.try(l.store("Add "+l.noun, specs.With(form.FreeName("amount", specs.Keys()), newSpec()))); len(names) > specs.Len() {
			widgets.Focus(names[specs.Len()])
		}
	})
	return part{form.Labelled(l.title, "Each has a name, a type and a default.", widgets.Column(form.Gap, lines.object, widgets.Row(0, add))),
		lines.display}
}

func (l specList) line(i int, lines func() []fyne.CanvasObject) (part, *widgets.Entry) {
	at := place(func() []string { return l.at.at(l.name(i))() })
	grip := widgets.NewGrip(func() []widgets.Slot {
		return widgets.SlotsAround(lines(), func(before int) { l.try(l.reorder(l.at, i, before)) })
	})
	name := widgets.NewEntry(func(text string) error { return l.rename(l.name(i), text) })
	kind, first := l.typeSelect(at), l.defaultRow(at, form.Bare|form.Literal)
	var details part
	more := widgets.NewToggle("settings", "Limits, label and description", func(bool) { details.display() })
	details = when(func() bool { return more.On }, varying(func() string { return "" }, func() part { return l.specForm(at, ofMember) }))
	remove := widgets.NewIconButton("close", "Remove this "+l.noun, func() {
		rest := l.get(l.at).Without(l.name(i))
		if rest.Len() == 0 {
			rest = value.Value{}
		}
		l.try(l.store("Remove "+l.noun, rest))
	})
	oneLine := func(o fyne.CanvasObject) fyne.CanvasObject {
		return widgets.Column(0, widgets.Sized(0, theme.RowHeight, o))
	}
	head := widgets.Row(4, oneLine(grip), oneLine(widgets.Sized(104, 0, name)), oneLine(widgets.Sized(92, 0, kind.object)),
		widgets.Grow(widgets.Sized(1, 0, first.object)), oneLine(more), oneLine(remove))
	return column(part{head, func() {
		name.SetValue(l.name(i))
		kind.display()
		first.display()
	}}, details), name
}
