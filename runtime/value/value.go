// Package value is the one kind of data that files, records, fields, variables and
// payloads hold: JSON with ordered keys, plus colours and handles to Things.
//
// A Value never changes. Editing one makes a copy that shares what was not touched,
// so undo, snapshots and blueprints can hold the same Value safely, in any goroutine.
package value

import (
	"image/color"
	"strings"
	"unsafe"

	"diorama/runtime/geom"
)

// Kind says what a Value holds.
type Kind uint8

// The kinds. Files hold no KindColor or KindThing; only coercion and play make those.
const (
	KindAbsent Kind = iota // not set; scripts see undefined
	KindNull
	KindBool
	KindNumber
	KindString
	KindList
	KindRecord
	KindColor
	KindThing
)

func (k Kind) String() string {
	return [...]string{"nothing", "null", "a boolean", "a number", "text", "a list", "a record", "a colour", "a Thing"}[k]
}

// ThingID names a Thing within one World. Ids count up from 1 and are never reused.
type ThingID uint32

// Value is a piece of immutable data. The zero Value is absent.
// Compare Values with Equal, never with ==.
//
// It fits in registers and holds a number without allocating. An accessor
// of the wrong kind returns its type's zero.
type Value struct {
	kind Kind
	pos  uint32         // see Pos; from roomy up, it counts a pushed list's spare room instead
	n    float64        // a number, boolean, colour or id; or the length of what p points to
	p    unsafe.Pointer // bytes, Values or Members; for a number, its spelling if that must be kept
}

// Member is one entry of a record.
type Member struct {
	Key   string
	Value Value
	Pos   int // of the key, as in Value.Pos
}

// Null returns null.
func Null() Value { return Value{kind: KindNull} }

// Bool returns a boolean.
func Bool(b bool) Value {
	if b {
		return Value{kind: KindBool, n: 1}
	}
	return Value{kind: KindBool}
}

// Num returns a number.
func Num(n float64) Value { return Value{kind: KindNumber, n: n} }

// Int returns a whole number.
func Int(n int) Value { return Num(float64(n)) }

// Spelled returns a number that remembers its text, for one such as 1e999 that a float cannot give back.
func Spelled(n float64, text string) Value {
	return Value{kind: KindNumber, n: n, p: unsafe.Pointer(&text)}
}

// Str returns text.
func Str(s string) Value {
	return Value{kind: KindString, n: float64(len(s)), p: unsafe.Pointer(unsafe.StringData(s))}
}

// List returns a list. It keeps the slice, which must not change afterwards.
func List(items ...Value) Value {
	return Value{kind: KindList, n: float64(len(items)), p: unsafe.Pointer(unsafe.SliceData(items))}
}

// Strings returns a list of text.
func Strings(texts []string) Value {
	items := make([]Value, len(texts))
	for i, text := range texts {
		items[i] = Str(text)
	}
	return List(items...)
}

// Record returns a record. It keeps the slice, which must not change afterwards.
func Record(members ...Member) Value {
	return Value{kind: KindRecord, n: float64(len(members)), p: unsafe.Pointer(unsafe.SliceData(members))}
}

// M returns a Member.
func M(key string, v Value) Member { return Member{Key: key, Value: v} }

// Vec returns the record {x, y}.
func Vec(v geom.Vec) Value { return Record(M("x", Num(v.X)), M("y", Num(v.Y))) }

// Color returns a colour.
func Color(c color.NRGBA) Value {
	return Value{kind: KindColor, n: float64(uint32(c.R)<<24 | uint32(c.G)<<16 | uint32(c.B)<<8 | uint32(c.A))}
}

// Thing returns a handle to a Thing, or null for id 0.
func Thing(id ThingID) Value {
	if id == 0 {
		return Null()
	}
	return Value{kind: KindThing, n: float64(id)}
}

// Kind says what v holds.
func (v Value) Kind() Kind { return v.kind }

// IsSet reports whether v is anything but absent.
func (v Value) IsSet() bool { return v.kind != KindAbsent }

// IsNil reports whether v is absent or null.
func (v Value) IsNil() bool { return v.kind <= KindNull }

// Or returns v, or the fallback if v is absent.
func (v Value) Or(fallback Value) Value {
	if v.kind == KindAbsent {
		return fallback
	}
	return v
}

// Pos returns 1 plus the byte offset at which v stood in its file, or 0 if it came from none.
func (v Value) Pos() int {
	if v.pos >= roomy {
		return 0
	}
	return int(v.pos)
}

// WithPos returns v as standing at a position.
func (v Value) WithPos(pos int) Value {
	v.pos = uint32(pos) % roomy
	return v
}

// Bool reports whether v is true.
func (v Value) Bool() bool { return v.kind == KindBool && v.n != 0 }

// Num returns a number's value.
func (v Value) Num() float64 {
	if v.kind != KindNumber {
		return 0
	}
	return v.n
}

// Int returns a number's value without its fraction.
func (v Value) Int() int { return int(v.Num()) }

// Spelling returns the text of a number made by Spelled, else "".
func (v Value) Spelling() string {
	if v.kind != KindNumber || v.p == nil {
		return ""
	}
	return *(*string)(v.p)
}

// Str returns the text that v holds.
func (v Value) Str() string {
	if v.kind != KindString {
		return ""
	}
	return unsafe.String((*byte)(v.p), int(v.n))
}

// Items returns a list's items. Callers must not change them.
func (v Value) Items() []Value {
	if v.kind != KindList {
		return nil
	}
	return unsafe.Slice((*Value)(v.p), int(v.n))
}

// Strings returns the text of each item of a list, in a new slice.
func (v Value) Strings() []string {
	var texts []string
	for _, item := range v.Items() {
		texts = append(texts, item.Str())
	}
	return texts
}

// Members returns a record's members in order. Callers must not change them.
func (v Value) Members() []Member {
	if v.kind != KindRecord {
		return nil
	}
	return unsafe.Slice((*Member)(v.p), int(v.n))
}

// Keys returns a record's keys in order, in a new slice.
func (v Value) Keys() []string {
	var keys []string
	for _, m := range v.Members() {
		keys = append(keys, m.Key)
	}
	return keys
}

// Len returns the number of items or members.
func (v Value) Len() int {
	if v.kind != KindList && v.kind != KindRecord {
		return 0
	}
	return int(v.n)
}

// Vec reads the record {x, y}.
func (v Value) Vec() geom.Vec { return geom.Vec{X: v.Get("x").Num(), Y: v.Get("y").Num()} }

// Color returns a colour's channels.
func (v Value) Color() color.NRGBA {
	if v.kind != KindColor {
		return color.NRGBA{}
	}
	n := uint32(v.n)
	return color.NRGBA{R: uint8(n >> 24), G: uint8(n >> 16), B: uint8(n >> 8), A: uint8(n)}
}

// Thing returns the id in a handle.
func (v Value) Thing() ThingID {
	if v.kind != KindThing {
		return 0
	}
	return ThingID(v.n)
}

// Item returns a list's item, or absent if there is none at that index.
func (v Value) Item(i int) Value {
	if v.kind == KindList && uint(i) < uint(int(v.n)) {
		return *v.at(i)
	}
	return Value{}
}

func (v Value) at(i int) *Value { return (*Value)(unsafe.Add(v.p, uintptr(i)*unsafe.Sizeof(v))) }

// Get returns the member with exactly this key, or absent.
func (v Value) Get(key string) Value {
	members := v.Members()
	for i := range members {
		if members[i].Key == key {
			return members[i].Value
		}
	}
	return Value{}
}

// Fold is Get for keys that people typed: failing an exact match, letter case is ignored.
func (v Value) Fold(key string) Value {
	if i := v.index(key); i >= 0 {
		return v.Members()[i].Value
	}
	return Value{}
}

// index finds a member by its exact key, or else in any letter case.
func (v Value) index(key string) int {
	found := -1
	for i, m := range v.Members() {
		if m.Key == key {
			return i
		}
		if found < 0 && len(m.Key) == len(key) && strings.EqualFold(m.Key, key) {
			found = i
		}
	}
	return found
}
