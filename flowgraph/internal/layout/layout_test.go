package layout

import (
	"math/rand/v2"
	"testing"

	"diorama/runtime/geom"
)

func TestAChainRunsStraightAndItsValueSitsBeforeItsUser(t *testing.T) {
	size := geom.Vec{X: 100, Y: 40}
	at := Arrange([]geom.Vec{size, size, size, size}, []Edge{{From: 0, To: 1}, {From: 1, To: 3}, {From: 2, To: 3, Data: true}})
	if at[0].Y != at[1].Y || at[1].Y != at[3].Y || at[0].X >= at[1].X || at[1].X >= at[3].X {
		t.Errorf("the chain is not one row: %v", at)
	}
	if at[2].X != at[1].X || at[2].Y <= at[1].Y {
		t.Errorf("the value is not under the node before its user: %v", at)
	}
}

func TestBoxesNeverOverlap(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		sizes := make([]geom.Vec, 1+random.IntN(20))
		for i := range sizes {
			sizes[i] = geom.Vec{X: 60 + 200*random.Float64(), Y: 20 + 100*random.Float64()}
		}
		edges := make([]Edge, random.IntN(30))
		for i := range edges {
			edges[i] = Edge{random.IntN(len(sizes)), random.IntN(len(sizes)), random.IntN(3) == 0}
		}
		at := Arrange(sizes, edges)
		box := func(i int) geom.Rect { return geom.Rect{Min: at[i], Max: at[i].Add(sizes[i])} }
		for i := range at {
			for j := range i {
				if box(i).Overlaps(box(j)) {
					t.Fatalf("boxes %d and %d overlap, with edges %v", i, j, edges)
				}
			}
		}
	}
}
