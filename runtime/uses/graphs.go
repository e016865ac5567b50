package uses

import (
	"slices"
	"strings"
	"sync"

	"diorama/runtime/flow"
	"diorama/runtime/script"
	"diorama/runtime/value"
)

// graph walks a flow, or a component's graph. Wires follow the parameters and payload members that they name.
func (w *walker) graph(graph value.Value, scope flow.Scope) value.Value {
	g := scope.Read(graph)
	around := sync.OnceValue(func() *surroundings { return surroundingsOf(g) })
	enter := func(n *flow.Node) {
		w.at.Node, w.surround = n.ID, func(site script.Site) script.Site { return around().of(n, site) }
	}
	defer func() { w.at.Node, w.surround = "", nil }()
	graph = mapAt(graph, func(nodes value.Value) value.Value {
		return mapItems(nodes, func(i int, node value.Value) value.Value {
			n := g.Nodes[i]
			if enter(n); n.Kind == "value" {
				return w.operation(node, &n.Form, w.fedBy(node.Fold("value"), around().leaving[n]))
			}
			return w.operation(node, &n.Form, nil)
		})
	}, "nodes")
	return mapAt(graph, func(wires value.Value) value.Value {
		return mapItems(wires, func(i int, wire value.Value) value.Value { return w.wire(wire, g.Wires[i]) })
	}, "wires")
}

// fedBy returns where some wires take a value, if they agree on its type.
func (w *walker) fedBy(v value.Value, wires []*flow.Wire) *script.Holder {
	var first *script.Holder
	for _, wire := range wires {
		to := wire.To.Node
		in := to.Input(wire.To.Port)
		if in == nil {
			continue
		}
		if h := w.holderOf(v, to.Record, &to.Form, in); first == nil {
			first = &h
		} else if first.Names() != h.Names() {
			return nil
		}
	}
	return first
}

func (w *walker) wire(written value.Value, wire *flow.Wire) value.Value {
	if from := wire.From.Node; from != nil && from.GivesMember(wire.From.Port) {
		owners := w.site.Owners
		if from.Kind != "start" {
			owners = []script.Owner{script.PayloadOf(from.Topic())}
		}
		written = w.port(written, "from", wire.From, owners)
	}
	if to := wire.To.Node; to != nil && wire.To.Port != "" {
		if in := to.Input(wire.To.Port); in == nil || in.IsMember() {
			written = w.port(written, "to", wire.To, []script.Owner{ownerOf(to.Record, &to.Form)})
		}
	}
	return written
}

// port walks the name of the port at one end of a wire, as a member of each of some Owners.
func (w *walker) port(wire value.Value, key string, end flow.End, owners []script.Owner) value.Value {
	w.at.Node = end.ID
	return mapAt(wire, func(written value.Value) value.Value {
		dot := strings.LastIndexByte(written.Str(), '.') + 1
		node, port := written.Str()[:dot], written.Str()[dot:]
		for _, owner := range owners {
			if changed := w.mention(owner.Mention(port), written.Pos()); dot > 0 && changed != port {
				return withText(written, node+changed)
			}
		}
		return written
	}, key)
}

// surroundings says what the names in each node's code mean.
type surroundings struct {
	leaving, feeding map[*flow.Node][]*flow.Wire
	events           map[*flow.Node][]script.Owner // those that may be running it
	items            map[*flow.Node]script.Local   // of the innermost loop that it is in
	lets             []script.Local
}

func surroundingsOf(g *flow.Graph) *surroundings {
	s := &surroundings{leaving: map[*flow.Node][]*flow.Wire{}, feeding: map[*flow.Node][]*flow.Wire{},
		events: map[*flow.Node][]script.Owner{}, items: map[*flow.Node]script.Local{}}
	for _, wire := range g.Wires {
		if from, to := wire.From.Node, wire.To.Node; from != nil && to != nil {
			if s.leaving[from] = append(s.leaving[from], wire); from.IsData() {
				s.feeding[to] = append(s.feeding[to], wire)
			}
		}
	}
	for _, n := range g.Nodes {
		switch local, _ := localOf(&n.Form); n.Kind {
		case "let", "draw":
			s.lets = append(s.lets, local)
		case "forEach":
			s.spreadItem(n, local)
		case "event":
			s.spreadEvent(n)
		}
	}
	return s
}

// spread visits the nodes that run after some, and the Value nodes that feed those. It goes on from each for which visit is true.
func (s *surroundings) spread(next []*flow.Node, follows func(*flow.Wire) bool, visit func(*flow.Node) bool) {
	for len(next) > 0 {
		n := next[len(next)-1]
		if next = next[:len(next)-1]; !visit(n) {
			continue
		}
		for _, wire := range s.leaving[n] {
			if !wire.Data && follows(wire) {
				next = append(next, wire.To.Node)
			}
		}
		for _, wire := range s.feeding[n] {
			next = append(next, wire.From.Node)
		}
	}
}

func (s *surroundings) spreadEvent(event *flow.Node) {
	payload := script.PayloadOf(strings.ToLower(event.Topic()))
	s.spread([]*flow.Node{event}, func(*flow.Wire) bool { return true }, func(n *flow.Node) bool {
		if slices.Contains(s.events[n], payload) {
			return false
		}
		s.events[n] = append(s.events[n], payload)
		return true
	})
}

func (s *surroundings) spreadItem(loop *flow.Node, item script.Local) {
	inLoop := func(wire *flow.Wire) bool { return wire.From.Port == "do" }
	var first []*flow.Node
	for _, wire := range s.leaving[loop] {
		if inLoop(wire) {
			first = append(first, wire.To.Node)
		}
	}
	s.spread(first, func(wire *flow.Wire) bool { return !inLoop(wire) }, func(n *flow.Node) bool {
		_, seen := s.items[n]
		s.items[n] = item
		return !seen
	})
}

// of adds to a Site what a node sees. A Let may name the loop's item and the loop a Let, so the Lets come on both sides.
func (s *surroundings) of(n *flow.Node, site script.Site) script.Site {
	site.Owners, site.Locals = append(slices.Clip(site.Owners), s.events[n]...), s.lets
	if item, inLoop := s.items[n]; inLoop {
		site.Locals = slices.Concat(s.lets, []script.Local{item}, s.lets)
	}
	return site
}
