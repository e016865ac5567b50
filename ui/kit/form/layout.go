package form

import (
	"cmp"
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"

	"diorama/runtime/field"
	"diorama/runtime/value"
	"diorama/ui/kit/theme"
	"diorama/ui/kit/widgets"
)

// Gap is the room to leave between two rows.
const Gap = 3

const (
	indent      = 10 // of a row's items and members
	toggleWidth = 18
	dotWidth    = 8
)

func (r *Row) labelWidth(width float32) float32 {
	switch {
	case r.has(Bare):
		return 0
	case r.has(Half):
		return 52
	}
	// A long label takes what its control can spare, rather than be cut short.
	most := width * 0.55
	if r.spec.Type == field.TypeBoolean && !r.computed() {
		most = width - toggleWidth - theme.RowHeight
	}
	return max(labelColumn(width, r.depth), float32(int(min(widgets.TextWidth(r.label.Text)+6, most))))
}

// labelColumn keeps the controls of nested rows in line with their parents', for as long as there is room.
func labelColumn(width float32, depth int) float32 {
	inset := float32(depth * indent)
	return float32(int(max(min((width+inset)*0.38, 150)-inset, 62)))
}

func (r *Row) labelInk() color.Color {
	if r.origin == Inherited {
		return theme.Dim
	}
	return theme.Text
}

func (r *Row) minSize() fyne.Size {
	c, size := r.current(), fyne.NewSize(0, theme.RowHeight)
	if r.has(Bare) {
		size.Width = r.naturalWidth(c)
	}
	if c.below != nil && c.below.Visible() {
		size.Height += Gap + c.below.MinSize().Height
	}
	if r.Reason() != "" && r.reason != nil {
		size.Height += r.reason.MinSize().Height + 2
	}
	return size
}

func (r *Row) naturalWidth(c *control) float32 {
	text, style := display(r.Value()), fyne.TextStyle{Monospace: c == r.code}
	if c.entry != nil {
		text = cmp.Or(c.entry.Text, c.entry.PlaceHolder)
	}
	width := min(max(fyne.MeasureText(widgets.Ellipsis(text, 360, theme.TextSize, style), theme.TextSize, style).Width+14, 44)+c.width, 380)
	if c.entry != nil && c.entry.Resting() != "" && r.Reason() == "" {
		width = min(max(widgets.TextWidth(c.entry.Resting())+14, 44), 640) + c.width
	} else if _, isNote := c.below.(*note); isNote && c.below.Visible() {
		width = max(width, 96)
	} else if r.Reason() != "" || c.below != nil && c.below.Visible() {
		width = max(width, 200)
	}
	if r.toggle != nil {
		width += toggleWidth
	}
	return width
}

// CreateRenderer implements fyne.Widget.
func (r *Row) CreateRenderer() fyne.WidgetRenderer {
	dot := &canvas.Rectangle{CornerRadius: 3}
	renderer := &widgets.Renderer{Widget: r, Min: r.minSize}
	renderer.Arrange = func(size fyne.Size) {
		if renderer.Parts = renderer.Parts[:0]; r.lent {
			return
		}
		put := func(o fyne.CanvasObject, x, y, width, height float32) {
			widgets.Place(o, x, y, width, height)
			renderer.Parts = append(renderer.Parts, o)
		}
		if r.origin >= Overridden {
			dot.FillColor = theme.Override
			if r.origin == Changed {
				dot.FillColor = theme.Playing
			}
			put(dot, -dotWidth, 9, 6, 6)
		}
		r.arrangeLine(size.Width, put)
		r.arrangeBelow(size.Width, put)
	}
	return renderer
}

type placer func(o fyne.CanvasObject, x, y, width, height float32)

// wordButtonWidth is that of a button with a short word at the end of a row.
const wordButtonWidth = 58

func (r *Row) arrangeLine(width float32, put placer) {
	left, right := r.labelWidth(width), width
	x := float32(0)
	if r.lead != nil {
		x = r.lead.MinSize().Width
		put(r.lead, 0, 0, x, theme.RowHeight)
	}
	if !r.has(Bare) {
		put(r.label, x, 0, left-x-4, theme.RowHeight)
	}
	if r.toggle != nil || !r.has(Bare) && r.trail == nil {
		right -= toggleWidth
	}
	trailWidth := float32(toggleWidth)
	if button, ok := r.trail.(*widgets.Button); ok && button.Text != "" {
		trailWidth = wordButtonWidth
	}
	if r.trail != nil {
		right -= trailWidth
	}
	put(r.current().beside, max(left, x), 0, right-max(left, x), theme.RowHeight)
	if r.toggle != nil {
		put(r.toggle, right, 0, toggleWidth, theme.RowHeight)
	}
	if r.trail != nil {
		put(r.trail, width-trailWidth, 0, trailWidth, theme.RowHeight)
	}
}

func (r *Row) arrangeBelow(width float32, put placer) {
	y := float32(theme.RowHeight)
	if below := r.current().below; below != nil && below.Visible() {
		x := float32(indent)
		if _, isNote := below.(*note); isNote {
			x = r.labelWidth(width)
		}
		height := below.MinSize().Height
		put(below, x, y+Gap, width-x, height)
		y += Gap + height
	}
	if reason := r.Reason(); reason != "" {
		if r.reason == nil {
			r.reason = widgets.NewParagraph("", theme.Error)
		}
		r.reason.SetText(reason)
		put(r.reason, 0, y+2, width, r.reason.HeightAt(width))
	}
}

// display returns a value as it stands in an entry.
func display(v value.Value) string {
	switch v.Kind() {
	case value.KindAbsent, value.KindNull:
		return ""
	case value.KindString:
		return v.Str()
	case value.KindList, value.KindRecord:
		return v.JSON()
	}
	return v.String()
}
