package compile

import (
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"

	"diorama/runtime/script/internal/vm"
)

func nothing(machine) vm.Flow { return vm.Next }

// sequence runs steps until one breaks, continues or returns.
func sequence(steps []step) step {
	switch len(steps) {
	case 0:
		return nothing
	case 1:
		return steps[0]
	case 2:
		a, b := steps[0], steps[1]
		return func(m machine) vm.Flow {
			if flow := a(m); flow != vm.Next {
				return flow
			}
			return b(m)
		}
	case 3:
		a, b, c := steps[0], steps[1], steps[2]
		return func(m machine) vm.Flow {
			if flow := a(m); flow != vm.Next {
				return flow
			}
			if flow := b(m); flow != vm.Next {
				return flow
			}
			return c(m)
		}
	}
	if len(steps) > 32 {
		return longSequence(steps)
	}
	// A call of its own for each step lets the processor predict where it goes.
	a, b, c, rest := steps[0], steps[1], steps[2], sequence(steps[3:])
	return func(m machine) vm.Flow {
		if flow := a(m); flow != vm.Next {
			return flow
		}
		if flow := b(m); flow != vm.Next {
			return flow
		}
		if flow := c(m); flow != vm.Next {
			return flow
		}
		return rest(m)
	}
}

func longSequence(steps []step) step {
	return func(m machine) vm.Flow {
		for _, s := range steps {
			if flow := s(m); flow != vm.Next {
				return flow
			}
		}
		return vm.Next
	}
}

// statements compiles a list whose names have been hoisted. What it declares stays set until end.
func (c *compiler) statements(list []ast.Statement, end file.Idx) (steps []step) {
	for _, s := range list {
		switch s := s.(type) {
		case *ast.FunctionDeclaration, *ast.EmptyStatement:
		case *ast.LexicalDeclaration:
			steps = append(steps, c.declarations(s.List, end, true)...)
		case *ast.VariableStatement:
			steps = append(steps, c.declarations(s.List, end, false)...)
		default:
			steps = append(steps, c.statement(s, ""))
		}
	}
	return steps
}

func (c *compiler) declarations(list []*ast.Binding, end file.Idx, lexical bool) []step {
	var steps []step
	for _, b := range list {
		if id, ok := b.Target.(*ast.Identifier); ok {
			if v := c.lookUp(id.Name.String()); v.function != nil {
				v.ready = []span{{b.Idx1(), end}}
				steps = append(steps, c.define(v)...)
				continue
			}
		}
		switch {
		case b.Initializer != nil:
			steps = append(steps, c.bind(b.Target, c.expression(b.Initializer), c.initialise(b.Idx1(), end))...)
		case lexical:
			steps = append(steps, c.bind(b.Target, c.undefined(), c.initialise(b.Idx1(), end))...)
		}
	}
	return steps
}

// statement compiles one statement, which may have a label.
func (c *compiler) statement(s ast.Statement, label string) step {
	defer c.descend(s)()
	switch s := s.(type) {
	case *ast.ExpressionStatement:
		return c.effect(s.Expression).statement()
	case *ast.BlockStatement:
		c.openScope()
		defer c.closeScope()
		return sequence(append(c.hoist(s.List), c.statements(s.List, s.RightBrace)...))
	case *ast.EmptyStatement:
		return nothing
	case *ast.VariableStatement:
		return sequence(c.declarations(s.List, 0, false))
	case *ast.IfStatement:
		return c.ifStatement(s)
	case *ast.ReturnStatement:
		return c.returnStatement(s)
	case *ast.BranchStatement:
		return c.branch(s)
	case *ast.LabelledStatement:
		if label == "" {
			return c.statement(s.Statement, s.Label.Name.String())
		}
	case *ast.SwitchStatement:
		return c.switchStatement(s, label)
	case *ast.WhileStatement:
		return c.forStatement(&ast.ForStatement{For: s.While, Test: s.Test, Body: s.Body}, label, false)
	case *ast.DoWhileStatement:
		return c.forStatement(&ast.ForStatement{For: s.Do, Test: s.Test, Body: s.Body}, label, true)
	case *ast.ForStatement:
		return c.forStatement(s, label, false)
	case *ast.ForOfStatement:
		return c.forEach(s.For, s.Into, s.Source, s.Body, label, machine.Iterate)
	case *ast.ForInStatement:
		return c.forIn(s, label)
	}
	c.decline(s, "%s", describe(s))
	return nil
}

func (c *compiler) ifStatement(s *ast.IfStatement) step {
	condition, then := c.expression(s.Test), c.statement(s.Consequent, "")
	if s.Alternate == nil {
		return when(condition, then)
	}
	holds := condition.truth()
	otherwise := c.statement(s.Alternate, "")
	return func(m machine) vm.Flow {
		if holds(m) {
			return then(m)
		}
		return otherwise(m)
	}
}

func (c *compiler) switchStatement(s *ast.SwitchStatement, label string) step {
	var before []step
	subject := c.spill(&before, c.expression(s.Discriminant))
	c.openScope()
	defer c.closeScope()
	var all []ast.Statement
	for _, clause := range s.Body {
		all = append(all, clause.Consequent...)
	}
	before = append(before, c.hoist(all)...)
	exit := c.openTarget(label, false).leave
	defer c.closeTarget()
	tests, bodies, otherwise := make([]test, len(s.Body)), make([]step, len(s.Body)), len(s.Body)
	for i, clause := range s.Body {
		end := s.RightBrace
		if i+1 < len(s.Body) {
			end = s.Body[i+1].Case
		}
		if clause.Test == nil {
			otherwise = i
		} else {
			tests[i] = strictEqual(subject, c.expression(clause.Test))
		}
		bodies[i] = sequence(c.statements(clause.Consequent, end))
	}
	return sequence(append(before, choose(tests, bodies, otherwise, exit)))
}

//go:noinline
func choose(tests []test, bodies []step, otherwise int, exit vm.Flow) step {
	return func(m machine) vm.Flow {
		chosen := otherwise
		for i, matches := range tests {
			if matches != nil && matches(m) {
				chosen = i
				break
			}
		}
		for _, body := range bodies[chosen:] {
			if flow := body(m); flow == exit {
				break
			} else if flow != vm.Next {
				return flow
			}
		}
		return vm.Next
	}
}
