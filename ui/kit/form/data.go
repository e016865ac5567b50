package form

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"diorama/runtime/field"
	"diorama/runtime/value"
	"diorama/ui/kit/widgets"
)

// openRecordControl edits a record that takes members of any name. The Spec's Of, if any, describes them.
func openRecordControl(r *Row) *control {
	of := cmp.Or(r.spec.Of, anything())
	var g *group
	var names []*widgets.Entry
	key := func(i int) string { return r.Value().Members()[i].Key }
	member := func(i int) *Row {
		row := r.part(of, Bare, func(v value.Value) error {
			defer r.refuse(nil) // the member shows the reason
			return r.report(r.Value().With(key(i), v))
		})
		name := widgets.NewEntry(func(text string) error { return row.refuse(r.rename(key(i), strings.TrimSpace(text))) })
		name.OnError = row.unmark
		if r.MemberMenu != nil {
			name.Menu = func() []widgets.Item { return r.MemberMenu(key(i)) }
		}
		disableIf(r.has(readOnly), name)
		names = append(names, name)
		row.lead = widgets.Sized(96, 0, widgets.Row(4, widgets.Grow(name), widgets.Sized(1, 1, widgets.Grow())))
		return row
	}
	// A member ends in a button that removes it, or that opens its menu if it has one.
	trail := func(i int, row *Row) {
		remove := widgets.Item{Title: "Remove", Icon: "close", Rule: true, Pick: func() {
			clearAll(g.rows)
			r.report(r.Value().Without(key(i)))
		}}
		icon, tip, tapped := remove.Icon, remove.Title, remove.Pick
		if r.MemberMenu != nil && len(r.MemberMenu(key(i))) > 0 {
			icon, tip, tapped = "more", "More about "+key(i), func() {
				widgets.ShowMenu(widgets.CanvasOf(row), widgets.Below(row.trail), append(r.MemberMenu(key(i)), remove)...)
			}
		}
		word := ""
		if r.MemberChoice != nil {
			if chosen, means := r.MemberChoice(key(i)); chosen != "" {
				icon, word, tip = "", chosen, means
			}
		}
		if shown, ok := row.trail.(*widgets.Button); !r.has(readOnly) && (!ok || shown.Tip != tip) {
			button := widgets.NewIconButton(icon, tip, tapped)
			if button.Text = word; word != "" {
				button.WithLook(widgets.Plain)
			}
			row.SetButton(button)
		}
	}
	fill := func() {
		if !r.mixed {
			g.list(len(r.Value().Members()), member, func(i int, row *Row) {
				names[i].SetValue(key(i))
				trail(i, row)
				row.Display(r.Value().Members()[i].Value)
			})
		}
	}
	noun := cmp.Or(of.Name, "member")
	g = newGroup(r, func(v value.Value) string { return Count(len(v.Members()), noun) }, fill, func() {
		last := len(r.Value().Members())
		g.limit = max(g.limit, last+1)
		if r.report(r.Value().With(FreeName(noun, r.Value().Keys()), firstValue(of))) == nil && last < len(names) {
			widgets.Focus(names[last])
		}
	})
	return &g.control
}

// FreeName returns a name that is not taken in any letter case: the one wanted, or that with a number.
func FreeName(wanted string, taken []string) string {
	used := map[string]bool{}
	for _, name := range taken {
		used[strings.ToLower(name)] = true
	}
	name := wanted
	for n := 2; used[strings.ToLower(name)]; n++ {
		name = wanted + strconv.Itoa(n)
	}
	return name
}

func (r *Row) rename(from, to string) error {
	switch {
	case to == from:
		return nil
	case to == "":
		return errors.New("it needs a name")
	case r.Value().Without(from).Fold(to).IsSet():
		return fmt.Errorf("the name %q is taken", to)
	case r.OnRename != nil:
		return r.OnRename(from, to)
	}
	defer r.refuse(nil)
	return r.report(r.Value().Renamed(from, to))
}

// dataControl edits a value of any kind. A menu picks the kind; a plain value takes the kind of what is typed.
func dataControl(r *Row) *control {
	plain := entryControl(r, widgets.NewEntry(nil), "nothing", func(text string) error {
		if source, is := field.Expression(value.Str(text)); is && !r.has(Literal) {
			return r.enterExpression(source)
		}
		return r.enter(readData(text))
	})
	var kinds *widgets.Button
	kinds = widgets.NewIconButton("chevronDown", "Change the kind of value", func() {
		kind := func(title, icon string, v value.Value) widgets.Item {
			return widgets.Item{Title: title, Icon: icon, Disabled: v.Kind() == r.Value().Kind(), Pick: func() { r.enter(v) }}
		}
		widgets.ShowMenu(widgets.CanvasOf(kinds), widgets.Below(kinds),
			kind("Number", "number", value.Num(0)), kind("Text", "text", value.Str("")), kind("True or false", "check", value.Bool(true)),
			kind("List", "steps", value.List()), kind("Record", "hierarchy", value.Record()), kind("Nothing", "minus", value.Null()))
	})
	kinds.Hidden = r.has(readOnly) || r.has(Bare) && !r.has(Literal)
	slot := widgets.Grow()
	made := map[value.Kind]*control{}
	c := &control{beside: widgets.Row(0, slot, widgets.Sized(toggleWidth, 0, kinds))}
	if kinds.Hidden {
		c.beside = slot
	}
	c.reset = func() {
		plain.reset()
		for _, inner := range made {
			inner.reset()
		}
	}
	c.show = func(v value.Value, mixed bool) {
		inner := plain
		if build := map[value.Kind]func(*Row) *control{value.KindList: listControl, value.KindRecord: openRecordControl}[v.Kind()]; build == nil {
			v = value.Str(writeData(v))
		} else if inner = made[v.Kind()]; inner == nil {
			inner = build(r)
			made[v.Kind()] = inner
		}
		inner.show(v, mixed)
		c.below, c.entry = inner.below, inner.entry
		slot.Objects = append(slot.Objects[:0], inner.beside)
		inner.beside.Resize(slot.Size())
	}
	return c
}

// readData reads typed text as what it looks like: nothing, a number, true or false, JSON, or else text.
func readData(text string) value.Value {
	trimmed := strings.TrimSpace(text)
	if trimmed == "" {
		return value.Null()
	}
	if v, err := value.Parse(trimmed); err == nil && v.Spelling() == "" {
		return v.WithPos(0)
	}
	return value.Str(text)
}

// writeData is the opposite of readData: it puts text in quotes where it would read as something else.
func writeData(v value.Value) string {
	if v.Kind() == value.KindString && !readData(v.Str()).Equal(v) {
		return v.JSON()
	}
	return display(v)
}
