package studio

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"diorama/runtime/field"
	"diorama/runtime/value"
	"diorama/ui/kit/form"
	"diorama/ui/kit/theme"
	"diorama/ui/kit/widgets"
)

// part is a piece of a page, with the function that makes it show the record as it is now.
// Parts outlive edits, so that the focus and half-typed text do too.
type part struct {
	object  fyne.CanvasObject
	display func()
}

// place gives a path into the open component's record. It is a function because names change under a page.
type place func() []string

func top(path ...string) place { return func() []string { return path } }

func (p place) at(keys ...string) place { return func() []string { return slices.Concat(p(), keys) } }

// still is a part that never changes.
func still(o fyne.CanvasObject) part { return part{o, func() {}} }

// gather makes one part of several, which box arranges.
func gather(box *fyne.Container, parts ...part) part {
	for _, p := range parts {
		box.Objects = append(box.Objects, p.object)
	}
	return part{box, func() {
		for _, p := range parts {
			p.display()
		}
	}}
}

func column(parts ...part) part { return gather(widgets.Column(form.Gap), parts...) }

func line(parts ...part) part { return gather(widgets.Row(6), parts...) }

func grow(p part) part { return part{widgets.Grow(p.object), p.display} }

// when shows a part only while a condition holds.
func when(holds func() bool, p part) part {
	return part{p.object, func() {
		if widgets.SetVisible(p.object, holds()); p.object.Visible() {
			p.display()
		}
	}}
}

// varying builds its part again whenever the key changes.
func varying(key func() string, build func() part) part {
	box, built := container.NewStack(), ""
	var inner part
	return part{box, func() {
		if now := key(); inner.object == nil || now != built {
			built, inner = now, build()
			box.Objects = []fyne.CanvasObject{inner.object}
			inner.display()
			inner.object.Resize(box.Size())
			return
		}
		inner.display()
	}}
}

// each is a column with a part for each of count() items.
func each(count func() int, build func(i int) part) part {
	box := widgets.Column(form.Gap)
	var parts []part
	return part{box, func() {
		n := count()
		parts, box.Objects, box.Hidden = parts[:min(n, len(parts))], nil, n == 0
		for i := range n {
			if i == len(parts) {
				parts = append(parts, build(i))
			}
			parts[i].display()
			box.Objects = append(box.Objects, parts[i].object)
		}
	}}
}

// words is a paragraph that is there only while it has something to say.
func words(ink theme.Ink, text func() string) part {
	paragraph := widgets.NewParagraph("", ink)
	return part{paragraph, func() {
		paragraph.SetText(text())
		widgets.SetVisible(paragraph, paragraph.Text != "")
	}}
}

// row is a part that shows what read gives, and hands edits to write.
func (s *Studio) row(spec *field.Spec, options form.Option, read func() value.Value, write func(value.Value) error) part {
	row := form.NewRow(spec, s.env, options, write)
	return part{row, func() {
		v := read()
		row.Display(v)
		if row.SetOrigin(form.Inherited); v.IsSet() {
			row.SetOrigin(form.Set)
		}
	}}
}

// hinted gives a row a placeholder.
func hinted(row part, hint func() string) part {
	return part{row.object, func() {
		row.display()
		row.object.(*form.Row).SetPlaceholder(hint())
	}}
}

// wordRows edit the label and the description in the record at a place.
func (s *Studio) wordRows(in place, labels string, store func(label, key string, v value.Value) error) part {
	name := func() string { return field.Title(slices.Concat([]string{s.current.ID}, in())[len(in())]) }
	return column(hinted(s.keyRow(in, field.String("label", "", labels), store), name),
		hinted(s.keyRow(in, field.String("description", "", "It shows in tooltips, searches and the reference."), store),
			func() string { return "What it is for, in a line" }))
}

// keyRow edits the key that a Spec names in the record at a place. The Spec's default is left out of the record.
func (s *Studio) keyRow(in place, spec *field.Spec, store func(label, key string, v value.Value) error) part {
	return s.row(spec, form.Literal, func() value.Value { return s.get(in).Fold(spec.Name) }, func(v value.Value) error {
		if v.Equal(spec.Default) {
			v = value.Value{}
		}
		return store("Set "+spec.Label, spec.Name, v)
	})
}
