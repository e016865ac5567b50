package route

import (
	"math/rand/v2"
	"testing"
)

func TestFindIsAsShortAsFlooding(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 200 {
		open := map[Cell]bool{}
		for i := range 144 {
			open[Cell{i % 12, i / 12}] = random.IntN(4) > 0
		}
		m := Map{Open: func(_, to Cell) bool { return open[to] }}
		goal := Cell{random.IntN(12), random.IntN(12)}
		flood := m.Flood(Cell{}, 200, nil)
		way, found := m.Find(Cell{}, goal)
		if found != flood.Has(goal) || len(way) != len(flood.Way(goal)) {
			t.Fatalf("to %v: Find gives %v, Flood %v", goal, way, flood.Way(goal))
		}
	}
}

func TestDiagonalStepsCutNoCorner(t *testing.T) {
	m := Map{Diagonal: true, Open: func(_, to Cell) bool { return to != Cell{1, 0} }}
	if way, _ := m.Find(Cell{}, Cell{1, 1}); len(way) != 2 {
		t.Errorf("past a wall the way is %v", way)
	}
	if way, _ := m.Find(Cell{}, Cell{-3, 3}); len(way) != 3 {
		t.Errorf("in the open the way is %v", way)
	}
}

func TestASearchOfEndlessGroundEnds(t *testing.T) {
	goal := Cell{5, 5}
	if _, found := (Map{Open: func(_, to Cell) bool { return to != goal }}).Find(Cell{}, goal); found {
		t.Error("found a way into a wall")
	}
}
