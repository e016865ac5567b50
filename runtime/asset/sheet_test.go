package asset

import (
	"bytes"
	"fmt"
	"image"
	"image/jpeg"
	"slices"
	"strings"
	"testing"
)

func reds(img *Image) (all []int) {
	for y := range img.size.Y {
		for _, p := range img.pix[y*img.stride:][:img.size.X] {
			all = append(all, int(p&255))
		}
	}
	return all
}

func sheetOf(t *testing.T, text string) *Sheet {
	t.Helper()
	grid := FromPixels([]uint32{0xff000000, 0xff000001, 0xff000002, 0xff000003, 0xff000004, 0xff000005, 0xff000006, 0xff000007, 0xff000008}, image.Pt(3, 3))
	sheet, err := New(holding(map[string][]byte{"s.json": []byte(text), "s.png": grid.Pack(), "t.png": strip(255, 255)}), "").Sheet("s.json")
	if err != nil {
		t.Fatal(err)
	}
	return sheet
}

func TestTagsCountTheSpritesFramesWhicheverWereExported(t *testing.T) {
	for names, want := range map[string]string{
		"a 0.ase,a 1.ase,a 2.ase,a 3.ase,a 4.ase":                             "[{idle [0 1 2] true} {walk [3 4] true}]",
		"a1.png,a2.png,a3.png,a4.png,a5.png":                                  "[{idle [0 1 2] true} {walk [3 4] true}]",
		"a 0.ase,a 2.ase,a 3.ase,a 4.ase":                                     "[{idle [0 4 1] true} {walk [2 3] true}]",
		"a 1.ase,a 2.ase,a 3.ase":                                             "[{idle [3 0 1] true} {walk [2 3] true}]",
		"a #walk 0.ase,a #walk 1.ase":                                         "[{walk [0 1] true}]",
		"a #walk 3.ase,a #walk 4.ase":                                         "[{walk [0 1] true}]",
		"a #idle 0.ase,a #in 0.ase,a #idle 2.ase,a #walk 0.ase,a #walk 1.ase": "[{idle [0 1 2] true} {walk [3 4] true}]",
		"a 0.ase,a 1.ase":                                                     "[{walk [0 1] true}]",
		"a #idle 0.ase,a #idle 2.ase,a #walk 0.ase,a #walk 1.ase":             "[{idle [0 4 1] true} {walk [2 3] true}]",
	} {
		var frames []string
		for name := range strings.SplitSeq(names, ",") {
			frames = append(frames, fmt.Sprintf(`%q: {"frame": {"w": 1, "h": 1}}`, name))
		}
		sheet := sheetOf(t, `{"frames": {`+strings.Join(frames, ",")+`}, "meta": {"frameTags": [{"name": "idle", "from": 0, "to": 2}, {"name": "walk", "from": 3, "to": 4}]}}`)
		if got := fmt.Sprint(sheet.Tags); got != want || len(sheet.Frames) > len(frames) && sheet.Frames[len(frames)].Image != nil {
			t.Errorf("%s give %s, want %s", names, got, want)
		}
	}
}

func TestFramesMayBePaddedTurnedOrOnSeveralPages(t *testing.T) {
	sheet := sheetOf(t, `{"textures": [{"image": "s.png", "frames": [
		{"filename": "padded", "frame": {"w": 3, "h": 3}, "spriteSourceSize": {"x": 5, "w": 1, "h": 1}, "sourceSize": {"w": 8, "h": 8}},
		{"filename": "turned", "frame": {"w": 3, "h": 2}, "rotated": true, "pivot": {"x": 0.5, "y": 1}}]},
		{"image": "t.png", "frames": [{"filename": "next", "frame": {"x": 1, "w": 1, "h": 1}}]}], "animations": {"go": ["next", "padded"]}}`)
	for i, want := range [][]int{{4}, {1, 4, 7, 0, 3, 6}, {1}} {
		if got := reds(sheet.Frames[i].Image); !slices.Equal(got, want) {
			t.Errorf("frame %d is %v, want %v", i, got, want)
		}
	}
	if fmt.Sprint(sheet.Tags, sheet.Frames[0].Offset, sheet.Frames[1].Size, len(sheet.Warnings)) != "[{go [2 0] true}] (5,0) (3,2) 1" {
		t.Errorf("got %+v", sheet)
	}
}

func TestAPhotoStandsAsItsEXIFSays(t *testing.T) {
	img := FromPixels([]uint32{1, 2, 3, 4, 5, 6}, image.Pt(3, 2))
	for i, want := range [][]int{{1, 2, 3, 4, 5, 6}, {3, 2, 1, 6, 5, 4}, {6, 5, 4, 3, 2, 1}, {4, 5, 6, 1, 2, 3}, {1, 4, 2, 5, 3, 6}, {4, 1, 5, 2, 6, 3}, {6, 3, 5, 2, 4, 1}, {3, 6, 2, 5, 1, 4}} {
		if got := reds(img.Upright(fmt.Appendf(nil, "II*\x00\x08\x00\x00\x00\x01\x00\x12\x01\x03\x00\x01\x00\x00\x00%c\x00\x00\x00", i+1))); !slices.Equal(got, want) {
			t.Errorf("orientation %d gives %v, want %v", i+1, got, want)
		}
	}
	var photo bytes.Buffer
	jpeg.Encode(&photo, image.NewGray(image.Rect(0, 0, 3, 2)), nil)
	exif := "\xff\xd8\xff\xe1\x00\x1eExif\x00\x00MM\x00*\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00\x06\x00\x00"
	if img, err := DecodeImage(append([]byte(exif), photo.Bytes()[2:]...)); err != nil || img.Size() != image.Pt(2, 3) {
		t.Errorf("got %v, %v", img, err)
	}
}

func TestANetworkFolderKeepsBothSlashes(t *testing.T) {
	library := New(holding(nil), "//server/share/game").In("levels", nil)
	for name, want := range map[string]string{`..\a.png`: "//server/share/game/a.png", `\\other\art\.\b.png`: "//other/art/b.png"} {
		if got := library.Path(name); got != want || Dir(got) != want[:len(want)-6] {
			t.Errorf("%s is %s, in %s", name, got, Dir(got))
		}
	}
}
