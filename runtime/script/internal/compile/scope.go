package compile

import (
	"math"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/token"

	"diorama/runtime/script/internal/syntax"
	"diorama/runtime/script/internal/vm"
)

// variable is a name that the script declared.
type variable struct {
	*facts
	owner    *function
	slot     int
	global   bool      // there is one for the whole run, in the outermost frame
	constant bool      // it is never assigned
	isVar    bool      // it holds undefined until it is first set
	function *function // the one that it always holds
	ready    []span    // the stretches of source in which it is sure to be set
	read     bool      // this pass has relied on its type
}

type span struct{ from, to file.Idx }

const never = file.Idx(math.MaxInt)

// use is a mention of a variable.
type use struct {
	v    *variable
	in   *function
	name *ast.Identifier
}

type scope struct {
	outer *scope
	names map[string]*variable
	cells []int // slots that need a new cell each time the scope is entered
}

func (c *compiler) openScope() { c.scope = &scope{outer: c.scope, names: map[string]*variable{}} }

func (c *compiler) closeScope() { c.scope = c.scope.outer }

// declare adds a name to the innermost scope. A slot of -1 asks for a new one.
func (c *compiler) declare(id *ast.Identifier, slot int) *variable {
	if c.scope.names[id.Name.String()] != nil {
		c.decline(id, "declaring %s again", id.Name)
	}
	if slot < 0 {
		slot = c.fn.newSlot()
	}
	v := &variable{facts: c.factsOf(id), owner: c.fn, slot: slot, global: c.fn.outer == nil && c.fn.loops == 0}
	if v.shared {
		c.scope.cells = append(c.scope.cells, slot)
	}
	c.scope.names[id.Name.String()] = v
	return v
}

func (c *compiler) lookUp(name string) *variable {
	for s := c.scope; s != nil; s = s.outer {
		if v := s.names[name]; v != nil {
			return v
		}
	}
	return nil
}

// resolve finds the variable that a name means, if any, and notes the use.
func (c *compiler) resolve(id *ast.Identifier) *variable {
	v := c.lookUp(id.Name.String())
	if v != nil {
		c.uses = append(c.uses, use{v, c.fn, id})
	}
	return v
}

// free returns e's name if it is an identifier that the script has not declared, else "".
func (c *compiler) free(e ast.Expression) string {
	if dot, ok := e.(*ast.DotExpression); ok && c.free(dot.Left) == "ctx" && vm.IsContextName(dot.Identifier.Name.String()) {
		return dot.Identifier.Name.String()
	}
	if name := syntax.Name(e); name != "" && c.lookUp(name) == nil && c.local(name) < 0 {
		return name
	}
	return ""
}

// box notes that a variable may hold anything.
func (c *compiler) box(v *variable) {
	if v.read {
		c.learn(&v.boxed)
	}
	v.boxed = true
}

// home returns the slot through which the running function reaches a variable.
func (c *compiler) home(v *variable) cell {
	switch {
	case v.owner == c.fn:
		return slotCell(vm.BaseFrame, v.slot)
	case v.global:
		return slotCell(vm.BaseOutermost, v.slot)
	}
	c.learn(&v.shared)
	return slotCell(vm.BaseFrame, c.fn.capture(v))
}

func (c *compiler) read(v *variable) expr {
	at := c.home(v)
	v.read = true
	var e expr
	switch {
	case v.shared:
		e = dynamic(func(m machine) vm.Val { return *at.slot(m).Cell() })
	case v.boxed:
		e = inSlot(at)
	default:
		e = inMemory(at)
	}
	e.stable = v.constant
	return e
}

func (c *compiler) write(v *variable, e expr) step {
	if e.typ != numberType {
		c.box(v)
	}
	at := c.home(v)
	v.read = true
	if !v.shared {
		return store(at, e, !v.boxed)
	}
	val := e.value()
	return func(m machine) vm.Flow { x := val(m); *at.slot(m).Cell() = x; return vm.Next }
}

// hoist declares what some statements declare, and returns the steps that begin their scope.
func (c *compiler) hoist(list []ast.Statement) []step {
	var declared []*variable
	for _, s := range list {
		switch s := s.(type) {
		case *ast.LexicalDeclaration:
			c.declareAll(s)
		case *ast.FunctionDeclaration:
			v := c.declare(s.Function.Name, -1)
			v.constant, v.boxed, v.ready = true, true, []span{{0, never}}
			v.function = c.functionOf(s.Function)
			v.function.variable, v.function.created = v, 0
			declared = append(declared, v)
		}
	}
	steps := c.newCells()
	for _, v := range declared {
		steps = append(steps, c.define(v)...)
	}
	return steps
}

func (c *compiler) declareAll(d *ast.LexicalDeclaration) {
	for _, binding := range d.List {
		syntax.Bound(binding, func(id *ast.Identifier) {
			v := c.declare(id, -1)
			v.constant = d.Token == token.CONST
			if v.constant && binding.Target == id && syntax.IsFunction(binding.Initializer) {
				v.boxed, v.function = true, c.functionOf(binding.Initializer)
				v.function.variable = v
			}
		})
	}
}

// newCells returns a step, if one is needed, that gives the scope's shared variables their cells.
//
//go:noinline
func (c *compiler) newCells() []step {
	slots := c.scope.cells
	if c.scope.cells = nil; len(slots) == 0 {
		return nil
	}
	return []step{func(m machine) vm.Flow {
		for _, slot := range slots {
			*m.Slot(slot) = m.NewCell(vm.Val{})
		}
		return vm.Next
	}}
}

// checkOrder makes sure that no variable can be used before it is set, so that running code never has to ask.
func (c *compiler) checkOrder() {
	for changed := true; changed; {
		changed = false
		for _, u := range c.uses {
			if f := u.v.function; f != nil && u.earliest() < f.firstUse {
				f.firstUse, changed = u.earliest(), true
			}
		}
	}
	for _, u := range c.uses {
		if u.safe() {
			continue
		}
		if !u.v.isVar {
			c.decline(u.name, "using %s where it may not be set yet", u.name.Name)
		}
		c.learn(&u.v.boxed)
	}
}

// earliest returns the first place in the variable's own function at which this use could run.
func (u use) earliest() file.Idx {
	f := u.in
	if f == u.v.owner {
		return u.name.Idx
	}
	for f.outer != u.v.owner {
		f = f.outer
	}
	if f.variable == nil {
		return f.created
	}
	return max(f.created, f.firstUse)
}

func (u use) safe() bool {
	at := u.earliest()
	for _, s := range u.v.ready {
		if at == never || s.from <= at && at < s.to {
			return true
		}
	}
	return false
}
