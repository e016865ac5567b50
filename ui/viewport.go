package ui

import (
	"math"

	"fyne.io/fyne/v2"

	"diorama/internal/edit"
	"diorama/runtime/geom"
	"diorama/runtime/paint"
	"diorama/runtime/render"
	"diorama/ui/kit/theme"
	"diorama/ui/kit/widgets"
)

// viewport shows the scene, or in play the game, as one picture, and turns the mouse into tools' drags.
type viewport struct {
	widgets.Picture
	w *workspace

	camera camera
	// steered is false until the user pans or zooms; till then the camera keeps the scene in view.
	steered bool
	// roaming is the camera of a paused game once the user pans or zooms. Going on drops it.
	roaming *camera
	tool    tool
	// overlays paint over the scene and under the tool, on a canvas whose Transform is the world's.
	overlays []func(c *paint.Canvas, p pointer)

	renderer render.Renderer
	kept     keptPicture

	mouse   geom.Vec // in the viewport
	hovered part
	drag    *drag
	// panning is set while a drag moves the camera, and spaceHeld makes the main button do that.
	panning, spaceHeld bool
	controls           gameControls
}

func newViewport(w *workspace) *viewport {
	v := &viewport{w: w, camera: camera{zoom: 1}, tool: moveTool{w.ed}, mouse: geom.Vec{X: -1e4}}
	v.controls.w = w
	v.Extend(v, theme.Canvas, v.draw)
	return v
}

// reposed is Redraw for after Things of the preview were moved with no change to the document.
func (v *viewport) reposed() {
	v.kept.forget()
	v.Redraw()
}

// fit maps the game's view to the viewport.
func (v *viewport) fit() geom.Affine {
	return render.Fit(v.w.ed.World(), int(v.Extent().X), int(v.Extent().Y))
}

// Transform maps the world to the viewport.
func (v *viewport) Transform() geom.Affine {
	if v.showsGame() {
		return v.fit().Mul(v.w.ed.World().View())
	}
	return v.shown().transform(v.Extent())
}

// showsGame reports whether the viewport shows just what the player sees.
func (v *viewport) showsGame() bool {
	return v.w.ed.Playing() && (v.roaming == nil || !v.w.sceneTab.Showing())
}

// shown returns the camera that gives what the viewport shows, but for any turn of a game's view.
func (v *viewport) shown() camera {
	switch {
	case v.showsGame():
		toWorld := invert(v.Transform())
		return camera{toWorld.Apply(v.Extent().Mul(0.5)), 1 / math.Hypot(toWorld.A, toWorld.B)}
	case v.roaming != nil:
		return *v.roaming
	case !v.steered:
		v.camera = v.overview()
	}
	return v.camera
}

// steerable reports whether the user can pan and zoom.
func (v *viewport) steerable() bool {
	return !v.w.ed.Playing() || v.w.ed.Paused() && v.w.sceneTab.Showing()
}

// overview returns the camera that shows the scene's view, or the blueprint that is open.
func (v *viewport) overview() camera {
	w := v.w.ed.World()
	if v.w.ed.Doc.Root() != v.w.ed.Doc.SceneID() {
		v.steered = true // or the camera would follow each change to the blueprint
		return framing(render.Extent(w.Scene()).Grow(60), v.Extent(), 40, 3)
	}
	return framing(invert(w.View()).Bounds(geom.Rect{Max: w.Size()}), v.Extent(), 22, 4)
}

func (v *viewport) steer(to camera) {
	switch {
	case !v.w.ed.Playing():
		v.camera, v.steered = to, true
	case v.steerable():
		v.roaming = &to
	}
	v.Redraw()
	v.w.status.update()
}

func (v *viewport) zoomTo(zoom float64) {
	v.steer(v.shown().zoomed(zoom, v.Extent().Mul(0.5), v.Extent()))
}

// frame brings the selection into the middle of the view; with none, the scene.
func (v *viewport) frame() {
	var box geom.Rect
	for _, t := range selectedThings(v.w.ed) {
		box = box.Union(render.Extent(t)).Union(geom.Centered(t.Position(), 16, 16))
	}
	if box.Empty() {
		v.steered, v.roaming = v.steered && v.w.ed.Playing(), nil
		v.Redraw()
		return
	}
	v.steer(framing(box, v.Extent(), 60, max(v.shown().zoom, 2)))
}

// setTool changes what the main button does. Nil brings back the move tool.
func (v *viewport) setTool(t tool) {
	v.cancel()
	if v.tool = t; t == nil {
		v.tool = moveTool{v.w.ed}
	}
	v.Redraw()
	v.w.sync()
}

// pointer returns the mouse as tools see it. Ctrl turns snapping the other way.
func (v *viewport) pointer(held fyne.KeyModifier) pointer {
	toWorld := invert(v.Transform())
	p := pointer{at: toWorld.Apply(v.mouse), pixel: math.Hypot(toWorld.A, toWorld.B), view: toWorld.Bounds(geom.Rect{Max: v.Extent()}), held: held}
	if v.w.prefs.on(snapToGrid) != (held&fyne.KeyModifierShortcutDefault != 0) {
		p.snap = v.w.prefs.gridSize() / 2 // so that a Thing can sit in a cell as well as on a corner
	}
	return p
}

// worldAt returns the point of the world at a place on the canvas, rounded or snapped for placing
// something there. It reports false if the viewport is not at that place.
func (v *viewport) worldAt(at fyne.Position) (geom.Vec, bool) {
	local := widgets.VecOf(at.Subtract(widgets.PositionOf(v)))
	p := v.pointer(widgets.Modifiers())
	return p.rounded(invert(v.Transform()).Apply(local)), v.w.sceneTab.Showing() && geom.Rect{Max: v.Extent()}.Contains(local)
}

// middle returns the point of the world in the middle of the viewport, as worldAt would.
func (v *viewport) middle() geom.Vec {
	p := v.pointer(0)
	return p.rounded(p.view.Center())
}

// running reports whether the pointer belongs to the game.
func (v *viewport) running() bool { return v.w.ed.Playing() && !v.w.ed.Paused() }

// changed follows the Editor.
func (v *viewport) changed(c edit.Change) {
	v.kept.changed(c)
	if c.Has(edit.Shown) {
		v.drag = nil
	}
	if !v.w.ed.Paused() {
		v.roaming = nil
	}
	if c.Has(edit.Edited | edit.Selection | edit.Shown | edit.Ticked | edit.Playback | edit.Picking) {
		v.Redraw()
	}
}
