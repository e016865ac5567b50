package world

import (
	"slices"

	"diorama/runtime/diag"
	"diorama/runtime/value"
)

// Start begins play: onAttach, field expressions, the initial snapshot and onPlayStart, each for
// all Things in document order, and then game.start.
func (w *World) Start() {
	if w.playing {
		return
	}
	defer w.enter()()
	w.playing = true
	w.removeDoomed()
	w.wake(w.Things())
	clear(w.given)
	w.Broadcast(topicStart, value.Record(), nil)
	w.removeDoomed()
}

// wake takes Things that all exist through the steps of play start.
func (w *World) wake(things []*Thing) {
	// Components that a hook attaches are started by Attach, so the list is made first.
	var room [8]*Instance
	instances := room[:0]
	for _, t := range things {
		instances = append(instances, t.instances...)
	}
	for _, i := range instances {
		if i.def.OnAttach != nil && i.thing.alive && !i.detached {
			w.hook(i, i.def.OnAttach)
		}
	}
	for _, t := range things {
		for n := range t.plan.formulas {
			w.evaluate(t, &t.plan.formulas[n])
		}
	}
	for _, i := range instances {
		i.keepInitial()
	}
	for _, i := range instances {
		if i.def.OnPlayStart != nil && i.thing.alive && !i.detached {
			w.hook(i, i.def.OnPlayStart)
		}
	}
}

// evaluate sets a property or field from its expressions. After an error the default stays.
func (w *World) evaluate(t *Thing, f *formula) {
	at, path := diag.Place{Member: f.spec.Name, Offset: f.pos}, f.spec.Name
	self := t.Instance(f.def)
	if f.def != nil {
		at.Component, path = f.def.ID, f.def.ID+"."+path
	}
	if !t.alive || w.source.Compiler == nil || f.def != nil && self == nil || slices.Contains(w.given[t], path) {
		return
	}
	for _, part := range f.parts {
		expression := w.source.Compiler.Expression(part.Source, f.def)
		body := &Body{Key: expression.Key, Place: at, Authored: true, Run: func(c *Call) {
			expression.Run(c)
			old, err := t.Get(path)
			if err == nil {
				err = t.Set(path, old.WithAt(part.Path, c.Result.Or(value.Null())))
			}
			if err != nil {
				c.Throw(err)
			}
		}}
		if c := w.prepare(t, self, body); c != nil {
			w.run(c, nil)
		}
	}
}

// End finishes play: it runs onPlayEnd, and gives every field its initial value back.
func (w *World) End() {
	if !w.playing {
		return
	}
	defer w.enter()()
	for _, t := range w.Things() {
		for _, i := range t.instances {
			if t.alive && !i.detached {
				w.hook(i, i.def.OnPlayEnd)
			}
		}
	}
	w.removeDoomed()
	w.playing, w.paused, w.waits = false, false, nil
	for _, t := range w.Things() {
		for _, i := range t.instances {
			i.fields = i.def.clone(i.initial)
		}
		t.findSoleTick()
	}
	w.generation++
}

// Paused reports whether the game has paused itself.
func (w *World) Paused() bool {
	if t := &w.lasting.transition; t.Leaving {
		return t.wasPaused
	}
	return w.paused
}

// SetPaused pauses or resumes the game. While it is paused, the scene still hears
// keys, Things pinned to the view still hear them and tick, and only their waits and those begun in the pause run down.
func (w *World) SetPaused(paused bool) {
	if t := &w.lasting.transition; t.Leaving {
		t.wasPaused = paused // it stands still until the scene ends
	} else {
		w.pause(paused)
	}
}

func (w *World) pause(paused bool) {
	if paused && !w.paused {
		for _, x := range w.waits {
			x.running = false
		}
	}
	if w.paused && !paused {
		w.spendPressed()
	}
	w.paused = paused
}

// Tick plays one sixtieth of a second, after the input that came since the last tick.
func (w *World) Tick(input ...Input) {
	if !w.playing || w.busy {
		return
	}
	w.begin()
	w.ticking = true
	things := w.Things() // Things that are spawned from here on first tick next time
	w.feed(input)
	w.resumeWaits()
	for at := (cursor{things: things}); at.thing < len(things); {
		w.tickFrom(&at)
	}
	w.tickLate()
	w.tickLasting()
	w.removeDoomed()
	w.tick++
	w.busy, w.ticking = false, false
}

// cursor is how far a tick has come, so that it can go on after a body gives up.
type cursor struct {
	things  []*Thing
	thing   int
	started bool
	// Of a Thing that has started: the components and then the flow's bodies that have yet to tick.
	instances []*Instance
	ticks     []*Body
	inFlow    bool

	singlyUntil, setback int // the Thing at which ticking together is next tried, and how far that was put off
}

// tickFrom has one frame and one recover for all Things, not one for each body.
func (w *World) tickFrom(at *cursor) {
	c := &w.frames[0]
	defer func() {
		if recovered := recover(); recovered != nil {
			c.abandoned(recovered)
			if at.started, at.inFlow = true, c.Self == nil; at.inFlow {
				at.instances, at.ticks = nil, at.ticks[slices.Index(at.ticks, c.Body)+1:]
			} else {
				at.instances = at.instances[slices.Index(at.instances, c.Self)+1:]
			}
		}
		w.depth = 0
	}()
	if at.started {
		w.finishThing(at)
	}
	w.tickThings(at)
}

// finishThing goes on with the Thing whose body gave up.
func (w *World) finishThing(at *cursor) {
	t := at.things[at.thing]
	at.started = false
	for _, i := range at.instances {
		if i.enabled && t.alive {
			w.hook(i, i.def.OnTick)
		}
	}
	if t.hearsTick || at.inFlow {
		w.emitTick(t, at)
	}
	at.thing++
}

// tickThings is the hot loop. While the depth stays 1, the frame is as the last hook left it.
func (w *World) tickThings(at *cursor) {
	things := at.things
	for n := at.thing; n < len(things); n++ {
		t := things[n]
		if t.sole.body != nil && n >= at.singlyUntil && w.Observe == nil && w.stopped == nil && !w.paused {
			done := tickTogether(things[n:])
			if done >= leastTogether {
				at.setback = 0
			} else { // each failure in a row puts the next try off for longer
				at.setback = 2*at.setback + 1
				at.singlyUntil = n + done + at.setback
			}
			if done > 0 {
				n += done - 1
				continue
			}
		}
		if w.paused && !t.Pinned() {
			continue
		}
		instances := t.instances
		at.thing, at.instances = n, instances
		for _, i := range instances {
			body := i.def.OnTick
			if body == nil || !i.enabled || !t.alive {
				continue
			}
			if w.Observe != nil || w.stopped != nil {
				w.depth = 0
				w.hook(i, body)
				continue
			}
			if w.depth == 0 {
				w.frame(t, i, body)
				w.depth = 1
			}
			c := &w.frames[0]
			c.Thing, c.Self, c.Body, c.Node, c.Line = t, i, body, "", 0
			if w.fuel--; w.fuel < 0 {
				c.audit()
			}
			body.Run(c)
		}
		if t.hearsTick {
			w.emitTick(t, at)
		}
	}
	at.thing = len(things)
}

// emitTick delivers game.tick. A flow's bodies run under the recover of tickFrom.
func (w *World) emitTick(t *Thing, at *cursor) {
	m := message{topic: topicTick, payload: value.Record(), source: t}
	w.depth = 0
	if at.inFlow {
		at.inFlow = false
	} else if at.ticks = nil; t.alive {
		if w.toHandlers(t, &m); t.hearsTick && t.tickFlow() != nil {
			at.ticks = t.tickFlow().ticks
		}
	}
	for _, body := range at.ticks {
		switch {
		case !t.alive:
		case w.Observe != nil || w.stopped != nil:
			w.deliver(t, nil, body, &m)
		default:
			c := w.frame(t, nil, body)
			c.Event, c.Source, w.depth = m.payload, t, 1
			c.Spend(1)
			body.Run(c)
			w.depth = 0
		}
	}
}

func (w *World) tickLate() {
	for _, def := range w.registry.late {
		if len(w.bearers(def)) == 0 {
			continue
		}
		if def.System != nil && !w.paused {
			if c := w.prepare(w.root, nil, def.System); c != nil {
				w.run(c, nil)
			}
		}
		if def.OnLateTick == nil {
			continue
		}
		for i := range w.Instances(def) {
			if !w.paused || i.thing.Pinned() {
				w.hook(i, def.OnLateTick)
			}
		}
	}
}
