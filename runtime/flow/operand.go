package flow

import "diorama/runtime/value"

// isOwnThing reports whether a target is left out.
func (o *operand) isOwnThing() bool { return o.code == nil && o.feeds == nil && o.selector == nil }

// value works out an operand, for a Trace to see.
func (r *run) value(o *operand) value.Value {
	v := r.evaluate(o)
	if r.trace != nil && v.IsSet() {
		r.trace.saw(r.c, r.c.Node, o.name, v)
	}
	return v
}

func (r *run) evaluate(o *operand) value.Value {
	for i := range o.feeds {
		if v := r.draw(&o.feeds[i]); v.IsSet() || o.feeds[i].pure != nil && o.feeds[i].pure.operation != nil {
			return v
		}
	}
	if o.code != nil {
		return o.code.Value(r.c)
	}
	v := o.constant
	for _, p := range o.parts {
		v = v.WithAt(p.path, p.code.Value(r.c).Or(value.Null()))
	}
	return v
}

// draw reads a data wire. It gives absent if the node at its other end has not run.
func (r *run) draw(f *feed) value.Value {
	c := r.c
	var v value.Value
	if o := f.pure; o == nil {
		v = c.Locals[f.slot]
	} else {
		reader := c.Node
		if c.Node = o.node; o.verb == verbBroken {
			r.broken(o)
		}
		c.Spend(1)
		if r.trace != nil {
			r.trace.ran(c, o.node)
		}
		if o.operation == nil {
			v = r.value(&o.operand)
		} else {
			v = r.compute(o)
			r.give(o, fromValue, v)
		}
		c.Node, c.Line = reader, 0
	}
	if r.trace != nil && v.IsSet() {
		r.trace.fired(c, f.wire, v)
	}
	return v
}

// truth works out an operand as JavaScript would test it.
func (r *run) truth(o *operand) bool {
	if o.code != nil && o.feeds == nil {
		return o.code.Test(r.c)
	}
	return isTrue(r.evaluate(o))
}

func isTrue(v value.Value) bool {
	switch v.Kind() {
	case value.KindBool:
		return v.Bool()
	case value.KindNumber:
		return v.Num() < 0 || v.Num() > 0
	case value.KindString:
		return v.Str() != ""
	default:
		return !v.IsNil()
	}
}

// coerce fits a value to an operand's type. Nothing gives its default.
func (r *run) coerce(o *operand, v value.Value) value.Value {
	v, err := o.spec.Coerce(v.Or(o.spec.Default))
	if err != nil {
		r.c.Throw(err)
	}
	return v
}
