// Package compile turns the common subset of JavaScript into Go closures.
//
// An expression is known to be a number, known to be a boolean, or neither. Numbers travel
// as float64, and those that lie in memory (locals, fields, a Thing's place, constants) are read
// in place by the closure that uses them. A variable is taken to be a number until the compiler
// meets proof that it is not; then it notes the fact and starts again.
package compile

import (
	"fmt"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"

	"diorama/runtime/diag"
	"diorama/runtime/script/internal/syntax"
	"diorama/runtime/script/internal/vm"
	"diorama/runtime/world"
)

const (
	maxPasses = 24
	maxDepth  = 400 // of expressions and statements: closures nest as deep at run time
)

// Env is what the names in a script mean.
type Env struct {
	Definition *world.Definition // whose fields self holds; nil in a flow
	Locals     []string          // the names of the Call's locals
}

// declined is the panic by which the compiler gives a script up.
type declined struct {
	at   file.Idx
	what string
}

// facts is what earlier passes learned of a variable or a function.
type facts struct {
	boxed   bool // the variable, or the function's result, is not always a number
	shared  bool // an inner function uses the variable, so it lives in a cell
	escapes bool // the function is used as a value, so its callers are not all known
}

type compiler struct {
	Env
	tree  *syntax.Tree
	facts map[ast.Node]*facts
	stale bool // this pass relied on something that proved false

	constants []float64
	fn        *function
	scope     *scope
	uses      []use
	guards    *[]test           // of the optional chain being compiled
	keys      map[string]string // those of the script's object literals, each kept once so that it compares quickly
	called    []*ast.Identifier
	readsSelf bool
	effects   int // how many operations so far may change something
	depth     int
}

// Compile returns a tree as closures. If it is outside the subset, it returns nil and the reason.
func Compile(tree *syntax.Tree, env Env) (body *vm.Compiled, why diag.Diagnostic) {
	defer func() {
		switch x := recover().(type) {
		case nil:
		case declined:
			body, why = nil, diag.Diagnostic{Place: tree.Place(x.at), Message: x.what + " is not on the fast path"}
		default: // the tree may be one that goja is about to refuse
			body, why = nil, diag.Diagnostic{Place: tree.Place(0), Message: fmt.Sprint("the compiler failed: ", x)}
		}
	}()
	known := map[ast.Node]*facts{}
	for range maxPasses {
		c := &compiler{Env: env, tree: tree, facts: known, keys: map[string]string{}}
		if body := c.program(); !c.stale {
			return body, diag.Diagnostic{}
		}
	}
	panic(declined{0, "a script this tangled"})
}

func (c *compiler) program() *vm.Compiled {
	root := c.newFunction(c.tree.Function, &ast.ParameterList{}, &ast.BlockStatement{List: c.tree.Statements()}, c.tree.Function.DeclarationList)
	result := c.functionBody(root)
	c.checkOrder()
	if root.code.Slots >= vm.StackSlots {
		panic(declined{0, "a script with this many variables"})
	}
	for _, name := range c.called {
		if c.keys[name.Name.String()] == "" {
			c.decline(name, "the method %s", name.Name)
		}
	}
	return &vm.Compiled{Slots: root.code.Slots, ReadsSelf: c.readsSelf, Constants: c.constants, Value: result.value(), Test: result.truth(), Effect: root.effect}
}

func (c *compiler) decline(n ast.Node, format string, args ...any) {
	panic(declined{n.Idx0(), fmt.Sprintf(format, args...)})
}

func (c *compiler) factsOf(n ast.Node) *facts {
	if c.facts[n] == nil {
		c.facts[n] = &facts{}
	}
	return c.facts[n]
}

// learn sets a fact. If it is new, this pass's closures are wrong.
func (c *compiler) learn(fact *bool) {
	c.stale = c.stale || !*fact
	*fact = true
}

// descend counts nesting. Call what it returns on the way out.
func (c *compiler) descend(n ast.Node) func() {
	if c.depth++; c.depth > maxDepth {
		c.decline(n, "code nested this deep")
	}
	return func() { c.depth-- }
}

// describe names a piece of syntax that is outside the subset.
func describe(n ast.Node) string {
	switch n.(type) {
	case *ast.TryStatement:
		return "try"
	case *ast.ThrowStatement:
		return "throw"
	case *ast.ClassDeclaration, *ast.ClassLiteral:
		return "a class"
	case *ast.RegExpLiteral:
		return "a regular expression"
	case *ast.ThisExpression:
		return "this"
	}
	return "this syntax"
}
