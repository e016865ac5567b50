package compile

import (
	"slices"
	"strings"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/unistring"

	"diorama/runtime/script/internal/vm"
)

func spreads(args []ast.Expression) bool {
	return slices.ContainsFunc(args, func(e ast.Expression) bool { _, ok := e.(*ast.SpreadElement); return ok })
}

func (c *compiler) call(n *ast.CallExpression) expr {
	if e, ok := c.builtIn(n); ok {
		return e
	}
	if name := c.free(n.Callee); name != "" {
		if !vm.IsContextName(name) {
			return c.lent(n, "", name)
		}
		return c.methodCall(n, c.constant(vm.Context()), &ast.Identifier{Name: unistring.String(name), Idx: n.Idx0()})
	}
	switch callee := n.Callee.(type) {
	case *ast.DotExpression:
		if name := c.free(callee.Left); name != "" && (vm.ContextValue(name) == nil || name == "Math") {
			return c.lent(n, name, callee.Identifier.Name.String())
		}
		return c.methodCall(n, c.expression(callee.Left), &callee.Identifier)
	case *ast.Identifier:
		if v := c.resolve(callee); v != nil && v.function != nil && !spreads(n.ArgumentList) {
			return c.callByName(n, v)
		}
	case *ast.BracketExpression:
		var steps []step
		this := c.spill(&steps, c.expression(callee.Left))
		key := c.spill(&steps, c.expression(callee.Member))
		return after(steps, c.apply(n, this, key, callee.LeftBracket))
	case *ast.Optional, *ast.OptionalChain:
		c.decline(n, "?.()")
	}
	f, args, at := c.expression(n.Callee).value(), c.arguments(n.ArgumentList), n.LeftParenthesis
	return dynamic(func(m machine) vm.Val {
		callee := f(m)
		given, room := args.push(m)
		m.At = at
		result := m.Apply(callee, vm.Val{}, given)
		m.Pop(room)
		return result
	})
}

// lent compiles a call of one of JavaScript's own functions that has no closure here.
func (c *compiler) lent(n *ast.CallExpression, object, name string) expr {
	call := vm.Lent(object, name)
	if call == nil {
		c.decline(n, "%s", strings.TrimPrefix(object+"."+name, "."))
	}
	args, at := c.arguments(n.ArgumentList), n.LeftParenthesis
	return dynamic(func(m machine) vm.Val {
		given, room := args.push(m)
		m.At = at
		result := call(m, given)
		m.Pop(room)
		return result
	})
}

// apply compiles a call of a method whose name is worked out as the script runs.
func (c *compiler) apply(n *ast.CallExpression, this, key expr, keyAt file.Idx) expr {
	holder, name, args, at := this.value(), key.value(), c.arguments(n.ArgumentList), n.LeftParenthesis
	return dynamic(func(m machine) vm.Val {
		m.At = keyAt
		callee := m.Index(holder(m), name(m))
		given, room := args.push(m)
		m.At = at
		result := m.ApplyMember(callee, holder(m), name(m), given)
		m.Pop(room)
		return result
	})
}

// arguments is the compiled arguments of a call.
type arguments struct {
	each     []boxed
	spread   func(machine) *vm.Array
	constant []vm.Val // if every one is
}

func (c *compiler) arguments(nodes []ast.Expression) *arguments {
	c.effects++
	if spreads(nodes) {
		return &arguments{spread: c.list(nodes)}
	}
	args := &arguments{}
	for _, n := range nodes {
		e := c.expression(n)
		if args.each = append(args.each, e.value()); e.constant != nil {
			args.constant = append(args.constant, *e.constant)
		}
	}
	if len(args.constant) < len(nodes) {
		args.constant = nil
	}
	return args
}

// push evaluates the arguments, which nobody may change. The caller must Pop the room.
func (a *arguments) push(m machine) (given, room []vm.Val) {
	if a.constant != nil {
		return a.constant, nil
	} else if a.spread != nil {
		return a.spread(m).Items(), nil
	}
	room = m.Push(len(a.each))
	for i, arg := range a.each {
		room[i] = arg(m)
	}
	return room, room
}

// callSite is a call of a method whose name is known.
type callSite struct {
	method     *vm.Method
	holder     boxed
	at, nameAt file.Idx
}

// check raises the error of calling a method on null or undefined, which comes before the arguments run.
func (s *callSite) check(m machine, this vm.Val) {
	if this.Nullish() {
		s.method.Fail(m, s.nameAt)
	}
}

func (c *compiler) methodCall(n *ast.CallExpression, of expr, name *ast.Identifier) expr {
	method, builtIn := vm.NewMethod(name.Name.String())
	if !builtIn {
		c.called = append(c.called, name)
	}
	s := &callSite{method, of.value(), n.LeftParenthesis, name.Idx}
	if e, ok := c.hostCall(n, name.Name.String(), s); ok {
		return e
	}
	args := c.arguments(n.ArgumentList)
	if of.constant != nil && len(args.constant) == len(n.ArgumentList) && method.OfHost(*of.constant) != nil {
		this, call := *of.constant, method.OfHost(*of.constant)
		return dynamic(func(m machine) vm.Val { m.At = s.at; method.Select(m); return call(m, this, args.constant) })
	}
	if len(n.ArgumentList) == len(args.constant) {
		return dynamic(func(m machine) vm.Val {
			this := s.holder(m)
			s.check(m, this)
			m.At = s.at
			return method.Call(m, this, args.constant)
		})
	}
	return dynamic(func(m machine) vm.Val {
		this := s.holder(m)
		s.check(m, this)
		given, room := args.push(m)
		m.At = s.at
		result := method.Call(m, this, given)
		m.Pop(room)
		return result
	})
}

func (c *compiler) construct(n *ast.NewExpression) expr {
	if c.free(n.Callee) != "Array" || len(n.ArgumentList) != 1 || spreads(n.ArgumentList) {
		c.decline(n, "new %s", c.tree.Text(n.Callee))
	}
	return withValue(c.expression(n.ArgumentList[0]), n.New, machine.EmptyArray)
}

// withValue compiles a function of one value.
func withValue(e expr, at file.Idx, f func(machine, vm.Val) vm.Val) expr {
	val := e.value()
	return dynamic(func(m machine) vm.Val { v := val(m); m.At = at; return f(m, v) })
}
