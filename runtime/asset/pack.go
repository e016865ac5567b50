package asset

import (
	"bytes"
	"encoding/json"
	"errors"
	"image"
	"image/png"
	"slices"
)

// packMark starts an animation or a drawing as an export holds it: then come a line of JSON and some PNG files.
const packMark = "\x89Diorama picture\n"

type packHead struct {
	Lengths []int     // of the PNG files: the frames, or else a drawing at each of its sizes
	Seconds []float64 // of each frame
	Tags    []Tag
}

// Pack returns a file that a player reads as this very image.
func (m *Image) Pack() []byte {
	if m.extras == nil {
		return m.png()
	}
	var head packHead
	var files [][]byte
	if sheet := m.Animation(); sheet != nil {
		head.Tags = sheet.Tags
		for _, f := range sheet.Frames {
			files, head.Seconds = append(files, f.Image.png()), append(head.Seconds, f.Seconds)
		}
	} else {
		files = append(files, m.png())
		for level := range m.extras.finer {
			files = append(files, m.Finer(float64(int(2)<<level)).png())
		}
	}
	for _, file := range files {
		head.Lengths = append(head.Lengths, len(file))
	}
	line, _ := json.Marshal(head) // its numbers are finite
	return slices.Concat([]byte(packMark), line, []byte("\n"), slices.Concat(files...))
}

func (m *Image) png() []byte {
	straight := image.NewNRGBA(image.Rectangle{Max: m.size})
	for y := range m.size.Y {
		for x, p := range m.pix[y*m.stride:][:m.size.X] {
			if a, to := p>>24, straight.Pix[y*straight.Stride+4*x:]; a > 0 {
				to[0], to[1], to[2], to[3] = uint8((p&255*255+a/2)/a), uint8((p>>8&255*255+a/2)/a), uint8((p>>16&255*255+a/2)/a), uint8(a)
			}
		}
	}
	var out bytes.Buffer
	_ = png.Encode(&out, straight) // memory takes it all
	return out.Bytes()
}

var errPack = errors.New("its parts do not fit together")

func unpack(data []byte) (*Image, error) {
	var head packHead
	line, data, _ := bytes.Cut(data, []byte("\n"))
	if err := json.Unmarshal(line, &head); err != nil {
		return nil, err
	}
	var files [][]byte
	for _, length := range head.Lengths {
		if length < 0 || length > len(data) {
			return nil, errPack
		}
		files, data = append(files, data[:length]), data[length:]
	}
	if files == nil || head.Seconds != nil && len(head.Seconds) != len(files) || slices.ContainsFunc(head.Tags, func(t Tag) bool {
		return len(t.Frames) == 0 || slices.Min(t.Frames) < 0 || slices.Max(t.Frames) >= len(files)
	}) {
		return nil, errPack
	}
	first, err := decodePNG(files[0])
	if err != nil {
		return nil, err
	}
	sized := func(file int, size image.Point) *Image {
		if file >= len(files) {
			return nil
		}
		if config, err := png.DecodeConfig(bytes.NewReader(files[file])); err != nil || image.Pt(config.Width, config.Height) != size {
			return nil
		}
		img, _ := decodePNG(files[file])
		return img
	}
	if head.Seconds == nil {
		return Scalable(first, func(times int) *Image { return sized(times, first.size.Mul(1<<times)) }, nil), nil
	}
	if err := CheckSize(first.size, len(files)); err != nil {
		return nil, err
	}
	frames := []Frame{WholeFrame(first, head.Seconds[0])}
	for i := 1; i < len(files); i++ {
		img := sized(i, first.size)
		if img == nil {
			return nil, errPack
		}
		frames = append(frames, WholeFrame(img, head.Seconds[i]))
	}
	return Animated(frames, head.Tags, 0), nil
}
