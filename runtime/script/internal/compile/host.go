package compile

import (
	"github.com/dop251/goja/ast"

	"diorama/runtime/script/internal/syntax"
	"diorama/runtime/script/internal/vm"
	"diorama/runtime/world"
)

// subject returns the Thing that a call of get, run or check is for, or nil if v is no Thing.
func subject(m machine, v vm.Val) *world.Thing {
	switch v.Kind {
	case vm.KindThing:
		return v.Thing()
	case vm.KindContext:
		return m.OwnThing()
	}
	return nil
}

// hostCall compiles get('health'), run('health', 'damage', {amount: 1}) and check likewise, bare or as methods.
// Their names are looked up once, and the parameters never become an object. It reports false for any other call.
func (c *compiler) hostCall(n *ast.CallExpression, name string, site *callSite) (expr, bool) {
	var texts []string
	for _, arg := range n.ArgumentList {
		if text, ok := syntax.Text(arg); ok && len(texts) < 2 {
			texts = append(texts, text)
		} else {
			break
		}
	}
	switch rest := n.ArgumentList[len(texts):]; {
	case name == "get" && len(texts) == 1 && len(rest) == 0:
		c.effects++
		return site.get(texts[0]), true
	case (name == "run" || name == "check") && len(texts) == 2 && len(rest) <= 1:
		if keys, nodes, ok := plainParams(rest); ok {
			return site.invoke(vm.NewInvocation(name == "check", texts[0], texts[1], keys), c.arguments(nodes), len(rest) > 0), true
		}
	}
	return expr{}, false
}

// plainParams takes apart an object literal whose keys are all known and all differ, if there is one.
func plainParams(args []ast.Expression) (keys []string, nodes []ast.Expression, ok bool) {
	if len(args) == 0 {
		return nil, nil, true
	}
	literal, ok := args[0].(*ast.ObjectLiteral)
	if !ok {
		return nil, nil, false
	}
	seen := map[string]bool{"": true, "__proto__": true}
	for _, p := range literal.Value {
		key, node := "", ast.Expression(nil)
		if short, ok := p.(*ast.PropertyShort); ok {
			key, node = short.Name.Name.String(), &short.Name
		} else if keyed, ok := p.(*ast.PropertyKeyed); ok && keyed.Kind == ast.PropertyKindValue {
			key, _ = syntax.Text(keyed.Key)
			node = keyed.Value
		}
		if seen[key] {
			return nil, nil, false
		}
		seen[key], keys, nodes = true, append(keys, key), append(nodes, node)
	}
	return keys, nodes, true
}

//go:noinline
func (s *callSite) get(id string) expr {
	sibling := vm.NewSibling(id)
	return dynamic(func(m machine) vm.Val {
		this := s.holder(m)
		if t := subject(m, this); t != nil {
			return vm.Fields(sibling.On(t))
		}
		s.check(m, this)
		m.At = s.at
		return s.method.Call(m, this, []vm.Val{vm.Str(id)})
	})
}

//go:noinline
func (s *callSite) invoke(call *vm.Invocation, args *arguments, hasParams bool) expr {
	return dynamic(func(m machine) vm.Val {
		this := s.holder(m)
		s.check(m, this)
		given, room := args.push(m)
		m.At = s.at
		result, done := call.On(m, subject(m, this), given)
		if !done {
			result = s.method.Call(m, this, call.Arguments(m, given, hasParams))
		}
		m.Pop(room)
		return result
	})
}
