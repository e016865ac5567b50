package explore

import "slices"

// plan chooses the outings of a round. So that the workers end together, the longest come first,
// and none may grow to be longer than all that follow it.
func (s *Search) plan() (round []*outing) {
	left := s.budget - s.ticks
	for len(round) < roundSize && left > 0 {
		o := &outing{seed: s.random.Uint64(), from: s.root, state: s.start}
		if len(s.scripts) > 0 {
			o.script, o.length, s.scripts = &s.scripts[0], s.scripts[0].Ticks, s.scripts[1:]
		} else if len(round) > 0 && round[0].script != nil {
			break
		} else {
			s.planAtRandom(o)
		}
		o.length = min(o.length, left)
		o.most = min(o.length+240, left)
		left -= o.most
		round = append(round, o)
	}
	slices.SortStableFunc(round, func(a, b *outing) int { return b.length - a.length })
	rest := 0
	for _, o := range slices.Backward(round) {
		o.most, rest = max(o.length, min(o.most, rest)), rest+o.length
	}
	return round
}

func (s *Search) planAtRandom(o *outing) {
	const stalled = 6000 // ticks with no new place
	x, easy := s.nearTarget(), len(s.spots) > 0 && s.ticks-s.lastPlace < stalled
	if x == nil && s.won == nil && s.archive.front.fallsShort() && s.random.IntN(4) == 0 {
		x = s.archive.chooseLedge(s.random)
		o.leaps = x != nil && s.random.IntN(4) > 0
	}
	if x == nil {
		x = s.archive.choose(s.random, easy)
	}
	for try := 0; try < 2 && x != nil && x.visits > 1 && s.isPassed(x.node.level); try++ {
		x = s.archive.choose(s.random, easy)
	}
	if x != nil {
		o.thorough = x.shelf >= byPair && x.shelf != byAge && x.shelf != byLatest || !easy && s.random.IntN(4) == 0
		s.archive.visit(x)
		o.from, o.state = x.node, x.node.state
		o.hurries = x.node.level.takesClicks && len(x.node.level.heroes) == 0 && !s.isPassed(x.node.level) && (x.node.guided || s.random.IntN(3) > 0)
	}
	switch n := s.random.IntN(100); {
	case n < 3: // what was begun may need time to play out
		o.idle = 30 + s.random.IntN(300)
		o.length, o.leaps = o.idle+60, false
	case n < 8:
		o.length = 360
	case o.hurries:
		o.length = 200
	default:
		o.length = 48 + lookEvery*s.random.IntN(16)
	}
}

// isPassed tells a menu that has already led to a hero from a board or a hand of cards.
func (s *Search) isPassed(l *level) bool {
	return len(l.heroes) == 0 && slices.ContainsFunc(s.atlas.levels, func(other *level) bool { return len(other.heroes) > 0 && other.order > l.order })
}

// nearTarget now and then returns a niche close to something that has not been reached.
func (s *Search) nearTarget() (best *niche) {
	const share, draws = 8, 24
	if s.enough != nil && s.settings.Goal == "" || s.random.IntN(share) != 0 {
		return nil
	}
	var wanted []*target
	for _, l := range s.atlas.levels {
		for _, x := range l.targets {
			if l.visited() && x.reached == nil && x.Kind != "button" {
				wanted = append(wanted, x)
			}
		}
	}
	if len(wanted) == 0 {
		return nil
	}
	x, least := wanted[s.random.IntN(len(wanted))], 0.0
	for range draws {
		other := s.archive.chooseOn(byProgress, s.random)
		if other == nil || other.node.level.name != x.Scene {
			continue
		}
		if far := distance(x.Box, other.node.places[0].at); best == nil || far < least {
			best, least = other, far
		}
	}
	return best
}
