package edit

import (
	"sort"
	"strconv"
	"strings"
)

// stem returns a name without the number at its end.
func stem(name string) string { return strings.TrimRight(name, "0123456789") }

// freeName returns a name if it is not taken, and else numbers it: with one after a run of those that are.
func freeName(name string, taken func(string) bool) string {
	if !taken(name) {
		return name
	}
	base := stem(name)
	from, err := strconv.ParseInt(name[len(base):], 10, 31)
	if err != nil {
		from = 1
	}
	numbered := func(offset int) string { return base + strconv.Itoa(int(from)+offset) }
	reach := 1
	for taken(numbered(reach)) {
		reach *= 2
	}
	return numbered(1 + sort.Search(reach-1, func(i int) bool { return !taken(numbered(1 + i)) }))
}
