package syntax

import "github.com/dop251/goja/ast"

// Cost estimates the work of running some code once, in turns of an empty loop. It is at least 1.
// What may be skipped counts a quarter.
func Cost(code ast.Node) int {
	const whole = 64
	total, branches := 0, 0
	Visitor{
		Enter: func(n ast.Node) {
			cost := whole * 3 / 8
			switch n.(type) {
			case *ast.CallExpression, *ast.NewExpression, *ast.ObjectLiteral, *ast.ArrayLiteral:
				cost = whole * 2
			}
			if total += cost >> (2 * branches); isBranch(n) {
				branches++
			}
		},
		Leave: func(n ast.Node) ast.Node {
			if isBranch(n) {
				branches--
			}
			return n
		},
	}.Walk(code)
	return 1 + total/whole
}

func isBranch(n ast.Node) bool {
	switch n.(type) {
	case *ast.IfStatement, *ast.CaseStatement, *ast.ConditionalExpression, *ast.FunctionLiteral, *ast.ArrowFunctionLiteral:
		return true
	}
	return false
}
