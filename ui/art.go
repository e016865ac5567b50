package ui

import (
	"fyne.io/fyne/v2"

	"diorama/internal/edit"
	"diorama/runtime/paint"
	"diorama/ui/internal/art"
	"diorama/ui/kit/widgets"
)

// artSection is the section of the Thing menu that holds the commands for sprites and tiles.
const artSection = 5

// artPanels joins the Assets panel, the tile palette and the slicer to a workspace.
type artPanels struct {
	w      *workspace
	window *art.Window
	tiles  *art.Tiles
	tab    *widgets.Tab // of the tiles
	tool   *tileTool
	before *widgets.Tab // what the bottom showed until a tile map was selected
}

// addArt adds the Assets tab at the side, and at the bottom a Tiles tab that is there while a tile
// map is selected.
func addArt(w *workspace) {
	a := &artPanels{w: w}
	a.window = &art.Window{Editor: w.ed, Canvas: w.canvas, WorldAt: w.viewport.worldAt, Middle: w.viewport.middle,
		Redraw: w.viewport.Redraw, Open: w.openScene, Move: w.askMove, Later: fyne.Do, Paint: func() { a.tiles.Start() }}
	if !widgets.OnDesktop() {
		a.window.Later = func(func()) {} // without a real window there is no goroutine to hand work to
	}
	assets := art.NewAssets(a.window)
	if tab := w.side.Add("Assets", "image", assets.Content); len(w.ed.Doc.Blueprints.List()) == 0 {
		tab.Select()
	}
	w.viewport.overlays = append(w.viewport.overlays, func(c *paint.Canvas, _ pointer) { assets.DrawCarried(c) })
	w.drops = append(w.drops, a.window.Drop)
	w.onClose(assets.Close)

	a.tiles = art.NewTiles(a.window, a.useBrush)
	a.tool = &tileTool{brush: a.tiles.Brush}
	a.tab = w.bottom.Add("Tiles", "tilemap", a.tiles.Content)
	a.tab.SetAvailable(false)
	w.viewport.overlays = append(w.viewport.overlays, func(*paint.Canvas, pointer) { a.tiles.SetInUse(w.viewport.tool == a.tool) })
	w.ed.Subscribe(func(c edit.Change) {
		assets.Changed(c)
		if c.Has(edit.Edited | edit.Selection | edit.Shown) {
			a.follow()
		}
	})

	w.cardButtons["sprite"] = []widgets.Item{{Title: "Frames and clips…", Icon: "slice", Pick: a.window.Slice}}
	w.cardButtons["tilemap"] = []widgets.Item{{Title: "Paint tiles", Icon: "brush", Pick: a.window.Paint}}
	w.addCommands(command{menu: "Thing", section: artSection, title: "Slice sprite sheet…", icon: "slice", enabled: a.window.CanSlice, run: a.window.Slice})
	for i, tool := range art.Tools() {
		w.addCommands(command{title: tool.Title, icon: tool.Icon, keys: tool.Key, enabled: a.tiles.Wanted, run: func() { a.tiles.Use(i) }})
	}
}

func (a *artPanels) useBrush(on bool) {
	if on && !a.tiles.Wanted() {
		widgets.Toast(a.w.canvas, "Select just one tile map to paint.")
		return
	}
	if on {
		a.follow()
		a.w.sceneTab.Select()
		a.w.showPanel(a.tab)
		a.w.viewport.setTool(a.tool)
		a.w.focusViewport()
	} else if a.w.viewport.tool == a.tool {
		a.w.viewport.setTool(nil)
	}
	a.tiles.SetInUse(on)
}

// follow shows the Tiles tab as a tile map is selected, and gives its place back afterwards.
func (a *artPanels) follow() {
	switch wanted := a.tiles.Wanted(); {
	case wanted && a.before == nil:
		a.before = a.w.bottom.Current()
		a.tab.SetAvailable(true)
		a.tab.Select()
	case !wanted && a.before != nil:
		if a.tab.Showing() {
			a.before.Select()
		}
		a.before = nil
		a.tab.SetAvailable(false)
		a.useBrush(false)
	}
	a.tiles.Refresh()
}

// tileTool is the tile brush as a tool of the viewport.
type tileTool struct {
	brush  *art.Brush
	stroke *art.Stroke
}

func forBrush(p pointer) art.Pointer { return art.Pointer{At: p.at, View: p.view, Held: p.held} }

func (t *tileTool) press(p pointer) *drag {
	stroke := t.brush.Press(forBrush(p))
	if t.stroke = stroke; stroke == nil {
		return nil
	}
	return &drag{
		move:    func(p pointer) { stroke.Move(forBrush(p)) },
		release: func(pointer) { t.stroke = nil; stroke.Release() },
		cancel:  func() { t.stroke = nil; stroke.Cancel() },
	}
}

func (t *tileTool) advice() string {
	return "Drag to paint. Shift erases, Alt picks a tile, and Escape puts the brush down."
}

func (t *tileTool) draw(c *paint.Canvas, p pointer) { t.brush.Draw(c, forBrush(p), t.stroke) }
