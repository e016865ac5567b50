//go:build unix

package realwindow

import (
	"image"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

// addShape adds a Thing with a shape at a point of the scene, and names it.
func (w *window) addShape(name string, x, y float64) {
	w.t.Helper()
	w.rightClickAt(w.inScene(x, y))
	w.click("Shape")
	w.key("F2")
	w.enter(name)
}

// number returns the number that an inspector row shows.
func (s screen) number(label string) float64 {
	p, _ := s.beside(label)
	n, _ := strconv.ParseFloat(p.Text, 64)
	return n
}

// barAbove returns the width of what is bright over a point of the scene: the filled part of a health bar.
func (w *window) barAbove(x, y float64) (width int) {
	w.t.Helper()
	area, picture := image.Rectangle{w.inScene(x-40, y-40), w.inScene(x+40, y-20)}, w.picture()
	for px := area.Min.X; px < area.Max.X; px++ {
		for py := area.Min.Y; py < area.Max.Y; py++ {
			if picture.RGBAAt(px, py).G > 0xa0 {
				width++
				break
			}
		}
	}
	return width
}

func TestBuildInspectPlayAndSaveAScene(t *testing.T) {
	w := start(t, "")
	w.click("New game")
	w.click("Empty")
	w.addShape("spikes", 500, 300)
	w.addComponent("contact damage")
	w.addShape("hero", 200, 200)
	w.addComponent("collider")
	w.addComponent("health bar")

	// Health came with the bar, and cannot go while the bar needs it.
	health := w.reach("Health")
	w.clickAt(w.findIn(image.Rect(health.X, health.Y-12, 1280, health.Y+12), "More"))
	w.click("Remove*")
	w.find("*Health Bar*")
	w.click("Cancel")
	w.gone("Cancel")

	w.setValue("HP", "26")
	w.drag(w.inScene(192, 192), w.inScene(472, 292))
	dragged := func(s screen) bool { return s.number("X") > 470 && s.number("X") < 490 }
	w.reach("X")
	x := w.until("the new x", dragged).number("X")
	w.key("ctrl+z")
	w.until("the old x", func(s screen) bool { return s.number("X") < 205 })
	w.key("ctrl+z")
	w.wantValue("HP", "30")
	w.key("ctrl+shift+z", "ctrl+y")
	w.wantValue("HP", "26")

	w.key("F7")
	w.wantTitle("*untitled - Diorama [playing]")
	w.reach("HP")
	full := w.barAbove(x, 300)
	w.key("F6")
	w.until("hp to fall", func(s screen) bool { return s.number("HP") < 22 })
	w.key("F6")
	if now := w.barAbove(x, 300); now >= full || full == 0 {
		w.fail("the bar was %d pixels wide, and now is %d", full, now)
	}
	w.key("F5")
	w.wantValue("HP", "26")

	w.saveAs("first")
	w.wantTitle("first - Diorama")
	saved := w.read("first.scene.json")
	w.run("key", "ctrl+q")
	w.waitForExit()

	w.launch("")
	w.click("first.scene.json")
	w.selectThing("hero")
	w.until("the saved x", dragged)
	w.wantValue("HP", "26")
	w.key("F5", "F5", "ctrl+s")
	if w.read("first.scene.json") != saved {
		t.Error("playing and saving changed the file")
	}
}

const strollingHero = `{"objects": [{"name": "hero", "x": 100, "y": 100, "components": [{"type": "shape"}, {"type": "topDown", "fields": {"speed": 60}}]}]}`

func TestAHeldKeyEndsWhenTheGameLosesTheFocus(t *testing.T) {
	w := newDesktop(t)
	w.write("a.scene.json", strollingHero)
	w.launch("a.scene.json")
	w.selectThing("hero")
	w.key("F5")
	w.send("keydown", "Right")
	w.until("the hero to walk", func(s screen) bool { return s.number("X") > 105 })
	w.clickAt(w.findIn(rightSide, "hero"))
	w.send("keyup", "Right")
	w.clickAt(w.inScene(400, 400))
	w.key("Delete", "F6", "F7")
	stopped := w.screen().number("X")
	w.key("F7", "F7")
	if x := w.screen().number("X"); x != stopped || x < 105 {
		w.fail("the hero went on from %v to %v", stopped, x)
	}
}

func TestShortcutsWorkWhileTyping(t *testing.T) {
	w := newDesktop(t)
	w.write("a.scene.json", strollingHero)
	w.launch("a.scene.json")
	w.selectThing("hero")
	x, _ := w.screen().beside("X")
	w.clickAt(x.middle())
	w.typeText("42")
	w.key("ctrl+s")
	if w.wantTitle("a - Diorama"); !strings.Contains(w.read("a.scene.json"), `"x": 42`) {
		w.fail("the file holds %s", w.read("a.scene.json"))
	}
	w.key("ctrl+a")
	w.typeText("43")
	w.key("F5")
	w.wantTitle("*a - Diorama [playing]")
	w.key("F5", "ctrl+q")
	w.click("Cancel")
	w.click("File")
	w.click("Quit")
	w.run(w.moveTo(w.find("Don't save"), "click", "1")...)
	w.waitForExit()
}

func TestUnsavedWorkIsOfferedAfterAKill(t *testing.T) {
	w := newDesktop(t)
	w.write("a.scene.json", strollingHero)
	w.launch("a.scene.json")
	w.selectThing("hero")
	w.setValue("X", "4242")
	w.until("a copy of the work", func(screen) (found bool) {
		filepath.WalkDir(filepath.Dir(w.dir), func(path string, _ os.DirEntry, _ error) error {
			found = found || filepath.Base(path) == "unsaved.json"
			return nil
		})
		return found
	})
	w.kill()
	w.launch("")
	w.shot("recover")
	w.click("Recover")
	w.wantTitle("*a - Diorama")
	w.selectThing("hero")
	w.wantValue("X", "4242")
}
