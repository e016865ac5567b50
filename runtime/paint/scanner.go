package paint

import "math/bits"

// scanner fills outlines with exact coverage, one band at a time. Each edge adds, to the cells that
// it crosses, the change in coverage from the cell on their left. A bit marks each such cell, so
// that the sweep costs what the outline does, and the stretches between are plain fills.
type scanner struct {
	cells []float32 // all zero between calls
	marks []uint64
	words int // of marks, for each row; a row has 64 cells for each
}

// fill draws the part of a shape that is in b, which is as wide as the shape and within one band.
func (s *scanner) fill(dst surface, b box, edges []Edge, ink uint32) {
	width, height := int(b.x1-b.x0), int(b.y1-b.y0)
	s.words = (width+2)/64 + 1
	if need := s.words * bandHeight; len(s.marks) < need {
		s.marks, s.cells = make([]uint64, need), make([]float32, need*64)
	}
	left, top, bottom := float32(b.x0), float32(b.y0), float32(b.y1)
	for i := range edges {
		if e := &edges[i]; e.Y1 > top && e.Y0 < bottom {
			s.add(e, left, top, float32(width), float32(height))
		}
	}
	for y := range height {
		s.sweep(y, dst.from(b.x0, b.y0+int32(y)), width, ink)
	}
}

func (s *scanner) add(e *Edge, left, top, width, height float32) {
	y, end, x := e.Y0-top, e.Y1-top, e.X0-left
	slope := (e.X1 - e.X0) / (e.Y1 - e.Y0)
	if y < 0 {
		x, y = x-y*slope, 0
	}
	if end > height {
		end = height
	}
	for row := int(y); y < end; row++ {
		next := float32(row + 1)
		if next > end {
			next = end
		}
		from, to := x, x+(next-y)*slope
		if x = to; from > to {
			from, to = to, from
		}
		s.cross(row*s.words*64, within(from, width), within(to, width), (next-y)*e.Winding)
		y = next
	}
}

func within(x, width float32) float32 {
	if x > width {
		return width
	}
	if x > 0 {
		return x
	}
	return 0
}

// cross adds an edge's piece in one row: it spans from one x to another, and covers a signed height.
func (s *scanner) cross(row int, from, to, cover float32) {
	cell := int(from)
	if to <= float32(cell+1) {
		s.deposit(row+cell, cover, (from+to)/2-float32(cell))
		return
	}
	perCell := cover / (to - from)
	for ; from < to; cell++ {
		next := float32(cell + 1)
		if next > to {
			next = to
		}
		s.deposit(row+cell, (next-from)*perCell, (from+next)/2-float32(cell))
		from = next
	}
}

// deposit shares cover between a cell and the next, by how far across the cell the edge is.
func (s *scanner) deposit(at int, cover, across float32) {
	pair := s.cells[at : at+2]
	pair[0] += cover - cover*across
	pair[1] += cover * across
	s.marks[uint(at)/64] |= 1 << (uint(at) % 64)
	s.marks[uint(at+1)/64] |= 1 << (uint(at+1) % 64)
}

// sweep draws one row and leaves its cells zero.
func (s *scanner) sweep(y int, dst []uint32, width int, ink uint32) {
	marks, cells := s.marks[y*s.words:][:s.words], s.cells[y*s.words*64:]
	var sum float32
	var colour uint32
	done := 0
	for w, word := range marks {
		for ; word != 0; word &= word - 1 {
			x := w*64 + bits.TrailingZeros64(word)
			if end := min(x, width); end > done && colour != 0 {
				fillBlock(dst[done:], 0, end-done, 1, colour)
			}
			sum += cells[x]
			cells[x], done = 0, x+1
			colour = scale(ink, coverage(sum))
			if x < width && colour != 0 {
				dst[x] = over(dst[x], colour)
			}
		}
		marks[w] = 0
	}
}

func coverage(sum float32) uint32 {
	if sum < 0 {
		sum = -sum
	}
	if !(sum < 1) {
		return 255
	}
	return uint32(sum*255 + 0.5)
}
