package starter

import (
	"diorama/runtime/geom"
	"diorama/runtime/tile"
	"diorama/runtime/value"
)

// TileSet is the file that holds the starter tiles, each TileSide pixels square.
const (
	TileSet  = "tiles.png"
	TileSide = 32
)

// The places in the set, counted from 0, of the tiles that follow its three rows of odds and ends.
const (
	firstGrass = 24 // 47, in the order of tile.Blobs
	ladderTop  = 71
	firstSlope = 72 // as tile.HillSlopes, and then four gentle ones: up, further up, down and further down
)

// TileRules returns the items of a tilemap's "tiles" field that say how the starter tiles collide
// and which are animated, given the number that the set's first tile has in that map.
func TileRules(first int) (rules []value.Value) {
	collides := func(place int, how tile.Collision) value.Value {
		return value.Record(value.M("tile", value.Int(first+place)), value.M("collision", value.Str(how.String())))
	}
	// A letter for each tile: # is solid, ^ one-way, H a ladder, and ~ takes turns with the next tile.
	for place, letter := range "######^H" + ".....#~." + "###...~." {
		if how := map[rune]tile.Collision{'#': tile.Solid, '^': tile.OneWay, 'H': tile.Ladder}[letter]; how != tile.None {
			rules = append(rules, collides(place, how))
		} else if letter == '~' {
			number, slow := value.M("tile", value.Int(first+place)), value.M("seconds", value.Num(0.5))
			frames := value.List(value.Record(number, slow), value.Record(value.M("tile", value.Int(first+place+1)), slow))
			rules = append(rules, value.Record(number, value.M("frames", frames)))
		}
	}
	for place := firstGrass; place < ladderTop; place++ {
		rules = append(rules, collides(place, tile.Solid))
	}
	rules = append(rules, collides(ladderTop, tile.Ladder))
	for i, heights := range [][2]float64{{0, 1}, {0, 1}, {1, 0}, {1, 0}, {0, 0.5}, {0.5, 1}, {1, 0.5}, {0.5, 0}} {
		slope := tile.Slope(geom.Vec{X: TileSide, Y: TileSide}, heights[0], heights[1])
		rules = append(rules, collides(firstSlope+i, tile.Solid).With("shapes", tile.OutlinesValue([]tile.Outline{slope})))
	}
	return rules
}

// Terrains returns the items of a tilemap's "terrains" field: grass, and its variety hill, whose upper corners are slopes.
func Terrains(first int) []value.Value {
	pieces := func(place int, patterns []tile.Pattern) (list []tile.Piece) {
		for i, p := range patterns {
			list = append(list, tile.Piece{Number: first + place + i, Pattern: p, Chance: 1})
		}
		return list
	}
	return []value.Value{
		tile.TerrainValue("grass", pieces(firstGrass, tile.Blobs())),
		tile.TerrainValue("hill", pieces(firstSlope, tile.HillSlopes())).With("varietyOf", value.Str("grass")),
	}
}
