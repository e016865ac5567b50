package script

import (
	"diorama/runtime/diag"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// Watch is an expression that is compiled once, to be asked of a World's scene between its ticks.
// It is for one World.
type Watch struct {
	test, value *world.Body
	log         func(diag.Diagnostic)
	err         error
}

// NewWatch compiles an expression. The error is a diag.Diagnostic with the line and column.
func NewWatch(source string) (*Watch, error) {
	p, err := CompileExpression(source, Scope{})
	if err != nil {
		return nil, err
	}
	x := &Watch{
		test:  consoleBody(func(c *world.Call) { c.Result = value.Bool(p.Test(c)) }),
		value: consoleBody(func(c *world.Call) { c.Result = p.Value(c) }),
	}
	x.log = func(d diag.Diagnostic) {
		if d.Severity == diag.Error && x.err == nil {
			d.Place = diag.Place{}
			x.err = d
		}
	}
	return x, nil
}

// Test reports whether JavaScript takes the expression as true. An error is returned, and nothing is logged.
func (x *Watch) Test(w *world.World) (bool, error) {
	v, err := x.run(w, x.test)
	return v.Bool(), err
}

// Value is Test for the expression's own value.
func (x *Watch) Value(w *world.World) (value.Value, error) { return x.run(w, x.value) }

func (x *Watch) run(w *world.World, body *world.Body) (value.Value, error) {
	log := w.Log
	w.Log, x.err = x.log, nil
	result := w.Execute(w.Scene(), body)
	if w.Log = log; x.err != nil {
		return value.Value{}, x.err
	}
	return result, nil
}
