package art

import (
	"fmt"
	"testing"
)

func TestStarterArtShrinksAmongSmallTiles(t *testing.T) {
	for side, want := range map[int]float64{16: 0.5, 64: 1} {
		d := newDesk(t, fmt.Sprintf(`{"components": [{"type": "tilemap", "fields": {"tileWidth": %d, "tileHeight": %[1]d}}]}`, side))
		pullOn(d.assets.grid, d.thumb("hero.json"), pt(1040, 300))
		if hero := d.ed.Thing(d.ed.Selection()[0]); hero.ScaleX != want || hero.ScaleY != want {
			t.Errorf("among tiles of %d the hero's scale is %v by %v, want %v", side, hero.ScaleX, hero.ScaleY, want)
		}
		if d.ed.Undo(); len(d.ed.Top()) != 1 {
			t.Error("placing took more than one undo step")
		}
	}
}
