// Package vm is what running scripts are made of: JavaScript's values and operations,
// the objects through which scripts see a World, and the bridge to goja.
//
// Compiled bodies and bodies in goja reach the World through the same code here, so they
// cannot disagree about it. Where compiled code meets a rare corner of the language, such as
// adding an array to a function, the operation is handed to goja rather than written twice.
package vm

import (
	"unsafe"

	"diorama/runtime/world"
)

// Kind says what a Val holds.
type Kind uint8

// The kinds. Those from KindArray on are objects.
const (
	KindUndefined Kind = iota
	KindNull
	kindHole // a missing item of an array; it never leaves the array
	KindBool
	KindNumber
	KindString
	kindSymbol
	KindArray
	KindObject
	KindFunction // the script's own, compiled
	kindNative   // one of the context's functions
	kindForeign  // an object that lives in goja
	KindThing
	KindFields // a component's fields
	kindInstance
	kindHost
	kindVars
	kindRuntime
	kindInput
	kindConsole
	KindContext
	kindLocals
	kindCount
)

// Val is a JavaScript value. The zero Val is undefined. Two objects are the same if their Vals are ==.
type Val struct {
	N    float64 // a number; 1 for true; a string's length. It is first, so that a slot can be read as a number
	p    unsafe.Pointer
	Kind Kind
}

// Null returns null.
func Null() Val { return Val{Kind: KindNull} }

// Num returns a number.
func Num(n float64) Val { return Val{Kind: KindNumber, N: n} }

func integer(n int) Val { return Num(float64(n)) }

// Bool returns a boolean.
func Bool(b bool) Val {
	if b {
		return Val{Kind: KindBool, N: 1}
	}
	return Val{Kind: KindBool}
}

// Str returns a string. Half of a surrogate pair is held as UTF-8 would spell it.
func Str(s string) Val {
	return Val{Kind: KindString, N: float64(len(s)), p: unsafe.Pointer(unsafe.StringData(s))}
}

// Thing returns a Thing, or null for nil.
func Thing(t *world.Thing) Val { return objectOrNull(KindThing, unsafe.Pointer(t)) }

// Fields returns a component's fields, or null for nil.
func Fields(in *world.Instance) Val { return objectOrNull(KindFields, unsafe.Pointer(in)) }

func objectOrNull(kind Kind, p unsafe.Pointer) Val {
	if p == nil {
		return Null()
	}
	return Val{Kind: kind, p: p}
}

// Str returns the text of a Val that is known to be a string.
func (v Val) Str() string { return unsafe.String((*byte)(v.p), int(v.N)) }

// Array returns the array in a Val of that kind.
func (v Val) Array() *Array { return (*Array)(v.p) }

// Object returns the object in a Val of that kind.
func (v Val) Object() *Object { return (*Object)(v.p) }

// Function returns the function in a Val of that kind.
func (v Val) Function() *Function { return (*Function)(v.p) }

// Thing returns the Thing in a Val of that kind.
func (v Val) Thing() *world.Thing { return (*world.Thing)(v.p) }

// Instance returns the component in a Val of KindFields.
func (v Val) Instance() *world.Instance { return (*world.Instance)(v.p) }

// Cell returns the variable that a slot made by NewCell points to.
func (v Val) Cell() *Val { return (*Val)(v.p) }

// Nullish reports whether v is undefined or null.
func (v Val) Nullish() bool { return v.Kind <= kindHole }

func (v Val) isObject() bool { return v.Kind >= KindArray }

// Truthy reports whether a test takes v as true.
func (v Val) Truthy() bool { return v.Kind > KindString || v.N > 0 || v.N < 0 }

// present turns a hole into undefined.
func (v Val) present() Val {
	if v.Kind == kindHole {
		return Val{}
	}
	return v
}

// StrictEqual is ===.
func StrictEqual(a, b Val) bool {
	return a.Kind == b.Kind && a.N == b.N && (a.p == b.p || a.Kind == KindString && a.Str() == b.Str())
}

// arg returns an argument, or undefined if it was left out.
func arg(args []Val, i int) Val {
	if i < len(args) {
		return args[i]
	}
	return Val{}
}
