package tile

import (
	"image"
	"image/color"
	"math/rand/v2"
	"slices"
	"testing"

	"diorama/runtime/asset"
)

// pictured draws each pattern as brown ninths on green.
func pictured(patterns []Pattern) (pictures []*asset.Image) {
	for _, p := range patterns {
		img := image.NewNRGBA(image.Rect(0, 0, 12, 12))
		for _, at := range CellsIn(img.Rect) {
			if p&Ninth(at.X/4, at.Y/4) != 0 {
				img.SetNRGBA(at.X, at.Y, color.NRGBA{150, 90, 60, 255})
			} else if p != 0 {
				img.SetNRGBA(at.X, at.Y, color.NRGBA{90, 190, 70, 255})
			}
		}
		pictures = append(pictures, asset.NewImage(img))
	}
	return pictures
}

func TestAUsualArrangementIsKnownByItsPictures(t *testing.T) {
	for _, size := range []image.Point{{3, 3}, {4, 4}, {12, 4}, {8, 6}} {
		for _, usual := range usualArrangements(size) {
			different := slices.Compact(slices.Sorted(slices.Values(usual.Patterns)))
			if len(different) != len(usual.Patterns) {
				t.Errorf("%s has only %d different tiles", usual.Name, len(different))
			}
			if got := Arrangements(pictured(usual.Patterns), size)[0]; got.Name != usual.Name {
				t.Errorf("%q is taken for %q", usual.Name, got.Name)
			}
		}
	}
}

func TestAnyOtherArrangementIsReadFromItsPictures(t *testing.T) {
	patterns := append(Blobs(), 0)
	rand.New(rand.NewPCG(3, 4)).Shuffle(len(patterns), func(i, j int) { patterns[i], patterns[j] = patterns[j], patterns[i] })
	if got := Arrangements(pictured(patterns), image.Pt(8, 6))[0]; !slices.Equal(got.Patterns, patterns) {
		t.Errorf("%s gives %v", got.Name, got.Patterns)
	}
}
