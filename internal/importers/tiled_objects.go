package importers

import (
	"cmp"
	"image"
	"slices"
	"strconv"
	"strings"

	"diorama/runtime/asset"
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
	return m.key + "#" + strconv.Itoa(wholeOf(numberOf(id, 0)))
}

func (m *tiled) objects(layer value.Value, in inherited) []*thing {
	objects := layer.Get("objects").Items()
	if layer.Get("draworder").Str() != "index" {
		objects = slices.SortedStableFunc(slices.Values(objects), func(a, b value.Value) int { return cmp.Compare(number(a, "y", 0), number(b, "y", 0)) })
	}
	things := make([]*thing, len(objects))
	for i, own := range objects {
		things[i] = m.object(own, in)
	}
	return things
}

func classOf(v value.Value) string { return cmp.Or(v.Get("class").Str(), v.Get("type").Str()) }

func (m *tiled) object(own value.Value, in inherited) *thing {
	base := m.template(own.Get("template").Str())
	v := value.Record(slices.Concat(own.Members(), base.object.Members())...) // the first of a key counts
	g, set := gidOf(v.Get("gid")), base.set
	if own.Get("gid").IsSet() {
		set = m.setOf(g)
	}
	t := &thing{name: v.Get("name").Str(), key: m.objectKey(own.Get("id")), hidden: !flag(v, "visible", true),
		at: m.onScreen(vec(own, "x", "y")), rotation: number(v, "rotation", 0), tint: in.shade.times(white, number(v, "opacity", 1))}
	facts := &tileFacts{}
	if g.number() != 0 && set != nil {
		facts = m.factsOf(set, g.number()-set.first)
	}
	class := cmp.Or(classOf(own), classOf(base.object), facts.class)
	properties := m.classProperties(class, overlaid(facts.properties, m.properties(base.object, base.file), m.properties(own, m.file)))
	blueprint := m.choosing.blueprintFor(class)
	kind := func() Kind { // only what has an area asks
		if blueprint != "" {
			return Nothing
		}
		named := cmp.Or(kindOfName(class), collidingName(t.name))
		return m.choosing.decide(Source{in.name, class, in.guess(cmp.Or(kindOfProperties(properties), facts.shapesKind, named), facts.outlines != nil)}, "object", 1)
	}
	switch {
	case g.number() != 0:
		m.tileObject(t, v, g, cmp.Or(set, &tileSet{}), facts.outlines, kind())
	case v.Get("text").IsSet():
		m.textObject(t, v)
	case v.Get("polygon").IsSet() || v.Get("polyline").IsSet():
		m.outlineObject(t, v, kind())
	default:
		m.areaObject(t, v, kind)
	}
	if i, body := slices.IndexFunc(t.components, isSolidCollider), bodyOf(properties); i >= 0 && body.IsSet() {
		t.components[i] = t.components[i].With("fields", t.components[i].Get("fields").Without("solid")) // a body stops what walks by itself
		t.add(body)
	}
	if t.tag("object", class); blueprint != "" {
		t = t.instanceOf(blueprint)
	}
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

func (m *tiled) tileObject(t *thing, v value.Value, g gid, s *tileSet, outlines []tile.Outline, kind Kind) {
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
	if outlines == nil && kind != Nothing {
		t.add(collider(kind))
	}
	for _, o := range outlines {
		corners := make([]geom.Vec, len(o.Points))
		for i, p := range o.Points {
			corners[i] = times(p.Sub(natural.Mul(0.5)), geom.Vec{X: signOf(flipX), Y: signOf(flipY)})
		}
		if c := outlineCollider(kind, tile.Outline{Points: corners, Open: o.Open}); len(outlines) == 1 {
			t.add(c)
		} else {
			t.children = append(t.children, &thing{name: "shape", components: []value.Value{c}})
		}
	}
}

func signOf(flipped bool) float64 {
	if flipped {
		return -1
	}
	return 1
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
		return []value.Member{value.M("image", literal(name)), region(cut(t)), colorKey(t)}, m.sizeOf(s, id)
	}
	frames, size := t.Get("animation").Items(), pt(s.doc, "tilewidth", "tileheight")
	if isFar := func(f value.Value) bool { return whole(f, "tileid") >= asset.MaxFrames }; id >= asset.MaxFrames || slices.ContainsFunc(frames, isFar) {
		if len(frames) > 0 {
			m.warn(s.file, "the animation of the tile %d is not carried over for objects, since a sprite has at most %d frames", id, asset.MaxFrames)
		}
		margin, step := whole(s.doc, "margin"), size.Add(image.Pt(1, 1).Mul(whole(s.doc, "spacing")))
		columns := max((m.imageSize(s.image, pt(s.doc, "imagewidth", "imageheight")).X-margin-size.X)/max(step.X, 1)+1, 1)
		corner := image.Pt(margin+id%columns*step.X, margin+id/columns*step.Y)
		return []value.Member{value.M("image", literal(s.image)), region(image.Rectangle{corner, corner.Add(size)}), colorKey(s.doc)}, vecOf(size)
	}
	fields := []value.Member{value.M("image", literal(s.image)), setInt("frame", id), setInt("frameWidth", whole(s.doc, "tilewidth")),
		setInt("frameHeight", whole(s.doc, "tileheight")), setInt("margin", whole(s.doc, "margin")), setInt("spacing", whole(s.doc, "spacing")), colorKey(s.doc)}
	if len(frames) > 0 {
		fields = append(fields, setText("clip", "tile", ""), setList("clips", []value.Value{m.clip(s, id, frames)}))
	}
	return fields, vecOf(size)
}

// clip returns a tile's animation as a sprite's. A clip's frames are of one length, so the longer ones are listed several times.
func (m *tiled) clip(s *tileSet, id int, frames []value.Value) value.Value {
	length := func(f value.Value) int { return max(wholeOf(number(f, "duration", 100)), 1) }
	beat, total := 0, 0
	for _, f := range frames {
		total += length(f)
		for rest := length(f); rest != 0; {
			beat, rest = rest, beat%rest
		}
	}
	exact := total/beat == len(frames) || beat >= 5 && total/beat <= 1024
	if !exact {
		m.warn(s.file, "the frames of the tile %d differ in length too finely; on objects they share its time equally", id)
	}
	var numbers []string
	for _, f := range frames {
		repeats := 1
		if exact {
			repeats = length(f) / beat
		}
		numbers = append(numbers, slices.Repeat([]string{strconv.Itoa(whole(f, "tileid"))}, repeats)...)
	}
	return value.Record(value.M("name", value.Str("tile")), value.M("frames", value.Str(strings.Join(numbers, ", "))),
		value.M("fps", tidyNumber(min(1000*float64(len(numbers))/float64(total), 240))))
}

// areaObject gives a rectangle, an ellipse or a capsule a collider, which is not drawn in play.
func (m *tiled) areaObject(t *thing, v value.Value, kind func() Kind) {
	size := vec(v, "width", "height")
	t.tint = nil
	t.centre(m.slanted(size.Mul(0.5)))
	figure := "box"
	switch round := flag(v, "ellipse", false); {
	case size.X <= 0 || size.Y <= 0:
		return
	case m.orientation == "isometric" || round && size.X != size.Y:
		o := outlineOf(v)
		for i, p := range o.Points {
			o.Points[i] = m.slanted(p.Sub(size.Mul(0.5)))
		}
		t.add(outlineCollider(kind(), o))
		return
	case round:
		figure = "circle"
	case flag(v, "capsule", false):
		figure = "capsule"
	}
	t.add(collider(kind(), setText("kind", figure, "box"), setNumber("width", size.X, 0), setNumber("height", size.Y, 0)))
}

// slanted is onScreen for a way from one point to another.
func (m *tiled) slanted(way geom.Vec) geom.Vec { return m.onScreen(way).Sub(m.onScreen(geom.Vec{})) }

// outlineObject keeps the points of a polygon or a line in a clear shape, and in a collider unless it is a mere path.
func (m *tiled) outlineObject(t *thing, v value.Value, kind Kind) {
	o := m.thinned(outlineOf(v), maxObjectPoints, m.file)
	for i, p := range o.Points {
		o.Points[i] = m.slanted(p)
	}
	bounds := boundsOf(o.Points)
	for i, p := range o.Points {
		o.Points[i] = p.Sub(bounds.Center())
	}
	t.tint = nil
	t.centre(bounds.Center())
	t.add(box(bounds.Size(), transparent, setText("kind", figureOf(o), ""), setList("points", pointList(o.Points))))
	if isWhole(o) && (!o.Open || kind != Nothing) {
		t.add(outlineCollider(kind, o))
	}
}
