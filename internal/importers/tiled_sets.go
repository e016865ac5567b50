package importers

import (
	"cmp"
	"image"
	"image/color"
	"maps"
	"slices"
	"sort"
	"strings"

	"diorama/runtime/field"
	"diorama/runtime/geom"
	"diorama/runtime/value"
)

var transparent color.NRGBA

// tileSet is one of Tiled's: a sheet, or a collection with an image for each tile.
type tileSet struct {
	doc   value.Value
	file  string // that holds it
	first int
	image string // of a sheet
	tiles map[int]value.Value

	ruled bool
	rules []value.Value
}

// tileSet reads an entry of a map or template, and the file that it may point to.
func (m *tiled) tileSet(entry value.Value, file string) *tileSet {
	s := &tileSet{doc: entry, file: file, first: max(whole(entry, "firstgid"), 1), tiles: map[int]value.Value{}}
	if source := beside(file, entry.Get("source").Str()); source != "" {
		s.doc, _ = m.readFor(file, "tile set", source)
		s.file = source
	}
	s.image = beside(s.file, s.doc.Get("image").Str())
	for _, t := range s.doc.Get("tiles").Items() {
		s.tiles[whole(t, "id")] = t
	}
	for _, old := range s.doc.Get("tiles").Members() { // before Tiled 1.2, a record by id
		s.tiles[wholeOf(numberOf(value.Str(old.Key), 0))] = old.Value
	}
	lost := func(is bool, what string) {
		if is {
			m.warn(s.file, "the tile set %q has %s, which is not carried over", s.doc.Get("name").Str(), what)
		}
	}
	lost(s.doc.Get("image").IsSet() && s.image == "", "its image inside the file")
	lost(s.doc.Get("wangsets").Len() > 0, "terrain")
	lost(s.doc.Get("properties").Len() > 0, "a property of its own")
	lost(s.doc.Get("tilerendersize").Str() == "grid", "its tiles scaled to the grid")
	lost(s.doc.Get("fillmode").Str() == "preserve-aspect-fit", "a fill mode")
	return s
}

// setOf returns the set with the largest first gid that is not above a tile's, or nil.
func (m *tiled) setOf(g gid) *tileSet {
	if i := sort.Search(len(m.sets), func(i int) bool { return m.sets[i].first > g.number() }); i > 0 {
		return m.sets[i-1]
	}
	return nil
}

func (s *tileSet) offset() geom.Vec { return vec(s.doc.Get("tileoffset"), "x", "y") }

// cut returns the part of a collection's image that is the tile, which is empty for all of it.
func cut(t value.Value) image.Rectangle {
	corner := pt(t, "x", "y")
	return image.Rectangle{corner, corner.Add(pt(t, "width", "height"))}
}

// entries returns a set as items of a tile map's tileSets.
func (m *tiled) entries(s *tileSet) (entries []value.Value) {
	offset := set("offset", point(s.offset()), point(geom.Vec{}))
	for _, id := range slices.Sorted(maps.Keys(s.tiles)) {
		if t := s.tiles[id]; s.image == "" && t.Get("image").Str() != "" {
			entries = append(entries, recordOf(value.M("image", literal(beside(s.file, t.Get("image").Str()))), setInt("first", s.first+id),
				offset, colorKey(t), setFlag("single", true), region(cut(t))))
		}
	}
	if entries != nil {
		return entries
	}
	return []value.Value{recordOf(setText("image", s.image, ""), setInt("first", s.first), setInt("tileWidth", whole(s.doc, "tilewidth")),
		setInt("tileHeight", whole(s.doc, "tileheight")), setInt("margin", whole(s.doc, "margin")), setInt("spacing", whole(s.doc, "spacing")), offset, colorKey(s.doc))}
}

// rules returns what a set says of its tiles' collisions and animations, as items of a tile map's tiles.
func (m *tiled) rules(s *tileSet) []value.Value {
	if s.ruled {
		return s.rules
	}
	s.ruled = true
	for _, id := range slices.Sorted(maps.Keys(s.tiles)) {
		var frames []value.Value
		for _, f := range s.tiles[id].Get("animation").Items() {
			frames = append(frames, value.Record(value.M("tile", value.Int(s.first+whole(f, "tileid"))), value.M("seconds", tidyNumber(number(f, "duration", 100)/1000))))
		}
		if rule := recordOf(setInt("tile", s.first+id), setText("collision", m.collision(s, s.tiles[id]), "auto"), setList("frames", frames)); rule.Len() > 1 {
			s.rules = append(s.rules, rule)
		}
	}
	return s.rules
}

func (m *tiled) collision(s *tileSet, t value.Value) string {
	properties, shapes := m.properties(t, s.file), t.Get("objectgroup").Get("objects")
	for _, p := range properties {
		if !hasWord(p.name, solidWords...) && !hasWord(p.name, oneWayWords...) {
			m.warn(s.file, "the tile property %q is carried over for tile objects, but not for tiles in a layer", p.name)
		}
	}
	switch {
	case isOn(properties, oneWayWords):
		return "oneWay"
	case isSolid(properties):
		return "solid"
	case shapes.Len() == 0:
		return "auto"
	case shapes.Len() > 1 || vec(shapes.Item(0), "width", "height") != vec(s.doc, "tilewidth", "tileheight"):
		m.warn(s.file, "the collision shapes of the tile set %q are not carried over; a tile that has any is solid as a whole", s.doc.Get("name").Str())
	}
	return "solid"
}

// The names that people give a switch that makes a tile, layer or object collide.
var (
	solidWords  = []string{"solid", "collides", "collision", "collidable"}
	oneWayWords = []string{"oneWay", "one_way", "one way"}
)

func isSolid(properties []property) bool { return isOn(properties, solidWords) }

func isOn(properties []property, words []string) bool {
	return slices.ContainsFunc(properties, func(p property) bool { return p.value.Bool() && hasWord(p.name, words...) })
}

// properties reads the custom properties of anything in a file.
func (m *tiled) properties(owner value.Value, file string) (list []property) {
	for _, p := range owner.Get("properties").Items() {
		list = append(list, m.property(p, file))
	}
	for _, old := range owner.Get("properties").Members() { // before Tiled 1.2, a record by name
		list = append(list, m.property(recordOf(value.M("name", value.Str(old.Key)), value.M("value", old.Value),
			value.M("type", owner.Get("propertytypes").Get(old.Key))), file))
	}
	return list
}

func (m *tiled) property(v value.Value, file string) property {
	p, given := property{name: v.Get("name").Str()}, v.Get("value")
	switch kind := strings.ToLower(strings.TrimSpace(v.Get("type").Str())); kind {
	case "int":
		p.kind, p.value = field.TypeInteger, value.Num(numberOf(given, 0))
	case "float":
		p.kind, p.value = field.TypeNumber, value.Num(numberOf(given, 0))
	case "bool":
		p.kind, p.value = field.TypeBoolean, value.Bool(flag(v, "value", false))
	case "color":
		p.kind, p.value = field.TypeColor, colorValue(colorOf(given, transparent))
	case "file":
		p.kind, p.value = fileKind(given.Str()), literal(beside(file, given.Str()))
	case "object":
		if p.kind, p.value = field.TypeRef, value.Null(); numberOf(given, 0) != 0 {
			p.value = m.classes.ref(m.objectKey(given))
		}
	case "class":
		p.kind, p.value = field.TypeData, m.members(given, file)
	case "list":
		m.list(&p, given, file)
	default:
		if kind != "" && kind != "string" {
			m.warn(file, "the property %q is of the unknown type %q, so its value is taken as it stands", p.name, kind)
		}
		if p.kind, p.value = textKind(given.Str()), literal(given.Str()); given.Kind() != value.KindString {
			p.kind, p.value = field.TypeData, scalar(given)
		}
	}
	return p
}

// scalar returns data without its place in the file that it came from.
func scalar(v value.Value) value.Value { return v.Or(value.Null()).WithPos(0) }

// plain returns a property's value as data, where "=" needs no escape.
func (p property) plain() value.Value {
	if p.kind == field.TypeData {
		return p.value
	}
	return p.value.MapLeaves(func(leaf value.Value) value.Value {
		if text := leaf.Str(); len(text) > 1 && text[:2] == "==" {
			return value.Str(text[1:])
		}
		return leaf
	})
}

// members reads the value of a class, which XML gives as properties and JSON as plain data.
func (m *tiled) members(given value.Value, file string) value.Value {
	if given.Kind() != value.KindList {
		return scalar(given)
	}
	members := value.Record()
	for _, item := range given.Items() {
		p := m.property(item, file)
		members = members.With(p.name, p.plain())
	}
	return members
}

// list gives a list whose items are of one type that type. A mixed one is data.
func (m *tiled) list(p *property, given value.Value, file string) {
	var typed, plain []value.Value
	for _, item := range given.Items() {
		inner := m.property(item, file)
		if p.kind = cmp.Or(p.kind, inner.kind); inner.kind != p.kind || inner.isList {
			p.kind = field.TypeData
		}
		typed, plain = append(typed, inner.value), append(plain, inner.plain())
	}
	if p.kind, p.isList, p.value = cmp.Or(p.kind, field.TypeData), true, value.List(typed...); p.kind == field.TypeData {
		p.value = value.List(plain...)
	}
}
