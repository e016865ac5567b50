package space

import (
	"diorama/runtime/collide"
	"diorama/runtime/geom"
	"diorama/runtime/tile"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// tileMap is a tile map that can collide, as it lies in the world.
type tileMap struct {
	thing      *world.Thing
	cells      *tile.Map
	pose, back geom.Affine
	bounds     geom.Rect // around its cells
	motion     collide.Motion
}

// tileCache is what a World keeps for its tile maps. None of it is play state.
type tileCache struct {
	component *world.Definition // the one whose instances are tile maps
	figures   map[tileFigure]*collide.Figure
	parts     []tile.Part
}

// tileFigure is a tile's shape in one map, which may turn or scale it as no other does.
type tileFigure struct {
	owner value.ThingID
	shape *tile.Shape
}

// tileComponent returns the built-in that has tiles.
func tileComponent(w *world.World) *world.Definition {
	cache := world.Local[tileCache](w)
	if cache.component == nil {
		for _, def := range w.Registry().List() {
			if def.Tiles != nil {
				cache.component = def
			}
		}
	}
	return cache.component
}

// IsTileMap reports whether a Thing has a tile map that is switched on.
func IsTileMap(t *world.Thing) bool {
	i := t.Instance(tileComponent(t.World()))
	return i != nil && i.Enabled()
}

func appendTileMaps(list []tileMap, w *world.World) []tileMap {
	def := tileComponent(w)
	for i := range w.Instances(def) {
		t, cells := i.Thing(), def.Tiles(i)
		pose := t.Transform()
		if back, ok := pose.Invert(); ok && cells.Collides() {
			list = append(list, tileMap{t, cells, pose, back, pose.Bounds(cells.Bounds()), motionInTick(t)})
		}
	}
	return list
}

// motionInTick is a tile map's motion. Between ticks it has none, and asking makes no Ledger.
func motionInTick(t *world.Thing) collide.Motion {
	if !t.World().Ticking() {
		return collide.Motion{Pivot: t.Position()}
	}
	return ContactsOf(t.World()).mapMotion(t)
}

// collect appends the convex pieces of the cells that may meet an area of the world. Ladders go
// to a list of their own, which may be nil.
func (m *tileMap) collect(area geom.Rect, solids, ladders *[]collide.Obstacle) {
	span := m.cells.PartSpan(m.back.Bounds(area))
	if span.Empty() {
		return
	}
	cache := world.Local[tileCache](m.thing.World())
	for row := span.Min.Y; row < span.Max.Y; row++ {
		for column := span.Min.X; column < span.Max.X; column++ {
			cache.parts = m.cells.PartsAt(cache.parts[:0], column, row)
			for n, part := range cache.parts {
				list := solids
				if part.Kind == tile.Ladder {
					list = ladders
				}
				if list == nil {
					continue
				}
				o := collide.Obstacle{Motion: m.motion, Owner: uint32(m.thing.ID()), Key: cellKey(column, row, n), OneWay: part.Kind == tile.OneWay}
				if part.Shape == nil {
					box := m.cells.CellBox(column, row)
					o.Shape.Place(&m.pose, box.Center(), box.Size(), collide.Rectangle)
				} else {
					o.Shape = cache.figure(m.thing, part.Shape).Place(m.pose.Mul(geom.Shift(part.At.X, part.At.Y)))
				}
				*list = appendPieces(*list, &o, area)
			}
		}
	}
}

// cellKey names one part of a cell, and leaves the low 16 bits for its pieces.
func cellKey(column, row, part int) uint64 {
	const mask = 1<<20 - 1
	return uint64(column&mask)<<44 | uint64(row&mask)<<24 | uint64(part&0xff)<<16
}

func (c *tileCache) figure(owner *world.Thing, shape *tile.Shape) *collide.Figure {
	key := tileFigure{owner.ID(), shape}
	f := c.figures[key]
	if f == nil {
		if c.figures == nil || len(c.figures) >= maxCached {
			c.figures = map[tileFigure]*collide.Figure{}
		}
		f = new(collide.Figure)
		for _, outline := range shape.Outlines {
			addOutline(f, outline.Points, outline.Open)
		}
		c.figures[key] = f
	}
	return f
}

// appendPieces appends an obstacle or, if it is not convex, its pieces that may meet an area.
func appendPieces(list []collide.Obstacle, whole *collide.Obstacle, area geom.Rect) []collide.Obstacle {
	if whole.Shape.Kind != collide.Compound {
		return append(list, *whole)
	}
	whole.Shape.Pieces(area.Grow(whole.Moved.Len()), func(piece collide.Shape) {
		o := *whole
		o.Shape, o.Key = piece, o.Key|uint64(piece.Piece())
		list = append(list, o)
	})
	return list
}
