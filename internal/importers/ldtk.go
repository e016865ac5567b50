package importers

import (
	"cmp"
	"image"
	"path/filepath"
	"slices"
	"strings"

	"diorama/runtime/field"
	"diorama/runtime/geom"
	"diorama/runtime/value"
)

// ldtk is an LDtk project that is being imported.
type ldtk struct {
	*job
	file  string
	defs  map[int]value.Value // layers, entities, fields and tile sets, by uid
	enums map[string][]string
}

func (j *job) ldtk(doc value.Value) made {
	p := &ldtk{job: j, file: filepath.Base(j.name), defs: map[int]value.Value{}, enums: map[string][]string{}}
	for _, group := range doc.Get("defs").Members() {
		for _, def := range group.Value.Items() {
			for _, d := range append(slices.Clip(def.Get("fieldDefs").Items()), def) {
				p.defs[whole(d, "uid")] = d
			}
			for _, option := range def.Get("values").Items() {
				p.enums[def.Get("identifier").Str()] = append(p.enums[def.Get("identifier").Str()], option.Get("id").Str())
			}
		}
	}
	worlds := doc.Get("worlds").Items()
	for _, w := range append(slices.Clip(worlds), doc) {
		j.parts += w.Get("levels").Len()
	}
	m := p.levels(doc)
	for i, w := range worlds {
		inner := p.levels(w)
		t := &thing{name: w.Get("identifier").Str(), tags: []string{"world"}, hidden: i > 0, children: inner.things}
		if m.things = append(m.things, t); t.hidden {
			j.warn(p.file, "the world %q lies in the same place as the first, so it is hidden", t.name)
		} else {
			m.bounds = inner.bounds
		}
	}
	m.background = colorOf(doc.Get("bgColor"), transparent)
	return m
}

func (p *ldtk) levels(world value.Value) (m made) {
	layout := world.Get("worldLayout").Str()
	var next geom.Vec // a linear layout gives no places
	levels := slices.Clone(world.Get("levels").Items())
	slices.SortStableFunc(levels, func(a, b value.Value) int { return whole(a, "worldDepth") - whole(b, "worldDepth") })
	for i, level := range levels {
		if !p.start(level.Get("identifier").Str()) {
			break
		}
		t, size := p.level(level), vec(level, "pxWid", "pxHei")
		if t.at = vec(level, "worldX", "worldY"); strings.HasPrefix(layout, "Linear") && (t.at == geom.Vec{X: -1, Y: -1} || !level.Get("worldX").IsSet()) {
			t.at = next
		}
		if next = t.at.Add(geom.Vec{X: size.X}); layout == "LinearVertical" {
			next = t.at.Add(geom.Vec{Y: size.Y})
		}
		m.things = append(m.things, t)
		m.cover(geom.Rect{Min: t.at, Max: t.at.Add(size)}, i == 0)
	}
	return m
}

// level makes a Thing that stands at the level's top left.
func (p *ldtk) level(level value.Value) *thing {
	t := &thing{name: level.Get("identifier").Str(), tags: []string{"level"}}
	size, layers := vec(level, "pxWid", "pxHei"), level.Get("layerInstances")
	if name := beside(p.file, level.Get("externalRelPath").Str()); name != "" && layers.IsNil() {
		external, _ := p.readFor(p.file, "level", name)
		layers = external.Get("layerInstances")
	}
	t.add(p.classes.component("level", p.fields(level, 0)))
	if fill := colorOf(level.Get("__bgColor"), transparent); fill.A > 0 {
		t.children = append(t.children, &thing{name: "background", at: size.Mul(0.5), components: []value.Value{box(size, fill)}})
	}
	if name, place := beside(p.file, level.Get("bgRelPath").Str()), level.Get("__bgPos"); name != "" && !place.IsNil() {
		crop := place.Get("cropRect")
		part := image.Rectangle{Min: pairPoint(crop)}
		part.Max = part.Min.Add(pairPoint(crop.Splice(0, 2)))
		picture := &thing{name: "backgroundImage", scale: pair(place.Get("scale"))}
		picture.at = pair(place.Get("topLeftPx")).Add(times(vecOf(part.Size()), picture.scale).Mul(0.5))
		picture.add(component("sprite", value.M("image", literal(name)), region(part)))
		if t.children = append(t.children, picture); level.Get("bgPos").Str() == "Repeat" {
			p.warn(p.file, "the background image of the level %q is drawn once, not repeated", t.name)
		}
	}
	for _, layer := range slices.Backward(layers.Items()) { // they are listed top first
		t.children = append(t.children, p.layer(layer))
	}
	return t
}

func pair(v value.Value) geom.Vec {
	return geom.Vec{X: numberOf(v.Item(0), 0), Y: numberOf(v.Item(1), 0)}
}

func pairPoint(v value.Value) image.Point { return image.Pt(wholeOf(pair(v).X), wholeOf(pair(v).Y)) }

func (p *ldtk) layer(layer value.Value) *thing {
	t := &thing{name: layer.Get("__identifier").Str(), at: vec(layer, "__pxTotalOffsetX", "__pxTotalOffsetY"), hidden: !flag(layer, "visible", true)}
	def, shade := p.defs[whole(layer, "layerDefUid")], untinted.times(white, number(layer, "__opacity", 1))
	if vec(def, "parallaxFactorX", "parallaxFactorY") != (geom.Vec{}) {
		p.warn(p.file, "the parallax of the layer %q is not carried over", t.name)
	}
	if layer.Get("__type").Str() != "Entities" {
		t.tint = shade
		p.tiles(t, layer, def)
	}
	for _, e := range layer.Get("entityInstances").Items() {
		t.children = append(t.children, p.entity(e, number(layer, "__gridSize", 16), shade))
	}
	return t
}

func (p *ldtk) entity(e value.Value, grid float64, shade *tint) *thing {
	name, def := e.Get("__identifier").Str(), p.defs[whole(e, "defUid")]
	size := geom.Vec{X: number(e, "width", number(def, "width", grid)), Y: number(e, "height", number(def, "height", grid))}
	pivot := vec(def, "pivotX", "pivotY")
	if given := e.Get("__pivot"); given.IsSet() {
		pivot = pair(given)
	}
	t := &thing{name: name, key: e.Get("iid").Str(), tint: shade, at: pair(e.Get("px")).Add(size.Mul(0.5)).Sub(times(size, pivot))}
	t.tag("object", name)
	t.tag(e.Get("__tags").Strings()...)
	if !p.entityTile(t, e.Get("__tile"), def, size) {
		fill := colorOf(e.Get("__smartColor").Or(def.Get("color")), white)
		outline := value.M("outline", colorValue(fill))
		fill.A = untinted.times(fill, number(def, "fillOpacity", 1)).color().A
		kind := map[string]string{"Ellipse": "ellipse"}[def.Get("renderMode").Str()]
		t.add(box(size, fill, setText("kind", kind, ""), outline, setInt("outlineWidth", 1)))
	}
	t.add(p.classes.component(name, p.fields(e, grid)))
	return t
}

// entityTile gives an entity the sprite of its tile, if it has one that can be shown.
func (p *ldtk) entityTile(t *thing, tile, def value.Value, size geom.Vec) bool {
	if tile.IsNil() {
		return false
	}
	corner, natural := pt(tile, "x", "y"), pt(tile, "w", "h")
	if old := tile.Get("srcRect"); old.IsSet() {
		corner, natural = pairPoint(old), pairPoint(old.Splice(0, 2))
	}
	name := p.atlas(p.defs[whole(tile, "tilesetUid")])
	if name == "" || natural.X <= 0 || natural.Y <= 0 {
		return false
	}
	t.scale = geom.Vec{X: size.X / float64(natural.X), Y: size.Y / float64(natural.Y)}
	switch mode := def.Get("tileRenderMode").Str(); {
	case mode == "FitInside":
		t.scale = geom.Vec{X: 1, Y: 1}.Mul(min(t.scale.X, t.scale.Y))
	case strings.HasPrefix(mode, "FullSize"):
		t.scale = geom.Vec{}
	case mode != "Stretch" && mode != "" && size != vecOf(natural):
		p.warn(p.file, "the tile of the entity %q is stretched to its size, where LDtk draws it as %q", t.name, mode)
	}
	t.tint = t.tint.times(white, number(def, "tileOpacity", 1))
	t.add(component("sprite", value.M("image", literal(name)), region(image.Rectangle{corner, corner.Add(natural)})))
	return true
}

// atlas returns the image of a tile set, or "" if it has none that can be used.
func (p *ldtk) atlas(set value.Value) string {
	name := beside(p.file, set.Get("relPath").Str())
	if name == "" && set.IsSet() {
		p.warn(p.file, "the tile set %q has no image file, so its tiles are not drawn and its entities are plain shapes", set.Get("identifier").Str())
	}
	return name
}

// fields reads the custom values of a level or an entity.
func (p *ldtk) fields(owner value.Value, grid float64) (list []property) {
	for _, f := range owner.Get("fieldInstances").Items() {
		kind, isList := strings.CutPrefix(f.Get("__type").Str(), "Array<")
		kind = strings.TrimSuffix(kind, ">")
		def, given := p.defs[whole(f, "defUid")], f.Get("__value")
		prop := property{name: f.Get("__identifier").Str(), isList: isList, about: def.Get("doc").Str()}
		convert := p.fieldType(&prop, kind, def, grid)
		var items []value.Value
		for _, item := range given.Items() {
			if !item.IsNil() {
				items = append(items, convert(item))
			} else if isList {
				spec := field.New("", prop.kind, "")
				items = append(items, spec.Saved(spec.Default))
			}
		}
		if isList {
			prop.value = value.List(items...)
		} else if !given.IsNil() {
			prop.value = convert(given)
		}
		list = append(list, prop)
	}
	return list
}

// fieldType gives a property the type for one of LDtk's, and returns what converts its values.
func (p *ldtk) fieldType(prop *property, kind string, def value.Value, grid float64) func(value.Value) value.Value {
	text := func(v value.Value) value.Value { return literal(v.Str()) }
	if _, enum, ok := strings.Cut(kind, "Enum."); ok && len(p.enums[enum]) > 0 {
		if prop.kind, prop.options = field.TypeEnum, p.enums[enum]; flag(def, "canBeNull", false) {
			prop.options = append([]string{""}, prop.options...)
		}
		return func(v value.Value) value.Value {
			if renamed := strings.ReplaceAll(v.Str(), " ", "_"); !slices.Contains(prop.options, v.Str()) && slices.Contains(prop.options, renamed) {
				return literal(renamed) // LDtk leaves old spellings in its levels
			}
			return text(v)
		}
	}
	prop.kind = cmp.Or(map[string]field.Type{"Int": field.TypeInteger, "Float": field.TypeNumber, "Bool": field.TypeBoolean, "String": field.TypeString,
		"Multilines": field.TypeText, "FilePath": field.TypeString, "Color": field.TypeColor, "Point": field.TypeVector, "EntityRef": field.TypeRef}[kind], field.TypeData)
	switch prop.kind {
	case field.TypeString, field.TypeText:
		return text
	case field.TypeRef:
		return func(v value.Value) value.Value { return p.classes.ref(v.Get("entityIid").Str()) }
	case field.TypeVector:
		prop.about = strings.TrimSpace(prop.about + " The middle of a cell, in pixels from its level's top left.")
		return func(v value.Value) value.Value {
			return point(vec(v, "cx", "cy").Add(geom.Vec{X: 0.5, Y: 0.5}).Mul(cmp.Or(grid, 16)))
		}
	}
	return scalar
}
