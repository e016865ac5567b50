package art

import (
	"image"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"diorama/assets/starter"
	"diorama/internal/edit"
	"diorama/internal/project"
	"diorama/runtime/asset"
	"diorama/runtime/geom"
	"diorama/runtime/value"
	"diorama/ui/kit/widgets"
	"diorama/ui/kit/widgets/widgettest"
)

// desk is the panels beside an imaginary viewport, which is all that lies right of x = 1000.
type desk struct {
	widgettest.Screen
	w      *Window
	ed     *edit.Editor
	folder string
	assets *Assets
	tiles  *Tiles
	queue  chan func()
}

func newDesk(t testing.TB, objects string) *desk {
	t.Helper()
	d := &desk{folder: t.TempDir(), queue: make(chan func(), 1000)}
	name := filepath.Join(d.folder, "a.scene.json")
	d.write(t, name, []byte(`{"settings": {"width": 128, "height": 96}, "objects": [`+objects+`]}`))
	d.write(t, filepath.Join(d.folder, "set.png"), starterFile("tiles.png"))
	var err error
	if d.ed, err = edit.Open(name, ""); err != nil {
		t.Fatal(err)
	}
	d.w = &Window{Editor: d.ed, Middle: func() geom.Vec { return pt(64, 48) }, Later: func(f func()) { d.queue <- f }, Paint: func() { d.tiles.Start() },
		Redraw:  func() {},
		WorldAt: func(p fyne.Position) (geom.Vec, bool) { return pt(float64(p.X-1000), float64(p.Y)), p.X > 1000 }}
	d.Screen = widgettest.Open(t, 1280, 720, func() fyne.CanvasObject {
		d.assets, d.tiles = NewAssets(d.w), NewTiles(d.w, func(on bool) { d.tiles.SetInUse(on) })
		return widgets.Row(8, widgets.Sized(232, 0, d.assets.Content), widgets.Sized(720, 0, d.tiles.Content))
	})
	d.w.Canvas = d.Canvas
	d.ed.Subscribe(func(c edit.Change) { d.assets.Changed(c); d.tiles.Refresh() })
	t.Cleanup(d.assets.Close)
	d.ed.Select(d.ed.Top()...)
	d.until("the files are listed", func() bool { return len(d.assets.own) > 0 })
	return d
}

func starterFile(name string) []byte {
	data, _ := fs.ReadFile(starter.Files(), name)
	return data
}

func (d *desk) write(t testing.TB, name string, data []byte) {
	t.Helper()
	if err := os.WriteFile(name, data, 0o644); err != nil {
		t.Fatal(err)
	}
}

// until runs what was put off for the window's goroutine, until something holds.
func (d *desk) until(what string, holds func() bool) {
	d.T.Helper()
	for !holds() {
		select {
		case f := <-d.queue:
			f()
		case <-time.After(20 * time.Second):
			d.T.Fatal("waited in vain until", what)
		}
	}
}

func (d *desk) read(path string) value.Value { return d.ed.Read(d.ed.Selection(), path).Value }

// pullOn presses on a surface, drags to some points of it, and lets go.
func pullOn(s *surface, points ...geom.Vec) {
	event := func(p geom.Vec) fyne.PointEvent {
		at := fyne.NewPos(float32(p.X-s.scroll.X), float32(p.Y-s.scroll.Y))
		return fyne.PointEvent{Position: at, AbsolutePosition: widgets.PositionOf(s).Add(at)}
	}
	s.clicks = widgets.Clicks{}
	s.MouseDown(&desktop.MouseEvent{PointEvent: event(points[0]), Button: desktop.MouseButtonPrimary})
	for _, p := range points[1:] {
		s.Dragged(&fyne.DragEvent{PointEvent: event(p)})
	}
	s.DragEnd()
}

func (d *desk) thumb(path string) geom.Vec {
	d.assets.grid.settle()
	return d.assets.places[slices.IndexFunc(d.assets.places, func(p place) bool { return p.Path == path })].box.Center()
}

func TestDraggingStarterArtCopiesAndPlacesIt(t *testing.T) {
	d := newDesk(t, "")
	pullOn(d.assets.grid, d.thumb("hero.json"), pt(500, 300))
	if len(d.ed.Top()) > 0 {
		t.Fatal("a drop outside the viewport placed something")
	}
	pullOn(d.assets.grid, d.thumb("hero.json"), pt(1040, 300))
	if d.read("name").Str() != "hero" || d.read("x").Num() != 40+float64(widgets.PositionOf(d.assets.grid).X) || d.read("sprite.image").Str() != "art/hero.json" ||
		d.read("sprite.clip").Str() != "idle" || len(d.ed.Doc.Problems()) > 0 {
		t.Errorf("placed %v with problems %v", d.ed.Thing(d.ed.Selection()[0]).Serialize(), d.ed.Doc.Problems())
	}
	d.until("the copy is listed", func() bool { return len(d.assets.own) == 2 })
	if d.ed.Undo(); len(d.ed.Top()) > 0 {
		t.Error("placing took more than one undo step")
	}
}

func TestStarterArtStaysUnderThePointerAsItIsCopied(t *testing.T) {
	d := newDesk(t, "")
	d.assets.grid.Resize(fyne.NewSize(232, 200))
	before := d.thumb("slime.json")
	pullOn(d.assets.grid, d.thumb("hero.json"), pt(1040, 300))
	d.until("the copy is listed", func() bool { return len(d.assets.own) == 2 })
	if now := d.thumb("slime.json").Sub(d.assets.grid.scroll); now != before {
		t.Errorf("it moved from %v to %v", before, now)
	}
	for _, p := range d.assets.places {
		if edge := d.assets.headingBox(0).Max.Y; p.box.Min.Y < edge && edge < p.box.Max.Y {
			t.Errorf("%s is cut off at the top", p.Path)
		}
	}
}

func TestAChangedOrMendedImageReloads(t *testing.T) {
	d := newDesk(t, `{"components": [{"type": "sprite", "fields": {"image": "new.png"}}]}`)
	width := func() float64 { return d.ed.Thing(d.ed.Top()[0]).Size().X }
	if len(d.ed.Doc.Problems()) != 1 {
		t.Fatal(d.ed.Doc.Problems())
	}
	d.write(t, filepath.Join(d.folder, "new.png"), starterFile("coin.png"))
	d.until("the image is found", func() bool { return width() == 128 && len(d.ed.Doc.Problems()) == 0 })
	d.write(t, filepath.Join(d.folder, "new.png"), starterFile("bat.png"))
	d.until("the image is read again", func() bool { return width() == 64 })
}

func TestADroppedSheetIsSlicedIntoClipsInOneStep(t *testing.T) {
	d := newDesk(t, "")
	dropped := filepath.Join(t.TempDir(), "knight.png")
	d.write(t, dropped, starterFile("hero.png"))
	if d.w.Drop(filepath.Join(d.folder, "notes.txt"), pt(0, 0)) || !d.w.Drop(dropped, pt(5, 6)) {
		t.Fatal("Drop takes the wrong files")
	}
	d.MustSay("Slice knight.png")
	sheet := widgettest.All[*surface](d.Top())[0]
	sheet.settle()
	frame := func(n float64) geom.Vec { return pt(sheet.Extent().X*(n+0.5)/7, sheet.Extent().Y/2) }
	pullOn(sheet, frame(0), frame(1))
	d.Press(nil, "New clip")
	pullOn(sheet, frame(2), frame(5))
	pullOn(sheet, frame(3))
	d.Picture("slicer")
	d.Press(nil, "Done")
	want := `[{"name":"idle","frames":"0-1","fps":10,"loop":true},{"name":"walk","frames":"2, 4-5","fps":10,"loop":true}]`
	if got := d.read("sprite.clips").JSON(); got != want || d.read("sprite.frameWidth").Int() != 32 || d.read("sprite.clip").Str() != "walk" {
		t.Errorf("clips %s of width %v", got, d.read("sprite.frameWidth"))
	}
	if d.ed.Undo(); d.read("sprite.clips").Len() > 0 || d.read("sprite.frameWidth").Int() > 0 || d.read("sprite.image").Str() != "art/knight.png" {
		t.Error("slicing is not one undo step")
	}
}

func TestSheetsAreToldFromPlainPictures(t *testing.T) {
	library := asset.New(starter.Files(), "")
	for name, want := range map[string]bool{"hero.png": true, "coin.png": true, "slime.png": true, "key.png": false, "spikes.png": false, "crate.png": false} {
		img, _ := library.Image(name)
		if frame, got := guessFrame(img); got != want || frame != image.Pt(32, 32) {
			t.Errorf("%s: frames of %v, sheet %v", name, frame, got)
		}
	}
}

const tileMap = `{"components": [{"type": "tilemap", "fields": {"tileSets": [{"image": "set.png"}]}}]}`

func cell(column, row float64) geom.Vec { return pt(32*column+16, 32*row+16) }

// stroke uses a tool through the middles of some cells.
func (d *desk) stroke(m mode, held fyne.KeyModifier, points ...geom.Vec) *Stroke {
	d.tiles.Use(int(m))
	s := d.tiles.Brush.Press(Pointer{At: points[0], Held: held})
	for _, p := range points[1:] {
		s.Move(Pointer{At: p})
	}
	return s
}

func (d *desk) chooseTiles(from, to geom.Vec) {
	pullOn(d.tiles.palette.surface, from.Add(pt(paletteGap, paletteGap)), to.Add(pt(paletteGap, paletteGap)))
}

func (d *desk) cells() string { return strings.Join(d.read("tilemap.cells").Strings(), "/") }

func TestEachTileToolIsOneUndoStep(t *testing.T) {
	d := newDesk(t, tileMap)
	history := []string{""}
	step := func(s *Stroke, want string) {
		t.Helper()
		if s.Release(); d.cells() != want {
			t.Fatalf("cells are %q, want %q", d.cells(), want)
		}
		history = append(history, want)
	}
	step(d.stroke(painting, 0, cell(0, 1), cell(3, 1)), "/1 1 1 1")
	d.chooseTiles(cell(4, 0), cell(5, 0))
	step(d.stroke(filling, 0, cell(0, 0)), "5 6 5 6/1 1 1 1")
	step(d.stroke(erasing, 0, cell(3, 0), cell(3, 1)), "5 6 5/1 1 1")
	d.stroke(picking, 0, cell(1, 0), cell(1, 1)).Release()
	d.Press(nil, "Turn the brush clockwise")
	step(d.stroke(boxing, 0, cell(0, 2), cell(2, 2)), "5 6 5/1 1 1/1hd 6hd 1hd")
	d.chooseTiles(cell(0, 2), cell(0, 2))
	d.tiles.Brush.stack = true
	step(d.stroke(painting, 0, cell(0, 0), cell(-1, 0), cell(0, 0)), "17 5+17 6 5/. 1 1 1/. 1hd 6hd 1hd")
	step(d.stroke(boxing, fyne.KeyModifierShift, cell(0, 0), cell(2, 2)), "17 5//")
	d.stroke(painting, 0, cell(0, 0), cell(9, 9)).Cancel()
	for _, want := range slices.Backward(history) {
		if d.cells() != want {
			t.Fatalf("undo gives %q, want %q", d.cells(), want)
		}
		d.ed.Undo()
	}
}

func TestThePaletteSetsCollisionAndAnimation(t *testing.T) {
	d := newDesk(t, tileMap)
	d.chooseTiles(cell(1, 0), cell(2, 0))
	d.tiles.collision.Pick("Solid")
	d.tiles.animate()
	d.Answer("0,5")
	d.Picture("tiles")
	d.chooseTiles(cell(2, 0), cell(2, 0))
	d.tiles.collision.Pick("No collision")
	want := `[{"tile":2,"collision":"solid","shapes":[],"frames":[{"tile":2,"seconds":0.5},{"tile":3,"seconds":0.5}],"tags":[]}]`
	if got := d.read("tilemap.tiles").JSON(); got != want {
		t.Errorf("the rules are %s", got)
	}
}

func TestTileSetsAreNumberedOneAfterAnother(t *testing.T) {
	d := newDesk(t, `{"name": "hero", "components": [{"type": "shape"}]}`)
	pullOn(d.assets.grid, d.thumb(starter.TileSet), pt(1040, 300))
	if d.ed.Top()[0] != d.ed.Selection()[0] || !d.tiles.Uses(0) {
		t.Error("the new map is not behind the hero, with the brush in hand")
	}
	d.Press(nil, "Add tile set")
	d.Choose("set.png")
	d.Enter(d.Top(), "16")
	d.Picture("tileset")
	d.Press(nil, "Add")
	if set := d.read("tilemap.tileSets").Item(1); set.Get("first").Int() != 81 || set.Get("tileWidth").Int() != 16 || d.read("tilemap.tileWidth").Int() != 32 {
		t.Errorf("the second set is %s", set.JSON())
	}
	sets := d.read("tilemap.tileSets")
	pullOn(d.assets.grid, d.thumb("set.png"), pt(1040, 300))
	if d.ed.Top()[1] != d.ed.Selection()[0] || !d.read("tilemap.tileSets").Equal(sets) {
		t.Error("a tile set, dragged in again, does not give another layer with the same tiles")
	}
}

// BenchmarkPaintALargeMap is one move of the brush on a 1,000×1,000 map, with its live Problems.
func BenchmarkPaintALargeMap(b *testing.B) {
	rows := strings.Repeat(`"`+strings.Repeat("12 ", 1000)+`",`, 1000)
	d := newDesk(b, strings.Replace(tileMap, `"tileSets"`, `"cells": [`+rows+`], "tileSets"`, 1))
	stroke := d.stroke(painting, 0, cell(0, 0))
	for n := 1.0; b.Loop(); n++ {
		stroke.Move(Pointer{At: cell(n, 0)})
		d.ed.Doc.Problems()
	}
}

func TestStarterArtStaysInViewAsAPickerBringsAFile(t *testing.T) {
	d := newDesk(t, "")
	d.assets.grid.Resize(fyne.NewSize(232, 200))
	d.assets.grid.scroll.Y = cellHeight
	before := d.thumb("slime.json").Sub(d.assets.grid.scroll)
	d.assets.list([]project.File{{Path: "sounds/coin.wav", Kind: project.Sound}}, nil)
	if now := d.thumb("slime.json").Sub(d.assets.grid.scroll); now != before {
		t.Errorf("it moved from %v to %v", before, now)
	}
	for _, p := range d.assets.places {
		if edge := d.assets.headingBox(0).Max.Y; p.box.Min.Y < edge && edge < p.box.Max.Y {
			t.Errorf("%s is cut off at the top", p.Path)
		}
	}
}
