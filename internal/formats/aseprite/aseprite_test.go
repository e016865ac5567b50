package aseprite

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"image/color"
	"reflect"
	"slices"
	"strings"
	"testing"

	"diorama/runtime/asset"
)

// pack writes an int as a word, a string with its length, and the rest as it is.
func pack(parts ...any) (out []byte) {
	for _, part := range parts {
		switch p := part.(type) {
		case int:
			out = binary.LittleEndian.AppendUint16(out, uint16(p))
		case string:
			out = append(append(out, pack(len(p))...), p...)
		default:
			out, _ = binary.Append(out, binary.LittleEndian, p)
		}
	}
	return out
}

func sized(parts ...any) []byte { return pack(uint32(4+len(pack(parts...))), pack(parts...)) }

func zipped(data []byte) []byte {
	var out bytes.Buffer
	w := zlib.NewWriter(&out)
	w.Write(data)
	w.Close()
	return out.Bytes()
}

func frameOf(chunks ...[]byte) []byte {
	return sized(frameMagic, len(chunks), 50, [6]byte{}, slices.Concat(chunks...))
}

// fileOf is a sprite of 2×2 whose index 1 is clear.
func fileOf(bits int, flags uint32, frames ...[]byte) []byte {
	return sized(0xa5e0, len(frames), 2, 2, bits, flags, 100, [8]byte{}, byte(1), [99]byte{}, slices.Concat(frames...))
}

func layerOf(flags, kind, level, mode int, opacity byte) []byte {
	return sized(0x2004, flags, kind, level, 0, 0, mode, opacity, [3]byte{}, "art", uint32(7))
}

func celOf(layer, x, y, z, kind int, body ...any) []byte {
	return sized(0x2005, layer, x, y, byte(255), kind, z, [5]byte{}, pack(body...))
}

const red, green, blue uint32 = 0xff0000ff, 0xff00ff00, 0xffff0000

func row(layer, x, y int, pixels ...uint32) []byte {
	return celOf(layer, x, y, 0, packedCel, len(pixels), 1, zipped(pack(pixels)))
}

var (
	plain    = layerOf(visible, 0, 0, 0, 255)
	palette  = sized(0x2019, uint32(2), uint32(0), uint32(1), [8]byte{}, 1, red, "named", 0, green)
	tiles    = zipped(pack([4]uint32{}, red, green, blue, uint32(0)))
	tileSet7 = sized(0x2023, uint32(7), uint32(6), uint32(2), 2, 2, [16]byte{}, "set", uint32(len(tiles)), tiles)
)

func tiled(tile uint32) []byte {
	return fileOf(32, 1, frameOf(tileSet7, layerOf(visible, tileLayer, 0, 0, 255),
		celOf(0, 0, 0, 0, tileCel, 1, 1, 32, uint32(1<<29-1), uint32(1<<31), uint32(1<<30), uint32(1<<29), [10]byte{}, zipped(pack(tile)))))
}

func halfClearGroup(flags uint32) []byte {
	return fileOf(32, flags, frameOf(layerOf(visible, groupLayer, 0, 0, 128), layerOf(visible, 0, 1, 0, 255), layerOf(visible, 0, 1, 0, 255), row(1, 0, 0, red), row(2, 0, 0, blue)))
}

var sprites = map[string]struct {
	file []byte
	want [4]uint32 // in the last frame
}{
	"cels are clipped":  {fileOf(32, 1, frameOf(plain, row(0, -1, 1, red, green, blue, red))), [4]uint32{0, 0, green, blue}},
	"grey":              {fileOf(16, 1, frameOf(plain, celOf(0, 0, 0, 0, rawCel, 1, 1, []byte{0x40, 255}))), [4]uint32{0xff404040}},
	"indexed":           {fileOf(8, 1, frameOf(palette, plain, celOf(0, 0, 0, 0, rawCel, 2, 1, []byte{0, 1}))), [4]uint32{red}},
	"background":        {fileOf(8, 1, frameOf(palette, layerOf(visible|background, 0, 0, 0, 0), celOf(0, 0, 0, 0, rawCel, 2, 1, []byte{0, 1}))), [4]uint32{red, green}},
	"old palette":       {fileOf(8, 1, frameOf(sized(4, 1, []byte{2, 1, 0, 0, 255}), plain, celOf(0, 0, 0, 0, rawCel, 1, 1, []byte{2}))), [4]uint32{blue}},
	"hidden group":      {fileOf(32, 1, frameOf(layerOf(0, groupLayer, 0, 0, 0), layerOf(visible, 0, 1, 0, 255), plain, row(1, 0, 0, red), row(2, 1, 0, blue))), [4]uint32{0, blue}},
	"reference":         {fileOf(32, 1, frameOf(layerOf(visible|reference, 0, 0, 0, 255), row(0, 0, 0, red))), [4]uint32{}},
	"opacity":           {fileOf(32, 1, frameOf(plain, layerOf(visible, 0, 0, 0, 51), row(0, 0, 0, red), row(1, 0, 0, blue, blue))), [4]uint32{0xff3300cc, 0x33330000}},
	"before opacity":    {fileOf(32, 0, frameOf(layerOf(visible, 0, 0, 0, 0), row(0, 0, 0, red))), [4]uint32{red}},
	"multiply":          {fileOf(32, 1, frameOf(plain, layerOf(visible, 0, 0, 1, 255), row(0, 0, 0, red|green), row(1, 0, 0, green|blue, blue))), [4]uint32{green, blue}},
	"plain group":       {halfClearGroup(1), [4]uint32{blue}},
	"composed group":    {halfClearGroup(3), [4]uint32{0x80800000}},
	"z-index":           {fileOf(32, 1, frameOf(plain, plain, celOf(0, 0, 0, 1, rawCel, 1, 1, red), row(1, 0, 0, blue))), [4]uint32{red}},
	"linked cel":        {fileOf(32, 1, frameOf(plain, row(0, 1, 1, red)), frameOf(), frameOf(celOf(0, 1, 1, 0, linkedCel, 0))), [4]uint32{0, 0, 0, red}},
	"tile":              {tiled(1), [4]uint32{red, green, blue, 0}},
	"mirrored tile":     {tiled(1 | 1<<31), [4]uint32{green, red, 0, blue}},
	"quarter-turn tile": {tiled(1 | 1<<31 | 1<<29), [4]uint32{blue, red, 0, green}},
}

func TestFramesLookAsAsepriteExportsThem(t *testing.T) {
	for name, s := range sprites {
		img, err := Read(s.file)
		if err != nil || !Is(s.file) {
			t.Fatalf("%s: %v", name, err)
		}
		frames := asset.Slicing{}.Sheet(img).Frames
		if pix, _ := frames[len(frames)-1].Image.Pixels(); !slices.Equal(pix, s.want[:]) {
			t.Errorf("%s: %08x, want %08x", name, pix, s.want)
		}
	}
}

func TestBlendModesFollowTheirFormulas(t *testing.T) {
	for number, want := range []color.NRGBA{{102, 204, 51, 255}, {20, 82, 41, 255}, {133, 224, 214, 255}, {41, 163, 173, 255}, {51, 102, 51, 255}, {102, 204, 204, 255},
		{85, 255, 255, 255}, {0, 64, 0, 255}, {41, 194, 82, 255}, {43, 137, 180, 255}, {51, 102, 153, 255}, {112, 143, 173, 255},
		{43, 145, 0, 255}, {51, 102, 204, 255}, {43, 145, 0, 255}, {116, 162, 255, 255}, {153, 255, 255, 255}, {0, 0, 153, 255}, {128, 128, 255, 255}} {
		got := blend(color.NRGBA{51, 102, 204, 255}, color.NRGBA{102, 204, 51, 255}, modeOf(number, false), 255)
		if far := func(a, b uint8) bool { return max(a, b)-min(a, b) > 4 }; far(got.R, want.R) || far(got.G, want.G) || far(got.B, want.B) || got.A != 255 {
			t.Errorf("mode %d gives %v, want %v", number, got, want)
		}
	}
}

var tagged = fileOf(32, 1, frameOf(plain, sized(0x2018, 2, [8]byte{}, 0, 2, byte(3), 0, [10]byte{}, "sway", 1, 2, byte(0), 1, [10]byte{}, "hit")), frameOf(), frameOf())

func TestTagsAreClips(t *testing.T) {
	img, err := Read(tagged)
	if err != nil {
		t.Fatal(err)
	}
	want := []asset.Tag{{Name: "sway", Frames: []int{2, 1, 0, 1}, Loop: true}, {Name: "hit", Frames: []int{1, 2}}}
	if sheet := img.Animation(); !reflect.DeepEqual(sheet.Tags, want) || sheet.Frames[2].Seconds != 0.05 {
		t.Errorf("got %+v", sheet)
	}
}

func TestClaimsPastTheLimitsAreRefusedUnread(t *testing.T) {
	vast := slices.Clone(tagged)
	copy(vast[8:], pack(16000, 16000))
	big := celOf(0, 0, 0, 0, packedCel, 16000, 16000)
	for want, file := range map[string][]byte{
		"3 frames of 16000×16000 are over the limit": vast,
		"is 65535×9, over the limit":                 fileOf(32, 1, frameOf(plain, celOf(0, 0, 0, 0, packedCel, 65535, 9))),
		"its layers are over the limit":              fileOf(32, 1, frameOf(plain, big), frameOf(big), frameOf(big)),
		"frame 3: it is cut short":                   tagged[:len(tagged)-1],
	} {
		if _, err := Read(file); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func FuzzFilesAreReadOrRefused(f *testing.F) {
	f.Add(tagged)
	for _, s := range sprites {
		f.Add(s.file)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if r := (reader{rest: data[min(len(data), 8):]}); r.word()*r.word() > 1<<14 {
			t.Skip("a large canvas only takes longer")
		}
		img, err := Read(data) // with no recover round it
		if (img == nil) == (err == nil) {
			t.Fatalf("image %v, error %v", img, err)
		}
		if err == nil && img.Animation() != nil {
			for _, tag := range img.Animation().Tags {
				if slices.Max(tag.Frames) >= len(img.Animation().Frames) {
					t.Errorf("the tag %v lies past the frames", tag)
				}
			}
		}
	})
}
