package importers

import (
	"cmp"
	"image/color"
	"slices"
	"strconv"
	"strings"

	"diorama/runtime/geom"
	"diorama/runtime/tile"
	"diorama/runtime/value"
)

// template is an object that others take their defaults from. Its gid belongs to its own set.
type template struct {
	file   string
	object value.Value
	set    *tileSet
}

func (m *tiled) template(name string) *template {
	if name = beside(m.file, name); m.templates[name] == nil {
		t := &template{file: name}
		if name != "" {
			doc, _ := m.readFor(m.file, "template", name)
			if t.object = doc.Get("object"); doc.Get("tileset").IsSet() {
				t.set = m.tileSet(doc.Get("tileset"), name)
			}
		}
		m.templates[name] = t
	}
	return m.templates[name]
}

func (m *tiled) objectKey(id value.Value) string {
	return m.file + "#" + strconv.Itoa(wholeOf(numberOf(id, 0)))
}

func (m *tiled) objects(layer value.Value, shade tint, solid bool) []*thing {
	objects := layer.Get("objects").Items()
	if layer.Get("draworder").Str() != "index" {
		objects = slices.SortedStableFunc(slices.Values(objects), func(a, b value.Value) int { return cmp.Compare(number(a, "y", 0), number(b, "y", 0)) })
	}
	things := make([]*thing, len(objects))
	for i, own := range objects {
		things[i] = m.object(own, shade, solid)
	}
	return things
}

func classOf(v value.Value) string { return cmp.Or(v.Get("class").Str(), v.Get("type").Str()) }

func (m *tiled) object(own value.Value, shade tint, solid bool) *thing {
	base := m.template(own.Get("template").Str())
	v := value.Record(slices.Concat(own.Members(), base.object.Members())...) // the first of a key counts
	g, set := gidOf(v.Get("gid")), base.set
	if own.Get("gid").IsSet() {
		set = m.setOf(g)
	}
	t := &thing{name: v.Get("name").Str(), key: m.objectKey(own.Get("id")), hidden: !flag(v, "visible", true),
		at: m.onScreen(vec(own, "x", "y")), rotation: number(v, "rotation", 0), tint: shade.times(white, number(v, "opacity", 1))}
	class, properties := cmp.Or(classOf(own), classOf(base.object)), slices.Concat(m.properties(base.object, base.file), m.properties(own, m.file))
	if g.number() != 0 && set != nil {
		inherited := set.tiles[g.number()-set.first]
		class, properties = cmp.Or(class, classOf(inherited)), slices.Concat(m.properties(inherited, set.file), properties)
	}
	solid = solid || isSolid(properties)
	switch {
	case g.number() != 0:
		m.tileObject(t, v, g, cmp.Or(set, &tileSet{}), solid)
	case v.Get("text").IsSet():
		m.textObject(t, v)
	case v.Get("polygon").IsSet() || v.Get("polyline").IsSet():
		m.outlineObject(t, v)
	default:
		m.areaObject(t, v, solid)
	}
	t.tag("object", class)
	t.add(m.classes.component(cmp.Or(class, "properties"), properties))
	return t
}

// centre moves a Thing from its anchor to its centre, which is at an offset before the Thing is turned.
func (t *thing) centre(offset geom.Vec) {
	t.at = geom.Pose(t.at.X, t.at.Y, t.rotation, 1, 1).Apply(offset)
}

// anchor returns where in a tile object, from 0 to 1, its position is.
func (m *tiled) anchor(s *tileSet) geom.Vec {
	name, at := s.doc.Get("objectalignment").Str(), geom.Vec{X: 0.5, Y: 0.5}
	if name == "" || name == "unspecified" {
		if name = "bottomleft"; m.orientation == "isometric" {
			name = "bottom"
		}
	}
	for word, shift := range map[string]geom.Vec{"left": {X: -0.5}, "right": {X: 0.5}, "top": {Y: -0.5}, "bottom": {Y: 0.5}} {
		if strings.Contains(name, word) {
			at = at.Add(shift)
		}
	}
	return at
}

func (m *tiled) tileObject(t *thing, v value.Value, g gid, s *tileSet, solid bool) {
	fields, natural := m.picture(s, g.number()-s.first)
	size := geom.Vec{X: cmp.Or(number(v, "width", 0), natural.X), Y: cmp.Or(number(v, "height", 0), natural.Y)}
	if t.scale = (geom.Vec{X: 1, Y: 1}); natural.X > 0 && natural.Y > 0 {
		t.scale = geom.Vec{X: size.X / natural.X, Y: size.Y / natural.Y}
	}
	offset := size.Mul(0.5).Sub(times(size, m.anchor(s))).Add(times(s.offset(), t.scale))
	flipX, flipY := g.flip()&tile.Horizontal != 0, g.flip()&tile.Vertical != 0
	if g.flip()&tile.Diagonal == 0 {
		t.centre(offset)
	} else { // a quarter turn and a flip, standing on the same bottom left corner
		t.centre(offset.Add(geom.Vec{X: size.Y - size.X, Y: size.Y - size.X}.Mul(0.5)))
		t.rotation, flipX, flipY = t.rotation+90, flipY, !flipX
	}
	if fields == nil {
		m.warn(m.file, "the object %d shows the tile %d, which no tile set has", whole(v, "id"), g.number())
		return
	}
	t.add(component("sprite", append(fields, setFlag("flipX", flipX), setFlag("flipY", flipY))...))
	if solid {
		t.add(component("collider", setFlag("solid", true)))
	}
}

// picture returns the fields of a sprite that shows a tile, and the tile's size.
func (m *tiled) picture(s *tileSet, id int) ([]value.Member, geom.Vec) {
	t := s.tiles[id]
	if s.image == "" {
		name := beside(s.file, t.Get("image").Str())
		if name == "" {
			return nil, geom.Vec{}
		}
		if t.Get("animation").Len() > 0 {
			m.warn(s.file, "the animation of the tile %d is not carried over for objects, since its frames are separate images", id)
		}
		size := cut(t).Size()
		if cut(t).Empty() {
			size = m.imageSize(name, pt(t, "imagewidth", "imageheight"))
		}
		return []value.Member{value.M("image", literal(name)), region(cut(t)), colorKey(t)}, vecOf(size)
	}
	fields := []value.Member{value.M("image", literal(s.image)), setInt("frame", id), setInt("frameWidth", whole(s.doc, "tilewidth")),
		setInt("frameHeight", whole(s.doc, "tileheight")), setInt("margin", whole(s.doc, "margin")), setInt("spacing", whole(s.doc, "spacing")), colorKey(s.doc)}
	if frames := t.Get("animation").Items(); len(frames) > 0 {
		var numbers []string
		total := 0.0
		for _, f := range frames {
			numbers, total = append(numbers, strconv.Itoa(whole(f, "tileid"))), total+max(number(f, "duration", 100), 1)
			if !f.Get("duration").Equal(frames[0].Get("duration")) {
				m.warn(s.file, "the frames of the tile %d differ in length; on objects they share its time equally", id)
			}
		}
		clip := value.Record(value.M("name", value.Str("tile")), value.M("frames", value.Str(strings.Join(numbers, ", "))), value.M("fps", tidyNumber(1000*float64(len(frames))/total)))
		fields = append(fields, setText("clip", "tile", ""), setList("clips", []value.Value{clip}))
	}
	return fields, vec(s.doc, "tilewidth", "tileheight")
}

// areaObject gives a rectangle or an ellipse its size as a collider, which is not drawn in play.
func (m *tiled) areaObject(t *thing, v value.Value, solid bool) {
	size := vec(v, "width", "height")
	t.tint = nil
	t.centre(m.onScreen(size.Mul(0.5)).Sub(m.onScreen(geom.Vec{})))
	if size.X <= 0 || size.Y <= 0 {
		return
	}
	kind := "box"
	switch round := flag(v, "ellipse", false); {
	case m.orientation == "isometric":
		m.warn(m.file, "the areas of objects are upright boxes, not isometric ones")
		size = vecOf(m.cell).Mul((size.X + size.Y) / 2 / float64(m.cell.Y))
	case round && size.X == size.Y:
		kind = "circle"
	case round:
		m.warn(m.file, "the object %d is an ellipse; its area is carried over as a box", whole(v, "id"))
	case flag(v, "capsule", false):
		m.warn(m.file, "the object %d is a capsule; its area is carried over as a box", whole(v, "id"))
	}
	t.add(component("collider", setText("kind", kind, "box"), setNumber("width", size.X, 0), setNumber("height", size.Y, 0), setFlag("solid", solid)))
}

// outlineObject keeps the points of a polygon or a line in a clear shape.
func (m *tiled) outlineObject(t *thing, v value.Value) {
	kind, given := "polygon", v.Get("polygon")
	if !given.IsSet() {
		kind, given = "line", v.Get("polyline")
	}
	var corners []geom.Vec
	var lo, hi geom.Vec
	for i, item := range given.Items() {
		p := m.onScreen(vec(item, "x", "y")).Sub(m.onScreen(geom.Vec{}))
		if corners = append(corners, p); i == 0 {
			lo, hi = p, p
		}
		lo, hi = geom.Vec{X: min(lo.X, p.X), Y: min(lo.Y, p.Y)}, geom.Vec{X: max(hi.X, p.X), Y: max(hi.Y, p.Y)}
	}
	middle := lo.Add(hi).Mul(0.5)
	points := make([]value.Value, len(corners))
	for i, p := range corners {
		points[i] = point(p.Sub(middle))
	}
	t.tint = nil
	t.centre(middle)
	t.add(box(hi.Sub(lo), transparent, setText("kind", kind, ""), setList("points", points)))
}

var braces = strings.NewReplacer("{", "{{", "}", "}}")

func (m *tiled) textObject(t *thing, v value.Value) {
	style, size := v.Get("text"), vec(v, "width", "height")
	words, letters := style.Get("text").Str(), number(style, "pixelsize", 16)
	t.centre(size.Mul(0.5))
	t.tint = t.tint.times(colorOf(style.Get("color"), color.NRGBA{A: 255}), 1)
	fields := []value.Member{value.M("text", literal(braces.Replace(words))), setNumber("size", letters, 0), setText("font", m.font(style, whole(v, "id")), "")}
	holder := t
	if wraps, height := flag(style, "wrap", false), lineHeight*letters*float64(1+strings.Count(words, "\n")); wraps || size.Y > 2*lineHeight*letters {
		// The box is larger than its words, so a child holds them where they are aligned.
		holder = &thing{name: "text", tint: t.tint}
		t.children, t.tint = []*thing{holder}, nil
		align := cmp.Or(strings.Replace(style.Get("halign").Str(), "justify", "left", 1), "left")
		holder.at.X = map[string]float64{"left": -0.5, "right": 0.5}[align] * size.X
		holder.at.Y = map[string]float64{"": -0.5, "top": -0.5, "bottom": 0.5}[style.Get("valign").Str()] * (size.Y - height)
		if fields = append(fields, setText("align", align, "center")); wraps {
			fields = append(fields, setNumber("wrap", size.X, 0))
		}
	}
	holder.add(component("text", fields...))
}

// lineHeight is about how tall a line is, for letters of size 1.
const lineHeight = 1.2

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
