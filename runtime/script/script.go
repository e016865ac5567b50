// Package script runs authors' JavaScript: bodies, "=" expressions, migrations and the console.
//
// The common subset of the language compiles to Go closures. A script that uses anything else
// runs whole in goja, inside a sandbox, and means the same. Errors and runaways end through the
// running world.Call, which logs them with the author's own line.
package script

import (
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"

	"diorama/runtime/diag"
	"diorama/runtime/field"
	"diorama/runtime/script/internal/compile"
	"diorama/runtime/script/internal/lanes"
	"diorama/runtime/script/internal/sandbox"
	"diorama/runtime/script/internal/syntax"
	"diorama/runtime/script/internal/vm"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// Scope says what the names in a script mean. Any part may be left out.
type Scope struct {
	Registry   *world.Registry
	Definition *world.Definition // whose fields self holds; nil in a flow
	// Locals names the slots of Call.Locals, which must be at least as long when the script runs.
	// A later name hides an earlier one, and "" is a slot with no name.
	Locals []string

	// IsTick says that the script is all of its Definition's tick, and asks for a Program's Together.
	IsTick bool

	// These serve only completion and warnings.
	Params, Payload field.Specs
	Variables       []string        // nil if they are not known
	IsVariable      map[string]bool // finds those quickly; it may be nil
	Values          value.Value     // the record of the variables as they start, which tells their types
	Tables          field.Specs     // a list of records for each
	// Types holds those of the Locals, as far as they are known. Data with Fields is a record that may have other members too.
	Types map[string]*field.Spec
}

// Program is a compiled script or expression. It keeps caches, so it is for one goroutine at a time.
//
// Run, Value and Test run it on a Call. At an error they abandon that Call, as Call.Throw does.
type Program struct {
	// Run runs the script for what it does. It is fit to be a world.Body's Run as it is.
	Run func(*world.Call)
	// Together is fit to be the Together of a component's tick. It is nil if the script always reaches beyond its own Thing.
	Together func([]*world.Thing) int

	script   vm.Script
	scope    Scope
	fallback diag.Diagnostic
}

// Compile compiles a function body. The error is a diag.Diagnostic with the line and column.
func Compile(source string, scope Scope) (*Program, error) {
	return compileForm(source, syntax.Body, scope)
}

// CompileExpression compiles one expression, given without its "=".
func CompileExpression(source string, scope Scope) (*Program, error) {
	return compileForm(source, syntax.Expression, scope)
}

func compileForm(source string, form syntax.Form, scope Scope) (*Program, error) {
	tree, err := syntax.Parse(source, form)
	if err != nil {
		return nil, err
	}
	return build(tree, scope, true)
}

// Setter writes a Value to an assignable path.
type Setter struct {
	*Program // for its Warnings and Fallback
	extras   vm.Extras
}

// CompileSetter compiles a path such as self.hp, vars.score or target.get('health').hp.
func CompileSetter(path string, scope Scope) (*Setter, error) {
	tree, err := syntax.Parse(path, syntax.Expression)
	if err != nil {
		return nil, err
	}
	statement := tree.Return()
	switch statement.Argument.(type) {
	case *ast.Identifier, *ast.DotExpression, *ast.BracketExpression:
	default:
		d := tree.Errorf(0, "%s cannot be set", path)
		d.Hint = "a path is like self.hp, thing.x or vars.score"
		return nil, d
	}
	given := &ast.Identifier{Name: vm.GivenName, Idx: statement.Argument.Idx0()}
	statement.Argument = &ast.AssignExpression{Operator: token.ASSIGN, Left: statement.Argument, Right: given}
	p, err := build(tree, scope, true)
	if err != nil {
		return nil, err
	}
	return &Setter{Program: p}, nil
}

// Set writes v, coerced as any write of a script is.
func (s *Setter) Set(c *world.Call, v value.Value) {
	s.extras.Given = v
	s.script.RunWith(c, &s.extras)
}

// build makes a Program of a tree, which it uses up. Unless fast is set, the Program runs in goja.
func build(tree *syntax.Tree, scope Scope, fast bool) (p *Program, err error) {
	p = &Program{scope: scope, script: vm.Script{Tree: tree, Definition: scope.Definition, Locals: scope.Locals}}
	if fast {
		var compiled *vm.Compiled
		if compiled, p.fallback = compile.Compile(tree, compile.Env{Definition: scope.Definition, Locals: scope.Locals}); compiled != nil {
			if p.script.Compiled = *compiled; scope.IsTick {
				p.Together = lanes.Compile(tree, scope.Definition)
			}
		}
	}
	if tree.Form != syntax.Console {
		for _, name := range tree.TakeAsParameters([]string{"thing", "self", "dt", "vars"}, scope.Locals) {
			p.script.Passed = append(p.script.Passed, vm.ContextValue(name))
		}
	}
	if p.script.Effect == nil { // the fast path has no regular expressions
		sandbox.Prepare()
	}
	if err := sandbox.Instrument(tree); err != nil {
		return nil, err
	}
	if tree.Mentions(scope.Locals) {
		tree.Within(vm.LocalsName)
	}
	if p.script.Program, err = tree.Compile(); err != nil {
		return nil, err
	}
	tree.Program, tree.Function, p.Run = nil, nil, p.script.Runner()
	return p, nil
}

// Value runs the script and returns a copy of its result, which must be finite, acyclic data or
// Things. Undefined gives the absent Value.
func (p *Program) Value(c *world.Call) value.Value { return p.script.Data(c) }

// Test runs the script and reports whether JavaScript takes its result as true.
func (p *Program) Test(c *world.Call) bool { return p.script.Truth(c, nil) }

// Fallback reports whether the script is off the fast path and runs in goja. If so,
// the Diagnostic names the first thing that keeps it off, with its line.
func (p *Program) Fallback() (diag.Diagnostic, bool) { return p.fallback, p.script.Effect == nil }
