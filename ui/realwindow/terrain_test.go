//go:build unix

package realwindow

import (
	"image"
	"testing"
)

// holdUntil holds a key until the selected Thing's X and Y are as wanted.
func (w *window) holdUntil(key, what string, there func(x, y float64) bool) {
	w.t.Helper()
	w.send("keydown", key)
	w.until(what, func(s screen) bool { return there(s.number("X"), s.number("Y")) })
	w.send("keyup", key)
}

func TestAHeroClimbsAPaintedLadderAndPushesACrateOntoASwitch(t *testing.T) {
	w := start(t, "")
	w.click("New game")
	w.click("Empty")
	cell := func(column, row float64) image.Point { return w.inScene(32*column+16, 32*row+16) }
	w.drag(w.firstAsset("tiles"), cell(3, 3))
	w.key("u")
	w.drag(cell(0, 14), cell(29, 15))
	w.clickAt(w.paletteTile(-2, 0))
	w.drag(cell(6, 13), cell(13, 13))
	w.drag(cell(7, 12), cell(12, 12))
	w.clickAt(w.paletteTile(7, 0))
	w.drag(cell(2, 9), cell(2, 13))
	w.shot("terrain")
	w.key("Escape")
	w.drag(w.firstAsset("crate"), cell(17, 13))
	w.addComponent("body")
	w.addShape("switch", 32*20+16, 32*13+16)
	w.addComponent("collider")
	w.setValue("With", "#crate")
	w.key("ctrl+2")
	corner := image.Pt(300, 200)
	w.addNode(corner, "enter")
	w.drag(w.wayOut(corner), corner.Add(image.Pt(320, 20)))
	w.enter("destroy")
	w.find("2 nodes")
	w.key("ctrl+1")
	w.drag(w.firstAsset("hero"), cell(2, 13))
	w.addComponent("platformer")
	w.scroll(image.Pt(1140, 400), 30)
	w.key("F5")
	w.holdUntil("Up", "the hero up the ladder", func(_, y float64) bool { return y > 0 && y < 340 })
	w.findIn(leftSide, "switch")
	w.holdUntil("Right", "the hero over the hill", func(x, _ float64) bool { return x > 640 })
	w.shot("terrain-played")
	w.until("the switch to go", func(s screen) bool { return len(s.all(leftSide, "switch")) == 0 })
	w.selectThing("crate")
	w.until("the crate pushed on", func(s screen) bool { return s.number("X") > 640 })
}
