package vm

import (
	"math"
	"math/bits"
	"slices"
)

// listMembers are the context's functions for lists and dice.
func listMembers() []*hostMember {
	return []*hostMember{
		method("randomInt", "(lo, hi)", "A seeded whole number from lo to hi, both included.", randomInt),
		method("pick", "(list, weight?)", "An item at random, or by the weight that a function gives each; null if there is none.", pickItem),
		method("shuffled", "(list)", "A copy of a list, in random order.", shuffled),
		method("sortedBy", "(list, key)", "A copy of a list, from the least key that a function gives to the greatest.", sortedBy),
		method("sum", "(list, amount?)", "The total of the items, or of what a function gives for each.", sum),
		method("contains", "(list, item)", "Whether a list has an equal item. Records are compared member by member.",
			func(m *Machine, _ Val, args []Val) Val { return Bool(m.indexIn("contains", args) >= 0) }),
		method("removeFrom", "(list, item)", "Takes the first equal item out of a list, and says whether there was one.", removeFrom),
	}
}

// listed returns a copy of the items of a function's first argument.
func (m *Machine) listed(function string, args []Val) []Val {
	list := arg(args, 0)
	if !m.IsArray(list) {
		m.Throw("TypeError", "%s needs a list, not %s", function, m.describe(list))
	}
	a := m.Iterate(list)
	m.Spend(8 + 4*a.Len())
	items := make([]Val, a.Len())
	for i := range items {
		items[i] = a.At(m, i)
	}
	return items
}

// measured returns what the second argument gives for each item, or with none, the items.
func (m *Machine) measured(items, args []Val) []Val {
	f, at := arg(args, 1), m.At
	if f.Nullish() {
		return items
	}
	results := make([]Val, len(items))
	for i := range items {
		results[i] = m.Apply(f, Val{}, items[i:i+1])
	}
	m.At = at
	return results
}

func randomInt(m *Machine, _ Val, args []Val) Val {
	a, b := m.ToNumber(arg(args, 0)), m.ToNumber(arg(args, 1))
	lo, hi := math.Ceil(min(a, b)), math.Floor(max(a, b))
	return Num(lo + math.Floor(m.Random(0, hi-lo+1)))
}

func pickItem(m *Machine, _ Val, args []Val) Val {
	items := m.listed("pick", args)
	if len(items) == 0 {
		return Null()
	} else if arg(args, 1).Nullish() {
		return items[int(m.Random(0, float64(len(items))))]
	}
	total, reach := 0.0, make([]float64, len(items))
	for i, given := range m.measured(items, args) {
		weight := m.ToNumber(given)
		if weight-weight != 0 {
			m.Throw("TypeError", "a weight must be a number, not %s", m.describe(given))
		}
		total += max(weight, 0)
		reach[i] = total
	}
	roll := m.Random(0, total)
	if i := slices.IndexFunc(reach, func(end float64) bool { return roll < end }); i >= 0 {
		return items[i]
	}
	return Null()
}

func shuffled(m *Machine, _ Val, args []Val) Val {
	items := m.listed("shuffled", args)
	for i := len(items) - 1; i > 0; i-- {
		j := int(m.Random(0, float64(i+1)))
		items[i], items[j] = items[j], items[i]
	}
	return m.arrayOf(items)
}

func sortedBy(m *Machine, _ Val, args []Val) Val {
	items := m.listed("sortedBy", args)
	keys, order := m.measured(items, args), make([]int, len(items))
	for i := range order {
		order[i] = i
	}
	m.Spend(4 * len(items) * bits.Len(uint(len(items))))
	slices.SortStableFunc(order, func(a, b int) int {
		if x, y := m.Order(keys[a], keys[b]); x < y {
			return -1
		} else if x > y {
			return 1
		}
		return 0
	})
	sorted := m.NewArray()
	for _, i := range order {
		sorted.Append(m, items[i])
	}
	return sorted.Val()
}

func sum(m *Machine, _ Val, args []Val) Val {
	total := 0.0
	for _, amount := range m.measured(m.listed("sum", args), args) {
		total += m.ToNumber(amount)
	}
	return Num(total)
}

// indexIn returns where the second argument is in the first, or -1. What is stored is copied, so it compares as data.
func (m *Machine) indexIn(function string, args []Val) int {
	items, wanted := m.listed(function, args), m.export(arg(args, 1), "the item")
	return slices.IndexFunc(items, func(item Val) bool { return m.export(item, "an item").Equal(wanted) })
}

func removeFrom(m *Machine, _ Val, args []Val) Val {
	i := m.indexIn("removeFrom", args)
	if list, cut := arg(args, 0), []Val{integer(i), integer(1)}; i >= 0 && list.Kind == KindArray {
		splice(m, list.Array(), cut)
	} else if i >= 0 {
		m.delegateMethod(list, "splice", cut)
	}
	return Bool(i >= 0)
}
