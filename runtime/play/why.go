package play

import (
	"slices"
	"strings"

	"diorama/runtime/diag"
	"diorama/runtime/field"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// Change is one write that gave a value another value, or one that was refused.
type Change struct {
	Frame    int
	From, To value.Value
	// By lists what was running, from the body that wrote out to the one that began it all.
	// It is empty for a change from outside: an edit by hand, a restart or a loaded game.
	By []Cause
	// Refused is nil for a change that was made.
	Refused *world.Refusal
}

// Cause is a body that was running when a value changed.
type Cause struct {
	diag.Place
	Authored bool // it is an author's node, step or script, not a built-in
}

// Inquiry finds out why a value is what it is, by replaying the history backwards a stretch at a time.
type Inquiry struct {
	game  *Game
	thing value.ThingID
	path  string
	until int
}

// Why starts an Inquiry into a value, named as for Set, from the present frame back.
func (g *Game) Why(thing value.ThingID, path string) *Inquiry {
	return &Inquiry{game: g, thing: thing, path: path, until: g.frame}
}

// Reached returns the frame that the Inquiry has looked back to.
func (q *Inquiry) Reached() int { return q.until }

// Next looks through about a second more. It returns the changes in it, newest first, and whether
// there is more to look through. The game is left as it was.
func (q *Inquiry) Next() (changes []Change, more bool) {
	g := q.game
	if first, _ := g.Span(); q.until <= first || q.until > g.history.known || !g.world.Playing() {
		return nil, false
	}
	g.excursion(&g.history, func() {
		g.restore(g.history.before(q.until - 1))
		watch := watcher{game: g, thing: q.thing, path: q.path}
		watch.last = watch.read()
		from := g.frame
		g.world.Observe = watch.observe
		g.travel(q.until, func() { watch.note(nil) })
		q.until, changes = from, watch.changes
	})
	slices.Reverse(changes)
	return changes, q.until > g.history.first()
}

// watcher compares a value each time that control passes between bodies.
type watcher struct {
	game    *Game
	thing   value.ThingID
	path    string
	last    value.Value
	changes []Change

	get      func() value.Value
	revision uint32
}

func (x *watcher) read() value.Value {
	if w := x.game.world; x.get == nil || x.revision != w.Revision() {
		x.get, x.revision = getter(w, x.thing, x.path), w.Revision()
	}
	return x.get()
}

// getter looks a value's place up once. It reads as absent while it does not exist.
func getter(w *world.World, thing value.ThingID, path string) func() value.Value {
	if thing == 0 {
		if i, err := w.VarIndex(path); err == nil {
			return func() value.Value { return w.Vars()[i] }
		}
	} else if get, err := w.Thing(thing).Getter(path); err == nil && w.Thing(thing).InWorld() {
		return get
	}
	return func() value.Value { return value.Value{} }
}

func (x *watcher) observe(c *world.Call, moment world.Moment) {
	if moment == world.Entering {
		c = c.Caller()
	}
	x.note(c)
	if moment == world.Refusing && concerns(c.Refusal, x.thing, x.path) {
		x.changes = append(x.changes, Change{Frame: x.game.frame, From: x.last, To: x.last, By: causes(c), Refused: c.Refusal})
	}
}

// concerns reports whether a Refusal may be about a value, named as for Set.
func concerns(r *world.Refusal, thing value.ThingID, path string) bool {
	p := field.ParseMember(path)
	return r.Thing == thing && strings.EqualFold(r.Component, p.Component) && (r.Field == "" || strings.EqualFold(r.Field, p.Name))
}

func causes(c *world.Call) (by []Cause) {
	for ; c != nil; c = c.Caller() {
		by = append(by, Cause{c.Place(), c.Body.Authored})
	}
	return by
}

func (x *watcher) note(c *world.Call) {
	now := x.read()
	if now.Equal(x.last) {
		return
	}
	change := Change{Frame: x.game.frame, From: x.last, To: now, By: causes(c)}
	if x.last = now; now.IsSet() {
		x.changes = append(x.changes, change)
	}
}
