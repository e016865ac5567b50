package render_test

import (
	"slices"
	"testing"
)

// redAt lists where runs of red start, along a row of the picture or down a column.
func redAt(s *stage, row, column int) (starts []int) {
	picture, was := s.picture(), false
	for i := range 200 {
		is := picture.RGBAAt(i, row) == red
		if column >= 0 {
			is = picture.RGBAAt(column, i) == red
		}
		if is && !was {
			starts = append(starts, i)
		}
		was = is
	}
	return starts
}

func backdrop(fields string) string {
	return `{"x": 100, "y": 50, "components": [{"type": "parallax", "fields": {` + fields + `}}],
		"children": [{"components": [{"type": "shape", "fields": {"width": 10, "height": 10, "fill": "#ff0000"}}]}]}`
}

func TestParallaxPassesAtItsShareOfTheCamerasWay(t *testing.T) {
	const camera = `, {"x": 140, "y": 70, "components": [{"type": "camera"}]}`
	for _, test := range []struct {
		objects   string
		left, top int
	}{
		{backdrop(``), 95, 45},
		{backdrop(``) + camera, 75, 35},
		{backdrop(`"factorX": 0, "factorY": 1`) + camera, 95, 25},
		{backdrop(`"factorX": 2, "factorY": 0.25`) + camera, 15, 40},
		{backdrop(`"restsAt": "origin", "origin": {"x": 140, "y": 70}`) + camera, 55, 25},
		{backdrop(`"speed": {"x": -60, "y": 0}`), 85, 45},
	} {
		s := playing(t, test.objects)
		s.wait(10)
		if left, top := redAt(s, test.top+5, -1), redAt(s, 0, test.left+5); !slices.Equal(left, []int{test.left}) || !slices.Equal(top, []int{test.top}) {
			t.Errorf("%s\nis at %v, %v, want %d, %d", test.objects, left, top, test.left, test.top)
		}
	}
}

func TestParallaxRepeatsAcrossTheViewHoweverFarTheCameraHasGone(t *testing.T) {
	s := playing(t, backdrop(`"repeatX": true, "every": {"x": 80, "y": 0}`)+`, {"x": 160100, "y": 50, "components": [{"type": "camera"}]}`)
	if across, down := redAt(s, 50, -1), redAt(s, 0, 100); !slices.Equal(across, []int{15, 95, 175}) || len(down) != 1 {
		t.Errorf("it starts at %v across and %v down", across, down)
	}
	s = playing(t, backdrop(`"repeatX": true, "repeatY": true, "within": {"x": 45, "y": 15, "width": 30, "height": 20}`))
	if across, down := redAt(s, 20, -1), redAt(s, 0, 50); !slices.Equal(across, []int{45}) || !slices.Equal(down, []int{15}) || s.picture().RGBAAt(80, 20) == red {
		t.Errorf("within a box it starts at %v across and %v down", across, down)
	}
}
