package explore

import (
	"cmp"
	"math/rand/v2"
	"slices"
)

// This file chooses the niche that a play goes on from.

// shares says how often play goes on from each shelf.
var shares = [shelves]int{byQuickness: 24, byProgress: 24, byFact: 8, byRung: 12, byPuzzle: 24, byPair: 8, byLatest: 20, byDetail: 10, byWhole: 6, byAge: 4}

// visit counts a play from a niche, which makes it less likely to be chosen again.
func (a *archive) visit(x *niche) {
	a.unfile(x)
	x.visits++
	a.file(x)
}

// choose picks a niche: a shelf by its share, and on that most likely one that has rarely been chosen.
// While new places come easily, the other shelves wait. It returns nil if there is none.
func (a *archive) choose(random *rand.Rand, easy bool) *niche {
	if len(a.list) > 0 && a.list[0].shelf == byGuide {
		return a.chooseByGuide(random)
	}
	const worn = 6 // a shelf with no fresher heap than this has little left to give
	var weights [shelves]int
	for s := range shelves {
		if freshest := slices.IndexFunc(a.heaps[s][:], func(heap []*niche) bool { return len(heap) > 0 }); freshest >= 0 {
			weights[s] = 8 * shares[s] >> min(max(freshest-worn, 0), 3)
		}
		if easy && s != byQuickness && s != byPuzzle {
			weights[s] /= 4 - 2*count(s == byProgress || s == byRung)
		}
	}
	s := draw(random, weights[:])
	if s < 0 {
		return nil
	}
	best := a.chooseOn(shelf(s), random)
	if setOf(shelf(s))&setOf(byQuickness, byProgress, byLatest) == 0 || random.IntN(3) == 0 {
		return best
	}
	if shelf(s) <= byProgress && random.IntN(2) == 0 { // a long level is held up at its far end
		for range 8 << random.IntN(6) {
			if x := a.chooseOn(shelf(s), random); x.beyond(best) {
				best = x
			}
		}
		return best
	}
	// Places are reached in waves, so most plays go to the front: the best of a few, and of equals the farthest on.
	for range 3 + 8*count(shelf(s) == byLatest) {
		if x := a.chooseOn(shelf(s), random); cmp.Or(x.rank.gains(best.rank), x.rank.ticks-best.rank.ticks) > 0 {
			best = x
		}
	}
	return best
}

// freshness weighs a niche by its heap: as its visits to the power of -1.5, nearly.
var freshness = [heaps]int{177147, 59049, 19683, 6561, 2187, 729, 243, 81, 27, 9, 3, 1}

func (a *archive) chooseOn(s shelf, random *rand.Rand) *niche {
	var weights [heaps]int
	for k, heap := range a.heaps[s] {
		weights[k] = len(heap) * freshness[k]
	}
	k := draw(random, weights[:])
	if k < 0 {
		return nil
	}
	return a.heaps[s][k][random.IntN(len(a.heaps[s][k]))]
}

// draw picks an index by its weight, or -1 if all are 0.
func draw(random *rand.Rand, weights []int) int {
	total := 0
	for _, w := range weights {
		total += w
	}
	if total == 0 {
		return -1
	}
	left := random.IntN(total)
	return slices.IndexFunc(weights, func(w int) bool {
		left -= w
		return left < 0
	})
}

// front is the far end of what the heroes have reached.
type front struct {
	farthest *niche
	ledges   []*niche // the last places that one could jump from, the farthest first
}

// extend takes in the new niche of a place.
func (f *front) extend(x *niche) {
	const mostLedges = 16
	if f.farthest == nil || x.beyond(f.farthest) {
		f.farthest = x
	}
	if !x.node.places[0].firm {
		return
	}
	i := slices.IndexFunc(f.ledges, x.beyond)
	if i < 0 {
		i = len(f.ledges)
	}
	f.ledges = slices.Insert(f.ledges, i, x)[:min(len(f.ledges)+1, mostLedges)]
}

// fallsShort reports whether a hero has flown well past the last place where one has stood, as before a wide gap.
func (f *front) fallsShort() bool {
	return len(f.ledges) > 0 && (f.farthest.order > f.ledges[0].order || f.farthest.far > f.ledges[0].far+2*CellSize)
}

// chooseLedge picks one of the last ledges, however often it has been tried. It may return nil.
func (a *archive) chooseLedge(random *rand.Rand) *niche {
	x := a.front.ledges[random.IntN(min(len(a.front.ledges), 2<<random.IntN(4)))]
	if x.node != nil && random.IntN(2) == 0 {
		x = a.niches[nicheKey(byProgress, x.node.places[0].key)]
	}
	if x == nil || x.node == nil { // it has been forgotten
		return nil
	}
	return x
}
