//go:build unix

package realwindow

import (
	"image"
	"regexp"
	"slices"
	"testing"
	"time"
)

var roomyDock = image.Rect(236, 600, 700, 880)

func (w *window) exploreFor(goal string) {
	w.t.Helper()
	w.click("Explore")
	w.click("None: only*")
	w.enter(goal)
	w.clickIn(roomyDock, "Start")
}

func TestExploringWithNoTyping(t *testing.T) {
	w := start(t, "example:arena")
	w.click("Explore")
	w.click("None: only*")
	w.shot("explore-goals")
	w.click("score changes")
	w.clickIn(bottomDock, "Start")
	w.find("Goal reached")
	w.clickIn(bottomDock, "Stop")
	w.find("by the quickest way found")
	w.shot("explore-stopped")
	w.click("Goal reached")
	w.find("Paused*")
}

func posing(t *testing.T, example string) *window {
	if !*retake {
		t.Skip("it is for -pictures")
	}
	w := newScreen(t, roomy, 1)
	w.launch("example:" + example)
	w.send("getwindowfocus", "windowsize", "100%", "100%")
	w.until("the window's new size", func(s screen) bool { return s.Viewport.Dx() > roomy.X-600 })
	return w
}

func TestPictureOfExplore(t *testing.T) {
	w := posing(t, "platformer")
	w.scroll(w.inScene(60, 330), -4)
	w.drag(w.inScene(1128, 312), w.inScene(1128, 130))
	w.exploreFor("dusk is reached")
	w.find("Goal reached")
	w.until("100,000 ticks", func(s screen) bool {
		return slices.ContainsFunc(s.texts(), regexp.MustCompile(`^\d{3},\d{3} ticks`).MatchString)
	})
	w.clickIn(roomyDock, "Stop")
	w.find("by the quickest way found")
	w.point(w.inScene(1520, 400))
	w.illustrate("explore", anywhere)

	w.click("Show reach")
	w.find("NOT REACHED SO FAR")
	w.clickAt(w.inScene(120, 453))
	w.scroll(image.Pt(1287, 400), -30)
	w.clickAt(w.findIn(roomyCards, "Jump height").Add(image.Pt(160, 0)))
	w.enter("60")
	began := time.Now()
	w.find("a trigger at*")
	t.Log("marked after", time.Since(began))
	w.shot("explore-reach")
}

func TestPictureOfASweep(t *testing.T) {
	w := posing(t, "tactics")
	w.drag(w.inScene(972, 100), w.inScene(600, 470))
	w.rightClickAt(w.findIn(roomyCards, "HP"))
	w.click("Sweep this value")
	w.shot("sweep-opened")
	w.clickAt(w.findIn(roomyDock, "Aim for").Add(image.Pt(90, 0)))
	w.enter("60")
	w.find("*% to *")
	w.illustrate("sweep", anywhere)
}
