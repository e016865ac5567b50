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
	offset := vm.NewProperty(key).Pose
	require(offset != vm.NoOffset)
	if c.homes[key] == nil {
		h := &home{operand: operand{numbers: new(numbers)}}
		c.homes[key] = h
		keep(c, h, h.numbers, &c.poses, offset)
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
		keep(c, h, h.numbers, &c.fields, offset)
	case spec.Type.Port() == field.TypeString:
		h.texts = new(column[string])
		keep(c, h, h.texts, &c.fields, offset)
	default:
		require(spec.Type == field.TypeBoolean)
		h.test = new(mask)
		c.keepSwitch(h, offset)
	}
	c.homes[key] = h
	return h
}

// keep adds the steps that load and store a home, which lies at an offset from each lane's base.
func keep[T any](c *compiler, h *home, values *column[T], bases *column[unsafe.Pointer], offset uintptr) {
	c.loads = append(c.loads, func(r *run) {
		h.written = 0
		for i, base := range bases[:len(r.selves)] {
			values[i] = *(*T)(unsafe.Add(base, offset))
		}
	})
	c.stores = append(c.stores, func(r *run) {
		if h.written&r.valid == r.valid {
			for i, base := range bases[:len(r.selves)] {
				*(*T)(unsafe.Add(base, offset)) = values[i]
			}
			return
		}
		for i := range (h.written & r.valid).lanes {
			*(*T)(unsafe.Add(bases[i], offset)) = values[i]
		}
	})
}

// keepSwitch is keep for a boolean, whose column is a mask.
func (c *compiler) keepSwitch(h *home, offset uintptr) {
	c.loads = append(c.loads, func(r *run) {
		h.written, *h.test = 0, 0
		for i, base := range c.fields[:len(r.selves)] {
			*h.test |= bit(*(*bool)(unsafe.Add(base, offset))) << i
		}
	})
	c.stores = append(c.stores, func(r *run) {
		for i := range (h.written & r.valid).lanes {
			*(*bool)(unsafe.Add(c.fields[i], offset)) = *h.test>>i&1 != 0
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
	values, least, most, whole := o.numbers, -math.MaxFloat64, math.MaxFloat64, false
	if spec != nil {
		least, most, whole = max(spec.Min, least), min(spec.Max, most), spec.Type == field.TypeInteger
	}
	unbounded := least == -math.MaxFloat64 && most == math.MaxFloat64 && !whole
	return func(lanes mask) mask {
		if unbounded && allFinite(values) {
			return 0
		}
		for i := range lanes.lanes {
			if n := values[i]; !(n >= least && n <= most) || whole && n != float64(int64(n)) {
				return 1 << i
			}
		}
		return 0
	}
}

// allFinite may say no for very large numbers too.
func allFinite(values *numbers) bool {
	var a, b, c, d float64
	for i := 0; i < width-3; i += 4 {
		a, b, c, d = a+values[i], b+values[i+1], c+values[i+2], d+values[i+3]
	}
	sum := a + b + c + d
	return sum-sum == 0
}
