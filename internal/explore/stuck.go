package explore

import (
	"cmp"
	"context"
	"slices"

	"diorama/internal/words"
	"diorama/runtime/play"
	"diorama/runtime/value"
)

// trap is a moment that may have no way on: because of the hero's place, or else because of a fact.
type trap struct {
	at    *node
	state *play.State
	fact  *fact
}

// The limits on the searches that look for a way out of traps.
const (
	mostTraps, mostStuck = 24, 3
	trapTicks            = 300_000
)

// findStuck returns the moments from which a search of their own finds no way on.
func (s *Search) findStuck(ctx context.Context) (found []*lead) {
	condemned := map[uint64]bool{} // the places and facts that one finding stands for
	tried := map[*node]bool{}
	for spent := 0; len(tried) < mostTraps && len(found) < mostStuck && spent < 2*trapTicks && ctx.Err() == nil; {
		safe := s.safePlaces()
		t := s.nextTrap(safe, condemned, tried)
		if t == nil {
			break
		}
		tried[t.at] = true
		inner := s.wayOut(ctx, *t, safe)
		if spent += inner.ticks; inner.ending == succeeded {
			s.exits[t.at.lastRest] = true
			for _, f := range t.at.facts {
				s.survived[factKey(t.at.level, f)] = true
			}
			continue
		}
		inner.condemn(*t, condemned)
		if inner.ranDry(*t) && !s.isOver(inner) {
			found = append(found, s.stuckLead(ctx, *t, safe, inner.ticks))
		}
	}
	return found
}

// safePlaces returns the resting places from which plays have led to a win, a death, another scene or their own's start.
func (s *Search) safePlaces() map[uint64]bool {
	safe, sources := map[uint64]bool{}, map[uint64][]uint64{}
	var pending []uint64
	for step := range s.steps {
		sources[step[1]] = append(sources[step[1]], step[0])
	}
	for key := range s.exits {
		pending = append(pending, key)
	}
	first := map[*level]*node{}
	for _, x := range s.archive.list {
		if n := x.node; x.shelf == byQuickness && n.lastRest != 0 && n.improves(first[n.level]) {
			first[n.level] = n
		}
	}
	for _, n := range first {
		pending = append(pending, n.lastRest)
	}
	for len(pending) > 0 {
		key := pending[len(pending)-1]
		if pending = pending[:len(pending)-1]; !safe[key] {
			safe[key], pending = true, append(pending, sources[key]...)
		}
	}
	return safe
}

// nextTrap returns the earliest moment that is still under suspicion. A fact can be suspected only once the goal has been reached.
func (s *Search) nextTrap(safe, condemned map[uint64]bool, tried map[*node]bool) (next *trap) {
	for _, x := range s.archive.list {
		n := x.node
		if n.won || n.mourning || n.escapes || tried[n] || next != nil && n.ticks >= next.at.ticks || len(n.places) > 0 && (n.places[0].outside || condemned[n.lastRest]) {
			continue
		}
		switch {
		case x.shelf == byQuickness && n.places[0].resting && !safe[n.places[0].key]:
			next = &trap{at: n, state: n.state}
		case x.shelf == byFact && s.won != nil && !slices.ContainsFunc(n.facts, func(f fact) bool { return condemned[factKey(n.level, f)] }):
			if i := slices.IndexFunc(n.facts, func(f fact) bool { return !s.survived[factKey(n.level, f)] }); i >= 0 {
				next = &trap{n, n.state, &n.facts[i]}
			}
		}
	}
	return next
}

func (s *situation) has(wanted fact) bool {
	return slices.ContainsFunc(s.facts, func(f fact) bool { return f.feature == wanted.feature && f.value == wanted.value })
}

// wayOut searches afresh from a trap.
func (s *Search) wayOut(ctx context.Context, t trap, safe map[uint64]bool) *Search {
	inner := s.search(trapTicks)
	inner.patience = s.patience * 2 / 5
	inner.enough = func(n *node, e *event) bool {
		if e != nil {
			return e.kind == wonEvent || e.kind == exitEvent || e.kind == leftEvent
		}
		return t.fact == nil && n.lastRest != 0 && safe[n.lastRest]
	}
	inner.begin(t.state, t.at.held)
	for more := true; more; {
		more, _ = inner.Advance(ctx) // the outer search has checked its Conditions
	}
	return inner
}

// ranDry reports whether a search from a trap has run out of new things. Where a hero is shut in, the rest of the level
// plays on and can give new mixtures without end, so it is enough that no new place or fact has come for most of the budget.
func (s *Search) ranDry(t trap) bool {
	return s.ending == Exhausted || s.ending == Spent && t.fact == nil && s.lastNews < s.ticks/4
}

// condemn notes what a search from a trap has shown to be no better.
func (s *Search) condemn(t trap, condemned map[uint64]bool) {
	if t.fact != nil {
		condemned[factKey(t.at.level, *t.fact)] = true
		return
	}
	for _, x := range s.archive.list {
		condemned[x.node.lastRest] = true
	}
	condemned[t.at.lastRest] = true
}

// isOver reports whether a search from a trap saw the game tell the player that it is over: it showed
// or said something that no winning play has seen, and that stayed.
func (s *Search) isOver(inner *Search) bool {
	last := slices.MaxFunc(inner.archive.list, func(a, b *niche) int { return cmp.Compare(a.node.ticks, b.node.ticks) }).node
	return slices.ContainsFunc(last.facts, func(f fact) bool {
		return f.announces && f.outward && !s.harmless[f.feature] && (s.won != nil || len(inner.spots) <= 1)
	})
}

// stuckLead tidies the way into a trap, if that leaves it a trap.
func (s *Search) stuckLead(ctx context.Context, t trap, safe map[uint64]bool, ticks int) *lead {
	k, n := s.workers[0], t.at
	same := func(k *worker) bool {
		if k.game.Scene() != n.level.name {
			return false
		}
		var now sight
		k.eye.forget()
		k.eye.look(n.level)
		k.look(&now, n.level)
		there := len(now.places) > 0 && len(n.places) > 0 && now.places[0].cell == n.places[0].cell
		return t.fact == nil && there || t.fact != nil && now.has(*t.fact)
	}
	l := &lead{Finding: Finding{Kind: Stuck, Route: n.route(), Scene: n.level.name}, erred: n.erred, shows: same}
	if short := s.tidy(ctx, s.workers, l); short.Ticks < l.Route.Ticks || len(short.Moves) < len(l.Route.Moves) {
		k.restore(s.start, s.root.level)
		k.replay(short, 0, func(int) bool { return false })
		again := trap{&node{held: short.heldAt(short.Ticks), sight: n.sight}, k.game.State(), t.fact}
		if s.wayOut(ctx, again, safe).ranDry(again) {
			l.Route = short
		}
	}
	k.restore(t.state, n.level)
	way, who := s.settings.Goal, "the game is stuck"
	if len(k.eye.living) > 0 {
		hero := k.eye.living[0]
		l.At, who = new(hero.Position()), hero.Path()+" is stuck at "+showPoint(hero.Position())
		if lost, _ := k.lostTest(hero); !IsPhrase(way) {
			way = lost + " || (" + way + ")"
		}
	}
	l.Message = who + s.within(n.level) + ": no way on, no death and no restart in " + words.Thousands(ticks) + " ticks"
	l.ending = "reach " + value.FormatNumber(DefaultTicks) + " " + way
	return l
}
