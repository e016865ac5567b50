package render

import (
	"testing"

	"diorama/runtime/builtin"
	"diorama/runtime/record"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

func TestEachTransitionCoversItsOwnPartOfTheView(t *testing.T) {
	// The brightness at the top left, the middle of the right half's inner edge, and the bottom right.
	for style, want := range map[string][3]uint8{"fade": {127, 127, 127}, "wipe": {0, 255, 255}, "iris": {0, 255, 0}} {
		s, w := record.New(), world.New(builtin.NewRegistry(), 1)
		s.Settings = value.Record(value.M("width", value.Int(100)), value.M("height", value.Int(60)), value.M("background", value.Str("#ffffff")))
		if err := w.Load(world.Source{Scene: s}); err != nil {
			t.Fatal(err)
		}
		w.Start()
		if _, err := w.Scene().Run("game", "restart", value.Record(value.M("transition", value.Str(style)), value.M("seconds", value.Int(1)))); err != nil {
			t.Fatal(err)
		}
		for range 15 {
			w.Tick()
		}
		picture := new(Renderer).Game(w, nil)
		if got := [3]uint8{picture.RGBAAt(0, 0).R, picture.RGBAAt(55, 30).R, picture.RGBAAt(99, 59).R}; got != want {
			t.Errorf("halfway, a %s shows %v, want %v", style, got, want)
		}
	}
}
