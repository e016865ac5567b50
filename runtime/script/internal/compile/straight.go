package compile

import "diorama/runtime/script/internal/vm"

// A call from one closure to the next costs as much as a simple statement does. So several simple
// statements in a row are one closure, which goes through a table.

// simple is a statement that mostly needs no call: `if` with a test against constants that fails,
// or adding a multiple of a number in memory to another, where the sum fits.
type simple struct {
	from, to cell
	by       float64
	lo, hi   float64
	isTest   bool
	general  step // the whole statement, for the other cases
}

func simpleTest(o *outside) *simple {
	if o == nil {
		return nil
	}
	return &simple{from: o.cell, lo: o.lo, hi: o.hi, isTest: true}
}

// simpleSum returns d += sign * e, or nil if that is not simple.
func (d direct) simpleSum(sign float64, e expr) *simple {
	s := &simple{to: d.cell, by: sign, lo: d.lo, hi: d.hi}
	switch p := e.factors; {
	case d.whole:
		return nil
	case p != nil && p.by != nil:
		s.from, s.by = p.a, sign**p.by
	case e.mem != nil:
		s.from = *e.mem
	default:
		return nil
	}
	return s
}

// row gathers the steps of a list of statements.
type row struct {
	steps   []step
	pending []simple
}

func (r *row) add(general step, s *simple) {
	if s == nil {
		r.steps = append(r.finish(), general)
		return
	}
	s.general = general
	r.pending = append(r.pending, *s)
}

// finish returns the steps so far.
func (r *row) finish() []step {
	if len(r.pending) == 1 {
		r.steps = append(r.steps, r.pending[0].general)
	} else if len(r.pending) > 1 {
		r.steps = append(r.steps, straight(r.pending))
	}
	r.pending = nil
	return r.steps
}

//go:noinline
func straight(table []simple) step {
	return func(m machine) vm.Flow {
		for i := range table {
			s := &table[i]
			if n := *s.from.in(m); s.isTest {
				if !(n < s.lo || n > s.hi) {
					continue
				}
			} else {
				at := s.to.in(m)
				if n = *at + float64(n*s.by); n >= s.lo && n <= s.hi && m.Direct {
					*at = n
					continue
				}
			}
			if flow := s.general(m); flow != vm.Next {
				return flow
			}
		}
		return vm.Next
	}
}
