// Package ik bends a chain of bones so that its end meets a target.
package ik

import (
	"math"

	"diorama/runtime/exact"
	"diorama/runtime/geom"
)

// Solve moves points, the joints of a chain followed by its end, so that the end is on the target
// or as near as the bones allow. The first point and the length of every bone stay. The chain
// curls clockwise from its root, or the other way if flip is set.
//
// The pose depends on the lengths and the target alone, so a chain never drifts or shivers.
func Solve(points []geom.Vec, target geom.Vec, flip bool) {
	var few [16]float64
	lengths := few[:0]
	for i := 1; i < len(points); i++ {
		lengths = append(lengths, points[i].Sub(points[i-1]).Len())
	}
	side := 1.0
	if flip {
		side = -1
	}
	for i, length := range lengths {
		to := target.Sub(points[i])
		heading := to.Unit()
		if heading == (geom.Vec{}) {
			heading.X = 1
		}
		cos := 1.0
		if distance := to.Len(); i < len(lengths)-1 && distance > 0 && length > 0 {
			rest := restSpan(lengths[i:], distance)
			cos = max(-1, min(1, (float64(length*length)+float64(distance*distance)-float64(rest*rest))/(2*length*distance)))
		}
		sin := -side * math.Sqrt(1-float64(cos*cos))
		bone := geom.Vec{X: float64(heading.X*cos) - float64(heading.Y*sin), Y: float64(heading.X*sin) + float64(heading.Y*cos)}
		points[i+1] = points[i].Add(bone.Mul(length))
	}
}

// restSpan chooses how far from the target the first bone ends: the span that the other bones have
// when the whole chain bends evenly, kept to what they can reach.
func restSpan(lengths []float64, distance float64) float64 {
	sum, longest := 0.0, 0.0
	for _, length := range lengths[1:] {
		sum, longest = sum+length, max(longest, length)
	}
	low, high := 0.0, 2*math.Pi/float64(len(lengths))
	for range 24 {
		if bend := (low + high) / 2; span(lengths, bend) > distance {
			low = bend
		} else {
			high = bend
		}
	}
	even := max(math.Abs(distance-lengths[0]), min(distance+lengths[0], span(lengths[1:], low)))
	return max(2*longest-sum, min(sum, even))
}

// span returns the distance between the ends of bones that each turn by the same angle, in radians.
func span(lengths []float64, bend float64) float64 {
	sin, cos := exact.Sincos(bend)
	end, heading := geom.Vec{}, geom.Vec{X: 1}
	for _, length := range lengths {
		end = end.Add(heading.Mul(length))
		heading = geom.Vec{X: float64(heading.X*cos) - float64(heading.Y*sin), Y: float64(heading.X*sin) + float64(heading.Y*cos)}
	}
	return end.Len()
}
