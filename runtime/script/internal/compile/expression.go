package compile

import (
	"math"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"
	"github.com/dop251/goja/unistring"

	"diorama/runtime/script/internal/syntax"
	"diorama/runtime/script/internal/vm"
	"diorama/runtime/world"
)

func (c *compiler) expression(n ast.Expression) expr {
	defer c.descend(n)()
	switch n := n.(type) {
	case *ast.NumberLiteral:
		if number, ok := syntax.Number(n); ok {
			return c.constant(vm.Num(number))
		}
		c.decline(n, "BigInt")
	case *ast.StringLiteral:
		return c.constant(vm.Str(c.text(n, n.Value)))
	case *ast.BooleanLiteral:
		return c.constant(vm.Bool(n.Value))
	case *ast.NullLiteral:
		return c.constant(vm.Null())
	case *ast.TemplateLiteral:
		return c.template(n)
	case *ast.ArrayLiteral:
		build := c.list(n.Value)
		return dynamic(func(m machine) vm.Val { return build(m).Val() })
	case *ast.ObjectLiteral:
		return c.object(n)
	case *ast.FunctionLiteral, *ast.ArrowFunctionLiteral:
		return c.closure(c.functionOf(n))
	case *ast.Identifier:
		return c.identifier(n)
	case *ast.DotExpression:
		return c.dot(n)
	case *ast.BracketExpression:
		return c.bracket(n)
	case *ast.CallExpression:
		return c.call(n)
	case *ast.NewExpression:
		return c.construct(n)
	case *ast.UnaryExpression:
		return c.unary(n)
	case *ast.BinaryExpression:
		return c.binary(n)
	case *ast.AssignExpression:
		return c.assign(n, true)
	case *ast.ConditionalExpression:
		return conditional(c.expression(n.Test).truth(), c.expression(n.Consequent), c.expression(n.Alternate))
	case *ast.SequenceExpression:
		var steps []step
		for _, e := range n.Sequence[:len(n.Sequence)-1] {
			steps = append(steps, c.effect(e).statement())
		}
		return after(steps, c.expression(n.Sequence[len(n.Sequence)-1]))
	case *ast.OptionalChain:
		return c.chain(n)
	case *ast.Optional:
		return c.optional(n)
	}
	c.decline(n, "%s", describe(n))
	return expr{}
}

// effect compiles an expression whose value is not wanted.
func (c *compiler) effect(n ast.Expression) expr {
	switch n := n.(type) {
	case *ast.AssignExpression:
		return c.assign(n, false)
	case *ast.UnaryExpression:
		if n.Operator == token.INCREMENT || n.Operator == token.DECREMENT {
			return c.increment(n, false)
		}
	}
	return c.expression(n)
}

func (c *compiler) text(n ast.Node, s unistring.String) string {
	text := s.String()
	if unistring.NewFromString(text) != s {
		c.decline(n, "text with half a character in it")
	}
	return text
}

func (c *compiler) local(name string) int { return vm.LocalIndex(c.Locals, name) }

func (c *compiler) identifier(id *ast.Identifier) expr {
	if v := c.resolve(id); v != nil {
		if v.function != nil {
			c.learn(&v.function.escapes)
		}
		return c.read(v)
	}
	if i := c.local(id.Name.String()); i >= 0 {
		return dynamic(func(m machine) vm.Val { return m.Local(i) })
	}
	return c.global(id, id.Name.String())
}

// global compiles a name that the script has not declared.
func (c *compiler) global(n ast.Node, name string) expr {
	switch name {
	case "undefined":
		return c.undefined()
	case "NaN":
		return c.constant(vm.Num(math.NaN()))
	case "Infinity":
		return c.constant(vm.Num(math.Inf(1)))
	case "dt":
		return c.constant(vm.Num(world.Dt))
	}
	if v, ok := vm.Singleton(name); ok {
		return c.constant(v)
	}
	get := vm.ContextValue(name)
	if get == nil || name == "Math" {
		c.decline(n, "%s", name)
	}
	return expr{val: get, stable: name != vm.GivenName}
}

func (c *compiler) template(n *ast.TemplateLiteral) expr {
	if n.Tag != nil {
		c.decline(n, "a tagged template")
	}
	texts, parts, at := make([]string, len(n.Elements)), make([]boxed, len(n.Expressions)), n.OpenQuote
	for i, element := range n.Elements {
		texts[i] = c.text(n, element.Parsed)
	}
	if len(parts) == 0 {
		return c.constant(vm.Str(texts[0]))
	}
	for i, e := range n.Expressions {
		parts[i] = c.expression(e).value()
	}
	return dynamic(func(m machine) vm.Val {
		var text vm.Joiner
		for i, part := range parts {
			v := part(m)
			m.At = at
			text.Add(m, texts[i])
			text.Add(m, m.ToString(v))
		}
		text.Add(m, texts[len(parts)])
		return vm.Str(text.String(m))
	})
}

// list compiles the items of an array, or the arguments of a call, any of which may be spread.
func (c *compiler) list(nodes []ast.Expression) func(machine) *vm.Array {
	type item struct {
		val    boxed
		spread *ast.SpreadElement
	}
	items := make([]item, len(nodes))
	for i, n := range nodes {
		if n == nil {
			panic(declined{0, "an array with gaps"})
		}
		if spread, ok := n.(*ast.SpreadElement); ok {
			items[i].spread, n = spread, spread.Expression
		}
		items[i].val = c.expression(n).value()
	}
	return func(m machine) *vm.Array {
		a := m.NewArray()
		for _, item := range items {
			if v := item.val(m); item.spread == nil {
				a.Append(m, v)
			} else {
				m.At = item.spread.Idx0()
				a.Spread(m, v)
			}
		}
		return a
	}
}

// entry is one property of an object literal.
type entry struct {
	key      string
	computed boxed
	val      boxed
	spread   bool
}

func (c *compiler) object(n *ast.ObjectLiteral) expr {
	entries, distinct, simple := make([]entry, len(n.Value)), map[string]bool{}, true
	for i, p := range n.Value {
		e := c.entry(p)
		simple = simple && e.computed == nil && !e.spread && !distinct[e.key]
		if c.keys[e.key] == "" {
			c.keys[e.key] = e.key
		}
		e.key = c.keys[e.key]
		entries[i], distinct[e.key] = e, true
	}
	if simple {
		return dynamic(func(m machine) vm.Val {
			o := m.NewObject()
			for i := range entries {
				o.Append(entries[i].key, entries[i].val(m))
			}
			return o.Val()
		})
	}
	return dynamic(func(m machine) vm.Val {
		o := m.NewObject()
		for _, e := range entries {
			if e.computed != nil {
				e.key = m.ToString(e.computed(m))
			}
			if e.spread {
				o.Spread(m, e.val(m))
			} else {
				o.Put(m, e.key, e.val(m))
			}
		}
		return o.Val()
	})
}

func (c *compiler) entry(p ast.Property) (e entry) {
	switch p := p.(type) {
	case *ast.SpreadElement:
		return entry{val: c.expression(p.Expression).value(), spread: true}
	case *ast.PropertyShort:
		return entry{key: p.Name.Name.String(), val: c.identifier(&p.Name).value()}
	case *ast.PropertyKeyed:
		key := c.expression(p.Key)
		text, known := key.text()
		if p.Kind == ast.PropertyKindGet || p.Kind == ast.PropertyKindSet || text == "__proto__" {
			c.decline(p, "a getter, a setter or a prototype")
		}
		if e.key = text; !known {
			e.computed = key.value()
		}
		e.val = c.expression(p.Value).value()
	}
	return e
}

// chain compiles an expression with ?. in it: first each guard, then the rest if they all pass.
func (c *compiler) chain(n *ast.OptionalChain) expr {
	var guards []test
	outer := c.guards
	c.guards = &guards
	rest := c.expression(n.Expression).value()
	c.guards = outer
	return dynamic(func(m machine) vm.Val {
		for _, passes := range guards {
			if !passes(m) {
				return vm.Val{}
			}
		}
		return rest(m)
	})
}

// optional compiles what stands before ?. as a guard, which leaves its value in a slot.
func (c *compiler) optional(n *ast.Optional) expr {
	val, at := c.expression(n.Expression).value(), slotCell(vm.BaseFrame, c.fn.newSlot())
	*c.guards = append(*c.guards, func(m machine) bool {
		v := val(m)
		*at.slot(m) = v
		return !v.Nullish()
	})
	return inSlot(at)
}
