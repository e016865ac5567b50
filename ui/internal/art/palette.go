package art

import (
	"fmt"
	"image"
	"math"
	"path"
	"slices"

	"fyne.io/fyne/v2"

	"diorama/runtime/asset"
	"diorama/runtime/geom"
	"diorama/runtime/paint"
	"diorama/runtime/tile"
	"diorama/ui/kit/theme"
)

// palette shows a map's tile sets side by side, to choose a stamp from.
type palette struct {
	*surface
	brush  *Brush
	chose  func()
	side   float64 // of a tile's place
	blocks []block
}

// block is a tile set or a terrain as the palette lays it out. With neither, it holds the collision marks.
type block struct {
	terrain *tile.Terrain
	set     *tile.Set
	grid    image.Point
	box     geom.Rect
}

const (
	paletteGap  = 8
	terrainSide = 2 // of a terrain's block, in tiles
)

func newPalette(brush *Brush, chose func()) *palette {
	p := &palette{brush: brush, chose: chose, side: 32}
	p.surface = newSurface(theme.Panel, p.arrange, p.paint)
	p.press, p.tip = p.choose, p.describe
	p.zoom = func(steps int) {
		sides := []float64{12, 16, 24, 32, 48, 64, 96}
		p.side = sides[min(max(slices.Index(sides, p.side)+steps, 0), len(sides)-1)]
		p.Redraw()
	}
	return p
}

func (b *block) tileAt(cell image.Point) tile.Tile {
	if b.set == nil {
		return tile.Tile{Mark: tile.Solid - tile.Collision(cell.Y)}
	}
	return tile.Tile{Number: int32(b.set.First + cell.Y*b.grid.X + cell.X)}
}

func (p *palette) arrange(room geom.Vec) (size geom.Vec) {
	p.blocks = p.blocks[:0]
	_, m := p.brush.target()
	if m == nil {
		return size
	}
	pen := pt(paletteGap, paletteGap)
	add := func(set *tile.Set, grid image.Point) {
		width := float64(grid.X) * p.side
		if pen.X > paletteGap && pen.X+width > room.X-paletteGap {
			pen = pt(paletteGap, size.Y)
		}
		b := block{nil, set, grid, paint.Box(pen.X, pen.Y, width, float64(grid.Y)*p.side)}
		p.blocks, pen.X = append(p.blocks, b), b.box.Max.X+paletteGap
		size = pt(max(size.X, pen.X), max(size.Y, b.box.Max.Y+paletteGap))
	}
	for _, terrain := range m.Terrains {
		add(nil, image.Pt(terrainSide, terrainSide))
		p.blocks[len(p.blocks)-1].terrain = terrain
	}
	for _, set := range m.Sets {
		add(set, image.Pt(max(set.Columns, 1), max(set.Count/max(set.Columns, 1), 1)))
	}
	add(nil, image.Pt(1, 3))
	return size.Sub(pt(paletteGap-2, paletteGap-2))
}

// blockAt returns the block at a point, or nil.
func (p *palette) blockAt(at geom.Vec) *block {
	if i := slices.IndexFunc(p.blocks, func(b block) bool { return b.box.Contains(at) }); i >= 0 {
		b := p.blocks[i]
		return &b
	}
	return nil
}

// cellAt returns the cell of a block that is nearest to a point.
func (p *palette) cellAt(b *block, at geom.Vec) image.Point {
	at = at.Sub(b.box.Min).Mul(1 / p.side)
	return image.Pt(int(min(max(math.Floor(at.X), 0), float64(b.grid.X-1))), int(min(max(math.Floor(at.Y), 0), float64(b.grid.Y-1))))
}

func (b *block) broken() bool { return b.set != nil && b.set.Count == 0 }

func (p *palette) choose(at geom.Vec, _ bool) *pull {
	b := p.blockAt(at)
	if b == nil || b.broken() {
		return nil
	}
	if b.terrain != nil {
		p.brush.terrain = b.terrain.Name
		return &pull{release: p.chose}
	}
	first := p.cellAt(b, at)
	reach := func(at geom.Vec, _ fyne.Position) {
		cells := span(first, p.cellAt(b, at))
		p.brush.choose(newStamp(cells.Size(), func(x, y int) []tile.Tile { return []tile.Tile{b.tileAt(cells.Min.Add(image.Pt(x, y)))} }))
	}
	reach(at, fyne.Position{})
	return &pull{move: reach, release: p.chose}
}

func (p *palette) describe(at geom.Vec) string {
	b := p.blockAt(at)
	_, m := p.brush.target()
	switch {
	case b == nil || m == nil:
		return ""
	case b.terrain != nil:
		return "The terrain " + b.terrain.Name + ": its edges and corners choose themselves"
	case b.broken() && b.set.Err != nil:
		return b.set.Err.Error()
	case b.broken():
		return "This tile set has no image"
	}
	t := b.tileAt(p.cellAt(b, at))
	if b.set == nil {
		return map[tile.Collision]string{tile.Solid: "An invisible wall", tile.OneWay: "An invisible one-way ledge", tile.Ladder: "An invisible ladder"}[t.Mark]
	}
	text := fmt.Sprintf("Tile %d of %s", t.Number, path.Base(b.set.Path)) + [...]string{tile.Ladder: ", a ladder", tile.OneWay: ", one-way", tile.Solid: ", solid"}[m.Collision(int(t.Number))]
	if m.Animated(int(t.Number)) {
		text += ", animated"
	}
	return text
}

// chosen returns the tiles of the terrain, or of the stamp row by row, without their flips and repeats.
func (p *palette) chosen() (tiles []tile.Tile, among map[tile.Tile]bool) {
	among = map[tile.Tile]bool{}
	all := slices.Concat(slices.Concat(p.brush.stamp...)...)
	if _, m := p.brush.target(); m != nil && m.Terrain(p.brush.terrain) != nil {
		all = nil
		for _, piece := range m.Terrain(p.brush.terrain).Pieces {
			all = append(all, tile.Tile{Number: int32(piece.Number)})
		}
	}
	for _, t := range all {
		if t = (tile.Tile{Number: t.Number, Mark: t.Mark}); !among[t] {
			tiles, among[t] = append(tiles, t), true
		}
	}
	return tiles, among
}

func (p *palette) paint(c *paint.Canvas) {
	_, m := p.brush.target()
	if m == nil {
		return
	}
	_, chosen := p.chosen()
	seen, terrain := c.Visible(), m.Terrain(p.brush.terrain)
	for _, b := range p.blocks {
		if !b.box.Overlaps(seen) {
			continue
		}
		if drawChecks(c, b.box); b.broken() {
			theme.PaintIcon(c, "warning", b.box.Center(), 16, theme.Warning)
			continue
		}
		if b.terrain != nil {
			drawTerrain(c, m, b, b.terrain == terrain)
			continue
		}
		for _, cell := range tile.CellsIn(span(p.cellAt(&b, seen.Min), p.cellAt(&b, seen.Max))) {
			t, box := b.tileAt(cell), paint.Box(b.box.Min.X+float64(cell.X)*p.side, b.box.Min.Y+float64(cell.Y)*p.side, p.side, p.side)
			p.drawTile(c, m, t, box)
			if chosen[t] && terrain == nil {
				drawChosen(c, box)
			} else if box.Contains(p.mouse) {
				c.Rect(box, 0, paint.Fade(white, 0.2))
			}
		}
	}
}

func (p *palette) drawTile(c *paint.Canvas, m *tile.Map, t tile.Tile, box geom.Rect) {
	collision, mark := t.Mark, box.Grow(-p.side/5)
	if img := m.Picture(int(t.Number), 0); img != nil {
		size := sizeOf(img).Mul(p.side / max(sizeOf(img).X, sizeOf(img).Y))
		drawImage(c, img, geom.Centered(box.Center(), size.X, size.Y))
		collision, mark = m.Collision(int(t.Number)), paint.Box(box.Max.X-p.side/4-3, box.Max.Y-p.side/4-3, p.side/4, p.side/4)
	}
	c.RectOutline(box.Grow(0.5), 0, 1, paint.Fade(black, 0.18))
	if collision != tile.None {
		drawMark(c, mark, collision, m.Outlines(int(t.Number)), m.Picture(int(t.Number), 0))
	}
	if m.Animated(int(t.Number)) {
		corner := box.Min.Add(pt(4, 4))
		arrow := []geom.Vec{corner, corner.Add(pt(7, 4)), corner.Add(pt(0, 8))}
		c.Polyline(arrow, true, 2, paint.Fade(black, 0.7))
		c.Polygon(arrow, white)
	}
}

// drawMark shows in a small box how a tile collides: by its own outlines, if it has any.
func drawMark(c *paint.Canvas, box geom.Rect, kind tile.Collision, outlines []tile.Outline, picture *asset.Image) {
	if kind == tile.OneWay && outlines == nil {
		box.Max.Y = box.Min.Y + max(box.Size().Y/3, 3)
	}
	if c.Rect(box.Grow(1), 2, paint.Fade(black, 0.7)); outlines == nil || picture == nil {
		c.Rect(box, 1, CollisionInk(kind))
		return
	}
	still := c.Transform
	c.Transform = still.Mul(geom.Pose(box.Min.X, box.Min.Y, 0, box.Size().X/sizeOf(picture).X, box.Size().Y/sizeOf(picture).Y))
	for _, o := range outlines {
		if o.Open {
			c.Polyline(o.Points, false, c.Pixels(1.5), CollisionInk(kind))
		} else {
			c.Polygon(o.Points, CollisionInk(kind))
		}
	}
	c.Transform = still
}

// drawTerrain shows a patch of a terrain over its name.
func drawTerrain(c *paint.Canvas, m *tile.Map, b block, chosen bool) {
	const cells = 3
	side := b.box.Size().X / cells
	for y, row := range m.Sample(b.terrain, image.Pt(cells, cells)) {
		for x, t := range row {
			if img := m.Picture(int(t.Number), 0); img != nil {
				c.Image(img, paint.Box(b.box.Min.X+float64(x)*side, b.box.Min.Y+float64(y)*side, side, side),
					paint.ImageStyle{FlipX: t.Flip&tile.Horizontal != 0, FlipY: t.Flip&tile.Vertical != 0, FlipDiagonal: t.Flip&tile.Diagonal != 0})
			}
		}
	}
	plate, style := paint.Box(b.box.Min.X, b.box.Max.Y-16, b.box.Size().X, 16), theme.Lettering(theme.OnAccent, paint.Center)
	c.Rect(plate, 0, paint.Fade(black, 0.6))
	c.Text(c.Elide(b.terrain.Name, style, plate.Size().X-4), plate.Center(), style)
	if chosen {
		drawChosen(c, b.box)
	}
}

// drawChosen frames a box in two inks, to show against both its picture and the panel.
func drawChosen(c *paint.Canvas, box geom.Rect) {
	c.RectOutline(box, 0, 3, theme.Panel.NRGBA())
	c.RectOutline(box, 0, 2, theme.Text.NRGBA())
}
