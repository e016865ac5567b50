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
	cell  int  // the side of its largest cells
	grids bool // whether it has an IntGrid layer
}

func (j *job) ldtk(doc value.Value) made {
	p := &ldtk{job: j, file: filepath.Base(j.name), defs: map[int]value.Value{}, enums: map[string][]string{}}
	for _, group := range doc.Get("defs").Members() {
		for _, def := range group.Value.Items() {
			for _, d := range append(slices.Clip(def.Get("fieldDefs").Items()), def) {
				p.defs[whole(d, "uid")] = d
			}
			p.grids = p.grids || def.Get("intGridValues").Len() > 0
			for _, option := range def.Get("values").Items() {
				p.enums[def.Get("identifier").Str()] = append(p.enums[def.Get("identifier").Str()], option.Get("id").Str())
			}
		}
	}
	worlds := doc.Get("worlds").Items()
	for _, w := range append(slices.Clip(worlds), doc) {
		j.parts += w.Get("levels").Len()
	}
	m := p.levels(doc, nil)
	var taken *geom.Rect
	for _, w := range worlds {
		inner := p.levels(w, taken)
		t := &thing{name: w.Get("identifier").Str(), key: w.Get("iid").Str(), tags: []string{"world"}, hidden: taken != nil, children: inner.things}
		if m.things, taken = append(m.things, t), &inner.bounds; t.hidden {
			j.warn(p.file, "the world %q would lie in the same place as the first, so it is hidden and stands to its right", t.name)
		} else {
			m.bounds = inner.bounds
		}
	}
	m.background, m.cell = colorOf(doc.Get("bgColor"), transparent), p.cell
	return m
}

// worldGap keeps each world out of sight of the next.
const worldGap = 2048

// levels makes those of a world. If some part of the scene is taken, they go to its right.
func (p *ldtk) levels(world value.Value, taken *geom.Rect) (m made) {
	layout := world.Get("worldLayout").Str()
	var next, shift geom.Vec // a linear layout gives no places
	levels := slices.Clone(world.Get("levels").Items())
	slices.SortStableFunc(levels, func(a, b value.Value) int { return whole(a, "worldDepth") - whole(b, "worldDepth") })
	places := make([]geom.Rect, len(levels))
	for i, level := range levels {
		at, size := vec(level, "worldX", "worldY"), vec(level, "pxWid", "pxHei")
		if strings.HasPrefix(layout, "Linear") && (at == geom.Vec{X: -1, Y: -1} || !level.Get("worldX").IsSet()) {
			at = next
		}
		if next = at.Add(geom.Vec{X: size.X}); layout == "LinearVertical" {
			next = at.Add(geom.Vec{Y: size.Y})
		}
		places[i] = geom.Rect{Min: at, Max: at.Add(size)}
		m.cover(places[i], i == 0)
		if whole(level, "worldDepth") != whole(levels[0], "worldDepth") {
			p.warn(p.file, "levels at several depths stand in one scene, where those that overlap all collide")
		}
	}
	if taken != nil {
		shift.X = taken.Max.X + worldGap - m.bounds.Min.X
	}
	m.bounds = geom.Rect{Min: m.bounds.Min.Add(shift), Max: m.bounds.Max.Add(shift)}
	for i, level := range levels {
		if !p.start(level.Get("identifier").Str()) {
			break
		}
		m.things = append(m.things, p.level(level, geom.Rect{Min: places[i].Min.Add(shift), Max: places[i].Max.Add(shift)}))
	}
	return m
}

// level makes a Thing that stands at the level's top left.
func (p *ldtk) level(level value.Value, place geom.Rect) *thing {
	t := &thing{name: level.Get("identifier").Str(), key: level.Get("iid").Str(), tags: []string{"level"}, at: place.Min}
	size, layers := place.Size(), level.Get("layerInstances")
	if name := beside(p.file, level.Get("externalRelPath").Str()); name != "" && layers.IsNil() {
		external, _ := p.readFor(p.file, "level", name)
		layers = external.Get("layerInstances")
	}
	t.add(p.classes.component("level", p.fields(level, cellGrid{side: 16})))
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
		if level.Get("bgPos").Str() == "Repeat" {
			picture = &thing{name: picture.name}
			picture.add(p.repeated(name, image.Rectangle{Max: p.imageSize(name, part.Size())}, size, vec(level, "bgPivotX", "bgPivotY")))
		}
		t.children = append(t.children, picture)
	}
	for _, layer := range slices.Backward(layers.Items()) { // they are listed top first
		t.children = append(t.children, p.layer(layer, place))
	}
	return t
}

func pair(v value.Value) geom.Vec {
	return geom.Vec{X: numberOf(v.Item(0), 0), Y: numberOf(v.Item(1), 0)}
}

func pairPoint(v value.Value) image.Point { return image.Pt(wholeOf(pair(v).X), wholeOf(pair(v).Y)) }

func (p *ldtk) layer(layer value.Value, level geom.Rect) *thing {
	t := &thing{name: layer.Get("__identifier").Str(), key: layer.Get("iid").Str(), at: vec(layer, "__pxTotalOffsetX", "__pxTotalOffsetY"), hidden: !flag(layer, "visible", true)}
	def, grid := p.defs[whole(layer, "layerDefUid")], number(layer, "__gridSize", 16)
	in := inherited{name: t.name, shade: *untinted.times(white, number(layer, "__opacity", 1)), parallax: withGround.Sub(vec(def, "parallaxFactorX", "parallaxFactorY"))}
	if p.cell = max(p.cell, wholeOf(grid)); in.parallax != withGround {
		in.kind = Nothing
	}
	if layer.Get("__type").Str() != "Entities" {
		t.tint = &in.shade
		p.tiles(t, layer, def, in, level.Size())
	}
	for _, e := range layer.Get("entityInstances").Items() {
		t.children = append(t.children, p.entity(e, in, cellGrid{t.at, grid}))
	}
	if in.parallax != withGround {
		if flag(def, "parallaxScaling", true) { // it is placed as LDtk shows it from the level's middle
			scale := max(in.parallax.X, 0.01)
			t.at, t.scale = t.at.Mul(scale).Add(times(level.Size().Mul(0.5), withGround.Sub(in.parallax))), geom.Vec{X: scale, Y: scale}
		}
		t.add(parallax(in.parallax, level.Center()))
	}
	return t
}

// atlas returns the image of a tile set, or "" if it has none that can be used.
func (p *ldtk) atlas(set value.Value) string {
	name := beside(p.file, set.Get("relPath").Str())
	if name == "" && set.IsSet() {
		p.warn(p.file, "the tile set %q has no image file, so its tiles are not drawn and its entities are plain shapes", set.Get("identifier").Str())
	}
	return name
}

// cellGrid is where a layer's cells lie in its level.
type cellGrid struct {
	corner geom.Vec
	side   float64
}

// fields reads the custom values of a level or an entity.
func (p *ldtk) fields(owner value.Value, grid cellGrid) (list []property) {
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
func (p *ldtk) fieldType(prop *property, kind string, def value.Value, grid cellGrid) func(value.Value) value.Value {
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
		"Multilines": field.TypeText, "FilePath": field.TypeFile, "Color": field.TypeColor, "Point": field.TypeVector, "EntityRef": field.TypeRef}[kind], field.TypeData)
	switch prop.kind {
	case field.TypeString, field.TypeText:
		return text
	case field.TypeFile:
		first := true
		return func(v value.Value) value.Value {
			if kind := fileKind(v.Str()); first || kind == prop.kind {
				prop.kind, first = kind, false
			} else {
				prop.kind = field.TypeFile
			}
			return literal(beside(p.file, v.Str()))
		}
	case field.TypeRef:
		return func(v value.Value) value.Value { return refTo(v.Get("entityIid").Str()) }
	case field.TypeVector:
		prop.about = strings.TrimSpace(prop.about + " The middle of a cell, in pixels from its level's top left.")
		return func(v value.Value) value.Value {
			return point(vec(v, "cx", "cy").Add(geom.Vec{X: 0.5, Y: 0.5}).Mul(grid.side).Add(grid.corner))
		}
	}
	return scalar
}
