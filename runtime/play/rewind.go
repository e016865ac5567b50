package play

import (
	"diorama/runtime/geom"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// Span returns the first and last frame that Seek can reach. Without Options.Record both are now.
func (g *Game) Span() (first, last int) {
	if !g.options.Record {
		return g.frame, g.frame
	}
	return g.history.first(), g.history.end()
}

// Marks returns what happened along the history, in order. Callers must not change it.
func (g *Game) Marks() []Mark { return g.history.marks }

// Seek shows another frame, by restoring a checkpoint and replaying in silence: no sound, no log
// line and no file. It reports false if the frame is outside Span, and goes to the nearer end.
// After a change in the past, the frames ahead are those of the changed game under the same input.
func (g *Game) Seek(frame int) bool {
	first, last := g.Span()
	target := min(max(frame, first), last)
	if target != g.frame && g.world.Playing() {
		g.keyboard.ignore()
		g.replaying = false
		g.setSilent(true)
		defer g.setSilent(false)
		g.travel(target, nil)
	}
	return target == frame
}

// Rewind goes back some frames for good, with the keys that were held and the games that were saved then.
// It reports as Seek does.
func (g *Game) Rewind(frames int) bool {
	reached := g.Seek(g.frame - frames)
	if frames > 0 {
		g.keyboard.adopt(g.world)
		g.Flush()
	}
	return reached
}

// Replay has the next Steps take the recorded input, until it runs out or Seek is called.
func (g *Game) Replay() { g.replaying = g.frame < g.history.end() }

// Replaying reports whether the next Step takes recorded input.
func (g *Game) Replaying() bool { return g.replaying && g.frame < g.history.end() }

// travel takes the World to a frame of the tape. If visit is given, it passes every frame after
// the present one, and calls visit at each.
func (g *Game) travel(target int, visit func()) {
	h := &g.history
	if c := h.before(target); visit == nil && (target < g.frame || c.frame > g.frame) {
		g.restore(c)
	}
	for g.frame < target {
		if next := h.before(g.frame + 1); g.frame >= h.known {
			g.branch()
			g.advance(h.at(g.frame + 1).input)
		} else if next.frame == g.frame+1 && next.essential && g.world.Observe == nil {
			g.restore(next)
		} else {
			g.repeat(next)
		}
		if visit != nil {
			visit()
		}
	}
}

// repeat plays a known tick again. If that is the tick of an essential checkpoint, it is played only
// to be observed, and the checkpoint has the last word.
func (g *Game) repeat(next *checkpoint) {
	g.frame++
	essential := next.frame == g.frame && next.essential
	if !essential || !next.stopped {
		g.world.Tick(g.history.at(g.frame).input...)
		g.world.TakeRequests()
		g.dropOverwritten()
	}
	if essential {
		g.restore(next)
	} else {
		g.redoEdits()
	}
}

func (g *Game) restore(c *checkpoint) {
	g.world.Restore(c.snapshot)
	g.frame, g.now = c.frame, c.game
	g.redoEdits()
}

func (g *Game) redoEdits() {
	for _, e := range g.history.at(g.frame).edits {
		if !e.done {
			_ = e.apply(g.world) // it worked on this same state before
			g.now.tune(e.tuning)
		}
	}
}

// branch makes the present frame the last one known, and the World one of the latest scene.
func (g *Game) branch() {
	if g.options.Record && g.frame < g.history.known {
		if g.original == nil {
			g.original = g.history.clone()
		}
		g.history.forgetAfter(g.frame)
	}
	if g.catchUp() {
		g.keepCheckpoint()
	}
}

// excursion runs something that moves through time on a copy of a history, and then puts all back.
func (g *Game) excursion(h *history, trip func()) {
	snapshot, frame, now, kept, original := g.world.Snapshot(), g.frame, g.now, g.history, g.original
	g.history = *h.clone()
	g.setSilent(true)
	defer func() {
		g.frame, g.now, g.history, g.original = frame, now, kept, original
		g.world.Restore(snapshot)
		g.setSilent(false)
	}()
	trip()
}

// Paths returns where a Thing goes in up to so many frames from now, under the recorded input:
// as it was first played, and as the game stands. Changed is nil if nothing was changed in the past.
func (g *Game) Paths(thing value.ThingID, frames int) (original, changed []geom.Vec) {
	if !g.options.Record || g.frame >= g.history.end() {
		return nil, nil
	}
	if g.original == nil {
		return g.path(&g.history, thing, frames), nil
	}
	key := pathKey{g.original, thing, g.frame, frames}
	if g.oldPath.key != key {
		g.oldPath.key, g.oldPath.points = key, g.path(g.original, thing, frames)
	}
	return g.oldPath.points, g.path(&g.history, thing, frames)
}

type pathKey struct {
	history       *history
	thing         value.ThingID
	frame, frames int
}

// cachedPath saves replaying the old path each time that a dragged value changes the new one.
type cachedPath struct {
	key    pathKey
	points []geom.Vec
}

func (g *Game) path(h *history, thing value.ThingID, frames int) (points []geom.Vec) {
	g.visit(h, g.frame, func() {
		note := func() {
			if t := g.world.Thing(thing); t.Alive() {
				points = append(points, t.Position())
			}
		}
		note()
		g.travel(min(g.frame+frames, h.end()), note)
	})
	return points
}

// At lets look see the World as it was at a frame, or at the nearer end of Span, and then puts it
// back. It works after Stop too. It needs Options.Record.
func (g *Game) At(frame int, look func(*world.World)) {
	g.visit(&g.history, frame, func() { look(g.world) })
}

func (g *Game) visit(h *history, frame int, look func()) {
	frame = min(max(frame, h.first()), h.end())
	g.excursion(h, func() {
		g.restore(g.history.before(frame))
		g.travel(frame, nil)
		look()
	})
}

// Moment is what came from outside at one frame.
type Moment struct {
	Frame int
	Input []world.Input // that the tick leading to the frame saw
	Edits []Edit        // that were made after it
}

// Tape yields every frame that is recorded, in order. It starts at frame 0 unless play has gone on
// for more than an hour, and it ends where Span does.
func (g *Game) Tape(yield func(Moment) bool) {
	for i, m := range g.history.moments {
		if !yield(Moment{g.history.start + i, m.input, m.edits}) {
			return
		}
	}
}

// Known returns the last frame that has been played as the game stands. The frames after it, up to
// the end of Span, hold only input: a change in the past has made them uncertain.
func (g *Game) Known() int { return g.history.known }

// Seed returns the seed that the game began with.
func (g *Game) Seed() uint64 { return g.options.Seed }
