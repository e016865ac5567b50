package sentence

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"

	"diorama/runtime/script/internal/syntax"
	"diorama/runtime/value"
)

// longest is the most bytes of an expression that can be a sentence.
const longest = 2000

// Read returns the Term of an expression, given without its "=", and reports whether it has one.
// One with a comment has none, since writing it again would lose that.
func Read(source string) (Term, bool) {
	if len(source) > longest {
		return Term{}, false
	}
	e, ok := parse(source)
	if !ok {
		return Term{}, false
	}
	t, ok := read(e)
	comments := func(code string) int { return strings.Count(code, "//") + strings.Count(code, "/*") }
	return t, ok && (comments(source) == 0 || comments(source) <= comments(t.Source()))
}

// holders are the names whose members read as words of their own.
var holders = []string{"self", "vars", "params", "event", "tables"}

// unspoken are the names that mean nothing to a reader. JavaScript's own, which start with a capital, are such too.
var unspoken = strings.Fields("ctx runtime input components instance definition console undefined arguments")

func read(e ast.Expression) (Term, bool) {
	if v, ok := constant(e); ok {
		return literal(v), true
	}
	of, name, isMember := asMember(e)
	if isMember {
		if holder := syntax.Name(of); slices.Contains(holders, holder) {
			return named(holder).member(name), true
		}
		if t, ok := readField(of, name); ok {
			return t, true
		}
	}
	if _, bracket := e.(*ast.BracketExpression); !bracket || !isMember {
		if m := matching(e); m != nil {
			return m.term()
		}
	}
	if isMember {
		t, ok := read(of)
		return t.member(name), ok
	}
	name = syntax.Name(e)
	return named(name), name != "" && !unicode.IsUpper([]rune(name)[0]) && !slices.Contains(unspoken, name)
}

func asMember(e ast.Expression) (of ast.Expression, name string, ok bool) {
	switch e := e.(type) {
	case *ast.DotExpression:
		return e.Left, e.Identifier.Name.String(), true
	case *ast.BracketExpression:
		name, ok = syntax.Text(e.Member)
		return e.Left, name, ok
	}
	return nil, "", false
}

// readField reads a member of get('component'), on any Thing.
func readField(of ast.Expression, name string) (Term, bool) {
	call, ok := of.(*ast.CallExpression)
	if !ok || len(call.ArgumentList) != 1 {
		return Term{}, false
	}
	t := Term{Kind: Field, Name: name}
	if t.Component, ok = syntax.Text(call.ArgumentList[0]); !ok || syntax.Name(call.Callee) == "get" {
		return t, ok
	}
	if on, method, ok := asMember(call.Callee); ok && method == "get" {
		owner, ok := read(on)
		t.Parts = []Term{owner}
		return t, ok
	}
	return Term{}, false
}

// constant returns the value of a number, a text, true, false, null, or a list of those.
func constant(e ast.Expression) (value.Value, bool) {
	switch e := e.(type) {
	case *ast.NumberLiteral:
		n, ok := syntax.Number(e)
		return value.Num(n), ok && !math.IsInf(n, 0)
	case *ast.UnaryExpression:
		if v, ok := constant(e.Operand); ok && e.Operator == token.MINUS && v.Num() > 0 {
			return value.Num(-v.Num()), true
		}
	case *ast.StringLiteral:
		return value.Str(e.Value.String()), true
	case *ast.BooleanLiteral:
		return value.Bool(e.Value), true
	case *ast.NullLiteral:
		return value.Null(), true
	case *ast.ArrayLiteral:
		items := make([]value.Value, len(e.Value))
		for i, item := range e.Value {
			v, ok := constant(item)
			if items[i] = v; !ok {
				return v, false
			}
		}
		return value.List(items...), true
	}
	return value.Value{}, false
}

// match is some code that has the form of an Operation's.
type match struct {
	*Operation
	parts []ast.Expression
	it    string
}

func matching(e ast.Expression) *match {
	var found *match
	var room [4]ast.Expression
	for _, o := range operations {
		if m := (match{Operation: o, parts: room[:len(o.Slots)]}); (found == nil || o.first) && m.fits(o.pattern, e) {
			found = &match{o, slices.Clone(m.parts), m.it}
		}
	}
	return found
}

func (m *match) term() (Term, bool) {
	t := m.Blank()
	t.Name = m.it
	for i, e := range m.parts {
		var ok bool
		if t.Parts[i], ok = read(e); !ok {
			return t, false
		}
	}
	return t, true
}

// fits compares code with a part of the pattern, and notes what stands in each slot.
func (m *match) fits(pattern, e ast.Expression) bool {
	if want, ok := constant(pattern); ok {
		got, ok := constant(e)
		return ok && got.Equal(want)
	}
	switch p := pattern.(type) {
	case *ast.Identifier:
		name, isSlot := strings.CutPrefix(p.Name.String(), "$")
		if isSlot {
			m.parts[m.slot(name)] = e
		}
		return isSlot || syntax.Name(e) == name
	case *ast.BinaryExpression:
		e, ok := e.(*ast.BinaryExpression)
		return ok && e.Operator == p.Operator && m.fits(p.Left, e.Left) && m.fits(p.Right, e.Right)
	case *ast.UnaryExpression:
		e, ok := e.(*ast.UnaryExpression)
		return ok && e.Operator == p.Operator && m.fits(p.Operand, e.Operand)
	case *ast.ConditionalExpression:
		e, ok := e.(*ast.ConditionalExpression)
		return ok && m.fits(p.Test, e.Test) && m.fits(p.Consequent, e.Consequent) && m.fits(p.Alternate, e.Alternate)
	case *ast.DotExpression:
		e, ok := e.(*ast.DotExpression)
		return ok && e.Identifier.Name == p.Identifier.Name && m.fits(p.Left, e.Left)
	case *ast.BracketExpression:
		e, ok := e.(*ast.BracketExpression)
		return ok && m.fits(p.Left, e.Left) && m.fits(p.Member, e.Member)
	case *ast.CallExpression:
		e, ok := e.(*ast.CallExpression)
		return ok && m.fits(p.Callee, e.Callee) && slices.EqualFunc(p.ArgumentList, e.ArgumentList, m.fits)
	case *ast.ArrowFunctionLiteral:
		_, want := arrow(p)
		it, body := arrow(e)
		m.it = it
		return it != "" && m.fits(want, body)
	}
	return false
}

// arrow returns the parameter and the body of a function such as card => card.cost, or "" for other code.
func arrow(e ast.Expression) (parameter string, body ast.Expression) {
	f, ok := e.(*ast.ArrowFunctionLiteral)
	if !ok || f.Async || len(f.ParameterList.List) != 1 || f.ParameterList.Rest != nil || f.ParameterList.List[0].Initializer != nil {
		return "", nil
	}
	if concise, ok := f.Body.(*ast.ExpressionBody); ok {
		return syntax.Name(f.ParameterList.List[0].Target), concise.Expression
	}
	return "", nil
}
