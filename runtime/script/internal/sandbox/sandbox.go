// Package sandbox makes a goja runtime in which a mistaken script cannot hang or end the program.
//
// Only listed built-ins remain, and they are frozen, so nothing outlasts a call. Those that can
// do much work in one call are guarded. Scripts report to a Meter through calls that Instrument
// puts in their trees.
package sandbox

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"github.com/dlclark/regexp2/v2"
	"github.com/dop251/goja"
)

// allowed lists the global names that scripts keep.
const allowed = `Object Array String Number Boolean RegExp Date Math JSON Symbol Map Set WeakMap WeakSet
	Error TypeError RangeError ReferenceError SyntaxError URIError NaN Infinity undefined
	isNaN isFinite parseInt parseFloat encodeURIComponent decodeURIComponent`

// Globals lists the names of JavaScript's own that scripts can use.
func Globals() []string { return strings.Fields(allowed) }

// turnCost is one turn of an empty loop in goja, in the Meter's units.
const turnCost = 24

//go:embed prelude.js
var preludeSource string

// prelude also sets the time limit of regular expressions, which is one setting for the whole process.
var prelude = sync.OnceValue(func() *goja.Program {
	regexp2.DefaultMatchTimeout = matchTimeout
	return goja.MustCompile("prelude", preludeSource, true)
})

// Prepare must be called before source that may hold a regular expression is compiled.
func Prepare() { prelude() }

// Box is a guarded runtime.
type Box struct {
	*goja.Runtime
	meter   *Meter
	depth   int            // of guarded built-ins
	joining []*goja.Object // the arrays that join is inside
}

// New returns a runtime that reports to a Meter. It calls define to add the host's
// globals, and then freezes everything.
func New(meter *Meter, define func(*Box)) *Box {
	b := &Box{Runtime: goja.New(), meter: meter}
	b.SetMaxCallStackSize(MaxCalls)
	global, keep := b.GlobalObject(), Globals()
	for _, name := range global.GetOwnPropertyNames() {
		if !slices.Contains(keep, name) {
			must(global.Delete(name))
		}
	}
	b.guardAll()
	b.Define(turnHook, b.ToValue(func(call goja.FunctionCall) goja.Value {
		meter.Spend(turnCost * max(1, int(call.Argument(0).ToInteger())))
		return nil
	}))
	b.Define(sizeHook, b.ToValue(b.measure))
	define(b)
	finish, err := b.RunProgram(prelude())
	must(err)
	call, _ := goja.AssertFunction(finish)
	_, err = call(nil, global)
	must(err)
	return b
}

// Define adds a global that scripts cannot change.
func (b *Box) Define(name string, v goja.Value) {
	must(b.GlobalObject().DefineDataProperty(name, v, goja.FLAG_FALSE, goja.FLAG_FALSE, goja.FLAG_FALSE))
}

// measure passes on a value that was joined or is about to be spread, if it is not too large.
func (b *Box) measure(call goja.FunctionCall) goja.Value {
	v := call.Arguments[0]
	switch v := v.(type) {
	case goja.String:
		b.meter.CheckString(v.Length())
		b.meter.Spend(v.Length() / 16)
	case *goja.Object:
		b.meter.Spend(quantum / 4)
	}
	return v
}

// must is for steps of the setup, which fail only if the setup itself is wrong.
func must(err error) {
	if err != nil {
		panic(err)
	}
}
