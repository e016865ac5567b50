package asset

import (
	"bytes"
	"cmp"
	"errors"
	"strings"
	"sync"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goitalic"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/gofont/gomono"

	"diorama/runtime/geom"
)

// Font is a typeface, and those to fall back on for letters that it lacks. Its measures are in ems: multiply them by the text's size.
type Font struct {
	Ascent, Descent float64 // above and below the baseline
	LineHeight      float64 // from one baseline to the next

	// All that follows is used under the setter's lock.
	face     *font.Face
	glyphs   map[glyphKey]*Glyph
	fallback *Font
	chains   map[*Font]*Font
}

// Glyph is one shape of a font, with its origin on the baseline.
type Glyph struct {
	Bounds  geom.Rect
	Outline [][4]geom.Vec // cubic Béziers that join into closed contours
}

// Emphasis is how a letter stands out. Any font can be thickened and slanted.
type Emphasis struct{ Bold, Italic bool }

const (
	boldening = 1.0 / 24 // of an em
	slant     = 0.2
)

type glyphKey struct {
	id font.GID
	Emphasis
}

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

// Font returns the built-in font of that name, or the first font in a file.
func (l *Library) Font(name string) (*Font, error) {
	if f := BuiltinFont(name); f != nil {
		return f, nil
	}
	return readOnce(l, "font", name, func(f *file) *slot[Font] { return &f.font }, ParseFont)
}

// FontChain returns a font, or for "" the usual one, with some fallbacks and then "sans" behind it. It leaves out what cannot be read.
func (l *Library) FontChain(name, usual string, fallbacks []string) *Font {
	sans := BuiltinFont("")
	chain, err := l.Font(cmp.Or(name, usual))
	if err != nil {
		chain = sans
	}
	first := chain
	for _, name := range fallbacks {
		if f, err := l.Font(name); err == nil {
			chain = chain.Then(f)
		}
	}
	if first == sans {
		return chain
	}
	return chain.Then(sans)
}

// ParseFont reads a TrueType, OpenType or WOFF font.
func ParseFont(data []byte) (*Font, error) {
	if bytes.HasPrefix(data, []byte("wOF2")) {
		return nil, errors.New("it is a WOFF2 font; use its .ttf, .otf or .woff")
	}
	faces, err := font.ParseTTC(bytes.NewReader(data))
	if err != nil || len(faces) == 0 {
		return nil, errors.New("it is not a TrueType, OpenType or WOFF font, or it is damaged")
	}
	f := &Font{face: faces[0], glyphs: map[glyphKey]*Glyph{}}
	if !f.hasOutlines() {
		return nil, errors.New("its letters are pictures, and only outlines can be drawn; choose another font")
	}
	m, _ := f.face.FontHExtents()
	f.Ascent, f.Descent = f.ems(m.Ascender), f.ems(-m.Descender)
	f.LineHeight = f.Ascent + f.Descent + f.ems(m.LineGap)
	return f, nil
}

func (f *Font) hasOutlines() bool {
	for letters := f.face.Cmap.Iter(); letters.Next(); {
		if _, id := letters.Char(); id != 0 && len(f.glyph(glyphKey{id: id}).Outline) > 0 {
			return true
		}
	}
	return false
}

func (f *Font) ems(units float32) float64 { return float64(units) / float64(f.face.Upem()) }

// Then returns the font with another to fall back on, after any that it has. It is the same Font each time.
func (f *Font) Then(other *Font) *Font {
	setter.Lock()
	defer setter.Unlock()
	return f.then(other)
}

func (f *Font) then(other *Font) *Font {
	if f == nil {
		return other
	}
	if f.chains[other] == nil {
		chain := *f
		if chain.fallback, chain.chains = f.fallback.then(other), nil; f.chains == nil {
			f.chains = map[*Font]*Font{}
		}
		f.chains[other] = &chain
	}
	return f.chains[other]
}

// having returns the first of the font and its fallbacks that has a letter, or nil.
func (f *Font) having(letter rune) *Font {
	for ; f != nil; f = f.fallback {
		if _, has := f.face.NominalGlyph(letter); has {
			return f
		}
	}
	return nil
}

// glyph gives a damaged one no outline, so that the rest of the text still shows.
func (f *Font) glyph(key glyphKey) *Glyph {
	if g := f.glyphs[key]; g != nil {
		return g
	}
	drawn, _ := f.face.GlyphDataOutline(key.id)
	g, lean := &Glyph{}, 0.0
	if key.Italic {
		lean = slant
	}
	place := func(shift float64) {
		g.Outline = append(g.Outline, outline(drawn.Segments, func(p opentype.SegmentPoint) geom.Vec {
			return geom.Vec{X: f.ems(p.X) + float64(lean*f.ems(p.Y)) + shift, Y: -f.ems(p.Y)}
		})...)
	}
	if place(0); key.Bold {
		place(boldening)
	}
	for i, curve := range g.Outline {
		if i == 0 {
			g.Bounds = geom.Rect{Min: curve[0], Max: curve[0]}
		}
		for _, p := range curve {
			g.Bounds.Min = geom.Vec{X: min(g.Bounds.Min.X, p.X), Y: min(g.Bounds.Min.Y, p.Y)}
			g.Bounds.Max = geom.Vec{X: max(g.Bounds.Max.X, p.X), Y: max(g.Bounds.Max.Y, p.Y)}
		}
	}
	f.glyphs[key] = g
	return g
}

func outline(segments []opentype.Segment, point func(opentype.SegmentPoint) geom.Vec) (curves [][4]geom.Vec) {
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
		case opentype.SegmentOpMoveTo:
			line(start)
			start, pen = p, p
		case opentype.SegmentOpLineTo:
			line(p)
		case opentype.SegmentOpQuadTo:
			bend(p, point(s.Args[1]))
		case opentype.SegmentOpCubeTo:
			curve(p, point(s.Args[1]), point(s.Args[2]))
		}
	}
	line(start)
	return curves
}
