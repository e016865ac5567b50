package edit

import (
	"cmp"
	"slices"

	"diorama/runtime/record"
)

func mapped[A, B any](list []A, convert func(A) B) []B {
	out := make([]B, len(list))
	for i, item := range list {
		out[i] = convert(item)
	}
	return out
}

func setOf[T comparable](items []T) map[T]bool {
	set := make(map[T]bool, len(items))
	for _, item := range items {
		set[item] = true
	}
	return set
}

func idsOf(things []*record.Thing) []ID {
	ids := make([]ID, len(things))
	for i, t := range things {
		ids[i] = t.ID
	}
	return ids
}

func sortedRecords(set map[*record.Thing]bool) (list []*record.Thing) {
	for t := range set {
		if t != nil {
			list = append(list, t)
		}
	}
	slices.SortFunc(list, func(a, b *record.Thing) int { return cmp.Compare(a.ID, b.ID) })
	return list
}

// distinct returns a list without its repeats.
func distinct[T comparable](list []T) (kept []T) {
	seen := map[T]bool{}
	for _, item := range list {
		if !seen[item] {
			seen[item], kept = true, append(kept, item)
		}
	}
	return kept
}
