package importers

import (
	"maps"
	"slices"

	"diorama/runtime/geom"
	"diorama/runtime/tile"
	"diorama/runtime/value"
)

// tileFacts is what a tile set says of one tile.
type tileFacts struct {
	class      string
	properties []property
	kind       Kind // by its properties, its shapes' or its class
	shapesKind Kind // by its shapes' properties alone
	outlines   []tile.Outline
	box        geom.Vec // the size of its picture, unless that just fills a cell
	fillsCell  bool     // whether its outline is just its cell's
	tags       []string
	frames     []value.Value
}

// tileRules returns the fields solid and tiles for a layer, given facts and uses by tile number.
func (j *job) tileRules(in inherited, facts map[int]*tileFacts, uses map[int]int) []value.Member {
	solid := j.choosing.decide(Source{Layer: in.name, TakenFor: in.guess("", false)}, "tile", 0) == Solid
	var rules []value.Value
	for _, n := range slices.Sorted(maps.Keys(facts)) {
		f := facts[n]
		kind := j.choosing.decide(Source{in.name, f.class, in.guess(f.kind, f.outlines != nil)}, "tile", uses[n])
		members := []value.Member{setInt("tile", n), setList("frames", f.frames), setList("tags", value.Strings(f.tags).Items())}
		if solid && kind != Solid || !solid && kind != Nothing {
			members = append(members, setText("collision", kind.Collision().String(), ""))
		}
		switch {
		case f.outlines != nil && !f.fillsCell:
			members = append(members, value.M("shapes", tile.OutlinesValue(f.outlines)))
		case f.outlines == nil && kind != Nothing && f.box != geom.Vec{}:
			members = append(members, value.M("shapes", tile.OutlinesValue([]tile.Outline{tile.Slope(f.box, 1, 1)})))
		}
		if rule := recordOf(members...); rule.Len() > 1 && n > 0 && n <= tile.MaxNumber {
			rules = append(rules, rule)
		}
	}
	return []value.Member{setFlag("solid", solid), setList("tiles", rules)}
}
