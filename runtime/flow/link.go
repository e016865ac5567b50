package flow

import (
	"slices"

	"diorama/runtime/diag"
)

// Name returns what a Trace calls the wire.
func (w *Wire) Name() string { return w.From.String() + ">" + w.To.String() }

// compile returns the graph's program and the operation of each node, and notes what does not compile.
func (g *Graph) compile() (*builder, []*op) {
	types := g.types()
	b := types.within.newBuilder()
	b.graph, b.slots = g.scope.place().Member, len(b.locals)
	// The names item and index mean those of the innermost loop that is running.
	named := []store{{from: fromItem, slot: 0}, {from: fromIndex, slot: 1}}
	ops := make([]*op, len(g.Nodes))
	for i, n := range g.Nodes {
		if n.verb == verbComment {
			continue
		}
		b.types = types.at(n).types
		o, problems := b.compile(n.ID, &n.Form, n.fed)
		g.Problems, n.Problems = append(g.Problems, problems...), append(problems, n.Problems...)
		if ops[i] = o; n.counts() {
			o.stores = slices.Clone(named)
		} else if o.verb != verbBroken {
			o.stores = b.naming(&n.Form)
		}
	}
	for _, w := range g.Wires {
		if w.Problem == "" {
			b.wire(w, ops[w.From.Node.Index], ops[w.To.Node.Index])
		}
	}
	return b, ops
}

func (b *builder) wire(w *Wire, from, to *op) {
	if !w.Data {
		exit := map[string]*[]link{exitNext: &from.next, exitTrue: &from.yes, exitFalse: &from.no, exitDo: &from.body}[w.From.Port]
		if w.From.Node.verb == verbSwitch {
			exit = &from.ways[slices.Index(w.From.Node.Exits, w.From.Port)]
		}
		*exit = append(*exit, link{to, w.Name()})
		return
	}
	fed := &to.operand
	if i := slices.IndexFunc(to.members, func(m operand) bool { return m.name == w.To.Port }); i >= 0 {
		fed = &to.members[i]
	}
	origin := w.From.Node.outputNamed(w.From.Port).from
	if origin == fromValue {
		fed.feeds = append(fed.feeds, feed{pure: from, wire: w.Name()})
		return
	}
	i := slices.IndexFunc(from.stores, func(s store) bool { return s.name == w.From.Port })
	if i < 0 {
		i, from.stores = len(from.stores), append(from.stores, store{origin, w.From.Port, b.newSlot("")})
	}
	fed.feeds = append(fed.feeds, feed{slot: from.stores[i].slot, wire: w.Name()})
}

var loopNames = []string{"item", "index"}

// Within returns the Scope of the graph's nodes, which knows the names that its nodes give.
func (g *Graph) Within() Scope {
	s := g.scope
	if slices.ContainsFunc(g.Nodes, func(n *Node) bool { return n.counts() }) {
		s.locals = slices.Clone(loopNames)
	}
	for _, n := range g.Nodes {
		if name := n.local(); name != "" && !diag.HasErrors(n.problems) && checkLocal(name) == nil && !slices.Contains(s.locals, name) {
			s.locals = append(slices.Clip(s.locals), name)
		}
	}
	return s
}
