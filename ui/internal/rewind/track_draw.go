package rewind

import (
	"math"
	"slices"

	"diorama/runtime/diag"
	"diorama/runtime/geom"
	"diorama/runtime/paint"
	"diorama/runtime/play"
	"diorama/runtime/world"
	"diorama/ui/kit/theme"
)

const (
	rulerHeight = 20.0
	laneHeight  = 20.0
)

func pt(x, y float64) geom.Vec { return geom.Vec{X: x, Y: y} }

func (t *track) draw(c *paint.Canvas) {
	room := t.Extent()
	if game := t.ed.Game(); game != nil {
		t.follow(game)
		_, last := game.Span()
		c.Rect(t.box(0, math.MaxInt32, rulerHeight, room.Y), 0, theme.Canvas.NRGBA())
		c.Rect(t.box(0, game.Known(), rulerHeight, room.Y), 0, theme.Card.NRGBA())
		c.Rect(t.box(game.Known(), last, rulerHeight, room.Y), 0, theme.Warning.Alpha(30).NRGBA())
		t.drawRuler(c, room.Y)
		t.drawMarks(c)
		t.drawTape(c, game, room.Y)
		t.drawPresent(c, game.Frame(), room.Y)
	}
}

// box returns the part of a range of frames that is in view, between two heights.
func (t *track) box(from, to int, top, bottom float64) geom.Rect {
	return geom.Rect{Min: pt(max(t.xOf(from), gutter), top), Max: pt(min(t.xOf(to), gutter+t.width()), bottom)}
}

func write(c *paint.Canvas, text string, at geom.Vec, ink theme.Ink, align paint.Align) {
	c.Text(text, at, theme.Lettering(ink, align))
}

func (t *track) drawRuler(c *paint.Canvas, height float64) {
	const leastGap = 64
	step := 6
	for _, step = range []int{6, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 18000, 36000} {
		if float64(step)/t.span*t.width() >= leastGap {
			break
		}
	}
	decimals := 0
	if step < world.TicksPerSecond {
		decimals = 2
	}
	for frame := int(math.Ceil(t.from/float64(step))) * step; float64(frame) <= t.from+t.span; frame += step {
		x := math.Round(t.xOf(frame))
		c.Rect(paint.Box(x, rulerHeight-4, 1, height), 0, theme.Border.Alpha(150).NRGBA())
		write(c, clock(frame, decimals), pt(x, rulerHeight/2-1), theme.Faint, paint.Center)
	}
}

func (t *track) drawMarks(c *paint.Canvas) {
	y := rulerHeight + laneHeight/2
	write(c, "Events", pt(10, y), theme.Dim, paint.Left)
	marks, lastX := t.marksBetween(t.from, t.from+t.span), math.Inf(-1)
	if _, last := t.ed.Game().Span(); len(marks) == 0 && len(t.ed.Selection()) > 0 && t.ed.Game().Known() == last {
		write(c, "None from the selection. Select nothing to see every Thing's.", pt(gutter+10, y), theme.Faint, paint.Left)
	}
	for _, m := range marks {
		if x := t.xOf(m.Frame); m.Problem == nil && x-lastX >= 2 {
			ink := theme.Dim
			if def, _ := t.eventOf(m); def != nil {
				ink = theme.Category(def.Category)
			}
			c.Polygon([]geom.Vec{pt(x, y-4), pt(x+4, y), pt(x, y+4), pt(x-4, y)}, ink.NRGBA())
			lastX = x
		}
	}
	for _, m := range marks {
		if m.Problem != nil {
			x, ink := t.xOf(m.Frame), theme.Warning
			if m.Problem.Severity == diag.Error {
				ink = theme.Error
			}
			c.Polygon([]geom.Vec{pt(x, y-7), pt(x+7, y+6), pt(x-7, y+6)}, ink.NRGBA())
		}
	}
}

// hold is one press of a key, from its frame to that of its release.
type hold struct {
	key            string
	from, to, lane int
}

// holds returns the presses that are in view, each in the first lane that was free, and the frames of edits by hand.
func (t *track) holds(game *play.Game) (holds []hold, edits []int) {
	var open []hold
	_, last := game.Span()
	for m := range game.Tape {
		if len(m.Edits) > 0 {
			edits = append(edits, m.Frame)
		}
		for _, in := range m.Input {
			if i := slices.IndexFunc(open, func(h hold) bool { return h.key == in.Key }); i >= 0 && !in.Down {
				if open[i].to = m.Frame - 1; float64(m.Frame) >= t.from {
					holds = append(holds, open[i])
				}
				open = slices.Delete(open, i, i+1)
			} else if in.Down {
				h := hold{key: in.Key, from: m.Frame - 1, to: last}
				for slices.ContainsFunc(open, func(other hold) bool { return other.lane == h.lane }) {
					h.lane++
				}
				open = append(open, h)
			}
		}
	}
	return append(holds, open...), edits
}

func (t *track) drawTape(c *paint.Canvas, game *play.Game, height float64) {
	top := rulerHeight + laneHeight
	write(c, "Input", pt(10, top+laneHeight/2), theme.Dim, paint.Left)
	holds, edits := t.holds(game)
	for i, h := range holds {
		y := top + float64(h.lane)*laneHeight
		bar := t.box(h.from, h.to, y+2, y+laneHeight-2)
		if bar.Max.X < bar.Min.X {
			continue
		}
		bar.Max.X = max(bar.Max.X, bar.Min.X+3)
		c.Rect(bar, 3, theme.Accent.Alpha(110).NRGBA())
		// A name goes inside its bar, or else after it, if the next bar of the lane leaves room.
		length, next := c.Measure(h.key, theme.Lettering(theme.Text, paint.Left)).X+8, gutter+t.width()
		if n := slices.IndexFunc(holds[i+1:], func(other hold) bool { return other.lane == h.lane }); n >= 0 {
			next = t.xOf(holds[i+1+n].from)
		}
		if length <= bar.Size().X {
			write(c, h.key, pt(bar.Min.X+4, bar.Center().Y), theme.Text, paint.Left)
		} else if bar.Max.X+length <= next {
			write(c, h.key, pt(bar.Max.X+4, bar.Center().Y), theme.Dim, paint.Left)
		}
	}
	for _, frame := range edits {
		if x := t.xOf(frame); x >= gutter && x <= gutter+t.width() {
			c.DashedLine(pt(x, rulerHeight), pt(x, height), 1.5, 3, theme.Warning.NRGBA())
		}
	}
}

func (t *track) drawPresent(c *paint.Canvas, frame int, height float64) {
	x, ink := math.Round(t.xOf(frame)), theme.Playing.NRGBA()
	c.Rect(paint.Box(x-1, 6, 2, height), 0, ink)
	c.Polygon([]geom.Vec{pt(x-6, 4), pt(x+6, 4), pt(x+6, 12), pt(x, rulerHeight-1), pt(x-6, 12)}, ink)
}
