package importers

import (
	"cmp"
	"image"
	"image/color"
	"os"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"diorama/runtime/geom"
	"diorama/runtime/value"
)

// tiled is one Tiled map that is being imported.
type tiled struct {
	*job
	placing
	file        string
	doc         value.Value
	orientation string
	cell        image.Point
	sets        []*tileSet // by their first gid
	templates   map[string]*template
	used        image.Rectangle // the cells of an infinite map that its picture shows
	afterLayers []func()        // what needs the map's bounds
}

// placing is what a map's surroundings tell of it.
type placing struct {
	types   tiledTypes
	key     string   // starts the keys of its Things
	at      geom.Vec // of its origin, in the world
	inWorld bool
}

// tiledWorld makes each map of a world the child of a Thing at its place.
func (j *job) tiledWorld(doc value.Value, file string) (m made) {
	types, keys := j.tiledProject(), names{}
	for _, entry := range slices.Concat(doc.Get("maps").Items(), j.patternMaps(doc, file)) {
		name := beside(file, entry.Get("fileName").Str())
		if inner, ok := j.readFor(file, "map", name); ok && j.start(name) {
			t := &thing{name: strings.TrimSuffix(path.Base(name), path.Ext(name)), key: keys.claim(name), tags: []string{"level"}, at: vec(entry, "x", "y")}
			part := j.tiledMap(inner, name, placing{types, t.key, t.at, true})
			t.components, t.children = part.components, part.things
			if size := part.bounds.Size(); part.background.A > 0 {
				t.children = slices.Insert(t.children, 0, &thing{name: "background", at: part.bounds.Center(), components: []value.Value{box(size, part.background)}})
			}
			m.cover(geom.Rect{Min: part.bounds.Min.Add(t.at), Max: part.bounds.Max.Add(t.at)}, len(m.things) == 0)
			m.things, m.cell = append(m.things, t), max(m.cell, part.cell)
		}
	}
	return m
}

// patternMaps returns, as entries of a world's maps, the files beside it whose names give their places.
func (j *job) patternMaps(doc value.Value, file string) (entries []value.Value) {
	for _, pattern := range doc.Get("patterns").Items() {
		wanted, err := regexp.Compile(pattern.Get("regexp").Str())
		if err != nil || wanted.NumSubexp() != 2 {
			j.warn(file, "the maps of the pattern %s are left out: it must be a regular expression with two groups", pattern.Get("regexp"))
			continue
		}
		step := geom.Vec{X: number(pattern, "multiplierX", 1), Y: number(pattern, "multiplierY", 1)}
		files, _ := os.ReadDir(j.onDisk(".")) // the world was just read from it
		for _, f := range files {
			if found := wanted.FindStringSubmatch(f.Name()); found != nil {
				at := times(pair(value.Strings(found[1:])), step).Add(vec(pattern, "offsetX", "offsetY"))
				entries = append(entries, point(at).With("fileName", value.Str(f.Name())))
			}
		}
	}
	return entries
}

func (m *made) cover(r geom.Rect, first bool) {
	if first {
		m.bounds = r
	}
	m.bounds = m.bounds.Union(r)
}

func (j *job) tiledMap(doc value.Value, file string, place placing) made {
	m := &tiled{job: j, placing: place, file: file, doc: doc, orientation: cmp.Or(doc.Get("orientation").Str(), "orthogonal"),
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
	result := made{things: m.layers(doc, inherited{shade: untinted, parallax: withGround}), background: colorOf(doc.Get("backgroundcolor"), transparent), cell: m.cell.X}
	for _, finish := range m.afterLayers {
		finish()
	}
	if c := m.classes.component(cmp.Or(doc.Get("class").Str(), "mapProperties"), m.classProperties(doc.Get("class").Str(), m.properties(doc, file))); c.IsSet() {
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

// inherited is what a layer has, with all that its groups hand down.
type inherited struct {
	name     string
	shade    tint
	parallax geom.Vec
	kind     Kind // of all in it that does not say otherwise
}

// guess returns what something in the layer is taken for, given what its own properties say and whether it has a collision shape.
func (in inherited) guess(own Kind, shaped bool) Kind {
	if shaped {
		return cmp.Or(own, in.kind, Solid)
	}
	return cmp.Or(own, in.kind, Nothing)
}

func (m *tiled) layers(parent value.Value, outer inherited) (things []*thing) {
	for _, layer := range parent.Get("layers").Items() {
		t := &thing{name: layer.Get("name").Str(), at: vec(layer, "offsetx", "offsety"), hidden: !flag(layer, "visible", true)}
		if !m.start(t.name) {
			break
		}
		if id := whole(layer, "id"); id > 0 {
			t.key = m.key + "#layer " + strconv.Itoa(id)
		}
		class := layer.Get("class").Str()
		t.tag(class)
		properties := m.classProperties(class, m.properties(layer, m.file))
		in := inherited{name: t.name, shade: *outer.shade.times(tintOf(layer), number(layer, "opacity", 1)),
			parallax: times(outer.parallax, geom.Vec{X: number(layer, "parallaxx", 1), Y: number(layer, "parallaxy", 1)})}
		in.kind = cmp.Or(kindOfProperties(properties), collidingName(class), collidingName(t.name), outer.kind)
		if in.parallax != withGround { // it is not drawn where it would collide
			in.kind = cmp.Or(kindOfProperties(properties), Nothing)
		}
		kind := layer.Get("type").Str()
		switch kind {
		case "group":
			t.children = m.layers(layer, in)
		case "tilelayer":
			t.tint = &in.shade
			m.tileLayer(t, layer, in)
		case "imagelayer":
			t.tint = &in.shade
			m.imageLayer(t, layer)
		case "objectgroup":
			t.children = m.objects(layer, in)
		default:
			m.warn(m.file, "the layer %q is of the unknown type %q, so it is left empty", t.name, kind)
		}
		t.add(m.classes.component(cmp.Or(class, "layerProperties"), properties))
		if kind != "group" {
			m.afterLayers = append(m.afterLayers, func() { m.backdrop(t, layer, in.parallax) })
		}
		if mode := layer.Get("mode").Str(); mode != "" && mode != "normal" {
			m.warn(m.file, "the blend mode %q of the layer %q is not carried over", mode, t.name)
		}
		things = append(things, t)
	}
	return things
}

// backdrop gives a layer its parallax and its repeats. In a world, those stay within their own map.
func (m *tiled) backdrop(t *thing, layer value.Value, factor geom.Vec) {
	alongX, alongY := flag(layer, "repeatx", false), flag(layer, "repeaty", false)
	fields := []value.Member{setFlag("repeatX", alongX), setFlag("repeatY", alongY)}
	if bounds := m.bounds(); m.inWorld && (alongX || alongY) {
		fields = append(fields, value.M("within", rectValue(geom.Rect{Min: bounds.Min.Add(m.at), Max: bounds.Max.Add(m.at)})))
	}
	if alongX || alongY || factor != withGround {
		t.add(parallax(factor, vec(m.doc, "parallaxoriginx", "parallaxoriginy").Add(m.at), fields...))
	}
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
		if whole(layer, "imagewidth") > 0 {
			m.warn(m.file, "the image of the layer %q is inside the file, which is not carried over", t.name)
		}
		return
	}
	t.at = t.at.Add(vecOf(m.imageSize(name, pt(layer, "imagewidth", "imageheight"))).Mul(0.5))
	t.add(component("sprite", value.M("image", literal(name)), colorKey(layer)))
}

func colorKey(v value.Value) value.Member {
	return set("colorKey", colorValue(colorOf(v.Get("transparentcolor"), transparent)), colorValue(transparent))
}
