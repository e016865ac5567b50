package vm

import (
	"math"
	"sort"
)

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

func flatMap(m *Machine, a *Array, f *Function, _ []Val) Val {
	out := m.NewArray()
	a.visit(m, f, func(_ int, _, result Val) bool {
		out.flatten(m, result, 1, 1)
		return true
	})
	return out.Val()
}

// callbackMethods holds the methods of arrays whose first argument is a function.
var callbackMethods = map[string]func(m *Machine, a *Array, f *Function, rest []Val) Val{
	"forEach": forEach, "map": mapArray, "filter": filter, "some": some, "every": every,
	"find": findItem, "findIndex": findIndex, "reduce": reduce, "sort": sortArray, "flatMap": flatMap,
}
