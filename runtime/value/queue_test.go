package value

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestListsThatShareMemoryNeverChange(t *testing.T) {
	type version struct {
		list Value
		want []Value
	}
	rng, versions := rand.New(rand.NewPCG(1, 1)), []version{{list: List()}}
	for n := range 3000 {
		from := versions[max(0, len(versions)-1-rng.IntN(3))]
		if item := []Value{Int(n), Str("a"), Null(), List().Push(Int(n))}[n%4]; rng.IntN(3) > 0 {
			versions = append(versions, version{from.list.Push(item), append(slices.Clone(from.want), item)})
		} else {
			versions = append(versions, version{from.list.Rest(), from.want[min(1, len(from.want)):]})
		}
	}
	for n, v := range versions {
		if !v.list.Equal(List(v.want...)) {
			t.Fatalf("version %d is %s, not %s", n, v.list, List(v.want...))
		}
	}
}

func TestAQueueIsSeldomCopied(t *testing.T) {
	queue := List(make([]Value, 500)...)
	if copies := testing.AllocsPerRun(1, func() {
		for n := range 1000 {
			queue = queue.Push(Int(n)).Rest()
		}
	}); copies > 2 {
		t.Errorf("1000 turns of a queue of 500 made %v copies", copies)
	}
}
