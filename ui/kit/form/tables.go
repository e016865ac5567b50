package form

import (
	"cmp"
	"slices"
	"strings"

	"diorama/runtime/field"
	"diorama/runtime/table"
	"diorama/runtime/value"
	"diorama/ui/kit/grid"
	"diorama/ui/kit/widgets"
)

// This file holds the control for a table's row, and the grid for a list of records.

// table returns one of the project's, or nil.
func (e *Env) table(name string) *table.Table {
	if e.Editor == nil || name == "" {
		return nil
	}
	return e.Editor.Doc.Tables().Get(name)
}

// rowIDs lists the first of a table's ids that hold a text.
func (e *Env) rowIDs(name, query string) (ids []string) {
	const most = 500
	query = strings.ToLower(query)
	for _, id := range e.table(name).IDs() {
		if len(ids) < most && strings.Contains(strings.ToLower(id), query) {
			ids = append(ids, id)
		}
	}
	return ids
}

func rowControl(r *Row) *control {
	c, list := selectControl(r, nil, "None")
	list.OnOpen = func() {
		t, first := r.env.table(r.spec.Table), r.env.rowIDs(r.spec.Table, "")
		itemsOf := func(ids []string) (items []widgets.Item) {
			for _, id := range ids {
				var detail string
				if members := t.Row(id).Members(); len(members) > 1 {
					detail = display(members[1].Value)
				}
				items = append(items, widgets.Item{Title: id, Detail: detail, Pick: func() { list.Pick(id) }})
			}
			return items
		}
		items := append([]widgets.Item{{Title: "None", Icon: "close", Pick: func() { list.Pick("") }}}, itemsOf(first)...)
		if t == nil {
			items = append(items, widgets.Item{Title: "Make the table " + r.spec.Table + " on the Tables page", Disabled: true})
		}
		widgets.ShowSearch(widgets.CanvasOf(list), widgets.Below(list), widgets.Search{Placeholder: "A row of " + r.spec.Table, Items: items, Width: 300,
			More: func(query string) []widgets.Item {
				return itemsOf(slices.DeleteFunc(r.env.rowIDs(r.spec.Table, query), func(id string) bool { return slices.Contains(first, id) }))
			}})
	}
	return c
}

// withGrid gives the control of a list a button that opens it in a grid, for as long as its items are records.
func (c *control) withGrid(r *Row) *control {
	var open *grid.Grid
	button := widgets.NewIconButton("grid", "Edit in a grid", func() {
		open = grid.New()
		open.Reset(r.gridSource())
		canvas := widgets.CanvasOf(r)
		body := widgets.Column(8, widgets.Row(0, widgets.Sized(200, 0, widgets.NewFilter("Search", open.Search)), widgets.Grow()), widgets.Grow(open))
		popup := widgets.ShowDialog(canvas, cmp.Or(r.spec.Label, "Items"), widgets.Sized(min(canvas.Size().Width-120, 900), min(canvas.Size().Height-200, 520), body),
			widgets.Choice{Label: "Done", Look: widgets.Primary})
		open.OnEscape = popup.Close
		widgets.Focus(open)
	})
	line := widgets.Row(0, widgets.Grow(c.beside), button)
	c.beside = line
	c.after(func(_ value.Value, mixed bool) {
		if hidden := mixed || len(r.columns()) == 0; hidden != button.Hidden {
			button.Hidden = hidden
			line.Layout.Layout(line.Objects, line.Size())
		}
		if open != nil {
			open.Update(r.gridSource())
		}
	})
	return c
}

// columns describes the members of a list's records: as they are declared, or else as the first hundred have them.
func (r *Row) columns() (specs field.Specs) {
	if of := r.spec.Of; of != nil && len(of.Fields) > 0 {
		return slices.DeleteFunc(slices.Clone(of.Fields), func(s *field.Spec) bool { return s.Hidden })
	}
	items := r.Value().Items()
	if slices.ContainsFunc(items, func(item value.Value) bool { return item.Kind() != value.KindRecord }) {
		return nil
	}
	types := map[value.Kind]field.Type{value.KindNumber: field.TypeNumber, value.KindBool: field.TypeBoolean, value.KindString: field.TypeString}
	for _, item := range items[:min(len(items), 100)] {
		for _, m := range item.Members() {
			spec := field.New(m.Key, cmp.Or(types[m.Value.Kind()], field.TypeData), "").Titled(m.Key)
			if i := slices.Index(specs.Names(), m.Key); i < 0 {
				specs = append(specs, spec)
			} else if specs[i].Type != spec.Type {
				specs[i] = field.New(m.Key, field.TypeData, "").Titled(m.Key)
			}
		}
	}
	return specs
}

func (r *Row) gridSource() grid.Source {
	specs, list := r.columns(), r.Value()
	source := grid.Source{Rows: len(list.Items()), Cell: func(row, column int) string {
		spec := specs[column]
		return display(list.Item(row).Fold(spec.Name).Or(spec.Saved(spec.Default)))
	}}
	for _, spec := range specs {
		source.Columns = append(source.Columns, grid.Column{Title: spec.Label, Type: spec.Type})
	}
	if r.has(readOnly) {
		return source
	}
	var blank []value.Member
	for _, spec := range specs {
		blank = append(blank, value.M(spec.Name, firstValue(spec)))
	}
	source.Set = func(changes []table.Change) error {
		items := slices.Clone(list.Items())
		for _, change := range changes {
			v, err := r.cellValue(specs[change.Column], change.Text)
			if err != nil {
				return err
			}
			for len(items) <= change.Row {
				items = append(items, value.Record(blank...))
			}
			items[change.Row] = items[change.Row].WithAt([]string{specs[change.Column].Name}, v)
		}
		if float64(len(items)) > r.spec.Max {
			return r.tooLong()
		}
		return r.report(value.List(items...))
	}
	source.Remove = func(rows []int) error {
		items := slices.Clone(list.Items())
		for _, row := range rows {
			items[row] = value.Value{}
		}
		return r.report(value.List(slices.DeleteFunc(items, func(item value.Value) bool { return !item.IsSet() })...))
	}
	return source
}

// cellValue returns what a file holds for what was typed or pasted into a cell. Where text is wanted, a leading "=" is only text.
func (r *Row) cellValue(spec *field.Spec, text string) (value.Value, error) {
	v, port := value.Str(text), spec.Type.Port()
	if source, is := field.Expression(v); is && port != field.TypeString && port != field.TypeData && r.spec.Of != nil && !r.has(Literal) {
		return v, r.env.check(source)
	}
	if parsed, err := value.Parse(text); err == nil && (port == field.TypeVector || port == field.TypeList || port == field.TypeRecord || port == field.TypeData) {
		v = parsed
	} else if text == "" && port != field.TypeString {
		v = spec.Default
	}
	coerced, err := spec.Coerce(v)
	if err != nil || r.spec.Of == nil || r.has(Literal) && port == field.TypeString {
		return coerced, err
	}
	return spec.Saved(coerced), nil
}
