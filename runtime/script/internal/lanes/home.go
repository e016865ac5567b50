package lanes

import (
	"math"
	"slices"
	"unsafe"

	"github.com/dop251/goja/ast"

	"diorama/runtime/field"
	"diorama/runtime/script/internal/vm"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// home is a number of the Thing's pose, or a value among its component's fields. Its column is loaded
// before the script, and the lanes that were written are stored after it.
type home struct {
	operand
	spec    *field.Spec // nil for any finite number
	written mask
}

// home returns the one that an expression names, as thing.x, self.speed and self.velocity.x do, or nil.
func (c *compiler) home(n *ast.DotExpression) *home {
	key := n.Identifier.Name.String()
	if c.free(n.Left) == "thing" {
		return c.pose(key)
	}
	if slot, is := c.ownField(n); is {
		return c.field("self."+key, slot.Offset(), slot.Spec)
	}
	axis, isAxis := axes[key]
	if slot, is := c.ownField(n.Left); is && isAxis && slot.Spec.Type == field.TypeVector {
		return c.field("self."+slot.Spec.Name+"."+key, slot.Offset()+uintptr(axis)*unsafe.Sizeof(0.0), nil)
	}
	return nil
}

// ownField returns the field that n is, as in self.hp.
func (c *compiler) ownField(n ast.Expression) (slot world.Slot, is bool) {
	dot, ok := n.(*ast.DotExpression)
	if !ok || c.free(dot.Left) != "self" {
		return slot, false
	}
	i := slices.IndexFunc(c.def.Fields, func(spec *field.Spec) bool { return spec.Name == dot.Identifier.Name.String() })
	require(i >= 0)
	return c.def.Slots()[i], true
}

func (c *compiler) pose(key string) *home {
	if c.homes[key] == nil {
		h := &home{operand: operand{numbers: new(numbers)}}
		keep(c, h, h.numbers, inPose(key))
		c.homes[key] = h
	}
	return c.homes[key]
}

func (c *compiler) field(key string, offset uintptr, spec *field.Spec) *home {
	if c.homes[key] != nil {
		return c.homes[key]
	}
	h := &home{spec: spec}
	switch {
	case spec == nil || spec.Type.Port() == field.TypeNumber:
		h.numbers = new(numbers)
		keep(c, h, h.numbers, place{offset: offset})
	case spec.Type.Port() == field.TypeString:
		h.texts = new(column[string])
		keep(c, h, h.texts, place{offset: offset})
	default:
		require(spec.Type == field.TypeBoolean)
		h.test = new(mask)
		c.keepSwitch(h, place{offset: offset})
	}
	c.homes[key] = h
	return h
}

// place is where a home lies for any Thing: at an offset into its pose, or into its component's fields.
type place struct {
	offset uintptr
	inPose bool
}

func inPose(key string) place {
	offset := vm.NewProperty(key).Pose
	require(offset != vm.NoOffset)
	return place{offset, true}
}

func (p place) in(t *world.Thing) unsafe.Pointer {
	if p.inPose {
		return unsafe.Add(unsafe.Pointer(&t.Pose), p.offset)
	}
	return unsafe.Add(t.TickStorage(), p.offset)
}

// keep adds the steps that load and store a home.
//
//go:noinline
func keep[T any](c *compiler, h *home, values *column[T], at place) {
	c.loads = append(c.loads, func(r *run) {
		h.written = 0
		into := values[:len(r.things)]
		for i, t := range r.things {
			into[i] = *(*T)(at.in(t))
		}
	})
	c.stores = append(c.stores, func(r *run) {
		if from := values[:len(r.things)]; h.written&r.valid == r.valid {
			for i, t := range r.things {
				*(*T)(at.in(t)) = from[i]
			}
			return
		}
		for i := range (h.written & r.valid).lanes {
			*(*T)(at.in(r.things[i])) = values[i]
		}
	})
}

// keepSwitch is keep for a boolean, whose column is a mask.
func (c *compiler) keepSwitch(h *home, at place) {
	c.loads = append(c.loads, func(r *run) {
		h.written, *h.test = 0, 0
		for i, t := range r.things {
			*h.test |= bit(*(*bool)(at.in(t))) << i
		}
	})
	c.stores = append(c.stores, func(r *run) {
		for i := range (h.written & r.valid).lanes {
			*(*bool)(at.in(r.things[i])) = *h.test>>i&1 != 0
		}
	})
}

// write compiles an assignment to a home. The lanes whose values would have to be coerced drop out.
func (c *compiler) write(h *home, o operand) {
	require(h != nil)
	take, misfits := h.taking(o), c.misfits(h.spec, o)
	c.emit(func(r *run) {
		r.drop(misfits(r.live))
		take(r.live)
		h.written |= r.live
	})
}

// misfits returns the function that finds, among some lanes at least, those whose values a field would not take as they are.
func (c *compiler) misfits(spec *field.Spec, o operand) func(lanes mask) mask {
	switch {
	case o.test != nil:
		return func(mask) mask { return 0 }
	case o.texts != nil:
		var fitting *string // the last that was found to
		return func(lanes mask) (misfits mask) {
			for i := range lanes.lanes {
				if text := o.texts[i]; fitting == nil || text != *fitting {
					if coerced, err := spec.Coerce(value.Str(text)); err != nil || coerced.Str() != text {
						return 1 << i
					}
					fitting = &text
				}
			}
			return 0
		}
	}
	values, least, most := o.numbers, filled(-math.MaxFloat64), filled(math.MaxFloat64)
	if spec != nil {
		least, most = filled(max(spec.Min, least[0])), filled(min(spec.Max, most[0]))
	}
	return func(lanes mask) mask {
		misfits := ^(lessOrEqual(least, values) & lessOrEqual(values, most))
		if spec != nil && spec.Type == field.TypeInteger {
			for i := range lanes.lanes {
				misfits |= bit(values[i] != float64(int64(values[i]))) << i
			}
		}
		return misfits
	}
}
