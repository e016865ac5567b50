package importers

import (
	"image"
	"image/color"
	"maps"
	"slices"
	"sort"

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

	facts    map[int]*tileFacts // by id, made on first need
	terrains []value.Value
}

// tileSet reads an entry of a map or template, and the file that it may point to.
func (m *tiled) tileSet(entry value.Value, file string) *tileSet {
	s := &tileSet{doc: entry, file: file, first: max(whole(entry, "firstgid"), 1), tiles: map[int]value.Value{}, facts: map[int]*tileFacts{}}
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
	for _, old := range s.doc.Get("tileproperties").Members() {
		id := wholeOf(numberOf(value.Str(old.Key), 0))
		s.tiles[id] = s.tiles[id].Or(value.Record()).With("properties", old.Value).With("propertytypes", s.doc.Get("tilepropertytypes").Get(old.Key).Or(value.Record()))
	}
	lost := func(is bool, what string) {
		if is {
			m.warn(s.file, "the tile set %q has %s, which is not carried over", s.doc.Get("name").Str(), what)
		}
	}
	lost(s.doc.Get("image").IsSet() && s.image == "", "its image inside the file")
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

// sizeOf returns the size of a tile's picture.
func (m *tiled) sizeOf(s *tileSet, id int) geom.Vec {
	t := s.tiles[id]
	switch name := beside(s.file, t.Get("image").Str()); {
	case s.image != "" || name == "":
		return vec(s.doc, "tilewidth", "tileheight")
	case cut(t).Empty():
		return vecOf(m.imageSize(name, pt(t, "imagewidth", "imageheight")))
	}
	return vecOf(cut(t).Size())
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
