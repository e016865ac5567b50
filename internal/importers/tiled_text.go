package importers

import (
	"cmp"
	"image/color"
	"strings"

	"diorama/runtime/asset"
	"diorama/runtime/geom"
	"diorama/runtime/paint"
	"diorama/runtime/value"
)

var braces = strings.NewReplacer("{", "{{", "}", "}}")

// lineHeight is about how tall a line is, for letters of size 1.
const lineHeight = 1.2

// textObject puts words where their box aligns them. If the box is of more than one line,
// the Thing stays at its centre and a child holds them.
func (m *tiled) textObject(t *thing, v value.Value) {
	style, size, id := v.Get("text"), vec(v, "width", "height"), whole(v, "id")
	words, letters, font := style.Get("text").Str(), min(max(number(style, "pixelsize", 16), 1), 2048), m.font(style, id)
	align, wrap := cmp.Or(style.Get("halign").Str(), "left"), 0.0
	if align == "justify" {
		m.warn(m.file, "the text of the object %d is aligned left, not justified", id)
	}
	if align != "center" && align != "right" {
		align = "left"
	}
	if flag(style, "wrap", false) {
		wrap = max(size.X, 0)
	}
	spare := size.Y - paint.Measure(words, paint.TextStyle{Font: asset.BuiltinFont(font), Size: letters, Wrap: wrap}).Y
	if spare < -letters && size.Y > 0 {
		m.warn(m.file, "the text of the object %d is not cut off at the bottom of its box", id)
	} else if spare < letters/4 && spare > -letters/4 { // the box was fitted to it, in another font
		spare = 0
	}
	offset := geom.Vec{X: map[string]float64{"left": -0.5, "right": 0.5}[align] * size.X,
		Y: map[string]float64{"": -0.5, "top": -0.5, "bottom": 0.5}[style.Get("valign").Str()] * spare}
	t.centre(size.Mul(0.5))
	t.tint = t.tint.times(colorOf(style.Get("color"), color.NRGBA{A: 255}), 1)
	holder := t
	if wrap > 0 || size.Y > 2*lineHeight*letters {
		holder = &thing{name: "text", at: offset, tint: t.tint}
		t.children, t.tint = []*thing{holder}, nil
	} else {
		t.centre(offset)
	}
	holder.add(component("text", value.M("text", literal(braces.Replace(words))), setNumber("size", letters, 0), setText("font", font, ""),
		setText("align", align, "center"), setNumber("wrap", wrap, 0)))
}

func (m *tiled) font(style value.Value, object int) string {
	bold, italic := flag(style, "bold", false), flag(style, "italic", false)
	if family := style.Get("fontfamily").Str(); family != "" && !hasWord(family, "sans-serif", "sans serif") {
		m.warn(m.file, "the font %q is not carried over; set a text's font to its file", family)
	}
	if flag(style, "underline", false) || flag(style, "strikeout", false) || bold && italic {
		m.warn(m.file, "the text of the object %d is underlined, struck out or bold italic, which is not carried over", object)
	}
	switch {
	case bold:
		return "bold"
	case italic:
		return "italic"
	}
	return ""
}
