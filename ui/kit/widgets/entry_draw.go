package widgets

import (
	"cmp"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"

	"diorama/ui/kit/theme"
)

// CreateRenderer implements fyne.Widget.
func (e *Entry) CreateRenderer() fyne.WidgetRenderer {
	r := &entryRenderer{WidgetRenderer: e.Entry.CreateRenderer(), entry: e, box: Rounded(theme.Field), mark: Rounded(nil)}
	r.box.StrokeWidth, r.mark.StrokeWidth, r.mark.StrokeColor = 1, 1, theme.Error
	if !e.hasFocus {
		r.Layout(e.Size())
	}
	return r
}

// entryRenderer draws an entry without the focus as just a box and its text. That is cheap, ends a
// long text with an ellipsis, and leaves the mouse wheel to the panel around it.
type entryRenderer struct {
	fyne.WidgetRenderer
	entry     *Entry
	box, mark *canvas.Rectangle
	lines     []*canvas.Text
	resting   []fyne.CanvasObject
}

func (r *entryRenderer) Objects() []fyne.CanvasObject {
	if !r.entry.hasFocus {
		return r.resting
	}
	parts := r.WidgetRenderer.Objects()
	return append(parts[:len(parts):len(parts)], r.mark)
}

func (r *entryRenderer) MinSize() fyne.Size {
	if r.entry.MultiLine {
		return r.WidgetRenderer.MinSize()
	}
	return fyne.NewSize(32, theme.RowHeight)
}

func (r *entryRenderer) Layout(size fyne.Size) {
	e := r.entry
	r.mark.Hidden = e.reason == ""
	r.mark.Resize(size)
	if e.hasFocus {
		r.WidgetRenderer.Layout(size)
		return
	}
	ink := theme.Text
	r.box.FillColor, r.box.StrokeColor = theme.Field, theme.Border
	if e.Disabled() {
		ink, r.box.FillColor = theme.Dim, theme.Panel
	}
	if e.Text == "" {
		ink = theme.Faint
	}
	style := e.TextStyle
	if e.Resting() != "" {
		ink, style = e.restingInk, fyne.TextStyle{}
	}
	r.box.Resize(size)

	lines, top, width, height := []string{cmp.Or(e.Resting(), e.Text, e.PlaceHolder)}, float32(0), size.Width-9, size.Height
	if e.MultiLine {
		top, height = 4, fyne.MeasureText("M", theme.TextSize, e.TextStyle).Height
		lines = fitLines(lines[0], max(width, 40), max(int((size.Height-top)/height), 1))
	}
	r.resting = append(r.resting[:0], r.box, r.mark)
	for i, line := range lines {
		if i == len(r.lines) {
			r.lines = append(r.lines, &canvas.Text{})
		}
		r.lines[i].TextStyle = style
		SetText(r.lines[i], line, ink, 5, top+float32(i)*height, width, height)
		r.resting = append(r.resting, r.lines[i])
	}
}

func (r *entryRenderer) Refresh() {
	r.Layout(r.entry.Size())
	if r.entry.hasFocus {
		r.WidgetRenderer.Refresh()
	}
	canvas.Refresh(r.entry)
}
