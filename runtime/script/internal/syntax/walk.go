package syntax

import (
	"reflect"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/unistring"
)

// Visitor is told of each node in a tree. Either function may be nil.
type Visitor struct {
	// Enter is called before a node's children.
	Enter func(ast.Node)
	// Leave is called after them. Where the tree has room for any expression or statement,
	// what it returns takes the node's place.
	Leave func(ast.Node) ast.Node
}

// Walk visits n and everything under it. The names of properties, which are
// not expressions, are not visited.
func (v Visitor) Walk(n ast.Node) { v.slot(reflect.ValueOf(n)) }

// Inspect calls f for n and everything under it, parents first.
func Inspect(n ast.Node, f func(ast.Node)) { Visitor{Enter: f}.Walk(n) }

func (v Visitor) slot(slot reflect.Value) {
	switch slot.Kind() {
	case reflect.Slice:
		for i := range slot.Len() {
			v.slot(slot.Index(i))
		}
	case reflect.Struct:
		v.fields(slot)
	case reflect.Interface, reflect.Pointer:
		if slot.IsNil() {
			return
		}
		if n, ok := slot.Interface().(ast.Node); ok {
			v.node(n, slot)
		}
	}
}

func (v Visitor) node(n ast.Node, slot reflect.Value) {
	if _, repeated := n.(*ast.VariableDeclaration); repeated {
		return // a function's list of its var statements
	}
	if v.Enter != nil {
		v.Enter(n)
	}
	v.fields(reflect.ValueOf(n).Elem())
	if v.Leave == nil {
		return
	}
	if other := v.Leave(n); other != n && slot.CanSet() && reflect.TypeOf(other).AssignableTo(slot.Type()) {
		slot.Set(reflect.ValueOf(other))
	}
}

func (v Visitor) fields(n reflect.Value) {
	for i := range n.NumField() {
		v.slot(n.Field(i))
	}
}

func depth(root ast.Node) int {
	now, deepest := 0, 0
	Visitor{
		Enter: func(ast.Node) { now++; deepest = max(deepest, now) },
		Leave: func(n ast.Node) ast.Node { now--; return n },
	}.Walk(root)
	return deepest
}

// Name returns the name of an identifier, or "" for any other expression.
func Name(e ast.Node) string {
	if id, ok := e.(*ast.Identifier); ok {
		return id.Name.String()
	}
	return ""
}

// Text returns the value of a string literal, or of a template with nothing substituted.
func Text(e ast.Node) (string, bool) {
	switch e := e.(type) {
	case *ast.StringLiteral:
		return e.Value.String(), true
	case *ast.TemplateLiteral:
		if e.Tag == nil && len(e.Elements) == 1 {
			return e.Elements[0].Parsed.String(), true
		}
	}
	return "", false
}

// Number returns the value of a number literal that is no BigInt.
func Number(e ast.Node) (float64, bool) {
	if literal, ok := e.(*ast.NumberLiteral); ok {
		switch n := literal.Value.(type) {
		case int64:
			return float64(n), true
		case float64:
			return n, true
		}
	}
	return 0, false
}

// Bare returns e without the marks of optional chaining around it.
func Bare(e ast.Expression) ast.Expression {
	for {
		switch inner := e.(type) {
		case *ast.Optional:
			e = inner.Expression
		case *ast.OptionalChain:
			e = inner.Expression
		default:
			return e
		}
	}
}

// StringLiteral returns a node for some text.
func StringLiteral(text string, at file.Idx) *ast.StringLiteral {
	return &ast.StringLiteral{Idx: at, Value: unistring.NewFromString(text)}
}

// IsFunction reports whether e is a function that is written out.
func IsFunction(e ast.Expression) bool {
	switch e.(type) {
	case *ast.FunctionLiteral, *ast.ArrowFunctionLiteral:
		return true
	}
	return false
}
