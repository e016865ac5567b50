package flowgraph

import (
	"slices"
	"strings"

	"diorama/internal/edit"
	"diorama/runtime/flow"
	"diorama/runtime/play"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// catchUpWork bounds the replay that fills a new trace with the past, in ticks times Things.
const catchUpWork = 500_000

// tracer watches the game for a Panel: it traces the graph that is shown, and guards those with breakpoints.
type tracer struct {
	ed          *edit.Editor
	breakpoints *breakpoints
	hit         *hit // the breakpoint that paused the game

	game     *play.Game
	attached []*flow.Trace
	shown    subject
	owner    subject
	trace    *flow.Trace // of the shown graph; nil if none is shown, or nothing plays
	// The trace holds all that happened in the frames from first to last.
	first, last int
	// frame and known are the game's, as of the last notice.
	frame, known int
	onTape       bool // recorded input lay ahead, so the next frames may be reached in silence
	// retracing is set while the past is replayed for the Traces, and starting if that is the start of a new game.
	retracing, starting bool
	stale               bool // the Traces that are attached are not the ones wanted

	// While a tick is stepped through, inTick holds the shown graph's share of its journal.
	journal *flow.Journal
	inTick  *flow.Trace
}

type hit struct {
	subject
	node     string
	by       value.ThingID
	frame    int
	reported bool
}

// show makes a subject's graph the one that is traced. The zero subject is none.
func (t *tracer) show(s subject) {
	if owner := s.owner(t.ed); s != t.shown || owner != t.owner {
		t.shown, t.owner, t.trace, t.journal, t.stale = s, owner, nil, nil, true
	}
}

func (t *tracer) breaksAt(node string) bool { return t.breakpoints.has(t.owner, node) }

// setBreakpoints sets or clears the breakpoints of some boxes of the graph that is shown.
func (t *tracer) setBreakpoints(boxes []*box, on bool) {
	for _, b := range boxes {
		t.breakpoints.put(t.owner, b.ID, on)
	}
	t.breakpoints.remember()
	t.stale = true
	t.sync()
}

// sync follows the game to where it is now.
func (t *tracer) sync() {
	game := t.ed.Game()
	began := game != t.game && game != nil && game.Frame() == 0
	if t.retracing { // a breakpoint at the start of play has just paused it
		return
	}
	if game != t.game {
		t.detach()
		t.game, t.trace, t.hit, t.stale = game, nil, nil, true
	}
	if game == nil {
		return
	}
	fresh := t.trace == nil
	if t.stale {
		t.attach()
	}
	if t.hit != nil && (t.hit.frame != game.Frame() || !t.ed.Paused()) {
		t.hit = nil
	}
	if began && len(t.attached) > 0 {
		t.retrace(0, true, t.attached...)
		t.first, t.last = 0, 0
	} else if t.trace != nil {
		t.catchUp(fresh)
	}
	_, end := game.Span()
	t.frame, t.known, t.onTape = game.Frame(), game.Known(), game.Known() < end
}

// report shows the first run, in its tick, of the node whose breakpoint has just paused the game.
func (t *tracer) report() {
	hit := t.hit
	if hit == nil || hit.reported || !t.ed.Paused() {
		return
	}
	hit.reported = true
	first := slices.IndexFunc(t.ed.Journal().Visits, func(v flow.Visit) bool { return v.By == hit.by && v.Node == hit.node && hit.names(&v) })
	if !t.ed.StepTo(first) {
		t.ed.Reveal(hit.place(hit.node))
	}
}

// names reports whether a visit is to a graph of the subject's name, whichever Thing's that is.
func (s subject) names(v *flow.Visit) bool {
	return v.Component == s.component && strings.EqualFold(v.Member, s.member())
}

func (t *tracer) shows(v *flow.Visit) bool {
	return t.shown.names(v) && (t.shown.component != "" || t.ed.Visitor(v) == t.shown.thing)
}

func (t *tracer) detach() {
	for _, trace := range t.attached {
		trace.Detach(t.game.World())
	}
	t.attached = nil
}

func (t *tracer) attach() {
	t.detach()
	if t.shown != (subject{}) {
		if t.trace == nil {
			shown := t.shown
			t.trace = t.newTrace(t.owner, func(by *world.Thing) bool { return t.ed.IDOf(by) == shown.thing })
		}
		t.attached = append(t.attached, t.trace)
	}
	for owner, nodes := range t.breakpoints.nodes {
		if len(nodes) > 0 {
			t.attached = append(t.attached, t.newTrace(owner, func(by *world.Thing) bool { return t.ed.FlowOwner(t.ed.IDOf(by)) == owner.thing }))
		}
	}
	for _, trace := range t.attached {
		trace.Attach(t.game.World())
	}
	t.stale = false
}

func (t *tracer) newTrace(owner subject, watches func(*world.Thing) bool) *flow.Trace {
	trace := &flow.Trace{Component: owner.component, Member: owner.member(), Clock: t.game.Frame}
	trace.Watches = func(by *world.Thing) bool {
		return (t.retracing || !by.World().Replaying) && (owner.component != "" || watches(by))
	}
	trace.OnRun = func(node string, by *world.Thing) {
		// Of all replays, only that of the start of a game that has just begun is news.
		news := !by.World().Replaying || t.starting
		if news && t.breakpoints.has(owner, node) && (t.hit == nil || t.hit.frame != t.game.Frame()) {
			t.hit = &hit{subject: owner, node: node, by: by.ID(), frame: t.game.Frame()}
			if owner.component == "" {
				t.hit.thing = t.ed.IDOf(by)
			}
			t.ed.SetPaused(true)
		}
	}
	return trace
}

// catchUp replays whatever the trace has not seen: the time before its graph was shown, and the
// time after a change in the past.
func (t *tracer) catchUp(fresh bool) {
	frame, known := t.game.Frame(), t.game.Known()
	switch {
	case t.frame < t.known && known != t.known: // play went another way from the past
		t.last = min(t.last, t.frame)
	case t.last == t.frame && t.frame == t.known && frame == known && !t.onTape: // it saw the new frames as they ran
		t.last = frame
	}
	reach := max(catchUpWork/(t.game.World().Count()+100), 1)
	if fresh || frame < t.first || frame-t.last > reach {
		t.first = max(frame-reach, 0)
		t.last = t.first - 1
		t.trace.Forget(-1)
	}
	if t.last < frame {
		t.trace.Forget(t.last)
		t.retrace(t.last+1, false, t.trace)
		t.last = frame
	}
}

func (t *tracer) retrace(from int, starting bool, traces ...*flow.Trace) {
	t.retracing, t.starting = true, starting
	defer func() { t.retracing, t.starting = false, false }()
	t.game.Retrace(from, func(w *world.World, clock func() int) (stop func()) {
		for _, trace := range traces {
			trace.Clock = clock
			trace.Attach(w)
		}
		return func() {
			for _, trace := range traces {
				trace.Clock = t.game.Frame
			}
		}
	})
}
