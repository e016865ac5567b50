package importers

import (
	"cmp"
	"slices"

	"diorama/runtime/geom"
	"diorama/runtime/value"
)

// palette returns the fields that say what a layer's tiles are, given how often it uses each number.
func (m *tiled) palette(in inherited, uses map[int]int) []value.Member {
	facts, used := map[int]*tileFacts{}, map[*tileSet]bool{}
	for n := range uses {
		if s := m.setOf(gid(n)); s != nil {
			facts[n], used[s] = m.factsOf(s, n-s.first), true
		}
	}
	var sets, terrains []value.Value
	for _, s := range m.sets {
		if !used[s] && s.image == "" { // a whole sheet comes along unused, to paint with
			continue
		}
		sets, terrains = append(sets, m.entries(s)...), append(terrains, m.terrains(s)...)
		for id := range s.tiles {
			if m.setOf(gid(s.first+id)) == s {
				facts[s.first+id] = m.factsOf(s, id)
			}
		}
	}
	if m.orientation != "orthogonal" {
		m.warnOfCollisions(in, facts, uses)
		uses = nil
	}
	m.warnOfProperties(facts, uses)
	return append(m.tileRules(in, facts, uses), setList("tileSets", sets), setList("terrains", apart(terrains)))
}

func (m *tiled) warnOfCollisions(in inherited, facts map[int]*tileFacts, uses map[int]int) {
	for n, f := range facts {
		if uses[n] > 0 && in.guess(f.kind, f.outlines != nil) != Nothing {
			m.warn(m.file, "the tiles of the layer %q do not collide, since only those of an orthogonal map can", in.name)
		}
	}
}

func (m *tiled) warnOfProperties(facts map[int]*tileFacts, uses map[int]int) {
	var lost []string
	for n := range uses {
		for _, p := range cmp.Or(facts[n], &tileFacts{}).properties {
			if _, isSwitch := tagOf(p); !isSwitch && kindOfProperties([]property{p}) == "" {
				lost = append(lost, p.name)
			}
		}
	}
	slices.Sort(lost)
	for _, name := range slices.Compact(lost) {
		m.warn(m.file, "the tile property %q is carried over for tile objects, but not for tiles in a layer, which keep only switches, as tags", name)
	}
}

// tagOf reports whether a property is a switch, and so a tag of its tile while it is on.
func tagOf(p property) (on, isSwitch bool) {
	if p.value.Kind() == value.KindNumber {
		return false, false
	}
	return switchOf(p.value)
}

// factsOf reads what a set says of a tile.
func (m *tiled) factsOf(s *tileSet, id int) *tileFacts {
	if s.facts[id] != nil {
		return s.facts[id]
	}
	t := s.tiles[id]
	f := &tileFacts{class: classOf(t), properties: m.properties(t, s.file)}
	s.facts[id] = f
	for _, shape := range t.Get("objectgroup").Get("objects").Items() {
		o, pose := m.thinned(outlineOf(shape), maxTilePoints, s.file), geom.Pose(number(shape, "x", 0), number(shape, "y", 0), number(shape, "rotation", 0), 1, 1)
		for i, p := range o.Points {
			o.Points[i] = point(pose.Apply(p)).Vec()
		}
		if isWhole(o) {
			f.outlines = append(f.outlines, o)
			f.shapesKind = cmp.Or(f.shapesKind, kindOfProperties(m.properties(shape, s.file)), collidingName(classOf(shape)))
		}
	}
	if len(f.outlines) > maxTileShapes {
		m.warn(s.file, "a tile keeps its first %d collision shapes, which is the limit", maxTileShapes)
		f.outlines = f.outlines[:maxTileShapes]
	}
	if size := m.sizeOf(s, id); size != vecOf(m.cell) || s.offset() != (geom.Vec{}) {
		f.box = size
	} else {
		f.fillsCell = len(f.outlines) == 1 && isBox(f.outlines[0]) && boundsOf(f.outlines[0].Points) == geom.Rect{Max: size}
	}
	all := m.classProperties(f.class, f.properties)
	if f.kind = cmp.Or(kindOfProperties(all), f.shapesKind, collidingName(f.class)); f.class != "" {
		f.tags = []string{f.class}
	}
	for _, p := range all {
		if on, _ := tagOf(p); on && kindOfProperties([]property{p}) == "" {
			f.tags = append(f.tags, p.name)
		}
	}
	for _, frame := range t.Get("animation").Items() {
		f.frames = append(f.frames, value.Record(value.M("tile", value.Int(s.first+whole(frame, "tileid"))), value.M("seconds", tidyNumber(number(frame, "duration", 100)/1000))))
	}
	return f
}
