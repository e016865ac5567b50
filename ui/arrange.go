package ui

import (
	"cmp"
	"math"
	"slices"

	"diorama/internal/edit"
	"diorama/runtime/geom"
	"diorama/runtime/render"
	"diorama/ui/kit/widgets"
)

// duplicator makes copies that do not hide their originals. A copy of the last copies goes as far again
// as those have come from theirs, so one move and a few more presses make a row.
type duplicator struct {
	copies []edit.ID
	from   geom.Vec // where the first of their originals stood
}

func (d *duplicator) duplicate(ed *edit.Editor) error {
	originals := hold(ed)
	if len(originals) == 0 {
		return nil
	}
	by := geom.Vec{X: 16}
	if width := render.Extent(ed.Thing(originals[0].id)).Size().X; len(originals) == 1 && width > 0 && width <= 128 {
		by.X = math.Ceil(width) // a small Thing's copy stands right beside it
	}
	if slices.Equal(ed.Selection(), d.copies) {
		by = originals[0].at.Sub(d.from)
	}
	return ed.Do("Duplicate", func() error {
		if _, err := ed.Duplicate(ed.Selection()); err != nil {
			return err
		}
		d.copies, d.from = ed.Selection(), originals[0].at
		return forEach(hold(ed), func(h held) error { return h.moveTo(ed, h.at.Add(by)) })
	})
}

// span is where a Thing's look starts and ends along an axis.
type span struct {
	held
	from, to float64
}

func (s span) at(part float64) float64 { return s.from + (s.to-s.from)*part }

func spansAlong(ed *edit.Editor, axis geom.Vec) []span {
	var spans []span
	for _, h := range hold(ed) {
		box := render.Extent(ed.Thing(h.id))
		if box.Empty() {
			box = geom.Rect{Min: h.at, Max: h.at}
		}
		spans = append(spans, span{h, box.Min.Dot(axis), box.Max.Dot(axis)})
	}
	return spans
}

// shift moves each Thing along an axis, as one step.
func shift(ed *edit.Editor, label string, axis geom.Vec, spans []span, by func(i int) float64) error {
	return ed.Do(label, func() error {
		for i, s := range spans {
			if err := s.moveTo(ed, s.held.at.Add(axis.Mul(by(i)))); err != nil {
				return err
			}
		}
		return nil
	})
}

// align lines the selection up with a part of the box round it: 0 is its start, 0.5 its middle and 1 its end.
func align(ed *edit.Editor, axis geom.Vec, part float64) error {
	spans := spansAlong(ed, axis)
	if len(spans) == 0 {
		return nil
	}
	all := spans[0]
	for _, s := range spans {
		all.from, all.to = min(all.from, s.from), max(all.to, s.to)
	}
	return shift(ed, "Align", axis, spans, func(i int) float64 { return all.at(part) - spans[i].at(part) })
}

// spaceEvenly puts the selection's middles at equal distances, between the first and the last.
func spaceEvenly(ed *edit.Editor, axis geom.Vec) error {
	spans := spansAlong(ed, axis)
	if len(spans) < 3 {
		return nil
	}
	slices.SortStableFunc(spans, func(a, b span) int { return cmp.Compare(a.at(0.5), b.at(0.5)) })
	first := spans[0].at(0.5)
	step := (spans[len(spans)-1].at(0.5) - first) / float64(len(spans)-1)
	return shift(ed, "Space evenly", axis, spans, func(i int) float64 { return first + step*float64(i) - spans[i].at(0.5) })
}

// addArrange adds the commands that line Things up. They share one line of the Thing menu.
func addArrange(w *workspace) {
	var titles []string
	several := func(n int) func() bool { return func() bool { return w.editing() && len(w.ed.Selection()) >= n } }
	add := func(title, icon string, least int, run func() error) {
		titles = append(titles, title)
		w.addCommands(command{title: title, icon: icon, enabled: several(least), run: func() { w.report(run()) }})
	}
	across, down := geom.Vec{X: 1}, geom.Vec{Y: 1}
	add("Align left", "left", 2, func() error { return align(w.ed, across, 0) })
	add("Align in a column", "flipX", 2, func() error { return align(w.ed, across, 0.5) })
	add("Align right", "right", 2, func() error { return align(w.ed, across, 1) })
	add("Align top", "up", 2, func() error { return align(w.ed, down, 0) })
	add("Align in a row", "flipY", 2, func() error { return align(w.ed, down, 0.5) })
	add("Align bottom", "down", 2, func() error { return align(w.ed, down, 1) })
	add("Space evenly across", "grid", 3, func() error { return spaceEvenly(w.ed, across) })
	add("Space evenly down", "grid", 3, func() error { return spaceEvenly(w.ed, down) })
	w.addCommands(command{menu: "Thing", section: 1, title: "Arrange…", icon: "tidy", enabled: several(2), run: func() {
		widgets.ShowMenu(w.canvas, w.searchPlace(200), w.items(titles...)...)
	}})
}
