package vm

import (
	"maps"
	"math"
	"slices"
	"sort"

	"diorama/runtime/value"
)

// arrayMethods holds the methods that take no function.
var arrayMethods = map[string]func(m *Machine, a *Array, args []Val) Val{
	"push": push, "pop": pop, "shift": shift, "unshift": unshift, "splice": splice, "reverse": reverse, "fill": fill,
	"slice": sliceArray, "concat": concatArrays, "join": join, "at": itemAt, "indexOf": indexOf, "includes": includes,
}

// callbackMethods holds those whose first argument is a function.
var callbackMethods = map[string]func(m *Machine, a *Array, f *Function, rest []Val) Val{
	"forEach": forEach, "map": mapArray, "filter": filter, "some": some, "every": every,
	"find": findItem, "findIndex": findIndex, "reduce": reduce, "sort": sortArray,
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

// visit calls f for each item that is there, until seen returns false. It reports whether it reached the end.
func (a *Array) visit(m *Machine, f *Function, seen func(i int, item, result Val) bool) bool {
	for i, n := 0, len(a.all(m)); i < n; i++ {
		if item := a.slot(m, i); item.Kind != kindHole && !seen(i, item, f.call(m, item, integer(i), a.Val())) {
			return false
		}
	}
	return true
}

func forEach(m *Machine, a *Array, f *Function, _ []Val) Val {
	a.visit(m, f, func(int, Val, Val) bool { return true })
	return Val{}
}

func mapArray(m *Machine, a *Array, f *Function, _ []Val) Val {
	out := m.NewArray()
	out.resize(m, a.Len())
	a.visit(m, f, func(i int, _, result Val) bool {
		out.items[i] = result
		return true
	})
	return out.Val()
}

func filter(m *Machine, a *Array, f *Function, _ []Val) Val {
	out := m.NewArray()
	a.visit(m, f, func(_ int, item, result Val) bool {
		if result.Truthy() {
			out.items = append(out.items, item)
		}
		return true
	})
	return out.Val()
}

func some(m *Machine, a *Array, f *Function, _ []Val) Val {
	return Bool(!a.visit(m, f, func(_ int, _, result Val) bool { return !result.Truthy() }))
}

func every(m *Machine, a *Array, f *Function, _ []Val) Val {
	return Bool(a.visit(m, f, func(_ int, _, result Val) bool { return result.Truthy() }))
}

func (a *Array) search(m *Machine, f *Function) (int, Val) {
	for i, n := 0, len(a.all(m)); i < n; i++ {
		if item := a.At(m, i); f.call(m, item, integer(i), a.Val()).Truthy() {
			return i, item
		}
	}
	return -1, Val{}
}

func findItem(m *Machine, a *Array, f *Function, _ []Val) Val {
	_, item := a.search(m, f)
	return item
}

func findIndex(m *Machine, a *Array, f *Function, _ []Val) Val {
	i, _ := a.search(m, f)
	return integer(i)
}

func reduce(m *Machine, a *Array, f *Function, rest []Val) Val {
	at := m.At
	total, started := arg(rest, 0), len(rest) > 0
	for i, n := 0, len(a.all(m)); i < n; i++ {
		switch item := a.slot(m, i); {
		case item.Kind == kindHole:
		case started:
			total = f.call(m, total, item, integer(i), a.Val())
		default:
			total, started = item, true
		}
	}
	if !started {
		m.At = at
		m.Throw("TypeError", "No initial value")
	}
	return total
}

// sorter compares in the same sequence as goja, so that even a comparison by chance gives the same order.
type sorter struct {
	m     *Machine
	f     *Function
	items []Val
}

func (s *sorter) Len() int      { return len(s.items) }
func (s *sorter) Swap(i, j int) { s.items[i], s.items[j] = s.items[j], s.items[i] }

func (s *sorter) Less(i, j int) bool {
	a, b := s.items[i], s.items[j]
	if a.Kind == kindHole || b.Kind == kindHole {
		return a.Kind != kindHole
	}
	if a.Kind == KindUndefined || b.Kind == KindUndefined {
		return a.Kind != KindUndefined
	}
	order := s.m.ToNumber(s.f.call(s.m, a, b))
	return order <= 0 && math.Signbit(order)
}

func sortArray(m *Machine, a *Array, f *Function, _ []Val) Val {
	s := m.sorters.take(m)
	*s = sorter{m, f, a.change(m)}
	sort.Stable(s)
	a.change(m) // the comparison may have run code that stored the array half sorted
	return a.Val()
}

// ArrayMembers lists what compiled code can use of an array.
func ArrayMembers() []string {
	return slices.Concat([]string{"length"}, slices.Sorted(maps.Keys(arrayMethods)), slices.Sorted(maps.Keys(callbackMethods)))
}
