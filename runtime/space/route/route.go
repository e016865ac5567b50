// Package route finds ways across a grid of cells, or among any places.
package route

import (
	"math"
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

// Find returns a shortest way from start to goal, as Tree.Way does, or false if there is none.
func (m Map) Find(start, goal Cell) ([]Cell, bool) {
	directions := m.directions()
	next := make([]Cell, len(directions))
	return Graph[Cell]{
		Next: func(at Cell) []Cell {
			for n, d := range directions {
				next[n] = Cell{at.X + d.X, at.Y + d.Y}
			}
			return next
		},
		Open:  m.step,
		Cost:  func(a, b Cell) float64 { return float64(m.cost(a, b)) },
		Limit: math.Inf(1),
	}.Find(start, goal)
}
