//go:build unix

package realwindow

import (
	"image"
	"strings"
	"testing"
)

func TestAComponentIsMadeInFifteenActionsWithNoExpressionTyped(t *testing.T) {
	w := newDesktop(t)
	w.write("poison.scene.json", `{"objects": [{"name": "hero", "x": 480, "y": 270, "components": [{"type": "health"}]}]}`)
	w.launch("poison.scene.json")
	w.selectThing("hero")
	w.key("ctrl+3")
	click := func(words string) func() { return func() { w.click(words) } }
	enter := func(prompt, text string) func() { return func() { w.find(prompt); w.enter(text) } }
	plus := func(heading string) func() { return func() { w.addMember(heading) } }
	for _, action := range [15]func(){
		click("New component"), enter("Cancel", "Poison"), click("Require…"), enter("Search*", "Health"), click("Attach to hero"),
		plus("Fields"), enter("Cancel", "rate"), enter("Default", "60"),
		plus("Hooks"), click("Every tick"), enter("Add step", "damage"), enter("with amount", "rate per second"),
		plus("Actions"), enter("Cancel", "cure"), enter("Add step", "set rate"),
	} {
		action()
	}
	w.find("Set")
	w.clickIn(studioOutline, "Every tick")
	w.find("rate × seconds per tick")
	w.hpAfterThreeTicks("27")

	w.key("ctrl+3")
	w.addStep("while")
	w.find("Edit as text")
	w.enter("hero hp is below")
	w.find("Search for a number*")
	w.illustrate("picker", image.Rect(220, 60, 980, 720))
	w.enter("5")
	w.find("hero's HP is below 5")
	w.shot("sentences-steps")
	w.clickIn(studioPage, "Graph")
	w.shot("sentences-graph")
	w.key("ctrl+s")
	w.until("the save", func(screen) bool {
		return strings.Contains(w.read("poison.scene.json"), "find('#hero').get('health').hp < 5")
	})
}
