package vm

import (
	"unsafe"

	"github.com/dop251/goja"
	"github.com/dop251/goja/file"

	"diorama/runtime/script/internal/syntax"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// Compiled is a script as closures. Each gives its result in another form.
type Compiled struct {
	Slots     int
	Constants []float64
	ReadsSelf bool // it uses BaseSelf, so it is only for instances of its Definition
	Effect    func(*Machine) Flow
	Value     func(*Machine) Val
	Test      func(*Machine) bool
}

// Script is an author's code, ready to run. It keeps caches, so it is for one goroutine at a time.
type Script struct {
	Compiled   // zero if it runs in goja
	Tree       *syntax.Tree
	Definition *world.Definition
	Locals     []string
	Program    *goja.Program        // gives the script as a function
	Passed     []func(*Machine) Val // give that function's arguments

	call   *world.Call // the last that it ran on, and so of the engine's World
	engine *engine
	// Where it last called the World, and that place's line.
	calledAt   file.Idx
	calledLine int
	outermost  *Machine // the last that it ran on, if it ran compiled, under no other script and with no Extras
	loaded     struct {
		in  *bridge
		run func(goja.FunctionCall) goja.Value
	}
}

// start readies a Machine, and says whether the closures can run on it.
func (s *Script) start(c *world.Call, extras *Extras) (m *Machine, compiled bool) {
	if s.call != c {
		s.call, s.engine = c, engineOf(c.World)
	}
	m = s.engine.current
	if m.script != s || m.call != c || m.extras != extras || m.calls != 0 {
		m.script, m.call, m.extras, m.calls = s, c, extras, 0
		m.Base[BaseFrame], m.Base[BaseConstants] = m.Base[BaseOutermost], unsafe.Pointer(unsafe.SliceData(s.Constants))
		if s.outermost = nil; s.Effect != nil && !m.nested && extras == nil {
			s.outermost = m
		}
	}
	if m.littered && !m.nested {
		m.sweep()
	}
	m.top, m.known = s.Slots, 0
	m.Direct = c.World.Observe == nil && !m.vectors
	m.Base[BasePose] = unsafe.Pointer(&c.Thing.Pose)
	if s.ReadsSelf {
		if c.Self == nil || c.Self.Definition() != s.Definition {
			return m, false
		}
		m.Base[BaseSelf] = c.Self.Storage()
	}
	return m, s.Effect != nil
}

// finish stores what the script changed in place.
func (m *Machine) finish() {
	if len(m.dirty) > 0 {
		m.flush()
	}
}

// Runner returns the function that runs the script for what it does. Like the methods below, it
// abandons the Call at an error.
//
//go:noinline
func (s *Script) Runner() func(*world.Call) {
	effect, def := s.Effect, s.Definition
	return func(c *world.Call) {
		// In a tick, one body mostly runs for Thing after Thing. Then the Machine is as start would leave it, but for these.
		m, self := s.outermost, c.Self
		if m == nil || m.script != s || m.call != c || m.calls != 0 || self == nil || self.Definition() != def {
			s.RunWith(c, nil)
			return
		}
		m.Base[BasePose], m.Base[BaseSelf] = unsafe.Pointer(&c.Thing.Pose), self.Storage()
		if m.littered {
			m.sweep()
		}
		m.top, m.known, m.Direct = s.Slots, 0, c.World.Observe == nil
		effect(m)
		m.finish()
	}
}

// RunWith runs the script for what it does, with Extras or with nil.
func (s *Script) RunWith(c *world.Call, extras *Extras) {
	m, compiled := s.start(c, extras)
	if compiled {
		s.Effect(m)
	} else {
		m.interpret()
	}
	m.finish()
}

// Truth runs the script, and says whether a test takes its result as true.
func (s *Script) Truth(c *world.Call, extras *Extras) (holds bool) {
	m, compiled := s.start(c, extras)
	if compiled {
		holds = s.Test(m)
	} else {
		holds = m.interpret().Truthy()
	}
	m.finish()
	return holds
}

func (s *Script) result(c *world.Call, extras *Extras) (m *Machine, v Val) {
	m, compiled := s.start(c, extras)
	if compiled {
		v = s.Value(m)
	} else {
		v = m.interpret()
	}
	m.finish()
	m.At = 0 // what is wrong with the result has no place
	return m, v
}

// Data runs the script, and returns its result, which must be fit to store. Undefined is absent.
func (s *Script) Data(c *world.Call) value.Value {
	m, v := s.result(c, nil)
	if v.Kind == KindNumber && v.N-v.N == 0 {
		return value.Num(v.N)
	}
	return m.export(v, "the result")
}

// Show runs the script, and returns its result for people to read: what cannot be stored is kept or left out.
func (s *Script) Show(c *world.Call, extras *Extras) value.Value {
	m, v := s.result(c, extras)
	return m.show(v)
}

// Transform runs the script with self as a plain copy of some data, and returns what became of it.
func (s *Script) Transform(c *world.Call, data value.Value) value.Value {
	m, _ := s.result(c, &Extras{Given: data, AsSelf: true})
	return m.export(m.self(), "self")
}
