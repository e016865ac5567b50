package explore

import (
	"context"
	"math/bits"
	"slices"
	"sync"
	"sync/atomic"

	"diorama/runtime/geom"
	"diorama/runtime/play"
)

// This file shortens a route, by making edits to it for as long as it still shows what it did.

const (
	// tidyTicks is the budget for one route.
	tidyTicks = 120_000
	// checkEvery is the number of ticks between two states of the route that is being tidied.
	checkEvery = 32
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

// trail is a route as it was played.
type trail struct {
	Route
	states []*play.State // at each multiple of checkEvery
	track  []geom.Vec    // where the first hero is after each tick
}

type tidier struct {
	trail
	ctx     context.Context
	workers []*worker
	atlas   *atlas
	lead    *lead
	spent   int
}

func (s *Search) tidy(ctx context.Context, workers []*worker, l *lead) Route {
	t := &tidier{ctx: ctx, workers: workers, atlas: s.atlas, lead: l, trail: trail{states: []*play.State{s.start}, track: []geom.Vec{{}}}}
	whole := &attempt{edit: edit{Route: l.Route}}
	if t.try(workers[0], whole, func() bool { return false }); whole.shown == nil {
		return l.Route
	}
	t.trail, t.spent = *whole.shown, whole.spent
	t.run(t.dropKeys(), 0, tidyTicks)
	t.run(t.dropLoops, t.Ticks, t.spent+tidyTicks/4)
	t.run(t.dropIdlePresses, 0, t.spent+tidyTicks/3)
	for before := (Route{}); before.Ticks != t.Ticks || len(before.Moves) != len(t.Moves); {
		before = t.Route
		t.run(t.dropPresses, len(t.Moves), t.spent+tidyTicks/3)
		for size, limit := t.Ticks/2, t.spent+tidyTicks/2; size >= 1; size /= 2 {
			t.run(t.dropTime(size), t.Ticks, limit)
		}
	}
	return t.Route
}

// attempt is the trying of an edit.
type attempt struct {
	edit
	spent int
	shown *trail // nil unless it still shows the finding
}

// run goes through a pass from some place, and takes each edit that works, until so many ticks have been spent.
func (t *tidier) run(p pass, at, limit int) {
	limit = min(limit, tidyTicks)
	for taken := true; taken; {
		taken = false
		for _, a := range t.tryUntilOneWorks(p, at, limit) {
			if t.spent >= limit {
				return
			}
			if t.spent += a.spent; a.shown != nil {
				t.trail, at, taken = *a.shown, a.ifTaken, true
				break
			}
		}
	}
}

// tryUntilOneWorks tries a pass's edits on all the workers, each as though those before it had failed.
// Up to the first that works, the attempts are the same on any number of them.
func (t *tidier) tryUntilOneWorks(p pass, at, limit int) (attempts []*attempt) {
	var lock sync.Mutex
	var works atomic.Pointer[int] // the number of an attempt that does
	spent := t.spent
	next := func(last *attempt) (*attempt, int) {
		lock.Lock()
		defer lock.Unlock()
		if spent += last.spent; spent >= limit || works.Load() != nil || t.ctx.Err() != nil {
			return nil, 0
		}
		e := p(at)
		if e == nil {
			return nil, 0
		}
		at, attempts = e.otherwise, append(attempts, &attempt{edit: *e})
		return attempts[len(attempts)-1], len(attempts) - 1
	}
	spread(t.workers, len(t.workers), func(k *worker, _ int) {
		for a, n := next(&attempt{}); a != nil; a, n = next(a) {
			needless := func() bool { return works.Load() != nil && *works.Load() < n }
			if t.try(k, a, needless); a.shown != nil && !needless() {
				works.Store(new(n))
			}
		}
	})
	return attempts
}

// try plays an edit, from the last state that it has in common with the trail.
func (t *tidier) try(k *worker, a *attempt, needless func() bool) {
	from := min(a.same/checkEvery, len(t.states)-1)
	k.restore(t.states[from], t.atlas.byName[t.states[from].Scene()])
	now := trail{a.Route, slices.Clip(t.states[:from+1]), slices.Clip(t.track[:from*checkEvery+1])}
	stops, changesEnd, checks := k.game.World().Stops(), a.lastUnlike(t.Route), uint(0)
	k.replay(a.Route, from*checkEvery, func(ticks int) bool {
		a.spent++
		now.track = append(now.track, k.heroAt(t.atlas))
		if len(k.errors) > 0 && !t.lead.erred && t.lead.Kind != Error {
			return true
		}
		if (t.lead.Kind != Stuck || ticks == a.Ticks) && t.lead.shows(k) {
			now.Route, a.shown = a.upTo(ticks), &now
			return true
		}
		if k.errors = k.errors[:0]; ticks%checkEvery == 0 {
			if t.atlas.byName[k.game.Scene()] == nil {
				return true
			}
			n := len(now.states)
			now.states = append(now.states, k.game.State())
			if a.ahead == 0 && ticks > changesEnd && n < len(t.states) {
				// Once the game is as it was, the rest is too. To compare costs a dozen ticks, so it is done ever more rarely.
				if checks++; bits.OnesCount(checks) == 1 && now.states[n].Matches(t.states[n]) {
					a.shown = &trail{a.Route, append(now.states, t.states[n+1:]...), append(now.track, t.track[ticks+1:]...)}
					return true
				}
			}
		}
		was := ticks + a.ahead
		return needless() || a.idle && checks >= 2 ||
			ticks > a.same && a.Ticks-ticks > longRest && was < len(t.track) && t.track[was].Sub(now.track[ticks]).Len() > astray
	})
	if k.game.World().Stops() != stops {
		a.spent = tidyTicks // each try would take a second
	}
}

func (k *worker) heroAt(a *atlas) geom.Vec {
	if l := a.byName[k.game.Scene()]; l != nil {
		if k.eye.bind(l); len(k.eye.heroes) > 0 {
			return k.eye.heroes[0].Position()
		}
	}
	return geom.Vec{}
}
