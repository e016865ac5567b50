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

const (
	lineHeight = 17
	mostLines  = 40
)

// Paragraph is plain text that wraps to its width. It shows forty lines at most.
type Paragraph struct {
	widget.BaseWidget
	Text  string
	Color color.Color // nil is theme.Text
	Align fyne.TextAlign
}

// NewParagraph returns wrapping text in a colour.
func NewParagraph(text string, c color.Color) *Paragraph {
	p := &Paragraph{Text: text, Color: c}
	p.ExtendBaseWidget(p)
	return p
}

// SetText shows another text, and costs nothing if it is the same.
func (p *Paragraph) SetText(text string) {
	if text != p.Text {
		p.Text = text
		p.Refresh()
	}
}

// HeightAt returns the height that the text needs at a width.
func (p *Paragraph) HeightAt(width float32) float32 {
	return float32(len(wrap(p.Text, width))) * lineHeight
}

// CreateRenderer implements fyne.Widget.
func (p *Paragraph) CreateRenderer() fyne.WidgetRenderer {
	r := &Renderer{Widget: p}
	r.Min = func() fyne.Size { return fyne.NewSize(0, float32(max(len(r.Parts), 1))*lineHeight) }
	r.Arrange = func(size fyne.Size) {
		// The lines' objects are reused: Fyne lays a widget out again for each new one, so making them here
		// would have it paint frames for ever.
		lines := wrap(p.Text, cmp.Or(size.Width, 240))
		for len(r.Parts) < len(lines) {
			r.Parts = append(r.Parts, &canvas.Text{TextSize: theme.TextSize})
		}
		r.Parts = r.Parts[:len(lines)]
		for i, line := range lines {
			text := r.Parts[i].(*canvas.Text)
			text.Text, text.Color, text.Alignment = line, theme.Resolve(p.Color), p.Align
			Place(text, 0, float32(i)*lineHeight, size.Width, lineHeight)
		}
	}
	r.Arrange(p.Size())
	return r
}

// wrap breaks a text into lines of a width: between words where it can, else after a slash, else anywhere.
func wrap(text string, width float32) []string {
	var lines []string
	for source := range strings.SplitSeq(text, "\n") {
		for rest := []rune(source); ; {
			if len(lines) == mostLines {
				lines[mostLines-1] = "…"
				return lines
			}
			n := lineEnd(rest[:min(len(rest), longestLine)], width)
			lines = append(lines, strings.TrimRight(oneLine(string(rest[:n])), " "))
			if rest = rest[n:]; len(rest) == 0 {
				break
			}
		}
	}
	return lines
}

// fitLines is wrap for room of only so many lines. If there is more, the last ends in an ellipsis.
func fitLines(text string, width float32, most int) []string {
	lines := wrap(text, width)
	if len(lines) > most {
		last := strings.TrimSuffix(Ellipsis(lines[most-1]+" "+lines[most], width-12, theme.TextSize, fyne.TextStyle{}), "…")
		lines = append(lines[:most-1], last+"…")
	}
	return lines
}

func lineEnd(runes []rune, width float32) int {
	if len(runes) == 0 || TextWidth(string(runes)) <= width+0.5 {
		return len(runes)
	}
	fit := sort.Search(len(runes), func(i int) bool { return TextWidth(string(runes[:i+1])) > width+0.5 })
	for i := fit; i > 0; i-- {
		if runes[i] == ' ' {
			return i + 1
		}
	}
	for i := fit; i > 1; i-- {
		if runes[i-1] == '/' || runes[i-1] == '\\' {
			return i
		}
	}
	return max(fit, 1)
}
