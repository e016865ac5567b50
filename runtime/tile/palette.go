package tile

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"slices"
	"sort"
	"sync/atomic"

	"diorama/runtime/asset"
	"diorama/runtime/exact"
	"diorama/runtime/geom"
	"diorama/runtime/value"
)

// Palette is what a map's tile numbers mean.
type Palette struct {
	Sets     []*Set // by their first number
	Terrains []*Terrain

	pieces     map[int32]*choice // the tiles of terrains, by number
	terrainErr error

	rules    map[int]*rule
	usual    Collision
	overhang geom.Rect // how far pictures reach from the bottom left of their cell

	cellSize   geom.Vec
	shaped     bool    // whether any tile has a Shape
	shapeReach float64 // the furthest that one reaches out of its cell
}

// Set is an image cut into numbered tiles, row by row.
type Set struct {
	Index          int // in the tileSets field
	Path           string
	First, Count   int
	Columns        int
	Size           image.Point // of a tile
	Err            error       // why it has no tiles
	image          *asset.Image
	area           image.Rectangle // of the image
	margin, stride image.Point
	offset         geom.Vec
	cuts           []atomic.Pointer[asset.Image] // made on first use
}

// rule is what the tiles field says of one tile.
type rule struct {
	collision Collision
	frames    []frame
	tags      []string
	outlines  []Outline
	shapes    [shapeFlips + 1]*Shape
}

type frame struct {
	number int
	end    float64 // in seconds from the start of the loop
}

const maxSetTiles = 1 << 20

func readPalette(f *Fields, library *asset.Library) *Palette {
	p := &Palette{rules: map[int]*rule{}, cellSize: newGrid(f).cell}
	if f.Solid {
		p.usual = Solid
	}
	for i, record := range f.TileSets.Items() {
		s := readSet(record, image.Pt(f.TileWidth, f.TileHeight), library)
		s.Index, p.Sets = i, append(p.Sets, s)
		long := exact.Hypot(float64(s.Size.X), float64(s.Size.Y)) // it may be turned
		if f.Orientation != hexagonal {
			long = float64(max(s.Size.X, s.Size.Y))
		}
		spare := (long - float64(min(s.Size.X, s.Size.Y))) / 2
		p.overhang = p.overhang.Union(geom.Rect{Min: s.offset.Add(geom.Vec{X: -spare, Y: -long}), Max: s.offset.Add(geom.Vec{X: long, Y: spare})})
	}
	slices.SortStableFunc(p.Sets, func(a, b *Set) int { return cmp.Compare(a.First, b.First) })
	for _, record := range f.Tiles.Items() {
		number, r := record.Get("tile").Int(), readRule(record, p.usual)
		p.placeShapes(number, r)
		p.rules[number] = r
	}
	p.readTerrains(f.Terrains)
	return p
}

func readSet(v value.Value, cell image.Point, library *asset.Library) *Set {
	s := &Set{Path: v.Get("image").Str(), First: max(v.Get("first").Int(), 1), offset: v.Get("offset").Vec(),
		Size: image.Pt(cmp.Or(v.Get("tileWidth").Int(), cell.X, 1), cmp.Or(v.Get("tileHeight").Int(), cell.Y, 1))}
	if s.Path == "" {
		return s
	}
	if s.image, s.Err = library.Image(s.Path); s.Err != nil {
		return s
	}
	if key := v.Get("colorKey").Color(); key.A != 0 {
		s.image = s.image.Keyed(key)
	}
	margin, spacing, whole := v.Get("margin").Int(), v.Get("spacing").Int(), Region(v.Get("region"), s.image.Size())
	if v.Get("single").Bool() {
		s.Size, margin, spacing = whole.Size(), 0, 0
	}
	s.margin, s.stride = whole.Min.Add(image.Pt(margin, margin)), s.Size.Add(image.Pt(spacing, spacing))
	room := whole.Max.Sub(s.margin).Sub(s.Size)
	if s.area = whole; v.Get("ragged").Bool() {
		room = whole.Max.Sub(s.margin).Sub(image.Pt(1, 1))
	}
	if room.X >= 0 && room.Y >= 0 && !whole.Empty() {
		s.Columns = room.X/s.stride.X + 1
		s.Count = min(s.Columns*(room.Y/s.stride.Y+1), maxSetTiles)
	} else {
		s.Err = fmt.Errorf("the image %q, at %d×%d, is smaller than one tile of %d×%d", s.Path, whole.Dx(), whole.Dy(), s.Size.X, s.Size.Y)
	}
	s.cuts = make([]atomic.Pointer[asset.Image], s.Count)
	return s
}

// Region returns the part of an image that a record {x, y, width, height} names.
// A width or height of 0 runs to the image's edge.
func Region(v value.Value, size image.Point) image.Rectangle {
	x, y := v.Get("x").Int(), v.Get("y").Int()
	r := image.Rect(x, y, x+cmp.Or(v.Get("width").Int(), size.X), y+cmp.Or(v.Get("height").Int(), size.Y))
	return r.Intersect(image.Rectangle{Max: size})
}

func readRule(v value.Value, usual Collision) *rule {
	r := &rule{collision: usual, tags: v.Get("tags").Strings(), outlines: readOutlines(v.Get("shapes"))}
	if own, ok := ParseCollision(v.Get("collision").Str()); ok {
		r.collision = own
	}
	end := 0.0
	for _, f := range v.Get("frames").Items() {
		if seconds := f.Get("seconds").Num(); seconds > 0 {
			end += seconds
			r.frames = append(r.frames, frame{f.Get("tile").Int(), end})
		}
	}
	return r
}

// Collision returns how a tile collides.
func (p *Palette) Collision(number int) Collision {
	if r := p.rules[number]; r != nil {
		return r.collision
	}
	return p.usual
}

// Tags returns the words that a tile is tagged with.
func (p *Palette) Tags(number int) []string {
	if r := p.rules[number]; r != nil {
		return r.tags
	}
	return nil
}

// Animated reports whether a tile has frames.
func (p *Palette) Animated(number int) bool {
	return p.rules[number] != nil && len(p.rules[number].frames) > 0
}

// Picture returns a tile's picture at some time, in seconds, or nil if no set has it.
func (p *Palette) Picture(number int, time float64) *asset.Image {
	img, _ := p.picture(number, time)
	return img
}

func (p *Palette) picture(number int, time float64) (*asset.Image, geom.Vec) {
	if r := p.rules[number]; r != nil && len(r.frames) > 0 {
		last := len(r.frames) - 1
		time = exact.Mod(time+1e-9, r.frames[last].end)
		number = r.frames[sort.Search(last, func(i int) bool { return r.frames[i].end > time })].number
	}
	s := p.SetOf(number)
	if s == nil {
		return nil, geom.Vec{}
	}
	return s.cut(number - s.First), s.offset
}

// SetOf returns the set that has a tile, or nil.
func (p *Palette) SetOf(number int) *Set {
	i := sort.Search(len(p.Sets), func(i int) bool { return p.Sets[i].First > number }) - 1
	if i < 0 || number-p.Sets[i].First >= p.Sets[i].Count {
		return nil
	}
	return p.Sets[i]
}

func (s *Set) cut(index int) *asset.Image {
	img := s.cuts[index].Load()
	if img == nil {
		corner := s.margin.Add(image.Pt(index%s.Columns*s.stride.X, index/s.Columns*s.stride.Y))
		box := image.Rectangle{corner, corner.Add(s.Size)}
		if img = s.image.Cut(box.Intersect(s.area)); !box.In(s.area) {
			img = padded(img, s.Size)
		}
		s.cuts[index].Store(img)
	}
	return img
}

// padded returns a picture at the top left of a clear one of some size.
func padded(img *asset.Image, size image.Point) *asset.Image {
	whole := image.NewRGBA(image.Rectangle{Max: size})
	for _, at := range CellsIn(image.Rectangle{Max: img.Size()}) {
		whole.SetRGBA(at.X, at.Y, pixel(img, at))
	}
	return asset.NewImage(whole)
}

func pixel(img *asset.Image, at image.Point) color.RGBA {
	pix, stride := img.Pixels()
	p := pix[at.Y*stride+at.X]
	return color.RGBA{uint8(p), uint8(p >> 8), uint8(p >> 16), uint8(p >> 24)}
}
