package compile

import (
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"

	"diorama/runtime/script/internal/vm"
)

// A call from one closure to the next costs more than most operations do, so here a closure takes in
// the simple operands below it. Products are converted explicitly, which keeps a processor from
// fusing them into the sum and rounding otherwise than goja does.
//
// Small functions that make closures are marked noinline throughout the package: in a copy
// of a closure that inlining makes, Go inlines nothing further.

// bound is a comparison of two numbers in memory.
type bound struct {
	low, high cell
	orEqual   bool
}

func boundOf(op token.Token, a, b expr) *bound {
	if a.mem == nil || b.mem == nil {
		return nil
	}
	if op == token.GREATER || op == token.GREATER_OR_EQUAL {
		a, b = b, a
	}
	return &bound{*a.mem, *b.mem, op == token.LESS_OR_EQUAL || op == token.GREATER_OR_EQUAL}
}

func (b *bound) holds(m machine) bool {
	low, high := *b.low.in(m), *b.high.in(m)
	return low < high || low == high && b.orEqual
}

// bounds is two bounds joined by && or ||.
type bounds struct {
	first, second bound
	both          bool
}

//go:noinline
func (b *bounds) test() test {
	if b.both {
		return func(m machine) bool { return b.first.holds(m) && b.second.holds(m) }
	}
	return func(m machine) bool { return b.first.holds(m) || b.second.holds(m) }
}

// when runs a step if a test holds.
func when(e expr, then step) step {
	switch one, two, holds := e.bound, e.bounds, e.truth(); {
	case one != nil:
		return func(m machine) vm.Flow {
			if one.holds(m) {
				return then(m)
			}
			return vm.Next
		}
	case two != nil:
		return func(m machine) vm.Flow {
			holds := two.first.holds(m)
			if holds == two.both {
				holds = two.second.holds(m)
			}
			if holds {
				return then(m)
			}
			return vm.Next
		}
	default:
		return func(m machine) vm.Flow {
			if holds(m) {
				return then(m)
			}
			return vm.Next
		}
	}
}

// sumOfProducts compiles a + b, or for a sign of -1 a - b, if either is a product of numbers in memory. Else it returns nil.
func sumOfProducts(a, b expr, sign float64) number {
	f, g, x, y := a.num, b.num, a.place(), b.place()
	switch p, q := a.factors, b.factors; {
	case p != nil && q != nil:
		return func(m machine) float64 { return p.of(m) + float64(sign*q.of(m)) }
	case p != nil && b.mem != nil:
		return func(m machine) float64 { return p.of(m) + float64(sign**y.in(m)) }
	case q != nil && a.mem != nil:
		return func(m machine) float64 { return *x.in(m) + float64(sign*q.of(m)) }
	case p != nil:
		return func(m machine) float64 { n := p.of(m); return n + float64(sign*g(m)) }
	case q != nil:
		return func(m machine) float64 { n := f(m); return n + float64(sign*q.of(m)) }
	}
	return nil
}

// product is two numbers in memory, multiplied.
type product struct {
	a, b cell
	by   *float64 // b, if it is a constant
}

func productOf(a, b expr) *product {
	if a.constant != nil {
		a, b = b, a
	}
	p := &product{a: *a.mem, b: *b.mem}
	if b.constant != nil {
		p.by = &b.constant.N
	}
	return p
}

func (p *product) of(m machine) float64 { return float64(*p.a.in(m) * *p.b.in(m)) }

// counter returns the local that an update such as i++ counts with, and its step, or nil.
func (c *compiler) counter(update ast.Expression) (*cell, float64) {
	if n, ok := update.(*ast.UnaryExpression); ok && (n.Operator == token.INCREMENT || n.Operator == token.DECREMENT) {
		if id, ok := n.Operand.(*ast.Identifier); ok && c.lookUp(id.Name.String()) != nil {
			return c.identifier(id).mem, signs[n.Operator]
		}
	}
	return nil, 0
}

// counting is a loop whose test is a bound and whose update steps a local.
//
//go:noinline
func (l *loop) counting(while *bound, counter cell, by float64, body step) step {
	return func(m machine) vm.Flow {
		for ; while.holds(m); *counter.in(m) += by {
			m.At = l.at
			m.Spend(l.cost)
			if flow := body(m); flow != vm.Next {
				if result, done := l.outcome(flow); done {
					return result
				}
			}
		}
		return vm.Next
	}
}
