//go:build unix

package realwindow

import (
	"image"
	"strings"
	"testing"
)

const slimeScene = `{"name": "Slime", "objects": [
	{"name": "hero", "x": 400, "y": 270, "components": [{"type": "shape", "fields": {"fill": "#5cb8ff"}}, {"type": "topDown"}, {"type": "team"}]},
	{"name": "slime", "tags": ["enemy"], "x": 470, "y": 270, "components": [{"type": "shape", "fields": {"kind": "ellipse", "fill": "#4fd69c"}},
		{"type": "collider"}, {"type": "team", "fields": {"name": "monsters"}}, {"type": "health", "fields": {"hp": 2, "maxHp": 2}}]},
	{"name": "win", "x": 480, "y": 150, "visible": false, "components": [{"type": "text", "fields": {"text": "Score: {vars.score}", "size": 64}}]}]}`

// The places of a node's parts, from its top left corner, at a zoom of 100%.
var (
	wayIn  = image.Pt(0, 17)
	header = image.Pt(60, 17)
)

func inputSocket(row int) image.Point { return image.Pt(0, 48+20*row) }

// wayOut returns the port at the top right of a node with nothing to its right: the last bright pixel in that line.
func (w *window) wayOut(corner image.Point) (at image.Point) {
	w.t.Helper()
	w.until("the node to be drawn", func(screen) bool {
		picture := w.picture()
		for at = corner.Add(wayIn).Add(image.Pt(300, 0)); at.X > corner.X && picture.RGBAAt(at.X, at.Y).G < 0xa0; {
			at.X--
		}
		return at.X > corner.X
	})
	return at.Sub(image.Pt(3, 0))
}

// addNode adds the first node that a search finds, with its corner at a point.
func (w *window) addNode(corner image.Point, search string) {
	w.t.Helper()
	w.rightClickAt(corner)
	w.find("Add a node")
	w.enter(search)
	w.find("Back to the cards")
}

func TestAFlowIsBuiltAndWatchedWithTheMouse(t *testing.T) {
	w := newDesktop(t)
	w.write("slime.scene.json", slimeScene)
	w.launch("slime.scene.json")
	w.selectThing("hero")
	w.key("ctrl+2")
	w.find("Add the first node")

	touch, foe, hurt := image.Pt(256, 144), image.Pt(496, 144), image.Pt(736, 144)
	w.addNode(touch, "enter")
	w.addNode(foe, "is enemy")
	w.addNode(hurt, "damage")
	w.drag(foe.Add(wayIn), touch.Add(header))
	w.drag(hurt.Add(wayIn), foe.Add(header))
	w.dragTo(hurt.Add(inputSocket(0)), foe.Add(wayIn))
	w.find("Both of these ports lead in*")
	w.illustrate("flow-wrong-port", anywhere)
	w.key("Escape")
	w.release()
	w.drag(foe.Add(inputSocket(0)), touch.Add(inputSocket(2)).Add(image.Pt(100, 0)))
	w.drag(hurt.Add(inputSocket(1)), touch.Add(inputSocket(2)).Add(image.Pt(100, 0)))
	w.drag(hurt.Add(inputSocket(0)), image.Pt(660, 310))
	w.enter("random")
	w.key("Return")
	w.enter("2")

	dies, score, wait, show := image.Pt(256, 392), image.Pt(448, 392), image.Pt(632, 392), image.Pt(800, 392)
	w.addNode(dies, "died")
	w.key("Return")
	w.enter(".enemy")
	w.addNode(wait, "wait")
	w.addNode(show, "show")
	w.key("Return")
	w.enter("#win")
	w.rightClickAt(score)
	w.enter("new variable")
	w.key("Return")
	w.find("Back to the cards")
	w.drag(score.Add(wayIn), dies.Add(header))
	w.drag(wait.Add(wayIn), score.Add(header))
	w.drag(show.Add(wayIn), wait.Add(header))
	w.clickAt(show.Add(header))
	w.key("F9")
	w.clickAt(hurt.Add(header))
	w.key("F9", "t")
	w.find("8 nodes")
	w.illustrate("flow-first", anywhere)

	w.key("F5")
	w.send("keydown", "Right")
	w.find("Paused at Damage*")
	w.send("keyup", "Right")
	w.find("On: slime")
	w.find("Amount: *")
	w.illustrate("flow-breakpoint", anywhere)
	w.key("F6")
	w.find("Paused at Show*")
	w.click("Console") // the scene opened at Problems, since its text names a variable that it lacked
	w.click("Type an expression*")
	w.enter("'score ' + vars.score + ' ' + find('#win').visible")
	w.find("*score 1 true*")
	w.key("F5", "ctrl+s")
	w.wantTitle("slime - Diorama")
	for _, want := range []string{`"from": "enter.target"`, `"operation": "random"`, `"from": 2`, `"from": ".enemy"`, `"target": "#win"`, `"score": 0`} {
		if saved := w.read("slime.scene.json"); !strings.Contains(saved, want) {
			t.Fatalf("the saved scene lacks %s:\n%s", want, saved)
		}
	}
}
