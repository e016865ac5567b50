package art

import (
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"diorama/runtime/geom"
	"diorama/runtime/paint"
	"diorama/ui/kit/theme"
	"diorama/ui/kit/widgets"
)

// surface is a widget that is drawn as one picture and scrolls. Points are in its content.
type surface struct {
	widgets.Picture
	widgets.Tooltip

	// layOut places the content for a room of some size, and returns the size that it takes.
	layOut func(room geom.Vec) geom.Vec
	draw   func(c *paint.Canvas)
	// press, tip, menu and zoom may be nil.
	press func(at geom.Vec, double bool) *pull
	tip   func(at geom.Vec) string
	menu  func(at geom.Vec) []widgets.Item
	zoom  func(steps int)

	mouse           geom.Vec // far away while it is outside
	scroll, content geom.Vec
	pull            *pull
	clicks          widgets.Clicks
}

// pull is what a press goes on to do. Either part may be nil.
type pull struct {
	move    func(at geom.Vec, onCanvas fyne.Position)
	release func()
}

const scrollBarWidth = 8

var nowhere = pt(-1e9, -1e9)

func newSurface(ground theme.Ink, layOut func(room geom.Vec) geom.Vec, draw func(*paint.Canvas)) *surface {
	s := &surface{layOut: layOut, draw: draw, mouse: nowhere}
	s.Extend(s, ground, s.render)
	return s
}

// settle lays the content out and keeps it in view.
func (s *surface) settle() {
	s.content = s.layOut(s.Extent())
	most := s.content.Sub(s.Extent())
	s.scroll = pt(math.Round(max(min(s.scroll.X, most.X), 0)), math.Round(max(min(s.scroll.Y, most.Y), 0)))
}

func (s *surface) render(c *paint.Canvas) {
	s.settle()
	still := c.Transform
	c.Transform, c.Even = still.Mul(geom.Shift(-s.scroll.X, -s.scroll.Y)), true
	s.draw(c)
	c.Transform = still
	for _, bar := range s.bars() {
		c.Rect(bar.Grow(-2), 2, theme.Dim.Alpha(130).NRGBA())
	}
}

// bars returns the thumbs of the scroll bars, across and down; one that is not needed is empty.
func (s *surface) bars() (bars [2]geom.Rect) {
	room := s.Extent()
	thumb := func(scroll, room, content float64) (start, length float64) {
		length = max(room*room/content, 24)
		return scroll / (content - room) * (room - length), length
	}
	if start, length := thumb(s.scroll.X, room.X, s.content.X); s.content.X > room.X {
		bars[0] = paint.Box(start, room.Y-scrollBarWidth, length, scrollBarWidth)
	}
	if start, length := thumb(s.scroll.Y, room.Y, s.content.Y); s.content.Y > room.Y {
		bars[1] = paint.Box(room.X-scrollBarWidth, start, scrollBarWidth, length)
	}
	return bars
}

func (s *surface) inContent(p fyne.Position) geom.Vec {
	return widgets.VecOf(p).Add(s.scroll)
}

// dragContent returns a pull that scrolls by the pointer's way times a factor.
func (s *surface) dragContent(from fyne.Position, factor geom.Vec) *pull {
	start := s.scroll
	return &pull{move: func(_ geom.Vec, to fyne.Position) {
		s.scroll = start.Add(pt(float64(to.X-from.X)*factor.X, float64(to.Y-from.Y)*factor.Y))
		s.settle()
	}}
}

func (s *surface) MouseDown(e *desktop.MouseEvent) {
	widgets.Flush(widgets.CanvasOf(s))
	s.Tooltip.MouseOut()
	s.settle()
	at, bars, room := s.inContent(e.Position), s.bars(), s.Extent()
	switch inRoom := at.Sub(s.scroll); {
	case e.Button == desktop.MouseButtonTertiary:
		s.pull = s.dragContent(e.AbsolutePosition, pt(-1, -1))
	case e.Button != desktop.MouseButtonPrimary:
	case bars[0].Contains(inRoom):
		s.pull = s.dragContent(e.AbsolutePosition, pt(s.content.X/room.X, 0))
	case bars[1].Contains(inRoom):
		s.pull = s.dragContent(e.AbsolutePosition, pt(0, s.content.Y/room.Y))
	case s.press != nil:
		s.pull = s.press(at, s.clicks.Double(e.Position))
	}
	s.Redraw()
}

func (s *surface) MouseUp(e *desktop.MouseEvent) {
	s.DragEnd()
	if e.Button != desktop.MouseButtonSecondary || s.menu == nil {
		return
	}
	if items := s.menu(s.inContent(e.Position)); len(items) > 0 {
		widgets.ShowMenu(widgets.CanvasOf(s), e.AbsolutePosition, items...)
	}
}

func (s *surface) Dragged(e *fyne.DragEvent) {
	if s.pull != nil && s.pull.move != nil {
		s.pull.move(s.inContent(e.Position), e.AbsolutePosition)
		s.Redraw()
	}
}

func (s *surface) DragEnd() {
	p := s.pull
	if s.pull = nil; p != nil && p.release != nil {
		p.release()
		s.Redraw()
	}
}

func (s *surface) MouseIn(e *desktop.MouseEvent) { s.MouseMoved(e) }

// MouseMoved redraws only when the pointer comes to something with another tip.
func (s *surface) MouseMoved(e *desktop.MouseEvent) {
	s.mouse = s.inContent(e.Position)
	if s.tip == nil || s.pull != nil {
		return
	}
	if tip := s.tip(s.mouse); tip != s.Tip {
		s.Tooltip.MouseOut()
		s.Tip = tip
		s.Tooltip.MouseIn(e)
		s.Redraw()
	}
	s.Tooltip.MouseMoved(e)
}

func (s *surface) MouseOut() {
	s.Tooltip.MouseOut()
	s.mouse, s.Tip = nowhere, ""
	s.Redraw()
}

func (s *surface) Scrolled(e *fyne.ScrollEvent) {
	by := pt(float64(e.Scrolled.DX), float64(e.Scrolled.DY)).Mul(-1.5)
	switch held := widgets.Modifiers(); {
	case held&fyne.KeyModifierShortcutDefault != 0 && s.zoom != nil:
		s.zoom(int(math.Copysign(1, -by.Y)))
	case by.X == 0 && (held&fyne.KeyModifierShift != 0 || s.content.Y <= s.Extent().Y):
		s.scroll.X += by.Y
	default:
		s.scroll = s.scroll.Add(by)
	}
	s.settle()
	s.MouseOut()
}
