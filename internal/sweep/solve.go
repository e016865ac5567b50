package sweep

import (
	"cmp"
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
	off := func(p Point) float64 { return p.Estimates[measure].Mean - target }
	known = slices.DeleteFunc(known, func(p Point) bool { return p.Unfinished == len(p.Runs) })
	slices.SortFunc(known, func(a, b Point) int { return cmp.Compare(at(a), at(b)) })
	i := 0
	for i+1 < len(known) && off(known[i])*off(known[i+1]) > 0 {
		i++
	}
	if i+1 >= len(known) {
		return s.nearestAtEnd(measure, target, known)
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

// Widen plays values beyond the known Points of the one Axis, on the side where a measure's mean is nearer a target,
// until the target lies among the means. It gives up after a few, or at the end of what the value can be.
func (s *Sweep) Widen(ctx context.Context, measure int, target float64, known []Point, each func(Point)) ([]Point, error) {
	const mostSteps = 6
	known = slices.DeleteFunc(slices.Clone(known), func(p Point) bool { return p.Unfinished == len(p.Runs) })
	off := func(p Point) float64 { return p.Estimates[measure].Mean - target }
	tried := map[float64]bool{}
	for step := 0; step < mostSteps && len(known) > 1; step++ {
		slices.SortFunc(known, func(a, b Point) int { return cmp.Compare(at(a), at(b)) })
		first, last := known[0], known[len(known)-1]
		if slices.ContainsFunc(known, func(p Point) bool { return off(p)*off(first) <= 0 }) {
			break
		}
		beyond := []float64{s.dials[0].beyond(at(first), at(last)), s.dials[0].beyond(at(last), at(first))}
		switch nearer := math.Abs(off(last)) - math.Abs(off(first)); {
		case nearer > 0:
			beyond = beyond[:1]
		case nearer < 0:
			beyond = beyond[1:]
		case step%2 == 1: // the means are level, so either side may be right
			slices.Reverse(beyond)
		}
		i := slices.IndexFunc(beyond, func(n float64) bool { return !tried[n] && n != at(first) && n != at(last) })
		if i < 0 {
			break
		}
		p, err := s.point(ctx, []value.Value{value.Num(beyond[i])}, mostSteps)
		if err != nil {
			return known, err
		}
		if each(p); p.Unfinished < len(p.Runs) {
			known = append(known, p)
		}
		tried[beyond[i]] = true
	}
	return known, nil
}

func at(p Point) float64 { return p.Values[0].Num() }

// beyond returns the next value to try past one end of a range. It keeps the end's sign, as most values must.
func (d *dial) beyond(end, other float64) float64 {
	n := end + (end - other)
	if n*end <= 0 && end != 0 {
		n = end / 4
	}
	if n = rounded(n, 3); d.isWhole() {
		n = math.Copysign(math.Ceil(math.Abs(n)-0.49), n)
		n = cmp.Or(n, math.Copysign(1, end))
	}
	if d.spec != nil {
		fitted, _ := d.spec.Coerce(value.Num(n)) // any number can be made to fit a field of numbers
		n = fitted.Num()
	}
	return n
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

// nearestAtEnd is for a target that no two means lie on either side of. The nearest will do if the target is within its interval.
func (s *Sweep) nearestAtEnd(measure int, target float64, known []Point) (Point, error) {
	if len(known) == 0 {
		return Point{}, errors.New("no run finished, so there is nothing to solve")
	}
	byMean := func(a, b Point) int { return cmp.Compare(a.Estimates[measure].Mean, b.Estimates[measure].Mean) }
	least, most := slices.MinFunc(known, byMean), slices.MaxFunc(known, byMean)
	low, high := least.Estimates[measure], most.Estimates[measure]
	switch {
	case low.Mean == high.Mean: // the value makes no difference here
	case target <= low.Mean && target >= low.Low:
		return least, nil
	case target >= high.Mean && target <= high.High:
		return most, nil
	}
	say := func(n float64) string {
		if low.IsShare {
			return fmt.Sprintf("%.4g%%", 100*n)
		}
		return fmt.Sprintf("%.4g", n)
	}
	return Point{}, fmt.Errorf("the mean of %s goes from %s to %s over these values, and so does not reach %s; try a wider range",
		s.plan.Measures[measure].Name, say(low.Mean), say(high.Mean), say(target))
}
