package tile

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"diorama/runtime/asset"
	"diorama/runtime/geom"
	"diorama/runtime/paint"
	"diorama/runtime/value"
)

// library has set.png, whose pixels are told apart by their red: the rows of letters given.
func library(rows ...string) *asset.Library {
	img := image.NewNRGBA(image.Rect(0, 0, len(rows[0]), len(rows)))
	for y, row := range rows {
		for x := range row {
			img.SetNRGBA(x, y, color.NRGBA{R: row[x], A: 255})
		}
	}
	var file bytes.Buffer
	png.Encode(&file, img)
	return asset.New(fstest.MapFS{"set.png": {Data: file.Bytes()}}, "")
}

func parse(json string) value.Value {
	v, err := value.Parse(json)
	if err != nil {
		panic(err)
	}
	return v
}

func small(set, tiles string, cells ...string) *Fields {
	return &Fields{Layout: Layout{TileWidth: 2, TileHeight: 2}, TileSets: parse(`[{"image": "set.png"` + set + `}]`), Tiles: parse(tiles), Cells: value.Strings(cells)}
}

func letters(m *Map, width, height int, time float64) string {
	var c paint.Canvas
	c.Reset(width, height, color.NRGBA{R: '.', A: 255})
	m.Draw(&c, time)
	var text []byte
	for i, img := 0, c.Render(nil); i < width*height; i++ {
		if text = append(text, img.Pix[4*i]); i%width == width-1 {
			text = append(text, '/')
		}
	}
	return string(text)
}

func TestTilesAreDrawnAsWritten(t *testing.T) {
	art := library("abef", "cdgh")
	for _, test := range []struct {
		fields *Fields
		time   float64
		want   string
	}{
		{small("", "[]", "2 . 1"), 0, "ef..ab/gh..cd/"},
		{small("", "[]", "1h 1V 1d"), 0, "bacdac/dcabbd/"},
		{small("", "[]", "1dh 1+2@1,1 #"), 0, "caab../dbcef./"},
		{small(`, "tileWidth": 3`, "[]", "1 . 1d"), 0, "abe.bd/cdg.eg/"},
		{small(`, "first": 7, "single": true, "offset": {"x": 1, "y": 0}`, "[]", "7"), 0, ".abef./.cdgh./"},
		{small(`, "tileWidth": 1, "tileHeight": 1, "margin": 1, "spacing": 1`, "[]", "1 2"), 0, "....../d.h.../"},
		{small("", `[{"tile": 1, "frames": [{"tile": 1, "seconds": 0.5}, {"tile": 2, "seconds": 1}]}]`, "1"), 2, "ef..../gh..../"},
	} {
		if got := letters(Read(test.fields, art, nil), 6, 2, test.time); got != test.want {
			t.Errorf("%v of %v gives %s, want %s", test.fields.Cells, test.fields.TileSets, got, test.want)
		}
	}
}

func TestCollisionComesFromMarksRulesAndTheMap(t *testing.T) {
	f := small("", `[{"tile": 2, "collision": "none"}, {"tile": 3, "collision": "oneWay"}]`, "1 2 3 . # 2+^ 3+1")
	for solid, want := range map[bool][]Collision{
		true:  {Solid, None, OneWay, None, Solid, OneWay, Solid, None},
		false: {None, None, OneWay, None, Solid, OneWay, OneWay, None},
	} {
		f.Solid = solid
		for column, m := 0, Read(f, nil, nil); column < len(want); column++ {
			if got := m.CollisionAt(column, 0); got != want[column] {
				t.Errorf("solid %v: column %d is %d, want %d", solid, column, got, want[column])
			}
		}
	}
}

func TestBadCellsAndSetsAreNamed(t *testing.T) {
	for want, f := range map[string]*Fields{
		`row 2 of the cells: its cell 2, "1x", is not a tile`:   small("", "[]", "1", "1 1x"),
		"row 1 of the cells holds tile 9, which no tile set":    small("", "[]", "9"),
		`the image "set.png", at 4×2, is smaller than one tile`: small(`, "tileWidth": 5`, "[]", "1"),
	} {
		if got := Read(f, library("abef", "cdgh"), nil).Problems(); len(got) != 1 || !strings.HasPrefix(got[0].Err.Error(), want) {
			t.Errorf("got %v, want %s", got, want)
		}
	}
}

func TestChangesGrowTheMapAndLeaveOtherRowsAlone(t *testing.T) {
	m := Read(small("", "[]", "1  2", "2 2"), nil, nil)
	f, _ := m.With(Changes{{1, 1}: nil, {3, 2}: {{Number: 1, Flip: Horizontal}, {Mark: Solid}}, {50, 50}: nil})
	if want := []string{"1  2", "2", ". . . 1h+#"}; !slices.Equal(f.Cells.Strings(), want) {
		t.Errorf("got %q, want %q", f.Cells.Strings(), want)
	}
	if _, err := m.With(Changes{{MaxSide, 0}: {{Number: 1}}}); err == nil {
		t.Error("the map grew past its limit")
	}
	rng, model := rand.New(rand.NewPCG(1, 1)), Changes{}
	m = Read(small("", "[]"), nil, nil)
	for range 500 {
		at := image.Pt(rng.IntN(12)-6, rng.IntN(12)-6)
		model[at] = nil
		for range rng.IntN(3) {
			model[at] = append(model[at], Tile{Number: 1 + rng.Int32N(9), Flip: Flip(rng.IntN(16)), Dx: int16(rng.IntN(3) - 1), Faded: uint8(rng.IntN(2))})
		}
		f, _ := m.With(Changes{at: model[at]})
		m = Read(&f, nil, m)
	}
	for at, want := range model {
		if got := m.At(at.X, at.Y); !slices.Equal(got, want) {
			t.Errorf("cell %v holds %v, want %v", at, got, want)
		}
	}
}

func TestEveryGridFindsItsCellsAndTheirNeighbours(t *testing.T) {
	for _, orientation := range []string{orthogonal, isometric, staggered, hexagonal} {
		for _, stagger := range [][2]string{{"x", "odd"}, {"y", "even"}} {
			g := newGrid(&Fields{Layout: Layout{TileWidth: 32, TileHeight: 24, HexSide: 10, Orientation: orientation, StaggerAxis: stagger[0], StaggerIndex: stagger[1]}})
			for i := range 25 {
				cell := image.Pt(i%5-2, i/5-2)
				outline, middle := g.CellOutline(nil, cell.X, cell.Y), g.CellBox(cell.X, cell.Y).Center()
				for k, corner := range outline {
					out := corner.Add(outline[(k+1)%len(outline)]).Mul(0.5).Sub(middle)
					inside, beyond := g.CellAt(middle.Add(out.Mul(0.9))), g.CellAt(middle.Add(out.Mul(1.1)))
					if inside != cell || !slices.Contains(g.neighbours(nil, cell), beyond.Sub(cell)) {
						t.Fatalf("%s %v: side %d of %v lies between %v and %v", orientation, stagger, k, cell, inside, beyond)
					}
				}
			}
		}
	}
}

func TestFloodStopsAtOtherTiles(t *testing.T) {
	m := Read(small("", "[]", "1 1 1 1", "1 . . 1", "1 1 1 ."), nil, nil)
	if got := m.Flood(image.Pt(1, 1), m.Cells()); len(got) != 2 {
		t.Errorf("flooded %v", got)
	}
}

func FuzzCellsReadBackAsWritten(f *testing.F) {
	f.Add("1 2hv+#  . 3d@-4,5%20+^ x 99999999999")
	f.Fuzz(func(t *testing.T, text string) {
		r := parseRow(text)
		for column := range r.cells {
			stack := r.stack(column, new([1]Tile))
			if again := parseRow(Cell(stack...)); again.err != nil || Cell(again.stack(0, new([1]Tile))...) != Cell(stack...) {
				t.Errorf("%v reads back as %v", stack, again)
			}
		}
	})
}

// BenchmarkGoalTiles draws one view of a small map and of a large one, which should cost the same.
func BenchmarkGoalTiles(b *testing.B) {
	art := library(slices.Repeat([]string{strings.Repeat("abcd", 16)}, 16)...)
	for name, side := range map[string]int{"100x100": 100, "1000x1000": 1000} {
		f := small("", "[]", slices.Repeat([]string{strings.Repeat("1 2h 3 4 ", side/4)}, side)...)
		f.TileWidth, f.TileHeight = 16, 16
		b.Run("read/"+name, func(b *testing.B) {
			for b.Loop() {
				Read(f, art, nil)
			}
		})
		b.Run("draw/"+name, func(b *testing.B) {
			var c paint.Canvas
			var frame *image.RGBA
			for m := Read(f, art, nil); b.Loop(); frame = c.Render(frame) {
				c.Reset(1280, 720, color.NRGBA{})
				c.Transform = geom.Shift(-100, -100)
				m.Draw(&c, 0)
			}
		})
	}
}
