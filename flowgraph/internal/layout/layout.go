// Package layout places the nodes of a graph so that it reads from left to right.
package layout

import (
	"math"

	"diorama/runtime/geom"
)

const (
	columnGap = 56
	rowGap    = 32
	groupGap  = 40
	grid      = 8
)

// Edge leads from one box to another, by their indexes.
type Edge struct {
	From, To int
	Data     bool // it carries a value, so it does not decide which boxes share a row
}

// Arrange returns the top left corner of each box, starting at (0, 0). No two boxes overlap.
// Boxes that are joined form a group; groups are stacked in the order of their first box.
func Arrange(sizes []geom.Vec, edges []Edge) []geom.Vec {
	a := arranger{boxes: make([]box, len(sizes))}
	for i, size := range sizes {
		a.boxes[i].size = size
	}
	for _, e := range edges {
		a.boxes[e.From].out = append(a.boxes[e.From].out, e)
		a.boxes[e.To].in = append(a.boxes[e.To].in, e)
	}
	top := 0.0
	for i := range a.boxes {
		if !a.boxes[i].grouped {
			top = a.arrange(a.group(i), top) + groupGap
		}
	}
	corners := make([]geom.Vec, len(sizes))
	for i, b := range a.boxes {
		corners[i] = b.at
	}
	return corners
}

type box struct {
	size, at                geom.Vec
	in, out                 []Edge
	order, column           int
	grouped, sorted, placed bool
}

// feeds reports whether the box only supplies values, and so belongs just before its users.
func (b *box) feeds() bool {
	for _, edges := range [][]Edge{b.in, b.out} {
		for _, e := range edges {
			if !e.Data {
				return false
			}
		}
	}
	return len(b.out) > 0
}

type arranger struct {
	boxes   []box
	bottoms []float64 // the first free y of each column
}

// group returns the boxes joined to one, with those that nothing leads to first.
func (a *arranger) group(first int) []int {
	found := []int{first}
	a.boxes[first].grouped = true
	var roots, rest []int
	for at := 0; at < len(found); at++ {
		b := &a.boxes[found[at]]
		for _, edges := range [][]Edge{b.out, b.in} {
			for _, e := range edges {
				if other := e.From + e.To - found[at]; !a.boxes[other].grouped {
					a.boxes[other].grouped = true
					found = append(found, other)
				}
			}
		}
		if len(b.in) == 0 && !b.feeds() {
			roots = append(roots, found[at])
		} else {
			rest = append(rest, found[at])
		}
	}
	return append(roots, rest...)
}

// arrange places a group below top and returns its bottom.
func (a *arranger) arrange(group []int, top float64) float64 {
	widths := a.assignColumns(group)
	a.bottoms = make([]float64, len(widths))
	for _, feeding := range []bool{false, true} {
		for _, i := range group {
			if a.boxes[i].feeds() == feeding {
				a.place(i, top)
			}
		}
	}
	lefts := make([]float64, len(widths)+1)
	for c, width := range widths {
		lefts[c+1] = snap(lefts[c] + width + columnGap)
	}
	bottom := top
	for _, i := range group {
		b := &a.boxes[i]
		b.at.X = lefts[b.column]
		bottom = max(bottom, b.at.Y+b.size.Y)
	}
	return snap(bottom)
}

// assignColumns puts each box right of all that lead to it, cycles aside, and returns the columns' widths.
func (a *arranger) assignColumns(group []int) []float64 {
	var finished []int // users before their sources
	for _, i := range group {
		finished = a.sort(i, finished)
	}
	forward := func(e Edge) bool { return a.boxes[e.From].order > a.boxes[e.To].order }
	for at := len(finished) - 1; at >= 0; at-- {
		b := &a.boxes[finished[at]]
		for _, e := range b.in {
			if forward(e) {
				b.column = max(b.column, a.boxes[e.From].column+1)
			}
		}
	}
	var widths []float64
	for _, i := range finished {
		b, nearest := &a.boxes[i], math.MaxInt
		for _, e := range b.out {
			if forward(e) {
				nearest = min(nearest, a.boxes[e.To].column)
			}
		}
		if b.feeds() && nearest < math.MaxInt {
			b.column = nearest - 1
		}
		for len(widths) <= b.column {
			widths = append(widths, 0)
		}
		widths[b.column] = max(widths[b.column], b.size.X)
	}
	return widths
}

func (a *arranger) sort(i int, finished []int) []int {
	b := &a.boxes[i]
	if b.sorted {
		return finished
	}
	b.sorted = true
	for _, e := range b.out {
		finished = a.sort(e.To, finished)
	}
	b.order = len(finished)
	return append(finished, i)
}

// place puts a box as near to y as its column allows, and what it leads to beside it.
func (a *arranger) place(i int, y float64) {
	b := &a.boxes[i]
	if b.placed {
		return
	}
	b.placed = true
	b.at.Y = max(y, a.bottoms[b.column])
	a.bottoms[b.column] = snap(b.at.Y + b.size.Y + rowGap)
	for _, e := range b.in {
		if a.boxes[e.From].feeds() {
			a.place(e.From, b.at.Y+2*rowGap)
		}
	}
	for _, e := range b.out {
		if !e.Data {
			a.place(e.To, b.at.Y)
		}
	}
}

func snap(n float64) float64 { return math.Ceil(n/grid) * grid }
