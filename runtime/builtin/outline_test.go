package builtin_test

import (
	"testing"

	"diorama/runtime/collide"
	"diorama/runtime/geom"
	"diorama/runtime/space"
)

func TestHandlesMoveAddAndRemoveACollidersPoints(t *testing.T) {
	i := onStage(t, at("rock", 100, 100, "Collider { kind = polygon width = 20 height = 20 }")).thing("rock").Component("collider")
	handles := i.Definition().Handles(i)
	for _, drag := range []struct {
		handle int
		to     geom.Vec
		want   string
	}{
		{1, geom.Vec{X: 100, Y: 70}, `[{"x":-10,"y":-10},{"x":0,"y":-30},{"x":10,"y":-10},{"x":10,"y":10},{"x":-10,"y":10}]`},
		{0, geom.Vec{X: 80, Y: 70}, `[{"x":-20,"y":-30},{"x":10,"y":-10},{"x":10,"y":10},{"x":-10,"y":10}]`},
		{0, geom.Vec{X: 91, Y: 110}, `[{"x":10,"y":-10},{"x":10,"y":10},{"x":-10,"y":10}]`},
	} {
		if got := handles[drag.handle].Move(drag.to).JSON(); got != drag.want {
			t.Errorf("handle %d at %v gives %s", drag.handle, drag.to, got)
		}
	}
}

func TestAPolygonWithNoPointsCoversWhatItsLookPaints(t *testing.T) {
	for _, look := range []string{"Shape.kind(star)", "Shape.kind(ellipse)", `Sprite { image = "hero.png" frameWidth = 32 frame = 1 flipX = true }`} {
		rock := onStage(t, at("rock", 0, 0, look+" Collider.kind(polygon)")).thing("rock")
		shape, painted, wrong := space.Of(rock).Shape(rock), 0, 0
		for n := range 64 * 64 {
			p := geom.Vec{X: float64(n%64) - 31.5, Y: float64(n/64) - 31.5}
			if rock.Covers(p) {
				painted++
			}
			if depth, _ := collide.Overlap(&collide.Shape{Center: p}, &shape); depth >= 0 != rock.Covers(p) {
				wrong++
			}
		}
		if wrong*8 > painted {
			t.Errorf("%s: %d pixels differ, of %d", look, wrong, painted)
		}
	}
}
