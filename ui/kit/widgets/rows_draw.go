package widgets

import (
	"image/color"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"

	"diorama/ui/kit/theme"
)

const (
	barWidth = 6
	indent   = 14
)

// columns are the left edges of a line's parts.
type columns struct{ fold, icon, text, mark, badge float32 }

func (r *Rows) columns(line Line) columns {
	width := r.Size().Width
	at := columns{fold: 4 + min(float32(line.Depth)*indent, max(width-140, 0)), badge: width - barWidth - 4}
	at.icon = at.fold + 4
	if line.Fold != NoFold {
		at.icon = at.fold + theme.IconSize
	}
	at.text = at.icon
	if line.Icon != "" {
		at.text += theme.IconSize + 6
	}
	if line.Badge != "" {
		at.badge -= theme.IconSize
	}
	if at.mark = at.badge; line.Mark != "" {
		at.mark -= theme.IconSize + 2
	}
	return at
}

func (r *Rows) thumbLength() float32 {
	height := r.Size().Height
	return max(height*height/max(height+r.overflow(), 1), 24)
}

// rowParts are the canvas objects of one row in view; rows are reused as the list scrolls.
type rowParts struct {
	rule, back              *canvas.Rectangle
	fold, icon, mark, badge *Glyph
	text, detail, note      canvas.Text
}

func newRowParts() *rowParts {
	return &rowParts{rule: canvas.NewRectangle(theme.Faint.Alpha(0x70)), back: Rounded(nil), fold: NewGlyph(), icon: NewGlyph(), mark: NewGlyph(), badge: NewGlyph()}
}

func orDim(c color.Color) color.Color {
	if c == nil {
		return theme.Dim
	}
	return c
}

func (p *rowParts) arrange(r *Rows, line Line, y float32, hovered bool) {
	at, height := r.columns(line), r.RowHeight
	p.back.FillColor, p.back.Hidden = theme.Hover, line.Header || !(hovered || line.Selected)
	if line.Selected {
		p.back.FillColor = theme.Selected
	}
	Place(p.back, 3, y, r.Size().Width-6, height)
	p.rule.Hidden = !line.Rule
	Place(p.rule, 8, y, r.Size().Width-16, 1)

	iconY := y + (height-theme.IconSize)/2
	p.fold.Set([...]string{Closed: "chevronRight", Open: "chevronDown"}[line.Fold], theme.Dim, at.fold, iconY, theme.IconSize)
	p.icon.Set(line.Icon, orDim(line.IconColor), at.icon, iconY, theme.IconSize)
	p.mark.Set(line.Mark, orDim(line.MarkColor), at.mark, iconY, theme.IconSize)
	p.badge.Set(line.Badge, orDim(line.BadgeColor), at.badge, iconY, theme.IconSize)

	p.text.TextStyle, p.text.TextSize = line.Style, theme.TextSize
	if line.Header {
		p.text.TextStyle.Bold, p.text.TextSize = true, 10
		line.Text, line.Color = strings.ToUpper(line.Text), orDim(line.Color)
	}
	room := at.mark - at.text - 2
	p.note.Alignment, p.note.TextSize, p.detail.TextSize = fyne.TextAlignTrailing, theme.SmallText, theme.SmallText
	if used := SetText(&p.note, line.Note, theme.Dim, at.text+room*0.5, y, room*0.5, height); used > 0 {
		room -= used + 10
	}
	used := SetText(&p.text, line.Text, line.Color, at.text, y, room, height) + 8
	SetText(&p.detail, line.Detail, theme.Dim, at.text+used, y, room-used, height)
}

// CreateRenderer implements fyne.Widget.
func (r *Rows) CreateRenderer() fyne.WidgetRenderer {
	var pool []*rowParts
	thumb, mark := Rounded(theme.Faint.Alpha(0x90)), Rounded(nil)
	thumb.CornerRadius, mark.StrokeColor, mark.StrokeWidth = 2, theme.Accent, 1
	view := &Renderer{Widget: r}
	view.Arrange = func(size fyne.Size) {
		overflow, count := r.overflow(), r.Count()
		r.offset = max(min(r.offset, overflow), 0)
		view.Parts = view.Parts[:0]
		first := int(r.offset / r.RowHeight)
		top := float32(first)*r.RowHeight - r.offset
		for n := 0; first+n < count && top+float32(n)*r.RowHeight < size.Height; n++ {
			if n == len(pool) {
				pool = append(pool, newRowParts())
			}
			p := pool[n]
			p.arrange(r, r.Line(first+n), top+float32(n)*r.RowHeight, first+n == r.hovered && r.OnHover == nil)
			view.Parts = append(view.Parts, p.rule, p.back, p.fold.Raster, p.icon.Raster, &p.text, &p.detail, &p.note, p.mark.Raster, p.badge.Raster)
		}
		if length := r.thumbLength(); overflow > 0 {
			Place(thumb, size.Width-barWidth, (size.Height-length)*r.offset/overflow, barWidth-2, length)
			view.Parts = append(view.Parts, thumb)
		}
		if r.drop.where != NoDrop && r.drop.line < count {
			r.placeDropMark(mark)
			view.Parts = append(view.Parts, mark)
		}
	}
	return view
}

func (r *Rows) placeDropMark(mark *canvas.Rectangle) {
	x, y := r.columns(r.Line(r.drop.line)).icon-2, float32(r.drop.line)*r.RowHeight-r.offset
	height := float32(2)
	switch r.drop.where {
	case DropInto:
		height = r.RowHeight
	case DropAfter:
		y += r.RowHeight - 1
	}
	Place(mark, x, y, r.Size().Width-x-4, height)
}
