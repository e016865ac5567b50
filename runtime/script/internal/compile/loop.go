package compile

import (
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/token"

	"diorama/runtime/script/internal/syntax"
	"diorama/runtime/script/internal/vm"
	"diorama/runtime/value"
)

// target is a loop or a switch, with the Flows by which break and continue reach it.
type target struct {
	label        string
	loop         bool
	leave, again vm.Flow
}

func (c *compiler) openTarget(label string, loop bool) target {
	leave := vm.Return + 1 + vm.Flow(2*len(c.fn.targets))
	c.fn.targets = append(c.fn.targets, target{label, loop, leave, leave + 1})
	return c.fn.targets[len(c.fn.targets)-1]
}

func (c *compiler) closeTarget() { c.fn.targets = c.fn.targets[:len(c.fn.targets)-1] }

func (c *compiler) branch(s *ast.BranchStatement) step {
	for _, t := range slices.Backward(c.fn.targets) {
		if s.Label != nil && t.label != s.Label.Name.String() || s.Token == token.CONTINUE && !t.loop {
			continue
		}
		flow := t.leave
		if s.Token == token.CONTINUE {
			flow = t.again
		}
		return func(machine) vm.Flow { return flow }
	}
	c.decline(s, "a label on what is not a loop")
	return nil
}

// loop is what every loop needs at run time.
type loop struct {
	target
	at   file.Idx
	cost int // of one turn, for the Meter
}

// openLoop starts a loop and its scope. Call what it returns at the loop's end.
func (c *compiler) openLoop(at file.Idx, body ast.Statement, label string) (*loop, func()) {
	c.openScope()
	c.fn.loops++
	l := &loop{c.openTarget(label, true), at, syntax.Cost(body)}
	return l, func() { c.closeTarget(); c.fn.loops--; c.closeScope() }
}

// endOf returns a place past all the names in a statement, and before the next.
func endOf(s ast.Statement) file.Idx {
	if block, ok := s.(*ast.BlockStatement); ok {
		return block.RightBrace
	}
	end := s.Idx0()
	syntax.Inspect(s, func(n ast.Node) {
		if id, ok := n.(*ast.Identifier); ok {
			end = max(end, id.Idx1())
		}
	})
	return end
}

// outcome says what a loop does when a turn ends with a Flow other than Next.
func (l *loop) outcome(flow vm.Flow) (result vm.Flow, done bool) {
	if flow == l.leave {
		return vm.Next, true
	}
	return flow, flow != l.again
}

func (c *compiler) forStatement(s *ast.ForStatement, label string, bodyFirst bool) step {
	l, done := c.openLoop(s.For, s.Body, label)
	defer done()
	start, renew := c.loopStart(s)
	while := c.constant(vm.Bool(true))
	if s.Test != nil {
		while = c.expression(s.Test)
	}
	body := c.statement(s.Body, "")
	if s.Update != nil {
		renew = append(renew, c.effect(s.Update).statement())
	}
	if counter, by := c.counter(s.Update); counter != nil && while.bound != nil && len(renew) == 1 {
		return sequence(append(start, l.counting(while.bound, *counter, by, body)))
	}
	holds, update := while.truth(), sequence(renew)
	return sequence(append(start, func(m machine) vm.Flow {
		for more := bodyFirst || holds(m); more; more = holds(m) {
			m.At = l.at
			m.Spend(l.cost)
			if flow := body(m); flow != vm.Next {
				if result, done := l.outcome(flow); done {
					return result
				}
			}
			update(m)
		}
		return vm.Next
	}))
}

// loopStart compiles the first part of a for statement. The steps of renew give each turn its own copy of shared variables.
func (c *compiler) loopStart(s *ast.ForStatement) (start, renew []step) {
	switch init := s.Initializer.(type) {
	case *ast.ForLoopInitializerExpression:
		return []step{c.effect(init.Expression).statement()}, nil
	case *ast.ForLoopInitializerVarDeclList:
		return c.declarations(init.List, endOf(s.Body), false), nil
	case *ast.ForLoopInitializerLexicalDecl:
		c.declareAll(&init.LexicalDeclaration)
		for _, slot := range c.scope.cells {
			renew = append(renew, func(m machine) vm.Flow { *m.Slot(slot) = m.NewCell(*m.Slot(slot).Cell()); return vm.Next })
		}
		start = append(c.newCells(), c.declarations(init.LexicalDeclaration.List, never, true)...)
		return append(start, renew...), renew
	}
	return nil, nil
}

// forEach compiles a loop over the items that list gives for the source's value.
func (c *compiler) forEach(at file.Idx, into ast.ForInto, source ast.Expression, s ast.Statement, label string, list func(machine, vm.Val) *vm.Array) step {
	l, done := c.openLoop(at, s, label)
	defer done()
	item, assign := c.loopVariable(into, source.Idx1(), s)
	from, sourceAt := c.expression(source).value(), source.Idx0()
	body := sequence(append(assign, c.statement(s, "")))
	return func(m machine) vm.Flow {
		v := from(m)
		m.At = sourceAt
		items := list(m, v)
		for i := 0; i < items.Len(); i++ {
			m.At = l.at
			m.Spend(l.cost)
			if next := items.Ready(i); next != nil {
				*item.slot(m) = *next
			} else if stored := items.Stored(i); stored.Kind() == value.KindNumber {
				*item.slot(m) = vm.Num(stored.Num())
			} else {
				v := items.At(m, i)
				*item.slot(m) = v
			}
			if flow := body(m); flow != vm.Next {
				if result, done := l.outcome(flow); done {
					return result
				}
			}
		}
		return vm.Next
	}
}

// loopVariable returns the slot that takes each item, and the steps that pass it on from there.
func (c *compiler) loopVariable(into ast.ForInto, ready file.Idx, body ast.Statement) (cell, []step) {
	var pattern ast.Expression
	end := never
	switch into := into.(type) {
	case *ast.ForDeclaration:
		pattern = into.Target
		syntax.Bound(pattern, func(id *ast.Identifier) { c.declare(id, -1).constant = into.IsConst })
	case *ast.ForIntoVar:
		pattern, end = into.Binding.Target, endOf(body)
	default:
		c.decline(into, "a loop that declares no variable")
	}
	if v := c.lookUp(syntax.Name(pattern)); v != nil && !v.shared {
		c.box(v)
		v.ready = append(v.ready, span{ready, end})
		return c.home(v), nil
	}
	item := slotCell(vm.BaseFrame, c.fn.newSlot())
	return item, append(c.newCells(), c.bind(pattern, inSlot(item), c.initialise(ready, end))...)
}

// forIn takes the keys once, so it is only for loops that cannot remove any.
func (c *compiler) forIn(s *ast.ForInStatement, label string) step {
	syntax.Inspect(c.tree.Function, func(n ast.Node) {
		if unary, ok := n.(*ast.UnaryExpression); ok && unary.Operator == token.DELETE {
			c.decline(s, "for...in, in a script that uses delete,")
		}
	})
	return c.forEach(s.For, s.Into, s.Source, s.Body, label, machine.KeysIn)
}
