package explore

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"diorama/runtime/play"
	"diorama/runtime/world"
)

// node is a moment of a play, with the way there.
type node struct {
	parent *node
	moves  []Move // since the parent
	held   hands
	sight
	state   *play.State // nil unless the search may go on from here
	maker   *worker     // of that state, if a play made it
	keepers int         // the niches that hold it
	spawns  []string    // the blueprints of its spawned Things that are not known to last
	escapes bool        // the goal, a death or a restart was reached from it
}

// route returns the input that leads to the node.
func (n *node) route() Route {
	var legs [][]Move
	for at := n; at != nil; at = at.parent {
		legs = append(legs, at.moves)
	}
	slices.Reverse(legs)
	return Route{slices.Concat(legs...), n.ticks}
}

// sight is what the search makes of a moment.
type sight struct {
	*situation
	standing
	counters []fact
	places   []place // of the living heroes
	life     float64
	mourning bool
	ticks    int // since the search's start
	age      int // of the scene, in ticks
	bytes    int // that a state of it takes. Unlike the state's own estimate, it does not depend on which worker made that
	goalAt   int // the tick at which the goal is next asked for
	// What has happened on the way:
	won, erred bool
	lastRest   uint64 // the place where a hero last rested
	lastNotice uint64 // the situation's notices at that time
}

// isResting reports whether some hero is neither rising nor falling. In the air it has few choices, so that is kept and tried less.
func (s *sight) isResting() bool {
	return slices.ContainsFunc(s.places, func(p place) bool { return p.resting })
}

// A shelf is one way of telling moments apart. It has a niche for each kind of moment, which holds the best one seen.
type shelf uint8

const (
	byQuickness shelf = iota // a hero's place: the quickest way there
	byProgress               // a hero's place: the play that has achieved most
	byFact                   // one fact
	byRung                   // how much has been achieved, and each counter
	byPuzzle                 // the whole situation, where there is no hero
	byPair                   // a fact together with a place
	byLatest                 // a hero's place: the play with the achievement that was found last, as a key that must be carried back
	byDetail                 // a hero's place to a few pixels, with its heading and the lift beside it
	byWhole                  // the whole situation together with a place
	byAge                    // how long the scene has lasted
	byGuide                  // how far a Guide says that it has come: the play that has spared most. A guided search has no other shelf
	shelves
)

// rank orders the moments of one niche.
type rank struct {
	flaws         int // a play that has won or erred serves only until there is another
	first, second float64
	ticks         int
}

// gains reports whether a rank is better in more than time.
func (r rank) gains(old rank) int {
	return cmp.Or(old.flaws-r.flaws, cmp.Compare(r.first, old.first), cmp.Compare(r.second, old.second))
}

func (r rank) beats(old rank) bool {
	gain := r.gains(old)
	return gain > 0 || gain == 0 && r.ticks+2*lookEvery+old.ticks/64 <= old.ticks
}

type claim struct {
	shelf shelf
	key   uint64
	rank  rank
}

type niche struct {
	claim
	node   *node
	visits int
	index  int // in its heap
	serial int // rises with each niche that is made
	// The order of its node's level, and how far a hero is from the entrance. They are here because planning compares them by the thousand.
	order int
	far   float64
}

// beyond reports whether a hero is further into the game than in another niche.
func (x *niche) beyond(other *niche) bool {
	return x.order > other.order || x.order == other.order && x.far > other.far
}

const (
	heaps = 12
	// mostValues is how many values of one feature are each worth a niche.
	mostValues = 96
	// The memory that a niche, a pair and a node take, roughly.
	nicheBytes, pairBytes, nodeBytes = 140, 24, 600
)

// archive holds the moments that the search goes on from. Workers only read it, and only while nothing writes.
type archive struct {
	niches map[uint64]*niche
	list   []*niche // in the order of their making
	// heaps sorts each shelf's niches by the number of binary digits in their visits.
	heaps  [shelves][heaps][]*niche
	pairs  map[uint64]bool
	values map[uint64]int // how many each feature has had
	bytes  int            // of the states that are kept
	// hurries says that a quicker way to a place is followed up as a new place is.
	hurries bool
	serial  int
	front   front
}

func newArchive() *archive {
	return &archive{niches: map[uint64]*niche{}, pairs: map[uint64]bool{}, values: map[uint64]int{}}
}

func count(b bool) int {
	if b {
		return 1
	}
	return 0
}

func factKey(l *level, f fact) uint64 { return mix(l.hash+f.feature, f.value) }

func nicheKey(s shelf, key uint64) uint64 { return mix(uint64(s), key) }

// claims appends the niches that a moment belongs in. Those of its facts are left out unless facts is set,
// and those of the shelves that split places further unless thorough is.
func (a *archive) claims(list []claim, s *sight, facts, thorough bool) []claim {
	l, progress := s.level, float64(s.progress)
	add := func(shelf shelf, key uint64, first, second float64) {
		list = append(list, claim{shelf, nicheKey(shelf, key), rank{2*count(s.erred) + count(s.won), first, second, s.ticks}})
	}
	if s.guided {
		if !s.isLost() || s.ticks == 0 {
			add(byGuide, guidedKey(s), s.spared, 0)
		}
		return list
	}
	if facts {
		add(byFact, l.hash, 0, 0)
		for _, f := range s.facts {
			if key := factKey(l, f); a.values[f.feature] < mostValues || a.niches[nicheKey(byFact, key)] != nil {
				add(byFact, key, float64(count(!s.mourning)), 0)
			}
		}
	}
	if s.mourning && len(l.heroes) > 0 && len(s.places) == 0 {
		add(byWhole, s.hash, 0, 0)
		return list
	}
	for _, f := range s.counters {
		add(byRung, l.hash+f.feature, math.Abs(f.amount), s.life)
	}
	add(byAge, mix(l.hash, uint64(s.age/world.TicksPerSecond)), s.life, progress)
	whole, latest := s.hash, a.latest(s)
	for _, p := range s.places {
		if thorough || p.outside {
			add(byDetail, p.detail, 0, 0)
		}
		if p.outside {
			return list
		}
		add(byQuickness, p.key, 0, 0)
		add(byProgress, p.key, progress, s.life)
		if whole = mix(whole, p.key); latest > 0 {
			add(byLatest, mix(l.hash, hashPoint(p.cell.Div(2))), float64(latest), 0)
		}
	}
	const nichesOnRung = 6
	if add(byRung, mix(l.hash+uint64(s.progress), whole%nichesOnRung), s.life, 0); len(s.places) == 0 {
		add(byPuzzle, whole, 0, 0)
	}
	if len(s.places) == 0 || !thorough {
		return list
	}
	if add(byWhole, whole, 0, 0); a.niches[nicheKey(byWhole, whole)] == nil && a.hasNewPair(s) {
		add(byPair, whole, 0, 0)
	}
	return list
}

// latest returns the serial of the newest of a moment's achievements, or 0 if it has none.
func (a *archive) latest(s *sight) (serial int) {
	for _, f := range s.facts {
		if f.weight == 0 || len(s.places) == 0 {
			continue
		}
		if x := a.niches[nicheKey(byFact, factKey(s.level, f))]; x != nil {
			serial = max(serial, x.serial)
		} else if a.values[f.feature] < mostValues {
			return a.serial + 1
		}
	}
	return serial
}

func (a *archive) hasNewPair(s *sight) bool {
	return slices.ContainsFunc(s.facts, func(f fact) bool { return !a.pairs[pairKey(s, f)] })
}

func pairKey(s *sight, f fact) uint64 {
	cell := s.places[0].cell
	cell.X, cell.Y = cell.X>>1, cell.Y>>1
	return mix(factKey(s.level, f), hashPoint(cell))
}

// wants reports whether a claim would win its niche, and whether in more than time.
func (a *archive) wants(c claim) (wanted, news bool) {
	x := a.niches[c.key]
	if x == nil {
		return true, true
	}
	return c.rank.beats(x.rank), c.rank.gains(x.rank) > 0
}

// shelfSet has a bit for each shelf.
type shelfSet uint16

func setOf(list ...shelf) (set shelfSet) {
	for _, s := range list {
		set |= 1 << s
	}
	return set
}

// admit puts a node in each niche that it wins. It returns the shelves that gained a niche, and those
// where it was better in more than time.
func (a *archive) admit(n *node) (opened, bettered shelfSet) {
	var room [32]claim
	newest := a.serial
	for _, c := range a.claims(room[:0], &n.sight, true, true) {
		x := a.niches[c.key]
		switch {
		case x == nil:
			a.serial++
			x, opened = &niche{serial: a.serial}, opened|setOf(c.shelf)
			a.niches[c.key], a.list = x, append(a.list, x)
			x.visits = leastVisits(c, n)
		case x.node == nil: // during reshelve
		case !c.rank.beats(x.rank):
			continue
		default:
			if a.empty(x); c.rank.gains(x.rank) > 0 {
				x.visits, bettered = min(x.visits, 1+2*leastVisits(c, n)), bettered|setOf(c.shelf)
			} else if a.hurries && c.shelf == byQuickness && c.rank.ticks < x.rank.ticks-x.rank.ticks/16 {
				x.visits = min(x.visits, leastVisits(c, n))
			} else {
				x.visits -= x.visits / 2
			}
		}
		if x.claim, x.node = c, n; c.shelf <= byProgress {
			x.order, x.far = n.level.order, n.places[0].at.Sub(n.level.entrance).Len()
		}
		if x.serial > newest && c.shelf == byQuickness {
			a.front.extend(x)
		}
		if n.keepers++; n.keepers == 1 {
			a.bytes += n.bytes
		}
		a.file(x)
	}
	if opened&setOf(byPair) != 0 {
		for _, f := range n.facts {
			a.pairs[pairKey(&n.sight, f)] = true
		}
	}
	if n.keepers == 0 {
		n.state = nil
	}
	return opened, bettered
}

// leastVisits is what a new niche starts with.
func leastVisits(c claim, n *node) int { return 3 * count(c.shelf <= byProgress && !n.isResting()) }

func (a *archive) heapOf(x *niche) *[]*niche {
	return &a.heaps[x.shelf][min(bits.Len(uint(x.visits)), heaps-1)]
}

func (a *archive) file(x *niche) {
	heap := a.heapOf(x)
	x.index, *heap = len(*heap), append(*heap, x)
}

func (a *archive) unfile(x *niche) {
	heap := a.heapOf(x)
	last := (*heap)[len(*heap)-1]
	(*heap)[x.index], last.index = last, x.index
	*heap = (*heap)[:len(*heap)-1]
}

// empty takes a niche's node away.
func (a *archive) empty(x *niche) {
	n := x.node
	if n == nil {
		return
	}
	a.unfile(x)
	if x.node, n.keepers = nil, n.keepers-1; n.keepers == 0 {
		a.bytes -= n.bytes
		n.state = nil
	}
}

// size estimates the memory that the archive holds.
func (a *archive) size() int {
	return a.bytes + len(a.list)*(nicheBytes+nodeBytes/2) + len(a.pairs)*pairBytes
}

// fit forgets niches until the archive is well within a size: the older half of a shelf at a time, the least needed first.
func (a *archive) fit(most int) {
	if a.size() <= most {
		return
	}
	a.pairs = map[uint64]bool{}
	needs := []shelfSet{setOf(byWhole, byAge), setOf(byPair, byDetail), setOf(byPuzzle), setOf(byProgress, byLatest, byRung), setOf(byQuickness, byFact, byGuide)}
	var spared shelfSet
	for round := 0; a.size() > most*3/4 && len(a.list) > 1; round++ {
		spared |= needs[min(round/2, len(needs)-1)]
		left := 0
		for _, x := range a.list {
			left += count(spared&setOf(x.shelf) != 0)
		}
		left = min((left+1)/2, len(a.list)-1)
		a.list = slices.DeleteFunc(a.list, func(x *niche) bool {
			if left == 0 || spared&setOf(x.shelf) == 0 {
				return false
			}
			left--
			a.empty(x)
			delete(a.niches, x.key)
			return true
		})
	}
}

// reshelve files again the nodes that have features which have turned out to tell nothing. A niche that none of them wins back is forgotten.
func (a *archive) reshelve(known *knowledge) {
	sifted := map[*situation]*situation{}
	var moved []*node
	for _, x := range a.list {
		n := x.node
		if sifted[n.situation] == nil {
			sifted[n.situation] = known.sift(n.situation)
		}
		if sifted[n.situation] == n.situation && !slices.ContainsFunc(n.counters, func(f fact) bool { return known.roles[f.feature] != counter }) {
			continue
		}
		if x.shelf == byPair {
			for _, f := range n.facts {
				delete(a.pairs, pairKey(&n.sight, f))
			}
		}
		state := n.state
		if a.empty(x); n.keepers == 0 {
			n.state, moved = state, append(moved, n)
		}
	}
	for _, n := range moved {
		n.counters, n.situation = known.only(counter, slices.Concat(n.counters, n.facts)), sifted[n.situation]
		a.admit(n)
	}
	a.list = slices.DeleteFunc(a.list, func(x *niche) bool {
		if x.node == nil {
			delete(a.niches, x.key)
		}
		return x.node == nil
	})
}
