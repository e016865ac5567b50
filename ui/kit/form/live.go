package form

import (
	"math"
	"slices"

	"diorama/runtime/ref"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// Live returns a value of play as a row shows it: a handle to a Thing as a ref to its name, and a long fraction
// rounded. Numbers in lists stay exact, since an edit to one item writes them all.
func Live(w *world.World, v value.Value) value.Value {
	if n := v.Num(); v.Kind() == value.KindNumber && len(value.FormatNumber(n)) > 10 && math.Abs(n) < 1e12 {
		return value.Num(math.Round(n*1000)/1000 + 0)
	}
	if v.Kind() == value.KindRecord {
		members := slices.Clone(v.Members())
		for i := range members {
			members[i].Value = Live(w, members[i].Value)
		}
		return value.Record(members...)
	}
	return v.MapLeaves(func(leaf value.Value) value.Value {
		if leaf.Kind() != value.KindThing {
			return leaf
		}
		switch t := w.Thing(leaf.Thing()); {
		case !t.Alive():
			return value.Null()
		case t.Name() == "":
			return value.Str(ref.ByGUID(t.GUID()))
		default:
			return value.Str(ref.ByName(t.Name()))
		}
	})
}
