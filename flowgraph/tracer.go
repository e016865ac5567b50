package flowgraph

import (
	"math"
	"slices"

	"diorama/internal/edit"
	"diorama/runtime/field"
	"diorama/runtime/flow"
	"diorama/runtime/play"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

const (
	// glowFrames is how long a wire stays lit after it fired.
	glowFrames = 45
	// catchUpWork bounds the replay that fills a new trace with the past, in ticks times Things.
	catchUpWork = 500_000
)

// tracer watches the game for a Panel: it traces the graph that is shown, and guards those with breakpoints.
type tracer struct {
	ed          *edit.Editor
	breakpoints map[subject]map[string]bool // by the graph's owner, so they hold for every instance of a blueprint
	hit         *hit                        // the breakpoint that paused the game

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
}

type hit struct {
	subject
	node     string
	frame    int
	reported bool
}

// show makes a subject's graph the one that is traced. The zero subject is none.
func (t *tracer) show(s subject) {
	if owner := s.owner(t.ed); s != t.shown || owner != t.owner {
		t.shown, t.owner, t.trace, t.stale = s, owner, nil, true
	}
}

func (t *tracer) breaksAt(node string) bool { return t.breakpoints[t.owner][node] }

func (t *tracer) setBreakpoint(node string, on bool) {
	if t.breakpoints[t.owner] == nil {
		t.breakpoints[t.owner] = map[string]bool{}
	}
	if t.breakpoints[t.owner][node] = true; !on {
		delete(t.breakpoints[t.owner], node)
	}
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
	for owner, nodes := range t.breakpoints {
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
		if news && t.breakpoints[owner][node] && (t.hit == nil || t.hit.frame != t.game.Frame()) {
			t.hit = &hit{subject: owner, node: node, frame: t.game.Frame()}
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

// moment is a trace as of one frame. The nil moment is outside play, where nothing has happened.
type moment struct {
	trace *flow.Trace
	frame int
	stop  string // the node whose breakpoint paused the game
}

func (t *tracer) moment() *moment {
	if t.trace == nil {
		return nil
	}
	m := &moment{trace: t.trace, frame: t.game.Frame()}
	if t.hit != nil && t.hit.subject == t.shown {
		m.stop = t.hit.node
	}
	return m
}

// glowing is an Activity and how brightly it still shows, from 1 down to 0.
type glowing struct {
	flow.Activity
	glow float64
}

func (m *moment) fading(a flow.Activity) glowing {
	if a.Runs == 0 {
		return glowing{}
	}
	return glowing{a, max(1-float64(m.frame-a.Tick)/glowFrames, 0)}
}

func (m *moment) node(b *box) glowing {
	if m == nil {
		return glowing{}
	}
	return m.fading(m.trace.Node(b.ID, m.frame))
}

func (m *moment) wire(s *strand) glowing {
	if m == nil {
		return glowing{}
	}
	return m.fading(m.trace.Wire(s.name, m.frame))
}

func (m *moment) port(b *box, port string) flow.Activity { return m.trace.Port(b.ID, port, m.frame) }

func (m *moment) stoppedAt(b *box) bool { return m != nil && m.stop != "" && m.stop == b.ID }

// values lists a node's last values, each after its label: all of them, or those that neither the
// node nor its wires show already.
func (m *moment) values(b *box, all bool) (list []string) {
	add := func(label, port string) {
		if a := m.port(b, port); a.Runs > 0 && all {
			list = append(list, label+": "+a.Text())
		} else if a.Runs > 0 && !a.Last.IsNil() {
			list = append(list, label+" "+brief(a))
		}
	}
	add("Answer", flow.Answer)
	for _, in := range b.Inputs {
		_, computed := field.Expression(in.Value)
		if pin := b.pin(in.Name, false); b.Kind != "value" && in.Wirable && (all || computed && pin != nil && !pin.wired) {
			add(in.Spec.Label, in.Name)
		}
	}
	for _, out := range b.Outputs {
		if all || slices.ContainsFunc(b.pins, func(p *pin) bool { return p.out && p.port == out.Spec.Name && !p.wired && p.port != "source" }) {
			add(out.Spec.Label, out.Spec.Name)
		}
	}
	return list
}

// brief shows a last value in few letters.
func brief(a flow.Activity) string {
	switch n := a.Last.Num(); {
	case a.Last.Kind() == value.KindString && a.Last.Str() != "":
		return a.Last.Str()
	case a.Last.Kind() == value.KindNumber && math.Abs(n) >= 0.01 && math.Abs(n) < 1e12:
		return value.FormatNumber(math.Round(n*100) / 100)
	}
	return a.Text()
}
