package play

import (
	"math"
	"slices"
	"time"

	"diorama/runtime/diag"
	"diorama/runtime/record"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// The shape of a history.
const (
	defaultHistoryBytes = 192 << 20
	// A checkpoint is taken once a second, and sooner if replaying up to it would take longer than replayTime.
	checkpointEvery = world.TicksPerSecond
	replayTime      = 30 * time.Millisecond
	// Checkpoints older than recentFrames are thinned first, but never further apart than widestGap.
	recentFrames = 60 * world.TicksPerSecond
	widestGap    = 60 * world.TicksPerSecond
	longestTape  = 3600 * world.TicksPerSecond

	maxMarks, marksPerFrame = 50_000, 8
)

// history is the journal of what came from outside, and the checkpoints that replay starts from.
//
// The state at a frame is the state after its tick and after the edits made at it. Up to known,
// any frame is reached exactly. Beyond that the tape may hold input of a future that was changed.
type history struct {
	start       int      // the frame of moments[0]
	moments     []moment // the tape
	known       int
	checkpoints []checkpoint
	marks       []Mark

	sinceCheckpoint, checkpointCost time.Duration
}

type moment struct {
	input []world.Input // that the tick leading to this frame saw
	edits []Edit
}

type checkpoint struct {
	frame    int
	snapshot *world.Snapshot
	game     gameState
	bytes    int
	// essential says that replay cannot reach this state, so it jumps to it, and thinning spares it.
	essential bool
	// stopped says that a runaway was stopped in its tick, which is then never played again.
	stopped bool
}

// Mark is something that happened at a frame: a problem, or else an event of one of the scene's own Things.
type Mark struct {
	Frame   int
	Problem *diag.Diagnostic
	Thing   string // its title
	Record  record.ID
	Event   world.Topic
}

func (h *history) first() int { return h.checkpoints[0].frame }

func (h *history) end() int { return h.start + len(h.moments) - 1 }

func (h *history) at(frame int) *moment { return &h.moments[frame-h.start] }

func (h *history) clone() *history {
	c := *h
	c.moments, c.checkpoints, c.marks = slices.Clone(h.moments), slices.Clone(h.checkpoints), nil
	return &c
}

// before returns the last checkpoint at or before a frame.
func (h *history) before(frame int) *checkpoint {
	after, _ := slices.BinarySearchFunc(h.checkpoints, frame+1, func(c checkpoint, frame int) int { return c.frame - frame })
	return &h.checkpoints[max(after-1, 0)]
}

func (h *history) record(frame int, input []world.Input, took time.Duration) {
	if frame > h.end() {
		h.moments = append(h.moments, moment{input: input})
	}
	h.known = frame
	h.sinceCheckpoint += took
}

// wantsCheckpoint holds back from more checkpoints than fit in the limit over the recent frames:
// they would cost time to take, and thinning would leave them twice as far apart.
func (h *history) wantsCheckpoint(limit int) bool {
	last := h.checkpoints[len(h.checkpoints)-1]
	since, affordable := h.known-last.frame, limit*4/5/max(last.snapshot.Bytes(), 1)
	return since >= checkpointEvery ||
		h.sinceCheckpoint > max(replayTime, 25*h.checkpointCost) && since*affordable >= recentFrames
}

func (h *history) mark(m Mark) {
	n := len(h.marks)
	if m.Problem == nil && n >= marksPerFrame && h.marks[n-marksPerFrame].Frame == m.Frame {
		return
	}
	if n >= maxMarks {
		h.marks = slices.Delete(h.marks, 0, maxMarks/10)
	}
	h.marks = append(h.marks, m)
}

// forgetAfter drops all that is known of the frames after one, but for their input.
func (h *history) forgetAfter(frame int) {
	for f := frame + 1; f <= h.known; f++ {
		h.at(f).edits = nil
	}
	h.known = frame
	h.checkpoints = slices.DeleteFunc(h.checkpoints, func(c checkpoint) bool { return c.frame > frame })
	h.marks = slices.DeleteFunc(h.marks, func(m Mark) bool { return m.Frame > frame })
}

func (h *history) dropTape(frame int) {
	if frame < h.end() {
		h.moments = slices.Delete(h.moments, frame-h.start+1, len(h.moments))
	}
}

func (h *history) add(c checkpoint, limit int) {
	if n := len(h.checkpoints); n > 0 && h.checkpoints[n-1].frame == c.frame {
		c.stopped = h.checkpoints[n-1].stopped
		h.checkpoints = h.checkpoints[:n-1]
	}
	c.bytes = c.snapshot.Bytes()
	if n := len(h.checkpoints); n > 0 {
		c.bytes += c.game.newBytes(h.checkpoints[n-1].game)
	}
	h.checkpoints = append(h.checkpoints, c)
	for len(h.checkpoints) > 2 && (h.bytes() > limit || h.known-h.checkpoints[1].frame > longestTape) {
		i := 0
		if h.bytes() > limit {
			i = h.leastNeeded()
		}
		h.checkpoints = slices.Delete(h.checkpoints, i, i+1)
	}
	if len(h.moments) > longestTape+widestGap*2 && h.first() > h.start {
		h.moments, h.start = slices.Clone(h.moments[h.first()-h.start:]), h.first()
	}
}

func (h *history) bytes() int {
	const overhead = 1 << 10
	total := 0
	for _, c := range h.checkpoints {
		total += c.bytes + overhead
	}
	return total
}

// leastNeeded picks the checkpoint to drop: the one that leaves the smallest gap for its age, an
// old one before any recent one. If none can go, it is the first, and the history starts later.
func (h *history) leastNeeded() int {
	best, least := 0, math.Inf(1)
	for i := 1; i < len(h.checkpoints)-1; i++ {
		c, gap := h.checkpoints[i], h.checkpoints[i+1].frame-h.checkpoints[i-1].frame
		if c.essential || gap > widestGap {
			continue
		}
		age := h.known - c.frame
		cost := float64(gap) / float64(age+1)
		if age < recentFrames+widestGap/30 {
			cost += float64(gap)
		}
		if cost < least {
			best, least = i, cost
		}
	}
	return best
}

// keepCheckpoint takes an essential checkpoint.
func (g *Game) keepCheckpoint() {
	if g.options.Record {
		g.checkpoint(true)
	}
}

func (g *Game) checkpoint(essential bool) {
	h, began := &g.history, time.Now()
	now := h.at(g.frame)
	now.edits = slices.Clone(now.edits)
	for i := range now.edits {
		now.edits[i].done = true
	}
	h.add(checkpoint{frame: g.frame, snapshot: g.world.Snapshot(), game: g.now, essential: essential}, g.options.historyBytes)
	h.sinceCheckpoint, h.checkpointCost = 0, time.Since(began)
}

func (g *Game) markEvent(t *world.Thing, topic world.Topic, _ value.Value) {
	g.history.mark(Mark{Frame: g.frame, Thing: t.Title(), Record: t.Record(), Event: topic})
}
