package compile

import (
	"github.com/dop251/goja/token"

	"diorama/runtime/script/internal/vm"
)

// The operators that games use most have a closure for each way in which their two operands can lie
// in memory or need a call. A number in memory is read before the other operand runs, which may change it.

func add(a, b expr) number {
	f, g := a.num, b.num
	switch x, y := a.place(), b.place(); {
	case a.mem != nil && b.mem != nil:
		return func(m machine) float64 { return *x.in(m) + *y.in(m) }
	case a.mem != nil:
		return func(m machine) float64 { n := *x.in(m); return n + g(m) }
	case b.mem != nil:
		return func(m machine) float64 { n := f(m); return n + *y.in(m) }
	}
	return func(m machine) float64 { return f(m) + g(m) }
}

func subtract(a, b expr) number {
	f, g := a.num, b.num
	switch x, y := a.place(), b.place(); {
	case a.mem != nil && b.mem != nil:
		return func(m machine) float64 { return *x.in(m) - *y.in(m) }
	case a.mem != nil:
		return func(m machine) float64 { n := *x.in(m); return n - g(m) }
	case b.mem != nil:
		return func(m machine) float64 { n := f(m); return n - *y.in(m) }
	}
	return func(m machine) float64 { return f(m) - g(m) }
}

func multiply(a, b expr) number {
	f, g := a.num, b.num
	switch x, y := a.place(), b.place(); {
	case a.mem != nil && b.mem != nil:
		return func(m machine) float64 { return *x.in(m) * *y.in(m) }
	case a.mem != nil:
		return func(m machine) float64 { n := *x.in(m); return n * g(m) }
	case b.mem != nil:
		return func(m machine) float64 { n := f(m); return n * *y.in(m) }
	}
	return func(m machine) float64 { return f(m) * g(m) }
}

func divide(a, b expr) number {
	f, g := a.num, b.num
	switch x, y := a.place(), b.place(); {
	case a.mem != nil && b.mem != nil:
		return func(m machine) float64 { return *x.in(m) / *y.in(m) }
	case a.mem != nil:
		return func(m machine) float64 { n := *x.in(m); return n / g(m) }
	case b.mem != nil:
		return func(m machine) float64 { n := f(m); return n / *y.in(m) }
	}
	return func(m machine) float64 { return f(m) / g(m) }
}

func least(a, b expr) number {
	f, g := a.num, b.num
	switch x, y := a.place(), b.place(); {
	case a.mem != nil:
		return func(m machine) float64 { n := *x.in(m); return min(n, g(m)) }
	case b.mem != nil:
		return func(m machine) float64 { n := f(m); return min(n, *y.in(m)) }
	}
	return func(m machine) float64 { return min(f(m), g(m)) }
}

func most(a, b expr) number {
	f, g := a.num, b.num
	switch x, y := a.place(), b.place(); {
	case a.mem != nil:
		return func(m machine) float64 { n := *x.in(m); return max(n, g(m)) }
	case b.mem != nil:
		return func(m machine) float64 { n := f(m); return max(n, *y.in(m)) }
	}
	return func(m machine) float64 { return max(f(m), g(m)) }
}

func less(a, b expr) test {
	f, g := a.num, b.num
	switch x, y := a.place(), b.place(); {
	case a.mem != nil && b.mem != nil:
		return func(m machine) bool { return *x.in(m) < *y.in(m) }
	case a.mem != nil:
		return func(m machine) bool { n := *x.in(m); return n < g(m) }
	case b.mem != nil:
		return func(m machine) bool { n := f(m); return n < *y.in(m) }
	}
	return func(m machine) bool { return f(m) < g(m) }
}

func lessOrEqual(a, b expr) test {
	f, g := a.num, b.num
	switch x, y := a.place(), b.place(); {
	case a.mem != nil && b.mem != nil:
		return func(m machine) bool { return *x.in(m) <= *y.in(m) }
	case a.mem != nil:
		return func(m machine) bool { n := *x.in(m); return n <= g(m) }
	case b.mem != nil:
		return func(m machine) bool { n := f(m); return n <= *y.in(m) }
	}
	return func(m machine) bool { return f(m) <= g(m) }
}

func greater(a, b expr) test {
	f, g := a.num, b.num
	switch y := b.place(); {
	case a.mem != nil && b.mem != nil:
		return less(b, a)
	case b.mem != nil:
		return func(m machine) bool { n := f(m); return n > *y.in(m) }
	}
	return func(m machine) bool { return f(m) > g(m) }
}

func greaterOrEqual(a, b expr) test {
	f, g := a.num, b.num
	switch y := b.place(); {
	case a.mem != nil && b.mem != nil:
		return lessOrEqual(b, a)
	case b.mem != nil:
		return func(m machine) bool { n := f(m); return n >= *y.in(m) }
	}
	return func(m machine) bool { return f(m) >= g(m) }
}

func equalNumbers(a, b expr) test {
	f, g := a.num, b.num
	switch x, y := a.place(), b.place(); {
	case a.mem != nil && b.mem != nil:
		return func(m machine) bool { return *x.in(m) == *y.in(m) }
	case b.mem != nil:
		return func(m machine) bool { n := f(m); return n == *y.in(m) }
	}
	return func(m machine) bool { return f(m) == g(m) }
}

// place returns where a number lies, if it does lie in memory.
func (e expr) place() cell {
	if e.mem == nil {
		return cell{}
	}
	return *e.mem
}

// through makes an operator of a function of two numbers.
//
//go:noinline
func through(op func(x, y float64) float64) func(a, b expr) number {
	return func(a, b expr) number {
		f, g := a.num, b.num
		switch x, y := a.place(), b.place(); {
		case a.mem != nil && b.mem != nil:
			return func(m machine) float64 { return op(*x.in(m), *y.in(m)) }
		case b.mem != nil:
			return func(m machine) float64 { n := f(m); return op(n, *y.in(m)) }
		}
		return func(m machine) float64 { return op(f(m), g(m)) }
	}
}

var arithmetic = map[token.Token]func(a, b expr) number{
	token.PLUS: add, token.MINUS: subtract, token.MULTIPLY: multiply, token.SLASH: divide,
}

func init() {
	for op, do := range vm.Operators {
		arithmetic[op] = through(do)
	}
}

// comparison is an ordering operator, for closures and for plain numbers.
type comparison struct {
	compile func(a, b expr) test
	holds   func(x, y float64) bool
}

var comparisons = map[token.Token]comparison{
	token.LESS:             {less, func(x, y float64) bool { return x < y }},
	token.LESS_OR_EQUAL:    {lessOrEqual, func(x, y float64) bool { return x <= y }},
	token.GREATER:          {greater, func(x, y float64) bool { return x > y }},
	token.GREATER_OR_EQUAL: {greaterOrEqual, func(x, y float64) bool { return x >= y }},
}
