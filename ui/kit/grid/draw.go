package grid

import (
	"image/color"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"

	"diorama/runtime/field"
	"diorama/ui/kit/theme"
	"diorama/ui/kit/widgets"
)

// The view scrolls by whole lines and columns, so nothing needs clipping.
const (
	lineHeight          = 24
	gutter              = 52 // for the rows' numbers
	margin              = 8
	barWidth            = 10
	narrowest, widest   = 90, 360
	rowsThatGiveAWidth  = 60
	roomForTypeAndArrow = 44
)

// lineBreak stands for one in a cell, which has a single line.
const lineBreak = "↵"

func (g *Grid) measure() {
	s := g.source
	g.widths = g.widths[:0]
	for i, c := range s.Columns {
		width := widgets.TextWidth(c.Title) + roomForTypeAndArrow
		for row := range min(s.Rows, rowsThatGiveAWidth) {
			width = max(width, widgets.TextWidth(s.Cell(row, i)))
		}
		if width += 2*margin + 2; s.Even && i > 0 {
			width = max(width, g.widths[0])
		}
		g.widths = append(g.widths, min(max(width, narrowest), widest))
	}
}

func (g *Grid) linesInView() int { return max(int((g.Size().Height-barWidth)/lineHeight)-1, 1) }

// left returns where a column starts that is not before the first in view.
func (g *Grid) left(column int) float32 {
	x := float32(gutter)
	for _, width := range g.widths[min(g.first.column, column):column] {
		x += width
	}
	return x
}

func (g *Grid) top(line int) float32 { return float32(line-g.first.line+1) * lineHeight }

// lastFirst returns the furthest that the view can scroll.
func (g *Grid) lastFirst() place {
	column, room := len(g.widths), g.Size().Width-gutter-barWidth
	for column > 0 && (g.widths[column-1] <= room || column == len(g.widths)) {
		column, room = column-1, room-g.widths[column-1]
	}
	return place{max(g.lines()-g.linesInView(), 0), column}
}

func (g *Grid) reveal(at place) {
	g.first = place{max(min(g.first.line, at.line), at.line-g.linesInView()+1), min(g.first.column, at.column)}
	for g.first.column < at.column && g.left(at.column+1) > g.Size().Width-barWidth {
		g.first.column++
	}
}

// at returns the cell at a point. Its line is -1 among the headings, and its column is -1 among the rows' numbers.
func (g *Grid) at(p fyne.Position) place {
	at := place{g.first.line + int(p.Y/lineHeight) - 1, g.first.column}
	for at.column < len(g.widths) && g.left(at.column+1) <= p.X {
		at.column++
	}
	if p.Y < lineHeight {
		at.line = -1
	}
	if p.X < gutter {
		at.column = -1
	}
	return at
}

// painter hands out canvas objects, which are reused from one arrangement to the next.
type painter struct {
	widgets.Renderer
	size                             fyne.Size
	boxes                            []*canvas.Rectangle
	texts                            []*canvas.Text
	glyphs                           []*widgets.Glyph
	usedBoxes, usedTexts, usedGlyphs int
}

func take[T any](pool *[]T, used *int, fresh func() T) T {
	if *used == len(*pool) {
		*pool = append(*pool, fresh())
	}
	*used++
	return (*pool)[*used-1]
}

func (p *painter) box(fill color.Color, x, y, width, height float32) *canvas.Rectangle {
	r := take(&p.boxes, &p.usedBoxes, func() *canvas.Rectangle { return canvas.NewRectangle(nil) })
	r.FillColor, r.StrokeWidth, r.CornerRadius = fill, 0, 0
	widgets.Place(r, x, y, max(min(width, p.size.Width-x), 0), max(min(height, p.size.Height-y), 0))
	p.Parts = append(p.Parts, r)
	return r
}

func (p *painter) text(text string, ink theme.Ink, x, y, width float32, align fyne.TextAlign, bold bool) {
	if width = min(width, p.size.Width-x-barWidth); text != "" && width > margin {
		t := take(&p.texts, &p.usedTexts, func() *canvas.Text { return &canvas.Text{} })
		t.Alignment, t.TextStyle.Bold = align, bold
		widgets.SetText(t, strings.ReplaceAll(text, "\n", lineBreak), ink, x, y, width, lineHeight)
		p.Parts = append(p.Parts, t)
	}
}

func (p *painter) icon(name string, ink theme.Ink, x, y float32) {
	if x+theme.IconSize < p.size.Width {
		glyph := take(&p.glyphs, &p.usedGlyphs, widgets.NewGlyph)
		glyph.Set(name, ink, x, y+(lineHeight-theme.IconSize)/2, theme.IconSize)
		p.Parts = append(p.Parts, glyph.Raster)
	}
}

// CreateRenderer implements fyne.Widget.
func (g *Grid) CreateRenderer() fyne.WidgetRenderer {
	p := &painter{}
	p.Widget = g
	p.Arrange = func(size fyne.Size) {
		p.size, p.Parts, p.usedBoxes, p.usedTexts, p.usedGlyphs = size, p.Parts[:0], 0, 0, 0
		last := g.lastFirst()
		g.first = place{max(min(g.first.line, last.line), 0), max(min(g.first.column, last.column), 0)}
		if len(g.widths) > 0 {
			g.draw(p, last)
		}
		p.Parts = append(p.Parts, g.entry)
		widgets.SetVisible(g.entry, g.editing != nil)
	}
	return &p.Renderer
}

func (g *Grid) draw(p *painter, last place) {
	end := min(g.lines(), g.first.line+g.linesInView())
	right, bottom := g.left(len(g.widths)), g.top(end)
	p.box(theme.Field, gutter, lineHeight, right-gutter, bottom-lineHeight)
	p.box(theme.Card, 0, 0, p.size.Width, lineHeight)
	from, to := g.selection()
	if from, to = (place{max(from.line, g.first.line), max(from.column, g.first.column)}), (place{min(to.line, end-1), to.column}); from.line <= to.line && from.column <= to.column {
		p.box(theme.Selected, g.left(from.column), g.top(from.line), g.left(to.column+1)-g.left(from.column), g.top(to.line+1)-g.top(from.line))
	}
	for line := g.first.line; line < end; line++ {
		p.box(theme.Border, 0, g.top(line+1)-1, right, 1)
		if line == len(g.order) {
			p.icon("add", theme.Dim, gutter-margin-theme.IconSize+2, g.top(line))
		} else if number := g.order[line] + 1; g.source.Number == nil {
			p.text(strconv.Itoa(number), theme.Dim, 0, g.top(line), gutter-margin, fyne.TextAlignTrailing, false)
		} else {
			p.text(strconv.Itoa(g.source.Number(number-1)), theme.Dim, 0, g.top(line), gutter-margin, fyne.TextAlignTrailing, false)
		}
	}
	for column := g.first.column; column < len(g.widths) && g.left(column) < p.size.Width; column++ {
		g.drawColumn(p, column, end)
	}
	if at := g.within(g.cursor); at.line >= g.first.line && at.line < end && at.column >= g.first.column {
		frame := p.box(nil, g.left(at.column)-1, g.top(at.line)-1, g.widths[at.column]+1, lineHeight+1)
		frame.StrokeColor, frame.StrokeWidth = theme.Accent, 1.5
		widgets.Place(g.entry, g.left(at.column)-1, g.top(at.line)-1, min(max(g.widths[at.column]+1, 180), p.size.Width-g.left(at.column)), lineHeight+1)
	}
	if room := p.size.Height - lineHeight; last.line > 0 {
		length := max(room*float32(g.linesInView())/float32(g.lines()), 24)
		p.box(theme.Faint, p.size.Width-barWidth+3, lineHeight+(room-length)*float32(g.first.line)/float32(last.line), 5, length).CornerRadius = 2
	}
	if room := p.size.Width - gutter; last.column > 0 {
		length := max(room/float32(last.column+1), 24)
		p.box(theme.Faint, gutter+(room-length)*float32(g.first.column)/float32(last.column), p.size.Height-barWidth+3, length, 5).CornerRadius = 2
	}
}

func (g *Grid) drawColumn(p *painter, column, end int) {
	c, x, width := g.source.Columns[column], g.left(column), g.widths[column]
	icon, align := "text", fyne.TextAlignLeading
	switch c.Type.Port() {
	case field.TypeNumber:
		icon, align = "number", fyne.TextAlignTrailing
	case field.TypeBoolean:
		icon = "toggle"
	}
	p.box(theme.Border, x+width-1, 0, 1, g.top(end))
	p.icon(icon, theme.Port(string(c.Type.Port())), x+margin-2, 0)
	p.text(c.Title, theme.Text, x+margin+theme.IconSize+2, 0, width-roomForTypeAndArrow, fyne.TextAlignLeading, true)
	if column == g.sortBy {
		p.icon(map[bool]string{false: "up", true: "down"}[g.descending], theme.Accent, x+width-theme.IconSize-4, 0)
	}
	for line := g.first.line; line < min(end, len(g.order)); line++ {
		if g.problem(place{line, column}) != "" {
			p.box(theme.Warning.Alpha(0x38), x, g.top(line), width-1, lineHeight-1)
		}
		p.text(g.text(place{line, column}), theme.Text, x+margin, g.top(line), width-2*margin, align, false)
	}
}

func (g *Grid) problem(at place) string {
	if g.source.Problem == nil || at.line < 0 || at.line >= len(g.order) || at.column < 0 || at.column >= len(g.widths) {
		return ""
	}
	return g.source.Problem(g.order[at.line], at.column)
}
