package importers

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"io"
	"strconv"
	"strings"

	"github.com/klauspost/compress/zstd"

	"diorama/runtime/tile"
	"diorama/runtime/value"
)

// gid is a tile's number with its flips in the top four bits.
type gid uint32

func (g gid) number() int { return int(g & 0x0fffffff) }

func (g gid) flip() (flip tile.Flip) {
	for i, f := range [...]tile.Flip{tile.Horizontal, tile.Vertical, tile.Diagonal, tile.Turn120} {
		if g&(1<<(31-i)) != 0 {
			flip |= f
		}
	}
	return flip
}

func gidOf(v value.Value) gid { return gid(min(max(numberOf(v, 0), 0), 1<<32-1)) }

// chunk is a block of a layer's cells, row by row.
type chunk struct {
	cells image.Rectangle
	gids  []gid
}

// tiledChunk is the side of the blocks by which Tiled measures an infinite map.
const tiledChunk = 16

func (m *tiled) tileLayer(t *thing, layer value.Value, in inherited) {
	grid, err := m.grid(layer)
	if isLimit(err) {
		m.fail(m.file, fmt.Errorf("the layer %q: %w", t.name, err))
	} else if err != nil {
		m.warn(m.file, "the tiles of the layer %q are left out: %v", t.name, err)
	}
	uses := map[int]int{} // by tile number
	fields := cellRows(grid.cells, func(out []byte, column, row int) []byte {
		g := grid.gids[grid.index(column, row)]
		if g.number() == 0 {
			return out
		}
		if g.number() > tile.MaxNumber {
			m.warn(m.file, "tiles of the layer %q with numbers above %d are left out", t.name, tile.MaxNumber)
			return out
		}
		uses[g.number()]++
		flip := g.flip()
		if m.orientation != "hexagonal" {
			flip &^= tile.Turn120
		}
		if flip == 0 {
			return strconv.AppendInt(out, int64(g.number()), 10)
		}
		return append(out, tile.Tile{Number: int32(g.number()), Flip: flip}.String()...)
	})
	fields = append(fields, m.palette(in, uses)...)
	if m.orientation == "isometric" {
		t.at.X += float64((whole(m.doc, "height")*m.cell.X)/2) - float64(m.cell.X/2)
	}
	if m.orientation == "staggered" || m.orientation == "hexagonal" {
		fields = append(fields, setText("staggerAxis", m.doc.Get("staggeraxis").Or(value.Str("y")).Str(), "y"),
			setText("staggerIndex", m.doc.Get("staggerindex").Or(value.Str("odd")).Str(), "odd"), setInt("hexSide", m.hexSide()))
	}
	t.add(component("tilemap", append(fields, setInt("tileWidth", m.cell.X), setInt("tileHeight", m.cell.Y),
		setText("orientation", m.orientation, "orthogonal"), setText("renderOrder", m.doc.Get("renderorder").Or(value.Str("right-down")).Str(), "right-down"))...))
}

func (c chunk) index(column, row int) int {
	return (row-c.cells.Min.Y)*c.cells.Dx() + column - c.cells.Min.X
}

// grid returns all of a layer's cells as one chunk.
func (m *tiled) grid(layer value.Value) (chunk, error) {
	if !layer.Get("chunks").IsSet() {
		if flag(m.doc, "infinite", false) && layer.Get("data").Len() == 0 && strings.TrimSpace(layer.Get("data").Str()) == "" {
			return chunk{}, nil
		}
		return m.chunk(layer, layer)
	}
	var chunks []chunk
	var all chunk
	for _, part := range layer.Get("chunks").Items() {
		c, err := m.chunk(layer, part)
		if err != nil {
			return chunk{}, err
		}
		chunks = append(chunks, c)
		c.each(func(at image.Point, _ gid) {
			corner := image.Pt(at.X&-tiledChunk, at.Y&-tiledChunk)
			all.cells = all.cells.Union(image.Rectangle{at, at.Add(image.Pt(1, 1))})
			m.used = m.used.Union(image.Rectangle{corner, corner.Add(image.Pt(tiledChunk, tiledChunk))})
		})
	}
	if err := m.reserve(all.cells.Dx(), all.cells.Dy()); err != nil {
		return chunk{}, err
	}
	all.gids = make([]gid, all.cells.Dx()*all.cells.Dy())
	for _, c := range chunks {
		c.each(func(at image.Point, g gid) { all.gids[all.index(at.X, at.Y)] = g })
	}
	return all, nil
}

// each visits the cells that hold a tile.
func (c chunk) each(visit func(image.Point, gid)) {
	for i, g := range c.gids {
		if g != 0 {
			visit(c.cells.Min.Add(image.Pt(i%c.cells.Dx(), i/c.cells.Dx())), g)
		}
	}
}

func (m *tiled) chunk(layer, part value.Value) (chunk, error) {
	corner, size := pt(part, "x", "y"), pt(part, "width", "height")
	if err := m.reserve(size.X, size.Y); err != nil {
		return chunk{}, err
	}
	gids, err := decodeCells(part.Get("data"), layer.Get("encoding").Str(), layer.Get("compression").Str(), size.X*size.Y)
	if err == nil && len(gids) < size.X*size.Y {
		err = fmt.Errorf("its data has %d cells, where its stated size is %d×%d", len(gids), size.X, size.Y)
	} else if err == nil && len(gids) > size.X*size.Y {
		err = fmt.Errorf("its data has more cells than its stated size of %d×%d", size.X, size.Y)
	}
	if err != nil {
		return chunk{}, err
	}
	return chunk{image.Rectangle{corner, corner.Add(size)}, gids}, nil
}

// decodeCells reads a layer's data. It stops one cell past the count, however much more the data would expand to.
func decodeCells(data value.Value, encoding, compression string, count int) (gids []gid, err error) {
	switch {
	case data.Kind() == value.KindList:
		gids = make([]gid, data.Len())
		for i, item := range data.Items() {
			gids[i] = gidOf(item)
		}
		return gids, nil
	case encoding == "csv":
		gids = make([]gid, 0, min(count, len(data.Str())))
		for word := range strings.FieldsFuncSeq(data.Str(), func(r rune) bool { return r == ',' || r <= ' ' }) {
			n, err := strconv.ParseUint(word, 10, 32)
			if err != nil {
				return nil, fmt.Errorf("its cell %d, %s, is not a tile's number", len(gids)+1, value.Str(word))
			}
			gids = append(gids, gid(n))
		}
		return gids, nil
	case encoding != "base64":
		return nil, fmt.Errorf("its data has the unknown encoding %q", encoding)
	}
	packed, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(strings.Join(strings.Fields(data.Str()), ""), "="))
	if err != nil {
		return nil, errors.New("its base64 data is damaged")
	}
	words, err := unpack(packed, compression, 4*(count+1))
	gids = make([]gid, len(words)/4)
	for i := range gids {
		gids[i] = gid(binary.LittleEndian.Uint32(words[4*i:]))
	}
	return gids, err
}

func unpack(packed []byte, compression string, limit int) (data []byte, err error) {
	var from io.Reader = bytes.NewReader(packed)
	switch compression {
	case "":
	case "gzip":
		from, err = gzip.NewReader(from)
	case "zlib":
		from, err = zlib.NewReader(from)
	case "zstd":
		var decoder *zstd.Decoder
		if decoder, err = zstd.NewReader(from, zstd.WithDecoderConcurrency(1), zstd.WithDecoderLowmem(true), zstd.WithDecoderMaxWindow(4*maxCells)); err == nil {
			defer decoder.Close()
			from = decoder
		}
	default:
		return nil, fmt.Errorf("its data has the unknown compression %q", compression)
	}
	if err == nil {
		data, err = io.ReadAll(io.LimitReader(from, int64(limit)))
	}
	if err != nil {
		return nil, fmt.Errorf("its %s data is damaged (%w)", compression, err)
	}
	return data, nil
}
