package tile

import (
	"fmt"
	"slices"
	"strings"

	"diorama/runtime/value"
)

// Terrain is a kind of ground, whose tiles are chosen to fit their neighbours.
//
// If every one of its tiles covers its own middle, it is painted cell by cell: a cell joins those next
// to it that are of the same terrain. Otherwise its borders run through the tiles: painting a cell covers
// all of it, and the cells round it get the tiles that lead away.
type Terrain struct {
	Name   string
	Index  int // in the terrains field
	Pieces []Piece

	base   *Terrain // itself, unless it is a variety of another
	byCell bool
	family *family
}

// Piece is one tile of a Terrain.
type Piece struct {
	Number  int
	Pattern Pattern
	Chance  float64 // among those that fit as well; one with none is only painted by hand
}

// Value returns the piece as an item of a terrain's tiles.
func (p Piece) Value() value.Value {
	v := value.Record(value.M("tile", value.Int(p.Number)), value.M("covers", value.Str(p.Pattern.String())))
	if p.Chance != 1 {
		v = v.With("chance", value.Num(p.Chance))
	}
	return v
}

// TerrainValue returns an item of the terrains field.
func TerrainValue(name string, pieces []Piece) value.Value {
	items := make([]value.Value, len(pieces))
	for i, p := range pieces {
		items[i] = p.Value()
	}
	return value.Record(value.M("name", value.Str(name)), value.M("tiles", value.List(items...)))
}

// family is the terrains that share tiles, as grass and sand share those of the border between them.
type family struct {
	choices []choice
	used    Pattern // the ninths that tell its tiles apart: Sides, Corners or both
}

// cover says which terrain, if any, is on each ninth of a tile.
type cover [9]*Terrain

func (c *cover) middle() *Terrain { return c[8] }

func (c cover) flipped(flip Flip) (flipped cover) {
	for bit, t := range c {
		flipped.set(Pattern(1<<bit).Flipped(flip), t)
	}
	return flipped
}

func (c *cover) set(p Pattern, t *Terrain) {
	for bit := range c {
		if p.has(bit) {
			c[bit] = t
		}
	}
}

// choice is a tile that painting may lay.
type choice struct {
	tile   Tile
	cover  cover
	chance float64
	owner  *Terrain // the first that lists it
}

// readTerrains reads the terrains field. A piece whose pattern cannot be read is left out.
func (p *Palette) readTerrains(list value.Value) {
	for i, record := range list.Items() {
		t := &Terrain{Name: record.Get("name").Str(), Index: i, byCell: true}
		for _, item := range record.Get("tiles").Items() {
			if pattern, ok := ParsePattern(item.Get("covers").Str()); ok && pattern != 0 {
				t.Pieces = append(t.Pieces, Piece{item.Get("tile").Int(), pattern, item.Get("chance").Or(value.Num(1)).Num()})
				t.byCell = t.byCell && pattern&Middle != 0
			} else if !ok && p.terrainErr == nil {
				p.terrainErr = fmt.Errorf("in the terrain %q, tile %d covers %q, which is not nine of # and . such as .../.##/.##",
					t.Name, item.Get("tile").Int(), item.Get("covers").Str())
			}
		}
		t.base = t
		if name := record.Get("varietyOf").Str(); p.Terrain(name) != nil {
			t.base = p.Terrain(name).base
		} else if name != "" && p.terrainErr == nil {
			p.terrainErr = fmt.Errorf("the terrain %q is a variety of %q, but none of that name comes before it", t.Name, name)
		}
		p.Terrains = append(p.Terrains, t)
	}
	p.gatherFamilies()
	for _, t := range p.Terrains {
		t.offer(p.pieces, list.Item(t.Index).Get("flips").Str())
	}
}

// gatherFamilies notes what covers each tile, and gives terrains that share one the same family.
func (p *Palette) gatherFamilies() {
	p.pieces = map[int32]*choice{}
	for _, t := range p.Terrains {
		if t.family = t.base.family; t.family == nil {
			t.family = &family{}
		}
		for _, piece := range t.Pieces {
			c := p.pieces[int32(piece.Number)]
			if c == nil {
				c = &choice{tile: Tile{Number: int32(piece.Number)}, chance: piece.Chance, owner: t}
				p.pieces[c.tile.Number] = c
			}
			c.cover.set(piece.Pattern, t.base)
			if from, to := t.family, c.owner.family; from != to {
				for _, other := range p.Terrains {
					if other.family == from {
						other.family = to
					}
				}
			}
		}
	}
}

// offer adds to the family the tiles that the terrain owns, as they are and with each of some flips.
func (t *Terrain) offer(pieces map[int32]*choice, flips string) {
	ways := []Flip{0}
	for word := range strings.FieldsSeq(flips) {
		if flipped, ok := parseTile("1" + word); ok && !slices.Contains(ways, flipped.Flip&shapeFlips) {
			ways = append(ways, flipped.Flip&shapeFlips)
		}
	}
	for _, piece := range t.Pieces {
		for _, part := range []Pattern{Sides, Corners} {
			if piece.Pattern&part != 0 {
				t.family.used |= part
			}
		}
		if c := pieces[int32(piece.Number)]; c.owner == t && c.chance > 0 {
			for _, flip := range ways {
				t.family.choices = append(t.family.choices, choice{Tile{Number: c.tile.Number, Flip: flip}, c.cover.flipped(flip), c.chance, t})
			}
		}
	}
}

// Terrain returns the first terrain of a name, in any letter case, or nil.
func (p *Palette) Terrain(name string) *Terrain {
	if i := slices.IndexFunc(p.Terrains, func(t *Terrain) bool { return strings.EqualFold(t.Name, name) }); i >= 0 && name != "" {
		return p.Terrains[i]
	}
	return nil
}

// Joins reports whether two terrains are one, or varieties of one. Either may be nil.
func (t *Terrain) Joins(other *Terrain) bool { return t != nil && other != nil && t.base == other.base }

// TerrainAt returns the terrain on the middle of a cell's top terrain tile, or nil.
func (m *Map) TerrainAt(column, row int) *Terrain {
	var room [1]Tile
	return m.terrainOf(m.stack(column, row, &room))
}

func (p *Palette) terrainOf(stack []Tile) *Terrain {
	if i := p.pieceIn(stack, nil); i >= 0 {
		return p.pieces[stack[i].Number].cover.middle()
	}
	return nil
}

// pieceIn returns the place in a stack of the top tile of a family, or of any if that is nil, or else -1.
func (p *Palette) pieceIn(stack []Tile, f *family) int {
	for i, t := range slices.Backward(stack) {
		if c := p.pieces[t.Number]; c != nil && (f == nil || c.owner.family == f) {
			return i
		}
	}
	return -1
}

// coverOf returns what is on a terrain's tile as it is drawn.
func (p *Palette) coverOf(t Tile) cover {
	if t.Flip == 0 {
		return p.pieces[t.Number].cover
	}
	return p.pieces[t.Number].cover.flipped(t.Flip)
}
