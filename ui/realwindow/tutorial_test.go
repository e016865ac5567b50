//go:build unix

package realwindow

import (
	"image"
	"path/filepath"
	"testing"

	"diorama/internal/playtest"
)

// The tutorial's game is won by touching the last coin, and starts again after a fall.
const tutorialPlay = `scene game/game.scene.json
wait 10
hold Right
wait 8
hold Space
wait 18
screenshot game.png
eval find("#hero").y = 700
within 60 find("#hero").y < 500
eval const coin = find("Pickup"); coin.x = find("#hero").x; coin.y = find("#hero").y
wait 5
expect find("#text").get("text").text.startsWith("Coins left")
eval for (const coin of findAll("Pickup")) { coin.x = find("#hero").x; coin.y = find("#hero").y }
within 10 find("#text").get("text").text == "You win!"
`

// TestTheTutorialMakesAGameThatCanBeWon follows docs/tutorial.md step by step.
func TestTheTutorialMakesAGameThatCanBeWon(t *testing.T) {
	w := start(t, "")
	w.click("New game")
	w.click("Empty")
	cell := func(column, row float64) image.Point { return w.inScene(32*column+16, 32*row+16) }
	place := func(name string, at image.Point) { w.drag(w.firstAsset(name), at) }

	w.setValue("Background", "#8fd3ff")
	place("tiles", cell(3, 3))
	for _, run := range [][3]float64{{0, 16, 15}, {20, 29, 15}, {7, 10, 12}, {13, 17, 9}} {
		w.drag(cell(run[0], run[2]), cell(run[1], run[2]))
	}
	w.drag(cell(0, 16), cell(16, 16))
	w.drag(cell(20, 16), cell(29, 16))
	w.clickAt(w.paletteTile(0, 2))
	w.clickAt(cell(1, 14))
	w.clickAt(cell(22, 14))
	w.illustrate("tutorial-tiles", anywhere)
	w.illustrate("tiles", image.Rect(236, 34, 1280, 698))

	place("hero", cell(4, 14))
	w.addComponent("platformer")
	w.reach("Jump height")
	w.illustrate("tutorial-hero", anywhere)
	w.addComponent("health")
	w.addComponent("inventory")

	place("coin", cell(9, 11))
	w.addComponent("pickup")
	w.click("Blueprints")
	w.click("Save the selected Thing as a blueprint")
	w.key("Return")
	for _, at := range []image.Point{cell(14, 8), cell(16, 8), cell(18, 12)} {
		w.drag(w.findIn(blueprintsPanel, "coin"), at)
	}

	w.click("Assets")
	place("slime", cell(24, 14))
	w.addComponent("contact damage")
	w.addComponent("patrol")
	w.drag(w.inScene(32*24+16+48, 32*14+16-48), cell(28, 14))
	w.reach("2 points")
	w.illustrate("tutorial-patrol", anywhere)
	w.rightClickAt(w.inScene(480, 575))
	w.click("Empty Thing")
	w.addComponent("contact damage")
	w.setValue("Width", "3000")

	w.rightClickAt(w.inScene(480, 60))
	w.click("Text")
	w.setValue("Size", "36")
	w.setValue("Outline width", "3")
	w.setLongText("Coins left:")
	w.click("Insert a value, which stays up to date")
	for _, part := range []string{"count", "every", "pickup"} {
		w.enter(part)
	}
	w.find("*the count of every Pickup*")

	w.selectThing("hero")
	w.key("ctrl+2")
	damaged, changed := image.Pt(272, 120), image.Pt(272, 320)
	w.addNode(damaged, "damaged")
	w.drag(w.wayOut(damaged), image.Pt(560, 140))
	w.enter("restart")
	w.addNode(changed, "changed")
	count, _ := w.screen().beside("Count")
	w.clickAt(count.middle()) // it says Any
	w.clickAt(count.middle())
	w.key("ctrl+a")
	w.enter("4")
	w.drag(w.wayOut(changed), image.Pt(560, 340))
	w.enter("set text")
	w.setLongText("You win!")
	w.click("Use “text”")
	w.illustrate("tutorial-flow", anywhere)

	w.key("ctrl+1", "ctrl+s")
	w.find("New folder")
	w.enter("game")
	w.wantTitle("game - Diorama")
	w.write("game.playtest", tutorialPlay)
	if result := playtest.Run(t.Context(), filepath.Join(w.dir, "game.playtest"), playtest.Setup{}); result.Failure != nil {
		t.Fatalf("%v\n%s", result.Failure, w.read("game/game.scene.json"))
	}
	w.keepPicture("tutorial-game", []byte(w.read("game.png")))
}
