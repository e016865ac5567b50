package vm

import (
	"fmt"
	"unsafe"

	"github.com/dop251/goja"
	"github.com/dop251/goja/file"

	"diorama/runtime/diag"
	"diorama/runtime/script/internal/sandbox"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// StackSlots is how many slots a Machine has before frames come from the heap.
const StackSlots = 1024

// Base names an address from which compiled code reads by offset.
type Base uint8

// The bases.
const (
	BaseFrame     Base = iota // the running function's slots
	BaseOutermost             // the slots of the script itself
	BaseConstants
	BaseSelf // the component's fields
	BasePose // the Thing's world.Pose

	Bases = 256 // as many as a Base can name, so that an index needs no check
)

// Flow says how a statement ended. Those past Return name a loop to leave or to go on with.
type Flow uint32

// The Flows.
const (
	Next Flow = iota
	Return
)

// engine is what all the scripts of one World share.
type engine struct {
	current  *Machine // the one that the next script runs on
	littered bool     // there is something for sweep to do
	hosts    *hostTable

	arrays    pool[Array]
	objects   pool[Object]
	functions pool[Function]
	cells     pool[Val]
	sorters   pool[sorter]
	described map[*world.Definition]Val
	viewSet
	texts
	bridge *bridge // started on first need
	broken bool    // a panic has left the bridge in no known state
}

// Machine runs one script at a time. When that script calls the World, and the World runs
// another, that one has the next Machine.
type Machine struct {
	Base [Bases]unsafe.Pointer
	// At is the place in the source of the operation at hand. Code sets it before anything that can fail.
	At file.Idx
	// Direct says that numbers may be written straight into fields, with nobody to tell.
	Direct bool
	nested bool
	inGoja bool // goja is on the stack, so an error must go through it
	known  uint8
	top    int
	calls  int
	call   *world.Call
	script *Script
	*engine
	sandbox.Meter

	Result        Val  // of a return statement
	params, event Val  // once known says so
	interpreting  bool // the whole script runs in goja
	extras        *Extras
	memo          *Memo
	stack         []Val
	next          *Machine
	passed        [4]goja.Value // room for Script.Passed
	args          []value.Value // room for an action's arguments
}

// The bits of Machine.known.
const (
	knowsParams = 1 << iota
	knowsEvent
)

func engineOf(w *world.World) *engine {
	e := world.Local[engine](w)
	if e.current == nil {
		e.hosts, e.current = &hosts, newMachine(e)
		first := e.current
		w.OnBudget(func() {
			for m := first; m != nil; m = m.next {
				m.Refill()
			}
			if e.bridge != nil {
				e.bridge.meter.Refill()
			}
		})
	}
	return e
}

func newMachine(e *engine) *Machine {
	m := &Machine{engine: e, stack: make([]Val, StackSlots)}
	m.Base[BaseOutermost] = unsafe.Pointer(&m.stack[0])
	m.Refill()
	m.Audit = func(work int) {
		m.call.Line = m.script.Tree.Line(m.where())
		m.call.Worked(work)
	}
	m.Stop = func(why error) {
		d := diag.From(why, m.script.Tree.Place(m.where()))
		m.call.Runaway(d)
	}
	return m
}

// sweep forgets all that the last outermost script made.
func (e *engine) sweep() {
	e.littered = false
	e.arrays.used, e.objects.used, e.functions.used, e.cells.used, e.sorters.used = 0, 0, 0, 0, 0
	e.viewSet.reset()
	e.described = nil
	if e.broken {
		e.bridge, e.broken = nil, false
	} else if e.bridge != nil {
		e.bridge.forget()
	}
}

// following reports whether the World may be replaced while the script runs, as the console's commands do.
func (m *Machine) following() bool { return m.extras != nil && m.extras.World != nil }

// world returns the World that the script sees.
func (m *Machine) world() *world.World {
	if m.following() {
		return m.extras.World()
	}
	return m.call.World
}

// thing returns the Thing that the script runs on.
func (m *Machine) thing() *world.Thing {
	if m.following() {
		return m.extras.World().Scene()
	}
	return m.call.Thing
}

// where returns the place in the source that is running.
func (m *Machine) where() file.Idx {
	if m.interpreting {
		return m.whereInGoja()
	}
	return m.At
}

func (m *Machine) whereInGoja() file.Idx {
	if m.inGoja {
		if at, ok := m.placeIn(m.bridge.CaptureCallStack(len(m.bridge.frames), m.bridge.frames[:0])); ok {
			return at
		}
	}
	return m.At
}

// callOut calls something in the World that may run other code.
func (m *Machine) callOut(f func() error) {
	m.goOut()
	m.comeBack(func() error {
		defer m.resume()
		m.current = m.next
		return f()
	}())
}

// goOut must come before the World runs other code, and comeBack after.
func (m *Machine) goOut() {
	m.finish()
	if s := m.script; m.interpreting || s.calledAt != m.At || s.calledLine == 0 {
		s.calledAt = m.where()
		s.calledLine = s.Tree.Line(s.calledAt)
	}
	m.call.Line = m.script.calledLine
	if m.next == nil {
		m.next = newMachine(m.engine)
		m.next.nested = true
	}
}

func (m *Machine) resume() { m.current = m }

func (m *Machine) comeBack(err error) {
	m.Direct = m.Direct && !m.vectors
	if len(m.opened) > 0 {
		m.refreshAll()
	}
	m.call.Spend(1) // ends the script if it was stopped meanwhile
	m.check(err)
	m.call.Probe()
}

// writing must come before each change to the World.
func (m *Machine) writing() {
	if m.extras != nil && m.extras.ReadOnly {
		m.check(diag.Errorf(diag.Place{}, "nothing can be changed here"))
	}
}

// wrote tells an observer that the script has changed something.
func (m *Machine) wrote() {
	if m.call.World.Observe != nil {
		m.call.Line = m.script.Tree.Line(m.where())
		m.call.Probe()
	}
}

// Throw raises one of JavaScript's own errors, such as a TypeError.
func (m *Machine) Throw(class, format string, args ...any) {
	message := fmt.Sprintf(format, args...)
	if m.inGoja {
		panic(m.bridge.newError(class, message))
	}
	m.fail(explain(class+": "+message), m.At)
}

// check raises err, if there is one, as an error that the script may catch.
func (m *Machine) check(err error) {
	if err != nil {
		m.raise(err)
	}
}

func (m *Machine) raise(err error) {
	d := diag.From(err, diag.Place{})
	if b := m.bridge; m.inGoja {
		b.thrown, b.cause = b.newError("Error", d.Error()), d
		panic(b.thrown)
	}
	m.fail(d, m.At)
}

// fail abandons the script. What it changed so far stays changed.
func (m *Machine) fail(d diag.Diagnostic, at file.Idx) {
	m.inGoja = false
	m.flush()
	place := m.script.Tree.Place(at)
	d.ScriptLine, d.ScriptColumn = place.ScriptLine, place.ScriptColumn
	m.call.Throw(d)
}
