package script

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"

	"diorama/runtime/diag"
	"diorama/runtime/script/internal/syntax"
	"diorama/runtime/script/internal/vm"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// EvalOptions says what Eval may do and see, beyond what any script does.
type EvalOptions struct {
	// ReadOnly makes it an error to change the World other than through Objects.
	ReadOnly bool
	// Objects adds names, such as "editor", each with some functions.
	Objects map[string]map[string]func([]value.Value) (value.Value, error)
	// World, if set, returns the World as it is now, for when those functions replace or rebuild it.
	// Things that the script still holds are then found again by their records.
	World func() *world.World
}

// Eval runs statements with the scene as their Thing, and returns the value of the last.
// Its own error is returned, not logged; errors in the bodies that it sets off are logged as ever.
func Eval(w *world.World, source string, options EvalOptions) (value.Value, error) {
	tree, err := syntax.Parse(source, syntax.Console)
	if strings.HasPrefix(strings.TrimSpace(source), "{") { // at a console, {a: 1} is a record
		if record, notOne := syntax.Parse(source, syntax.Expression); notOne == nil {
			tree, err = record, nil
		}
	}
	if err != nil {
		return value.Value{}, err
	}
	p, err := build(tree, Scope{Locals: slices.Collect(maps.Keys(options.Objects))}, false)
	if err != nil {
		return value.Value{}, err
	}
	p.script.Locals = nil // the names are Objects, which goja finds in the same way
	extras := &vm.Extras{ReadOnly: options.ReadOnly, Objects: options.Objects, World: options.World}
	return execute(w, func(c *world.Call) { c.Result = p.script.Show(c, extras) })
}

// consoleMember marks what execute's own body logs.
const consoleMember = "console"

// execute runs a body on the scene, and returns its first error in place of logging it.
func execute(w *world.World, run func(*world.Call)) (result value.Value, err error) {
	log := w.Log
	defer func() { w.Log = log }()
	w.Log = func(d diag.Diagnostic) {
		if d.Member == consoleMember && d.Component == "" {
			d.Place = diag.Place{ScriptLine: d.ScriptLine, ScriptColumn: d.ScriptColumn}
			if d.Severity == diag.Error && err == nil {
				if strings.HasPrefix(d.Message, "stopped: ") {
					d.Hint = "" // nothing stays off
				}
				err = d
				return
			}
		}
		if log != nil {
			log(d)
		}
	}
	result = w.Execute(w.Scene(), &world.Body{Run: run, Key: consoleMember, Place: diag.Place{Member: consoleMember}, Authored: true})
	if err != nil {
		return value.Value{}, err
	}
	return result, nil
}

// JSON returns a Value as one line of JSON. A Thing is its name, and undefined, NaN and the infinities are null.
func JSON(w *world.World, v value.Value) string { return vm.JSON(w, v) }

// Expect evaluates a test on the scene. If it is false, compared shows the values of the
// comparison that decided it, as in `26 == 30`, or else the test's own value.
func Expect(w *world.World, source string) (ok bool, compared string, err error) {
	tree, err := syntax.Parse(source, syntax.Expression)
	if err != nil {
		return false, "", err
	}
	statement := tree.Statements()[0].(*ast.ReturnStatement)
	statement.Argument = seen("", watchComparisons(statement.Argument))
	p, err := build(tree, Scope{}, false)
	if err != nil {
		return false, "", err
	}
	extras := &vm.Extras{}
	result, err := execute(w, func(c *world.Call) { c.Result = value.Bool(p.script.Truth(c, extras)) })
	if err != nil || result.Bool() {
		return result.Bool(), "", err
	}
	return false, lastComparison(w, extras.Seen), nil
}

// watchComparisons makes each side of the comparisons that a test is made of report its value.
func watchComparisons(e ast.Expression) ast.Expression {
	if not, ok := e.(*ast.UnaryExpression); ok && not.Operator == token.NOT {
		not.Operand = watchComparisons(not.Operand)
		return e
	}
	if binary, ok := e.(*ast.BinaryExpression); ok {
		switch binary.Operator {
		case token.LOGICAL_AND, token.LOGICAL_OR:
			binary.Left, binary.Right = watchComparisons(binary.Left), watchComparisons(binary.Right)
			return e
		case token.EQUAL, token.NOT_EQUAL, token.STRICT_EQUAL, token.STRICT_NOT_EQUAL,
			token.LESS, token.LESS_OR_EQUAL, token.GREATER, token.GREATER_OR_EQUAL:
			binary.Left, binary.Right = seen("", binary.Left), seen(binary.Operator.String(), binary.Right)
			return e
		}
	}
	return seen("", e)
}

// seen makes an expression report its value, after the operator that it is the right side of, if any.
func seen(operator string, e ast.Expression) ast.Expression {
	at := e.Idx0()
	return &ast.CallExpression{Callee: &ast.Identifier{Name: vm.SeenName, Idx: at}, LeftParenthesis: at, RightParenthesis: at,
		ArgumentList: []ast.Expression{e, syntax.StringLiteral(operator, at)}}
}

// lastComparison shows what was seen last before the whole test's value.
func lastComparison(w *world.World, seen []vm.Seen) string {
	show := func(s vm.Seen) string {
		if kind := s.Value.Kind(); kind == value.KindAbsent || kind == value.KindNumber {
			return Literal(s.Value)
		}
		return JSON(w, s.Value)
	}
	last := seen[len(seen)-2]
	if last.Operator == "" {
		return show(last)
	}
	return show(seen[len(seen)-3]) + " " + last.Operator + " " + show(last)
}

// CompileMigration compiles a body that brings saved fields up to date, with self as a plain copy
// of them. The function runs it outside any scene, and any goroutine may call it.
func CompileMigration(source string) (func(fields value.Value) (value.Value, error), error) {
	p, err := Compile(source, Scope{})
	if err != nil {
		return nil, err
	}
	var (
		mutex   sync.Mutex
		empty   *world.World
		runaway error // once it has run away, a scene of many Things must not wait for it many times
	)
	return func(fields value.Value) (value.Value, error) {
		mutex.Lock()
		defer mutex.Unlock()
		if empty == nil {
			empty = world.New(world.NewRegistry(), 1)
		}
		if runaway != nil {
			return value.Value{}, runaway
		}
		if fields.IsNil() {
			fields = value.Record()
		}
		migrated, err := execute(empty, func(c *world.Call) { c.Result = p.script.Transform(c, fields) })
		if empty.Stops() > 0 {
			runaway = err
		}
		return migrated, err
	}, nil
}
