package aseprite

import (
	"bytes"
	"cmp"
	"compress/zlib"
	"fmt"
	"image"
	"image/color"
	"io"
	"slices"

	"diorama/runtime/asset"
)

// maxWork is the most pixels in all the cels that show.
const maxWork = 4 * asset.MaxAnimationPixels

func (s *sprite) flatten() (*asset.Image, error) {
	if err := s.checkLimits(); err != nil {
		return nil, err
	}
	canvas := image.NewNRGBA(image.Rectangle{Max: s.size})
	var frames []asset.Frame
	for i, f := range s.frames {
		clear(canvas.Pix)
		if err := s.drawGroup(canvas, &s.root, s.plan(f), f); err != nil {
			return nil, fmt.Errorf("frame %d: %w", i+1, err)
		}
		frames = append(frames, asset.WholeFrame(asset.NewImage(canvas), f.seconds))
	}
	return asset.Animated(frames, s.tags, 0), nil
}

// checkLimits goes by what the cels claim, before any is unpacked.
func (s *sprite) checkLimits() error {
	area := func(size image.Point) int { return size.X * size.Y }
	work := 0
	for _, set := range s.tileSets {
		work += min(min(area(set.size), maxWork+1)*set.count, maxWork+1)
	}
	for _, f := range s.frames {
		work += (len(s.plan(f)) - 1) * area(s.size) // a canvas for each group
		for index, c := range f.cels {
			l := s.layers[index]
			if c.size.X > asset.MaxImageSide || c.size.Y > asset.MaxImageSide {
				return asset.Refusef("a cel of the layer %q is %d×%d, over the limit of %d pixels an image side", l.name, c.size.X, c.size.Y, asset.MaxImageSide)
			}
			if work += area(c.size); c.kind != tileCel {
				continue
			}
			set := s.tileSets[l.tileSet]
			if set == nil {
				return asset.Refusef("the tiles of its layer %q are kept in another file; convert that to a plain layer", l.name)
			}
			work += area(image.Rect(0, 0, c.size.X*set.size.X, c.size.Y*set.size.Y).Intersect(image.Rectangle{Max: s.size}.Sub(c.at)).Size())
		}
		if work > maxWork {
			return asset.Refusef("its layers are over the limit of %d million pixels in all frames", maxWork/1_000_000)
		}
	}
	return nil
}

// plan returns, for each group that has a canvas of its own, the layers to draw in a frame, lowest first.
func (s *sprite) plan(f frame) map[*layer][]*layer {
	members := map[*layer][]*layer{&s.root: nil}
	for index := range f.cels {
		for l, known := s.layers[index], false; !known; l = l.parent {
			group := l.parent
			if s.flags&groupsAreComposed == 0 {
				group = &s.root
			}
			_, known = members[group]
			members[group] = append(members[group], l)
		}
	}
	z := func(l *layer) int {
		if c := f.cels[l.index]; c != nil {
			return c.z
		}
		return 0
	}
	for _, layers := range members {
		slices.SortFunc(layers, func(a, b *layer) int { return cmp.Or(a.index+z(a)-b.index-z(b), z(a)-z(b)) })
	}
	return members
}

func (s *sprite) drawGroup(canvas *image.NRGBA, group *layer, plan map[*layer][]*layer, f frame) error {
	for _, l := range plan[group] {
		mode := modeOf(l.mode, s.depth == 2)
		if c := f.cels[l.index]; c != nil {
			ink, size, err := s.inkOf(l, c, f.palette)
			if err != nil {
				return fmt.Errorf("the layer %q: %w", l.name, err)
			}
			lay(canvas, image.Rectangle{c.at, c.at.Add(size)}, ink, mode, times(c.opacity, l.opacity))
			continue
		}
		own := image.NewNRGBA(canvas.Rect)
		if err := s.drawGroup(own, l, plan, f); err != nil {
			return err
		}
		lay(canvas, own.Rect, own.NRGBAAt, mode, l.opacity)
	}
	return nil
}

func lay(canvas *image.NRGBA, place image.Rectangle, ink func(x, y int) color.NRGBA, mode mode, opacity int) {
	within := place.Intersect(canvas.Rect)
	for y := within.Min.Y; y < within.Max.Y; y++ {
		for x := within.Min.X; x < within.Max.X; x++ {
			if top := ink(x-place.Min.X, y-place.Min.Y); top.A > 0 {
				canvas.SetNRGBA(x, y, blend(canvas.NRGBAAt(x, y), top, mode, opacity))
			}
		}
	}
}

// inkOf returns the colour at each pixel of a cel, and its size in pixels.
func (s *sprite) inkOf(l *layer, c *cel, palette *[256]color.NRGBA) (ink func(x, y int) color.NRGBA, size image.Point, err error) {
	pixel := func(pixels []byte, i int) color.NRGBA {
		switch p := pixels[i*s.depth:]; {
		case s.depth == 4:
			return color.NRGBA{p[0], p[1], p[2], p[3]}
		case s.depth == 2:
			return color.NRGBA{p[0], p[0], p[0], p[1]}
		case p[0] != s.transparent || l.background:
			return palette[p[0]]
		}
		return color.NRGBA{}
	}
	data, count := c.data, c.size.X*c.size.Y
	if c.kind != tileCel {
		if c.kind == packedCel {
			data, err = unpack(data, count*s.depth)
		} else if len(data) < count*s.depth {
			err = errShort
		}
		return func(x, y int) color.NRGBA { return pixel(data, y*c.size.X+x) }, c.size, err
	}
	set := s.tileSets[l.tileSet]
	w, h := set.size.X, set.size.Y
	if data, err = unpack(data, count*c.tileBytes); err == nil && set.pixels == nil {
		set.pixels, err = unpack(set.data, set.count*w*h*s.depth)
	}
	return func(x, y int) color.NRGBA {
		tile := uint32((&reader{rest: data[(y/h*c.size.X+x/w)*c.tileBytes:]}).number(c.tileBytes))
		if x, y = x%w, y%h; tile&c.flipX != 0 {
			x = w - 1 - x
		}
		if tile&c.flipY != 0 {
			y = h - 1 - y
		}
		if tile&c.swapXY != 0 {
			x, y = y, x
		}
		number := int(tile & c.number)
		if number >= set.count || number == 0 && set.zeroIsEmpty || x >= w || y >= h {
			return color.NRGBA{}
		}
		return pixel(set.pixels, (number*h+y)*w+x)
	}, image.Pt(c.size.X*w, c.size.Y*h), err
}

// unpack grows its result as the data comes, and not by what is claimed.
func unpack(data []byte, size int) ([]byte, error) {
	r, err := zlib.NewReader(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	data, _ = io.ReadAll(io.LimitReader(r, int64(size))) // only its length counts
	if len(data) < size {
		return nil, errShort
	}
	return data, nil
}
