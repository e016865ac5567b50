package vm

import "unsafe"

// Code is a compiled function.
type Code struct {
	Slots  int // the size of its frame, whose first slots are the parameters
	Params int
	Source string
	Cells  []int // the slots that take the variables it captured
	Run    func(*Machine) Val
	Number func(*Machine) float64 // Run, with its result as a number
}

// Function is Code with the variables that it captured.
type Function struct {
	code  *Code
	cells []Val
}

// NewFunction makes a function that captures the cells in some slots of the running frame.
func (m *Machine) NewFunction(code *Code, slots []int) Val {
	f := m.functions.take(m)
	f.code, f.cells = code, f.cells[:0]
	for _, slot := range slots {
		f.cells = append(f.cells, *m.Slot(slot))
	}
	return Val{Kind: KindFunction, p: unsafe.Pointer(f)}
}

// NewCell returns what a slot holds for a variable that inner functions share.
func (m *Machine) NewCell(v Val) Val {
	cell := m.cells.take(m)
	*cell = v
	return Val{p: unsafe.Pointer(cell)}
}

// Slot returns a slot of the running function's frame.
func (m *Machine) Slot(i int) *Val {
	return (*Val)(unsafe.Add(m.Base[BaseFrame], uintptr(i)*unsafe.Sizeof(Val{})))
}

// Push takes room for a frame or for arguments, which holds rubbish. Pop gives it back.
func (m *Machine) Push(n int) []Val {
	from := m.top
	if m.top += n; m.top >= len(m.stack) {
		return make([]Val, n, n+1)
	}
	return m.stack[from:m.top]
}

// Pop gives back the room that Push took last.
func (m *Machine) Pop(room []Val) { m.top -= len(room) }

// Enter makes a frame the running one, and returns what Leave needs.
func (m *Machine) Enter(frame []Val) (outer unsafe.Pointer) {
	m.Spend(6)
	m.calls++
	m.CheckCalls(m.calls)
	outer, m.Base[BaseFrame] = m.Base[BaseFrame], unsafe.Pointer(unsafe.SliceData(frame))
	return outer
}

// Leave undoes Enter and the Push of its frame.
func (m *Machine) Leave(frame []Val, outer unsafe.Pointer) {
	m.calls--
	m.top -= len(frame)
	m.Base[BaseFrame] = outer
}

// Share puts the variables that f captured in a frame of its Code.
func (f *Function) Share(frame []Val) {
	for i, slot := range f.code.Cells {
		frame[slot] = f.cells[i]
	}
}

func (f *Function) call(m *Machine, args ...Val) Val {
	code := f.code
	frame := m.Push(code.Slots)
	for i := range code.Params {
		frame[i] = arg(args, i)
	}
	f.Share(frame)
	outer := m.Enter(frame)
	result := code.Run(m)
	m.Leave(frame, outer)
	return result
}

// Native is one of the functions that the context offers.
type Native struct {
	Call func(m *Machine, this Val, args []Val) Val

	fleeting bool // it was made for one run
}

// Val returns the function as a value.
func (n *Native) Val() Val { return Val{Kind: kindNative, p: unsafe.Pointer(n)} }

// ApplyMember calls f, which was read from this[key].
func (m *Machine) ApplyMember(f, this, key Val, args []Val) Val {
	if f.Kind == KindFunction || f.Kind == kindNative {
		return m.Apply(f, this, args)
	}
	return m.delegate(opMethod, append([]Val{this, key}, args...)...)
}

// Apply calls any value.
func (m *Machine) Apply(f, this Val, args []Val) Val {
	switch f.Kind {
	case KindFunction:
		return f.Function().call(m, args...)
	case kindNative:
		m.memo = new(Memo)
		return (*Native)(f.p).Call(m, this, args)
	}
	return m.delegate(opCall, append([]Val{f, this}, args...)...)
}
