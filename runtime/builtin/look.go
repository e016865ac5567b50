package builtin

import (
	"image/color"

	"diorama/runtime/asset"
	"diorama/runtime/field"
	"diorama/runtime/geom"
	"diorama/runtime/paint"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// This file holds what the components that draw have in common.

const maxLookSize = 1e6 // pixels

var (
	paper  = color.NRGBA{R: 255, G: 255, B: 255, A: 255}
	shadow = color.NRGBA{R: 12, G: 14, B: 22, A: 255}
)

// paints makes a Painter of a built-in's method.
func paints[T any](draw func(*T, *world.Instance, *paint.Canvas)) world.Painter {
	return func(i *world.Instance, c *paint.Canvas) { draw(world.Fields[T](i), i, c) }
}

// tells makes a part of a Look, such as Bounds or View, of a built-in's method.
func tells[T, R any](ask func(*T, *world.Instance) R) func(*world.Instance) R {
	return func(i *world.Instance) R { return ask(world.Fields[T](i), i) }
}

// hits makes a Look's Hit of a built-in's method.
func hits[T any](hit func(*T, *world.Instance, geom.Vec) bool) func(*world.Instance, geom.Vec) bool {
	return func(i *world.Instance, p geom.Vec) bool { return hit(world.Fields[T](i), i, p) }
}

func assetsOf(i *world.Instance) *asset.Library { return i.Thing().World().Assets() }

func pixelsField(name string, initial float64, description string) *field.Spec {
	return field.Number(name, initial, description).In("px").Range(0, maxLookSize).By(1)
}

func imagePixelsField(name, description string) *field.Spec {
	return field.Integer(name, 0, description).In("px").Range(0, asset.MaxImageSide)
}

func regionField(description string) *field.Spec {
	return field.Record("region", description,
		imagePixelsField("x", "Its left edge."), imagePixelsField("y", "Its top edge."),
		imagePixelsField("width", "0 runs to the image's edge.").ZeroIs("auto"), imagePixelsField("height", "0 runs to the image's edge.").ZeroIs("auto")).Rare()
}

func colorKeyField() *field.Spec {
	return field.Color("colorKey", "#00000000", "A colour of the image to make clear; a clear one means none.").Titled("Colour key").Rare()
}

func fontField() *field.Spec {
	spec := field.New("font", field.TypeFont, "A TrueType, OpenType or WOFF file, or a built-in font: sans, bold, italic or mono. Left empty, the theme's.")
	spec.Options = []string{"sans", "bold", "italic", "mono"}
	return spec
}

// boxField declares what rectOfRecord reads.
func boxField(name, description string) *field.Spec {
	return field.Record(name, description, field.Number("x", 0, "Its left edge."), field.Number("y", 0, "Its top edge."),
		field.Number("width", 0, "Its width.").AtLeast(0), field.Number("height", 0, "Its height.").AtLeast(0))
}

func rectOfRecord(v value.Value) geom.Rect {
	return paint.Box(v.Get("x").Num(), v.Get("y").Num(), v.Get("width").Num(), v.Get("height").Num())
}

// scatter returns a number from 0 up to 1 that depends only on its arguments. Effects use it in
// place of the World's generator, so that adding one changes nothing else in a game.
func scatter(a, b uint64) float64 {
	n := (a*0x9e3779b97f4a7c15 ^ b) * 0xbf58476d1ce4e5b9
	n = (n ^ n>>29) * 0x94d049bb133111eb
	n = (n ^ n>>32) * 0xbf58476d1ce4e5b9
	return float64(n>>11) / (1 << 53)
}

// pictureOf returns an image, or a sheet's first frame. It returns nil for none, and for one that cannot be read, which Problems names.
func pictureOf(i *world.Instance, file string) *asset.Image {
	if file == "" {
		return nil
	}
	if !asset.IsSheet(file) {
		picture, _ := assetsOf(i).Image(file)
		return picture
	}
	if sheet, err := assetsOf(i).Sheet(file); err == nil && len(sheet.Frames) > 0 {
		return sheet.Frames[0].Image
	}
	return nil
}
