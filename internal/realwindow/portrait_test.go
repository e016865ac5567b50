package realwindow

import (
	"image"
	"os"
	"testing"
)

// TestPortrait takes the picture of the editor that the README shows.
func TestPortrait(t *testing.T) {
	if os.Getenv("DIORAMA_SHOTS") == "" {
		t.Skip("it only takes a picture; DIORAMA_SHOTS names the folder")
	}
	w := newScreen(t, image.Pt(1600, 900), 1)
	w.launch("example:arena")
	w.send("getwindowfocus", "windowsize", "1600", "900")
	w.until("the larger window", func(s screen) bool { return s.Viewport.Dx() > 1000 })
	w.selectThing("ghosts")
	w.key("Right")
	w.selectThing("hero")
	w.clickAt(w.findIn(image.Rect(1280, 0, 1600, 900), "Sprite"))
	w.click("Timeline")
	w.key("F5")
	w.until("some seconds of play", func(s screen) bool { return s.has("0:04*") || s.has("0:05*") || s.has("0:06*") })
	w.key("F6")
	w.point(image.Pt(1100, 16))
	w.screen()
	w.shot("editor")
}
