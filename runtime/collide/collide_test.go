package collide

import (
	"math"
	"math/rand/v2"
	"testing"

	"diorama/runtime/geom"
)

func anyVec(random *rand.Rand, size float64) geom.Vec {
	return geom.Vec{X: (random.Float64() - 0.5) * size, Y: (random.Float64() - 0.5) * size}
}

func anyShape(random *rand.Rand) Shape {
	box := Box(geom.Centered(anyVec(random, 100), 1+random.Float64()*40, 1+random.Float64()*40))
	switch random.IntN(3) {
	case 0:
		return Circle(box.Center, box.Half.X)
	case 1:
		return box.Turned(geom.Heading(random.Float64() * 360))
	}
	return box
}

func TestASweepAgreesWithManySmallSteps(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 3000 {
		a, b, move := anyShape(random), anyShape(random), anyVec(random, 200)
		hit, ok := Sweep(&a, move, &b, 0)
		for at := 0.0; at <= 1; at += 1.0 / 64 {
			moved := a.Moved(move.Mul(at))
			depth, _ := Overlap(&moved, &b)
			if inside := ok && at >= hit.Enter && at <= hit.Leave; math.Abs(depth) > 1e-6 && inside != (depth > 0) {
				t.Fatalf("%+v moving %v past %+v: %+v, but the depth at %g is %g", a, move, b, hit, at, depth)
			}
		}
	}
}

func TestTheIndexFindsEachPairOnce(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	var index Index
	for range 60 {
		boxes := make([]geom.Rect, random.IntN(200))
		for i := range boxes {
			size := math.Pow(10, random.Float64()*random.Float64()*5)
			boxes[i] = geom.Centered(anyVec(random, math.Pow(10, 2+float64(random.IntN(3)*random.IntN(6)))), size, size*random.Float64())
		}
		index.Build(boxes)
		paired, near := map[[2]int]int{}, map[[2]int]int{}
		index.Pairs(func(a, b int) bool { paired[[2]int{a, b}]++; return true })
		for a := range boxes {
			index.Near(boxes[a], func(b int) { near[[2]int{a, b}]++ })
			for b := a + 1; b < len(boxes); b++ {
				want := 0
				if meet(&boxes[a], &boxes[b]) {
					want = 1
				}
				if key := [2]int{a, b}; paired[key] != want || near[key] != want {
					t.Fatalf("%v and %v: paired %d times and near %d times, want %d", boxes[a], boxes[b], paired[key], near[key], want)
				}
			}
		}
	}
}

func TestAWalkerNeverEndsInsideAnObstacle(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	for range 300 {
		w := Walker{Shape: anyShape(random)}
		for range 8 {
			o := anyShape(random).Moved(anyVec(random, 100))
			if depth, _ := Overlap(&w.Shape, &o); depth < 0 {
				w.Obstacles = append(w.Obstacles, Obstacle{Shape: o})
			}
		}
		for range 40 {
			w.Slide(anyVec(random, 80).Sub(w.Shape.Center.Mul(0.3)))
			if depth := w.Depth(); depth > 0.01 {
				t.Fatalf("%+v is %g deep in %+v", w.Shape, depth, w.Obstacles)
			}
		}
	}
}

func TestSlidingCatchesOnNoSeam(t *testing.T) {
	for _, shape := range []Shape{Box(geom.Centered(geom.Vec{Y: -9}, 10.7, 13.3)), Circle(geom.Vec{Y: -9}, 6.65)} {
		w := Walker{Shape: shape}
		for column := range 100 {
			cell := geom.Centered(geom.Vec{X: 16.1 * float64(column), Y: 0.3 + 8.05}, 16.1, 16.1)
			w.Obstacles = append(w.Obstacles, Obstacle{Shape: Box(cell)})
		}
		w.Slide(geom.Vec{Y: 10})
		for range 300 {
			w.Slide(geom.Vec{X: 3.3, Y: 3.3})
		}
		if want := (geom.Vec{X: 990, Y: 0.3 - 6.65}); w.Shape.Center.Sub(want).Len() > 0.01 {
			t.Errorf("%+v slid to %v, want %v", shape, w.Shape.Center, want)
		}
	}
}
