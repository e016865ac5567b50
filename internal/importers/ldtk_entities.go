package importers

import (
	"cmp"
	"image"
	"math"

	"diorama/runtime/geom"
	"diorama/runtime/value"
)

func (p *ldtk) entity(e value.Value, in inherited, grid cellGrid) *thing {
	name, def := e.Get("__identifier").Str(), p.defs[whole(e, "defUid")]
	size := geom.Vec{X: number(e, "width", number(def, "width", grid.side)), Y: number(e, "height", number(def, "height", grid.side))}
	pivot := vec(def, "pivotX", "pivotY")
	if given := e.Get("__pivot"); given.IsSet() {
		pivot = pair(given)
	}
	t := &thing{name: name, key: e.Get("iid").Str(), tint: &in.shade, at: pair(e.Get("px")).Add(size.Mul(0.5)).Sub(times(size, pivot))}
	fields, tags := p.fields(e, grid), e.Get("__tags").Strings()
	if blueprint := p.choosing.blueprintFor(name); blueprint != "" {
		t = t.instanceOf(blueprint)
		t.add(p.classes.component(name, fields))
		return t
	}
	t.tag(append([]string{"object", name}, tags...)...)
	if !p.entityTile(t, e.Get("__tile"), def, size, pivot) {
		t.add(entityShape(e, def, size))
	}
	guess := cmp.Or(kindOfProperties(fields), in.kind, kindOfName(name))
	for _, tag := range tags {
		guess = cmp.Or(guess, collidingName(tag))
	}
	if kind := p.choosing.decide(Source{in.name, name, cmp.Or(guess, collidingName(in.name), Nothing)}, "object", 1); kind != Nothing {
		scale := cmp.Or(t.scale, geom.Vec{X: 1, Y: 1})
		t.add(collider(kind, setNumber("width", size.X/scale.X, 0), setNumber("height", size.Y/scale.Y, 0)))
	}
	t.add(p.classes.component(name, fields))
	return t
}

// entityShape returns the look of an entity that has no tile to show.
func entityShape(e, def value.Value, size geom.Vec) value.Value {
	ink, mode := colorOf(e.Get("__smartColor").Or(def.Get("color")), white), def.Get("renderMode").Str()
	fill, line := ink, ink
	if fill.A = untinted.times(ink, number(def, "fillOpacity", 1)).color().A; flag(def, "hollow", false) {
		fill.A = 0
	}
	if mode != "Tile" { // one whose tile is missing must still be seen
		line.A = untinted.times(ink, number(def, "lineOpacity", 1)).color().A
	}
	if half := size.Mul(0.5); mode == "Cross" {
		strokes := []geom.Vec{half.Mul(-1), half, {}, {X: half.X, Y: -half.Y}, {X: -half.X, Y: half.Y}}
		return box(size, line, setText("kind", "line", ""), setInt("outlineWidth", 5), setList("points", pointList(strokes)))
	}
	return box(size, fill, setText("kind", map[string]string{"Ellipse": "ellipse"}[mode], ""), value.M("outline", colorValue(line)), setInt("outlineWidth", 1))
}

// entityTile gives an entity the picture of its tile, if it has one that can be shown. A picture that is not at the
// entity's centre is on a child, and a clear shape keeps the entity's size.
func (p *ldtk) entityTile(t *thing, tile, def value.Value, size, pivot geom.Vec) bool {
	if tile.IsNil() {
		return false
	}
	corner, natural := pt(tile, "x", "y"), pt(tile, "w", "h")
	if old := tile.Get("srcRect"); old.IsSet() {
		corner, natural = pairPoint(old), pairPoint(old.Splice(0, 2))
	}
	name, part := p.atlas(p.defs[whole(tile, "tilesetUid")]), image.Rectangle{corner, corner.Add(natural)}
	if name == "" || natural.X <= 0 || natural.Y <= 0 || size.X <= 0 || size.Y <= 0 {
		return false
	}
	picture, mode := &thing{name: "picture", tint: t.tint.times(white, number(def, "tileOpacity", 1))}, def.Get("tileRenderMode").Str()
	scale, even := geom.Vec{X: size.X / float64(natural.X), Y: size.Y / float64(natural.Y)}, geom.Vec{X: 1, Y: 1}
	switch mode {
	case "FitInside":
		scale = even.Mul(min(scale.X, scale.Y))
	case "Cover":
		scale = even.Mul(max(scale.X, scale.Y))
		part = cropped(part, size.Mul(1/scale.X), pivot)
	case "FullSizeCropped":
		scale, part = even, cropped(part, size, pivot)
	case "FullSizeUncropped":
		scale = even
	case "NineSlice":
		if scale != even {
			p.warn(p.file, "the tile of the entity %q is stretched to its size, where LDtk draws it in nine slices", t.name)
		}
	}
	if mode == "Repeat" && scale != even {
		picture.at = size.Mul(-0.5)
		picture.add(p.repeated(name, part, size, geom.Vec{}))
	} else {
		picture.at, picture.scale = times(size.Sub(times(vecOf(part.Size()), scale)), pivot.Sub(even.Mul(0.5))), scale
		picture.add(component("sprite", value.M("image", literal(name)), region(part)))
	}
	if picture.at.Len() < 1e-6 {
		t.scale, t.tint, t.components = picture.scale, picture.tint, picture.components
	} else {
		t.children = []*thing{picture}
		t.add(box(size, transparent))
	}
	return true
}

// cropped returns as much of a part of an image as fits a size, taken from round a pivot.
func cropped(part image.Rectangle, size, pivot geom.Vec) image.Rectangle {
	rounded := func(v geom.Vec) image.Point { return image.Pt(wholeOf(math.Round(v.X)), wholeOf(math.Round(v.Y))) }
	kept := rounded(size)
	kept = image.Pt(min(max(kept.X, 1), part.Dx()), min(max(kept.Y, 1), part.Dy()))
	corner := part.Min.Add(rounded(times(vecOf(part.Size().Sub(kept)), pivot)))
	return image.Rectangle{corner, corner.Add(kept)}
}

// repeated returns a tile map that covers some size with a part of an image. One copy lines up with the pivot.
func (p *ldtk) repeated(name string, part image.Rectangle, size, pivot geom.Vec) value.Value {
	if part.Empty() {
		return value.Value{}
	}
	step := vecOf(part.Size())
	offset := times(size.Sub(step), pivot)
	offset = offset.Sub(times(step, geom.Vec{X: math.Ceil(offset.X / step.X), Y: math.Ceil(offset.Y / step.Y)}))
	cells := image.Rect(0, 0, wholeOf(math.Ceil((size.X-offset.X)/step.X)), wholeOf(math.Ceil((size.Y-offset.Y)/step.Y)))
	if err := p.reserve(cells.Dx(), cells.Dy()); err != nil {
		p.fail(p.file, err)
		return value.Value{}
	}
	return component("tilemap", append(cellRows(cells, func(out []byte, _, _ int) []byte { return append(out, '1') }),
		setInt("tileWidth", part.Dx()), setInt("tileHeight", part.Dy()), value.M("clip", rectValue(geom.Rect{Max: size})),
		setList("tileSets", []value.Value{recordOf(value.M("image", literal(name)), region(part), set("offset", point(offset), point(geom.Vec{})))}))...)
}
