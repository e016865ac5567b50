package sandbox

import (
	"slices"

	"github.com/dop251/goja"
)

// parseJSON refuses text that nests deeper than goja's parser can recurse.
func (b *Box) parseJSON(call goja.FunctionCall, run native) goja.Value {
	source := b.text(call.Argument(0))
	b.meter.CheckString(source.Length())
	b.meter.Spend(source.Length())
	depth, quoted, escaped := 0, false, false
	for _, c := range []byte(source.String()) {
		switch {
		case escaped:
			escaped = false
		case c == '"':
			quoted = !quoted
		case quoted:
			escaped = c == '\\'
		case c == '[' || c == '{':
			depth++
			b.meter.CheckDepth(depth)
		case c == ']' || c == '}':
			depth--
		}
	}
	call.Arguments = []goja.Value{source, call.Argument(1)}
	return run(call)
}

// stringify sees each value through a replacer of its own, to bound the depth and the size of the text.
func (b *Box) stringify(call goja.FunctionCall, run native) goja.Value {
	replacer, replaces := goja.AssertFunction(call.Argument(1))
	var path []goja.Value // the objects that hold the value at hand
	size := 0
	watch := b.ToValue(func(step goja.FunctionCall) goja.Value {
		v := step.Argument(1)
		if replaces {
			v = rethrow(replacer(step.This, step.Arguments...))
		}
		path = path[:slices.IndexFunc(path, step.This.SameAs)+1]
		if _, ok := v.(*goja.Object); ok {
			path = append(path, v)
			b.meter.CheckDepth(len(path))
		}
		size += 1 + length(step.Argument(0))
		if isArray(v) {
			b.scan(v)
		} else if s, ok := v.(goja.String); ok {
			size += s.Length()
		}
		b.meter.CheckString(size)
		b.meter.Spend(64)
		return v
	})
	text := b.sized(goja.FunctionCall{This: call.This, Arguments: []goja.Value{call.Argument(0), watch, call.Argument(2)}}, run)
	if isArray(call.Argument(1)) { // a list of keys, which can only make the text smaller
		return run(call)
	}
	return text
}
