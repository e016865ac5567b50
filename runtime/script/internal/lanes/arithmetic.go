package lanes

import (
	"github.com/dop251/goja/token"

	"diorama/runtime/script/internal/vm"
)

func equal(a, b *numbers) mask { return lessOrEqual(a, b) & lessOrEqual(b, a) }

var zeros = new(numbers)

// operate compiles a binary operator other than && and ||.
func (c *compiler) operate(op token.Token, left, right operand) operand {
	a, b := left.numbers, right.numbers
	switch {
	case op == token.NOT_EQUAL || op == token.STRICT_NOT_EQUAL:
		return c.not(c.operate(token.STRICT_EQUAL, left, right).test)
	case a != nil && b != nil:
	case op != token.EQUAL && op != token.STRICT_EQUAL:
	case left.texts != nil && right.texts != nil:
		return operand{test: c.where(func(i int) bool { return left.texts[i] == right.texts[i] })}
	case left.things != nil && right.things != nil:
		return operand{test: c.where(func(i int) bool { return left.things[i] == right.things[i] })}
	}
	require(a != nil && b != nil)
	if do := map[token.Token]func(out, a, b *numbers){token.PLUS: add, token.MINUS: subtract, token.MULTIPLY: multiply, token.SLASH: divide}[op]; do != nil {
		out := new(numbers)
		c.emit(func(*run) { do(out, a, b) })
		return operand{numbers: out}
	}
	if op == token.GREATER || op == token.GREATER_OR_EQUAL {
		a, b = b, a
	}
	if compare := map[token.Token]func(a, b *numbers) mask{token.LESS: less, token.GREATER: less, token.LESS_OR_EQUAL: lessOrEqual,
		token.GREATER_OR_EQUAL: lessOrEqual, token.EQUAL: equal, token.STRICT_EQUAL: equal}[op]; compare != nil {
		return c.testing(func() mask { return compare(a, b) })
	}
	do := vm.Operators[op]
	require(do != nil)
	return c.each(func(i int) float64 { return do(a[i], b[i]) })
}

func (c *compiler) testing(of func() mask) operand {
	out := new(mask)
	c.emit(func(*run) { *out = of() })
	return operand{test: out}
}

func (c *compiler) not(test *mask) operand { return c.testing(func() mask { return ^*test }) }

// truth returns the lanes in which a test takes an operand as true.
func (c *compiler) truth(o operand) *mask {
	switch {
	case o.test != nil:
		return o.test
	case o.numbers != nil:
		return c.testing(func() mask { return less(o.numbers, zeros) | less(zeros, o.numbers) }).test
	case o.texts != nil:
		return c.where(func(i int) bool { return o.texts[i] != "" })
	}
	require(o.things != nil)
	return c.where(func(i int) bool { return o.things[i] != nil })
}

// math compiles a call of one of the functions of Math.
func (c *compiler) math(function string, args []*numbers) operand {
	one, two := vm.MathOfOne[function], vm.MathOfTwo[function]
	switch {
	case len(args) == 1 && one != nil:
		return c.each(func(i int) float64 { return one(args[0][i]) })
	case len(args) == 2 && two != nil:
		return c.each(func(i int) float64 { return two(args[0][i], args[1][i]) })
	}
	require(len(args) > 2 && (function == "min" || function == "max"))
	return c.math(function, append([]*numbers{c.math(function, args[:2]).numbers}, args[2:]...))
}
