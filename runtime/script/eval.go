package script

import (
	"maps"
	"slices"
	"strings"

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
	return execute(w, func(c *world.Call) {
		c.Result = p.script.Show(c, extras)
	})
}

// consoleMember marks what a consoleBody logs.
const consoleMember = "console"

// consoleBody returns a Body for code that belongs to no component and no flow.
func consoleBody(run func(*world.Call)) *world.Body {
	return &world.Body{Run: run, Key: consoleMember, Place: diag.Place{Member: consoleMember}, Authored: true}
}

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
	result = w.Execute(w.Scene(), consoleBody(run))
	if err != nil {
		return value.Value{}, err
	}
	return result, nil
}

// JSON returns a Value as one line of JSON. A Thing is its name, and undefined, NaN and the infinities are null.
func JSON(w *world.World, v value.Value) string { return vm.JSON(w, v) }
