package form

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"

	"diorama/runtime/field"
	"diorama/runtime/value"
	"diorama/ui/kit/theme"
	"diorama/ui/kit/widgets"
)

func vectorControl(r *Row) *control {
	line := widgets.Row(4)
	var axes []*Row
	for i, name := range []string{"x", "y"} {
		// An axis has no switch of its own: an expression is typed, with its "=".
		axis := r.part(field.Number(name, 0, "").By(r.spec.Step), Bare, func(v value.Value) error {
			return r.reportPart([]string{name}, v)
		})
		axis.lent = true
		entry := axis.plain.entry
		entry.OnError = func(reason string) {
			r.refused = reason
			r.Refresh()
		}
		axis.label.Color, axis.label.Shrink = []theme.Ink{theme.Red, theme.Green}[i], false
		line.Add(axis.label)
		line.Add(widgets.Grow(entry))
		axes = append(axes, axis)
	}
	return &control{beside: line, width: 60, entry: axes[0].plain.entry, reset: func() { clearAll(axes) },
		show: func(value.Value, bool) {
			for _, axis := range axes {
				axis.Display(r.members(axis.spec.Name)...)
				axis.plain.show(axis.Value(), axis.mixed)
			}
		}}
}

// members returns one member of each value that is shown.
func (r *Row) members(key string) []value.Value {
	members := make([]value.Value, len(r.values))
	for i, v := range r.values {
		members[i] = asRecord(r.spec, v).Fold(key)
	}
	return members
}

func clearAll(rows []*Row) {
	for _, row := range rows {
		row.Clear()
	}
}

// group is the control of a value that has parts: a summary that folds, and a row for each part below it.
// The rows are made when they are first seen.
type group struct {
	control
	row     *Row
	fold    *widgets.Button
	summary *widgets.Label
	column  *fyne.Container
	rows    []*Row
	open    bool
	chosen  bool // the user has folded or unfolded it
	limit   int  // how many rows are shown at most
}

const (
	openUpTo = 8 // a group with more parts starts folded
	page     = 30
)

// newGroup returns a group. Fill shows its parts while it is open; add, if not nil, gets a button.
func newGroup(r *Row, describe func(value.Value) string, fill func(), add func()) *group {
	g := &group{row: r, summary: widgets.NewDimLabel(""), column: widgets.Column(Gap), limit: page}
	g.summary.Shrink = true
	g.fold = widgets.NewIconButton("chevronRight", "Fold or unfold", func() {
		g.open, g.chosen = !g.open, true
		r.update()
	})
	line := widgets.Row(0, g.fold, widgets.Grow(g.summary))
	if add != nil && !r.has(readOnly) {
		line.Add(widgets.NewIconButton("add", "Add one", func() {
			g.open, g.chosen = true, true
			add()
		}))
	}
	g.control = control{beside: line, below: g.column, width: 60, reset: func() { clearAll(g.rows) }}
	g.recheck = func() {
		for _, row := range g.rows {
			row.Recheck()
		}
	}
	g.show = func(v value.Value, mixed bool) {
		if !g.chosen {
			g.open = v.Len() <= openUpTo && r.depth == 0 && len(r.spec.Fields) == 0
		}
		if mixed {
			g.summary.SetText(mixedText)
		} else {
			g.summary.SetText(describe(v))
		}
		g.column.Objects, g.fold.Hidden = nil, v.Len() == 0 && len(r.spec.Fields) == 0 // there is nothing to fold
		line.Layout.Layout(line.Objects, line.Size())
		if g.open {
			g.fold.Set("", "chevronDown")
			fill()
		} else {
			g.fold.Set("", "chevronRight")
		}
		g.column.Hidden = len(g.column.Objects) == 0
		g.column.Layout.Layout(g.column.Objects, g.column.Size())
	}
	return g
}

// list shows count rows, a page at a time. Build makes the row for an index, and show gives it its value.
func (g *group) list(count int, build func(i int) *Row, show func(i int, row *Row)) {
	for i := range min(count, g.limit) {
		if i == len(g.rows) {
			g.rows = append(g.rows, build(i))
		}
		show(i, g.rows[i])
		g.column.Objects = append(g.column.Objects, g.rows[i])
	}
	if count > g.limit {
		more := widgets.NewButton(fmt.Sprintf("Show more (%d left)", count-g.limit), "", func() {
			g.limit += page
			g.row.update()
		})
		g.column.Objects = append(g.column.Objects, more.WithLook(widgets.Flat))
	}
}

// Count returns a number of something in words, such as "No items" or "2 items".
func Count(n int, noun string) string {
	switch n {
	case 0:
		return "No " + noun + "s"
	case 1:
		return "1 " + noun
	}
	return strconv.Itoa(n) + " " + noun + "s"
}

// nameOf sums a value up. A record that starts with text is known by that, which is its name as a rule.
func nameOf(v value.Value) string {
	switch {
	case v.Kind() == value.KindList:
		return Count(v.Len(), "item")
	case v.Kind() != value.KindRecord || v.Len() == 0:
		return cmp.Or(display(v), "empty")
	case v.Members()[0].Value.Kind() == value.KindString:
		return nameOf(v.Members()[0].Value)
	}
	var names []string
	for _, m := range v.Members()[:min(v.Len(), openUpTo)] {
		names = append(names, nameOf(m.Value))
	}
	return "(" + strings.Join(names, ", ") + ")"
}

// anything describes the items of a list, or the members of a record, that declares none.
func anything() *field.Spec { return field.New("", field.TypeData, "") }

func listControl(r *Row) *control {
	of, noun := cmp.Or(r.spec.Of, anything()), "item"
	if of.Name != "" && of.Name != r.spec.Name && len(of.Name) > 2 {
		noun = strings.ToLower(of.Label)
	}
	var g *group
	item := func(i int) *Row {
		row := r.part(of, 0, func(v value.Value) error {
			defer r.refuse(nil) // the item shows the reason
			return r.report(r.Value().Splice(i, 1, v))
		})
		row.label.Text = strconv.Itoa(i + 1)
		if !r.has(readOnly) {
			row.lead = widgets.NewGrip(func() []widgets.Slot {
				return widgets.SlotsAround(g.rows[:min(r.Value().Len(), g.limit)], func(before int) {
					clearAll(g.rows)
					r.report(moved(r.Value(), i, before))
				})
			})
			row.trail = widgets.NewIconButton("close", "Remove", func() {
				clearAll(g.rows)
				r.report(r.Value().Splice(i, 1))
			})
		}
		return row
	}
	fill := func() {
		if !r.mixed {
			g.list(len(r.Value().Items()), item, func(i int, row *Row) { row.Display(r.Value().Item(i)) })
		}
	}
	describe := func(v value.Value) string {
		if g.open || v.Len() == 0 || v.Len() > openUpTo || v.Kind() != value.KindList {
			return Count(len(v.Items()), noun)
		}
		var names []string
		for _, item := range v.Items() {
			names = append(names, cmp.Or(r.env.NameOf(item.Str()), nameOf(item)))
		}
		return strings.Join(names, ", ")
	}
	g = newGroup(r, describe, fill, func() {
		if float64(r.Value().Len()) >= r.spec.Max {
			r.refuse(r.tooLong())
			return
		}
		g.limit = max(g.limit, min(r.Value().Len()+1, 10*page))
		r.report(r.Value().Append(firstValue(of)))
	})
	return g.withGrid(r)
}

func (r *Row) tooLong() error {
	return fmt.Errorf("%s holds at most %s items", r.spec.Name, value.FormatNumber(r.spec.Max))
}

// firstValue is what a new item or member starts as.
func firstValue(spec *field.Spec) value.Value {
	if spec.Type == field.TypeData {
		return value.Num(0)
	}
	return spec.Saved(spec.Default)
}

// moved returns a list with one item moved to stand before the one that is at another index now.
func moved(list value.Value, from, before int) value.Value {
	if before > from {
		before--
	}
	return list.Splice(from, 1).Splice(before, 0, list.Item(from))
}

func recordControl(r *Row) *control {
	if len(r.spec.Fields) == 0 {
		return openRecordControl(r)
	}
	var specs field.Specs
	for _, spec := range r.spec.Fields {
		if !spec.Hidden {
			specs = append(specs, spec)
		}
	}
	var g *group
	member := func(i int) *Row {
		name := specs[i].Name
		row := r.part(specs[i], 0, func(v value.Value) error { return r.reportPart([]string{name}, v) })
		row.OnPart = func(path []string, v value.Value) error { return r.reportPart(append([]string{name}, path...), v) }
		return row
	}
	g = newGroup(r, nameOf, func() {
		g.list(len(specs), member, func(i int, row *Row) { row.Display(r.members(specs[i].Name)...) })
	}, nil)
	return &g.control
}
