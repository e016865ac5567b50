package lanes

import (
	"math"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"

	"diorama/runtime/script/internal/syntax"
	"diorama/runtime/script/internal/vm"
	"diorama/runtime/world"
)

// No expression changes anything, so both sides of a choice may be worked out, and a variable's own column may stand for its value.

var constants = map[string]float64{"dt": world.Dt, "Infinity": math.Inf(1), "NaN": math.NaN()}

func (c *compiler) expression(n ast.Expression) operand {
	defer c.descend()()
	switch n := n.(type) {
	case *ast.NumberLiteral:
		if number, ok := syntax.Number(n); ok {
			return operand{numbers: filled(number)}
		}
	case *ast.BooleanLiteral:
		return operand{test: new(-bit(n.Value))}
	case *ast.NullLiteral:
		return operand{things: filled[*world.Thing](nil)}
	case *ast.StringLiteral:
		return operand{texts: filled(literal(n))}
	case *ast.Identifier:
		return c.identifier(n.Name.String())
	case *ast.DotExpression:
		return c.dot(n)
	case *ast.BracketExpression:
		return c.item(c.list(n.Left), c.number(n.Member))
	case *ast.CallExpression:
		return c.call(n)
	case *ast.UnaryExpression:
		return c.unary(n)
	case *ast.BinaryExpression:
		if n.Operator == token.LOGICAL_AND || n.Operator == token.LOGICAL_OR {
			return c.logical(n, func(side ast.Expression) *mask {
				test := c.expression(side).test
				require(test != nil)
				return test
			})
		}
		return c.operate(n.Operator, c.expression(n.Left), c.expression(n.Right))
	case *ast.ConditionalExpression:
		holds, yes := c.test(n.Test), c.expression(n.Consequent)
		out := c.copyOf(c.expression(n.Alternate))
		take := out.taking(yes)
		c.emit(func(r *run) { take(*holds & r.live) })
		return out
	}
	panic(unsupported{})
}

// literal returns a text that is written out, in ASCII, so that it compares as JavaScript's would.
func literal(n ast.Expression) string {
	text, ok := n.(*ast.StringLiteral)
	require(ok && text.Value.AsUtf16() == nil)
	return text.Value.String()
}

func (c *compiler) number(n ast.Expression) *numbers {
	o := c.expression(n)
	require(o.numbers != nil)
	return o.numbers
}

// test compiles an expression of which only the truth counts.
func (c *compiler) test(n ast.Expression) *mask {
	defer c.descend()()
	if n, ok := n.(*ast.BinaryExpression); ok && (n.Operator == token.LOGICAL_AND || n.Operator == token.LOGICAL_OR) {
		return c.logical(n, c.test).test
	}
	return c.truth(c.expression(n))
}

// logical works out its right side only for the lanes that need it, so that a guard keeps the others from dropping out.
func (c *compiler) logical(n *ast.BinaryExpression, side func(ast.Expression) *mask) operand {
	var second *mask
	first, out := side(n.Left), new(mask)
	steps := c.block(func() { second = side(n.Right) })
	decides := -bit(n.Operator == token.LOGICAL_OR) // what the first must be for the second not to matter
	c.emit(func(r *run) {
		live, open := r.live, *first^decides
		r.block(steps, live&open)
		*out, r.live = *first&^open|*second&open, live&r.valid
	})
	return operand{test: out}
}

func (c *compiler) identifier(text string) operand {
	if declared := c.scope.find(text); declared != nil {
		require(declared.operand != operand{})
		return declared.operand
	}
	n, known := constants[text]
	require(known)
	return operand{numbers: filled(n)}
}

func (c *compiler) unary(n *ast.UnaryExpression) operand {
	switch n.Operator {
	case token.NOT:
		return c.not(c.test(n.Operand))
	case token.PLUS:
		return operand{numbers: c.number(n.Operand)}
	}
	require(n.Operator == token.MINUS)
	return c.operate(token.MULTIPLY, operand{numbers: c.number(n.Operand)}, operand{numbers: filled(-1.0)})
}

func (c *compiler) dot(n *ast.DotExpression) operand {
	key := n.Identifier.Name.String()
	if h := c.home(n); h != nil {
		return h.operand
	}
	switch c.free(n.Left) {
	case "Math":
		constant, known := vm.MathConstants[key]
		require(known)
		return operand{numbers: filled(constant)}
	case "vars":
		return c.variable(key)
	case "runtime":
		return c.clock(key)
	}
	if key == "length" {
		return c.length(c.list(n.Left))
	}
	of := c.expression(n.Left)
	if axis, is := axes[key]; is && of.point != nil {
		return operand{numbers: &of.point[axis]}
	}
	return c.poseOf(of.things, key)
}

var axes = map[string]int{"x": 0, "y": 1}

func (c *compiler) call(n *ast.CallExpression) operand {
	args := n.ArgumentList
	numbers := func() (list []*numbers) {
		for _, arg := range args {
			list = append(list, c.number(arg))
		}
		return list
	}
	if dot, ok := n.Callee.(*ast.DotExpression); ok && c.free(dot.Left) == "Math" {
		return c.math(dot.Identifier.Name.String(), numbers())
	} else if ok && c.free(dot.Left) == "input" {
		return c.input(dot.Identifier.Name.String(), args)
	}
	switch called := c.free(n.Callee); {
	case called == "find" && len(args) == 1:
		return c.find(literal(args[0]))
	case called == "distance" && len(args) == 2:
		return c.distance(args[0], args[1])
	case ofThree[called] != nil && len(args) == 3:
		do, of := ofThree[called], numbers()
		return c.each(func(i int) float64 { return do(of[0][i], of[1][i], of[2][i]) })
	}
	return c.inline(c.scope.find(syntax.Name(n.Callee)), args)
}

var ofThree = map[string]func(a, b, c float64) float64{"clamp": vm.Clamp, "lerp": vm.Lerp}

// inline compiles a call of one of the script's own functions, if all that it does is give an expression.
func (c *compiler) inline(called *name, args []ast.Expression) operand {
	require(called != nil)
	params, result := formula(called.function)
	require(params.Rest == nil && len(params.List) == len(args))
	within := called.within.inner()
	for i, param := range params.List {
		require(param.Initializer == nil && syntax.Name(param.Target) != "")
		within.names[syntax.Name(param.Target)] = &name{operand: c.expression(args[i])}
	}
	defer func(outer *scope) { c.scope = outer }(c.scope)
	c.scope = within
	return c.expression(result)
}

// formula returns the parameters of a function, and the one expression that it gives.
func formula(function ast.Node) (params *ast.ParameterList, result ast.Expression) {
	var body ast.Node
	switch f := function.(type) {
	case *ast.FunctionLiteral:
		require(!f.Async && !f.Generator)
		params, body = f.ParameterList, f.Body
	case *ast.ArrowFunctionLiteral:
		require(!f.Async)
		params, body = f.ParameterList, f.Body
	}
	switch body := body.(type) {
	case *ast.ExpressionBody:
		return params, body.Expression
	case *ast.BlockStatement:
		if len(body.List) == 1 {
			if last, ok := body.List[0].(*ast.ReturnStatement); ok {
				return params, last.Argument
			}
		}
	}
	panic(unsupported{})
}
