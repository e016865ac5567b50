// Package route finds ways across a grid of cells.
package route

import (
	"container/heap"
	"slices"
)

// MaxCells is the most cells that one search looks at. A goal further than that counts as out of reach.
const MaxCells = 1 << 17

// Cell is a column and a row.
type Cell struct{ X, Y int }

// Steps returns the number of straight steps between two cells.
func (c Cell) Steps(to Cell) int { return abs(c.X-to.X) + abs(c.Y-to.Y) }

func abs(n int) int { return max(n, -n) }

// Map says where one may walk.
type Map struct {
	Open     func(from, to Cell) bool // whether one step may be taken
	Diagonal bool
}

// The cost of a step, in whole numbers so that equal ways are exactly equal.
const straight, slanted = 70, 99

func (m Map) directions() []Cell {
	all := []Cell{{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}}
	if m.Diagonal {
		return all
	}
	return all[:4]
}

// step reports whether a step may be taken. A diagonal one cuts no corner.
func (m Map) step(from, to Cell) bool {
	if from.X != to.X && from.Y != to.Y && !(m.Open(from, Cell{to.X, from.Y}) && m.Open(from, Cell{from.X, to.Y})) {
		return false
	}
	return m.Open(from, to)
}

// cost returns the length of the way between two cells with nothing in between.
func (m Map) cost(a, b Cell) int {
	if m.Diagonal {
		return a.Steps(b)*straight - min(abs(a.X-b.X), abs(a.Y-b.Y))*(2*straight-slanted)
	}
	return a.Steps(b) * straight
}

// Tree holds the shortest way from a start to each cell that a search reached.
type Tree struct {
	Cells []Cell // in the order reached, the start first
	links map[Cell]link
}

type link struct {
	from Cell
	cost int
}

// Has reports whether the search reached a cell.
func (t *Tree) Has(c Cell) bool {
	_, ok := t.links[c]
	return ok
}

// Way returns the cells to walk to one that was reached: without the start, and with the end.
func (t *Tree) Way(to Cell) []Cell {
	var way []Cell
	for ; t.links[to].cost > 0; to = t.links[to].from {
		way = append(way, to)
	}
	slices.Reverse(way)
	return way
}

func newTree(start Cell) *Tree { return &Tree{[]Cell{start}, map[Cell]link{start: {}}} }

// Flood reaches every cell within a number of steps, the nearest first. It ends early at a cell
// that is enough, which may be nil.
func (m Map) Flood(start Cell, steps int, enough func(Cell) bool) *Tree {
	t, directions := newTree(start), m.directions()
	for i := 0; i < len(t.Cells) && len(t.Cells) < MaxCells; i++ {
		at := t.Cells[i]
		cost := t.links[at].cost + 1
		if cost > steps || enough != nil && enough(at) {
			break
		}
		for _, d := range directions {
			if to := (Cell{at.X + d.X, at.Y + d.Y}); !t.Has(to) && m.step(at, to) {
				t.links[to] = link{at, cost}
				t.Cells = append(t.Cells, to)
			}
		}
	}
	return t
}

// Find returns a shortest way from start to goal by A*, as Tree.Way does, or false if there is none.
func (m Map) Find(start, goal Cell) ([]Cell, bool) {
	t, directions := newTree(start), m.directions()
	open := &frontier{{cell: start}}
	for open.Len() > 0 && len(t.links) < MaxCells {
		at := heap.Pop(open).(candidate)
		if at.cell == goal {
			return t.Way(goal), true
		}
		if at.cost > t.links[at.cell].cost {
			continue
		}
		for _, d := range directions {
			to := Cell{at.cell.X + d.X, at.cell.Y + d.Y}
			cost := at.cost + m.cost(at.cell, to)
			if known, ok := t.links[to]; (!ok || cost < known.cost) && m.step(at.cell, to) {
				t.links[to] = link{at.cell, cost}
				heap.Push(open, candidate{to, cost, cost + m.cost(to, goal)})
			}
		}
	}
	return nil, false
}

type candidate struct {
	cell        Cell
	cost, guess int
}

// frontier is a heap with the most promising candidate on top; of equals, the one furthest along.
type frontier []candidate

func (f frontier) Len() int      { return len(f) }
func (f frontier) Swap(i, j int) { f[i], f[j] = f[j], f[i] }
func (f frontier) Less(i, j int) bool {
	return f[i].guess < f[j].guess || f[i].guess == f[j].guess && f[i].cost > f[j].cost
}
func (f *frontier) Push(c any) { *f = append(*f, c.(candidate)) }
func (f *frontier) Pop() any {
	last := (*f)[len(*f)-1]
	*f = (*f)[:len(*f)-1]
	return last
}
