package vm

import (
	"maps"
	"math"
	"slices"

	"diorama/runtime/value"
)

// arrayMethods holds the methods of arrays that take no function.
var arrayMethods = map[string]func(m *Machine, a *Array, args []Val) Val{
	"push": push, "pop": pop, "shift": shift, "unshift": unshift, "splice": splice, "reverse": reverse, "fill": fill,
	"slice": sliceArray, "concat": concatArrays, "join": join, "at": itemAt, "indexOf": indexOf, "includes": includes,
	"lastIndexOf": lastIndexOf, "flat": flat,
}

func push(m *Machine, a *Array, args []Val) Val {
	for _, given := range args {
		v := a.admit(m, given)
		if data, plain := packed(v, given); plain && a.changePacked(m) {
			a.source = a.source.Push(data)
			m.CheckArray(a.source.Len())
			continue
		}
		a.change(m)
		a.Append(m, v)
	}
	return integer(a.Len())
}

// packed returns an admitted value as stored data, if that is at hand and the script has no other hold on it.
func packed(v, given Val) (data value.Value, ok bool) {
	switch {
	case v.Kind == KindNumber:
		return value.Num(v.N), true
	case v.Kind == KindString:
		return value.Str(v.Str()), true
	case v == given:
	case v.Kind == KindObject:
		return v.Object().source, v.Object().lazy
	case v.Kind == KindArray:
		return v.Array().source, v.Array().lazy
	}
	return data, false
}

func pop(m *Machine, a *Array, _ []Val) Val { return a.take(m, -1) }

func shift(m *Machine, a *Array, _ []Val) Val {
	if !a.changePacked(m) {
		return a.take(m, 0)
	}
	first := m.load(a.source.Item(0), a.itemSpec(), a.view)
	a.source = a.source.Rest()
	return first
}

// take removes the first item, or for -1 the last.
func (a *Array) take(m *Machine, i int) Val {
	items := a.change(m)
	switch {
	case len(items) == 0:
		return Val{}
	case i < 0:
		i = len(items) - 1
	case len(items) > 64:
		a.items = items[1:]
		return items[0].present()
	}
	item := items[i]
	a.items = append(items[:i], items[i+1:]...)
	return item.present()
}

func unshift(m *Machine, a *Array, args []Val) Val {
	a.replace(m, 0, 0, args)
	return integer(a.Len())
}

func splice(m *Machine, a *Array, args []Val) Val {
	n := len(a.change(m))
	from, count := m.position(arg(args, 0), n, 0), 0
	if len(args) == 1 {
		count = n - from
	} else if len(args) > 1 {
		count = min(max(m.toInteger(args[1]), 0), n-from)
	}
	removed := m.arrayOf(a.items[from : from+count])
	a.replace(m, from, count, args[min(2, len(args)):])
	return removed
}

func reverse(m *Machine, a *Array, _ []Val) Val {
	m.Spend(a.Len())
	slices.Reverse(a.change(m))
	return a.Val()
}

func fill(m *Machine, a *Array, args []Val) Val {
	n := len(a.change(m))
	m.Spend(n)
	for i, end := m.position(arg(args, 1), n, 0), m.position(arg(args, 2), n, n); i < end; i++ {
		a.Put(m, i, arg(args, 0))
	}
	return a.Val()
}

func sliceArray(m *Machine, a *Array, args []Val) Val {
	items := a.all(m)
	from, to := m.position(arg(args, 0), len(items), 0), m.position(arg(args, 1), len(items), len(items))
	return m.arrayOf(items[from:max(from, to)])
}

func concatArrays(m *Machine, a *Array, args []Val) Val {
	if slices.ContainsFunc(args, func(v Val) bool { return v.Kind == kindForeign }) {
		return m.delegateMethod(a.Val(), "concat", args)
	}
	out := m.arrayOf(a.all(m)).Array()
	for _, v := range args {
		if v.Kind != KindArray {
			out.Append(m, v)
			continue
		}
		m.CheckArray(len(out.items) + v.Array().Len())
		m.Spend(v.Array().Len())
		out.items = append(out.items, v.Array().all(m)...)
	}
	return out.Val()
}

func join(m *Machine, a *Array, args []Val) Val {
	items := a.all(m)
	if slices.ContainsFunc(items, Val.isObject) {
		return m.delegateMethod(a.Val(), "join", args)
	}
	separator := ","
	if arg(args, 0).Kind != KindUndefined {
		separator = m.ToString(args[0])
	}
	parts := m.Push(len(items))
	for i, item := range items { // first, so that the joined text grows in one piece
		if parts[i] = Str(""); !item.Nullish() {
			parts[i] = Str(m.ToString(item))
		}
	}
	text := ""
	for i, part := range parts {
		if i > 0 {
			text = m.Concat(text, separator)
		}
		text = m.Concat(text, part.Str())
	}
	m.Spend(len(parts))
	m.Pop(parts)
	return Str(text)
}

func itemAt(m *Machine, a *Array, args []Val) Val {
	i := m.toInteger(arg(args, 0))
	if i < 0 {
		i += a.Len()
	}
	return a.At(m, i)
}

func indexOf(m *Machine, a *Array, args []Val) Val {
	items, wanted := a.all(m), arg(args, 0)
	m.Spend(len(items) / 2)
	for i := m.position(arg(args, 1), len(items), 0); i < len(items); i++ {
		if StrictEqual(items[i], wanted) {
			return integer(i)
		}
	}
	return Num(-1)
}

func lastIndexOf(m *Machine, a *Array, args []Val) Val {
	i := a.Len() - 1
	if len(args) > 1 {
		from := m.toInteger(args[1])
		if from < 0 {
			from += a.Len()
		}
		i = min(i, from)
	}
	m.Spend(a.Len() / 2)
	for i >= 0 && !StrictEqual(a.slot(m, i), arg(args, 0)) {
		i--
	}
	return integer(max(i, -1))
}

func flat(m *Machine, a *Array, args []Val) Val {
	out, levels := m.NewArray(), 1
	if arg(args, 0).Kind != KindUndefined {
		levels = max(m.toInteger(args[0]), 0)
	}
	out.flatten(m, a.Val(), 0, levels)
	return out.Val()
}

// flatten adds v, which lies at some depth, or its items if it is an array no deeper than levels.
func (a *Array) flatten(m *Machine, v Val, depth, levels int) {
	if depth > levels || !m.IsArray(v) {
		a.Append(m, v)
		return
	}
	m.CheckDepth(depth)
	items := m.Iterate(v).all(m)
	m.Spend(len(items))
	for _, item := range items {
		if item.Kind != kindHole {
			a.flatten(m, item, depth+1, levels)
		}
	}
}

func includes(m *Machine, a *Array, args []Val) Val {
	items, wanted := a.all(m), arg(args, 0)
	m.Spend(len(items) / 2)
	for _, item := range items[m.position(arg(args, 1), len(items), 0):] {
		if StrictEqual(item.present(), wanted) || math.IsNaN(wanted.N) && math.IsNaN(item.N) {
			return Bool(true)
		}
	}
	return Bool(false)
}

// ArrayMembers lists what compiled code can use of an array.
func ArrayMembers() []string {
	return slices.Concat([]string{"length"}, slices.Sorted(maps.Keys(arrayMethods)), slices.Sorted(maps.Keys(callbackMethods)))
}
