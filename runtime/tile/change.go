package tile

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"diorama/runtime/value"
)

// Changes gives some cells new contents, by column and row. No tiles means empty.
type Changes map[image.Point][]Tile

// With returns the map's fields with changes made. The map grows in any direction to hold them.
// Rows that do not change keep their text, unless the map grows to the left.
func (m *Map) With(changes Changes) (Fields, error) {
	f, cells := m.fields, m.cells
	byRow := map[int][]int{}
	for at, stack := range changes {
		if slices.Equal(stack, m.At(at.X, at.Y)) {
			continue
		}
		byRow[at.Y] = append(byRow[at.Y], at.X)
		grown := image.Rect(min(cells.Min.X, at.X), min(cells.Min.Y, at.Y), max(cells.Max.X, at.X+1), max(cells.Max.Y, at.Y+1))
		if cells = grown; cells.Dx() > MaxSide || cells.Dy() > MaxSide {
			return f, fmt.Errorf("cell (%d, %d) would take the tile map over its limit of %d rows or columns", at.X, at.Y, MaxSide)
		}
	}
	if len(byRow) == 0 {
		return f, nil
	}
	lines, indent := make([]value.Value, cells.Dy()), strings.Repeat(". ", m.cells.Min.X-cells.Min.X)
	for i := range lines {
		y, text := cells.Min.Y+i, ""
		if r := m.row(y); r != nil && r.text != "" {
			text = indent + r.text
		}
		if columns := byRow[y]; columns != nil {
			words := strings.FieldsFunc(text, func(r rune) bool { return r <= ' ' })
			for _, x := range columns {
				for len(words) <= x-cells.Min.X {
					words = append(words, ".")
				}
				words[x-cells.Min.X] = Cell(changes[image.Pt(x, y)]...)
			}
			for len(words) > 0 && words[len(words)-1] == "." {
				words = words[:len(words)-1]
			}
			text = strings.Join(words, " ")
		}
		lines[i] = value.Str(text)
	}
	f.Cells, f.FirstColumn, f.FirstRow = value.List(lines...), cells.Min.X, cells.Min.Y
	return f, nil
}

// Fields returns what the Map was read from.
func (m *Map) Fields() Fields { return m.fields }

// Flood returns the cells within limit that are joined to start, side to side, and hold the same
// tiles or the same terrain.
func (m *Map) Flood(start image.Point, limit image.Rectangle) []image.Point {
	if !start.In(limit) {
		return nil
	}
	var room [1]Tile
	want := m.At(start.X, start.Y)
	terrain := m.terrainOf(want)
	seen := make([]bool, limit.Dx()*limit.Dy())
	var found []image.Point
	visit := func(p image.Point) {
		if i := (p.Y-limit.Min.Y)*limit.Dx() + p.X - limit.Min.X; p.In(limit) && !seen[i] {
			seen[i] = true
			if stack := m.stack(p.X, p.Y, &room); slices.Equal(stack, want) || terrain != nil && m.terrainOf(stack) == terrain {
				found = append(found, p)
			}
		}
	}
	visit(start)
	var around [6]image.Point
	for next := 0; next < len(found); next++ {
		for _, step := range m.neighbours(around[:0], found[next]) {
			visit(found[next].Add(step))
		}
	}
	return found
}

// neighbours appends the steps from a cell to those that share a side with it.
func (g *grid) neighbours(steps []image.Point, cell image.Point) []image.Point {
	if g.orientation == orthogonal || g.orientation == isometric {
		return append(steps, image.Pt(1, 0), image.Pt(-1, 0), image.Pt(0, 1), image.Pt(0, -1))
	}
	along, across, line := image.Pt(1, 0), image.Pt(0, 1), cell.Y
	if g.shift.Y != 0 {
		along, across, line = across, along, cell.X
	}
	if !g.shifted(line) {
		along = along.Mul(-1)
	}
	steps = append(steps, across, across.Mul(-1), along.Add(across), along.Sub(across))
	if g.orientation == hexagonal {
		steps = append(steps, along, along.Mul(-1))
	}
	return steps
}
