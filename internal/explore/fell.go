package explore

import (
	"fmt"
	"slices"
	"strings"

	"diorama/runtime/geom"
	"diorama/runtime/play"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// fall is a stretch of a level's edge at which a hero has left it.
type fall struct {
	level *level
	where geom.Vec
	tries int
	at    *node // the quickest play that nothing brought back, if any
	// walked says that the hero could walk back. That is a fault only if the level was meant to be walled in.
	walked bool
	hero   string // its path
	back   string // an expression that is true once it is back, gone or dead
}

// fallTicks is how long the game has to bring a hero back.
const fallTicks = 10 * world.TicksPerSecond

func (s *Search) suspectFall(n *node, state *play.State) {
	const stretch, mostTries = 12 * CellSize, 3
	where := n.places[slices.IndexFunc(n.places, func(p place) bool { return p.outside })].at
	i := slices.IndexFunc(s.falls, func(f *fall) bool { return f.level == n.level && f.where.Sub(where).Len() < stretch })
	if i < 0 {
		i, s.falls = len(s.falls), append(s.falls, &fall{level: n.level, where: where})
	}
	f := s.falls[i]
	if f.tries >= mostTries && (f.at == nil || 2*n.ticks > f.at.ticks) || !n.improves(f.at) {
		return
	}
	f.tries++
	s.experiments = append(s.experiments, func(k *worker) func() {
		found := k.tryFall(n, state)
		return func() {
			if found != nil && n.improves(f.at) {
				found.tries = f.tries
				*f = *found
			}
		}
	})
}

// outsider returns a hero that is outside its level, and far from anything that has been spawned there.
func (k *worker) outsider(l *level) *world.Thing {
	k.eye.bind(l)
	for _, hero := range k.eye.heroes {
		at := hero.Position()
		if distance(l.bounds, at) > 0 && !slices.ContainsFunc(k.eye.world.Things(), func(t *world.Thing) bool {
			return (t.SpawnedFrom() != "" || hasMoved(t)) && !hero.Contains(t) && k.eye.book.isSolid(t) && distance(k.eye.book.box(t), at) < 8*CellSize
		}) {
			return hero
		}
	}
	return nil
}

// tryFall waits for the game to do something about a hero that is outside, and returns nil if it does.
func (k *worker) tryFall(n *node, state *play.State) *fall {
	l := n.level
	k.restore(state, l)
	hero := k.outsider(l)
	if hero == nil {
		return nil
	}
	f := &fall{level: l, where: hero.Position(), at: n, hero: hero.Path(), back: k.backTest(hero, l.bounds)}
	back, err := NewCondition(f.back)
	if err != nil {
		return nil
	}
	entries, stops, last, input := k.game.Entries(), k.game.World().Stops(), f.where, n.held.releases()
	for range fallTicks {
		last = hero.Position()
		k.game.Tick(input...)
		if holds, _ := back.Test(k.game); holds || k.game.Entries() != entries || k.game.World().Stops() != stops {
			return nil
		}
		input = nil
	}
	var end sight
	if k.look(&end, l); end.notices != n.lastNotice || k.outsider(l) == nil {
		return nil // the game has told the player that it is over, or has built more of the level
	}
	f.walked = last == hero.Position() || k.steersBack(n, state)
	return f
}

// steersBack reports whether the player can bring a hero to a halt or back into its level.
func (k *worker) steersBack(n *node, state *play.State) bool {
	const tries, length = 8, 240
	for try := range uint64(tries) {
		k.restore(state, n.level)
		k.player.begin(n.level.controls, n.held, try)
		for entries, tick := k.game.Entries(), 0; tick < length; tick++ {
			k.input = k.player.Next(k.input[:0])
			if k.game.Tick(k.input...); k.game.Entries() != entries {
				break
			}
			if tick > length/2 && tick%lookEvery == 0 && k.outsider(n.level) == nil {
				return true
			}
		}
	}
	return false
}

// lostTest returns an expression that is true once a hero is gone or dead, and one that finds the hero.
func (k *worker) lostTest(hero *world.Thing) (test, finder string) {
	finder = strings.TrimSuffix(play.Expression(hero.World(), hero.ID(), "x"), ".x")
	if test = "!" + finder; k.eye.book.deathTest(hero, finder) != "" {
		test += " || " + k.eye.book.deathTest(hero, finder)
	}
	return test, finder
}

func (k *worker) backTest(hero *world.Thing, bounds geom.Rect) string {
	lost, finder := k.lostTest(hero)
	at := hero.Position()
	axis, sign, edge := "X", ">", bounds.Min.X
	switch {
	case at.Y >= bounds.Max.Y:
		axis, sign, edge = "Y", "<", bounds.Max.Y
	case at.Y < bounds.Min.Y:
		axis, edge = "Y", bounds.Min.Y
	case at.X >= bounds.Max.X:
		sign, edge = "<", bounds.Max.X
	}
	return fmt.Sprintf(`%s || !%s.visible || check("game", "isPaused") || %s.world%s %s %s`, lost, finder, finder, axis, sign, value.FormatNumber(edge))
}

// isWalled reports whether a level's walls were seen to keep the hero in along most of their length.
func (s *Search) isWalled(l *level) bool {
	const near = 3 * CellSize
	size, view := l.walls.Size(), l.view
	if size.X < view.X/2 || size.Y < view.Y/2 || s.ending == Interrupted {
		return false
	}
	gaps, along := 0, 0
	for c := range s.crossings {
		gaps += count(c.level == l)
	}
	for at := range s.spots {
		middle := geom.Vec{X: float64(at.cell.X) + 0.5, Y: float64(at.cell.Y) + 0.5}.Mul(CellSize)
		along += count(at.level == l && l.walls.Contains(middle) && !l.walls.Grow(-near).Contains(middle))
	}
	round := int(2 * (size.X + size.Y) / CellSize)
	return along > round && 5*gaps < 2*round && s.ticks > s.patience/2
}
