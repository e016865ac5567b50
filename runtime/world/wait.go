package world

import (
	"cmp"
	"container/heap"
	"fmt"
	"slices"

	"diorama/runtime/value"
)

const maxWaits = 100_000

// wait is the rest of a body, as data.
type wait struct {
	due, number    int
	running        bool // it runs down while the game is paused
	thing          *Thing
	self           *Instance
	body           *Body
	action         *Action
	params, event  value.Value
	source, target value.ThingID
	frame          value.Value
}

func (x *wait) dropped() bool { return !x.thing.alive || x.self != nil && x.self.detached }

func compareWaits(a, b *wait) int { return cmp.Or(a.due-b.due, a.number-b.number) }

// waitQueue is a heap, soonest first. A sorted slice is one too.
type waitQueue []*wait

func (q waitQueue) Len() int           { return len(q) }
func (q waitQueue) Less(i, j int) bool { return compareWaits(q[i], q[j]) < 0 }
func (q waitQueue) Swap(i, j int)      { q[i], q[j] = q[j], q[i] }
func (q *waitQueue) Push(x any)        { *q = append(*q, x.(*wait)) }

func (q *waitQueue) Pop() any {
	last := len(*q) - 1
	x := (*q)[last]
	(*q)[last], *q = nil, (*q)[:last]
	return x
}

func (q *waitQueue) push(x *wait) { heap.Push(q, x) }
func (q *waitQueue) pop() *wait   { return heap.Pop(q).(*wait) }

// tidy throws out the waits that were dropped, and sorts the rest.
func (q *waitQueue) tidy() {
	*q = slices.DeleteFunc(*q, (*wait).dropped)
	slices.SortFunc(*q, compareWaits)
}

func idOf(t *Thing) value.ThingID { return t.Handle().Thing() }

// Wait has the body's Resume called with frame after some seconds, and a tick at least.
// The parameters, payload, source and target are kept. The body should then return.
func (c *Call) Wait(seconds float64, frame value.Value) {
	w := c.World
	if len(w.waits) >= maxWaits {
		if w.waits.tidy(); len(w.waits) >= maxWaits {
			c.Runaway(fmt.Errorf("more than %d waits are pending", maxWaits))
		}
	}
	w.lastWait++
	w.waits.push(&wait{
		due: w.current() + max(Ticks(seconds), 1), number: w.lastWait, running: w.paused,
		thing: c.Thing, self: c.Self, body: c.Body, action: c.Action,
		params: c.params(), event: c.Event, source: idOf(c.Source), target: idOf(c.Target), frame: frame,
	})
}

// current returns the number of the tick that is running, or between ticks of the last one.
func (w *World) current() int {
	if w.ticking {
		return w.tick + 1
	}
	return w.tick
}

func (w *World) resumeWaits() {
	now := w.current()
	if w.paused {
		for _, x := range w.waits {
			if !x.running && !x.thing.Pinned() {
				x.due++
			}
		}
		w.waits.tidy()
	}
	for len(w.waits) > 0 && w.waits[0].due <= now {
		x := w.waits.pop()
		if x.dropped() {
			continue
		}
		if x.self != nil && !x.self.enabled {
			x.due = now + 1
			w.waits.push(x)
		} else if c := w.prepare(x.thing, x.self, x.body); c != nil {
			c.Action, c.Params, c.Event = x.action, append(c.Params, x.params.Items()...), x.event
			c.Source, c.Target = w.Thing(x.source), w.Thing(x.target)
			w.run(c, x)
		}
	}
}

// rebind points a wait at the body with a key, as its Thing now has it, and reports whether there is one.
func (x *wait) rebind(key string) bool {
	x.body, x.action = nil, nil
	if x.self == nil {
		x.body = x.thing.plan.flow.body(key)
		return x.body != nil
	}
	def := x.self.def
	for _, body := range def.Bodies {
		if body.Key == key {
			x.body = body
		}
	}
	if i := slices.IndexFunc(def.Actions, func(a *Action) bool { return a.Body == x.body }); i >= 0 {
		x.action = def.Actions[i]
		return x.body != nil && len(x.action.Params) == x.params.Len()
	}
	return x.body != nil
}
