package lanes

import (
	"math"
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
	at      place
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
	i := vm.FieldIndex(c.def, dot.Identifier.Name.String())
	require(i >= 0)
	return c.def.Slots()[i], true
}

func (c *compiler) pose(key string) *home {
	if c.homes[key] == nil {
		c.homes[key] = &home{operand: operand{numbers: new(numbers)}, at: inPose(key)}
	}
	return c.homes[key]
}

func (c *compiler) field(key string, offset uintptr, spec *field.Spec) *home {
	if c.homes[key] != nil {
		return c.homes[key]
	}
	h := &home{at: place{offset: offset}, spec: spec}
	switch {
	case spec == nil || spec.Type.Port() == field.TypeNumber:
		h.numbers = new(numbers)
	case spec.Type.Port() == field.TypeString:
		h.texts = new(column[string])
	default:
		require(spec.Type == field.TypeBoolean)
		h.test = new(mask)
	}
	c.homes[key] = h
	return h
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
		fitting, known := "", false // the last text that was found to fit
		return func(lanes mask) (misfits mask) {
			for i := range lanes.lanes {
				if text := o.texts[i]; !known || text != fitting {
					if coerced, err := spec.Coerce(value.Str(text)); err != nil || coerced.Str() != text {
						return 1 << i
					}
					fitting, known = text, true
				}
			}
			return 0
		}
	}
	values, least, most := o.numbers, -math.MaxFloat64, math.MaxFloat64
	if spec != nil {
		least, most = max(spec.Min, least), min(spec.Max, most)
	}
	return func(lanes mask) mask {
		var misfits mask
		if !allWithin(values, least, most) {
			for i := range lanes.lanes {
				misfits |= bit(!(least <= values[i] && values[i] <= most)) << i
			}
		}
		if spec != nil && spec.Type == field.TypeInteger {
			for i := range lanes.lanes {
				misfits |= bit(values[i] != float64(int64(values[i]))) << i
			}
		}
		return misfits
	}
}
