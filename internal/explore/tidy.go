package explore

import (
	"context"
	"slices"

	"diorama/runtime/geom"
	"diorama/runtime/play"
)

// This file shortens a route, by leaving out parts of it for as long as it still shows what it did.

const (
	// tidyTicks is the budget for one route.
	tidyTicks = 120_000
	// checkEvery is the number of ticks between two states of the route that is being tidied.
	checkEvery = 64
	// An edit with more than longRest ticks to go is given up once a hero is astray pixels from where it was.
	longRest, astray = 400, 3 * CellSize
)

// replay plays a route on from a tick, until stop says so after some tick, which it is told the end of.
func (k *worker) replay(r Route, from int, stop func(ticks int) bool) {
	for tick := from; tick < r.Ticks; tick++ {
		k.input = r.at(tick, k.input[:0])
		if k.game.Tick(k.input...); stop(tick + 1) {
			return
		}
	}
}

type tidier struct {
	*worker
	ctx    context.Context
	search *Search
	lead   *lead
	route  Route
	states []*play.State // at each multiple of checkEvery
	track  []geom.Vec    // where the first hero is after each tick
	spent  int
}

func (s *Search) tidy(ctx context.Context, k *worker, l *lead) Route {
	t := &tidier{worker: k, ctx: ctx, search: s, lead: l, states: []*play.State{s.start}, track: []geom.Vec{{}}}
	if !t.try(l.Route, 0, 0) {
		return l.Route
	}
	t.dropKeys()
	t.dropLoops()
	for before := (Route{}); t.going() && (before.Ticks != t.route.Ticks || len(before.Moves) != len(t.route.Moves)); {
		before = t.route
		t.dropPresses()
		t.dropTime()
	}
	return t.route
}

func (t *tidier) going() bool { return t.spent < tidyTicks && t.ctx.Err() == nil }

func (t *tidier) heroAt() geom.Vec {
	if l := t.search.atlas.byName[t.game.Scene()]; l != nil {
		if t.eye.bind(l); len(t.eye.heroes) > 0 {
			return t.eye.heroes[0].Position()
		}
	}
	return geom.Vec{}
}

// try takes a route in place of the present one if it shows the finding. The two are the same up to
// a tick, and after that the new one is some ticks ahead.
func (t *tidier) try(r Route, same, ahead int) bool {
	from := min(same/checkEvery, len(t.states)-1)
	t.restore(t.states[from], t.search.atlas.byName[t.states[from].Scene()])
	states, track := slices.Clip(t.states[:from+1]), slices.Clip(t.track[:from*checkEvery+1])
	shown, stops := false, t.game.World().Stops()
	t.replay(r, from*checkEvery, func(ticks int) bool {
		t.spent++
		if track = append(track, t.heroAt()); ticks%checkEvery == 0 {
			if t.search.atlas.byName[t.game.Scene()] == nil {
				return true
			}
			states = append(states, t.game.State())
		}
		if t.lead.Kind != Stuck || ticks == r.Ticks {
			shown = t.lead.shows(t.worker)
		}
		if len(t.errors) > 0 && !t.lead.erred && t.lead.Kind != Error {
			shown = false
			return true
		}
		if t.errors = t.errors[:0]; shown {
			r = r.upTo(ticks)
		}
		was := ticks + ahead
		return shown || ticks > same && r.Ticks-ticks > longRest && was < len(t.track) && t.track[was].Sub(track[ticks]).Len() > astray
	})
	if t.game.World().Stops() != stops {
		t.spent = tidyTicks // each try would take a second
	}
	if shown {
		t.route, t.states, t.track = r, states, track
	}
	return shown
}

// dropKeys tries the route with each of its keys left out altogether.
func (t *tidier) dropKeys() {
	var tried []string
	for _, m := range t.route.Moves {
		if !slices.Contains(tried, m.Key) && t.going() {
			tried = append(tried, m.Key)
			moves := slices.DeleteFunc(slices.Clone(t.route.Moves), func(other Move) bool { return other.Key == m.Key })
			if len(moves) < len(t.route.Moves) {
				t.try(Route{moves, t.route.Ticks}, m.Tick, 0)
			}
		}
	}
}

// dropPresses tries the route without each press, each gap between two presses of a key, and each move of the pointer.
func (t *tidier) dropPresses() {
	for i, limit := len(t.route.Moves)-1, t.spent+tidyTicks/3; i >= 0 && t.going() && t.spent < limit; i = min(i, len(t.route.Moves)) - 1 {
		moves := slices.Clone(t.route.Moves)
		m := moves[i]
		if next := slices.IndexFunc(moves[i+1:], func(other Move) bool { return other.Key == m.Key }); next >= 0 && m.Key != "" {
			if !m.Down && moves[i+1+next].Tick > m.Tick+30 {
				continue // to hold a key for so long is no tidier
			}
			moves = slices.Delete(moves, i+1+next, i+2+next)
		} else if m.Key != "" && !m.Down && i > 0 && isTap(moves[i-1:]) {
			continue
		}
		t.try(Route{slices.Delete(moves, i, i+1), t.route.Ticks}, m.Tick, 0)
	}
}

// dropLoops tries the route without each stretch after which the hero is back where it was, as after a fall and a restart.
func (t *tidier) dropLoops() {
	const shortest, near, stride = 30, 2, 4
	limit := t.spent + tidyTicks/4
	for end := t.route.Ticks; end > shortest && t.going() && t.spent < limit; end-- {
		here := t.track[end]
		if here == t.track[end-1] {
			continue
		}
		start := 1 + slices.IndexFunc(t.track[1:end-shortest+1], func(at geom.Vec) bool { return at.Sub(here).Len() < near })
		if start == 0 {
			continue
		}
		if t.try(t.route.without(start, end), start, end-start) {
			end = min(start, t.route.Ticks) + 1
		} else {
			end -= stride
		}
	}
}

// dropTime tries the route without stretches of its time, the long ones first.
func (t *tidier) dropTime() {
	limit := t.spent + tidyTicks/2
	for size := t.route.Ticks / 2; size >= 1; size /= 2 {
		for end := t.route.Ticks; end >= size && t.going() && t.spent < limit; {
			start := end - size
			far := t.track[end].Sub(t.track[start]).Len() > CellSize/2 && t.route.Ticks-end > longRest
			if !far && t.try(t.route.without(start, end), start, size) {
				end = min(start, t.route.Ticks)
			} else {
				end -= (size + 1) / 2
			}
		}
	}
}

// without returns the route with some ticks left out. The keys and the pointer are after them as they were.
func (r Route) without(start, end int) Route {
	first, last := before(r.Moves, start), before(r.Moves, end)
	moves := slices.Clone(r.Moves)
	for i := first; i < len(moves); i++ {
		moves[i].Tick = max(moves[i].Tick-(end-start), start)
	}
	for i := last - 1; i >= first; i-- {
		if moves[i].Key == "" && slices.ContainsFunc(r.Moves[i+1:last], func(m Move) bool { return m.Key == "" }) {
			moves = slices.Delete(moves, i, i+1)
		}
	}
	ticks := r.Ticks - (end - start)
	return Route{wellFormed(moves, nil), ticks}.upTo(ticks)
}
