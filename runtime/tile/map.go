package tile

import (
	"fmt"
	"image"
	"sync"

	"diorama/runtime/asset"
	"diorama/runtime/geom"
	"diorama/runtime/value"
)

// Layout is the fields of a tilemap that are plain values.
type Layout struct {
	TileWidth, TileHeight     int
	Orientation, RenderOrder  string
	StaggerAxis, StaggerIndex string
	HexSide                   int
	Solid, Smooth             bool
}

// Fields are a tilemap's fields, coerced.
type Fields struct {
	Layout
	FirstColumn, FirstRow int
	// Clip, unless it is empty, is the part of the map that is drawn.
	Clip                             geom.Rect
	TileSets, Tiles, Cells, Terrains value.Value
}

// Map is a tile map, read and ready to draw and collide with. It never changes.
// Its points and boxes are in the coordinates of its Thing.
type Map struct {
	grid
	*Palette
	fields  Fields
	library *asset.Library
	version uint64
	rows    []*row
	cells   image.Rectangle
	reach   float64 // the furthest that a tile is off the grid

	overviewOnce sync.Once
	overview     *asset.Image
}

// Read returns the Map that fields describe. It reads only what differs from previous, which
// may be nil, and returns previous itself if nothing does.
func Read(f *Fields, library *asset.Library, previous *Map) *Map {
	if previous == nil {
		previous = &Map{}
	}
	old := &previous.fields
	sameArt := previous.Palette != nil && previous.library == library && previous.version == library.Version() &&
		old.Layout == f.Layout && old.TileSets.Same(f.TileSets) && old.Tiles.Same(f.Tiles) && old.Terrains.Same(f.Terrains)
	if sameArt && old.Cells.Same(f.Cells) && old.FirstColumn == f.FirstColumn && old.FirstRow == f.FirstRow && old.Clip == f.Clip {
		return previous
	}
	m := &Map{grid: newGrid(f), Palette: previous.Palette, fields: *f, library: library, version: library.Version()}
	if !sameArt {
		m.Palette = readPalette(f, library)
	}
	lines := f.Cells.Items()
	m.rows = make([]*row, min(len(lines), MaxSide))
	width := 0
	for i := range m.rows {
		r := previous.row(f.FirstRow + i)
		if r == nil || r.text != lines[i].Str() {
			r = parseRow(lines[i].Str())
		}
		m.rows[i], width, m.reach = r, max(width, len(r.cells)), max(m.reach, float64(r.reach))
	}
	m.cells = image.Rect(0, 0, width, len(m.rows)).Add(image.Pt(f.FirstColumn, f.FirstRow))
	return m
}

func (m *Map) row(number int) *row {
	if i := number - m.cells.Min.Y; uint(i) < uint(len(m.rows)) {
		return m.rows[i]
	}
	return nil
}

func (m *Map) stack(column, row int, room *[1]Tile) []Tile {
	if r := m.row(row); r != nil {
		return r.stack(column-m.cells.Min.X, room)
	}
	return nil
}

// At returns the tiles in a cell, the lowest first. The caller must not change them.
func (m *Map) At(column, row int) []Tile { return m.stack(column, row, new([1]Tile)) }

// Cells returns the columns and rows that the map holds; all others are empty.
func (m *Map) Cells() image.Rectangle { return m.cells }

// Bounds returns the box around the map's cells.
func (m *Map) Bounds() geom.Rect { return m.around(m.cells) }

// Span returns the map's columns and rows that may meet a box.
func (m *Map) Span(r geom.Rect) image.Rectangle { return m.Cover(r).Intersect(m.cells) }

// Collides reports whether the map's grid is one that can collide.
func (m *Map) Collides() bool { return m.orientation == orthogonal }

// CollisionAt returns how a cell collides. Only an orthogonal map's do.
func (m *Map) CollisionAt(column, row int) Collision {
	var room [1]Tile
	result := None
	for _, t := range m.stack(column, row, &room) {
		result = max(result, t.Mark)
		if t.Number != 0 {
			result = max(result, m.Collision(int(t.Number)))
		}
	}
	if result != None && !m.Collides() {
		return None
	}
	return result
}

// Problem is a fault in one of a tilemap's fields.
type Problem struct {
	Field string
	Err   error
}

// Problems lists the terrains, tile sets and cells that cannot be used, but only the first bad row.
func (m *Map) Problems() []Problem {
	var problems []Problem
	if m.terrainErr != nil {
		problems = append(problems, Problem{"terrains", m.terrainErr})
	}
	last := 0
	for _, s := range m.Sets {
		if last = max(last, s.First+s.Count-1); s.Err != nil {
			problems, last = append(problems, Problem{"tileSets", s.Err}), MaxNumber
		}
	}
	for i, r := range m.rows {
		if r.err != nil {
			return append(problems, Problem{"cells", fmt.Errorf("row %d of the cells: %w", i+1, r.err)})
		}
		if int(r.top) > last {
			return append(problems, Problem{"cells", fmt.Errorf("row %d of the cells holds tile %d, which no tile set has", i+1, r.top)})
		}
	}
	return problems
}
