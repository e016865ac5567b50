package asset

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"image"
	"image/color"
	"image/png"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/fstest"
)

// strip returns a PNG one pixel high with the given alphas, whose reds count up from 0.
func strip(alphas ...uint8) []byte {
	img := image.NewNRGBA(image.Rect(0, 0, len(alphas), 1))
	for x, a := range alphas {
		img.SetNRGBA(x, 0, color.NRGBA{uint8(x), 200, 0, a})
	}
	var out bytes.Buffer
	png.Encode(&out, img)
	return out.Bytes()
}

func holding(files map[string][]byte) fstest.MapFS {
	fsys := fstest.MapFS{}
	for name, data := range files {
		fsys[name] = &fstest.MapFile{Data: data}
	}
	return fsys
}

func TestPathsClimbOnDiskWithEitherSlashAndAnyLetters(t *testing.T) {
	top := filepath.Join(t.TempDir(), "Документы", "My Game")
	if err := errors.Join(os.MkdirAll(filepath.Join(top, "art"), 0o755), os.WriteFile(filepath.Join(top, "art", "a#1.png"), strip(255), 0o644)); err != nil {
		t.Fatal(err)
	}
	library := Disk(filepath.Join(top, "levels"))
	first, err := library.Image(`..\art\a#1.png`)
	if err != nil {
		t.Fatal(err)
	}
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			if again, _ := library.In("../art", nil).Image("./a#1.png"); again != first {
				t.Error("the image was read twice")
			}
		})
	}
	group.Wait()
}

func TestBadFilesAreNamedWithTheCause(t *testing.T) {
	huge := strip(255)
	binary.BigEndian.PutUint32(huge[16:], 20000)
	binary.BigEndian.PutUint32(huge[29:], crc32.ChecksumIEEE(huge[12:29]))
	library := New(holding(map[string][]byte{"huge.png": huge, "cut.png": strip(1, 2, 3)[:50], "text.png": []byte("hello"), "dir.png/a": nil}), "")
	for name, want := range map[string]string{
		"gone.png":   `the image "gone.png" is missing`,
		"../out.png": `the image "../out.png" is missing`,
		"huge.png":   `cannot use the image "huge.png": it is 20000×1, over the limit of 16384 pixels an image side`,
		"cut.png":    `cannot use the image "cut.png": it is damaged`,
		"text.png":   `cannot use the image "text.png": it is not a PNG`,
		"dir.png":    `cannot use the image "dir.png": it is a folder`,
	} {
		if _, err := library.Image(name); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	if _, err := library.Font("text.png"); err == nil {
		t.Error("text passed for a font")
	}
	if _, err := library.Sound("text.png"); err == nil {
		t.Error("text passed for a sound")
	}
	if _, err := (*Library)(nil).Image("a.png"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a nil Library says %v", err)
	}
}

func TestAForgottenFileIsReadAgain(t *testing.T) {
	files := holding(nil)
	library := New(files, "")
	library.Image("art/a.png")
	files["art/a.png"] = &fstest.MapFile{Data: strip(255, 255)}
	if library.Forget("other.png") || !library.Forget("art") || library.Version() != 1 {
		t.Fatal("Forget does not tell what was in use")
	}
	if img, err := library.Image("art/a.png"); err != nil || img.Size().X != 2 {
		t.Errorf("got %v, %v", img, err)
	}
}

func TestMasksFollowAlphaInCutsAndKeyedCopies(t *testing.T) {
	img, _ := DecodeImage(strip(0, 5, 128, 255, 255, 0))
	if img.Hit(1, 0) || !img.Hit(2, 0) || img.Hit(6, 0) || img.Ink() != image.Rect(1, 0, 5, 1) || img.Opaque() {
		t.Errorf("wrong mask or ink: %v", img.Ink())
	}
	if pix, _ := img.Pixels(); pix[2] != 128<<24|100<<8|1 {
		t.Errorf("half-clear pixel is %08x", pix[2])
	}
	cut := img.Cut(image.Rect(3, 0, 5, 9))
	keyed := cut.Keyed(color.NRGBA{R: 3, G: 200})
	if !cut.Opaque() || keyed.Hit(0, 0) || !keyed.Hit(1, 0) || img.Cut(image.Rect(9, 0, 12, 1)) != nil {
		t.Error("wrong cut or key")
	}
}

func asepriteSheet(image, tags string) []byte {
	var frames []string
	for i, name := range []string{"z", "10", "2", "a"} {
		frames = append(frames, fmt.Sprintf(`%q: {"frame": {"x": %d, "y": 0, "w": 1, "h": 1}, "duration": %d,
			"spriteSourceSize": {"x": 2, "y": 3}, "sourceSize": {"w": 8, "h": 9}}`, name, i, 100*(i+1)))
	}
	return fmt.Appendf([]byte("\ufeff"), `{"frames": {%s}, "meta": {"image": %q, "frameTags": [%s]}}`, strings.Join(frames, ","), image, tags)
}

func TestAsepriteTagsPlayInOrder(t *testing.T) {
	for tag, want := range map[string][]int{
		`"direction": "forward"`:                 {0, 1, 2, 3},
		`"direction": "reverse"`:                 {3, 2, 1, 0},
		`"direction": "pingpong"`:                {0, 1, 2, 3, 2, 1},
		`"direction": "pingpong_reverse"`:        {3, 2, 1, 0, 1, 2},
		`"direction": "forward", "repeat": "2"`:  {0, 1, 2, 3, 0, 1, 2, 3},
		`"direction": "pingpong", "repeat": "3"`: {0, 1, 2, 3, 2, 1, 0, 1, 2, 3},
	} {
		files := holding(map[string][]byte{"s.json": asepriteSheet("s.png", `{"name": "go", "from": 0, "to": 3, `+tag+`}`), "s.png": strip(255, 255, 255, 255)})
		sheet, err := New(files, "").Sheet("s.json")
		if err != nil {
			t.Fatal(err)
		}
		if got := sheet.Tags[0]; !slices.Equal(got.Frames, want) || got.Loop == strings.Contains(tag, "repeat") {
			t.Errorf("%s gives %+v, want %v", tag, got, want)
		}
		f := sheet.Frames[2]
		if pix, _ := f.Image.Pixels(); pix[0]&255 != 2 || f.Seconds != 0.3 || f.Offset != image.Pt(2, 3) || f.Size != image.Pt(8, 9) {
			t.Errorf("the third frame is %+v", f)
		}
	}
}

func TestASheetFindsAPictureThatItMisnames(t *testing.T) {
	for stated, place := range map[string]string{"../p.png": "p.png", `C:\Users\me\p.png`: "art/p.png", "/home/me/q.png": "art/s.png", "": "art/s.png"} {
		library := New(holding(map[string][]byte{"art/s.json": asepriteSheet(stated, ""), place: strip(9, 9, 9, 9)}), "")
		if sheet, err := library.Sheet("art/s.json"); err != nil || sheet.ImagePaths[0] != place {
			t.Errorf("%q: got %v, %v", stated, sheet, err)
		}
	}
}

func TestASheetReadsAsPeopleSaveIt(t *testing.T) {
	read := func(width string) (*Sheet, error) {
		text := "{ // mine\r\n" + `"Frames": [{"frame": {"x": "1", "y": 0.0, "w": ` + width + `, "h": 1}, "duration": "250",},]}`
		return New(holding(map[string][]byte{"s.json": []byte(text), "s.png": strip(255, 255, 255)}), "").Sheet("s.json")
	}
	if sheet, err := read("2.0"); err != nil || sheet.Frames[0].Size != image.Pt(2, 1) || sheet.Frames[0].Seconds != 0.25 {
		t.Errorf("got %+v, %v", sheet, err)
	}
	if _, err := read(`"wide"`); err == nil || !strings.Contains(err.Error(), `line 2: w cannot be "wide"`) {
		t.Errorf("got %v", err)
	}
}

func wavFile(encoding, channels, bits uint32, samples []byte) []byte {
	file := []byte("RIFF\xff\xff\xff\xffWAVELIST\x01\x00\x00\x00x\x00fmt ")
	for _, word := range []uint32{16, encoding | channels<<16, 8000, 0, bits << 16} {
		file = binary.LittleEndian.AppendUint32(file, word)
	}
	return append(append(file, "data\xff\xff\xff\xff"...), samples...)
}

func TestWAVFilesOfEveryDepthGiveTheirSamples(t *testing.T) {
	for name, file := range map[string][]byte{
		"8 bits":  wavFile(1, 1, 8, []byte{64}),
		"16 bits": wavFile(1, 2, 16, []byte{0, 0xc0, 0, 0xc0, 7}),
		"24 bits": wavFile(1, 1, 24, []byte{0, 0, 0xc0}),
		"float":   wavFile(3, 1, 32, binary.LittleEndian.AppendUint32(nil, math.Float32bits(-0.5))),
	} {
		sound, err := DecodeSound(file)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		stream, rate, _ := sound.Open()
		out := make([][2]float64, 4)
		if n, _ := stream.Stream(out); n != 1 || out[0] != [2]float64{-0.5, -0.5} || rate != 8000 {
			t.Errorf("%s: %d samples at %d: %v", name, n, rate, out)
		}
	}
}

func FuzzFilesNeverPanic(f *testing.F) {
	f.Add(asepriteSheet("s.png", `{"name": "go", "from": 1, "to": 2, "direction": "pingpong", "repeat": "9"}`))
	f.Add(wavFile(1, 2, 16, make([]byte, 9)))
	f.Add([]byte("OggS\x00\x02"))
	f.Add([]byte("ID3\x03\x00\x00\x00\x00\x00\x00\xff\xfb\x90\x00"))
	f.Fuzz(func(t *testing.T, data []byte) {
		library := New(holding(map[string][]byte{"s.json": data, "s.png": strip(1, 2, 3, 4)}), "")
		if sheet, err := library.Sheet("s.json"); (sheet == nil) == (err == nil) {
			t.Errorf("sheet %v, error %v", sheet, err)
		}
		if sound, err := library.Sound("s.json"); (sound == nil) == (err == nil) {
			t.Errorf("sound %v, error %v", sound, err)
		}
	})
}

func FuzzFramesReadBackAsWritten(f *testing.F) {
	f.Add("0-3, 7; 6 .. 4")
	f.Fuzz(func(t *testing.T, list string) {
		if frames, err := ParseFrames(list, 10); err == nil {
			if back, err := ParseFrames(FormatFrames(frames), 10); err != nil || !slices.Equal(back, frames) {
				t.Errorf("%v came back as %v, %v", frames, back, err)
			}
		}
	})
}
