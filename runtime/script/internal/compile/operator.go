package compile

import (
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/token"

	"diorama/runtime/script/internal/vm"
)

// operands compiles expressions that are all evaluated before any is converted. Closures convert
// as they go, which is the same unless a later operand changes an earlier one, an array say.
// Then the operands are first put in slots, by the steps.
func (c *compiler) operands(first []expr, nodes ...ast.Expression) (list []expr, steps []step) {
	list = first
	mutable, hazard := len(first) > 0 && first[0].typ == anyType, false
	for _, n := range nodes {
		before := c.effects
		e := c.expression(n)
		hazard = hazard || mutable && c.effects != before
		mutable = mutable || e.typ == anyType && e.constant == nil
		list = append(list, e)
	}
	if hazard {
		for i, e := range list {
			list[i] = c.spill(&steps, e)
		}
	}
	return list, steps
}

func (c *compiler) binary(n *ast.BinaryExpression) expr {
	left := c.expression(n.Left)
	switch n.Operator {
	case token.LOGICAL_AND, token.LOGICAL_OR, token.COALESCE:
		return shortCircuit(n.Operator, left, c.expression(n.Right))
	}
	pair, steps := c.operands([]expr{left}, n.Right)
	return after(steps, c.combine(n, n.Operator, pair[0], pair[1]))
}

func (c *compiler) combine(n ast.Node, op token.Token, a, b expr) expr {
	at := n.Idx0()
	if op == token.PLUS && (a.typ == anyType || b.typ == anyType) {
		return addAnything(a, b, at)
	}
	if compile, ok := arithmetic[op]; ok {
		num := compile(a.asNumber(), b.asNumber())
		if a.constant != nil && b.constant != nil && a.typ == numberType && b.typ == numberType {
			return c.constant(vm.Num(compile(numeric(a.num), numeric(b.num))(nil)))
		}
		if op == token.MULTIPLY && a.mem != nil && b.mem != nil {
			return expr{typ: numberType, num: num, factors: productOf(a, b)}
		}
		if sign, isSum := signs[op]; isSum && (a.factors != nil || b.factors != nil) {
			return numeric(sumOfProducts(a.asNumber(), b.asNumber(), sign))
		}
		return numeric(num)
	}
	if compare, ok := comparisons[op]; ok {
		return order(compare, op, a, b, at)
	}
	switch op {
	case token.STRICT_EQUAL:
		return boolean(strictEqual(a, b))
	case token.STRICT_NOT_EQUAL:
		return boolean(not(strictEqual(a, b)))
	case token.EQUAL:
		return boolean(looseEqual(a, b, at))
	case token.NOT_EQUAL:
		return boolean(not(looseEqual(a, b, at)))
	case token.IN:
		key, holder := a.value(), b.value()
		return boolean(func(m machine) bool { k, o := key(m), holder(m); m.At = at; return m.Has(o, k) })
	}
	c.decline(n, "the operator %s", op)
	return expr{}
}

func addAnything(a, b expr, at file.Idx) expr {
	f, g := a.value(), b.value()
	if num := a.num; a.typ == numberType {
		return dynamic(func(m machine) vm.Val {
			x, y := num(m), g(m)
			if y.Kind == vm.KindNumber {
				return vm.Num(x + y.N)
			}
			m.At = at
			return m.Add(vm.Num(x), y)
		})
	}
	if b.typ == numberType {
		num := b.num
		return dynamic(func(m machine) vm.Val {
			x, y := f(m), num(m)
			if x.Kind == vm.KindNumber {
				return vm.Num(x.N + y)
			}
			m.At = at
			return m.Add(x, vm.Num(y))
		})
	}
	return dynamic(func(m machine) vm.Val {
		x, y := f(m), g(m)
		if x.Kind == vm.KindNumber && y.Kind == vm.KindNumber {
			return vm.Num(x.N + y.N)
		}
		m.At = at
		return m.Add(x, y)
	})
}

func order(compare comparison, op token.Token, a, b expr, at file.Idx) expr {
	if a.typ != anyType || b.typ != anyType {
		e := boolean(compare.compile(a.asNumber(), b.asNumber()))
		e.bound = boundOf(op, a, b)
		return e
	}
	f, g, holds := a.value(), b.value(), compare.holds
	return boolean(func(m machine) bool {
		x, y := f(m), g(m)
		if x.Kind == vm.KindNumber && y.Kind == vm.KindNumber {
			return holds(x.N, y.N)
		}
		m.At = at
		return holds(m.Order(x, y))
	})
}

func not(holds test) test { return func(m machine) bool { return !holds(m) } }

func strictEqual(a, b expr) test {
	if a.typ == numberType && b.typ == numberType {
		return equalNumbers(a, b)
	}
	if a.constant != nil {
		a, b = b, a
	}
	f, g := a.value(), b.value()
	if text, ok := b.text(); ok && a.slot != nil {
		from := *a.slot
		return func(m machine) bool { v := from.slot(m); return v.Kind == vm.KindString && v.Str() == text }
	} else if ok {
		return func(m machine) bool { v := f(m); return v.Kind == vm.KindString && v.Str() == text }
	}
	return func(m machine) bool { return vm.StrictEqual(f(m), g(m)) }
}

func looseEqual(a, b expr, at file.Idx) test {
	if a.typ == numberType && b.typ == numberType {
		return equalNumbers(a, b)
	}
	f, g := a.value(), b.value()
	return func(m machine) bool { x, y := f(m), g(m); m.At = at; return m.LooseEqual(x, y) }
}

func shortCircuit(op token.Token, a, b expr) expr {
	f, g, p, q := a.value(), b.value(), a.truth(), b.truth()
	var e expr
	switch op {
	case token.LOGICAL_AND:
		e.test = func(m machine) bool { return p(m) && q(m) }
		e.val = func(m machine) vm.Val {
			if v := f(m); !v.Truthy() {
				return v
			}
			return g(m)
		}
	case token.LOGICAL_OR:
		e.test = func(m machine) bool { return p(m) || q(m) }
		e.val = func(m machine) vm.Val {
			if v := f(m); v.Truthy() {
				return v
			}
			return g(m)
		}
	default:
		return dynamic(func(m machine) vm.Val {
			if v := f(m); !v.Nullish() {
				return v
			}
			return g(m)
		})
	}
	if a.bound != nil && b.bound != nil {
		e.bounds = &bounds{*a.bound, *b.bound, op == token.LOGICAL_AND}
		e.test = e.bounds.test()
	}
	if a.typ == b.typ {
		e.num, e.typ = e.number(), a.typ
	}
	return e
}

func conditional(holds test, a, b expr) expr {
	f, g, x, y := a.value(), b.value(), a.number(), b.number()
	e := expr{
		val: func(m machine) vm.Val {
			if holds(m) {
				return f(m)
			}
			return g(m)
		},
		num: func(m machine) float64 {
			if holds(m) {
				return x(m)
			}
			return y(m)
		},
	}
	if a.typ == b.typ {
		e.test, e.typ = e.truth(), a.typ
	}
	return e
}

func (c *compiler) unary(n *ast.UnaryExpression) expr {
	switch n.Operator {
	case token.INCREMENT, token.DECREMENT:
		return c.increment(n, true)
	case token.DELETE:
		return c.remove(n)
	}
	e := c.expression(n.Operand)
	switch num, val := e.number(), e.value(); n.Operator {
	case token.NOT:
		if from := e.slot; from != nil {
			return boolean(func(m machine) bool { return !from.slot(m).Truthy() })
		}
		return boolean(not(e.truth()))
	case token.PLUS:
		return e.asNumber()
	case token.MINUS:
		if e.constant != nil && e.typ == numberType {
			return c.constant(vm.Num(-e.constant.N))
		} else if at := e.place(); e.mem != nil {
			return numeric(func(m machine) float64 { return -*at.in(m) })
		}
		return numeric(func(m machine) float64 { return -num(m) })
	case token.BITWISE_NOT:
		return numeric(func(m machine) float64 { return float64(^vm.Int32(num(m))) })
	case token.TYPEOF:
		return dynamic(func(m machine) vm.Val { return vm.Str(m.TypeOf(val(m))) })
	}
	return after([]step{e.statement()}, c.undefined())
}
