package explore

import (
	"slices"

	"diorama/runtime/geom"
)

// This file holds the edits by which a route is tidied.

// edit is a route that is the same as the trail up to some tick, and after that some ticks ahead of it.
type edit struct {
	Route
	same, ahead int
	// idle says that it works only if the game is soon just as it was, which is quick to find out.
	idle bool
	// The places at which its pass goes on.
	ifTaken, otherwise int
}

// pass returns its next edit of the trail from some place on, or nil.
type pass func(at int) *edit

// dropKeys leaves out each key altogether.
func (t *trail) dropKeys() pass {
	var keys []string
	for _, m := range t.Moves {
		if !slices.Contains(keys, m.Key) {
			keys = append(keys, m.Key)
		}
	}
	return func(at int) *edit {
		for ; at < len(keys); at++ {
			isIt := func(m Move) bool { return m.Key == keys[at] }
			if first := slices.IndexFunc(t.Moves, isIt); first >= 0 {
				return &edit{Route: Route{slices.DeleteFunc(slices.Clone(t.Moves), isIt), t.Ticks}, same: t.Moves[first].Tick, ifTaken: at + 1, otherwise: at + 1}
			}
		}
		return nil
	}
}

// dropPress leaves out the press, the gap between two presses of a key or the move of the pointer that some move begins. It may return nil.
func (t *trail) dropPress(i int) *edit {
	m, next := t.Moves[i], -1
	if m.Key != "" {
		next = slices.IndexFunc(t.Moves[i+1:], func(other Move) bool { return other.Key == m.Key })
	}
	if !m.Down && m.Key != "" && (next >= 0 && t.Moves[i+1+next].Tick > m.Tick+30 || next < 0 && i > 0 && isTap(t.Moves[i-1:])) {
		return nil // to hold a key for so long is no tidier
	}
	moves := slices.Clone(t.Moves)
	if next >= 0 {
		moves = slices.Delete(moves, i+1+next, i+2+next)
	}
	return &edit{Route: Route{slices.Delete(moves, i, i+1), t.Ticks}, same: m.Tick}
}

// dropIdlePresses leaves out the presses that change nothing, from the start. A click goes together with the move to it.
func (t *trail) dropIdlePresses(at int) *edit {
	for i := at; i < len(t.Moves); i++ {
		if m := t.Moves[i]; m.Down {
			e := t.dropPress(i)
			e.idle, e.ifTaken, e.otherwise = true, i, i+1
			if m.Key == mouseButton && i > 0 && t.Moves[i-1].Key == "" && t.Moves[i-1].Tick == m.Tick {
				e.Moves, e.ifTaken = slices.Delete(e.Moves, i-1, i), i-1
			}
			return e
		}
	}
	return nil
}

// dropPresses leaves out each press, from the end.
func (t *trail) dropPresses(end int) *edit {
	for i := min(end, len(t.Moves)) - 1; i >= 0; i-- {
		if e := t.dropPress(i); e != nil {
			e.ifTaken, e.otherwise = i, i
			return e
		}
	}
	return nil
}

// dropLoops leaves out each stretch after which the hero is back where it was, as after a fall and a restart.
func (t *trail) dropLoops(end int) *edit {
	const shortest, near, stride = 30, 2, 5
	for end = min(end, t.Ticks); end > shortest; end-- {
		if here := t.track[end]; here != t.track[end-1] {
			if start := 1 + slices.IndexFunc(t.track[1:end-shortest+1], func(at geom.Vec) bool { return at.Sub(here).Len() < near }); start > 0 {
				return t.dropTicks(start, end, end-stride)
			}
		}
	}
	return nil
}

// dropTime leaves out stretches of some size, from the end.
func (t *trail) dropTime(size int) pass {
	return func(end int) *edit {
		stride := (size + 1) / 2
		for end = min(end, t.Ticks); end >= size; end -= stride {
			if t.track[end].Sub(t.track[end-size]).Len() <= CellSize/2 || t.Ticks-end <= longRest {
				return t.dropTicks(end-size, end, end-stride)
			}
		}
		return nil
	}
}

func (t *trail) dropTicks(start, end, otherwise int) *edit {
	return &edit{Route: t.without(start, end), same: start, ahead: end - start, ifTaken: start, otherwise: otherwise}
}

// lastUnlike returns the last tick in which two routes have different input, or -1.
func (r Route) lastUnlike(other Route) int {
	a, b := r.Moves, other.Moves
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	last := -1
	for _, moves := range [][]Move{a, b} {
		if len(moves) > 0 {
			last = max(last, moves[len(moves)-1].Tick)
		}
	}
	return last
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
