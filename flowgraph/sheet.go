package flowgraph

import (
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"diorama/runtime/geom"
	"diorama/ui/kit/theme"
	"diorama/ui/kit/widgets"
)

const (
	leastZoom, mostZoom = 0.08, 2.0
	// A graph opens whole if that takes no less than wholeZoom, and else in part, at readableZoom.
	wholeZoom, readableZoom = 0.58, 0.75
	// dragSlack is how far the pointer may stray in a click, in pixels.
	dragSlack = 4
)

// camera says what part of a graph is in view.
type camera struct {
	origin geom.Vec // the point of the graph at the top left corner
	zoom   float64
}

// sheet is the canvas: it shows the board as one picture, and turns the mouse into gestures.
type sheet struct {
	widgets.Picture
	panel *Panel

	view camera
	// revealed is the key of a box to bring into view at the next drawing, when the sheet's size is known.
	revealed string
	steered  bool // the user has chosen the view, so it no longer follows the sheet's size

	mouse     geom.Vec // in the sheet
	inside    bool     // the mouse is over the sheet
	hover     spot
	gesture   *gesture
	spaceHeld bool
	clicks    widgets.Clicks
}

// gesture is one press of a button, up to its release. Any of its functions may be nil.
type gesture struct {
	click   func()            // released where it began
	move    func(to geom.Vec) // the point of the graph under the pointer
	release func(at geom.Vec) // after a drag
	cancel  func()
	draw    func(*painter)
	accepts func(*socket) bool // whether a wire that is being drawn could end on a socket
	pans    bool
	lifted  *strand // a wire that is being moved, and so is not drawn

	pressed geom.Vec // in the sheet
	moved   bool
}

func newSheet(p *Panel) *sheet {
	s := &sheet{panel: p, view: camera{zoom: 1}}
	s.Extend(s, theme.Canvas, s.draw)
	return s
}

func (s *sheet) camera() camera {
	if !s.steered {
		all := boundsOf(s.panel.board.boxes)
		if s.view = s.framing(all, leastZoom); s.view.zoom < wholeZoom {
			s.view = s.framing(all, readableZoom)
		}
	}
	return s.view
}

// framing returns the camera that shows an area, at no more than its own size and no less than a zoom.
// It sits at the top left, since graphs grow to the right and down.
func (s *sheet) framing(area geom.Rect, least float64) camera {
	const margin = 20
	if area.Empty() {
		return camera{zoom: 1}
	}
	room, size := s.Extent(), area.Size()
	zoom := min(max(min((room.X-2*margin)/size.X, (room.Y-2*margin)/size.Y), least), 1)
	return camera{area.Min.Sub(geom.Vec{X: margin, Y: margin}.Mul(1 / zoom)), zoom}
}

func (s *sheet) steer(to camera) {
	s.view, s.steered = to, true
	s.Redraw()
}

// toGraph returns the point of the graph at a point of the sheet.
func (s *sheet) toGraph(p geom.Vec) geom.Vec {
	view := s.camera()
	return view.origin.Add(p.Mul(1 / view.zoom))
}

// onCanvas returns where a point of the graph is on the window's canvas.
func (s *sheet) onCanvas(p geom.Vec) fyne.Position {
	view := s.camera()
	p = p.Sub(view.origin).Mul(view.zoom)
	return widgets.PositionOf(s).AddXY(float32(p.X), float32(p.Y))
}

// pointer returns the point of the graph under the mouse, or in the middle if the mouse is elsewhere.
func (s *sheet) pointer() geom.Vec {
	if s.inside {
		return s.toGraph(s.mouse)
	}
	return s.toGraph(s.Extent().Mul(0.4))
}

// bringIntoView moves the view the least that shows an area, and closer if it is too far out to read.
func (s *sheet) bringIntoView(area geom.Rect) {
	view := s.camera()
	if view.zoom < detailZoom {
		s.steer(camera{area.Center().Sub(s.Extent().Mul(0.5)), 1})
		return
	}
	area = area.Grow(12)
	over := area.Max.Sub(s.toGraph(s.Extent()))
	origin := view.origin.Add(geom.Vec{X: max(over.X, 0), Y: max(over.Y, 0)})
	s.steer(camera{geom.Vec{X: min(origin.X, area.Min.X), Y: min(origin.Y, area.Min.Y)}, view.zoom})
}

func (s *sheet) zoomAbout(point geom.Vec, factor float64) {
	fixed, zoom := s.toGraph(point), min(max(s.camera().zoom*factor, leastZoom), mostZoom)
	if math.Abs(zoom-1) < 0.06 && math.Abs(s.view.zoom-1) > 0.06 {
		zoom = 1
	}
	s.steer(camera{fixed.Sub(point.Mul(1 / zoom)), zoom})
}

func (s *sheet) Scrolled(e *fyne.ScrollEvent) {
	s.zoomAbout(widgets.VecOf(e.Position), widgets.WheelZoom(e))
	if e.Scrolled.DX != 0 {
		s.steer(camera{s.view.origin.Sub(geom.Vec{X: float64(e.Scrolled.DX) / s.view.zoom}), s.view.zoom})
	}
}

func (s *sheet) spotAt(p geom.Vec) spot {
	zoom := s.camera().zoom
	found := s.panel.board.at(p, min(9/zoom, 14), s.panel.look)
	if zoom < detailZoom && found.box != nil && !found.box.isFrame() { // its parts are not drawn
		return spot{box: found.box}
	}
	return found
}

func (s *sheet) MouseDown(e *desktop.MouseEvent) {
	s.panel.ed.Flush()
	widgets.Focus(s)
	if s.cancel() {
		return
	}
	s.steer(s.camera())
	s.mouse, s.inside = widgets.VecOf(e.Position), true
	widgets.HideTip(widgets.CanvasOf(s))
	at := s.toGraph(s.mouse)
	s.gesture = &gesture{} // so that what the press selects sees that a gesture has begun
	if e.Button == desktop.MouseButtonPrimary && !s.spaceHeld {
		s.gesture = s.press(s.spotAt(at), at, e.Modifier, s.clicks.Double(e.Position))
	} else if s.gesture = s.pan(); e.Button == desktop.MouseButtonSecondary {
		s.gesture.click = func() { s.panel.showMenu(s.spotAt(at), at) }
	}
	if s.gesture == nil {
		s.gesture = &gesture{}
	}
	s.gesture.pressed = s.mouse
}

func (s *sheet) MouseUp(*desktop.MouseEvent) { s.DragEnd() }

func (s *sheet) Dragged(e *fyne.DragEvent) { s.moved(e.Position) }

func (s *sheet) DragEnd() {
	g := s.gesture
	if g == nil {
		return
	}
	s.gesture = nil
	widgets.HideTip(widgets.CanvasOf(s))
	if g.moved && g.release != nil {
		g.release(s.toGraph(s.mouse))
	} else if !g.moved && g.click != nil {
		g.click()
	}
	s.panel.inspector.announce()
	s.Redraw()
}

// cancel ends a gesture as if it had never begun, and reports whether there was one.
func (s *sheet) cancel() bool {
	g := s.gesture
	if g == nil {
		return false
	}
	if s.gesture = nil; g.cancel != nil {
		g.cancel()
	}
	s.panel.inspector.announce()
	widgets.HideTip(widgets.CanvasOf(s))
	s.Redraw()
	return true
}

func (s *sheet) MouseIn(e *desktop.MouseEvent)    { s.moved(e.Position) }
func (s *sheet) MouseMoved(e *desktop.MouseEvent) { s.moved(e.Position) }

func (s *sheet) MouseOut() {
	if s.inside = false; s.gesture == nil {
		s.setHover(spot{})
	}
}

func (s *sheet) moved(to fyne.Position) {
	s.mouse, s.inside = widgets.VecOf(to), true
	g := s.gesture
	if g == nil {
		s.setHover(s.spotAt(s.toGraph(s.mouse)))
		return
	}
	if g.moved = g.moved || s.mouse.Sub(g.pressed).Len() > dragSlack; g.moved && g.move != nil {
		if room := s.Extent(); !g.pans { // past the edge, the view follows
			over := s.mouse.Sub(geom.Vec{X: min(max(s.mouse.X, 0), room.X), Y: min(max(s.mouse.Y, 0), room.Y)})
			s.view.origin = s.view.origin.Add(over.Unit().Mul(min(over.Len()/4, 12) / s.view.zoom))
		}
		g.move(s.toGraph(s.mouse))
		s.Redraw()
	}
}

func (s *sheet) setHover(over spot) {
	if over == s.hover {
		return
	}
	s.hover = over
	s.tip("", s.panel.describe(over))
	s.Redraw()
}

// tip shows a note beside the pointer, or takes it away for the empty text.
func (s *sheet) tip(icon, text string) {
	if c := widgets.CanvasOf(s); text == "" {
		widgets.HideTip(c)
	} else {
		widgets.ShowTip(c, s.onCanvas(s.toGraph(s.mouse)), icon, text)
	}
}

func (s *sheet) Cursor() desktop.Cursor {
	switch h := s.hover; {
	case h.socket != nil:
		return desktop.CrosshairCursor
	case s.spaceHeld, h.row != nil, h.remedy != nil, h.part != partBody:
		return desktop.PointerCursor
	}
	return desktop.DefaultCursor
}
