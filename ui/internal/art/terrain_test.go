package art

import (
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"diorama/assets/starter"
	"diorama/runtime/geom"
	"diorama/runtime/tile"
	"diorama/ui/kit/widgets/widgettest"
)

// ground gives the pattern of each terrain tile in a part of a row.
func (d *desk) ground(row, from, to int) string {
	_, m := d.tiles.Brush.target()
	var words []string
	for column := from; column <= to; column++ {
		word := "-"
		for _, t := range m.Terrains {
			for _, piece := range t.Pieces {
				if slices.Contains(m.At(column, row), tile.Tile{Number: int32(piece.Number)}) {
					word = piece.Pattern.String()
				}
			}
		}
		words = append(words, word)
	}
	return strings.Join(words, " ")
}

func TestEveryToolFitsATerrainsEdges(t *testing.T) {
	d := newDesk(t, "")
	pullOn(d.assets.grid, d.thumb(starter.TileSet), pt(1040, 300))
	step := func(s *Stroke, row int, want string) {
		t.Helper()
		if s.Release(); d.ground(row, 0, 2) != want {
			t.Fatalf("row %d is %s, want %s", row, d.ground(row, 0, 2), want)
		}
	}
	step(d.stroke(painting, 0, cell(0, 2), cell(1, 2), cell(2, 2)), 2, ".../.##/... .../###/... .../##./...")
	step(d.stroke(erasing, 0, cell(1, 2)), 2, ".../.#./... - .../.#./...")
	step(d.stroke(boxing, 0, cell(0, 1), cell(2, 2)), 1, ".../.##/.## .../###/### .../##./##.")
	d.chooseTiles(cell(2.5, 0), cell(2.5, 0))
	d.stroke(filling, 0, cell(1, 1)).Release()
	_, m := d.tiles.Brush.target()
	if d.Picture("terrains"); d.tiles.Brush.terrain != "hill" || m.SolidAt(pt(4, 36)) || !m.SolidAt(pt(28, 60)) {
		t.Errorf("filled with %q, its corner is no slope: %s", d.tiles.Brush.terrain, d.cells())
	}
	step(d.stroke(filling, fyne.KeyModifierShift, cell(1, 1)), 2, "- - -")
}

func TestABlockOfTilesIsMarkedAsATerrainInOneStep(t *testing.T) {
	d := newDesk(t, tileMap)
	d.chooseTiles(cell(0, 3), cell(7, 8))
	d.tiles.markTerrain()
	d.Picture("terrain")
	d.Enter(d.Top(), "turf")
	d.Press(nil, "Done")
	d.stroke(boxing, 0, cell(0, 0), cell(2, 2)).Release()
	_, m := d.tiles.Brush.target()
	if got := d.ground(0, 0, 2); got != ".../.##/.## .../###/### .../##./##." || m.CollisionAt(1, 1) != tile.Solid || m.TerrainAt(1, 1).Name != "turf" {
		t.Errorf("the top row is %s", got)
	}
	d.tiles.markTerrain()
	view := widgettest.All[*surface](d.Top())[0]
	pullOn(view, view.Extent().Mul(0.5).Add(pt(5, 5)))
	before := d.read("tilemap.terrains")
	if d.Press(nil, "Done"); d.read("tilemap.terrains").Equal(before) || d.read("tilemap.terrains").Len() != 1 {
		t.Error("a click on a ninth did not change the terrain")
	}
	d.ed.Undo()
	d.ed.Undo()
	if d.ed.Undo(); d.read("tilemap.terrains").Len()+d.read("tilemap.tiles").Len() > 0 {
		t.Error("marking took more than one undo step")
	}
}

func TestATileIsGivenAShape(t *testing.T) {
	d := newDesk(t, tileMap)
	d.chooseTiles(cell(1, 0), cell(1, 0))
	d.tiles.editShape()
	d.Press(nil, "Slope up")
	view := widgettest.All[*surface](d.Top())[0]
	view.settle()
	pixel := func(x, y float64) geom.Vec { return view.Extent().Mul(0.5).Add(pt(x-16, y-16).Mul(8)) }
	pullOn(view, pixel(16, 16), pixel(8, 8))
	pullOn(view, pixel(32, 0), pixel(40, 4))
	d.Picture("shape")
	d.Press(nil, "Done")
	_, m := d.tiles.Brush.target()
	if got := m.Outlines(2); len(got) != 1 || !slices.Equal(got[0].Points, []geom.Vec{pt(0, 32), pt(8, 8), pt(32, 4), pt(32, 32)}) || m.Collision(2) != tile.Solid {
		t.Errorf("its shape is %v", got)
	}
	d.tiles.collision.Pick("Ladder")
	if _, m = d.tiles.Brush.target(); m.Collision(2) != tile.Ladder || m.Outlines(2) == nil {
		t.Error("as a ladder it lost its shape")
	}
}
