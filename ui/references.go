package ui

import (
	"cmp"
	"image/color"

	"diorama/internal/edit"
	"diorama/runtime/geom"
	"diorama/runtime/paint"
	"diorama/ui/kit/form"
	"diorama/ui/kit/widgets"
)

var referenceInk = color.NRGBA{R: 92, G: 184, B: 255, A: 255}

// addReferences draws lines to what the selection refers to outside play, and adds Find uses.
func addReferences(w *workspace) {
	type link struct{ from, to edit.ID }
	var links []link
	stale := true
	w.ed.Subscribe(func(c edit.Change) {
		stale = stale || c.Has(edit.Edited|edit.Selection|edit.Shown) && !w.ed.InGesture() || c.Has(edit.Selection)
	})
	w.viewport.overlays = append(w.viewport.overlays, func(c *paint.Canvas, p pointer) {
		if w.ed.Playing() {
			return
		}
		if ids := w.ed.Selection(); stale {
			links, stale = nil, false
			for _, id := range ids[:min(len(ids), 20)] {
				for _, use := range w.ed.Refs(id) {
					links = append(links, link{id, use.Target})
				}
			}
		}
		for _, l := range links {
			if from, to := w.ed.Thing(l.from), w.ed.Thing(l.to); from != nil && to != nil && from != to && !to.IsScene() {
				drawLink(c, p, from.Position(), to.Position())
			}
		}
	})
	w.addCommands(command{menu: "Thing", section: 2, title: "Find uses", icon: "link", keys: "Ctrl+U", run: w.findUses})
}

// drawLink draws a dashed arrow that ends at a ring round its target.
func drawLink(c *paint.Canvas, p pointer, from, to geom.Vec) {
	along := to.Sub(from).Unit().Mul(p.pixel)
	c.EllipseOutline(geom.Centered(to, 20*p.pixel, 20*p.pixel), 1.5*p.pixel, referenceInk)
	if to.Sub(from).Len() < 24*p.pixel {
		return
	}
	tip, back, across := to.Sub(along.Mul(11)), to.Sub(along.Mul(20)), geom.Vec{X: -along.Y, Y: along.X}.Mul(4)
	c.DashedLine(from, back, 1.5*p.pixel, 5*p.pixel, referenceInk)
	c.Polygon([]geom.Vec{tip, back.Add(across), back.Sub(across)}, referenceInk)
}

func (w *workspace) useLine(use edit.Use) widgets.Line {
	return widgets.Line{Text: cmp.Or(form.Titled(w.ed.Doc, use.Place).Subject(), "the scene"), Note: use.Text, Icon: "link"}
}

// findUses lists what refers to the selection; picking one goes there. With no selection it asks for a name.
func (w *workspace) findUses() {
	if !w.hasSelection() {
		widgets.ShowSearch(w.canvas, w.searchPlace(520), widgets.Search{Placeholder: "Find the uses of a variable, an input, an action or an event",
			Items: w.symbolItems(), Width: 520})
		return
	}
	title, uses := w.titleOf(w.ed.Selection()), w.ed.Doc.Uses(w.ed.Selection())
	if len(uses) == 0 {
		widgets.Toast(w.canvas, "Nothing refers to "+title+".")
		return
	}
	items, group := make([]widgets.Item, len(uses)), count(len(uses), "use")
	for i, use := range uses {
		line := w.useLine(use)
		items[i] = widgets.Item{Title: line.Text, Note: line.Note, Icon: line.Icon, Group: group, Pick: func() { w.ed.Reveal(use.Place) }}
	}
	widgets.ShowSearch(w.canvas, w.searchPlace(520), widgets.Search{Placeholder: "Uses of " + title, Items: items, Width: 520})
}

// remove deletes the selection, after a warning if anything else refers to it.
func (w *workspace) remove() {
	ids := w.ed.Selection()
	remove := func() { w.report(w.ed.Remove(ids)) }
	uses := w.ed.Doc.UsesFromOutside(ids)
	if len(uses) == 0 || w.ed.Playing() {
		remove()
		return
	}
	list := widgets.NewRows(func() int { return len(uses) }, func(i int) widgets.Line { return w.useLine(uses[i]) })
	body := widgets.Column(8, widgets.Words("These refer to it, and will no longer find it:"), widgets.ListBox(list))
	dialog := widgets.ShowDialog(w.canvas, "Delete "+w.titleOf(ids)+"?", body,
		widgets.Cancel(), widgets.Choice{Label: "Delete", Look: widgets.Primary, Do: remove})
	list.OnTapped = func(i int) {
		dialog.Close()
		w.ed.Reveal(uses[i].Place)
	}
}
