package compile

import (
	"math"
	"unsafe"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"

	"diorama/runtime/field"
	"diorama/runtime/geom"
	"diorama/runtime/script/internal/vm"
	"diorama/runtime/value"
)

// direct is a number of the script's own Thing or component that is written in place, if it fits.
type direct struct {
	cell
	lo, hi float64 // finite, so that one test also keeps out NaN and the infinities
	whole  bool
}

func anyNumber(at cell) *direct { return &direct{cell: at, lo: -math.MaxFloat64, hi: math.MaxFloat64} }

// ownField returns the index of the field that n is, as in self.hp, or -1.
func (c *compiler) ownField(n ast.Expression) int {
	dot, ok := n.(*ast.DotExpression)
	if !ok || c.Definition == nil || c.free(dot.Left) != "self" {
		return -1
	}
	i := vm.FieldIndex(c.Definition, dot.Identifier.Name.String())
	c.readsSelf = c.readsSelf || i >= 0
	return i
}

func (c *compiler) fieldCell(i int) cell { return cell{vm.BaseSelf, c.Definition.Slots()[i].Offset()} }

// directOf returns where n lies if it is like thing.x, self.speed or self.velocity.x, else nil.
func (c *compiler) directOf(n *ast.DotExpression) *direct {
	key := n.Identifier.Name.String()
	if c.free(n.Left) == "thing" {
		if offset := vm.NewProperty(key).Pose; offset != vm.NoOffset {
			return anyNumber(cell{vm.BasePose, offset})
		}
	}
	if i := c.ownField(n); i >= 0 && c.Definition.Fields[i].Type.Port() == field.TypeNumber {
		spec := c.Definition.Fields[i]
		return &direct{c.fieldCell(i), max(spec.Min, -math.MaxFloat64), min(spec.Max, math.MaxFloat64), spec.Type == field.TypeInteger}
	}
	if i := c.ownField(n.Left); i >= 0 && c.Definition.Fields[i].Type == field.TypeVector && (key == "x" || key == "y") {
		at := c.fieldCell(i)
		if key == "y" {
			at.offset += unsafe.Offsetof(geom.Vec{}.Y)
		}
		return anyNumber(at)
	}
	return nil
}

func (c *compiler) dot(n *ast.DotExpression) expr {
	key := n.Identifier.Name.String()
	if name := c.free(n); name != "" {
		return c.global(n, name)
	}
	if d := c.directOf(n); d != nil {
		return inMemory(d.cell)
	}
	if i := c.ownField(n); i >= 0 {
		return c.readField(i)
	}
	if constant, ok := constants[c.free(n.Left)][key]; ok {
		return c.constant(vm.Num(constant))
	}
	return property(c.expression(n.Left), key, n.Identifier.Idx)
}

var constants = map[string]map[string]float64{
	"Math":   vm.MathConstants,
	"Number": {"MAX_VALUE": math.MaxFloat64, "MAX_SAFE_INTEGER": 1<<53 - 1, "EPSILON": 0x1p-52, "POSITIVE_INFINITY": math.Inf(1)},
}

func (c *compiler) readField(i int) expr {
	e := dynamic(func(m machine) vm.Val { return m.Field(m.Self(), i) })
	switch at := c.fieldCell(i); c.Definition.Fields[i].Type.Port() {
	case field.TypeBoolean:
		return boolean(func(m machine) bool { return *(*bool)(at.address(m)) })
	case field.TypeString:
		return dynamic(func(m machine) vm.Val { return vm.Str(*(*string)(at.address(m))) })
	case field.TypeList:
		e = dynamic(func(m machine) vm.Val { return m.OwnList(i) })
		e.stored = func(m machine) *value.Value { return (*value.Value)(at.address(m)) }
	}
	return e
}

// property reads a property whose name is known.
func property(of expr, key string, at file.Idx) expr {
	p, holder := vm.NewProperty(key), of.value()
	if key == "length" {
		return length(of, p, at)
	}
	if of.slot != nil {
		return propertyInSlot(*of.slot, p, at)
	}
	e := expr{
		val: func(m machine) vm.Val {
			v := holder(m)
			if n := p.Number(v); n != nil {
				return vm.Num(*n)
			}
			m.At = at
			return p.Get(m, v)
		},
		num: func(m machine) float64 {
			v := holder(m)
			if n := p.Number(v); n != nil {
				return *n
			}
			m.At = at
			return m.ToNumber(p.Get(m, v))
		},
	}
	if vars, _ := vm.Singleton("vars"); of.constant != nil && *of.constant == vars {
		e.stored = p.Variable
	}
	return e
}

//go:noinline
func propertyInSlot(from cell, p *vm.Property, at file.Idx) expr {
	return expr{
		val: func(m machine) vm.Val {
			v := *from.slot(m)
			if n := p.Number(v); n != nil {
				return vm.Num(*n)
			}
			m.At = at
			return p.Get(m, v)
		},
		num: func(m machine) float64 {
			v := *from.slot(m)
			if n := p.Number(v); n != nil {
				return *n
			}
			m.At = at
			return m.ToNumber(p.Get(m, v))
		},
	}
}

//go:noinline
func length(of expr, p *vm.Property, at file.Idx) expr {
	holder, stored := of.value(), of.stored
	return dynamic(func(m machine) vm.Val {
		if stored != nil && m.Settled() {
			if list := stored(m); list != nil && list.Kind() == value.KindList {
				return vm.Num(float64(list.Len()))
			}
		}
		v := holder(m)
		if v.Kind == vm.KindArray {
			return vm.Num(float64(v.Array().Len()))
		}
		m.At = at
		return p.Get(m, v)
	})
}

func (c *compiler) bracket(n *ast.BracketExpression) expr {
	of, before := c.expression(n.Left), c.effects
	key, at := c.expression(n.Member), n.LeftBracket
	if of.stored == nil || key.typ != numberType || c.effects != before {
		return index(of, key, at)
	}
	// A number is read straight from a stored list. The key changes nothing, so it may come first.
	holder, stored, num := of.value(), of.stored, key.num
	return dynamic(func(m machine) vm.Val {
		n := num(m)
		if list := stored(m); list != nil && m.Settled() && float64(int(n)) == n {
			if item := list.Item(int(n)); item.Kind() == value.KindNumber {
				return vm.Num(item.Num())
			}
		}
		v := holder(m)
		m.At = at
		return m.Index(v, vm.Num(n))
	})
}

func index(of, key expr, at file.Idx) expr {
	holder, val := of.value(), key.value()
	if text, ok := key.text(); ok {
		return property(of, text, at)
	}
	if num := key.num; key.typ == numberType {
		return dynamic(func(m machine) vm.Val {
			v, n := holder(m), num(m)
			if i := int(n); v.Kind == vm.KindArray && float64(i) == n {
				if item := v.Array().Ready(i); item != nil {
					return *item
				}
			}
			m.At = at
			return m.Index(v, vm.Num(n))
		})
	}
	return dynamic(func(m machine) vm.Val { v, k := holder(m), val(m); m.At = at; return m.Index(v, k) })
}
