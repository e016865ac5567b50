package compile

import (
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"

	"diorama/runtime/script/internal/vm"
)

// binder gives a value to one name, or other target, of a pattern.
type binder func(target ast.Expression, e expr) []step

// initialise returns the binder for a declaration, whose names are set from one place to another.
func (c *compiler) initialise(from, to file.Idx) binder {
	return func(target ast.Expression, e expr) []step {
		v := c.lookUp(target.(*ast.Identifier).Name.String())
		v.ready = append(v.ready, span{from, to})
		return []step{c.write(v, e)}
	}
}

// bind gives e to a target, taking it apart if the target is a pattern.
func (c *compiler) bind(target ast.Expression, e expr, give binder) []step {
	switch target := target.(type) {
	case *ast.AssignExpression:
		return c.bind(target.Left, c.orDefault(e, target.Right), give)
	case *ast.ArrayPattern:
		return c.bindItems(target, e, give)
	case *ast.ObjectPattern:
		return c.bindProperties(target, e, give)
	}
	return give(target, e)
}

// orDefault gives the fallback, if there is one, in place of undefined.
func (c *compiler) orDefault(e expr, fallback ast.Expression) expr {
	if fallback == nil {
		return e
	}
	val, otherwise := e.value(), c.expression(fallback).value()
	return dynamic(func(m machine) vm.Val {
		if v := val(m); v.Kind != vm.KindUndefined {
			return v
		}
		return otherwise(m)
	})
}

func (c *compiler) bindItems(pattern *ast.ArrayPattern, e expr, give binder) (steps []step) {
	if pattern.Rest != nil {
		c.decline(pattern, "... in a pattern")
	}
	val, at := e.value(), pattern.LeftBracket
	list := c.spill(&steps, dynamic(func(m machine) vm.Val { v := val(m); m.At = at; return m.Iterate(v).Val() })).val
	for i, element := range pattern.Elements {
		if element != nil {
			steps = append(steps, c.bind(element, dynamic(func(m machine) vm.Val { return list(m).Array().At(m, i) }), give)...)
		}
	}
	return steps
}

func (c *compiler) bindProperties(pattern *ast.ObjectPattern, e expr, give binder) (steps []step) {
	if pattern.Rest != nil {
		c.decline(pattern, "... in a pattern")
	}
	val, at := e.value(), pattern.LeftBrace
	whole := c.spill(&steps, dynamic(func(m machine) vm.Val {
		v := val(m)
		if v.Nullish() {
			m.At = at
			m.Throw("TypeError", "Value is not object coercible")
		}
		return v
	}))
	for _, p := range pattern.Properties {
		switch p := p.(type) {
		case *ast.PropertyShort:
			steps = append(steps, give(&p.Name, c.orDefault(property(whole, p.Name.Name.String(), at), p.Initializer))...)
		case *ast.PropertyKeyed:
			steps = append(steps, c.bind(p.Value, index(whole, c.expression(p.Key), at), give)...)
		}
	}
	return steps
}
