package widgets

import (
	"cmp"
	"image/color"
	"sort"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/widget"

	"diorama/ui/kit/theme"
)

// Label is one line of plain text, centred in its height. Text that does not fit ends in an ellipsis.
type Label struct {
	widget.BaseWidget
	Text     string
	Color    color.Color // nil is theme.Text
	Style    fyne.TextStyle
	TextSize float32 // 0 is theme.TextSize
	Align    fyne.TextAlign
	// Shrink makes the label ask for no width, so that a long text cannot widen its panel.
	Shrink bool
}

// NewLabel returns a label in the colour of text.
func NewLabel(text string) *Label {
	l := &Label{Text: text}
	l.ExtendBaseWidget(l)
	return l
}

// NewDimLabel returns a label for a caption or a detail.
func NewDimLabel(text string) *Label {
	l := NewLabel(text)
	l.Color = theme.Dim
	return l
}

// NewHeading returns a bold label.
func NewHeading(text string) *Label {
	l := NewLabel(text)
	l.Style.Bold = true
	return l
}

// SetText shows another text, and costs nothing if it is the same.
func (l *Label) SetText(text string) {
	if text != l.Text {
		l.Text = text
		l.Refresh()
	}
}

// CreateRenderer implements fyne.Widget.
func (l *Label) CreateRenderer() fyne.WidgetRenderer {
	text := &canvas.Text{}
	return &Renderer{Widget: l, Parts: []fyne.CanvasObject{text},
		Min: func() fyne.Size {
			size := cmp.Or(l.TextSize, theme.TextSize)
			if l.Shrink {
				return fyne.NewSize(0, size+4)
			}
			return fyne.NewSize(fyne.MeasureText(oneLine(l.Text), size, l.Style).Width, size+4)
		},
		Arrange: func(size fyne.Size) {
			text.TextStyle, text.TextSize, text.Alignment = l.Style, l.TextSize, l.Align
			SetText(text, l.Text, l.Color, 0, 0, size.Width, size.Height)
		}}
}

// SetText makes a canvas.Text show one line, cut to fit a box, and returns the width that it takes.
func SetText(t *canvas.Text, text string, c color.Color, x, y, width, height float32) float32 {
	t.TextSize = cmp.Or(t.TextSize, theme.TextSize)
	t.Text, t.Color = Ellipsis(text, width, t.TextSize, t.TextStyle), theme.Resolve(c)
	t.Hidden = t.Text == ""
	Place(t, x, y, width, height)
	return fyne.MeasureText(t.Text, t.TextSize, t.TextStyle).Width
}

// TextWidth returns the width of one line of ordinary text.
func TextWidth(text string) float32 {
	return fyne.MeasureText(oneLine(text), theme.TextSize, fyne.TextStyle{}).Width
}

// longestLine is more characters than any panel is wide; it bounds the cost of measuring.
const longestLine = 400

func oneLine(text string) string {
	if len(text) > longestLine {
		runes := []rune(text[:min(len(text), 4*longestLine)])
		text = string(runes[:min(len(runes), longestLine)])
	}
	return strings.Map(func(r rune) rune {
		if r < ' ' {
			return ' '
		}
		return r
	}, text)
}

// Ellipsis returns as much of a text as fits on one line of a width.
func Ellipsis(text string, width, size float32, style fyne.TextStyle) string {
	text = oneLine(text)
	tooWide := func(s string) bool { return fyne.MeasureText(s, size, style).Width > width+0.5 }
	if width <= 0 {
		return ""
	}
	if !tooWide(text) {
		return text
	}
	runes := []rune(text)
	n := sort.Search(len(runes), func(i int) bool { return tooWide(string(runes[:i+1]) + "…") })
	if n == 0 {
		return ""
	}
	return strings.TrimRight(string(runes[:n]), " ") + "…"
}
