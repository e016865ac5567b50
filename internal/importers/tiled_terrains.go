package importers

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"diorama/runtime/tile"
	"diorama/runtime/value"
)

// rim is which colour of a terrain set, counted from 1, is on each side and corner of a tile, in the order of a Pattern's bits.
type rim [8]int

// terrains returns a terrain for each colour of each of a tile set's terrain sets.
func (m *tiled) terrains(s *tileSet) []value.Value {
	if s.terrains != nil {
		return s.terrains
	}
	s.terrains = []value.Value{}
	for _, set := range s.doc.Get("wangsets").Items() {
		rims := map[int]rim{}
		for _, t := range set.Get("wangtiles").Items() {
			if colours := numbersOf(t.Get("wangid"), 0); len(colours) == len(rim{}) && set.Get("colors").IsSet() {
				rims[whole(t, "tileid")] = rim(colours)
			} else {
				m.warn(s.file, "the terrain set %q is in the form of Tiled 1.4, and is not carried over; save the tile set with a later Tiled", set.Get("name").Str())
			}
		}
		s.addTerrains(set.Get("name").Str(), set.Get("colors"), rims)
	}
	rims := map[int]rim{}
	for id, t := range s.tiles { // before Tiled 1.5, each tile listed its corners row by row
		if c := numbersOf(t.Get("terrain"), -1); len(c) == 4 {
			rims[id] = rim{1: c[1] + 1, 3: c[3] + 1, 5: c[2] + 1, 7: c[0] + 1}
		}
	}
	s.addTerrains(s.doc.Get("name").Str(), s.doc.Get("terrains"), rims)
	return s.terrains
}

// numbersOf reads a list, which XML gives as text with commas.
func numbersOf(v value.Value, blank float64) (list []int) {
	if v.Kind() == value.KindString {
		v = value.Strings(strings.Split(v.Str(), ","))
	}
	for _, item := range v.Items() {
		list = append(list, wholeOf(numberOf(item, blank)))
	}
	return list
}

func (s *tileSet) addTerrains(setName string, colours value.Value, rims map[int]rim) {
	pieces := make([][]tile.Piece, colours.Len())
	var used tile.Pattern
	shared, blobs := false, true
	for _, id := range slices.Sorted(maps.Keys(rims)) {
		patterns := map[int]tile.Pattern{}
		for bit, colour := range rims[id] {
			if colour > 0 && colour <= len(pieces) {
				patterns[colour-1] |= 1 << bit
			}
		}
		for colour, p := range patterns {
			pieces[colour] = append(pieces[colour], tile.Piece{Number: s.first + id, Pattern: p, Chance: min(max(number(s.tiles[id], "probability", 1), 0), 1e6)})
			used, blobs, shared = used|p, blobs && p.Trimmed() == p, shared || len(patterns) > 1
		}
	}
	full := tile.Pattern(0)
	for _, part := range []tile.Pattern{tile.Sides, tile.Corners} {
		if used&part != 0 {
			full |= part
		}
	}
	for i, list := range pieces {
		for n, piece := range list { // paths and blobs cover the middle of each tile; a border that runs through tiles does not
			if blobs && !shared || piece.Pattern == full {
				list[n].Pattern |= tile.Middle
			}
		}
		if name := cmp.Or(colours.Item(i).Get("name").Str(), setName, "terrain"); len(list) > 0 {
			s.terrains = append(s.terrains, recordOf(append(tile.TerrainValue(literal(name).Str(), list).Members(), setText("flips", s.flips(), ""))...))
		}
	}
}

// flips returns those that the set allows its tiles, to stand in for ones that a terrain lacks.
func (s *tileSet) flips() string {
	allowed := s.doc.Get("transformations")
	h, v := flag(allowed, "hflip", false), flag(allowed, "vflip", false)
	switch turns := flag(allowed, "rotate", false); {
	case turns && (h || v):
		return "h v hv d hd vd hvd"
	case turns:
		return "hd hv vd"
	case h && v:
		return "h v hv"
	case h:
		return "h"
	case v:
		return "v"
	}
	return ""
}

// apart gives terrains names that differ.
func apart(terrains []value.Value) []value.Value {
	taken := names{}
	for i, t := range terrains {
		terrains[i] = t.With("name", value.Str(taken.claim(t.Get("name").Str())))
	}
	return terrains
}
