package script

import (
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"

	"diorama/runtime/script/internal/syntax"
	"diorama/runtime/script/internal/vm"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// Expect evaluates a test on the scene. If it is false, compared shows the values of the
// comparison that decided it, as in `26 == 30`, or else the test's own value.
func Expect(w *world.World, source string) (ok bool, compared string, err error) {
	tree, err := syntax.Parse(source, syntax.Expression)
	if err != nil {
		return false, "", err
	}
	statement := tree.Return()
	statement.Argument = seen("", watchComparisons(statement.Argument))
	p, err := build(tree, Scope{}, false)
	if err != nil {
		return false, "", err
	}
	extras := &vm.Extras{}
	result, err := execute(w, func(c *world.Call) { c.Result = value.Bool(p.script.Truth(c, extras)) })
	if err != nil || result.Bool() {
		return result.Bool(), "", err
	}
	return false, lastComparison(w, extras.Seen), nil
}

// watchComparisons makes each side of the comparisons that a test is made of report its value.
func watchComparisons(e ast.Expression) ast.Expression {
	if not, ok := e.(*ast.UnaryExpression); ok && not.Operator == token.NOT {
		not.Operand = watchComparisons(not.Operand)
		return e
	}
	if binary, ok := e.(*ast.BinaryExpression); ok {
		switch binary.Operator {
		case token.LOGICAL_AND, token.LOGICAL_OR:
			binary.Left, binary.Right = watchComparisons(binary.Left), watchComparisons(binary.Right)
			return e
		case token.EQUAL, token.NOT_EQUAL, token.STRICT_EQUAL, token.STRICT_NOT_EQUAL,
			token.LESS, token.LESS_OR_EQUAL, token.GREATER, token.GREATER_OR_EQUAL:
			binary.Left, binary.Right = seen("", binary.Left), seen(binary.Operator.String(), binary.Right)
			return e
		}
	}
	return seen("", e)
}

// seen makes an expression report its value, after the operator that it is the right side of, if any.
func seen(operator string, e ast.Expression) ast.Expression {
	at := e.Idx0()
	return &ast.CallExpression{Callee: &ast.Identifier{Name: vm.SeenName, Idx: at}, LeftParenthesis: at, RightParenthesis: at,
		ArgumentList: []ast.Expression{e, syntax.StringLiteral(operator, at)}}
}

// lastComparison shows what was seen last before the whole test's value.
func lastComparison(w *world.World, seen []vm.Seen) string {
	show := func(s vm.Seen) string {
		if kind := s.Value.Kind(); kind == value.KindAbsent || kind == value.KindNumber {
			return Literal(s.Value)
		}
		return JSON(w, s.Value)
	}
	last := seen[len(seen)-2]
	if last.Operator == "" {
		return show(last)
	}
	return show(seen[len(seen)-3]) + " " + last.Operator + " " + show(last)
}
