//go:build unix

package realwindow

import (
	"image"
	"strconv"
	"testing"
)

// The Studio's outline and page.
var (
	studioOutline = image.Rect(0, 60, 220, 520)
	studioPage    = image.Rect(224, 60, 965, 520)
)

// addMember presses the plus beside a heading of the outline.
func (w *window) addMember(heading string) {
	w.t.Helper()
	w.clickAt(image.Pt(202, w.findIn(studioOutline, heading).Y))
}

// fillAfter types into the entry that follows some words of the page, at a distance from their middle.
func (w *window) fillAfter(words string, distance int, text string) {
	w.t.Helper()
	w.clickAt(w.findIn(studioPage, words).Add(image.Pt(distance, 0)))
	w.enter(text)
}

func (w *window) addStep(query string) {
	w.t.Helper()
	w.click("Add step")
	w.enter(query)
}

func (w *window) makePoison() {
	w.t.Helper()
	w.click("New component")
	w.enter("Poison")
	w.click("Require…")
	w.enter("Health")
	w.click("Attach to hero")
	w.addMember("Fields")
	w.enter("rate")
	w.fillAfter("Default", 200, "2")
	w.addMember("Hooks")
	w.click("Every tick")
	w.addStep("damage")
	w.find("with amount")
	w.enter("=self.rate * dt")
	w.find("rate × seconds per tick")
	w.illustrate("component-tick", image.Rect(0, 34, 1280, 400))
	w.addMember("Events")
	w.enter("cured")
	w.addMember("Conditions")
	w.enter("active")
	w.clickIn(studioPage, "true")
	w.enter("self.rate > 0")
	w.addMember("Actions")
	w.enter("cure")
	w.addStep("set self.rate")
	w.addStep("emit cured")
	w.click("Run")
	w.find("poison.cured")
	w.illustrate("component-cure", image.Rect(0, 34, 1280, 420))
}

// hpAfterThreeTicks steps a new play, in the Scene tab.
func (w *window) hpAfterThreeTicks(want string) {
	w.t.Helper()
	w.key("ctrl+1", "F7", "F7", "F7")
	w.wantValue("HP", want)
	w.key("F5")
	w.wantValue("HP", "30")
}

// waitForLessHP waits until the card shows less than some hit points, and returns them.
func (w *window) waitForLessHP(than float64) (hp float64) {
	w.t.Helper()
	w.until("hp to fall", func(s screen) bool {
		p, _ := s.beside("HP")
		n, err := strconv.ParseFloat(p.Text, 64)
		hp = n
		return err == nil && n < than
	})
	return hp
}

func TestAComponentIsMadeRenamedBrokenAndMendedInTheStudio(t *testing.T) {
	w := newDesktop(t)
	w.write("poison.scene.json", `{"objects": [{"name": "hero", "x": 480, "y": 270, "components": [
		{"type": "shape", "fields": {"width": 96, "height": 96, "fill": "#4fd69c"}}, {"type": "healthBar", "fields": {"width": 96}}]}]}`)
	w.launch("poison.scene.json")
	w.selectThing("hero")
	w.click("Shape")
	w.click("Health Bar")
	w.key("ctrl+3")
	w.makePoison()
	w.key("ctrl+1")
	w.setValue("Rate", "60")
	w.hpAfterThreeTicks("27")

	w.key("ctrl+3")
	w.clickIn(studioOutline, "Every tick")
	w.clickIn(studioPage, "Script")
	w.find("Fast path")
	w.shot("poison-script")
	w.hpAfterThreeTicks("27")

	w.key("ctrl+3")
	w.clickIn(studioOutline, "rate")
	w.fillAfter("Name", 200, "strength")
	w.key("ctrl+1")
	w.wantValue("Strength", "60")
	w.key("ctrl+z")
	w.wantValue("Rate", "60")

	w.setValue("Rate", "1")
	w.key("F5")
	w.waitForLessHP(30)
	w.shot("poison-play")
	w.key("ctrl+3")
	w.clickIn(studioOutline, "Every tick")
	w.clickAt(image.Pt(600, 400))
	w.key("ctrl+End", "Return")
	w.typeText("while (true) {}")
	w.find("Error on line *")
	w.find("*stopped*")
	w.illustrate("component-runaway", anywhere)
	w.key("ctrl+1")
	stuck := w.waitForLessHP(30)
	w.key("ctrl+3")
	w.clickAt(image.Pt(600, 400))
	w.key("ctrl+End", "shift+Home", "BackSpace")
	w.find("Fast path")
	w.key("ctrl+1")
	w.waitForLessHP(stuck)
}
