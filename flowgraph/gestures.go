package flowgraph

import (
	"errors"
	"maps"
	"math"
	"slices"

	"fyne.io/fyne/v2"

	"diorama/runtime/flow"
	"diorama/runtime/geom"
	"diorama/runtime/paint"
	"diorama/ui/kit/theme"
)

// press returns what the main button begins on a spot.
func (s *sheet) press(on spot, at geom.Vec, held fyne.KeyModifier, double bool) *gesture {
	p := s.panel
	adding := held&(fyne.KeyModifierShift|fyne.KeyModifierShortcutDefault) != 0
	switch {
	case on.socket != nil && held&fyne.KeyModifierAlt != 0:
		p.unplug(on.socket)
	case on.socket != nil:
		return s.pullWire(on.socket)
	case on.strand != nil && held&fyne.KeyModifierAlt != 0:
		p.removeWire(on.strand)
	case on.strand != nil:
		if p.pickWire(on.strand); double {
			return &gesture{click: func() { p.splice(on.strand, at) }}
		}
	case on.part == partGrip:
		return s.resizeFrame(on.box)
	case on.box != nil:
		g := s.moveBoxes(on.box, at, adding)
		if click := s.clickOn(on, double); click != nil && !adding {
			g.click = click
		}
		return g
	case double:
		return &gesture{click: func() { p.search(opening{at: at}) }}
	default:
		return s.selectArea(at, adding)
	}
	return nil
}

// clickOn returns what a click does on a part of a box, if that is more than selecting it.
func (s *sheet) clickOn(on spot, double bool) func() {
	p := s.panel
	switch {
	case on.part == partStop:
		return func() { p.toggleBreakpoints([]*box{on.box}) }
	case on.remedy != nil:
		return func() { p.report(on.remedy.apply(p)) }
	case on.row != nil:
		return func() { p.editInPlace(on.box, on.row.input, on.box.within(on.row.chip).Min) }
	case double:
		return func() { p.editFirst(on.box) }
	}
	return nil
}

func (s *sheet) pan() *gesture {
	from := s.mouse
	return &gesture{pans: true, move: func(geom.Vec) {
		s.steer(camera{s.view.origin.Sub(s.mouse.Sub(from).Mul(1 / s.view.zoom)), s.view.zoom})
		from = s.mouse
	}}
}

func (s *sheet) selectArea(from geom.Vec, adding bool) *gesture {
	p, before := s.panel, maps.Clone(s.panel.selection)
	kept := map[string]bool{}
	if adding {
		kept = before
	}
	var area geom.Rect
	return &gesture{
		click: func() { p.setSelection(kept) },
		move: func(to geom.Vec) {
			area = geom.Rect{Min: geom.Vec{X: min(from.X, to.X), Y: min(from.Y, to.Y)}, Max: geom.Vec{X: max(from.X, to.X), Y: max(from.Y, to.Y)}}
			p.selection = maps.Clone(kept)
			for _, b := range p.board.boxes {
				if area.Overlaps(b.rect) && (!b.isFrame() || area.Union(b.rect) == area) {
					p.selection[b.key] = true
				}
			}
		},
		release: func(geom.Vec) { p.setSelection(p.selection) },
		cancel:  func() { p.selection = before },
		draw: func(p *painter) {
			p.c.Rect(area, 0, paint.Fade(p.accent, 0.12))
			p.c.RectOutline(area, 0, p.c.Pixels(1), p.accent)
		},
	}
}

// moveBoxes selects a box, and drags the selection along with all that its comments hold.
func (s *sheet) moveBoxes(grabbed *box, from geom.Vec, adding bool) *gesture {
	p, was := s.panel, s.panel.selection[grabbed.key]
	if !was && adding {
		p.selectBoxes(append(p.selected(), grabbed)...)
	} else if !was {
		p.selectBoxes(grabbed)
	}
	homes := map[*box]geom.Vec{}
	for _, b := range p.withContents(p.selected()) {
		homes[b] = b.rect.Min
	}
	shift := func(by geom.Vec) {
		for b, home := range homes {
			b.moveTo(home.Add(by))
		}
		p.board.route(homes)
	}
	return &gesture{
		click: func() {
			if !adding {
				p.selectBoxes(grabbed)
			} else if was {
				p.selectBoxes(slices.DeleteFunc(p.selected(), func(b *box) bool { return b == grabbed })...)
			}
		},
		move:    func(to geom.Vec) { shift(snapped(homes[grabbed].Add(to.Sub(from))).Sub(homes[grabbed])) },
		release: func(geom.Vec) { p.report(p.keepPlaces("Move nodes", slices.Collect(maps.Keys(homes)))) },
		cancel:  func() { shift(geom.Vec{}) },
	}
}

func (s *sheet) resizeFrame(frame *box) *gesture {
	p, before := s.panel, frame.rect
	p.selectBoxes(frame)
	return &gesture{
		move: func(to geom.Vec) {
			to = snapped(to)
			frame.rect.Max = geom.Vec{X: max(to.X, before.Min.X+leastWidth), Y: max(to.Y, before.Min.Y+frameHead)}
		},
		release: func(geom.Vec) { p.report(p.keepPlaces("Resize comment", []*box{frame})) },
		cancel:  func() { frame.rect = before },
	}
}

// pullWire draws a wire from a socket. From an input that is fed already, it picks that wire up.
func (s *sheet) pullWire(anchor *socket) *gesture {
	p, g := s.panel, &gesture{}
	fed := slices.IndexFunc(p.board.strands, func(w *strand) bool { return w.to == anchor && w.from != nil })
	if fed >= 0 && anchor.data {
		g.lifted = p.board.strands[fed]
		anchor = g.lifted.from
	}
	tip, refused := anchor.position(), false
	g.accepts = func(other *socket) bool { return other == anchor || p.board.canJoin(anchor, other) == nil }
	g.move = func(to geom.Vec) {
		target, err := s.landing(anchor, to)
		if s.hover, tip, refused = (spot{socket: target}), to, err != nil; refused {
			s.tip("error", sentence(err.Error()))
		} else if s.tip("", ""); target != nil {
			tip = target.position()
		}
	}
	g.release = func(at geom.Vec) {
		switch target, err := s.landing(anchor, at); {
		case err != nil:
			p.report(err)
		case target != nil:
			p.join(anchor, target, g.lifted)
		case g.lifted != nil:
			p.removeWire(g.lifted)
		case s.spotAt(at).box != anchor.box:
			p.search(opening{at: at, anchor: anchor})
		}
	}
	g.draw = func(p *painter) {
		if ink := anchor.ink(); refused {
			p.dashes(anchor.curveTo(tip), 2.5, theme.Error.NRGBA())
		} else {
			p.curve(anchor.curveTo(tip), 2.5, ink.NRGBA())
		}
	}
	return g
}

func (p *socket) curveTo(point geom.Vec) curve {
	if p.out {
		return curveBetween(p.position(), point)
	}
	return curveBetween(point, p.position())
}

// landing returns the socket on which a wire would end if it were dropped at a point, or why it cannot.
// On a node's body that is the nearest socket that fits. On the empty canvas it is nil.
func (s *sheet) landing(anchor *socket, at geom.Vec) (*socket, error) {
	on, board := s.spotAt(at), s.panel.board
	switch {
	case on.box == nil, on.box.isFrame(), on.socket == anchor, on.box == anchor.box && on.socket == nil:
		return nil, nil
	case on.socket != nil:
		return on.socket, board.canJoin(anchor, on.socket)
	}
	distance := func(p *socket) int { return int(math.Abs(p.position().Y - at.Y)) }
	why := errors.New(on.box.title + " has no port for this wire")
	sockets := slices.DeleteFunc(slices.Clone(on.box.sockets), func(p *socket) bool { return p.out == anchor.out || p.data != anchor.data })
	slices.SortStableFunc(sockets, func(a, b *socket) int { return distance(a) - distance(b) })
	for i, p := range sockets {
		if err := board.canJoin(anchor, p); err == nil {
			return p, nil
		} else if i == 0 {
			why = err
		}
	}
	if !anchor.data && anchor.out {
		why = board.graph.CanWire(anchor.end(), on.box.End(""))
	}
	return nil, why
}

// ends returns the ports of two sockets in the direction of a wire between them.
func ends(a, b *socket) (from, to flow.End) {
	if a.out {
		return a.end(), b.end()
	}
	return b.end(), a.end()
}

// canJoin says why two sockets cannot be wired, or returns nil.
func (b *board) canJoin(one, other *socket) error {
	switch {
	case one.out && other.out:
		return errors.New("both of these ports lead out; a wire ends on the left side of a node")
	case one.out == other.out:
		return errors.New("both of these ports lead in; a wire starts on the right side of a node")
	case one.ghost || other.ghost:
		return errors.New("that port is no longer there")
	case one.box.key != one.box.ID || other.box.key != other.box.ID:
		return errors.New("that node has no id of its own; duplicate it to get one that does")
	}
	return b.graph.CanWire(ends(one, other))
}
