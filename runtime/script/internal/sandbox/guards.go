package sandbox

import (
	"math"
	"slices"
	"strings"
	"time"

	"github.com/dop251/goja"
)

// matchTimeout is how long one match of a regular expression may take.
const matchTimeout = 250 * time.Millisecond

type native = func(goja.FunctionCall) goja.Value

// A guard runs a built-in function, or stops the script because the call would be too large.
type guard func(call goja.FunctionCall, run native) goja.Value

// guardAll wraps each built-in that can build, scan or recurse without bound.
func (b *Box) guardAll() {
	array, text := b.object("Array", "prototype"), b.object("String", "prototype")
	b.guardEach(array, b.onArray, map[string]guard{
		"push": b.push, "pop": nil, "at": nil, "toString": nil,
		"join": b.join, "toLocaleString": b.join, "concat": b.concat, "flat": b.flat, "flatMap": b.flatMap,
		"sort": b.sort, "toSorted": b.sort,
	})
	must(array.SetSymbol(goja.SymIterator, array.Get("values")))
	b.guardEach(text, b.onString, map[string]guard{
		"toString": nil, "valueOf": nil, "charAt": nil, "charCodeAt": nil, "codePointAt": nil, "at": nil,
		"repeat": b.repeat, "padStart": b.pad, "padEnd": b.pad, "concat": b.concatStrings,
		"replace": b.replace, "replaceAll": b.replace, "split": b.split,
	})
	b.guardEach(b.object("Object"), b.onObject, map[string]guard{
		"is": nil, "hasOwn": nil, "entries": b.entries, "getOwnPropertyDescriptors": b.entries,
	})
	b.guard(b.object("Array"), "from", b.onList(0))
	b.guard(b.object("Array").Prototype(), "apply", b.onList(1))
	b.guard(b.object("JSON"), "parse", b.parseJSON)
	b.guard(b.object("JSON"), "stringify", b.stringify)
	b.guard(b.object("Error", "prototype"), "toString", b.sized)
	b.guard(b.object("RegExp", "prototype"), "toString", b.sized)
	// With exec replaced, goja sends every use of a regular expression through it.
	b.guard(b.object("RegExp", "prototype"), "exec", b.match)
	b.guard(b.object("RegExp", "prototype"), "test", b.match)
	must(b.object("String").Delete("raw"))
}

func (b *Box) object(path ...string) *goja.Object {
	o := b.GlobalObject()
	for _, name := range path {
		o = o.Get(name).(*goja.Object)
	}
	return o
}

// guardEach guards all of an object's methods with usual, but for the special ones. A nil guard leaves one alone.
func (b *Box) guardEach(owner *goja.Object, usual guard, special map[string]guard) {
	for _, name := range owner.GetOwnPropertyNames() {
		g, isSpecial := special[name]
		if !isSpecial {
			g = usual
		}
		if _, isFunction := goja.AssertFunction(owner.Get(name)); isFunction && g != nil && name != "constructor" {
			b.guard(owner, name, g)
		}
	}
}

func (b *Box) guard(owner *goja.Object, name string, g guard) {
	run := owner.Get(name).Export().(native)
	guarded := b.ToValue(func(call goja.FunctionCall) goja.Value {
		b.depth++
		defer b.leave()
		b.meter.CheckCalls(b.depth)
		longs := b.meter.longs
		result := g(call, run)
		if b.meter.longs != longs {
			b.meter.settle()
		}
		return result
	}).(*goja.Object)
	must(guarded.DefineDataProperty("name", b.ToValue(name), goja.FLAG_FALSE, goja.FLAG_TRUE, goja.FLAG_FALSE))
	must(owner.Set(name, guarded))
}

func (b *Box) leave() { b.depth-- }

// length returns the length of a string or of anything like an array, at most 2^40.
func length(v goja.Value) int {
	switch v := v.(type) {
	case goja.String:
		return v.Length()
	case *goja.Object:
		if n := v.Get("length"); n != nil {
			return count(n)
		}
	}
	return 0
}

func count(v goja.Value) int { return int(min(max(v.ToInteger(), 0), 1<<40, math.MaxInt)) }

func (b *Box) scan(list goja.Value) int {
	n := length(list)
	b.meter.CheckArray(n)
	b.meter.Spend(16 + 4*n)
	return n
}

// sized checks what a call made, where that cannot be much larger than what it was given.
func (b *Box) sized(call goja.FunctionCall, run native) goja.Value {
	result := run(call)
	if s, ok := result.(goja.String); ok {
		b.meter.CheckString(s.Length())
		b.meter.Spend(s.Length() / 16)
	}
	return result
}

func (b *Box) onArray(call goja.FunctionCall, run native) goja.Value {
	n := b.scan(call.This)
	b.meter.CheckArray(n + len(call.Arguments) - 3) // splice and unshift add their arguments
	return run(call)
}

func (b *Box) push(call goja.FunctionCall, run native) goja.Value {
	b.meter.CheckArray(length(call.This) + len(call.Arguments))
	return run(call)
}

func (b *Box) onList(argument int) guard {
	return func(call goja.FunctionCall, run native) goja.Value {
		b.scan(call.Argument(argument))
		return run(call)
	}
}

func (b *Box) onString(call goja.FunctionCall, run native) goja.Value {
	b.meter.CheckString(length(call.This))
	b.meter.Spend(16 + length(call.This)/4)
	return b.sized(call, run)
}

func (b *Box) onObject(call goja.FunctionCall, run native) goja.Value {
	b.meter.Spend(quantum / 4)
	for _, arg := range call.Arguments {
		if n := indexed(arg); n > quantum {
			b.meter.Spend(16 * min(n, MaxString))
		}
	}
	return run(call)
}

// indexed returns the length of an array or a string, and 0 for anything else. It runs none of the script's code.
func indexed(v goja.Value) int {
	if _, isText := v.(goja.String); isText || isArray(v) {
		return length(v)
	}
	return 0
}

func (b *Box) entries(call goja.FunctionCall, run native) goja.Value {
	n := indexed(call.Argument(0))
	if o, ok := call.Argument(0).(*goja.Object); ok && n == 0 {
		n = len(o.Keys())
		b.meter.Spend(16 * n)
	}
	b.meter.CheckPairs(n)
	return b.onObject(call, run)
}

// split asks for at most one part more than an array may hold.
func (b *Box) split(call goja.FunctionCall, run native) goja.Value {
	if limit := call.Argument(1); length(call.This) > MaxArray && (goja.IsUndefined(limit) || uint32(limit.ToInteger()) > MaxArray) {
		call.Arguments = []goja.Value{call.Argument(0), b.ToValue(MaxArray + 1)}
	}
	parts := b.onString(call, run)
	b.meter.CheckArray(indexed(parts))
	return parts
}

func (b *Box) concat(call goja.FunctionCall, run native) goja.Value {
	total := b.scan(call.This)
	for _, arg := range call.Arguments {
		if isArray(arg) {
			total += b.scan(arg)
		}
	}
	b.meter.CheckArray(total)
	return run(call)
}

func isArray(v goja.Value) bool {
	o, ok := v.(*goja.Object)
	return ok && o.ClassName() == "Array"
}

func (b *Box) flat(call goja.FunctionCall, run native) goja.Value {
	levels, total := 1, 0
	if !goja.IsUndefined(call.Argument(0)) {
		levels = count(call.Argument(0))
	}
	var visit func(list *goja.Object, depth int)
	visit = func(list *goja.Object, depth int) {
		b.meter.CheckDepth(depth)
		n := b.scan(list)
		total += n
		b.meter.CheckArray(total)
		for i := 0; i < n && depth < levels; i++ {
			if item := list.GetIdx(int64(i)); isArray(item) {
				visit(item.(*goja.Object), depth+1)
			}
		}
	}
	visit(call.This.ToObject(b.Runtime), 0)
	return run(call)
}

func (b *Box) flatMap(call goja.FunctionCall, run native) goja.Value {
	total := 0
	return b.onArray(b.watch(call, 0, func(part goja.Value) {
		if isArray(part) {
			total += b.scan(part)
			b.meter.CheckArray(total)
		}
	}), run)
}

// watch returns a call whose callback, if it has one at that index, shows each result to seen.
func (b *Box) watch(call goja.FunctionCall, index int, seen func(goja.Value)) goja.FunctionCall {
	if callback, ok := goja.AssertFunction(call.Argument(index)); ok {
		call.Arguments = slices.Clone(call.Arguments)
		call.Arguments[index] = b.ToValue(func(inner goja.FunctionCall) goja.Value {
			result := rethrow(callback(inner.This, inner.Arguments...))
			seen(result)
			return result
		})
	}
	return call
}

func rethrow(v goja.Value, err error) goja.Value {
	if err != nil {
		panic(err)
	}
	return v
}

// sort supplies the default order itself, so that a long sort reports to the Meter.
func (b *Box) sort(call goja.FunctionCall, run native) goja.Value {
	if b.scan(call.This) > quantum && goja.IsUndefined(call.Argument(0)) {
		call.Arguments = []goja.Value{b.ToValue(func(pair goja.FunctionCall) goja.Value {
			b.meter.Spend(16)
			return b.ToValue(b.text(pair.Arguments[0]).CompareTo(b.text(pair.Arguments[1])))
		})}
	}
	return run(call)
}

// text converts a value as String(v) does.
func (b *Box) text(v goja.Value) goja.String {
	if s, ok := v.ToString().(goja.String); ok {
		return s
	}
	return b.ToValue(v.String()).(goja.String)
}

// join replaces goja's own, to measure the text as it grows.
func (b *Box) join(call goja.FunctionCall, _ native) goja.Value {
	list := call.This.ToObject(b.Runtime)
	n, separator := b.scan(list), b.text(b.ToValue(","))
	if !goja.IsUndefined(call.Argument(0)) {
		separator = b.text(call.Argument(0))
	}
	if slices.Contains(b.joining, list) {
		return b.ToValue("")
	}
	b.joining = append(b.joining, list)
	defer func() { b.joining = b.joining[:len(b.joining)-1] }()
	var out goja.StringBuilder
	size := 0
	write := func(s goja.String) {
		size += s.Length()
		b.meter.CheckString(size)
		out.WriteString(s)
	}
	for i := range n {
		if i > 0 {
			write(separator)
		}
		if item := list.GetIdx(int64(i)); item != nil && !goja.IsUndefined(item) && !goja.IsNull(item) {
			write(b.text(item))
		}
	}
	b.meter.Spend(size / 16)
	return out.String()
}

func (b *Box) repeat(call goja.FunctionCall, run native) goja.Value {
	if !goja.IsInfinity(call.Argument(0)) { // which is goja's own error
		b.meter.CheckString(min(b.text(call.This).Length(), MaxString+1) * count(call.Argument(0)))
	}
	return b.onString(call, run)
}

func (b *Box) pad(call goja.FunctionCall, run native) goja.Value {
	b.meter.CheckString(count(call.Argument(0)))
	return b.onString(call, run)
}

func (b *Box) concatStrings(call goja.FunctionCall, run native) goja.Value {
	total := length(call.This)
	for _, arg := range call.Arguments {
		total += length(arg)
		b.meter.CheckString(total)
	}
	return b.onString(call, run)
}

// replace bounds the result by supposing a match at every character.
func (b *Box) replace(call goja.FunctionCall, run native) goja.Value {
	size, total := length(call.This), 0
	if with, ok := call.Argument(1).(goja.String); ok {
		b.meter.CheckString(with.Length())
		each := with.Length() + size*(strings.Count(with.String(), "$`")+strings.Count(with.String(), "$'"))
		if each > shortText && size*each/32 > MaxString {
			b.meter.stop("a replacement could make a string of more than %d characters", MaxString)
		}
	}
	return b.onString(b.watch(call, 1, func(part goja.Value) {
		total += length(part)
		b.meter.CheckString(total)
	}), run)
}

// match turns a timeout, which goja reports as no match or as an error to catch, into a stop.
func (b *Box) match(call goja.FunctionCall, run native) goja.Value {
	b.meter.CheckString(length(call.Argument(0)))
	b.meter.Spend(8 * turnCost)
	began := time.Now()
	defer func() {
		took := time.Since(began)
		if took > matchTimeout*9/10 {
			b.meter.stop("a regular expression took more than %d ms to match", int(matchTimeout.Milliseconds()))
		}
		if took > time.Millisecond {
			b.meter.Charge(took)
		}
	}()
	return run(call)
}
