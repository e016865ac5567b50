//go:build unix

package realwindow

import "testing"

// goblin selects the goblin that stands at an x of the scene; weapon selects its weapon.
func (w *window) goblin(x float64) {
	w.t.Helper()
	w.clickAt(w.inScene(20, 20))
	w.clickAt(w.inScene(x-8, 192))
}

func (w *window) weapon(x float64) {
	w.t.Helper()
	w.goblin(x)
	w.clickAt(w.inScene(x-60, 200))
}

func TestMakePlaceOverrideAndUpdateABlueprint(t *testing.T) {
	const tough, red, plain = 400, 600, 800
	w := start(t, "")
	w.key("ctrl+n")
	w.click("Empty")
	w.addShape("goblin", 200, 200)
	w.addComponent("health")
	w.addShape("weapon", 140, 200)
	w.drag(w.findIn(leftSide, "weapon"), w.findIn(leftSide, "goblin"))
	w.selectThing("goblin")
	w.command("Save as blueprint")
	w.key("Return")
	for _, x := range []float64{tough, red, plain} {
		w.drag(w.findIn(blueprintsPanel, "goblin"), w.inScene(x, 200))
	}
	want := func(x float64, hp, weapon, colour string) {
		t.Helper()
		w.weapon(x)
		w.reach(weapon)
		w.wantValue("Colour", colour)
		w.goblin(x)
		w.wantValue("HP", hp)
	}
	w.goblin(tough)
	w.setValue("HP", "12")
	w.weapon(red)
	w.setValue("Colour", "#ff0000")

	w.doubleClickAt(w.findIn(blueprintsPanel, "goblin"))
	w.find("Editing the blueprint goblin*")
	w.setValue("HP", "20")
	w.selectThing("weapon")
	w.key("F2")
	w.enter("club")
	w.shot("blueprint")
	w.click("Back to scene")
	want(tough, "12", "club", "#ffffff")
	want(red, "20", "club", "#ff0000")

	w.clickAt(w.reach("1 override"))
	w.shot("overrides")
	w.click("Apply club/color")
	w.key("Escape")
	w.goblin(tough)
	w.clickAt(w.reach("1 override"))
	w.click("Revert health.hp")
	w.key("Escape")
	want(tough, "20", "club", "#ff0000")

	const steps = 16
	for range steps {
		w.key("ctrl+z")
	}
	w.wantTitle("untitled - Diorama")
	w.find("0 Things")
	for range steps {
		w.key("ctrl+y")
	}
	w.saveAs("goblins")
	w.wantTitle("goblins - Diorama")
	w.key("ctrl+w")
	w.click("goblins.scene.json")
	w.find("8 Things")
	for _, x := range []float64{tough, plain} {
		want(x, "20", "club", "#ff0000")
	}
}
