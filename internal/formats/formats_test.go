package formats

import (
	"bytes"
	"image"
	"image/color"
	"image/gif"
	"log"
	"math"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"diorama/runtime/asset"
)

func file(t testing.TB, name string) []byte {
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// asBothRead runs a test on a file, and on what an export makes of it.
func asBothRead(t *testing.T, data []byte, test func(data []byte)) {
	exported, err := ForPlayer(data)
	if err != nil || pictureReader(exported) != nil || flacDecoder(exported) != nil {
		t.Fatalf("a player could not read its export: %v", err)
	}
	test(data)
	test(exported)
}

func decoded(t *testing.T, data []byte) *asset.Image {
	t.Helper()
	img, err := asset.DecodeImage(data)
	if err != nil {
		t.Fatal(err)
	}
	return img
}

func at(img *asset.Image, x, y int) uint32 {
	pix, stride := img.Pixels()
	return pix[y*stride+x]
}

const red, green, blue = 0xff0000ff, 0xff00ff00, 0xffff0000

func TestAnimationsGiveWholeFramesAndAClip(t *testing.T) {
	for _, name := range []string{"three.gif", "three.webp", "three.apng"} {
		asBothRead(t, file(t, name), func(data []byte) {
			img := decoded(t, data)
			sheet := asset.Slicing{}.Sheet(img)
			var got []uint32
			for _, f := range sheet.Frames {
				if got = append(got, at(f.Image, 0, 0), at(f.Image, 3, 1)); f.Size != image.Pt(4, 2) || f.Seconds != 0.2 {
					t.Errorf("%s: a frame of %v takes %v s", name, f.Size, f.Seconds)
				}
			}
			if !slices.Equal(got, []uint32{red, red, red, green, 0, blue}) || !reflect.DeepEqual(sheet.Tags, []asset.Tag{{Name: "play", Frames: []int{0, 1, 2, 0, 1, 2}}}) {
				t.Errorf("%s: %08x, %v", name, got, sheet.Tags)
			}
			if part := img.Keyed(color.NRGBA{G: 255}).Cut(image.Rect(2, 0, 4, 1)).Animation(); part.Frames[1].Image.Hit(0, 0) || at(part.Frames[2].Image, 0, 0) != blue {
				t.Errorf("%s: a region and a key do not reach every frame", name)
			}
		})
	}
}

func TestAGIFRestoresWhatLayUnderAFrameAndMayBeCutShort(t *testing.T) {
	dot := func(x int) *image.Paletted {
		return image.NewPaletted(image.Rect(x, 0, x+1, 1), color.Palette{color.RGBA{R: 255, A: 255}})
	}
	var out bytes.Buffer
	gif.EncodeAll(&out, &gif.GIF{Image: []*image.Paletted{dot(0), dot(1), dot(2), dot(3)}, Delay: make([]int, 4),
		Disposal: []byte{gif.DisposalNone, gif.DisposalPrevious, 0, 0}, Config: image.Config{Width: 5, Height: 1}})
	frames := decoded(t, out.Bytes()[:out.Len()-3]).Animation().Frames
	if last := frames[len(frames)-1]; len(frames) != 3 || last.Size.X != 5 || last.Seconds != 0.1 || !last.Image.Hit(0, 0) || last.Image.Hit(1, 0) || !last.Image.Hit(2, 0) {
		t.Errorf("%d frames end with %+v", len(frames), last)
	}
}

func TestLossyWebPHasItsFullRange(t *testing.T) {
	asBothRead(t, file(t, "lossy.webp"), func(data []byte) {
		for i, want := range []uint32{0xffffffff, 0xff000000, 0xff6432c8, 0} {
			got := at(decoded(t, data), 16*i+8, 8)
			for shift := 0; shift < 32; shift += 8 {
				if off := int(got>>shift&255) - int(want>>shift&255); off < -3 || off > 3 {
					t.Errorf("%08x, want %08x", got, want)
				}
			}
		}
	})
}

func TestADrawingStaysSharpWhenItIsEnlarged(t *testing.T) {
	asBothRead(t, []byte(`<svg width="4" height="2"><rect x="1.125" width="9" height="9" fill="red"/></svg>`), func(data []byte) {
		img := decoded(t, data)
		fine, part := img.Finer(7), img.Cut(image.Rect(1, 0, 2, 1)).Finer(8)
		if img.Size() != image.Pt(4, 2) || fine.Size() != image.Pt(32, 16) || at(fine, 8, 0) != 0 || at(fine, 9, 0) != red || part.Ink() != image.Rect(1, 0, 8, 8) {
			t.Errorf("%v is enlarged to %v, with ink in %v", img.Size(), fine.Size(), fine.Ink())
		}
	})
}

func TestSoundsHoldTheirNoteFromEndToEnd(t *testing.T) {
	var logged strings.Builder
	defer log.SetOutput(log.Writer())
	log.SetOutput(&logged)
	for name, volume := range map[string]float64{"tone.mp3": 0.5, "tone-22050.mp3": 0.5, "tone.opus": 0.5, "tone.flac": 0.5, "centre.ogg": 0.354, "centre.wav": 0.354} {
		asBothRead(t, file(t, name), func(data []byte) {
			sound, err := asset.DecodeSound(data)
			if err != nil {
				t.Fatal(name, err)
			}
			stream, rate, _ := sound.Open()
			heard := make([][2]float64, rate)
			n, _ := stream.Stream(heard)
			noise := 0.0
			for i, pair := range heard[:n] {
				want := volume * math.Sin(2*math.Pi*440*float64(i)/float64(rate))
				noise += (math.Abs(pair[0]-want) + math.Abs(pair[1]-want)) / float64(2*n)
			}
			if n != (rate+3)/4 || noise > 0.03 {
				t.Errorf("%s: %d samples at %d Hz, off by %.3f", name, n, rate, noise)
			}
		})
	}
	if logged.Len() > 0 {
		t.Error(logged.String())
	}
}

func TestWhatCannotBeReadIsRefusedByItsName(t *testing.T) {
	adpcm := []byte("RIFF....WAVEfmt \x10\x00\x00\x00\x11\x00\x01\x00\x40\x1f\x00\x00......\x04\x00data\x00\x00\x00\x00")
	for want, data := range map[string][]byte{"MP3 of 8000 Hz": file(t, "tone-8000.mp3"), "IMA ADPCM": adpcm, "AIFF": []byte("FORM....AIFF"),
		"AAC": []byte("ID3\x03\x00\x00\x00\x00\x00\x00\xff\xf1\x50\x80"), "layer 2": []byte("\xff\xfd\x90\x00")} {
		if _, err := asset.DecodeSound(data); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "export it as") {
			t.Errorf("%s: %v", want, err)
		}
	}
	wide := file(t, "three.gif")
	copy(wide[6:], "\x00\x40\x00\x40")
	for want, data := range map[string][]byte{"TIFF": []byte("II*\x00"), "3 frames of 16384×16384 are over the limit": wide,
		"over the limit of 16384": []byte(`<svg width="1e7" height="1"/>`), "damaged": file(t, "three.webp")[:70]} {
		if _, err := asset.DecodeImage(data); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", want, err)
		}
	}
}
