package manual

import (
	"math"
	"strconv"
	"strings"
	"unicode"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	table "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"diorama/runtime/asset"
	"diorama/runtime/geom"
	"diorama/runtime/paint"
	"diorama/ui/kit/theme"
)

const (
	bodySize = 13
	leading  = 1.55
	cellGap  = 14
)

// A mark is a word, a picture, or with neither, a filled box.
type mark struct {
	box geom.Rect
	style
	text    string
	picture *asset.Image
	code    string // of the block that a box is the ground of
}

type style struct {
	font *asset.Font
	size float64
	ink  theme.Ink
	link string
}

func (s style) paint() paint.TextStyle {
	return paint.TextStyle{Font: s.font, Size: s.size, Color: s.ink.NRGBA(), Middle: true}
}

// sheet is a page of Markdown laid out at a width.
type sheet struct {
	marks   []mark
	anchors map[string]float64 // the top of each heading
	height  float64

	source   []byte
	pictures *asset.Library
	measure  func(string, paint.TextStyle) geom.Vec
}

func typeset(markdown string, width float64, pictures *asset.Library) *sheet {
	s := &sheet{anchors: map[string]float64{}, source: []byte(markdown), pictures: pictures, measure: new(paint.Canvas).Measure}
	s.blocks(goldmark.New(goldmark.WithExtensions(extension.Table)).Parser().Parse(text.NewReader(s.source)), 0, width)
	return s
}

func (s *sheet) body() style { return style{font: theme.Font(), size: bodySize, ink: theme.Text} }

func (s *sheet) fill(x, y, width, height float64, ink theme.Ink) {
	s.marks = append(s.marks, mark{box: paint.Box(x, y, width, height), style: style{ink: ink}})
}

func (s *sheet) blocks(parent ast.Node, left, right float64) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		switch node := node.(type) {
		case *ast.Heading:
			words := s.words(node, style{font: theme.BoldFont(), size: max(26-4.5*float64(node.Level), bodySize+1), ink: theme.Text})
			s.anchors[anchorOf(words)] = s.height
			s.height = s.flow(words, left, right, s.height+10) + 4
		case *ast.Paragraph, *ast.TextBlock:
			s.height = s.flow(s.words(node, s.body()), left, right, s.height) + 7
			s.illustrate(node, left, right)
		case *ast.List:
			s.list(node, left, right)
		case *ast.FencedCodeBlock, *ast.CodeBlock:
			s.code(node, left, right)
		case *table.Table:
			s.table(node, left, right)
		default:
			s.blocks(node, left+16, right)
		}
	}
}

// illustrate puts a paragraph's pictures below it, each over its caption and no wider than the text.
func (s *sheet) illustrate(paragraph ast.Node, left, right float64) {
	for node := paragraph.FirstChild(); node != nil; node = node.NextSibling() {
		image, ok := node.(*ast.Image)
		if !ok {
			continue
		}
		if picture, err := s.pictures.Image(string(image.Destination)); err == nil {
			size := geom.Vec{X: float64(picture.Size().X), Y: float64(picture.Size().Y)}
			size = size.Mul(min((right-left)/size.X, 1))
			s.marks = append(s.marks, mark{box: paint.Box(left, s.height, size.X, size.Y), picture: picture})
			s.height += math.Ceil(size.Y) + 4
		}
		s.height = s.flow(s.words(image, style{font: theme.Font(), size: bodySize - 1, ink: theme.Dim}), left, right, s.height) + 12
	}
}

// anchorOf returns the name by which a link finds a heading.
func anchorOf(words []mark) string {
	var title strings.Builder
	for _, w := range words {
		title.WriteString(w.text)
	}
	return strings.Map(func(r rune) rune {
		switch {
		case r == ' ' || r == '-':
			return '-'
		case unicode.IsLetter(r) || unicode.IsDigit(r):
			return unicode.ToLower(r)
		}
		return -1
	}, title.String())
}

// words returns the text within a node, each word with the space after it and its width, not yet placed.
func (s *sheet) words(parent ast.Node, look style) []mark {
	var words []mark
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		inner := look
		switch node := node.(type) {
		case *ast.Text:
			run := node.Value(s.source)
			if !node.IsRaw() {
				run = util.UnescapePunctuations(run)
			}
			if words = append(words, s.split(string(run), look)...); node.SoftLineBreak() || node.HardLineBreak() {
				words = append(words, s.split(" ", look)...)
			}
		case *ast.Image:
			continue
		case *ast.CodeSpan:
			inner.font, inner.size, inner.ink = asset.BuiltinFont("mono"), look.size-0.5, theme.Teal
		case *ast.Emphasis:
			inner.font = theme.BoldFont()
		case *ast.Link:
			inner.link, inner.ink = string(node.Destination), theme.Accent
		}
		words = append(words, s.words(node, inner)...)
	}
	return words
}

func (s *sheet) split(run string, look style) []mark {
	var words []mark
	for word := range strings.SplitAfterSeq(strings.ReplaceAll(run, "\n", " "), " ") {
		if word != "" {
			words = append(words, mark{box: paint.Box(0, 0, s.measure(word, look.paint()).X, look.size*leading), style: look, text: word})
		}
	}
	return words
}

// flow places words between two edges from a height, and returns the height below them.
func (s *sheet) flow(words []mark, left, right, y float64) float64 {
	if len(words) == 0 {
		return y
	}
	x, height := left, float64(int(max(words[0].size, bodySize)*leading))
	for _, w := range words {
		width := w.box.Size().X
		if x > left && x+width > right && w.text != " " {
			x, y = left, y+height
		}
		w.box = paint.Box(x, y, width, height)
		s.marks, x = append(s.marks, w), x+width
	}
	return y + height
}

func (s *sheet) list(list *ast.List, left, right float64) {
	number := list.Start
	for item := list.FirstChild(); item != nil; item, number = item.NextSibling(), number+1 {
		bullet := "•"
		if list.IsOrdered() {
			bullet = strconv.Itoa(number) + "."
		}
		s.flow(s.split(bullet, style{font: theme.Font(), size: bodySize, ink: theme.Dim}), left+4, right, s.height)
		s.blocks(item, left+24, right)
	}
}

func (s *sheet) code(block ast.Node, left, right float64) {
	ground, top := len(s.marks), s.height
	s.fill(left, top, 0, 0, theme.Canvas)
	y := top + 6
	for i := range block.Lines().Len() {
		line := block.Lines().At(i)
		y = s.flow(s.split(string(line.Value(s.source)), style{font: asset.BuiltinFont("mono"), size: bodySize - 1, ink: theme.Text}), left+10, right-10, y)
	}
	s.marks[ground].code = strings.TrimSuffix(string(block.Lines().Value(s.source)), "\n")
	s.marks[ground].box, s.height = paint.Box(left, top, right-left, y+6-top), y+16
}

func (s *sheet) table(t *table.Table, left, right float64) {
	var rows [][][]mark
	for row, look := t.FirstChild(), (style{font: theme.BoldFont(), size: bodySize - 1, ink: theme.Dim}); row != nil; row, look = row.NextSibling(), s.body() {
		var cells [][]mark
		for cell := row.FirstChild(); cell != nil; cell = cell.NextSibling() {
			cells = append(cells, s.words(cell, look))
		}
		rows = append(rows, cells)
	}
	widths := columnWidths(rows, right-left)
	for _, cells := range rows {
		x, bottom := left, s.height
		for i, cell := range cells {
			bottom = max(bottom, s.flow(cell, x, x+widths[i]-cellGap+1, s.height+4))
			x += widths[i]
		}
		s.fill(left, bottom+4, right-left, 1, theme.Border)
		s.height = bottom + 5
	}
	s.height += 12
}

// columnWidths gives each column its longest word, and shares the rest by how much more each would like.
func columnWidths(rows [][][]mark, room float64) []float64 {
	least, most := make([]float64, len(rows[0])), make([]float64, len(rows[0]))
	for _, cells := range rows {
		for i, cell := range cells {
			whole := float64(cellGap)
			for _, w := range cell {
				whole += w.box.Size().X
				least[i] = max(least[i], w.box.Size().X+cellGap)
			}
			most[i] = max(most[i], whole)
		}
	}
	wanted := 0.0
	for i := range least {
		room, wanted = room-least[i], wanted+most[i]-least[i]
	}
	for i := range least {
		least[i] += (most[i] - least[i]) * min(max(room, 0)/max(wanted, 1), 1)
	}
	return least
}
