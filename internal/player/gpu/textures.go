package gpu

import (
	"encoding/binary"
	"image"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"diorama/runtime/asset"
)

const (
	maxTextureSide = 4096 // which every GPU with WebGL 2 takes
	firstAtlasSide = 1024
	// A larger image has a texture of its own.
	maxSharedSide, maxSharedArea = 1024, 512 * 512
	shelfStep                    = 8   // the heights of shelves are multiples of this
	framesKept                   = 600 // before a texture of its own goes, if it is not drawn
)

// textures holds images on the GPU. Small ones stand on the shelves of one atlas, which starts
// afresh when it is full, at twice the size while it can.
type textures struct {
	atlas   *ebiten.Image
	shelves map[int]image.Point // by height: the next free place
	top     int                 // of the rows that no shelf has
	places  map[*asset.Image]*place
	frame   int
	bytes   []byte

	lastImage *asset.Image // runs of one image are common
	last      *place
}

// place is where an image's top left is.
type place struct {
	texture *ebiten.Image
	x, y    float32
	drawn   int // in which frame, last
}

func newTexture(size image.Point) *ebiten.Image {
	return ebiten.NewImageWithOptions(image.Rectangle{Max: size}, &ebiten.NewImageOptions{Unmanaged: true})
}

func (t *textures) beginFrame() {
	t.frame, t.lastImage = t.frame+1, nil
	if t.atlas == nil {
		t.places, t.shelves = map[*asset.Image]*place{}, map[int]image.Point{}
		t.atlas = newTexture(image.Pt(firstAtlasSide, firstAtlasSide))
	}
	if t.frame%framesKept != 0 {
		return
	}
	for img, at := range t.places {
		if at.texture != t.atlas && t.frame-at.drawn > framesKept {
			at.texture.Deallocate()
			delete(t.places, img)
		}
	}
}

// find returns nil for an image that has to be added.
func (t *textures) find(img *asset.Image) *place {
	if img != t.lastImage {
		at := t.places[img]
		if at == nil {
			return nil
		}
		t.lastImage, t.last, at.drawn = img, at, t.frame
	}
	return t.last
}

func shared(size image.Point) bool {
	return max(size.X, size.Y) <= maxSharedSide && size.X*size.Y <= maxSharedArea
}

func shelfHeight(size image.Point) int { return (size.Y + shelfStep - 1) / shelfStep * shelfStep }

// nextPlace returns where in the atlas an image would go, which may be below its end.
func (t *textures) nextPlace(size image.Point) image.Point {
	if at, ok := t.shelves[shelfHeight(size)]; ok && at.X+size.X <= t.atlas.Bounds().Dx() {
		return at
	}
	return image.Pt(0, t.top)
}

func (t *textures) hasRoom(size image.Point) bool {
	return !shared(size) || t.nextPlace(size).Y+shelfHeight(size) <= t.atlas.Bounds().Dy()
}

// makeRoom empties the atlas. What reads it must have been drawn.
func (t *textures) makeRoom() {
	for img, at := range t.places {
		if at.texture == t.atlas {
			delete(t.places, img)
		}
	}
	clear(t.shelves)
	t.top, t.lastImage = 0, nil
	if size := t.atlas.Bounds().Size(); size.X < maxTextureSide {
		t.atlas.Deallocate()
		t.atlas = newTexture(size.Mul(2))
	}
}

// add uploads an image for which there is room.
func (t *textures) add(img *asset.Image) *place {
	texture, size := t.atlas, img.Size()
	var corner image.Point
	if shared(size) {
		corner = t.nextPlace(size)
		t.shelves[shelfHeight(size)], t.top = corner.Add(image.Pt(size.X, 0)), max(t.top, corner.Y+shelfHeight(size))
	} else {
		texture = newTexture(size)
	}
	t.write(texture, corner, img)
	t.places[img] = &place{texture, float32(corner.X), float32(corner.Y), t.frame}
	return t.places[img]
}

// write copies an image a strip at a time, so that a huge one needs no huge buffer.
func (t *textures) write(texture *ebiten.Image, corner image.Point, img *asset.Image) {
	const stripHeight = 256
	pix, stride := img.Pixels()
	for top, size := 0, img.Size(); top < size.Y; top += stripHeight {
		strip := image.Rect(0, top, size.X, min(top+stripHeight, size.Y))
		t.bytes = slices.Grow(t.bytes[:0], 4*strip.Dx()*strip.Dy())
		for y := strip.Min.Y; y < strip.Max.Y; y++ {
			for _, pixel := range pix[y*stride:][:size.X] {
				t.bytes = binary.LittleEndian.AppendUint32(t.bytes, pixel)
			}
		}
		texture.SubImage(strip.Add(corner)).(*ebiten.Image).WritePixels(t.bytes)
	}
}
