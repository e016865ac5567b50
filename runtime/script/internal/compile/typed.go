package compile

import (
	"math"
	"slices"
	"unsafe"

	"diorama/runtime/script/internal/vm"
	"diorama/runtime/value"
)

type (
	machine = *vm.Machine
	number  = func(machine) float64
	test    = func(machine) bool
	boxed   = func(machine) vm.Val
	step    = func(machine) vm.Flow
)

// A static type.
type typ uint8

const (
	anyType typ = iota
	numberType
	boolType
)

// expr is a compiled expression. The closure of its own type is always there. The others are
// optional short cuts, which give what converting the value would.
type expr struct {
	typ      typ
	num      number
	test     test
	val      boxed
	effect   step    // runs it for its effects alone
	mem      *cell   // where the number lies, if it is just read from memory
	slot     *cell   // the slot that it is just read from, if it is not known to be a number
	constant *vm.Val // its value, if that is known
	stable   bool    // evaluating it again later costs little and gives the same

	// Shapes that the closure around this one can take in whole, saving a call.
	factors *product
	bound   *bound
	bounds  *bounds
	// stored gives the field or variable that it reads, so that an item can be had without a view. It may give nil.
	stored func(machine) *value.Value
}

// cell is the place of a number: an offset from one of the Machine's bases.
type cell struct {
	base   vm.Base
	offset uintptr
}

func (c cell) address(m machine) unsafe.Pointer { return unsafe.Add(m.Base[c.base], c.offset) }

func (c cell) in(m machine) *float64 {
	return (*float64)(c.address(m))
}

func (c cell) slot(m machine) *vm.Val {
	return (*vm.Val)(c.address(m))
}

func slotCell(base vm.Base, slot int) cell {
	return cell{base, uintptr(slot) * unsafe.Sizeof(vm.Val{})}
}

func numeric(f number) expr { return expr{typ: numberType, num: f} }
func boolean(f test) expr   { return expr{typ: boolType, test: f} }
func dynamic(f boxed) expr  { return expr{val: f} }

//go:noinline
func inMemory(at cell) expr {
	return expr{typ: numberType, mem: &at, num: func(m machine) float64 { return *at.in(m) }}
}

// inSlot reads a slot that may hold anything.
//
//go:noinline
func inSlot(at cell) expr {
	return expr{
		slot: &at,
		val:  func(m machine) vm.Val { return *at.slot(m) },
		num:  func(m machine) float64 { return m.ToNumber(*at.slot(m)) },
		test: func(m machine) bool { return at.slot(m).Truthy() },
	}
}

func (c *compiler) constant(v vm.Val) expr {
	e := expr{constant: &v, stable: true, val: func(machine) vm.Val { return v }}
	switch truth := v.Truthy(); v.Kind {
	case vm.KindBool:
		e.typ, e.test = boolType, func(machine) bool { return truth }
	case vm.KindNumber:
		recent := max(len(c.constants)-16, 0)
		i := slices.IndexFunc(c.constants[recent:], func(n float64) bool { return math.Float64bits(n) == math.Float64bits(v.N) })
		if i < 0 {
			i, c.constants = len(c.constants)-recent, append(c.constants, v.N)
		}
		e.typ, e.mem = numberType, &cell{vm.BaseConstants, uintptr(recent+i) * 8}
		e.num = func(machine) float64 { return v.N }
	}
	return e
}

func (c *compiler) undefined() expr { return c.constant(vm.Val{}) }

// text returns the value of a string constant.
func (e expr) text() (string, bool) {
	if e.constant == nil || e.constant.Kind != vm.KindString {
		return "", false
	}
	return e.constant.Str(), true
}

func (e expr) value() boxed {
	switch num, test := e.num, e.test; {
	case e.val != nil:
		return e.val
	case e.mem != nil:
		at := *e.mem
		return func(m machine) vm.Val { return vm.Num(*at.in(m)) }
	case e.typ == numberType:
		return func(m machine) vm.Val { return vm.Num(num(m)) }
	default:
		return func(m machine) vm.Val { return vm.Bool(test(m)) }
	}
}

func (e expr) number() number {
	if e.num != nil {
		return e.num
	}
	val := e.value()
	return func(m machine) float64 { return m.ToNumber(val(m)) }
}

//go:noinline
func (e expr) truth() test {
	switch num, val := e.num, e.val; {
	case e.test != nil:
		return e.test
	case e.typ == numberType:
		return func(m machine) bool { n := num(m); return n > 0 || n < 0 }
	default:
		return func(m machine) bool { return val(m).Truthy() }
	}
}

func (e expr) statement() step {
	switch num, test, val := e.num, e.test, e.val; {
	case e.effect != nil:
		return e.effect
	case e.typ == numberType:
		return func(m machine) vm.Flow { num(m); return vm.Next }
	case e.typ == boolType:
		return func(m machine) vm.Flow { test(m); return vm.Next }
	default:
		return func(m machine) vm.Flow { val(m); return vm.Next }
	}
}

// asNumber returns e converted to a number.
func (e expr) asNumber() expr {
	if e.typ == numberType {
		return e
	}
	return numeric(e.number())
}

// after returns an expression that runs some steps and then gives e.
func after(steps []step, e expr) expr {
	if len(steps) == 0 {
		return e
	}
	first, num, test, val := sequence(steps), e.number(), e.truth(), e.value()
	return expr{
		typ:    e.typ,
		num:    func(m machine) float64 { first(m); return num(m) },
		test:   func(m machine) bool { first(m); return test(m) },
		val:    func(m machine) vm.Val { first(m); return val(m) },
		effect: sequence(append(slices.Clip(steps), e.statement())),
	}
}

// store returns a step that puts e in a slot. A slot that is only read as a number needs no more than that.
func store(at cell, e expr, asNumber bool) step {
	switch {
	case asNumber && e.mem != nil:
		from := *e.mem
		return func(m machine) vm.Flow { *at.in(m) = *from.in(m); return vm.Next }
	case asNumber && e.factors != nil:
		return func(m machine) vm.Flow { *at.in(m) = e.factors.of(m); return vm.Next }
	case asNumber:
		num := e.number()
		return func(m machine) vm.Flow { n := num(m); *at.in(m) = n; return vm.Next }
	case e.typ == numberType:
		num := e.num
		return func(m machine) vm.Flow { n := num(m); *at.slot(m) = vm.Num(n); return vm.Next }
	}
	val := e.value()
	return func(m machine) vm.Flow { v := val(m); *at.slot(m) = v; return vm.Next }
}

// spill adds a step that evaluates e into a new slot, and returns an expression that reads it.
func (c *compiler) spill(steps *[]step, e expr) expr {
	if e.stable {
		return e
	}
	at := slotCell(vm.BaseFrame, c.fn.newSlot())
	*steps = append(*steps, store(at, e, e.typ == numberType))
	kept := inSlot(at)
	if e.typ == numberType {
		kept = inMemory(at)
	}
	kept.stable = true
	return kept
}
