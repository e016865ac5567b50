package flowgraph

import (
	"cmp"
	"slices"

	"fyne.io/fyne/v2"

	"diorama/runtime/field"
	"diorama/runtime/flow"
	"diorama/runtime/geom"
	"diorama/runtime/value"
	"diorama/ui/kit/widgets"
)

// This file edits a value where it stands on the canvas.

// editFirst edits the first value that a box shows.
func (p *Panel) editFirst(b *box) {
	if b.isFrame() {
		p.editInPlace(b, &b.Inputs[0], b.rect.Min)
	} else if i := slices.IndexFunc(b.rows, func(r row) bool { return !r.chip.Empty() }); i >= 0 {
		p.editInPlace(b, b.rows[i].input, b.within(b.rows[i].chip).Min)
	}
}

// chooseInPlace opens at once the list of an input that is one of some options, or a path that is not yet
// chosen. It reports whether the input is such.
func (p *Panel) chooseInPlace(b *box, in *flow.Input, where fyne.Position) bool {
	at := slot{p.subject, b.key, in.Name}
	if in.Role == flow.RolePath && in.Value.Str() == "" {
		p.choose(at, where, func() { widgets.Focus(p.sheet) })
		return true
	}
	if _, computed := field.Expression(in.Value); computed || in.Spec.Type != field.TypeEnum {
		return false
	}
	var items []widgets.Item
	offer := func(title string, v value.Value, checked bool) {
		items = append(items, widgets.Item{Title: title, Checked: checked, Pick: func() {
			p.report(p.setInput(at, v))
			widgets.Focus(p.sheet)
		}})
	}
	now := in.Value
	if isMatch(in) {
		offer("Any", value.Value{}, !now.IsSet())
	} else {
		now = now.Or(in.Spec.Default)
	}
	for _, option := range in.Spec.Options {
		offer(cmp.Or(option, "None"), value.Str(option), now.Equal(value.Str(option)))
	}
	widgets.ShowMenu(widgets.CanvasOf(p.sheet), where, items...)
	return true
}

// editInPlace opens an input's control over a point of the graph. A switch is simply flipped.
func (p *Panel) editInPlace(b *box, in *flow.Input, at geom.Vec) {
	p.selectBoxes(b)
	if now, err := in.Spec.Coerce(in.Value.Or(in.Spec.Default)); err == nil && in.Role == flow.RoleValue && in.Spec.Type == field.TypeBoolean {
		p.report(p.setInput(slot{p.subject, b.key, in.Name}, value.Bool(!now.Bool())))
		return
	}
	if p.chooseInPlace(b, in, p.sheet.onCanvas(at).AddXY(0, 18)) {
		return
	}
	var popup *widgets.Popup
	// What has several parts stays open until it is dismissed.
	whole := !slices.Contains([]field.Type{field.TypeVector, field.TypeList, field.TypeRecord}, in.Spec.Type)
	c := p.newControl(b, in, func() {
		if whole && !p.ed.InGesture() {
			popup.Dismiss(false)
			widgets.Focus(p.sheet)
		}
	})
	c.display(in)
	width, canvas := float32(320), widgets.CanvasOf(p.sheet)
	if in.Role == flow.RoleScript {
		width = 440
	}
	where := p.sheet.onCanvas(at)
	if in.Spec.Type != field.TypeText { // the control, not its label, stands over the value
		where = where.SubtractXY(110, 10)
	}
	popup = widgets.ShowPopup(canvas, where, widgets.Sized(width, 0, widgets.Pad(4, 4, c.CanvasObject)))
	popup.OnDismiss = func(bool) { p.inPlace = nil }
	p.inPlace = func() {
		if _, in := p.find(slot{p.subject, b.key, in.Name}); in != nil {
			c.display(in)
		}
	}
	c.focus()
	if entry, ok := canvas.Focused().(*widgets.Entry); ok && canvas.Overlays().Top() == popup {
		entry.OnDone = func(committed bool) {
			if (whole || !committed) && p.inPlace != nil {
				popup.Dismiss(!committed)
				widgets.Focus(p.sheet)
			}
		}
		if b.isFrame() { // most comments are one line, so another takes Shift
			entry.OnKey = func(key *fyne.KeyEvent) bool {
				done := widgets.IsReturn(key.Name) && !widgets.ShiftHeld()
				if done {
					entry.Flush()
					entry.OnDone(true)
				}
				return done
			}
		}
	}
}
