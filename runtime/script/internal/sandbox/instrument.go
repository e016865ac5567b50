package sandbox

import (
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/token"
	"github.com/dop251/goja/unistring"

	"diorama/runtime/script/internal/syntax"
)

// The hooks that Instrument calls. No script can spell these names.
const (
	turnHook = "%turn"
	sizeHook = "%size"
	// PowerHook stands for the operator **. The host must define it.
	PowerHook = "%power"
)

// shortText is the longest literal whose joining needs no check: goja spends more memory on the
// join than the text would take, so the watch on the heap sees it.
const shortText = 32

// Instrument changes a tree so that it reports to the Meter at each turn of a loop and each call,
// and has its strings measured where they are joined. It refuses what the sandbox cannot contain.
func Instrument(t *syntax.Tree) (err error) {
	refuse := func(at file.Idx, what string) {
		if err == nil {
			d := t.Errorf(at, "scripts cannot use %s", what)
			if what != "BigInt" {
				d.Hint = "to do something later, use a wait step or a timer"
			}
			err = d
		}
	}
	leave := func(n ast.Node) ast.Node {
		if what := forbidden(n); what != "" {
			refuse(n.Idx0(), what)
		}
		return instrument(n)
	}
	syntax.Visitor{Leave: leave}.Walk(t.Function.Body)
	return err
}

func forbidden(n ast.Node) string {
	switch n := n.(type) {
	case *ast.FunctionLiteral:
		if n.Async {
			return "async functions"
		}
		if n.Generator {
			return "generators"
		}
	case *ast.ArrowFunctionLiteral:
		if n.Async {
			return "async functions"
		}
	case *ast.NumberLiteral:
		if n.Literal[len(n.Literal)-1] == 'n' {
			return "BigInt"
		}
	}
	return ""
}

func instrument(n ast.Node) ast.Node {
	switch n := n.(type) {
	case *ast.IfStatement:
		if folds(n.Test) {
			n.Test = &ast.SequenceExpression{Sequence: []ast.Expression{hook(turnHook, n.If), n.Test}}
		}
	case *ast.WhileStatement:
		n.Body = afterTurn(n.While, n.Body)
	case *ast.DoWhileStatement:
		n.Body = afterTurn(n.Do, n.Body)
	case *ast.ForStatement:
		n.Body = afterTurn(n.For, n.Body)
	case *ast.ForInStatement:
		n.Body = afterTurn(n.For, n.Body)
	case *ast.ForOfStatement:
		n.Body = afterTurn(n.For, n.Body)
	case *ast.FunctionLiteral:
		n.Body.List = append([]ast.Statement{turn(n.Function)}, n.Body.List...)
	case *ast.ArrowFunctionLiteral:
		instrumentArrow(n)
	case *ast.SpreadElement:
		n.Expression = hook(sizeHook, n.Idx0(), n.Expression)
	case *ast.TemplateLiteral:
		if n.Tag == nil && len(n.Expressions) > 0 {
			return hook(sizeHook, n.OpenQuote, n)
		}
	case *ast.BinaryExpression:
		if n.Operator == token.PLUS && !small(n.Left) && !small(n.Right) {
			return hook(sizeHook, n.Idx0(), n)
		}
		if n.Operator == token.EXPONENT {
			return hook(PowerHook, n.Idx0(), n.Left, n.Right)
		}
	case *ast.AssignExpression:
		if n.Operator == token.EXPONENT {
			return raise(n)
		}
		if n.Operator == token.PLUS && !small(n.Right) {
			return hook(sizeHook, n.Idx0(), n)
		}
	}
	return n
}

// raise turns a[k] **= b into ((o, i) => o[i] = power(o[i], b))(a, k), which evaluates each part once.
func raise(n *ast.AssignExpression) ast.Expression {
	at := n.Idx0()
	body := &ast.AssignExpression{Operator: token.ASSIGN, Left: n.Left, Right: hook(PowerHook, at, n.Left, n.Right)}
	arrow := &ast.ArrowFunctionLiteral{Start: at, ParameterList: &ast.ParameterList{}, Body: &ast.ExpressionBody{Expression: body}}
	call := &ast.CallExpression{Callee: arrow, LeftParenthesis: at, RightParenthesis: at}
	pass := func(name unistring.String, part *ast.Expression) {
		if _, isSuper := (*part).(*ast.SuperExpression); !isSuper {
			call.ArgumentList = append(call.ArgumentList, *part)
			arrow.ParameterList.List = append(arrow.ParameterList.List, &ast.Binding{Target: &ast.Identifier{Name: name, Idx: at}})
			*part = &ast.Identifier{Name: name, Idx: at}
		}
	}
	switch target := n.Left.(type) {
	case *ast.DotExpression:
		pass("%object", &target.Left)
	case *ast.PrivateDotExpression:
		pass("%object", &target.Left)
	case *ast.BracketExpression:
		pass("%object", &target.Left)
		pass("%key", &target.Member)
	default:
		return body
	}
	return call
}

func instrumentArrow(n *ast.ArrowFunctionLiteral) {
	switch body := n.Body.(type) {
	case *ast.BlockStatement:
		body.List = append([]ast.Statement{turn(n.Start)}, body.List...)
	case *ast.ExpressionBody:
		body.Expression = &ast.SequenceExpression{Sequence: []ast.Expression{hook(turnHook, n.Start), body.Expression}}
	}
}

// folds reports whether goja may take a test as constant. That must be prevented, since
// it miscompiles a break or continue in the branch that it then drops.
func folds(e ast.Expression) bool {
	switch e := e.(type) {
	case *ast.BooleanLiteral, *ast.NumberLiteral, *ast.StringLiteral, *ast.NullLiteral, *ast.TemplateLiteral:
		return true
	case *ast.UnaryExpression:
		return folds(e.Operand)
	case *ast.BinaryExpression:
		return folds(e.Left)
	}
	return false
}

// small reports whether e is sure to be a number, a boolean or a short text.
func small(e ast.Expression) bool {
	switch e := e.(type) {
	case *ast.NumberLiteral, *ast.UnaryExpression:
		return true
	case *ast.StringLiteral:
		return len(e.Literal) <= shortText
	case *ast.BinaryExpression:
		switch e.Operator {
		case token.PLUS, token.LOGICAL_AND, token.LOGICAL_OR, token.COALESCE:
			return false
		}
		return true
	}
	return false
}

func hook(name unistring.String, at file.Idx, args ...ast.Expression) ast.Expression {
	return &ast.CallExpression{Callee: &ast.Identifier{Name: name, Idx: at}, LeftParenthesis: at, ArgumentList: args, RightParenthesis: at}
}

func turn(at file.Idx) ast.Statement { return &ast.ExpressionStatement{Expression: hook(turnHook, at)} }

func afterTurn(at file.Idx, body ast.Statement) ast.Statement {
	cost := &ast.NumberLiteral{Idx: at, Literal: "1", Value: int64(syntax.Cost(body))}
	return &ast.BlockStatement{LeftBrace: at, List: []ast.Statement{&ast.ExpressionStatement{Expression: hook(turnHook, at, cost)}, body}, RightBrace: at}
}
