package flowgraph

import (
	"math"
	"slices"

	"diorama/runtime/field"
	"diorama/runtime/flow"
	"diorama/runtime/value"
)

// glowFrames is how long a wire stays lit after it fired.
const glowFrames = 45

// glowVisits is how many visits a node stays lit for, while a tick is stepped through.
const glowVisits = 6

// moment is a trace as of one frame, or of one visit in it. The nil moment is outside play, where nothing has happened.
type moment struct {
	trace *flow.Trace
	frame int
	stop  string // the node that is stepped to, or whose breakpoint paused the game

	inTick *flow.Trace // nil unless the frame's tick is stepped through
	visit  int
}

func (t *tracer) moment() *moment {
	if t.trace == nil {
		return nil
	}
	m := &moment{trace: t.trace, frame: t.game.Frame()}
	if j, visit := t.ed.Stepping(); j != nil {
		if j != t.journal {
			t.journal, t.inTick = j, j.Trace(t.shows)
		}
		if m.inTick, m.visit = t.inTick, visit; t.shows(&j.Visits[visit]) {
			m.stop = j.Visits[visit].Node
		}
	} else if t.hit != nil && t.hit.subject == t.shown {
		m.stop = t.hit.node
	}
	return m
}

// glowing is an Activity and how brightly it still shows, from 1 down to 0.
type glowing struct {
	flow.Activity
	glow float64
}

// read asks for an Activity as of the moment: that of the ticks before, and then of the visits so far.
func (m *moment) read(ask func(*flow.Trace, int) flow.Activity) glowing {
	if m == nil {
		return glowing{}
	}
	if m.inTick == nil {
		a := ask(m.trace, m.frame)
		return glowing{a, float64(min(a.Runs, 1)) * max(1-float64(m.frame-a.Tick)/glowFrames, 0)}
	}
	before, now := ask(m.trace, m.frame-1), ask(m.inTick, m.visit)
	if now.Runs == 0 {
		return glowing{Activity: before}
	}
	return glowing{flow.Activity{Runs: before.Runs + now.Runs, Tick: m.frame, Last: now.Last}, max(1-float64(m.visit-now.Tick)/glowVisits, 0)}
}

func (m *moment) node(b *box) glowing { return m.runsOf(b.ID) }

func (m *moment) runsOf(node string) glowing {
	return m.read(func(t *flow.Trace, at int) flow.Activity { return t.Node(node, at) })
}

func (m *moment) wire(s *strand) glowing {
	return m.read(func(t *flow.Trace, at int) flow.Activity { return t.Wire(s.name, at) })
}

func (m *moment) port(b *box, port string) flow.Activity { return m.portOf(b.ID, port) }

func (m *moment) portOf(node, port string) flow.Activity {
	return m.read(func(t *flow.Trace, at int) flow.Activity { return t.Port(node, port, at) }).Activity
}

// took reports whether a socket is the way by which a condition last went.
func (m *moment) took(p *socket) bool {
	if m == nil || p.data {
		return false
	}
	answer := m.port(p.box, flow.Answer)
	return answer.Runs > 0 && answer.Last.String() == p.port
}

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
	if all {
		add("Answer", flow.Answer)
	}
	for _, in := range b.Inputs {
		_, computed := field.Expression(in.Value)
		if socket := b.socket(in.Name, false); b.Kind != "value" && in.Wirable && (all || computed && socket != nil && !socket.wired) {
			add(in.Spec.Label, in.Name)
		}
	}
	for _, out := range b.Outputs {
		if all || slices.ContainsFunc(b.sockets, func(p *socket) bool { return p.out && p.port == out.Spec.Name && !p.wired && p.port != "source" }) {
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
