package asset

import (
	"errors"
	"io/fs"
	"strings"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goitalic"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"

	"diorama/runtime/geom"
)

// Font is a typeface. Its measures are in ems: multiply them by the text's size.
type Font struct {
	Ascent, Descent float64 // above and below the baseline
	LineHeight      float64 // from one baseline to the next

	mu     sync.Mutex
	face   *sfnt.Font
	buffer sfnt.Buffer
	glyphs map[rune]*Glyph
}

// Glyph is the shape of one character, with its origin on the baseline.
type Glyph struct {
	Advance float64
	Bounds  geom.Rect
	Outline [][4]geom.Vec // cubic Béziers that join into closed contours

	index sfnt.GlyphIndex
}

// atEm is the size at which a face is read: large enough for rounding not to matter.
const atEm = fixed.Int26_6(2048)

// The built-in fonts are parsed on first use, and never change after.
var builtinFonts = map[string]func() *Font{
	"sans":   builtinFont(gomedium.TTF),
	"bold":   builtinFont(gobold.TTF),
	"italic": builtinFont(goitalic.TTF),
	"mono":   builtinFont(gomono.TTF),
}

func builtinFont(data []byte) func() *Font {
	return sync.OnceValue(func() *Font {
		f, err := ParseFont(data)
		if err != nil {
			panic(err)
		}
		return f
	})
}

// BuiltinFont returns the font named "sans", "bold", "italic" or "mono", in any case, or else nil.
// The empty name is "sans".
func BuiltinFont(name string) *Font {
	if name == "" {
		name = "sans"
	}
	if get := builtinFonts[strings.ToLower(name)]; get != nil {
		return get()
	}
	return nil
}

// Font returns the built-in font of that name, or the first font in a TrueType or OpenType file.
func (l *Library) Font(name string) (*Font, error) {
	if f := BuiltinFont(name); f != nil {
		return f, nil
	}
	if l == nil {
		return nil, &Problem{"font", name, fs.ErrNotExist}
	}
	f := l.file(name)
	return f.font.get(l, f, "font", name, ParseFont)
}

// ParseFont reads a TrueType or OpenType font. It keeps data.
func ParseFont(data []byte) (*Font, error) {
	unreadable := errors.New("it is not a TrueType or OpenType font, or it is damaged")
	faces, err := sfnt.ParseCollection(data)
	if err != nil {
		return nil, unreadable
	}
	f := &Font{glyphs: map[rune]*Glyph{}}
	if f.face, err = faces.Font(0); err != nil {
		return nil, unreadable
	}
	m, err := f.face.Metrics(&f.buffer, atEm, font.HintingNone)
	if err != nil {
		return nil, unreadable
	}
	f.Ascent, f.Descent, f.LineHeight = ems(m.Ascent), ems(m.Descent), ems(m.Height)
	return f, nil
}

func ems(v fixed.Int26_6) float64 { return float64(v) / float64(atEm) }

// Glyph returns the shape of a character and how much closer (below 0) or further it stands after
// the previous one, which may be nil. A character that the font lacks gets its "missing" sign.
func (f *Font) Glyph(r rune, previous *Glyph) (g *Glyph, kern float64) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if g = f.glyphs[r]; g == nil {
		g = f.load(r)
		f.glyphs[r] = g
	}
	if previous != nil {
		if k, err := f.face.Kern(&f.buffer, previous.index, g.index, atEm, font.HintingNone); err == nil {
			kern = ems(k)
		}
	}
	return g, kern
}

// load gives a damaged glyph no outline, so that the rest of the text still shows.
func (f *Font) load(r rune) *Glyph {
	g := &Glyph{}
	g.index, _ = f.face.GlyphIndex(&f.buffer, r)
	advance, _ := f.face.GlyphAdvance(&f.buffer, g.index, atEm, font.HintingNone)
	g.Advance = ems(advance)
	segments, err := f.face.LoadGlyph(&f.buffer, g.index, atEm, nil)
	if err != nil {
		return g
	}
	box := segments.Bounds()
	g.Bounds = geom.Rect{Min: point(box.Min), Max: point(box.Max)}
	g.Outline = outline(segments)
	return g
}

func point(p fixed.Point26_6) geom.Vec { return geom.Vec{X: ems(p.X), Y: ems(p.Y)} }

func outline(segments sfnt.Segments) (curves [][4]geom.Vec) {
	var start, pen geom.Vec
	curve := func(b, c, end geom.Vec) {
		curves, pen = append(curves, [4]geom.Vec{pen, b, c, end}), end
	}
	bend := func(control, end geom.Vec) {
		curve(pen.Add(control.Sub(pen).Mul(2.0/3)), end.Add(control.Sub(end).Mul(2.0/3)), end)
	}
	line := func(end geom.Vec) {
		if end != pen {
			bend(pen.Add(end).Mul(0.5), end)
		}
	}
	for _, s := range segments {
		switch p := point(s.Args[0]); s.Op {
		case sfnt.SegmentOpMoveTo:
			line(start)
			start, pen = p, p
		case sfnt.SegmentOpLineTo:
			line(p)
		case sfnt.SegmentOpQuadTo:
			bend(p, point(s.Args[1]))
		case sfnt.SegmentOpCubeTo:
			curve(p, point(s.Args[1]), point(s.Args[2]))
		}
	}
	line(start)
	return curves
}
