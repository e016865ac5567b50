package ui

import (
	"bytes"
	"image/color"
	"testing"

	"diorama/runtime/paint"
)

func TestArrowsToWhatTheSelectionRefersToStayOutOfTheGame(t *testing.T) {
	d := deskWith(t, `{"objects": [{"name": "hero", "x": 150, "y": 50},
	 {"name": "bat", "x": 20, "y": 50, "components": [{"type": "follow", "fields": {"target": "#hero"}}]}]}`)
	hasArrow := func() bool {
		var c paint.Canvas
		c.Reset(200, 100, color.NRGBA{A: 255})
		for _, overlay := range d.w.viewport.overlays {
			overlay(&c, pointer{pixel: 1})
		}
		return bytes.Contains(c.Render(nil).Pix, []byte{referenceInk.R, referenceInk.G, referenceInk.B})
	}
	if d.Select(d.id("bat")); !hasArrow() {
		t.Fatal("there is no arrow in the scene")
	}
	if d.keys("F7"); !d.Paused() || hasArrow() {
		t.Error("there is an arrow over the paused game")
	}
}
