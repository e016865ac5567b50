package vm

import (
	"math"
	"strconv"
	"strings"

	"diorama/runtime/value"
)

// ToNumber converts as unary + does.
func (m *Machine) ToNumber(v Val) float64 {
	if v.Kind == KindNumber {
		return v.N
	}
	return m.convertToNumber(v)
}

func (m *Machine) convertToNumber(v Val) float64 {
	switch v.Kind {
	case KindUndefined:
		return math.NaN()
	case KindNull, KindBool:
		return v.N
	case KindString:
		if whole := arrayIndex(v.Str()); whole >= 0 {
			return float64(whole)
		}
		m.Spend(len(v.Str()))
		return utf16String(v.Str()).ToFloat()
	}
	return m.delegate(opNumber, v).N
}

// ToString converts as a template does.
func (m *Machine) ToString(v Val) string {
	switch v.Kind {
	case KindString:
		return v.Str()
	case KindUndefined:
		return "undefined"
	case KindNull:
		return "null"
	case KindBool:
		return strconv.FormatBool(v.N != 0)
	case KindNumber:
		return m.formatNumber(v.N)
	}
	return m.delegate(opString, v).Str()
}

func (m *Machine) formatNumber(n float64) string {
	if n >= 0 && n < 100 && n == float64(int(n)) {
		return strconv.Itoa(int(n)) // which has these ready
	}
	m.Spend(8)
	var digits [32]byte
	return m.keep(appendNumber(digits[:0], n))
}

func appendNumber(text []byte, n float64) []byte {
	switch size := math.Abs(n); {
	case size < 1<<53 && n == math.Trunc(n):
		return strconv.AppendInt(text, int64(n), 10)
	case size >= 1e-6 && size < 1e21:
		return strconv.AppendFloat(text, n, 'f', -1, 64)
	}
	return append(text, value.FormatNumber(n)...)
}

// Append joins the text of v to a string.
func (m *Machine) Append(text string, v Val) string {
	if v.Kind != KindNumber || text == "" {
		return m.Concat(text, m.ToString(v))
	}
	m.Spend(8)
	var room [32]byte
	digits := appendNumber(room[:0], v.N)
	m.extend(text, len(digits))
	m.chunk = append(m.chunk, digits...)
	return m.tail(len(text) + len(digits))
}

// toInteger converts an argument that counts or indexes, to at most 2^30 either way.
func (m *Machine) toInteger(v Val) int {
	n := m.ToNumber(v)
	if n != n {
		return 0
	}
	return int(min(max(n, -1<<30), 1<<30))
}

// position reads an argument that counts from the start or, if negative, from the end.
func (m *Machine) position(v Val, length, absent int) int {
	if v.Kind == KindUndefined {
		return absent
	}
	i := m.toInteger(v)
	if i < 0 {
		return max(length+i, 0)
	}
	return min(i, length)
}

// Add is +.
func (m *Machine) Add(a, b Val) Val {
	switch {
	case a.Kind > KindString || b.Kind > KindString:
		return m.delegate(opAdd, a, b)
	case a.Kind == KindString || b.Kind == KindString:
		return Str(m.Append(m.ToString(a), b))
	}
	return Num(m.ToNumber(a) + m.ToNumber(b))
}

// Order returns two numbers that compare as a and b do under <, <=, > and >=.
func (m *Machine) Order(a, b Val) (x, y float64) {
	switch {
	case a.Kind == KindString && b.Kind == KindString && m.ascii(a.Str()) && m.ascii(b.Str()):
		return float64(strings.Compare(a.Str(), b.Str())), 0
	case a.Kind < KindString || b.Kind < KindString:
		if !a.isObject() && !b.isObject() {
			return m.ToNumber(a), m.ToNumber(b)
		}
	}
	return m.delegate(opOrder, a, b).N, 0
}

// LooseEqual is ==.
func (m *Machine) LooseEqual(a, b Val) bool {
	switch {
	case a.Kind == b.Kind, a.isObject() && b.isObject():
		return StrictEqual(a, b)
	case a.Nullish() || b.Nullish():
		return a.Nullish() && b.Nullish()
	case a.Kind <= KindString && b.Kind <= KindString:
		return m.ToNumber(a) == m.ToNumber(b)
	}
	return m.delegate(opEqual, a, b).Truthy()
}

// TypeOf is typeof.
func (m *Machine) TypeOf(v Val) string {
	switch v.Kind {
	case KindUndefined:
		return "undefined"
	case KindBool:
		return "boolean"
	case KindNumber:
		return "number"
	case KindString:
		return "string"
	case KindFunction, kindNative:
		return "function"
	case kindForeign, kindSymbol:
		return m.delegate(opTypeOf, v).Str()
	}
	return "object"
}

// Int32 converts as the bit operators do.
func Int32(n float64) int32 {
	if n > -1<<62 && n < 1<<62 {
		return int32(int64(n))
	}
	if n-n != 0 {
		return 0
	}
	return int32(int64(math.Mod(n, 1<<32)))
}
