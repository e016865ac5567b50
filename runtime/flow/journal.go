package flow

import (
	"slices"
	"strings"

	"diorama/runtime/diag"
	"diorama/runtime/record"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// Journal lists all that authors' flows, Steps and scripts did in a stretch of play, in the order that they did it.
type Journal struct {
	// Most bounds Visits, and Missed counts those that came after.
	Most, Missed int
	Visits       []Visit
	// OnVisit, if set, is told of each visit, kept or not. It must not change the World.
	OnVisit func()

	frames  []frame // one for each body that is running, the outermost first
	watched watch
}

// Visit is one run of a node or a step or, with no Node, the start of a component's body.
type Visit struct {
	diag.Place
	By    value.ThingID
	Depth int   // how many visits and passes it is inside
	Pass  *Pass // the innermost, also of a loop that has called this body; or nil
	// Effects lists what it changed of the variables and of the Things that it ran on, and what it was refused.
	Effects []Effect

	notes []note
}

// Pass is one round of a loop.
type Pass struct {
	Index int // from 0
	Item  Activity
	First int // its first visit
	Outer *Pass

	loop string
}

// Effect is a value that changed, named as a card's row or a variable is, or else a Refusal.
type Effect struct {
	Thing       value.ThingID // 0 for a variable
	Title, Path string
	From, To    value.Value
	Refused     *world.Refusal
}

type note struct {
	of subject
	v  value.Value
}

type frame struct {
	call    *world.Call
	visit   int // the latest of its own, or else its caller's; -1 for none
	depth   int // of its visits outside its loops
	outside *Pass
	passes  []*Pass // of its own loops, the outermost first
}

// Attach starts the Journal in a World, between ticks, and returns what ends it.
// Meanwhile it is the World's observer, and no Trace sees anything.
func (j *Journal) Attach(w *world.World) (stop func()) {
	attached, trace, observer := world.Local[traces](w), &Trace{journal: j}, w.Observe
	attached.list, w.Observe = slices.Insert(attached.list, 0, trace), j.observe
	return func() {
		trace.Detach(w)
		w.Observe, j.frames, j.watched = observer, nil, watch{}
	}
}

func (j *Journal) observe(c *world.Call, moment world.Moment) {
	switch moment {
	case world.Entering:
		j.settle()
		f := frame{call: c, visit: -1}
		if v := j.current(); v != nil {
			f.visit, f.depth, f.outside = j.top().visit, v.Depth+1, v.Pass
		}
		j.frames = append(j.frames, f)
		// A graph's first node stands for its body, and an expression has no member.
		if at := c.Body.Place; c.Body.Authored && at.Component != "" && at.Member != "" && !strings.HasPrefix(at.Member, "graphs.") {
			j.visit(c, nil)
			j.top().depth++
		}
	case world.Leaving:
		j.settle()
		j.frames = j.frames[:len(j.frames)-1]
	case world.Refusing:
		if v := j.current(); v != nil {
			v.Effects = append(v.Effects, Effect{Title: c.World.Thing(c.Refusal.Thing).Title(), Refused: c.Refusal})
		}
		return
	default:
		return
	}
	if j.current() != nil {
		j.watched.begin(j.top().call.Thing)
	}
}

func (j *Journal) top() *frame { return &j.frames[len(j.frames)-1] }

// current returns the visit that is under way, or nil.
func (j *Journal) current() *Visit {
	if len(j.frames) == 0 || j.top().visit < 0 {
		return nil
	}
	return &j.Visits[j.top().visit]
}

// settle gives the visit that is under way what has changed since the watch began.
func (j *Journal) settle() {
	if v := j.current(); v != nil {
		v.Effects = j.watched.changes(v.Effects)
	}
}

func (j *Journal) visit(c *world.Call, in *pass) {
	if j.settle(); j.OnVisit != nil {
		j.OnVisit()
	}
	f := j.top()
	if len(j.Visits) >= j.Most {
		j.Missed, f.visit = j.Missed+1, -1
		return
	}
	v := Visit{Place: c.Place(), By: c.Thing.ID(), Pass: f.outside}
	var loops []*pass
	for ; in != nil; in = in.outer {
		loops = slices.Insert(loops, 0, in)
	}
	for i, p := range loops {
		if i == len(f.passes) || f.passes[i].loop != p.op.node || f.passes[i].Index != p.index {
			item := lasting(c.World, p.item())
			f.passes = append(f.passes[:i], &Pass{p.index, Activity{Runs: 1, Last: item}, len(j.Visits), v.Pass, p.op.node})
			v.notes = append(v.notes, note{subject{p.op.node, fromItem.port()}, item}, note{subject{p.op.node, fromIndex.port()}, value.Int(p.index)})
		}
		v.Pass = f.passes[i]
	}
	f.passes, f.visit, v.Depth = f.passes[:len(loops)], len(j.Visits), f.depth+len(loops)
	j.Visits = append(j.Visits, v)
	j.watched.begin(c.Thing)
}

func (j *Journal) note(of subject, v value.Value) {
	if visit := j.current(); visit != nil {
		visit.notes = append(visit.notes, note{of, v})
	}
}

// Values yields what a visit took and gave, by port, and a condition's Answer.
func (v *Visit) Values(yield func(port string, a Activity) bool) {
	for _, n := range v.notes {
		if n.of.node == v.Node && n.of.part != "" && !n.v.IsNil() && !yield(n.of.part, Activity{Runs: 1, Last: n.v}) {
			return
		}
	}
}

// Trace returns what some of the visits did as a Trace, whose ticks are indexes in Visits.
func (j *Journal) Trace(wanted func(*Visit) bool) *Trace {
	t := &Trace{}
	for i := range j.Visits {
		if v := &j.Visits[i]; wanted(v) {
			for _, n := range v.notes {
				t.add(n.of, n.v, i)
			}
		}
	}
	return t
}

func (p *Pass) within(outer *Pass) bool {
	for p != nil && p != outer {
		p = p.Outer
	}
	return p != nil
}

// NextPass returns the first visit after the pass that one is in, or from outside any loop the first of the next.
// It is len(Visits) if there is none.
func (j *Journal) NextPass(visit int) int {
	in := j.Visits[visit].Pass
	for visit++; visit < len(j.Visits); visit++ {
		if p := j.Visits[visit].Pass; in == nil && p != nil || in != nil && !p.within(in) {
			break
		}
	}
	return visit
}

// PreviousPass returns the first visit of the pass before the one that a visit is in, or from a loop's first pass
// the loop itself. From outside any loop it goes to the last pass before. It is -1 if there is none.
func (j *Journal) PreviousPass(visit int) int {
	var outer *Pass
	if in := j.Visits[visit].Pass; in != nil {
		visit, outer = in.First-1, in.Outer
	} else {
		for visit >= 0 && j.Visits[visit].Pass == nil {
			visit--
		}
	}
	if visit >= 0 {
		for p := j.Visits[visit].Pass; p != nil && p != outer; p = p.Outer {
			if p.Outer == outer {
				return p.First
			}
		}
	}
	return visit
}

// watch compares the variables, and the properties and fields of one Thing, with what they were.
type watch struct {
	thing    *world.Thing
	revision uint32
	values   []watchedValue
	vars     []value.Value
}

type watchedValue struct {
	component, name string
	get             func() value.Value
	was             value.Value
}

func (w *watch) begin(t *world.Thing) {
	if w.thing != t || w.revision != t.World().Revision() {
		w.thing, w.revision, w.values = t, t.World().Revision(), w.values[:0]
		for _, spec := range record.Properties() {
			if get, err := t.Getter(spec.Name); err == nil {
				w.values = append(w.values, watchedValue{name: spec.Name, get: get})
			}
		}
		for _, i := range t.Instances() {
			def := i.Definition()
			for _, spec := range def.Fields {
				if slot, _ := def.Slot(spec.Name); !spec.Hidden || def.IsProject() {
					w.values = append(w.values, watchedValue{component: def.ID + ".", name: spec.Name, get: func() value.Value { return slot.Get(i) }})
				}
			}
		}
	}
	for i := range w.values {
		w.values[i].was = w.values[i].get()
	}
	w.vars = append(w.vars[:0], t.World().Vars()...)
}

// changes adds to a list what has changed since it was last asked.
func (w *watch) changes(list []Effect) []Effect {
	in := w.thing.World()
	differs := func(a, b value.Value) bool { return !a.Same(b) && !a.Equal(b) }
	for i := range w.values {
		if v, now := &w.values[i], w.values[i].get(); differs(v.was, now) {
			list = append(list, Effect{w.thing.ID(), w.thing.Title(), v.component + v.name, v.was, now, nil})
			v.was = now
		}
	}
	for i, now := range in.Vars()[:min(len(w.vars), len(in.Vars()))] {
		if differs(w.vars[i], now) {
			list, w.vars[i] = append(list, Effect{Path: in.VarNames()[i], From: w.vars[i], To: now}), now
		}
	}
	return list
}
