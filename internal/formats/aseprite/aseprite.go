// Package aseprite reads Aseprite's own files, .aseprite and .ase, and flattens each frame as its export does.
package aseprite

import (
	"errors"
	"fmt"
	"image"
	"image/color"

	"diorama/runtime/asset"
)

const (
	headerSize = 128
	frameMagic = 0xf1fa
	maxNesting = 64 // of groups

	// The header's flags.
	layersHaveOpacity, groupsAreComposed = 1, 2
	// A layer's flags, and its kinds.
	visible, background, reference = 1, 8, 64
	groupLayer, tileLayer          = 1, 2
	// The kinds of cel.
	rawCel, linkedCel, packedCel, tileCel = 0, 1, 2, 3
)

type sprite struct {
	size        image.Point
	depth       int // bytes a pixel: indexed, grey or RGBA
	flags       int
	transparent byte // the index that is clear in all but the background
	root        layer
	layers      []*layer
	open        []*layer // the groups that the next layer may lie in, from the root down
	tileSets    map[int]*tileSet
	frames      []frame
	tags        []asset.Tag
	hasPalette  bool // of the newer kind, which the older must not replace
}

type layer struct {
	index, kind, mode, opacity, tileSet int
	shown, background                   bool
	parent                              *layer
	name                                string
}

type frame struct {
	seconds float64
	palette *[256]color.NRGBA
	cels    map[int]*cel // by layer
}

type cel struct {
	at, size                     image.Point // of a tile layer's, in tiles
	kind, opacity, z             int
	data                         []byte
	number, flipX, flipY, swapXY uint32 // the masks of a tile's bits
	tileBytes                    int
}

type tileSet struct {
	size         image.Point
	count        int
	zeroIsEmpty  bool
	data, pixels []byte // packed, and unpacked on first need
}

// reader takes little-endian numbers off some bytes. Past their end it gives zeros, and is short.
type reader struct {
	rest  []byte
	short bool
}

func (r *reader) take(n int) (taken []byte) {
	if n < 0 || n > len(r.rest) {
		r.short, n = true, len(r.rest)
	}
	taken, r.rest = r.rest[:n], r.rest[n:]
	return taken
}

func (r *reader) number(bytes int) (n int) {
	for i, b := range r.take(bytes) {
		n |= int(b) << (8 * i)
	}
	return n
}

func (r *reader) word() int          { return r.number(2) }
func (r *reader) signed() int        { return int(int16(r.word())) }
func (r *reader) long() int          { return r.number(4) }
func (r *reader) text() string       { return string(r.take(r.word())) }
func (r *reader) point() image.Point { return image.Pt(r.word(), r.word()) }

var errShort = errors.New("it is cut short")

// Is reports whether some data starts as such a file does.
func Is(data []byte) bool { return asset.HasAt(data, 4, "\xe0\xa5") && asset.HasAt(data, 13, "\x00") }

// Read returns the first frame of a file, with its Animation.
func Read(data []byte) (*asset.Image, error) {
	file := &reader{rest: data}
	r := &reader{rest: file.take(headerSize)}
	r.take(6)
	count := r.word()
	s := &sprite{size: r.point(), depth: r.word() / 8, flags: r.long(), tileSets: map[int]*tileSet{}, root: layer{shown: true}}
	s.open = []*layer{&s.root}
	usual := r.word() // milliseconds of a frame that gives none
	r.take(8)
	if s.transparent = byte(r.number(1)); file.short {
		return nil, errShort
	} else if s.depth != 1 && s.depth != 2 && s.depth != 4 {
		return nil, fmt.Errorf("it claims %d bits a pixel", 8*s.depth)
	} else if err := asset.CheckSize(s.size, count); err != nil {
		return nil, err
	}
	for i := range count {
		if err := s.readFrame(file, usual, count); err != nil {
			return nil, fmt.Errorf("frame %d: %w", i+1, err)
		}
	}
	if len(s.tags) > asset.MaxTags {
		return nil, asset.Refusef("it is over the limit of %d tags", asset.MaxTags)
	}
	return s.flatten()
}

func (s *sprite) readFrame(file *reader, usual, count int) error {
	r := &reader{rest: file.take(file.long() - 4)}
	magic, _, milliseconds := r.word(), r.word(), r.word()
	if r.take(6); file.short || r.short {
		return errShort
	} else if magic != frameMagic {
		return errors.New("it does not start as a frame does")
	}
	if milliseconds == 0 {
		milliseconds = usual
	}
	f := frame{seconds: float64(milliseconds) / 1000, palette: new([256]color.NRGBA), cels: map[int]*cel{}}
	if s.frames != nil {
		*f.palette = *s.frames[len(s.frames)-1].palette
	}
	for len(r.rest) >= 6 {
		chunk := &reader{rest: r.take(r.long() - 4)}
		var err error
		switch kind := chunk.word(); kind {
		case 0x0004, 0x0011:
			s.readOldPalette(chunk, f.palette, kind == 0x0011)
		case 0x2004:
			err = s.readLayer(chunk)
		case 0x2005:
			err = s.readCel(chunk, f)
		case 0x2018:
			s.readTags(chunk, count)
		case 0x2019:
			s.readPalette(chunk, f.palette)
		case 0x2023:
			s.readTileSet(chunk)
		}
		if r.short || chunk.short {
			return errShort
		} else if err != nil {
			return err
		}
	}
	s.frames = append(s.frames, f)
	return nil
}

func (s *sprite) readOldPalette(r *reader, palette *[256]color.NRGBA, sixBits bool) {
	part := func() uint8 {
		v := uint8(r.number(1))
		if sixBits {
			return v<<2 | v>>4
		}
		return v
	}
	index := 0
	for packets := r.word(); packets > 0 && !s.hasPalette && !r.short; packets-- {
		index += r.number(1)
		for range int(uint8(r.number(1)-1)) + 1 { // 0 means 256
			if ink := (color.NRGBA{part(), part(), part(), 255}); index < len(palette) {
				palette[index] = ink
			}
			index++
		}
	}
}

func (s *sprite) readPalette(r *reader, palette *[256]color.NRGBA) {
	_, first, last := r.long(), r.long(), r.long()
	r.take(8)
	for i := first; i <= min(last, len(palette)-1) && !r.short; i++ {
		named := r.word()&1 != 0
		if palette[i] = (color.NRGBA{uint8(r.number(1)), uint8(r.number(1)), uint8(r.number(1)), uint8(r.number(1))}); named {
			r.text()
		}
	}
	s.hasPalette = true
}

func (s *sprite) readLayer(r *reader) error {
	flags, kind, level := r.word(), r.word(), r.word()
	r.take(4)
	l := &layer{index: len(s.layers), kind: kind, mode: r.word(), opacity: r.number(1), background: flags&background != 0}
	r.take(3)
	if l.name = r.text(); kind == tileLayer {
		l.tileSet = r.long()
	}
	if level > maxNesting {
		return fmt.Errorf("its groups are nested more than %d deep", maxNesting)
	}
	if s.flags&layersHaveOpacity == 0 || l.background {
		l.opacity = 255
	}
	s.open = s.open[:min(level+1, len(s.open))]
	l.parent = s.open[len(s.open)-1]
	l.shown = l.parent.shown && flags&visible != 0 && flags&reference == 0
	if s.layers = append(s.layers, l); kind == groupLayer {
		s.open = append(s.open, l)
	}
	return nil
}

func (s *sprite) readCel(r *reader, f frame) error {
	index := r.word()
	c := &cel{at: image.Pt(r.signed(), r.signed()), opacity: r.number(1), kind: r.word(), z: r.signed()}
	if r.take(5); index >= len(s.layers) || !s.layers[index].shown || s.layers[index].kind == groupLayer {
		return nil
	}
	switch c.kind {
	case linkedCel:
		source := r.word()
		if source >= len(s.frames) || s.frames[source].cels[index] == nil {
			return nil // Aseprite too passes over it
		}
		linked := *s.frames[source].cels[index]
		linked.at, linked.opacity, linked.z = c.at, c.opacity, c.z
		c = &linked
	case rawCel, packedCel:
		c.size = r.point()
		c.data = r.rest
	case tileCel:
		c.size, c.tileBytes = r.point(), r.word()/8
		c.number, c.flipX, c.flipY, c.swapXY = uint32(r.long()), uint32(r.long()), uint32(r.long()), uint32(r.long())
		r.take(10)
		if c.data = r.rest; c.tileBytes < 1 || c.tileBytes > 4 {
			return fmt.Errorf("a tile of the layer %q claims %d bytes", s.layers[index].name, c.tileBytes)
		}
	default:
		return fmt.Errorf("the layer %q has a cel of the unknown kind %d", s.layers[index].name, c.kind)
	}
	f.cels[index] = c
	return nil
}

func (s *sprite) readTags(r *reader, frames int) {
	const reverse, pingPong = 1, 2
	count := r.word()
	for r.take(8); count > 0 && !r.short && len(s.tags) <= asset.MaxTags; count-- {
		from, to, direction, repeat := r.word(), min(r.word(), frames-1), r.number(1), r.word()
		r.take(10)
		if span := (asset.Span{Name: r.text(), From: from, To: to, Repeat: repeat, Reverse: direction&reverse != 0, PingPong: direction&pingPong != 0}); from <= to {
			s.tags = append(s.tags, span.Tag())
		}
	}
}

func (s *sprite) readTileSet(r *reader) {
	const linksFile, holdsTiles, zeroIsEmpty = 1, 2, 4
	id, flags := r.long(), r.long()
	set := &tileSet{count: r.long(), size: r.point(), zeroIsEmpty: flags&zeroIsEmpty != 0}
	r.take(16)
	if r.text(); flags&linksFile != 0 {
		r.take(8)
	}
	if flags&holdsTiles != 0 {
		set.data, s.tileSets[id] = r.take(r.long()), set
	}
}
