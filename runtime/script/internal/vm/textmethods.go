package vm

import (
	"math"
	"strconv"
	"strings"

	"github.com/dop251/goja/ftoa"

	"diorama/runtime/script/internal/sandbox"
)

// textMethods holds the methods of strings. They are used only if the string and the arguments are
// ASCII text or numbers; goja takes the other cases.
var textMethods = map[string]func(m *Machine, s string, args []Val) Val{
	"toUpperCase": func(m *Machine, s string, _ []Val) Val { return m.recase(s, 'a', 'A') },
	"toLowerCase": func(m *Machine, s string, _ []Val) Val { return m.recase(s, 'A', 'a') },
	"trim":        func(_ *Machine, s string, _ []Val) Val { return Str(strings.TrimSpace(s)) },
	"toString":    func(_ *Machine, s string, _ []Val) Val { return Str(s) },
	"includes":    func(m *Machine, s string, args []Val) Val { return Bool(textIndex(m, s, args).N >= 0) },
	"indexOf":     textIndex,
	"startsWith": func(m *Machine, s string, args []Val) Val {
		return Bool(strings.HasPrefix(s[m.within(arg(args, 1), s, 0):], m.ToString(arg(args, 0))))
	},
	"endsWith": func(m *Machine, s string, args []Val) Val {
		return Bool(strings.HasSuffix(s[:m.within(arg(args, 1), s, len(s))], m.ToString(arg(args, 0))))
	},
	"slice": func(m *Machine, s string, args []Val) Val {
		from, to := m.position(arg(args, 0), len(s), 0), m.position(arg(args, 1), len(s), len(s))
		return Str(s[from:max(from, to)])
	},
	"substring": func(m *Machine, s string, args []Val) Val {
		from, to := m.within(arg(args, 0), s, 0), m.within(arg(args, 1), s, len(s))
		return Str(s[min(from, to):max(from, to)])
	},
	"charAt": func(m *Machine, s string, args []Val) Val {
		if i := m.toInteger(arg(args, 0)); uint(i) < uint(len(s)) {
			return Str(s[i : i+1])
		}
		return Str("")
	},
	"charCodeAt": func(m *Machine, s string, args []Val) Val {
		if i := m.toInteger(arg(args, 0)); uint(i) < uint(len(s)) {
			return integer(int(s[i]))
		}
		return Num(math.NaN())
	},
	"padStart": func(m *Machine, s string, args []Val) Val { return Str(m.Concat(m.padding(s, args), s)) },
	"padEnd":   func(m *Machine, s string, args []Val) Val { return Str(m.Concat(s, m.padding(s, args))) },
	"repeat":   repeat,
	"split":    split,
}

// recase turns the letters of one case into those of the other.
func (m *Machine) recase(s string, from, to byte) Val {
	m.room(len(s))
	for _, c := range []byte(s) {
		if c-from < 26 {
			c += to - from
		}
		m.chunk = append(m.chunk, c)
	}
	return Str(m.tail(len(s)))
}

// within reads an argument that is a place in s, counted from its start only.
func (m *Machine) within(v Val, s string, absent int) int {
	if v.Kind == KindUndefined {
		return absent
	}
	return min(max(m.toInteger(v), 0), len(s))
}

func textIndex(m *Machine, s string, args []Val) Val {
	from := m.within(arg(args, 1), s, 0)
	if i := strings.Index(s[from:], m.ToString(arg(args, 0))); i >= 0 {
		return integer(from + i)
	}
	return Num(-1)
}

func (m *Machine) padding(s string, args []Val) string {
	width, filler := m.toInteger(arg(args, 0)), " "
	m.CheckString(width)
	if len(args) > 1 {
		filler = m.ToString(args[1])
	}
	missing := width - len(s)
	if missing <= 0 || filler == "" {
		return ""
	}
	if missing <= len(filler) {
		return filler[:missing]
	}
	m.Spend(missing / 16)
	return strings.Repeat(filler, (missing+len(filler)-1)/len(filler))[:missing]
}

func repeat(m *Machine, s string, args []Val) Val {
	if n := m.ToNumber(arg(args, 0)); !(n >= 0 && n*float64(len(s)+1) < sandbox.MaxString) {
		return m.delegateMethod(Str(s), "repeat", args)
	}
	text := strings.Repeat(s, m.toInteger(args[0]))
	m.Spend(len(text) / 16)
	return Str(text)
}

func split(m *Machine, s string, args []Val) Val {
	if len(args) != 1 {
		return m.delegateMethod(Str(s), "split", args)
	}
	parts := m.NewArray()
	m.Spend(len(s))
	separator := m.ToString(args[0])
	if separator == "" {
		for i := range len(s) {
			parts.Append(m, Str(s[i:i+1]))
		}
		return parts.Val()
	}
	for more := true; more; {
		var part string
		part, s, more = strings.Cut(s, separator)
		parts.Append(m, Str(part))
	}
	return parts.Val()
}

// numberMethods holds the methods of numbers.
var numberMethods = map[string]func(m *Machine, n float64, args []Val) Val{
	"toFixed": toFixed,
	"toString": func(m *Machine, n float64, args []Val) Val {
		if len(args) > 0 {
			return m.delegateMethod(Num(n), "toString", args)
		}
		return Str(m.formatNumber(n))
	},
}

func toFixed(m *Machine, n float64, args []Val) Val {
	digits := m.toInteger(arg(args, 0))
	if digits < 0 || digits > 20 || !(math.Abs(n) < 1e15) {
		return m.delegateMethod(Num(n), "toFixed", args)
	}
	var room [48]byte
	// Go breaks an exact tie toward even and JavaScript away from zero. A tie needs this to be whole.
	if tie := math.Ldexp(n, digits+1); tie == math.Trunc(tie) && math.Mod(tie, 2) != 0 || n == 0 {
		return Str(string(ftoa.FToStr(n, ftoa.ModeFixed, digits, nil)))
	}
	return Str(m.keep(strconv.AppendFloat(room[:0], n, 'f', digits, 64)))
}
