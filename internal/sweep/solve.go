package sweep

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"diorama/runtime/field"
	"diorama/runtime/value"
)

// Solve returns the point of the one Axis at which a measure's mean is nearest a target. It starts from the
// Points that are known, or with none from some of the Axis's values, and halves the first gap that the target lies in.
// Each, which may be nil, is told of every point that it plays.
func (s *Sweep) Solve(ctx context.Context, measure int, target float64, known []Point, each func(Point)) (Point, error) {
	const halvings, mostProbes = 10, 9
	if len(s.dials) != 1 || len(s.dials[0].Values) < 2 || slices.ContainsFunc(s.dials[0].Values, func(v value.Value) bool { return v.Kind() != value.KindNumber }) {
		return Point{}, errors.New("to solve, vary just one number, over two values or more")
	}
	play := func(n float64) (Point, error) {
		p, err := s.point(ctx, []value.Value{value.Num(n)}, mostProbes)
		if err == nil && each != nil {
			each(p)
		}
		return p, err
	}
	known = slices.Clone(known)
	if values := s.dials[0].Values; len(known) == 0 {
		for i, n := 0, min(len(values), mostProbes); i < n; i++ {
			p, err := play(values[i*(len(values)-1)/(n-1)].Num())
			if err != nil {
				return p, err
			}
			known = append(known, p)
		}
	}
	at := func(p Point) float64 { return p.Values[0].Num() }
	off := func(p Point) float64 { return p.Estimates[measure].Mean - target }
	known = slices.DeleteFunc(known, func(p Point) bool { return p.Unfinished == len(p.Runs) })
	slices.SortFunc(known, func(a, b Point) int { return int(math.Copysign(1, at(a)-at(b))) })
	i := 0
	for i+1 < len(known) && off(known[i])*off(known[i+1]) > 0 {
		i++
	}
	if i+1 >= len(known) {
		return Point{}, s.outOfRange(measure, target, known)
	}
	low, high, whole := known[i], known[i+1], s.dials[0].isWhole()
	for n := 0; (whole || n < halvings) && off(low) != 0 && off(high) != 0; n++ {
		middle := rounded((at(low)+at(high))/2, 6)
		if whole {
			middle = math.Floor((at(low) + at(high)) / 2)
		}
		if middle <= at(low) || middle >= at(high) {
			break
		}
		switch p, err := play(middle); {
		case err != nil:
			return p, err
		case p.Unfinished == len(p.Runs):
			return p, fmt.Errorf("no run finished at %s", p.Values[0])
		case off(p)*off(low) > 0:
			low = p
		default:
			high = p
		}
	}
	if math.Abs(off(high)) < math.Abs(off(low)) {
		return high, nil
	}
	return low, nil
}

// isWhole reports whether only whole numbers are meant: the field takes no others, or the values are whole and span several.
func (d *dial) isWhole() bool {
	least, most := math.Inf(1), math.Inf(-1)
	for _, v := range d.Values {
		if least, most = min(least, v.Num()), max(most, v.Num()); v.Num() != math.Floor(v.Num()) {
			return false
		}
	}
	return most-least >= 4 || d.spec != nil && d.spec.Type == field.TypeInteger
}

func (s *Sweep) outOfRange(measure int, target float64, known []Point) error {
	if len(known) == 0 {
		return errors.New("no run finished, so there is nothing to solve")
	}
	least, most := math.Inf(1), math.Inf(-1)
	for _, p := range known {
		least, most = min(least, p.Estimates[measure].Mean), max(most, p.Estimates[measure].Mean)
	}
	return fmt.Errorf("the mean of %s goes from %.4g to %.4g over these values, and so does not reach %g; try a wider range", s.plan.Measures[measure].Name, least, most, target)
}
