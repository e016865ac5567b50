package script

import (
	"github.com/dop251/goja/ast"

	"diorama/runtime/script/internal/syntax"
)

// This file finds the variable that each identifier of a script means, and all that the variable is given.

// variable is one that a script declares.
type variable struct {
	sources []source
	shape   shape
	known   bool // shape is worked out, or is being
	// becomes is the record or list that it is later stored as, as in "const row = {}; self.rows.push(row)".
	becomes shape
}

// source works out the shape of something that a variable is given.
type source func() shape

func unknown() shape { return shape{} }

// block is one scope of a script.
type block struct {
	outer *block
	node  ast.Node
	names map[string]*variable
}

// patternKey is a key of a destructuring pattern, which reads a member of something.
type patternKey struct {
	key
	of source
}

type binder struct {
	*finder
	block     *block
	bound     map[*ast.Binding]bool            // those that their function or loop has dealt with
	callbacks map[ast.Node]*ast.CallExpression // by the function that it is given, or that it calls
	later     []func()                         // waits until every name is declared
}

func (f *finder) bind() {
	b := &binder{finder: f, bound: map[*ast.Binding]bool{}, callbacks: map[ast.Node]*ast.CallExpression{}}
	syntax.Visitor{Enter: b.enter, Leave: b.leave}.Walk(f.tree.Function)
	for _, do := range b.later {
		do()
	}
}

func (b *binder) open(n ast.Node) { b.block = &block{outer: b.block, node: n} }

func (b *binder) leave(n ast.Node) ast.Node {
	if b.block.node == n {
		b.block = b.block.outer
	}
	return n
}

func (b *binder) enter(n ast.Node) {
	switch n := n.(type) {
	case *ast.Identifier:
		b.blocks[n] = b.block
	case *ast.PropertyShort:
		b.blocks[&n.Name] = b.block
	case *ast.FunctionLiteral:
		if n.Name != nil {
			b.define(n.Name, unknown)
		}
		b.function(n, n.ParameterList, n.DeclarationList)
	case *ast.ArrowFunctionLiteral:
		b.function(n, n.ParameterList, n.DeclarationList)
	case *ast.ClassLiteral:
		if n.Name != nil {
			b.define(n.Name, unknown)
		}
	case *ast.BlockStatement, *ast.ForStatement, *ast.SwitchStatement:
		b.open(n)
	case *ast.CatchStatement:
		b.open(n)
		b.define(n.Parameter, unknown)
	case *ast.ForInStatement:
		b.loop(n, n.Into, unknown)
	case *ast.ForOfStatement:
		b.loop(n, n.Into, func() shape { return b.shapeOf(n.Source).item() })
	case *ast.Binding:
		if !b.bound[n] {
			b.declare(n.Target)
		}
		b.assign(n.Target, n.Initializer)
	case *ast.AssignExpression:
		b.assign(n.Left, n.Right)
	case *ast.CallExpression:
		b.callbacks[n.Callee] = n
		for _, arg := range n.ArgumentList {
			b.callbacks[arg] = n
		}
	}
}

func (b *binder) function(n ast.Node, params *ast.ParameterList, vars []*ast.VariableDeclaration) {
	b.open(n)
	for i, param := range params.List {
		b.bound[param] = true
		b.define(param.Target, func() shape { return b.callbackParam(b.callbacks[n], n, i) })
	}
	b.define(params.Rest, unknown)
	for _, declaration := range vars {
		for _, binding := range declaration.List {
			b.bound[binding] = true
			b.declare(binding.Target)
		}
	}
}

func (b *binder) loop(n ast.Node, into ast.ForInto, each source) {
	b.open(n)
	switch into := into.(type) {
	case *ast.ForDeclaration:
		b.define(into.Target, each)
	case *ast.ForIntoVar:
		b.give(into.Binding.Target, each)
	case *ast.ForIntoExpression:
		b.give(into.Expression, each)
	}
}

func (b *binder) declare(target ast.Node) {
	syntax.Bound(target, func(id *ast.Identifier) {
		if b.block.names == nil {
			b.block.names = map[string]*variable{}
		}
		if name := id.Name.String(); b.block.names[name] == nil {
			b.block.names[name] = &variable{}
		}
	})
}

func (b *binder) define(target ast.Node, from source) {
	b.declare(target)
	b.give(target, from)
}

func (b *binder) assign(target ast.Node, value ast.Expression) {
	if !isNothing(value) {
		b.give(target, func() shape { return b.shapeOf(value) })
	}
}

// give notes a source of each variable in a target, which may be a pattern.
func (b *binder) give(target ast.Node, from source) {
	switch target := target.(type) {
	case *ast.Identifier:
		scope := b.block
		b.later = append(b.later, func() {
			if v := scope.find(target.Name.String()); v != nil {
				v.sources = append(v.sources, from)
			}
		})
	case *ast.AssignExpression: // with a default
		b.give(target.Left, from)
	case *ast.ArrayPattern:
		for _, element := range target.Elements {
			b.give(element, func() shape { return from().item() })
		}
		b.give(target.Rest, from)
	case *ast.ObjectPattern:
		for _, k := range keysOf(target.Properties) {
			b.patterns = append(b.patterns, patternKey{k, from})
			b.give(k.value, func() shape { return b.member(from(), k.name) })
		}
		b.give(target.Rest, from)
	}
}

func (b *block) find(name string) *variable {
	for ; b != nil; b = b.outer {
		if v := b.names[name]; v != nil {
			return v
		}
	}
	return nil
}

// variableOf returns the script's own variable that an expression is, or nil.
func (f *finder) variableOf(e ast.Node) *variable {
	if id, ok := e.(*ast.Identifier); ok {
		return f.blocks[id].find(id.Name.String())
	}
	return nil
}

// key is a plain key of an object literal or pattern.
type key struct {
	name     string
	property ast.Node // all of it
	node     ast.Node // the key alone, or all of a shorthand property
	value    ast.Expression
}

func keysOf(properties []ast.Property) (keys []key) {
	for _, p := range properties {
		switch p := p.(type) {
		case *ast.PropertyShort:
			keys = append(keys, key{p.Name.Name.String(), p, p, &p.Name})
		case *ast.PropertyKeyed:
			if name, ok := syntax.Text(p.Key); ok {
				keys = append(keys, key{name, p, p.Key, p.Value})
			}
		}
	}
	return keys
}

func isNothing(e ast.Expression) bool {
	_, null := e.(*ast.NullLiteral)
	return e == nil || null || syntax.Name(e) == "undefined"
}
