package codeedit

import (
	"fmt"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/widget"

	"diorama/runtime/diag"
	"diorama/ui/kit/theme"
	"diorama/ui/kit/widgets"
)

const (
	lineHeight = 18
	margin     = 6
)

func (i ink) colour() theme.Ink {
	return [inkCount]theme.Ink{theme.Text, theme.Violet, theme.Sky, theme.Yellow, theme.Orange, theme.Green, theme.Dim.Alpha(0xc0)}[i]
}

// cellWidth measures many characters, since one alone would be rounded.
func cellWidth() float32 {
	return fyne.MeasureText(strings.Repeat("0", 100), theme.TextSize, fyne.TextStyle{Monospace: true}).Width / 100
}

func (e *Editor) digits() int { return max(2, len(fmt.Sprint(len(e.buf.starts)))) }

// gutter returns where the text starts, right of the line numbers.
func (e *Editor) gutter() float32 { return float32(int(float32(e.digits())*cellWidth())) + 3*margin }

func (e *Editor) visibleColumns() int {
	return int((e.Size().Width - e.gutter() - margin) / cellWidth())
}

func (e *Editor) visibleLines() int { return max(1, int(e.Size().Height/lineHeight)-1) }

// wrapping is all that the wrapped rows depend on.
type wrapping struct {
	buf            *buffer
	edits, columns int
}

// rows returns the lines as they stand on screen.
func (e *Editor) rows() *lines {
	if !e.Wrap || e.Size().IsZero() {
		return &e.buf.lines
	}
	if now := (wrapping{e.buf, e.buf.edits, e.visibleColumns() - 1}); now != e.wrappedFor {
		e.wrapped, e.wrappedFor = e.buf.wrapped(now.columns), now
	}
	return &e.wrapped
}

func (e *Editor) textHeight() float32 { return float32(len(e.rows().starts))*lineHeight + 2*margin }

// overflow returns how far the text can be scrolled.
func (e *Editor) overflow() float32 { return max(0, e.textHeight()-e.Size().Height) }

// pointOf returns the top left corner of the character at a position.
func (e *Editor) pointOf(pos int) fyne.Position {
	return fyne.NewPos(e.gutter()+float32(e.rows().columnOf(pos)-e.left)*cellWidth(), margin+float32(e.rows().lineOf(pos))*lineHeight-e.top)
}

func (e *Editor) positionUnder(at fyne.Position) int {
	line := int((at.Y+e.top-margin)/lineHeight+1) - 1
	return e.rows().positionAt(max(0, line), (at.X-e.gutter())/cellWidth()+float32(e.left))
}

// wheel takes the mouse wheel only while the text overflows, so that otherwise the panel around it scrolls.
type wheel struct {
	widget.BaseWidget
	editor *Editor
}

func (w *wheel) Scrolled(s *fyne.ScrollEvent) {
	e := w.editor
	e.top -= s.Scrolled.DY * 2
	e.left = max(0, e.left-int(s.Scrolled.DX/4))
	e.offer.Hide()
	e.Refresh()
}

func (w *wheel) CreateRenderer() fyne.WidgetRenderer {
	return &widgets.Renderer{Widget: w, Arrange: func(fyne.Size) {}}
}

// view draws the lines in sight from pools of objects.
type view struct {
	widgets.Renderer
	*Editor
	wheel            *wheel
	boxes            []*canvas.Rectangle
	texts            []*canvas.Text
	boxed, texted    int // how many of each pool are in use
	cell, textOrigin float32
}

// clipped makes Fyne clip what a renderer draws.
type clipped struct{ *widgets.Renderer }

func (clipped) IsClip() {}

// CreateRenderer implements fyne.Widget.
func (e *Editor) CreateRenderer() fyne.WidgetRenderer {
	v := &view{Editor: e, wheel: &wheel{editor: e}}
	v.wheel.ExtendBaseWidget(v.wheel)
	v.Renderer = widgets.Renderer{Widget: e, Arrange: v.arrange, Min: func() fyne.Size {
		return fyne.NewSize(120, float32(max(e.MinLines, min(len(e.buf.starts), e.MaxLines)))*lineHeight+2*margin)
	}}
	return clipped{&v.Renderer}
}

func (v *view) arrange(size fyne.Size) {
	b := v.buf
	if v.top = max(0, min(v.top, v.overflow())); v.Wrap {
		v.left = 0
	}
	v.Parts, v.boxed, v.texted, v.cell, v.textOrigin = nil, 0, 0, cellWidth(), v.gutter()
	frame := v.box(theme.Field, 0.5, 0.5, size.Width-2, size.Height-2)
	frame.CornerRadius, frame.StrokeWidth, frame.StrokeColor = theme.Radius, 1, theme.Border
	if v.focused {
		frame.StrokeColor = theme.Accent
	}
	first := max(0, int((v.top-margin)/lineHeight))
	for n := first; n < len(v.rows().starts) && float32(n)*lineHeight-v.top < size.Height; n++ {
		v.row(n, margin+float32(n)*lineHeight-v.top, size.Width)
	}
	if len(b.text) == 0 {
		v.text(v.Placeholder, theme.Faint, v.textOrigin, margin)
	}
	if v.focused {
		v.caret()
	}
	if overflow := v.overflow(); overflow > 0 {
		thumb := max(20, size.Height*size.Height/(size.Height+overflow))
		v.box(theme.Faint.Alpha(0xa0), size.Width-5, 2+(size.Height-thumb-4)*v.top/overflow, 3, thumb)
		v.wheel.Resize(size)
		v.Parts = append(v.Parts, v.wheel)
	}
}

func (v *view) row(row int, y, width float32) {
	b, number := v.buf, theme.Faint
	start, end := v.rows().starts[row], v.rows().lineEnd(row)
	n := b.lineOf(start)
	from, to := b.selection()
	if v.focused && b.lineOf(b.caret) == n {
		number = theme.Text
		if from == to {
			v.box(theme.Hover.Alpha(0x0b), 1, y, width-2, lineHeight)
		}
	}
	if problem, ok := v.problemOn(n); ok {
		number = v.problem(problem, start, end, y, width)
	}
	if from < to && from <= end && to > start {
		box := v.span(theme.Accent.Alpha(0x50), max(from, start), min(to, end), 0, lineHeight)
		if to > end {
			box.Resize(box.Size().AddWidthHeight(v.cell/2, 0)) // the line break
		}
	}
	if start == b.starts[n] {
		v.text(fmt.Sprintf("%*d", v.digits(), n+1), number, margin, y)
	}
	v.code(start, min(end+1, len(b.text)), y) // a row that is cut within a word ends in no space
}

// problem tints a row, underlines the word at fault and writes the message after the code.
func (v *view) problem(p diag.Diagnostic, start, end int, y, width float32) theme.Ink {
	b, colour := v.buf, theme.Dim
	if p.Severity == diag.Error {
		colour = theme.Error
	} else if p.Severity == diag.Warning {
		colour = theme.Warning
	}
	if p.Severity > diag.Info {
		v.box(colour.Alpha(0x20), 1, y, width-2, lineHeight)
	}
	if from := b.place(p.ScriptLine, p.ScriptColumn); p.ScriptColumn > 0 && from >= start && from <= end {
		_, to := b.wordAround(from)
		v.span(colour, from, min(max(to, from+1), end), lineHeight-2, 1.5)
	}
	if end < b.lineEnd(b.lineOf(start)) {
		return colour
	}
	x := max(v.pointOf(end).X+3*v.cell, v.textOrigin)
	note := v.text(" ", colour, x, y)
	note.TextStyle, note.TextSize = fyne.TextStyle{}, theme.SmallText
	widgets.SetText(note, wording(p), colour, x, y, width-x-margin, lineHeight)
	return colour
}

// code draws a row's text. All ASCII of one colour is one text, padded with spaces. Other characters
// stand alone, since they may come from a font of other widths.
func (v *view) code(start, end int, y float32) {
	b := v.buf
	var layers [inkCount][]byte
	column, columns := -v.left, v.visibleColumns()
	for i, r := range b.text[start:end] {
		if column > columns {
			break
		}
		if column >= 0 && r > ' ' {
			kind := b.colours.at(b.text, start+i)
			if r > '~' {
				v.text(string(r), kind.colour(), v.textOrigin+float32(column)*v.cell, y)
			} else {
				layers[kind] = fmt.Appendf(layers[kind], "%*c", column+1-len(layers[kind]), r)
			}
		}
		column += cells(r)
	}
	for kind, layer := range layers {
		if layer != nil {
			v.text(string(layer), ink(kind).colour(), v.textOrigin, y)
		}
	}
}

func (v *view) caret() {
	b := v.buf
	for _, pos := range []int{b.caret - 1, b.caret} {
		if other := b.partner(pos); other >= 0 {
			v.span(theme.Text.Alpha(0x28), pos, pos+1, 0, lineHeight)
			v.span(theme.Text.Alpha(0x28), other, other+1, 0, lineHeight)
			break
		}
	}
	if at := v.pointOf(b.caret); at.X >= v.textOrigin {
		v.box(theme.Accent, at.X-0.5, at.Y, 1.5, lineHeight)
	}
}

// span draws a box behind a range of one row.
func (v *view) span(fill theme.Ink, from, to int, down, height float32) *canvas.Rectangle {
	start, end := v.pointOf(from), v.pointOf(to)
	if end.Y > start.Y { // it is the last character of a row
		end.X = start.X + v.cell
	}
	x := max(start.X, v.textOrigin)
	return v.box(fill, x, start.Y+down, end.X-x, height)
}

func (v *view) box(fill theme.Ink, x, y, width, height float32) *canvas.Rectangle {
	if v.boxed == len(v.boxes) {
		v.boxes = append(v.boxes, &canvas.Rectangle{})
	}
	box := v.boxes[v.boxed]
	v.boxed++
	box.FillColor = fill
	widgets.Place(box, x, y, width, height)
	v.Parts = append(v.Parts, box)
	return box
}

func (v *view) text(s string, colour theme.Ink, x, y float32) *canvas.Text {
	if v.texted == len(v.texts) {
		v.texts = append(v.texts, &canvas.Text{})
	}
	t := v.texts[v.texted]
	v.texted++
	t.Text, t.Color, t.Hidden = s, colour.NRGBA(), s == ""
	t.TextSize, t.TextStyle = theme.TextSize, fyne.TextStyle{Monospace: true}
	widgets.Place(t, x, y, v.Size().Width-x, lineHeight)
	v.Parts = append(v.Parts, t)
	return t
}
