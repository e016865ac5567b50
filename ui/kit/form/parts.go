package form

import (
	"cmp"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"

	"diorama/runtime/field"
	"diorama/ui/kit/theme"
	"diorama/ui/kit/widgets"
)

// This file has the small widgets that stand round a row's control.

// label names a row. A click on it flips a switch or else opens the row's menu, and a drag changes a number.
type label struct {
	widgets.Scrub
	row   *Row
	about string
}

func newLabel(r *Row) *label {
	l := &label{row: r}
	l.Text, l.Color, l.Shrink = cmp.Or(r.spec.Label, field.Title(r.spec.Name)), theme.Dim, true
	l.Tip = r.spec.Description
	if r.spec.Name != "" {
		l.Tip = r.spec.Name + " (" + string(r.spec.Type) + ")"
		if r.spec.Description != "" {
			l.Tip = r.spec.Description + "\n" + l.Tip
		}
	}
	l.about = l.Tip
	l.ExtendBaseWidget(l)
	return l
}

func (l *label) MouseIn(e *desktop.MouseEvent) {
	if l.Tip = l.about; widgets.TextWidth(l.Text) > l.Size().Width { // it is cut short
		l.Tip = l.Text + "\n" + l.Tip
	}
	switch {
	case l.row.Menu == nil:
	case l.flips():
		l.Tip += "\nRight-click for its menu."
	case l.OnScrub != nil:
		l.Tip += "\nDrag to change it, or click for its menu."
	default:
		l.Tip += "\nClick for its menu."
	}
	l.Tooltip.MouseIn(e)
}

func (l *label) flips() bool { return l.row.current().check != nil && !l.row.has(readOnly) }

func (l *label) Tapped(e *fyne.PointEvent) {
	if !l.flips() {
		l.TappedSecondary(e)
		return
	}
	l.MouseOut()
	l.row.current().check.Tapped(e)
}

func (l *label) TappedSecondary(e *fyne.PointEvent) {
	if l.MouseOut(); l.row.Menu != nil {
		c := widgets.CanvasOf(l)
		widgets.Flush(c)
		widgets.ShowMenu(c, e.AbsolutePosition, l.row.Menu()...)
	}
}

// toggle is the "=" at the end of a row.
type toggle struct {
	widgets.Control
	row         *Row
	on, editing bool
}

func newToggle(r *Row) *toggle {
	t := &toggle{row: r}
	t.Tip = "Switch between a value and one that is worked out"
	t.ExtendBaseWidget(t)
	return t
}

func (t *toggle) set(on bool) {
	if on != t.on {
		t.on = on
		t.Refresh()
	}
}

// isQuiet reports whether the row is a word of a sentence that is not being edited, where a sign would be misread.
func (t *toggle) isQuiet() bool { return t.row.has(Bare) && t.row.plain.entry != nil && !t.editing }

// watch makes the switch show while an entry has the focus.
func (t *toggle) watch(entry *widgets.Entry) {
	onFocus := entry.OnFocus
	entry.OnFocus = func(focused bool) {
		if t.editing = focused; onFocus != nil {
			onFocus(focused)
		}
		t.Refresh()
	}
}

func (t *toggle) Tapped(*fyne.PointEvent) {
	t.Tooltip.MouseOut()
	t.row.setComputed(!t.on)
}

func (t *toggle) Cursor() desktop.Cursor { return desktop.PointerCursor }

func (t *toggle) CreateRenderer() fyne.WidgetRenderer {
	back, sign := widgets.Rounded(theme.Violet.Alpha(0x30)), &canvas.Text{Alignment: fyne.TextAlignCenter, TextSize: 13}
	return &widgets.Renderer{Widget: t, Parts: []fyne.CanvasObject{back, sign}, Arrange: func(size fyne.Size) {
		ink := theme.Faint
		if t.on || t.Hovered() {
			ink = theme.Violet
		}
		text := "="
		if t.isQuiet() && !t.on {
			text = "…"
		} else if t.row.has(Bare) && t.on {
			text = "×"
		}
		back.Hidden, sign.TextStyle.Bold = !t.on || t.row.has(Bare), t.on && !t.row.has(Bare)
		if text == "×" && !t.Hovered() {
			ink = ink.Alpha(0)
		}
		widgets.Place(back, 2, 3, size.Width-2, size.Height-6)
		widgets.SetText(sign, text, ink, 2, 0, size.Width-2, size.Height-1)
	}}
}

// lid lies unseen over an entry, and takes its clicks.
type lid struct {
	widgets.Control
	tapped func()
}

func newLid(tapped func()) *lid {
	l := &lid{tapped: tapped}
	l.ExtendBaseWidget(l)
	return l
}

func (l *lid) Tapped(*fyne.PointEvent) {
	l.Tooltip.MouseOut()
	l.tapped()
}

func (l *lid) Cursor() desktop.Cursor { return desktop.PointerCursor }

func (l *lid) CreateRenderer() fyne.WidgetRenderer {
	return &widgets.Renderer{Widget: l, Arrange: func(fyne.Size) {}}
}

// note is a small line under a control, such as what a ref resolves to.
type note struct{ widgets.Label }

func newNote() *note {
	n := &note{widgets.Label{TextSize: theme.SmallText, Shrink: true}}
	n.Hidden = true
	n.ExtendBaseWidget(n)
	return n
}

func (n *note) say(text string, ink theme.Ink) {
	if text != n.Text || ink != n.Color {
		n.Text, n.Color, n.Hidden = text, ink, text == ""
		n.Refresh()
	}
}
