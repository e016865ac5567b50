package vm

import (
	"cmp"
	"strings"

	"github.com/dop251/goja"
	"github.com/dop251/goja/file"

	"diorama/runtime/diag"
	"diorama/runtime/script/internal/sandbox"
	"diorama/runtime/script/internal/syntax"
	"diorama/runtime/world"
)

// longestMessage is the most of a thrown value that is shown.
const longestMessage = 1000

// interpret runs the whole script in goja.
func (m *Machine) interpret() (result Val) {
	m.At, m.interpreting = 0, true
	defer func() { m.interpreting = false }()
	m.guarded(func(b *bridge) {
		loaded := &m.script.loaded
		if loaded.in != b {
			f, err := b.RunProgram(m.script.Program)
			m.check(err)
			loaded.in, loaded.run = b, f.Export().(gojaFunc)
		}
		args := m.passed[:len(m.script.Passed)]
		for i, get := range m.script.Passed {
			args[i] = b.toGoja(get(m))
		}
		result = b.fromGoja(loaded.run(goja.FunctionCall{This: goja.Undefined(), Arguments: args}))
	})
	return result
}

// delegate has goja carry out one operation.
func (m *Machine) delegate(operation op, operands ...Val) (result Val) {
	m.Spend(64)
	m.guarded(func(b *bridge) {
		args := make([]goja.Value, len(operands))
		for i, v := range operands {
			args[i] = b.toGoja(v)
		}
		result = b.fromGoja(b.helpers[operation](goja.FunctionCall{This: goja.Undefined(), Arguments: args}))
	})
	return result
}

func (m *Machine) delegateMethod(v Val, name string, args []Val) Val {
	return m.delegate(opMethod, append([]Val{v, Str(name)}, args...)...)
}

// guarded runs something in goja. What is thrown there and not caught ends the script.
func (m *Machine) guarded(f func(*bridge)) {
	b := m.startBridge()
	if m.inGoja {
		f(b)
		return
	}
	if thrown := m.try(b, f); thrown != nil {
		at, found := m.placeIn(thrown.Stack())
		if !found {
			at = m.At
		}
		m.At = at
		m.fail(m.describeThrown(b, thrown.Value()), at)
	}
}

func (m *Machine) try(b *bridge, f func(*bridge)) (thrown *goja.Exception) {
	m.inGoja = true
	returned := false
	defer func() {
		if m.inGoja = false; returned {
			return
		}
		x := recover()
		if overflow, ok := x.(*goja.StackOverflowError); ok {
			m.At, _ = m.placeIn(overflow.Stack())
			m.CheckCalls(sandbox.MaxCalls + 1)
		}
		if _, abandoned := world.Thrown(x); !abandoned {
			m.broken, m.littered = true, true
			m.fail(diag.Errorf(diag.Place{}, "the script engine failed: %v", x), m.At)
		}
		panic(x)
	}()
	thrown = b.Try(func() { f(b) })
	returned = true
	return thrown
}

// placeIn finds the innermost of the script's own frames in a stack of goja's.
func (m *Machine) placeIn(stack []goja.StackFrame) (file.Idx, bool) {
	for i := range stack {
		if m.interpreting && stack[i].SrcName() == syntax.FileName {
			return m.script.Tree.IndexOf(stack[i].Position()), true
		}
	}
	return 0, false
}

func (m *Machine) describeThrown(b *bridge, thrown goja.Value) diag.Diagnostic {
	if b.thrown != nil && thrown == goja.Value(b.thrown) {
		return b.cause
	}
	text := "something that cannot be shown"
	m.try(b, func(b *bridge) { text = m.logText(b.fromGoja(thrown)) })
	if o, ok := thrown.(*goja.Object); !ok || o.ClassName() != "Error" {
		text = "the script threw " + text
	}
	if len(text) > longestMessage {
		text = text[:longestMessage] + "…"
	}
	d := explain(strings.ToValidUTF8(text, ""))
	d.Hint = cmp.Or(d.Hint, m.suggestMethod(text))
	if name, undefined := strings.CutSuffix(strings.TrimPrefix(text, "ReferenceError: "), " is not defined"); undefined {
		d.Hint = m.reach().hint(m.hosts, name)
	}
	return d
}

// explain turns an error's text into a Diagnostic. It mends goja's most common one, which says undefined for null too.
func explain(text string) diag.Diagnostic {
	d := diag.Diagnostic{Severity: diag.Error, Message: text}
	if read, ofNothing := strings.CutSuffix(strings.TrimSuffix(text, " or null"), "' of undefined"); ofNothing && strings.HasPrefix(read, "TypeError: Cannot read property '") {
		d.Message = read + "' of null or undefined"
		d.Hint = "check first that it is there, or write ?. for the dot"
		d.Missing.Kind = diag.NoValue
	}
	return d
}
