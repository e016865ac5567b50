package rewind

import (
	"slices"
	"time"

	"diorama/internal/edit"
	"diorama/runtime/geom"
	"diorama/runtime/paint"
	"diorama/runtime/world"
	"diorama/ui/kit/theme"
)

// A path looks ahead as far as can be played in pathTime, within these bounds.
const (
	shortestPath = world.TicksPerSecond
	longestPath  = 10 * world.TicksPerSecond
	pathTime     = 60 * time.Millisecond
	dotEvery     = 6 // ticks
	// A step longer than leap, in pixels, is a jump to another place, and is not drawn as a line.
	leap = 120
)

// Paths draws where the selected Thing goes from a moment in the past: as it was played, and as
// the game stands after any change.
type Paths struct {
	ed                *edit.Editor
	soon              func(func())
	redraw            func()
	original, changed []geom.Vec
	frames            int
	pending           bool
}

// NewPaths returns the overlay. Soon must run a function once the window has dealt with what is
// waiting, and redraw must draw the viewport again.
func NewPaths(ed *edit.Editor, soon func(func()), redraw func()) *Paths {
	return &Paths{ed: ed, soon: soon, redraw: redraw, frames: 3 * world.TicksPerSecond}
}

// Changed follows the Editor. A replay keeps the paths that it began with.
func (p *Paths) Changed(c edit.Change) {
	game := p.ed.Game()
	switch {
	case game == nil || len(p.ed.Selection()) != 1 || !p.ed.Paused() && !game.Replaying():
		p.original, p.changed = nil, nil
	case p.ed.Paused() && !p.pending && c.Has(edit.Ticked|edit.Selection|edit.Edited):
		p.pending = true
		p.soon(p.trace)
	}
}

func (p *Paths) trace() {
	p.pending = false
	if !p.ed.Paused() || len(p.ed.Selection()) != 1 {
		return
	}
	game, thing := p.ed.Game(), p.ed.Thing(p.ed.Selection()[0])
	if _, last := game.Span(); thing == nil || game.Frame() == last {
		p.original, p.changed = nil, nil
	} else {
		began := time.Now()
		p.original, p.changed = game.Paths(thing.ID(), p.frames)
		if took := time.Since(began); took > 2*pathTime {
			p.frames = max(p.frames/2, shortestPath)
		} else if took < pathTime/3 {
			p.frames = min(p.frames*2, longestPath)
		}
	}
	p.redraw()
}

// Draw paints the paths on a canvas whose Transform is the world's.
func (p *Paths) Draw(c *paint.Canvas) {
	if p.changed == nil || slices.Equal(p.original, p.changed) {
		drawPath(c, p.original, theme.OnAccent)
		return
	}
	drawPath(c, p.original, theme.OnAccent.Alpha(130))
	drawPath(c, p.changed, theme.Ink(0xffd23fff_ffd23fff)) // the same on any game, in either theme
}

func drawPath(c *paint.Canvas, points []geom.Vec, ink theme.Ink) {
	for _, stretch := range stretches(points) {
		drawStretch(c, stretch, ink)
	}
}

// stretches cuts a path at each leap.
func stretches(points []geom.Vec) (parts [][]geom.Vec) {
	start := 0
	for i := range points {
		if i+1 == len(points) || points[i+1].Sub(points[i]).Len() > leap {
			parts, start = append(parts, points[start:i+1]), i+1
		}
	}
	return parts
}

func drawStretch(c *paint.Canvas, points []geom.Vec, ink theme.Ink) {
	line := slices.Compact(slices.Clone(points))
	if len(line) < 2 {
		return
	}
	c.Polyline(line, false, c.Pixels(4), theme.Shade.NRGBA())
	c.Polyline(line, false, c.Pixels(2), ink.NRGBA())
	for i := 0; i < len(points); i += dotEvery {
		c.Ellipse(geom.Centered(points[i], c.Pixels(5), c.Pixels(5)), ink.NRGBA())
	}
	c.EllipseOutline(geom.Centered(line[len(line)-1], c.Pixels(12), c.Pixels(12)), c.Pixels(2), ink.NRGBA())
}
