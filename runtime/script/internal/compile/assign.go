package compile

import (
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/token"

	"diorama/runtime/field"
	"diorama/runtime/script/internal/vm"
	"diorama/runtime/value"
)

// place is something that can be assigned.
type place struct {
	before []step // work out which object and key are meant, once
	read   func() expr
	write  func(expr) step
	// add, if it is set, compiles += for a sign of 1 and -= for -1, with a number on the right.
	add    func(sign float64, e expr) expr
	slot   *cell // of a local that may hold anything
	holder boxed // of a property
}

func (c *compiler) placeOf(n ast.Expression) place {
	c.effects++
	switch n := n.(type) {
	case *ast.Identifier:
		return c.namedPlace(n)
	case *ast.DotExpression:
		return c.propertyPlace(n)
	case *ast.BracketExpression:
		var p place
		of, key, at := c.spill(&p.before, c.expression(n.Left)), c.spill(&p.before, c.expression(n.Member)), n.LeftBracket
		p.holder, p.read = of.value(), func() expr { return index(of, key, at) }
		p.write = func(e expr) step {
			holder, name, val := of.value(), key.value(), e.value()
			return func(m machine) vm.Flow { v := val(m); m.At = at; m.SetIndex(holder(m), name(m), v); return vm.Next }
		}
		return p
	}
	c.decline(n, "this kind of assignment")
	return place{}
}

func (c *compiler) namedPlace(id *ast.Identifier) place {
	v, local := c.resolve(id), c.local(id.Name.String())
	switch {
	case v == nil && local >= 0:
		return place{read: func() expr { return c.identifier(id) }, write: func(e expr) step {
			val := e.value()
			return func(m machine) vm.Flow { x := val(m); m.At = id.Idx; m.SetLocal(local, x); return vm.Next }
		}}
	case v == nil || v.constant:
		c.decline(id, "assigning to %s", id.Name)
	}
	p := place{read: func() expr { return c.read(v) }, write: func(e expr) step { return c.write(v, e) }}
	if e := c.read(v); e.mem != nil {
		p.add = func(sign float64, by expr) expr { return onlyEffect(addToLocal(*e.mem, sign, by)) }
	} else if e.slot != nil {
		p.slot = e.slot
	}
	return p
}

//go:noinline
func addToLocal(at cell, sign float64, e expr) step {
	if from := e.place(); e.mem != nil {
		return func(m machine) vm.Flow { *at.in(m) += float64(sign * *from.in(m)); return vm.Next }
	}
	if p := e.factors; p != nil {
		return func(m machine) vm.Flow { *at.in(m) += float64(sign * p.of(m)); return vm.Next }
	}
	num := e.num
	return func(m machine) vm.Flow { n := *at.in(m); n += float64(sign * num(m)); *at.in(m) = n; return vm.Next }
}

// addToSlot is += for a local that is most likely a number, though that cannot be proved.
//
//go:noinline
func addToSlot(at cell, e expr, site file.Idx) step {
	val := e.value()
	general := func(m machine) vm.Flow {
		x := *at.slot(m)
		y := val(m)
		if x.Kind == vm.KindNumber && y.Kind == vm.KindNumber {
			*at.slot(m) = vm.Num(x.N + y.N)
			return vm.Next
		}
		m.At = site
		sum := m.Add(x, y)
		*at.slot(m) = sum
		return vm.Next
	}
	if e.slot == nil {
		return general
	}
	from := *e.slot
	return func(m machine) vm.Flow {
		if x, y := at.slot(m), from.slot(m); x.Kind == vm.KindNumber && y.Kind == vm.KindNumber {
			x.N += y.N
			return vm.Next
		}
		return general(m)
	}
}

func (c *compiler) propertyPlace(n *ast.DotExpression) place {
	var p place
	key, at, d := n.Identifier.Name.String(), n.Identifier.Idx, c.directOf(n)
	of := c.expression(n.Left)
	if d == nil {
		of = c.spill(&p.before, of)
	}
	site, holder := vm.NewProperty(key), of.value()
	set := func(m machine, v vm.Val) vm.Flow { of := holder(m); m.At = at; site.Set(m, of, v); return vm.Next }
	p.holder, p.read = holder, func() expr { return property(of, key, at) }
	p.write = func(e expr) step {
		val := e.value()
		return func(m machine) vm.Flow { v := val(m); of := holder(m); m.At = at; site.Set(m, of, v); return vm.Next }
	}
	if c.Definition != nil && c.Definition.OnWrite != nil && c.free(n.Left) != "thing" {
		return p // the component wants to know of each write
	}
	if i := c.ownField(n); d != nil {
		p.read = func() expr { return inMemory(d.cell) }
		p.write = func(e expr) step { return d.write(e, set) }
		p.add = func(sign float64, e expr) expr { return onlyEffect(d.add(sign, e, set)) }
	} else if general := p.write; i >= 0 {
		p.read = func() expr { return c.readField(i) }
		p.write = func(e expr) step { return c.writeField(i, e, set, general) }
	}
	return p
}

// setter is the general way to write a property: it coerces, reports and raises errors.
type setter = func(machine, vm.Val) vm.Flow

func (d direct) fits(m machine, n float64) bool {
	return n >= d.lo && n <= d.hi && m.Direct && (!d.whole || n == float64(int64(n)))
}

func (d direct) write(e expr, set setter) step {
	if e.typ != numberType {
		val := e.value()
		return func(m machine) vm.Flow {
			v := val(m)
			if v.Kind != vm.KindNumber || !d.fits(m, v.N) {
				return set(m, v)
			}
			*d.in(m) = v.N
			return vm.Next
		}
	}
	num := e.num
	return func(m machine) vm.Flow {
		n := num(m)
		if !d.fits(m, n) {
			return set(m, vm.Num(n))
		}
		*d.in(m) = n
		return vm.Next
	}
}

//go:noinline
func (d direct) add(sign float64, e expr, set setter) step {
	if p := e.factors; p != nil && p.by != nil {
		from, by := p.a, sign**p.by
		return func(m machine) vm.Flow {
			at := d.in(m)
			n := *at + float64(*from.in(m)*by)
			if !d.fits(m, n) {
				return set(m, vm.Num(n))
			}
			*at = n
			return vm.Next
		}
	}
	if p := e.factors; p != nil {
		return func(m machine) vm.Flow {
			at := d.in(m)
			n := *at + float64(sign*p.of(m))
			if !d.fits(m, n) {
				return set(m, vm.Num(n))
			}
			*at = n
			return vm.Next
		}
	}
	if from := e.place(); e.mem != nil {
		return func(m machine) vm.Flow {
			at := d.in(m)
			n := *at + float64(sign**from.in(m))
			if !d.fits(m, n) {
				return set(m, vm.Num(n))
			}
			*at = n
			return vm.Next
		}
	}
	num := e.num
	return func(m machine) vm.Flow {
		n := *d.in(m)
		if n += float64(sign * num(m)); !d.fits(m, n) {
			return set(m, vm.Num(n))
		}
		*d.in(m) = n
		return vm.Next
	}
}

// writeField writes a boolean, or a text that can be coerced beforehand, straight into one of self's fields.
func (c *compiler) writeField(i int, e expr, set setter, general func(expr) step) step {
	spec, at := c.Definition.Fields[i], c.fieldCell(i)
	if holds := e.test; e.typ == boolType && spec.Type == field.TypeBoolean {
		return func(m machine) vm.Flow {
			b := holds(m)
			if !m.Direct {
				return set(m, vm.Bool(b))
			}
			*(*bool)(at.address(m)) = b
			return vm.Next
		}
	}
	text, known := e.text()
	coerced, err := spec.Coerce(value.Str(text))
	if !known || err != nil || spec.Type.Port() != field.TypeString {
		return general(e)
	}
	return func(m machine) vm.Flow {
		if !m.Direct {
			return set(m, vm.Str(text))
		}
		*(*string)(at.address(m)) = coerced.Str()
		return vm.Next
	}
}

// assign compiles an assignment. Its value is worked out only if it is wanted.
func (c *compiler) assign(n *ast.AssignExpression, wanted bool) expr {
	if _, ok := n.Left.(ast.Pattern); ok {
		var steps []step
		whole := c.spill(&steps, c.expression(n.Right))
		return after(append(steps, c.bind(n.Left, whole, c.assignTo)...), whole)
	}
	p := c.placeOf(n.Left)
	switch op := n.Operator; {
	case op == token.ASSIGN:
		return after(p.before, c.put(p, c.expression(n.Right), wanted))
	case op == token.LOGICAL_AND || op == token.LOGICAL_OR || op == token.COALESCE:
		old := p.read()
		if holder, at := p.holder, n.Idx0(); holder != nil { // goja looks at it first here, and has other words for its fault
			p.before = append(p.before, func(m machine) vm.Flow {
				if m.At = at; holder(m).Nullish() {
					m.Throw("TypeError", "Cannot convert undefined or null to object")
				}
				return vm.Next
			})
		}
		return after(p.before, shortCircuit(op, old, c.put(p, c.expression(n.Right), true)))
	}
	pair, steps := c.operands([]expr{p.read()}, n.Right)
	if n.Operator == token.PLUS && p.slot != nil && !wanted && steps == nil {
		return onlyEffect(addToSlot(*p.slot, pair[1], n.Idx0()))
	}
	if sign, ok := signs[n.Operator]; ok && p.add != nil && !wanted {
		if n.Operator == token.MINUS {
			pair[1] = pair[1].asNumber()
		}
		if pair[1].typ == numberType {
			return p.add(sign, pair[1])
		}
	}
	return after(append(p.before, steps...), c.put(p, c.combine(n, n.Operator, pair[0], pair[1]), wanted))
}

var signs = map[token.Token]float64{token.PLUS: 1, token.MINUS: -1, token.INCREMENT: 1, token.DECREMENT: -1}

func onlyEffect(s step) expr {
	return expr{effect: s, val: func(m machine) vm.Val { s(m); return vm.Val{} }}
}

// put writes e to a place, and gives e if that is wanted.
func (c *compiler) put(p place, e expr, wanted bool) expr {
	if !wanted {
		return onlyEffect(p.write(e))
	}
	var steps []step
	e = c.spill(&steps, e)
	return after(append(steps, p.write(e)), e)
}

func (c *compiler) assignTo(target ast.Expression, e expr) []step {
	var steps []step
	e = c.spill(&steps, e)
	p := c.placeOf(target)
	return append(append(steps, p.before...), p.write(e))
}

func (c *compiler) increment(n *ast.UnaryExpression, wanted bool) expr {
	p, sign := c.placeOf(n.Operand), signs[n.Operator]
	if p.add != nil && !wanted {
		return p.add(sign, c.constant(vm.Num(1)))
	}
	steps, old := p.before, p.read().asNumber()
	if !wanted || !n.Postfix {
		return after(steps, c.put(p, numeric(add(old, c.constant(vm.Num(sign)))), wanted))
	}
	old = c.spill(&steps, old)
	return after(append(steps, p.write(numeric(add(old, c.constant(vm.Num(sign)))))), old)
}

func (c *compiler) remove(n *ast.UnaryExpression) expr {
	c.effects++
	var holder, key boxed
	switch target := n.Operand.(type) {
	case *ast.DotExpression:
		holder, key = c.expression(target.Left).value(), c.constant(vm.Str(target.Identifier.Name.String())).value()
	case *ast.BracketExpression:
		holder, key = c.expression(target.Left).value(), c.expression(target.Member).value()
	default:
		c.decline(n, "this kind of delete")
	}
	at := n.Idx
	return boolean(func(m machine) bool { o, k := holder(m), key(m); m.At = at; m.Delete(o, k); return true })
}
