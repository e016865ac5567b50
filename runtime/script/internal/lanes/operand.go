package lanes

import (
	"diorama/runtime/world"
)

// column holds a value for each lane. Only those of live lanes mean anything.
type column[T any] [width]T

type numbers = column[float64]

// operand is where an expression leaves its values. One member is set, by its type.
type operand struct {
	numbers *numbers
	test    *mask
	texts   *column[string]
	things  *column[*world.Thing] // nil stands for null
	point   *[2]numbers           // x and y
}

func filled[T any](v T) *column[T] {
	all := new(column[T])
	all.fill(v)
	return all
}

func (c *column[T]) fill(v T) {
	for i := range c {
		c[i] = v
	}
}

// take copies some lanes from another column.
func (c *column[T]) take(from *column[T], lanes mask) {
	if lanes == allLanes {
		*c = *from
		return
	}
	for i := range lanes.lanes {
		c[i] = from[i]
	}
}

// like returns a new operand of the same type.
func (o operand) like() operand {
	switch {
	case o.numbers != nil:
		return operand{numbers: new(numbers)}
	case o.test != nil:
		return operand{test: new(mask)}
	case o.texts != nil:
		return operand{texts: new(column[string])}
	case o.things != nil:
		return operand{things: new(column[*world.Thing])}
	}
	require(o.point != nil)
	return operand{point: new([2]numbers)}
}

// taking returns the function that copies some lanes from an operand of the same type.
func (o operand) taking(from operand) func(lanes mask) {
	switch {
	case o.numbers != nil && from.numbers != nil:
		return func(lanes mask) { o.numbers.take(from.numbers, lanes) }
	case o.test != nil && from.test != nil:
		return func(lanes mask) { *o.test = *o.test&^lanes | *from.test&lanes }
	case o.texts != nil && from.texts != nil:
		return func(lanes mask) { o.texts.take(from.texts, lanes) }
	case o.things != nil && from.things != nil:
		return func(lanes mask) { o.things.take(from.things, lanes) }
	}
	require(o.point != nil && from.point != nil)
	return func(lanes mask) {
		o.point[0].take(&from.point[0], lanes)
		o.point[1].take(&from.point[1], lanes)
	}
}

// copyOf returns an operand that keeps what another holds now.
func (c *compiler) copyOf(from operand) operand {
	kept := from.like()
	take := kept.taking(from)
	c.emit(func(*run) { take(allLanes) })
	return kept
}

// bit returns 1 for true.
func bit(b bool) mask {
	if b {
		return 1
	}
	return 0
}

// where compiles a test of each live lane.
func (c *compiler) where(holds func(lane int) bool) *mask {
	out := new(mask)
	c.emit(func(r *run) {
		*out = 0
		for i := range r.live.lanes {
			*out |= bit(holds(i)) << i
		}
	})
	return out
}

// each compiles a number that is worked out for each live lane.
func (c *compiler) each(of func(lane int) float64) operand {
	out := new(numbers)
	c.emit(func(r *run) {
		for i := range r.live.lanes {
			out[i] = of(i)
		}
	})
	return operand{numbers: out}
}

// shared compiles a number that is the same for all lanes. They drop out if there is none.
func (c *compiler) shared(get func(*world.World) (float64, bool)) operand {
	out := new(numbers)
	c.emit(func(r *run) {
		n, ok := get(r.world())
		if out.fill(n); !ok {
			r.drop(r.live)
		}
	})
	return operand{numbers: out}
}
