package flow

import (
	"errors"

	"diorama/runtime/diag"
	"diorama/runtime/field"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// maxBranching is how deep wires may lead while others from the same port wait their turn.
const maxBranching = 4096

// run is one run of a program. It lives on the stack, and all that outlasts it goes into a wait's frame.
type run struct {
	c        *world.Call
	program  *program
	trace    *Trace // nil unless someone is watching
	covered  func(Site)
	pass     *pass // of the innermost loop
	depth    int
	returned bool
	breaking bool // it has returned only as far as the innermost loop
}

// body returns the Run and the Resume of a Body that starts at some links. The program must be fully linked.
func (p *program) body(entry []link) (start func(*world.Call), resume func(*world.Call, value.Value)) {
	for _, o := range p.ops {
		o.settle()
	}
	untraced := entry
	if len(entry) == 1 && entry[0].to.verb == verbEntry && len(entry[0].to.members)+len(entry[0].to.stores) == 0 {
		untraced = entry[0].to.next // there is nothing to match or to keep, so only a Trace needs the node
	}
	return func(c *world.Call) {
		r := run{c: c, program: p}
		if r.begin(); r.trace != nil || r.covered != nil {
			r.follow(entry)
		} else {
			r.follow(untraced)
		}
	}, p.resume
}

// begin clears the locals, and finds out whether anyone is watching.
func (r *run) begin() {
	c, p := r.c, r.program
	if c.Locals = c.Locals[:0]; p.slots > 0 {
		c.Locals = append(c.Locals, make([]value.Value, p.slots)...)
	}
	if p.world != c.World {
		p.world, p.traces = c.World, world.Local[traces](c.World)
	}
	r.covered = p.traces.covered
	if len(p.traces.list) > 0 && p.traced() != "" {
		r.trace = p.traces.wanting(p, c.Thing)
	}
}

// follow runs what some links lead to, in order and depth first.
func (r *run) follow(links []link) {
	c := r.c
	for len(links) > 0 && !r.returned {
		if len(links) > 1 {
			r.branch(links[:1])
			links = links[1:]
			continue
		}
		o := links[0].to
		c.Node, c.Line = o.node, 0
		c.Spend(1)
		if r.covered != nil && o.verb != verbEntry {
			r.cover(o)
		}
		if r.trace != nil {
			r.trace.reached(c, &links[0], r.pass)
		} else if o.plain {
			links = o.call(c)
			continue
		}
		links = r.perform(o)
	}
}

// settle notes whether the operation is plain: an action or a condition of the Thing itself, with constant
// parameters and a result that nothing reads. Most are, and they run with none of the general steps.
func (o *op) settle() {
	o.plain = (o.verb == verbRun || o.verb == verbCheck) && o.constants != nil && o.stores == nil && o.operand.isOwnThing() && !o.operand.onTarget
}

// call runs a plain operation, and returns the links to go on by.
func (o *op) call(c *world.Call) []link {
	result, err := c.Invoke(c.Thing, o.action, o.constants...)
	switch {
	case err != nil:
		c.Throw(err)
	case o.verb == verbRun:
		c.Probe()
		return o.next
	case result.Bool() != o.negated:
		return o.yes
	}
	return o.no
}

// branch follows links and then comes back.
func (r *run) branch(links []link) {
	if r.depth++; r.depth > maxBranching {
		r.c.Runaway(errors.New("its wires loop without a wait"))
	}
	r.follow(links)
	r.depth--
}

// perform runs one operation, and returns the links to go on by.
func (r *run) perform(o *op) []link {
	c := r.c
	switch o.verb {
	case verbEntry:
		return r.enter(o)
	case verbRun:
		result := r.invoke(o)
		r.give(o, fromResult, result)
		c.Probe()
	case verbCheck:
		return r.choose(o, r.invoke(o).Bool() != o.negated)
	case verbTest:
		return r.choose(o, r.truth(&o.operand))
	case verbSet:
		o.setter.Set(c, r.value(&o.operand))
		c.Probe()
	case verbLet:
		r.give(o, fromLet, r.value(&o.operand))
	case verbEmit:
		r.emit(o)
	case verbScript:
		return r.script(o)
	case verbCode:
		r.give(o, fromResult, r.compute(o))
		c.Probe()
	case verbSwitch:
		return r.among(o)
	case verbLoop:
		return r.loop(&pass{op: o, over: r.itemsOf(o), outer: r.pass})
	case verbBreak:
		if r.pass == nil {
			c.Throw(errNoLoop)
		}
		r.returned, r.breaking = true, true
	case verbWait:
		r.wait(o)
		return nil
	case verbReturn:
		if r.returned = true; r.program.condition {
			c.Result = value.Bool(r.truth(&o.operand))
		} else {
			c.Result = r.value(&o.operand)
		}
	default:
		r.broken(o)
	}
	return o.next
}

func (r *run) broken(o *op) {
	d := o.problem
	if r.program.component == "" {
		d.Offset = 0 // identical flows share a program, so it may be another one's
	}
	r.c.Throw(d)
}

func (r *run) choose(o *op, yes bool) []link {
	if r.trace != nil {
		r.trace.saw(r.c, o.node, Answer, value.Bool(yes))
	}
	if yes {
		return o.yes
	}
	return o.no
}

func (r *run) script(o *op) []link {
	answer := o.code.Test(r.c)
	r.c.Result = value.Value{}
	r.c.Probe()
	if len(o.yes)+len(o.no) == 0 {
		return o.next
	}
	r.branch(o.next)
	return r.choose(o, answer)
}

// enter begins at an event or a start node, if the payload matches.
func (r *run) enter(o *op) []link {
	c := r.c
	for i := range o.members {
		if m := &o.members[i]; !r.matches(m, c.Event.Fold(m.spec.Name)) {
			return nil
		}
	}
	if r.covered != nil {
		r.cover(o)
	}
	if r.trace != nil {
		r.trace.entered(c, o.node)
	}
	for _, s := range o.stores {
		var v value.Value
		switch s.from {
		case fromPayload:
			v = c.Event.Fold(s.name)
		case fromParam:
			v = c.Param(s.name)
		case fromSource:
			v = c.Source.Handle()
		case fromTarget:
			v = c.Target.Handle()
		}
		c.Locals[s.slot] = v
	}
	return o.next
}

func (r *run) matches(m *operand, got value.Value) bool {
	want := r.evaluate(m)
	switch {
	case m.spec.Type == field.TypeKey:
		return r.c.World.KeyIs(got.Str(), want.Str())
	case m.spec.Type == field.TypeRef || got.Kind() == value.KindThing:
		return r.c.Thing.Resolve(want).Handle().Thing() == got.Thing()
	case m.code != nil:
		want, _ = m.spec.Coerce(want)
	}
	return want.Equal(got)
}

// give hands an output to whatever reads it.
func (r *run) give(o *op, from origin, v value.Value) {
	for _, s := range o.stores {
		if s.from == from {
			r.c.Locals[s.slot] = v
		}
	}
	if r.trace != nil && v.IsSet() {
		r.trace.gave(r.c, o.node, from, v)
	}
}

// invoke runs an action or a condition. With no Thing to run it on, its parameters are not worked out.
func (r *run) invoke(o *op) value.Value {
	on := r.target(&o.operand)
	if on == nil {
		return value.Value{}
	}
	args := o.constants
	if args == nil || r.trace != nil {
		var room [6]value.Value
		args = room[:0]
		for i := range o.members {
			args = append(args, r.value(&o.members[i]))
		}
	}
	result, err := r.c.Invoke(on, o.action, args...)
	if err != nil {
		r.c.Throw(err)
	}
	return result
}

func (r *run) target(o *operand) *world.Thing {
	c := r.c
	if o.isOwnThing() {
		if o.onTarget && c.Target != nil {
			return c.Target
		}
		return c.Thing
	}
	switch v := r.value(o); v.Kind() {
	case value.KindThing:
		return c.World.Thing(v.Thing())
	case value.KindAbsent, value.KindNull:
		return nil
	default:
		v = r.coerce(o, v)
		found := c.Thing.Resolve(v)
		if found == nil && o.selector != nil {
			c.Report(diag.Warningf(diag.Place{}, "the target %s finds nothing", v))
		}
		return found
	}
}

func (r *run) emit(o *op) {
	c := r.c
	members := make([]value.Member, 0, len(o.members))
	for i := range o.members {
		m := &o.members[i]
		v := r.coerce(m, r.value(m))
		if m.spec.Type == field.TypeRef && v.Kind() == value.KindString {
			v = c.Thing.Resolve(v).Handle()
		}
		members = append(members, value.M(m.spec.Name, v))
	}
	if o.toAll {
		c.World.Broadcast(o.topic, value.Record(members...), c.Thing)
	} else {
		c.Thing.Emit(o.topic, value.Record(members...), nil)
	}
}
