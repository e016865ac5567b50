package lanes

import (
	"slices"

	"github.com/dop251/goja/ast"

	"diorama/runtime/field"
	"diorama/runtime/geom"
	"diorama/runtime/ref"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

// This file has what a script may read beyond its homes. No lane can change any of it.

var noThing *world.Thing

func variableOf(w *world.World, name string) value.Value {
	if i := slices.Index(w.VarNames(), name); i >= 0 {
		return w.Vars()[i]
	}
	return value.Value{}
}

func (c *compiler) variable(name string) operand {
	return c.shared(func(w *world.World) (float64, bool) {
		v := variableOf(w, name)
		return v.Num(), v.Kind() == value.KindNumber
	})
}

func (c *compiler) clock(key string) operand {
	require(key == "time" || key == "tick")
	return c.shared(func(w *world.World) (float64, bool) {
		if key == "tick" {
			return float64(w.Now()), true
		}
		return w.Time(), true
	})
}

func (c *compiler) input(method string, args []ast.Expression) operand {
	if method == "axis" && len(args) == 2 {
		negative, positive := literal(args[0]), literal(args[1])
		return c.shared(func(w *world.World) (float64, bool) {
			if w.CheckKey(negative) != nil || w.CheckKey(positive) != nil {
				return 0, false
			}
			return w.Axis(world.Anyone, negative, positive), true
		})
	}
	ask := map[string]func(*world.World, string) bool{"down": (*world.World).KeyDown, "pressed": (*world.World).KeyPressed}[method]
	require(ask != nil && len(args) == 1)
	key, out := literal(args[0]), new(mask)
	c.emit(func(r *run) {
		if w := r.world(); w.CheckKey(key) == nil {
			*out = -bit(ask(w, key))
		} else {
			r.drop(r.live)
		}
	})
	return operand{test: out}
}

// list is a variable or one of the component's fields that holds a list.
type list struct {
	of       func(r *run, lane int) value.Value
	ofPoints bool
}

func (c *compiler) list(n ast.Expression) list {
	if slot, is := c.ownField(n); is {
		require(slot.Spec.Type == field.TypeList)
		return list{func(r *run, lane int) value.Value { return slot.Get(r.things[lane].Instance(c.def)) }, slot.Spec.Of != nil && slot.Spec.Of.Type == field.TypeVector}
	}
	dot, ok := n.(*ast.DotExpression)
	require(ok && c.free(dot.Left) == "vars")
	var held value.Value
	c.emit(func(r *run) { held = variableOf(r.world(), dot.Identifier.Name.String()) })
	return list{of: func(*run, int) value.Value { return held }}
}

// reading compiles something that is read for each live lane, and that the first lane for which it fails drops out at.
func (c *compiler) reading(read func(r *run, lane int) bool) {
	c.emit(func(r *run) {
		for i := range r.live.lanes {
			if !read(r, i) {
				r.drop(1 << i)
				return
			}
		}
	})
}

func (c *compiler) length(l list) operand {
	out := new(numbers)
	c.reading(func(r *run, i int) bool {
		v := l.of(r, i)
		out[i] = float64(v.Len())
		return v.Kind() == value.KindList
	})
	return operand{numbers: out}
}

func (c *compiler) item(l list, index *numbers) operand {
	out := new([2]numbers)
	c.reading(func(r *run, i int) bool {
		items, n := l.of(r, i).Items(), index[i]
		if !(n >= 0 && n < float64(len(items))) || n != float64(int(n)) {
			return false
		}
		item := items[int(n)]
		if l.ofPoints {
			at := item.Vec()
			out[0][i], out[1][i] = at.X, at.Y
			return item.Kind() == value.KindRecord
		}
		out[0][i] = item.Num()
		return item.Kind() == value.KindNumber
	})
	if l.ofPoints {
		return operand{point: out}
	}
	return operand{numbers: &out[0]}
}

func selector(source string) *ref.Selector {
	s, err := ref.Parse(source)
	require(err == nil)
	return s
}

func (c *compiler) find(source string) operand {
	s, out := selector(source), filled(noThing)
	c.reading(func(r *run, i int) bool {
		out[i] = r.things[i].Find(s)
		return true
	})
	return operand{things: out}
}

// findAll returns where it leaves a selector's matches, which must not depend on who asks.
func (c *compiler) findAll(source string) *[]*world.Thing {
	s, found := selector(source), new([]*world.Thing)
	require(!slices.ContainsFunc(s.Paths, func(p ref.Path) bool { return p.Up > 0 }))
	c.emit(func(r *run) { *found = r.world().Scene().FindAll(s, (*found)[:0]) })
	return found
}

// ofOthers compiles numbers that are read from other Things. A Thing that has the component, or lies below one
// that has, may be moved by a lane, and one that is pinned by what the camera follows; so those cannot be read.
func (c *compiler) ofOthers(things *column[*world.Thing], read func(*world.Thing) (a, b float64)) *[2]numbers {
	require(things != nil)
	out := new([2]numbers)
	c.emit(func(r *run) {
		var last *world.Thing
		var a, b float64
		for i := range r.live.lanes {
			if t := things[i]; t == nil || t != last {
				if !c.staysPut(t) {
					r.drop(1 << i)
					return
				}
				last = t
				a, b = read(t)
			}
			out[0][i], out[1][i] = a, b
		}
	})
	return out
}

func (c *compiler) staysPut(t *world.Thing) bool {
	for above := t; above != nil; above = above.Parent() {
		if above.Instance(c.def) != nil {
			return false
		}
	}
	return t != nil && !t.Pinned()
}

func (c *compiler) poseOf(things *column[*world.Thing], key string) operand {
	at := inPose(key)
	return operand{numbers: &c.ofOthers(things, func(t *world.Thing) (n, _ float64) { return *(*float64)(at.in(t)), 0 })[0]}
}

// position returns where a Thing is in the world. The script's own must be at the top, where that is its x and y.
func (c *compiler) position(n ast.Expression) (x, y *numbers) {
	if c.free(n) == "thing" {
		c.reading(func(r *run, i int) bool { return r.things[i].AtTop() })
		return c.pose("x").numbers, c.pose("y").numbers
	}
	at := c.ofOthers(c.expression(n).things, func(t *world.Thing) (x, y float64) {
		p := t.Position()
		return p.X, p.Y
	})
	return &at[0], &at[1]
}

func (c *compiler) distance(from, to ast.Expression) operand {
	ax, ay := c.position(from)
	bx, by := c.position(to)
	return c.each(func(i int) float64 { return geom.Vec{X: ax[i] - bx[i], Y: ay[i] - by[i]}.Len() })
}
