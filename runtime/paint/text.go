package paint

import (
	"image/color"
	"math"
	"slices"
	"strings"

	"diorama/runtime/asset"
	"diorama/runtime/geom"
)

// Align says which part of each line stands at the text's x.
type Align uint8

// The alignments.
const (
	Left Align = iota
	Center
	Right
)

// TextStyle says how text is set.
type TextStyle struct {
	Font   *asset.Font // nil is the built-in "sans"
	Size   float64     // the height of an em
	Color  color.NRGBA
	Align  Align
	Middle bool    // the text's y is its middle, not its top
	Wrap   float64 // lines longer than this are broken between words; 0 breaks only at "\n"
	// Unwritten leaves out so many characters at the end, and sets the rest as if they were there.
	Unwritten int
	// OneColor ignores the colours that Styled has put in the text, as for an outline.
	OneColor bool
}

func (s *TextStyle) font() *asset.Font {
	if s.Font == nil {
		return asset.BuiltinFont("")
	}
	return s.Font
}

// Measure returns the width and height of text. Canvas.Measure is the same, but remembers.
func Measure(text string, style TextStyle) geom.Vec {
	return style.key(text).set().size.Mul(style.Size)
}

// Measure returns the width and height of text.
func (c *Canvas) Measure(text string, style TextStyle) geom.Vec {
	return c.layout(style.key(text)).size.Mul(style.Size)
}

// Elide returns one line of text, cut short with "…" if it is wider than width.
func (c *Canvas) Elide(text string, style TextStyle, width float64) string {
	style.Wrap = 0
	first, _, more := strings.Cut(text, "\n")
	l := c.layout(style.key(first))
	if !more && l.size.X*style.Size <= width {
		return text
	}
	room := (width - c.Measure("…", style).X) / style.Size
	fit := slices.SortedStableFunc(slices.Values(l.lines[0].Letters), func(a, b asset.Letter) int { return a.Index - b.Index })
	for _, letter := range fit {
		if room -= letter.Advance; room < 0 {
			return string(l.letters[:letter.Index]) + "…"
		}
	}
	return first + "…"
}

// Text draws lines of text at a point; the style says which part of the text stands there.
func (c *Canvas) Text(text string, at geom.Vec, style TextStyle) {
	if text == "" || c.tinted(style.Color) == 0 || !(style.Size > 0) {
		return
	}
	key := style.key(text)
	l := c.layout(key)
	m := c.Transform.Mul(geom.Affine{A: style.Size, D: style.Size, X: at.X, Y: at.Y})
	top := 0.0
	if style.Middle {
		top = -l.size.Y / 2
	}
	for i, line := range l.lines {
		x, y := -line.Width*float64(style.Align)/2, top+float64(float64(i)*key.font.LineHeight)
		if !c.touched(m.Bounds(Box(x, y, line.Width, key.font.LineHeight).Grow(0.5))).empty() {
			c.letters(l, line.Letters, m.Mul(geom.Shift(x, y+key.font.Ascent)), &style)
		}
	}
}

// letters draws a line whose baseline starts at m's origin. Small upright text sits on a whole row
// of pixels, to be sharp.
func (c *Canvas) letters(l *layout, letters []asset.Letter, m geom.Affine, style *TextStyle) {
	// Large text is kept only at whole sizes, or a title that grows would fill the cache.
	stamped := m.B == 0 && m.C == 0 && m.A == m.D && m.A > 0 && (m.A <= maxStampSide || m.A <= maxImageStamp && m.A == math.Floor(m.A))
	plain := c.tinted(style.Color)
	for _, p := range letters {
		g, ink := p.Glyph, plain
		if g.Bounds.Empty() || p.Index >= len(l.letters)-style.Unwritten {
			continue
		}
		if own := l.styleAt(p.Index); own.coloured && !style.OneColor {
			ink = c.tinted(Fade(own.colour, float64(style.Color.A)/255))
		}
		if size := g.Bounds.Size(); stamped && size.X < 4 && size.Y < 4 {
			x, subX := split(m.X + float64(p.X*m.A))
			c.stamp(c.stamps.glyph(glyphKey{g, int32(grains(m.A)), int32(subX)}), x, snap(m.Y+float64(p.Y*m.A)), ink)
			continue
		}
		place := m.Mul(geom.Shift(p.X, p.Y))
		if b := c.touched(place.Bounds(g.Bounds)); !b.empty() {
			c.path.begin(c.edges, b)
			c.path.curves(g.Outline, place)
			c.fill(b, ink)
		}
	}
}
