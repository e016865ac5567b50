package vm

import (
	"math"
	"slices"

	"diorama/runtime/geom"
	"diorama/runtime/ref"
	"diorama/runtime/world"
)

// selector parses the first argument, and stores any tags that the script has changed so far.
func (m *Machine) selector(args []Val) *ref.Selector {
	source := m.name(args, 0, "a selector")
	if !m.recall(source, "") {
		s, err := m.world().Selector(source)
		m.check(err)
		m.remember(source, "", meaning{selector: s, found: m.memo.found})
	}
	s := m.memo.selector
	m.finish()
	m.Spend(12)
	return s
}

func find(m *Machine, _ Val, args []Val) Val {
	switch v := arg(args, 0); {
	case v.Nullish():
		return Null()
	case v.Kind == KindThing && !m.subject(v).Alive():
		return Null()
	case v.Kind == KindThing:
		return Thing(m.subject(v))
	}
	return Thing(m.thing().Find(m.selector(args)))
}

// refer returns the living Thing that a handle or a selector means, or nil.
func (m *Machine) refer(v Val) *world.Thing {
	m.memo = new(Memo)
	return find(m, Val{}, []Val{v}).Thing()
}

// matches returns what a selector matches. Unless that depends on who asks, it is kept until the World changes.
func (m *Machine) matches(args []Val) []*world.Thing {
	s, memo, revision := m.selector(args), m.memo, m.world().Revision()
	if !memo.known || memo.revision != revision {
		memo.found, memo.revision = m.thing().FindAll(s, memo.found[:0]), revision
		memo.known = !slices.ContainsFunc(s.Paths, func(p ref.Path) bool { return p.Up > 0 })
	}
	return memo.found
}

func findAll(m *Machine, _ Val, args []Val) Val { return m.living(m.matches(args)) }

func getObjects(m *Machine, _ Val, args []Val) Val {
	if arg(args, 0).Nullish() {
		return m.living(m.world().Things()[1:])
	}
	return m.living(m.matches(args))
}

func closest(m *Machine, _ Val, args []Val) Val {
	me := m.thing()
	from, least := me.Position(), math.Inf(1)
	var best *world.Thing
	candidates := m.matches(args)
	for _, t := range candidates {
		way := t.Position().Sub(from)
		if d := way.Dot(way); t != me && (d < least || best == nil) {
			best, least = t, d
		}
	}
	m.Spend(len(candidates))
	return Thing(best)
}

// point returns where a Thing is in the world, or what a selector finds, or an object's x and y.
func (m *Machine) point(v Val) geom.Vec {
	if v.Kind == KindString {
		v = Thing(m.refer(v))
	}
	switch {
	case v.Kind == KindThing:
		return m.subject(v).Position()
	case !v.isObject():
		m.Throw("TypeError", "distance needs two Things or points, not %s", m.describe(v))
	}
	return geom.Vec{X: m.ToNumber(m.Get(v, "x")), Y: m.ToNumber(m.Get(v, "y"))}
}

// Distance is the context's distance.
func (m *Machine) Distance(a, b Val) float64 { return m.point(a).Sub(m.point(b)).Len() }
