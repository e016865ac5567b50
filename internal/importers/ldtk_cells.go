package importers

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"maps"
	"math"
	"slices"
	"strconv"

	"diorama/runtime/geom"
	"diorama/runtime/tile"
	"diorama/runtime/value"
)

// tiles gives a layer's Thing its tile map: placed and automatic tiles, and the cells of an IntGrid that collide.
func (p *ldtk) tiles(t *thing, layer, def value.Value, in inherited, level geom.Vec) {
	grid, size := max(whole(layer, "__gridSize"), 1), pt(layer, "__cWid", "__cHei")
	var set value.Value
	if uid := layer.Get("__tilesetDefUid"); !uid.IsNil() {
		set = p.defs[wholeOf(numberOf(uid, 0))]
	}
	name := p.atlas(set)
	fields := []value.Member{setInt("tileWidth", grid), setInt("tileHeight", grid)}
	stacks, cells := map[image.Point][]tile.Tile{}, image.Rectangle{Max: size}
	if name != "" {
		sheet, uses := p.sheetOf(name, set), map[int]int{}
		pivot := vec(def, "tilePivotX", "tilePivotY").Mul(float64(grid - sheet.side))
		inside, cut := geom.Rect{Min: t.at.Mul(-1), Max: level.Sub(t.at)}, false
		for _, placed := range slices.Concat(layer.Get("autoLayerTiles").Items(), layer.Get("gridTiles").Items()) {
			px, n := pairPoint(placed.Get("px")), sheet.numberAt(pairPoint(placed.Get("src")))
			cell := image.Pt(floorDiv(px.X, grid), floorDiv(px.Y, grid))
			px = px.Add(image.Pt(wholeOf(math.Round(pivot.X)), wholeOf(math.Round(pivot.Y))))
			off := px.Sub(cell.Mul(grid))
			stacks[cell] = append(stacks[cell], tile.Tile{Number: int32(n), Dx: int16(off.X), Dy: int16(off.Y + sheet.side - grid),
				Flip: tile.Flip(whole(placed, "f") & 3), Faded: uint8(math.Round(100 - 100*min(max(number(placed, "a", 1), 0), 1)))})
			cells = cells.Union(image.Rectangle{cell, cell.Add(image.Pt(1, 1))})
			cut = cut || inside.Union(geom.Rect{Min: vecOf(px), Max: vecOf(px.Add(image.Pt(sheet.side, sheet.side)))}) != inside
			uses[n]++
		}
		if cut {
			fields = append(fields, value.M("clip", rectValue(inside)))
		}
		if !p.grids { // with an IntGrid, that is what collides
			in.kind = cmp.Or(in.kind, collidingName(t.name))
		}
		fields = append(fields, p.palette(sheet, in, uses, grid, def.Get("intGridValues").Len() > 0)...)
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
	meanings := p.meanings(values, def, in)
	t.add(component("tilemap", append(fields, cellRows(cells, func(out []byte, column, row int) []byte {
		at := image.Pt(column, row)
		stack := stacks[at]
		if values != nil && at.In(image.Rectangle{Max: size}) {
			if mark := meanings[values[row*size.X+column]].kind.Collision(); mark != tile.None {
				stack = append(stack, tile.Tile{Mark: mark})
			}
		}
		if len(stack) == 0 {
			return out
		}
		return append(out, tile.Cell(stack...)...)
	})...)...))
	t.children = valueBoxes(values, size, float64(grid), meanings, name == "", t.tint)
}

// ldtkSheet is a tile set of LDtk's that has an image.
type ldtkSheet struct {
	def                   value.Value
	image                 string
	side, margin, spacing int
	columns               int
	ownColumns            int  // by which LDtk numbers its tiles
	ragged                bool // whether the image ends within a tile
}

func (p *ldtk) sheetOf(name string, set value.Value) ldtkSheet {
	s := ldtkSheet{def: set, image: name, side: max(whole(set, "tileGridSize"), 1), margin: whole(set, "padding"), spacing: max(whole(set, "spacing"), 0)}
	size, step := p.imageSize(name, pt(set, "pxWid", "pxHei")), s.side+s.spacing
	begun := func(length int) int { return (length-2*s.margin-1)/step + 1 }
	complete := func(length int) int { return floorDiv(length-s.margin-s.side, step) + 1 }
	s.columns, s.ownColumns = complete(size.X), max(begun(size.X), 1)
	if s.ragged = begun(size.X) > s.columns || begun(size.Y) > complete(size.Y); s.ragged {
		s.columns = (size.X-s.margin-1)/step + 1
	}
	return s
}

// numberAt returns the number of the tile whose top left is at a pixel of the image.
func (s ldtkSheet) numberAt(px image.Point) int {
	return s.number(px.Sub(image.Pt(s.margin, s.margin)).Div(s.side + s.spacing))
}

func (s ldtkSheet) number(at image.Point) int {
	return min(max(1+at.Y*s.columns+at.X, 0), tile.MaxNumber)
}

// palette returns the fields that say what a layer's tiles are. Those of an IntGrid are only its picture.
func (p *ldtk) palette(s ldtkSheet, in inherited, uses map[int]int, grid int, onlyPicture bool) []value.Member {
	facts := map[int]*tileFacts{}
	for n := range uses {
		facts[n] = &tileFacts{}
	}
	for _, tagged := range s.def.Get("enumTags").Items() {
		tag := tagged.Get("enumValueId").Str()
		for _, given := range tagged.Get("tileIds").Items() {
			id := wholeOf(numberOf(given, 0))
			n := s.number(image.Pt(id%s.ownColumns, id/s.ownColumns))
			f := cmp.Or(facts[n], &tileFacts{})
			if facts[n], f.tags = f, append(f.tags, tag); f.kind == "" && collidingName(tag) != "" && !p.grids {
				f.class, f.kind = tag, collidingName(tag)
			}
		}
	}
	if s.def.Get("customData").Len() > 0 {
		p.warn(p.file, "the custom data of the tiles of %q is not carried over", s.def.Get("identifier").Str())
	}
	if side := float64(s.side); s.side != grid {
		for _, f := range facts {
			f.box = geom.Vec{X: side, Y: side}
		}
	}
	if onlyPicture {
		uses = nil
	}
	return append(p.tileRules(in, facts, uses), setList("tileSets", []value.Value{recordOf(value.M("image", literal(s.image)),
		setInt("tileWidth", s.side), setInt("tileHeight", s.side), setInt("margin", s.margin), setInt("spacing", s.spacing), setFlag("ragged", s.ragged))}))
}

// meaning is what one value of an IntGrid stands for.
type meaning struct {
	name  string
	color color.NRGBA
	kind  Kind
}

// meanings goes by each value's name, then its group's, and then its layer's. What none of them explains is solid.
func (p *ldtk) meanings(values []int, def value.Value, in inherited) map[int]meaning {
	uses, groups, defined := map[int]int{}, map[int]string{}, map[int]value.Value{}
	for _, v := range values {
		if v != 0 {
			uses[v]++
		}
	}
	for _, group := range def.Get("intGridValuesGroups").Items() {
		groups[whole(group, "uid")] = group.Get("identifier").Str()
	}
	for i, d := range def.Get("intGridValues").Items() {
		defined[wholeOf(number(d, "value", float64(i+1)))] = d
	}
	all := map[int]meaning{}
	for _, v := range slices.Sorted(maps.Keys(uses)) {
		m := meaning{name: defined[v].Get("identifier").Str(), color: colorOf(defined[v].Get("color"), white)}
		guess := cmp.Or(in.kind, kindOfName(m.name), kindOfName(groups[whole(defined[v], "groupUid")]), kindOfName(in.name), Solid)
		if guess == Solid && kindOfName(in.name) == Nothing { // walls, in a layer called Background
			guess = Nothing
		}
		m.kind = p.choosing.decide(Source{in.name, cmp.Or(m.name, strconv.Itoa(v)), guess}, "cell", uses[v])
		all[v] = m
	}
	return all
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

// valueBoxes covers an IntGrid's values with as few boxes as is easy: coloured ones if it has no tiles, as LDtk
// shows it, and ones that notice a touch for water, spikes and the like. It empties values.
func valueBoxes(values []int, size image.Point, grid float64, meanings map[int]meaning, drawn bool, shade *tint) (boxes []*thing) {
	senses := map[int]bool{}
	for v, m := range meanings {
		senses[v] = m.kind == Nothing && isArea(m.name)
	}
	for start := range values {
		v := values[start]
		if v == 0 || !drawn && !senses[v] {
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
		t := &thing{name: meanings[v].name, at: geom.Vec{X: float64(column), Y: float64(start / size.X)}.Mul(grid).Add(extent.Mul(0.5))}
		if boxes = append(boxes, t); drawn {
			t.tint = shade
			t.add(box(extent, meanings[v].color))
		}
		if senses[v] {
			t.tag(t.name)
			t.add(collider(Nothing, setNumber("width", extent.X, 0), setNumber("height", extent.Y, 0)))
		}
	}
	return boxes
}
