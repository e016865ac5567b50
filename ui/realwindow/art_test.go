//go:build unix

package realwindow

import (
	"image"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"diorama/assets/starter"
	"diorama/runtime/geom"
)

// firstAsset filters the Assets panel, and returns where the first thumbnail is.
func (w *window) firstAsset(filter string) image.Point {
	w.t.Helper()
	at := w.findIn(leftSide, "Add an image*").Sub(image.Pt(120, 0))
	w.clickAt(at)
	w.key("ctrl+a")
	w.typeText(filter)
	return image.Pt(32, at.Y+64)
}

// paletteTile returns where one of the starter tiles is in the Tiles panel, after their two terrains.
func (w *window) paletteTile(column, row int) image.Point {
	w.t.Helper()
	return w.find("Brush;*").Add(image.Pt(150+32*column, 40+32*row))
}

func TestSliceASheetPaintAFloorAndWalkRoundAWall(t *testing.T) {
	w := newDesktop(t)
	sheet, err := fs.ReadFile(starter.Files(), "hero.png")
	w.must(err)
	w.must(os.WriteFile(filepath.Join(w.dir, "knight.png"), sheet, 0o644))
	w.must(os.WriteFile(filepath.Join(w.dir, "a.scene.json"), []byte("{}"), 0o644))
	w.launch("a.scene.json")
	w.click("Assets")

	spot := w.inScene(400, 272)
	ground := w.picture().At(spot.X, spot.Y)
	w.dragTo(w.firstAsset("knight"), spot)
	w.until("the dragged picture in the scene", func(screen) bool { return w.picture().At(spot.X, spot.Y) != ground })
	w.release()
	left, right := w.find("Slice knight.png"), w.find("Columns")
	middle := (w.find("Columns").Y + w.find("Drag across*").Y) / 2
	w.drag(image.Pt(210+(right.X-210)*3/8, middle), image.Pt(left.X+(right.X-left.X)*2/3, middle))
	w.find("2-5")
	w.illustrate("slicer", image.Rect(192, 60, 1088, 636))
	w.click("Done")
	w.wantValue("Frame width", "32")

	w.drag(w.firstAsset("tiles"), w.inScene(100, 100))
	w.clickAt(w.paletteTile(0, 1))
	w.key("g")
	w.clickAt(w.inScene(100, 100))
	w.clickAt(w.paletteTile(5, 1))
	w.key("b")
	w.drag(w.inScene(496, 240), w.inScene(496, 304))

	w.selectThing("knight")
	w.addComponent("top down")
	w.addComponent("camera")
	w.scroll(image.Pt(rightSide.Min.X+8, 300), 40)
	w.key("F5")
	past := func(row string, least float64) screen {
		return w.until(row+" to grow", func(s screen) bool {
			shown, _ := s.beside(row)
			n, _ := strconv.ParseFloat(shown.Text, 64)
			return n > least
		})
	}
	w.send("keydown", "Right")
	w.wantValue("X", "464")
	w.send("keydown", "Down")
	if s := past("X", 560); s.Scene.Apply(geom.Vec{X: 400}).X > float64(s.Viewport.Min.X+s.Viewport.Max.X)/2-100 {
		t.Error("the camera stayed behind")
	}
	w.send("keyup", "Down", "keyup", "Right")
}
