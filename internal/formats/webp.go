package formats

import (
	"bytes"
	"encoding/binary"
	"image"
	"slices"

	"golang.org/x/image/webp"

	"diorama/runtime/asset"
)

func readWebP(data []byte) (*asset.Image, error) {
	config, err := webp.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	size, chunks := image.Pt(config.Width, config.Height), data[12:]
	var frames [][]byte
	for name, body := range asset.Chunks(chunks) {
		if name == "ANMF" && len(body) >= 16 {
			frames = append(frames, body)
		}
	}
	if err := asset.CheckSize(size, max(len(frames), 1)); err != nil {
		return nil, err
	}
	if frames == nil {
		picture, err := decodeWebP(chunks, size)
		if err != nil {
			return nil, err
		}
		return asset.NewImage(picture).Upright(asset.Chunk(chunks, "EXIF")), nil
	}
	var patches []patch
	for _, body := range frames {
		number := func(i int) int { return int(binary.LittleEndian.Uint32(body[3*i:]) & 0xffffff) }
		p, own := patch{at: image.Pt(2*number(0), 2*number(1)), seconds: float64(number(4)) / 1000, replaces: body[15]&2 != 0, clears: body[15]&1 != 0}, image.Pt(number(2)+1, number(3)+1)
		if own.X > size.X || own.Y > size.Y {
			return nil, errOffCanvas
		}
		if p.picture, err = decodeWebP(body[16:], own); err != nil {
			return nil, err
		}
		patches = append(patches, p)
	}
	plays := 0
	if head := asset.Chunk(chunks, "ANIM"); len(head) >= 6 {
		plays = int(binary.LittleEndian.Uint16(head[4:]))
	}
	return animate(size, patches, plays)
}

// decodeWebP decodes the chunks of one picture. It makes them a file of their own, since the library reads no animation.
func decodeWebP(chunks []byte, size image.Point) (image.Image, error) {
	chunk := func(name string, body []byte) []byte {
		return slices.Concat(binary.LittleEndian.AppendUint32([]byte(name), uint32(len(body))), body, make([]byte, len(body)%2))
	}
	w, h := size.X-1, size.Y-1
	head := []byte{0, 0, 0, 0, byte(w), byte(w >> 8), 0, byte(h), byte(h >> 8), 0}
	pixels := chunk("VP8 ", asset.Chunk(chunks, "VP8 "))
	if lossless := asset.Chunk(chunks, "VP8L"); lossless != nil {
		pixels = chunk("VP8L", lossless)
	} else if alpha := asset.Chunk(chunks, "ALPH"); alpha != nil {
		head[0], pixels = 1<<4, append(chunk("ALPH", alpha), pixels...)
	}
	picture, err := webp.Decode(bytes.NewReader(chunk("RIFF", slices.Concat([]byte("WEBP"), chunk("VP8X", head), pixels))))
	switch lossy := picture.(type) {
	case *image.YCbCr:
		picture = fromVideoRange(lossy, func(int, int) uint8 { return 255 })
	case *image.NYCbCrA:
		picture = fromVideoRange(&lossy.YCbCr, func(x, y int) uint8 { return lossy.A[lossy.AOffset(x, y)] })
	}
	return picture, err
}

// fromVideoRange converts by BT.601, in which white is 235. The standard library would take it for a JPEG's full range.
// Colour is stored for every second pixel each way, and is blended between them.
func fromVideoRange(src *image.YCbCr, alpha func(x, y int) uint8) *image.NRGBA {
	out, last := image.NewNRGBA(src.Rect), src.Rect.Max.Sub(image.Pt(1, 1))
	beside := func(i, last int) int { return min(max(i+2*(i&1)-1, 0), last) }
	clamp := func(v int) uint8 { return uint8(min(max((v+1<<15)>>16, 0), 255)) }
	for y := range src.Rect.Max.Y {
		for x := range src.Rect.Max.X {
			x2, y2 := beside(x, last.X), beside(y, last.Y)
			own, across, down, far := src.COffset(x, y), src.COffset(x2, y), src.COffset(x, y2), src.COffset(x2, y2)
			blend := func(c []uint8) int { return (9*int(c[own])+3*int(c[across])+3*int(c[down])+int(c[far])+8)/16 - 128 }
			light, blue, red := 76309*(int(src.Y[src.YOffset(x, y)])-16), blend(src.Cb), blend(src.Cr)
			p := out.Pix[out.PixOffset(x, y):]
			p[0], p[1], p[2], p[3] = clamp(light+104597*red), clamp(light-25675*blue-53279*red), clamp(light+132201*blue), alpha(x, y)
		}
	}
	return out
}
