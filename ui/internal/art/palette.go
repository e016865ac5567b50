package art

import (
	"fmt"
	"image"
	"math"
	"path"
	"slices"

	"fyne.io/fyne/v2"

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

// block is a tile set as the palette lays it out. With no set, it holds the two collision marks.
type block struct {
	set  *tile.Set
	grid image.Point
	box  geom.Rect
}

const paletteGap = 8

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
		b := block{set, grid, paint.Box(pen.X, pen.Y, width, float64(grid.Y)*p.side)}
		p.blocks, pen.X = append(p.blocks, b), b.box.Max.X+paletteGap
		size = pt(max(size.X, pen.X), max(size.Y, b.box.Max.Y+paletteGap))
	}
	for _, set := range m.Sets {
		add(set, image.Pt(max(set.Columns, 1), max(set.Count/max(set.Columns, 1), 1)))
	}
	add(nil, image.Pt(1, 2))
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
	first := p.cellAt(b, at)
	reach := func(at geom.Vec, _ fyne.Position) {
		cells := span(first, p.cellAt(b, at))
		p.brush.stamp = newStamp(cells.Size(), func(x, y int) []tile.Tile { return []tile.Tile{b.tileAt(cells.Min.Add(image.Pt(x, y)))} })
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
	case b.broken() && b.set.Err != nil:
		return b.set.Err.Error()
	case b.broken():
		return "This tile set has no image"
	}
	t := b.tileAt(p.cellAt(b, at))
	if b.set == nil {
		return map[tile.Collision]string{tile.Solid: "An invisible wall", tile.OneWay: "An invisible one-way ledge"}[t.Mark]
	}
	text := fmt.Sprintf("Tile %d of %s", t.Number, path.Base(b.set.Path)) + [...]string{tile.OneWay: ", one-way", tile.Solid: ", solid"}[m.Collision(int(t.Number))]
	if m.Animated(int(t.Number)) {
		text += ", animated"
	}
	return text
}

// chosen returns the tiles of the stamp, row by row, without their flips and repeats.
func (p *palette) chosen() (tiles []tile.Tile, among map[tile.Tile]bool) {
	among = map[tile.Tile]bool{}
	for _, t := range slices.Concat(slices.Concat(p.brush.stamp...)...) {
		if t = (tile.Tile{Number: t.Number, Mark: t.Mark}); !among[t] {
			tiles, among[t] = append(tiles, t), true
		}
	}
	return tiles, among
}

func (p *palette) paint(c *paint.Canvas) {
	_, m := p.brush.target()
	_, chosen := p.chosen()
	seen := c.Visible()
	for _, b := range p.blocks {
		if !b.box.Overlaps(seen) {
			continue
		}
		if drawChecks(c, b.box); b.broken() {
			theme.PaintIcon(c, "warning", b.box.Center(), 16, theme.Warning)
			continue
		}
		for _, cell := range cellsIn(span(p.cellAt(&b, seen.Min), p.cellAt(&b, seen.Max))) {
			t, box := b.tileAt(cell), paint.Box(b.box.Min.X+float64(cell.X)*p.side, b.box.Min.Y+float64(cell.Y)*p.side, p.side, p.side)
			p.drawTile(c, m, t, box)
			if chosen[t] {
				c.RectOutline(box, 0, 3, black)
				c.RectOutline(box, 0, 2, white)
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
		ink := solidInk
		if collision == tile.OneWay {
			ink, mark.Max.Y = oneWayInk, mark.Min.Y+max(mark.Size().Y/3, 3)
		}
		c.Rect(mark.Grow(1), 2, paint.Fade(black, 0.7))
		c.Rect(mark, 1, ink)
	}
	if m.Animated(int(t.Number)) {
		corner := box.Min.Add(pt(4, 4))
		arrow := []geom.Vec{corner, corner.Add(pt(7, 4)), corner.Add(pt(0, 8))}
		c.Polyline(arrow, true, 2, paint.Fade(black, 0.7))
		c.Polygon(arrow, white)
	}
}
