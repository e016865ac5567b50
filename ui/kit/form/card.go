package form

import (
	"cmp"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/widget"

	"diorama/runtime/field"
	"diorama/runtime/value"
	"diorama/runtime/world"
	"diorama/ui/kit/theme"
	"diorama/ui/kit/widgets"
)

const (
	headerHeight = 28
	cardInset    = 12
)

// Card is a titled box of rows that folds.
type Card struct {
	widget.BaseWidget
	// Body is the column of rows, and Tools what stands at the right of the header.
	Body, Tools *fyne.Container
	// Menu, if set, lists what a right click on the header offers.
	Menu func() []widgets.Item

	title, icon, remark string
	ink                 theme.Ink
	header              *header
	folded, dimmed      bool
	rare                rareRows
	unseen              bool // it is scrolled out of view
}

// NewCard returns an open card with some rows.
func NewCard(title, icon string, ink theme.Ink, rows ...fyne.CanvasObject) *Card {
	c := &Card{title: title, icon: icon, ink: ink, Body: widgets.Column(Gap, rows...), Tools: widgets.Row(2)}
	c.ExtendBaseWidget(c)
	c.header = &header{card: c}
	c.header.ExtendBaseWidget(c.header)
	return c
}

// NewComponentCard returns a component's card, and its rows: one for each field that is not hidden.
func NewComponentCard(def *world.Definition, env *Env, edit func(spec *field.Spec, v value.Value) error) (*Card, []*Row) {
	c := NewCard(def.Label, cmp.Or(def.Icon, "component"), theme.Category(def.Category))
	c.header.Tip = def.Description
	var rows []*Row
	for _, spec := range def.Fields {
		if spec.Hidden {
			continue
		}
		var options Option
		if spec.Type == field.TypeData {
			options = Literal
		}
		row := NewRow(spec, env, options, func(v value.Value) error { return edit(spec, v) })
		rows, c.Body.Objects = append(rows, row), append(c.Body.Objects, row)
	}
	c.foldRare(rows)
	return c, rows
}

// AddMenu gives the card a menu, and a button for it in the header.
func (c *Card) AddMenu(items func() []widgets.Item) {
	c.Menu = items
	button := widgets.NewIconButton("more", "More", nil)
	button.OnTapped = func() { widgets.ShowMenu(widgets.CanvasOf(c), widgets.Below(button), c.Menu()...) }
	c.Tools.Add(button)
}

// Title returns what the header says.
func (c *Card) Title() string { return c.title }

// Folded reports whether only the header shows.
func (c *Card) Folded() bool { return c.folded }

// SetFolded folds or unfolds the card.
func (c *Card) SetFolded(folded bool) {
	if folded != c.folded {
		c.folded = folded
		c.header.Refresh()
		c.Refresh()
	}
}

// SetState writes a remark after the title, and dims the header of a component that is switched off.
func (c *Card) SetState(remark string, dimmed bool) {
	if remark != c.remark || dimmed != c.dimmed {
		c.remark, c.dimmed = remark, dimmed
		c.header.Refresh()
	}
}

// CreateRenderer implements fyne.Widget.
func (c *Card) CreateRenderer() fyne.WidgetRenderer {
	back := newBacking()
	open := func() bool { return !c.folded && slices.ContainsFunc(c.Body.Objects, fyne.CanvasObject.Visible) }
	r := &widgets.Renderer{Widget: c, Parts: append(back.parts(), c.header, c.Tools, c.Body),
		Min: func() fyne.Size {
			if c.Body.Hidden = !open(); c.Body.Hidden {
				return fyne.NewSize(0, headerHeight)
			}
			return fyne.NewSize(0, headerHeight+c.Body.MinSize().Height+10)
		},
		Arrange: func(size fyne.Size) {
			tools := c.Tools.MinSize().Width
			c.Body.Hidden = !open()
			back.resize(size)
			widgets.Place(c.header, 0, 0, size.Width-tools-4, headerHeight)
			widgets.Place(c.Tools, size.Width-tools-3, 2, tools, theme.RowHeight)
			widgets.Place(c.Body, cardInset, headerHeight+2, size.Width-cardInset-4, size.Height-headerHeight-10)
		}}
	return culled{r, c}
}

type culled struct {
	fyne.WidgetRenderer
	card *Card
}

func (c culled) Objects() []fyne.CanvasObject {
	if c.card.unseen {
		return nil
	}
	return c.WidgetRenderer.Objects()
}

// backing is a card's box. Only its ends are rounded rectangles, since each pixel of one is costly
// without a graphics card.
type backing struct{ top, bottom, middle, left, right *canvas.Rectangle }

func newBacking() backing {
	edge := theme.Border.Alpha(0x80)
	end := func() *canvas.Rectangle {
		return &canvas.Rectangle{FillColor: theme.Card, CornerRadius: 6, StrokeColor: edge, StrokeWidth: 1}
	}
	return backing{end(), end(), canvas.NewRectangle(theme.Card), canvas.NewRectangle(edge), canvas.NewRectangle(edge)}
}

func (b backing) parts() []fyne.CanvasObject {
	return []fyne.CanvasObject{b.top, b.bottom, b.middle, b.left, b.right}
}

func (b backing) resize(size fyne.Size) {
	const end = 7
	between := size.Height - 2*end
	widgets.Place(b.top, 0, 0, size.Width, 2*end)
	widgets.Place(b.bottom, 0, between, size.Width, 2*end)
	widgets.Place(b.middle, 0, end, size.Width, between)
	widgets.Place(b.left, 0, end, 1, between)
	widgets.Place(b.right, size.Width-1, end, 1, between)
}

type header struct {
	widget.BaseWidget
	widgets.Tooltip
	card *Card
}

func (h *header) Tapped(*fyne.PointEvent) {
	h.MouseOut()
	widgets.Flush(widgets.CanvasOf(h))
	h.card.SetFolded(!h.card.folded)
}

func (h *header) TappedSecondary(e *fyne.PointEvent) {
	if h.card.Menu != nil {
		widgets.ShowMenu(widgets.CanvasOf(h), e.AbsolutePosition, h.card.Menu()...)
	}
}

func (h *header) CreateRenderer() fyne.WidgetRenderer {
	fold, icon := widgets.NewGlyph(), widgets.NewGlyph()
	title, remark := &canvas.Text{TextStyle: fyne.TextStyle{Bold: true}}, &canvas.Text{TextSize: theme.SmallText}
	return &widgets.Renderer{Widget: h, Parts: []fyne.CanvasObject{fold.Raster, icon.Raster, title, remark},
		Arrange: func(size fyne.Size) {
			c, arrow, text := h.card, "chevronDown", theme.Text
			ink := c.ink
			if c.folded {
				arrow = "chevronRight"
			}
			if c.dimmed {
				ink, text = theme.Faint, theme.Dim
			}
			fold.Set(arrow, theme.Faint, 5, 8, 12)
			icon.Set(c.icon, ink, 20, 6, theme.IconSize)
			x := 42 + widgets.SetText(title, c.title, text, 42, 0, size.Width-42, size.Height) + 6
			widgets.SetText(remark, c.remark, theme.Dim, x, 1, size.Width-x, size.Height)
		}}
}
