package compile

import (
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"

	"diorama/runtime/script/internal/syntax"
	"diorama/runtime/script/internal/vm"
)

// function is the script itself, or a function in it.
type function struct {
	*facts
	outer  *function
	params *ast.ParameterList
	body   ast.ConciseBody
	vars   []*ast.VariableDeclaration
	code   *vm.Code
	effect step // the body, for when its result is not wanted

	variable *variable // the constant that names it, if any
	created  file.Idx  // where its value is made
	firstUse file.Idx  // the first place at which that name could be used

	captured []*variable
	loops    int
	targets  []target
}

func (f *function) newSlot() int {
	f.code.Slots++
	return f.code.Slots - 1
}

// capture returns the slot in which f has a shared variable's cell.
func (f *function) capture(v *variable) int {
	if v.owner == f {
		return v.slot
	}
	i := slices.Index(f.captured, v)
	if i < 0 {
		i, f.captured, f.code.Cells = len(f.captured), append(f.captured, v), append(f.code.Cells, f.newSlot())
	}
	return f.code.Cells[i]
}

func (f *function) from(source string) *function {
	f.code.Source = source
	return f
}

func (c *compiler) newFunction(n ast.Node, params *ast.ParameterList, body ast.ConciseBody, vars []*ast.VariableDeclaration) *function {
	if params.Rest != nil {
		c.decline(params.Rest, "a rest parameter")
	}
	code := &vm.Code{Slots: len(params.List), Params: len(params.List)}
	return &function{facts: c.factsOf(n), outer: c.fn, params: params, body: body, vars: vars, code: code, created: n.Idx0(), firstUse: never}
}

func (c *compiler) functionOf(e ast.Expression) *function {
	if arrow, ok := e.(*ast.ArrowFunctionLiteral); ok {
		if arrow.Async {
			c.decline(e, "an async function")
		}
		return c.newFunction(arrow, arrow.ParameterList, arrow.Body, arrow.DeclarationList).from(arrow.Source)
	}
	literal := e.(*ast.FunctionLiteral)
	if literal.Async || literal.Generator {
		c.decline(e, "an async function or a generator")
	}
	if literal.Name != nil && c.lookUp(literal.Name.Name.String()) != c.declaredAt(literal.Name) {
		c.decline(e, "a function expression with a name")
	}
	return c.newFunction(literal, literal.ParameterList, literal.Body, literal.DeclarationList).from(literal.Source)
}

// declaredAt returns the variable that this very identifier declared, or one that is no variable.
func (c *compiler) declaredAt(id *ast.Identifier) *variable {
	if v := c.lookUp(id.Name.String()); v != nil && v.facts == c.facts[id] {
		return v
	}
	return &variable{}
}

// closure compiles a function, and returns the expression that makes its value.
func (c *compiler) closure(f *function) expr {
	effects, guards := c.effects, c.guards
	result := c.functionBody(f)
	c.effects, c.guards = effects, guards
	code := f.code
	code.Run, code.Number = result.value(), result.number()
	var slots []int
	for _, v := range f.captured {
		slots = append(slots, c.fn.capture(v))
	}
	return dynamic(func(m machine) vm.Val { return m.NewFunction(code, slots) })
}

// define compiles a named function. One that is only ever called, and captures nothing, needs no value.
func (c *compiler) define(v *variable) []step {
	value := c.closure(v.function)
	if !v.function.escapes && len(v.function.captured) == 0 {
		return nil
	}
	return []step{c.write(v, value)}
}

func (c *compiler) functionBody(f *function) expr {
	c.fn = f
	c.openScope()
	defer func() { c.closeScope(); c.fn = f.outer }()
	steps := c.parameters(f)
	var result expr
	if short, ok := f.body.(*ast.ExpressionBody); ok {
		result = after(steps, c.expression(short.Expression))
	} else {
		result = c.statementsWithResult(f, steps, f.body.(*ast.BlockStatement).List)
	}
	if result.typ != numberType {
		c.boxResult(f)
	}
	if f.effect == nil {
		f.effect = result.statement()
	}
	return result
}

// boxResult notes that a function may give anything. Only calls by name depend on that.
func (c *compiler) boxResult(f *function) {
	if f.variable != nil {
		c.learn(&f.boxed)
	}
	f.boxed = true
}

// parameters declares them and the function's vars, and returns the steps that set them up.
func (c *compiler) parameters(f *function) []step {
	var unpack []int
	for i, p := range f.params.List {
		if id, plain := p.Target.(*ast.Identifier); plain && p.Initializer == nil && !c.factsOf(id).shared {
			v := c.declare(id, i)
			v.boxed = v.boxed || f.variable == nil || f.escapes
			v.read, v.ready = true, []span{{0, never}}
			continue
		}
		c.factsOf(p.Target).boxed = true // which tells callers to pass it whole
		syntax.Bound(p, func(id *ast.Identifier) { c.declare(id, -1) })
		unpack = append(unpack, i)
	}
	steps := c.newCells()
	for _, i := range unpack {
		p := f.params.List[i]
		steps = append(steps, c.bind(p.Target, c.orDefault(inSlot(slotCell(vm.BaseFrame, i)), p.Initializer), c.initialise(p.Idx1(), never))...)
	}
	return append(steps, c.declareVars(f)...)
}

func (c *compiler) declareVars(f *function) []step {
	var vars []*variable
	for _, declaration := range f.vars {
		for _, binding := range declaration.List {
			syntax.Bound(binding, func(id *ast.Identifier) {
				if old := c.scope.names[id.Name.String()]; old == nil || !old.isVar {
					v := c.declare(id, -1)
					v.isVar, vars = true, append(vars, v)
				}
			})
		}
	}
	steps := c.newCells()
	for _, v := range vars {
		if v.read = true; v.boxed || v.shared {
			steps = append(steps, c.write(v, c.undefined()))
		}
	}
	return steps
}

// statementsWithResult compiles a function's statements as an expression that gives what they return.
func (c *compiler) statementsWithResult(f *function, steps []step, list []ast.Statement) expr {
	steps = append(steps, c.hoist(list)...)
	last := c.undefined()
	var tail *ast.ReturnStatement
	if len(list) > 0 {
		if tail, _ = list[len(list)-1].(*ast.ReturnStatement); tail != nil {
			list = list[:len(list)-1]
		}
	}
	steps = append(steps, c.statements(list, never)...)
	if tail != nil && tail.Argument != nil {
		last = c.expression(tail.Argument)
	}
	if len(steps) == 0 {
		return last
	}
	body, val, num := sequence(steps), last.value(), last.number()
	result := expr{
		val: func(m machine) vm.Val {
			if body(m) == vm.Return {
				return m.Result
			}
			return val(m)
		},
		num: func(m machine) float64 {
			if body(m) == vm.Return {
				return m.ToNumber(m.Result)
			}
			return num(m)
		},
	}
	if last.typ == numberType && !f.boxed {
		result.typ = numberType
	}
	if last.constant != nil {
		f.effect = body
	}
	return result
}

func (c *compiler) returnStatement(s *ast.ReturnStatement) step {
	e := c.undefined()
	if s.Argument != nil {
		e = c.expression(s.Argument)
	}
	if e.typ != numberType {
		c.boxResult(c.fn)
	}
	val := e.value()
	return func(m machine) vm.Flow { m.Result = val(m); return vm.Return }
}

// callByName compiles a call of a function that is known, with its arguments put straight in its frame.
func (c *compiler) callByName(call *ast.CallExpression, v *variable) expr {
	f, at := v.function, call.LeftParenthesis
	args := make([]expr, max(len(call.ArgumentList), len(f.params.List)))
	for i := range args {
		if args[i] = c.undefined(); i < len(call.ArgumentList) {
			args[i] = c.expression(call.ArgumentList[i])
		}
		if i < len(f.params.List) && args[i].typ != numberType {
			c.learn(&c.factsOf(f.params.List[i].Target).boxed)
		}
	}
	if len(args) > len(f.params.List) {
		c.decline(call, "passing more arguments than a function takes")
	}
	c.effects++
	enter, code := c.frameFor(f, args, c.read(v).value(), at), f.code
	result := expr{
		val: func(m machine) vm.Val {
			frame := enter(m)
			outer := m.Enter(frame)
			result := code.Run(m)
			m.Leave(frame, outer)
			return result
		},
		num: func(m machine) float64 {
			frame := enter(m)
			outer := m.Enter(frame)
			result := code.Number(m)
			m.Leave(frame, outer)
			return result
		},
	}
	if !f.boxed {
		result.typ = numberType
	}
	return result
}

// frameFor returns a closure that makes the frame for one call.
func (c *compiler) frameFor(f *function, args []expr, self boxed, at file.Idx) func(machine) []vm.Val {
	values, code := values(args), f.code
	return func(m machine) []vm.Val {
		frame := m.Push(code.Slots)
		for i, arg := range values {
			frame[i] = arg(m)
		}
		if len(code.Cells) > 0 {
			self(m).Function().Share(frame)
		}
		m.At = at
		return frame
	}
}

func values(list []expr) []boxed {
	out := make([]boxed, len(list))
	for i, e := range list {
		out[i] = e.value()
	}
	return out
}
