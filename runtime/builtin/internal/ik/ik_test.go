package ik

import (
	"math"
	"math/rand/v2"
	"testing"

	"diorama/runtime/geom"
)

func TestTheEndComesAsNearAsTheBonesAllow(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		points, sum, longest := []geom.Vec{{X: 5, Y: 7}}, 0.0, 0.0
		var lengths []float64
		for i := range 1 + random.IntN(7) {
			length := float64(random.IntN(80))
			points = append(points, points[i].Add(geom.Heading(random.Float64()*360).Mul(length)))
			lengths, sum, longest = append(lengths, length), sum+length, max(longest, length)
		}
		distance := random.Float64() * 1.3 * sum
		target := points[0].Add(geom.Heading(random.Float64() * 360).Mul(distance))
		Solve(points, target, random.IntN(2) == 0)
		best := max(0, distance-sum, 2*longest-sum-distance)
		if miss := points[len(points)-1].Sub(target).Len(); !(math.Abs(miss-best) < 0.01) {
			t.Fatalf("bones %v miss a target %g away by %g, want %g", lengths, distance, miss, best)
		}
		for i, length := range lengths {
			if got := points[i+1].Sub(points[i]).Len(); math.Abs(got-length) > 1e-6 {
				t.Fatalf("bone %d of %v became %g long", i, lengths, got)
			}
		}
	}
}

func TestFlipMirrorsTheElbow(t *testing.T) {
	for flip, want := range map[bool]float64{false: -40, true: 40} {
		points := []geom.Vec{{}, {X: 50}, {X: 100}}
		Solve(points, geom.Vec{X: 60}, flip)
		if points[1].Sub(geom.Vec{X: 30, Y: want}).Len() > 1e-6 {
			t.Errorf("with flip %v the elbow is at %v", flip, points[1])
		}
	}
}
