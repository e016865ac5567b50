package vm

import (
	"unsafe"

	"github.com/dop251/goja/file"
)

// Method is one place in compiled code that calls a method whose name is known.
type Method struct {
	name       string
	members    [kindCount]*hostMember
	array      func(*Machine, *Array, []Val) Val
	callback   func(*Machine, *Array, *Function, []Val) Val
	text       func(*Machine, string, []Val) Val
	number     func(*Machine, float64, []Val) Val
	makesArray bool // as an array's method in goja
	memo       Memo
}

// NewMethod returns a Method for a name, and whether compiled code may call it on what is built in.
func NewMethod(name string) (method *Method, builtIn bool) {
	s := &Method{name: name, array: arrayMethods[name], callback: callbackMethods[name], text: textMethods[name], number: numberMethods[name]}
	s.makesArray, builtIn = lentMethods[name]
	builtIn = builtIn || s.array != nil || s.callback != nil || s.text != nil || s.number != nil
	for kind, h := range hosts {
		if h != nil && h.byName[name] != nil && h.byName[name].Call != nil {
			s.members[kind], builtIn = h.byName[name], true
		}
	}
	return s, builtIn
}

// OfHost returns the method if v is one of the context's objects and has it, else nil. Select must come before each call.
func (s *Method) OfHost(v Val) func(m *Machine, this Val, args []Val) Val {
	if member := s.members[v.Kind]; member != nil {
		return member.Call
	}
	return nil
}

// Select makes this place's Memo the one in use.
func (s *Method) Select(m *Machine) { m.memo = &s.memo }

// Fail raises the error of calling the method on null or undefined.
//
//go:noinline
func (s *Method) Fail(m *Machine, at file.Idx) {
	m.At = at
	m.Throw("TypeError", "Cannot read property '%s' of undefined or null", s.name)
}

// Call calls the method of v.
func (s *Method) Call(m *Machine, v Val, args []Val) Val {
	if member := s.members[v.Kind]; member != nil {
		m.memo = &s.memo
		return member.Call(m, v, args)
	}
	switch v.Kind {
	case KindArray:
		if a := v.Array(); s.array != nil && a.named == nil {
			return s.array(m, a, args)
		} else if s.callback != nil && a.named == nil && arg(args, 0).Kind == KindFunction {
			return s.callback(m, a, args[0].Function(), args[1:])
		}
	case KindString:
		if s.text != nil && m.plain(args) && m.ascii(v.Str()) {
			m.Spend(int(v.N) / 8)
			return s.text(m, v.Str(), args)
		}
	case KindNumber:
		if s.number != nil && m.plain(args) {
			return s.number(m, v.N, args)
		}
	case KindObject:
		if f, _ := v.Object().Own(m, s.name); f.Kind == KindFunction || f.Kind == kindNative {
			return m.Apply(f, v, args)
		}
	}
	return m.adopt(m.delegateMethod(v, s.name, args), s.makesArray && v.Kind == KindArray && v.Array().named == nil)
}

// plain reports whether each argument is a number or ASCII text.
func (m *Machine) plain(args []Val) bool {
	for _, v := range args {
		if v.Kind != KindNumber && (v.Kind != KindString || !m.ascii(v.Str())) {
			return false
		}
	}
	return true
}

// Memo remembers what the names in a call to the World meant, so that the same call need not look them up again.
type Memo struct {
	era  era
	a, b string
	meaning
}

// recall reports whether the Memo holds the meaning of two names. If not, the caller finds it and calls remember.
func (m *Machine) recall(a, b string) bool {
	return m.memo.era == eraOf(m.world()) && same(m.memo.a, a) && same(m.memo.b, b)
}

func (m *Machine) remember(a, b string, found meaning) {
	*m.memo = Memo{era: eraOf(m.world()), a: a, b: b, meaning: found}
}

// same is == for strings that are mostly the very same one.
func same(a, b string) bool {
	return len(a) == len(b) && (len(a) == 0 || unsafe.StringData(a) == unsafe.StringData(b) || a == b)
}
