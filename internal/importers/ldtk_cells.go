package importers

import (
	"fmt"
	"image"
	"math"
	"slices"

	"diorama/runtime/geom"
	"diorama/runtime/tile"
	"diorama/runtime/value"
)

// tiles gives a layer's Thing its tile map: placed and automatic tiles, and the solid cells of an IntGrid.
func (p *ldtk) tiles(t *thing, layer, def value.Value) {
	grid, size := max(whole(layer, "__gridSize"), 1), pt(layer, "__cWid", "__cHei")
	var set value.Value
	if uid := layer.Get("__tilesetDefUid"); !uid.IsNil() {
		set = p.defs[wholeOf(numberOf(uid, 0))]
	}
	name := p.atlas(set)
	fields := []value.Member{setInt("tileWidth", grid), setInt("tileHeight", grid)}
	stacks, cells := map[image.Point][]tile.Tile{}, image.Rectangle{Max: size}
	if name != "" {
		side, margin, spacing := max(whole(set, "tileGridSize"), 1), whole(set, "padding"), max(whole(set, "spacing"), 0)
		fields = append(fields, setList("tileSets", []value.Value{recordOf(value.M("image", literal(name)),
			setInt("tileWidth", side), setInt("tileHeight", side), setInt("margin", margin), setInt("spacing", spacing))}))
		columns := (p.imageSize(name, pt(set, "pxWid", "pxHei")).X-margin-side)/(side+spacing) + 1
		for _, placed := range slices.Concat(layer.Get("autoLayerTiles").Items(), layer.Get("gridTiles").Items()) {
			source, px := pairPoint(placed.Get("src")).Sub(image.Pt(margin, margin)).Div(side+spacing), pairPoint(placed.Get("px"))
			cell := image.Pt(floorDiv(px.X, grid), floorDiv(px.Y, grid))
			off := px.Sub(cell.Mul(grid))
			stacks[cell] = append(stacks[cell], tile.Tile{Number: int32(min(max(1+source.Y*columns+source.X, 0), tile.MaxNumber)),
				Dx: int16(off.X), Dy: int16(off.Y + side - grid), Flip: tile.Flip(whole(placed, "f") & 3),
				Faded: uint8(math.Round(100 - 100*min(max(number(placed, "a", 1), 0), 1)))})
			cells = cells.Union(image.Rectangle{cell, cell.Add(image.Pt(1, 1))})
		}
	}
	err := checkSide(size.X, size.Y)
	if err == nil {
		err = p.reserve(cells.Dx(), cells.Dy())
	}
	if err != nil {
		p.fail(p.file, fmt.Errorf("the layer %q: %w", t.name, err))
		return
	}
	values := intGrid(layer, size)
	t.add(component("tilemap", append(fields, cellRows(cells, func(out []byte, column, row int) []byte {
		at := image.Pt(column, row)
		stack := stacks[at]
		if values != nil && at.In(image.Rectangle{Max: size}) && values[row*size.X+column] != 0 {
			stack = append(stack, tile.Tile{Mark: tile.Solid})
		}
		if len(stack) == 0 {
			return out
		}
		return append(out, tile.Cell(stack...)...)
	})...)...))
	if kinds := def.Get("intGridValues"); kinds.Len() > 1 {
		p.warn(p.file, "the %d values of the layer %q are not told apart: each is a solid cell", kinds.Len(), t.name)
	}
	if name == "" && values != nil {
		t.children = colouredCells(values, size, float64(grid), def.Get("intGridValues"), t.tint)
	}
}

func floorDiv(a, b int) int { return int(math.Floor(float64(a) / float64(b))) }

// intGrid returns the value of each cell, row by row, or nil if the layer has none.
func intGrid(layer value.Value, size image.Point) []int {
	csv, old := layer.Get("intGridCsv").Items(), layer.Get("intGrid").Items()
	if len(csv)+len(old) == 0 {
		return nil
	}
	values := make([]int, size.X*size.Y)
	for _, cell := range old { // before LDtk 0.8, only the filled cells, counted from 0
		if i := whole(cell, "coordId"); i >= 0 && i < len(values) {
			values[i] = whole(cell, "v") + 1
		}
	}
	for i, v := range csv[:min(len(csv), len(values))] {
		values[i] = wholeOf(numberOf(v, 0))
	}
	return values
}

// colouredCells shows an IntGrid that has no tiles as LDtk does, in as few boxes as is easy. It empties values.
func colouredCells(values []int, size image.Point, grid float64, kinds value.Value, shade *tint) (boxes []*thing) {
	byValue := map[int]value.Value{}
	for i, kind := range kinds.Items() {
		byValue[wholeOf(number(kind, "value", float64(i+1)))] = kind
	}
	for start := range values {
		v := values[start]
		if v == 0 {
			continue
		}
		column, width, height := start%size.X, 1, 0
		for column+width < size.X && values[start+width] == v {
			width++
		}
		for at := start; at < len(values) && !slices.ContainsFunc(values[at:at+width], func(other int) bool { return other != v }); at += size.X {
			clear(values[at : at+width])
			height++
		}
		extent := vecOf(image.Pt(width, height)).Mul(grid)
		boxes = append(boxes, &thing{name: byValue[v].Get("identifier").Str(), tint: shade,
			at:         geom.Vec{X: float64(column), Y: float64(start / size.X)}.Mul(grid).Add(extent.Mul(0.5)),
			components: []value.Value{box(extent, colorOf(byValue[v].Get("color"), white))}})
	}
	return boxes
}
