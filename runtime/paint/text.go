package paint

import (
	"image/color"
	"math"
	"strings"
	"unicode"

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
}

func (s *TextStyle) font() *asset.Font {
	if s.Font == nil {
		return asset.BuiltinFont("")
	}
	return s.Font
}

// layout is text set at size 1.
type layout struct {
	lines []line
	size  geom.Vec
}

type line struct {
	glyphs []placed
	width  float64
}

type placed struct {
	glyph *asset.Glyph
	x     float64
}

type layoutKey struct {
	text string
	font *asset.Font
	wrap float64
}

const maxLayouts = 1 << 13

func (s *TextStyle) key(text string) layoutKey {
	key := layoutKey{text: text, font: s.font()}
	if wrap := s.Wrap / s.Size; wrap > 0 {
		key.wrap = wrap
	}
	return key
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
	n := 0
	for at, r := range first {
		if unseen(r) {
			continue
		}
		if g := l.lines[0].glyphs[n]; g.x+g.glyph.Advance > room {
			return first[:at] + "…"
		}
		n++
	}
	return first + "…"
}

func (c *Canvas) layout(key layoutKey) *layout {
	l := c.layouts[key]
	if l == nil {
		if c.layouts == nil || len(c.layouts) >= maxLayouts {
			c.layouts = map[layoutKey]*layout{}
		}
		l = key.set()
		c.layouts[key] = l
	}
	return l
}

func unseen(r rune) bool { return r != '\t' && (unicode.IsControl(r) || unicode.Is(unicode.Cf, r)) }

func (k layoutKey) set() *layout {
	l := &layout{}
	for paragraph := range strings.SplitSeq(k.text, "\n") {
		for {
			next, used := k.line(paragraph)
			l.lines, l.size.X = append(l.lines, next), max(l.size.X, next.width)
			if paragraph = paragraph[used:]; paragraph == "" {
				break
			}
		}
	}
	l.size.Y = k.font.Ascent + k.font.Descent + float64(float64(len(l.lines)-1)*k.font.LineHeight)
	return l
}

// line sets as much of text as fits, and returns how many bytes that took.
func (k layoutKey) line(text string) (l line, used int) {
	var previous *asset.Glyph
	var atSpace line // the line, were it to end at the latest space
	afterSpace := 0
	for at, r := range text {
		if unseen(r) {
			continue
		}
		advance := 1.0
		if r == '\t' {
			r, advance = ' ', 4
		}
		g, kern := k.font.Glyph(r, previous)
		end := l.width + kern + float64(advance*g.Advance)
		if r == ' ' {
			atSpace, afterSpace = l, at+1
		} else if k.wrap > 0 && end > k.wrap && afterSpace > 0 {
			return atSpace, afterSpace
		} else if k.wrap > 0 && end > k.wrap && len(l.glyphs) > 0 {
			return l, at
		}
		l, previous = line{append(l.glyphs, placed{g, l.width + kern}), end}, g
	}
	return l, len(text)
}

// Text draws lines of text at a point; the style says which part of the text stands there.
func (c *Canvas) Text(text string, at geom.Vec, style TextStyle) {
	ink := c.tinted(style.Color)
	if text == "" || ink == 0 || !(style.Size > 0) {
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
		x, y := -line.width*float64(style.Align)/2, top+float64(float64(i)*key.font.LineHeight)
		if !c.touched(m.Bounds(Box(x, y, line.width, key.font.LineHeight).Grow(0.5))).empty() {
			c.glyphs(line.glyphs, m.Mul(geom.Shift(x, y+key.font.Ascent)), ink)
		}
	}
}

// glyphs draws a line whose baseline starts at m's origin. Small upright text sits on a whole row
// of pixels, to be sharp.
func (c *Canvas) glyphs(glyphs []placed, m geom.Affine, ink uint32) {
	// Large text is kept only at whole sizes, or a title that grows would fill the cache.
	stamped := m.B == 0 && m.C == 0 && m.A == m.D && m.A > 0 && (m.A <= maxStampSide || m.A <= maxImageStamp && m.A == math.Floor(m.A))
	for _, p := range glyphs {
		g := p.glyph
		if g.Bounds.Empty() {
			continue
		}
		if size := g.Bounds.Size(); stamped && size.X < 4 && size.Y < 4 {
			x, subX := split(m.X + float64(p.x*m.A))
			c.stamp(c.stamps.glyph(glyphKey{g, int32(grains(m.A)), int32(subX)}), x, snap(m.Y), ink)
			continue
		}
		place := m.Mul(geom.Shift(p.x, 0))
		if b := c.touched(place.Bounds(g.Bounds)); !b.empty() {
			c.path.begin(c.edges, b)
			c.path.curves(g.Outline, place)
			c.fill(b, ink)
		}
	}
}
