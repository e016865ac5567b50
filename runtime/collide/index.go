package collide

import (
	"math"
	"math/bits"
	"slices"

	"diorama/runtime/geom"
)

// Index finds the boxes that meet. It is a grid that wraps round, so its size follows the number
// of boxes and not the distance between them. The zero Index is empty.
type Index struct {
	boxes   []geom.Rect
	spans   []span
	starts  []int32 // where each cell's boxes begin in members
	members []int32
	perCell float64    // 1 / the side of a cell
	shift   uint       // the grid has 1<<shift cells each way
	groups  [4][]int32 // room for crowdPairs
}

// span is the cells under a box: the first, and how many each way.
type span struct{ x, y, columns, rows int32 }

// few is how many boxes are quicker to look through than to sort into cells.
const few = 32

// Build indexes boxes, which must stay as they are while the Index is used.
func (x *Index) Build(boxes []geom.Rect) {
	if x.boxes = boxes; len(boxes) <= few {
		return
	}
	x.shift = uint(bits.Len(uint(len(boxes)))+2) / 2
	x.spans = slices.Grow(x.spans[:0], len(boxes))[:len(boxes)]
	cells := 1 << (2 * x.shift)
	x.perCell = 1 / (3 * typicalSide(boxes))
	total := x.measure()
	for tries := 0; total > 8*len(boxes)+8*cells && tries < 64; tries++ {
		x.perCell /= 2
		total = x.measure()
	}
	x.starts = slices.Grow(x.starts[:0], cells+1)[:cells+1]
	x.members = slices.Grow(x.members[:0], total)[:total]
	x.fill()
}

// typicalSide is near the geometric mean of the boxes' longer sides, which one huge box barely moves.
func typicalSide(boxes []geom.Rect) float64 {
	const one = 1023 << 20
	sum := 0
	for i := range boxes {
		size := boxes[i].Size()
		if side := size.X + size.Y; side > 2 && side < 1e9 {
			sum += int(math.Float64bits(side/2)>>32) - one // a float's high bits rise with its logarithm
		}
	}
	return math.Float64frombits(uint64(sum/max(1, len(boxes))+one) << 32)
}

// measure finds every box's cells, and returns their total.
func (x *Index) measure() (total int) {
	for i := range x.boxes {
		s := x.spanOf(&x.boxes[i])
		x.spans[i] = s
		total += int(s.columns) * int(s.rows)
	}
	return total
}

func (x *Index) spanOf(r *geom.Rect) span {
	left, top, side := x.line(r.Min.X), x.line(r.Min.Y), int32(1)<<x.shift
	return span{left, top, max(0, min(side, x.line(r.Max.X)-left+1)), max(0, min(side, x.line(r.Max.Y)-top+1))}
}

// line returns the number of the row or column that holds a coordinate.
func (x *Index) line(at float64) int32 {
	const far = 1 << 29
	switch at = float64(at * x.perCell); {
	case at > far:
		return 2 * far
	case at > -far:
		return int32(at + far)
	}
	return 0
}

func (x *Index) cell(column, row int32) int32 {
	mask := int32(1)<<(x.shift&31) - 1
	return (row&mask)<<(x.shift&31) | column&mask
}

// fill sorts the boxes into cells by counting, and leaves each cell's boxes in rising order.
func (x *Index) fill() {
	clear(x.starts)
	for _, s := range x.spans {
		for row := range s.rows {
			for column := range s.columns {
				x.starts[x.cell(s.x+column, s.y+row)]++
			}
		}
	}
	for c := 1; c < len(x.starts); c++ {
		x.starts[c] += x.starts[c-1]
	}
	for i := len(x.spans) - 1; i >= 0; i-- {
		s := x.spans[i]
		for row := range s.rows {
			for column := range s.columns {
				c := x.cell(s.x+column, s.y+row)
				x.starts[c]--
				x.members[x.starts[c]] = int32(i)
			}
		}
	}
}

// meet reports whether two boxes overlap or touch.
func meet(a, b *geom.Rect) bool {
	return a.Min.X <= b.Max.X && b.Min.X <= a.Max.X && a.Min.Y <= b.Max.Y && b.Min.Y <= a.Max.Y
}

// owner returns the one cell, of those that two boxes share, in which the pair is reported.
func (x *Index) owner(a, b *span) int32 { return x.cell(max(a.x, b.x), max(a.y, b.y)) }

// Pairs calls found once for every two boxes that meet, with the lower index first, until it returns false.
func (x *Index) Pairs(found func(a, b int) bool) {
	const crowded = 64
	if len(x.boxes) <= few {
		for a := range x.boxes {
			for b := a + 1; b < len(x.boxes); b++ {
				if meet(&x.boxes[a], &x.boxes[b]) && !found(a, b) {
					return
				}
			}
		}
		return
	}
	for c := range int32(len(x.starts) - 1) {
		members := x.members[x.starts[c]:x.starts[c+1]]
		if len(members) > crowded {
			if !x.crowdPairs(c, members, found) {
				return
			}
			continue
		}
		for i, a := range members {
			box := &x.boxes[a]
			for _, b := range members[i+1:] {
				if meet(box, &x.boxes[b]) && x.owner(&x.spans[a], &x.spans[b]) == c && !found(int(a), int(b)) {
					return
				}
			}
		}
	}
}

// crowdPairs is Pairs for one cell with many boxes. A pair is reported in the cell only if one of
// the two starts in its column and one in its row, so no time goes on the pairs of other cells.
func (x *Index) crowdPairs(c int32, members []int32, found func(a, b int) bool) bool {
	const inColumn, inRow = 1, 2
	var groups [inColumn | inRow + 1][]int32
	for n := range groups {
		groups[n] = x.groups[n][:0]
	}
	for _, i := range members {
		group, columns := 0, int32(1)<<x.shift-1
		differs := x.cell(x.spans[i].x, x.spans[i].y) ^ c
		if differs&columns == 0 {
			group |= inColumn
		}
		if differs&^columns == 0 {
			group |= inRow
		}
		groups[group] = append(groups[group], i)
	}
	x.groups = groups
	with := func(a int32, others []int32) bool {
		for _, b := range others {
			if meet(&x.boxes[a], &x.boxes[b]) && x.owner(&x.spans[a], &x.spans[b]) == c && !found(int(min(a, b)), int(max(a, b))) {
				return false
			}
		}
		return true
	}
	both := groups[inColumn|inRow]
	for i, a := range both {
		if !with(a, both[i+1:]) || !with(a, groups[0]) || !with(a, groups[inColumn]) || !with(a, groups[inRow]) {
			return false
		}
	}
	return !slices.ContainsFunc(groups[inColumn], func(a int32) bool { return !with(a, groups[inRow]) })
}

// Near calls found once for every box that meets an area.
func (x *Index) Near(area geom.Rect, found func(i int)) {
	if len(x.boxes) <= few {
		for i := range x.boxes {
			if meet(&area, &x.boxes[i]) {
				found(i)
			}
		}
		return
	}
	s := x.spanOf(&area)
	for row := range s.rows {
		for column := range s.columns {
			c := x.cell(s.x+column, s.y+row)
			for _, i := range x.members[x.starts[c]:x.starts[c+1]] {
				if meet(&area, &x.boxes[i]) && x.owner(&s, &x.spans[i]) == c {
					found(int(i))
				}
			}
		}
	}
}
