package ui

import (
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"diorama/internal/edit"
	"diorama/internal/theme"
	"diorama/internal/widgets"
	"diorama/runtime/geom"
	"diorama/runtime/paint"
	"diorama/runtime/render"
	"diorama/runtime/world"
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
	v.controls.send = func(in world.Input) { w.ed.Game().Input(in) }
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
	if v.w.ed.Root() != v.w.ed.SceneID() {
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

// cancel ends a drag as if it had never begun, and reports whether there was one.
func (v *viewport) cancel() bool {
	d := v.drag
	v.drag, v.panning = nil, false
	if d != nil && d.cancel != nil {
		d.cancel()
	}
	v.Redraw()
	return d != nil
}

func (v *viewport) MouseDown(e *desktop.MouseEvent) {
	widgets.Focus(v)
	v.moved(e.Position)
	switch ed := v.w.ed; {
	case v.running() && e.Modifier&fyne.KeyModifierShortcutDefault == 0 && !ed.IsPicking():
		v.controls.button(e.Button, true)
	case v.drag != nil:
		v.cancel()
	case e.Button == desktop.MouseButtonTertiary, e.Button == desktop.MouseButtonPrimary && v.spaceHeld:
		v.panning = v.steerable()
	case e.Button == desktop.MouseButtonPrimary && !v.w.sceneTab.Showing(): // too small for gizmos
		if id := ed.IDOf(thingAt(ed, v.pointer(0))); !ed.Choose(id) {
			ed.Select(id)
		}
	case e.Button == desktop.MouseButtonPrimary:
		v.drag = pressWith(ed, v.tool, v.pointer(e.Modifier))
	}
}

func (v *viewport) MouseUp(e *desktop.MouseEvent) {
	if v.w.ed.Playing() {
		v.controls.button(e.Button, false)
	}
	if e.Button == desktop.MouseButtonSecondary && !v.running() {
		v.showMenu(e.AbsolutePosition)
	}
	v.DragEnd()
}

func (v *viewport) Dragged(e *fyne.DragEvent) { v.moved(e.Position) }

func (v *viewport) DragEnd() {
	d := v.drag
	v.drag, v.panning = nil, false
	if d == nil {
		return
	}
	if d.release != nil {
		d.release(v.pointer(widgets.Modifiers()))
	}
	v.Redraw()
}

func (v *viewport) MouseIn(e *desktop.MouseEvent)    { v.moved(e.Position) }
func (v *viewport) MouseMoved(e *desktop.MouseEvent) { v.moved(e.Position) }
func (v *viewport) MouseOut()                        {}

func (v *viewport) moved(to fyne.Position) {
	by := widgets.VecOf(to).Sub(v.mouse)
	if by == (geom.Vec{}) {
		return
	}
	v.mouse = widgets.VecOf(to)
	if v.w.ed.Playing() {
		v.controls.point(invert(v.fit()).Apply(v.mouse))
	}
	switch p := v.pointer(widgets.Modifiers()); {
	case v.panning:
		v.steer(camera{v.shown().centre.Sub(by.Mul(p.pixel)), v.shown().zoom})
	case v.drag != nil:
		if v.drag.move != nil {
			v.drag.move(p)
		}
		v.Redraw()
	case v.running():
		return
	default:
		v.hover(p)
	}
	v.w.status.update()
}

func (v *viewport) hover(p pointer) {
	g, steady := v.tool.(gizmo)
	if !steady || v.w.ed.IsPicking() {
		v.Redraw()
	} else if now := g.partAt(p); now != v.hovered {
		v.hovered = now
		v.Redraw()
	}
}

func (v *viewport) Scrolled(e *fyne.ScrollEvent) {
	from := v.shown()
	v.steer(from.zoomed(from.zoom*widgets.WheelZoom(e), widgets.VecOf(e.Position), v.Extent()))
}

func (v *viewport) Cursor() desktop.Cursor {
	switch {
	case v.w.ed.IsPicking():
		return desktop.CrosshairCursor
	case v.spaceHeld || v.panning:
		return desktop.PointerCursor
	}
	return desktop.DefaultCursor
}

// showMenu offers what can be done with the Thing under the pointer, or with the empty place.
func (v *viewport) showMenu(at fyne.Position) {
	w, p := v.w, v.pointer(0)
	t := thingAt(w.ed, p)
	if t != nil && (!isBackdrop(t, p) || w.ed.Selected(w.ed.IDOf(t))) {
		if id := w.ed.IDOf(t); !w.ed.Selected(id) {
			w.ed.Select(whole(w.ed, id))
		}
		widgets.ShowMenu(w.canvas, at, w.thingMenu()...)
		return
	}
	widgets.ShowMenu(w.canvas, at, append(w.items("Paste", "Select all"), w.newThingItems(p.rounded(p.at), 0)...)...)
}

func (v *viewport) FocusGained()   {}
func (v *viewport) TypedRune(rune) {}

// FocusLost lets go of every key, since their releases will go elsewhere.
func (v *viewport) FocusLost() {
	v.spaceHeld = false
	if v.w.ed.Playing() {
		v.w.ed.Game().ReleaseKeys()
	}
}

// AcceptsTab lets a game have the Tab key.
func (v *viewport) AcceptsTab() bool { return v.w.ed.Playing() }

func (v *viewport) KeyDown(e *fyne.KeyEvent) { v.key(e.Name, true) }
func (v *viewport) KeyUp(e *fyne.KeyEvent)   { v.key(e.Name, false) }

func (v *viewport) key(name fyne.KeyName, down bool) {
	if name == fyne.KeySpace {
		v.spaceHeld = down && v.steerable()
	}
	if v.w.ed.Playing() && (!down || !v.w.isEditorKey(name)) {
		v.controls.key(name, down)
	}
}

var nudges = map[fyne.KeyName]geom.Vec{fyne.KeyLeft: {X: -1}, fyne.KeyRight: {X: 1}, fyne.KeyUp: {Y: -1}, fyne.KeyDown: {Y: 1}}

func (v *viewport) TypedKey(e *fyne.KeyEvent) {
	ed := v.w.ed
	by, isArrow := nudges[e.Name]
	switch {
	case e.Name == fyne.KeyEscape:
		v.escape()
	case v.drag != nil:
	case isArrow && !ed.Playing():
		if widgets.Modifiers()&fyne.KeyModifierShift != 0 {
			by = by.Mul(10)
		}
		v.w.report(nudge(ed, by))
	default:
		v.w.typedKey(e.Name, !ed.Playing() || ed.Paused() && e.Name == fyne.KeyF)
	}
}

// escape backs out of one thing: a drag, the eyedropper, a special tool, or the selection.
func (v *viewport) escape() {
	_, isGizmo := v.tool.(gizmo)
	switch ed := v.w.ed; {
	case v.cancel():
	case ed.IsPicking():
		ed.Pick(nil)
	case !isGizmo:
		v.setTool(nil)
	case !ed.Playing():
		ed.Select()
	}
}

// changed follows the Editor.
func (v *viewport) changed(c edit.Change) {
	v.kept.changed(c)
	if c.Has(edit.Stage) {
		v.drag = nil
	}
	if !v.w.ed.Paused() {
		v.roaming = nil
	}
	if c.Has(edit.Document | edit.Selection | edit.Stage | edit.Ticked | edit.Playback | edit.Picking) {
		v.Redraw()
	}
}
