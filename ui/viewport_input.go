package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"diorama/runtime/geom"
	"diorama/runtime/play/controls"
	"diorama/runtime/world"
	"diorama/ui/kit/widgets"
)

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
	if v.running() {
		controls.Wheel(float64(e.Scrolled.DY), v.w.ed.Game().Input)
		return
	}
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
	w.showNewThings(at, p.rounded(p.at), w.items("Paste", "Select all")...)
}

func (v *viewport) FocusGained() {}
func (v *viewport) TypedRune(r rune) {
	if v.running() {
		v.w.ed.Game().Input(world.Input{Text: string(r)})
	}
}

// FocusLost lets go of every key, since their releases will go elsewhere.
func (v *viewport) FocusLost() {
	v.spaceHeld = false
	if v.w.ed.Playing() {
		v.controls.release()
	}
}

// AcceptsTab lets a game have the Tab key.
func (v *viewport) AcceptsTab() bool { return v.w.ed.Playing() }

func (v *viewport) KeyDown(e *fyne.KeyEvent) { v.key(e, true) }
func (v *viewport) KeyUp(e *fyne.KeyEvent)   { v.key(e, false) }

func (v *viewport) key(e *fyne.KeyEvent, down bool) {
	if e.Name == fyne.KeySpace {
		v.spaceHeld = down && !v.w.ed.Playing()
	}
	if v.w.ed.Playing() && !(down && v.framesPaused(e.Name)) {
		v.controls.key(e, down)
	}
}

// framesPaused reports whether a key frames the selection in a paused game. All others wait for its next tick.
func (v *viewport) framesPaused(key fyne.KeyName) bool { return v.w.ed.Paused() && key == fyne.KeyF }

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
		v.w.typedKey(e.Name, !ed.Playing() || v.framesPaused(e.Name))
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
