package art

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"diorama/runtime/asset"
	"diorama/runtime/geom"
	"diorama/runtime/paint"
	"diorama/runtime/tile"
	"diorama/runtime/value"
	"diorama/ui/kit/theme"
	"diorama/ui/kit/widgets"
)

// terrainView shows a block of tiles with the ninths that a terrain covers, which a drag marks or clears,
// and beside it a patch of ground that is painted with them.
type terrainView struct {
	*surface
	tiles   *Tiles
	m       *tile.Map
	old     *tile.Terrain // that is being changed, or nil
	columns int
	pieces  []tile.Piece // row by row; one with no Pattern is no part of it
	side    float64
	box     geom.Rect
	patch   *surface
	painted *tile.Map
	laid    tile.Changes
}

// mostTerrainTiles bounds the block that is marked at once.
const mostTerrainTiles = 1024

// patchCells is a piece of ground with every kind of edge and corner.
var patchCells = []string{
	"........",
	"..##..#.",
	".####...",
	".#.####.",
	".####.#.",
	"..#.....",
	"........",
}

// markTerrain opens the dialog for a new terrain of the chosen tiles.
func (t *Tiles) markTerrain() {
	_, m := t.Brush.target()
	if m != nil && m.Terrain(t.Brush.terrain) != nil {
		t.editTerrain(m.Terrain(t.Brush.terrain))
		return
	}
	size := t.Brush.stamp.size()
	if count := len(t.chosenNumbers()); m == nil || count < 3 || count != size.X*size.Y || count > mostTerrainTiles {
		widgets.Toast(t.w.Canvas, "First drag across the terrain's tiles in the palette: a block of 9, 16 or 47.")
		return
	}
	v := &terrainView{tiles: t, m: m, columns: size.X}
	var pictures []*asset.Image
	for _, number := range t.chosenNumbers() {
		v.pieces, pictures = append(v.pieces, tile.Piece{Number: number, Chance: 1}), append(pictures, m.Picture(number, 0))
	}
	if slices.Contains(pictures, nil) {
		widgets.Toast(t.w.Canvas, "Some of the chosen tiles are in no tile set of this map.")
		return
	}
	arrangements := tile.Arrangements(pictures, size)
	var names []string
	for _, a := range arrangements {
		names = append(names, a.Name)
	}
	layout := widgets.NewSelect(names, func(name string) {
		for i, pattern := range arrangements[slices.Index(names, name)].Patterns {
			v.pieces[i].Pattern = pattern
		}
		v.changed()
	})
	name := "ground"
	for n := 2; m.Terrain(name) != nil; n++ {
		name = fmt.Sprint("ground ", n)
	}
	v.open("New terrain", name, widgets.Row(0, captioned("Layout", layout)))
	layout.Pick(names[0])
}

func (t *Tiles) editTerrain(old *tile.Terrain) {
	_, m := t.Brush.target()
	v := &terrainView{tiles: t, m: m, old: old, pieces: slices.Clone(old.Pieces), columns: max(int(math.Ceil(math.Sqrt(float64(len(old.Pieces))*1.3))), 1)}
	v.open("Terrain "+old.Name, old.Name)
}

func (v *terrainView) open(title, name string, more ...fyne.CanvasObject) {
	v.surface = newSurface(theme.Canvas, v.arrange, v.paint)
	v.patch = newSurface(theme.Canvas, func(room geom.Vec) geom.Vec { return room }, v.paintPatch)
	v.press = v.mark
	v.changed()
	entry, solid := widgets.NewEntry(nil), widgets.NewCheck("Make its tiles solid", nil)
	entry.SetValue(name)
	solid.Set(v.old == nil, false)
	widgets.SetVisible(solid, v.old == nil)
	side := widgets.Column(6, widgets.Row(0, captioned("Name", entry)))
	side.Objects = append(append(side.Objects, more...), solid, widgets.Grow(v.patch))
	w := v.tiles.w
	roomyDialog(w, title, v.surface, "The marks are where each tile is ground. Click or drag to change them.", side,
		widgets.Cancel(), widgets.Choice{Label: "Done", Look: widgets.Primary, Check: func() bool {
			err := v.save(strings.TrimSpace(entry.Text), solid.On)
			w.report(err)
			return err == nil
		}})
}

func (v *terrainView) marked() []tile.Piece {
	return slices.DeleteFunc(slices.Clone(v.pieces), func(p tile.Piece) bool { return p.Pattern == 0 })
}

// terrains returns the map's, with this one under some name. A variety of it follows that name.
func (v *terrainView) terrains(name string) (list value.Value, index int) {
	made, list := tile.TerrainValue(name, v.marked()), v.m.Fields().Terrains
	if v.old == nil {
		return list.Append(made), list.Len()
	}
	items := slices.Clone(list.Items())
	for i, item := range items {
		if strings.EqualFold(item.Get("varietyOf").Str(), v.old.Name) {
			items[i] = item.With("varietyOf", value.Str(name))
		}
	}
	items[v.old.Index] = items[v.old.Index].With("name", made.Get("name")).With("tiles", made.Get("tiles"))
	return value.List(items...), v.old.Index
}

func (v *terrainView) save(name string, solid bool) error {
	t, marked := v.tiles, v.marked()
	switch other := v.m.Terrain(name); {
	case name == "":
		return errors.New("a terrain needs a name")
	case other != nil && other != v.old:
		return fmt.Errorf("this map already has a terrain %q", name)
	case len(marked) == 0:
		return errors.New("mark the ground on at least one tile")
	}
	err := t.w.Editor.Do("Mark terrain", func() error {
		var air []int
		for _, p := range marked {
			if solid && v.m.Collision(p.Number) == tile.None {
				air = append(air, p.Number)
			}
		}
		if err := t.setRule("Mark terrain", air, value.M("collision", value.Str("solid"))); err != nil {
			return err
		}
		list, _ := v.terrains(name)
		return t.w.update("Mark terrain", t.w.selected(), "tilemap", value.Record(value.M("terrains", list)))
	})
	if err == nil {
		t.Brush.terrain = name
		t.chose()
	}
	return err
}

// changed paints the patch anew.
func (v *terrainView) changed() {
	f := v.m.Fields()
	list, index := v.terrains("patch")
	if v.old == nil { // by itself, whatever else its tiles are part of
		list, index = value.List(list.Item(index)), 0
	}
	f.Terrains, f.Cells, f.Clip = list, value.List(), geom.Rect{}
	v.painted = tile.Read(&f, v.tiles.w.Editor.Doc.Assets(), nil)
	var cells []image.Point
	for y, row := range patchCells {
		for x := range row {
			if row[x] == '#' {
				cells = append(cells, image.Pt(x, y))
			}
		}
	}
	v.laid = v.painted.Paint(cells, v.painted.Terrains[index], false)
	v.patch.Redraw()
	v.Redraw()
}

func (v *terrainView) paintPatch(c *paint.Canvas) {
	cells := image.Rect(0, 0, len(patchCells[0]), len(patchCells))
	var whole geom.Rect
	for _, cell := range tile.CellsIn(cells) {
		whole = whole.Union(v.painted.CellBox(cell.X, cell.Y))
	}
	box := fitting(whole.Size(), geom.Rect{Max: v.patch.Extent()}, 8)
	scale := box.Size().X / whole.Size().X
	c.Transform = c.Transform.Mul(geom.Pose(box.Min.X, box.Min.Y, 0, scale, scale)).Mul(geom.Shift(-whole.Min.X, -whole.Min.Y))
	for _, cell := range tile.CellsIn(cells) {
		for _, laid := range v.laid[cell] {
			v.painted.DrawTile(c, laid, cell.X, cell.Y, 0)
		}
	}
}

const terrainGap = 4

// terrainInk is the same in both themes, since it stands on the tiles' own colours.
var terrainInk = color.NRGBA{R: 92, G: 184, B: 255, A: 255}

func (v *terrainView) arrange(room geom.Vec) geom.Vec {
	grid := pt(float64(v.columns), math.Ceil(float64(len(v.pieces))/float64(v.columns)))
	v.side = min(max(math.Floor(min((room.X-16)/grid.X, (room.Y-16)/grid.Y)), 34), 124)
	size := grid.Mul(v.side)
	v.box = paint.Box(math.Round(max((room.X-size.X)/2, 8)), math.Round(max((room.Y-size.Y)/2, 8)), size.X, size.Y)
	return v.box.Max.Add(pt(7, 7))
}

func (v *terrainView) tileBox(i int) geom.Rect {
	return paint.Box(v.box.Min.X+float64(i%v.columns)*v.side, v.box.Min.Y+float64(i/v.columns)*v.side, v.side, v.side).Grow(-terrainGap / 2)
}

// ninthAt returns the piece and the ninth of it at a point, or nil.
func (v *terrainView) ninthAt(at geom.Vec) (*tile.Piece, tile.Pattern) {
	third := at.Sub(v.box.Min).Mul(3 / v.side)
	x, y := int(third.X), int(third.Y)
	if i := y/3*v.columns + x/3; v.box.Contains(at) && x/3 < v.columns && i < len(v.pieces) {
		return &v.pieces[i], tile.Ninth(x%3, y%3)
	}
	return nil, 0
}

func (v *terrainView) mark(at geom.Vec, _ bool) *pull {
	first, ninth := v.ninthAt(at)
	if first == nil {
		return nil
	}
	clears := first.Pattern&ninth != 0
	set := func(at geom.Vec, _ fyne.Position) {
		if piece, ninth := v.ninthAt(at); piece != nil && clears == (piece.Pattern&ninth != 0) {
			piece.Pattern ^= ninth
			v.changed()
		}
	}
	set(at, fyne.Position{})
	return &pull{move: set}
}

func (v *terrainView) paint(c *paint.Canvas) {
	for i, piece := range v.pieces {
		box := v.tileBox(i)
		if drawChecks(c, box); v.m.Picture(piece.Number, 0) != nil {
			drawImage(c, v.m.Picture(piece.Number, 0), box)
		}
		third := box.Size().X / 3
		for _, at := range tile.CellsIn(image.Rect(0, 0, 3, 3)) {
			if dot := geom.Centered(box.Min.Add(pt(float64(at.X)+0.5, float64(at.Y)+0.5).Mul(third)), third*0.45, third*0.45); piece.Pattern&tile.Ninth(at.X, at.Y) != 0 {
				c.Rect(dot.Grow(1), 3, paint.Fade(black, 0.6))
				c.Rect(dot, 2, terrainInk)
			}
		}
	}
}
