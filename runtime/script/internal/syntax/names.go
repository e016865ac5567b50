package syntax

import (
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"
	"github.com/dop251/goja/unistring"
)

// TakeAsParameters makes parameters of those names that the script only reads, and returns them.
// goja reaches a parameter much sooner than a global.
func (t *Tree) TakeAsParameters(names, except []string) (taken []string) {
	used, changed := map[string]bool{}, Declared(t.Function)
	change := func(id *ast.Identifier) { changed[id.Name.String()] = true }
	Inspect(t.Function, func(n ast.Node) {
		switch n := n.(type) {
		case *ast.Identifier:
			used[n.Name.String()] = true
		case *ast.AssignExpression:
			Bound(n.Left, change)
		case *ast.ForIntoExpression:
			Bound(n.Expression, change)
		case *ast.UnaryExpression:
			if n.Operator == token.INCREMENT || n.Operator == token.DECREMENT {
				Bound(n.Operand, change)
			}
		}
	})
	for _, name := range names {
		if used[name] && !changed[name] && !used["arguments"] && !slices.Contains(except, name) {
			parameter := &ast.Binding{Target: &ast.Identifier{Name: unistring.String(name), Idx: t.start}}
			t.Function.ParameterList.List, taken = append(t.Function.ParameterList.List, parameter), append(taken, name)
		}
	}
	return taken
}

// Bound calls f for each name that a declaration's target binds.
func Bound(target ast.Node, f func(*ast.Identifier)) {
	switch t := target.(type) {
	case *ast.Identifier:
		f(t)
	case *ast.Binding:
		Bound(t.Target, f)
	case *ast.AssignExpression:
		Bound(t.Left, f)
	case *ast.PropertyShort:
		f(&t.Name)
	case *ast.PropertyKeyed:
		Bound(t.Value, f)
	case *ast.ArrayPattern:
		for _, element := range t.Elements {
			Bound(element, f)
		}
		Bound(t.Rest, f)
	case *ast.ObjectPattern:
		for _, property := range t.Properties {
			Bound(property, f)
		}
		Bound(t.Rest, f)
	}
}

// Declared returns every name that is declared anywhere under root, in whatever scope.
func Declared(root ast.Node) map[string]bool {
	names := map[string]bool{}
	add := func(id *ast.Identifier) {
		if id != nil {
			names[id.Name.String()] = true
		}
	}
	Inspect(root, func(n ast.Node) {
		switch n := n.(type) {
		case *ast.Binding:
			Bound(n, add)
		case *ast.ParameterList:
			Bound(n.Rest, add)
		case *ast.ForDeclaration:
			Bound(n.Target, add)
		case *ast.CatchStatement:
			Bound(n.Parameter, add)
		case *ast.FunctionLiteral:
			add(n.Name)
		case *ast.ClassLiteral:
			add(n.Name)
		}
	})
	return names
}

// Mentions reports whether the tree uses any of some names.
func (t *Tree) Mentions(names []string) (found bool) {
	if len(names) == 0 {
		return false
	}
	Inspect(t.Function, func(n ast.Node) {
		if short, ok := n.(*ast.PropertyShort); ok {
			n = &short.Name
		}
		found = found || Name(n) != "" && slices.Contains(names, Name(n))
	})
	return found
}

// Within makes the properties of the object with some name look like variables to the script.
func (t *Tree) Within(object unistring.String) {
	t.Program.Body[0] = &ast.WithStatement{With: 1, Object: &ast.Identifier{Name: object, Idx: 1}, Body: t.Program.Body[0]}
}
