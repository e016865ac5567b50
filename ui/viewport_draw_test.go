package ui

import (
	"slices"
	"testing"

	"diorama/runtime/geom"
	"diorama/runtime/paint"
)

func TestGizmosKeepTheirWidthOnADenseScreen(t *testing.T) {
	d := deskWith(t, `{"settings": {"background": "#000000"}, "objects": [
		{"name": "box", "x": 480, "y": 270, "components": [{"type": "collider", "fields": {"width": 400, "height": 300}}]}]}`)
	v := d.w.viewport
	greenness := func(density int) (sum int) {
		var c paint.Canvas
		c.Reset(int(v.Size().Width)*density, int(v.Size().Height)*density, white)
		c.Transform = geom.Pose(0, 0, 0, float64(density), float64(density))
		v.draw(&c)
		for pixel := range slices.Chunk(c.Render(nil).Pix, 4) {
			sum += max(0, int(pixel[1])-int(pixel[0])-10)
		}
		return sum
	}
	if plain, dense := greenness(1), greenness(2); plain == 0 || dense < 3*plain {
		t.Errorf("the collider's outline has %d of green, and %d at twice the density", plain, dense)
	}
}
