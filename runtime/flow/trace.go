package flow

import (
	"slices"
	"strings"

	"diorama/runtime/value"
	"diorama/runtime/world"
)

// keptSamples bounds the history of one node, wire or port: about a minute, if it fires in every tick.
const keptSamples = 4096

// Besides its inputs and outputs, a Trace keeps these values of a node.
const (
	Answer = "(answer)" // which way a condition went
	Delay  = "(delay)"  // how many ticks a wait lasts
)

// Trace records how one graph or list of Steps runs: how often each node ran, when each wire fired, and the values
// that passed. It keeps this tick by tick, so it can answer for the past. A graph that no Trace
// is attached for pays nothing for it.
type Trace struct {
	// Component and Member name the graph as a diag.Place does: "" and "flow", or an id and "graphs.name"
	// or, for Steps, a member such as "onTick".
	Component, Member string
	// Watches says whose runs count. Nil is every Thing's.
	Watches func(*world.Thing) bool
	// Clock numbers the ticks. If it goes back, what was recorded for later ticks is forgotten.
	// Nil is the World's own count of finished ticks.
	Clock func() int
	// OnRun, if set, is told of each node that is about to run. It must not change the World.
	OnRun func(node string, by *world.Thing)

	series map[subject]*series
	latest int // the last tick that was recorded
	// journal, if set, takes all that the Trace sees, and makes it want every run.
	journal *Journal
}

// subject is what a series is about: a node, one of its ports, or, with no node, a wire.
type subject struct{ node, part string }

type series struct {
	samples []sample // by tick
	total   int
}

// sample is what happened to a subject in one tick.
type sample struct {
	tick, runs int
	last       value.Value
}

// traces holds the Traces that are attached to a World.
type traces struct {
	list    []*Trace
	covered func(Site) // see Cover
}

// Attach starts recording what a World runs. It does nothing if the Trace is attached already.
func (t *Trace) Attach(w *world.World) {
	if attached := world.Local[traces](w); !slices.Contains(attached.list, t) {
		attached.list = append(attached.list, t)
	}
}

// Detach stops recording. What was recorded stays.
func (t *Trace) Detach(w *world.World) {
	attached := world.Local[traces](w)
	attached.list = slices.DeleteFunc(attached.list, func(other *Trace) bool { return other == t })
}

// traced returns the member that a Trace knows a program by, or "" for a keyframe's action.
func (p *program) traced() string {
	if p.graph == "" && p.component != "" {
		return p.member
	}
	return p.graph
}

// wanting returns the first Trace that wants a Thing's run of a program, or nil.
func (attached *traces) wanting(p *program, by *world.Thing) *Trace {
	for _, t := range attached.list {
		if t.journal != nil || t.Component == p.component && strings.EqualFold(t.Member, p.traced()) && (t.Watches == nil || t.Watches(by)) {
			return t
		}
	}
	return nil
}

// reached notes that running has come along a wire. An entry counts only once its payload matches.
func (t *Trace) reached(c *world.Call, l *link, in *pass) {
	if l.to.verb == verbEntry {
		return
	}
	if t.journal != nil {
		t.journal.visit(c, in)
	}
	if l.wire != "" {
		t.fired(c, l.wire, value.Value{})
	}
	t.ran(c, l.to.node)
}

func (t *Trace) ran(c *world.Call, node string) {
	t.record(c, subject{node: node}, value.Value{})
	if t.OnRun != nil {
		t.OnRun(node, c.Thing)
	}
}

// entered notes the run of an event or start node, and all that it could give to a wire.
func (t *Trace) entered(c *world.Call, node string) {
	if t.journal != nil {
		t.journal.visit(c, nil)
	}
	t.ran(c, node)
	t.saw(c, node, sourceOut.Name, c.Source.Handle())
	t.saw(c, node, targetOut.Name, c.Target.Handle())
	for _, m := range c.Event.Members() {
		t.saw(c, node, m.Key, m.Value)
	}
	for i, v := range c.Params {
		t.saw(c, node, c.Action.Params[i].Name, v)
	}
}

func (t *Trace) fired(c *world.Call, wire string, v value.Value) { t.record(c, subject{part: wire}, v) }

func (t *Trace) saw(c *world.Call, node, port string, v value.Value) {
	t.record(c, subject{node, port}, v)
}

// gave notes an output. A Journal learns a loop's item and index from the passes.
func (t *Trace) gave(c *world.Call, node string, from origin, v value.Value) {
	if t.journal == nil || from != fromItem && from != fromIndex {
		t.saw(c, node, from.port(), v)
	}
}

func (o origin) port() string {
	return [...]string{fromResult: "result", fromItem: "item", fromIndex: "index", fromValue: "value", fromLet: "value"}[o]
}

// lasting returns a value with a Thing's name in its place, since that may be gone by the time that it is shown.
func lasting(w *world.World, v value.Value) value.Value {
	if v.Kind() == value.KindThing {
		return value.Record(value.M(thingKey, value.Str(w.Thing(v.Thing()).Title())))
	}
	return v
}

func (t *Trace) record(c *world.Call, of subject, v value.Value) {
	if v = lasting(c.World, v); t.journal != nil {
		t.journal.note(of, v)
		return
	}
	tick := c.World.Now()
	if t.Clock != nil {
		tick = t.Clock()
	}
	if tick < t.latest {
		t.Forget(tick - 1)
	}
	if s := t.add(of, v, tick); len(s.samples) > keptSamples+keptSamples/4 {
		s.samples = slices.Delete(s.samples, 0, keptSamples/4)
	}
}

func (t *Trace) add(of subject, v value.Value, tick int) *series {
	s := t.series[of]
	if s == nil {
		if s = new(series); t.series == nil {
			t.series = map[subject]*series{}
		}
		t.series[of] = s
	}
	if t.latest = tick; len(s.samples) == 0 || s.samples[len(s.samples)-1].tick != tick {
		s.samples = append(s.samples, sample{tick: tick})
	}
	at := &s.samples[len(s.samples)-1]
	at.runs, at.last, s.total = at.runs+1, v, s.total+1
	return s
}

// upTo returns how many samples are of a tick or before it.
func (s *series) upTo(tick int) int {
	if n := len(s.samples); n == 0 || s.samples[n-1].tick <= tick {
		return n
	}
	n, _ := slices.BinarySearchFunc(s.samples, tick+1, func(s sample, tick int) int { return s.tick - tick })
	return n
}

// Forget drops all that came after a tick, as when play goes on from the past.
func (t *Trace) Forget(after int) {
	t.latest = min(t.latest, after)
	for _, s := range t.series {
		n := s.upTo(after)
		for _, dropped := range s.samples[n:] {
			s.total -= dropped.runs
		}
		s.samples = s.samples[:n]
	}
}

// Activity is what a Trace knew of a node, a wire or a port at the end of a tick.
type Activity struct {
	Runs int         // since the Trace was attached; if 0, the rest is empty
	Tick int         // of the last run
	Last value.Value // the last value, of a data wire or a port
}

const thingKey = "(thing)"

// Text shows the last value on one line, and a Thing by the name that it had.
func (a Activity) Text() string {
	if name := a.Last.Get(thingKey); name.IsSet() {
		return name.Str()
	}
	return a.Last.String()
}

// Node returns what a node had done by the end of a tick.
func (t *Trace) Node(id string, tick int) Activity { return t.activity(subject{node: id}, tick) }

// Port is Node for one of a node's inputs or outputs, or for Answer or Delay.
func (t *Trace) Port(id, port string, tick int) Activity { return t.activity(subject{id, port}, tick) }

// Wire is Node for the wire with a Name.
func (t *Trace) Wire(name string, tick int) Activity { return t.activity(subject{part: name}, tick) }

func (t *Trace) activity(of subject, tick int) Activity {
	s := t.series[of]
	if s == nil {
		return Activity{}
	}
	n := s.upTo(tick)
	if n == 0 {
		return Activity{}
	}
	a := Activity{s.total, s.samples[n-1].tick, s.samples[n-1].last}
	for _, later := range s.samples[n:] {
		a.Runs -= later.runs
	}
	return a
}
