package route

import (
	"container/heap"
	"slices"
)

// Graph is places and the steps between them.
type Graph[P comparable] struct {
	Next  func(P) []P              // where a step might lead; the list is read before the next call
	Open  func(from, to P) bool    // whether it can; asked only of a step that would be of use
	Cost  func(from, to P) float64 // of the way between any two places, with nothing in between
	Limit float64                  // a way must cost less
}

// Find returns the cheapest way by A*, without its start and with its goal, or false if there is none
// among the first MaxCells places.
func (g Graph[P]) Find(start, goal P) ([]P, bool) {
	type link struct {
		from P
		cost float64
	}
	links, open := map[P]link{start: {}}, &frontier[P]{{place: start}}
	for open.Len() > 0 && len(links) < MaxCells {
		at := heap.Pop(open).(candidate[P])
		if at.place == goal {
			var way []P
			for to := goal; to != start; to = links[to].from {
				way = append(way, to)
			}
			slices.Reverse(way)
			return way, true
		}
		if at.cost > links[at.place].cost {
			continue
		}
		for _, to := range g.Next(at.place) {
			const rounding = 1e-6
			cost := at.cost + g.Cost(at.place, to)
			if known, ok := links[to]; ok && cost > known.cost-rounding {
				continue
			}
			if guess := cost + g.Cost(to, goal); guess < g.Limit && g.Open(at.place, to) {
				links[to] = link{at.place, cost}
				heap.Push(open, candidate[P]{to, cost, guess})
			}
		}
	}
	return nil, false
}

type candidate[P any] struct {
	place       P
	cost, guess float64
}

// frontier has package heap keep the most promising candidate on top; of equals, the one furthest along.
type frontier[P any] []candidate[P]

func (f frontier[P]) Len() int      { return len(f) }
func (f frontier[P]) Swap(i, j int) { f[i], f[j] = f[j], f[i] }
func (f frontier[P]) Less(i, j int) bool {
	return f[i].guess < f[j].guess || f[i].guess == f[j].guess && f[i].cost > f[j].cost
}
func (f *frontier[P]) Push(c any) { *f = append(*f, c.(candidate[P])) }
func (f *frontier[P]) Pop() any {
	last := (*f)[len(*f)-1]
	*f = (*f)[:len(*f)-1]
	return last
}
