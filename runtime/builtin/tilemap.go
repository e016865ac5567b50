package builtin

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"

	"diorama/runtime/asset"
	"diorama/runtime/diag"
	"diorama/runtime/field"
	"diorama/runtime/geom"
	"diorama/runtime/paint"
	"diorama/runtime/tile"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

var _ = register(world.Define[tilemap](world.Definition{
	ID: "tilemap", Label: "Tile Map", Category: lookCategory, Icon: "tilemap",
	Description: "A grid of tiles, painted with the palette. The Thing is at the top left of cell (0, 0).",
	Fields: field.Specs{
		field.Integer("tileWidth", 32, "The width of a cell.").In("px").Range(1, asset.MaxImageSide),
		field.Integer("tileHeight", 32, "The height of a cell.").In("px").Range(1, asset.MaxImageSide),
		field.Boolean("solid", false, "Whether every tile is solid, but for those that say otherwise."),
		field.Boolean("smooth", false, "Whether pixels blend when the map is scaled. Leave it off for pixel art."),
		field.Enum("orientation", []string{"orthogonal", "isometric", "staggered", "hexagonal"}, "The grid. Only an orthogonal one collides.").Rare(),
		field.Enum("renderOrder", []string{"right-down", "right-up", "left-down", "left-up"}, "Which way an orthogonal map is drawn, for tiles that overlap.").Rare(),
		field.Enum("staggerAxis", []string{"y", "x"}, "Whether rows (y) or columns (x) of a staggered or hexagonal map are shifted.").Rare(),
		field.Enum("staggerIndex", []string{"odd", "even"}, "Which rows or columns are shifted.").Rare(),
		imagePixelsField("hexSide", "The length of a hexagon's straight sides.").Rare(),
		boxField("clip", "The part of it that is drawn. A size of 0 is all of it.").Rare(),
		field.List("tileSets", tileSetField(), "The images that its tiles are cut from.").AtMost(1 << 14),
		field.List("tiles", tileRuleField(), "Tiles that collide in their own way, or are animated.").AtMost(1 << 16),
		field.List("terrains", terrainField(), "Kinds of ground whose edges and corners are chosen as they are painted.").AtMost(256).Rare(),
		tileCellField("firstColumn", "The column that each row of cells starts with.").Hide(),
		tileCellField("firstRow", "The row that the cells start with.").Hide(),
		field.List("cells", field.String("row", "", "Cells, split by spaces."),
			"A row a line: . is empty, 12 a tile, 12h a flipped one, 12+7 a stack, # solid, ^ one-way and H a ladder.").AtMost(tile.MaxSide).Hide(),
	},
	Actions: []*world.Action{
		{Name: "setTile", Description: "Puts a tile in a cell. The map grows to hold it.", Body: world.Do((*tilemap).setTile),
			Params: append(tileCellParams(), tileNumberField("tile", 0, "The tile's number; 0 empties the cell."))},
		{Name: "setTileAt", Description: "Puts a tile in the cell at a point.", Body: world.Do((*tilemap).setTileAt),
			Params: append(xy(0, "Where, in the world."), tileNumberField("tile", 0, "The tile's number; 0 empties the cell."))},
		{Name: "setTerrain", Description: "Covers a cell with a terrain, and fits the tiles round it.", Body: world.Do((*tilemap).setTerrain),
			Params: append(tileCellParams(), terrainParam("The terrain's name; none empties the cell."))},
		{Name: "setTerrainAt", Description: "Covers the cell at a point with a terrain, and fits the tiles round it.", Body: world.Do((*tilemap).setTerrainAt),
			Params: append(xy(0, "Where, in the world."), terrainParam("The terrain's name; none empties the cell."))},
		{Name: "getTile", Description: "Gives the top tile of a cell.", Body: world.Do((*tilemap).getTile),
			Params: tileCellParams(), Result: tileNumberField("result", 0, "The tile's number, or 0.")},
	},
	Conditions: []*world.Action{
		{Name: "isSolid", Description: "A point is in a solid tile.", Body: world.Test((*tilemap).isSolid), Params: xy(0, "Where, in the world.")},
		{Name: "hasTile", Description: "The cell at a point holds a tile.", Body: world.Test((*tilemap).hasTile),
			Params: append(xy(0, "Where, in the world."), tileNumberField("tile", 0, "The tile's number; 0 is any."))},
		{Name: "hasTerrain", Description: "The cell at a point is of a terrain.", Body: world.Test((*tilemap).hasTerrain),
			Params: append(xy(0, "Where, in the world."), terrainParam("The terrain's name; none is any."))},
		{Name: "hasTaggedTile", Description: "The cell at a point holds a tile with a tag.", Body: world.Test((*tilemap).hasTaggedTile),
			Params: append(xy(0, "Where, in the world."), field.String("tag", "", "The tag, in any letter case."))},
	},
	Check: checkTilemap,
	Look:  world.Look{Draw: paints((*tilemap).draw), Tiles: tilesOf, Bounds: tells((*tilemap).bounds), Hit: hits((*tilemap).hit)},
}))

func tileNumberField(name string, least int, description string) *field.Spec {
	return field.Integer(name, least, description).Range(float64(least), tile.MaxNumber)
}

func tileCellField(name, description string) *field.Spec {
	return field.Integer(name, 0, description).Range(-1<<24, 1<<24)
}

func tileCellParams() field.Specs {
	return field.Specs{tileCellField("column", "Counted from 0."), tileCellField("row", "Counted from 0.")}
}

func tileSetField() *field.Spec {
	return field.Record("tileSet", "An image cut into tiles, numbered row by row.",
		field.New("image", field.TypeImage, "The image."),
		tileNumberField("first", 1, "The number of its first tile."),
		imagePixelsField("tileWidth", "The width of a tile; 0 is a cell's.").ZeroIs("auto"),
		imagePixelsField("tileHeight", "The height of a tile; 0 is a cell's.").ZeroIs("auto"),
		imagePixelsField("margin", "Pixels before the first tile."),
		imagePixelsField("spacing", "Pixels between tiles."),
		field.New("offset", field.TypeVector, "How far its tiles are drawn from the bottom left of their cells."),
		colorKeyField(),
		field.Boolean("single", false, "Whether the whole image is one tile."),
		field.Boolean("ragged", false, "Whether a last column or row that the image cuts short is tiles too."),
		regionField("The part of the image to use."))
}

func tileRuleField() *field.Spec {
	return field.Record("tile", "How one tile behaves.",
		tileNumberField("tile", 1, "The tile's number."),
		field.Enum("collision", []string{"auto", "none", "solid", "oneWay", "ladder"}, "How it collides; auto follows the map's solid."),
		field.List("shapes", field.Record("shape", "An outline.",
			field.List("points", field.New("point", field.TypeVector, "A corner."), "In pixels from the top left of the tile's picture.").AtMost(256),
			field.Boolean("open", false, "Whether it is a chain of lines, and not a polygon."),
		), "The part of it that collides, which follows its flips. With none, that is its whole cell.").AtMost(64),
		field.List("frames", field.Record("frame", "A tile that shows in its place for a while.",
			tileNumberField("tile", 1, "The tile's number."),
			field.Number("seconds", 0.1, "How long it shows.").In("s").Range(0, 3600).By(0.05),
		), "Its animation.").AtMost(1024),
		field.List("tags", field.String("tag", "", "A word."), "Words that flows can ask for, such as lava.").AtMost(256))
}

func terrainField() *field.Spec {
	return field.Record("terrain", "A kind of ground.",
		field.String("name", "", "What the palette and flows call it."),
		field.String("varietyOf", "", "An earlier terrain that it joins, and whose tiles it uses where it has none that fit."),
		field.String("flips", "", "The flips that its tiles may be given to fit, such as: h v hv."),
		field.List("tiles", field.Record("tile", "One of its tiles.",
			tileNumberField("tile", 1, "The tile's number."),
			field.String("covers", "###/###/###", "The ninths of the tile that the terrain covers, as #, row by row."),
			field.Number("chance", 1, "How often it is chosen among those that fit as well; 0 is never.").Range(0, 1e6).By(0.1),
		), "Its tiles.").AtMost(4096))
}

func terrainParam(description string) *field.Spec { return field.String("terrain", "", description) }

type tilemap struct {
	tileWidth, tileHeight     float64
	solid, smooth             bool
	orientation, renderOrder  string
	staggerAxis, staggerIndex string
	hexSide                   float64
	tileSets, tiles, terrains value.Value
	firstColumn, firstRow     float64
	cells                     value.Value
	clip                      value.Value

	read *tile.Map `state:"derived"`
}

// tileMaps remembers each Thing's last Map across edits and rewinds, so that only the rows that
// changed are read again.
type tileMaps struct{ last map[value.ThingID]*tile.Map }

// TileMap returns the map of a Thing's Tile Map component, or nil if it has none.
func TileMap(t *world.Thing) *tile.Map {
	if _, i := world.Find[tilemap](t); i != nil {
		return tilesOf(i)
	}
	return nil
}

// tilesOf returns a tilemap's cells as they are now. The pointer changes when they do.
func tilesOf(i *world.Instance) *tile.Map {
	m, t := world.Fields[tilemap](i), i.Thing()
	f := tile.Fields{TileSets: m.tileSets, Tiles: m.tiles, Terrains: m.terrains, Cells: m.cells, Layout: tile.Layout{
		TileWidth: int(m.tileWidth), TileHeight: int(m.tileHeight), Orientation: m.orientation, RenderOrder: m.renderOrder,
		StaggerAxis: m.staggerAxis, StaggerIndex: m.staggerIndex, HexSide: int(m.hexSide),
		Solid: m.solid, Smooth: m.smooth,
	}, FirstColumn: int(m.firstColumn), FirstRow: int(m.firstRow), Clip: rectOfRecord(m.clip)}
	previous, cache := m.read, world.Local[tileMaps](t.World())
	if previous == nil {
		previous = cache.last[t.ID()]
	}
	if now := tile.Read(&f, assetsOf(i), previous); now != m.read {
		if cache.last == nil || len(cache.last) >= 256 {
			cache.last = map[value.ThingID]*tile.Map{}
		}
		m.read, cache.last[t.ID()] = now, now
	}
	return m.read
}

// checkTilemap leaves an image that cannot be read to the check of all paths.
func checkTilemap(fields value.Value, assets *asset.Library) (problems []diag.Diagnostic) {
	f := tile.Fields{TileSets: fields.Get("tileSets"), Terrains: fields.Get("terrains"), Cells: fields.Get("cells"),
		Layout: tile.Layout{TileWidth: fields.Get("tileWidth").Int(), TileHeight: fields.Get("tileHeight").Int()}}
	for _, p := range tile.Read(&f, assets, nil).Problems() {
		if _, unread := errors.AsType[*asset.Problem](p.Err); !unread {
			problems = append(problems, diag.Warningf(diag.Place{Member: p.Field}, "%v", p.Err))
		}
	}
	return problems
}

func (m *tilemap) draw(i *world.Instance, c *paint.Canvas) {
	tilesOf(i).Draw(c, i.Thing().World().Time())
}

func (m *tilemap) bounds(i *world.Instance) geom.Rect { return tilesOf(i).Bounds() }

func (m *tilemap) hit(i *world.Instance, p geom.Vec) bool {
	return tilesOf(i).Hit(p, i.Thing().World().Time())
}

// tilePoint returns the point in the parameters x and y, in the map's coordinates.
func tilePoint(c *world.Call) geom.Vec {
	toLocal, _ := c.Thing.Transform().Invert()
	return toLocal.Apply(xyParam(c))
}

func tileCellAt(c *world.Call) image.Point { return tilesOf(c.Self).CellAt(tilePoint(c)) }

func (m *tilemap) setTile(c *world.Call) {
	m.put(c, image.Pt(c.Param("column").Int(), c.Param("row").Int()))
}

func (m *tilemap) setTileAt(c *world.Call) { m.put(c, tileCellAt(c)) }

func (m *tilemap) put(c *world.Call, cell image.Point) {
	var stack []tile.Tile
	if number := c.Param("tile").Int(); number > 0 {
		stack = []tile.Tile{{Number: int32(number)}}
	}
	m.change(c, tile.Changes{cell: stack})
}

func (m *tilemap) setTerrain(c *world.Call) {
	m.putTerrain(c, image.Pt(c.Param("column").Int(), c.Param("row").Int()))
}

func (m *tilemap) setTerrainAt(c *world.Call) { m.putTerrain(c, tileCellAt(c)) }

func (m *tilemap) putTerrain(c *world.Call, cell image.Point) {
	if t := namedTerrain(c); t != nil {
		m.change(c, tilesOf(c.Self).Paint([]image.Point{cell}, t, false))
	} else {
		m.change(c, tilesOf(c.Self).Erase(tile.Changes{cell: nil}, nil))
	}
}

// namedTerrain returns the terrain in the parameter of that name, or nil if that is empty.
func namedTerrain(c *world.Call) *tile.Terrain {
	now, name := tilesOf(c.Self), c.Str("terrain")
	t := now.Terrain(name)
	if t == nil && name != "" {
		var names []string
		for _, other := range now.Terrains {
			names = append(names, other.Name)
		}
		c.Throw(fmt.Errorf("the tile map has no terrain %q; it has %s", name, cmp.Or(strings.Join(names, ", "), "none")))
	}
	return t
}

func (m *tilemap) change(c *world.Call, changes tile.Changes) {
	now := tilesOf(c.Self)
	c.Spend(now.Cells().Dx() + now.Cells().Dy())
	f, err := now.With(changes)
	if err != nil {
		c.Throw(err)
	}
	m.cells, m.firstColumn, m.firstRow = f.Cells, float64(f.FirstColumn), float64(f.FirstRow)
}

func (m *tilemap) getTile(c *world.Call) {
	top := 0
	for _, t := range tilesOf(c.Self).At(c.Param("column").Int(), c.Param("row").Int()) {
		if t.Number != 0 {
			top = int(t.Number)
		}
	}
	c.Result = value.Int(top)
}

func (m *tilemap) isSolid(c *world.Call) bool {
	return tilesOf(c.Self).SolidAt(tilePoint(c))
}

func (m *tilemap) hasTile(c *world.Call) bool {
	cell, wanted := tileCellAt(c), c.Param("tile").Int()
	for _, t := range tilesOf(c.Self).At(cell.X, cell.Y) {
		if t.Number != 0 && (wanted == 0 || int(t.Number) == wanted) {
			return true
		}
	}
	return false
}

func (m *tilemap) hasTerrain(c *world.Call) bool {
	cell, wanted := tileCellAt(c), namedTerrain(c)
	found := tilesOf(c.Self).TerrainAt(cell.X, cell.Y)
	return found != nil && (wanted == nil || found.Joins(wanted))
}

func (m *tilemap) hasTaggedTile(c *world.Call) bool {
	cell, now := tileCellAt(c), tilesOf(c.Self)
	for _, t := range now.At(cell.X, cell.Y) {
		if slices.ContainsFunc(now.Tags(int(t.Number)), func(tag string) bool { return strings.EqualFold(tag, c.Str("tag")) }) {
			return true
		}
	}
	return false
}
