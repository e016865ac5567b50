package formats

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"image/draw"
	"image/gif"
	"image/png"
	"iter"
	"slices"

	"github.com/kovidgoyal/imaging/apng"

	"diorama/runtime/asset"
)

// patch is a frame as GIF, PNG and WebP store it: what changes on a canvas.
type patch struct {
	picture  image.Image
	at       image.Point
	seconds  float64
	replaces bool // what lies under it; otherwise it is laid over that
	clears   bool // its place, after it has shown
	restores bool // what lay there before, after it has shown
}

var errOffCanvas = errors.New("a frame lies outside its canvas")

// animate lays patches on a canvas that starts clear, as browsers do. It plays so many times, or for 0 without end.
func animate(size image.Point, patches []patch, plays int) (*asset.Image, error) {
	if err := asset.CheckSize(size, len(patches)); err != nil {
		return nil, err
	}
	canvas := image.NewNRGBA(image.Rectangle{Max: size})
	var frames []asset.Frame
	for _, p := range patches {
		from, op, before := p.picture.Bounds(), draw.Over, canvas.Pix
		place := from.Sub(from.Min).Add(p.at)
		if p.restores {
			canvas.Pix = slices.Clone(before)
		}
		if p.replaces {
			op = draw.Src
		}
		draw.Draw(canvas, place, p.picture, from.Min, op)
		if p.seconds <= 0.01 { // browsers take that to mean the usual time
			p.seconds = 0
		}
		frames = append(frames, asset.WholeFrame(asset.NewImage(canvas), p.seconds))
		if canvas.Pix = before; p.clears {
			draw.Draw(canvas, place, image.Transparent, image.Point{}, draw.Src)
		}
	}
	return asset.Animated(frames, nil, plays), nil
}

func readGIF(data []byte) (*asset.Image, error) {
	config, err := gif.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	size := image.Pt(config.Width, config.Height)
	count, end := gifFrames(data)
	if err := asset.CheckSize(size, max(count, 1)); err != nil {
		return nil, err
	}
	file, err := gif.DecodeAll(bytes.NewReader(append(data[:end:end], gifTrailer))) // browsers show one that is cut short, as far as it goes
	if err != nil {
		return nil, err
	}
	var patches []patch
	for i, picture := range file.Image {
		patches = append(patches, patch{picture: picture, at: picture.Rect.Min, seconds: float64(file.Delay[i]) / 100,
			clears: file.Disposal[i] == gif.DisposalBackground, restores: file.Disposal[i] == gif.DisposalPrevious})
	}
	plays := 0
	if file.LoopCount != 0 { // it counts the rounds after the first
		plays = max(file.LoopCount+1, 1)
	}
	return animate(size, patches, plays)
}

const gifExtension, gifImage, gifTrailer = 0x21, 0x2c, 0x3b

// gifFrames counts the whole frames of a GIF without decoding them, and returns where the last one ends.
func gifFrames(data []byte) (count, end int) {
	palette := func(flags byte) int { return int(flags>>7) * 6 << (flags & 7) }
	at := 13 + palette(data[10])
	for at+10 < len(data) && (data[at] == gifExtension || data[at] == gifImage) {
		isImage := data[at] == gifImage
		if isImage {
			at += 11 + palette(data[at+9])
		} else {
			at += 2
		}
		for at < len(data) && data[at] != 0 {
			at += 1 + int(data[at])
		}
		if at++; isImage && at <= len(data) {
			count, end = count+1, at
		}
	}
	return count, end
}

// pngChunks yields the names and bodies of a PNG's chunks.
func pngChunks(data []byte) iter.Seq2[string, []byte] {
	return func(yield func(string, []byte) bool) {
		for rest := data[8:]; len(rest) >= 12; {
			size := int(min(uint64(binary.BigEndian.Uint32(rest)), uint64(len(rest)-12)))
			if !yield(string(rest[4:8]), rest[8:8+size]) {
				return
			}
			rest = rest[12+size:]
		}
	}
}

func isAnimatedPNG(data []byte) bool {
	if asset.HasAt(data, 0, "\x89PNG\r\n\x1a\n") {
		for name := range pngChunks(data) {
			if name == "acTL" || name == "IDAT" {
				return name == "acTL"
			}
		}
	}
	return false
}

func readAnimatedPNG(data []byte) (*asset.Image, error) {
	config, err := png.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	size, count := image.Pt(config.Width, config.Height), 0
	for name, body := range pngChunks(data) {
		if name == "fcTL" && len(body) >= 12 {
			if count++; int64(binary.BigEndian.Uint32(body[4:])) > int64(size.X) || int64(binary.BigEndian.Uint32(body[8:])) > int64(size.Y) {
				return nil, errOffCanvas
			}
		}
	}
	if err := asset.CheckSize(size, count); err != nil {
		return nil, err
	}
	file, err := apng.DecodeAll(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	var patches []patch
	for _, f := range file.Frames {
		if !f.IsDefault && f.Image != nil {
			patches = append(patches, patch{f.Image, image.Pt(f.XOffset, f.YOffset), f.GetDelay(), f.BlendOp == apng.BLEND_OP_SOURCE,
				f.DisposeOp == apng.DISPOSE_OP_BACKGROUND, f.DisposeOp == apng.DISPOSE_OP_PREVIOUS})
		}
	}
	return animate(size, patches, int(file.LoopCount))
}
