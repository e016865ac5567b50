package theme

import (
	"image/color"
	"math"
	"sync"

	"diorama/assets"
	"diorama/runtime/asset"
	"diorama/runtime/geom"
	"diorama/runtime/paint"
)

// Font and BoldFont return the editor's fonts for a paint.Canvas.
var Font, BoldFont = parsed(assets.EditorFont), parsed(assets.EditorFontBold)

func parsed(data []byte) func() *asset.Font {
	return sync.OnceValue(func() *asset.Font {
		font, _ := asset.ParseFont(data) // nil would stand for the built-in font
		return font
	})
}

// Lettering returns the style of the editor's small text on a paint.Canvas, centred on its line.
func Lettering(ink Ink, align paint.Align) paint.TextStyle {
	return paint.TextStyle{Font: Font(), Size: SmallText, Color: ink.NRGBA(), Align: align, Middle: true}
}

// PaintIcon draws an icon round a point of a canvas, at the canvas's own resolution.
func PaintIcon(c *paint.Canvas, name string, at geom.Vec, side float64, ink color.Color) {
	pixels := max(int(math.Round(side/c.Pixels(1))), 1)
	side, tint := c.Pixels(float64(pixels)), c.Tint
	c.Tint = paint.Multiply(tint, Resolve(ink))
	c.Image(iconFor(name, pixels, color.White).painted(), geom.Centered(at, side, side), paint.ImageStyle{})
	c.Tint = tint
}
