package tile

import (
	"image"
	"math/rand/v2"
	"strings"
	"testing"

	"diorama/runtime/value"
)

func numbered(first int, patterns ...Pattern) (pieces []Piece) {
	for i, p := range patterns {
		pieces = append(pieces, Piece{first + i, p, 1})
	}
	return pieces
}

// subsets returns every part of a pattern, with the middle added where keep says so.
func subsets(of Pattern, middle func(Pattern) bool) (patterns []Pattern) {
	for p := range Middle {
		if p&^of == 0 && middle(p) {
			patterns = append(patterns, p|Middle)
		} else if p&^of == 0 {
			patterns = append(patterns, p)
		}
	}
	return patterns
}

func cornerPieces() []Pattern { return subsets(Corners, func(p Pattern) bool { return p == Corners }) }

func land(terrains ...value.Value) *Map {
	f := small("", "[]")
	f.Terrains = value.List(terrains...)
	return Read(f, library("ab", "cd"), nil)
}

func changed(t *testing.T, m *Map, changes Changes) *Map {
	t.Helper()
	f, err := m.With(changes)
	if err != nil {
		t.Fatal(err)
	}
	return Read(&f, m.library, m)
}

func patternAt(m *Map, cell image.Point, t *Terrain) (p Pattern) {
	for bit, on := range m.newFitter(nil, 0).coverAt(cell, t.family) {
		if on == t {
			p |= 1 << bit
		}
	}
	return p
}

func TestThereAre47Blobs(t *testing.T) {
	if len(Blobs()) != 47 {
		t.Errorf("there are %d", len(Blobs()))
	}
	for _, p := range Blobs() {
		if back, ok := ParsePattern(p.String()); !ok || back != p {
			t.Errorf("%v reads back as %v", p, back)
		}
	}
}

func TestEveryCellFitsItsNeighboursWhateverIsPaintedAndErased(t *testing.T) {
	for name, test := range map[string]struct {
		patterns []Pattern
		used     Pattern
	}{"47": {Blobs(), Whole}, "16": {subsets(Sides, func(Pattern) bool { return true }), Sides | Middle}} {
		m := land(TerrainValue("rock", numbered(1, test.patterns...)), TerrainValue("ice", numbered(101, test.patterns...)))
		random, want := rand.New(rand.NewPCG(1, 2)), map[image.Point]*Terrain{}
		for range 300 {
			corner := image.Pt(random.IntN(8)-4, random.IntN(8)-4)
			cells := CellsIn(image.Rectangle{corner, corner.Add(image.Pt(1+random.IntN(2), 1+random.IntN(2)))})
			terrain, gone := m.Terrain([]string{"rock", "rock", "ice", ""}[random.IntN(4)]), Changes{}
			for _, cell := range cells {
				want[cell], gone[cell] = terrain, nil
			}
			if terrain == nil {
				m = changed(t, m, m.Erase(gone, nil))
			} else {
				m = changed(t, m, m.Paint(cells, terrain, false))
			}
			for cell, terrain := range want {
				if m.TerrainAt(cell.X, cell.Y) != terrain {
					t.Fatalf("%s: %v is of the wrong terrain", name, cell)
				}
				var joins Pattern
				for bit, step := range ninths {
					if want[cell.Add(step)] == terrain {
						joins |= 1 << bit
					}
				}
				if terrain != nil && patternAt(m, cell, terrain) != joins.Trimmed()&test.used {
					t.Fatalf("%s: %v covers %v among %v", name, cell, patternAt(m, cell, terrain), joins)
				}
			}
		}
	}
}

func TestACornerTerrainLeadsAwayThroughTheCellsRoundIt(t *testing.T) {
	m := land(TerrainValue("pond", numbered(1, cornerPieces()...)))
	pond := m.Terrain("Pond")
	m = changed(t, m, m.Paint([]image.Point{{0, 0}}, pond, false))
	for cell, want := range map[image.Point]string{{0, 0}: "#.#/.#./#.#", {-1, -1}: ".../.../..#", {1, 0}: "#../.../#..", {0, 1}: "#.#/.../...", {2, 0}: ".../.../..."} {
		if got := patternAt(m, cell, pond).String(); got != want {
			t.Errorf("%v covers %s, want %s", cell, got, want)
		}
	}
	m = changed(t, m, m.Erase(Changes{{0, 0}: nil}, nil))
	if left := strings.Join(m.Fields().Cells.Strings(), ""); left != "" {
		t.Errorf("erasing left %q", left)
	}
}

func TestTerrainsThatShareTilesBorderOnEachOther(t *testing.T) {
	var rest []Pattern
	for _, p := range cornerPieces() {
		rest = append(rest, Corners&^p)
	}
	rest[0] |= Middle
	m := land(TerrainValue("grass", numbered(1, rest...)), TerrainValue("sand", numbered(1, cornerPieces()...)))
	grass, sand := m.Terrain("grass"), m.Terrain("sand")
	m = changed(t, m, m.Paint(CellsIn(image.Rect(0, 0, 5, 5)), grass, false))
	if m.Cells() != image.Rect(0, 0, 5, 5) {
		t.Errorf("with no tile that leads to nothing, it spread over %v", m.Cells())
	}
	m = changed(t, m, m.Paint([]image.Point{{2, 2}}, sand, false))
	if left := image.Pt(1, 2); patternAt(m, left, grass).String() != "#../.../#.." || patternAt(m, left, sand).String() != "..#/.../..#" {
		t.Errorf("the cells are %v", m.Fields().Cells)
	}
}

func TestAVarietyJoinsItsTerrainAndLaysItsOwnTilesWhereTheyFit(t *testing.T) {
	slope, _ := ParsePattern(".../.##/.##")
	m := land(TerrainValue("rock", numbered(1, Blobs()...)),
		TerrainValue("hill", numbered(100, slope)).With("varietyOf", value.Str("rock")).With("flips", value.Str("h")))
	m = changed(t, m, m.Paint(CellsIn(image.Rect(0, 1, 6, 3)), m.Terrain("rock"), false))
	m = changed(t, m, m.Paint(CellsIn(image.Rect(2, 0, 4, 1)), m.Terrain("hill"), false))
	if rows := m.Fields().Cells.Strings(); rows[0] != ". . 100 100h" || strings.Contains(rows[1], "100") {
		t.Errorf("the cells are %q", rows)
	}
	if got := len(m.Flood(image.Pt(0, 1), m.Cells())); got != 14 {
		t.Errorf("a fill reaches %d of its 14 cells", got)
	}
}

func TestFittingLeavesOtherTilesInACell(t *testing.T) {
	m := land(TerrainValue("rock", numbered(1, Blobs()...)))
	m = changed(t, m, Changes{{0, 0}: {{Number: 1}, {Number: 90}, {Mark: Ladder}}})
	m = changed(t, m, m.Paint([]image.Point{{1, 0}}, m.Terrain("rock"), false))
	if got := m.Fields().Cells.Item(0).Str(); !strings.HasPrefix(got, "3+90+H ") {
		t.Errorf("the row is %q", got)
	}
}
