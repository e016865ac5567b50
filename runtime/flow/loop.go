package flow

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"diorama/runtime/value"
	"diorama/runtime/world"
)

var errNoLoop = errors.New("there is no loop here to break out of")

// pass is where a running loop has come to.
type pass struct {
	op    *op
	over  value.Value // a list of items, a number of times, or null for a While
	index int
	held  bool // a wait has taken it over, and goes on with it later
	outer *pass
}

// itemsOf returns what a loop goes through.
func (r *run) itemsOf(o *op) value.Value {
	if o.while {
		return value.Null()
	}
	v := r.value(&o.operand)
	switch {
	case !o.forEach:
		return r.coerce(&o.operand, v)
	case v.Kind() == value.KindList:
		return v
	case v.Kind() == value.KindThing:
		return value.List(v)
	case v.IsNil():
		return value.List()
	case v.Kind() != value.KindString:
		r.c.Throw(fmt.Errorf("it needs a selector or a list to go through, not %s", v))
	}
	selector, err := r.c.World.Selector(v.Str())
	if err != nil {
		r.c.Throw(err)
	}
	var room [16]*world.Thing
	things := r.c.Thing.FindAll(selector, room[:0])
	items := make([]value.Value, len(things))
	for i, t := range things {
		items[i] = t.Handle()
	}
	return value.List(items...)
}

// loop runs a loop from its pass on. It skips Things that were destroyed before their turn.
func (r *run) loop(p *pass) []link {
	count := p.over.Num()
	if p.over.Kind() == value.KindList {
		count = float64(p.over.Len())
	}
	if r.pass = p; p.op.while {
		count = math.Inf(1)
	}
	for ; float64(p.index) < count && !p.held && !r.returned; p.index++ {
		r.c.Node = p.op.node
		r.c.Spend(1)
		if p.op.while && !r.truth(&p.op.operand) {
			break
		}
		if item := p.item(); item.Kind() != value.KindThing || r.c.Thing.Resolve(item) != nil {
			r.bind(p)
			r.branch(p.op.body)
		}
	}
	if r.pass = p.outer; r.breaking {
		r.returned, r.breaking = false, false
	}
	counting := p.outer
	for counting != nil && counting.op.while {
		counting = counting.outer
	}
	if counting != nil && r.program.graph != "" {
		r.bind(counting) // a graph's loops share the names item and index
	}
	if p.held {
		return nil
	}
	return p.op.next
}

func (p *pass) item() value.Value {
	if p.over.Kind() == value.KindList {
		return p.over.Item(p.index)
	}
	return value.Int(p.index)
}

func (r *run) bind(p *pass) {
	r.give(p.op, fromItem, p.item())
	r.give(p.op, fromIndex, value.Int(p.index))
}

// wait leaves the rest to a later tick, along with every loop that it is in and that no other wait holds.
// Its frame is [operation, locals, [[loop, what it goes through, index]…]], the innermost loop first.
func (r *run) wait(o *op) {
	seconds := r.coerce(&o.operand, r.value(&o.operand)).Num()
	var passes []value.Value
	for p := r.pass; p != nil && !p.held; p = p.outer {
		p.held = true
		passes = append(passes, value.List(value.Int(p.op.index), p.over, value.Int(p.index)))
	}
	if r.trace != nil {
		r.trace.saw(r.c, o.node, Delay, value.Int(max(world.Ticks(seconds), 1)))
	}
	r.c.Wait(seconds, value.List(value.Int(o.index), value.List(slices.Clone(r.c.Locals)...), value.List(passes...)))
}

// resume goes on after a wait. A frame that does not fit the program is dropped.
func (p *program) resume(c *world.Call, frame value.Value) {
	wait, locals := p.at(frame.Item(0), verbWait), frame.Item(1).Items()
	if wait == nil || len(locals) != p.slots {
		return
	}
	r := run{c: c, program: p}
	r.begin()
	copy(c.Locals, locals)
	for _, saved := range slices.Backward(frame.Item(2).Items()) {
		r.pass = &pass{op: p.at(saved.Item(0), verbLoop), over: saved.Item(1), index: saved.Item(2).Int(), outer: r.pass}
		if r.pass.op == nil {
			return
		}
	}
	r.follow(wait.next)
	for r.pass != nil && !r.pass.held && (!r.returned || r.breaking) {
		r.pass.index++
		r.follow(r.loop(r.pass))
	}
}

func (p *program) at(index value.Value, want verb) *op {
	if i := index.Int(); i >= 0 && i < len(p.ops) && p.ops[i].verb == want {
		return p.ops[i]
	}
	return nil
}
