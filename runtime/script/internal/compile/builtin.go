package compile

import (
	"math"

	"github.com/dop251/goja/ast"

	"diorama/runtime/script/internal/vm"
)

// ofValue holds the built-in functions of one value.
var ofValue = map[string]func(machine, vm.Val) vm.Val{
	"String":          func(m machine, v vm.Val) vm.Val { return vm.Str(m.ToString(v)) },
	"Array":           machine.EmptyArray,
	"Array.isArray":   func(m machine, v vm.Val) vm.Val { return vm.Bool(m.IsArray(v)) },
	"Object.keys":     func(m machine, v vm.Val) vm.Val { return m.Keys(v).Val() },
	"Object.values":   func(m machine, v vm.Val) vm.Val { return m.Values(v, false).Val() },
	"Object.entries":  func(m machine, v vm.Val) vm.Val { return m.Values(v, true).Val() },
	"isNaN":           func(m machine, v vm.Val) vm.Val { return vm.Bool(math.IsNaN(m.ToNumber(v))) },
	"isFinite":        func(m machine, v vm.Val) vm.Val { return vm.Bool(finite(m.ToNumber(v))) },
	"Number.isNaN":    func(_ machine, v vm.Val) vm.Val { return vm.Bool(v.Kind == vm.KindNumber && math.IsNaN(v.N)) },
	"Number.isFinite": func(_ machine, v vm.Val) vm.Val { return vm.Bool(v.Kind == vm.KindNumber && finite(v.N)) },
	"Number.isInteger": func(_ machine, v vm.Val) vm.Val {
		return vm.Bool(v.Kind == vm.KindNumber && finite(v.N) && v.N == math.Floor(v.N))
	},
}

func finite(n float64) bool { return n-n == 0 }

// builtIn compiles a call of one of the functions that need no more than their arguments.
func (c *compiler) builtIn(n *ast.CallExpression) (expr, bool) {
	name, member, args := c.free(n.Callee), "", n.ArgumentList
	if dot, ok := n.Callee.(*ast.DotExpression); ok && name == "" {
		member = dot.Identifier.Name.String()
		name = c.free(dot.Left) + "." + member
	}
	extreme := name == "Math.min" || name == "Math.max"
	switch isMath := name == "Math."+member; {
	case extreme && (spreads(args) || len(args) < 2):
		return c.extremeOf(n, member), true
	case spreads(args):
	case isMath && len(args) == 1 && vm.MathOfOne[member] != nil:
		return mathOfOne(member, c.expression(args[0]).number()), true
	case isMath && (len(args) == 2 || extreme) && vm.MathOfTwo[member] != nil:
		return c.withNumbers(args, func(list []expr) number { return fold(member, list) }), true
	case len(args) == 0 && (name == "Math.random" || name == "random"):
		return numeric(func(m machine) float64 { return m.Random(0, 1) }), true
	case len(args) == 1 && name == "Number":
		return c.expression(args[0]).asNumber(), true
	case len(args) == 1 && name == "Boolean":
		return boolean(c.expression(args[0]).truth()), true
	case len(args) == 1 && ofValue[name] != nil:
		return withValue(c.expression(args[0]), n.LeftParenthesis, ofValue[name]), true
	case len(args) == 2 && name == "distance":
		a, b, at := c.expression(args[0]).value(), c.expression(args[1]).value(), n.LeftParenthesis
		return numeric(func(m machine) float64 { x, y := a(m), b(m); m.At = at; return m.Distance(x, y) }), true
	case len(args) == 2 && name == "random":
		return c.withNumbers(args, random), true
	case len(args) == 3 && name == "clamp":
		return c.withNumbers(args, clamp), true
	case len(args) == 3 && name == "lerp":
		return c.withNumbers(args, lerp), true
	}
	return expr{}, false
}

func (c *compiler) withNumbers(args []ast.Expression, compile func([]expr) number) expr {
	list, steps := c.operands(nil, args...)
	for i, e := range list {
		list[i] = e.asNumber()
	}
	return after(steps, numeric(compile(list)))
}

// mathOfOne spells out the functions that are one instruction, which a call would cost more than.
func mathOfOne(name string, x number) expr {
	switch name {
	case "abs":
		return numeric(func(m machine) float64 { return math.Abs(x(m)) })
	case "sqrt":
		return numeric(func(m machine) float64 { return math.Sqrt(x(m)) })
	case "floor":
		return numeric(func(m machine) float64 { return math.Floor(x(m)) })
	}
	f := vm.MathOfOne[name]
	return numeric(func(m machine) float64 { return f(x(m)) })
}

func fold(name string, list []expr) number {
	pair, total := through(vm.MathOfTwo[name]), list[0]
	if name == "min" {
		pair = least
	} else if name == "max" {
		pair = most
	}
	for _, e := range list[1:] {
		total = numeric(pair(total, e))
	}
	return total.num
}

func (c *compiler) extremeOf(n *ast.CallExpression, name string) expr {
	items, pick, start := c.list(n.ArgumentList), vm.MathOfTwo[name], math.Inf(1)
	if name == "max" {
		start = math.Inf(-1)
	}
	return numeric(func(m machine) float64 {
		best := start
		for _, v := range items(m).Items() {
			best = pick(best, m.ToNumber(v))
		}
		return best
	})
}

//go:noinline
func random(list []expr) number {
	lo, hi := list[0].num, list[1].num
	return func(m machine) float64 { return m.Random(lo(m), hi(m)) }
}

func clamp(list []expr) number {
	n, lo, hi := list[0].num, list[1].num, list[2].num
	if x, y := list[1].place(), list[2].place(); list[1].mem != nil && list[2].mem != nil {
		return func(m machine) float64 { v := n(m); return vm.Clamp(v, *x.in(m), *y.in(m)) }
	}
	return func(m machine) float64 { return vm.Clamp(n(m), lo(m), hi(m)) }
}

//go:noinline
func lerp(list []expr) number {
	from, to, part := list[0].num, list[1].num, list[2].num
	return func(m machine) float64 { return vm.Lerp(from(m), to(m), part(m)) }
}
