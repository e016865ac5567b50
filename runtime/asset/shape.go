package asset

import (
	"cmp"
	"math"
	"slices"
	"sync"
	"unicode"

	"github.com/go-text/typesetting/di"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/unicode/bidi"
	"golang.org/x/text/unicode/norm"
)

// Line is one line of shaped text, from left to right.
type Line struct {
	Letters []Letter
	Width   float64
}

// Letter is a glyph in its place on a Line.
type Letter struct {
	Glyph         *Glyph
	X, Y, Advance float64
	Index         int // of the first character that it stands for
}

// setter holds what shaping reuses. Its lock also guards every Font.
var setter struct {
	sync.Mutex
	shaper    shaping.HarfbuzzShaper
	segmenter shaping.Segmenter
	wrapper   shaping.LineWrapper
}

// atEm is the size at which text is shaped, in whole numbers, so that every machine measures it alike.
const atEm = fixed.Int26_6(2048)

func ems(v fixed.Int26_6) float64 { return float64(v) / float64(atEm) }

// faces chooses the face for each letter.
type faces struct{ first *Font }

func (f faces) ResolveFace(letter rune) *font.Face {
	return cmp.Or(f.first.having(letter), f.first).face
}

// Set shapes one paragraph, in the direction of its first letter, and breaks it into lines of at most a width; 0 is no limit.
// A character that no font has gets the first one's "missing" sign. Emphasis is asked by the index of a character.
func (f *Font) Set(paragraph []rune, width float64, emphasis func(index int) Emphasis) (lines []Line) {
	if len(paragraph) == 0 {
		return []Line{{}}
	}
	setter.Lock()
	defer setter.Unlock()
	config, room := shaping.WrapConfig{Direction: directionOf(paragraph), DisableTrailingWhitespaceTrim: true}, fixed.Int26_6(math.MaxInt32/2)
	if width > 0 && width < ems(room) {
		config.DisableTrailingWhitespaceTrim, room = false, fixed.Int26_6(width*float64(atEm))
	}
	var runs []shaping.Output
	for _, part := range setter.segmenter.Split(shaping.Input{Text: paragraph, RunEnd: len(paragraph), Direction: config.Direction, Size: atEm}, faces{f}) {
		run := setter.shaper.Shape(part)
		for i, g := range run.Glyphs {
			if g.Advance != 0 && emphasis(g.TextIndex()).Bold {
				run.Glyphs[i].Advance += fixed.Int26_6(math.Round(boldening * float64(atEm)))
			}
		}
		run.RecomputeAdvance()
		runs = append(runs, run)
	}
	wrapped, _ := setter.wrapper.WrapParagraphF(config, room, paragraph, shaping.NewSliceIterator(runs))
	for _, line := range wrapped {
		lines = append(lines, f.place(line, emphasis))
	}
	return lines
}

func (f *Font) place(runs shaping.Line, emphasis func(int) Emphasis) (line Line) {
	slices.SortFunc(runs, func(a, b shaping.Output) int { return cmp.Compare(a.VisualIndex, b.VisualIndex) })
	for _, run := range runs {
		owner := f
		for owner.face != run.Face {
			owner = owner.fallback
		}
		for _, g := range run.Glyphs {
			glyph := owner.glyph(glyphKey{g.GlyphID, emphasis(g.TextIndex())})
			line.Letters = append(line.Letters, Letter{glyph, line.Width + ems(g.XOffset), -ems(g.YOffset), ems(g.Advance), g.TextIndex()})
			line.Width += ems(g.Advance)
		}
	}
	return line
}

func directionOf(paragraph []rune) di.Direction {
	for _, r := range paragraph {
		if p, _ := bidi.LookupRune(r); p.Class() == bidi.R || p.Class() == bidi.AL {
			return di.DirectionRTL
		} else if p.Class() == bidi.L {
			break
		}
	}
	return di.DirectionLTR
}

// Lacks returns the first visible character of a text that neither the font nor any of its fallbacks has, or 0.
func (f *Font) Lacks(text string) rune {
	setter.Lock()
	defer setter.Unlock()
	for _, r := range norm.NFC.String(text) {
		if unicode.IsGraphic(r) && !unicode.IsSpace(r) && !unicode.Is(unicode.Variation_Selector, r) && f.having(r) == nil {
			return r
		}
	}
	return 0
}
