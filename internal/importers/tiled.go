package importers

import (
	"cmp"
	"image"
	"image/color"
	"math"
	"path"
	"slices"
	"strings"

	"diorama/runtime/geom"
	"diorama/runtime/value"
)

// tiled is one Tiled map that is being imported.
type tiled struct {
	*job
	file        string
	doc         value.Value
	orientation string
	cell        image.Point
	sets        []*tileSet // by their first gid
	templates   map[string]*template
	used        image.Rectangle // the cells of an infinite map that its picture shows
}

// tiledWorld makes each map of a world the child of a Thing at its place.
func (j *job) tiledWorld(doc value.Value) (m made) {
	file := path.Base(strings.ReplaceAll(j.name, `\`, "/"))
	if doc.Get("patterns").Len() > 0 {
		j.warn(file, "the maps that the world finds by a pattern are left out")
	}
	for i, entry := range doc.Get("maps").Items() {
		name := beside(file, entry.Get("fileName").Str())
		if inner, ok := j.readFor(file, "map", name); ok && j.start(name) {
			part := j.tiledMap(inner, name)
			t := &thing{name: strings.TrimSuffix(path.Base(name), path.Ext(name)), tags: []string{"level"}, at: vec(entry, "x", "y"),
				components: part.components, children: part.things}
			if size := part.bounds.Size(); part.background.A > 0 {
				t.children = slices.Insert(t.children, 0, &thing{name: "background", at: part.bounds.Center(), components: []value.Value{box(size, part.background)}})
			}
			m.things = append(m.things, t)
			m.cover(geom.Rect{Min: part.bounds.Min.Add(t.at), Max: part.bounds.Max.Add(t.at)}, i == 0)
		}
	}
	return m
}

func (m *made) cover(r geom.Rect, first bool) {
	if first {
		m.bounds = r
	}
	m.bounds = m.bounds.Union(r)
}

func (j *job) tiledMap(doc value.Value, file string) made {
	m := &tiled{job: j, file: file, doc: doc, orientation: cmp.Or(doc.Get("orientation").Str(), "orthogonal"),
		cell: image.Pt(max(whole(doc, "tilewidth"), 1), max(whole(doc, "tileheight"), 1)), templates: map[string]*template{}}
	if !slices.Contains([]string{"orthogonal", "isometric", "staggered", "hexagonal"}, m.orientation) {
		m.warn(file, "the %q orientation is not carried over; the map is drawn as an orthogonal one", m.orientation)
		m.orientation = "orthogonal"
	}
	j.parts += countLayers(doc)
	for _, entry := range doc.Get("tilesets").Items() {
		m.sets = append(m.sets, m.tileSet(entry, file))
	}
	slices.SortStableFunc(m.sets, func(a, b *tileSet) int { return a.first - b.first })
	result := made{things: m.layers(doc, untinted), background: colorOf(doc.Get("backgroundcolor"), transparent)}
	if c := m.classes.component(cmp.Or(doc.Get("class").Str(), "mapProperties"), m.properties(doc, file)); c.IsSet() {
		result.components = append(result.components, c)
	}
	result.bounds = m.bounds()
	return result
}

func countLayers(parent value.Value) (n int) {
	for _, layer := range parent.Get("layers").Items() {
		n += 1 + countLayers(layer)
	}
	return n
}

// bounds returns the box that Tiled draws the map in.
func (m *tiled) bounds() geom.Rect {
	cells := image.Rectangle{Max: pt(m.doc, "width", "height")}
	if flag(m.doc, "infinite", false) && !m.used.Empty() {
		cells = m.used
	}
	width, height := m.cell.X, m.cell.Y
	corner, size := image.Pt(cells.Min.X*width, cells.Min.Y*height), image.Pt(cells.Dx()*width, cells.Dy()*height)
	switch m.orientation {
	case "isometric":
		side := cells.Dx() + cells.Dy()
		corner = image.Pt((cells.Min.X-cells.Max.Y+whole(m.doc, "height"))*width/2, (cells.Min.X+cells.Min.Y)*height/2)
		size = image.Pt(side*width/2, side*height/2)
	case "staggered", "hexagonal":
		width, height = width&^1, height&^1
		step, extra := image.Pt(width, height), image.Point{}
		if side := m.hexSide(); m.doc.Get("staggeraxis").Str() == "x" {
			step.X, extra = (width-side)/2+side, image.Pt((width-side)/2, min(cells.Dx()-1, 1)*height/2)
		} else {
			step.Y, extra = (height-side)/2+side, image.Pt(min(cells.Dy()-1, 1)*width/2, (height-side)/2)
		}
		corner, size = image.Pt(cells.Min.X*step.X, cells.Min.Y*step.Y), image.Pt(cells.Dx()*step.X, cells.Dy()*step.Y).Add(extra)
	}
	return geom.Rect{Min: vecOf(corner), Max: vecOf(corner.Add(size))}
}

func (m *tiled) hexSide() int {
	if m.orientation != "hexagonal" {
		return 0
	}
	return whole(m.doc, "hexsidelength")
}

// onScreen returns where a point in the coordinates of objects is drawn.
func (m *tiled) onScreen(p geom.Vec) geom.Vec {
	if m.orientation != "isometric" {
		return p
	}
	cell := vecOf(m.cell)
	return geom.Vec{X: ((p.X-p.Y)/cell.Y + number(m.doc, "height", 0)) * cell.X / 2, Y: (p.X + p.Y) / 2}
}

func (m *tiled) layers(parent value.Value, outer tint) (things []*thing) {
	for _, layer := range parent.Get("layers").Items() {
		t := &thing{name: layer.Get("name").Str(), at: vec(layer, "offsetx", "offsety"), hidden: !flag(layer, "visible", true)}
		if !m.start(t.name) {
			break
		}
		t.tag(layer.Get("class").Str())
		shade := outer.times(tintOf(layer), number(layer, "opacity", 1))
		properties := m.properties(layer, m.file)
		switch kind := layer.Get("type").Str(); kind {
		case "group":
			t.children = m.layers(layer, *shade)
		case "tilelayer":
			t.tint = shade
			m.tileLayer(t, layer, isSolid(properties))
		case "imagelayer":
			t.tint = shade
			m.imageLayer(t, layer)
		case "objectgroup":
			t.children = m.objects(layer, *shade, isSolid(properties))
		default:
			m.warn(m.file, "the layer %q is of the unknown type %q, so it is left empty", t.name, kind)
		}
		t.add(m.classes.component(cmp.Or(layer.Get("class").Str(), "layerProperties"), properties))
		if number(layer, "parallaxx", 1) != 1 || number(layer, "parallaxy", 1) != 1 {
			m.warn(m.file, "the parallax of the layer %q is not carried over", t.name)
		}
		if mode := layer.Get("mode").Str(); mode != "" && mode != "normal" {
			m.warn(m.file, "the blend mode %q of the layer %q is not carried over", mode, t.name)
		}
		things = append(things, t)
	}
	return things
}

// tintOf ignores a colour without its #, as Tiled does here.
func tintOf(layer value.Value) color.NRGBA {
	if given := layer.Get("tintcolor"); strings.HasPrefix(given.Str(), "#") {
		return colorOf(given, white)
	}
	return white
}

func (m *tiled) imageLayer(t *thing, layer value.Value) {
	name := beside(m.file, layer.Get("image").Str())
	if t.at = t.at.Add(vec(layer, "x", "y")); name == "" {
		return
	}
	size := m.imageSize(name, pt(layer, "imagewidth", "imageheight"))
	picture := []value.Member{value.M("image", literal(name)), colorKey(layer)}
	alongX, alongY := flag(layer, "repeatx", false), flag(layer, "repeaty", false)
	if !alongX && !alongY || size.X <= 0 || size.Y <= 0 {
		t.at = t.at.Add(vecOf(size).Mul(0.5))
		t.add(component("sprite", picture...))
		return
	}
	span := func(repeats bool, lo, hi, step float64) (int, int) {
		if !repeats {
			return 0, 1
		}
		return wholeOf(math.Floor(lo / step)), wholeOf(math.Ceil(hi / step))
	}
	var cells image.Rectangle
	bounds := m.bounds()
	cells.Min.X, cells.Max.X = span(alongX, bounds.Min.X-t.at.X, bounds.Max.X-t.at.X, float64(size.X))
	cells.Min.Y, cells.Max.Y = span(alongY, bounds.Min.Y-t.at.Y, bounds.Max.Y-t.at.Y, float64(size.Y))
	if err := m.reserve(cells.Dx(), cells.Dy()); err != nil {
		m.fail(m.file, err)
		return
	}
	t.add(component("tilemap", append(cellRows(cells, func(out []byte, _, _ int) []byte { return append(out, '1') }),
		setInt("tileWidth", size.X), setInt("tileHeight", size.Y), setList("tileSets", []value.Value{recordOf(picture...)}))...))
}

func colorKey(v value.Value) value.Member {
	return set("colorKey", colorValue(colorOf(v.Get("transparentcolor"), transparent)), colorValue(transparent))
}
